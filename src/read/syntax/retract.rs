//! Remarks after a request that take it back, or change it in a way that the grammar cannot follow.

use super::{act::Act, clause::Clause, link::is_about_it};
use crate::{
    read::{
        lexicon::{Verb, is_finite, is_negation, is_subject},
        text::Text,
    },
    words::{among, is_event_noun, is_generic_event},
};

pub(super) struct Remark<'a> {
    pub act: &'a Act,
    pub clause: &'a Clause,
    pub text: &'a Text<'a>,
}

impl Remark<'_> {
    pub fn unsettles_the_act(&self) -> bool {
        let rules = [Self::withdraws, Self::corrects, Self::names_another_event, Self::keeps_it, Self::spares_some];
        rules.iter().any(|rule| rule(self))
    }

    /// "Never mind", "wait", "otherwise at 3".
    fn withdraws(&self) -> bool {
        self.has(|word| among!(word, nevermind kidding joking scratch nah otherwise if unless provided))
            || among!(self.opening(), wait forget)
            || is_negation(self.opening())
    }

    /// "No, at 4", "sorry, 3", "I mean the demo".
    fn corrects(&self) -> bool {
        let Self { clause, text, .. } = *self;
        self.has(|word| among!(word, no actually)) && !text.times_in(&clause.body).is_empty()
            || self.has(|word| among!(word, sorry actually no oops)) && self.opening().starts_with(char::is_numeric)
            || text.has_pair(&clause.words, |first, second| first == "i" && among!(second, mean meant))
    }

    /// "Sorry, the demo", "the demo too". A reason would have a verb.
    fn names_another_event(&self) -> bool {
        let Self { act, clause, text } = *self;
        let names_an_event = |&at: &usize| {
            let word = text.word(at);
            !text.is_content(at) || is_event_noun(word) || is_generic_event(word) || among!(word, whole other)
        };
        let is_another = among!(self.opening(), the my) && clause.body.iter().all(names_an_event)
            || self.has(|word| among!(word, sorry actually no oops also))
            || clause.body.iter().skip(1).any(|&at| among!(text.word(at), too well));
        is_another && self.is_fragment() && !act.creates() && !is_about_it(clause, text)
    }

    /// "Actually no, leave it", "but I've decided to keep it".
    fn keeps_it(&self) -> bool {
        let cancels = matches!(self.act.verb, Some(Verb::Cancel | Verb::Clear));
        among!(self.opening(), leave keep) && (cancels || self.has(|word| among!(word, no actually)))
            || cancels && self.text.has_words(&self.clause.words, ["keep", "it"])
            || self.has(|word| word == "stays")
    }

    /// "Clear Friday. The demo can stay", "…but keep the demo. And dinner".
    fn spares_some(&self) -> bool {
        let Self { act, clause, text } = *self;
        let spares = self.has(|word| among!(word, keep keeping stay still))
            || text.has_pair(&clause.words, |first, second| among!(first, need want) && among!(second, the my))
            || act.spares.is_some() && self.is_fragment();
        spares && act.is_plural(text) && !act.creates()
    }

    fn is_fragment(&self) -> bool {
        !self.has(|word| is_subject(word) || is_finite(word) || word.ends_with("ed") || word == "came")
    }

    fn has(&self, class: impl Fn(&str) -> bool) -> bool {
        self.text.has(&self.clause.words, class)
    }

    fn opening(&self) -> &str {
        self.clause.body.first().map_or("", |&at| self.text.word(at))
    }
}
