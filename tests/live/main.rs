//! Tests against real servers. They are ignored by default; `.ci/run` starts the servers and runs them.
#![allow(clippy::unwrap_used, clippy::panic, reason = "helpers fail a test by panicking")]

mod accounts;
mod calendar;
mod cyrus;
#[cfg(all(feature = "cli", feature = "http", feature = "mcp", feature = "postgres"))]
mod interfaces;
mod llama;
#[cfg(feature = "cli")]
mod mail;
mod ollama;
#[cfg(feature = "postgres")]
mod postgres;

/// A variable that one of the `.ci/start-*` scripts prints.
fn setting(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set; see .ci/run"))
}
