//! From clauses to acts. A request opens an act, and the clauses before it give its event, its test and its reasons.

use super::{
    act::{Act, Doubt, is_bad_news, points_back},
    clause::{Clause, Role, clauses},
};
use crate::{
    read::{
        lexicon::{Verb, is_courtesy, is_negation, is_past},
        text::{Text, Words},
    },
    when::Mention,
    words::{among, classes, is_event_noun, is_function_word, is_generic_event},
};

pub(in crate::read) enum Acts {
    Some(Vec<Act>),
    /// "Don't cancel lunch".
    Negated,
    /// "Thanks".
    None,
}

classes! {
    /// The words of "if you don't mind" and "when you get a chance".
    fn is_manners {
        not dont mind possible once whenever when get chance moment minute second sec time too much trouble problem ok
        okay its all right
    }
}

pub(in crate::read) fn acts(text: &Text<'_>) -> Result<Acts, Doubt> {
    let mut acts: Vec<Act> = Vec::new();
    // Clauses that wait to learn which request they belong to.
    let mut waiting: Vec<Clause> = Vec::new();
    let mut clauses = clauses(text).into_iter().peekable();
    while let Some(mut clause) = clauses.next() {
        if clauses.peek().is_some_and(|next| is_the_reason(&clause, next, text)) {
            clause = Clause { role: Role::Statement, body: clause.words.clone(), ..clause };
        }
        let (Role::Request(verb) | Role::Passive(verb)) = clause.role else {
            waiting.push(clause);
            continue;
        };
        if acts.is_empty() && adds_to_a_statement(verb, &clause, &waiting, text) {
            acts.extend(told(std::mem::take(&mut waiting), text)?);
        }
        let is_separate = waiting.iter().any(|clause| matches!(clause.role, Role::Condition | Role::Negated));
        if let Some(last) = acts.last_mut().filter(|_| !is_separate)
            && last.continued_by(verb, &clause, &mut waiting, text)?
        {
            continue;
        }
        // "Cancel everything tomorrow but move yoga" changes one event twice.
        let excepts = clause.words.iter().take(2).any(|&at| text.word(at) == "but");
        if excepts && acts.last().is_some_and(|last| last.is_plural(text)) {
            return Err(Doubt::about(text, &clause.words));
        }
        let mut act = requested(verb, &clause, std::mem::take(&mut waiting), text)?;
        if let Some(last) = acts.last() {
            (act.setting, act.earlier) = (setting(last, text), last.words.clone());
        }
        acts.pop_if(|last| act.creates() && only_announces(last, text));
        acts.extend(act.split(text)?);
    }
    match acts.last_mut() {
        Some(last) => waiting.into_iter().try_for_each(|clause| last.followed_by(clause, text))?,
        None => match waiting.first().map(|first| first.role) {
            None => return Ok(Acts::None),
            Some(Role::Negated) => return Ok(Acts::Negated),
            Some(_) => acts.extend(told(waiting, text)?),
        },
    }
    Ok(Acts::Some(acts))
}

/// In "Lena has moved away, so cancel our calls" only the second is asked for.
fn is_the_reason(clause: &Clause, next: &Clause, text: &Text<'_>) -> bool {
    let follows_from = next.words.iter().take(2).any(|&at| text.word(at) == "so");
    matches!(clause.role, Role::Passive(Verb::Move | Verb::Change))
        && text.times_in(&clause.words).is_empty()
        && follows_from
        && !points_back(text, &next.body)
        && !text.has(&next.words, |word| word == "update")
}

/// The words of an act whose day holds for the next one too: those of a question, or a day that comes before its verb.
fn setting(act: &Act, text: &Text<'_>) -> Words {
    let fronted = act.words.iter().copied().take_while(|&at| !text.is_content(at) || is_courtesy(text.word(at)));
    if act.verb == Some(Verb::Look) { act.words.clone() } else { fronted.chain(act.setting.clone()).collect() }
}

/// "Meeting today at 2, and invite Sam". "New event, Friday at 2. Make it 3 hours".
fn adds_to_a_statement(verb: Verb, clause: &Clause, waiting: &[Clause], text: &Text<'_>) -> bool {
    let has_own_time = text.times_in(&clause.body).iter().any(|mention| !mention.is_amount());
    let is_detail = match verb {
        Verb::Label => true,
        Verb::Add => text.has(&clause.words, |word| word == "include"),
        Verb::Invite | Verb::Remind => !text.has(&clause.body, |word| word == "to") && !points_back(text, &clause.body),
        Verb::Make => {
            waiting.iter().any(|clause| text.has(&clause.body, |word| among!(word, new need want)))
                && points_back(text, &clause.body)
        }
        _ => false,
    };
    is_detail
        && !has_own_time
        && waiting.iter().all(|clause| clause.role == Role::Statement)
        && waiting.iter().any(|clause| text.says(&clause.body, Mention::is_clock))
}

/// "I need to add an event", before the request that says which.
fn only_announces(act: &Act, text: &Text<'_>) -> bool {
    let is_specific = |&at: &usize| text.is_name(at) || text.is_exact(at) || text.word(at) == "with";
    act.creates()
        && text.times_in(&act.words).is_empty()
        && text.has(&act.object, is_generic_event)
        && !act.object.iter().any(is_specific)
}

