//! Words that are a time in one sentence and part of a name in another.

use std::ops::Range;

use super::{Message, Verb, lexicon::is_street, verb_at};
use crate::{
    when::{
        Amount, Anchor, Base, Clock, Day, Lead, Mention, Piece, Side,
        grammar::{frequency_word, is_arriving},
        mentions,
    },
    words::{Kind, among, is_event_noun, is_generic_event},
};

impl Message<'_> {
    pub(super) fn settle_doubtful_times(&mut self) {
        // "Start" in "start tomorrow's lunch later" is the verb.
        for mention in &mut self.times {
            if self.tokens[mention.tokens.end - 1].is("'s")
                && among!(self.tokens[mention.tokens.start].word.as_str(), start begin end finish)
            {
                (mention.lead, mention.tokens.start) = (Lead::None, mention.core);
            }
        }
        self.times =
            self.times.iter().flat_map(|mention| self.as_a_length(mention).unwrap_or(vec![mention.clone()])).collect();
        let is_clock = |mention: &Mention| {
            matches!(mention.piece, Piece::Clock(_) | Piece::Stamp(..))
                && !matches!(mention.lead, Lead::To | Lead::Until)
        };
        let is_hour =
            |mention: &Mention| matches!((&mention.piece, mention.lead), (Piece::Bare(..), Lead::At | Lead::From));
        let has_clock = self.times.iter().any(|mention| is_clock(mention) || is_hour(mention));
        let names: Vec<_> =
            self.times.iter().filter(|mention| self.is_in_a_name(mention, has_clock)).map(|name| name.core).collect();
        self.times.retain(|mention| !names.contains(&mention.core));
        if !self.times.iter().any(Mention::is_clock) {
            self.times.extend((0..self.tokens.len()).find_map(|at| self.hour_before_a_word(at)));
        }
        self.times.extend((1..self.tokens.len()).find_map(|at| self.lone_hour(at)));
        if let Some(minutes) = (0..self.tokens.len()).find_map(|at| self.lone_minutes(at)) {
            self.times.retain(|other| other.core != minutes.core);
            self.times.push(minutes);
        }
        self.times.sort_by_key(|mention| mention.core);
        self.find_the_arrival();
    }

    /// What looks like a day but holds a length: "fit in half an hour", "weekly for four weeks from May 3".
    fn as_a_length(&self, mention: &Mention) -> Option<Vec<Mention>> {
        matches!(mention.piece, Piece::Day(Day { offset: Some(_), .. })).then_some(())?;
        let (Range { start, end }, core) = (mention.tokens.clone(), mention.core);
        let repeats = self.times.iter().any(|other| matches!(other.piece, Piece::Repeat(_)));
        let parts = match self.word(core) {
            "in" if among!(self.before(core), fit squeeze slot slip pencil) => [core + 1..end, end..end],
            _ if mention.lead == Lead::For && repeats => {
                let from = (core..end).find(|&at| self.word(at) == "from")?;
                [start..from, from..end]
            }
            _ => return None,
        };
        let within = |part: Range<usize>| {
            let placed = move |own: Mention| Mention {
                tokens: own.tokens.start + part.start..own.tokens.end + part.start,
                core: own.core + part.start,
                ..own
            };
            mentions(&self.tokens[part.start..part.end], false).into_iter().map(placed)
        };
        Some(parts.into_iter().flat_map(within).collect())
    }

    fn is_in_a_name(&self, mention: &Mention, has_clock: bool) -> bool {
        let (before, word, end) = (self.before(mention.core), self.word(mention.core), mention.tokens.end);
        let describes = self.is_content(end) && self.time_from(end).is_none();
        match (mention.lead, &mention.piece) {
            _ if self.is_exact(mention.core) || describes && self.is_in_a_topic(mention) => true,
            // "The weekly sync" is a title, and "a weekly sync" a series.
            (Lead::None, Piece::Repeat(_)) => {
                let is_definite = among!(before, the my our next all this) || before == "'s";
                frequency_word(word).is_some() && describes && (is_definite || word == "quarterly")
            }
            // "My 6 month checkup at 3", "a day at the beach from 10".
            (Lead::None, Piece::Amount(amount)) if amount.minutes == 0 && !(2..7).contains(&amount.days) => {
                has_clock && !among!(before, back up forward it) && (describes || among!(self.word(end), at in of))
            }
            // "My 1/1 with Sam", "the 50/50 raffle", "SAT practice".
            (Lead::None, Piece::Day(Day { base: Some(Base::Numeric(first, second)), year: None, .. })) => {
                first == second && among!(before, a my our the)
            }
            (Lead::None, Piece::Day(day)) if day.is_bare_weekday() && word.len() == 3 => {
                describes && !self.is_shouted() && !self.written(mention.core).contains(char::is_lowercase)
            }
            // "After school club at 4".
            (Lead::None, Piece::Anchor(Anchor { gap: None, is_definite: false, times, side, .. })) => {
                has_clock && times.is_empty() && *side != Side::During
            }
            (Lead::For, Piece::Bare(clock, _)) => has_clock || self.counts_heads(mention.core, *clock),
            _ => false,
        }
    }

    /// "To discuss daily standups" and "about the 30 minute format", but not "about 30 minutes".
    fn is_in_a_topic(&self, mention: &Mention) -> bool {
        let is_definite = self.before(mention.core) == "the";
        let topic = if is_definite { self.two_before(mention.core) } else { self.before(mention.core) };
        let is_rough = topic == "about" && mention.is_amount() && !is_definite;
        among!(topic, discuss about regarding) && !is_rough && !mention.is_clock() && !mention.is_day()
    }

    /// "Dinner for 4" and "lunch for two", unlike "dinner for 7" and "lunch for 2".
    fn counts_heads(&self, at: usize, clock: Clock) -> bool {
        let usual_hours: &[i64] = match self.two_before(at) {
            "dinner" | "supper" => &[5, 6, 7, 8, 9, 10],
            "lunch" => &[11, 12, 1, 2],
            _ => return false,
        };
        clock.minute == 0 && !usual_hours.contains(&clock.hour) || self.word(at) == "two"
    }

    /// The 3 of "make it 3" and of "cancel my 3 tomorrow", but not the 1 of "my 1:1".
    fn lone_hour(&self, at: usize) -> Option<Mention> {
        let is_led = self.two_before(at) == "make" && among!(self.before(at), it that)
            || self.before(at) == "my" && matches!(self.tokens[at].kind, Kind::Digits(_));
        let stands_alone = || self.time_from(at + 1).is_some() || !self.is_content(at + 1) && self.word(at + 2) != "1";
        if !is_led || !stands_alone() || self.times.iter().any(|other| other.tokens.contains(&at)) {
            return None;
        }
        let mention = mentions(&self.tokens[at..=at], true).pop().filter(Mention::is_clock)?;
        Some(Mention { tokens: at..at + 1, core: at, ..mention })
    }

    /// The 15 of "a quick 15 with Bo", of "extend it by 15" and of "at 3 for 15". "Dinner for 15" counts heads.
    fn lone_minutes(&self, at: usize) -> Option<Mention> {
        let Kind::Digits(minutes @ (15 | 20 | 25 | 30 | 40 | 45 | 60 | 90)) = self.tokens[at].kind else { return None };
        let (before, is_last) = (
            self.before(at),
            !self.is_content(at + 1) && !self.tokens.get(at + 1).is_some_and(|next| next.glued && next.is(":")),
        );
        let lead = match before {
            "by" if is_last
                && (0..at)
                    .any(|at| matches!(verb_at(self, at), Some((Verb::Move | Verb::Extend | Verb::Shorten, _)))) =>
            {
                Lead::By
            }
            "for" if is_last && minutes % 15 == 0 && self.time_before(at - 1).is_some_and(Mention::is_clock) => {
                Lead::For
            }
            _ if among!(self.word(at + 1), with w)
                && (at == 0 || among!(before, quick a book need grab schedule me)) =>
            {
                Lead::None
            }
            _ => return None,
        };
        let is_taken = |other: &Mention| {
            other.is_amount() || other.tokens.contains(&at) && !matches!(other.piece, Piece::Bare(..))
        };
        let (mention, start) =
            (Mention::of(lead, Piece::Amount(Amount::minutes(minutes.into()))), at - usize::from(lead != Lead::None));
        (!self.times.iter().any(is_taken)).then_some(Mention { tokens: start..at + 1, core: at, ..mention })
    }

    /// The second hour of "leaves at 7, lands in Oslo at 9" is its end.
    fn find_the_arrival(&mut self) {
        let clocks: Vec<_> = (0..self.times.len()).filter(|&index| self.times[index].is_clock()).collect();
        let [start, end] = clocks[..] else { return };
        let mut between = self.times[start].tokens.end..self.times[end].core;
        if between.any(|at| is_arriving(self.word(at)) || (self.word(at), self.word(at + 1)) == ("gets", "in")) {
            (self.times[end].lead, self.times[end].arrives) = (Lead::Ending, true);
        }
    }

    /// "At 3 put in the dentist" has a time, and "at 3 Elm Street" has none.
    fn hour_before_a_word(&self, at: usize) -> Option<Mention> {
        let next = self.tokens.get(at + 2).filter(|next| next.kind == Kind::Word && !next.glued)?;
        let is_known = is_event_noun(&next.word) || is_generic_event(&next.word) || verb_at(self, at + 2).is_some();
        let is_free = self.word(at) == "at"
            && !self.is_exact(at)
            && !self.times.iter().any(|mention| mention.tokens.contains(&(at + 1)));
        if !is_free || !is_known || is_street(self.word(at + 3)) {
            return None;
        }
        let mention = mentions(&self.tokens[at..at + 2], false)
            .pop()
            .filter(|mention| matches!(mention.piece, Piece::Bare(..)))?;
        Some(Mention { tokens: at..at + 2, core: at + 1, ..mention })
    }
}
