//! From words to actions.
//!
//! The grammar finds a command's times (`text`), clauses and requests (`syntax`), and which action each
//! supports (`intent`). The direct reader acts where that is sure. The model reader asks a model (`prompt`), then
//! cleans, validates and grounds its reply. Both take the fields from the user's words by the same rules (`fields`).

mod direct;
mod fields;
mod fragment;
mod ground;
mod intent;
mod interpreter;
mod lexicon;
mod prompt;
mod reply;
mod sanitize;
mod syntax;
mod text;
mod validate;

use std::{fmt, str::FromStr};

pub(crate) use fragment::{is_small_talk, named_event, opens_with_change, plain_steps};
pub use ground::ground;
pub(crate) use ground::ground_step;
pub use interpreter::Interpreter;
pub(crate) use interpreter::check_command;
pub use reply::{Control, answer, control};
pub(crate) use reply::{correction, may_mean_undo};
pub use sanitize::sanitize;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
pub use validate::{Valid, Validator};

use crate::{Error, action::Step, error::usage};

/// The most characters that a command may have.
pub const LONGEST_COMMAND: usize = 4000;

/// Who reads a command.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Reader {
    /// The grammar, and the model for what the grammar declines.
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
    Steps(Vec<Step>),
    /// An action that the caller registered.
    Custom {
        /// Its name.
        name: String,
        /// Its input, valid and grounded.
        input: Value,
    },
    /// It asks for nothing; this is the reply.
    SmallTalk(String),
    /// It cannot be acted on; this says why.
    NotUnderstood(String),
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steps(steps) => {
                let json = if let [step] = steps.as_slice() {
                    serde_json::to_string(step)
                } else {
                    serde_json::to_string(steps)
                };
                f.write_str(&json.map_err(|_| fmt::Error)?)
            }
            Self::Custom { name, input } => write!(f, "{}", json!({"action": name, "input": input})),
            Self::SmallTalk(message) | Self::NotUnderstood(message) => f.write_str(message),
        }
    }
}
