//! What came of a request: the same through the library, the command line, HTTP and MCP.

pub(crate) mod rows;

use std::{collections::BTreeMap, ops::Not};

use chrono::{DateTime, FixedOffset, NaiveDate};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Error, ErrorKind, action::Response, run::Run, trace::Trace};

/// How a request ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The calendar changed, or would have in a dry run.
    Done,
    /// No change was needed.
    Answered,
    /// The request failed; see `kind`.
    Error,
    /// A question for the user. Nothing was written.
    NeedsInput,
    /// Recorded for a person.
    Escalated,
}

/// Which reader turned the words into an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReadBy {
    /// The built-in grammar.
    Direct,
    /// The language model.
    Model,
}

/// A start or end: RFC 3339, or a date if the event lasts all day.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Moment {
    /// An instant, in the request's zone.
    Time(DateTime<FixedOffset>),
    /// A day. As an end it is exclusive.
    Date(NaiveDate),
}

/// An event as callers see it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Event {
    /// The iCalendar UID, shared by all occurrences of a series.
    pub uid: String,
    /// The title.
    pub title: String,
    /// When it starts.
    #[schemars(with = "String")]
    pub start: Moment,
    /// When it ends.
    #[schemars(with = "String")]
    pub end: Moment,
    /// The guests, by name where one is known, else by address.
    pub people: Vec<String>,
    /// Where it takes place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<String>,
    /// Whether the user has declined it, so that its time is free.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub declined: bool,
    /// All else that is known of it.
    #[serde(flatten)]
    pub about: About,
}

/// The details of an event. Each is left out of JSON when empty.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct About {
    /// The notes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Its URL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// Whether others are not meant to see what it is.
    #[serde(skip_serializing_if = "Not::not")]
    pub private: bool,
    /// Whether it leaves its time free.
    #[serde(skip_serializing_if = "Not::not")]
    pub free: bool,
    /// Whether it is not settled yet.
    #[serde(skip_serializing_if = "Not::not")]
    pub tentative: bool,
    /// How many minutes before the start each reminder is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reminders: Vec<i64>,
    /// Those of `people` who need not come.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub optional: Vec<String>,
    /// What those of `people` who have answered said.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<String, Response>,
    /// The user's own answer, as a guest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Response>,
    /// Who organizes it, unless the user does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub organizer: Option<String>,
    /// The RRULE of its series.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<String>,
    /// The calendar's name, unless it is the main one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calendar: Option<String>,
}

/// A stretch of free time.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Slot {
    /// When it starts.
    #[schemars(with = "String")]
    pub start: DateTime<FixedOffset>,
    /// When it ends.
    #[schemars(with = "String")]
    pub end: DateTime<FixedOffset>,
    /// Those whom it does not suit, where no time suits all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<String>,
}

/// What happened to an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    /// It was added.
    Created,
    /// It was moved or edited.
    Updated,
    /// It was removed.
    Cancelled,
}

/// One change to the calendar.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Change {
    /// What happened.
    pub kind: ChangeKind,
    /// The event after the change, or as it was if cancelled.
    pub event: Event,
}

/// The reply to a request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Outcome {
    /// How it ended.
    pub status: Status,
    /// The reply for a person.
    pub message: String,
    /// The action's name, if one was read.
    pub action: Option<String>,
    /// The action's input, with times resolved.
    pub input: Option<serde_json::Value>,
    /// Which reader read the command.
    pub reader: Option<ReadBy>,
    /// What changed, or would in a dry run.
    pub changes: Vec<Change>,
    /// The events that answer a question.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
    /// The free times that were found, earliest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub slots: Vec<Slot>,
    /// Possible answers to the question in `message`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
    /// In a conversation, an id for each of `choices`, or of the first `slots`, so that a button answers this question
    /// and no later one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choice_ids: Vec<String>,
    /// The changes that wait for confirmation.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub proposed: Vec<Change>,
    /// Whether `proposed` is a guess at what was meant. Only a yes in the conversation applies it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub guess: bool,
    /// Names the plan that waits in this conversation, so that a button confirms it and no later one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<String>,
    /// The number in the history of the change that was made or undone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<u32>,
    /// The id of the escalation that was recorded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub escalation: Option<String>,
    /// The cause, if the status is `error`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<ErrorKind>,
    /// The record of a brief or task.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<Box<Run>>,
    /// Each stage's output, if asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
}

impl Outcome {
    /// An outcome that has only a message.
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self {
            status,
            message: message.into(),
            action: None,
            input: None,
            reader: None,
            changes: Vec::new(),
            events: Vec::new(),
            slots: Vec::new(),
            choices: Vec::new(),
            proposed: Vec::new(),
            guess: false,
            plan: None,
            choice_ids: Vec::new(),
            entry: None,
            escalation: None,
            kind: None,
            run: None,
            trace: None,
        }
    }
}

impl From<Error> for Outcome {
    fn from(error: Error) -> Self {
        Self { kind: Some(error.kind), ..Self::new(Status::Error, error.message) }
    }
}

/// The whole reply for a person: the message, then the choices by number.
impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)?;
        (1..).zip(&self.choices).try_for_each(|(number, choice)| write!(f, "\n  {number}. {choice}"))
    }
}

impl Moment {
    /// Its day, on its own clock.
    pub(crate) fn date(self) -> NaiveDate {
        match self {
            Self::Time(time) => time.date_naive(),
            Self::Date(date) => date,
        }
    }
}
