//! All that the handlers may ask of a calendar.

use std::sync::Arc;

use chrono::NaiveTime;

use super::{Edit, Occurrence, Patch, Person, Sender};
use crate::{
    Result,
    when::{Window, Zone},
};

/// What is known of someone's time.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Availability {
    /// When they are busy, by start. Unset, that cannot be seen.
    pub busy: Option<Vec<Window>>,
    /// Their zone.
    pub zone: Option<Zone>,
    /// When their working day starts and ends.
    pub hours: Option<(NaiveTime, NaiveTime)>,
}

/// A calendar that has been read: all that the handlers may know.
pub trait Agenda: Sync {
    /// The occurrences that touch `window`, by start, without cancelled ones.
    fn between(&self, window: &Window) -> Result<Vec<Occurrence>>;

    /// As [`Agenda::between`], but only events whose title and guests pass `wanted`, so that a search need not
    /// expand every series.
    fn search(&self, window: &Window, wanted: &dyn Fn(&str, &[Person]) -> bool) -> Result<Vec<Occurrence>>;

    /// As [`Agenda::between`], but only events whose title, place, notes, link and addresses, as one text, pass `wanted`.
    fn mentioning(&self, window: &Window, wanted: &dyn Fn(&str) -> bool) -> Result<Vec<Occurrence>>;

    /// The names of the calendars beside the main one.
    fn calendars(&self) -> Vec<&str>;

    /// The people with a known address whose name holds every word of `name`, one for each address.
    fn contacts(&self, name: &str) -> Vec<Person>;

    /// Whether a name or an address is the user's own.
    fn is_owner(&self, name: &str) -> bool;

    /// Whether `person` is in the user's address book, and not only a guest of some event.
    fn is_in_address_book(&self, person: &Person) -> bool;

    /// The times in `window` that `edit` newly takes up, in order.
    fn gained(&self, edit: &Edit, window: &Window) -> Result<Vec<Window>>;

    /// Names an item that the searches so far could not read, and that could take up any of these `times`.
    fn unreadable(&self, times: &[Window]) -> Option<String>;

    /// Who mails guests and organizers about this calendar, or else about the main one.
    fn sender(&self, calendar: Option<&str>) -> Option<Sender>;

    /// Whether calagent itself can get a message to `person`, about an event on a calendar.
    fn reaches(&self, _person: &Person, _calendar: Option<&str>) -> bool {
        false
    }

    /// The other user of the same agent who has this id.
    fn teammate(&self, _id: &str) -> Option<&Person> {
        None
    }

    /// Whether `person` gets an invitation, as a guest of an event on a calendar.
    fn invites(&self, person: &Person, calendar: Option<&str>) -> bool {
        person.address.is_some() && (self.sender(calendar) == Some(Sender::Server) || self.reaches(person, calendar))
    }

    /// When someone else is busy in `window`, as far as that can be seen.
    fn availability(&self, person: &Person, window: &Window) -> Arc<Availability>;
}

impl Edit {
    /// Whether it, or its undoing, may make a server send mail. A guest who is only a name gets none.
    pub fn mails(&self, agenda: &dyn Agenda) -> bool {
        let (added, calendar) = match self {
            Self::Create(new) => (new.first.people.as_slice(), None),
            Self::Update(old, _, Patch { calendar: Some(name), .. }) => (old.people.as_slice(), Some(name.as_str())),
            Self::Update(_, _, patch) => (patch.add_people.as_slice(), None),
            Self::Cancel(..) => (&[][..], None),
        };
        let calendar = calendar.or(self.subject().calendar.as_deref()).filter(|name| !name.is_empty());
        self.subject().mails
            || agenda.sender(calendar) == Some(Sender::Server) && added.iter().any(|guest| guest.address.is_some())
    }
}
