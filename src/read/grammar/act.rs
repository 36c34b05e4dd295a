//! From clauses to acts. A request opens an act; the clauses round it give its event, its details, its test and its
//! background.

use super::words::points_back;
use crate::{
    read::{
        Doubt,
        message::{
            Clause, Message, Role, Verb, Words,
            lexicon::{is_courtesy, is_exception, is_negation, is_past},
            verb_at,
        },
    },
    when::{Lead, Mention, When},
    words::{among, classes, is_calendar, is_event_noun, is_generic_event},
};

/// One thing that a command asks for.
#[derive(Debug, Clone, Default)]
pub(super) struct Act {
    /// None for a statement or a question.
    pub verb: Option<Verb>,
    pub asks: bool,
    /// Whether the event is named outside the request, among other words: "I have a fitting; move it".
    pub indirect: bool,
    /// Whether its time was put together from separate statements.
    pub is_pieced: bool,
    /// The words for the event.
    pub object: Words,
    /// Clauses that say more of it: "…and make it an hour".
    pub details: Vec<Words>,
    /// Reasons and background, which change nothing.
    pub asides: Vec<Words>,
    /// The words of a test, and whether they are denied.
    pub condition: Option<(Words, bool)>,
    /// The words for events that it leaves alone: "except the dentist".
    pub spares: Option<Words>,
    /// Words outside it whose day may be its own: the "on Friday" of "on Friday, cancel yoga and move the standup".
    pub setting: Words,
    /// Every token of its clauses, in order.
    pub words: Words,
}

classes! {
    /// Words that open a clause about the event just spoken of.
    fn opens_detail { it its that thats with at in on should title subject name location attendees guests time }
    fn is_about_a_time { time starts start say let like need want works fine best }
    fn is_many { all every everything clear meetings events appointments calls series holds }
}

pub(super) fn acts(text: &Message<'_>) -> Result<Vec<Act>, Doubt> {
    let mut acts: Vec<Act> = Vec::new();
    // Clauses that wait to learn which request they belong to.
    let mut waiting: Vec<&Clause> = Vec::new();
    for clause in &text.clauses {
        let Some(verb) = clause.verb() else {
            waiting.push(clause);
            continue;
        };
        // "Meeting today at 2, and invite Sam".
        if acts.is_empty()
            && is_detail(verb, clause, text)
            && waiting.iter().any(|told| text.says(&told.body, Mention::is_clock))
            && verb != Verb::Make
            && !(points_back(text, &clause.body) && verb != Verb::Label)
        {
            acts.push(told(std::mem::take(&mut waiting), text)?);
        }
        let is_separate = waiting.iter().any(|clause| matches!(clause.role, Role::Condition | Role::Negated(_)));
        if let Some(last) = acts.last_mut().filter(|_| !is_separate)
            && let Some(both) = last.continued_by(verb, clause, text)
        {
            waiting.drain(..).try_for_each(|between| last.followed_by(between, text))?;
            (last.indirect, last.verb) = (last.indirect || both != last.verb, both);
            last.details.push(clause.words.clone());
            last.cover(&clause.words);
            continue;
        }
        let mut act = requested(verb, clause, std::mem::take(&mut waiting), text)?;
        act.setting = acts.last().map(|last| last.setting_of_the_next(text)).unwrap_or_default();
        acts.pop_if(|last| act.creates() && last.only_announces(text));
        acts.extend(act.at_each_time(text).unwrap_or_else(|| act.split(text)));
    }
    match acts.last_mut() {
        Some(last) => waiting.into_iter().try_for_each(|clause| last.followed_by(clause, text))?,
        None => {
            let act = told(waiting, text)?;
            acts = act.at_each_time(text).filter(|_| !act.asks).unwrap_or_else(|| vec![act]);
        }
    }
    Ok(acts)
}

