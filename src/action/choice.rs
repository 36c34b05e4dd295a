//! The fields that take one of a few words.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Declares enums whose schema is a plain list of words.
macro_rules! choices {
    ($($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident),+ })+) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        $(#[$meta])*
        #[serde(rename_all = "snake_case")]
        #[expect(missing_docs, reason = "a comment on a variant would turn the schema's enum into a union")]
        pub enum $name {
            $($(#[$variant_meta])* $variant),+
        }
    )+};
}

choices! {
    /// Which of several matching events is meant.
    Which { First, Second, Third, Last, Next, All }

    /// How much of a series is meant: one occurrence, it and the following ones, or the whole series.
    #[derive(Default)]
    Scope { #[default] This, Following, Series }

    /// Whether others see what an event is.
    Visibility { Private, Public }

    /// Whether an event takes up its time.
    ShowAs { Busy, Free }

    /// Whether an event is settled.
    Firmness { Tentative, Confirmed }

    /// What an edit removes from an event.
    Cleared { Reminders, Description, Link, Location }

    /// What to tell of some events: their number and hours, those that overlap, or the invitations that wait.
    Report { Total, Clashes, Unanswered }

    /// A guest's answer to an invitation.
    Response { Accepted, Tentative, Declined }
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
