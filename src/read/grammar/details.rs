//! The rules for an event's notes, link, marks and calendar, which the message has set apart as its extras.

use super::{Read, act::Act, reminder::lead_times, selector, words::without_padding};
use crate::{
    action::{Cleared, Details, Firmness},
    draft::{Op, Phrase, Reminders, Selector, Update},
    read::message::{
        Message, Verb, Words, is_notes,
        lexicon::{is_reminder, is_surrounding},
    },
    when::{Lead, Mention},
    words::{among, is_attachment, is_determiner},
};

/// Gives a step the extras of its act. One that it has no field for is left for the guard to find.
pub(super) fn attach(act: &Act, op: &mut Op, text: &Message<'_>) {
    for extra in text.extras_of(&act.words) {
        match op {
            Op::Create(new) => new.details.take_on(&extra.details),
            Op::Update(change) => change.details.take_on(&extra.details),
            _ => {}
        }
        let Some(name) = extra.calendar.clone() else { continue };
        // "Add Bo to the recital on the family calendar" says where the event is.
        let is_goal = match op {
            Op::Update(change) => change.calendar.is_some(),
            _ => op.selector().is_none(),
        } || matches!(op, Op::Copy(_));
        let field = match is_goal && (extra.is_goal || op.selector().is_none()) {
            true => op.destination_mut(),
            false => op.selector_mut().map(|events| &mut events.calendar),
        };
        field.into_iter().for_each(|field| *field = Some(name.clone()));
    }
}

/// "Add a note to the review: …", "make the dentist private", "mark focus time as free".
pub(super) fn set_details(act: &Act, text: &Message<'_>) -> Read {
    let extras = text.extras_of(&act.words);
    extras.iter().find(|extra| extra.details != Details::default())?;
    let mut words = without_padding(text, &act.object);
    // "…as the link".
    words.pop_if(|at| is_attachment(text.word(*at)) && text.two_before(*at) == "as");
    let names_the_field = |&&at: &&usize| is_attachment(text.word(at)) || is_determiner(text.word(at));
    let field = words.iter().take_while(names_the_field).count();
    let is_led = |index: usize| words.get(index).is_some_and(|&at| among!(text.word(at), to in on for of into onto));
    let name = &words[if is_led(field) { field } else { 0 }..];
    let times = text.times_in(name);
    let is_owned = times.first().is_some_and(|time| text.is_possessive(time));
    let is_definite = is_owned || name.first().is_none_or(|&at| among!(text.word(at), the my our it that this all));
    let is_led = name
        .first()
        .is_some_and(|&at| among!(text.word(at), to in on for of into onto) && (!text.is_time(at) || is_owned));
    let opening =
        act.words.iter().map(|&at| text.word(at)).find(|word| among!(*word, make mark set show replace change));
    let is_marked = opening.is_some() && (is_definite || !times.iter().any(|time| time.is_clock()));
    let is_an_edit = match act.verb {
        Some(
            Verb::Add
            | Verb::Invite
            | Verb::Make
            | Verb::Schedule
            | Verb::Label
            | Verb::Change
            | Verb::Swap
            | Verb::Look,
        ) => is_led || is_marked && !name.first().is_some_and(|&at| among!(text.word(at), a an me)) || name.is_empty(),
        None => {
            (is_led || times.is_empty() || is_definite && !times.iter().any(|time| time.is_clock() && !is_owned))
                && !act.asks
        }
        _ => false,
    };
    let gives_more = act.details.iter().any(|more| !text.times_in(more).is_empty())
        || times.iter().any(|time| time.is_amount() || time.lead == Lead::To && !text.is_possessive(time));
    let replaces = opening.is_some_and(|verb| among!(verb, replace change set))
        && extras.iter().any(|extra| extra.details.description.is_some());
    let (event, cleared) = (selector::read(act, text, name, &times), replaces.then_some(Cleared::Description));
    (is_an_edit && !gives_more).then(|| Ok(Op::Update(Update { event, cleared, ..Update::default() })))
}

