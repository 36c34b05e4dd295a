//! Recurrence rules (RFC 5545, 3.3.10), expanded in wall-clock time.
//!
//! The `rrule` crate always walks from a series' first day, and cannot be stopped while it looks for a next
//! occurrence that never comes. This expansion starts at the window and pays for each step from a [`Budget`].
//! That crate is the oracle of its tests.

use std::ops::RangeInclusive;

use chrono::{DateTime, Datelike, Days, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike, Utc, Weekday};

use super::budget::{Budget, too_often};
use super::{
    invalid,
    scale::{Month, Pattern, Scale},
    stamp::{self, Form},
};
use crate::Result;

/// The most occurrences of one rule in one window: hourly for five years.
const MAX_OCCURRENCES: usize = 50_000;
const DAY: i64 = 86_400;
const WEEKDAYS: [&str; 7] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];

/// The length of a rule's period.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Frequency {
    Seconds(i64),
    Months(i64),
}

const WEEKLY: Frequency = Frequency::Seconds(7 * DAY);
const MONTHLY: Frequency = Frequency::Months(1);
const YEARLY: Frequency = Frequency::Months(12);

/// An `RRULE`.
#[derive(Debug, Clone)]
pub struct Rule {
    frequency: Frequency,
    /// Every how many periods it repeats.
    pub interval: i64,
    /// After how many occurrences it ends.
    pub count: Option<usize>,
    until: Option<(NaiveDateTime, Form)>,
    /// The first day of a week.
    pub week_start: Weekday,
    /// `BYDAY`, each with its number in the month or year, or 0 for all.
    pub weekdays: Vec<(i64, Weekday)>,
    /// `BYMONTHDAY`.
    pub month_days: Vec<i64>,
    months: Vec<i64>,
    /// The months of `BYMONTH` that end in `L`.
    leap_months: Vec<i64>,
    scale: Scale,
    year_days: Vec<i64>,
    weeks: Vec<i64>,
    /// `BYHOUR`, `BYMINUTE` and `BYSECOND`.
    times: [Vec<i64>; 3],
    positions: Vec<i64>,
}

/// A weekday as a rule names it.
pub fn weekday_code(weekday: Weekday) -> &'static str {
    WEEKDAYS[weekday.num_days_from_monday() as usize]
}

fn weekday(code: &str) -> Option<Weekday> {
    Weekday::try_from(u8::try_from(WEEKDAYS.iter().position(|known| *known == code)?).ok()?).ok()
}

impl Rule {
    /// Reads the value of an `RRULE`. Some exports give every single event an empty one.
    pub fn parse(value: &str) -> Result<Option<Self>> {
        if value.is_empty() {
            return Ok(None);
        }
        let mut rule = Self {
            frequency: Frequency::Seconds(0),
            interval: 1,
            count: None,
            until: None,
            week_start: Weekday::Mon,
            weekdays: Vec::new(),
            month_days: Vec::new(),
            months: Vec::new(),
            leap_months: Vec::new(),
            scale: Scale::default(),
            year_days: Vec::new(),
            weeks: Vec::new(),
            times: Default::default(),
            positions: Vec::new(),
        };
        let unreadable = |part: &str| invalid(format!("its RRULE cannot be read at {part:?}; correct it"));
        for part in value.to_ascii_uppercase().replace([' ', '\t'], "").split(';').filter(|part| !part.is_empty()) {
            part.split_once('=').and_then(|(key, value)| rule.read_part(key, value)).ok_or_else(|| unreadable(part))?;
        }
        let names_dates = [&rule.months, &rule.leap_months, &rule.month_days, &rule.year_days, &rule.weeks];
        let needs_months =
            matches!(rule.frequency, Frequency::Months(_)) || names_dates.iter().any(|of| !of.is_empty());
        if rule.frequency == Frequency::Seconds(0) {
            Err(unreadable("FREQ"))
        } else if rule.scale.is_gregorian() && (!rule.leap_months.is_empty() || rule.months.contains(&13)) {
            Err(unreadable("BYMONTH"))
        } else if !rule.scale.is_gregorian() && needs_months && !rule.names_only_dates() {
            Err(invalid("with this RSCALE, only a yearly or monthly rule by month and day is understood"))
        } else {
            Ok(Some(rule))
        }
    }

