//! Each time, length and repetition in a step comes from the message, in the part that the message gives it, and each
//! one in the message is used or accounted for.

mod fact;
mod roles;
mod source;

use fact::{Fact, Said};

use super::{Case, Held};
use crate::{
    draft::{Op, Phrase},
    language::wording,
    read::{
        Doubt,
        message::{Clause, Message, Role},
    },
    when::{Context, Mention, Part, Piece},
};

/// The part that a phrase plays in its step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Use {
    /// When a new event is.
    Booking,
    /// Where a move goes.
    Goal,
    /// When an existing event is.
    Finding,
    /// The new length of an existing event.
    Resizing,
    /// A reminder, a test or the day in mind.
    Aside,
}

/// The facts of the message, and which of them the steps have used.
struct Ledger<'a> {
    text: &'a Message<'a>,
    context: &'a Context,
    said: Vec<Said<'a>>,
    /// The index of a fact, and a use that it was put to.
    claims: Vec<(usize, Use)>,
    /// What the steps say that the message does not.
    unsourced: Vec<(Fact, Use, String)>,
    doubts: Vec<Doubt>,
}

pub(super) fn check(case: &mut Case<'_>) -> Result<(), Doubt> {
    let mut ledger = Ledger::of(case)?;
    ledger.judge_unsourced(case)?;
    let text = case.text;
    let mut left: Vec<_> = (0..ledger.said.len())
        .filter(|&index| !ledger.is_accounted_for(index, case))
        .map(|index| ledger.said[index].time)
        .collect();
    left.dedup_by_key(|time| time.core);
    let booked = ledger.claims.iter().filter(|(_, used)| matches!(used, Use::Booking | Use::Goal));
    case.new_times = booked.map(|&(index, _)| ledger.said[index].time.core).collect();
    case.doubts.append(&mut ledger.doubts);
    for time in left {
        let doubt = Doubt::of(wording!(is_left_out, words = Doubt::quoted(text, &Vec::from_iter(time.tokens.clone()))));
        // A time in a reason is seldom the event's, so the model is not asked again for it.
        let is_in_a_reason = text.clause_of(time.core).is_some_and(|clause| clause.role == Role::Reason);
        case.doubts.push(if is_in_a_reason { doubt.lasting() } else { doubt });
    }
    Ok(())
}

/// Only that each time comes from the message.
pub(super) fn check_sources(case: &mut Case<'_>) -> Result<(), Doubt> {
    let ledger = Ledger::of(case)?;
    ledger
        .unsourced
        .iter()
        .find(|(fact, used, _)| *used != Use::Finding && !matches!(fact, Fact::Zone(_)))
        .map_or(Ok(()), |(.., words)| Err(super::values::invented(words)))
}

impl<'a> Ledger<'a> {
    fn of(case: &Case<'a>) -> Result<Self, Doubt> {
        let Case { text, context, .. } = *case;
        let reminds = case.drafts.iter().any(|draft| matches!(&draft.op, Op::Update(change) if change.reminds()));
        let said = fact::said(text, reminds, context);
        let mut ledger = Self { text, context, said, claims: Vec::new(), unsourced: Vec::new(), doubts: Vec::new() };
        for draft in case.drafts {
            let start = ledger.claims.len();
            let aside = |phrase| (phrase, Use::Aside);
            let mut phrases: Vec<(&Phrase, Use)> =
                draft.op.selectors().map(|event| (&event.when, Use::Finding)).collect();
            match &draft.op {
                Op::Create(new) => {
                    phrases.extend([&new.when, &new.repeat, &new.length].map(|phrase| (phrase, Use::Booking)));
                    phrases.extend(new.reminders.iter().map(aside));
                }
                Op::Move(change) => phrases.extend([
                    (&change.to, Use::Goal),
                    (&change.length, Use::Resizing),
                    (&change.repeat, Use::Booking),
                ]),
                Op::Respond(answer) => phrases.push((&answer.proposal, Use::Goal)),
                Op::Offer(offer) => phrases.extend([(&offer.when, Use::Finding), aside(&offer.length)]),
                Op::Copy(copy) => phrases.push((&copy.to, Use::Goal)),
                Op::Update(change) => {
                    phrases.extend(change.reminders.iter().chain(&*change.remove_reminders).map(aside))
                }
                Op::FindTime(wanted) => phrases.extend([(&wanted.when, Use::Finding), aside(&wanted.length)]),
                _ => {}
            }
            let others = draft.only_if.iter().map(|test| &test.events).chain(&draft.cues.except);
            phrases.extend(others.map(|events| aside(&events.when)).chain([aside(&draft.cues.days)]));
            let title = if let Op::Create(new) = &draft.op { new.title.as_deref() } else { None };
            for (phrase, used) in phrases.into_iter().filter(|(phrase, _)| !phrase.is_empty()) {
                ledger.trace(phrase, used, &|| Part::suggested_by(&text.language.tokens(title?)))?;
            }
            ledger.check_roles(&draft.op, start)?;
        }
        Ok(ledger)
    }

