//! The rules for reminders, of a new event and of one that exists.

use super::{Read, act::Act, selector, update::own_words};
use crate::{
    action::Cleared,
    draft::{Op, Phrase, Reminders, Update},
    read::message::{Message, Verb, Words, lexicon::is_reminder},
    when::{Amount, Anchor, Base, Day, Lead, Mention, Piece, Side, mentions},
    words::{among, classes, is_event_noun},
};

classes! {
    fn is_ahead { before ahead prior early beforehand in }
}

/// How long before an event a time is, if it is said so: "10 minutes before", "a 10 minute reminder".
fn lead_time(time: &Mention, text: &Message<'_>) -> Option<Amount> {
    let next = text.word(time.tokens.end);
    match time.piece {
        Piece::Amount(amount) => {
            // "A day and an hour before".
            let another = text.time_from(time.tokens.end + usize::from(next == "and"));
            let is_listed = another.is_some_and(|another| lead_time(another, text).is_some());
            let is_new = time.lead == Lead::To && text.has(&text.all()[..time.core], is_reminder);
            (is_ahead(next) || is_reminder(next) || is_listed || is_new).then_some(amount)
        }
        Piece::Shift(by) => Some(-by).filter(|ahead| ahead.length().num_minutes() > 0),
        Piece::Anchor(Anchor { side: Side::Before, gap, .. }) => gap,
        Piece::Day(Day { base: Some(Base::Event(-1)), .. }) => Some(Amount::days(1)),
        _ => None,
    }
}

/// Each such time among `words`.
pub(super) fn lead_times<'t>(words: &[usize], text: &'t Message<'_>) -> Vec<(&'t Mention, Amount)> {
    text.times_in(words).into_iter().filter_map(|time| Some((time, lead_time(time, text)?))).collect()
}

fn reminders(leads: &[(&Mention, Amount)]) -> Reminders {
    Reminders(leads.iter().map(|&(_, ahead)| Phrase::length(ahead)).collect())
}

/// Takes "remind me 10 minutes before" or "with a 10 minute reminder" out of a new event's times and title.
pub(super) fn take(act: &Act, text: &Message<'_>, times: &mut Vec<&Mention>, name: &mut Words) -> Reminders {
    let mut leads = lead_times(&Vec::from_iter(times.iter().map(|time| time.core)), text);
    let cue = |(time, _): &(&Mention, Amount)| {
        (time.core.saturating_sub(4)..=time.tokens.end).find(|at| is_reminder(text.word(*at)) && act.words.contains(at))
    };
    let Some((index, cue)) = leads.iter().enumerate().find_map(|(index, lead)| Some((index, cue(lead)?))) else {
        return Reminders::default();
    };
    leads.drain(..index);
    times.retain(|time| leads.iter().all(|(lead, _)| lead.core != time.core));
    let (first, last) = (cue.min(leads[0].0.core), leads[leads.len() - 1].0.tokens.end);
    let start = (0..first)
        .rev()
        .take_while(|&at| among!(text.word(at), a an with and) && !text.tokens[at].glued)
        .last()
        .unwrap_or(first);
    name.retain(|at| !(start..=last).contains(at));
    reminders(&leads)
}

/// "Remind me 10 minutes before the review", "add a 10 minute reminder to lunch", "change its reminder to an hour".
pub(super) fn set_reminders(act: &Act, text: &Message<'_>) -> Read {
    let is_put_on =
        !act.asks && text.has_pair(&act.object, |first, second| is_reminder(first) && among!(second, on for));
    let verb = act.verb.or(is_put_on.then_some(Verb::Add));
    let verb = verb.filter(|verb| matches!(verb, Verb::Remind | Verb::Add | Verb::Make | Verb::Change | Verb::Move))?;
    let words = own_words(act, text);
    let leads = lead_times(&words, text);
    let &(first, _) = leads.first().filter(|_| verb == Verb::Remind || text.has(&words, is_reminder))?;
    // "Remind me to buy flowers an hour before dinner" is an entry of its own, and so is "lunch at 1 with a reminder".
    let is_errand = |&at: &usize| {
        at < first.core && text.word(at) == "to" && text.is_content(at + 1) && !is_event_noun(text.word(at + 1))
    };
    let changes = matches!(verb, Verb::Change | Verb::Move);
    let has_a_start = text.says(&words, |other| other.is_clock() && other.core < first.core);
    if words.iter().any(is_errand) || has_a_start && !act.indirect && !changes {
        return None;
    }
    let is_of_them = |at: usize| {
        leads.iter().any(|(time, _)| time.tokens.contains(&at) || time.tokens.end == at && is_ahead(text.word(at)))
    };
    let name: Words = words.iter().copied().filter(|&at| !is_of_them(at) && !is_reminder(text.word(at))).collect();
    let mut event = selector::read(act, text, &name, &text.times_in(&name));
    // "Before the review" is a time to the time grammar.
    for (time, _) in &leads {
        let Piece::Anchor(anchor) = &time.piece else { continue };
        let tokens = &text.tokens[time.tokens.clone()];
        let tokens = &tokens[tokens.iter().position(|token| token.is("before"))? + 1..];
        let own = Phrase::among(text.source, tokens, mentions(tokens, false));
        (event.title, event.which, event.when) = (Some(anchor.title.clone()), anchor.which, own.and(&event.when));
    }
    let (old, new) = leads.split_at(leads.iter().position(|(time, _)| changes && time.lead == Lead::To).unwrap_or(0));
    let cleared = (changes && old.is_empty()).then_some(Cleared::Reminders);
    let (reminders, remove_reminders) = (reminders(new), reminders(old));
    Some(Ok(Op::Update(Update { event, reminders, remove_reminders, cleared, ..Update::default() })))
}
