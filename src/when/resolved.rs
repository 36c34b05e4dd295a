//! A phrase on its own, as `calagent when` reads it.

use std::fmt;

use chrono::{NaiveDate, NaiveTime};
use serde::{Serialize, Serializer};

use super::{Context, When, WhenError, day::fill, instant, one_day};
use crate::language::{Language, say, wording};

/// What a phrase means, on the user's clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Resolved {
    /// The day, or the first of several.
    pub date: NaiveDate,
    /// The start, if one was given.
    #[serde(serialize_with = "hours_and_minutes")]
    pub time: Option<NaiveTime>,
    /// The end, if one or a length was given.
    #[serde(serialize_with = "hours_and_minutes")]
    pub end_time: Option<NaiveTime>,
}

fn hours_and_minutes<S: Serializer>(time: &Option<NaiveTime>, serializer: S) -> Result<S::Ok, S::Error> {
    time.map(|time| time.format("%H:%M").to_string()).serialize(serializer)
}

impl Resolved {
    /// The day and its times as a language writes them.
    pub fn in_language(&self, language: Language) -> String {
        let start = [Some(language.day(self.date)), self.time.map(|time| language.time(time))]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", ");
        self.end_time.map_or(start.clone(), |end| say!(language, range, start, end = language.time(end)))
    }
}

impl fmt::Display for Resolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_language(Language::ENGLISH))
    }
}

/// Reads a time phrase. It takes the whole phrase or none of it.
///
/// ```
/// use calagent::when::{Context, resolve};
///
/// let context = Context::new("2027-03-10T17:00:00Z".parse()?, "America/Los_Angeles".parse()?);
/// assert_eq!(resolve("Friday at 3", &context)?.to_string(), "Friday, March 12, 2027, 3:00 pm");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn resolve(phrase: &str, context: &Context) -> Result<Resolved, WhenError> {
    let mut when = When::parse(phrase, context.language)?;
    let (phrase, unclear) = (format!("{:?}", phrase.trim()), |cause| Err(WhenError::Unclear(cause)));
    if when.anchor.is_some() || when.free_slot {
        return unclear(wording!(needs_a_calendar, phrase));
    }
    if when.before.is_some() || when.after.is_some() || when.clock.is_none() && when.end.is_some() {
        return unclear(wording!(only_a_limit, phrase));
    }
    if fill(&mut when.day.offset, when.shift).is_none() {
        return unclear(wording!(several_times, phrase));
    }
    let there = when.context(context);
    let Some(wall) = when.wall(&there, None, None)? else {
        let days = when.days(&there, None)?.or(when.part.map(|_| one_day(context.today())));
        return match days {
            Some(days) if when.clock.is_none() => Ok(Resolved { date: days.start, time: None, end_time: None }),
            _ => unclear(wording!(not_one_day, phrase)),
        };
    };
    let start = instant(wall.start, &there.zone)?;
    let end = wall
        .end
        .map(|end| instant(end, &there.zone))
        .transpose()?
        .or(when.length.map(|length| start + length.length()));
    let start = context.zone.wall(start);
    Ok(Resolved {
        date: start.date(),
        time: Some(start.time()),
        end_time: end.map(|end| context.zone.wall(end).time()),
    })
}
