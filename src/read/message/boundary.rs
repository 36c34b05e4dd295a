//! Where one clause ends and the next begins. People often leave out the punctuation.

use super::{
    Message, Verb,
    lexicon::{is_courtesy, is_finite, is_frame, is_hedge, is_negation, is_question_word, is_subject},
    verb_at,
};
use crate::words::{Kind, among, is_preposition};

/// How far ahead a rule looks.
const REACH: usize = 12;

/// A place where a clause might begin, and where the one before it began.
pub(super) struct Seam<'a> {
    pub text: &'a Message<'a>,
    pub start: usize,
    pub at: usize,
}

impl Seam<'_> {
    pub fn begins_clause(&self) -> bool {
        let Self { text, at, .. } = *self;
        if ends_sentence(text, at - 1) || text.opens_line(at) && !text.is_time(at) && self.request_opens() {
            return true;
        }
        let is_text = text.is_exact(at) || text.is_time(at) && text.word(at) != ",";
        let rules = [Self::subordinate, Self::joined, Self::run_on_request, Self::run_on_remark, Self::contrast];
        !is_text && rules.iter().any(|rule| rule(self))
    }

    /// "…because I'm away", "…if I'm free".
    fn subordinate(&self) -> bool {
        let Self { text, at, .. } = *self;
        match text.word(at) {
            "because" | "cause" | "unless" => true,
            "since" | "as" if is_subject(text.word(at + 1)) => !among!(text.before(at), soon long well),
            _ => {
                opens_condition(text, at)
                    && self.has_content()
                    && !among!(text.before(at), me know see check wondering out change)
            }
        }
    }

    /// "…, then cancel it", "…so the sync has to move". In "on Friday, add lunch" nothing comes before.
    fn joined(&self) -> bool {
        let Self { text, at, .. } = *self;
        let (word, next) = (text.word(at), text.word(at + 1));
        let is_pause =
            word == "," || matches!(word, "-" | ":") && text.tokens.get(at + 1).is_some_and(|next| !next.glued);
        if !is_pause && !among!(word, and but then so) {
            return false;
        }
        let is_dependent =
            self.opening().is_some_and(|at| opens_condition(text, at) || among!(text.word(at), because since as));
        // "James and I are going" has one subject, and "with Ann, who is new" one object.
        let in_one_phrase =
            word == "and" && next == "i" && self.verb().is_none() && !text.has(&self.words(), is_finite)
                || next == "which";
        let own_verb =
            || self.ahead().take_while(|&at| !text.is_mark(at)).any(|at| is_finite(text.word(at)) && !text.is_time(at));
        let clause_follows = is_subject(next)
            || is_question_word(next)
            || is_negation(next)
            || among!(next, no actually sorry keep leave otherwise)
            || word != "and" && own_verb();
        is_dependent && word != "and"
            || self.has_content() && (self.request_follows() || clause_follows && !in_one_phrase)
    }

    /// "I have an exam on Friday can you add that", "…put it in the diary", "if I'm free book it".
    fn run_on_request(&self) -> bool {
        let Self { text, at, .. } = *self;
        let (before, word, next) = (text.before(at), text.word(at), text.word(at + 1));
        let is_led_in = is_frame(before) && before != "it"
            || is_negation(before)
            || is_hedge(before)
            || among!(before, and then but so my the)
            || before == ",";
        let is_about_it = |(verb, length)| {
            let is_calendar_verb = matches!(verb, Verb::Add | Verb::Make | Verb::Schedule | Verb::Cancel | Verb::Move);
            is_calendar_verb && among!(text.word(at + length), it that) && !text.is_content(at + length + 1)
        };
        match word {
            "please" => self.has_content() && verb_from(text, at, at + REACH).is_some(),
            "can" | "could" => {
                among!(next, you u i we) && self.has_content() && verb_from(text, at, at + REACH).is_some()
            }
            "to" => among!(next, make have) && text.word(at + 2) == "it" && self.verb().is_some(),
            _ if is_led_in => false,
            _ if among!(word, schedule book cancel move add create delete)
                && at > self.start + 1
                && self.opening().is_some_and(|at| opens_condition(text, at)) =>
            {
                true
            }
            _ => {
                verb_at(text, at).is_some_and(is_about_it)
                    && self.verb().is_none()
                    && self.has_content()
                    && !text.has(&self.words(), is_question_word)
            }
        }
    }

    /// "Cancel Friday's drill it's not needed". In "the lunch I have on Friday" the name goes on.
    fn run_on_remark(&self) -> bool {
        let Self { text, at, .. } = *self;
        let (word, next) = (text.word(at), text.word(at + 1));
        let is_relative = among!(next, have had made scheduled booked set put added created just planned got was)
            || among!(text.before(at), that which what so and);
        let is_remark = is_subject(word)
            && !is_relative
            && (word != "it" && word != "that" || next == "'s" && word == "it")
            && (!text.tokens[at].capital || word.starts_with('i'));
        is_remark
            && self.verb().is_some_and(|verb| {
                matches!(verb_at(text, verb), Some((Verb::Cancel | Verb::Move, _)))
                    && (verb + 1..at).any(|at| text.is_content(at))
            })
    }

    /// "At 10 not 11".
    fn contrast(&self) -> bool {
        let Self { text, at, .. } = *self;
        let is_number = text.tokens.get(at + 1).is_some_and(|next| matches!(next.kind, Kind::Digits(_)));
        text.word(at) == "not" && text.is_time(at - 1) && (is_number || text.is_time(at + 1))
    }

    fn words(&self) -> Vec<usize> {
        (self.start..self.at).collect()
    }

    fn ahead(&self) -> impl Iterator<Item = usize> {
        (self.at + 1..self.text.tokens.len()).take(REACH)
    }

    fn opening(&self) -> Option<usize> {
        (self.start..self.at).find(|&at| !is_courtesy(self.text.word(at)) && !self.text.is_mark(at))
    }

    fn verb(&self) -> Option<usize> {
        verb_from(self.text, self.start, self.at)
    }

    fn has_content(&self) -> bool {
        let text = self.text;
        (self.start..self.at).any(|at| text.is_content(at) && !is_courtesy(text.word(at)) && !is_frame(text.word(at)))
    }

    fn request_opens(&self) -> bool {
        verb_at(self.text, self.at).is_some()
    }

    fn request_follows(&self) -> bool {
        let Self { text, at, .. } = *self;
        // "Show and Tell" and "pack and send" go on with a title.
        let is_title_word = |verb: usize| {
            matches!(verb_at(text, verb), Some((Verb::Foreign | Verb::Look, _)))
                || text.tokens[verb].capital && text.before(verb) == "and"
        };
        let time_is_new = !text.is_time(at + 1) || text.word(at) == "," && !text.is_time(at);
        time_is_new
            && verb_from(text, at + 1, at + REACH).is_some_and(|verb| !is_title_word(verb) && !text.is_time(verb))
    }
}

