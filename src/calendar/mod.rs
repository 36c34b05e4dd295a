//! Calendars: the stores, iCalendar text and recurrence.

mod event;

pub use event::{Agenda, Edit, NewEvent, Occurrence, Patch, Person};
