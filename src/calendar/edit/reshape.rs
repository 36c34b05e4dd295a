//! Cutting and moving a whole series.
//!
//! A rule is rewritten, then expanded and compared with the old one. What does not come out exactly is refused.

use chrono::{DateTime, Datelike, NaiveDateTime, TimeDelta, Utc, Weekday};

use super::{draft::Draft, event::fields, refuse};
use crate::{
    Result,
    calendar::ical::{
        budget::Budget,
        clocks::Clocks,
        rule::{Rule, weekday_code},
        series::{self, Instance, Part, Series},
        stamp::Form,
        time::Time,
        timing::listed,
    },
    when::Span,
};

/// How far a rewritten series is compared with the old one: past a leap day.
const HORIZON: TimeDelta = TimeDelta::days(5 * 365);
const SECOND: TimeDelta = TimeDelta::seconds(1);
const BY_HAND: &str = "change single occurrences, or cancel the series and book a new one";

impl Draft<'_> {
    /// Whether the series has an occurrence before the start `id`.
    pub fn has_any_before(&self, series: &Series, id: DateTime<Utc>) -> Result<bool> {
        let Some(master) = &series.master else { return Ok(series.overrides.range(..id).next().is_some()) };
        let earlier = series.starts(NaiveDateTime::MIN..=master.start.at(id).wall - SECOND, &mut Budget::default())?;
        Ok(!earlier.is_empty() || series.live_overrides().any(|(own, _)| *own < id))
    }

    /// Whether every occurrence is excluded. Servers refuse such a series.
    pub fn is_used_up(&self) -> Result<bool> {
        let series = self.series()?;
        let ends = series.rules.iter().all(|rule| rule.count.is_some() || rule.until(|at| at.naive_utc()).is_some());
        let starts = || series.starts(NaiveDateTime::MIN..=NaiveDateTime::MAX, &mut Budget::default());
        Ok(ends && series.live_overrides().next().is_none() && starts().is_ok_and(|starts| starts.is_empty()))
    }

    /// Drops the start `id` and all later ones.
    pub fn end_before(&mut self, id: DateTime<Utc>) -> Result<()> {
        let series = self.series()?;
        let clocks = self.editor.clocks;
        if let Some(master) = &series.master {
            let cut = master.start.at(id);
            if id <= master.start.instant {
                return Err(refuse(format!("it has dates before its own start; {BY_HAND}")));
            }
            self.rewrite_rules(master, |rule, text| {
                let ends_sooner = until(rule, &master.start).is_some_and(|until| until < cut.wall)
                    || rule.count == Some(count_before(rule, &master.start, cut.wall)?);
                if !ends_sooner {
                    set_part(text, "COUNT", None);
                    set_part(text, "UNTIL", Some(until_value(&master.start, cut.wall - SECOND, &clocks)?));
                }
                Ok(())
            })?;
            self.rewrite_dates(master, |date| (date.instant < id).then(|| date.clone()));
        }
        self.keep_overrides(&series, |own| own < id)
    }

    /// Drops all starts before `id`.
    pub fn begin_at(&mut self, id: DateTime<Utc>) -> Result<()> {
        let series = self.series()?;
        let master = plain_master(&series)?;
        let first = master.start.at(id);
        self.rewrite_rules(master, |rule, text| {
            if let Some(count) = rule.count {
                let left = count - count_before(rule, &master.start, first.wall)?;
                if left == 0 {
                    text.clear();
                } else {
                    set_part(text, "COUNT", Some(left.to_string()));
                }
            }
            Ok(())
        })?;
        self.rewrite_dates(master, |date| (date.instant >= id).then(|| date.clone()));
        self.editor.set_span(
            &mut self.events[master.index],
            series::span(&first, master.length_from(&first)),
            &first,
        )?;
        let kept = self.events[master.index].clone();
        self.events.retain(|event| event.get("RECURRENCE-ID").is_some() || *event == kept);
        self.keep_overrides(&series, |own| own >= id)?;
        self.check(&series, first.wall, TimeDelta::zero())
    }

    /// Moves `instance` to `to`, and the other occurrences by as much on the series' clock. One that was moved or
    /// resized on its own keeps that.
    pub fn shift(&mut self, instance: &Instance, to: Span) -> Result<()> {
        let series = self.series()?;
        let master = plain_master(&series)?;
        let (like, clocks) = (&master.start, self.editor.clocks);
        let place = |span| match span {
            Span::Timed { start, end } if !like.is_date() => Ok((like.at(start), end - start)),
            Span::Days { start, end } if like.is_date() => Ok((Time::day(start), end - start)),
            _ => Err(refuse(format!("a series cannot change between whole days and times of day; {BY_HAND}"))),
        };
        let ((from, old_length), (to, new_length)) = (place(instance.span)?, place(to)?);
        let by = to.wall - from.wall;
        if !by.is_zero() && from.instant != instance.id {
            return Err(refuse(
                "this occurrence was moved on its own, so it does not say where the others go; name another",
            ));
        }
        let moved = |time: &Time| like.at_wall(time.wall + by);
        let days = (moved(like).wall.date() - like.wall.date()).num_days();
        if !by.is_zero() {
            self.rewrite_rules(master, |rule, text| {
                shift_days(rule, text, days, moved(like).wall);
                if let Some(until) = until(rule, like) {
                    set_part(text, "UNTIL", Some(until_value(like, until + by, &clocks)?));
                }
                Ok(())
            })?;
            self.rewrite_dates(master, |date| Some(moved(date)));
        }
        for (index, event) in self.events.iter_mut().enumerate() {
            let id = series.id_of(&fields(event), &self.editor.clocks)?;
            let timing = fields(event).timing(&self.editor.clocks)?;
            let Some((start, length)) = timing.filter(|_| id.is_some() || index == master.index) else { continue };
            if let Some(id) = id.as_ref().filter(|_| !by.is_zero()) {
                event.set(&moved(id).line("RECURRENCE-ID"));
            }
            if start.is_date() == like.is_date() {
                let follows = id.as_ref().is_none_or(|id| id.instant == start.instant);
                let named = id.is_some_and(|id| id.instant == instance.id);
                let resized = new_length != old_length && (length == master.length || named);
                let start = if follows { moved(&like.align(&start, &clocks)) } else { start };
                self.editor.reschedule(event, series::span(&start, if resized { new_length } else { length }), like)?;
            }
        }
        self.check(&series, like.wall, by)?;
        self.check(&series, from.wall, by)
    }

    /// Fails unless the starts from `first` on are those of `old`, moved `by` so much.
    fn check(&self, old: &Series, first: NaiveDateTime, by: TimeDelta) -> Result<()> {
        let walls = |series: &Series, by| -> Result<Vec<_>> {
            let starts = series.starts(first + by..=first + by + HORIZON, &mut Budget::default())?;
            Ok(starts.into_iter().map(|(start, _)| start.wall - by).collect())
        };
        if walls(old, TimeDelta::zero())? == walls(&self.series()?, by)? {
            return Ok(());
        }
        Err(refuse(format!("its repeat rule cannot be rewritten so that every occurrence changes alike; {BY_HAND}")))
    }

    /// Lets `change` edit the text of each rule, or clear it to drop the rule.
    fn rewrite_rules(&mut self, master: &Part, change: impl Fn(&Rule, &mut String) -> Result<()>) -> Result<()> {
        let (mut outcome, event, clocks) = (Ok(()), self.events[master.index].clone(), self.editor.clocks);
        self.events[master.index].rewrite("RRULE", |old| {
            let mut text = old.value().to_owned();
            let rule = fields(&event).rule(&text, &master.start, &clocks).ok()??;
            outcome = outcome.clone().and(change(&rule, &mut text));
            (text != old.value())
                .then(|| (!text.is_empty()).then(|| format!("{}:{text}", old.head())).into_iter().collect())
        });
        outcome
    }

    /// Replaces each `EXDATE` and `RDATE` by what `change` gives. A line in which none changes stays.
    fn rewrite_dates(&mut self, master: &Part, change: impl Fn(&Time) -> Option<Time>) {
        let clocks = self.editor.clocks;
        for name in ["EXDATE", "RDATE"] {
            self.events[master.index].rewrite(name, |old| {
                let dates = listed(old, &clocks, Some(&master.start)).ok()?;
                let meant = if name == "EXDATE" { Time::referred_to } else { Time::align };
                let dates: Vec<_> =
                    dates.into_iter().map(|(date, length)| (meant(&master.start, &date, &clocks), length)).collect();
                let stays = |date: &Time| change(date).is_some_and(|new| new.instant == date.instant);
                let line = |(date, length): &(Time, Option<TimeDelta>)| {
                    let date = change(date)?;
                    Some(match length.filter(|_| !date.is_date()) {
                        Some(length) => format!("{}/PT{}S", date.line("RDATE;VALUE=PERIOD"), length.num_seconds()),
                        None => date.line(name),
                    })
                };
                (!dates.iter().all(|(date, _)| stays(date))).then(|| dates.iter().filter_map(line).collect())
            });
        }
    }
}

