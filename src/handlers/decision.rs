//! What the handlers decide.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::{
    calendar::Edit,
    draft::{Draft, Phrase, Selector},
    outcome::{Change, Event, Slot},
};

/// What to do about a command.
#[derive(Debug, Clone, PartialEq)]
pub enum Decision {
    /// Change the calendar.
    Plan(Plan),
    /// Tell the user something.
    Answer(Answer),
    /// Ask the user, and write nothing.
    Ask(Question),
    /// Record this reason for a person.
    Escalate(String),
}

impl Decision {
    pub(crate) fn checked_until(&self) -> Option<DateTime<Utc>> {
        if let Self::Plan(plan) = self { plan.checked_until } else { None }
    }
}

/// Changes that are applied wholly or not at all.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plan {
    /// What to write.
    pub edits: Vec<Edit>,
    /// The same, as callers see it.
    pub changes: Vec<Change>,
    /// The steps, with their times resolved.
    pub steps: Vec<Draft>,
    /// The changes as a proposal: "Book …".
    pub proposal: String,
    /// The changes as a report: "Booked …".
    pub report: String,
    /// What of that is about the changes, and so is kept in the history.
    pub record: String,
    /// How far the calendar was searched for the clashes of a series.
    pub checked_until: Option<DateTime<Utc>>,
    /// Why the plan waits for confirmation, a sentence each. If there are none, it does not wait.
    pub cautions: Vec<String>,
    /// Why it is only a guess, which waits for a yes whatever the request says.
    pub doubt: Option<String>,
    /// Other ways to go, such as free times beside a clash.
    pub alternatives: Option<Question>,
    /// The event that "it" means afterwards.
    pub subject: Option<Selector>,
}

/// A reply that needs no change.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Answer {
    /// The reply.
    pub message: String,
    /// The events that it speaks of.
    pub events: Vec<Event>,
    /// The free times that it found.
    pub slots: Vec<Slot>,
    /// The bookings that "the second one" picks from.
    pub offers: Option<Question>,
    /// The days that were asked about, which the next command may take for granted.
    pub days: Phrase,
    /// The event that "it" means afterwards, or the events that "the second one" picks from.
    pub subject: Option<Selector>,
}

/// What a question asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Missing {
    /// Which event is meant.
    Event,
    /// The time of a new or moved event.
    Time,
    /// Which person is meant.
    Person,
    /// Nothing: the choices are free times, which need not be taken.
    Nothing,
    /// Nothing that a short answer could give.
    Command,
}

/// One possible answer to a question.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// The answer as the user sees it.
    pub label: String,
    /// The step as it is with this answer.
    pub step: Draft,
}

/// A question for the user, with all that is needed to go on once it is answered.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The question, without its choices.
    pub message: String,
    /// What it asks for.
    pub missing: Missing,
    /// Possible answers.
    pub choices: Vec<Choice>,
    /// The whole command.
    pub steps: Vec<Draft>,
    /// The index of the step that the question is about.
    pub step: usize,
}
