//! The calendar layer, through its public interface.

mod caldav;
mod contacts;
mod editing;
mod files;
#[cfg(feature = "cli")]
mod processes;
mod reading;
mod rules;
pub mod server;
