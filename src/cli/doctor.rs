//! `calagent doctor`: tries each thing that a command depends on.

use std::{process::ExitCode, sync::Arc, time::Instant};

use chrono::{TimeDelta, Utc};
use console::style;
use serde::Serialize;

use super::{
    output::{self, inert},
    progress,
    prompt::{Prompt, attended},
};
use crate::{
    Agent, Error, ErrorKind, Outcome, Result, Status,
    calendar::{Colleague, MemoryCalendar},
    config::{Server, Settings},
    draft::Op,
    read::{Interpreter, Reader, Reading},
    trace::Trace,
    when::{Context, Zone},
};

const TRIAL: &str = "Book lunch with Alex tomorrow at 1";
const MOST_NAMED: usize = 12;

#[derive(Serialize)]
struct Check {
    name: &'static str,
    passed: bool,
    message: String,
}

/// An outcome, with the checks behind it.
#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    outcome: Outcome,
    checks: Vec<Check>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notices: Vec<String>,
}

impl Report {
    /// Records a check, prints it unless the output is JSON, and says whether it passed.
    fn check(&mut self, settings: &Settings, name: &'static str, result: Result<String>) -> bool {
        let passed = result.is_ok();
        let message = result.unwrap_or_else(|error| {
            if self.outcome.status != Status::Error {
                self.outcome = error.clone().into();
            }
            error.message
        });
        if !settings.json() {
            let verdict = if passed { style("ok  ").green() } else { style("FAIL").red() };
            output::line(format!("{verdict} {name:<9} {}", inert(&message)));
        }
        self.checks.push(Check { name, passed, message });
        passed
    }

    /// Records something that the user should know, though it stops nothing.
    fn note(&mut self, settings: &Settings, notice: String) {
        if !settings.json() {
            output::line(format!("{} {}", style("note").yellow(), inert(&notice)));
        }
        self.notices.push(notice);
    }
}

