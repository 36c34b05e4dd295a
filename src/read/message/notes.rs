//! The rules for an event's notes. They are text, whatever they say.

use std::{iter::once, ops::Range};

use super::{
    Message,
    extras::{Found, is_notes},
};
use crate::{
    action::Details,
    when::{Mention, mentions},
    words::{Kind, among, is_determiner},
};

/// How many tokens may name the event between "a note" and its text.
const REACH: usize = 16;

fn found(text: &Message<'_>, notes: Range<usize>, tokens: impl IntoIterator<Item = Range<usize>>) -> Option<Found> {
    let description = match notes.len() {
        0 => None,
        1 => text.quote(&[notes.start]),
        _ => Some(text.source[text.tokens[notes.start].bytes.start..text.tokens[notes.end - 1].bytes.end].to_owned()),
    };
    Found::details(Details { description: Some(description?), ..Details::default() }, tokens)
}

/// "…, note: bring the slides", "add a note to the review saying that it is moved".
pub(super) fn after_a_cue(text: &Message<'_>, cue: usize) -> Option<Found> {
    (is_notes(text.word(cue)) && !among!(text.before(cue), my to)).then_some(())?;
    let (end, names_an_event) = (text.tokens.len(), among!(text.word(cue + 1), to on in into onto for of));
    let opens_the_text = |&at: &usize| match text.word(at) {
        ":" | "-" => text.tokens.get(at + 1).is_some_and(|next| !next.glued) && (text.word(at) == ":" || at == cue + 1),
        "saying" | "says" => true,
        "that" => {
            (text.word(cue) == "note" && text.before(cue) == "a" || text.two_before(cue) == "to")
                && cue > 1
                && text.word(at + 1) != "says"
                && !among!(text.before(at), to on)
        }
        _ => text.tokens[at].kind == Kind::Quoted && (at + 1 == end || at == cue + 1),
    };
    let opener = (cue + 1..end.min(cue + if names_an_event { REACH } else { 3 })).find(opens_the_text)?;
    let is_quoted = |at: usize| text.tokens.get(at).is_some_and(|token| token.kind == Kind::Quoted);
    let first = opener + usize::from(!is_quoted(opener));
    let first = first + usize::from(matches!(text.word(first), ":" | "that") && text.word(opener) != ":");
    let notes = first..if is_quoted(first) { first + 1 } else { end };
    let opener = opener - usize::from(among!(text.before(opener), that which to) && opener > cue + 1);
    let is_filler = |at: usize| !text.is_content(at) || is_notes(text.word(at)) || among!(text.word(at), invite self);
    let start = text.lead_up(cue, |word| among!(word, following in));
    if !(cue + 1..opener).all(is_filler) || (cue + 1..opener).any(|at| text.word(at) == "it") {
        return found(text, notes.clone(), [start..cue + 1, opener..notes.end]);
    }
    // "Make a note: dentist on Friday at 3" is a booking.
    let has_a_time = |tokens: Range<usize>| {
        mentions(&text.tokens[tokens], false).iter().any(|time| time.is_clock() || time.is_day())
    };
    let is_all = !has_a_time(0..start) && notes.end == end && has_a_time(notes.clone());
    found(text, notes.clone(), once(start..notes.end)).filter(|_| !is_all)
}

/// "Add bring the slides to the notes of the review", "add bring the slides to the review's notes".
pub(super) fn before_a_cue(text: &Message<'_>, cue: usize) -> Option<Found> {
    (is_notes(text.word(cue)) && text.before(cue) != "my").then_some(())?;
    let verb = text.opening_verb().filter(|&verb| among!(text.word(verb), add put))?;
    let to = (verb + 2..cue).rfind(|&at| among!(text.word(at), to in into) && is_determiner(text.word(at + 1)))?;
    let field = match text.word(cue + 1) {
        "of" | "for" | "on" if to + 2 == cue => cue - 1..cue + 2,
        "" | "." if to + 2 < cue => cue - usize::from(text.before(cue) == "'s")..cue + 1,
        _ => return None,
    };
    // "Add yoga to the agenda for Friday" is a booking.
    let names_an_event =
        text.names_more_than_a_time(to..field.start) || text.names_more_than_a_time(field.end..text.tokens.len());
    found(text, verb + 1..to, [verb + 1..to, field]).filter(|_| names_an_event)
}

/// ", dial-in +1 646 555 0100 code 4432", "confirmation number XK42PQ".
pub(super) fn numbers_to_dial(text: &Message<'_>, cue: usize) -> Option<Found> {
    let opens = among!(text.word(cue), dial dialin passcode pin conf confirmation)
        || (text.word(cue), text.word(cue + 1)) == ("meeting", "id");
    (opens && cue > 1).then_some(())?;
    let times = mentions(&text.tokens[cue..], false);
    let is_a_time = |time: &&Mention| time.tokens.clone().any(|at| text.tokens[cue + at].kind == Kind::Word);
    let end = times.iter().find(is_a_time).map_or(text.tokens.len(), |time| cue + time.tokens.start);
    let is_digits = |at: usize| matches!(text.tokens[at].kind, Kind::Digits(_));
    let belongs = |&at: &usize| {
        !text.written(at).contains(char::is_lowercase)
            || among!(text.word(at), in number no code id pin passcode access is seat)
    };
    let last = (cue + 1..end).take_while(belongs).filter(|&at| !text.is_mark(at) || text.word(at) == "#").last()?;
    found(text, cue..last + 1, once(text.lead_up(cue, |_| false)..last + 1)).filter(|_| (cue..=last).any(is_digits))
}

/// "Decline it and say that I am away", "accept, and tell Bo I will be late".
pub(super) fn comment(text: &Message<'_>, cue: usize) -> Option<Found> {
    let first = match (text.word(cue), text.word(cue + 2)) {
        _ if cue < 2 => return None,
        ("say" | "saying", _) => cue + 1,
        ("tell" | "telling", _) => cue + 2,
        ("let", "know") => cue + 3,
        _ => return None,
    };
    let (first, end) = (first + usize::from(matches!(text.word(first), "that" | ":")), text.tokens.len());
    let is_the_answer = among!(text.word(first), yes no maybe) && among!(text.word(first + 1), to for);
    found(text, first.min(end)..end, once(text.lead_up(cue, |_| false)..end)).filter(|_| !is_the_answer)
}
