//! The rules for a copy and a swap.

use super::{Read, act::Act, selector};
use crate::{
    action::Which,
    draft::{Duplicate, Names, Op, Selector},
    read::message::{Message, Verb, Words},
    when::{Lead, Mention, Piece},
    words::{among, is_event_noun, is_generic_event},
};

/// "Copy the review to March 23".
pub(super) fn copy(act: &Act, text: &Message<'_>) -> Read {
    act.verb.filter(|&verb| verb == Verb::Copy)?;
    let times = text.times_in(&act.said());
    let goal = times.iter().find(|time| matches!(time.lead, Lead::To | Lead::For)).map_or(0, |goal| goal.core);
    let is_old = |time: &&Mention| {
        text.is_possessive(time) || time.core < goal || among!(text.before(time.tokens.start), my the)
    };
    let (old, new): (Vec<&Mention>, Vec<_>) = times.into_iter().partition(is_old);
    let (event, to) = (selector::read(act, text, &act.object, &old), text.phrase(&new, |_| false));
    Some(Ok(Op::Copy(Duplicate { event, to, calendar: None })))
}

/// "The same meeting as the review again on March 23".
pub(super) fn same_again(act: &Act, text: &Message<'_>) -> Read {
    let same = text.find(&act.object, |word| word == "same")?;
    let first = (same + 1..=same + 2).find(|&at| text.word(at) == "as")? + 1;
    let is_of_the_name = |&at: &usize| {
        text.word(at) != "again" && !text.is_mark(at) && text.time_from(at).is_none_or(|time| text.is_possessive(time))
    };
    let name: Words = (first..text.tokens.len()).take_while(is_of_the_name).collect();
    let mut new = text.times_in(&act.words);
    new.retain(|time| !name.contains(&time.core));
    let (event, to) = (selector::read(act, text, &name, &text.times_in(&name)), text.phrase(&new, |_| false));
    (!act.asks && !new.is_empty()).then_some(Ok(Op::Copy(Duplicate { event, to, calendar: None })))
}

/// "Swap the review and the demo", "swap my 2pm with my 3pm", "swap the Ann and Bo calls this week".
pub(super) fn swap(act: &Act, text: &Message<'_>) -> Read {
    act.verb.filter(|&verb| verb == Verb::Swap && !text.has(&act.words, |word| word == "replace"))?;
    let joints = |joint: &str| {
        Vec::from_iter(act.object.iter().copied().filter(|&at| text.word(at) == joint && !text.is_exact(at)))
    };
    let joint = match (&joints("and")[..], &joints("with")[..]) {
        (&[only], _) | ([], &[only]) => only,
        ([], several) => *several.iter().find(|&&at| among!(text.word(at + 1), the my) || text.is_time(at + 1))?,
        _ => return None,
    };
    let (left, right): (Words, Words) = act.object.iter().filter(|&&at| at != joint).partition(|&&at| at < joint);
    let [mut one, mut other] = [&left, &right].map(|words| selector::read(act, text, words, &text.times_in(words)));
    // "My calls with Ann and Bo".
    if let (Some(name), [_]) = (other.title.clone().filter(|_| right.len() == 1), &one.people[..]) {
        other = Selector { people: Names(vec![name]), ..one.clone() };
    }
    // A plural at the end, and the days after it, are said of both.
    let is_plural = |word: &&str| {
        word.strip_suffix('s').is_some_and(|one| is_event_noun(one) || is_generic_event(one) || one.ends_with('1'))
    };
    let noun = other.title.as_deref().and_then(|title| title.rsplit(' ').next()).filter(is_plural).map(String::from);
    let days = other.when.filtered(|time| time.is_day() || matches!(time.piece, Piece::Part(_)));
    let is_only_an_hour = one.title.is_none() && one.people.is_empty();
    if (noun.is_some() || is_only_an_hour) && !one.when.mentions().any(Mention::is_day) {
        one.when = days.and(&one.when);
    } else if other.title.is_none() && !other.when.mentions().any(Mention::is_day) {
        other.when = one.when.filtered(Mention::is_day).and(&other.when);
    }
    let noun = noun.filter(|noun| !one.title.as_ref().is_some_and(|title| title.ends_with(noun)));
    one.title = Some([one.title.take(), noun].into_iter().flatten().collect::<Vec<_>>().join(" "))
        .filter(|title| !title.is_empty());
    (one.which, other.which) = (one.which.filter(|&which| which != Which::All), None);
    Some(Ok(Op::Swap(one, other)))
}
