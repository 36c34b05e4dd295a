//! The words that pick out an existing event.

mod describe;
mod reach;

use describe::describe;
pub(super) use describe::is_part_of_title;

use super::{people, stray, without_padding};
use crate::{
    action::{Scope, Target, Which},
    read::{
        lexicon::{Verb, is_asking, is_courtesy, is_finite, is_frame, is_negation, is_question_word, is_subject},
        syntax::{Act, Doubt},
        text::{Text, Words},
    },
    when::{Mention, Piece},
    words::{among, classes, is_calendar, is_determiner, is_event_noun, is_generic_event},
};

classes! {
    /// Words round the name of an event that are no part of it.
    fn is_surrounding {
        time times timing accidentally both length duration start starts starting end back up down forward over out off
        ahead currently originally supposed set made created put added schedule once occurrence occurrences instance
        instances series future upcoming remaining rest altogether completely entirely anymore longer going attending
        happening having think believe scheduled able what new forget keep take taken come coming decided more need
        needs want no got get wont make attend go called named titled following permanently
        forever recurring each being held wrong short ones um uh extra fixed still here making }
}

/// The target that some words and times describe.
pub(super) fn read(act: &Act, text: &Text<'_>, words: &[usize], times: &[&Mention]) -> Result<Target, Doubt> {
    let words = without_reversal(act, text, without_padding(text, &text.without_times(words)))?;
    let words = without_predicate(act, text, words);
    let words = &words[prose_before_name(act, text, &words)..];
    let mut target = describe(text, words, times, |word| is_surrounding(word) || act.indirect && is_frame(word));
    if target.which.is_none() && is_everything(act, text, &target) {
        target.which = Some(Which::All);
    }
    let is_named = target.reason.as_deref().is_some_and(|reason| !reason.split(' ').all(is_generic_event));
    target.datetime = reach::phrase(text, times, target.which, is_named);
    if target.person.is_none() {
        target.person = person_named_before(act, text, words, is_named)?;
    }
    target.scope = reach::scope(text, &act.words, times);
    // "The lessons" are more than the next one: those of the days named, or else all that are to come.
    if target.which.is_none() && target.scope.is_none() && reach::names_occurrences(text, words) {
        match times.iter().any(|mention| mention.is_day()) || text.says(&act.asides.concat(), Mention::is_day) {
            true => target.which = Some(Which::All),
            false => target.scope = Some(Scope::Following),
        }
    }
    // "Every standup from now on" is one series, and "every meeting with Bo from now on" all of them.
    if target.scope.is_some_and(|scope| scope != Scope::This) && target.which == Some(Which::All) {
        if is_named || target.scope == Some(Scope::Series) { target.which = None } else { target.scope = None }
    }
    Ok(target)
}

/// Fills in what "it" or "the second one" leaves to the events that were `meant` before.
pub(super) fn take_up(target: &mut Target, meant: &Target, act: &Act, text: &Text<'_>) {
    let Target { which, scope, .. } = *target;
    let says_no_more = |reason: &[Option<&str>]| {
        (&target.person, &target.datetime) == (&None, &None) && reason.contains(&target.reason.as_deref())
    };
    let counts = meant.uid.is_none() && text.has(&act.object, |word| among!(word, one ones them));
    if which.is_none() && says_no_more(&[None]) || counts && says_no_more(&[None, Some("one")]) {
        *target = Target { which: which.or(meant.which), scope: scope.or(meant.scope), ..meant.clone() };
    }
}

/// Refuses "all but the retro". In "we aren't going to the game, so delete it" the negation is only the reason.
fn without_reversal(act: &Act, text: &Text<'_>, mut words: Words) -> Result<Words, Doubt> {
    let is_reason = |at: usize| {
        act.indirect && act.object.contains(&at) && is_negation(text.word(at)) && text.word(at) != "without"
    };
    let excepts = |at: usize| text.word(at) == "but" && act.object.iter().skip(1).any(|&inner| inner == at);
    let reverses = |&at: &usize| !text.is_exact(at) && !is_reason(at) && (stray::reverses(text, at) || excepts(at));
    if let Some(index) = words.iter().position(reverses) {
        return Err(Doubt::about(text, &words[index..]));
    }
    words.retain(|&at| !is_reason(at));
    Ok(words)
}

