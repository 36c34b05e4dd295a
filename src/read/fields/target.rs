//! The words that pick out an existing event.

use super::{is_bound, people, stray, trimmed, without_padding};
use crate::{
    action::{Scope, Target, Which},
    read::{
        lexicon::{Verb, is_courtesy, is_frame, is_negation, is_question_word},
        syntax::{Act, Doubt},
        text::{Text, Words},
    },
    when::{Lead, Mention, Piece},
    words::{among, classes, is_calendar, is_event_noun, is_function_word, is_generic_event},
};

classes! {
    /// Words of a question that say nothing of which events it is about.
    pub(in crate::read) fn is_asking {
        what whats when whens where who which how many much long time times did there anyone anybody someone know see
        tell show list doing going happening coming up planned scheduled booked got supposed attend attending next
        upcoming busy left look looks like start starts end ends due set confirm really dont day date need get find else
        other current all met seen havent hasnt not no nothing yet already recently spoken talked caught invited unless
        remaining give read
    }

    /// Words round the name of an event that are no part of it.
    fn is_surrounding {
        time times timing accidentally both date length duration start starts starting end back up down forward over out off ahead currently
        originally supposed set made created put added schedule once occurrence occurrences instance instances series
        future upcoming remaining rest altogether completely entirely anymore longer going attending happening having
        think believe scheduled able what new forget keep take taken come coming decided more need needs want no got get
        wont make attend go called named titled following
    }
}

/// The target that some words and times describe.
pub(super) fn read(act: &Act, text: &Text<'_>, words: &[usize], times: &[&Mention]) -> Result<Target, Doubt> {
    let words = without_padding(text, &text.without_times(words));
    // In "we aren't going to the game, so delete it" the negation is the reason.
    let is_reason = |at: usize| {
        act.indirect && act.object.contains(&at) && is_negation(text.word(at)) && text.word(at) != "without"
    };
    if let Some(&at) = words.iter().find(|&&at| {
        !text.is_exact(at)
            && !is_reason(at)
            && (stray::reverses(text, at)
                || text.word(at) == "but" && act.object.first() != Some(&at) && act.object.contains(&at))
    }) {
        return Err(Doubt::about(text, &words[words.partition_point(|&other| other < at)..]));
    }
    let mut words: Words = words.into_iter().filter(|&at| !is_reason(at)).collect();
    // In "I have a conflict with the budget sync" the name begins at "the".
    let may_name_it = |&at: &usize| {
        text.is_name(at) || is_event_noun(text.word(at)) || is_generic_event(text.word(at)) || text.word(at) == "'s"
    };
    let prose = words.iter().take_while(|at| !may_name_it(at) && act.object.contains(at));
    let start = prose
        .enumerate()
        .filter(|&(_, &at)| {
            among!(text.word(at), the my our) && text.is_content(at + 1) && !is_generic_event(text.word(at + 1))
        })
        .last();
    if let Some((start, _)) = start.filter(|_| act.indirect && !among!(text.word(words[0]), the my our)) {
        words.drain(..start);
    }
    let mut target =
        describe(text, &words, times, |word| is_surrounding(word) && word != "date" || act.indirect && is_frame(word));
    let everything = text.has(&act.words, |word| among!(word, everything))
        || target.reason.is_none()
            && target.person.is_none()
            && (act.verb == Some(Verb::Clear)
                || text.has(&act.object, is_calendar)
                    && !times.is_empty()
                    && !text.has(&act.object, |word| among!(word, it that)));
    if everything && target.which.is_none() {
        target.which = Some(Which::All);
    }
    if words
        .iter()
        .any(|&at| text.word(at) == "with" && among!(text.word(at + 1), him her them) && !text.is_content(at + 2))
    {
        target.person =
            Some(people::field(&people::mentioned(text, &act.asides)).ok_or_else(|| Doubt::about(text, &words))?);
    }
    // "Gwen is running late. Push our lunch back".
    if target.person.is_none() && text.has(&words, |word| word == "our") {
        let is_name = |aside: &&Words| {
            aside
                .first()
                .is_some_and(|&at| text.tokens[at].capital && text.is_content(at) && !is_courtesy(text.word(at)))
                && text.has(aside, |word| among!(word, late sick away))
        };
        target.person =
            people::field(&people::mentioned(text, &act.asides.iter().filter(is_name).cloned().collect::<Vec<_>>()));
    }
    target.scope = scope(text, &act.words, &target);
    if target.scope.is_some() && target.which == Some(Which::All) {
        target.which = None;
    }
    Ok(target)
}

