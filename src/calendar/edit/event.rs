//! Changes to one `VEVENT`.

use chrono::{DateTime, Datelike, TimeDelta, Utc};

use super::refuse;
use crate::{
    Result,
    calendar::{
        Patch,
        ical::{
            clock::{Clock, Clocks},
            component::Component,
            fields::{Fields, OUTLOOK_ALL_DAY},
            guests::{self, Owner},
            series, text,
            time::{self, Form, Time},
            vtimezone,
        },
    },
    when::{Span, Zone},
};

/// Where programs keep a place's coordinates and address, which they show rather than `LOCATION`.
const MAP_PROPERTIES: [&str; 5] =
    ["GEO", "X-APPLE-STRUCTURED-LOCATION", "X-MICROSOFT-LOCATION", "X-MICROSOFT-LATITUDE", "X-MICROSOFT-LONGITUDE"];
/// Apple's calendars say "no alarm" with one in this year.
const NO_ALARM_YEAR: i32 = 1976;

/// What every change needs to know.
#[derive(Clone, Copy)]
pub struct Editor<'a> {
    /// The clocks of the event's document.
    pub clocks: Clocks<'a>,
    /// The present.
    pub now: DateTime<Utc>,
    /// Whose calendar it is.
    pub owner: &'a Owner,
}

/// The properties of `event`.
pub fn fields(event: &Component) -> Fields<'_> {
    Fields::read(event.as_str().as_bytes())
}

/// The `TZID` that we write for `zone`.
pub fn zone_id(zone: &Zone) -> String {
    let offset = || zone.wall(DateTime::UNIX_EPOCH) - DateTime::UNIX_EPOCH.naive_utc();
    zone.name().map_or_else(|| format!("UTC{}", vtimezone::write_offset(offset())), str::to_owned)
}

