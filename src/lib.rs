//! Say what you want, and it happens on your calendar.
//!
//! An [`Agent`] takes a sentence and a [`Request`] (whose calendar, what time it is, which zone) and gives an
//! [`Outcome`]. A grammar or a language model reads the words. Rust checks the reading, resolves the times and finds
//! the event. What it cannot verify, it shows as a guess that waits for a yes.
//!
//! ```
//! use std::sync::Arc;
//! use calagent::{Agent, Request, Status, calendar::MemoryCalendar};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let agent = Agent::builder().build()?;
//! let calendar = Arc::new(MemoryCalendar::new());
//! let request = Request::new(calendar, "2027-03-10T09:00:00Z".parse()?, "Europe/Lisbon".parse()?).conversation("42");
//!
//! let question = agent.run(&request, "Book lunch with Alex on Friday").await;
//! assert_eq!(question.status, Status::NeedsInput);
//!
//! let booked = agent.run(&request, "1pm").await;
//! assert_eq!(booked.status, Status::Done);
//! assert_eq!(booked.changes[0].event.people, ["Alex"]);
//!
//! assert_eq!(agent.run(&request, "undo that").await.status, Status::Done);
//! # Ok(()) }
//! ```
//!
//! # Where things are
//!
//! | Module | Holds |
//! |---|---|
//! | [`agent`] | the pipeline, conversations, the journal, idempotency keys and escalations |
//! | [`golden`] | cases, baselines and reports that catch drift |
//! | [`tasks`] | briefs and goals of many steps: their sources, limits and record |
//! | [`read`] | from words, or a model's [`action`], to a checked [`draft`] |
//! | [`calendar`] | `.ics` files, vdir folders and CalDAV, and the trait for a store of your own |
//! | [`model`] | Ollama, OpenAI-compatible servers, and the trait for a model of your own |
//! | [`language`] | the languages that are read and answered in |
//! | [`when`] | time phrases and zones |
//!
//! # Features
//!
//! `cli`, `http`, `mcp`, `postgres`, `research`, `google` and `microsoft` are on by default. A bot can turn off each
//! one that it does not use.
#![cfg_attr(
    not(all(feature = "research", feature = "google", feature = "microsoft")),
    allow(dead_code, unused_imports, reason = "helpers that these features share with the rest stay in")
)]

pub mod action;
pub mod agent;
pub mod calendar;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod config;
pub mod draft;
pub mod error;
mod files;
pub mod golden;
mod handlers;
#[cfg(feature = "http")]
pub mod http;
pub mod language;
#[cfg(feature = "mcp")]
pub mod mcp;
pub mod model;
mod net;
pub mod outcome;
pub mod read;
mod run;
mod state;
pub mod tasks;
pub mod trace;
pub mod when;
mod words;

pub use agent::{Agent, AgentBuilder, Request};
pub use error::{Error, ErrorKind, Result};
pub use language::Language;
pub use outcome::{Outcome, Status};
pub use state::Storage;
