//! A command as clauses, each with the part it plays.

use super::{
    lexicon::{
        Verb, is_auxiliary, is_courtesy, is_frame, is_hedge, is_negation, is_question_word, passive_at, verb_at,
    },
    text::{Text, Words},
};
use crate::words::{Kind, among, is_honorific};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// "Could you move lunch to 2".
    Request(Verb),
    /// "Lunch is cancelled": the subject is the body, and what follows the verb is the predicate.
    Passive(Verb),
    /// "Don't cancel lunch".
    Negated,
    Question,
    /// "If I haven't met Aisha".
    Condition,
    /// "Because I'm away".
    Reason,
    /// Anything else: "I have an exam on Friday", "lunch with Alex at 1".
    Statement,
}

#[derive(Debug, Clone)]
pub(super) struct Clause {
    pub role: Role,
    /// Every token.
    pub words: Words,
    /// What is left without the opening words and the verb.
    pub body: Words,
    pub predicate: Words,
}

/// The clauses that say something. "Hello" and "can you do that for me?" do not.
pub(super) fn clauses(text: &Text<'_>) -> Vec<Clause> {
    let mut clauses = Vec::new();
    let mut start = 0;
    for at in 1..=text.tokens.len() {
        if at == text.tokens.len() || begins_clause(text, start, at) {
            clauses.extend(read(text, start, at));
            start = at;
        }
    }
    clauses
}

fn ends_sentence(text: &Text<'_>, at: usize) -> bool {
    let Some(before) = at.checked_sub(1).map(|at| &text.tokens[at]) else { return false };
    let shortened = is_honorific(&before.word)
        || among!(before.word.as_str(), st mt jr vs inc dept)
        || before.capital && before.word.len() == 1;
    let inside_word =
        text.tokens.get(at + 1).is_some_and(|next| next.glued && !next.capital && next.kind != Kind::Mark);
    let shortened = shortened
        || text.is_time(at - 1)
            && before.word.len() < 5
            && text.tokens.get(at + 1).is_some_and(|next| !next.capital && crate::words::is_preposition(&next.word));
    !text.is_time(at)
        && !text.is_exact(at)
        && (matches!(text.word(at), "!" | "?" | ";") || text.word(at) == "." && !shortened && !inside_word)
}

/// Where the verb of a request stands, if only courtesy and framing words lead up to it.
fn verb_from(text: &Text<'_>, start: usize, end: usize) -> Option<usize> {
    for at in start..end {
        let word = text.word(at);
        if text.is_time(at) && !among!(word, to) {
            continue;
        }
        if verb_at(text, at).is_some() {
            return Some(at);
        }
        let reminder = word == "forget" && among!(text.before(at), dont not)
            || among!(word, remember sure if how about there)
            || (word, text.word(at + 1)) == ("make", "sure");
        if !(is_frame(word)
            || is_courtesy(word)
            || is_negation(word)
            || reminder
            || word == "'s"
            || text.is_mark(at) && !ends_sentence(text, at))
        {
            return None;
        }
    }
    None
}

fn begins_clause(text: &Text<'_>, start: usize, at: usize) -> bool {
    let (word, next) = (text.word(at), text.word(at + 1));
    if ends_sentence(text, at - 1) {
        return true;
    }
    if text.is_exact(at) || text.is_time(at) && word != "," {
        return false;
    }
    // "On Friday, add …" and "well, please add …" are one clause.
    let has_content =
        || (start..at).any(|at| text.is_content(at) && !is_courtesy(text.word(at)) && !is_frame(text.word(at)));
    let in_condition = || {
        (start..at)
            .find(|&at| !is_courtesy(text.word(at)) && !text.is_mark(at))
            .is_some_and(|at| opens_condition(text, at))
    };
    let end = text.tokens.len().min(at + 12);
    let request_follows = || {
        verb_from(text, at + 1, end).is_some_and(|verb| {
            !is_title_word(text, verb)
                && !text.is_time(verb)
                && (!text.is_time(at + 1) || word == "," && !text.is_time(at))
        })
    };
    let subject_follows = || {
        among!(next, i im ill ive we it its he she they that thats)
            || is_question_word(next) && next != "which"
            || is_negation(next)
    };
    match word {
        "because" | "cause" | "unless" => true,
        _ if opens_condition(text, at) => has_content() && !among!(text.before(at), me know see check wondering out),
        "since" | "as" => subject_follows() && !among!(text.before(at), soon long well),

        "," | "-" | ":" if text.tokens.get(at + 1).is_some_and(|next| !next.glued || word == ",") => {
            in_condition()
                || has_content()
                    && (request_follows() || subject_follows() || among!(next, no actually never sorry something))
        }
        "and" | "but" | "then" | "so" => {
            (has_content() || in_condition())
                && (request_follows()
                    || subject_follows() && next != "i"
                    || next == "i" && among!(text.word(at + 2), need want will have))
        }
        "add" | "put" | "cancel" | "delete" | "remove" | "move"
            if among!(next, it that)
                && !text.is_content(at + 2)
                && !is_frame(text.before(at))
                && !is_negation(text.before(at))
                && !is_hedge(text.before(at))
                && !among!(text.before(at), and then but so)
                && verb_from(text, start, at + 1).is_none() =>
        {
            has_content() && !(start..at).any(|at| is_question_word(text.word(at)))
        }
        "please" | "can" | "could" => {
            (word == "please" || among!(next, you u i we)) && has_content() && verb_from(text, at, end).is_some()
        }
        "to" => matches!((next, text.word(at + 2)), ("make" | "have", "it")) && verb_from(text, start, at).is_some(),
        _ => {
            in_condition()
                && at > start + 1
                && among!(word, schedule book cancel move add create delete)
                && !among!(text.before(at), my the you can could to please)
        }
    }
}