    fn is_claimed(&self, index: usize) -> bool {
        self.claims.iter().any(|&(claimed, _)| self.said[claimed].fact == self.said[index].fact)
    }

    /// Whether a fact is used, ruled out, or part of a title.
    fn is_accounted_for(&self, index: usize, case: &Case<'_>) -> bool {
        let Said { fact, time } = &self.said[index];
        let has_its_kind = || self.claims.iter().any(|&(claimed, _)| self.said[claimed].fact.is_like(fact));
        let is_in = |held| {
            (time.core..time.tokens.end).all(|at| {
                case.held[at] == held
                    || !self.text.tokens[at].is_content() && at + 1 < time.tokens.end
                    || self.text.is_mark(at)
            })
        };
        let is_in_a_title = is_in(Held::InSelector) && !matches!(time.piece, Piece::Anchor(_))
            || is_in(Held::InText)
                && (has_its_kind() || matches!(case.drafts, [only] if matches!(only.op, Op::Update(_))));
        // "Same time" is what a move does anyway.
        self.is_claimed(index)
            || self.text.rules_out(time) && has_its_kind()
            || is_in_a_title
            || has_its_kind() && self.only_explains(time)
            || time.piece == Piece::SameTime && self.claims.iter().any(|(_, used)| *used == Use::Goal)
    }

    /// Whether a time is in a reason, after "because" or before "so", from which no step takes a time.
    fn only_explains(&self, time: &Mention) -> bool {
        let text = self.text;
        let is_a_reason = |clause: &&Clause| {
            let after = clause.words.last().map_or(0, |last| last + 1);
            let leads_to_so = text.word(after) == "so" || text.word(after) == "," && text.word(after + 1) == "so";
            clause.role == Role::Reason || clause.role == Role::Statement && leads_to_so
        };
        let is_drawn_on = |clause: &Clause| {
            self.claims
                .iter()
                .any(|&(index, used)| used != Use::Aside && clause.words.contains(&self.said[index].time.core))
        };
        text.clause_of(time.core).filter(is_a_reason).is_some_and(|clause| !is_drawn_on(clause))
    }

    /// A value that the message contradicts is refused. One that it may give in words unknown to us is a guess.
    fn judge_unsourced(&mut self, case: &Case<'_>) -> Result<(), Doubt> {
        let unclaimed: Vec<_> = (0..self.said.len()).filter(|&index| !self.is_accounted_for(index, case)).collect();
        let has_unknown_words = self.text.all().iter().any(|&at| self.text.is_content(at) && case.held[at] == Held::No);
        for (fact, used, words) in &self.unsourced {
            let doubt = super::values::invented(words);
            let is_contradicted = unclaimed.iter().any(|&index| self.said[index].fact.is_like(fact));
            let has_a_number =
                || self.text.all().iter().any(|&at| !self.text.is_time(at) && self.text.number(at).is_some());
            let may_be_known = match (fact, used) {
                // The caller may have looked at the calendar.
                (_, Use::Finding) | (Fact::Day(_), Use::Goal) => true,
                (Fact::Day(_), _) => has_unknown_words,
                _ => !unclaimed.is_empty() || has_a_number() || self.text.is_in_another_language,
            };
            if is_contradicted || !may_be_known {
                return Err(doubt);
            }
            self.doubts.push(doubt);
        }
        Ok(())
    }
}