/// Whether a request only says more of a new event: "invite Sam", "make it an hour", "mark it as busy".
fn is_detail(verb: Verb, clause: &Clause, text: &Message<'_>) -> bool {
    let has_start =
        text.says(&clause.body, |time| time.is_clock() || time.is_day() && text.word(time.tokens.end - 1) != "before");
    matches!(verb, Verb::Invite | Verb::Remind | Verb::Label | Verb::Add | Verb::Make) && !has_start
}

/// The clause that most likely names the event. Of equals, the last.
fn naming(clauses: &[&Clause], text: &Message<'_>) -> Option<usize> {
    let weight = |Clause { body, .. }: &Clause| {
        let has = |class: fn(&str) -> bool| u8::from(text.has(body, class));
        let is_about_another =
            among!(text.word(body[0]), it its that thats he she they) || has(|word| word == "it") > 0;
        let tells_of_one =
            has(is_generic_event) + 2 * has(is_event_noun) + 2 * has(|word| among!(word, have got has need want));
        2 * u8::from(!is_about_another) + tells_of_one + u8::from(!text.times_in(body).is_empty()) + 1 - has(is_past)
    };
    let names_something =
        |clause: &Clause| clause.role != Role::Reason && clause.body.iter().any(|&at| text.is_content(at));
    (0..clauses.len()).filter(|&index| names_something(clauses[index])).max_by_key(|&index| weight(clauses[index]))
}

/// The act that a request opens.
fn requested(verb: Verb, clause: &Clause, mut before: Vec<&Clause>, text: &Message<'_>) -> Result<Act, Doubt> {
    let mut act = Act { verb: Some(verb), object: clause.body.clone(), words: clause.words.clone(), ..Act::default() };
    if matches!(clause.role, Role::Passive(_)) {
        act.details.push(clause.predicate.clone());
        act.indirect = true;
    }
    act.take_condition(&mut before, text)?;
    if let Some(index) = naming(&before, text).filter(|_| points_back(text, &act.object)) {
        let subject = before.remove(index);
        act.details.insert(0, std::mem::replace(&mut act.object, subject.body.clone()));
        act.indirect = true;
        act.cover(&subject.words);
    }
    act.take_exception(text);
    before.into_iter().for_each(|clause| act.take_background(clause, text));
    Ok(act)
}

/// The act of a message with no request in it: a question, or something told over one or more sentences.
fn told(mut clauses: Vec<&Clause>, text: &Message<'_>) -> Result<Act, Doubt> {
    let question = clauses.iter().position(|clause| clause.role == Role::Question);
    let after = clauses.split_off(question.or_else(|| naming(&clauses, text)).unwrap_or(0));
    let main = after.split_first().filter(|(main, _)| matches!(main.role, Role::Question | Role::Statement));
    let (main, after) = main.ok_or_else(|| Doubt::unread(text, &text.all()))?;
    let mut act = Act {
        asks: main.role == Role::Question,
        object: main.body.clone(),
        words: main.words.clone(),
        ..Act::default()
    };
    act.take_condition(&mut clauses, text)?;
    after.iter().try_for_each(|clause| act.followed_by(clause, text))?;
    clauses.into_iter().for_each(|clause| act.take_background(clause, text));
    Ok(act)
}

impl Act {
    pub fn creates(&self) -> bool {
        matches!(self.verb, None | Some(Verb::Schedule | Verb::Book | Verb::Make | Verb::Add | Verb::Remind))
    }

    /// The object and the details.
    pub fn said(&self) -> Words {
        self.object.iter().chain(self.details.iter().flatten()).copied().collect()
    }

    /// The asides and the words of its test.
    pub fn background(&self) -> impl Iterator<Item = &Words> {
        self.asides.iter().chain(self.condition.as_ref().map(|(test, _)| test))
    }

    /// Whether it changes all events of some kind.
    pub fn is_plural(&self, text: &Message<'_>) -> bool {
        !self.creates() && text.has(&self.words, is_many)
    }

