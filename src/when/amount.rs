//! Amounts of time.

use std::{
    fmt,
    ops::{Add, Neg},
};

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

/// "90 minutes", "2 hours", "1 day", whichever way it points.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = if self.minutes % 60 == 0 { (self.minutes / 60, "hour") } else { (self.minutes, "minute") };
        let terms = [(self.months, "month"), (self.days, "day"), time].into_iter().filter(|&(count, _)| count != 0);
        let terms: Vec<_> = terms
            .map(|(count, unit)| format!("{} {unit}{}", count.abs(), if count.abs() == 1 { "" } else { "s" }))
            .collect();
        if terms.is_empty() { f.write_str("0 minutes") } else { f.write_str(&terms.join(" ")) }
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
