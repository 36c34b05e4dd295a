//! Times and events in words. Every time carries its weekday, date and zone, so that a misreading shows.

use chrono::TimeDelta;

use crate::{
    action::{Response, Scope},
    calendar::is_of_the_team,
    calendar::{Occurrence, Person},
    language::{Language, say},
    when::{Amount, Context, Repeat, Span, Zone},
};

/// Whose clock and language a reply is for.
#[derive(Clone, Copy)]
pub(crate) struct Audience<'a> {
    pub zone: &'a Zone,
    pub language: Language,
}

impl<'a> Audience<'a> {
    pub fn of(context: &'a Context) -> Self {
        Self { zone: &context.zone, language: context.language }
    }

    pub(super) fn span(self, span: &Span) -> String {
        let Self { zone, language } = self;
        let (start, end) = match *span {
            Span::Days { start, end } if end - start <= TimeDelta::days(1) => {
                return format!("{}, {}", language.day(start), say!(language, all_day));
            }
            Span::Days { start, end } => {
                return say!(
                    language,
                    range,
                    start = language.day(start),
                    end = language.day(end - TimeDelta::days(1))
                );
            }
            Span::Timed { start, end } => (start, end),
        };
        let (first, last) = (zone.wall(start), zone.wall(end));
        let (first_zone, last_zone) = (zone.abbreviation(start), zone.abbreviation(end));
        let first_zone = if first_zone == last_zone { String::new() } else { format!(" {first_zone}") };
        let last_day =
            if first.date() == last.date() { String::new() } else { format!("{}, ", language.day(last.date())) };
        let start = format!("{}, {}{first_zone}", language.day(first.date()), language.time(first.time()));
        say!(language, range, start, end = format!("{last_day}{} {last_zone}", language.time(last.time())))
    }

    /// Its start, and a journey's end, on their own clocks, in brackets, if the user's shows another time.
    pub(super) fn abroad(self, event: &Occurrence) -> String {
        let (Self { zone: own, language }, Span::Timed { start, end }) = (self, event.span) else {
            return String::new();
        };
        let there = |instant, zone: &Zone| {
            format!("{} {}", language.time(zone.wall(instant).time()), zone.abbreviation(instant))
        };
        match (event.zone.as_ref().unwrap_or(own), &event.end_zone) {
            (first, Some(last)) => {
                format!(" ({})", say!(language, range, start = there(start, first), end = there(end, last)))
            }
            (first, None) if first.wall(start) != own.wall(start) => format!(" ({})", there(start, first)),
            _ => String::new(),
        }
    }

    pub(super) fn length(self, length: TimeDelta) -> String {
        Amount::from(length).in_language(self.language)
    }

    /// How an `RRULE` repeats.
    pub(super) fn rule(self, rule: &str) -> String {
        let as_it_is = || say!(self.language, by_the_rule, rule = plain(rule));
        Repeat::of_rule(rule).map_or_else(as_it_is, |repeat| repeat.in_language(self.language))
    }

    /// The title, and the first few guests that it does not name.
    pub(super) fn title(self, event: &Occurrence) -> String {
        let (title, language) = (event.title.to_lowercase(), self.language);
        let unnamed = |name: &&str| !name.split(' ').next().is_some_and(|first| title.contains(&first.to_lowercase()));
        let mut guests: Vec<_> = event.people.iter().map(Person::label).filter(unnamed).map(plain).collect();
        if guests.len() > 4 {
            guests.splice(3.., [say!(language, others)]);
        }
        let with = (!guests.is_empty()).then(|| say!(language, with_people, people = language.list(guests)));
        quoted(&event.title) + &after(" ", with)
    }

    /// The end of a sentence that gives a place, if there is one.
    pub(super) fn place(self, place: Option<&str>) -> String {
        after(" ", place.map(|place| say!(self.language, at_place, place = plain(place))))
    }

    /// The end of a sentence that names a calendar other than the main one.
    pub(super) fn calendar(self, name: Option<&str>) -> String {
        after(" ", name.map(|name| say!(self.language, on_calendar, name = plain(name))))
    }

    /// The names of `people`.
    pub(super) fn people<'p>(self, people: impl IntoIterator<Item = &'p Person>) -> String {
        plain(&self.language.list(people.into_iter().map(Person::label)))
    }

    pub fn event(self, event: &Occurrence) -> String {
        let title = self.title(event) + &after(" ", event.calendar.as_deref().map(|name| format!("[{}]", plain(name))));
        say!(self.language, event, title, time = self.span(&event.span) + &self.abroad(event))
    }

    /// What the guests have answered, as sentences to follow another.
    pub(super) fn answers(self, event: &Occurrence) -> String {
        let language = self.language;
        let answer_of = |guest: &Person| event.answers.iter().find(|(own, _)| own == guest).map(|&(_, answer)| answer);
        let sentence = |answer| {
            let is_in_it = |guest: &&Person| {
                guest.address.is_some() && answer_of(guest) == answer && event.role.organizer() != Some(guest)
            };
            let names = Some(self.people(event.people.iter().filter(is_in_it))).filter(|names| !names.is_empty())?;
            Some(match answer {
                Some(Response::Accepted) => say!(language, guests_accepted, names),
                Some(Response::Tentative) => say!(language, guests_tentative, names),
                Some(Response::Declined) => say!(language, guests_declined, names),
                None => say!(language, guests_silent, names),
            })
        };
        let groups = [Some(Response::Accepted), Some(Response::Tentative), Some(Response::Declined), None];
        let comments = event.comments.iter().map(|(guest, comment)| {
            say!(language, guest_wrote, name = self.people([guest]), comment = quoted(comment))
        });
        after(" ", groups.into_iter().filter_map(sentence).chain(comments))
    }

    /// How much of a series a change reaches, as the end of a sentence.
    pub(super) fn scope(self, event: &Occurrence, scope: Scope) -> String {
        let reach = event.recurrence_id.map(|_| match scope {
            Scope::This => say!(self.language, this_time_only),
            Scope::Following => say!(self.language, and_every_later),
            Scope::Series => say!(self.language, and_the_series),
        });
        after(", ", reach) + "."
    }
}

/// Each of some parts after a `joint`, to follow other words.
pub(super) fn after(joint: &str, parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().flat_map(|part| [joint.to_owned(), part]).collect()
}

/// Anyone's text as part of one line, so that it cannot pass for a sentence of ours.
pub(crate) fn plain(text: &str) -> String {
    let breaks = |char: char| char.is_control() || matches!(char, '\u{2028}' | '\u{2029}');
    text.replace(breaks, " ").replace(['“', '”'], "\"")
}

pub(super) fn quoted(text: &str) -> String {
    format!("“{}”", plain(text))
}

/// A name with its address.
pub(crate) fn addressed(person: &Person) -> String {
    plain(&match person {
        Person { name: Some(name), address: Some(address) } if !is_of_the_team(address) => {
            format!("{name} <{address}>")
        }
        _ => person.label().to_owned(),
    })
}

/// Adds a line to a message.
pub(super) fn append(message: &mut String, line: &str) {
    if !message.is_empty() {
        message.push('\n');
    }
    message.push_str(line);
}
