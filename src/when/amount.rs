//! Amounts of time.

use std::{
    fmt,
    ops::{Add, Neg},
};

use crate::language::{Language, say};
use chrono::{Months, NaiveDate, TimeDelta};

/// An amount of time. Months and days are kept apart from minutes, because their lengths vary.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Amount {
    pub months: i64,
    pub days: i64,
    pub minutes: i64,
}

impl Amount {
    pub const ZERO: Self = Self { months: 0, days: 0, minutes: 0 };

    pub const fn minutes(minutes: i64) -> Self {
        Self { minutes, ..Self::ZERO }
    }

    pub const fn days(days: i64) -> Self {
        Self { days, ..Self::ZERO }
    }

    pub const fn months(months: i64) -> Self {
        Self { months, ..Self::ZERO }
    }

    /// This amount, `hundredths` / 100 times. There is no such thing as half a month.
    pub fn scaled(self, hundredths: i64) -> Option<Self> {
        let (months, days) = (self.months * hundredths, self.days * hundredths);
        let minutes = (self.minutes * hundredths + days % 100 * 24 * 60) / 100;
        (months % 100 == 0).then_some(Self { months: months / 100, days: days / 100, minutes })
    }

    /// The day that the months and days lead to.
    pub fn after(self, day: NaiveDate) -> Option<NaiveDate> {
        let months = Months::new(self.months.unsigned_abs().try_into().ok()?);
        let day = if self.months < 0 { day.checked_sub_months(months) } else { day.checked_add_months(months) };
        day?.checked_add_signed(TimeDelta::try_days(self.days)?)
    }

    /// "90 minutes", "2 hours", "1 day", whichever way it points.
    pub fn in_language(self, language: Language) -> String {
        let [months, days, minutes] = [self.months, self.days, self.minutes].map(i64::abs);
        let terms = [
            (months > 0).then(|| say!(language, months, count = months)),
            (days > 0).then(|| say!(language, days, count = days)),
            (minutes > 0 && minutes % 60 == 0).then(|| say!(language, hours, count = minutes / 60)),
            (minutes % 60 > 0 || self == Self::ZERO).then(|| say!(language, minutes, count = minutes)),
        ];
        terms.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// The amount as a length, with months of 30 days.
    pub fn length(self) -> TimeDelta {
        TimeDelta::days(self.months * 30 + self.days) + TimeDelta::minutes(self.minutes)
    }
}

impl From<TimeDelta> for Amount {
    fn from(length: TimeDelta) -> Self {
        let days = length.num_days();
        if TimeDelta::days(days) == length { Self::days(days) } else { Self::minutes(length.num_minutes()) }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_language(Language::ENGLISH))
    }
}

impl Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { months: self.months + other.months, days: self.days + other.days, minutes: self.minutes + other.minutes }
    }
}

impl Neg for Amount {
    type Output = Self;

    fn neg(self) -> Self {
        Self { months: -self.months, days: -self.days, minutes: -self.minutes }
    }
}
