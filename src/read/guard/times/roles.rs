//! A time from the message is in the right part: a start is no end, a bound no start, and the old time not the new.

use chrono::TimeDelta;

use super::{Fact, Ledger, Said, Use};
use crate::{
    draft::{Create, Move, Op},
    language::wording,
    read::{
        Doubt,
        message::{Clause, Way, lexicon::is_courtesy},
    },
    when::{Amount, Lead, Mention},
    words::{among, is_generic_event},
};

impl<'a> Ledger<'a> {
    fn misread(&mut self, time: &Mention, what: &str) {
        let words = Doubt::quoted(self.text, &Vec::from_iter(time.tokens.clone()));
        self.doubts.push(Doubt::new(format!("{words} {what}")));
    }

    /// Compares the words that lead up to a fact in the message with those in the step's `own` mention.
    pub(super) fn check_lead(&mut self, source: usize, fact: &Fact, own: &Mention, used: Use) -> Result<(), Doubt> {
        let (text, time) = (self.text, self.said[source].time);
        if matches!(used, Use::Booking | Use::Goal) && text.rules_out(time) {
            let words = Doubt::quoted(text, &Vec::from_iter(time.core..time.tokens.end));
            return Err(Doubt::new(format!("the message rules out {words}")));
        }
        let bound = |lead| match lead {
            Lead::Before | Lead::By => Some(Lead::Before),
            lead => Some(lead).filter(|&lead| lead == Lead::After),
        };
        let is_less = |amount: &Amount| amount.length() < TimeDelta::zero();
        let way = match (fact, used) {
            (Fact::Day(_) | Fact::Clock(_), _) if bound(time.lead) != bound(own.lead) && used != Use::Aside => {
                self.misread(time, "is taken for another kind of time");
                None
            }
            // "Starting in August" is not "in August".
            (&Fact::Day(day), Use::Booking)
                if time.lead == Lead::From && own.lead != Lead::From && self.is_a_period(day) =>
            {
                self.misread(time, "is only when it begins");
                None
            }
            (Fact::Shift(by), Use::Goal) => Some(if is_less(by) { Way::Earlier } else { Way::Later }),
            (Fact::Amount(_), Use::Goal) if own.lead == Lead::By => Some(Way::Later),
            (Fact::Growth(by), Use::Goal | Use::Resizing) => Some(if is_less(by) { Way::Shorter } else { Way::Longer }),
            (Fact::Amount(_), Use::Goal | Use::Resizing) => Some(Way::Lasting),
            (Fact::Amount(_), Use::Booking) if time.lead == Lead::By => Some(Way::Lasting),
            _ => None,
        };
        match self.way_of(source).filter(|&said| way.is_some_and(|way| way != said)) {
            Some(Way::Earlier) => self.misread(time, "means a new time that much earlier"),
            Some(Way::Later) => self.misread(time, "means a new time that much later"),
            Some(Way::Longer) => self.misread(time, "means a duration that much longer"),
            Some(Way::Shorter) => self.misread(time, "means a duration that much shorter"),
            Some(Way::Lasting) => self.misread(time, "means the new duration"),
            Some(Way::Unclear) => self.doubts.push(Doubt::of(wording!(earlier_or_later)).lasting()),
            None => {}
        }
        Ok(())
    }

