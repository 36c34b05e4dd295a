//! The rules for answering an invitation, and for offering times to someone.

use super::{
    Read,
    act::Act,
    people, selector,
    words::{trimmed, without_padding},
};
use crate::{
    action::Which,
    draft::{Names, Offer, Op, Respond, Selector},
    read::message::{Message, Verb, Words},
    when::{Lead, Mention},
    words::{among, classes},
};

classes! {
    /// Words of an answer that are no part of the event's name.
    fn is_of_the_answer {
        yes no maybe tentative tentatively attending accepted declined regrets apologies down invitation invitations
        invites pending outstanding unanswered not only just
    }

    fn is_a_slot { slot slots time times option options }
}

fn event(act: &Act, text: &Message<'_>, times: &[&Mention]) -> Selector {
    let name: Words = act.object.iter().copied().filter(|&at| !is_of_the_answer(text.word(at))).collect();
    let event = selector::read(act, text, &name, times);
    let all = text.has(&act.object, |word| among!(word, invitations invites)).then_some(Which::All);
    Selector { which: event.which.or(all), ..event }
}

fn comment(act: &Act, text: &Message<'_>) -> Option<String> {
    text.extras_of(&act.words).into_iter().find_map(|extra| extra.details.description.clone())
}

/// "Accept the renewal call", "RSVP no to Friday's demo", "tentative on the sync".
pub(super) fn answer(act: &Act, text: &Message<'_>) -> Read {
    act.verb.filter(|&verb| verb == Verb::Answer)?;
    let event = event(act, text, &text.times_in(&act.object));
    Some(Ok(Op::Respond(Respond {
        event,
        answer: text.response(&act.words),
        comment: comment(act, text),
        ..Respond::default()
    })))
}

/// "Propose 3:30 instead for the sync", "propose moving Friday's demo to 4".
pub(super) fn propose(act: &Act, text: &Message<'_>) -> Read {
    act.verb.filter(|&verb| verb == Verb::Propose)?;
    let times = text.times_in(&act.said());
    let goal = times.iter().find(|time| time.lead == Lead::To && !text.is_possessive(time)).map_or(0, |goal| goal.core);
    let is_old = |time: &&Mention| text.is_possessive(time) || time.core < goal || time.lead == Lead::Instead;
    let (old, new): (Vec<&Mention>, Vec<_>) = times.into_iter().partition(is_old);
    let act = Act {
        object: act.object.iter().copied().filter(|&at| !among!(text.word(at), moving move we)).collect(),
        ..act.clone()
    };
    let (event, proposal) = (event(&act, text, &old), text.phrase(&new, |_| false));
    Some(Ok(Op::Respond(Respond { event, answer: None, comment: comment(&act, text), proposal })))
}

/// "Offer Nina three slots next week in her time", "offer two 30 minute slots to Bo for a demo".
pub(super) fn offer(act: &Act, text: &Message<'_>) -> Read {
    act.verb.filter(|&verb| verb == Verb::Offer)?;
    let words = without_padding(text, &act.said());
    let count = words.iter().copied().find(|&at| !text.is_time(at) && text.number(at).is_some());
    let plain: Words = words
        .iter()
        .copied()
        .filter(|&at| Some(at) != count && !is_a_slot(text.word(at)) && !among!(text.word(at), few couple some))
        .collect();
    let starts =
        [*words.first()?].into_iter().chain(words.iter().filter(|&&at| text.word(at) == "to").map(|at| at + 1));
    let people = starts
        .map(|start| people::names(text, &people::list_at(text, &plain, start)))
        .find(|names| !names.is_empty())?;
    let title: Words = text
        .without_times(&plain)
        .into_iter()
        .skip_while(|&at| text.word(at) != "for")
        .take_while(|&at| text.word(at) != "in")
        .collect();
    let (lengths, times): (Vec<_>, Vec<_>) = text.times_in(&words).into_iter().partition(|time| time.is_amount());
    Some(Ok(Op::Offer(Offer {
        people: Names(people),
        when: text.phrase(&times, selector::is_bound),
        length: text.phrase(&lengths, |_| false),
        slots: count.and_then(|at| text.number(at)).or(text.has(&words, |word| word == "couple").then_some(2)),
        title: text.quote(trimmed(text, &title)),
    })))
}

/// "Nina took Tuesday".
pub(super) fn take(act: &Act, text: &Message<'_>) -> Read {
    act.verb.filter(|&verb| verb == Verb::Take)?;
    let people = Names(text.quote(&act.object).into_iter().collect());
    Some(Ok(Op::Take(Selector { people, ..Selector::at(text.phrase(&text.times_in(&act.said()), |_| false)) })))
}
