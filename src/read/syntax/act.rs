//! An act: one thing that a command asks for, with all the words that bear on it.

use crate::{
    read::{
        lexicon::{Verb, is_courtesy, is_negation},
        text::{Text, Words},
    },
    when::{Lead, Mention},
    words::{among, classes, is_calendar, is_generic_event},
};

#[derive(Debug, Clone, Default)]
pub(in crate::read) struct Act {
    /// None for a statement or a question.
    pub verb: Option<Verb>,
    /// Whether it is a question.
    pub asks: bool,
    /// Whether the event is named outside the request itself, among other words: "I have a fitting; move it".
    pub indirect: bool,
    /// Whether it says what is not meant: "at 8, not 7".
    pub corrects: bool,
    /// Whether times from separate statements were put together, which only a model may confirm.
    pub pieced: bool,
    /// The words for the event.
    pub object: Words,
    /// Clauses that say more of it: "…and make it an hour".
    pub details: Vec<Words>,
    /// Reasons and background, which change nothing.
    pub asides: Vec<Words>,
    /// The words of a test, and whether it must hold.
    pub condition: Option<(Words, bool)>,
    /// The words for events that it leaves alone: "except the dentist".
    pub spares: Option<Words>,
    /// Words outside it whose day may be its own: the "on Friday" of "on Friday, cancel yoga and move the standup".
    pub setting: Words,
    /// The words of the act before it.
    pub earlier: Words,
    /// Every token of its clauses, in order.
    pub words: Words,
}

impl Act {
    pub fn creates(&self) -> bool {
        matches!(self.verb, None | Some(Verb::Schedule | Verb::Book | Verb::Make | Verb::Add | Verb::Remind))
    }

    /// The object and the details.
    pub fn said(&self) -> Words {
        self.object.iter().chain(self.details.iter().flatten()).copied().collect()
    }

    /// The asides and the words of its test.
    pub fn background(&self) -> impl Iterator<Item = &Words> {
        self.asides.iter().chain(self.condition.as_ref().map(|(test, _)| test))
    }

    /// Whether it is about all events of some kind.
    pub fn is_plural(&self, text: &Text<'_>) -> bool {
        text.has(&self.words, |word| among!(word, all every everything clear meetings events appointments calls series))
    }

    /// Takes "except the dentist" out of the object. In a move it ends where the new time begins.
    pub(super) fn take_exception(&mut self, text: &Text<'_>) {
        let opens = |&at: &usize| match (text.word(at), text.word(at + 1)) {
            _ if text.is_exact(at) => None,
            ("except", "for") | ("apart", "from") | ("other", "than") | ("but", "not") => Some(at..at + 2),
            ("except" | "besides" | "excluding", _) | ("but", "the" | "my" | "our") => Some(at..at + 1),
            _ => None,
        };
        let Some(opening) = self.object.iter().find_map(opens).filter(|_| self.is_plural(text) && !self.creates())
        else {
            return;
        };
        let is_new = |mention: &&Mention| {
            mention.core > opening.start
                && (matches!(mention.lead, Lead::To | Lead::By) || !mention.is_day() && !mention.is_clock())
        };
        let new = text.times_in(&self.object).into_iter().find(is_new).filter(|_| self.verb == Some(Verb::Move));
        let end = new.map_or(usize::MAX, |new| new.tokens.start);
        self.spares = Some(self.object.iter().copied().filter(|at| (opening.end..end).contains(at)).collect());
        self.object.retain(|at| !(opening.start..end).contains(at));
        self.words
            .retain(|at| !(opening.start..end).contains(at) || self.details.iter().any(|detail| detail.contains(at)));
    }

    pub(super) fn cover(&mut self, words: &[usize]) {
        self.words.extend(words);
        self.words.sort_unstable();
    }
}

/// Why words cannot be acted on, whoever reads them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::read) struct Doubt(pub String);

impl Doubt {
    pub fn about(text: &Text<'_>, words: &[usize]) -> Self {
        let words: String = text.quote(words).unwrap_or_default().chars().take(120).collect();
        Self(format!("I did not understand {:?}", words.trim_matches([',', '.', ' '])))
    }
}

/// Whether a word makes the times beside it ones to avoid: "I'm away on Friday".
pub(in crate::read) fn is_bad_news(word: &str) -> bool {
    is_negation(word)
        || among!(word, busy away out off sick no because since closed closes full booked leave leaving unavailable)
}

classes! {
    /// Words beside "it" that name no other event.
    fn names_nothing {
        down one ones all future upcoming away off back up forward need want time start end date length event entry
        get happen }
}

/// Whether a request points back at something: "cancel it", "add that to my calendar", "cancel all future ones".
pub(in crate::read) fn points_back(text: &Text<'_>, body: &[usize]) -> bool {
    let words = text.without_times(body);
    let is_empty = |&at: &usize| {
        let word = text.word(at);
        !text.is_content(at) || is_calendar(word) || is_courtesy(word) || names_nothing(word)
    };
    let opens =
        words.iter().find(|&&at| !is_courtesy(text.word(at)) && !text.is_mark(at)).map_or("", |&at| text.word(at));
    let is_that_event =
        matches!(words[..], [_, noun, ..] if is_generic_event(text.word(noun)) && words[2..].iter().all(is_empty));
    match opens {
        "it" | "its" | "them" => true,
        "that" | "this" | "those" => is_that_event || words.iter().all(is_empty),
        // "Move to Tuesday" and "add to my calendar" leave out the "it"; "clear my calendar" does not.
        _ => {
            let names_a_time = text.times_in(body).first().is_some_and(|first| text.word(first.tokens.start) != "to");
            let is_object = |word: &str| word == "one" || is_calendar(word) && !among!(opens, to in on into from);
            words.iter().all(is_empty) && !names_a_time && !text.has(&words, is_object)
        }
    }
}
