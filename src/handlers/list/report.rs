//! The forms that an answer about events takes.

use chrono::TimeDelta;

use crate::{
    action::Response,
    calendar::{Occurrence, Role},
    handlers::describe,
    outcome::rows,
    when::{Amount, Days, Span, Window, Zone},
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
fn clash(events: &[Occurrence], index: usize) -> String {
    let earlier = events[..index].iter().rfind(|earlier| overlap(earlier, &events[index]));
    earlier.map(|earlier| format!(" It clashes with {}.", describe::quoted(&earlier.title))).unwrap_or_default()
}

/// A line for each event under each of its days, as `calagent agenda` has them.
pub(super) fn agenda(events: &[Occurrence], days: Days, zone: &Zone) -> String {
    let shown: Vec<_> = events.iter().map(|event| event.to_event(zone)).collect();
    let mut message = String::new();
    for (day, indices) in rows::by_day(&shown, days) {
        describe::append(&mut message, &rows::heading(day));
        for index in indices {
            let [time, title, details] = rows::row(&shown[index], day).map(|part| describe::plain(&part));
            let clash = clash(events, index);
            describe::append(
                &mut message,
                &format!("  {time}  {title}{details}{}{clash}", if clash.is_empty() { "" } else { " " }),
            );
        }
    }
    describe::append(&mut message, &format!("Times are in {zone}."));
    message
}

/// A sentence for each event and, if there are few, their details.
pub(super) fn sentences(events: &[Occurrence], zone: &Zone) -> String {
    let is_first = |index: usize| events[..index].iter().all(|earlier| earlier.uid != events[index].uid);
    let is_few = (0..events.len()).filter(|&index| is_first(index)).count() <= IN_FULL;
    let sentence = |(index, event): (usize, &Occurrence)| {
        let place = event.location.as_ref().map(|place| format!(", at {}", describe::plain(place))).unwrap_or_default();
        let marks: String = rows::marks(&event.to_event(zone)).map(|mark| format!(", {mark}")).collect();
        let details = if is_few && is_first(index) { details(event) } else { String::new() };
        format!("{}{place}{marks}.{}{details}", describe::event(event, zone), clash(events, index))
    };
    events.iter().enumerate().map(sentence).collect::<Vec<_>>().join("\n")
}

fn details(event: &Occurrence) -> String {
    let leads: Vec<_> = event.reminders.iter().map(|&before| Amount::from(before).to_string()).collect();
    let notes = event.notes.as_deref().map(|notes| match notes.char_indices().nth(LONGEST_NOTES) {
        Some((cut, _)) => describe::quoted(&format!("{}…", &notes[..cut])),
        None => describe::quoted(notes),
    });
    let parts = [
        event.rule.as_deref().map(|rule| format!(" It repeats {}.", describe::rule(rule))),
        event.role.organizer().map(|organizer| format!(" {} organizes it.", describe::people([organizer]))),
        matches!(event.role, Role::Guest(_)).then(|| match event.answer {
            Some(Response::Accepted) => " You have accepted.".into(),
            Some(Response::Tentative) => " You have answered tentatively.".into(),
            Some(Response::Declined) => String::new(),
            None => " You have not answered.".into(),
        }),
        Some(describe::answers(event)),
        (!event.optional.is_empty()).then(|| format!(" Optional: {}.", describe::people(&event.optional))),
        (!leads.is_empty()).then(|| format!(" Reminder: {} before.", describe::list(leads.iter().map(String::as_str)))),
        notes.map(|notes| format!(" Notes: {notes}")),
        event.link.as_deref().map(|link| format!(" Link: {}", describe::plain(link))),
    ];
    parts.into_iter().flatten().collect()
}

/// Says which events overlap, at `most` so many pairs, and keeps only those events.
pub(super) fn clashes(events: &mut Vec<Occurrence>, most: usize, zone: &Zone) -> String {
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
    let mut message = String::from(if pairs.is_empty() { "Nothing clashes then." } else { "" });
    for pair in pairs.iter().take(most) {
        let [one, other] = pair.map(|index| describe::event(&events[index], zone));
        describe::append(&mut message, &format!("{one} clashes with {other}."));
    }
    if pairs.len() > most {
        describe::append(&mut message, "There are more; name a day or a week to see them.");
    }
    let mut indices = 0..;
    events.retain(|_| indices.next().is_some_and(|index| pairs.iter().flatten().any(|&own| own == index)));
    message
}

/// How many events there are, and their hours. Time that two of them share counts once.
pub(super) fn total(events: &[Occurrence], is_undated: bool) -> String {
    let count = |wanted: fn(&Occurrence) -> bool| {
        let counted: Vec<_> = events.iter().filter(|event| !event.is_declined() && wanted(event)).collect();
        let (mut sum, mut reached) = (TimeDelta::zero(), None);
        for time in counted.iter().copied().filter_map(taken) {
            let from = reached.map_or(time.start, |reached| time.start.max(reached));
            (sum, reached) = (sum + (time.end - from).max(TimeDelta::zero()), Some(time.end.max(from)));
        }
        let hours = (sum.num_minutes() as f64 / 60.0 * 100.0).round() / 100.0;
        (counted.len(), format!("{hours} hour{}", if sum == TimeDelta::hours(1) { "" } else { "s" }))
    };
    let ((all, hours), (meetings, together)) = (count(|_| true), count(|event| !event.people.is_empty()));
    let reach = if is_undated { " in the next two years" } else { "" };
    let total = format!("You have {all} event{}{reach}, {hours} in all.", if all == 1 { "" } else { "s" });
    if (1..all).contains(&meetings) { format!("{total} With other people: {meetings}, {together}.") } else { total }
}