    fn read_part(&mut self, key: &str, value: &str) -> Option<()> {
        let items = || value.split(',').filter(|item| !item.is_empty());
        let numbers = |range: RangeInclusive<i64>| {
            let numbers = items().map(|item| item.parse().ok().filter(|number| range.contains(number)));
            let mut numbers: Vec<i64> = numbers.collect::<Option<_>>()?;
            numbers.sort_unstable();
            numbers.dedup();
            Some(numbers)
        };
        match (key, value) {
            ("FREQ", "SECONDLY") => self.frequency = Frequency::Seconds(1),
            ("FREQ", "MINUTELY") => self.frequency = Frequency::Seconds(60),
            ("FREQ", "HOURLY") => self.frequency = Frequency::Seconds(3600),
            ("FREQ", "DAILY") => self.frequency = Frequency::Seconds(DAY),
            ("FREQ", "WEEKLY") => self.frequency = WEEKLY,
            ("FREQ", "MONTHLY") => self.frequency = MONTHLY,
            ("FREQ", "YEARLY") => self.frequency = YEARLY,
            ("INTERVAL", _) => self.interval = value.parse::<u32>().ok()?.max(1).into(),
            // Some servers write -1 for no limit.
            ("COUNT", _) => self.count = usize::try_from(value.parse::<i64>().ok()?).ok(),
            ("UNTIL", _) => self.until = Some(stamp::stamp(value)?),
            ("WKST", _) => self.week_start = weekday(value)?,
            ("BYDAY", _) => {
                for item in items() {
                    let (nth, code) = item.split_at_checked(item.len().checked_sub(2)?)?;
                    let nth = if nth.is_empty() { 0 } else { nth.parse::<i8>().ok()?.into() };
                    let day = (nth, weekday(code)?);
                    self.weekdays.extend(Some(day).filter(|day| !self.weekdays.contains(day)));
                }
            }
            ("BYMONTHDAY", _) => self.month_days = numbers(-31..=31)?,
            ("BYMONTH", _) => {
                for item in items() {
                    let number = item.trim_end_matches('L').parse().ok().filter(|month| (1..=13).contains(month))?;
                    let months = if item.ends_with('L') { &mut self.leap_months } else { &mut self.months };
                    if let Err(place) = months.binary_search(&number) {
                        months.insert(place, number);
                    }
                }
            }
            ("BYYEARDAY", _) => self.year_days = numbers(-366..=366)?,
            ("BYWEEKNO", _) => self.weeks = numbers(-53..=53)?,
            ("BYHOUR", _) => self.times[0] = numbers(0..=23)?,
            ("BYMINUTE", _) => self.times[1] = numbers(0..=59)?,
            ("BYSECOND", _) => self.times[2] = numbers(0..=60)?,
            ("BYSETPOS", _) => self.positions = numbers(-366..=366)?,
            ("RSCALE", _) => self.scale.set_calendar(value)?,
            ("SKIP", _) => self.scale.set_skip(value)?,
            _ if key.starts_with("X-") => {}
            _ => return None,
        }
        Some(())
    }

    /// The last wall-clock time that `UNTIL` allows, given the series' clock.
    pub fn until(&self, wall: impl Fn(DateTime<Utc>) -> NaiveDateTime) -> Option<NaiveDateTime> {
        self.until.as_ref().map(|(until, form)| match form {
            Form::Utc => wall(until.and_utc()),
            Form::Date => *until + TimeDelta::seconds(DAY - 1),
            _ => *until,
        })
    }

    /// Lets `meant` say which wall-clock time an `UNTIL` in UTC stands for.
    pub fn settle_until(&mut self, meant: impl Fn(DateTime<Utc>) -> NaiveDateTime) {
        if let Some((until, form @ Form::Utc)) = &mut self.until {
            (*until, *form) = (meant(until.and_utc()), Form::Floating);
        }
    }

