//! Wordings of a new event that would book something other than what was meant.

use crate::{
    read::{
        fields::stray,
        lexicon::Verb,
        syntax::{Act, Doubt},
        text::Text,
    },
    when::{Lead, Mention, Piece, When},
    words::{among, is_event_noun},
};

/// What was said of a new event.
pub(super) struct Wording<'a> {
    pub act: &'a Act,
    pub text: &'a Text<'a>,
    /// The words about the event.
    pub said: &'a [usize],
    /// The times among them.
    pub times: &'a [&'a Mention],
    /// Those times as one.
    pub when: &'a When,
}

impl Wording<'_> {
    pub fn check(&self) -> Result<(), Doubt> {
        let Self { act, text, said, .. } = *self;
        if self.adds_to_an_event() {
            return Err(Doubt("I can add only guests and reminders to an event".into()));
        }
        let asides = act.asides.concat();
        if text.says(&asides, |mention| self.may_be_its_own(mention)) {
            return Err(Doubt::about(text, &asides));
        }
        let rules = [Self::has_a_day_in_its_topic, Self::changes_another_event, Self::leaves_its_series_open];
        if rules.iter().any(|rule| rule(self)) {
            return Err(Doubt::about(text, &act.words));
        }
        stray::check(text, said, self.has_day())
    }

    fn has_day(&self) -> bool {
        !self.when.day.is_empty() || self.when.repeat.is_some()
    }

    /// "Add slides to the demo".
    fn adds_to_an_event(&self) -> bool {
        let Self { act, text, .. } = *self;
        let to_an_event = |&at: &usize| {
            text.word(at) == "to" && among!(text.word(at + 1), the my our) && is_event_noun(text.word(at + 2))
        };
        act.verb == Some(Verb::Add) && text.times_in(&act.object).is_empty() && act.object.iter().any(to_an_event)
    }

    /// Whether a day, length or end in another clause is one that the event lacks.
    fn may_be_its_own(&self, mention: &Mention) -> bool {
        let is_an_end = [self.text.before(mention.core), self.text.two_before(mention.core)]
            .iter()
            .any(|word| among!(*word, end ends finish));
        let has_length = self.when.length.is_some() || self.when.end.is_some();
        mention.is_day() && !self.has_day() && self.act.condition.is_none()
            || mention.is_amount() && !has_length && mention.lead != Lead::By
            || mention.is_clock() && !has_length && is_an_end
    }

    /// "About Monday", "about the April 15 deadline", "prep for Friday's demo".
    fn has_a_day_in_its_topic(&self) -> bool {
        let text = self.text;
        let is_topic = |day: &&Mention| match (text.two_before(day.core), text.before(day.core)) {
            (_, "about") => true,
            ("about" | "discuss", "the") => text.is_content(day.tokens.end),
            (purpose, "for") => text.is_possessive(day) && among!(purpose, prep prepare preparation rehearsal),
            _ => false,
        };
        self.times.iter().filter(|mention| mention.is_day()).any(is_topic)
    }

    /// "Instead of the retro", "set back the call by an hour", "make the cancellation of my lesson".
    fn changes_another_event(&self) -> bool {
        let Self { act, text, said, times, when } = *self;
        text.has_words(&act.words, ["instead", "of"])
            || when.shift.is_some() && (self.has_day() || times.iter().any(|mention| mention.lead == Lead::By))
            || text.has_pair(said, |first, second| among!(first, cancellation rescheduling) && second == "of")
    }

    /// Words that its rule does not hold say how far it goes: "a 6-week course", "Monday to Friday, weekly".
    fn leaves_its_series_open(&self) -> bool {
        let Self { text, said, times, when, .. } = *self;
        let is_weekday = |mention: &Mention| matches!(mention.piece, Piece::Day(day) if day.is_bare_weekday());
        let bounds = |first: &str, second: &str| {
            (first == "-" || first.starts_with(char::is_numeric)) && among!(second, week month)
                || among!(first, this next the) && among!(second, spring summer autumn fall winter term semester)
                || matches!((first, second), ("as", "of") | ("kicking", "off"))
        };
        let has_run_of_days = times.windows(2).any(|pair| is_weekday(pair[0]) && is_weekday(pair[1]));
        when.repeat.is_some() && (has_run_of_days || text.has_pair(&text.without_times(said), bounds))
    }
}
