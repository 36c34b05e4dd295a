//! A command as clauses, each with the part it plays.

use super::{
    Message, Verb, Words,
    boundary::{Seam, opens_condition, verb_from},
    lexicon::{is_auxiliary, is_courtesy, is_frame, is_hedge, is_negation, is_question_word, is_reported},
    verb_at,
    verbs::passive_at,
};
use crate::{
    when::{Mention, Piece},
    words::{among, classes, is_calendar, is_function_word, is_generic_event},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Role {
    /// "Could you move lunch to 2".
    Request(Verb),
    /// "Lunch is cancelled": the subject is the body, and what follows the verb is the predicate.
    Passive(Verb),
    /// "Don't cancel lunch", and with no verb "keep the demo".
    Negated(Option<Verb>),
    Question,
    /// "If I haven't met Aisha".
    Condition,
    /// "Because I'm away".
    Reason,
    /// Anything else: "I have an exam on Friday", "lunch with Alex at 1".
    Statement,
}

#[derive(Debug, Clone)]
pub(in crate::read) struct Clause {
    pub role: Role,
    /// Every token.
    pub words: Words,
    /// What is left without the opening words and the verb.
    pub body: Words,
    pub predicate: Words,
}

impl Clause {
    /// What it asks for, if it is a request.
    pub fn verb(&self) -> Option<Verb> {
        if let Role::Request(verb) | Role::Passive(verb) = self.role { Some(verb) } else { None }
    }
}

classes! {
    /// With courtesy and framing words, these make a clause that asks for nothing.
    fn is_idle {
        if there a favor favour this so much very appreciate thats all in advance works fine my update accordingly the
        event
    }

    /// The words of "if you don't mind" and "when you get a chance".
    fn is_manners {
        not dont mind possible poss once whenever when get chance moment minute second sec time too much trouble problem
        ok okay its thats alright
    }
}

pub(super) fn clauses(text: &Message<'_>) -> Vec<Clause> {
    let mut clauses = Vec::new();
    let mut start = 0;
    for at in 1..=text.tokens.len() {
        if at == text.tokens.len() || (Seam { text, start, at }).begins_clause() {
            clauses.extend(Stretch { text, words: (start..at).collect(), start, end: at }.read());
            start = at;
        }
    }
    clauses
}

/// The tokens of one clause.
struct Stretch<'a> {
    text: &'a Message<'a>,
    words: Words,
    start: usize,
    end: usize,
}

