//! How later clauses bear on an act: they add to it, take it back, or begin another.

use super::{
    act::{Act, Doubt, is_bad_news, points_back},
    clause::{Clause, Role},
    group::take_condition,
    retract::Remark,
};
use crate::{
    read::{
        lexicon::{Verb, is_courtesy, is_negation, is_past, verb_at},
        text::Text,
    },
    when::{Base, Day, Lead, Mention, Piece},
    words::{Kind, among, is_generic_event},
};

fn changes(verb: Verb) -> bool {
    matches!(verb, Verb::Move | Verb::Change | Verb::Extend | Verb::Shorten)
}

impl Act {
    /// Takes in a request that is about this act's event, with the clauses `between`. False if it is one of its own.
    pub(super) fn continued_by(
        &mut self,
        verb: Verb,
        clause: &Clause,
        between: &mut Vec<Clause>,
        text: &Text<'_>,
    ) -> Result<bool, Doubt> {
        let about_it = points_back(text, &clause.body);
        let has_time = text.says(&clause.body, |mention| {
            !mention.is_amount()
                && !matches!(mention.piece, Piece::Anchor(_) | Piece::Day(Day { base: Some(Base::Event(-1)), .. }))
        });
        let is_detail = match verb {
            Verb::Look | Verb::Foreign | Verb::Escalate => return Ok(false),
            Verb::Invite | Verb::Remind | Verb::Label => !has_time,
            Verb::Add | Verb::Make => !has_time && self.creates(),
            _ if matches!(clause.role, Role::Passive(Verb::Change)) => self.creates(),
            _ => text.has(&clause.words, |word| among!(word, status busy tentative marked private)),
        };
        if !about_it && !is_detail {
            return Ok(false);
        }
        std::mem::take(between).into_iter().try_for_each(|clause| self.followed_by(clause, text))?;
        let both = match (self.verb, verb) {
            (Some(Verb::Look), Verb::Make) => Some(Verb::Change),
            (Some(Verb::Look), _) => Some(verb),
            (_, Verb::Cancel | Verb::Clear | Verb::Uninvite | Verb::Rename | Verb::Move) if self.creates() => {
                return Err(Doubt::about(text, &clause.words));
            }
            _ if self.creates() => self.verb,
            // "Cancel lunch and put it on Friday" is a move.
            (Some(Verb::Cancel), _) if changes(verb) => Some(verb),
            (Some(Verb::Cancel), Verb::Schedule | Verb::Book | Verb::Make | Verb::Add) if has_time => {
                Some(Verb::Change)
            }
            (Some(Verb::Cancel), Verb::Cancel) => self.verb,
            (Some(own), Verb::Make | Verb::Label | Verb::Change | Verb::Schedule | Verb::Move)
                if changes(own) && about_it =>
            {
                self.verb
            }
            _ => return Err(Doubt::about(text, &clause.words)),
        };
        self.indirect |= both != self.verb;
        self.verb = both;
        // The verb stays, since it tells guests from a reminder.
        self.details.push(clause.words.clone());
        self.cover(&clause.words);
        Ok(true)
    }

    /// Takes in a clause that follows the request and is none itself.
    pub(super) fn followed_by(&mut self, clause: Clause, text: &Text<'_>) -> Result<(), Doubt> {
        let opening = clause.body.first().map_or("", |&at| text.word(at));
        let excludes = among!(opening, not leave keep) && self.rules_out(&clause.body[1..], text);
        let keeps_time = opening == "keep"
            && self.verb.is_some_and(changes)
            && text.has(&clause.body, |word| among!(word, time length))
            && !text.has(&clause.body, |word| among!(word, end start finish));
        match clause.role {
            Role::Condition => return take_condition(self, &mut vec![clause], text),
            _ if excludes || keeps_time => {
                self.corrects |= opening == "not";
                return Ok(());
            }
            Role::Negated if self.is_plural(text) => return self.spare(&clause, text),
            Role::Negated => return Err(Doubt::about(text, &clause.words)),
            Role::Statement if !self.asks && (Remark { act: self, clause: &clause, text }).unsettles_the_act() => {
                return Err(Doubt::about(text, &clause.words));
            }
            Role::Statement if is_about_it(&clause, text) => self.details.push(clause.body),
            Role::Statement
                if self.creates()
                    && self.is_completed_by(&clause.body, text)
                    && !text.has(&clause.words, is_bad_news) =>
            {
                self.pieced |= text.says(&clause.body, |mention| !mention.is_amount());
                self.details.push(clause.body);
            }
            _ => self.asides.push(clause.body),
        }
        self.cover(&clause.words);
        Ok(())
    }

    /// Takes in "keep the demo". Any other denial beside a change to many events is a doubt.
    pub(super) fn spare(&mut self, clause: &Clause, text: &Text<'_>) -> Result<(), Doubt> {
        match clause.body.split_first() {
            Some((&verb, kept)) if among!(text.word(verb), keep leave) && self.spares.is_none() => {
                self.spares = Some(kept.to_vec());
                Ok(())
            }
            _ => Err(Doubt::about(text, &clause.words)),
        }
    }

