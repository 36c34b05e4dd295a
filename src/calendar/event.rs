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

/// The user's part in an event. Each but the first holds the organizer.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Role {
    /// It is the user's own.
    #[default]
    Organizer,
    /// The user is among the guests of someone else.
    Guest(Person),
    /// It is someone else's, and the user is not listed, as after an invitation to a mailing list.
    Unlisted(Person),
    /// The user's address is not known, so it may be anyone's.
    Unknown(Person),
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
    /// The zone that its start is stored in, if that has a name.
    pub zone: Option<Zone>,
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
    /// True if others are not meant to see what it is.
    pub private: bool,
    /// The user's part in it.
    pub role: Role,
    /// True if the user has declined it.
    pub declined: bool,
    /// True if changing it may send mail.
    pub mails: bool,
}

impl Occurrence {
    /// A busy event of the user's own, with no details.
    pub fn new(uid: String, title: String, span: Span) -> Self {
        Self {
            uid,
            title,
            span,
            zone: None,
            people: Vec::new(),
            location: None,
            notes: None,
            recurrence_id: None,
            busy: true,
            read_only: false,
            private: false,
            role: Role::Organizer,
            declined: false,
            mails: false,
        }
    }

    /// The event as it may be kept on record. Of a private one, that is only its time.
    pub fn veiled(&self) -> Self {
        let veil = || Self { busy: self.busy, ..Self::new(self.uid.clone(), "Private event".into(), self.span) };
        if self.private { veil() } else { self.clone() }
    }

    /// The event as callers in `zone` see it.
    pub fn to_event(&self, zone: &Zone) -> Event {
        let (start, end) = match self.span {
            Span::Timed { start, end } => (Moment::Time(zone.show(start)), Moment::Time(zone.show(end))),
            Span::Days { start, end } => (Moment::Date(start), Moment::Date(end)),
        };
        let people = self.people.iter().map(|person| person.label().to_owned()).collect();
        let (uid, title, location) = (self.uid.clone(), self.title.clone(), self.location.clone());
        Event { uid, title, start, end, people, location, declined: self.declined }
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
    /// Whether the user, as a guest, says no.
    pub declines: bool,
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

impl Edit {
    /// The event that it adds, or the one that it changes as it was before.
    pub fn subject(&self) -> &Occurrence {
        match self {
            Self::Create(new) => &new.first,
            Self::Update(old, ..) | Self::Cancel(old, _) => old,
        }
    }

    /// Whether it, or its undoing, may send mail. A guest who is only a name gets none.
    pub fn mails(&self, agenda: &dyn Agenda) -> bool {
        let added = match self {
            Self::Create(new) => new.first.people.as_slice(),
            Self::Update(_, _, patch) => &patch.add_people,
            Self::Cancel(..) => &[],
        };
        self.subject().mails || agenda.sends_invitations() && added.iter().any(|guest| guest.address.is_some())
    }

    /// Whether it sets the times of a series.
    pub fn places_a_series(&self) -> bool {
        match self {
            Self::Create(new) => new.rule.is_some(),
            Self::Update(old, scope, patch) => {
                old.recurrence_id.is_some() && *scope != Scope::This && patch.span.is_some()
            }
            Self::Cancel(..) => false,
        }
    }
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

    /// Whether `person` is in the user's address book, and not only a guest of some event.
    fn is_in_address_book(&self, person: &Person) -> bool;

    /// The times in `window` that `edit` newly takes up, in order.
    fn gained(&self, edit: &Edit, window: &Window) -> Result<Vec<Window>>;

    /// Names an item that the searches so far could not read, and that could take up any of these `times`.
    fn unreadable(&self, times: &[Window]) -> Option<String>;

    /// Whether the calendar's server invites the guests that are added.
    fn sends_invitations(&self) -> bool;
}
