//! The edits that the handlers ask for.

use chrono::TimeDelta;

use super::{Occurrence, Person};
use crate::{
    action::{Cleared, Response, Scope},
    when::{Span, Window, Zone},
};

/// An event to add.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NewEvent {
    /// The event, or the first of its series.
    pub first: Occurrence,
    /// The zone whose clock the event follows.
    pub zone: Zone,
}

/// What to change in an event. All else stays.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Patch {
    /// The new time of the occurrence. Others in the scope move by as much on the wall clock, unless moved before.
    pub span: Option<Span>,
    /// The new `RRULE`, which begins at `span`. One with no `FREQ` keeps the old pattern, and one with no end the old end.
    pub rule: Option<String>,
    /// What to remove before anything is added.
    pub cleared: Option<Cleared>,
    /// The new title.
    pub title: Option<String>,
    /// The new place.
    pub location: Option<String>,
    /// A line to add to the notes.
    pub notes: Option<String>,
    /// The new URL.
    pub link: Option<String>,
    /// Whether others are not meant to see what it is.
    pub private: Option<bool>,
    /// Whether it takes up its time.
    pub busy: Option<bool>,
    /// Whether it is not settled yet.
    pub tentative: Option<bool>,
    /// Guests to add.
    pub add_people: Vec<Person>,
    /// Guests, old or added, who need not come.
    pub optional: Vec<Person>,
    /// Guests to remove, as the occurrence lists them.
    pub remove_people: Vec<Person>,
    /// Reminders to add, each this long before the start.
    pub add_reminders: Vec<TimeDelta>,
    /// Reminders to remove.
    pub remove_reminders: Vec<TimeDelta>,
    /// The user's answer, as a guest.
    pub answer: Option<Response>,
    /// What goes with that answer.
    pub comment: Option<String>,
    /// Another time that the answer proposes.
    pub proposal: Option<Window>,
    /// The calendar that it moves to, with its whole series. The main one's name is empty.
    pub calendar: Option<String>,
}

impl Patch {
    /// The details that make a bare event into `event`.
    pub(super) fn giving(event: &Occurrence) -> Self {
        Self {
            title: Some(event.title.clone()),
            location: event.location.clone(),
            notes: event.notes.clone(),
            link: event.link.clone(),
            private: event.private.then_some(true),
            busy: (!event.busy).then_some(false),
            tentative: event.tentative.then_some(true),
            add_people: event.people.clone(),
            optional: event.optional.clone(),
            add_reminders: event.reminders.clone(),
            ..Self::default()
        }
    }

    /// `event` as it is afterwards.
    pub fn applied_to(&self, event: &Occurrence) -> Occurrence {
        let mut new = event.clone();
        match self.cleared {
            Some(Cleared::Reminders) => new.reminders.clear(),
            Some(Cleared::Description) => new.notes = None,
            Some(Cleared::Link) => new.link = None,
            Some(Cleared::Location) => new.location = None,
            None => {}
        }
        let stays = |person: &Person| !self.remove_people.contains(person);
        new.people.retain(stays);
        new.people.extend(self.add_people.iter().cloned());
        new.optional.retain(|person| stays(person) && !self.optional.contains(person));
        new.optional.extend(self.optional.iter().cloned());
        new.answers.retain(|(person, _)| stays(person) && self.span.is_none_or(|span| span == event.span));
        new.reminders.retain(|before| !self.remove_reminders.contains(before) && !self.add_reminders.contains(before));
        new.reminders.extend(&self.add_reminders);
        let answer = self.answer.or(event.answer);
        let is_declined = answer == Some(Response::Declined);
        Occurrence {
            title: self.title.clone().unwrap_or(new.title),
            span: self.span.unwrap_or(new.span),
            rule: self.rule.clone().filter(|rule| rule.contains("FREQ=")).or(new.rule),
            location: self.location.clone().or(new.location),
            notes: self.notes.as_deref().map(|line| noted(new.notes.as_deref(), line)).or(new.notes),
            link: self.link.clone().or(new.link),
            private: self.private.unwrap_or(new.private),
            busy: self.busy.unwrap_or(event.busy || event.is_declined()) && !is_declined,
            tentative: self.tentative.unwrap_or(new.tentative),
            answer,
            calendar: self.calendar.clone().or(new.calendar).filter(|name| !name.is_empty()),
            ..new
        }
    }
}

/// Notes with a further line, unless they have it.
pub(super) fn noted(notes: Option<&str>, line: &str) -> String {
    match notes.map(str::trim_end).filter(|notes| !notes.is_empty()) {
        Some(notes) if notes.lines().any(|own| own == line) => notes.to_owned(),
        Some(notes) => format!("{notes}\n{line}"),
        None => line.to_owned(),
    }
}

/// One change to make.
#[derive(Debug, Clone, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a plan has few edits, and each holds an event")]
pub enum Edit {
    /// Add an event.
    Create(NewEvent),
    /// Change an event, or as much of its series as the scope says.
    Update(Occurrence, Scope, Patch),
    /// Remove an event, or as much of its series as the scope says.
    Cancel(Occurrence, Scope),
}

impl Edit {
    /// The event that it adds, or the one that it changes as it was before.
    pub fn subject(&self) -> &Occurrence {
        match self {
            Self::Create(new) => &new.first,
            Self::Update(old, ..) | Self::Cancel(old, _) => old,
        }
    }

    /// The event afterwards, or as it was if it is cancelled.
    pub fn result(&self) -> Occurrence {
        match self {
            Self::Update(old, _, patch) => patch.applied_to(old),
            _ => self.subject().clone(),
        }
    }

    /// Whether it sets the times of a series.
    pub fn places_a_series(&self) -> bool {
        match self {
            Self::Create(new) => new.first.rule.is_some(),
            Self::Update(old, scope, patch) => {
                patch.rule.is_some() || old.recurrence_id.is_some() && *scope != Scope::This && patch.span.is_some()
            }
            Self::Cancel(..) => false,
        }
    }
}
