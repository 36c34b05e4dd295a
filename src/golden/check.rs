//! Refuses a case that is well formed but could never pass, or that would silently check less than it says.

use std::collections::HashSet;

use super::case::{Change, EventName, Expect, Kind, Written, uid_in};

/// The path of a field, and what is wrong with it.
pub(super) type Flaw = (String, String);

/// `uids` are those of the case's calendar. Unless it is `strict`, a field that has no bearing is passed over.
pub(super) fn check(case: &Written, uids: &HashSet<String>, strict: bool) -> Result<(), Flaw> {
    let mut added = 0;
    for (number, (_, expect)) in case.turns().enumerate() {
        let exists = |event: &EventName| match event {
            EventName::Index(index) => *index < case.calendar.len() + added,
            EventName::Uid(uid) => {
                let mut others = case.other_calendars.iter();
                uids.contains(uid)
                    || others.any(|(name, events)| (0..events.len()).any(|index| uid_in(name, index) == *uid))
            }
        };
        let created = expect.changes.iter().flatten().filter_map(|change| change.create.as_ref()?.calendar.as_ref());
        let stray = expect.calendar.iter().chain(created).find(|name| !case.other_calendars.contains_key(*name));
        let on_a_calendar =
            stray.map_or(Ok(()), |name| Err((String::new(), format!("{name:?} is not in `other_calendars`"))));
        check_expect(expect, &exists, strict).and(on_a_calendar).map_err(|(field, cause)| {
            let turn = number.checked_sub(1).map(|later| format!("then.{later}.")).unwrap_or_default();
            (format!("{turn}expect{field}"), cause)
        })?;
        added += usize::from(expect.action == Some(Kind::Create));
        added += expect.changes.iter().flatten().filter(|change| change.create.is_some()).count();
    }
    Ok(())
}

fn check_expect(expect: &Expect, exists: &dyn Fn(&EventName) -> bool, strict: bool) -> Result<(), Flaw> {
    let flaw = |field: &str, cause: &str| Err((field.to_owned(), cause.to_owned()));
    let timed = !expect.start.is_empty() || expect.window.is_some();
    match (expect.action, &expect.changes) {
        (None, None) | (Some(_), Some(_)) => return flaw("", "give either `action` or `changes`"),
        (Some(Kind::Create), _) if !timed && expect.series.is_empty() => {
            return flaw("", "create_meeting needs `start`, `window` or `series`");
        }
        (Some(Kind::Reschedule), _) if !timed => return flaw("", "reschedule_meeting needs `start` or `window`"),
        (Some(Kind::Reschedule | Kind::Cancel), _) if expect.event.is_none() => return flaw("", "say which `event`"),
        _ => {}
    }
    let creates = expect.action == Some(Kind::Create);
    let places = creates || expect.action == Some(Kind::Reschedule);
    let picks = matches!(expect.action, Some(Kind::Reschedule | Kind::Cancel));
    for (field, given, applies) in [
        (".event", expect.event.is_some(), picks),
        (".occurrence", expect.occurrence.is_some(), picks),
        (".start", !expect.start.is_empty(), places),
        (".window", expect.window.is_some(), places),
        (".minutes", expect.minutes.is_some(), places),
        (".series", !expect.series.is_empty(), creates),
        (".count", expect.count.is_some(), !expect.series.is_empty()),
        (".people", expect.people.is_some(), creates),
        (".calendar", expect.calendar.is_some(), creates),
        (".title_has", !expect.title_has.is_empty(), creates),
        (".title", expect.title.is_some(), creates),
        (".location", expect.location.is_some(), creates),
    ] {
        if strict && given && !applies {
            return flaw(field, "it would not be checked here; remove it, or use `changes`");
        }
    }
    let mut named: Vec<_> = expect.event.iter().map(|event| (".event".to_owned(), event)).collect();
    named.extend(expect.lists.iter().flatten().map(|event| (".lists".to_owned(), event)));
    for (index, change) in expect.changes.iter().flatten().enumerate() {
        let field = format!(".changes.{index}");
        check_change(change).or_else(|cause| flaw(&field, cause))?;
        named.extend(change.cancel.iter().chain(&change.update).map(|event| (field.clone(), event)));
    }
    match named.iter().find(|(_, event)| !exists(event)) {
        Some((field, _)) => flaw(field, "the calendar has no such event; indexes count from 0"),
        None => Ok(()),
    }
}

fn check_change(change: &Change) -> Result<(), &'static str> {
    let Change { occurrence, from, start, minutes, title, location, people, .. } = change;
    let edits = start.is_some() || minutes.is_some() || title.is_some() || location.is_some() || people.is_some();
    match (&change.cancel, &change.update, &change.create) {
        (Some(_), None, None) if edits => Err("`cancel` takes only `occurrence` or `from`"),
        (None, Some(_), None) if from.is_some() => Err("`from` goes only with `cancel`"),
        (None, None, Some(_)) if edits || occurrence.is_some() || from.is_some() => {
            Err("put the details inside `create`")
        }
        (Some(_), None, None) | (None, Some(_), None) | (None, None, Some(_)) => Ok(()),
        _ => Err("give one of `cancel`, `update` and `create`"),
    }
}
