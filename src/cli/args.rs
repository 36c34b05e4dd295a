//! The command line's grammar.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::{agenda, brief, escalations, golden, schemas};
use crate::config::Options;

const EXAMPLES: &str = "\
Examples:
  calagent \"Book lunch with Alex on Friday at 1\"
  calagent \"Move my lunch with Alex to 2pm\"
  calagent agenda --week
  calagent undo

Exit status: 0 done or answered, 1 error, 2 usage, 3 a question, 4 escalated, 5 golden cases fell short.";

/// Say what you want, and it happens on your calendar.
#[derive(Parser)]
#[command(name = "calagent", version, args_override_self = true, after_help = EXAMPLES)]
#[command(subcommand_value_name = "SUBCOMMAND", subcommand_help_heading = "Subcommands")]
#[command(override_usage = "calagent [OPTIONS] \"COMMAND\"\n       calagent <SUBCOMMAND> [OPTIONS]")]
pub struct Cli {
    /// What to do, in your own words. After "add this", or with no words, a mail or chat is read from stdin
    #[arg(value_name = "COMMAND")]
    pub words: Vec<String>,
    #[command(subcommand)]
    pub job: Option<Job>,
    #[command(flatten, next_help_heading = "Settings")]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Job {
    /// Show the events of a day, a week or any range of days
    Agenda(agenda::Args),
    /// Answer a question or prepare for a meeting, from notes, past meetings and the web
    Brief(brief::Args),
    /// Work on a goal that mixes research and changes to the calendar
    Task(brief::Args),
    /// Talk to your calendar, with follow-ups such as "move it to 4"
    Chat,
    /// Add or update the events of an .ics file or an invitation
    Import {
        /// The file
        file: PathBuf,
    },
    /// Take back the last change, or the one with this number in the history
    Undo {
        /// The change's number
        entry: Option<u32>,
    },
    /// List the changes that were made, newest first
    History {
        /// The most to list
        #[arg(long, default_value_t = 20)]
        limit: u32,
        /// Erase your history and conversations for good; those changes can then not be undone
        #[arg(long, conflicts_with = "limit")]
        erase: bool,
    },
    /// List, close or deliver the problems that wait for a person
    Escalations(escalations::Args),
    /// Run test cases, and judge the calendar that each leaves
    Golden(Box<golden::Args>),
    /// Serve the HTTP API, MCP, and a page with chat and a calendar
    #[cfg(feature = "http")]
    Serve(super::serve::Args),
    /// List, add or revoke the users of `serve`
    #[cfg(feature = "http")]
    Users(super::users::Args),
    /// Serve the actions as MCP tools on stdin and stdout
    #[cfg(feature = "mcp")]
    Mcp,
    /// Sign in to a Google, Microsoft or CalDAV account, and pick its calendar
    Login(Box<super::login::Args>),
    /// Forget an account's login, and the local copies of your calendars
    Logout {
        /// google, microsoft or a CalDAV address [default: that of --calendar]
        account: Option<String>,
    },
    /// List the calendars of the account that --calendar is in
    Calendars,
    /// Check the settings, zone, calendar, state, server and model
    Doctor,
    /// Resolve a time phrase
    When {
        /// Such as "next Thursday at 3"
        #[arg(required = true)]
        phrase: Vec<String>,
    },
    /// Read a model's raw reply on stdin, and print the clean, valid action
    Validate,
    /// Read a model's raw reply or tool call on stdin, and carry it out
    Apply {
        /// What the user said; the action must then follow from it
        #[arg(long, value_name = "WORDS")]
        command: Option<String>,
    },
    /// Print the model's instructions and examples, as a file for --prompt
    Prompt,
    /// Print the actions' JSON Schemas or tool definitions
    Schemas(schemas::Args),
    /// Print a script that completes calagent's arguments
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
    /// Print the manual page, as roff
    Man,
}

impl Job {
    pub fn uses_calendar(&self) -> bool {
        match self {
            #[cfg(feature = "http")]
            Self::Serve(_) => true,
            #[cfg(feature = "mcp")]
            Self::Mcp => true,
            Self::Import { .. } => true,
            Self::Agenda(_) | Self::Brief(_) | Self::Task(_) | Self::Chat | Self::Doctor | Self::Apply { .. } => true,
            _ => false,
        }
    }
}
