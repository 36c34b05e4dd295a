//! Stretches of time.

use std::ops::Range;

use chrono::{DateTime, NaiveDate, Utc};
use serde::{Deserialize, Serialize};

use super::Zone;

/// A stretch of time whose end is exclusive.
pub type Window = Range<DateTime<Utc>>;

/// The time that an event takes up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Span {
    /// From one instant to another.
    Timed {
        /// The start.
        start: DateTime<Utc>,
        /// The end.
        end: DateTime<Utc>,
    },
    /// Whole days, the same in every zone.
    Days {
        /// The first day.
        start: NaiveDate,
        /// The day after the last, as `DTEND` has it (RFC 5545, 3.6.1).
        end: NaiveDate,
    },
}

impl Span {
    /// The instants that the span covers for someone in `zone`.
    pub fn window(&self, zone: &Zone) -> Window {
        match *self {
            Self::Timed { start, end } => start..end,
            Self::Days { start, end } => zone.midnight(start)..zone.midnight(end),
        }
    }

    /// Whether any of the span lies in `window`. A span of no length counts at its start.
    pub fn touches(&self, window: &Window, zone: &Zone) -> bool {
        let own = self.window(zone);
        own.start < window.end && (own.end > window.start || own.start >= window.start)
    }
}
