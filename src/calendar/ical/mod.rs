//! iCalendar text (RFC 5545).
//!
//! No parser crate gives back the bytes that it was given, so a calendar stays text here: it is indexed by one
//! scan, events are read on demand, and an edit replaces single lines.

pub mod alarm;
pub mod budget;
pub mod clock;
pub mod clocks;
pub mod component;
pub mod document;
pub mod fields;
pub mod guests;
pub mod reach;
pub mod rule;
mod scale;
pub mod series;
pub mod stamp;
pub mod text;
pub mod time;
pub mod timing;
mod twins;
pub mod vtimezone;

use crate::{Error, ErrorKind};

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::CalendarInvalid, message)
}
