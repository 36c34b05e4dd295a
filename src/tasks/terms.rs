//! The words of a text that say what it is about.

use std::collections::HashSet;

use crate::words::{classes, is_function_word, stem};

classes! {
    pub(super) fn is_question_word { what whats when where who whom whose which why how }

    /// Words that frame a question or an answer.
    fn is_framing {
        s t d ll re ve m much many long there say says said tell know according note notes source sources mention
        mentions mentioned get got being its summarize summarise summary
    }
}

/// Words and whole numbers as they are written: "4,200.50" and "10:30" stay in one piece.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[rest.find(char::is_alphanumeric)?..];
        let in_number = |at: usize, mark| {
            matches!(mark, ',' | '.' | ':')
                && rest[..at].ends_with(char::is_numeric)
                && rest[at + 1..].starts_with(char::is_numeric)
        };
        let end = rest.char_indices().find(|&(at, letter)| !letter.is_alphanumeric() && !in_number(at, letter));
        let word;
        (word, rest) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
        Some(word)
    })
}

/// The stem by which a word is matched, unless the word only holds a sentence together.
pub(super) fn term(word: &str) -> Option<String> {
    let word = word.to_lowercase().replace(',', "");
    let is_empty = is_function_word(&word) || is_question_word(&word) || is_framing(&word);
    let word = word.strip_suffix("ies").or(word.strip_suffix("ied")).map_or(word.clone(), |start| format!("{start}y"));
    (!is_empty).then(|| stem(&word).to_owned())
}

/// The terms in order, each once.
pub(super) fn terms(text: &str) -> Vec<String> {
    let mut seen = HashSet::new();
    words(text).filter_map(term).filter(|term| seen.insert(term.clone())).collect()
}

/// Whether the words ask something, rather than name a subject.
pub(super) fn is_question(text: &str) -> bool {
    let opening = words(text).next().unwrap_or_default().to_lowercase();
    text.trim_end().ends_with('?')
        || is_question_word(&opening)
        || crate::words::among!(opening.as_str(), is are was were do does did has have whether)
}
