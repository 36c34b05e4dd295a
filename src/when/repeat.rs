//! How an event repeats.

use chrono::{Datelike, NaiveDate, Weekday, WeekdaySet};

use super::Amount;
use crate::language::{Language, Value, say, wording};

pub(super) const WEEKEND: WeekdaySet = WeekdaySet::from_array([Weekday::Sat, Weekday::Sun]);
pub(super) const WORKDAYS: WeekdaySet = WeekdaySet::ALL.difference(WEEKEND);

/// The `nth` day in the month of `day` that falls on one of `weekdays`, or the last if `nth` is negative.
pub(super) fn nth_in_month(day: NaiveDate, nth: i8, weekdays: WeekdaySet) -> Option<NaiveDate> {
    let month = (1..=31).filter_map(|number| day.with_day(number));
    let mut days = month.filter(|day| weekdays.contains(day.weekday()));
    match usize::try_from(nth) {
        Ok(nth) => days.nth(nth.checked_sub(1)?),
        Err(_) => days.next_back(),
    }
}

/// A repetition, without its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Repeat {
    /// A whole number of days or of months.
    pub every: Amount,
    pub weekdays: WeekdaySet,
    /// Which of the month's days on those weekdays; -1 is the last.
    pub nth: Option<i8>,
}

impl Repeat {
    pub fn every(every: Amount) -> Self {
        Self { every, weekdays: WeekdaySet::EMPTY, nth: None }
    }

    /// "Every two weeks" and "on Mondays" as one.
    pub fn merged(self, other: Self) -> Option<Self> {
        let (plain, on_days) = if self.weekdays.is_empty() { (self, other) } else { (other, self) };
        let fits =
            plain.weekdays.is_empty() && plain.every.days % 7 == 0 && (plain.every.months > 0) == on_days.nth.is_some();
        fits.then_some(Self { every: plain.every, ..on_days })
    }

    /// Whether a series can begin on `day`.
    pub fn falls_on(&self, day: NaiveDate) -> bool {
        let nth_fits = |nth| nth_in_month(day, nth, self.weekdays) == Some(day);
        self.weekdays.is_empty() || self.weekdays.contains(day.weekday()) && self.nth.is_none_or(nth_fits)
    }

    /// The first day from `day` on that a series can begin on.
    pub fn first_from(&self, day: NaiveDate) -> Option<NaiveDate> {
        day.iter_days().take(400).find(|&day| self.falls_on(day))
    }

    /// The value of an `RRULE` (RFC 5545, 3.3.10).
    pub fn rule(&self) -> String {
        let (frequency, interval) = match self.every {
            Amount { months: 0, days, .. } if days % 7 == 0 => ("WEEKLY", days / 7),
            Amount { months: 0, days, .. } => ("DAILY", days),
            Amount { months, .. } if months % 12 == 0 => ("YEARLY", months / 12),
            Amount { months, .. } => ("MONTHLY", months),
        };
        let mut rule = format!("FREQ={frequency}");
        if interval > 1 {
            rule += &format!(";INTERVAL={interval}");
        }
        if !self.weekdays.is_empty() {
            // "-1MO,-1TU" would be the last of each.
            let position = self.nth.filter(|_| self.weekdays.len() > 1);
            let nth = self.nth.filter(|_| position.is_none()).map(|nth| nth.to_string()).unwrap_or_default();
            let code = |weekday: Weekday| format!("{nth}{}", weekday.to_string()[..2].to_uppercase());
            rule += &format!(";BYDAY={}", self.weekdays.iter(Weekday::Mon).map(code).collect::<Vec<_>>().join(","));
            rule.extend(position.map(|position| format!(";BYSETPOS={position}")));
        }
        rule
    }

    /// The repetition of an `RRULE`, if it has no part that ours lack.
    pub fn of_rule(rule: &str) -> Option<Self> {
        let (mut unit, mut interval, mut repeat) = (None, 1, Self::every(Amount::ZERO));
        for part in rule.to_ascii_uppercase().split(';').filter(|part| !part.is_empty()) {
            match part.split_once('=')? {
                ("FREQ", "DAILY") => unit = Some(Amount::days(1)),
                ("FREQ", "WEEKLY") => unit = Some(Amount::days(7)),
                ("FREQ", "MONTHLY") => unit = Some(Amount::months(1)),
                ("FREQ", "YEARLY") => unit = Some(Amount::months(12)),
                ("INTERVAL", count) => interval = count.parse::<u16>().ok()?,
                ("BYSETPOS", nth) => repeat.nth = Some(nth.parse().ok()?),
                ("BYDAY", days) => days.split(',').try_for_each(|day| {
                    let (nth, code) = day.split_at_checked(day.len().checked_sub(2)?)?;
                    let is_it = |day: &Weekday| day.to_string()[..2].eq_ignore_ascii_case(code);
                    repeat.weekdays.insert(WeekdaySet::ALL.iter(Weekday::Mon).find(is_it)?);
                    repeat.nth = nth.parse().ok().or(repeat.nth);
                    (nth.is_empty() || day == days).then_some(())
                })?,
                ("UNTIL" | "COUNT" | "WKST", _) => {}
                _ => return None,
            }
        }
        let every = unit?.scaled(i64::from(interval) * 100)?;
        let every = if every == Amount::days(1) && !repeat.weekdays.is_empty() { Amount::days(7) } else { every };
        Some(Self { every, ..repeat })
    }
}

impl Repeat {
    /// "every 2 weeks on Mon, Wed", "every month on the last Fri".
    pub fn in_language(&self, language: Language) -> String {
        let every = match self.every {
            Amount { months: 0, days, .. } if days % 7 == 0 => wording!(every_weeks, count = days / 7),
            Amount { months: 0, days, .. } => wording!(every_days, count = days),
            Amount { months, .. } => wording!(every_months, count = months),
        };
        let name = |weekday| {
            Some(
                Value::day(NaiveDate::from_isoywd_opt(2000, 1, weekday)?, wording!(pattern_short_weekday))
                    .in_language(language),
            )
        };
        let days: Vec<_> = self.weekdays.iter(Weekday::Mon).filter_map(name).collect();
        let Some(nth) = self.nth.filter(|_| !days.is_empty()) else {
            return if days.is_empty() {
                every.in_language(language)
            } else {
                say!(language, on_days, every, days = days.join(", "))
            };
        };
        let any = days.into_iter().reduce(|one, other| say!(language, either, one, other));
        let day = any.filter(|_| self.weekdays != WORKDAYS).unwrap_or_else(|| say!(language, business_day));
        say!(language, on_the_nth, every, nth = i64::from(nth), day)
    }
}
