//! Events as the handlers see them, and the edits that they ask for.

use chrono::{DateTime, TimeDelta, Utc};

use crate::{
    Result,
    action::Scope,
    outcome::{Event, Moment},
    when::{Span, Window, Zone},
};

/// A guest. At least one field is set.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Person {
    /// The display name.
    pub name: Option<String>,
    /// The mail address, without `mailto:`.
    pub address: Option<String>,
}

impl Person {
    /// The name, or else the address.
    pub fn label(&self) -> &str {
        self.name.as_deref().or(self.address.as_deref()).unwrap_or_default()
    }
}

/// A single event, or one occurrence of a series.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Occurrence {
    /// The iCalendar UID.
    pub uid: String,
    /// The title.
    pub title: String,
    /// When it takes place.
    pub span: Span,
    /// The guests.
    pub people: Vec<Person>,
    /// Where it takes place.
    pub location: Option<String>,
    /// The description.
    pub notes: Option<String>,
    /// In a series, the start that the rule gave this occurrence. For whole days it is midnight UTC.
    pub recurrence_id: Option<DateTime<Utc>>,
    /// False if the event leaves its time free.
    pub busy: bool,
    /// True if it comes from a calendar that only counts as busy time.
    pub read_only: bool,
}

impl Occurrence {
    /// The event as callers in `zone` see it.
    pub fn to_event(&self, zone: &Zone) -> Event {
        let (start, end) = match self.span {
            Span::Timed { start, end } => (Moment::Time(zone.show(start)), Moment::Time(zone.show(end))),
            Span::Days { start, end } => (Moment::Date(start), Moment::Date(end)),
        };
        let people = self.people.iter().map(|person| person.label().to_owned()).collect();
        Event { uid: self.uid.clone(), title: self.title.clone(), start, end, people, location: self.location.clone() }
    }
}

/// An event to add.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NewEvent {
    /// The event, or the first of its series.
    pub first: Occurrence,
    /// The zone whose clock the event follows.
    pub zone: Zone,
    /// The value of an `RRULE`, with `UNTIL` in the form that RFC 5545 asks for.
    pub rule: Option<String>,
    /// How long before the start to remind.
    pub reminder: Option<TimeDelta>,
}

/// What to change in an event. All else stays.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Patch {
    /// The new time of the occurrence. Others in the scope move by as much on the wall clock, unless moved before.
    pub span: Option<Span>,
    /// The new title.
    pub title: Option<String>,
    /// The new place.
    pub location: Option<String>,
    /// Guests to add.
    pub add_people: Vec<Person>,
    /// Guests to remove, as the occurrence lists them.
    pub remove_people: Vec<Person>,
    /// A reminder to add, this long before the start.
    pub reminder: Option<TimeDelta>,
}

/// One change to make.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Edit {
    /// Add an event.
    Create(NewEvent),
    /// Change an event, or as much of its series as the scope says.
    Update(Occurrence, Scope, Patch),
    /// Remove an event, or as much of its series as the scope says.
    Cancel(Occurrence, Scope),
}

/// A calendar that has been read: all that the handlers may know.
pub trait Agenda: Sync {
    /// The occurrences that touch `window`, by start, without cancelled ones.
    fn between(&self, window: &Window) -> Result<Vec<Occurrence>>;

    /// As [`Agenda::between`], but only events whose title and guests pass `wanted`, so that a search need not
    /// expand every series.
    fn search(&self, window: &Window, wanted: &dyn Fn(&str, &[Person]) -> bool) -> Result<Vec<Occurrence>>;

    /// The people with a known address whose name holds every word of `name`, one for each address.
    fn contacts(&self, name: &str) -> Vec<Person>;

    /// Whether the calendar's server mails the guests of an event that changes.
    fn sends_invitations(&self) -> bool;
}
