//! What a command or its conversation says of a step that no field of an action holds.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{Names, Phrase, Selector};
use crate::language::Language;

/// A test on the calendar, such as "if I haven't met Aisha this week".
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Condition {
    /// The events to look for.
    pub events: Selector,
    /// Whether the step runs when there are some, or when there are none.
    pub exists: bool,
    /// Whether only events that have begun count.
    pub past: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Cues {
    /// Why the step is only a guess; empty if there is nothing to say but that. It outlasts questions about the step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<String>,
    /// The days that are being talked of: the Friday of "I'm away on Friday, so cancel the standup".
    #[serde(skip_serializing_if = "Phrase::is_empty")]
    pub days: Phrase,
    /// How those days bear on the event.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bearing: Option<Bearing>,
    /// Whether it goes on from the request before, whose day it may share: "and coffee at 3".
    #[serde(skip_serializing_if = "Not::not")]
    pub follows_on: bool,
    /// Who else is spoken of: the Hal of "Hal is running late, so move our call".
    #[serde(skip_serializing_if = "Names::is_empty")]
    pub person: Names,
    /// The events to leave alone: "except the dentist".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub except: Option<Selector>,
    /// Whether the verb of a move says that it goes later: "postpone".
    #[serde(skip_serializing_if = "Not::not")]
    pub postpones: bool,
    /// Whether the reader took a move's bare hour for the morning's.
    #[serde(skip_serializing_if = "Not::not")]
    pub assumes_morning: bool,
    /// Whether a new event is spoken of as one that exists: "put the retro at 3".
    #[serde(skip_serializing_if = "Not::not")]
    pub is_known: bool,
    /// Whether no word says that a new event is new, so that its first word may be a verb: "wrap lunch at 1:30".
    #[serde(skip_serializing_if = "Not::not")]
    pub may_exist: bool,
    /// Whether a new event is to take up all of the day or the part of a day that is named: "block Friday morning".
    #[serde(skip_serializing_if = "Not::not")]
    pub fills: bool,
    /// Whether a new event is one that has taken place: "log my call with Bo at 8".
    #[serde(skip_serializing_if = "Not::not")]
    pub is_past: bool,
    /// Whether its verb is about what is to come, so that a day in the past is a slip: "book".
    #[serde(skip_serializing_if = "Not::not")]
    pub plans_ahead: bool,
    /// Whether a free time must be known to suit the guests: "the first slot that suits Bo".
    #[serde(skip_serializing_if = "Not::not")]
    pub suits_guests: bool,
    /// Whether it comes from other people's text, which has its own names for the user's events.
    #[serde(skip_serializing_if = "Not::not")]
    pub is_pasted: bool,
    /// What its words are in.
    #[serde(skip_serializing_if = "Language::is_english")]
    pub language: Language,
}

/// How the days that are being talked of bear on an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Bearing {
    /// They are why it changes: "I'm away on Friday".
    Meant,
    /// The last turn asked about them.
    Asked,
    /// They may have nothing to do with it: "we can talk tomorrow".
    InPassing,
}

impl Cues {
    /// Takes the day of the request before, if the words go on from it and have no other in mind.
    pub fn follow(&mut self, day: Phrase) {
        if self.follows_on && self.days.is_empty() && !day.is_empty() {
            (self.days, self.bearing) = (day, Some(Bearing::InPassing));
        }
    }

    /// What is left once a choice has settled the event and its day.
    pub fn after_a_choice(&self) -> Self {
        let Self { postpones, assumes_morning, fills, is_past, language, .. } = *self;
        Self { postpones, assumes_morning, fills, is_past, language, doubt: self.doubt.clone(), ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
