//! Where in the message each fact of a step comes from: the same words, or others that mean the same.

use chrono::TimeDelta;

use super::{Fact, Ledger, Use, fact::facts};
use crate::{
    draft::Phrase,
    language::wording,
    read::{Doubt, guard::values::invented, message::Way},
    when::{Amount, Base, Clock, DAY, Day, Days, Lead, Mention, Minutes, Part, Piece, Repeat, When, minutes_of},
};

/// How many mentions of a day may name one between them: "Wednesday", "the 10th", "of next month".
const MOST_PARTS: usize = 3;

impl Ledger<'_> {
    /// Claims the facts that `phrase` comes from. `suggest` is the part of the day that the title suggests.
    pub(super) fn trace(
        &mut self,
        phrase: &Phrase,
        used: Use,
        suggest: &dyn Fn() -> Option<Part>,
    ) -> Result<(), Doubt> {
        if let Some(rule) = phrase.rule() {
            let repeat = Repeat::of_rule(&rule).map(|repeat| Fact::Other(Piece::Repeat(repeat)));
            let source = self.find(used, |said| Some(said) == repeat.as_ref());
            self.claims.extend(source.map(|source| (source, used)));
            let has_an_end = rule.contains("UNTIL") || rule.contains("COUNT");
            self.doubts.extend((source.is_none() || has_an_end).then(Doubt::unverified));
            return Ok(());
        }
        // The handlers ask about a phrase that they cannot use.
        let Ok(when) = phrase.when() else {
            let is_said = self.text.source.to_lowercase().contains(&phrase.words().to_lowercase());
            self.doubts.push(Doubt::new(format!("“{}” is not one time", phrase.words())));
            return if is_said || phrase.is_understood() { Ok(()) } else { Err(invented(phrase.words())) };
        };
        for time in phrase.mentions() {
            for fact in facts(time, self.text, self.context) {
                let sources = match self.find(used, |said| *said == fact) {
                    Some(same) => Some(vec![same]),
                    None => self.in_other_words(&fact, time, &when, used, suggest()),
                };
                let Some(sources) = sources else {
                    self.unsourced.push((fact, used, phrase.words().into()));
                    continue;
                };
                for source in sources {
                    self.check_lead(source, &fact, time, used)?;
                    self.claims.push((source, used));
                }
            }
        }
        self.claim_parts(&when, used, suggest);
        Ok(())
    }

    /// A fact that passes a test: one that is not used yet if there is one, and for a goal the last.
    fn find(&self, used: Use, test: impl Fn(&Fact) -> bool) -> Option<usize> {
        let rank = |&index: &usize| {
            let is_taken = self.claims.iter().any(|&(claimed, _)| claimed == index);
            let is_goal = matches!(used, Use::Goal | Use::Resizing);
            (
                used != Use::Finding && self.text.rules_out(self.said[index].time),
                is_taken,
                if is_goal { self.said.len() - index } else { index },
            )
        };
        (0..self.said.len()).filter(|&index| test(&self.said[index].fact)).min_by_key(rank)
    }

    /// The facts that mean what `fact` does. There may be none, if it is what the message means by default.
    fn in_other_words(
        &mut self,
        fact: &Fact,
        time: &Mention,
        when: &When,
        used: Use,
        suggest: Option<Part>,
    ) -> Option<Vec<usize>> {
        let measure = |amount: Amount| {
            let size = amount.length().abs();
            self.find(used, |said| matches!(*said, Fact::Amount(other) | Fact::Shift(other) | Fact::Growth(other) if other.length().abs() == size))
        };
        match *fact {
            Fact::Day(day) => self.day(day, when, used),
            Fact::Clock(clock) => self.clock(clock, time, when, used, suggest),
            Fact::Part(_) => when.clock.map(|_| Vec::new()),
            Fact::Zone(ref zone) => (*zone == self.context.zone).then(Vec::new),
            Fact::Amount(amount) => measure(amount).map(|found| vec![found]).or_else(|| self.length(amount, used)),
            Fact::Shift(amount) | Fact::Growth(amount) => measure(amount).map(|found| vec![found]),
            Fact::Other(Piece::SameTime) => Some(Vec::new()),
            Fact::Other(Piece::SameEnd) => self.text.moves_only_the_start().then(Vec::new),
            Fact::Other(_) => None,
        }
    }

    fn resolved(&self, day: Day) -> Option<Days> {
        let counts_from_an_event = matches!(day.base, Some(Base::Event(_)));
        day.resolve(self.context, self.context.today(), None).ok().filter(|_| !counts_from_an_event)
    }

    pub(super) fn is_a_period(&self, day: Day) -> bool {
        self.resolved(day).is_some_and(|days| days.end - days.start > TimeDelta::days(2))
    }

    fn day(&self, day: Day, when: &When, used: Use) -> Option<Vec<usize>> {
        let meant = self
            .resolved(day)
            .filter(|_| when.last_day != Day::default() || day == when.day)
            .or_else(|| self.resolved(when.day))?;
        let days: Vec<_> = (0..self.said.len())
            .filter_map(|index| if let Fact::Day(day) = self.said[index].fact { Some((index, day)) } else { None })
            .collect();
        let means_it = |group: &&[(usize, Day)]| {
            let Some(whole) = group.iter().try_fold(Day::default(), |whole, &(_, day)| whole.merged(day)) else {
                return false;
            };
            // Said on a Monday, "Monday" may be a week away. And "did I … on Monday?" looks back.
            let is_a_week_off = |said: &Days| {
                let apart = (meant.start - said.start).num_days();
                whole.is_bare_weekday()
                    && (apart == 7 && said.start == self.context.today() || apart == -7 && day.pick.is_some())
            };
            self.resolved(whole).is_some_and(|said| said == meant || is_a_week_off(&said))
        };
        if let Some(group) = (1..=MOST_PARTS).rev().find_map(|size| days.windows(size).find(means_it)) {
            return Some(group.iter().map(|&(index, _)| index).collect());
        }
        // A time with no day is the next such time.
        let by_default = When { day: Day::default(), ..when.clone() }.wall(self.context, None, None).ok()??;
        (days.is_empty() && used == Use::Booking && by_default.start.date() == meant.start).then(Vec::new)
    }

    fn clock(
        &mut self,
        clock: Clock,
        time: &Mention,
        when: &When,
        used: Use,
        suggest: Option<Part>,
    ) -> Option<Vec<usize>> {
        let (start, end) = when.times(suggest).ok().flatten().unzip();
        let is_end = when.end == Some(clock) && when.clock != Some(clock);
        let settled = if clock.exact {
            None
        } else if is_end {
            end.flatten()
        } else {
            start
        };
        let meant = settled.unwrap_or_else(|| clock.settle(when.part, suggest)) % DAY;
        let reads_so = |fact: &Fact| match *fact {
            Fact::Clock(said) => said.readings().iter().any(|reading| reading % DAY == meant),
            // "In 2 hours".
            Fact::Day(Day { offset: Some(offset), .. }) if offset.minutes != 0 => {
                minutes_of((self.context.wall() + offset.length()).time()) == meant
            }
            _ => false,
        };
        let lasts_so_long = |fact: &Fact| matches!((fact, start), (Fact::Amount(length), Some(start)) if is_end && (start + length.length().num_minutes()) % DAY == meant);
        let index = self.find(used, reads_so).or_else(|| self.find(used, lasts_so_long))?;
        let Fact::Clock(said @ Clock { exact: false, .. }) = self.said[index].fact else { return Some(vec![index]) };
        let is_an_end = is_end || matches!(time.lead, Lead::To | Lead::Until);
        // In a move, 5 to 8 may be either. The handlers check 9 to 11 against the event.
        let is_open = used == Use::Goal && (5..9).contains(&said.hour);
        if used != Use::Finding && (is_open || !self.is_usual(said, meant, is_an_end, used, suggest)) {
            self.doubts.push(Doubt::of(wording!(am_or_pm)).lasting());
        }
        Some(vec![index])
    }

    /// Whether the reader chose between am and pm as our own rule would.
    fn is_usual(&self, said: Clock, meant: Minutes, is_an_end: bool, used: Use, suggest: Option<Part>) -> bool {
        let is_of_the_clock = |time: &&Mention| {
            time.is_clock() && !time.is_day() || matches!(time.piece, Piece::Part(_) | Piece::DayPart(..))
        };
        let hours = When::of(self.text.times.iter().filter(is_of_the_clock));
        let in_context = hours.and_then(|when| when.times(suggest).ok()?);
        let in_context = in_context.map(|(start, end)| end.filter(|_| is_an_end).unwrap_or(start));
        let alone = (in_context.is_none() || used == Use::Goal).then(|| said.settle(None, suggest));
        in_context.into_iter().chain(alone).any(|usual| usual % DAY == meant)
    }

    /// The end of a range that lasts so long; or nothing, for the length that an event has by default.
    fn length(&self, length: Amount, used: Use) -> Option<Vec<usize>> {
        let ends_range = |&end: &usize| match (&self.said[end - 1].fact, &self.said[end].fact) {
            (Fact::Clock(start), Fact::Clock(finish))
                if matches!(self.said[end].time.lead, Lead::To | Lead::Until | Lead::And) =>
            {
                start
                    .readings()
                    .iter()
                    .any(|&start| TimeDelta::minutes(finish.next_after(start) - start) == length.length())
            }
            _ => false,
        };
        let is_default = used != Use::Resizing
            && [self.context.preferences.length, TimeDelta::hours(1)][..1 + usize::from(used == Use::Aside)]
                .contains(&length.length());
        (1..self.said.len()).find(ends_range).map(|end| vec![end]).or(is_default.then(Vec::new))
    }

    /// "In the evening" is used by any hour of the evening.
    fn claim_parts(&mut self, when: &When, used: Use, suggest: &dyn Fn() -> Option<Part>) {
        for index in 0..self.said.len() {
            if let Fact::Part(part) = self.said[index].fact
                && !self.is_claimed(index)
                && let Ok(Some((start, end))) = when.times(suggest())
                && [start]
                    .iter()
                    .chain(&end)
                    .any(|minutes| part.minutes().contains(minutes) || part == Part::Night && *minutes < 5 * 60)
            {
                self.claims.push((index, used));
            }
        }
    }

    /// Which way the message takes an amount, if that is what a fact is.
    pub(super) fn way_of(&self, index: usize) -> Option<Way> {
        let (text, time) = (self.text, self.said[index].time);
        let clause = text.clause_of(time.core)?;
        let is_less = |amount: Amount| amount.length() < TimeDelta::zero();
        let moves_the_end = || text.gives_end(time, &clause.words);
        Some(match self.said[index].fact {
            Fact::Amount(_) => text.way(time, &clause.words, clause.verb()),
            Fact::Shift(by) if !moves_the_end() => {
                if is_less(by) {
                    Way::Earlier
                } else {
                    Way::Later
                }
            }
            Fact::Shift(by) | Fact::Growth(by) => {
                if is_less(by) {
                    Way::Shorter
                } else {
                    Way::Longer
                }
            }
            _ => return None,
        })
    }
}
