//! Events as the lines of an agenda.

use std::{collections::BTreeMap, ops::Range};

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};

use super::{Event, Moment};
use crate::language::{Language, Value, say, wording};

/// An event is repeated on at most this many days.
pub(crate) const MOST_DAYS: usize = 31;

/// The indices of the events on each day of `range` that has any.
pub(crate) fn by_day(events: &[Event], range: Range<NaiveDate>) -> BTreeMap<NaiveDate, Vec<usize>> {
    let mut days = BTreeMap::<_, Vec<_>>::new();
    for (index, event) in events.iter().enumerate() {
        let (start, end) = (wall(event.start), wall(event.end));
        let covered = |day: &NaiveDate| *day == start.date() || day.and_time(NaiveTime::MIN) < end;
        let own = start.date().max(range.start).iter_days().take_while(|day| *day < range.end && covered(day));
        own.take(MOST_DAYS).for_each(|day| days.entry(day).or_default().push(index));
    }
    days
}

pub(crate) fn heading(day: NaiveDate, language: Language) -> String {
    Value::day(day, wording!(pattern_heading)).in_language(language)
}

/// The event's time, title and details on one of its days. Dots stand for a start or end on another day.
pub(crate) fn row(event: &Event, day: NaiveDate, language: Language) -> [String; 3] {
    let clock = |moment| match wall(moment) {
        wall if wall.date() == day => wall.format("%H:%M").to_string(),
        wall if Some(wall.date()) == day.succ_opt() && wall.time() == NaiveTime::MIN => "24:00".to_owned(),
        _ => " ... ".to_owned(),
    };
    let time = match event.start {
        Moment::Date(_) => format!("{:<11}", say!(language, all_day)),
        Moment::Time(_) => format!("{}-{}", clock(event.start), clock(event.end)),
    };
    let details = [
        (!event.people.is_empty()).then(|| say!(language, with_people, people = event.people.join(", "))),
        event.location.as_ref().map(|place| say!(language, at_place, place)),
        event.about.link.clone(),
        event.about.calendar.as_ref().map(|name| format!("[{name}]")),
    ];
    let details = details.into_iter().flatten().chain(marks(event, language));
    [time, event.title.clone(), details.map(|detail| format!("  {detail}")).collect()]
}

/// The words for what sets an event apart from a plain one.
pub(crate) fn marks(event: &Event, language: Language) -> impl Iterator<Item = String> + use<> {
    let is_free = event.about.free && !event.declined && matches!(event.start, Moment::Time(_));
    let marks = [
        (event.declined, wording!(declined)),
        (event.about.tentative, wording!(tentative)),
        (event.about.private, wording!(private)),
        (is_free, wording!(free)),
    ];
    marks.into_iter().filter_map(move |(holds, mark)| holds.then(|| mark.in_language(language)))
}

fn wall(moment: Moment) -> NaiveDateTime {
    match moment {
        Moment::Time(time) => time.naive_local(),
        Moment::Date(date) => date.and_time(NaiveTime::MIN),
    }
}
