//! Times and events in words. Every time carries its weekday, date and zone, so that a misreading shows.

use chrono::{NaiveDate, TimeDelta};

use crate::{
    action::{Response, Scope},
    calendar::{Occurrence, Person},
    when::{Repeat, Span, Zone},
};

pub(super) fn day(day: NaiveDate) -> String {
    day.format("%A, %B %-d, %Y").to_string()
}

pub(super) fn span(span: &Span, zone: &Zone) -> String {
    let (start, end) = match *span {
        Span::Days { start, end } if end - start <= TimeDelta::days(1) => return format!("{}, all day", day(start)),
        Span::Days { start, end } => return format!("{} to {}", day(start), day(end - TimeDelta::days(1))),
        Span::Timed { start, end } => (start, end),
    };
    let date = |instant| day(zone.wall(instant).date());
    let time = |instant| zone.wall(instant).format("%-I:%M %P").to_string();
    let (first_zone, last_zone) = (zone.abbreviation(start), zone.abbreviation(end));
    let first_zone = if first_zone == last_zone { String::new() } else { format!(" {first_zone}") };
    let last_date = if date(start) == date(end) { String::new() } else { format!("{}, ", date(end)) };
    format!("{}, {}{first_zone} to {last_date}{} {last_zone}", date(start), time(start), time(end))
}

/// Its start, and a journey's end, on their own clocks, in brackets, if the user's `own` shows another time.
pub(super) fn abroad(event: &Occurrence, own: &Zone) -> String {
    let Span::Timed { start, end } = event.span else { return String::new() };
    let there =
        |instant, zone: &Zone| format!("{} {}", zone.wall(instant).format("%-I:%M %P"), zone.abbreviation(instant));
    match (event.zone.as_ref().unwrap_or(own), &event.end_zone) {
        (first, Some(last)) => format!(" ({} to {})", there(start, first), there(end, last)),
        (first, None) if first.wall(start) != own.wall(start) => format!(" ({})", there(start, first)),
        _ => String::new(),
    }
}

/// How an `RRULE` repeats.
pub(super) fn rule(rule: &str) -> String {
    Repeat::of_rule(rule).map_or_else(|| format!("by the rule {}", plain(rule)), |repeat| repeat.to_string())
}

/// "Ann, Bo and Cy".
pub(super) fn list<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    match items.into_iter().collect::<Vec<_>>().as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// The title, and the first few guests that it does not name.
pub(super) fn title(event: &Occurrence) -> String {
    let title = event.title.to_lowercase();
    let unnamed = |name: &&str| !name.split(' ').next().is_some_and(|first| title.contains(&first.to_lowercase()));
    let mut guests: Vec<_> = event.people.iter().map(Person::label).filter(unnamed).collect();
    if guests.len() > 4 {
        guests.splice(3.., ["others"]);
    }
    let with = if guests.is_empty() { "" } else { " with " };
    format!("{}{with}{}", quoted(&event.title), plain(&list(guests)))
}

/// Anyone's text as part of one line, so that it cannot pass for a sentence of ours.
pub(crate) fn plain(text: &str) -> String {
    let breaks = |char: char| char.is_control() || matches!(char, '\u{2028}' | '\u{2029}');
    text.replace(breaks, " ").replace(['“', '”'], "\"")
}

pub(super) fn quoted(text: &str) -> String {
    format!("“{}”", plain(text))
}

/// The end of a sentence that gives a place, if there is one.
pub(super) fn place(place: Option<&str>) -> String {
    place.map(|place| format!(" at {}", plain(place))).unwrap_or_default()
}

/// The names of `people`.
pub(super) fn people<'a>(people: impl IntoIterator<Item = &'a Person>) -> String {
    plain(&list(people.into_iter().map(Person::label)))
}

/// A name with its address.
pub(crate) fn addressed(person: &Person) -> String {
    plain(&match person {
        Person { name: Some(name), address: Some(address) } => format!("{name} <{address}>"),
        _ => person.label().to_owned(),
    })
}

pub(crate) fn event(event: &Occurrence, zone: &Zone) -> String {
    let calendar = event.calendar.as_deref().map(|name| format!(" [{}]", plain(name))).unwrap_or_default();
    format!("{}{calendar} on {}{}", title(event), span(&event.span, zone), abroad(event, zone))
}

/// What the guests have answered, as sentences to follow another.
pub(super) fn answers(event: &Occurrence) -> String {
    let answer_of = |guest: &Person| event.answers.iter().find(|(own, _)| own == guest).map(|&(_, answer)| answer);
    let groups = [
        ("Accepted", Some(Response::Accepted)),
        ("Tentative", Some(Response::Tentative)),
        ("Declined", Some(Response::Declined)),
        ("No answer yet", None),
    ];
    let sentence = |(label, answer)| {
        let is_in_it = |guest: &&Person| {
            guest.address.is_some() && answer_of(guest) == answer && event.role.organizer() != Some(guest)
        };
        let names = people(event.people.iter().filter(is_in_it));
        (!names.is_empty()).then(|| format!(" {label}: {names}."))
    };
    let comments =
        event.comments.iter().map(|(guest, comment)| format!(" {} wrote {}.", people([guest]), quoted(comment)));
    groups.into_iter().filter_map(sentence).chain(comments).collect()
}

/// How much of a series a change reaches, as the end of a sentence.
pub(super) fn scope(event: &Occurrence, scope: Scope) -> &'static str {
    match scope {
        _ if event.recurrence_id.is_none() => ".",
        Scope::This => ", this time only.",
        Scope::Following => ", and every later one.",
        Scope::Series => ", and the whole series.",
    }
}

/// Adds a line to a message.
pub(super) fn append(message: &mut String, line: &str) {
    if !message.is_empty() {
        message.push('\n');
    }
    message.push_str(line);
}
