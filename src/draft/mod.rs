//! The seam between the readers and the handlers: what is asked for, typed, with the words that each value came from.
//!
//! An [`Action`] is the wire type. It is parsed into a draft once, and a draft is stored and shown as one.

mod cues;
mod names;
mod phrase;
mod wire;

pub(crate) use cues::{Bearing, Condition, Cues};
pub(crate) use names::Names;
pub(crate) use phrase::Phrase;
use serde::{Deserialize, Serialize};

use crate::action::{Action, Scope, Target, Which};

/// One step of a command. Most commands have one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    #[serde(flatten)]
    pub(crate) op: Op,
    /// What must hold for it to be done.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) only_if: Option<Condition>,
    #[serde(default, skip_serializing_if = "Cues::is_empty")]
    pub(crate) cues: Cues,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Action", into = "Action")]
pub(crate) enum Op {
    Create(Create),
    Move(Move),
    Cancel(Selector),
    Update(Update),
    List(Selector),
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
    pub scope: Option<Scope>,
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
    pub reminder: Phrase,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Move {
    pub event: Selector,
    pub to: Phrase,
    pub length: Phrase,
    pub place: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Update {
    pub event: Selector,
    pub title: Option<String>,
    pub place: Option<String>,
    pub add: Names,
    pub remove: Names,
    pub reminder: Phrase,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct FindTime {
    pub when: Phrase,
    pub length: Phrase,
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
            | Self::Cancel(event)
            | Self::List(event) => Some(event),
            _ => None,
        }
    }

    pub fn selector_mut(&mut self) -> Option<&mut Selector> {
        match self {
            Self::Move(Move { event, .. })
            | Self::Update(Update { event, .. })
            | Self::Cancel(event)
            | Self::List(event) => Some(event),
            _ => None,
        }
    }
}

impl Selector {
    /// Whatever is on at a time.
    pub fn at(when: Phrase) -> Self {
        Self { when, ..Self::default() }
    }
}
