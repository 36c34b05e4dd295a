//! The times and rules among a `VEVENT`'s properties.

use chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta, Timelike, Utc};

use super::{
    clocks::Clocks,
    fields::Fields,
    invalid,
    rule::Rule,
    stamp::{self, Form},
    text::Property,
    time::Time,
};
use crate::Result;

/// Marks a whole day, which Outlook may write with times.
pub const OUTLOOK_ALL_DAY: &str = "X-MICROSOFT-CDO-ALLDAYEVENT";
/// Midnight is this early in UTC, or later, in all but a few islands east of Greenwich.
const EASTERN_MIDNIGHT_HOUR: u32 = 11;

/// The most dates that one component may list.
const MAX_LISTED: usize = 500_000;

impl<'a> Fields<'a> {
    /// Its first property of this name as a time.
    pub fn time(&self, name: &'static str, clocks: &Clocks, like: Option<&Time>) -> Result<Option<Time>> {
        self.get(name).map(|property| Time::read(property, property.value(), clocks, like)).transpose()
    }

    /// Its start and length. An event with no start takes no time.
    pub fn timing(&self, clocks: &Clocks) -> Result<Option<(Time, TimeDelta)>> {
        let name = if self.get("DTSTART").is_some() { "DTSTART" } else { "RECURRENCE-ID" };
        let Some(start) = self.time(name, clocks, None)? else { return Ok(None) };
        let midnight = |day: &Time| {
            let clock = clocks.floating();
            Time { instant: clock.instant(day.wall), wall: day.wall, clock, form: Form::Floating }
        };
        let (start, end) = match (self.time("DTEND", clocks, Some(&start))?, self.get("DURATION")) {
            (Some(end), _) if start.is_date() && !end.is_date() => (end.at_wall(start.wall), end),
            (Some(end), _) if end.is_date() && !start.is_date() => (start.clone(), start.at_wall(end.wall)),
            (Some(end), _) => (start, end),
            (None, Some(length)) => {
                let (days, exact) = read_duration(length.value())?;
                let start = if start.is_date() && exact.num_seconds() % 86_400 != 0 { midnight(&start) } else { start };
                let base = if days.is_zero() { start.instant } else { start.clock.instant(start.wall + days) };
                (start.clone(), start.at(base + exact))
            }
            (None, None) => (start.clone(), start),
        };
        let (start, end) = self.as_whole_days(&start, &end, clocks).unwrap_or((start, end));
        let length = (end.instant - start.instant).abs();
        let start = if end.instant < start.instant { end } else { start };
        let shortest = TimeDelta::days(start.is_date().into());
        Ok(Some((start, length.max(shortest))))
    }

    /// The days of an event that Outlook wrote from midnight to midnight, and marked as lasting all day.
    fn as_whole_days(&self, start: &Time, end: &Time, clocks: &Clocks) -> Option<(Time, Time)> {
        if start.is_date() || !self.says(OUTLOOK_ALL_DAY, "TRUE") {
            return None;
        }
        let form = start.zone().map_or(Form::Date, |zone| Form::Midnight(zone.into()));
        let day = |time: &Time| match time.form {
            Form::Utc => Some(self.day_at(time.instant, None, clocks)),
            _ => (time.wall.time() == NaiveTime::MIN).then(|| time.wall.date()),
        };
        let [start, end] = [day(start)?, day(end)?].map(|day| Time { form: form.clone(), ..Time::day(day) });
        (start.wall < end.wall).then_some((start, end))
    }

    /// As [`Clocks::day_meant`]. Outlook always means a midnight, even if the calendar does not say of which zone.
    fn day_at(&self, instant: DateTime<Utc>, zone: Option<&str>, clocks: &Clocks) -> NaiveDate {
        let is_eastern = instant.hour() >= EASTERN_MIDNIGHT_HOUR && instant.timestamp() % (15 * 60) == 0;
        match self.get(OUTLOOK_ALL_DAY) {
            Some(_) if is_eastern && zone.is_none() => instant.date_naive() + TimeDelta::days(1),
            _ => clocks.day_meant(instant, zone),
        }
    }

    /// The whole days and the rest of its `DURATION`, if that has days, which follow the wall clock.
    pub fn nominal_length(&self) -> Option<(TimeDelta, TimeDelta)> {
        let length = self.get("DURATION").filter(|_| self.get("DTEND").is_none())?;
        stamp::duration(length.value()).filter(|(days, _)| *days > TimeDelta::zero())
    }

    /// Its properties of this name, which list dates.
    pub fn lists(&self, name: &'static str) -> Result<impl Iterator<Item = &Property<'a>>> {
        if self.all(name).flat_map(|list| list.value().split(',')).nth(MAX_LISTED).is_some() {
            return Err(invalid(format!("its {name} has over {MAX_LISTED} dates; split it")));
        }
        Ok(self.all(name))
    }

    /// Reads one of its rules. The series begins at `start`.
    pub fn rule(&self, value: &str, start: &Time, clocks: &Clocks) -> Result<Option<Rule>> {
        let Some(mut rule) = Rule::parse(value)? else { return Ok(None) };
        rule.settle_until(|until| match start.is_date() {
            true => start.on(self.day_at(until, start.zone(), clocks)).wall,
            false => start.referred_to(&Time::utc(until), clocks).wall,
        });
        Ok(Some(rule))
    }
}

fn read_duration(value: &str) -> Result<(TimeDelta, TimeDelta)> {
    stamp::duration(value).ok_or_else(|| invalid(format!("{value:?} is not a duration such as PT1H30M; correct it")))
}

/// The times that an `EXDATE`, `RDATE` or `FREEBUSY` lists, each with its length if it is a period.
pub fn listed(property: &Property, clocks: &Clocks, like: Option<&Time>) -> Result<Vec<(Time, Option<TimeDelta>)>> {
    let read = |value: &str| Time::read(property, value, clocks, like);
    // A space at the end of a folded line ends up inside a date.
    let list = property.value().replace([' ', '\t'], "");
    let values = list.split(',').filter(|value| !value.is_empty());
    let period = |value: &str| {
        let Some((begin, end)) = value.split_once('/') else { return Ok((read(value)?, None)) };
        let begin = read(begin)?;
        let length = match stamp::duration(end) {
            Some((days, exact)) => days + exact,
            None => read(end)?.instant - begin.instant,
        };
        Ok((begin, Some(length.abs())))
    };
    values.map(period).collect()
}
