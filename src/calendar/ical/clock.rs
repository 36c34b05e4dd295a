//! Between wall-clock times and instants.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use chrono::{DateTime, NaiveDateTime, Utc};

use super::vtimezone::Transitions;
use crate::{Result, when::Zone};

/// The clocks of one document, by `TZID`.
pub type ClockCache = Mutex<HashMap<String, Result<Clock>>>;

/// A way to turn wall-clock times into instants.
#[derive(Debug, Clone)]
pub enum Clock {
    /// A zone that the IANA database knows.
    Known(Zone),
    /// A zone that only its `VTIMEZONE` describes.
    Embedded(Arc<Transitions>),
}

impl Clock {
    /// Coordinated Universal Time.
    pub const UTC: Self = Self::Known(Zone::UTC);

    /// The instant of a wall-clock time.
    pub fn instant(&self, wall: NaiveDateTime) -> DateTime<Utc> {
        match self {
            Self::Known(zone) if *zone == Zone::UTC => wall.and_utc(),
            Self::Known(zone) => zone.instant(wall),
            Self::Embedded(transitions) => transitions.instant(wall),
        }
    }

    /// The wall-clock time at an instant.
    pub fn wall(&self, instant: DateTime<Utc>) -> NaiveDateTime {
        match self {
            Self::Known(zone) if *zone == Zone::UTC => instant.naive_utc(),
            Self::Known(zone) => zone.wall(instant),
            Self::Embedded(transitions) => transitions.wall(instant),
        }
    }
}
