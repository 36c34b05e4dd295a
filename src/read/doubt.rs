//! Why words are not acted on at once.

use super::message::Message;

const LONGEST_QUOTATION: usize = 120;
pub(super) const WAY_OUT: &str = "Say it like \"book lunch with Alex on Friday at 1\"";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Doubt {
    /// A clause that suits both the user and a model that is asked again. It is empty if there is nothing to point at.
    pub cause: String,
    /// Whether the words were understood, and ask for what calagent does not do.
    pub is_beyond_us: bool,
    /// Whether it lies in the message, so that no other reading would settle it.
    pub is_lasting: bool,
    /// A further sentence for the user.
    hint: Option<String>,
}

impl Doubt {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), is_beyond_us: false, is_lasting: false, hint: None }
    }

    /// Nothing is amiss, but nothing verifies the reading either.
    pub fn unverified() -> Self {
        Self::new("").lasting()
    }

    pub fn unread(text: &Message<'_>, words: &[usize]) -> Self {
        Self::new(format!("I did not understand {}", Self::quoted(text, words)))
    }

    pub fn cannot(what: impl std::fmt::Display) -> Self {
        Self { is_beyond_us: true, ..Self::new(format!("I cannot {what}")) }
    }

    pub fn out_of_scope() -> Self {
        Self::cannot("do that: I only book, move, cancel, edit and look up events in your calendar")
    }

    pub fn lasting(self) -> Self {
        Self { is_lasting: true, ..self }
    }

    pub fn with_hint(self, hint: String) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub fn quoted(text: &Message<'_>, words: &[usize]) -> String {
        let words: String = text.quote(words).unwrap_or_default().chars().take(LONGEST_QUOTATION).collect();
        format!("“{}”", words.trim_matches([',', '.', ' ']))
    }

    /// The reply when there is not even a guess.
    pub fn reply(&self) -> String {
        let cause = crate::words::capitalized(&self.cause);
        match self.is_beyond_us {
            true => format!("{cause}. Nothing has changed."),
            false => {
                let hint = self.hint.as_ref().map(|hint| format!(" {hint}.")).unwrap_or_default();
                format!("{cause}, so nothing has changed. {WAY_OUT}.{hint}")
            }
        }
    }
}
