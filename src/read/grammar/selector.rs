//! The words that pick out existing events: their guests, their title, their time, their order and their series.

use super::{
    act::Act,
    people,
    words::{trimmed, without_padding},
};
use crate::{
    action::{Scope, Which},
    draft::{Names, Selector},
    read::message::{
        Message, Verb, Words,
        lexicon::{is_courtesy, is_extent, is_finite, is_frame, is_negation, is_subject, is_surrounding},
    },
    when::{Lead, Mention, Part, Piece},
    words::{among, classes, is_calendar, is_determiner, is_event_noun, is_generic_event},
};

classes! {
    fn is_plural { meetings events appointments calls ones holds }
    fn is_occurrences { lessons classes sessions standups practices syncs }
    fn is_some { some few couple either several }
}

/// The events that a change is for, from the `words` and `times` that describe them.
pub(super) fn read(act: &Act, text: &Message<'_>, words: &[usize], times: &[&Mention]) -> Selector {
    let words = without_padding(text, &text.without_times(words));
    let words = if act.indirect { name_in_prose(act, text, words) } else { words };
    let is_noise =
        |word: &str| is_surrounding(word) || act.indirect && (is_frame(word) || is_negation(word) || word == "no");
    let mut found = describe(text, &words, times, is_noise);
    let is_named = found.title.as_deref().is_some_and(|title| !title.split(' ').all(is_generic_event));
    let names_nothing =
        found.title.as_deref().is_none_or(|title| Part::named(title).is_some()) && found.people.is_empty();
    let is_a_calendar =
        text.has(&act.object, is_calendar) && !times.is_empty() && !text.has(&act.object, |word| among!(word, it that));
    if text.has(&act.words, |word| word == "everything")
        || names_nothing && (act.verb == Some(Verb::Clear) || is_a_calendar)
    {
        found.which.get_or_insert(Which::All);
    }
    // "All my meetings from Monday" are Monday's, but "all yoga from Monday" goes on.
    let from_a_clock = times.first().is_some_and(|first| first.is_clock());
    let is_open =
        times.iter().any(|time| goes_on(text, time)) || found.which == Some(Which::All) && (is_named || from_a_clock);
    found.when = text.phrase(times, |lead| if lead == Lead::From { is_open } else { is_bound(lead) });
    // "With her", and the "our" of "Kofi can't make our next meeting".
    if words.iter().any(|&at| text.is_with_pronoun(at))
        || !is_named && found.people.is_empty() && text.has(&words, |word| word == "our")
    {
        found.people = people::mentioned(text, act.background().chain(act.indirect.then_some(&act.object)));
    }
    found.scope = scope(text, &act.words, times);
    // "The lessons" are more than the next one: those of the days named, or else all that are to come.
    if (found.which, found.scope) == (None, None) && names_occurrences(text, &words) {
        match times.iter().any(|time| time.is_day() || matches!(time.piece, Piece::Anchor(_)))
            || text.says(&act.asides.concat(), Mention::is_day)
        {
            true => found.which = Some(Which::All),
            false => found.scope = Some(Scope::Following),
        }
    }
    // "Every standup from now on" is one series, and "every meeting with Bo from now on" all of them.
    if found.scope.is_some_and(|scope| scope != Scope::This) && found.which == Some(Which::All) {
        if is_named || found.scope == Some(Scope::Series) { found.which = None } else { found.scope = None }
    }
    found
}

pub(super) fn is_bound(lead: Lead) -> bool {
    matches!(lead, Lead::From | Lead::Until | Lead::By)
}

/// Sorts words into guests, title and order. Those that are `noise` count only where they are part of a title.
pub(super) fn describe(
    text: &Message<'_>,
    words: &[usize],
    times: &[&Mention],
    noise: impl Fn(&str) -> bool,
) -> Selector {
    let order = order(text, words, &noise);
    let with = text.find(words, |word| word == "with");
    let mut company = with.map(|with| people::list_at(text, words, with + 1)).unwrap_or_default();
    let names = people::names(text, &company);
    company.retain(|&at| names.iter().any(|name| name.contains(text.written(at))));
    company.extend(with.filter(|_| !names.is_empty()));
    // "And his manager".
    let others = company
        .iter()
        .max()
        .map(|last| last + 1)
        .filter(|&at| text.word(at) == "and" && among!(text.word(at + 1), his her their));
    company.extend(others.into_iter().flat_map(|and| and..and + 3));
    let gives_extent = |at: usize| {
        is_extent(text.word(at))
            && (text.word(at) != "recurring" || !is_plural(text.word(at + 1)))
            && !text.is_in_a_title(at)
            && !is_all_hands(text, at)
            && (text.word(at) != "good" || text.before(at) == "for")
    };
    // "The last two".
    let count = order.filter(|(at, which)| {
        *which != Which::All && !text.tokens.get(at + 2).is_some_and(|next| next.glued && next.is(":"))
    });
    let count = count.and_then(|(at, _)| {
        Some((at + 1, text.number(at + 1).filter(|count| (2..=50).contains(count) && words.contains(&(at + 1)))?))
    });
    let is_used = |at: usize| {
        company.contains(&at)
            || order.is_some_and(|(own, _)| own == at)
            || count.is_some_and(|(own, _)| own == at)
            || gives_extent(at)
    };
    let is_title = |&at: &usize| text.is_exact(at) || !is_used(at) && (!noise(text.word(at)) || text.is_in_a_title(at));
    let title: Words = words.iter().copied().filter(is_title).collect();
    Selector {
        title: text.quote(trimmed(text, &title)),
        people: Names(names),
        when: text.phrase(times, is_bound),
        which: order.map(|(_, which)| which).or(is_all(text, words).then_some(Which::All)),
        count: count.map(|(_, count)| count),
        ..Selector::default()
    }
}