pub fn plain_master(series: &Series) -> Result<&Part> {
    if series.overrides.values().any(|part| part.and_future) {
        return Err(refuse(format!("another program has changed it from a date onwards; {BY_HAND}")));
    }
    series
        .master
        .as_ref()
        .ok_or_else(|| refuse("the calendar has only single occurrences of it; change those one by one"))
}

fn until(rule: &Rule, start: &Time) -> Option<NaiveDateTime> {
    rule.until(|instant| start.clock.wall(instant))
}

fn count_before(rule: &Rule, start: &Time, cut: NaiveDateTime) -> Result<usize> {
    Ok(rule.expand(start.wall, start.wall..=cut - SECOND, &mut Budget::default())?.len())
}

/// `UNTIL` is a date or floating if the start is, and else in UTC (RFC 5545, 3.3.10).
pub fn until_value(start: &Time, wall: NaiveDateTime, clocks: &Clocks) -> Result<String> {
    let until = match &start.form {
        Form::Zoned(_) => Time::utc(start.clock.instant(wall)),
        Form::Midnight(zone) => Time::utc(clocks.named(zone)?.instant(start.on(wall.date()).wall)),
        _ => start.at_wall(wall),
    };
    Ok(until.value())
}

/// Makes the days that a rule names follow a start that has moved by `days` to `start`.
fn shift_days(rule: &Rule, text: &mut String, days: i64, start: NaiveDateTime) {
    let later = |weekday: Weekday| weekday_code((0..days.rem_euclid(7)).fold(weekday, |day, _| day.succ()));
    if days % 7 != 0 && !rule.weekdays.is_empty() && rule.weekdays.iter().all(|(nth, _)| *nth == 0) {
        let weekdays: Vec<_> = rule.weekdays.iter().map(|&(_, weekday)| later(weekday)).collect();
        set_part(text, "BYDAY", Some(weekdays.join(",")));
        // Which days share a week decides which of them an interval skips.
        if rule.interval > 1 && weekdays.len() > 1 {
            set_part(text, "WKST", Some(later(rule.week_start).to_owned()));
        }
    }
    if days != 0
        && let &[day] = rule.month_days.as_slice()
    {
        set_part(text, "BYMONTHDAY", Some(if day < 0 { (day + days).min(-1) } else { start.day().into() }.to_string()));
    }
    if let (&[(nth, _)], true) = (rule.weekdays.as_slice(), days % 7 == 0 && days != 0)
        && nth > 0
    {
        set_part(text, "BYDAY", Some(format!("{}{}", start.day().div_ceil(7), weekday_code(start.weekday()))));
    }
}

/// Sets or removes one part of a rule's text.
pub fn set_part(text: &mut String, key: &str, value: Option<String>) {
    let mut new = value.map(|value| format!("{key}={value}"));
    let is_key = |part: &str| part.split('=').next().is_some_and(|own| own.trim().eq_ignore_ascii_case(key));
    let parts = text.split(';').filter(|part| !part.is_empty());
    let mut parts: Vec<_> =
        parts.filter_map(|part| if is_key(part) { new.take() } else { Some(part.to_owned()) }).collect();
    parts.extend(new);
    *text = parts.join(";");
}
