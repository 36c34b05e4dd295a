//! The actions: one definition, from which the schemas, the prompt, the decoding format and the validator come.
//!
//! Fields hold the user's own words. The comments on them are the schemas' descriptions.

mod schema;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use schema::{ActionSpec, specs};

/// Something to do with a calendar, as `{"action": NAME, "input": {...}}`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "action", content = "input", rename_all = "snake_case")]
pub enum Action {
    /// See [`CreateMeeting`].
    CreateMeeting(CreateMeeting),
    /// See [`RescheduleMeeting`].
    RescheduleMeeting(RescheduleMeeting),
    /// See [`CancelMeeting`].
    CancelMeeting(CancelMeeting),
    /// See [`UpdateMeeting`].
    UpdateMeeting(UpdateMeeting),
    /// See [`ListMeetings`].
    ListMeetings(ListMeetings),
    /// See [`FindTime`].
    FindTime(FindTime),
    /// See [`EscalateIssue`].
    EscalateIssue(EscalateIssue),
}

/// Declares an input whose text fields are all optional, and absent from JSON when unset.
macro_rules! input {
    ($(#[$doc:meta])* $name:ident { $(..$target:ident,)? $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        pub struct $name {
            $(
                /// Which events.
                #[serde(flatten)]
                pub $target: Target,
            )?
            $(
                $(#[$field_doc])*
                #[serde(default, skip_serializing_if = "Option::is_none")]
                pub $field: Option<$type>,
            )*
        }
    };
}

input! {
    /// Words that pick out existing events.
    Target {
        /// Who the event is with.
        person: String,
        /// Words from the event's title.
        reason: String,
        /// When the event is now.
        datetime: String,
        /// Which of several matching events.
        which: Which,
        /// How much of a series.
        scope: Scope,
        /// The event's UID, if known.
        uid: String,
    }
}

input! {
    /// Add a new event.
    CreateMeeting {
        /// Who it is with; several names are separated by commas.
        person: String,
        /// When: a phrase or ISO 8601.
        datetime: String,
        /// The title.
        reason: String,
        /// How long it lasts.
        duration: String,
        /// Where it is.
        location: String,
        /// How it repeats, such as "every Tuesday until June".
        repeat: String,
        /// How long before the start to remind.
        reminder: String,
    }
}

input! {
    /// Move an existing event, or change its length.
    RescheduleMeeting {
        ..target,
        /// The new time, or a shift such as "an hour later".
        new_datetime: String,
        /// The new length, or a change such as "30 minutes longer".
        duration: String,
        /// The new place.
        location: String,
    }
}

input! {
    /// Remove an existing event.
    CancelMeeting {
        ..target,
    }
}

input! {
    /// Change the title, place, guests or reminder of an existing event.
    UpdateMeeting {
        ..target,
        /// The new title.
        new_title: String,
        /// The new place.
        location: String,
        /// Guests to add.
        add_person: String,
        /// Guests to remove.
        remove_person: String,
        /// How long before the start to remind.
        reminder: String,
    }
}

input! {
    /// Answer a question about what is on the calendar.
    ListMeetings {
        ..target,
    }
}

input! {
    /// Find free time.
    FindTime {
        /// The day or days to search.
        datetime: String,
        /// How much time is needed.
        duration: String,
    }
}

/// Hand a problem to a person.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct EscalateIssue {
    /// What the problem is.
    #[schemars(length(min = 1))]
    pub reason: String,
}

/// Which of several matching events is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "a comment on a variant would turn the schema's enum into a union")]
pub enum Which {
    First,
    Second,
    Third,
    Last,
    Next,
    All,
}

impl Which {
    /// The order that a word such as "first" names.
    pub(crate) fn named(word: &str) -> Option<Self> {
        Some(match word {
            "first" | "1st" | "earliest" => Self::First,
            "second" | "2nd" => Self::Second,
            "third" | "3rd" => Self::Third,
            "last" | "final" | "latest" => Self::Last,
            "next" => Self::Next,
            "all" | "every" | "both" => Self::All,
            _ => return None,
        })
    }
}

/// How much of a series is meant: one occurrence, it and the following ones, or the whole series.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "a comment on a variant would turn the schema's enum into a union")]
pub enum Scope {
    #[default]
    This,
    Following,
    Series,
}

impl Action {
    /// The action's name, such as `create_meeting`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::CreateMeeting(_) => "create_meeting",
            Self::RescheduleMeeting(_) => "reschedule_meeting",
            Self::CancelMeeting(_) => "cancel_meeting",
            Self::UpdateMeeting(_) => "update_meeting",
            Self::ListMeetings(_) => "list_meetings",
            Self::FindTime(_) => "find_time",
            Self::EscalateIssue(_) => "escalate_issue",
        }
    }

    /// The action's input as JSON.
    pub fn input(&self) -> serde_json::Value {
        serde_json::json!(self)["input"].take()
    }

    /// Whether the action can change the calendar.
    pub fn writes(&self) -> bool {
        !matches!(self, Self::ListMeetings(_) | Self::FindTime(_) | Self::EscalateIssue(_))
    }
}