fn ends_sentence(text: &Message<'_>, at: usize) -> bool {
    // A short day or month goes on into a preposition: "Wed. with Ann".
    let shortens_a_time = || {
        let next = text.tokens.get(at + 1).filter(|next| !next.capital && is_preposition(&next.word));
        text.word(at) == "." && text.is_time(at - 1) && text.before(at).len() < 5 && next.is_some()
    };
    at > 0
        && crate::words::ends_sentence(&text.tokens, at)
        && !text.is_time(at)
        && !text.is_exact(at)
        && !shortens_a_time()
}

/// Where the verb of a request stands, if only times, courtesy and framing words lead up to it.
pub(super) fn verb_from(text: &Message<'_>, start: usize, end: usize) -> Option<usize> {
    let leads_up = |at: usize| {
        let word = text.word(at);
        let urges = word == "forget" && among!(text.before(at), dont not)
            || among!(word, remember make sure if how about there);
        is_frame(word)
            || is_courtesy(word)
            || is_negation(word)
            || urges
            || word == "'s"
            || text.is_mark(at) && !ends_sentence(text, at)
    };
    let mut words = (start..end.min(text.tokens.len())).filter(|&at| !text.is_time(at));
    words.find(|&at| verb_at(text, at).is_some() || !leads_up(at)).filter(|&at| verb_at(text, at).is_some())
}

/// "If", "unless", "once Ines approves", "when you can".
pub(super) fn opens_condition(text: &Message<'_>, at: usize) -> bool {
    let next = text.word(at + 1);
    let has_subject = || is_subject(next) || among!(next, you the my everyone) || text.is_name(at + 1);
    match text.word(at) {
        "if" | "unless" | "assuming" | "provided" => true,
        "once" | "when" | "whenever" => has_subject() && !text.is_time(at + 1) && text.before(at) != "this",
        "in" => next == "case",
        "as" => among!(next, soon long) && text.word(at + 2) == "as" && !among!(text.word(at + 3), possible i you),
        _ => false,
    }
}