impl Stretch<'_> {
    fn read(&self) -> Option<Clause> {
        let Self { text, start, end, .. } = *self;
        let Some(first) = (start..end).find(|&at| !self.is_padding(at) || at == 0 && verb_at(text, at).is_some())
        else {
            // A bare "no" after a request takes it back.
            let takes_back = self.has(|word| among!(word, no nope)) && (0..start).any(|at| verb_at(text, at).is_some());
            return takes_back.then(|| self.clause(Role::Negated(None), self.words.clone()));
        };
        if self.says_nothing() || self.is_only_manners(first) {
            return None;
        }
        let verb = verb_from(text, start, end);
        let whole = |role| self.clause(role, (first..end).collect());
        let role = self.role_by_opening(first, verb.is_some()).map(whole);
        Some(
            role.or_else(|| self.request(verb?))
                .or_else(|| self.passive(first))
                .unwrap_or_else(|| whole(Role::Statement)),
        )
    }

    fn clause(&self, role: Role, body: Words) -> Clause {
        Clause { role, words: self.words.clone(), body, predicate: Words::new() }
    }

    fn has(&self, class: impl Fn(&str) -> bool) -> bool {
        self.text.has(&self.words, class)
    }

    fn is_padding(&self, at: usize) -> bool {
        let text = self.text;
        let stresses = text.word(at) == "only" && opens_condition(text, at + 1);
        (text.is_mark(at) || is_courtesy(text.word(at)) || stresses) && !text.is_time(at) && !text.is_exact(at)
    }

    fn says_nothing(&self) -> bool {
        let text = self.text;
        let updates = self.start > 0 && self.has(|word| word == "update");
        let is_empty = |&at: &usize| {
            self.is_padding(at)
                || !text.is_time(at)
                    && (is_frame(text.word(at)) || is_idle(text.word(at)) || updates && is_calendar(text.word(at)))
        };
        let is_if_so = self.has(|word| word == "if") && self.has(|word| among!(word, so yes have do));
        self.words.iter().all(is_empty) && !is_if_so
    }

    /// "If not" and "if so" are tests.
    fn is_only_manners(&self, first: usize) -> bool {
        let text = self.text;
        let is_mild = |at| {
            text.is_mark(at) || !text.is_time(at) && (is_manners(text.word(at)) || is_function_word(text.word(at)))
        };
        opens_condition(text, first)
            && (first..self.end).all(is_mild)
            && self.has(|word| word == "you" || is_manners(word) && !is_negation(word))
    }

    /// The role that the first word settles, if it settles one.
    fn role_by_opening(&self, first: usize, has_verb: bool) -> Option<Role> {
        let text = self.text;
        let (opening, next) = (text.word(first), text.word(first + 1));
        let asks = is_question_word(opening) || is_auxiliary(opening) || opening == "will" && among!(next, i we there);
        // "No meeting on Monday" and "keep the dentist" ask for things to stay as they are.
        let denies = first > self.start
            && text.before(first) == "no"
            && !has_verb
            && text.is_content(first)
            && !self.calls_one_off(first)
            && !among!(opening, attendees guests reminder reminders location invite invites rush);
        if denies || among!(opening, keep leave) && among!(next, the my our) {
            Some(Role::Negated(None))
        } else if opens_condition(text, first) {
            (!has_verb || next != "you").then_some(Role::Condition)
        } else if among!(opening, because cause since as) {
            Some(Role::Reason)
        } else {
            (asks
                && !is_polite_question(text, first)
                && !(opening == "should" && among!(next, be go last take run only)))
            .then_some(Role::Question)
        }
    }

    /// "No standup on Friday", as all that is said.
    fn calls_one_off(&self, first: usize) -> bool {
        let text = self.text;
        let is_named =
            !is_generic_event(text.word(first)) && !text.word(first).ends_with('s') && text.word(first) != "need";
        let says_when = |time: &Mention| time.is_day() || matches!(time.piece, Piece::Repeat(_));
        first == 1 && self.end == text.tokens.len() && is_named && text.says(&self.words, says_when)
    }

    fn request(&self, at: usize) -> Option<Clause> {
        let text = self.text;
        let (verb, length) = verb_at(text, at)?;
        // "Check whether I've met Bo" is a question, which a later "if not" may turn into a test.
        if verb == Verb::Look && among!(text.word(at + length), whether if) {
            return Some(self.clause(Role::Question, (at + length + 1..self.end).collect()));
        }
        let frame: Words = (self.start..at).collect();
        let has = |class: fn(&str) -> bool| text.has(&frame, class);
        // "We were moving it" tells of something.
        if text.word(at).ends_with("ing")
            && has(|word| among!(word, was were it is that))
            && !has(|word| word == "mind")
        {
            return None;
        }
        let negated = self.is_own_plan(verb, at, &frame)
            || has(is_negation) != has(|word| word == "forget")
            || frame.iter().any(|&at| (text.word(at), text.word(at + 1)) == ("no", "need"))
            || text.word(at) == "hold" && among!(text.word(at + 1), off on);
        let doubled = usize::from(text.word(at + length) == text.word(at));
        let body =
            frame.iter().copied().filter(|&at| text.is_time(at)).chain(at + length + doubled..self.end).collect();
        Some(self.clause(if negated { Role::Negated(Some(verb)) } else { Role::Request(verb) }, body))
    }

    /// "I was going to cancel it", "I'll cancel it later" and "I must remember to move it" ask for nothing.
    fn is_own_plan(&self, verb: Verb, at: usize, frame: &[usize]) -> bool {
        let text = self.text;
        let has = |class: fn(&str) -> bool| text.has(frame, class);
        let last = (at..self.end).rfind(|&at| !text.is_mark(at) && !text.is_time(at)).map_or("", |at| text.word(at));
        let is_past = has(|word| among!(word, was were)) && has(|word| among!(word, going gonna about));
        let is_to_come =
            has(|word| word == "remember") || last == "myself" || last == "later" && has(|word| among!(word, ill will));
        is_past && !has(|word| among!(word, if you))
            || is_to_come && matches!(verb, Verb::Cancel | Verb::Move) && has(|word| among!(word, i ill))
    }

    fn passive(&self, first: usize) -> Option<Clause> {
        let text = self.text;
        let (pivot, verb) = (first..self.end)
            .rev()
            .filter(|&at| !text.is_exact(at))
            .find_map(|at| Some((at, passive_at(text, at)?)))?;
        let (subject, predicate): (Words, Words) = ((first..pivot).collect(), (pivot + 1..self.end).collect());
        // "I'd like it to be at 4".
        if let [frame @ .., it, to] = &subject[..]
            && (text.word(*it), text.word(*to)) == ("it", "to")
            && frame.iter().all(|&at| is_frame(text.word(at)))
        {
            return Some(self.clause(Role::Request(verb), [&[*it], &predicate[..]].concat()));
        }
        // "I have a tattoo at 1, it should be 3 hours" and "an event that should last an hour" change nothing.
        if verb == Verb::Change
            && among!(text.word(first), i im ive a an)
            && text.has(&subject, |word| among!(word, a an))
            && text.word(pivot) != "now"
        {
            return None;
        }
        let wonders =
            text.word(self.end - 1) == "?" && !among!(text.word(first), can could) && !is_polite_question(text, first);
        Some(if text.has(&subject, is_negation) {
            self.clause(Role::Negated(Some(verb)), subject)
        } else if wonders
            || text.before(pivot) == "already" && among!(text.word(first), i we ive)
            || text.has(&subject, |word| is_hedge(word) || is_reported(word) || among!(word, may if))
            || text.has(&subject[subject.len().min(1)..], |word| word == "could")
        {
            self.clause(Role::Question, (first..self.end).collect())
        } else if subject.iter().all(|&at| among!(text.word(at), you can could)) {
            // "Please deleted my lunch".
            self.clause(Role::Request(verb), predicate)
        } else {
            Clause { predicate, ..self.clause(Role::Passive(verb), subject) }
        })
    }
}

fn is_polite_question(text: &Message<'_>, at: usize) -> bool {
    match [0, 1, 2, 3].map(|ahead| text.word(at + ahead)) {
        ["have", next, ..] => !among!(next, i we you they any),
        ["is", "it", "possible" | "ok" | "okay", _]
        | ["is", "possible", ..]
        | ["is", "there", "any" | "a", "way" | "chance"]
        | ["do", "you", "mind" | "think", _]
        | ["are", "you", "able", _]
        | ["do", "not" | "me" | "that" | "it" | "this" | "so", ..]
        | ["any", "chance" | "way", ..]
        | ["why", "not" | "dont", ..]
        | ["how" | "what", "about", ..] => true,
        _ => false,
    }
}
