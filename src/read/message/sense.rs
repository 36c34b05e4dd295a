//! What the words round a time make of it.

use super::{
    Message, Verb,
    lexicon::{is_absence, is_exception, is_negation, is_running},
};
use crate::{
    action::Response,
    when::{Lead, Mention},
    words::{among, classes},
};

/// Which way an amount of time takes an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Way {
    Earlier,
    Later,
    /// People use "forward" and "ahead" for both.
    Unclear,
    Longer,
    Shorter,
    /// The amount is its length.
    Lasting,
}

classes! {
    fn is_more { add more extra another additional extend lengthen prolong increase stretch }
    fn is_less { off shorten reduce trim cut decrease shave }
    fn is_earlier { earlier sooner up prepone bring pull }
    fn is_either_way { forward forwards ahead backward backwards }
    fn is_ending { end ends ending finish finishes }
}

impl Message<'_> {
    /// What an amount does to an event, by the `words` about that event and their `verb`.
    pub fn way(&self, amount: &Mention, words: &[usize], verb: Option<Verb>) -> Way {
        let says = |class: fn(&str) -> bool| {
            let is_own = |at| !self.is_time(at) || amount.tokens.contains(&at);
            words.iter().any(|&at| class(self.word(at)) && is_own(at) && !self.is_in_a_title(at))
        };
        let new_time = self.times_in(words).into_iter().find(|other| other.lead == Lead::To && !other.is_amount());
        let shifts = amount.lead == Lead::By || says(|word| among!(word, back forward up ahead));
        let follows_new_time = new_time.is_some_and(|new| new.core < amount.core) && !says(is_more) && !says(is_less);
        let is_length = amount.lead == Lead::To && !says(|word| word == "add")
            || amount.lead == Lead::For && new_time.is_some()
            || follows_new_time && !shifts
            || (self.two_before(amount.core), self.before(amount.core)) == ("make", "it")
            || self.word(amount.core) == "last"
            || self.word(amount.tokens.end - 1) == "long";
        match () {
            () if is_length => Way::Lasting,
            () if says(is_more) => Way::Longer,
            () if says(is_less) && verb != Some(Verb::Move) => Way::Shorter,
            () if !shifts && verb != Some(Verb::Move) => Way::Lasting,
            () if says(is_earlier) => {
                if says(is_ending) {
                    Way::Shorter
                } else {
                    Way::Earlier
                }
            }
            () if says(is_either_way) && !says(|word| among!(word, later go)) => Way::Unclear,
            () if says(is_ending) => Way::Longer,
            () => Way::Later,
        }
    }

    /// Whether the words make a new `time` an event's end: "end it at 5", "extend it to 5", "have it run until 5".
    pub fn gives_end(&self, time: &Mention, words: &[usize]) -> bool {
        let says = |class: fn(&str) -> bool| self.has(words, class);
        time.lead == Lead::Ending
            || says(|word| (is_more(word) || is_less(word)) && !among!(word, off add)) && !self.moves_only_the_start()
            || says(is_ending) && !says(|word| among!(word, year month both))
            || time.lead == Lead::Until
                && words.iter().any(|&at| among!(self.word(at), make have) || is_running(self.word(at)))
    }

    /// Whether a verb comes before a time: "be from 2 to 4". "My run from 6" and "Friday's run from 6" are events.
    pub fn says_how_it_goes(&self, time: &Mention) -> bool {
        let start = time.tokens.start;
        let is_noun = among!(self.two_before(start), the my our that a) || self.is_time(start.saturating_sub(2));
        self.before(start) == "'s" || is_running(self.before(start)) && !is_noun
    }

    /// "Extend it to start at 3".
    pub fn moves_only_the_start(&self) -> bool {
        let resizes = self.clauses.iter().any(|clause| matches!(clause.verb(), Some(Verb::Extend | Verb::Shorten)));
        resizes
            && self.tokens.iter().any(|token| among!(token.word.as_str(), start starts begin begins))
            && !self.has(&self.all(), |word| among!(word, same keep keeping))
    }

    /// Whether a time is named only to rule it out: "not Tuesday", "any day but Monday", "instead of 3".
    pub fn rules_out(&self, time: &Mention) -> bool {
        let before = self.before(time.tokens.start);
        let follows_one = self.time_before(time.tokens.start).is_some_and(|first| {
            matches!(time.lead, Lead::None | Lead::At) && self.word(time.tokens.start) != "," && self.rules_out(first)
        });
        time.lead == Lead::Instead
            || before == "not"
            || is_exception(before)
            || before == "but" && among!(self.two_before(time.tokens.start), day time anytime)
            || follows_one
    }

    /// The answer to an invitation that some words give.
    pub fn response(&self, words: &[usize]) -> Option<Response> {
        let says = |class: fn(&str) -> bool| words.iter().any(|&at| class(self.word(at)) && !self.is_in_a_title(at));
        match () {
            () if says(|word| among!(word, tentative tentatively maybe)) => Some(Response::Tentative),
            () if says(|word| among!(word, decline declined reject no not regrets apologies turn cant cannot wont)) => {
                Some(Response::Declined)
            }
            () => says(|word| among!(word, accept accepted yes attending going attend)).then_some(Response::Accepted),
        }
    }

    /// Whether the words of a test ask for its opposite: "if I haven't", "unless I have".
    pub fn is_denied(&self, test: &[usize]) -> bool {
        self.has(test, |word| is_negation(word) || among!(word, no nothing none))
            != self.has(test, |word| word == "unless")
    }

    /// Whether words tell of times to avoid: "I'm away on Friday".
    pub fn is_bad_news(&self, words: &[usize]) -> bool {
        self.has(words, |word| is_negation(word) || is_absence(word))
    }

    /// "Roll Out", "stand up", "follow-up" and "Year End" keep their small words.
    pub fn is_in_a_title(&self, at: usize) -> bool {
        let (token, before) = (&self.tokens[at], self.before(at));
        let is_phrasal = among!(before, stand catch sync follow check wrap roll work kick pick drop meet hang take sign)
            && among!(self.word(at), up out off over back);
        let is_marked = token.capital && token.is_content() && !self.is_shouted() || token.glued && before == "-";
        is_phrasal || self.is_exact(at) || is_marked && !self.opens_sentence(at)
    }

    /// Whether capitals tell nothing.
    pub fn is_shouted(&self) -> bool {
        !self.source.contains(char::is_lowercase)
    }

    fn opens_sentence(&self, at: usize) -> bool {
        self.opens_line(at) || matches!(self.before(at), "." | "!" | "?")
    }
}