    fn cover(&mut self, words: &[usize]) {
        self.words.extend(words);
        self.words.sort_unstable();
    }

    /// The verb of both together, if a later request is about this act's event.
    fn continued_by(&self, verb: Verb, clause: &Clause, text: &Message<'_>) -> Option<Option<Verb>> {
        let changes = |verb| matches!(verb, Verb::Move | Verb::Change | Verb::Extend | Verb::Shorten);
        let sets = |verb| matches!(verb, Verb::Make | Verb::Schedule | Verb::Book | Verb::Add | Verb::Label);
        let about_it = points_back(text, &clause.body);
        let takes_from_an_event = || {
            text.has_pair(&text.without_times(&self.object), |first, second| {
                first == "from" && among!(second, the my our)
            }) && !text.has(&self.object, is_calendar)
        };
        match self.verb {
            _ if self.creates() => {
                let is_more = is_detail(verb, clause, text)
                    || clause.role == Role::Passive(Verb::Change)
                    || about_it && sets(verb);
                is_more.then_some(self.verb)
            }
            // "…and hold them", "…and release the others" say what these do anyway.
            Some(Verb::Offer | Verb::Take)
                if !text.says(&clause.words, |_| true)
                    && (about_it || text.has(&clause.words, |word| among!(word, hold holds others rest))) =>
            {
                Some(self.verb)
            }
            _ if !about_it => None,
            // "Find my 3pm and make it 4", "cancel lunch and put it on Friday".
            Some(Verb::Look) => Some(Some(if sets(verb) { Verb::Change } else { verb })),
            Some(Verb::Cancel) if (changes(verb) || sets(verb)) && !takes_from_an_event() => {
                Some(Some(if sets(verb) { Verb::Change } else { verb }))
            }
            Some(own) => (own == verb || changes(own) && (changes(verb) || sets(verb))).then_some(self.verb),
            None => None,
        }
    }

    /// Takes in a clause that follows the request and is none itself.
    fn followed_by(&mut self, clause: &Clause, text: &Message<'_>) -> Result<(), Doubt> {
        match clause.role {
            Role::Condition => return self.take_condition(&mut vec![clause], text),
            Role::Statement if is_about_it(&clause.body, text) => self.details.push(clause.body.clone()),
            Role::Statement if self.creates() && self.is_completed_by(clause, text) => {
                self.is_pieced |= text.says(&clause.body, |time| !time.is_amount());
                self.details.push(clause.body.clone());
            }
            _ => self.set_aside(clause, text),
        }
        self.cover(&clause.words);
        Ok(())
    }

    /// Takes in a clause before the request. It may give a new event the time that its own clause lacks.
    fn take_background(&mut self, clause: &Clause, text: &Message<'_>) {
        let lacks_time = self.indirect || self.verb.is_none() || text.times_in(&self.said()).is_empty();
        if self.creates()
            && !self.asks
            && lacks_time
            && clause.role == Role::Statement
            && self.is_completed_by(clause, text)
        {
            self.is_pieced |= self.verb.is_none();
            self.details.push(clause.body.clone());
        } else {
            self.set_aside(clause, text);
        }
        self.cover(&clause.words);
    }

    /// Beside a change to many events, "keep the demo" spares one.
    fn set_aside(&mut self, clause: &Clause, text: &Message<'_>) {
        match clause.body.split_first() {
            Some((&verb, kept))
                if among!(text.word(verb), keep leave) && self.is_plural(text) && self.spares.is_none() =>
            {
                self.spares = Some(kept.to_vec());
            }
            _ => self.asides.push(clause.body.clone()),
        }
    }

