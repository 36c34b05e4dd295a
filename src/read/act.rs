//! From clauses to acts: each thing that a command asks for, with all the clauses that bear on it.

use super::{
    clause::{Clause, Role, clauses},
    lexicon::{Verb, is_courtesy, is_negation, verb_at},
    text::{Text, Words},
};
use crate::{
    when::{Lead, Piece},
    words::{Kind, among, is_calendar, is_generic_event},
};

/// One thing that a command asks for.
#[derive(Debug, Clone, Default)]
pub(super) struct Act {
    /// None for a statement or a question.
    pub verb: Option<Verb>,
    /// Whether it is a question.
    pub asks: bool,
    /// Whether the verb stood in the middle of a statement, where it may not be a request.
    pub indirect: bool,
    /// Whether it says what is not meant: "at 8, not 7".
    pub corrects: bool,
    /// The words for the event.
    pub object: Words,
    /// Clauses that say more of it: "…and make it an hour".
    pub details: Vec<Words>,
    /// Reasons and background, which change nothing.
    pub asides: Vec<Words>,
    /// The words of a test, and whether it must hold.
    pub condition: Option<(Words, bool)>,
    /// Every token of its clauses.
    pub words: Words,
}

/// Why words cannot be acted on, whoever reads them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Doubt(pub String);

impl Doubt {
    pub fn about(text: &Text<'_>, words: &[usize]) -> Self {
        let words: String = text.quote(words).unwrap_or_default().chars().take(120).collect();
        Self(format!("I did not understand {:?}", words.trim_matches([',', '.', ' '])))
    }
}

pub(super) enum Acts {
    Some(Vec<Act>),
    /// "Don't cancel lunch".
    Negated,
    /// "Thanks".
    None,
}

pub(super) fn acts(text: &Text<'_>) -> Result<Acts, Doubt> {
    let mut acts: Vec<Act> = Vec::new();
    // Clauses that wait to learn which request they belong to.
    let mut waiting: Vec<Clause> = Vec::new();
    for clause in clauses(text) {
        match clause.role {
            Role::Request(verb) | Role::Passive(verb) => {
                // "Meeting today at 2, and invite Sam".
                if acts.is_empty()
                    && matches!(verb, Verb::Invite | Verb::Remind | Verb::Label)
                    && !text.has(&clause.body, |word| word == "to")
                    && text.times_in(&clause.body).iter().all(|mention| matches!(mention.piece, Piece::Amount(_)))
                    && let Some(event) = waiting.pop_if(|last| {
                        last.role == Role::Statement
                            && !text.times_in(&last.body).is_empty()
                            && !points_back(text, &clause.body)
                    })
                {
                    acts.push(Act::without_request(event, std::mem::take(&mut waiting), text)?);
                }
                let follows_on =
                    waiting.iter().all(|clause| clause.role != Role::Condition && clause.role != Role::Negated);
                if let Some(last) = acts.last_mut().filter(|_| follows_on)
                    && last.continued_by(verb, &clause, text)?
                {
                    continue;
                }
                let before = std::mem::take(&mut waiting);
                // "I need to add an event. Put dinner on Friday at 7" is one request.
                let announces = |last: &mut Act| {
                    last.creates()
                        && text.times_in(&last.words).is_empty()
                        && !last.object.iter().any(|&at| {
                            text.tokens[at].capital && text.is_content(at)
                                || text.is_exact(at)
                                || text.word(at) == "with"
                        })
                };
                if matches!(verb, Verb::Schedule | Verb::Book | Verb::Make | Verb::Add) {
                    acts.pop_if(|last| announces(last) && text.has(&last.object, is_generic_event));
                }
                acts.extend(Act::new(verb, &clause, before, text)?.split(text)?);
            }
            _ => waiting.push(clause),
        }
    }
    if acts.is_empty() {
        if waiting.iter().any(|clause| clause.role == Role::Negated) {
            return Ok(Acts::Negated);
        }
        let main = waiting.iter().position(|clause| clause.role == Role::Question);
        let main = main.or_else(|| {
            waiting.iter().position(|clause| clause.role == Role::Statement && names_an_event(text, clause))
        });
        let Some(main) = main.or((!waiting.is_empty()).then_some(0)) else { return Ok(Acts::None) };
        let mut after = waiting.split_off(main);
        acts.push(Act::without_request(after.remove(0), waiting, text)?);
        waiting = after;
    }
    if let Some(last) = acts.last_mut() {
        waiting.into_iter().try_for_each(|clause| last.followed_by(clause, text))?;
    }
    Ok(Acts::Some(acts))
}

