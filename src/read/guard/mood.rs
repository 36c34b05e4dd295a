//! The message asks for the change: it does not forbid it, take it back, wonder about it or make it depend on anything.

use super::{Case, Held, verb::asks_for};
use crate::{
    action::{Scope, Which},
    draft::{Draft, Op},
    language::wording,
    read::{
        Doubt,
        message::{
            Clause, Message, Role, Verb,
            lexicon::{
                is_exception, is_extent, is_finite, is_hedge, is_mending, is_negation, is_past, is_reported, is_subject,
            },
        },
    },
    when::{Lead, Mention},
    words::{among, classes, folded_words},
};

classes! {
    fn is_withdrawing { nevermind kidding joking scratch refused }
    fn is_irregular_past {
        began blew bought broke brought came caught chose drank drew drove fell felt flew fought found gave grew held hung
        kept knew led left lost made paid ran rang rode sang sent slept sold spent spoke stood swam taught threw took
        woke won wore wrote
    }

    fn is_sparing { keep keeping leave stay stays staying still otherwise }
}

pub(super) fn check(case: &mut Case<'_>) -> Result<(), Doubt> {
    if !case.writes() {
        return Ok(());
    }
    check_is_asked_for(case)?;
    let text = case.text;
    let is_request =
        |clause: &Clause| case.drafts.iter().any(|draft| clause.verb().is_some_and(|verb| asks_for(verb, &draft.op)));
    let first_request = text.clauses.iter().position(is_request);
    let unsettles = |&(index, clause): &(usize, &Clause)| match (clause.role, first_request) {
        (Role::Condition, _) => !is_tested(clause, case),
        // Reasons may be as gloomy as they like before a plain request: "I can't make it, so cancel the dentist".
        (_, Some(first)) if index < first => spares_some(clause, case),
        _ if is_request(clause) => is_qualified(clause, case),
        (_, Some(_)) => is_afterthought(clause, case),
        (Role::Question | Role::Negated(_), None) => !is_contrast(clause, text),
        (_, None) => is_musing(clause, case),
    };
    let doubt = |(_, clause): (_, &Clause)| {
        Doubt::of(wording!(also_says, words = Doubt::quoted(text, &clause.words))).lasting()
    };
    let doubts: Vec<_> = text.clauses.iter().enumerate().filter(unsettles).map(doubt).collect();
    case.doubts.extend(doubts);
    Ok(())
}

/// Refuses a change that the message forbids, only asks about, or takes back.
fn check_is_asked_for(case: &Case<'_>) -> Result<(), Doubt> {
    let text = case.text;
    for draft in case.drafts.iter().filter(|draft| draft.op.writes()) {
        let forbids = |clause: &Clause| matches!(clause.role, Role::Negated(Some(verb)) if asks_for(verb, &draft.op));
        let allows = |clause: &Clause| clause.verb().is_some_and(|verb| asks_for(verb, &draft.op));
        if text.clauses.iter().any(forbids) && !text.clauses.iter().any(allows) {
            return Err(Doubt::of(wording!(says_not_to)).lasting());
        }
    }
    if text.clauses.iter().all(|clause| matches!(clause.role, Role::Question | Role::Negated(_) | Role::Condition)) {
        return Err(Doubt::of(wording!(asks_for_no_change)));
    }
    match &text.clauses[..] {
        [_, .., last] if withdraws(last, text) => {
            Err(Doubt::new(format!("{} takes it back", Doubt::quoted(text, &last.words))).lasting())
        }
        _ => Ok(()),
    }
}

/// "Maybe move it", "book it at 6 or 7", "cancel all but one".
fn is_qualified(request: &Clause, case: &Case<'_>) -> bool {
    let qualifies =
        |word: &str| is_negation(word) && word != "stop" || is_hedge(word) || is_exception(word) || word == "or";
    // "Maybe" is an answer to an invitation.
    let qualifies = |word: &str| qualifies(word) && !(request.verb() == Some(Verb::Answer) && word == "maybe");
    has(request, case, qualifies) && !is_harmless_in_a_request(request, case)
}

/// Whether no clause forbids, asks, hedges or sets a condition.
pub(super) fn is_plain(text: &Message<'_>) -> bool {
    let is_plain = |clause: &Clause| {
        !matches!(clause.role, Role::Negated(_) | Role::Condition)
            && !withdraws(clause, text)
            && !text.has(&clause.words, |word| is_negation(word) || is_hedge(word))
    };
    !text.clauses.is_empty() && text.clauses.iter().all(is_plain)
}

