//! Writes that are ready to be made, and how they wait for a yes.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{Mail, journal::Journaled};
use crate::{
    Language, Outcome,
    calendar::Write,
    draft::{Draft, Selector},
    handlers::Question,
};

/// Writes that are ready to be made, and all that follows from them.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Prepared {
    pub writes: Vec<Write>,
    pub effect: Effect,
    pub outcome: Outcome,
    pub subject: Option<Selector>,
    /// Queued once the writes are made.
    #[serde(default)]
    pub mail: Vec<Mail>,
}

/// What writes do to the journal.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Effect {
    Add(Box<Journaled>),
    Undo(u32),
}

/// How prepared writes are put to the user.
pub(super) struct Offer {
    pub proposal: String,
    /// With none, the writes are made at once.
    pub cautions: Vec<String>,
    /// With one, the writes are a guess, which only a yes in the conversation applies.
    pub doubt: Option<String>,
    pub alternatives: Option<Question>,
    pub basis: Option<Basis>,
}

/// What a plan was decided from, so that it can be decided again.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Basis {
    pub steps: Vec<Draft>,
    pub now: DateTime<Utc>,
    /// That of its cautions, which are compared as text.
    #[serde(default)]
    pub language: Language,
}

/// A plan as it was shown.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Proposal {
    pub name: String,
    /// The question that was put.
    #[serde(default)]
    pub shown: Option<String>,
    pub prepared: Prepared,
    pub cautions: Vec<String>,
    pub basis: Option<Basis>,
}
