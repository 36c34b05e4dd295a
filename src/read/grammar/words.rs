//! What several rules do to the words of an act.

use crate::{
    read::message::{Message, Words, lexicon::is_courtesy, verb_at},
    words::{among, classes, is_calendar, is_determiner, is_function_word, is_generic_event},
};

classes! {
    /// Words beside "it" that name no other event.
    fn names_nothing {
        down one ones all future upcoming away off back up forward need want time start end date length event entry get
        happen
    }

    fn leads_to_a_calendar { to on in into onto from off of out }
    fn ends_a_place { with for to about instead called titled named regarding }
}

/// Whether a request points back at something: "cancel it", "add that to my calendar", "cancel all future ones".
pub(super) fn points_back(text: &Message<'_>, body: &[usize]) -> bool {
    let words = text.without_times(body);
    let is_empty = |&at: &usize| {
        let word = text.word(at);
        !text.is_content(at) || is_calendar(word) || is_courtesy(word) || names_nothing(word)
    };
    let opens =
        words.iter().find(|&&at| !is_courtesy(text.word(at)) && !text.is_mark(at)).map_or("", |&at| text.word(at));
    let is_that_event =
        matches!(words[..], [_, noun, ..] if is_generic_event(text.word(noun)) && words[2..].iter().all(is_empty));
    match opens {
        "it" | "its" | "them" => true,
        "that" | "this" | "those" => is_that_event || words.iter().all(is_empty),
        // "Move to Tuesday" and "add to my calendar" leave out the "it"; "clear my calendar" does not.
        _ => {
            let names_a_time = text.times_in(body).first().is_some_and(|first| text.word(first.tokens.start) != "to");
            let is_object = |word: &str| word == "one" || is_calendar(word) && !leads_to_a_calendar(opens);
            words.iter().all(is_empty) && !names_a_time && !text.has(&words, is_object)
        }
    }
}

/// Leaves out "to my calendar", "please" and "for me".
pub(super) fn without_padding(text: &Message<'_>, words: &[usize]) -> Words {
    let mut padding = Words::new();
    for &at in words.iter().filter(|&&at| !text.is_exact(at)) {
        let (word, before) = (text.word(at), text.before(at));
        let is_owned =
            among!(before, my our) || before == "'s" || before == "the" && leads_to_a_calendar(text.two_before(at));
        if is_calendar(word) && (is_owned || !among!(word, schedule agenda)) {
            let start =
                at - usize::from(at > 1 && among!(before, personal work main) && is_determiner(text.two_before(at)));
            let leads = |&at: &usize| is_determiner(text.word(at)) || leads_to_a_calendar(text.word(at));
            padding.extend((start.saturating_sub(3)..start).rev().take_while(leads).chain(start..=at));
            // "Mark my calendar with yoga".
            padding.extend(
                (text.word(at + 1) == "with" && !leads_to_a_calendar(text.two_before(start))).then_some(at + 1),
            );
        } else if among!(word, please pls plz thanks thank kindly um uh) || (before, word) == ("thank", "you") {
            padding.push(at);
        } else if matches!((before, word), ("for", "me" | "us") | ("as", "well")) {
            padding.extend([at - 1, at]);
        }
    }
    words.iter().copied().filter(|at| !padding.contains(at)).collect()
}

/// Leaves out the marks and small words at either end.
pub(super) fn trimmed<'w>(text: &Message<'_>, words: &'w [usize]) -> &'w [usize] {
    let is_loose = |at: usize| {
        let word = text.word(at);
        // "Room 4A".
        let is_name =
            text.is_capital(at) && at > 0 && (among!(word, will it us) || text.tokens[at].glued && word == "a");
        is_function_word(word) && !is_name || text.is_mark(at) && !"#()$+".contains(word) && word.is_ascii()
    };
    let ends_well = |&at: &usize| {
        let (before, word) = (text.before(at), text.word(at));
        !is_loose(at) && !among!(word, ok okay) || word == "'s" || word == "in" && matches!(before, "-" | "check")
    };
    let start = words.iter().position(|&at| !is_loose(at)).unwrap_or(words.len());
    &words[start..words.iter().rposition(ends_well).map_or(start, |last| start.max(last + 1))]
}

/// The run of neighbouring tokens from `start` on, up to one that `ends` it.
pub(super) fn run(words: &[usize], start: usize, ends: impl Fn(usize) -> bool) -> Words {
    (start..).take_while(|at| words.contains(at) && !ends(*at)).collect()
}

/// Takes "at Luigi's" or "in room 4" out of `words`.
pub(super) fn take_place(text: &Message<'_>, words: &mut Words) -> Option<String> {
    let opens = |&at: &usize| {
        let next = text.word(at + 1);
        let is_particle = among!(text.before(at), check drop sit look dial sign log) || text.before(at) == "-";
        words.contains(&(at + 1))
            && !text.is_exact(at)
            && !is_particle
            && match text.word(at) {
                "at" => true,
                // ", Meeting Room 2".
                "," => {
                    text.is_capital(at + 1)
                        && words.iter().rev().take_while(|&&own| own > at).count() <= 3
                        && (at + 1..at + 3).any(|at| among!(text.word(at), room boardroom))
                }
                "@" => !text.tokens[at + 1].glued,
                "in" => text.is_capital(at + 1) || among!(next, the room my conference building),
                word => among!(word, on via over) && among!(next, zoom teams skype),
            }
    };
    let start = words.iter().copied().find(opens)?;
    let goes_on = |at| text.word(at) == "and" && (!text.is_content(at + 1) || verb_at(text, at + 1).is_some());
    let place = run(words, start + 1, |at| ends_a_place(text.word(at)) || text.is_exact(at) || goes_on(at));
    let last = *trimmed(text, &place).last()?;
    words.retain(|at| *at != start && !place.contains(at));
    text.quote(&(start + 1..=last).collect::<Words>())
}
