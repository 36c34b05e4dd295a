//! What a statement supports. "Lunch with Alex at 1" asks for an entry; most statements ask for nothing.

use super::{
    Intent,
    Support::{self, Nothing, Possible, Sure},
    is_for_another_service,
};
use crate::{
    read::{
        lexicon::{Verb, is_device, is_finite, is_frame, is_hedge, is_negation, is_past, verb_at},
        syntax::{Act, is_bad_news, points_back},
        text::Text,
    },
    when::{Lead, Mention, Piece},
    words::{among, is_calendar, is_event_noun, is_generic_event, is_pronoun},
};

/// The rules, in order. The first that knows the statement decides.
const RULES: &[fn(&mut Act, &Text<'_>) -> Option<Support>] =
    &[needs_a_person, new_length, uncommitted, inner_verb, withdrawal, correction, unknown_verb, new_event];

pub(super) fn support(act: &mut Act, text: &Text<'_>) -> Support {
    RULES.iter().find_map(|rule| rule(act, text)).unwrap_or(Nothing)
}

fn as_change(act: &mut Act, verb: Verb, support: Support) -> Option<Support> {
    (act.verb, act.indirect) = (Some(verb), true);
    Some(support)
}

/// "I need a human".
fn needs_a_person(act: &mut Act, text: &Text<'_>) -> Option<Support> {
    let has = |class: fn(&str) -> bool| text.has(&act.object, class);
    let asks = has(|word| among!(word, need want please)) && has(|word| among!(word, human operator representative));
    (asks && !has(is_negation) && text.times.is_empty()).then_some(Sure(Intent::Escalate))
}

/// "The kickoff will only take 45 minutes".
fn new_length(act: &mut Act, text: &Text<'_>) -> Option<Support> {
    let verb = act.object.iter().position(|&at| among!(text.word(at), will is) && at > act.object[0])?;
    let (subject, predicate) = act.object.split_at(verb);
    let is_plain =
        |&at: &usize| !text.is_content(at) || among!(text.word(at), probably take last run go going need actually);
    let times = text.times_in(predicate);
    if text.word(predicate[0]) == "is" && !text.has(predicate, |word| among!(word, going now actually))
        || !matches!(times[..], [only] if only.is_amount())
        || !predicate.iter().all(is_plain)
        || text.has(predicate, |word| word == "over")
        || text.has(subject, |word| is_hedge(word) || is_negation(word) || among!(word, i a an))
    {
        return None;
    }
    act.details.push(predicate.to_vec());
    act.object.truncate(verb);
    as_change(act, Verb::Change, Possible(Intent::Reschedule))
}

/// "I might…", "Bo said…", "just checking that golf is still on".
fn uncommitted(act: &mut Act, text: &Text<'_>) -> Option<Support> {
    let has = |class: fn(&str) -> bool| text.has(&act.object, class);
    if has(|word| among!(word, still checking confirming sure right correct)) && has(is_finite)
        || has(|word| among!(word, what whats whether anything))
    {
        return Some(Possible(Intent::List));
    }
    has(|word| is_hedge(word) || among!(word, said says told wish if)).then_some(Nothing)
}

/// "My boss wants me to cancel the lunch", "farmers market change to 8:30".
fn inner_verb(act: &mut Act, text: &Text<'_>) -> Option<Support> {
    let is_verb = |&at: &usize| match text.word(at) {
        _ if text.is_exact(at) => false,
        "cancel" | "delete" | "remove" | "reschedule" | "postpone" => true,
        "move" | "change" | "push" | "shift" | "switch" => {
            text.word(at + 1) == "to"
                || among!(text.before(at), to should must) && among!(text.word(at + 1), the my our it)
        }
        _ => false,
    };
    let index = act.object.iter().position(is_verb)?;
    let (verb, _) = verb_at(text, act.object[index])?;
    if text.has(&act.object, |word| is_negation(word) || is_past(word) || among!(word, asked hate forgot remember))
        || text.has_pair(&act.object[..index], |first, second| {
            among!(first, call phone ring email) && among!(second, to them)
        })
    {
        return Some(Nothing);
    }
    let after = act.object.split_off(index + 1);
    act.object.pop();
    if points_back(text, &after) {
        act.details.push(after)
    } else {
        act.object = after
    }
    as_change(act, verb, Possible(if verb == Verb::Cancel { Intent::Cancel } else { Intent::Reschedule }))
}

/// "I don't need the haircut any more". Any other denial asks for nothing.
fn withdrawal(act: &mut Act, text: &Text<'_>) -> Option<Support> {
    let has = |class: fn(&str) -> bool| text.has(&act.object, class);
    let is_over =
        text.has_pair(&act.object, |first, second| matches!((first, second), ("any", "more") | ("after", "all")));
    let withdraws = (is_over || has(|word| among!(word, anymore longer happening)))
        && has(|word| among!(word, need want going happening having attend));
    has(|word| is_negation(word) || word == "no").then_some(())?;
    if withdraws { as_change(act, Verb::Cancel, Possible(Intent::Cancel)) } else { Some(Nothing) }
}

/// "The party is at 8, not 7", "let's do the sync at 4 instead", "I have a fitting on Monday. I need it on Friday".
fn correction(act: &mut Act, text: &Text<'_>) -> Option<Support> {
    let (said, details) = (act.said(), act.details.concat());
    let has = |class: fn(&str) -> bool| text.has(&act.object, class);
    let is_definite = text.has(&said, |word| among!(word, the my our it)) || text.has(&details, |word| word == "that");
    let is_new = has(|word| among!(word, a an)) && !text.has(&details, |word| among!(word, it that));
    let corrects = replaces_a_time(act, text) || is_definite && restates_its_time(act, text);
    (corrects && !is_new && !text.times_in(&said).is_empty() && !has(is_past)).then_some(())?;
    as_change(act, Verb::Change, Sure(Intent::Reschedule))
}

/// "Retro at 3 instead", "yoga on Friday rather than Thursday", "retro now at 3", "the new time is 4".
fn replaces_a_time(act: &Act, text: &Text<'_>) -> bool {
    let is_now = |&at: &usize| text.word(at) == "now" && text.is_time(at + 1) && text.is_content(at - 1);
    let is_new = |&at: &usize| text.word(at) == "new" && among!(text.word(at + 1), date time day) && !text.is_time(at);
    text.has(&act.words, |word| word == "instead")
        || text.says(&act.words, |mention| mention.lead == Lead::Instead)
        || act.object.iter().skip(1).any(is_now)
        || act.words.iter().any(is_new)
}

/// "It's at 8, not 7", "it is actually at 4", "I have a massage at 2. I'd like it to be at 4:30".
fn restates_its_time(act: &Act, text: &Text<'_>) -> bool {
    let details = act.details.concat();
    let is_actually = text.has(&act.words, |word| among!(word, actually now))
        && text.has(&act.object, |word| among!(word, is are))
        && !text.has(&act.object, |word| word == "there");
    let wants_another = text.says(&act.object, Mention::is_clock)
        && text.has(&details, |word| among!(word, like want need))
        && text.says(&details, |new| new.is_clock() && text.before(new.tokens.start) == "it");
    let shifts = text.says(&act.words, |mention| matches!(mention.piece, Piece::SameTime | Piece::Shift(_)));
    act.corrects || is_actually || wants_another || shifts
}

/// "Copy the review to Monday" and "reconfirm my meeting at 4" do something unknown to an event that exists.
fn unknown_verb(act: &mut Act, text: &Text<'_>) -> Option<Support> {
    let verb = *act.object.iter().find(|&&at| !is_frame(text.word(at)))?;
    let times = text.times_in(&act.object);
    let is_shift = |mention: &&Mention| {
        mention.lead == Lead::By && mention.is_amount() || matches!(mention.piece, Piece::Shift(_))
    };
    let goal = times.iter().find(|mention| mention.is_clock() || mention.lead == Lead::To);
    let goes_somewhere =
        times.iter().any(is_shift) || goal.is_some_and(|goal| goal.lead == Lead::To && times[0].lead != Lead::From);
    let is_verb = text.is_content(verb)
        && !is_event_noun(text.word(verb))
        && !is_generic_event(text.word(verb))
        && among!(text.word(verb + 1 + usize::from(among!(text.word(verb + 1), out off up down back))), my the our);
    (goes_somewhere || is_verb && text.has(&act.object, is_generic_event)).then_some(Nothing)
}

fn new_event(act: &mut Act, text: &Text<'_>) -> Option<Support> {
    let has = |class: fn(&str) -> bool| text.has(&act.object, class);
    let said = act.said();
    let is_soon = |mention: &Mention| match mention.piece {
        Piece::Day(day) => day.offset.is_some_and(|offset| offset.minutes > 0),
        _ => false,
    };
    let has_start = text.says(&said, |mention| {
        is_soon(mention)
            || mention.piece == Piece::AllDay
            || mention.is_clock()
                && (text.says(&said, Mention::is_day)
                    || !matches!((&mention.piece, mention.lead), (Piece::Bare(..), Lead::For)))
    });
    let names_event = has(|word| {
        is_event_noun(word)
            || is_generic_event(word) && !among!(word, one ones anything everything thing)
            || word == "reminder"
            || is_calendar(word)
    });
    let is_over = has(is_past) && text.says(&act.object, Mention::is_clock);
    // "The 10 o'clock with Sergio" exists.
    let is_a_name =
        text.says(&act.object, |mention| mention.is_clock() && among!(text.before(mention.core), the my our));
    if is_over || is_a_name || is_for_another_service(act, text) || has(is_device) && !names_event {
        return None;
    } else if !has_start {
        let is_wish = has(|word| among!(word, need want new like));
        return names_event.then_some(Possible(if is_wish { Intent::Create } else { Intent::List }));
    }
    let opening = text.without_times(&act.object).first().map_or("", |&at| text.word(at));
    let is_polite = among!(opening, can could would how let lets)
        && has(|word| among!(word, i we you about us lets) || word == "'s");
    let is_mine = among!(opening, i im ive ill id we need have got going gotta there let lets)
        || is_polite && has(|word| among!(word, i we));
    let is_fragment = !has(|word| is_pronoun(word) || is_finite(word)) && !among!(opening, the my our this that);
    let has_company = act.object.iter().any(|&at| text.word(at) == "with" && text.is_content(at + 1));
    let wonders = act.object.last().is_some_and(|&at| text.word(at) == "?") && !is_polite;
    let is_about_the_world = opening == "have"
        && text.has(&act.object[..act.object.len().min(2)], |word| word == "the")
        || among!(opening, the it its this that he she they you)
            && act.details.is_empty()
            && !has(|word| word == "coming")
            && !(opening == "the" && has(|word| among!(word, have has)));
    match (names_event || has_company, is_mine || is_fragment) {
        _ if wonders => Some(Possible(Intent::List)),
        _ if opening == "have" && is_about_the_world => None,
        (true, true) if !has(is_past) => Some(Sure(Intent::Create)),
        (false, false) if is_about_the_world => None,
        // "Tariq is unavailable at 3" tells how things are; "Janice is coming at 3" tells of an event.
        (false, false)
            if has(is_bad_news)
                || has(|word| word == "is")
                    && !has(|word| word.ends_with("ing") || word == "due")
                    && !text.is_time(act.object[0]) =>
        {
            None
        }
        _ => act.object.iter().any(|&at| text.is_content(at)).then_some(Possible(Intent::Create)),
    }
}