    /// Whether a clause gives a day, a time of day or a length that the act lacks, and none that it has.
    fn is_completed_by(&self, clause: &Clause, text: &Message<'_>) -> bool {
        let (own, kinds) = (self.said(), [Mention::is_day, Mention::is_clock, Mention::is_amount]);
        let mut given = kinds.into_iter().filter(|&kind| text.says(&clause.body, kind)).peekable();
        given.peek().is_some()
            && given.all(|kind| !text.says(&own, kind))
            && !text.has(&clause.body, is_past)
            && !text.is_bad_news(&clause.words)
    }

    /// Takes "if …" from the waiting clauses. "If not" turns the question before it into the test.
    fn take_condition(&mut self, before: &mut Vec<&Clause>, text: &Message<'_>) -> Result<(), Doubt> {
        while let Some(at) = before.iter().rposition(|clause| clause.role == Role::Condition) {
            let clause = before.remove(at);
            let is_bare = clause.body.iter().all(|&at| {
                !text.is_time(at) && (!text.is_content(at) || among!(text.word(at), if not yes no dont havent))
            });
            let question = before.iter().rposition(|clause| clause.role == Role::Question).filter(|_| is_bare);
            let test = question.map_or(clause, |at| before.remove(at));
            self.cover(&test.words);
            if self.condition.replace((test.body.clone(), text.is_denied(&clause.body))).is_some() {
                return Err(Doubt::unread(text, &clause.words));
            }
        }
        Ok(())
    }

    /// Takes "except the dentist" out of the object. In a move it ends where the new time begins.
    fn take_exception(&mut self, text: &Message<'_>) {
        let opens = |&at: &usize| match (text.word(at), text.word(at + 1)) {
            _ if text.is_exact(at) => None,
            ("except", "for") | ("apart", "from") | ("other", "than") | ("but", "not") => Some(at..at + 2),
            (word, next) => (is_exception(word) || word == "but" && among!(next, the my our)).then_some(at..at + 1),
        };
        let Some(opening) = self.object.iter().find_map(opens).filter(|_| self.is_plural(text)) else { return };
        let is_new = |time: &&Mention| {
            time.core > opening.start
                && (matches!(time.lead, Lead::To | Lead::By) || !time.is_day() && !time.is_clock())
        };
        let new = text.times_in(&self.object).into_iter().find(is_new).filter(|_| self.verb == Some(Verb::Move));
        let end = new.map_or(usize::MAX, |new| new.tokens.start);
        self.spares = Some(self.object.iter().copied().filter(|at| (opening.end..end).contains(at)).collect());
        let excepted: Words = self.object.extract_if(.., |at| (opening.start..end).contains(at)).collect();
        self.words.retain(|at| !excepted.contains(at));
    }

    /// The words whose day holds for the next act too: those of a question, or a day that comes before the verb.
    fn setting_of_the_next(&self, text: &Message<'_>) -> Words {
        let fronted = self.words.iter().copied().take_while(|&at| !text.is_content(at) || is_courtesy(text.word(at)));
        if self.verb == Some(Verb::Look) { self.words.clone() } else { fronted.chain(self.setting.clone()).collect() }
    }

    /// "I need to add an event", before the request that says which.
    fn only_announces(&self, text: &Message<'_>) -> bool {
        let is_specific = |&at: &usize| text.is_name(at) || text.is_exact(at) || text.word(at) == "with";
        self.creates()
            && text.times_in(&self.words).is_empty()
            && text.has(&self.object, is_generic_event)
            && !self.object.iter().any(is_specific)
    }

