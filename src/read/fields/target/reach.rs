//! How many events, and how much of a series, the words for a target take in.

use crate::{
    action::{Scope, Which},
    read::{
        fields::is_bound,
        lexicon::{is_asking, is_courtesy},
        text::Text,
    },
    when::{Lead, Mention},
    words::{among, is_determiner},
};

/// Whether a time is the first of many: "starting Monday", "from 2pm onwards".
fn goes_on(text: &Text<'_>, mention: &Mention) -> bool {
    let next = mention.tokens.end;
    mention.is_day() && among!(text.word(mention.tokens.start), starting beginning)
        || among!(text.word(next), on onward onwards)
            && !text.is_time(next)
            && !text.is_content(next + 1)
            && !is_determiner(text.word(next + 1))
}

/// The times of a target as a phrase. "All my meetings from Monday" are Monday's, but "all yoga from Monday" goes on.
pub(super) fn phrase(text: &Text<'_>, times: &[&Mention], which: Option<Which>, is_named: bool) -> Option<String> {
    let is_clock = times.first().is_some_and(|first| first.is_clock());
    let is_open =
        times.iter().any(|mention| goes_on(text, mention)) || which == Some(Which::All) && (is_named || is_clock);
    text.phrase(times, |lead| if lead == Lead::From { is_open } else { is_bound(lead) })
}

/// Whether a name speaks of several occurrences: "the lessons", "each class". A bare "piano lessons" may be a title.
pub(super) fn names_occurrences(text: &Text<'_>, name: &[usize]) -> bool {
    let is_definite =
        text.has(name, |word| among!(word, the my our)) || text.times.iter().any(|day| text.is_possessive(day));
    is_definite && text.has(name, |word| among!(word, lessons classes sessions standups practices syncs))
        || text.has(name, |word| among!(word, remaining recurring each))
}

/// How much of a series the words of an act mean.
pub(super) fn scope(text: &Text<'_>, words: &[usize], times: &[&Mention]) -> Option<Scope> {
    let is_dated = !times.is_empty();

    let starts = |mention: &&Mention| mention.is_day() && goes_on(text, mention);
    let is_lasting = times.iter().any(starts) || text.has(words, |word| among!(word, permanently forever));
    let onward = is_lasting
        || text.has_pair(words, |first, second| match first {
            "and" => among!(second, following subsequent later) || is_dated && among!(second, all future every),
            "all" => among!(second, following subsequent later),
            "from" => among!(second, now then here),
            _ => matches!((first, second), ("going", "forward") | ("for", "good")),
        });
    let whole = words.iter().any(|&at| text.word(at) == "series" && !text.tokens[at].capital)
        || text.has_pair(words, |first, second| {
            among!(first, all every) && among!(second, occurrence occurrences instance instances)
        });
    let once = text.has_pair(words, |first, second| first == "this" && among!(second, once time occurrence));
    match () {
        () if onward => Some(Scope::Following),
        () if whole => Some(Scope::Series),
        () => once.then_some(Scope::This),
    }
}

/// The word of order that stands before the event's name, as in "my next" and "all future", and where it is.
pub(super) fn order(text: &Text<'_>, words: &[usize]) -> Option<(usize, Which)> {
    let leads_up = |&&at: &&usize| {
        let word = text.word(at);
        !text.is_content(at)
            || is_courtesy(word)
            || is_asking(word) && word != "all"
            || among!(word, back up forward out off time length duration very)
    };
    let candidates = words.iter().take(words.iter().take_while(leads_up).count() + 1);
    candidates.filter(|&&at| !text.is_exact(at)).find_map(|&at| Some((at, order_at(text, words, at)?)))
}

fn order_at(text: &Text<'_>, words: &[usize], at: usize) -> Option<Which> {
    let next = text.word(at + 1);
    let opens_title = at > 0 && text.is_capital(at) && text.is_capital(at + 1);
    match text.word(at) {
        // "The all hands" is a title.
        "all" if among!(next, hands staff company) || next == "-" || among!(text.before(at), the my our) => None,
        "both" if text.has(words, |word| word == "and") || !text.has(words, |word| word.ends_with('s')) => None,
        "all" | "every" | "both" => Some(Which::All),
        _ if opens_title => None,
        "first" | "1st" | "earliest" => Some(Which::First),
        "second" | "2nd" => Some(Which::Second),
        "third" | "3rd" => Some(Which::Third),
        "final" | "latest" if among!(next, exam exams review presentation) => None,
        "last" | "final" | "latest" => Some(Which::Last),
        "next" => Some(Which::Next),
        _ => None,
    }
}

/// Whether a plural means all such events. "One of my meetings" does not.
pub(super) fn is_all(text: &Text<'_>, words: &[usize]) -> bool {
    let is_plural = |&at: &usize| {
        among!(text.word(at), meetings events appointments calls ones) && !text.is_exact(at)
            || text.word(at) == "future" && !text.tokens[at].capital && !among!(text.before(at), the my a)
    };
    let picks_from = |&at: &usize| {
        text.word(at) == "of"
            && !among!(text.before(at), all rest both rid each)
            && words.iter().any(|later| *later > at && is_plural(later))
    };
    let is_some = words.iter().any(picks_from) || text.has(words, |word| among!(word, some few couple either several));
    words.iter().any(is_plural) && !is_some
}
