//! Each mark in a step is one that the message gives, and each note, link, mark and calendar of the message is in a step.

use super::{Case, Held, values::invented};
use crate::{
    action::Cleared,
    draft::{Create, Op, Update},
    read::{
        Doubt,
        message::{Verb, is_notes, lexicon::is_reminder},
    },
    words::{among, folded},
};

/// The fields of [`Details`](crate::action::Details) that hold the user's text. The others take one of a few words.
pub(super) const TEXTS: [&str; 3] = ["description", "link", "optional_person"];

pub(super) fn check(case: &mut Case<'_>) -> Result<(), Doubt> {
    let text = case.text;
    let said: Vec<_> = text.extras.iter().flat_map(|extra| extra.details.fields()).collect();
    let steps: Vec<_> =
        case.drafts.iter().filter_map(|draft| draft.op.details()).flat_map(|details| details.fields()).collect();
    for (_, mark) in steps.iter().filter(|set| !TEXTS.contains(&&*set.0) && !said.contains(set)) {
        // "A private lesson" may or may not be private.
        let gives_it = |word: &str| {
            mark == word
                || mark == "confirmed" && word == "confirm"
                || mark == "tentative" && among!(word, pencil hold maybe)
        };
        let at = text.find(&text.all(), gives_it).ok_or_else(|| invented(mark.as_str().unwrap_or_default()))?;
        case.held[at] = case.held[at].max(Held::InSelector);
        case.doubts.extend((!among!(text.word(at), pencil hold)).then(Doubt::unverified));
    }
    case.drafts.iter().try_for_each(|draft| check_cleared(&draft.op, case))?;
    let places = case.drafts.iter().filter_map(|draft| match &draft.op {
        Op::Create(Create { place, .. }) | Op::Update(Update { place, .. }) => place.as_deref(),
        Op::Respond(answer) => answer.comment.as_deref(),
        _ => None,
    });
    let written: String =
        steps.iter().filter_map(|(_, value)| value.as_str()).chain(places).collect::<Vec<_>>().join("\n");
    for (field, value) in said.iter().filter(|_| case.writes()).collect::<Vec<_>>() {
        let own = value.as_str().unwrap_or_default();
        let is_held = match TEXTS.contains(&field.as_str()) {
            true => folded(&written).contains(folded(own).trim_end_matches('.')),
            false => steps.contains(&(field.clone(), value.clone())),
        };
        case.doubts.extend((!is_held).then(|| Doubt::new(format!("“{own}” is left out of {field}"))));
    }
    let names_one = case.drafts.iter().any(|draft| draft.op.calendars().next().is_some());
    match text.extras.iter().find_map(|extra| extra.calendar.as_ref()).filter(|_| !names_one && case.writes()) {
        Some(name) => Err(Doubt::new(format!("the calendar “{name}” is left out"))),
        None => Ok(()),
    }
}

/// Only what the message names is removed, and only by a verb that removes or replaces.
fn check_cleared(op: &Op, case: &Case<'_>) -> Result<(), Doubt> {
    let Op::Update(Update { cleared: Some(cleared), .. }) = op else { return Ok(()) };
    let text = case.text;
    let names_it = |word: &str| match cleared {
        Cleared::Reminders => is_reminder(word),
        Cleared::Description => is_notes(word),
        Cleared::Link => among!(word, link url),
        Cleared::Location => among!(word, location place room address),
    };
    let only_adds = |verb| matches!(verb, Verb::Add | Verb::Remind);
    let is_named = text.tokens.iter().chain(&text.lifted).any(|token| names_it(&token.word));
    if !is_named || text.clauses.iter().all(|clause| clause.verb().is_some_and(only_adds)) {
        return Err(Doubt::new("the message does not ask to remove that"));
    }
    Ok(())
}
