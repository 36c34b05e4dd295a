//! `calagent users`.

use std::process::ExitCode;

use serde_json::json;

use super::output::{self, inert};
use crate::{
    Outcome, Result, Status,
    config::{Settings, member::Member},
    error::usage,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    job: Option<Job>,
}

#[derive(clap::Subcommand)]
enum Job {
    /// List the users and their calendars (the default)
    List,
    /// Give a user a token, which is printed once
    Add {
        /// Letters, digits, - and _
        name: String,
        /// Their calendar [default: a new file of their own]
        #[arg(value_name = "FILE|FOLDER|URL")]
        location: Option<String>,
    },
    /// Take a user's token away; their settings, calendar and history stay
    Revoke {
        /// As listed
        name: String,
    },
}

pub fn run(settings: &Settings, args: &Args) -> Result<ExitCode> {
    match &args.job {
        None | Some(Job::List) => list(settings)?,
        Some(_) if settings.dry_run() => return Err(usage("users has no dry run")),
        Some(Job::Add { name, location }) => add(settings, &Member::named(settings, name)?, location.as_deref())?,
        Some(Job::Revoke { name }) => {
            Member::named(settings, name)?.revoke()?;
            _ = output::report(&Outcome::new(Status::Answered, format!("{name} has no token now.")), settings.json());
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn add(settings: &Settings, member: &Member, location: Option<&str>) -> Result<()> {
    let token = member.add(location)?;
    let own = member.settings()?;
    if settings.json() {
        output::json(&json!({"user": own.user(), "token": token, "settings": own.file.to_string_lossy()}));
    } else {
        output::note(format!("Calendar: {}\nSettings: {}", inert(&member.calendar()?), own.file.display()));
        output::note("The token is shown only this once:");
        output::line(token);
    }
    Ok(())
}

fn list(settings: &Settings) -> Result<()> {
    let rows = Member::all(settings)?.into_iter().map(|member| Ok((member.calendar()?, member.name)));
    let rows = rows.collect::<Result<Vec<_>>>()?;
    let as_json = |(calendar, user): &(String, String)| json!({"user": user, "calendar": calendar});
    match rows.as_slice() {
        rows if settings.json() => output::json(&rows.iter().map(as_json).collect::<Vec<_>>()),
        [] => output::line("Nobody but you. Add a user with: calagent users add NAME"),
        rows => rows.iter().for_each(|(calendar, user)| output::line(format!("{user:<16} {}", inert(calendar)))),
    }
    Ok(())
}
