//! Changes to one `VEVENT`.

use chrono::{DateTime, Utc};

use crate::{
    Result,
    calendar::ical::{
        alarm, clock::Clock, clocks::Clocks, component::Component, fields::Fields, guests::Owner, series, stamp::Form,
        time::Time, timing::OUTLOOK_ALL_DAY, vtimezone,
    },
    when::{Span, Zone},
};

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
            alarm::shift(event, span.window(self.clocks.zone).start - old.window(self.clocks.zone).start);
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

    /// Marks `event` as written now, in its revision `sequence`.
    pub fn stamp(&self, event: &mut Component, sequence: i64) {
        let now = Time::utc(self.now);
        event.set(&now.line("DTSTAMP"));
        event.set(&format!("SEQUENCE:{sequence}"));
        event.rewrite("LAST-MODIFIED", |_| Some(vec![now.line("LAST-MODIFIED")]));
    }
}
