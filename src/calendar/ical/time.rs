//! A stored time on its clock.

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, Utc};

use super::{
    clock::Clock,
    clocks::Clocks,
    invalid,
    stamp::{Form, stamp},
    text::{self, Property},
};
use crate::{Result, when::Zone};

/// A stored time, with all that is needed to write another one like it.
#[derive(Debug, Clone)]
pub struct Time {
    /// The instant. For a whole day it is midnight UTC.
    pub instant: DateTime<Utc>,
    /// What `clock` shows.
    pub wall: NaiveDateTime,
    /// The clock that repetitions follow.
    pub clock: Clock,
    /// How it is written.
    pub form: Form,
}

impl Time {
    /// A whole day.
    pub fn day(day: NaiveDate) -> Self {
        let wall = day.and_time(NaiveTime::MIN);
        Self { instant: wall.and_utc(), wall, clock: Clock::UTC, form: Form::Date }
    }

    /// An instant in UTC.
    pub fn utc(instant: DateTime<Utc>) -> Self {
        Self { instant, wall: instant.naive_utc(), clock: Clock::UTC, form: Form::Utc }
    }

    /// Reads one `value` of `property`. Without a zone of its own it follows the clock of `like`, if given.
    pub fn read(property: &Property, value: &str, clocks: &Clocks, like: Option<&Self>) -> Result<Self> {
        let unreadable = || invalid(format!("{value:?} is not a date such as 20270310 or 20270310T150000; correct it"));
        let (wall, form) = stamp(value).ok_or_else(unreadable)?;
        let is_marked_as_date = property.param_is("VALUE", "DATE");
        let (clock, form) = match (form, property.param("TZID").filter(|name| !name.is_empty())) {
            (Form::Date, _) => return Ok(Self::day(wall.date())),
            _ if is_marked_as_date && wall.time() == NaiveTime::MIN => return Ok(Self::day(wall.date())),
            (Form::Utc, _) => {
                let clock = clocks.home().unwrap_or(Clock::UTC);
                return Ok(Self { instant: wall.and_utc(), wall: clock.wall(wall.and_utc()), clock, form: Form::Utc });
            }
            (_, Some(name)) => (clocks.named(&name)?, Form::Zoned(name.into())),
            (form, None) => match like.filter(|like| matches!(like.form, Form::Zoned(_))) {
                Some(like) => (like.clock.clone(), like.form.clone()),
                None => (clocks.floating(), form),
            },
        };
        Ok(Self { instant: clock.instant(wall), wall, clock, form })
    }

    /// Whether it is a whole day.
    pub fn is_date(&self) -> bool {
        matches!(self.form, Form::Date | Form::Midnight(_))
    }

    /// The `TZID` that it is written with.
    pub fn zone(&self) -> Option<&str> {
        match &self.form {
            Form::Zoned(zone) | Form::Midnight(zone) => Some(zone),
            Form::Date | Form::Floating | Form::Utc => None,
        }
    }

    /// The place whose clock it is written in. UTC and a bare offset say nothing of where an event is.
    pub fn place(&self) -> Option<&Zone> {
        let (Form::Zoned(_), Clock::Known(zone)) = (&self.form, &self.clock) else { return None };
        Some(zone).filter(|zone| zone.name().is_some_and(|name| name.contains('/') && !name.starts_with("Etc/")))
    }

    /// Another time on the same clock, written the same way.
    pub fn at_wall(&self, wall: NaiveDateTime) -> Self {
        Self { instant: self.clock.instant(wall), wall, ..self.clone() }
    }

    /// Another instant, written the same way unless the clock shows its time twice that day.
    pub fn at(&self, instant: DateTime<Utc>) -> Self {
        let local = self.at_wall(self.clock.wall(instant));
        if local.instant == instant { local } else { Self { instant, form: Form::Utc, ..local } }
    }

    /// `other` as a start in the series that begins at this time, which other programs often write differently.
    pub fn align(&self, other: &Self, clocks: &Clocks) -> Self {
        match (self.is_date(), other.is_date()) {
            (true, _) if other.form == Form::Utc => self.on(clocks.day_meant(other.instant, self.zone())),
            (true, _) | (_, true) => self.on(other.wall.date()),
            (false, false) => self.at(other.instant),
        }
    }

    /// The start that `other` refers to, as an `EXDATE`, `RECURRENCE-ID` or `UNTIL`. A series in UTC follows the
    /// clock of `X-WR-TIMEZONE`, while its writer may have counted in UTC.
    pub fn referred_to(&self, other: &Self, clocks: &Clocks) -> Self {
        match (&self.form, &other.form) {
            (Form::Utc, Form::Utc) if self.instant.time() == other.instant.time() => {
                self.at_wall(self.wall + (other.instant - self.instant))
            }
            _ => self.align(other, clocks),
        }
    }

    /// The same time on another day.
    pub fn on(&self, day: NaiveDate) -> Self {
        self.at_wall(day.and_time(self.wall.time()))
    }

    /// The value alone.
    pub fn value(&self) -> String {
        match self.form {
            Form::Date => digits(&self.wall.date()),
            Form::Utc => digits(&self.instant.naive_utc().format("%Y%m%dT%H%M%SZ")),
            Form::Floating | Form::Zoned(_) | Form::Midnight(_) => digits(&self.wall.format("%Y%m%dT%H%M%S")),
        }
    }

    /// The content line of a property with this value.
    pub fn line(&self, name: &str) -> String {
        match &self.form {
            Form::Date => format!("{name};VALUE=DATE:{}", self.value()),
            Form::Zoned(zone) | Form::Midnight(zone) => format!("{name};TZID={}:{}", text::quote(zone), self.value()),
            Form::Floating | Form::Utc => format!("{name}:{}", self.value()),
        }
    }
}

fn digits(value: &impl ToString) -> String {
    value.to_string().replace('-', "")
}
