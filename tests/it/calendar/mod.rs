//! The calendar layer, through its public interface.

mod accounts;
mod caldav;
mod contacts;
mod editing;
mod files;
mod hosts;
mod odd;
#[cfg(feature = "cli")]
mod processes;
mod quirks;
mod reading;
mod rules;
pub mod server;
