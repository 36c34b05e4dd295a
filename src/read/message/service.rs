//! Requests that sound like a booking and are meant for a business or a device.

use super::Message;
use crate::words::{among, classes, is_calendar, is_determiner, is_event_noun, is_generic_event};

classes! {
    fn is_procuring { book reserve get rent need want make arrange find looking searching }

    /// What a business sells.
    fn is_for_sale {
        flight flights hotel hotels motel suite car rental table reservation reservations ticket tickets seat seats
        room taxi cab uber somewhere
    }

    fn is_setting { set put make add }

    fn is_device { alarm alarms timer thermostat heating lights oven volume list playlist }
}

impl Message<'_> {
    /// Whether a request asks for a table, a flight or an alarm itself: one of them is all that its verb governs.
    /// "A heating engineer", "my flight" and anything "on my calendar" are events.
    pub fn is_for_another_service(&self, words: &[usize]) -> bool {
        let is_entry = |&at: &usize| match self.word(at) {
            "schedule" => is_determiner(self.before(at)),
            word => {
                is_calendar(word)
                    || is_generic_event(word) && !among!(word, one booking)
                    || among!(word, reminder remind)
            }
        };
        let is_head = |at: usize| {
            !self.is_content(at + 1) || is_for_sale(self.word(at + 1)) || self.word(at + 1).ends_with("ing")
        };
        let is_object = |at: usize| {
            words
                .iter()
                .take_while(|&&before| before < at)
                .all(|&before| !is_event_noun(self.word(before)) || before + 1 == at)
        };
        let is_bought = |&at: &usize| {
            is_for_sale(self.word(at))
                && !among!(self.before(at), my our the in)
                && is_head(at)
                && is_object(at)
                && self.has(words, is_procuring)
        };
        let is_set = |&at: &usize| {
            is_device(self.word(at))
                && is_head(at)
                && is_object(at)
                && self.has(words, is_setting)
                && !self.is_in_a_title(at)
        };
        !words.iter().any(is_entry) && self.exact.is_empty() && words.iter().any(|at| is_bought(at) || is_set(at))
    }
}
