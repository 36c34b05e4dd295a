//! The actions: one definition, from which the schemas, the prompt, the decoding format and the validator come.
//!
//! Fields hold the user's own words. The comments on them are the schemas' descriptions.

mod choice;
mod schema;

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use choice::{Cleared, Firmness, Report, Response, Scope, ShowAs, Visibility, Which};
pub use schema::ActionSpec;

/// What an action may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    Reads,
    /// Tells a person, and leaves the calendar alone.
    Escalates,
    /// Adds events, and changes none.
    Adds,
    Changes,
}

/// Declares the actions, each by its input, its name and its effect.
macro_rules! actions {
    ($($input:ident $name:literal $effect:ident,)*) => {
        /// Something to do with a calendar, as `{"action": NAME, "input": {...}}`.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(tag = "action", content = "input")]
        pub enum Action {
            $(
                #[doc = concat!("See [`", stringify!($input), "`].")]
                #[serde(rename = $name)]
                $input($input),
            )*
        }

        impl Action {
            /// The action's name, such as `create_meeting`.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$input(_) => $name,)*
                }
            }
        }

        /// The built-in actions.
        pub fn specs() -> &'static [ActionSpec] {
            static SPECS: LazyLock<Vec<ActionSpec>> = LazyLock::new(|| vec![$(ActionSpec::of::<$input>($name),)*]);
            &SPECS
        }

        /// The effect of the built-in action of this name.
        pub(crate) fn effect_of(name: &str) -> Option<Effect> {
            match name {
                $($name => Some(Effect::$effect),)*
                _ => None,
            }
        }
    };
}

actions! {
    CreateMeeting "create_meeting" Adds,
    RescheduleMeeting "reschedule_meeting" Changes,
    CancelMeeting "cancel_meeting" Changes,
    UpdateMeeting "update_meeting" Changes,
    CopyMeeting "copy_meeting" Adds,
    SwapMeetings "swap_meetings" Changes,
    AnswerInvitation "answer_invitation" Changes,
    OfferTimes "offer_times" Adds,
    TakeOffer "take_offer" Changes,
    ListMeetings "list_meetings" Reads,
    FindTime "find_time" Reads,
    EscalateIssue "escalate_issue" Escalates,
}

/// Declares an input whose text fields are all optional, and absent from JSON when unset.
macro_rules! input {
    ($(#[$doc:meta])* $name:ident {
        $(..$part:ident: $part_type:ty,)*
        $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        pub struct $name {
            $(
                /// Fields that it shares with other inputs.
                #[serde(flatten)]
                pub $part: $part_type,
            )*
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
        /// How many of the first, next or last.
        count: u32,
        /// How much of a series.
        scope: Scope,
        /// The calendar's name, if not the main one.
        calendar: String,
        /// The event's UID, if known.
        uid: String,
    }
}

input! {
    /// What a booking or an edit may say of an event, and needs no calendar or clock to be understood.
    Details {
        /// Notes to add.
        description: String,
        /// A URL.
        link: String,
        /// Whether others see what it is.
        visibility: Visibility,
        /// Whether it takes up its time.
        show_as: ShowAs,
        /// Whether it is settled.
        status: Firmness,
        /// Guests who need not come.
        optional_person: String,
    }
}

input! {
    /// Add a new event.
    CreateMeeting {
        ..details: Details,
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
        /// How it repeats, such as "every Tuesday until June", or an RRULE.
        repeat: String,
        /// How long before the start to remind; several are separated by commas.
        reminder: String,
        /// The calendar's name, if not the main one.
        calendar: String,
    }
}

input! {
    /// Move an existing event, or change its length or how it repeats.
    RescheduleMeeting {
        ..target: Target,
        /// The new time, or a shift such as "an hour later".
        new_datetime: String,
        /// The new length, or a change such as "30 minutes longer".
        duration: String,
        /// How it repeats from now on.
        repeat: String,
        /// The new place.
        location: String,
    }
}

input! {
    /// Remove an existing event.
    CancelMeeting {
        ..target: Target,
    }
}

input! {
    /// Change the title, place, guests, notes or reminders of an existing event.
    UpdateMeeting {
        ..target: Target,
        ..details: Details,
        /// The new title.
        new_title: String,
        /// The new place.
        location: String,
        /// Guests to add.
        add_person: String,
        /// Guests to remove.
        remove_person: String,
        /// How long before the start to remind; several are separated by commas.
        reminder: String,
        /// Which reminder to remove, by how long before.
        remove_reminder: String,
        /// What to remove, or to replace by the new value.
        clear: Cleared,
        /// The calendar to move it to.
        new_calendar: String,
    }
}

input! {
    /// Book an existing event again.
    CopyMeeting {
        ..target: Target,
        /// When the copy is.
        new_datetime: String,
        /// The calendar that it goes to.
        new_calendar: String,
    }
}

input! {
    /// Give two events each other's start.
    SwapMeetings {
        ..target: Target,
        /// Words from the other event's title.
        other_reason: String,
        /// When the other event is now.
        other_datetime: String,
        /// The other event's UID, if known.
        other_uid: String,
    }
}

input! {
    /// Answer someone else's invitation.
    AnswerInvitation {
        ..target: Target,
        /// The answer.
        answer: Response,
        /// A message to the organizer.
        comment: String,
        /// Another time to propose.
        new_datetime: String,
    }
}

input! {
    /// Hold free times for someone to choose from.
    OfferTimes {
        /// Who chooses.
        person: String,
        /// The day or days to search.
        datetime: String,
        /// How much time is needed.
        duration: String,
        /// How many times to offer.
        slots: u32,
        /// The title.
        reason: String,
    }
}

input! {
    /// Book the held time that someone chose, and release the others.
    TakeOffer {
        ..target: Target,
    }
}

input! {
    /// Answer a question about what is on the calendar.
    ListMeetings {
        ..target: Target,
        /// What to tell of them, in place of a list.
        report: Report,
        /// Leave out those that are over.
        remaining: bool,
    }
}

input! {
    /// Find free time.
    FindTime {
        /// The day or days to search.
        datetime: String,
        /// How much time is needed.
        duration: String,
        /// Who else must be free.
        person: String,
        /// Only they need be free, and not the user.
        without_user: bool,
    }
}

/// Hand a problem to a person.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct EscalateIssue {
    /// What the problem is.
    #[schemars(length(min = 1))]
    pub reason: String,
}

impl Details {
    /// The fields that are set, each by its name.
    pub(crate) fn fields(&self) -> serde_json::Map<String, serde_json::Value> {
        serde_json::json!(self).as_object_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Sets the fields that `other` has. A second note, or guest, joins the first.
    pub(crate) fn take_on(&mut self, other: &Self) {
        let joined = |own: &Option<String>, more: &Option<String>, joint| match (own, more) {
            (Some(own), Some(more)) => Some(format!("{own}{joint}{more}")),
            _ => own.clone().or(more.clone()),
        };
        let description = joined(&self.description, &other.description, "\n");
        let optional_person = joined(&self.optional_person, &other.optional_person, ", ");
        let fields = other.fields().into_iter().chain(self.fields()).collect();
        *self = Self {
            description,
            optional_person,
            ..serde_json::from_value(serde_json::Value::Object(fields)).unwrap_or_default()
        };
    }
}

impl Action {
    /// The action's input as JSON.
    pub fn input(&self) -> serde_json::Value {
        serde_json::json!(self)["input"].take()
    }

    /// Whether the action can change the calendar.
    pub fn writes(&self) -> bool {
        matches!(effect_of(self.name()), Some(Effect::Adds | Effect::Changes))
    }
}
