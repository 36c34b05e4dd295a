//! Tests on the calendar: "if I haven't met Aisha this week", "if I'm free".

use super::{act::Act, people, question::asked_about};
use crate::{
    draft::{Condition, Names, Op, Phrase, Selector},
    read::{Doubt, cues::take_up, message::Message},
    when::Amount,
    words::{among, classes, is_event_noun, is_generic_event},
};

classes! {
    fn is_mine { i im ive we weve there theres my }
    fn is_counting { more fewer less least most than }
    fn is_anything { something anything nothing busy }
    fn has_met { met seen spoken talked had caught did }
}

/// The test of an act. One that a calendar cannot answer, such as "if it rains", is a doubt.
pub(super) fn read(act: &Act, op: &mut Op, text: &Message<'_>) -> Result<Option<Condition>, Doubt> {
    let Some((words, is_denied)) = &act.condition else { return Ok(None) };
    if let Some(other_way) =
        act.asides.iter().chain(&act.details).find(|words| text.has(words, |word| among!(word, otherwise else)))
    {
        return Err(Doubt::unread(text, other_way));
    }
    let test = if_free(words, !is_denied, op, text).or_else(|| if_events(words, !is_denied, text));
    let cannot_tell = || Doubt::cannot(format!("tell from the calendar {}", Doubt::quoted(text, words))).lasting();
    let test = test.filter(|_| !text.has(words, is_counting)).ok_or_else(cannot_tell)?;
    // In "if I have a call with Kofi on Friday, cancel it", it is that call.
    if test.exists && !test.past {
        take_up(op, &test.events, text);
    }
    Ok(Some(test))
}

/// "If I'm free", "unless I have something". With no time of its own, it is about that of the new event.
fn if_free(words: &[usize], holds: bool, op: &Op, text: &Message<'_>) -> Option<Condition> {
    let has = |class: fn(&str) -> bool| text.has(words, class);
    let times = text.times_in(words);
    let is_busy = has(is_anything) && times.is_empty() && !has(|word| among!(word, we with));
    let others = words
        .iter()
        .filter(|&&at| text.is_content(at) && !among!(text.word(at), if unless slot time free available open));
    let is_about_me = has(is_mine) || is_busy || others.count() == 0;
    ((is_busy || has(|word| among!(word, free available open))) && is_about_me).then_some(())?;
    let when = match op {
        Op::Create(new) if times.is_empty() && !new.when.is_empty() => {
            new.when.and(&if new.length.is_empty() { Phrase::length(Amount::minutes(60)) } else { new.length.clone() })
        }
        _ => Some(text.phrase(&times, |_| false)).filter(|when| !when.is_empty())?,
    };
    Some(Condition { events: Selector::at(when), exists: holds == is_busy, past: false })
}

/// "If I have no meetings with Bo next week", "if I haven't met Aisha in the last 4 days".
fn if_events(words: &[usize], exists: bool, text: &Message<'_>) -> Option<Condition> {
    let has = |class: fn(&str) -> bool| text.has(words, class);
    let names_events = has(|word| is_generic_event(word) || is_event_noun(word) || word == "nothing");
    let past = has(has_met);
    (has(is_mine) && (past || names_events && has(|word| among!(word, have havent got is are theres there))))
        .then_some(())?;
    let mut events = Selector { which: None, ..asked_about(words, text) };
    let met = text
        .find(words, |word| among!(word, met seen))
        .map(|at| people::names(text, &people::list_at(text, words, at + 1)));
    if let Some(names) = met.filter(|names| !names.is_empty()) {
        (events.people, events.title) = (Names(names), None);
    }
    Some(Condition { events, exists, past })
}
