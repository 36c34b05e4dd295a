//! An assistant speaks of the calendar's owner by name, or as "she". Those words are read as "I", "me" and "my".

use super::{
    Message,
    lexicon::{is_auxiliary, is_courtesy, is_finite, is_frame, is_question_word},
    verb_at,
};
use crate::{
    when::grammar::{month_word, weekday_word},
    words::{Kind, among, folded, folded_words, is_function_word, is_honorific},
};

impl Message<'_> {
    pub(super) fn speak_as(&mut self, owner: &str) {
        let name: Vec<_> = folded_words(owner).collect();
        let mut names_another = false;
        let mut at = 0;
        while at < self.tokens.len() && !among!(self.word(at), called titled named rename) {
            let length =
                name.iter().zip(&self.tokens[at..]).take_while(|(own, token)| **own == folded(&token.word)).count();
            // "Dr. Whitfield".
            let surname = at + 1 + usize::from(self.word(at + 1) == ".");
            let is_formal =
                is_honorific(self.word(at)) && name.last().is_some_and(|own| *own == folded(self.word(surname)));
            let length = if is_formal { surname + 1 - at } else { length };
            if length > 0 && self.is_the_owner(at, length) {
                self.lift(at + 1..at + length);
                self.put_in_the_first_person(at);
            } else if among!(self.word(at), she he her his him) && !names_another && self.may_be_the_owner(at) {
                self.put_in_the_first_person(at);
            } else {
                names_another |= self.word(at) == "with" || self.may_be_a_name(at);
            }
            at += 1;
        }
    }

    fn may_be_a_name(&self, at: usize) -> bool {
        let word = self.word(at);
        let is_common = weekday_word(word).is_some()
            || month_word(word).is_some()
            || is_function_word(word)
            || at == 0
                && (verb_at(self, at).is_some()
                    || is_courtesy(word)
                    || is_frame(word)
                    || is_question_word(word)
                    || among!(self.word(1), her him his))
            || is_auxiliary(word);
        self.is_capital(at) && !is_common && self.written(at).contains(char::is_lowercase)
    }

    /// Not another Dana, a title such as "Dana / Bo", or the verb or month that the name also is.
    fn is_the_owner(&self, at: usize, length: usize) -> bool {
        let (word, next) = (self.word(at), at + length);
        let is_a_word_too = is_function_word(word) || month_word(word).is_some() || verb_at(self, at).is_some();
        let is_in_a_title = [self.before(at), self.word(next)].contains(&"/") || self.before(at) == "with";
        (length > 1 || self.word(next) == "'s" || !is_a_word_too && !self.may_be_a_name(next)) && !is_in_a_title
    }

    /// "Take her off the review" is about a guest.
    fn may_be_the_owner(&self, at: usize) -> bool {
        let is_object = self.word(at) == "him" || self.word(at) == "her" && !self.owns_what_follows(at);
        !is_object || among!(self.before(at), remind book give get block for put mark show)
    }

    fn owns_what_follows(&self, at: usize) -> bool {
        self.is_content(at + 1) && !among!(self.word(at + 1), off out down) && !among!(self.before(at), remind give get)
    }

    fn put_in_the_first_person(&mut self, at: usize) {
        let (before, word, next, after) = (self.before(at), self.word(at), self.word(at + 1), self.word(at + 2));
        let is_a_state = among!(after, sick ill out off away not in on at busy free late back done a)
            || after.ends_with("ing") && at == 0;
        let is_subject = among!(word, she he)
            || is_finite(next)
            || among!(next, wants doesnt)
            || is_auxiliary(before) && before != "have"
            || among!(before, can will);
        let own = match () {
            () if next == "'s" && (is_a_state || among!(word, she he)) => "im",
            () if next == "'s" || word == "his" || word == "her" && self.owns_what_follows(at) => "my",
            () if is_subject => "i",
            // "Dana OOO on Friday".
            () if at == 0 && self.is_content(1) => return self.lift(0..1),
            () => "me",
        };
        if next == "'s" {
            self.lift(at + 1..at + 2);
        }
        self.lifted.push(self.tokens[at].clone());
        let token = &mut self.tokens[at];
        (token.word, token.capital, token.kind) = (own.into(), false, Kind::Word);
        for verb in
            self.tokens.iter_mut().skip(at.saturating_sub(1)).take(3 - usize::from(at == 0)).filter(|_| own == "i")
        {
            let agreeing = [
                ("is", "am"),
                ("has", "have"),
                ("does", "do"),
                ("doesnt", "dont"),
                ("needs", "need"),
                ("wants", "want"),
            ];
            if let Some((_, own)) = agreeing.iter().find(|(third, _)| verb.is(third)) {
                self.lifted.push(verb.clone());
                verb.word = (*own).into();
            }
        }
    }
}
