//! Names: "with Ann, Bo and Dr. Chen".

use super::{act::Act, words::run};
use crate::{
    draft::Names,
    read::message::{
        Message, Verb, Words,
        lexicon::{is_attending, is_courtesy, is_finite, is_reminder, is_role},
    },
    words::{among, classes, is_determiner, is_event_noun, is_function_word, is_generic_event, is_honorific},
};

classes! {
    fn is_self { me myself i }
    fn opens_topic { about regarding discuss }
    fn is_seeing { met meet catch caught talk talked speak spoken see seen sync }
}

/// The tokens of the list of people that begins at `start`.
pub(super) fn list_at(text: &Message<'_>, words: &[usize], start: usize) -> Words {
    run(words, start, |at| {
        let (before, word) = (text.before(at), text.word(at));
        let joins = matches!(word, "and" | "," | "&" | "-" | "'s" | "@")
            || word == "." && (is_honorific(before) || before.len() == 1);
        let is_name = text.is_capital(at) && (among!(word, will do an so) || word.len() == 1)
            || is_self(word)
            || is_determiner(word) && (at == start || before == "and");
        !joins && !is_name && (!text.is_content(at) || word == "invite")
    })
}

/// The names in such a list. "My wife", "the team" and "Alex's manager" are not names, but "my friend Sam" is Sam.
pub(super) fn names(text: &Message<'_>, list: &[usize]) -> Vec<String> {
    let name = |words: &[usize]| {
        let words = &words
            [words.iter().position(|&at| !text.is_mark(at))?..=words.iter().rposition(|&at| !text.is_mark(at))?];
        let is_owned = is_determiner(text.word(words[0])) && !text.is_capital(words[0]);
        let is_proper = |&at: &usize| text.is_capital(at) || text.is_address_of_a_name(at);
        let capitals = words.iter().position(is_proper).zip(words.iter().rposition(is_proper));
        let words = match capitals {
            Some((first, last)) if first == 0 || is_owned && is_role(text.word(words[first - 1])) => {
                &words[first..=last]
            }
            _ if is_owned || words.iter().filter(|&&at| !text.is_mark(at)).count() > 3 => return None,
            _ => words,
        };
        let is_common = |&at: &usize| {
            let word = text.word(at);
            is_self(word)
                || word == "'s"
                || is_reminder(word)
                || text.word(at + 1) == "'s"
                || is_generic_event(word)
                || is_event_noun(word) && word != "doctor"
                || is_role(word) && (words.len() == 1 || !text.is_capital(at))
                || !text.is_capital(at) && (is_courtesy(word) && word != "alexa" || is_function_word(word))
        };
        text.quote(words).filter(|_| !words.iter().any(is_common))
    };
    list.split(|&at| matches!(text.word(at), "and" | "," | "&")).filter_map(name).collect()
}

/// Everyone who is named after "with", "invite" or "meet". In "a call with HR about the row with Sam", Sam is no guest.
pub(in crate::read) fn guests(text: &Message<'_>, words: &[usize]) -> Vec<String> {
    let introduces = |&at: &usize| match text.word(at) {
        "with" | "invite" | "inviting" | "met" => true,
        "add"
            if matches!(text.before(at), "," | "and")
                && at > words[0]
                && text.is_content(at + 1)
                && list_at(text, words, at + 1).last() == words.last() =>
        {
            true
        }
        "w" | "meet" | "add" | "include" => {
            text.is_name(at + 1) && at > words[0] || text.word(at) == "meet" && text.is_name(at + 1)
        }
        "/" => text.before(at) == "w",
        "meeting" => text.is_name(at + 1) && among!(text.before(at), am im be),
        "are" | "is" => among!(text.before(at), attendees attendee guests),
        // "For Dan and me".
        "for" | "between" => list_at(text, words, at + 1)
            .iter()
            .any(|&at| is_self(text.word(at)) && [text.before(at), text.word(at + 1)].contains(&"and")),
        _ => false,
    };
    let first = words.iter().copied().find(introduces).unwrap_or(0);
    let is_topic = |&&at: &&usize| {
        opens_topic(text.word(at)) && at > first || text.word(at) == "for" && among!(text.before(at), prep prepare)
    };
    let topic = words.iter().find(is_topic).map_or(usize::MAX, |&at| at);
    let is_in_topic = |at: usize| at > topic && text.word(at) == "with" && (topic..at).all(|at| !text.is_time(at));
    let lists = words.iter().copied().filter(|at| introduces(at) && !is_in_topic(*at));
    lists.flat_map(|at| names(text, &list_at(text, words, at + 1))).collect()
}

/// Who "him", "her" or "them" is: a guest or the subject in one of the `clauses`.
pub(super) fn mentioned<'w>(text: &Message<'_>, clauses: impl IntoIterator<Item = &'w Words>) -> Names {
    let subject = |clause: &Words| {
        let list = list_at(text, clause, *clause.first()?);
        let verb =
            clause.iter().position(|&at| is_finite(text.word(at)) || among!(text.word(at), need just couldnt doesnt));
        Some(names(text, list.get(..verb?)?))
    };
    let named =
        |clause: &Words| Some(guests(text, clause)).filter(|names| !names.is_empty()).or_else(|| subject(clause));
    Names(clauses.into_iter().filter_map(named).find(|names| !names.is_empty()).unwrap_or_default())
}

/// Whether the object opens with the guests: "invite Bo to lunch", "send an invite to Bo".
pub(super) fn open_the_object(act: &Act, text: &Message<'_>) -> bool {
    let is_sent_to = |&first: &usize| text.word(first) == "to" && among!(text.before(first), invite invitation out);
    act.verb == Some(Verb::Invite) || act.object.first().is_some_and(is_sent_to)
}

/// The guests of a new event. In "I haven't met with Olga in a while. Book an hour at 3" they are in the background.
pub(super) fn invited(act: &Act, text: &Message<'_>, said: &[usize]) -> Names {
    let outside_title: Words = said.iter().copied().filter(|&at| !text.is_exact(at)).collect();
    let opening =
        act.object.first().filter(|_| open_the_object(act, text)).map(|&at| at + usize::from(text.word(at) == "to"));
    let mut found = guests(text, &outside_title);
    found.extend(opening.into_iter().flat_map(|at| names(text, &list_at(text, said, at))));
    if found.is_empty() {
        found = guests(text, said);
    }
    if found.is_empty() {
        let points_to_them = text.has(said, |word| among!(word, him her them));
        found = mentioned(text, act.background().filter(|clause| points_to_them || text.has(clause, is_seeing))).0;
    }
    let tell_who_comes = act.asides.iter().filter(|clause| text.has(clause, is_attending) && !text.is_bad_news(clause));
    found.extend(mentioned(text, tell_who_comes).0);
    let mut seen = std::collections::HashSet::new();
    found.retain(|guest| seen.insert(guest.clone()));
    Names(found)
}
