//! `brief` and `task`.

use std::{path::PathBuf, process::ExitCode};

use serde_json::{Value, json};

use super::{agent, command, output};
use crate::{Outcome, Result, config::Settings, error::usage, files, tasks::Mode};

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

    /// A slip such as `--save-run calendar.ics` must not cost the file.
    fn check_save(&self) -> Result<()> {
        let Some(path) = &self.save_run else { return Ok(()) };
        let is_taken = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        let old = || serde_json::from_str::<Value>(&files::read_text(path).ok()?).ok();
        if is_taken && !old().is_some_and(|old| ["version", "goal", "steps"].iter().all(|key| old.get(key).is_some())) {
            return Err(usage(format!("{} is not a saved run; give --save-run another file", path.display())));
        }
        Ok(())
    }

    /// The calendar may have changed by now, so a failure here does not replace the outcome.
    fn save(&self, outcome: &Outcome) -> bool {
        let (Some(path), Some(run)) = (&self.save_run, &outcome.run) else { return true };
        let saved = self.check_save().and_then(|()| files::replace_private(path, &format!("{:#}\n", json!(run))));
        saved.inspect_err(|error| output::note(format!("error: {error}"))).is_ok()
    }
}

pub async fn brief(settings: &Settings, args: &Args) -> Result<ExitCode> {
    args.check_save()?;
    let outcome =
        agent(settings)?.brief(&super::request(settings)?, &args.words.join(" "), args.mode(Mode::Workflow)).await;
    let status = output::report(&outcome, settings.json());
    Ok(if args.save(&outcome) { status } else { ExitCode::FAILURE })
}

pub async fn task(settings: &Settings, args: &Args) -> Result<ExitCode> {
    args.check_save()?;
    command::converse(settings, async |agent, request| {
        let outcome = agent.task(request, &args.words.join(" "), args.mode(Mode::Plan)).await;
        args.save(&outcome);
        outcome
    })
    .await
}
