//! Calendars: the stores, iCalendar text and recurrence.
//!
//! A [`Calendar`] is read into a [`Snapshot`], which answers questions and turns [`Edit`]s into [`Write`]s for the
//! calendar to store.

mod agenda;
mod busy;
mod change;
mod colleague;
mod contacts;
mod edit;
mod event;
mod ical;
mod imip;
pub mod login;
mod odd;
mod search;
mod snapshot;
mod store;

pub use agenda::{Agenda, Availability};
pub use change::{Edit, NewEvent, Patch};
pub use colleague::Colleague;
pub use contacts::Contacts;
pub(crate) use edit::{Imported, first_on_rule};
pub use event::{Occurrence, Person, Role, Sender};
pub(crate) use ical::{
    guests::is_of_the_team,
    text::{escape, quote},
};
pub(crate) use imip::{Letter, Method};
pub use odd::Notice;
pub use snapshot::Snapshot;
pub use store::{Calendar, Contents, Listed, Lock, MemoryCalendar, OpenOptions, Write, is_a_path, open, open_to_read};
pub(crate) use store::{blocking, half_done};