fn names_an_event(text: &Text<'_>, clause: &Clause) -> bool {
    !text.times_in(&clause.body).is_empty()
        || text.has(&clause.body, |word| is_generic_event(word) || crate::words::is_event_noun(word))
}

/// Whether a request points back at something: "cancel it", "add that to my calendar", "cancel all future ones".
pub(super) fn points_back(text: &Text<'_>, body: &[usize]) -> bool {
    let words = text.without_times(body);
    let is_empty = |&at: &usize| {
        !text.is_content(at)
            || is_calendar(text.word(at))
            || is_courtesy(text.word(at))
            || among!(text.word(at), down one ones all future off back up forward need want)
    };
    let opens =
        words.iter().find(|&&at| !is_courtesy(text.word(at)) && !text.is_mark(at)).map_or("", |&at| text.word(at));
    among!(opens, it its them)
        || words.iter().all(is_empty)
            && (body.len() == words.len() || among!(opens, that this those))
            && !text
                .has(&words, |word| word == "one" || is_calendar(word) && !among!(opens, that this to in on into from))
        || matches!(words[..], [first, noun, ..] if among!(text.word(first), that this) && is_generic_event(text.word(noun)) && words[2..].iter().all(is_empty))
}

impl Act {
    fn new(verb: Verb, clause: &Clause, mut before: Vec<Clause>, text: &Text<'_>) -> Result<Self, Doubt> {
        let mut act =
            Self { verb: Some(verb), object: clause.body.clone(), words: clause.words.clone(), ..Self::default() };
        act.details.extend(Some(clause.predicate.clone()).filter(|_| matches!(clause.role, Role::Passive(_))));
        act.indirect = matches!(clause.role, Role::Passive(_));
        act.take_condition(&mut before, text)?;
        let names_something =
            |clause: &Clause| clause.role != Role::Reason && clause.body.iter().any(|&at| text.is_content(at));
        let subject = before
            .iter()
            .rposition(|clause| names_something(clause) && names_an_event(text, clause))
            .or_else(|| before.iter().rposition(names_something));
        if let Some(subject) = subject.filter(|_| points_back(text, &act.object)) {
            let subject = before.remove(subject);
            act.details.insert(0, std::mem::replace(&mut act.object, subject.body));
            act.indirect = true;
            act.words.extend(subject.words);
        }
        act.set_aside(before);
        Ok(act)
    }

    fn without_request(clause: Clause, mut before: Vec<Clause>, text: &Text<'_>) -> Result<Self, Doubt> {
        if !matches!(clause.role, Role::Question | Role::Statement) {
            return Err(Doubt::about(text, &clause.words));
        }
        let mut act =
            Self { asks: clause.role == Role::Question, object: clause.body, words: clause.words, ..Self::default() };
        act.take_condition(&mut before, text)?;
        act.set_aside(before);
        Ok(act)
    }

    fn set_aside(&mut self, clauses: Vec<Clause>) {
        for clause in clauses {
            self.words.extend(clause.words);
            self.asides.push(clause.body);
        }
        self.words.sort_unstable();
    }

    /// Takes "if …" from the waiting clauses. "If not" turns the question before it into the test.
    fn take_condition(&mut self, before: &mut Vec<Clause>, text: &Text<'_>) -> Result<(), Doubt> {
        while let Some(at) = before.iter().rposition(|clause| clause.role == Role::Condition) {
            let clause = before.remove(at);
            let negated = text.has(&clause.body, |word| is_negation(word) || among!(word, no nothing none))
                != text.has(&clause.body, |word| word == "unless");
            let is_bare = clause.body.iter().all(|&at| {
                text.is_mark(at)
                    || is_negation(text.word(at))
                    || among!(text.word(at), if so yes no i have do there is are)
            });
            let question = before.iter().rposition(|clause| clause.role == Role::Question).filter(|_| is_bare);
            let is_polite = clause.body.iter().all(|&at| {
                !text.is_content(at) && !text.is_time(at)
                    || among!(text.word(at), not dont mind possible once whenever when get chance moment minute second sec time too much trouble problem ok okay its all right)
            });
            if is_polite && question.is_none() && !is_bare {
                continue;
            }
            let test = question.map_or_else(|| clause.clone(), |at| before.remove(at));
            if self.condition.replace((test.body, !negated)).is_some() {
                return Err(Doubt::about(text, &clause.words));
            }
            self.words.extend(test.words);
        }
        Ok(())
    }

