//! The command line: arguments in, an outcome and an exit status out.

mod agenda;
mod args;
mod brief;
mod chat;
mod command;
mod doctor;
mod escalations;
mod explain;
mod golden;
mod history;
mod login;
#[cfg(feature = "mcp")]
mod mcp;
mod output;
mod paste;
mod progress;
mod prompt;
mod redirect;
mod reference;
mod schemas;
#[cfg(feature = "http")]
mod serve;
mod stages;
#[cfg(feature = "http")]
mod users;

use std::process::ExitCode;

use args::{Cli, Job};
use clap::Parser;
use tokio::runtime::Builder;
use tracing_subscriber::{filter::LevelFilter, filter::Targets, prelude::*};

use crate::{
    Result,
    config::{Settings, is_absent},
    error::usage,
};

/// Each of these threads may hold a whole calendar in memory.
const FILE_THREADS: usize = 16;

/// Runs the program on this process's arguments and environment.
pub fn main() -> ExitCode {
    let Cli { words, job, options } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(refusal) => return refuse(&refusal),
    };
    let json = options.json == Some(true);
    match Settings::load(options) {
        Ok(settings) => {
            run(&settings, &words, job).unwrap_or_else(|error| output::report(&error.into(), settings.json()))
        }
        Err(error) => output::report(&error.into(), json),
    }
}

fn run(settings: &Settings, words: &[String], job: Option<Job>) -> Result<ExitCode> {
    start_logging(settings)?;
    let mut runtime = match job {
        #[cfg(feature = "http")]
        Some(Job::Serve(_)) => Builder::new_multi_thread(),
        Some(Job::Golden(_)) => Builder::new_multi_thread(),
        _ => Builder::new_current_thread(),
    };
    let runtime = runtime.enable_all().max_blocking_threads(FILE_THREADS).build();
    let runtime = runtime.map_err(|cause| usage(format!("cannot start: {cause}")))?;
    let status = runtime.block_on(dispatch(settings, words, job));
    runtime.shutdown_background();
    status
}

async fn dispatch(settings: &Settings, words: &[String], job: Option<Job>) -> Result<ExitCode> {
    if job.as_ref().is_none_or(Job::uses_calendar)
        && let Some(path) = settings.options.calendar.as_deref().filter(|location| is_absent(location))
    {
        output::note(format!("There is no calendar at {path:?} yet; the first booking creates it."));
    }
    let Some(job) = job else { return command::run(settings, words).await };
    if !words.is_empty() {
        return Err(usage("give a command or a subcommand, not both; put a command in quotes"));
    }
    match job {
        Job::Agenda(args) => agenda::run(settings, &args).await,
        Job::Brief(args) => brief::brief(settings, &args).await,
        Job::Task(args) => brief::task(settings, &args).await,
        Job::Chat => chat::run(settings).await,
        Job::Import { file } => command::import(settings, &file).await,
        Job::Undo { entry } => command::undo(settings, entry).await,
        Job::History { erase: true, .. } => history::erase(settings).await,
        Job::History { limit, .. } => history::run(settings, limit).await,
        Job::Escalations(args) => escalations::run(settings, &args).await,
        Job::Golden(args) => golden::run(settings, &args).await,
        #[cfg(feature = "http")]
        Job::Serve(args) => serve::run(settings, &args).await,
        #[cfg(feature = "http")]
        Job::Users(args) => users::run(settings, &args),
        #[cfg(feature = "mcp")]
        Job::Mcp => Ok(mcp::run(settings).await),
        Job::Login(args) => login::login(settings, &args).await,
        Job::Logout { account } => login::logout(settings, account.as_deref()),
        Job::Calendars => login::calendars(settings).await,
        Job::Doctor => doctor::run(settings).await,
        Job::When { phrase } => stages::when(settings, &phrase.join(" ")),
        Job::Validate => stages::validate(),
        Job::Apply { command } => command::apply(settings, command.as_deref()).await,
        Job::Prompt => stages::prompt(settings),
        Job::Schemas(args) => schemas::run(settings, &args),
        Job::Completions { shell } => Ok(reference::completions(shell)),
        Job::Man => Ok(reference::man()),
    }
}

/// Prints help, or why the arguments were refused.
fn refuse(refusal: &clap::Error) -> ExitCode {
    let flag = std::env::args_os().take_while(|arg| arg != "--").any(|arg| arg == "--json" || arg == "--json=true");
    let set = || Cli::try_parse_from([""]).is_ok_and(|cli| Settings::load(cli.options).is_ok_and(|set| set.json()));
    if refusal.use_stderr() && (flag || set()) {
        return output::report(&usage(refusal.to_string().trim_start_matches("error: ").trim_end()).into(), true);
    }
    refusal.print().ok();
    ExitCode::from(refusal.exit_code() as u8)
}

/// Only calagent's own events: those of the CalDAV library hold credentials.
fn start_logging(settings: &Settings) -> Result<()> {
    let level = settings.options.log.as_deref().map_or(Ok(LevelFilter::WARN), str::parse);
    let level = level.map_err(|_| usage("--log must be off, error, warn, info or debug"))?;
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let lines = lines.with_ansi(console::colors_enabled_stderr());
    tracing_subscriber::registry().with(lines).with(Targets::new().with_target("calagent", level)).try_init().ok();
    Ok(())
}

/// The agent for a run of the program, with a spinner for the model's long waits.
///
/// It is never dropped: closing SQLite syncs it twice, which takes longer than a booking and adds nothing.
fn agent(settings: &Settings) -> Result<&'static crate::Agent> {
    let model = settings.server(settings.model_name(), progress::spinner(settings.model_name()))?.model();
    Ok(Box::leak(Box::new(settings.agent(model)?)))
}

/// The request for a run of the program.
///
/// Its calendar is never dropped: the system frees a large index far faster, when the process ends.
fn request(settings: &Settings) -> Result<crate::Request> {
    settings.request().inspect(|request| std::mem::forget(request.calendar.clone()))
}