    /// The occurrences in `range`, in order, of a series that begins at `start`. The caller applies [`Rule::until`].
    pub fn expand(
        &self,
        start: NaiveDateTime,
        range: RangeInclusive<NaiveDateTime>,
        budget: &mut Budget,
    ) -> Result<Vec<NaiveDateTime>> {
        let offsets = self.offsets(start);
        budget.spend(offsets.len())?;
        if self.scale != Scale::default() && self.names_only_dates() {
            let days = self.scale.days(&self.pattern(), start.date()..=range.end().date(), budget)?;
            budget.spend(days.len() * offsets.len())?;
            let walls = days.iter().flat_map(|day| offsets.iter().map(|&offset| day.and_time(NaiveTime::MIN) + offset));
            let counted = walls.filter(|&wall| wall >= start).take(self.count.unwrap_or(usize::MAX));
            return Ok(counted.filter(|wall| range.contains(wall)).collect());
        }
        let (mut found, mut left, mut bases) = (Vec::new(), self.count.unwrap_or(usize::MAX), Vec::new());
        // Only a count needs the occurrences before the range.
        let mut period = if self.count.is_some() { 0 } else { self.period_of(start, *range.start()).max(0) };
        while let Some(begin) = self.period_start(start, period).filter(|begin| begin <= range.end() && left > 0) {
            period += 1;
            bases.clear();
            self.list_days(begin, start.date(), &mut bases);
            budget.spend(bases.len().max(1))?;
            bases.retain(|base| self.falls_on(base.date(), start.date()));
            if bases.is_empty() && self.period_seconds() < DAY {
                period = period.max(self.period_of(start, begin.date().and_time(NaiveTime::MIN) + Days::new(1)));
            }
            bases.retain(|&base| self.allows_time(base));
            let size = bases.len() * offsets.len();
            budget.spend(size + self.positions.len())?;
            let chosen = (0..size).filter(|&index| allows(&self.positions, index as i64 + 1, size as i64));
            let walls = chosen.map(|index| bases[index / offsets.len()] + offsets[index % offsets.len()]);
            for wall in walls.filter(|&wall| wall >= start).take(left) {
                left -= 1;
                found.extend(Some(wall).filter(|wall| range.contains(wall)));
            }
            if found.len() > MAX_OCCURRENCES {
                return Err(too_often());
            }
        }
        Ok(found)
    }

    /// Whether it is yearly or monthly, and picks its days by month and number alone.
    fn names_only_dates(&self) -> bool {
        matches!(self.frequency, Frequency::Months(_))
            && self.weekdays.is_empty()
            && [&self.year_days, &self.weeks, &self.positions].iter().all(|listed| listed.is_empty())
    }

