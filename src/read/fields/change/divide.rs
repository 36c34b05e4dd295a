//! Which times of a move say where the event is, and which where it goes.

use super::is_harmless;
use crate::{
    read::{lexicon::is_courtesy, syntax::Act, text::Text},
    when::{Lead, Mention, Piece},
    words::{among, is_generic_event},
};

/// Where the new time begins among the `times` of the request's own clause; past their end if none is new.
pub(super) fn first_new(times: &[&Mention], act: &Act, text: &Text<'_>) -> usize {
    let replaced = times.iter().position(|mention| mention.lead == Lead::Instead);
    let found = match replaced {
        // "Instead of Tuesday, make it Wednesday".
        Some(0) => (1..times.len()).find(|&index| !times[index - 1].adjoins(times[index])),
        _ => {
            let end = replaced.unwrap_or(times.len());
            (0..end).find(|&index| opens_new(times, index, act, text)).or_else(|| unmarked_new(times, end, act, text))
        }
    };
    found.unwrap_or(times.len())
}

/// Whether the words mark a time as the new one.
fn opens_new(times: &[&Mention], index: usize, act: &Act, text: &Text<'_>) -> bool {
    let mention = times[index];
    let (opening, next) = (text.word(mention.tokens.start), mention.tokens.end);
    let leads_to = opening == "to"
        || matches!(mention.lead, Lead::To | Lead::Ending)
        || mention.lead == Lead::Until && opening != "-";
    // In "from 2 to 3 to Friday" the first "to" ends a range.
    let ends_range = times[..index].last().is_some_and(|before| before.lead == Lead::From && before.is_clock())
        && mention.is_clock()
        && times[index + 1..].iter().any(|later| later.lead == Lead::To);
    // "Make it run from 6 to 9".
    let runs_from = mention.lead == Lead::From
        && says_how_it_goes(mention, text)
        && text.has(&act.words, |word| among!(word, have make it));
    // "My 30 minute meeting".
    let describes = mention.lead == Lead::None && text.is_content(next) && !is_harmless(text.word(next));
    let measures = match mention.piece {
        Piece::Shift(_) | Piece::Growth(_) | Piece::SameTime | Piece::FreeSlot => true,
        Piece::Amount(_) => mention.lead != Lead::From && !describes,
        _ => false,
    };
    // "Make the party 2 to 6 pm".
    let opens_range = mention.lead == Lead::None
        && mention.is_clock()
        && matches!(times[index + 1..], [end, ..] if mention.adjoins(end) && end.is_clock())
        && text.has(&act.words, |word| word == "make")
        && text.is_content(mention.core.saturating_sub(1))
        && !among!(text.before(mention.core), make);
    leads_to && !ends_range || opens_range || runs_from || measures || text.before(mention.tokens.start) == "to"
}

/// With no "to", only the last run of times before `end` can be the new one: "for Saturday", "at 1pm".
fn unmarked_new(times: &[&Mention], end: usize, act: &Act, text: &Text<'_>) -> Option<usize> {
    let opens_run =
        |&index: &usize| index == 0 || !times[index - 1].adjoins(times[index]) || times[index].lead == Lead::For;
    let index = (0..end).rfind(opens_run)?;
    let first = times[index];
    let said_outright = end < times.len()
        || act.corrects
        || act.indirect && act.details.is_empty()
        || text.has(&act.words, |word| among!(word, instead make set));
    let is_last = !act.object.iter().any(|&at| at > first.core && text.is_content(at) && !is_courtesy(text.word(at)))
        && text.times_in(&act.details.concat()).is_empty();
    // In "move my meeting at 1pm" the time is all that names the event.
    let is_named = act.object.iter().any(|&at| text.is_content(at) && !is_generic_event(text.word(at)));
    let has_clock = times[index..].iter().any(|mention| mention.is_clock());
    let is_new = first.lead == Lead::For || first.lead != Lead::From && is_named && has_clock;
    (said_outright || is_last && is_new).then_some(index)
}

/// Whether a verb comes before the time: "so that it runs from 6", "it's until 9".
pub(super) fn says_how_it_goes(mention: &Mention, text: &Text<'_>) -> bool {
    let start = mention.tokens.start;
    // "My run from 6" and "Friday's run from 6" are events.
    let is_noun = among!(text.two_before(start), my the our that) || text.is_time(start.saturating_sub(2));
    text.before(start) == "'s" || among!(text.before(start), is be run runs go goes last lasts) && !is_noun
}

/// Splits off what follows "instead of" or, ahead of "to", "from". The rest are the new times.
pub(super) fn replaced<'m>(times: &[&'m Mention], text: &Text<'_>) -> (Vec<&'m Mention>, Vec<&'m Mention>) {
    let (mut old, mut new) = (Vec::<&Mention>::new(), Vec::new());
    for &mention in times {
        let ends_its_range = |next: &&Mention| {
            next.core > mention.core && matches!(next.lead, Lead::To | Lead::Until) && next.is_clock()
        };
        let is_old = match mention.lead {
            Lead::Instead => true,
            Lead::To => false,
            Lead::From if says_how_it_goes(mention, text) => false,
            Lead::From if new.is_empty() => times.iter().any(|next| next.lead == Lead::To),
            Lead::From => !times.iter().any(ends_its_range),
            _ => old.last().is_some_and(|before| before.adjoins(mention)),
        };
        if is_old { old.push(mention) } else { new.push(mention) }
    }
    (old, new)
}
