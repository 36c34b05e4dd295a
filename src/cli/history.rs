//! `calagent history`.

use std::process::ExitCode;

use console::style;

use super::{
    agent,
    output::{self, inert},
};
use crate::{Outcome, Result, Status, config::Settings};

pub async fn run(settings: &Settings, limit: u32) -> Result<ExitCode> {
    let (agent, request) = (agent(settings)?, settings.request()?);
    agent.interruption(&request).await?.inspect(|notice| output::note(inert(notice)));
    let entries = agent.history(&request, limit).await?;
    if settings.json() {
        output::json(&entries);
        return Ok(ExitCode::SUCCESS);
    }
    if entries.is_empty() {
        output::line("Nothing has been changed yet.");
    }
    for entry in &entries {
        let undone = if entry.undone { " (undone)" } else { "" };
        let (number, when) = (style(format!("{:>4}", entry.number)).bold(), entry.now.format("%a %-d %b %Y %H:%M"));
        let words = inert(&entry.words.join(" / "));
        output::line(format!("{number}  {}  {words}{}", style(when).dim(), style(undone).yellow()));
        entry.message.lines().for_each(|line| output::line(format!("      {}", inert(line))));
    }
    Ok(ExitCode::SUCCESS)
}

pub async fn erase(settings: &Settings) -> Result<ExitCode> {
    let count = agent(settings)?.erase_history(&settings.request()?).await?;
    let verb = if settings.dry_run() { "Dry run, nothing was written: Erase" } else { "Erased" };
    let message = format!("{verb} the history, of {count} {}.", if count == 1 { "change" } else { "changes" });
    Ok(output::report(&Outcome::new(Status::Answered, message), settings.json()))
}
