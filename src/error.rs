//! The one error type: a stable kind for programs, and a message that names the cause and the way out.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request failed. Nothing was written, unless the kind is [`ErrorKind::OutcomeUnknown`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// What to branch on.
    pub kind: ErrorKind,
    /// What to show a person.
    pub message: String,
}

impl Error {
    /// An error of the given kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }
}

pub(crate) fn usage(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Usage, message)
}

/// The stable name of a failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// A flag, setting, zone or command that cannot be used.
    Usage,
    /// Input past a stated limit.
    TooLarge,
    /// The model server cannot be reached.
    ModelUnreachable,
    /// The server does not have the model.
    ModelMissing,
    /// The model did not answer in time.
    ModelTimeout,
    /// The model server answered with an error.
    ModelFailed,
    /// Too many requests are waiting for the model.
    ModelBusy,
    /// A reply is cut off, is not JSON or does not fit a schema.
    InvalidReply,
    /// The calendar cannot be opened or reached.
    CalendarUnreadable,
    /// The calendar's text is damaged.
    CalendarInvalid,
    /// The calendar refused or failed a write.
    CalendarUnwritable,
    /// The event changed after it was read.
    Conflict,
    /// A server's answer to a write was lost; the next run settles it from the journal.
    OutcomeUnknown,
    /// The journal and queues cannot be read or written.
    State,
    /// A case file, recording, baseline or report cannot be read or written.
    File,
    /// A recording has no reply to a request.
    StaleRecording,
    /// The idempotency key was used before, for another request.
    KeyReused,
    /// The server was sent no token, or one that it does not know.
    Unauthorized,
    /// The server does not answer to the request's Host or Origin.
    Forbidden,
    /// The user has sent the server too many requests.
    RateLimited,
    /// The user has no such record.
    NotFound,
    /// A registered action or an escalation handler failed.
    HandlerFailed,
}

/// For what a default feature would have done.
#[cfg(not(all(feature = "research", feature = "google", feature = "microsoft")))]
pub(crate) fn left_out(feature: &str) -> Error {
    usage(format!("this build of calagent lacks the feature `{feature}`; turn it on"))
}
