//! The calendar layer, through its public interface.

mod caldav;
mod contacts;
mod editing;
mod files;
mod reading;
mod rules;
mod server;
