//! From an act to the fields of its action. Both readers use these rules, so both refuse the same things.

mod cancel;
mod change;
mod condition;
mod create;
mod cues;
mod guests;
mod people;
mod stray;
mod target;
mod title;
pub(super) mod update;

use super::{
    intent::Intent,
    lexicon::{is_courtesy, verb_at},
    syntax::{Act, Doubt, points_back},
    text::{Text, Words},
};
use crate::{
    action::{Action, CancelMeeting, EscalateIssue, FindTime, ListMeetings, Step, Target},
    when::{Lead, Piece},
    words::{among, is_calendar, is_determiner, is_function_word},
};

/// The step that an act asks for. `subject` is the event that "it" means.
pub(super) fn step(intent: Intent, act: &Act, text: &Text<'_>, subject: Option<&Target>) -> Result<Step, Doubt> {
    let narrows = |word: &str| among!(word, except excluding besides apart without);
    if matches!(intent, Intent::List | Intent::FindTime) && text.has(&act.words, narrows) {
        return Err(Doubt::about(text, &act.words));
    }
    let mut action = match intent {
        Intent::Create => Action::CreateMeeting(create::read(act, text)?),
        Intent::Reschedule => Action::RescheduleMeeting(change::read(act, text)?),
        Intent::Cancel => Action::CancelMeeting(CancelMeeting { target: cancel::read(act, text)? }),
        Intent::Update => Action::UpdateMeeting(update::read(act, text)?),
        Intent::List => Action::ListMeetings(ListMeetings { target: target::asked_about(&act.object, text) }),
        Intent::FindTime if asks_about_another(act, text) => return Err(Doubt("I can see only your own time".into())),
        Intent::FindTime => {
            let times = text.times_in(&act.words).into_iter().filter(|mention| mention.piece != Piece::FreeSlot);
            let (lengths, times): (Vec<_>, Vec<_>) = times.partition(|mention| mention.is_amount());
            Action::FindTime(FindTime {
                datetime: text.phrase(&times, is_bound),
                duration: text.phrase(&lengths, |_| false),
            })
        }
        Intent::Escalate => Action::EscalateIssue(EscalateIssue { reason: text.source.trim().to_owned() }),
    };

    let only_if =
        act.condition.as_ref().map(|(words, holds)| condition::read(words, *holds, &action, text)).transpose()?;
    // In "if I have a call with Kofi on Friday, cancel it", it is that call.
    let tested = only_if.as_ref().filter(|test| test.exists && !test.past).map(|test| &test.events);
    if let (Some(target), Some(meant)) = (action.target_mut().filter(|_| intent != Intent::List), tested.or(subject)) {
        target::take_up(target, meant, act, text);
    }
    // "No, book it for Friday" is about the event of the last turn.
    let is_about_it = !act.indirect && text.has(&act.object, |word| word == "it") && points_back(text, &act.object)
        || text.has_words(&act.object, ["another", "one"]);
    if intent == Intent::Create && subject.is_some() && is_about_it {
        return Err(Doubt("That may be about the last event or a new one".into()));
    }
    Ok(Step { action, only_if, cues: cues::read(intent, act, text, subject)? })
}

/// "Is Sam free at 2?"
fn asks_about_another(act: &Act, text: &Text<'_>) -> bool {
    act.words.iter().any(|&at| text.before(at) == "is" && text.is_name(at) && among!(text.word(at + 1), free available))
}

fn is_bound(lead: Lead) -> bool {
    matches!(lead, Lead::From | Lead::Until | Lead::By)
}

/// Leaves out "to my calendar", "please" and "for me".
fn without_padding(text: &Text<'_>, words: &[usize]) -> Words {
    let mut padding = Words::new();
    for &at in words.iter().filter(|&&at| !text.is_exact(at)) {
        let (word, before) = (text.word(at), text.before(at));
        if is_calendar(word)
            && (word != "schedule" && word != "agenda"
                || among!(before, my our)
                || before == "'s"
                || before == "the" && among!(text.two_before(at), on to in from))
        {
            let owned = at
                - usize::from(
                    at > 1 && among!(before, personal work google outlook main) && is_determiner(text.two_before(at)),
                );
            let leads =
                |&at: &usize| is_determiner(text.word(at)) || among!(text.word(at), to on in into onto from off of out);
            padding.extend((owned.saturating_sub(3)..owned).rev().take_while(leads).chain(owned..=at));
            padding.extend(
                among!(text.word(at + 1), with shows)
                    .then_some(at + 1)
                    .filter(|_| !among!(text.two_before(owned), to on in into)),
            );
        } else if among!(word, please pls plz thanks kindly) || word == "thank" || word == "you" && before == "thank" {
            padding.push(at);
        } else if among!(word, me us) && before == "for" || word == "well" && before == "as" {
            padding.extend([at - 1, at]);
        }
    }
    words.iter().copied().filter(|at| !padding.contains(at)).collect()
}

/// Leaves out the marks and small words at either end.
fn trimmed<'w>(text: &Text<'_>, mut words: &'w [usize]) -> &'w [usize] {
    let is_loose = |at: usize| {
        is_function_word(text.word(at)) && text.word(at) != "'s"
            || text.is_mark(at) && !matches!(text.word(at), "#" | "(" | ")" | "$" | "+") && text.word(at).is_ascii()
    };
    while let [first, rest @ ..] = words
        && (is_loose(*first) && !(text.tokens[*first].capital && among!(text.word(*first), will it us) && *first > 0)
            || text.word(*first) == "'s")
    {
        words = rest;
    }
    while let [rest @ .., last] = words
        && (is_loose(*last)
            && (!text.tokens[*last].capital || text.word(*last) == "i")
            && !(text.word(*last) == "in" && matches!(text.before(*last), "-" | "check"))
            || is_courtesy(text.word(*last)) && among!(text.word(*last), ok okay then))
    {
        words = rest;
    }
    words
}

/// The run of neighbouring tokens from `start` on, up to one that `ends` it.
fn run(words: &[usize], start: usize, ends: impl Fn(usize) -> bool) -> Words {
    (start..).take_while(|at| words.contains(at) && !ends(*at)).collect()
}

/// Takes "at Luigi's" or "in room 4" out of `words`.
fn take_place(text: &Text<'_>, words: &mut Words) -> Option<String> {
    let opens = |&at: &usize| {
        let next = text.tokens.get(at + 1).filter(|_| words.contains(&(at + 1)) && !text.is_exact(at));
        let named =
            next.is_some_and(|next| next.capital || among!(next.word.as_str(), the room my conference building));
        let phrasal = among!(text.before(at), check drop sit look dial sign log) || text.before(at) == "-";
        !phrasal
            && (matches!(text.word(at), "at" | "@") && next.is_some()
                || text.word(at) == "in" && named
                || among!(text.word(at), on via over) && among!(text.word(at + 1), zoom teams skype))
    };
    let start = words.iter().copied().find(opens)?;
    let place = run(words, start + 1, |at| {
        among!(text.word(at), with for to about instead called titled named regarding)
            || text.is_exact(at)
            || text.word(at) == "and" && (!text.is_content(at + 1) || verb_at(text, at + 1).is_some())
    });
    let last = *trimmed(text, &place).last()?;
    words.retain(|at| *at != start && !place.contains(at));
    text.quote(&(start + 1..=last).collect::<Words>())
}