/// "Confirm Wednesday's hold".
pub(super) fn confirm_a_hold(act: &Act, text: &Message<'_>) -> Read {
    (text.has(&act.words, |word| word == "confirm") && text.has(&act.object, |word| word == "hold")).then_some(())?;
    let event = selector::read(act, text, &act.object, &text.times_in(&act.object));
    let details = Details { status: Some(Firmness::Confirmed), ..Details::default() };
    Some(Ok(Op::Update(Update { event, details, ..Update::default() })))
}

/// "Move the dentist to the family calendar", "move it from the family calendar to my calendar".
pub(super) fn change_calendar(act: &Act, text: &Message<'_>) -> Read {
    let extras = text.extras_of(&act.words);
    let named: Vec<_> = extras.iter().filter(|extra| extra.calendar.is_some()).collect();
    let goes_home = !named.is_empty() && text.has_pair(&act.object, |first, second| first == "to" && second == "my");
    (act.verb == Some(Verb::Move) && (goes_home || named.iter().any(|extra| extra.is_goal))).then_some(())?;
    let times = text.times_in(&act.object);
    let is_new = |time: &&Mention| time.is_amount() || time.lead == Lead::To;
    let event = selector::read(act, text, &act.object, &times);
    let update = Update { event, calendar: Some("main".into()), ..Update::default() };
    (!times.iter().any(is_new)).then_some(Ok(Op::Update(update)))
}

/// "Remove the reminder from the review", "delete the link on Friday's demo".
pub(super) fn remove_a_part(act: &Act, text: &Message<'_>) -> Read {
    removal(act, text, |word| among!(word, from off on))
}

/// "Delete the reminder for the dentist", where people also call an entry a reminder.
pub(super) fn remove_what_may_be_a_part(act: &Act, text: &Message<'_>) -> Read {
    removal(act, text, |word| among!(word, for of))
}

fn removal(act: &Act, text: &Message<'_>, leads_to_the_event: fn(&str) -> bool) -> Read {
    (matches!(act.verb, Some(Verb::Cancel | Verb::Clear)) || act.verb.is_none() && text.word(0) == "no")
        .then_some(())?;
    let words = without_padding(text, &act.object);
    let is_before_it = |at: usize| {
        is_determiner(text.word(at))
            || text.says(&[at], Mention::is_amount)
            || text.is_time(at) && !text.time_from(at).is_some_and(Mention::is_day)
            || among!(text.word(at), all zoom teams video)
    };
    let index = act.object.iter().position(|&at| !is_before_it(at))?;
    let (part, link) = (text.word(act.object[index]), *act.object.get(index + 1)?);
    let cleared = match part {
        _ if is_reminder(part) => Cleared::Reminders,
        _ if is_notes(part) => Cleared::Description,
        "link" | "url" => Cleared::Link,
        "location" => Cleared::Location,
        _ => return None,
    };
    let name: Words = words.into_iter().filter(|&at| at > link || at == link && text.is_time(at)).collect();
    let is_definite =
        among!(text.word(link + 1), the my our it) || text.time_from(link).is_some_and(|day| text.is_possessive(day));
    let is_named =
        name.iter().any(|&at| text.is_content(at) && !is_surrounding(text.word(at)) || text.word(at) == "it");
    (leads_to_the_event(text.word(link))
        && (is_named && (is_definite || text.word(link) == "from" || text.has(&act.words, |word| word == "turn"))))
    .then_some(())?;
    let event = selector::read(act, text, &name, &text.times_in(&name));
    let some = lead_times(&act.object[..index], text).into_iter().map(|(_, ahead)| Phrase::length(ahead));
    let remove_reminders = Reminders(some.collect());
    let cleared = remove_reminders.is_empty().then_some(cleared);
    Some(Ok(Op::Update(Update {
        event: Selector { which: None, ..event },
        cleared,
        remove_reminders,
        ..Update::default()
    })))
}
