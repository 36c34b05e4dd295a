//! What is stored of a change that is under way, or was cut short.

use serde::{Deserialize, Serialize};

use super::{Mail, prepared::Effect, receipt::Receipt, wall_clock};
use crate::{calendar::Write, state::Record};

/// Writes that may or may not have been made. A user has at most one for each calendar.
#[derive(Serialize, Deserialize)]
pub(super) struct InFlight {
    pub started: i64,
    pub writes: Vec<Write>,
    pub effect: Effect,
    pub receipt: Receipt,
    #[serde(default)]
    pub mail: Vec<Mail>,
}

impl Record for InFlight {
    const KIND: &'static str = "in_flight";

    fn rank(&self) -> i64 {
        self.started
    }
}

/// A change that was rolled back. It is kept until the reply to a command has said so.
#[derive(Serialize, Deserialize)]
pub(super) struct Interrupted {
    what: String,
}

impl Interrupted {
    pub fn of(effect: &Effect) -> Self {
        let what = match effect {
            Effect::Add(journaled) => match journaled.entry.words.first() {
                Some(words) => format!("change, {:?},", words.lines().next().unwrap_or_default()),
                None => "change".into(),
            },
            Effect::Undo(number) => format!("undo, of entry {number},"),
        };
        Self { what }
    }
}

impl std::fmt::Display for Interrupted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Your last {} was interrupted and left unfinished. It has been rolled back.", self.what)
    }
}

impl Record for Interrupted {
    const KIND: &'static str = "interrupted";

    fn rank(&self) -> i64 {
        wall_clock()
    }
}
