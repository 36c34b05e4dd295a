//! Tests on the calendar: "if I haven't met Aisha this week", "if I'm free".

use super::{people, target};
use crate::{
    action::{Action, Condition, Target},
    read::{syntax::Doubt, text::Text},
    words::{among, is_event_noun, is_generic_event},
};

/// The test that `words` state. Any that a calendar cannot answer, such as "if it rains", is a doubt.
pub(super) fn read(words: &[usize], holds: bool, action: &Action, text: &Text<'_>) -> Result<Condition, Doubt> {
    let has = |class: fn(&str) -> bool| text.has(words, class);
    let is_mine = has(|word| among!(word, i im ive we weve there theres my));
    let cannot_tell = || {
        Doubt(format!(
            "The calendar cannot tell me {:?}",
            text.quote(words).unwrap_or_default().trim_matches([',', '.', ' '])
        ))
    };
    if has(|word| among!(word, more fewer less least most than)) {
        return Err(cannot_tell());
    }
    // "Unless I have something" and "if nothing else is on then" are about the new event's own time.
    let is_busy = has(|word| among!(word, something anything nothing busy))
        && matches!(action, Action::CreateMeeting(_))
        && text.times_in(words).is_empty()
        && !has(|word| among!(word, we with));
    if is_busy || has(|word| among!(word, free available open)) {
        let own_time = match action {
            Action::CreateMeeting(input) => input
                .datetime
                .as_ref()
                .map(|time| format!("{time}, for {}", input.duration.as_deref().unwrap_or("an hour"))),
            _ => None,
        };
        let datetime = text.phrase(&text.times_in(words), |_| false).or(own_time).ok_or_else(cannot_tell)?;
        let is_about_me = is_mine
            || is_busy && has(|word| among!(word, something anything nothing))
            || has(|word| among!(word, it its that slot time))
            || !text.times_in(words).is_empty()
                && text.without_times(words).iter().filter(|&&at| text.is_content(at)).count() == 1;
        let events = Target { datetime: Some(datetime), ..Target::default() };
        return if is_about_me {
            Ok(Condition { events, exists: holds == is_busy, past: false })
        } else {
            Err(cannot_tell())
        };
    }
    let past = has(|word| among!(word, met seen spoken talked had caught))
        || has(|word| word == "did") && has(|word| among!(word, meet see have));
    let names_events = has(|word| is_generic_event(word) || is_event_noun(word) || word == "nothing");
    if !is_mine || !(past || names_events && has(|word| among!(word, have havent got is are theres there))) {
        return Err(cannot_tell());
    }
    let mut events = target::asked_about(words, text);
    let met = words
        .iter()
        .find(|&&at| among!(text.word(at), met seen))
        .map(|&at| people::names(text, &people::list_at(text, words, at + 1)));
    if let Some(person) = met.and_then(|names| people::field(&names)) {
        (events.person, events.reason) = (Some(person), None);
    }
    Ok(Condition { events: Target { which: None, ..events }, exists: holds, past })
}