    fn creates(&self) -> bool {
        matches!(self.verb, None | Some(Verb::Schedule | Verb::Book | Verb::Make | Verb::Add | Verb::Remind))
    }

    /// Takes in a request that is about this act's event. Returns false if it is a request of its own.
    fn continued_by(&mut self, verb: Verb, clause: &Clause, text: &Text<'_>) -> Result<bool, Doubt> {
        let about_it = points_back(text, &clause.body);
        let has_clock = text
            .times_in(&clause.body)
            .iter()
            .any(|mention| !matches!(mention.piece, Piece::Amount(_) | Piece::Anchor(_)));
        let is_status = text.has(&clause.words, |word| among!(word, status busy tentative marked private));
        let is_detail = match verb {
            Verb::Invite | Verb::Remind | Verb::Label => !has_clock || about_it,
            Verb::Add | Verb::Make => !has_clock && text.times_in(&clause.body).len() < 2 && self.creates(),
            _ => is_status || matches!(clause.role, Role::Passive(Verb::Change)) && self.creates(),
        };
        if !about_it && !is_detail {
            return Ok(false);
        }
        let changes = |verb| matches!(verb, Verb::Move | Verb::Change | Verb::Extend | Verb::Shorten);
        match (self.verb, verb) {
            (_, Verb::Look | Verb::Foreign | Verb::Escalate) => return Ok(false),
            (Some(Verb::Look), Verb::Make) => self.verb = Some(Verb::Change),
            (Some(Verb::Look), _) => self.verb = Some(verb),
            (_, Verb::Cancel | Verb::Clear | Verb::Uninvite | Verb::Rename | Verb::Move) if self.creates() => {
                return Err(Doubt::about(text, &clause.words));
            }
            _ if self.creates() => {}
            // "Cancel lunch and put it on Friday" is a move.
            (Some(Verb::Cancel), _) if changes(verb) => self.verb = Some(verb),
            (Some(Verb::Cancel), Verb::Schedule | Verb::Book | Verb::Make | Verb::Add) if has_clock => {
                self.verb = Some(Verb::Change)
            }
            (Some(Verb::Cancel), Verb::Cancel) => {}
            (Some(own), Verb::Make | Verb::Label | Verb::Change | Verb::Schedule) if changes(own) && about_it => {}
            _ => return Err(Doubt::about(text, &clause.words)),
        }
        self.indirect |= self.verb == Some(verb) && !self.creates();
        // The verb stays, since it tells guests from a reminder.
        self.details.push(clause.words.clone());
        self.words.extend(&clause.words);
        Ok(true)
    }

    /// Takes in a clause that follows the last request.
    fn followed_by(&mut self, clause: Clause, text: &Text<'_>) -> Result<(), Doubt> {
        let opening = clause.body.first().map_or("", |&at| text.word(at));
        let retracts = text.has(&clause.words, |word| among!(word, nevermind kidding joking wait scratch forget nah))
            || text.has(&clause.words, |word| among!(word, no actually)) && !text.times_in(&clause.words).is_empty()
            || among!(opening, leave keep)
                && text.has(&clause.body, |word| word == "it")
                && matches!(self.verb, Some(Verb::Cancel | Verb::Clear))
            || text.has(&clause.words, |word| among!(word, no actually)) && among!(opening, leave keep)
            || is_negation(opening);
        let only_time = clause
            .body
            .iter()
            .all(|&at| !text.is_content(at) || is_courtesy(text.word(at)) || among!(text.word(at), time starts start));
        let about_it = among!(opening, it its that thats with at in on)
            || opening == "the"
                && clause
                    .body
                    .get(1)
                    .is_some_and(|&at| is_generic_event(text.word(at)) || among!(text.word(at), time location));
        match clause.role {
            Role::Condition => self.take_condition(&mut vec![clause], text)?,
            Role::Negated => return Err(Doubt::about(text, &clause.words)),
            Role::Statement if opening == "not" && self.contrasts_with(&clause.body[1..], text) => self.corrects = true,
            Role::Statement if retracts && !self.asks => return Err(Doubt::about(text, &clause.words)),
            Role::Statement
                if (only_time || about_it || among!(opening, we) && self.creates())
                    && !text.has(&clause.body, is_negation) =>
            {
                self.words.extend(clause.words);
                self.details.push(clause.body);
            }
            _ => self.set_aside(vec![clause]),
        }
        Ok(())
    }

