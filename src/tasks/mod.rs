//! Briefs, and goals that take many steps.
//!
//! A goal (`goal`) is split into what is to be found out and what is to change. A fixed `workflow`, a `planner` or a
//! loop (`react`) then calls `tools` through the `registry`, within the limits of a `job`. No tool writes: the changes
//! are read from the user's words before anything else is, and the agent applies them.

mod address;
mod goal;
#[cfg(feature = "research")]
mod job;
#[cfg(feature = "research")]
mod meeting;
#[cfg(feature = "research")]
mod notes;
#[cfg(feature = "research")]
mod page;
#[cfg(feature = "research")]
mod passage;
#[cfg(feature = "research")]
mod plan_text;
#[cfg(feature = "research")]
mod planner;
#[cfg(feature = "research")]
mod rank;
#[cfg(feature = "research")]
mod react;
#[cfg(feature = "research")]
mod registry;
#[cfg(feature = "research")]
mod report;
mod settings;
#[cfg(feature = "research")]
mod support;
mod terms;
#[cfg(feature = "research")]
mod tools;
#[cfg(feature = "research")]
mod web;
#[cfg(feature = "research")]
mod work;
#[cfg(feature = "research")]
mod workflow;

pub use address::Resolver;
pub(crate) use goal::Goal;
#[cfg(feature = "research")]
pub(crate) use job::{Job, Workspace};
#[cfg(feature = "research")]
pub(crate) use meeting::reach;
pub use settings::{Limits, Research};
#[cfg(feature = "research")]
use work::{clipped, off_thread, place_of, within};

pub use crate::run::{Fact, Mode, Run, Source, SourceKind, Stop, ToolCall};
use crate::{Error, ErrorKind, draft::Selector};

/// What came of a job.
pub(crate) struct Findings {
    pub markdown: String,
    /// Whether a meeting was named that is not on the calendar.
    pub lacks_meeting: bool,
    /// The meeting that was briefed.
    pub subject: Option<Selector>,
    pub run: Run,
}

/// A tool's failure, in words for the model and the user.
fn failure(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::HandlerFailed, message)
}
