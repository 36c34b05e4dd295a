//! Reading and writing `VTIMEZONE` (RFC 5545, 3.6.5).

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc};
use jiff::Timestamp;

use super::{
    budget::Budget,
    component::Component,
    invalid,
    rule::{Rule, weekday_code},
    stamp, text,
};
use crate::{Result, when::Zone};

/// The years for which an embedded zone's rules are worked out. Outside them the nearest offset holds.
const READ_YEARS: [i32; 2] = [1960, 2150];
/// The most changes of one zone. Two a year make about 400.
const MAX_CHANGES: usize = 2_000;
/// How many years of a zone's changes are written. Weekdays fall on the same dates again after 28.
const WRITTEN_YEARS: i32 = 30;
/// A change that keeps its pattern for this many years, up to the last that is written, becomes a rule.
const RULE_YEARS: usize = 12;

/// One change of a zone's clocks.
#[derive(Debug, Clone)]
struct Change {
    /// What the clocks show as it comes.
    wall: NaiveDateTime,
    from: TimeDelta,
    to: TimeDelta,
}

/// The changes of a zone's clocks, in order. There is at least one.
#[derive(Debug)]
pub struct Transitions(Vec<Change>);

impl Transitions {
    /// Works out the `VTIMEZONE` in `block`.
    pub fn read(block: &[u8], name: &str) -> Result<Self> {
        let damaged = || invalid(format!("the VTIMEZONE of {name:?} lacks a start or an offset; correct it"));
        let restless = || invalid(format!("the VTIMEZONE of {name:?} has over {MAX_CHANGES} changes; correct it"));
        let (mut changes, mut begun, mut budget) = (Vec::new(), None, Budget::default());
        for property in text::lines(block).skip(1).map(|line| line.property()) {
            if property.is("BEGIN") {
                begun = Some(property.span.start);
            } else if let Some(at) = begun.take_if(|_| property.is("END")) {
                let part = Component::from_block(&block[at..property.span.end]);
                let offset = |name| part.get(name).and_then(|offset| read_offset(offset.value())).ok_or_else(damaged);
                let (from, to) = (offset("TZOFFSETFROM")?, offset("TZOFFSETTO")?);
                let (start, _) =
                    part.get("DTSTART").and_then(|start| stamp::stamp(start.value())).ok_or_else(damaged)?;
                let mut add = |wall| {
                    changes.push(Change { wall, from, to });
                    if changes.len() > MAX_CHANGES { Err(restless()) } else { Ok(()) }
                };
                add(start)?;
                for dates in part.all("RDATE") {
                    dates.value().split(',').filter_map(stamp::stamp).try_for_each(|(wall, _)| add(wall))?;
                }
                for rule in part.all("RRULE").filter_map(|rule| Rule::parse(rule.value()).transpose()) {
                    let rule = rule?;
                    let [first, last] = READ_YEARS.map(new_year);
                    let until = rule.until(|instant| instant.naive_utc() + from).unwrap_or(last);
                    rule.expand(start, first..=until.min(last), &mut budget)?.into_iter().try_for_each(&mut add)?;
                }
            }
        }
        changes.sort_by_key(|change| change.wall);
        if changes.is_empty() { Err(damaged()) } else { Ok(Self(changes)) }
    }

    /// The instant of a wall-clock time. One that is skipped or repeated has the offset from before the change.
    pub fn instant(&self, wall: NaiveDateTime) -> DateTime<Utc> {
        (wall - self.offset(|change| change.wall + (change.to - change.from).max(TimeDelta::zero()) <= wall)).and_utc()
    }

    /// The wall-clock time at an instant.
    pub fn wall(&self, instant: DateTime<Utc>) -> NaiveDateTime {
        instant.naive_utc() + self.offset(|change| change.wall - change.from <= instant.naive_utc())
    }

    fn offset(&self, has_come: impl Fn(&Change) -> bool) -> TimeDelta {
        self.0.partition_point(has_come).checked_sub(1).map_or(self.0[0].from, |last| self.0[last].to)
    }
}

fn new_year(year: i32) -> NaiveDateTime {
    NaiveDate::from_yo_opt(year, 1).unwrap_or_default().and_time(NaiveTime::MIN)
}

