//! Exact titles: what follows "called" is text, whatever it says.

use std::ops::Range;

use super::{Message, verb_at};
use crate::{
    when::{Lead, Mention, Piece},
    words::{Kind, among, is_calendar, is_honorific},
};

impl Message<'_> {
    /// The title that follows a word such as "called" at `at`.
    pub(super) fn title_after(&self, at: usize) -> Option<Range<usize>> {
        let start = self.after_naming(at)?;
        let start = start + usize::from(matches!(self.word(start), ":" | "," | "as" | "is"));
        // "She called to cancel".
        let phoned = self.word(at) == "called" && among!(self.word(start), to and about) && !self.is_capital(start);
        if phoned || matches!(self.word(start), "." | "!") {
            return None;
        }
        let end = match self.tokens.get(start)?.kind {
            Kind::Quoted => start + 1,
            _ => (start + 1..self.tokens.len()).find(|&at| self.ends_title(at)).unwrap_or(self.tokens.len()),
        };
        Some(start..end)
    }

    /// Where the words end that announce a title: "called", "name it", "the subject should be".
    fn after_naming(&self, at: usize) -> Option<usize> {
        let (before, word, next) = (self.before(at), self.word(at), self.word(at + 1));
        let is_field = among!(word, subject title name) && !among!(before, my his her your);
        let follows_with = before == "with" || (self.two_before(at), before) == ("with", "the");
        match next {
            "it" if among!(word, call name title label) => Some(at + 2),
            "should" if is_field => Some(at + 3),
            ":" | "" | "is" if is_field => Some(at + 1),
            "off" => None,
            _ => (is_field && follows_with || among!(word, called titled named entitled labeled labelled))
                .then_some(at + 1),
        }
    }

    fn ends_title(&self, at: usize) -> bool {
        let (word, next) = (self.word(at), self.word(at + 1));
        // The Monday of "called Monday Madness" is part of the title.
        let is_a_time = |mention: &Mention| {
            let goes_on = self.tokens.get(mention.tokens.end).is_some_and(|next| next.is_content())
                && self.time_from(mention.tokens.end).is_none();
            !goes_on || mention.lead != Lead::None && !matches!(mention.piece, Piece::Anchor(_))
        };
        let is_stop = matches!(word, "." | "," | "!" | "?" | ";")
            && !is_honorific(self.before(at))
            && self.tokens.get(at + 1).is_none_or(|next| !next.glued);
        let asks_more = verb_at(self, at + 1).is_some() && !self.is_capital(at + 1) || among!(next, it then please i);
        self.times.iter().any(|mention| mention.tokens.start == at && is_a_time(mention))
            || is_stop
            || self.is_with_pronoun(at)
            || among!(word, please because which that should needs) && !self.is_capital(at)
            || among!(word, and then) && asks_more
            || among!(word, to on in) && among!(next, my the) && is_calendar(self.word(at + 2))
    }
}
