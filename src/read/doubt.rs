//! Why words are not acted on at once.

use super::message::Message;
use crate::language::{Language, Wording, say, wording};

const LONGEST_QUOTATION: usize = 120;
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Doubt {
    /// A clause that suits both the user and a model that is asked again. It is empty if there is nothing to point at.
    pub cause: String,
    /// Whether the words were understood, and ask for what calagent does not do.
    pub is_beyond_us: bool,
    /// Whether it lies in the message, so that no other reading would settle it.
    pub is_lasting: bool,
    /// The cause for users of any language, unless it is too technical to be told in theirs.
    wording: Option<Wording>,
    /// A further sentence for the user.
    hint: Option<Wording>,
}

impl Doubt {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), is_beyond_us: false, is_lasting: false, wording: None, hint: None }
    }

    pub fn of(wording: Wording) -> Self {
        Self { wording: Some(wording.clone()), ..Self::new(wording.to_string()) }
    }

    /// Nothing is amiss, but nothing verifies the reading either.
    pub fn unverified() -> Self {
        Self::new("").lasting()
    }

    pub fn unread(text: &Message<'_>, words: &[usize]) -> Self {
        Self::of(wording!(not_understood, words = Self::quoted(text, words)))
    }

    pub fn cannot(what: impl std::fmt::Display) -> Self {
        Self { is_beyond_us: true, ..Self::new(format!("I cannot {what}")) }
    }

    pub fn out_of_scope() -> Self {
        Self { is_beyond_us: true, ..Self::of(wording!(out_of_scope)) }
    }

    pub fn lasting(self) -> Self {
        Self { is_lasting: true, ..self }
    }

    pub fn with_hint(self, hint: Wording) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub fn quoted(text: &Message<'_>, words: &[usize]) -> String {
        let words: String = text.quote(words).unwrap_or_default().chars().take(LONGEST_QUOTATION).collect();
        format!("“{}”", words.trim_matches([',', '.', ' ']))
    }

    /// The cause, or nothing if it cannot be told in this language.
    pub fn in_language(&self, language: Language) -> String {
        match &self.wording {
            _ if language.is_english() => self.cause.clone(),
            Some(wording) => wording.in_language(language),
            None => String::new(),
        }
    }

    /// The reply when there is not even a guess.
    pub fn reply(&self, language: Language) -> String {
        let cause = Some(self.in_language(language)).filter(|cause| !cause.is_empty());
        let cause = crate::words::capitalized(&cause.unwrap_or_else(|| say!(language, not_understood_at_all)));
        if self.is_beyond_us {
            return say!(language, nothing_changed, cause);
        }
        let hint = self.hint.as_ref().map(|hint| format!(" {}", hint.in_language(language))).unwrap_or_default();
        say!(language, so_nothing_changed, cause, way_out = wording!(way_out)) + &hint
    }
}
