//! Tests that need no server, model or network.
#![allow(clippy::unwrap_used, clippy::panic, reason = "helpers fail a test by panicking")]

mod agent;
mod calendar;
#[cfg(feature = "cli")]
mod cli;
mod golden;
#[cfg(all(feature = "cli", feature = "http"))]
mod http;
mod layers;
#[cfg(all(feature = "cli", feature = "mcp"))]
mod mcp;
mod model;
mod read;
mod reply;
mod support;
#[cfg(feature = "research")]
mod tasks;
mod when;
