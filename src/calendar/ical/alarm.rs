//! `VALARM`.

use chrono::{Datelike, TimeDelta};
use memchr::memmem;

use super::{
    component::Component,
    stamp::{self},
    text::{self, Property},
    time::Time,
};

/// Apple's calendars say "no alarm" with one in this year.
const NO_ALARM_YEAR: i32 = 1976;

/// How long before the start a line has an alarm ring, if it is such a `TRIGGER`.
pub fn lead_time(line: &Property) -> Option<TimeDelta> {
    let is_from_the_start = line.is("TRIGGER") && !line.param_is("RELATED", "END");
    let (days, exact) = stamp::duration(is_from_the_start.then(|| line.value())?)?;
    Some(-(days + exact)).filter(|before| *before >= TimeDelta::zero())
}

/// How long before the start each alarm in a component's text rings.
pub fn reminders(block: &[u8]) -> Vec<TimeDelta> {
    if [b"TRIGGER", b"trigger"].iter().all(|name| memmem::find(block, *name).is_none()) {
        return Vec::new();
    }
    text::lines(block).filter_map(|line| lead_time(&line.property())).collect()
}

/// Adds a reminder, unless there is one then.
pub fn add(event: &mut Component, before: TimeDelta) {
    if reminders(event.as_str().as_bytes()).contains(&before) {
        return;
    }
    let mut alarm = Component::new("VALARM");
    for line in ["ACTION:DISPLAY", "DESCRIPTION:Reminder", &format!("TRIGGER:-PT{}M", before.num_minutes().abs())] {
        alarm.add(line);
    }
    event.nest(&alarm);
}

/// Removes the alarms that `goes` passes, by how long before the start they ring if they are set so.
pub fn remove(event: &mut Component, goes: impl Fn(Option<TimeDelta>) -> bool) {
    event.unnest("VALARM", |alarm| goes(reminders(alarm.as_str().as_bytes()).pop()));
}

/// Moves the alarms that are set for a time, and not for so long before the event.
pub fn shift(event: &mut Component, by: TimeDelta) {
    event.rewrite_lines(|line| {
        let (wall, form) = stamp::stamp(line.value()).filter(|_| line.is("TRIGGER") && !by.is_zero())?;
        let moved = Time { form, ..Time::utc((wall + by).and_utc()) };
        (wall.year() != NO_ALARM_YEAR).then(|| vec![format!("{}:{}", line.head(), moved.value())])
    });
}
