//! The guests of a new event.

use std::collections::HashSet;

use super::people::{self, list_at, names};
use crate::{
    read::{
        lexicon::{Verb, is_negation},
        syntax::Act,
        text::{Text, Words},
    },
    words::among,
};

pub(super) fn read(act: &Act, text: &Text<'_>, said: &[usize]) -> Vec<String> {
    let outside_title: Words = said.iter().copied().filter(|&at| !text.is_exact(at)).collect();
    let mut guests = [people::guests(text, &outside_title), invited(act, text, said)].concat();
    if guests.is_empty() {
        guests = people::guests(text, said);
    }
    if guests.is_empty() {
        guests = from_background(act, text, said);
    }
    guests.extend(act.asides.iter().flat_map(|aside| attending(text, aside)));
    let mut seen = HashSet::new();
    guests.retain(|guest| seen.insert(guest.clone()));
    guests
}

/// Whether the object opens with the guests: "invite Bo to lunch", "send an invite to Bo".
pub(super) fn open_the_object(act: &Act, text: &Text<'_>) -> bool {
    let is_sent_to = |&first: &usize| text.word(first) == "to" && among!(text.before(first), invite invitation out);
    act.verb == Some(Verb::Invite) || act.object.first().is_some_and(is_sent_to)
}

/// Those who open the object, and those after "add" or "include".
fn invited(act: &Act, text: &Text<'_>, said: &[usize]) -> Vec<String> {
    let opening =
        act.object.first().filter(|_| open_the_object(act, text)).map(|&at| at + usize::from(text.word(at) == "to"));
    let added = said.iter().filter(|&&at| among!(text.word(at), add include) && text.is_name(at + 1)).map(|at| at + 1);
    opening.into_iter().chain(added).flat_map(|at| names(text, &list_at(text, said, at))).collect()
}

/// "I haven't met with Olga in a while. Book an hour on Friday at 3".
fn from_background(act: &Act, text: &Text<'_>, said: &[usize]) -> Vec<String> {
    let is_about_guests = |words: &&Words| {
        text.has(
            words,
            |word| among!(word, met meet catch caught talk talked speak spoken see seen sync prepare discuss),
        ) || text.has(said, |word| among!(word, him her them))
    };
    people::mentioned(text, &act.background().filter(is_about_guests).cloned().collect::<Vec<_>>())
}

/// "Faith from accounts and Sanjay will be there".
fn attending(text: &Text<'_>, clause: &[usize]) -> Vec<String> {
    let has = |class: fn(&str) -> bool| text.has(clause, class);
    let attends = has(|word| among!(word, there attending attend joining join))
        && has(|word| among!(word, will are is))
        && !has(is_negation);
    let opens_name =
        |&&at: &&usize| attends && text.is_name(at) && (at == clause[0] || matches!(text.before(at), "and" | ","));
    clause.iter().filter(opens_name).flat_map(|&at| names(text, &list_at(text, clause, at))).collect()
}