/// "If", "unless", "once Ines approves", "when you can".
fn opens_condition(text: &Text<'_>, at: usize) -> bool {
    let next = text.word(at + 1);
    let has_subject = || {
        among!(next, i im you we he she they it the my everyone)
            || text.tokens.get(at + 1).is_some_and(|next| next.capital && next.is_content())
    };
    match text.word(at) {
        "if" | "unless" | "assuming" | "provided" => true,
        "once" | "when" | "whenever" => has_subject() && !text.is_time(at + 1) && text.before(at) != "this",
        "in" => next == "case",
        "as" => among!(next, soon long) && text.word(at + 2) == "as" && !among!(text.word(at + 3), possible i you),
        _ => false,
    }
}

/// Whether a verb after "and" goes on with a title: "Show and Tell", "pack and move".
fn is_title_word(text: &Text<'_>, verb: usize) -> bool {
    let ordinary = matches!(verb_at(text, verb), Some((Verb::Foreign | Verb::Look, _)));
    ordinary || text.tokens[verb].capital && text.tokens[verb - 1].is("and")
}

fn is_polite_question(text: &Text<'_>, at: usize) -> bool {
    let words = [0, 1, 2, 3].map(|ahead| text.word(at + ahead));
    matches!(
        words,
        ["is", "it", "possible" | "ok" | "okay", _]
            | ["is", "there", "any" | "a", "way" | "chance"]
            | ["do", "you", "mind" | "think", _]
            | ["are", "you", "able", _]
            | ["do", "not" | "me" | "that" | "it" | "this" | "so", ..]
            | ["any", "chance" | "way", ..]
            | ["how" | "what", "about", ..]
    ) || words[0] == "have" && !among!(words[1], i we you they any)
}

fn read(text: &Text<'_>, start: usize, end: usize) -> Option<Clause> {
    let is_padding =
        |at: usize| (text.is_mark(at) || is_courtesy(text.word(at))) && !text.is_time(at) && !text.is_exact(at);
    let words: Words = (start..end).collect();
    let says_nothing =
        |&at: &usize| is_padding(at) || !text.is_time(at) && (is_frame(text.word(at)) || is_idle(text.word(at)));
    // A "no" after a request takes it back.
    if start > 0
        && text.has(&words, |word| among!(word, no nope))
        && words.iter().all(|&at| is_padding(at))
        && (0..start).any(|at| verb_at(text, at).is_some())
    {
        return Some(Clause { role: Role::Negated, body: words.clone(), words, predicate: Words::new() });
    }
    if words.iter().all(says_nothing)
        && !(text.has(&words, |word| word == "if") && text.has(&words, |word| among!(word, so yes have do)))
    {
        return None;
    }
    let first = (start..end).find(|&at| !is_padding(at))?;
    let opening = text.word(first);
    let clause = |role, body: Words, predicate: Words| Some(Clause { role, words: words.clone(), body, predicate });
    let whole = |role| clause(role, (first..end).collect(), Words::new());
    let verb = verb_from(text, start, end);
    // "No meeting on Monday" and "keep the dentist" ask for things to stay as they are.
    if text.before(first) == "no" && first > start && verb.is_none() && text.is_content(first)
        || among!(opening, keep leave) && among!(text.word(first + 1), the my our)
    {
        return whole(Role::Negated);
    }
    let asks = is_question_word(opening)
        || is_auxiliary(opening)
        || opening == "will" && among!(text.word(first + 1), i we there);
    if among!(opening, because cause since as) {
        return whole(Role::Reason);
    } else if asks && !is_polite_question(text, first) && !opens_condition(text, first) {
        return whole(Role::Question);
    } else if opens_condition(text, first) && !(verb.is_some() && text.word(first + 1) == "you") {
        return whole(Role::Condition);
    }
    if let Some((at, (verb, length))) = verb.and_then(|at| Some((at, verb_at(text, at)?))) {
        let frame: Words = (start..at).collect();
        let body = frame.iter().copied().filter(|&at| text.is_time(at)).chain(at + length..end).collect();
        let forgets = text.has(&frame, |word| word == "forget");
        let holds_off = text.word(at) == "hold" && among!(text.word(at + 1), off on);
        let negated = holds_off
            || text.has(&frame, is_negation) != forgets
            || frame.iter().any(|&at| text.word(at) == "no" && among!(text.word(at + 1), need));
        // "It is booking season" is no request.
        let tells = text.word(at).ends_with("ing")
            && text.has(&frame, |word| among!(word, was were it is that))
            && !text.has(&frame, |word| word == "mind");
        if !tells {
            return clause(if negated { Role::Negated } else { Role::Request(verb) }, body, Words::new());
        }
    }
    let mut pivots = (first..end).filter(|&at| !text.is_exact(at)).filter_map(|at| Some((at, passive_at(text, at)?)));
    let Some((pivot, verb)) = pivots.next_back() else { return whole(Role::Statement) };
    let subject: Words = (first..pivot).collect();
    if text.has(&subject, is_negation) {
        return clause(Role::Negated, subject, Words::new());
    } else if text.has(&subject, |word| is_hedge(word) || among!(word, may could said says if))
        || text.word(end - 1) == "?" && !among!(opening, can could)
    {
        return whole(Role::Question);
    } else if subject.iter().all(|&at| among!(text.word(at), you can could)) {
        // "Please deleted my lunch".
        return clause(Role::Request(verb), (pivot + 1..end).collect(), Words::new());
    }
    clause(Role::Passive(verb), subject, (pivot + 1..end).collect())
}

crate::words::classes! {
    /// With courtesy and framing words, these make a clause that asks for nothing.
    fn is_idle { if there a favor favour this so much very appreciate that thats all in advance works fine }
}