    fn pattern(&self) -> Pattern<'_> {
        let month = |is_leap| move |&number| Month { number, is_leap };
        Pattern {
            is_yearly: self.frequency == YEARLY,
            interval: self.interval,
            months: self.months.iter().map(month(false)).chain(self.leap_months.iter().map(month(true))).collect(),
            days: &self.month_days,
        }
    }

    fn period_seconds(&self) -> i64 {
        match self.frequency {
            Frequency::Seconds(seconds) => seconds,
            Frequency::Months(_) => i64::MAX,
        }
    }

    /// Numbers the seconds, days, weeks, months or years consecutively.
    fn unit_of(&self, wall: NaiveDateTime) -> i64 {
        match self.frequency {
            Frequency::Seconds(seconds) => (wall.and_utc().timestamp() - self.week_origin()).div_euclid(seconds),
            Frequency::Months(months) => (i64::from(wall.year()) * 12 + i64::from(wall.month0())).div_euclid(months),
        }
    }

    /// The timestamp of some midnight that begins a week. The epoch was a Thursday.
    fn week_origin(&self) -> i64 {
        i64::from(self.week_start.days_since(Weekday::Thu)) * DAY
    }

    fn period_of(&self, start: NaiveDateTime, wall: NaiveDateTime) -> i64 {
        (self.unit_of(wall) - self.unit_of(start)).div_euclid(self.interval)
    }

    fn period_start(&self, start: NaiveDateTime, period: i64) -> Option<NaiveDateTime> {
        let unit = self.unit_of(start) + period * self.interval;
        match self.frequency {
            Frequency::Seconds(seconds) => {
                DateTime::from_timestamp(unit * seconds + self.week_origin(), 0).map(|begin| begin.naive_utc())
            }
            Frequency::Months(months) => {
                let (year, month) = ((unit * months / 12).try_into().ok()?, (unit * months % 12 + 1).try_into().ok()?);
                NaiveDate::from_ymd_opt(year, month, 1).map(|day| day.and_time(NaiveTime::MIN))
            }
        }
    }

    /// Lists the days of the period at `begin`, but for the months of a year that the rule passes over.
    fn list_days(&self, begin: NaiveDateTime, first: NaiveDate, days: &mut Vec<NaiveDateTime>) {
        let mut list = |from: NaiveDateTime, count: u8| {
            days.extend(from.date().iter_days().take(count.into()).map(|day| day.and_time(from.time())));
        };
        match self.frequency {
            YEARLY => {
                let is_open = |month| !self.months.is_empty() || self.names_days() || month == first.month();
                let months = (1..=12).filter(|&month| is_open(month) && allows(&self.months, month.into(), 12));
                months
                    .filter_map(|month| begin.with_month(month))
                    .for_each(|from| list(from, from.num_days_in_month()));
            }
            MONTHLY => list(begin, begin.num_days_in_month()),
            WEEKLY => list(begin, 7),
            _ => list(begin, 1),
        }
    }

    fn names_days(&self) -> bool {
        !(self.weekdays.is_empty() && self.month_days.is_empty() && self.year_days.is_empty() && self.weeks.is_empty())
    }

    /// The times within each day of a period, or within the period if that is shorter.
    fn offsets(&self, start: NaiveDateTime) -> Vec<TimeDelta> {
        let mut offsets = vec![TimeDelta::zero()];
        for ((unit, own), listed) in clock_fields(start).into_iter().zip(&self.times) {
            if unit < self.period_seconds() {
                let values = if listed.is_empty() { &[own] } else { listed.as_slice() };
                let within = |base| values.iter().map(move |value| base + TimeDelta::seconds(value * unit));
                offsets = offsets.into_iter().flat_map(within).collect();
            }
        }
        offsets
    }

    fn allows_time(&self, base: NaiveDateTime) -> bool {
        let mut fields = clock_fields(base).into_iter().zip(&self.times);
        fields
            .all(|((unit, value), listed)| unit < self.period_seconds() || listed.is_empty() || listed.contains(&value))
    }

    fn falls_on(&self, day: NaiveDate, first: NaiveDate) -> bool {
        if !allows(&self.months, day.month().into(), 12) {
            return false;
        }
        if !self.names_days() {
            return match self.frequency {
                YEARLY | MONTHLY => day.day() == first.day(),
                WEEKLY => day.weekday() == first.weekday(),
                _ => true,
            };
        }
        let in_month = (i64::from(day.day()), i64::from(day.num_days_in_month()));
        let in_year = (i64::from(day.ordinal()), days_in_year(day));
        let (place, size) = if self.frequency == YEARLY && self.months.is_empty() { in_year } else { in_month };
        let is_nth = |nth| {
            let every = nth == 0 || matches!(self.frequency, Frequency::Seconds(_));
            every || nth == (place + 6) / 7 || nth == -((size - place) / 7 + 1)
        };
        let in_listed_week = || {
            // A week belongs to the year of its fourth day.
            let fourth = day + TimeDelta::days(3 - i64::from(day.weekday().days_since(self.week_start)));
            let week = i64::from(fourth.ordinal0() / 7 + 1);
            allows(&self.weeks, week, week + (days_in_year(fourth) - i64::from(fourth.ordinal())) / 7)
        };
        (self.weekdays.is_empty()
            || self.weekdays.iter().any(|&(nth, weekday)| weekday == day.weekday() && is_nth(nth)))
            && allows(&self.month_days, in_month.0, in_month.1)
            && allows(&self.year_days, in_year.0, in_year.1)
            && (self.weeks.is_empty() || in_listed_week())
    }
}

/// Whether a sorted list is empty or names `place`, counting from 1 or back from `size`.
fn allows(listed: &[i64], place: i64, size: i64) -> bool {
    listed.is_empty() || [place, place - size - 1].iter().any(|number| listed.binary_search(number).is_ok())
}

fn clock_fields(wall: NaiveDateTime) -> [(i64, i64); 3] {
    [(3600, wall.hour().into()), (60, wall.minute().into()), (1, wall.second().into())]
}

fn days_in_year(day: NaiveDate) -> i64 {
    365 + i64::from(day.leap_year())
}
