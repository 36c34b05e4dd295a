//! The clock, zone and habits that give words such as "tomorrow at 3" their meaning.

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc};

use super::Zone;

/// A user's habits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Preferences {
    /// The length of a new event when the words give none.
    pub length: TimeDelta,
    /// Whether 4/5 is the 4th of May. Unset, it follows the zone's custom.
    pub day_first: Option<bool>,
    /// When free time is offered from, on weekdays.
    pub work_starts: NaiveTime,
    /// When free time is offered until.
    pub work_ends: NaiveTime,
}

impl Default for Preferences {
    fn default() -> Self {
        let hour = |hours| NaiveTime::MIN + TimeDelta::hours(hours);
        Self { length: TimeDelta::hours(1), day_first: None, work_starts: hour(9), work_ends: hour(18) }
    }
}

/// When and where a command is given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Context {
    /// The present.
    pub now: DateTime<Utc>,
    /// The user's zone.
    pub zone: Zone,
    /// The user's habits.
    pub preferences: Preferences,
}

impl Context {
    /// A context with the default habits.
    pub fn new(now: DateTime<Utc>, zone: Zone) -> Self {
        Self { now, zone, preferences: Preferences::default() }
    }

    /// What the user's clock shows.
    pub fn wall(&self) -> NaiveDateTime {
        self.zone.wall(self.now)
    }

    /// The user's date.
    pub fn today(&self) -> NaiveDate {
        self.wall().date()
    }
}
