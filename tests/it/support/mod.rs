//! Helpers that several test modules share.
#![allow(dead_code, reason = "which helpers are used depends on the features")]

pub mod calendar;
pub mod mcp;
pub mod meeting;
pub mod ollama;
#[cfg(feature = "cli")]
pub mod program;
pub mod provider;
#[cfg(feature = "cli")]
pub mod server;
pub mod webhook;
