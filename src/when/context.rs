//! The clock, zone and preferences that give words such as "tomorrow at 3" their meaning.

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc};

use super::{Minutes, Zone, minutes_of};
use crate::{language::Language, words::among};

/// A user's preferences.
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

impl Preferences {
    /// The start and end of the working day.
    pub(crate) fn working_hours(&self) -> (Minutes, Minutes) {
        (minutes_of(self.work_starts), minutes_of(self.work_ends))
    }
}

/// When and where a command is given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Context {
    /// The present.
    pub now: DateTime<Utc>,
    /// The user's zone.
    pub zone: Zone,
    /// The user's preferences.
    pub preferences: Preferences,
    /// The language of the replies, and of words that do not show their own.
    pub language: Language,
}

impl Context {
    /// A context with the default preferences.
    pub fn new(now: DateTime<Utc>, zone: Zone) -> Self {
        Self { now, zone, preferences: Preferences::default(), language: Language::ENGLISH }
    }

    /// What the user's clock shows.
    pub fn wall(&self) -> NaiveDateTime {
        self.zone.wall(self.now)
    }

    /// The user's date.
    pub fn today(&self) -> NaiveDate {
        self.wall().date()
    }

    /// Whether 4/5 is the 4th of May: the setting, or else the custom of the language or the zone.
    pub(crate) fn day_first(&self) -> bool {
        self.preferences
            .day_first
            .unwrap_or_else(|| self.language.writes_day_first() || self.zone.name().is_some_and(writes_day_first))
    }
}

/// The US, most of Canada, the Philippines, East Asia and Hungary put the month before the day.
fn writes_day_first(zone: &str) -> bool {
    let Some((area, place)) = zone.split_once('/') else { return matches!(zone, "GB" | "Eire" | "NZ") };
    let place = place.split('/').next().unwrap_or(place);
    match area {
        "US" | "Canada" | "Etc" => false,
        "America" => !among!(place,
            New_York Chicago Denver Los_Angeles Phoenix Anchorage Adak Detroit Boise Juneau Sitka Nome Yakutat
            Metlakatla Menominee Indiana Indianapolis Kentucky Louisville North_Dakota Puerto_Rico Toronto Vancouver
            Edmonton Winnipeg Halifax Regina St_Johns Moncton Whitehorse
        ),
        _ => !among!(place, Honolulu Guam Manila Tokyo Seoul Shanghai Taipei Budapest Vilnius),
    }
}

/// The start and end of a part of one day, such as "09:00-18:00".
pub(crate) fn working_hours(hours: &str) -> Option<(NaiveTime, NaiveTime)> {
    let time = |time: &str| NaiveTime::parse_from_str(time.trim(), "%H:%M").ok();
    hours.split_once('-').and_then(|(start, end)| time(start).zip(time(end))).filter(|(start, end)| start < end)
}