    /// Checks the claims from `first` on, which are those of one step, against each other.
    pub(super) fn check_roles(&mut self, op: &Op, first: usize) -> Result<(), Doubt> {
        let claimed = |wanted: Use| -> Vec<&'a Mention> {
            let own =
                self.claims[first..].iter().filter(|(_, used)| *used == wanted).map(|&(index, _)| &self.said[index]);
            own.filter(|said| matches!(said.fact, Fact::Day(_) | Fact::Clock(_)))
                .map(|&Said { time, .. }| time)
                .collect()
        };
        let (old, new, booked) = (claimed(Use::Finding), claimed(Use::Goal), claimed(Use::Booking));
        if let Some(title) = op.selector().filter(|_| op.writes()).and_then(|event| event.title.as_deref()) {
            self.check_remarks(title, &old);
        }
        match op {
            Op::Create(event) => self.check_booking(event, &booked),
            Op::Move(change) => {
                self.check_old_and_new(change, &old, &new);
                self.check_end(change, &new)?;
            }
            Op::Copy(_) => self.check_old_and_new(&Move::default(), &old, &new),
            Op::Cancel(_) | Op::Update(_)
                if self.may_be_a_move(op, &old)
                    && !self.text.has(&self.text.all(), |word| among!(word, pause suspend)) =>
            {
                return Err(Doubt::new("that may ask for a move"));
            }
            _ => {}
        }
        Ok(())
    }

    /// A request that names its event takes no day from a remark about something else: "…, we can talk on Friday".
    fn check_remarks(&mut self, title: &str, old: &[&Mention]) {
        let (text, title) = (self.text, self.text.language.tokens(title));
        let names_it =
            |clause: &Clause| text.has(&clause.words, |word| title.iter().any(|own| own.is_content() && own.is(word)));
        let is_a_remark = |clause: &Clause| {
            clause.verb().is_none()
                && !names_it(clause)
                && !text.is_bad_news(&clause.words)
                && !text.has(&clause.words, |word| among!(word, it its that thats one which) || is_generic_event(word))
                && text.without_times(&clause.words).iter().any(|&at| !text.is_mark(at) && !is_courtesy(text.word(at)))
        };
        if text.clauses.iter().any(|clause| clause.verb().is_some() && names_it(clause))
            && let Some(time) = old.iter().find(|time| text.clause_of(time.core).is_some_and(is_a_remark))
        {
            self.doubts
                .push(Doubt::new(format!("{} may not be its time", Doubt::quoted(text, &[time.core]))).lasting());
        }
    }

    /// "To Friday", but not "to Friday's lunch".
    fn is_goal(&self, time: &Mention) -> bool {
        time.lead == Lead::To && !self.text.is_possessive(time)
    }

    fn check_booking(&mut self, event: &Create, booked: &[&Mention]) {
        let text = self.text;
        let mut clocks = booked.iter().filter(|time| time.is_clock());
        if let (Some(start), Some(end)) = (clocks.next(), clocks.next()) {
            let is_marked = matches!(end.lead, Lead::To | Lead::Until | Lead::Ending);
            let is_implied = end.lead == Lead::And || event.when.when().is_ok_and(|when| !when.last_day.is_empty());
            if !is_marked && (end.core < start.core || end.core > start.core && !is_implied) {
                self.misread(end, "may not be its end");
            }
        }
        let is_recalled = |time: &&&Mention| {
            text.clause_of(time.core).is_some_and(|clause| {
                clause.verb().is_none() && text.has(&clause.words, |word| among!(word, was were went))
            })
        };
        if let Some(time) = booked.iter().find(is_recalled) {
            self.doubts.push(
                Doubt::new(format!("{} may be in the past", Doubt::quoted(text, &Vec::from_iter(time.tokens.clone()))))
                    .lasting(),
            );
        }
        // "I'm away on Friday, so book choir at 7".
        let is_an_excuse = |clause: &Clause| clause.verb().is_none() && text.is_bad_news(&clause.words);
        let is_avoided =
            |time: &&&Mention| text.clauses.len() > 1 && text.clause_of(time.core).is_some_and(is_an_excuse);
        if let Some(time) = booked.iter().find(is_avoided) {
            self.doubts
                .push(Doubt::new(format!("{} may be a time to avoid", Doubt::quoted(text, &[time.core]))).lasting());
        }
    }

    /// In a move, what stands before the "to" is the old time and what stands after it the new.
    fn check_old_and_new(&mut self, change: &Move, old: &[&Mention], new: &[&Mention]) {
        let text = self.text;
        let goal = text.times.iter().find(|time| self.is_goal(time) && new.contains(time));
        let precedes_the_goal = |time: &Mention| {
            let clause = text.clause_of(time.core);
            goal.is_some_and(|goal| time.core < goal.core && clause.is_some_and(|own| own.words.contains(&goal.core)))
        };
        let is_old =
            |time: &Mention| precedes_the_goal(time) && !text.says_how_it_goes(time) || text.is_possessive(time);
        let is_new = |time: &Mention| {
            let before = text.time_before(time.tokens.start);
            let goes_on_from_the_old = before.is_some_and(|before| old.contains(&before));
            let is_marked_old = time.lead == Lead::From || text.rules_out(time) || text.is_possessive(time);
            let follows_the_new = new.iter().any(|new| new.core < time.core) && !goes_on_from_the_old;
            let is_like = |other: &Mention| other.core < time.core && other.is_clock() == time.is_clock();
            let may_end_a_range = before.is_some() || text.times.iter().any(is_like);
            let is_the_only_goal = new.is_empty() && change.length.is_empty();
            match self.is_goal(time) {
                true => !may_end_a_range || follows_the_new || is_the_only_goal,
                false => follows_the_new && !is_marked_old,
            }
        };
        let early = new.iter().find(|time| !old.contains(time) && is_old(time));
        let late = old.iter().find(|time| !new.contains(time) && is_new(time));
        early.into_iter().for_each(|time| self.misread(time, "is when the event is now"));
        late.into_iter().for_each(|time| self.misread(time, "is its new time"));
    }

    /// "Cancel lunch to Friday" may be a slip for "move".
    fn may_be_a_move(&self, op: &Op, old: &[&Mention]) -> bool {
        let ends_a_range = |time: &Mention| {
            let before = self.text.time_before(time.tokens.start);
            before.is_some_and(|before| before.is_clock() == time.is_clock() || before.is_day())
        };
        let may_be_a_goal = |(index, time): (usize, &&Mention)| {
            self.is_goal(time) && if index == 0 { matches!(op, Op::Cancel(_)) } else { !ends_a_range(time) }
        };
        old.iter().enumerate().any(may_be_a_goal) || old.iter().any(|time| self.text.rules_out(time))
    }

    /// A lone new hour is an end if the message says so, and a start if not.
    fn check_end(&mut self, change: &Move, new: &[&Mention]) -> Result<(), Doubt> {
        let text = self.text;
        if text.moves_only_the_start()
            && change.length.is_empty()
            && new.iter().filter(|time| time.is_clock()).count() < 2
        {
            return Err(Doubt::new("only its start changes; write “same end” as its duration"));
        }
        let mut clocks = new.iter().filter(|time| time.is_clock());
        let (Some(time), None, Ok(when)) = (clocks.next(), clocks.next(), change.to.when()) else { return Ok(()) };
        let is_end = text.clause_of(time.core).is_some_and(|clause| text.gives_end(time, &clause.words));
        match (is_end, when.clock.is_none() && when.end.is_some()) {
            (true, false) if change.length.is_empty() => self.misread(time, "is its new end; write “until” before it"),
            (false, true) => self.misread(time, "is its new start"),
            _ => {}
        }
        Ok(())
    }
}
