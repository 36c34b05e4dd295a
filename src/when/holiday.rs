//! The main US and UK holidays.

use chrono::{Datelike, NaiveDate, TimeDelta, Weekday, WeekdaySet};

use super::repeat::nth_in_month;

/// How a holiday's date is found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holiday {
    /// Month and day.
    Fixed(u32, u32),
    /// Month, which such weekday (-1 is the last), and days after it.
    Floating(u32, i8, Weekday, i64),
    /// Days after Easter Sunday.
    Easter(i64),
    /// In May in the US, and in Lent in the UK.
    MothersDay,
    /// In September in North America, and May Day elsewhere.
    LabourDay,
}

use Holiday::{Easter, Fixed, Floating, MothersDay};

/// Names without apostrophes or a final "s" on any word. A longer name stands before its prefix.
pub(super) const HOLIDAYS: &[(&[&str], Holiday)] = &[
    (&["new", "year", "eve"], Fixed(12, 31)),
    (&["new", "year"], Fixed(1, 1)),
    (&["martin", "luther", "king", "jr", "day"], Floating(1, 3, Weekday::Mon, 0)),
    (&["martin", "luther", "king", "day"], Floating(1, 3, Weekday::Mon, 0)),
    (&["mlk", "day"], Floating(1, 3, Weekday::Mon, 0)),
    (&["groundhog", "day"], Fixed(2, 2)),
    (&["washington", "birthday"], Floating(2, 3, Weekday::Mon, 0)),
    (&["international", "women", "day"], Fixed(3, 8)),
    (&["women", "day"], Fixed(3, 8)),
    (&["mardi", "gras"], Easter(-47)),
    (&["st", "george", "day"], Fixed(4, 23)),
    (&["flag", "day"], Fixed(6, 14)),
    (&["all", "saint", "day"], Fixed(11, 1)),
    (&["international", "worker", "day"], Fixed(5, 1)),
    (&["valentine", "day"], Fixed(2, 14)),
    (&["st", "valentine", "day"], Fixed(2, 14)),
    (&["president", "day"], Floating(2, 3, Weekday::Mon, 0)),
    (&["st", "patrick", "day"], Fixed(3, 17)),
    (&["saint", "patrick"], Fixed(3, 17)),
    (&["pancake", "day"], Easter(-47)),
    (&["shrove", "tuesday"], Easter(-47)),
    (&["ash", "wednesday"], Easter(-46)),
    (&["mothering", "sunday"], Easter(-21)),
    (&["palm", "sunday"], Easter(-7)),
    (&["maundy", "thursday"], Easter(-3)),
    (&["good", "friday"], Easter(-2)),
    (&["easter", "monday"], Easter(1)),
    (&["easter", "sunday"], Easter(0)),
    (&["easter"], Easter(0)),
    (&["april", "fool"], Fixed(4, 1)),
    (&["earth", "day"], Fixed(4, 22)),
    (&["may", "day"], Fixed(5, 1)),
    (&["may", "bank", "holiday"], Floating(5, 1, Weekday::Mon, 0)),
    (&["cinco", "de", "mayo"], Fixed(5, 5)),
    (&["mother", "day"], MothersDay),
    (&["memorial", "day"], Floating(5, -1, Weekday::Mon, 0)),
    (&["spring", "bank", "holiday"], Floating(5, -1, Weekday::Mon, 0)),
    (&["father", "day"], Floating(6, 3, Weekday::Sun, 0)),
    (&["juneteenth"], Fixed(6, 19)),
    (&["independence", "day"], Fixed(7, 4)),
    (&["summer", "bank", "holiday"], Floating(8, -1, Weekday::Mon, 0)),
    (&["august", "bank", "holiday"], Floating(8, -1, Weekday::Mon, 0)),
    (&["labor", "day"], Floating(9, 1, Weekday::Mon, 0)),
    (&["labour", "day"], Holiday::LabourDay),
    (&["columbus", "day"], Floating(10, 2, Weekday::Mon, 0)),
    (&["halloween"], Fixed(10, 31)),
    (&["bonfire", "night"], Fixed(11, 5)),
    (&["guy", "fawkes", "night"], Fixed(11, 5)),
    (&["veteran", "day"], Fixed(11, 11)),
    (&["remembrance", "day"], Fixed(11, 11)),
    (&["thanksgiving"], Floating(11, 4, Weekday::Thu, 0)),
    (&["black", "friday"], Floating(11, 4, Weekday::Thu, 1)),
    (&["cyber", "monday"], Floating(11, 4, Weekday::Thu, 4)),
    (&["christmas", "eve"], Fixed(12, 24)),
    (&["xmas", "eve"], Fixed(12, 24)),
    (&["christmas"], Fixed(12, 25)),
    (&["xmas"], Fixed(12, 25)),
    (&["boxing", "day"], Fixed(12, 26)),
];

impl Holiday {
    pub fn date(self, year: i32, zone: &super::Zone) -> Option<NaiveDate> {
        match self {
            Fixed(month, day) => NaiveDate::from_ymd_opt(year, month, day),
            Floating(month, nth, weekday, after) => {
                Some(nth_weekday(year, month, nth, weekday)? + TimeDelta::days(after))
            }
            Easter(after) => Some(easter(year)? + TimeDelta::days(after)),
            MothersDay if matches!(zone.name(), Some("Europe/London" | "Europe/Dublin")) => {
                Easter(-21).date(year, zone)
            }
            MothersDay => nth_weekday(year, 5, 2, Weekday::Sun),
            Self::LabourDay if zone.name().is_some_and(|name| name.starts_with("America/")) => {
                nth_weekday(year, 9, 1, Weekday::Mon)
            }
            Self::LabourDay => Fixed(5, 1).date(year, zone),
        }
    }
}

/// The `nth` such weekday of a month, or the last if `nth` is negative.
fn nth_weekday(year: i32, month: u32, nth: i8, weekday: Weekday) -> Option<NaiveDate> {
    nth_in_month(NaiveDate::from_ymd_opt(year, month, 1)?, nth, WeekdaySet::single(weekday))
}

/// The first Sunday after the Gregorian paschal full moon.
fn easter(year: i32) -> Option<NaiveDate> {
    let (golden, century) = (year % 19, year / 100);
    let age = (century - century / 4 - (8 * century + 13) / 25 + 19 * golden + 15) % 30;
    let age = age - i32::from(age == 29 || age == 28 && golden > 10);
    let full_moon = NaiveDate::from_ymd_opt(year, 3, 21)? + TimeDelta::days(age.into());
    Some(full_moon + TimeDelta::days((7 - full_moon.weekday().num_days_from_sunday()).into()))
}
