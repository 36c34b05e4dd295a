//! Tests against real servers. They are ignored by default; `.ci/run` starts the servers and runs them.
#![allow(clippy::unwrap_used, clippy::panic, reason = "helpers fail a test by panicking")]

mod calendar;
mod cyrus;
#[cfg(all(feature = "cli", feature = "http", feature = "mcp", feature = "postgres"))]
mod doors;
mod llama;
mod ollama;
#[cfg(feature = "postgres")]
mod postgres;
