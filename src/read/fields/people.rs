//! Names: "with Ann, Bo and Dr. Chen".

use super::run;
use crate::{
    read::{
        lexicon::{is_courtesy, is_finite, is_role},
        text::{Text, Words},
    },
    words::{Kind, among, is_determiner, is_event_noun, is_function_word, is_generic_event, is_honorific},
};

/// The tokens of the list of people that begins at `start`.
pub(super) fn list_at(text: &Text<'_>, words: &[usize], start: usize) -> Words {
    let ends = |at: usize| {
        let (word, token) = (text.word(at), &text.tokens[at]);
        let joins = matches!(word, "and" | "," | "&" | "-" | "'s")
            || word == "." && (is_honorific(text.before(at)) || text.before(at).len() == 1);
        let is_name = token.capital && word != "i" && (among!(word, will do an so) || word.len() == 1)
            || among!(word, me myself i)
            || is_determiner(word) && (at == start || among!(text.before(at), and));
        !joins
            && !is_name
            && (token.kind == Kind::Mark || is_function_word(word) || text.is_time(at) || word == "invite")
    };
    run(words, start, ends)
}

/// The names in such a list. "My wife" and "the team" are not names.
pub(super) fn names(text: &Text<'_>, list: &[usize]) -> Vec<String> {
    let name = |words: &[usize]| {
        let first = *words.first()?;
        let owned = is_determiner(text.word(first)) && !text.tokens[first].capital;
        // "My friend Sam" is Sam, and "Sam regarding" ends with the capitals.
        let capitals = words
            .iter()
            .position(|&at| text.tokens[at].capital)
            .filter(|&index| !owned || index > 1 && is_role(text.word(words[index - 1])));
        let words = match capitals {
            Some(index) if index == 0 || owned => {
                &words[index..=words.iter().rposition(|&at| text.tokens[at].capital)?]
            }
            _ if owned || words.iter().filter(|&&at| !text.is_mark(at)).count() > 3 => return None,
            _ => words,
        };
        // "Alex's manager" is not Alex.
        let is_an_owner = |&last: &usize| text.word(last) == "'s" || text.word(last + 1) == "'s";
        if words.last().is_some_and(is_an_owner) {
            return None;
        }
        let is_common = |&at: &usize| {
            let word = text.word(at);
            is_role(word) && words.len() == 1
                || among!(word, me myself i status)
                || is_generic_event(word)
                || is_event_noun(word) && word != "doctor"
                || !text.tokens[at].capital && (is_role(word) || is_courtesy(word) && word != "alexa")
        };
        let words = words
            .strip_suffix(&[*words.last()?])
            .filter(|_| words.last().is_some_and(|&at| text.is_mark(at)))
            .unwrap_or(words);
        text.quote(words).filter(|_| !words.iter().any(is_common))
    };
    list.split(|&at| matches!(text.word(at), "and" | "," | "&")).filter_map(name).collect()
}

/// Everyone who is named after "with", "invite" or "meet".
pub(super) fn guests(text: &Text<'_>, words: &[usize]) -> Vec<String> {
    let introduces = |&at: &usize| {
        let is_capital = text.is_capital(at + 1);
        among!(text.word(at), with invite inviting)
            || text.word(at) == "w" && is_capital
            || text.word(at) == "/" && text.before(at) == "w"
            || among!(text.word(at), meet meeting)
                && is_capital
                && (among!(text.word(at), meet) || among!(text.before(at), am im be to))
            || text.word(at) == "met"
            || among!(text.word(at), are is) && among!(text.before(at), attendees attendee guests)
            || text.word(at) == "and" && among!(text.before(at), me myself) && among!(text.two_before(at), for between)
    };
    // "For Dan and me".
    let includes_me = |&at: &usize| {
        among!(text.word(at), for between)
            && list_at(text, words, at + 1)
                .last()
                .is_some_and(|&last| among!(text.word(last), i me myself) && text.before(last) == "and")
    };
    // In "a call with HR about the issue with Sam" and "prep for my call with Sam", Sam is no guest.
    let opens_topic = |(index, &at): (usize, &usize)| match text.word(at) {
        "about" | "regarding" | "discuss" => words[..index].iter().any(introduces),
        "for" | "on" => among!(text.before(at), prep prepare preparation debrief) && is_determiner(text.word(at + 1)),
        _ => false,
    };
    let topic = words.iter().enumerate().position(opens_topic).map_or(usize::MAX, |index| words[index]);
    let is_in_topic = |at: usize| at > topic && text.word(at) == "with" && (topic..at).all(|at| !text.is_time(at));
    words
        .iter()
        .copied()
        .filter(|at| (introduces(at) || includes_me(at)) && !is_in_topic(*at))
        .flat_map(|at| names(text, &list_at(text, words, at + 1)))
        .collect()
}

/// Who "him", "her" or "them" is: someone named in one of the `asides`.
pub(super) fn mentioned(text: &Text<'_>, asides: &[Words]) -> Vec<String> {
    let subject = |aside: &Words| {
        let list = list_at(text, aside, *aside.first()?);
        let is_verb = |word: &str| is_finite(word) || among!(word, need just couldnt doesnt);
        let verb = aside.iter().position(|&at| is_verb(text.word(at))).filter(|&verb| verb <= list.len())?;
        Some(names(text, &list[..verb]))
    };
    asides
        .iter()
        .map(|aside| {
            Some(guests(text, aside)).filter(|names| !names.is_empty()).or_else(|| subject(aside)).unwrap_or_default()
        })
        .find(|names| !names.is_empty())
        .unwrap_or_default()
}

pub(super) fn field(names: &[String]) -> Option<String> {
    Some(names.join(", ")).filter(|names| !names.is_empty())
}
