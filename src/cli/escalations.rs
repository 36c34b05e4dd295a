//! `calagent escalations`.

use std::process::ExitCode;

use console::style;

use super::{
    agent,
    output::{self, inert},
};
use crate::{Agent, Outcome, Result, Status, agent::Escalation, config::Settings, error::usage};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    job: Option<Job>,
    /// List the closed ones too
    #[arg(long, global = true)]
    all: bool,
    /// List those of every user
    #[arg(long, global = true)]
    everyone: bool,
    /// The most to list
    #[arg(long, global = true, default_value_t = 200)]
    limit: u32,
}

#[derive(clap::Subcommand)]
enum Job {
    /// List the open escalations, newest first (the default)
    List,
    /// Mark one as dealt with
    Close {
        /// Its id, as listed
        id: String,
    },
    /// Retry until every escalation and every mail is delivered
    Deliver,
}

pub async fn run(settings: &Settings, args: &Args) -> Result<ExitCode> {
    let agent = agent(settings)?;
    let message = match &args.job {
        None | Some(Job::List) => return list(settings, agent, args).await,
        Some(_) if settings.dry_run() => "Dry run, nothing was done.".to_owned(),
        Some(Job::Close { id }) => {
            format!("Closed escalation {}.", agent.close_escalation(settings.user(), id).await?.id)
        }
        Some(Job::Deliver) => format!("Delivered {}; none is left.", deliver(settings, agent).await?),
    };
    Ok(output::report(&Outcome::new(Status::Answered, message), settings.json()))
}

async fn list(settings: &Settings, agent: &Agent, args: &Args) -> Result<ExitCode> {
    let mut escalations = agent.escalations((!args.everyone).then(|| settings.user()), args.limit).await?;
    escalations.retain(|escalation| args.all || !escalation.closed);
    match escalations.as_slice() {
        all if settings.json() => output::json(&all),
        [] => output::line("No escalation is waiting."),
        all => all.iter().for_each(show),
    }
    Ok(ExitCode::SUCCESS)
}

fn show(Escalation { id, user, command, reason, raised, closed, .. }: &Escalation) {
    let (when, closed) = (raised.format("%a %-d %b %Y %H:%M"), if *closed { " (closed)" } else { "" });
    output::line(format!("{}  {}  {}{}", style(id).bold(), style(when).dim(), inert(reason), style(closed).yellow()));
    let said = command.as_ref().map(|command| format!(", who said: {command}")).unwrap_or_default();
    output::line(inert(&format!("              from {user}{said}")));
}

async fn deliver(settings: &Settings, agent: &Agent) -> Result<u32> {
    if settings.options.webhook.is_none() && settings.options.smtp.is_none() {
        return Err(usage("there is nowhere to deliver to; set --webhook or --smtp"));
    }
    let mut delivered = 0;
    loop {
        let pass = agent.deliver_escalations().await?;
        delivered += pass.delivered;
        let Some(wait) = pass.retry_in else { return Ok(delivered) };
        tokio::time::sleep(wait).await;
    }
}
