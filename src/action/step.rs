//! An action as one part of a command, with what else the words say of it.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{Action, Target};

/// A test on the calendar, such as "if I haven't met Aisha this week".
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    /// The events to look for.
    pub events: Target,
    /// Whether the step runs when there are some, or when there are none.
    pub exists: bool,
    /// Whether only events that have begun count.
    pub past: bool,
}

/// One part of a command. Most commands have one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// What to do.
    #[serde(flatten)]
    pub action: Action,
    /// What must hold for it to be done.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub only_if: Option<Condition>,
    /// What else the words say.
    #[serde(default, skip_serializing_if = "Cues::is_empty")]
    pub cues: Cues,
}

/// What a command or its conversation says that no field of an action holds.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cues {
    /// The days that are being talked of: the Friday of "I'm away on Friday, so cancel the standup".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<String>,
    /// How those days bear on the event.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bearing: Option<Bearing>,
    /// Whether it goes on from the request before, whose day it may share: "and coffee at 3".
    #[serde(skip_serializing_if = "Not::not")]
    pub follows_on: bool,
    /// Who else is spoken of: the Hal of "Hal is running late, so move our call".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub person: Option<String>,
    /// The events to leave alone: "except the dentist".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub except: Option<Target>,
    /// Whether the verb of a move says that it goes later: "postpone".
    #[serde(skip_serializing_if = "Not::not")]
    pub postpones: bool,
    /// Whether a new event is spoken of as one that exists: "put the retro at 3".
    #[serde(skip_serializing_if = "Not::not")]
    pub is_known: bool,
}

/// How the days that are being talked of bear on an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bearing {
    /// They are why it changes: "I'm away on Friday".
    Meant,
    /// The last turn asked about them.
    Asked,
    /// They may have nothing to do with it: "we can talk tomorrow".
    InPassing,
}

impl Cues {
    /// Takes the day of the request before, if the words go on from it and have no other in mind.
    pub(crate) fn follow(&mut self, day: Option<String>) {
        if self.follows_on && self.days.is_none() && day.is_some() {
            (self.days, self.bearing) = (day, Some(Bearing::InPassing));
        }
    }

    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl From<Action> for Step {
    fn from(action: Action) -> Self {
        Self { action, only_if: None, cues: Cues::default() }
    }
}
