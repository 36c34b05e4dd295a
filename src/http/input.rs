//! What callers send. An unknown field is refused, so that a misspelt `dry_run` books nothing.

use chrono::{DateTime, Datelike, Days, NaiveDate};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Request, Result, error::usage, when::Window};

/// iCalendar's years, less room for looking around the present.
const YEARS: std::ops::RangeInclusive<i32> = 1000..=9000;
const MAX_AGENDA_DAYS: i64 = 3660;
const DEFAULT_LIMIT: u32 = 20;
const MAX_LIMIT: u32 = 1000;

/// Declares a body: its own fields, then those that every turn takes. `serde(flatten)` would let unknown ones in.
macro_rules! turn {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
            /// The present, in RFC 3339, in place of the server's clock.
            #[schemars(extend("format" = "date-time"), example = &"2027-03-10T09:00:00-08:00")]
            now: Option<String>,
            /// An IANA zone, in place of the user's.
            #[schemars(example = &"America/Los_Angeles")]
            timezone: Option<String>,
            /// Names the exchange that this continues. Without one, a question cannot be answered.
            #[schemars(length(min = 1, max = 256))]
            conversation: Option<String>,
            /// Say what would happen, and store nothing.
            dry_run: Option<bool>,
            /// Confirm a plan that would wait for confirmation.
            yes: Option<bool>,
            /// Add each stage's output to the outcome.
            explain: Option<bool>,
        }

        impl $name {
            /// The user's request, as this body adjusts it. A server's dry run cannot be turned off.
            pub fn adjust(&self, request: Request) -> Result<Request> {
                Ok(Request {
                    conversation: self.conversation.clone(),
                    dry_run: request.dry_run || self.dry_run == Some(true),
                    yes: self.yes.unwrap_or(request.yes),
                    explain: self.explain.unwrap_or(request.explain),
                    ..situate(request, self.now.as_deref(), self.timezone.as_deref())?
                })
            }
        }
    };
}

turn! {
    /// A command, or in a conversation an answer.
    Command {
        /// What the user said.
        #[schemars(length(min = 1, max = 4000), example = &"Book lunch with Alex on Friday at 1")]
        command: String,
    }
}

turn! {
    /// An action, as from a date picker or a button.
    Call {
        /// The name of one of the actions.
        #[schemars(example = &"create_meeting")]
        action: String,
        /// Its input, as its schema has it.
        #[schemars(extend("examples" = [{"reason": "Lunch", "datetime": "Friday at 1pm"}]))]
        input: serde_json::Map<String, serde_json::Value>,
        /// What the user said. The action must then follow from it.
        command: Option<String>,
    }
}

turn! {
    /// An answer to a question, in the conversation in which it was asked.
    Choose {
        /// One of the `choice_ids` of the outcome that asked.
        choice: String,
    }
}

turn! {
    /// A yes to a plan, in the conversation in which it was shown.
    Confirm {
        /// The `plan` of the outcome that asked.
        plan: String,
    }
}

turn! {
    /// Which change to take back.
    Undo {
        /// Its number in the history. Unset, it is the last of the conversation, or without one the user's last.
        entry: Option<u32>,
    }
}

/// A range of days.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Agenda {
    /// The first day; today if unset.
    #[schemars(with = "Option<String>", extend("format" = "date"))]
    from: Option<NaiveDate>,
    /// The day after the last; the day after the first if unset.
    #[schemars(with = "Option<String>", extend("format" = "date"))]
    to: Option<NaiveDate>,
    /// An IANA zone, in place of the user's.
    #[schemars(example = &"America/Los_Angeles")]
    timezone: Option<String>,
}

impl Agenda {
    pub fn resolve(&self, request: Request) -> Result<(Request, Window)> {
        let request = situate(request, None, self.timezone.as_deref())?;
        let from = in_range("from", self.from.unwrap_or_else(|| request.context.today()))?;
        let to = in_range("to", self.to.unwrap_or(from + Days::new(1)))?;
        if !(1..=MAX_AGENDA_DAYS).contains(&(to - from).num_days()) {
            let advice = format!("give one 1 to {MAX_AGENDA_DAYS} days after {from}");
            return Err(usage(format!("`to` is the day after the last: {advice}")));
        }
        let window = request.context.zone.midnight(from)..request.context.zone.midnight(to);
        Ok((request, window))
    }
}

/// A plan that waits.
#[derive(Deserialize)]
pub struct Waiting {
    /// The conversation in which it was shown.
    pub conversation: String,
    /// The `plan` of the outcome that asked.
    pub plan: String,
}

/// How much of a list is wanted.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    /// The most to list; 20 if unset.
    #[schemars(range(min = 1, max = MAX_LIMIT))]
    limit: Option<u32>,
}

impl Listing {
    pub fn limit(&self) -> Result<u32> {
        let limit = Some(self.limit.unwrap_or(DEFAULT_LIMIT)).filter(|limit| (1..=MAX_LIMIT).contains(limit));
        limit.ok_or_else(|| usage(format!("`limit` must be from 1 to {MAX_LIMIT}")))
    }
}

fn situate(mut request: Request, now: Option<&str>, timezone: Option<&str>) -> Result<Request> {
    if let Some(now) = now {
        let unfit = |_| usage("`now` must be an RFC 3339 time such as 2027-03-10T09:00:00-08:00");
        request.context.now = in_range("now", DateTime::parse_from_rfc3339(now.trim()).map_err(unfit)?)?.to_utc();
    }
    if let Some(timezone) = timezone {
        request.context.zone = timezone.parse()?;
    }
    Ok(request)
}

fn in_range<T: Datelike>(field: &str, date: T) -> Result<T> {
    let unfit = || usage(format!("`{field}` must be in the years {} to {}", YEARS.start(), YEARS.end()));
    Some(date).filter(|date| YEARS.contains(&date.year())).ok_or_else(unfit)
}
