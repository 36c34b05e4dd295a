//! Say what you want, and it happens on your calendar.

pub mod action;
pub mod calendar;
pub mod error;
pub mod handlers;
pub mod model;
pub mod outcome;
pub mod read;
pub mod trace;
pub mod when;
mod words;

pub use error::{Error, ErrorKind, Result};