/// Whether a clause has a word of some class, outside titles and what a step spares.
fn has(clause: &Clause, case: &Case<'_>, class: impl Fn(&str) -> bool) -> bool {
    let text = case.text;
    let is_spared = |word: &str| {
        case.drafts.iter().any(|draft| draft.cues.except.is_some())
            && (is_exception(word) || among!(word, not keep leave))
    };
    let is_text =
        |at: usize| text.is_time(at) || text.is_exact(at) || case.held[at] != Held::No && text.is_in_a_title(at);
    clause.words.iter().any(|&at| class(text.word(at)) && !is_text(at) && !is_spared(text.word(at)))
}

/// "Never mind", "actually no, leave it", "but not yet".
fn withdraws(clause: &Clause, text: &Message<'_>) -> bool {
    let pair = |first: &str, second: &str| {
        matches!((first, second), ("never", "mind") | ("not", "yet") | ("forget" | "leave" | "keep", "it" | "that"))
    };
    let is_bare_no = clause.role == Role::Negated(None)
        && clause.words.iter().all(|&at| text.is_mark(at) || is_mending(text.word(at)) || !text.is_content(at));
    let says_more = text.says(&clause.words, |_| true)
        || text.has(&clause.words, |word| among!(word, same short private open free clear));
    (is_bare_no
        || text.has(&clause.words, is_withdrawing)
        || text.has_pair(&clause.words, pair) && !text.has(&clause.words, |word| word == "dont"))
        && !says_more
}

/// Whether a step has a test that goes the way of the clause's "if" or "unless".
fn is_tested(clause: &Clause, case: &Case<'_>) -> bool {
    let asks_for_room = case.text.has(&clause.words, |word| among!(word, free available open));
    let exists = case.text.is_denied(&clause.words) == asks_for_room;
    // No event is called "nothing else", so such a test would always pass.
    let is_no_name = |word: String| among!(&*word, nothing anything something else free busy available booked);
    let tests = case.drafts.iter().filter_map(|draft| draft.only_if.as_ref());
    let mut tests = tests.filter(|test| {
        !test.events.title.iter().flat_map(|title| folded_words(title)).any(|word| is_no_name(word.to_string()))
    });
    let has_another_way = case.text.has(&case.text.all(), |word| word == "otherwise");
    !has_another_way && tests.any(|test| test.exists == exists)
}

/// "Don't forget to book it", "why not move it", "for probably an hour", and a passive's "which I don't need".
fn is_harmless_in_a_request(clause: &Clause, case: &Case<'_>) -> bool {
    let text = case.text;
    let is_harmless = |&at: &usize| {
        let word = text.word(at);
        let is_rough = is_hedge(word) && text.time_from(at + 1).is_some_and(Mention::is_amount);
        let is_a_choice = word == "or"
            && (text.is_time(at + 1) || text.is_time(at.saturating_sub(1)) || case.held[at] != Held::InText);
        !(is_negation(word) || is_hedge(word) || is_exception(word) || is_a_choice)
            || is_rough
            || text.word(at + 1) == "forget"
            || text.before(at) == "why"
            || text.is_time(at)
            || text.is_exact(at)
    };
    clause.words.iter().all(is_harmless)
}

/// "Not Tuesday", "not 3".
fn is_contrast(clause: &Clause, text: &Message<'_>) -> bool {
    let mut telling =
        clause.words.iter().copied().filter(|&at| !text.is_mark(at) && !text.is_time(at) && text.word(at) != "but");
    telling.next().is_some_and(|at| text.word(at) == "not")
        && telling.all(|at| text.number(at).is_some() && !text.times.is_empty())
}

/// "Not the onboarding call", after a request for one event that it does not describe.
fn names_another_event(clause: &Clause, case: &Case<'_>) -> bool {
    let text = case.text;
    let is_one = |draft: &Draft| draft.op.selector().is_some_and(|event| event.which != Some(Which::All));
    matches!(clause.body[..], [not, the, ..] if text.word(not) == "not" && among!(text.word(the), the my our))
        && case.drafts.iter().all(is_one)
        && clause.body[2..].iter().any(|&at| text.is_content(at) && case.held[at] == Held::No)
        && !text.has(&clause.body, is_extent)
}

