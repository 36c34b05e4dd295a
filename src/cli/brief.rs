//! `brief` and `task`.

use std::{path::PathBuf, process::ExitCode};

use super::{agent, command, output};
use crate::{Outcome, Result, config::Settings, files, tasks::Mode};

#[derive(clap::Args)]
pub struct Args {
    /// What you want to know or have done
    #[arg(required = true)]
    words: Vec<String>,
    /// Let the model choose each step after seeing what came of the last
    #[arg(long = "loop", group = "mode")]
    in_loop: bool,
    /// Let the model plan the steps first (the default of `task`)
    #[arg(long, group = "mode")]
    plan: bool,
    /// Search, fetch and summarize (the default of `brief`)
    #[arg(long, group = "mode")]
    workflow: bool,
    /// Save the run's goal, steps, sources, facts, tokens and cost as JSON
    #[arg(long, value_name = "FILE")]
    save_run: Option<PathBuf>,
}

impl Args {
    fn mode(&self, default: Mode) -> Mode {
        let flags = [(self.in_loop, Mode::Loop), (self.plan, Mode::Plan), (self.workflow, Mode::Workflow)];
        flags.into_iter().find_map(|(is_set, mode)| is_set.then_some(mode)).unwrap_or(default)
    }

    /// The calendar may have changed by now, so a failure here does not replace the outcome.
    fn save(&self, outcome: &Outcome) -> bool {
        let (Some(path), Some(run)) = (&self.save_run, &outcome.run) else { return true };
        let saved = files::replace(path, &format!("{:#}\n", serde_json::json!(run)));
        saved.inspect_err(|error| output::note(format!("error: {error}"))).is_ok()
    }
}

pub async fn brief(settings: &Settings, args: &Args) -> Result<ExitCode> {
    let outcome =
        agent(settings)?.brief(&super::request(settings)?, &args.words.join(" "), args.mode(Mode::Workflow)).await;
    let status = output::report(&outcome, settings.json());
    Ok(if args.save(&outcome) { status } else { ExitCode::FAILURE })
}

pub async fn task(settings: &Settings, args: &Args) -> Result<ExitCode> {
    command::converse(settings, async |agent, request| {
        let outcome = agent.task(request, &args.words.join(" "), args.mode(Mode::Plan)).await;
        args.save(&outcome);
        outcome
    })
    .await
}