    /// Whether the act already rules out what follows "not", so that those words add nothing.
    fn contrasts_with(&self, other: &[usize], text: &Text<'_>) -> bool {
        let is_plural = text.has(
            &self.words,
            |word| among!(word, all every everything clear meetings events appointments calls series),
        );
        let (own, others) = (text.times_in(&self.object), text.times_in(other));
        let is_day = |piece: &Piece| matches!(piece, Piece::Day(day) if day.weekday.is_some() || day.number.is_some() || day.base.is_some());
        let is_clock = |piece: &Piece| matches!(piece, Piece::Clock(_) | Piece::Bare(..));
        let differs = |kind: &dyn Fn(&Piece) -> bool| {
            own.iter().any(|own| kind(&own.piece) && others.iter().all(|other| other.piece != own.piece))
        };
        let names_another = self.object.iter().any(|&at| {
            text.is_content(at)
                && !is_generic_event(text.word(at))
                && other.iter().all(|&other| text.word(other) != text.word(at))
        });
        let is_number = other.first().is_some_and(|&at| matches!(text.tokens[at].kind, Kind::Digits(_)));
        !is_plural
            && match others.first() {
                Some(first) if is_day(&first.piece) => differs(&is_day),
                Some(first) => is_clock(&first.piece) && differs(&is_clock),
                None if is_number => differs(&is_clock),
                None => {
                    names_another
                        && other.first().is_some_and(|&at| among!(text.word(at), the my))
                        && !text.has(other, |word| among!(word, one with))
                }
            }
    }

    /// "Cancel the retro and my lunch" is two acts with one verb.
    fn split(self, text: &Text<'_>) -> Result<Vec<Self>, Doubt> {
        let has = |words: &[usize], test: &dyn Fn(Lead, &Piece) -> bool| {
            text.times_in(words).iter().any(|mention| test(mention.lead, &mention.piece))
        };
        let is_day = |_, piece: &Piece| matches!(piece, Piece::Day(_) | Piece::DayPart(..) | Piece::Stamp(..));
        let is_clock = |_, piece: &Piece| matches!(piece, Piece::Clock(_) | Piece::Bare(..) | Piece::Stamp(..));
        let parts = |&index: &usize| {
            let (left, [and, right @ ..]) = self.object.split_at(index) else { return false };
            let both = |test: &dyn Fn(Lead, &Piece) -> bool| has(left, test) && has(right, test);
            text.word(*and) == "and"
                && !text.is_time(*and)
                && !text.is_exact(*and)
                && verb_at(text, and + 1).is_none()
                && match self.verb {
                    Some(Verb::Cancel) => {
                        (among!(text.word(and + 1), the my our) && !text.has(left, |word| word == "with"))
                            || both(&is_day) && !text.is_time(and + 1)
                    }
                    Some(Verb::Move | Verb::Change) => {
                        both(&|lead, _| matches!(lead, Lead::To | Lead::By)) && !text.is_time(and + 1)
                    }
                    _ => self.creates() && both(&is_clock) && !text.is_time(and + 1),
                }
        };
        let Some(index) = (1..self.object.len()).find(parts).filter(|_| self.details.is_empty()) else {
            return Ok(vec![self]);
        };
        let (left, right) = (&self.object[..index], &self.object[index + 1..]);
        // A day on one side may or may not hold for the other.
        if has(left, &is_day) != has(right, &is_day) && !matches!(self.verb, Some(Verb::Move | Verb::Change)) {
            return Err(Doubt::about(text, &self.object));
        }
        let part = |own: &[usize], other: &[usize]| {
            let words =
                self.words.iter().copied().filter(|at| !other.contains(at) && *at != self.object[index]).collect();
            Self { object: own.to_vec(), words, ..self.clone() }
        };
        Ok([vec![part(left, right)], part(right, left).split(text)?].concat())
    }
}
