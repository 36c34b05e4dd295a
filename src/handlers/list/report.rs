//! The forms that an answer about events takes.

use chrono::TimeDelta;

use crate::{
    action::Response,
    calendar::{Occurrence, Role},
    handlers::{Audience, describe},
    language::{Language, say},
    outcome::rows,
    when::{Days, Span, Window},
};

/// Of this many events, or series, an answer tells all that is known.
const IN_FULL: usize = 3;
/// How many characters of an event's notes are shown.
const LONGEST_NOTES: usize = 600;

/// The time that an event keeps from others. Whole days are left out.
fn taken(event: &Occurrence) -> Option<Window> {
    if let (Span::Timed { start, end }, true) = (event.span, event.busy) { Some(start..end) } else { None }
}

fn overlap(one: &Occurrence, other: &Occurrence) -> bool {
    taken(one).zip(taken(other)).is_some_and(|(one, other)| one.start.max(other.start) < one.end.min(other.end))
}

/// A sentence on the latest of the events before the one at `index` that it clashes with.
fn clash(events: &[Occurrence], index: usize, language: Language) -> String {
    let earlier = events[..index].iter().rfind(|earlier| overlap(earlier, &events[index]));
    describe::after(" ", earlier.map(|earlier| say!(language, clashes_with, events = describe::quoted(&earlier.title))))
}

/// A line for each event under each of its days, as `calagent agenda` has them.
pub(super) fn agenda(events: &[Occurrence], days: Days, audience: Audience<'_>) -> String {
    let Audience { zone, language } = audience;
    let shown: Vec<_> = events.iter().map(|event| event.to_event(zone)).collect();
    let mut message = String::new();
    for (day, indices) in rows::by_day(&shown, days) {
        describe::append(&mut message, &rows::heading(day, language));
        for index in indices {
            let [time, title, details] = rows::row(&shown[index], day, language).map(|part| describe::plain(&part));
            let clash = clash(events, index, language);
            describe::append(
                &mut message,
                &format!("  {time}  {title}{details}{}{clash}", if clash.is_empty() { "" } else { " " }),
            );
        }
    }
    describe::append(&mut message, &say!(language, times_are_in, zone = zone.to_string()));
    message
}

/// A sentence for each event and, if there are few, their details.
pub(super) fn sentences(events: &[Occurrence], audience: Audience<'_>) -> String {
    let Audience { zone, language } = audience;
    let is_first = |index: usize| events[..index].iter().all(|earlier| earlier.uid != events[index].uid);
    let is_few = (0..events.len()).filter(|&index| is_first(index)).count() <= IN_FULL;
    let sentence = |(index, event): (usize, &Occurrence)| {
        let place = event.location.as_ref().map(|place| say!(language, at_place, place = describe::plain(place)));
        let marks = describe::after(", ", place.into_iter().chain(rows::marks(&event.to_event(zone), language)));
        let details = if is_few && is_first(index) { details(event, audience) } else { String::new() };
        format!("{}{marks}.{}{details}", audience.event(event), clash(events, index, language))
    };
    events.iter().enumerate().map(sentence).collect::<Vec<_>>().join("\n")
}

fn details(event: &Occurrence, audience: Audience<'_>) -> String {
    let language = audience.language;
    let leads = language.list(event.reminders.iter().map(|&before| audience.length(before)));
    let notes = event.notes.as_deref().map(|notes| match notes.char_indices().nth(LONGEST_NOTES) {
        Some((cut, _)) => describe::quoted(&format!("{}…", &notes[..cut])),
        None => describe::quoted(notes),
    });
    let own_answer = matches!(event.role, Role::Guest(_)).then(|| match event.answer {
        Some(Response::Accepted) => Some(say!(language, you_accepted)),
        Some(Response::Tentative) => Some(say!(language, you_are_tentative)),
        Some(Response::Declined) => None,
        None => Some(say!(language, you_have_not_answered)),
    });
    let parts = [
        event.rule.as_deref().map(|rule| say!(language, it_repeats, how = audience.rule(rule))),
        event.role.organizer().map(|organizer| say!(language, organizes_it, organizer = audience.people([organizer]))),
        own_answer.flatten(),
        audience.answers(event).strip_prefix(' ').map(String::from),
        (!event.optional.is_empty()).then(|| say!(language, optional_are, people = audience.people(&event.optional))),
        (!leads.is_empty()).then(|| say!(language, reminder_is, before = leads)),
        notes.map(|notes| say!(language, notes_are, notes)),
        event.link.as_deref().map(|link| say!(language, link_is, link = describe::plain(link))),
    ];
    describe::after(" ", parts.into_iter().flatten())
}

/// Says which events overlap, at `most` so many pairs, and keeps only those events.
pub(super) fn clashes(events: &mut Vec<Occurrence>, most: usize, audience: Audience<'_>) -> String {
    let Audience { zone, language } = audience;
    let later = |one: usize| {
        let end = events[one].span.window(zone).end;
        let begun = (one + 1..events.len()).take_while({
            let events = &*events;
            move |&other| events[other].span.window(zone).start < end
        });
        begun.map(move |other| [one, other])
    };
    let pairs = (0..events.len()).filter(|&one| taken(&events[one]).is_some()).flat_map(later);
    let pairs: Vec<_> = pairs.filter(|&[one, other]| overlap(&events[one], &events[other])).take(most + 1).collect();
    let mut message = if pairs.is_empty() { say!(language, nothing_clashes) } else { String::new() };
    for pair in pairs.iter().take(most) {
        let [one, other] = pair.map(|index| audience.event(&events[index]));
        describe::append(&mut message, &say!(language, one_clashes, one, other));
    }
    if pairs.len() > most {
        describe::append(&mut message, &say!(language, more_in_a_week));
    }
    let mut indices = 0..;
    events.retain(|_| indices.next().is_some_and(|index| pairs.iter().flatten().any(|&own| own == index)));
    message
}

/// How many events there are, and their hours. Time that two of them share counts once.
pub(super) fn total(events: &[Occurrence], is_undated: bool, Audience { language, .. }: Audience<'_>) -> String {
    let count = |wanted: fn(&Occurrence) -> bool| {
        let counted: Vec<_> = events.iter().filter(|event| !event.is_declined() && wanted(event)).collect();
        let (mut sum, mut reached) = (TimeDelta::zero(), None);
        for time in counted.iter().copied().filter_map(taken) {
            let from = reached.map_or(time.start, |reached| time.start.max(reached));
            (sum, reached) = (sum + (time.end - from).max(TimeDelta::zero()), Some(time.end.max(from)));
        }
        let hours = (sum.num_minutes() as f64 / 60.0 * 100.0).round() / 100.0;
        let some = || say!(language, some_hours, hours = hours.to_string().replace('.', &say!(language, decimal_mark)));
        (
            counted.len(),
            if sum == TimeDelta::hours(1) { say!(language, hours, count = sum.num_hours()) } else { some() },
        )
    };
    let ((all, hours), (meetings, together)) = (count(|_| true), count(|event| !event.people.is_empty()));
    let with_others =
        (1..all).contains(&meetings).then(|| say!(language, total_with_others, count = meetings, hours = together));
    say!(language, total, count = all, is_undated, hours) + &describe::after(" ", with_others)
}