/// How many words come before the name: in "I have a conflict with the budget sync" it begins at "the".
fn prose_before_name(act: &Act, text: &Text<'_>, words: &[usize]) -> usize {
    let is_article = |at: usize| among!(text.word(at), the my our);
    // In "Bo cancelled our coffee", Bo tells which.
    let is_shared =
        matches!(words, [_, second, ..] if text.word(*second) == "our" && text.before(*second).starts_with("cancel"));
    if !act.indirect || is_shared || words.first().is_some_and(|&first| is_article(first)) {
        return 0;
    }
    let may_name_it = |at: usize| {
        text.is_name(at) || is_event_noun(text.word(at)) || is_generic_event(text.word(at)) || text.word(at) == "'s"
    };
    let prose = words.iter().take_while(|&&at| !may_name_it(at) && act.object.contains(&at)).count();
    let opens_name = |&at: &usize| is_article(at) && text.is_content(at + 1) && !is_generic_event(text.word(at + 1));
    words[..prose].iter().rposition(opens_name).unwrap_or(0)
}

/// "Cancel everything", "clear Friday", "delete tomorrow's schedule".
fn is_everything(act: &Act, text: &Text<'_>, target: &Target) -> bool {
    let is_a_days_calendar = text.has(&act.object, is_calendar)
        && target.datetime.is_some()
        && !text.has(&act.object, |word| among!(word, it that));
    let names_nothing = target.reason.is_none() && target.person.is_none();
    text.has(&act.words, |word| word == "everything")
        || names_nothing && (act.verb == Some(Verb::Clear) || is_a_days_calendar)
}

/// Who is meant by "with her", or by the "our" of "Kofi can't make our next meeting", where nothing else tells which.
fn person_named_before(act: &Act, text: &Text<'_>, words: &[usize], is_named: bool) -> Result<Option<String>, Doubt> {
    if words.iter().any(|&at| text.is_with_pronoun(at)) {
        let clauses: Vec<_> = act.background().cloned().collect();
        return people::field(&people::mentioned(text, &clauses)).map(Some).ok_or_else(|| Doubt::about(text, words));
    }
    if is_named || !text.has(words, |word| word == "our") {
        return Ok(None);
    }
    let clauses = [std::slice::from_ref(&act.object), &act.asides].concat();
    Ok(people::field(&people::mentioned(text, &clauses)))
}

/// The words before what is told of the event: "the game on Sunday got rained out".
fn without_predicate(act: &Act, text: &Text<'_>, mut words: Words) -> Words {
    let is_verb = |&at: &usize| is_finite(text.word(at)) || among!(text.word(at), got fell ran didnt doesnt);
    let Some(verb) = words.iter().position(is_verb).filter(|&verb| act.indirect && act.object.contains(&words[verb]))
    else {
        return words;
    };
    let (subject, predicate) = words.split_at(verb);
    let predicate: Words = predicate.iter().copied().filter(|at| act.object.contains(at)).collect();
    // In "my boss can't make the review" the name is still to come.
    let goes_on = text.has(&predicate, |word| is_determiner(word) || among!(word, with called) || is_event_noun(word));
    if !goes_on && subject.iter().any(|&at| text.is_content(at)) && !text.has(subject, is_subject) {
        words.retain(|at| !predicate.contains(at));
    }
    words
}

/// The events that a change leaves alone.
pub(super) fn spared(words: &[usize], text: &Text<'_>) -> Result<Target, Doubt> {
    let plain = without_padding(text, &text.without_times(words));
    let target = describe(text, &plain, &text.times_in(words), |word| is_surrounding(word) || word == "alone");
    if target == Target::default() || plain.iter().any(|&at| stray::reverses(text, at)) {
        return Err(Doubt::about(text, words));
    }
    Ok(target)
}

/// The events that a question is about.
pub(super) fn asked_about(words: &[usize], text: &Text<'_>) -> Target {
    // Of "is it on Saturday or on Sunday?" only the first part is answered.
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
