//! Events as the handlers see them.

use chrono::{DateTime, TimeDelta, Utc};

use crate::{
    action::Response,
    outcome::{About, Event, Moment},
    when::{Span, Zone},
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

impl Role {
    /// Who organizes the event, unless the user is known to.
    pub fn organizer(&self) -> Option<&Person> {
        match self {
            Self::Organizer => None,
            Self::Guest(organizer) | Self::Unlisted(organizer) | Self::Unknown(organizer) => Some(organizer),
        }
    }
}

/// Who sends a calendar's invitations and answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sender {
    /// Its server.
    Server,
    /// calagent, by mail.
    Agent,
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
    /// The zone that its end is stored in, if that is another: a flight's.
    pub end_zone: Option<Zone>,
    /// The guests.
    pub people: Vec<Person>,
    /// Those of them who need not come.
    pub optional: Vec<Person>,
    /// Those of them who have answered.
    pub answers: Vec<(Person, Response)>,
    /// What any of them wrote with their answer.
    pub comments: Vec<(Person, String)>,
    /// Where it takes place.
    pub location: Option<String>,
    /// The description.
    pub notes: Option<String>,
    /// Its URL.
    pub link: Option<String>,
    /// How long before the start each reminder is.
    pub reminders: Vec<TimeDelta>,
    /// The `RRULE` of its series, with `UNTIL` in the form that RFC 5545 asks for.
    pub rule: Option<String>,
    /// The name of its calendar, unless that is the main one or read-only.
    pub calendar: Option<String>,
    /// True if it is not settled yet.
    pub tentative: bool,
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
    /// The user's answer, as a guest.
    pub answer: Option<Response>,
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
            end_zone: None,
            people: Vec::new(),
            optional: Vec::new(),
            answers: Vec::new(),
            comments: Vec::new(),
            location: None,
            notes: None,
            link: None,
            reminders: Vec::new(),
            rule: None,
            calendar: None,
            tentative: false,
            recurrence_id: None,
            busy: true,
            read_only: false,
            private: false,
            role: Role::Organizer,
            answer: None,
            mails: false,
        }
    }

    /// Whether the user has declined it.
    pub fn is_declined(&self) -> bool {
        self.answer == Some(Response::Declined)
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
        let label = |person: &Person| person.label().to_owned();
        let about = About {
            description: self.notes.clone(),
            link: self.link.clone(),
            private: self.private,
            free: !self.busy,
            tentative: self.tentative,
            reminders: self.reminders.iter().map(TimeDelta::num_minutes).collect(),
            optional: self.optional.iter().map(label).collect(),
            answers: self.answers.iter().map(|(guest, answer)| (label(guest), *answer)).collect(),
            answer: self.answer,
            organizer: self.role.organizer().map(label),
            repeat: self.rule.clone(),
            calendar: self.calendar.clone(),
        };
        let people = self.people.iter().map(label).collect();
        let (uid, title, location) = (self.uid.clone(), self.title.clone(), self.location.clone());
        Event { uid, title, start, end, people, location, declined: self.is_declined(), about }
    }
}