fn scope(text: &Text<'_>, words: &[usize], target: &Target) -> Option<Scope> {
    let pair = |test: fn(&str, &str) -> bool| {
        words.iter().any(|&at| !text.is_exact(at) && test(text.word(at), text.word(at + 1)))
    };
    let onward = pair(|first, second| {
        matches!(
            (first, second),
            ("and" | "all", "following" | "subsequent" | "later")
                | ("from", "now" | "then" | "here")
                | ("going", "forward")
                | (_, "onward" | "onwards")
        )
    }) || pair(|first, second| first == "and" && among!(second, all future every))
        && target.datetime.is_some();
    let whole = words.iter().any(|&at| text.word(at) == "series" && !text.tokens[at].capital)
        || pair(|first, second| among!(first, all every) && among!(second, occurrence occurrences instance instances));
    if onward { Some(Scope::Following) } else { whole.then_some(Scope::Series) }
}

/// The word of order that stands before the event's name, as in "my next" and "all future".
fn order(text: &Text<'_>, words: &[usize]) -> Option<(usize, Which)> {
    let opening = words.iter().copied().take_while(|&at| {
        !text.is_content(at)
            || is_courtesy(text.word(at))
            || is_asking(text.word(at)) && text.word(at) != "all"
            || among!(text.word(at), back up forward out off time length duration)
            || among!(text.word(at), very)
    });
    let candidates = words.iter().copied().take(opening.count() + 1);
    let which = |at: usize| match text.word(at) {
        // "The all hands" is a title.
        "all"
            if among!(text.word(at + 1), hands staff company)
                || text.word(at + 1) == "-"
                || among!(text.before(at), the my our) =>
        {
            None
        }
        "both" if text.has(words, |word| word == "and") || !text.has(words, |word| word.ends_with('s')) => None,
        "all" | "every" | "both" => Some(Which::All),
        _ if text.tokens[at].capital && at > 0 && text.tokens.get(at + 1).is_some_and(|next| next.capital) => None,
        "first" | "1st" | "earliest" => Some(Which::First),
        "second" | "2nd" => Some(Which::Second),
        "third" | "3rd" => Some(Which::Third),
        "last" | "final" | "latest"
            if !among!(text.word(at + 1), exam exams review presentation) || text.word(at) == "last" =>
        {
            Some(Which::Last)
        }
        "next" => Some(Which::Next),
        _ => None,
    };
    candidates.filter(|&at| !text.is_exact(at)).find_map(|at| Some((at, which(at)?)))
}

fn describe(text: &Text<'_>, words: &[usize], times: &[&Mention], is_noise: impl Fn(&str) -> bool) -> Target {
    let order = order(text, words);
    let is_plural = |&at: &usize| {
        among!(text.word(at), meetings events appointments calls ones) && !text.is_exact(at)
            || text.word(at) == "future" && !text.tokens[at].capital && !among!(text.before(at), the my a)
    };
    // "One of my meetings" is not all of them.
    let is_some = words.iter().any(|&at| {
        text.word(at) == "of"
            && !among!(text.before(at), all rest both rid each)
            && words.iter().any(|later| *later > at && is_plural(later))
    });
    let is_some = is_some || text.has(words, |word| among!(word, some few couple either several));
    let which = order.map(|(_, which)| which).or((words.iter().any(is_plural) && !is_some).then_some(Which::All));
    let company = words
        .iter()
        .copied()
        .find(|&at| text.word(at) == "with" && !text.is_exact(at))
        .map(|at| (at, people::list_at(text, words, at + 1)));
    let names = company.as_ref().map(|(_, list)| people::names(text, list)).unwrap_or_default();
    let is_company = |at: usize| {
        company.as_ref().is_some_and(|(with, list)| {
            !names.is_empty()
                && (*with == at
                    || list.contains(&at)
                        && names.iter().any(|name| name.contains(&text.source[text.tokens[at].bytes.clone()])))
        })
    };
    let is_name = |&at: &usize| {
        let scope_word = among!(text.word(at), all subsequent onward onwards later every)
            && at != words[0]
            && !among!(text.word(at + 1), hands staff)
            && text.word(at + 1) != "-";
        text.is_exact(at)
            || !is_company(at)
                && order.is_none_or(|(order, _)| order != at)
                && !scope_word
                && (!is_noise(text.word(at)) || is_part_of_title(text, at))
    };
    let name: Words = words.iter().copied().filter(is_name).collect();
    let keeps = |lead| {
        is_bound(lead)
            && (which.is_some() && lead != Lead::From
                || times.iter().any(|mention| among!(text.word(mention.tokens.end), on onward onwards)))
    };
    Target {
        person: people::field(&names),
        reason: text.quote(trimmed(text, &name)),
        datetime: text.phrase(times, keeps),
        which,
        ..Target::default()
    }
}

