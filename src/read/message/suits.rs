//! "A slot that suits Bo", "an hour when Bo and I are both free": each is read as "with Bo".

use std::ops::Range;

use super::Message;
use crate::{
    when::grammar::unit_word,
    words::{among, classes},
};

classes! {
    fn is_everyone { both all everyone everybody us them we they were theyre re of }
    fn is_being { is are am re were theyre }
}

/// The words that lead up to the people, and those that follow them.
struct Frame {
    before: Range<usize>,
    after: Range<usize>,
}

impl Message<'_> {
    pub(super) fn read_whom_it_suits(&mut self) {
        let is_a_time = |at: usize| {
            among!(self.word(at), slot slots time times opening overlap) || unit_word(self.word(at)).is_some()
        };
        let is_sought = |at: usize| (0..at).any(|at| is_a_time(at) || among!(self.word(at), when book schedule));
        let frame_at = |at| self.suits(at).or_else(|| self.when_free(at)).filter(|_| is_sought(at));
        let Some(Frame { before, after }) = (0..self.tokens.len()).find_map(frame_at) else { return };
        self.asks_what_suits = true;
        let names = (before.end..).find(|&at| !is_everyone(self.word(at))).unwrap_or_default();
        if names > before.end && !self.is_content(names) || names >= after.start && !after.is_empty() {
            return self.lift(before.start..names.max(after.end));
        }
        self.lift(after);
        self.lift(before.start + 1..names);
        self.lifted.push(self.tokens[before.start].clone());
        self.tokens[before.start].word = "with".into();
    }

    /// "That suits", "at a time that works for".
    fn suits(&self, at: usize) -> Option<Frame> {
        let works = among!(self.word(at), works work) && self.word(at + 1) == "for";
        (works || among!(self.word(at), suits suit)).then_some(())?;
        let start = at - usize::from(among!(self.before(at), that which));
        let is_at_a_time = start > 2 && self.word(start - 3) == "at" && self.before(start) == "time";
        let end = at + 1 + usize::from(works);
        Some(Frame { before: start - 3 * usize::from(is_at_a_time)..end, after: end..end })
    }

    /// "When Bo and I are both free", "whenever we're free".
    fn when_free(&self, at: usize) -> Option<Frame> {
        (among!(self.word(at), when whenever where) && !among!(self.before(at), me know see check out)).then_some(())?;
        let free = (at + 2..self.tokens.len()).take(20).find(|&at| among!(self.word(at), free available))?;
        let is_of_the_verb = |&at: &usize| is_being(self.word(at)) || among!(self.word(at), both all);
        let verb = (at + 1..free).rev().take_while(is_of_the_verb).last()?;
        let is_only_the_user = verb == at + 2 && self.word(at + 1) == "i";
        (!is_only_the_user).then_some(Frame { before: at..at + 1, after: verb..free + 1 })
    }
}
