//! An act: one thing that a command asks for, with all the words that bear on it.

use crate::{
    read::{
        lexicon::{Verb, is_courtesy, is_negation},
        text::{Text, Words},
    },
    words::{among, is_calendar, is_generic_event},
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

/// Whether a request points back at something: "cancel it", "add that to my calendar", "cancel all future ones".
pub(in crate::read) fn points_back(text: &Text<'_>, body: &[usize]) -> bool {
    let words = text.without_times(body);
    let is_empty = |&at: &usize| {
        let word = text.word(at);
        !text.is_content(at)
            || is_calendar(word)
            || is_courtesy(word)
            || among!(word, down one ones all future off back up forward need want time date length event entry)
    };
    let opens =
        words.iter().find(|&&at| !is_courtesy(text.word(at)) && !text.is_mark(at)).map_or("", |&at| text.word(at));
    let is_that_event =
        matches!(words[..], [_, noun, ..] if is_generic_event(text.word(noun)) && words[2..].iter().all(is_empty));
    match opens {
        "it" | "its" | "them" => true,
        "that" | "this" | "those" => is_that_event || words.iter().all(is_empty),
        // "Move to Tuesday" and "add to my calendar" leave out the "it"; "clear my calendar" and "cancel Friday's" do not.
        _ => {
            let names_a_time = text.times_in(body).first().is_some_and(|first| text.word(first.tokens.start) != "to");
            let is_object = |word: &str| word == "one" || is_calendar(word) && !among!(opens, to in on into from);
            words.iter().all(is_empty) && !names_a_time && !text.has(&words, is_object)
        }
    }
}