/// "Roll Out", "stand up", "follow-up" and "Year End" keep their small words.
pub(super) fn is_part_of_title(text: &Text<'_>, at: usize) -> bool {
    let phrasal = among!(text.before(at), stand catch sync follow check wrap roll work kick pick drop meet hang take sign)
        && among!(text.word(at), up out off over back);
    phrasal
        || at > 0
            && (text.tokens[at].capital && !is_function_word(text.word(at))
                || text.tokens[at].glued && text.before(at) == "-")
            && text.word(at) != "i"
}

pub(super) fn to_cancel(act: &Act, text: &Text<'_>) -> Result<Target, Doubt> {
    let is_verb = |at: usize| matches!(crate::read::lexicon::verb_at(text, at), Some((Verb::Cancel, _)));
    // "Cancel an event. It's the baby shower".
    let names_it_outright =
        |detail: &Words| detail.get(2).is_some_and(|&at| among!(text.word(at), the my) && text.two_before(at) == "it");
    let names_it = |detail: &&Words| {
        !text.times_in(detail).is_empty()
            || text.has(detail, |word| among!(word, with all future ones called))
            || names_it_outright(detail)
    };
    let details =
        act.details.iter().filter(names_it).flatten().copied().filter(|&at| !is_verb(at) && !is_frame(text.word(at)));
    let words: Words = act.object.iter().copied().chain(details).collect();
    let times = text.times_in(&[act.object.clone(), act.details.concat()].concat());
    // "Cancel lunch to Friday" may be a slip for "move".
    let leads_elsewhere = |mention: &&Mention| {
        matches!(mention.lead, Lead::Instead) || matches!(mention.piece, Piece::Shift(_) | Piece::Growth(_))
    };
    if times.iter().any(leads_elsewhere) || times.first().is_some_and(|first| first.lead == Lead::To) {
        return Err(Doubt::about(text, &act.object));
    }
    let mut target = read(act, text, &words, &times)?;
    let is_plural = |word: &str| {
        word.len() > 3
            && word.ends_with('s')
            && is_event_noun(word.trim_end_matches('s'))
            && word != "doctors"
            && word != "drinks"
            && word != "class"
    };
    let all_of_them =
        text.has(&act.details.concat(), |word| among!(word, all them)) && text.has(&act.object, is_plural);
    if all_of_them && target.which.is_none() && target.scope.is_none() {
        target.which = Some(Which::All);
    }
    Ok(target)
}

/// The events that a question is about.
pub(super) fn asked_about(words: &[usize], text: &Text<'_>) -> Target {
    // Only the first of "is it on Saturday, and who is coming?" is answered.
    let words: Words = words.iter().copied().take_while(|&at| text.word(at) != "or").collect();
    let plain = without_padding(text, &text.without_times(&words));
    let times = text.times_in(&words);
    let mut target =
        describe(text, &plain, &times, |word| is_asking(word) || is_question_word(word) || is_courtesy(word));
    let looks_back = text.has(&words, |word| among!(word, did was were had));
    if let [Mention { piece: Piece::Day(day), .. }, ..] = times[..]
        && looks_back
        && day.is_bare_weekday()
    {
        target.datetime = target.datetime.map(|day| format!("last {day}"));
    }
    if times.is_empty() && target.which.is_none() && (looks_back || text.has(&words, |word| word == "next")) {
        target.which = Some(if looks_back { Which::Last } else { Which::Next });
    }
    target
}