    /// "Hold Tuesday at 10, Wednesday at 11 and Friday at 11 for Nina" is an act for each time.
    fn at_each_time(&self, text: &Message<'_>) -> Option<Vec<Self>> {
        let mut times = text.times_in(&self.object);
        times.retain(|time| time.is_day() || time.is_clock());
        let is_listed = |pair: &[&Mention]| {
            (pair[0].tokens.end..pair[1].tokens.start).all(|at| matches!(text.word(at), "and" | "," | "&"))
        };
        (self.creates() && times.windows(2).all(is_listed) && When::of(times.iter().copied()).is_none())
            .then_some(())?;
        let opens_another = |time: &Mention| {
            matches!(text.word(time.tokens.start), ",") || matches!(text.before(time.tokens.start), "and" | "," | "&")
        };
        let groups: Vec<_> = times.chunk_by(|_, next| !opens_another(next)).collect();
        let all = times[0].tokens.start..times[times.len() - 1].tokens.end;
        let act = |group: &&[&Mention]| {
            // "Tuesday and Thursday at 10", "Friday at 10 and at 2".
            let lacked = |kind: fn(&Mention) -> bool, from: &[&Mention]| {
                Vec::from_iter(
                    from.iter()
                        .filter(|time| kind(time) && !group.iter().any(|own| kind(own)))
                        .map(|time| time.tokens.clone()),
                )
            };
            let own = group.iter().map(|time| time.tokens.clone());
            let own: Vec<_> = own
                .chain(lacked(Mention::is_day, groups[0]))
                .chain(lacked(Mention::is_clock, groups[groups.len() - 1]))
                .collect();
            let kept = |words: &Words| {
                words.iter().copied().filter(|at| !all.contains(at) || own.iter().any(|own| own.contains(at))).collect()
            };
            Self { object: kept(&self.object), words: kept(&self.words), is_pieced: true, ..self.clone() }
        };
        (groups.len() > 1).then(|| groups.iter().map(act).collect())
    }

    /// "Cancel the retro and my lunch" is two acts with one verb.
    fn split(self, text: &Message<'_>) -> Vec<Self> {
        let divides = |&index: &usize| {
            let (left, [and, right @ ..]) = self.object.split_at(index) else { return false };
            let both_say =
                |kind: fn(&Mention) -> bool| text.says(left, kind) && text.says(right, kind) && !text.is_time(and + 1);
            let is_joint = text.word(*and) == "and"
                && !text.is_time(*and)
                && !text.is_exact(*and)
                && verb_at(text, and + 1).is_none();
            is_joint
                && match self.verb {
                    Some(Verb::Cancel) => {
                        among!(text.word(and + 1), the my our) && !text.has(left, |word| word == "with")
                            || both_say(Mention::is_day)
                    }
                    Some(Verb::Move | Verb::Change) => both_say(|time| matches!(time.lead, Lead::To | Lead::By)),
                    _ => self.creates() && both_say(Mention::is_clock),
                }
        };
        let Some(index) = (1..self.object.len()).find(divides).filter(|_| self.details.is_empty()) else {
            return vec![self];
        };
        let (left, right) = (&self.object[..index], &self.object[index + 1..]);
        let part = |own: &[usize], other: &[usize]| {
            let words =
                self.words.iter().copied().filter(|at| !other.contains(at) && *at != self.object[index]).collect();
            // The day on which the other event is, though not the one that it moves to, may hold for this one.
            let goal = text.times_in(other).into_iter().find(|time| matches!(time.lead, Lead::To | Lead::By));
            let before_goal = other.iter().filter(|&&at| goal.is_none_or(|goal| at < goal.tokens.start));
            Self {
                object: own.to_vec(),
                words,
                setting: before_goal.chain(&self.setting).copied().collect(),
                ..self.clone()
            }
        };
        [vec![part(left, right)], part(right, left).split(text)].concat()
    }
}

/// "It starts at 4", "with Ann", "Friday at 4".
fn is_about_it(body: &[usize], text: &Message<'_>) -> bool {
    let [first, second] = [0, 1].map(|index| body.get(index).map_or("", |&at| text.word(at)));
    let is_only_a_time =
        body.iter().all(|&at| !text.is_content(at) || is_courtesy(text.word(at)) || is_about_a_time(text.word(at)));
    let names_a_field = first == "the" && (is_generic_event(second) || among!(second, new time location));
    (is_only_a_time || names_a_field || opens_detail(first)) && !text.has(body, is_negation)
}