/// "Keep the demo" or "I still need the demo", beside a change to many events that does not spare it.
fn spares_some(clause: &Clause, case: &Case<'_>) -> bool {
    let is_many = case.drafts.iter().any(|draft| {
        draft.cues.except.is_none() && draft.op.selector().is_some_and(|events| events.which == Some(Which::All))
    });
    let wants_one =
        case.text.has_pair(&clause.words, |first, second| among!(first, need want) && among!(second, the my));
    is_many
        && (matches!(clause.role, Role::Negated(_))
            || wants_one
                && clause.role == Role::Statement
                && case.text.clauses.first().is_some_and(|first| first.words != clause.words)
            || has(clause, case, is_sparing))
}

/// A clause after the request that may change it: "sorry, the demo", "demo too", "I still need the retro".
fn is_afterthought(clause: &Clause, case: &Case<'_>) -> bool {
    let text = case.text;
    let changes_an_event = case.drafts.iter().any(|draft| draft.op.selector().is_some());
    let is_excuse = clause.role == Role::Reason
        || text.has(&clause.words, |word| among!(word, i im)) && !has(clause, case, |word| among!(word, mean meant));
    let mends = has(clause, case, |word| is_mending(word) && !is_excuse || is_exception(word));
    let spares =
        changes_an_event && spares_it(clause, case) && !(is_excuse && text.has(&clause.words, |word| word == "leave"));
    let opens_with_a_denial = clause.body.first().is_some_and(|&at| is_negation(text.word(at)));
    let denies = match clause.role {
        Role::Negated(_) => has(clause, case, |word| is_negation(word) || is_sparing(word) || word == "no"),
        _ => opens_with_a_denial && has(clause, case, is_negation),
    };
    let is_fragment = clause.role == Role::Statement
        && !text.has(&clause.words, |word| {
            is_subject(word) || is_finite(word) || is_sparing(word) || word.ends_with("ed") || word == "came"
        });
    let names_one_more = is_fragment
        && changes_an_event
        && clause.body.iter().any(|&at| text.is_content(at) && case.held[at] == Held::No);
    let is_harmless =
        is_contrast(clause, text) || names_another_event(clause, case) || clause.verb() == Some(Verb::Label);
    !is_harmless && (mends || spares || denies || names_one_more || spares_some(clause, case))
}

/// Whether a clause says that something stays, and that may be the event of a step. "The rest stay" is about others.
fn spares_it(clause: &Clause, case: &Case<'_>) -> bool {
    let text = case.text;
    let may_name_it = |&at: &usize| {
        text.is_time(at) || text.is_content(at) && case.held[at] != Held::No || among!(text.word(at), it that one them)
    };
    let is_many = |draft: &Draft| {
        draft.op.selector().is_none_or(|events| {
            events.which == Some(Which::All) || events.scope.is_some_and(|scope| scope != Scope::This)
        })
    };
    has(clause, case, is_sparing) && (clause.words.iter().any(may_name_it) || case.drafts.iter().any(is_many))
}

/// With no request, any sign that the message denies, doubts, reports or recalls: "I had lunch with Noor at noon".
fn is_musing(clause: &Clause, case: &Case<'_>) -> bool {
    let text = case.text;
    // A remark may recall what it likes, so long as it takes nothing back.
    let bears_on_it = case.bears_on_a_step(clause);
    let is_unsettled = |word: &str| {
        is_negation(word)
            || is_hedge(word)
            || bears_on_it && (is_past(word) || is_reported(word))
            || is_mending(word) && word != "actually"
            || is_exception(word)
            || among!(word, if or)
    };
    let is_past_tense = |&at: &usize| {
        let word = text.word(at);
        let is_regular = word.len() > 4 && word.ends_with("ed") && !among!(word, scheduled booked called added);
        (is_regular || is_irregular_past(word)) && !text.is_time(at) && !text.is_exact(at) && text.before(at) != "be"
    };
    // "They shuffled it to the 26th" is news, and "it lasted 2 hours" is not.
    let tells_of_a_move = matches!(case.drafts, [Draft { op: Op::Move(_), .. }])
        && text.says(&clause.words, |time| time.lead == Lead::To);
    let is_polite = text.has(&clause.words, |word| among!(word, can could));
    !is_contrast(clause, text)
        && (has(clause, case, is_unsettled)
            || spares_it(clause, case)
            || clause.words.iter().any(is_past_tense) && bears_on_it && !tells_of_a_move
            || text.has(&clause.words, |word| word == "?") && !is_polite)
}