/// Reads an offset from UTC, such as `+0530`.
pub fn read_offset(value: &str) -> Option<TimeDelta> {
    let digits = value.trim_start_matches(['+', '-']).replace([':', '.'], "");
    let digits = format!("{:0<6}", "0".repeat(digits.len() % 2) + &digits);
    let offset = NaiveTime::parse_from_str(&digits, "%H%M%S").ok()? - NaiveTime::MIN;
    Some(if value.starts_with('-') { -offset } else { offset })
}

/// An offset from UTC, such as `+0530`.
pub fn write_offset(offset: TimeDelta) -> String {
    let sign = if offset < TimeDelta::zero() { '-' } else { '+' };
    let form = if offset.num_seconds() % 60 == 0 { "%H%M" } else { "%H%M%S" };
    format!("{sign}{}", (NaiveTime::MIN + offset.abs()).format(form))
}

/// The `VTIMEZONE` of `zone`, right from the year before `year` on.
pub fn write(zone: &Zone, name: &str, year: i32) -> Component {
    let (first, last) = (new_year(year - 1).and_utc(), year + WRITTEN_YEARS);
    let offset = |instant| zone.wall(instant) - instant.naive_utc();
    let mut changes = [Vec::new(), Vec::new()];
    for transition in zone.rules().following(Timestamp::from_second(first.timestamp()).unwrap_or(Timestamp::MAX)) {
        let at = DateTime::from_timestamp(transition.timestamp().as_second(), 0).filter(|at| at.year() <= last);
        let Some(at) = at else { break };
        let from = offset(at - TimeDelta::seconds(1));
        let change = Change { wall: at.naive_utc() + from, from, to: offset(at) };
        changes[usize::from(transition.dst().is_dst())].push(change);
    }
    let mut component = Component::new("VTIMEZONE");
    component.add(&format!("TZID:{}", text::escape(name)));
    let mut observe = |kind, change: &Change, rule: Option<String>| {
        let mut part = Component::new(kind);
        part.add(&format!("DTSTART:{}", change.wall.format("%Y%m%dT%H%M%S")));
        part.add(&format!("TZOFFSETFROM:{}", write_offset(change.from)));
        part.add(&format!("TZOFFSETTO:{}", write_offset(change.to)));
        part.add(&format!("TZNAME:{}", zone.abbreviation((change.wall - change.from).and_utc())));
        rule.inspect(|rule| part.add(rule));
        component.nest(&part);
    };
    observe("STANDARD", &Change { wall: zone.wall(first), from: offset(first), to: offset(first) }, None);
    for (kind, changes) in ["STANDARD", "DAYLIGHT"].into_iter().zip(&changes) {
        let yearly = (0..changes.len()).find_map(|from| Some((from, yearly_rule(&changes[from..], last)?)));
        let irregular = yearly.as_ref().map_or(changes.len(), |(from, _)| *from);
        changes[..irregular].iter().for_each(|change| observe(kind, change, None));
        if let Some((from, rule)) = yearly {
            observe(kind, &changes[from], Some(rule));
        }
    }
    component
}

/// The rule that gives `changes`, if they come once a year up to `last_year`, on one weekday in one week of a month.
fn yearly_rule(changes: &[Change], last_year: i32) -> Option<String> {
    let pattern =
        |change: &Change| (change.from, change.to, change.wall.month(), change.wall.weekday(), change.wall.time());
    let first = changes.first().filter(|_| changes.len() >= RULE_YEARS)?;
    let regular = changes.iter().all(|change| pattern(change) == pattern(first))
        && changes.iter().map(|change| change.wall.year()).eq(first.wall.year()..=last_year);
    let days = || changes.iter().map(|change| change.wall.day());
    let (earliest, latest) = (days().min()?, days().max()?);
    if !regular || latest - earliest != 6 {
        return None;
    }
    let weekday = weekday_code(first.wall.weekday());
    let day = if latest == u32::from(first.wall.num_days_in_month()) {
        format!("-1{weekday}")
    } else if latest % 7 == 0 {
        format!("{}{weekday}", latest / 7)
    } else {
        let dates: Vec<_> = (earliest..=latest).map(|day| day.to_string()).collect();
        format!("{weekday};BYMONTHDAY={}", dates.join(","))
    };
    Some(format!("RRULE:FREQ=YEARLY;BYMONTH={};BYDAY={day}", first.wall.month()))
}