    /// Whether `words` give a day, a time of day or a length that the act lacks, and none that it has.
    pub(super) fn is_completed_by(&self, words: &[usize], text: &Text<'_>) -> bool {
        let own = self.said();
        let kinds =
            [Mention::is_day, Mention::is_clock, Mention::is_amount].into_iter().filter(|&kind| text.says(words, kind));
        kinds.map(|kind| !text.says(&own, kind)).reduce(|all, lacks| all && lacks).unwrap_or(false)
            && !text.has(words, is_past)
    }

    /// Whether the act already rules out `other`, so that "not Tuesday" or "leave the evening one" adds nothing.
    fn rules_out(&self, other: &[usize], text: &Text<'_>) -> bool {
        let said = self.said();

        let (own, others) = (text.times_in(&said), text.times_in(other));
        let differs = |kind: fn(&Mention) -> bool| {
            own.iter().any(|own| kind(own) && others.iter().all(|other| other.piece != own.piece))
        };
        let is_one_day = |mention: &Mention| match mention.piece {
            Piece::Day(day) => day.weekday.is_some() || day.number.is_some() || day.base.is_some(),
            _ => false,
        };
        let names_another = self.object.iter().any(|&at| {
            text.is_content(at)
                && !is_generic_event(text.word(at))
                && other.iter().all(|&other| text.word(other) != text.word(at))
        });
        let opening = other.first().map(|&at| &text.tokens[at]);
        !self.is_plural(text)
            && match others.first() {
                Some(first) if is_one_day(first) => differs(is_one_day),
                Some(first) => first.is_clock() && differs(Mention::is_clock),
                None if opening.is_some_and(|opening| matches!(opening.kind, Kind::Digits(_))) => {
                    differs(Mention::is_clock)
                }
                None if text.has(other, |word| crate::when::Part::named(word).is_some()) => {
                    differs(|own| matches!(own.piece, Piece::Part(_)))
                }
                None => {
                    names_another
                        && opening.is_some_and(|opening| among!(opening.word.as_str(), the my))
                        && !text.has(other, |word| among!(word, one with))
                }
            }
    }

    /// "Cancel the retro and my lunch" is two acts with one verb.
    pub(super) fn split(self, text: &Text<'_>) -> Result<Vec<Self>, Doubt> {
        let moves = matches!(self.verb, Some(Verb::Move | Verb::Change));
        let divides = |&index: &usize| {
            let (left, [and, right @ ..]) = self.object.split_at(index) else { return false };
            if text.word(*and) != "and" || text.is_time(*and) || text.is_exact(*and) || verb_at(text, and + 1).is_some()
            {
                return false;
            }
            let both_say =
                |kind: fn(&Mention) -> bool| text.says(left, kind) && text.says(right, kind) && !text.is_time(and + 1);
            match self.verb {
                Some(Verb::Cancel) => {
                    among!(text.word(and + 1), the my our) && !text.has(left, |word| word == "with")
                        || both_say(Mention::is_day)
                }
                _ if moves => both_say(|mention| matches!(mention.lead, Lead::To | Lead::By)),
                _ => self.creates() && both_say(Mention::is_clock),
            }
        };
        let Some(index) = (1..self.object.len()).find(divides).filter(|_| self.details.is_empty()) else {
            return Ok(vec![self]);
        };
        let (left, right) = (&self.object[..index], &self.object[index + 1..]);
        // A day on one side may or may not hold for the other.
        if self.creates() && text.says(left, Mention::is_day) != text.says(right, Mention::is_day) {
            return Err(Doubt::about(text, &self.object));
        }
        let part = |own: &[usize], other: &[usize]| {
            let words =
                self.words.iter().copied().filter(|at| !other.contains(at) && *at != self.object[index]).collect();
            // The day on which the other event is, though not the one that it moves to, may hold for this one.
            let goal = text.times_in(other).into_iter().find(|mention| matches!(mention.lead, Lead::To | Lead::By));
            let before_goal = other.iter().filter(|&&at| goal.is_none_or(|goal| at < goal.tokens.start));
            let setting = before_goal.chain(&self.setting).copied().collect();
            Self { object: own.to_vec(), words, setting, ..self.clone() }
        };
        Ok([vec![part(left, right)], part(right, left).split(text)?].concat())
    }
}

/// "It starts at 4", "with Ann", "Friday at 4", "I'd like it at 5 instead".
pub(super) fn is_about_it(Clause { body, .. }: &Clause, text: &Text<'_>) -> bool {
    let words = text.without_times(body);
    let [first, second] = [0, 1].map(|index| body.get(index).map_or("", |&at| text.word(at)));
    let only_time = words.iter().all(|&at| {
        !text.is_content(at)
            || is_courtesy(text.word(at))
            || among!(text.word(at), time starts start say let like need want works fine best)
    });
    let by_name = first == "the" && (is_generic_event(second) || among!(second, new time location))
        || among!(first, title subject name location attendees guests time)
        || first == "new" && among!(second, time date day);
    (only_time || by_name || among!(first, it its that thats with at in on should)) && !text.has(body, is_negation)
}
