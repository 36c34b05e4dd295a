//! What a `TZID` means.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use calcard::common::timezone::Tz;
use chrono::{DateTime, NaiveDateTime, Utc};

use super::{
    document::Document,
    invalid,
    vtimezone::{Transitions, read_offset},
};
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

/// The clocks of a document, for a reader in some zone.
#[derive(Clone, Copy)]
pub struct Clocks<'a> {
    /// The document.
    pub document: &'a Document,
    /// The reader's zone.
    pub zone: &'a Zone,
}

impl Clocks<'_> {
    /// The zone of `X-WR-TIMEZONE`. Google's exports mean times in UTC to repeat on this clock.
    pub fn home(&self) -> Option<Clock> {
        self.named(self.document.home_zone.as_deref()?).ok()
    }

    /// The clock of a time with no zone.
    pub fn floating(&self) -> Clock {
        self.home().unwrap_or_else(|| Clock::Known(self.zone.clone()))
    }

    /// The clock of a `TZID`.
    pub fn named(&self, name: &str) -> Result<Clock> {
        let mut cache = self.document.clocks.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(clock) = cache.get(name) {
            return clock.clone();
        }
        let clock = self.look_up(name);
        cache.insert(name.to_owned(), clock.clone());
        clock
    }

    /// IANA and Windows names outrank a `VTIMEZONE`, which is often stale or covers only the year of its export.
    /// Looser names, such as "(UTC+01:00) Amsterdam", do not.
    fn look_up(&self, name: &str) -> Result<Clock> {
        let alias = || match name.parse() {
            Ok(Tz::Tz(zone)) => zone.name().parse::<Zone>().ok(),
            _ => None,
        };
        if let Some(zone) = name.parse().ok().or_else(|| name.ends_with(" Standard Time").then(alias)?) {
            return Ok(Clock::Known(zone));
        }
        if let Some(span) = self.document.zone(name) {
            return Ok(Clock::Embedded(Arc::new(Transitions::read(&self.document.bytes[span], name)?)));
        }
        // As in "/mozilla.org/20070129_1/Europe/Berlin".
        let suffix = || name.match_indices('/').find_map(|(at, _)| name[at + 1..].parse().ok());
        let fixed = || {
            let offset = name.strip_prefix("UTC").or(name.strip_prefix("GMT")).filter(|offset| offset.len() >= 5)?;
            Zone::fixed(read_offset(offset)?.num_seconds().try_into().ok()?)
        };
        let unknown = || invalid(format!("its time zone {name:?} is unknown; use an IANA name, or add a VTIMEZONE"));
        suffix().or_else(fixed).or_else(alias).map(Clock::Known).ok_or_else(unknown)
    }
}
