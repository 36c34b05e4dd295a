//! `calagent doctor`: tries each thing that a command depends on.

use std::process::ExitCode;

use chrono::TimeDelta;
use console::style;
use serde::Serialize;

use super::{
    output::{self, inert},
    progress,
    prompt::{Prompt, attended},
};
use crate::{
    Agent, Error, ErrorKind, Outcome, Result, Status,
    config::Settings,
    model::{Model, Ollama},
    read::Reader,
};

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
}

pub async fn run(settings: &Settings) -> Result<ExitCode> {
    let mut report = Report { outcome: Outcome::new(Status::Answered, "Every check passed."), checks: Vec::new() };
    report.check(settings, "settings", check_settings(settings));
    if report.check(settings, "zone", check_zone(settings)) {
        report.check(settings, "calendar", check_calendar(settings, None).await);
        for location in settings.options.read_only.iter().flatten() {
            report.check(settings, "read-only", check_calendar(settings, Some(location)).await);
        }
    }
    report.check(settings, "state", check_state(settings).await);
    if settings.options.reader != Some(Reader::Direct)
        && let Ok(ollama) = settings.ollama(settings.model_name())
    {
        let server = ollama.version().await.map(|version| format!("Ollama {version} at {}", ollama.address()));
        if report.check(settings, "server", server) {
            report.check(settings, "model", check_model(settings, &ollama).await);
        } else if !settings.json() && settings.options.reader != Some(Reader::Model) {
            output::line("Plain commands work without a model.");
        }
    }
    if settings.json() {
        output::json(&report);
    }
    Ok(if report.outcome.status == Status::Error { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn check_settings(settings: &Settings) -> Result<String> {
    settings.preferences()?;
    settings.agent(settings.ollama(settings.model_name())?)?;
    let absent = if settings.file.exists() { "" } else { "defaults; there is no " };
    Ok(format!("{absent}{}", settings.file.display()))
}

fn check_zone(settings: &Settings) -> Result<String> {
    let zone = settings.zone()?;
    Ok(format!("{zone}, where it is {}", zone.wall(settings.now()?).format("%A %-d %B %Y, %H:%M")))
}

/// Reads one calendar alone: the user's own, or else a read-only one.
async fn check_calendar(settings: &Settings, read_only: Option<&str>) -> Result<String> {
    let mut alone = settings.clone();
    alone.options.read_only = None;
    let mut request = alone.request()?;
    if let Some(location) = read_only {
        request.calendar = settings.read_only(location)?;
    }
    let week = request.context.now..request.context.now + TimeDelta::weeks(1);
    let events = Agent::builder().build()?.agenda(&request, &week).await?;
    Ok(format!("{}; events in the next seven days: {}", request.calendar.id(), events.len()))
}

async fn check_state(settings: &Settings) -> Result<String> {
    let storage = settings.storage()?;
    Agent::builder().storage(storage.clone()).build()?.escalations(None, 1).await?;
    Ok(storage.to_string())
}

async fn check_model(settings: &Settings, ollama: &Ollama) -> Result<String> {
    let name = ollama.name();
    if ollama.models().await?.iter().any(|model| model.is_named(name)) {
        return Ok(name.to_owned());
    }
    let question = format!("Ollama does not have {name}. Download it now? ");
    let wanted = !settings.dry_run()
        && (settings.options.yes == Some(true) || attended(settings) && Prompt::default().agrees(&question).await?);
    if !wanted {
        let message = format!("Ollama does not have {name}; `calagent doctor --yes` downloads it");
        return Err(Error::new(ErrorKind::ModelMissing, message));
    }
    progress::pull(ollama).await?;
    Ok(format!("{name}, just downloaded"))
}
