//! Giving a series another rule.

use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};

use super::{
    draft::Draft,
    refuse,
    reshape::{plain_master, set_part, until_value},
};
use crate::{
    Result,
    calendar::ical::{
        budget::Budget,
        component::Component,
        rule::Rule,
        series::{self, Instance},
    },
    when::Span,
};

/// How far the first occurrence of a rule is sought: past a leap day.
const REACH: TimeDelta = TimeDelta::days(5 * 365);

impl Draft<'_> {
    /// Has the series that begins with the start `id` begin at `first`, and follow `rule`.
    pub fn repeat(&mut self, id: DateTime<Utc>, first: Span, rule: &str) -> Result<()> {
        let series = self.series()?;
        let master = plain_master(&series)?;
        let (own, window) = (master.start.at(id), first.window(self.editor.clocks.zone));
        let (start, length) = match first {
            Span::Timed { start, .. } => (own.at(start), window.end - window.start),
            Span::Days { start, end } => (own.on(start), end - start),
        };
        let old = self.rule_text(master.index);
        // Exceptions follow a weekly series to its new day. In any other they stay on their dates.
        let is_weekly = |rule: &str| part(rule, "FREQ") == Some("WEEKLY") && !rule.contains(',');
        let step = if is_weekly(&old) && is_weekly(rule) { start.clone() } else { start.on(own.wall.date()) };
        let regular = Instance { index: master.index, id, span: series::span(&own, master.length), zone: None };
        if regular.span != series::span(&step, length) {
            self.shift(&regular, series::span(&step, length))?;
        }
        let rule = self.completed(rule)?;
        // What the guests answered still holds for the days that are left.
        let event = &mut self.events[master.index];
        match series.starts(start.wall..=start.wall, &mut Budget::default())?.is_empty() {
            true => self.editor.reschedule(event, first, &start)?,
            false => self.editor.set_span(event, first, &start)?,
        }
        set_rule(&mut self.events[master.index], &rule)?;
        let series = self.series()?;
        self.keep_overrides(&series, |id| {
            let wall = start.at(id).wall;
            series.starts(wall..=wall, &mut Budget::default()).is_ok_and(|starts| !starts.is_empty())
        })
    }

    fn rule_text(&self, index: usize) -> String {
        self.events[index].get("RRULE").map(|rule| rule.value().to_ascii_uppercase()).unwrap_or_default()
    }

    /// `rule` with the old pattern or the old end, whichever it lacks. A count becomes the date on which it ends.
    fn completed(&self, rule: &str) -> Result<String> {
        let series = self.series()?;
        let master = plain_master(&series)?;
        let mut old = self.rule_text(master.index);
        let until = match (part(&old, "UNTIL"), series.rules.first().filter(|rule| rule.count.is_some())) {
            (_, Some(counted)) => {
                let all = master.start.wall..=NaiveDateTime::MAX;
                let last = counted.expand(master.start.wall, all, &mut Budget::default())?.pop();
                last.map(|last| until_value(&master.start, last, &self.editor.clocks)).transpose()?
            }
            (until, None) => until.map(String::from),
        };
        ["UNTIL", "COUNT"].into_iter().for_each(|key| set_part(&mut old, key, None));
        let mut rule = if part(rule, "FREQ").is_some() { rule.to_owned() } else { format!("{old};{rule}") };
        if part(&rule, "UNTIL").or(part(&rule, "COUNT")).is_none() {
            set_part(&mut rule, "UNTIL", until);
        }
        Ok(rule)
    }
}

fn part<'a>(rule: &'a str, key: &str) -> Option<&'a str> {
    rule.split(';').find_map(|part| part.strip_prefix(key)?.strip_prefix('='))
}

/// Makes `rule` the event's only one.
pub fn set_rule(event: &mut Component, rule: &str) -> Result<()> {
    if rule.contains(char::is_control) || rule.trim() != rule {
        return Err(refuse("a rule must be one plain line"));
    }
    Rule::parse(rule)?;
    event.set(&format!("RRULE:{rule}"));
    Ok(())
}

/// The first time from `from` on at which a series with this rule can begin.
pub fn first_on_rule(rule: &str, from: NaiveDateTime) -> Result<Option<NaiveDateTime>> {
    let Some(mut rule) = Rule::parse(rule)? else { return Ok(None) };
    // The interval counts from the first occurrence.
    (rule.interval, rule.count) = (1, Some(1));
    Ok(rule.expand(from, from..=from + REACH, &mut Budget::default())?.pop())
}
