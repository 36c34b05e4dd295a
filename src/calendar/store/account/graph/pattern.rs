//! Graph's six patterns of recurrence, to and from an `RRULE`. A rule that none of them equals is refused.

use std::collections::BTreeMap;

use chrono::{Datelike, NaiveDate, TimeDelta};
use serde::{Deserialize, Serialize};

use crate::calendar::ical::{
    rule::weekday_code,
    stamp::{self, Form},
    time::Time,
};

const DAYS: [(&str, &str); 7] = [
    ("MO", "monday"),
    ("TU", "tuesday"),
    ("WE", "wednesday"),
    ("TH", "thursday"),
    ("FR", "friday"),
    ("SA", "saturday"),
    ("SU", "sunday"),
];
const INDEXES: [(&str, &str); 5] = [("1", "first"), ("2", "second"), ("3", "third"), ("4", "fourth"), ("-1", "last")];
/// Every month has this day. For a later one that a month lacks, Outlook takes its last, and an `RRULE` none.
const SHORTEST_MONTH: u32 = 28;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Recurrence {
    pattern: Pattern,
    pub range: Range,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    r#type: String,
    interval: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    month: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    day_of_month: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    days_of_week: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_day_of_week: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Range {
    r#type: String,
    start_date: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end_date: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    number_of_occurrences: Option<u32>,
    pub recurrence_time_zone: Option<String>,
}

fn name_of(table: &[(&str, &str)], code: &str) -> Option<String> {
    table.iter().find(|(own, _)| *own == code).map(|(_, name)| name.to_string())
}

fn code_of<'t>(table: &[(&'t str, &str)], name: &str) -> Option<&'t str> {
    table.iter().find(|(_, own)| own.eq_ignore_ascii_case(name)).map(|&(code, _)| code)
}

/// The parts of a rule for this day of a month, or else its last.
fn day_or_last(day: u32) -> String {
    match day {
        ..=SHORTEST_MONTH => format!("BYMONTHDAY={day}"),
        31.. => "BYMONTHDAY=-1".into(),
        _ => format!(
            "BYMONTHDAY={};BYSETPOS=-1",
            Vec::from_iter((SHORTEST_MONTH..=day).map(|day| day.to_string())).join(",")
        ),
    }
}