/// The name within a statement: in "I have a conflict with the sync" it begins at "the", and in "the game on Sunday
/// got rained out" it ends at "got".
fn name_in_prose(act: &Act, text: &Message<'_>, mut words: Words) -> Words {
    let is_verb =
        |&at: &usize| (is_finite(text.word(at)) || among!(text.word(at), got fell)) && act.object.contains(&at);
    if let Some(verb) = words.iter().position(is_verb) {
        let (subject, predicate) = words.split_at(verb);
        let predicate: Words = predicate.iter().copied().filter(|at| act.object.contains(at)).collect();
        let goes_on =
            text.has(&predicate, |word| is_determiner(word) || among!(word, with called) || is_event_noun(word));
        if !goes_on && subject.iter().any(|&at| text.is_content(at)) && !text.has(subject, is_subject) {
            words.retain(|at| !predicate.contains(at));
        }
    }
    let is_article = |at: usize| among!(text.word(at), the my our);
    let may_name_it = |at: usize| {
        text.is_name(at) || is_event_noun(text.word(at)) || is_generic_event(text.word(at)) || text.word(at) == "'s"
    };
    let prose =
        words.iter().take_while(|&&at| !may_name_it(at) && act.object.contains(&at) && !is_article(words[0])).count();
    let opens_name = |&at: &usize| is_article(at) && text.is_content(at + 1) && !is_generic_event(text.word(at + 1));
    words.split_off(words[..prose].iter().rposition(opens_name).unwrap_or(0))
}

/// The word of order that stands before the event's name, as in "my next" and "all future", and where it is.
fn order(text: &Message<'_>, words: &[usize], noise: impl Fn(&str) -> bool) -> Option<(usize, Which)> {
    let order_at = |at: usize| {
        let opens_title = at > 0 && text.is_capital(at) && text.is_capital(at + 1) && !text.is_shouted();
        let is_title = match text.word(at) {
            "all" => is_all_hands(text, at),
            "both" => text.has(words, |word| word == "and"),
            "final" | "latest" => among!(text.word(at + 1), exam exams review presentation),
            _ => opens_title,
        };
        Which::named(text.word(at)).filter(|_| !is_title && !text.is_exact(at)).map(|which| (at, which))
    };
    let leads_up = |&&at: &&usize| !text.is_content(at) || is_courtesy(text.word(at)) || noise(text.word(at));
    words.iter().take(words.iter().take_while(leads_up).count() + 1).find_map(|&at| order_at(at))
}

fn is_all_hands(text: &Message<'_>, at: usize) -> bool {
    text.word(at) == "all"
        && (matches!(text.word(at + 1), "hands" | "staff" | "-") || among!(text.before(at), the my our))
}

/// Whether a plural means all such events. "One of my meetings" does not.
fn is_all(text: &Message<'_>, words: &[usize]) -> bool {
    let is_future =
        |&at: &usize| text.word(at) == "future" && !text.is_capital(at) && !among!(text.before(at), the my a);
    let picks_from = |&at: &usize| {
        text.word(at) == "of"
            && !among!(text.before(at), all rest both rid each)
            && text.word(at + 1) != "'s"
            && among!(text.word(at + 1), my the our those these)
    };
    (text.has(words, is_plural) || words.iter().any(is_future))
        && !words.iter().any(picks_from)
        && !text.has(words, is_some)
}

/// Whether a name speaks of several occurrences: "the lessons", "each class". A bare "piano lessons" may be a title.
fn names_occurrences(text: &Message<'_>, name: &[usize]) -> bool {
    let gives_a_stretch = |time: &Mention| matches!(time.piece, Piece::Anchor(_)) || text.is_possessive(time);
    let is_definite = text.has(name, |word| among!(word, the my our)) || text.times.iter().any(gives_a_stretch);
    is_definite && text.has(name, is_occurrences) || text.has(name, |word| among!(word, remaining recurring each))
}

/// Whether a time is the first of many: "starting Monday", "from 2pm onwards".
pub(super) fn goes_on(text: &Message<'_>, time: &Mention) -> bool {
    let next = time.tokens.end;
    let is_onward = among!(text.word(next), on onward onwards)
        && !text.is_time(next)
        && !text.is_content(next + 1)
        && !is_determiner(text.word(next + 1));
    is_onward || time.is_day() && among!(text.word(time.tokens.start), starting beginning)
}

/// How much of a series the words of an act mean.
fn scope(text: &Message<'_>, words: &[usize], times: &[&Mention]) -> Option<Scope> {
    let is_onward = |first: &str, second: &str| match first {
        "and" => among!(second, following subsequent later) || !times.is_empty() && among!(second, all future every),
        "all" => among!(second, following subsequent later),
        "from" => among!(second, now then here),
        _ => matches!((first, second), ("going", "forward") | ("for", "good") | ("permanently" | "forever", _)),
    };
    let is_whole = |first: &str, second: &str| {
        among!(first, all every) && among!(second, occurrence occurrences instance instances)
    };
    if times.iter().any(|time| time.is_day() && goes_on(text, time)) || text.has_pair(words, is_onward) {
        Some(Scope::Following)
    } else if words.iter().any(|&at| text.word(at) == "series" && !text.is_in_a_title(at))
        || text.has_pair(words, is_whole)
    {
        Some(Scope::Series)
    } else {
        text.has_pair(words, |first, second| first == "this" && among!(second, once time occurrence))
            .then_some(Scope::This)
    }
}