impl Editor<'_> {
    /// A time to model others on, so that they follow the clock of `zone`.
    pub fn time_in(&self, zone: &Zone, repeats: bool) -> Time {
        // A rule in UTC would follow the calendar's own zone, if it names one.
        let plain = if repeats {
            *zone == Zone::UTC && self.clocks.home().is_none()
        } else {
            zone.name().is_none_or(|name| name == "UTC")
        };
        let form = if plain { Form::Utc } else { Form::Zoned(zone_id(zone).into()) };
        Time { clock: Clock::Known(zone.clone()), form, ..Time::utc(self.now) }
    }

    /// Gives `event` a new time, written as its old one was, or else like `fallback`.
    pub fn set_span(&self, event: &mut Component, span: Span, fallback: &Time) -> Result<()> {
        let timed = |name| Ok(fields(event).time(name, &self.clocks, None)?.filter(|time| !time.is_date()));
        let (old_start, old_end): (Result<_>, Result<_>) = (timed("DTSTART"), timed("DTEND"));
        let (start, end) = match span {
            Span::Days { start, end } if fallback.is_date() => (fallback.on(start), fallback.on(end)),
            Span::Days { start, end } => (Time::day(start), Time::day(end)),
            Span::Timed { start, end } => {
                let like = old_start?.unwrap_or_else(|| fallback.clone());
                (like.at(start), old_end?.filter(|end| end.form != Form::Floating).unwrap_or(like).at(end))
            }
        };
        let old = self.span_of(event)?;
        event.set(&start.line("DTSTART"));
        let all_day = if start.is_date() { "TRUE" } else { "FALSE" };
        event.rewrite(OUTLOOK_ALL_DAY, |flag| Some(vec![format!("{}:{all_day}", flag.head())]));
        if old.is_none() || self.span_of(event)? != Some(span) || event.get("DTEND").is_some() {
            event.set(&end.line("DTEND"));
            event.remove("DURATION");
        }
        if let Some(old) = old {
            shift_alarms(event, span.window(self.clocks.zone).start - old.window(self.clocks.zone).start);
        }
        Ok(())
    }

    /// As [`Editor::set_span`], for an event that takes place at another time from now on.
    pub fn reschedule(&self, event: &mut Component, span: Span, fallback: &Time) -> Result<()> {
        if self.span_of(event)? != Some(span) {
            self.owner.reset_answers(event);
        }
        self.set_span(event, span, fallback)
    }

    fn span_of(&self, event: &Component) -> Result<Option<Span>> {
        Ok(fields(event).timing(&self.clocks)?.map(|(start, length)| series::span(&start, length)))
    }

    /// Applies all of `patch` but its time.
    pub fn set_details(&self, event: &mut Component, patch: &Patch) -> Result<()> {
        if patch.location.is_some() && patch.location != fields(event).text("LOCATION") {
            let is_on_the_map = |name: &str| MAP_PROPERTIES.iter().any(|known| name.starts_with(known));
            event.rewrite_lines(|line| is_on_the_map(&line.head().to_ascii_uppercase()).then(Vec::new));
        }
        for (name, value) in [("SUMMARY", &patch.title), ("LOCATION", &patch.location)] {
            match value.as_deref() {
                Some("") => event.remove(name),
                Some(value) => event.set(&format!("{name}:{}", text::escape(value))),
                None => {}
            }
        }
        let organizer = event.get("ORGANIZER").and_then(|organizer| guests::read(&organizer));
        if patch.remove_people.iter().any(|person| organizer.as_ref() == Some(person)) {
            return Err(refuse("its organizer cannot be taken off it; cancel it instead"));
        }
        event.rewrite("ATTENDEE", |line| {
            guests::read(line).filter(|guest| patch.remove_people.contains(guest)).map(|_| Vec::new())
        });
        for person in &patch.add_people {
            let listed =
                event.all("ATTENDEE").filter_map(|line| guests::read(&line)).find(|guest| guests::same(guest, person));
            match listed {
                Some(guest) if guest.address.is_some() || person.address.is_none() => continue,
                // The guest was only a name until now.
                Some(guest) => event.rewrite("ATTENDEE", |line| (guests::read(line)? == guest).then(Vec::new)),
                None => {}
            }
            // A server only invites on behalf of an organizer who is the account's owner (RFC 6638, 3.2.1).
            let own = self.owner.addresses.first();
            if let Some(own) = own.filter(|_| person.address.is_some() && event.get("ORGANIZER").is_none()) {
                event.add(&format!("ORGANIZER:{}", guests::mailto(own)?));
            }
            event.add(&self.owner.attendee_line(person)?);
        }
        if let Some(before) = patch.reminder {
            add_reminder(event, before);
        }
        if patch.declines {
            self.owner.decline(event);
        }
        Ok(())
    }

    /// Marks `event` as written now, in its revision `sequence`.
    pub fn stamp(&self, event: &mut Component, sequence: i64) {
        let now = Time::utc(self.now);
        event.set(&now.line("DTSTAMP"));
        event.set(&format!("SEQUENCE:{sequence}"));
        event.rewrite("LAST-MODIFIED", |_| Some(vec![now.line("LAST-MODIFIED")]));
    }
}

/// Moves the alarms that are set for a time, and not for so long before the event.
fn shift_alarms(event: &mut Component, by: TimeDelta) {
    event.rewrite_lines(|line| {
        let (wall, form) = time::stamp(line.value()).filter(|_| line.is("TRIGGER") && !by.is_zero())?;
        let moved = Time { form, ..Time::utc((wall + by).and_utc()) };
        (wall.year() != NO_ALARM_YEAR).then(|| vec![format!("{}:{}", line.head(), moved.value())])
    });
}

fn add_reminder(event: &mut Component, before: TimeDelta) {
    let trigger = format!("TRIGGER:-PT{}M", before.num_minutes().abs());
    if event.as_str().contains(&trigger) {
        return;
    }
    let mut alarm = Component::new("VALARM");
    for line in ["ACTION:DISPLAY", "DESCRIPTION:Reminder", &trigger] {
        alarm.add(line);
    }
    event.nest(&alarm);
}
