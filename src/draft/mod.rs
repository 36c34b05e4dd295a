//! The seam between the readers and the handlers: what is asked for, typed, with the words that each value came from.
//!
//! An [`Action`] is the wire type. It is parsed into a draft once, and a draft is stored and shown as one.

mod cues;
mod fields;
mod names;
mod phrase;
mod reminders;
mod wire;

pub(crate) use cues::{Bearing, Condition, Cues};
pub(crate) use fields::check_times;
pub(crate) use names::Names;
pub(crate) use phrase::Phrase;
pub(crate) use reminders::Reminders;
use serde::{Deserialize, Serialize};

use crate::action::{Action, Cleared, Details, Report, Response, Scope, Target, Which};

/// One step of a command. Most commands have one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct Draft {
    #[serde(flatten)]
    pub(crate) op: Op,
    /// What must hold for it to be done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) only_if: Option<Condition>,
    #[serde(skip_serializing_if = "Cues::is_empty")]
    pub(crate) cues: Cues,
}

/// A draft whose words have not been parsed yet, since its cues tell their language.
#[derive(Deserialize)]
struct Stored {
    #[serde(flatten)]
    action: Action,
    only_if: Option<Condition>,
    #[serde(default)]
    cues: Cues,
}

impl From<Stored> for Draft {
    fn from(Stored { action, only_if, cues }: Stored) -> Self {
        Self { op: Op::parse(action, cues.language), only_if, cues }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(into = "Action")]
pub(crate) enum Op {
    Create(Create),
    Move(Move),
    Cancel(Selector),
    Update(Update),
    Copy(Duplicate),
    Swap(Selector, Selector),
    Respond(Respond),
    Offer(Offer),
    Take(Selector),
    List(List),
    FindTime(FindTime),
    Escalate(String),
}

/// What picks out existing events.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Target", into = "Target")]
pub(crate) struct Selector {
    pub title: Option<String>,
    pub people: Names,
    pub when: Phrase,
    pub which: Option<Which>,
    pub count: Option<u32>,
    pub scope: Option<Scope>,
    pub calendar: Option<String>,
    pub uid: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Create {
    pub title: Option<String>,
    pub people: Names,
    pub when: Phrase,
    pub length: Phrase,
    pub place: Option<String>,
    pub repeat: Phrase,
    pub reminders: Reminders,
    pub details: Details,
    pub calendar: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Move {
    pub event: Selector,
    pub to: Phrase,
    pub length: Phrase,
    pub repeat: Phrase,
    pub place: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Update {
    pub event: Selector,
    pub title: Option<String>,
    pub place: Option<String>,
    pub add: Names,
    pub remove: Names,
    pub reminders: Reminders,
    pub remove_reminders: Reminders,
    pub cleared: Option<Cleared>,
    pub details: Details,
    pub calendar: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Duplicate {
    pub event: Selector,
    pub to: Phrase,
    pub calendar: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct List {
    pub events: Selector,
    pub report: Option<Report>,
    /// Whether events that are over are left out.
    pub remaining: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct FindTime {
    pub when: Phrase,
    pub length: Phrase,
    pub people: Names,
    pub without_user: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Respond {
    pub event: Selector,
    pub answer: Option<Response>,
    pub comment: Option<String>,
    pub proposal: Phrase,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Offer {
    pub people: Names,
    pub when: Phrase,
    pub length: Phrase,
    pub slots: Option<u32>,
    pub title: Option<String>,
}

impl Draft {
    /// The step as an action, without what an action cannot hold, such as a condition.
    pub fn action(&self) -> Action {
        self.op.clone().into()
    }

    /// Whether it is only a guess, which is shown and waits for a yes.
    pub fn is_guess(&self) -> bool {
        self.cues.doubt.is_some()
    }
}

impl From<Op> for Draft {
    fn from(op: Op) -> Self {
        Self { op, only_if: None, cues: Cues::default() }
    }
}

impl From<Action> for Draft {
    fn from(action: Action) -> Self {
        Op::from(action).into()
    }
}

impl Op {
    pub fn writes(&self) -> bool {
        !matches!(self, Self::List(_) | Self::FindTime(_) | Self::Escalate(_))
    }

    /// The existing events that it is about.
    pub fn selector(&self) -> Option<&Selector> {
        match self {
            Self::Move(Move { event, .. })
            | Self::Update(Update { event, .. })
            | Self::Copy(Duplicate { event, .. })
            | Self::Swap(event, _)
            | Self::Respond(Respond { event, .. })
            | Self::Take(event)
            | Self::Cancel(event)
            | Self::List(List { events: event, .. }) => Some(event),
            _ => None,
        }
    }

    pub fn selector_mut(&mut self) -> Option<&mut Selector> {
        match self {
            Self::Move(Move { event, .. })
            | Self::Update(Update { event, .. })
            | Self::Copy(Duplicate { event, .. })
            | Self::Swap(event, _)
            | Self::Respond(Respond { event, .. })
            | Self::Take(event)
            | Self::Cancel(event)
            | Self::List(List { events: event, .. }) => Some(event),
            _ => None,
        }
    }

    /// The same, with the other event of a swap.
    pub fn selectors(&self) -> impl Iterator<Item = &Selector> {
        self.selector().into_iter().chain(if let Self::Swap(_, other) = self { Some(other) } else { None })
    }

    pub fn details(&self) -> Option<&Details> {
        if let Self::Create(Create { details, .. }) | Self::Update(Update { details, .. }) = self {
            Some(details)
        } else {
            None
        }
    }

    /// The calendars that it names.
    pub fn calendars(&self) -> impl Iterator<Item = &String> {
        let destination = match self {
            Self::Create(Create { calendar, .. })
            | Self::Update(Update { calendar, .. })
            | Self::Copy(Duplicate { calendar, .. }) => calendar.as_ref(),
            _ => None,
        };
        self.selector().and_then(|events| events.calendar.as_ref()).into_iter().chain(destination)
    }

    /// The field for the calendar that it puts an event on.
    pub fn destination_mut(&mut self) -> Option<&mut Option<String>> {
        match self {
            Self::Create(Create { calendar, .. })
            | Self::Update(Update { calendar, .. })
            | Self::Copy(Duplicate { calendar, .. }) => Some(calendar),
            _ => None,
        }
    }
}

impl Update {
    /// Whether it is about reminders, each of which is some time "before" its own event.
    pub fn reminds(&self) -> bool {
        !self.reminders.is_empty() || !self.remove_reminders.is_empty()
    }
}

impl From<Selector> for List {
    fn from(events: Selector) -> Self {
        Self { events, ..Self::default() }
    }
}

impl Selector {
    /// Whatever is on at a time.
    pub fn at(when: Phrase) -> Self {
        Self { when, ..Self::default() }
    }
}
