//! Calendars: the stores, iCalendar text and recurrence.
//!
//! A [`Calendar`] is read into a [`Snapshot`], which answers questions and turns [`Edit`]s into [`Write`]s for the
//! calendar to store.

mod change;
mod contacts;
mod edit;
mod event;
mod ical;
mod odd;
mod search;
mod snapshot;
mod store;

pub use change::{Edit, NewEvent, Patch};
pub use contacts::Contacts;
pub(crate) use edit::{Imported, first_on_rule};
pub use event::{Agenda, Occurrence, Person, Role};
pub(crate) use ical::text::{escape, quote};
pub use odd::Notice;
pub use snapshot::Snapshot;
pub(crate) use store::half_done;
pub use store::{Calendar, Contents, Lock, MemoryCalendar, OpenOptions, Write, open};