pub async fn run(settings: &Settings) -> Result<ExitCode> {
    let mut report = Report {
        outcome: Outcome::new(Status::Answered, "Every check passed."),
        checks: Vec::new(),
        notices: Vec::new(),
    };
    report.check(settings, "settings", check_settings(settings));
    if report.check(settings, "zone", check_zone(settings)) {
        // A failure to find out shows in the checks that follow.
        if let Ok(Some(notice)) = interruption(settings).await {
            report.note(settings, notice);
        }
        let read_only = settings.options.read_only.iter().flatten().map(|location| ("read-only", Some(&**location)));
        for (name, location) in [("calendar", None)].into_iter().chain(read_only) {
            let mut notices = Vec::new();
            report.check(settings, name, check_calendar(settings, location, &mut notices).await);
            notices.into_iter().for_each(|notice| report.note(settings, notice));
        }
        for colleague in settings.request().map(|request| request.colleagues).unwrap_or_default() {
            report.check(settings, "colleague", check_colleague(settings, &colleague).await);
        }
        if settings.options.smtp.is_some() && settings.options.address.is_none() {
            report.note(settings, "Mail needs a sender: set --address, unless your CalDAV account has one.".into());
        }
    }
    report.check(settings, "state", check_state(settings).await);
    if settings.options.reader != Some(Reader::Direct)
        && let Ok(server) = settings.server(settings.model_name(), progress::spinner(settings.model_name()))
    {
        if !report.check(settings, "server", check_server(&server).await) {
            if !settings.json() && settings.options.reader != Some(Reader::Model) {
                output::line("Plain commands work without a model.");
            }
        } else if report.check(settings, "model", check_model(settings, &server).await) {
            report.check(settings, "reading", check_reading(settings, server).await);
        }
    }
    if settings.json() {
        output::json(&report);
    }
    Ok(if report.outcome.status == Status::Error { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn check_settings(settings: &Settings) -> Result<String> {
    settings.preferences()?;
    settings.agent(settings.model()?)?;
    let absent = if settings.file.exists() { "" } else { "defaults; there is no " };
    Ok(format!("{absent}{}", settings.file.display()))
}

fn check_zone(settings: &Settings) -> Result<String> {
    let zone = settings.zone()?;
    Ok(format!("{zone}, where it is {}", zone.wall(settings.now()?).format("%A %-d %B %Y, %H:%M")))
}

async fn interruption(settings: &Settings) -> Result<Option<String>> {
    Agent::builder().storage(settings.storage()?).build()?.interruption(&settings.request()?).await
}

/// Reads one calendar alone: the user's own, or else a read-only one.
async fn check_calendar(settings: &Settings, read_only: Option<&str>, notices: &mut Vec<String>) -> Result<String> {
    let mut alone = settings.clone();
    alone.options.read_only = None;
    let mut request = alone.request()?;
    let calendar = read_only.map_or(Ok(request.calendar.clone()), |location| settings.read_only(location))?;
    if read_only.is_some() {
        (request.calendar, request.contacts) = (Arc::new(MemoryCalendar::new()), Arc::default());
        request.read_only.push(calendar.clone());
    }
    let week = request.context.now..request.context.now + TimeDelta::weeks(1);
    let listing = Agent::builder().build()?.listing(&request, &week).await?;
    *notices = listing.notices;
    Ok(format!("{}; events in the next seven days: {}", calendar.id(), listing.events.len()))
}

/// A command says only that their time cannot be seen. This gives the cause.
async fn check_colleague(settings: &Settings, colleague: &Colleague) -> Result<String> {
    let now = settings.now()?;
    colleague.calendar.read(&(now..now + TimeDelta::weeks(1))).await?;
    Ok(format!("{}: {}", colleague.person.label(), colleague.calendar.id()))
}

async fn check_state(settings: &Settings) -> Result<String> {
    let storage = settings.storage()?;
    Agent::builder().storage(storage.clone()).build()?.escalations(None, 1).await?;
    Ok(storage.to_string())
}

async fn check_server(server: &Server) -> Result<String> {
    Ok(match server {
        Server::Ollama(ollama) => format!("Ollama {} at {}", ollama.version().await?, ollama.address()),
        Server::OpenAi(other) => format!("{}, which has {}", other.address(), listed(other.models().await?)),
    })
}

fn listed(names: Vec<String>) -> String {
    match names.len() {
        0 => "no model".into(),
        1..=MOST_NAMED => names.join(", "),
        count => format!("{} and {} more", names[..MOST_NAMED].join(", "), count - MOST_NAMED),
    }
}

async fn check_model(settings: &Settings, server: &Server) -> Result<String> {
    let name = settings.model_name();
    // A server with one model answers to any name, so only a call can tell.
    let Server::Ollama(ollama) = server else { return Ok(name.into()) };
    let installed = ollama.models().await?;
    if installed.iter().any(|model| model.is_named(name)) {
        return Ok(name.into());
    }
    let others = match listed(installed.iter().map(|model| model.name.clone()).collect()) {
        _ if installed.is_empty() => String::new(),
        names => format!(" (it has {names}; choose one with --model)"),
    };
    let missing = inert(&format!("Ollama does not have {name}{others}"));
    let question = format!("{missing}. Download it now? ");
    let wanted = !settings.dry_run()
        && (settings.options.yes == Some(true) || attended(settings) && Prompt::default().agrees(&question).await?);
    if !wanted {
        return Err(Error::new(ErrorKind::ModelMissing, format!("{missing}; `calagent doctor --yes` downloads it")));
    }
    progress::pull(ollama).await?;
    Ok(format!("{name}, just downloaded"))
}

/// Has the model read one command, which also puts its instructions in the server's cache.
async fn check_reading(settings: &Settings, server: Server) -> Result<String> {
    let (interpreter, started) =
        (Interpreter::new(server.model(), Vec::new()).prompt(settings.prompt()?), Instant::now());
    let context = Context::new(Utc::now(), Zone::UTC);
    match interpreter.read(TRIAL, Reader::Model, &context, &mut Trace::default()).await?.0 {
        Reading::Steps(steps) if steps.iter().all(|step| matches!(step.op, Op::Create(_))) => {
            Ok(format!("“{TRIAL}” took {:.1} s", started.elapsed().as_secs_f32()))
        }
        _ => {
            let message = format!("{} answers, but misread “{TRIAL}”; use a larger model", settings.model_name());
            Err(Error::new(ErrorKind::InvalidReply, message))
        }
    }
}
