//! From words to checked steps.
//!
//! ```text
//! message ─► grammar ───────────────────────┐             ┌ sure
//!         └► model ─► sanitize ─► validate ─┼► draft ─► guard ─ unsure: a guess
//! a caller's action ────────────────────────┘             └ refused
//! ```
//!
//! The grammar reads plain commands, and a model all else. The guard holds either reading to the message.

mod chat;
mod cues;
mod doubt;
mod fragment;
mod grammar;
mod guard;
mod interpreter;
mod message;
mod model;
mod paste;
mod reply;

use std::{fmt, str::FromStr};

pub(crate) use chat::{addressed, mentioned_guests, unmarked};
use doubt::Doubt;
pub(crate) use fragment::{is_small_talk, named_event, opens_with_change, plain_steps};
use guard::Checked;
pub use interpreter::Interpreter;
pub(crate) use interpreter::{Caller, Setting};
pub(crate) use message::Household;
pub(crate) use model::cleaned;
pub use model::{Prompt, Valid, Validator, sanitize};
#[cfg(feature = "cli")]
pub(crate) use paste::{PASTE_OPENING, opens_a_paste};
pub(crate) use paste::{is_pasted, own_words};
pub use reply::{Control, control};
pub(crate) use reply::{answer, control_in, correction, may_mean_undo};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Error, ErrorKind, Result,
    draft::Draft,
    error::usage,
    language::wording,
    trace::{Stage, Trace},
    words::is_blank,
};

/// The most characters that a command may have.
pub const LONGEST_COMMAND: usize = 4000;
/// The most characters that a command may have with pasted text.
pub const LONGEST_PASTE: usize = 50_000;
/// More requests than this in one command are a paste, not a plan.
const MOST_STEPS: usize = 15;

/// Refuses a command that is over-long or says nothing.
pub(crate) fn check_command(command: &str) -> Result<()> {
    let is_over = |limit| command.chars().nth(limit).is_some();
    if is_over(LONGEST_COMMAND) && (is_over(LONGEST_PASTE) || !is_pasted(command)) {
        let message =
            format!("a command may have {LONGEST_COMMAND} characters, and pasted text {LONGEST_PASTE}; shorten it");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    if command.chars().all(is_blank) {
        return Err(usage(format!("the command is empty. {}", wording!(way_out))));
    }
    Ok(())
}

/// Steps as a trace shows them.
fn shown(drafts: &[Draft]) -> Value {
    if let [only] = drafts { json!(only) } else { json!(drafts) }
}

/// Adds the guard's verdict to a trace.
fn note(checked: &Checked, drafts: &[Draft], trace: &mut Trace) {
    match checked {
        Checked::Sure => trace.passed(Stage::Grounded, shown(drafts).to_string()),
        Checked::Unsure(doubts) => {
            let causes: Vec<_> = doubts
                .iter()
                .map(|doubt| if doubt.cause.is_empty() { "nothing verifies it" } else { &doubt.cause })
                .collect();
            trace.passed(Stage::Grounded, json!({"unsure": causes}).to_string());
        }
        Checked::Refused(doubt) => trace.refused(Stage::Grounded, &doubt.cause),
    }
}

/// Who reads a command.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Reader {
    /// The grammar, and the model where the grammar is not sure.
    #[default]
    Auto,
    /// Only the grammar.
    Direct,
    /// Always the model.
    Model,
}

impl fmt::Display for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Reader {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = [Self::Auto, Self::Direct, Self::Model]
            .into_iter()
            .find(|reader| reader.to_string().eq_ignore_ascii_case(name));
        named.ok_or_else(|| usage(format!("unknown reader {name:?}; use auto, direct or model")))
    }
}

impl TryFrom<String> for Reader {
    type Error = Error;

    fn try_from(name: String) -> Result<Self, Error> {
        name.parse()
    }
}

/// What a command was read as.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reading {
    /// Built-in actions, in order.
    Steps(Vec<Draft>),
    /// An action that the caller registered.
    Custom {
        /// Its name.
        name: String,
        /// Its input, valid and in the user's words.
        input: Value,
    },
    /// It asks for nothing; this is the reply.
    SmallTalk(String),
    /// It cannot be acted on; this says why.
    NotUnderstood(String),
}