impl Recurrence {
    /// The value of the `RRULE` for a series that begins at `start`.
    pub fn rule(&self, start: &Time) -> Option<String> {
        let Pattern { r#type, interval, month, day_of_month, days_of_week, first_day_of_week, index } = &self.pattern;
        let days = days_of_week.iter().map(|day| code_of(&DAYS, day)).collect::<Option<Vec<_>>>()?.join(",");
        let nth = code_of(&INDEXES, index.as_deref().unwrap_or("first"))?;
        let relative =
            if days_of_week.len() == 1 { format!("BYDAY={nth}{days}") } else { format!("BYDAY={days};BYSETPOS={nth}") };
        let mut rule = match r#type.as_str() {
            "daily" => "FREQ=DAILY".into(),
            "weekly" if *interval > 1 => format!(
                "FREQ=WEEKLY;BYDAY={days};WKST={}",
                code_of(&DAYS, first_day_of_week.as_deref().unwrap_or("sunday"))?
            ),
            "weekly" => format!("FREQ=WEEKLY;BYDAY={days}"),
            "absoluteMonthly" => format!("FREQ=MONTHLY;{}", day_or_last((*day_of_month)?)),
            "relativeMonthly" => format!("FREQ=MONTHLY;{relative}"),
            "absoluteYearly" if *month == Some(2) => format!("FREQ=YEARLY;BYMONTH=2;{}", day_or_last((*day_of_month)?)),
            "absoluteYearly" => format!("FREQ=YEARLY;BYMONTH={};BYMONTHDAY={}", (*month)?, (*day_of_month)?),
            "relativeYearly" => format!("FREQ=YEARLY;BYMONTH={};{relative}", (*month)?),
            _ => return None,
        };
        if *interval > 1 {
            rule += &format!(";INTERVAL={interval}");
        }
        Some(match self.range.r#type.as_str() {
            "numbered" => format!("{rule};COUNT={}", self.range.number_of_occurrences?),
            "endDate" => {
                let last = start.on(self.range.end_date?);
                format!("{rule};UNTIL={}", if last.is_date() { last } else { Time::utc(last.instant) }.value())
            }
            _ => rule,
        })
    }

    /// The recurrence that gives just the occurrences of the content line `rule`, if there is one.
    pub fn of(rule: &str, start: &Time, zone: &str) -> Option<Self> {
        let rule = rule.to_ascii_uppercase();
        let mut parts: BTreeMap<_, _> =
            rule.strip_prefix("RRULE:")?.split(';').filter_map(|part| part.split_once('=')).collect();
        let first = start.wall.date();
        let mut range = Range {
            r#type: "noEnd".into(),
            start_date: Some(first),
            recurrence_time_zone: Some(zone.into()),
            ..Range::default()
        };
        if let Some(count) = parts.remove("COUNT") {
            (range.r#type, range.number_of_occurrences) = ("numbered".into(), Some(count.parse().ok()?));
        } else if let Some(until) = parts.remove("UNTIL") {
            let (wall, form) = stamp::stamp(until)?;
            let wall = if form == Form::Utc { start.clock.wall(wall.and_utc()) } else { wall };
            let is_too_early = form != Form::Date && wall.time() < start.wall.time();
            (range.r#type, range.end_date) =
                ("endDate".into(), Some(wall.date() - TimeDelta::days(is_too_early.into())));
        }
        let pattern = Pattern::of(&mut parts, first)?;
        parts.is_empty().then_some(Self { pattern, range })
    }
}

impl Pattern {
    /// Takes out of `parts` those that it stands for.
    fn of(parts: &mut BTreeMap<&str, &str>, first: NaiveDate) -> Option<Self> {
        let (frequency, days) = (parts.remove("FREQ")?, parts.remove("BYDAY"));
        let (interval, week_start) =
            (parts.remove("INTERVAL").unwrap_or("1").parse().ok()?, parts.remove("WKST").unwrap_or("MO"));
        let named = |days: &str| days.split(',').map(|day| name_of(&DAYS, day)).collect::<Option<Vec<_>>>();
        let mut pattern = Self { interval, ..Self::default() };
        match (frequency, days) {
            ("DAILY", None) => return Some(Self { r#type: "daily".into(), ..pattern }),
            ("DAILY" | "WEEKLY", _) if frequency == "WEEKLY" || interval == 1 => {
                let days_of_week = named(days.unwrap_or(weekday_code(first.weekday())))?;
                let first_day_of_week = name_of(&DAYS, if interval > 1 { week_start } else { "MO" });
                return Some(Self { r#type: "weekly".into(), days_of_week, first_day_of_week, ..pattern });
            }
            ("MONTHLY", _) => {}
            ("YEARLY", _) => {
                let is_as_it_began = days.is_none() && !parts.contains_key("BYMONTHDAY");
                pattern.month = Some(
                    parts
                        .remove("BYMONTH")
                        .map_or(is_as_it_began.then_some(first.month()), |month| month.parse().ok())?,
                );
            }
            _ => return None,
        }
        let (period, position) = (if pattern.month.is_some() { "Yearly" } else { "Monthly" }, parts.remove("BYSETPOS"));
        if let Some(days) = days {
            let (nth, days) =
                position.map_or_else(|| days.split_at_checked(days.len().checked_sub(2)?), |nth| Some((nth, days)))?;
            let index = Some(name_of(&INDEXES, nth.trim_start_matches('+'))?);
            return Some(Self { r#type: format!("relative{period}"), days_of_week: named(days)?, index, ..pattern });
        }
        let day = parts.remove("BYMONTHDAY").map_or(first.day().to_string(), String::from);
        let said = format!("BYMONTHDAY={day}{}", position.map(|nth| format!(";BYSETPOS={nth}")).unwrap_or_default());
        let exact = day.parse().ok().filter(|_| position.is_none() && pattern.month.is_some_and(|month| month != 2));
        let day_of_month = Some(exact.or((1..=31).find(|&day| day_or_last(day) == said))?);
        Some(Self { r#type: format!("absolute{period}"), day_of_month, ..pattern })
    }
}