/// The clause that most likely names the event. Of equals, the last.
fn naming(clauses: &[Clause], text: &Text<'_>) -> Option<usize> {
    let weight = |Clause { body, .. }: &Clause| {
        let has = |class: fn(&str) -> bool| u8::from(text.has(body, class));
        let is_about_another =
            among!(text.word(body[0]), it its that thats he she they) || has(|word| word == "it") > 0;
        let mentions = u8::from(!text.times_in(body).is_empty())
            + has(is_generic_event)
            + 2 * has(is_event_noun)
            + 2 * has(|word| among!(word, have got has need want there));
        2 * u8::from(!is_about_another) + mentions + u8::from(has(is_past) == 0)
    };
    let names_something =
        |clause: &Clause| clause.role != Role::Reason && clause.body.iter().any(|&at| text.is_content(at));
    (0..clauses.len()).filter(|&index| names_something(&clauses[index])).max_by_key(|&index| weight(&clauses[index]))
}

/// The act that a request opens.
fn requested(verb: Verb, clause: &Clause, mut before: Vec<Clause>, text: &Text<'_>) -> Result<Act, Doubt> {
    let mut act = Act { verb: Some(verb), object: clause.body.clone(), words: clause.words.clone(), ..Act::default() };
    if matches!(clause.role, Role::Passive(_)) {
        act.details.push(clause.predicate.clone());
        act.indirect = true;
    }
    take_condition(&mut act, &mut before, text)?;
    if let Some(index) = naming(&before, text).filter(|_| points_back(text, &act.object)) {
        let subject = before.remove(index);
        // "I can't do Friday's physio. Make it Monday".
        if verb == Verb::Make
            && text.has(&subject.body, is_negation)
            && !text.has(&subject.body, |word| word == "forget")
        {
            act.verb = Some(Verb::Change);
        }
        act.details.insert(0, std::mem::replace(&mut act.object, subject.body));
        act.indirect = true;
        act.cover(&subject.words);
    }
    act.take_exception(text);
    // "Keep the demo, and clear the rest of Friday".
    for clause in before.iter().filter(|clause| clause.role == Role::Negated) {
        if act.is_plural(text) && !act.creates() {
            act.spare(clause, text)?;
        }
    }
    take_background(&mut act, before, text);
    Ok(act)
}

/// The act of a command with no request in it: a question, or something told over one or more sentences.
fn told(mut clauses: Vec<Clause>, text: &Text<'_>) -> Result<Option<Act>, Doubt> {
    let question = clauses.iter().position(|clause| clause.role == Role::Question);
    let mut after = clauses.split_off(question.or_else(|| naming(&clauses, text)).unwrap_or(0));
    let Some(main) = (!after.is_empty()).then(|| after.remove(0)) else { return Ok(None) };
    if !matches!(main.role, Role::Question | Role::Statement) {
        return Err(Doubt::about(text, &main.words));
    }
    let mut act = Act { asks: main.role == Role::Question, object: main.body, words: main.words, ..Act::default() };
    take_condition(&mut act, &mut clauses, text)?;
    after.into_iter().try_for_each(|clause| act.followed_by(clause, text))?;
    take_background(&mut act, clauses, text);
    Ok(Some(act))
}

/// Takes in the clauses before an act. One may give a new event the time that its own clause lacks.
fn take_background(act: &mut Act, clauses: Vec<Clause>, text: &Text<'_>) {
    let lacks_time =
        act.creates() && !act.asks && (act.indirect || act.verb.is_none() || text.times_in(&act.said()).is_empty());
    for clause in clauses {
        act.cover(&clause.words);
        let gives_time = lacks_time
            && clause.role == Role::Statement
            && act.is_completed_by(&clause.body, text)
            && !text.has(&clause.words, is_bad_news);
        act.pieced |= gives_time && act.verb.is_none();
        if gives_time { act.details.push(clause.body) } else { act.asides.push(clause.body) }
    }
}

/// Takes "if …" from the waiting clauses. "If not" turns the question before it into the test.
pub(super) fn take_condition(act: &mut Act, before: &mut Vec<Clause>, text: &Text<'_>) -> Result<(), Doubt> {
    while let Some(at) = before.iter().rposition(|clause| clause.role == Role::Condition) {
        let clause = before.remove(at);
        let has = |class: fn(&str) -> bool| text.has(&clause.body, class);
        let all = |class: fn(&str) -> bool| {
            clause.body.iter().all(|&at| text.is_mark(at) || !text.is_time(at) && class(text.word(at)))
        };
        let negated = has(|word| is_negation(word) || among!(word, no nothing none)) != has(|word| word == "unless");
        let is_bare = all(|word| is_negation(word) || among!(word, if so yes no i have do did there is are));
        // "If that's right" may be the test of a sentence before it.
        let checks = has(|word| word == "right") && !has(|word| word == "all");
        if !is_bare && !checks && all(|word| is_manners(word) || is_function_word(word)) {
            continue;
        }
        let question = before.iter().rposition(|clause| clause.role == Role::Question).filter(|_| is_bare);
        let test = question.map_or_else(|| clause.clone(), |at| before.remove(at));
        act.cover(&test.words);
        if act.condition.replace((test.body, !negated)).is_some() {
            return Err(Doubt::about(text, &clause.words));
        }
    }
    Ok(())
}
