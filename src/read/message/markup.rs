//! Chat text as it arrives: "@calbot book *retro* with @ann :tada:".

use super::{
    Message,
    lexicon::{is_courtesy, is_question_word},
    verb_at,
};
use crate::words::{Kind, among};

impl Message<'_> {
    pub(super) fn drop_markup(&mut self) {
        let mut at = 0;
        while at < self.tokens.len() {
            match self.markup_at(at) {
                0 => at += 1,
                length => self.lift(at..at + length),
            }
        }
        // "Buffers around the board meeting" is a time, unlike "a walk around the lake".
        let buffer = self.tokens.iter().position(|token| among!(&*token.word, buffer buffers padding travel));
        if let Some(around) =
            self.tokens.iter_mut().skip(buffer.unwrap_or(usize::MAX)).take(4).find(|token| token.is("around"))
        {
            around.word = "surrounding".into();
        }
    }

    /// How many tokens of markup begin here. A mention's name is made one token, with a capital.
    fn markup_at(&mut self, at: usize) -> usize {
        let is_glued = |at: usize| self.tokens.get(at).is_some_and(|token| token.glued);
        let end = (at + 1..)
            .find(|&next| !is_glued(next) || matches!(self.word(next), "," | "?" | "!" | ">" | "'s"))
            .unwrap_or(at);
        let is_bracketed = self.before(at) == "<" && self.word(end) == ">";
        let has_a_name = end > at + 1
            && self.tokens[at + 1].kind == Kind::Word
            && !among!(self.word(at + 1), noon midnight home work);
        match self.word(at) {
            "@" if has_a_name && (!is_glued(at) || is_bracketed) => {
                let (first, last) = (at - usize::from(is_bracketed), end + usize::from(is_bracketed));
                if first == 0 && last < self.tokens.len() && self.word(last) != "'s" && self.opens_a_command(last) {
                    self.lift(0..last);
                    return 0;
                }
                let is_a_person =
                    is_bracketed || !self.tokens[at + 1].capital || among!(self.before(at), with and invite for add);
                if is_a_person {
                    let stop = end - usize::from(self.is_mark(end - 1));
                    let bytes = self.tokens[at + 1].bytes.start..self.tokens[stop - 1].bytes.end;
                    let name = &mut self.tokens[at + 1];
                    (name.word, name.capital, name.glued) = (self.source[bytes.clone()].to_lowercase(), true, false);
                    name.bytes = bytes;
                    self.tokens.drain(at + 2..if is_bracketed { last } else { stop });
                    self.join_to_a_list(first, at + 1);
                }
                0
            }
            ":" if !is_glued(at) && end > at + 2 && self.word(end - 1) == ":" => end - at,
            "*" => 1,
            _ => 0,
        }
    }

    fn opens_a_command(&self, at: usize) -> bool {
        let word = self.word(at);
        matches!(word, ":" | ",")
            || verb_at(self, at).is_some()
            || is_question_word(word)
            || is_courtesy(word) && word != "and"
            || among!(word, can could am do)
    }

    /// Drops the marks from `first` up to a name. Between two mentions they stand for a comma.
    fn join_to_a_list(&mut self, first: usize, name: usize) {
        let follows_one = first > 0 && self.source[..self.tokens[first - 1].bytes.start].ends_with('@');
        if follows_one {
            let mark = &mut self.tokens[first];
            (mark.word, mark.bytes.end) = (",".into(), mark.bytes.start);
        }
        self.tokens.drain(first + usize::from(follows_one)..name);
    }
}
