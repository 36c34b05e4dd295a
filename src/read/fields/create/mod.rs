//! The fields of a new event.

mod doubts;

use std::ops::Range;

use doubts::Wording;

use super::{guests, people, take_place, title, without_padding};
use crate::{
    action::CreateMeeting,
    read::{
        syntax::{Act, Doubt},
        text::{Text, Words},
    },
    when::{Anchor, Base, Lead, Mention, Piece, When},
    words::{among, is_calendar},
};

pub(super) fn read(act: &Act, text: &Text<'_>) -> Result<CreateMeeting, Doubt> {
    let said = said(act, text);
    let mut times = text.times_in(&said);
    let mut name = title::clause(act, text).clone();
    let titular = take_titular_days(text, &mut times);
    let reminder = take_reminder(text, &mut times, &mut name, act);
    let twice = || Doubt(format!("{:?} names more than one time", text.phrase(&times, |_| false).unwrap_or_default()));
    let when = When::of(times.iter().copied()).ok_or_else(twice)?;
    Wording { act, text, said: &said, times: &times, when: &when }.check()?;
    let is_length = |mention: &&Mention| matches!(mention.piece, Piece::Amount(amount) if when.length == Some(amount));
    let (lengths, times): (Vec<&Mention>, Vec<_>) = times.into_iter().partition(is_length);
    let (repeats, times): (Vec<&Mention>, Vec<_>) =
        times.into_iter().partition(|mention| when.repeat.is_some() && is_about_the_series(mention, text));

    name.retain(|at| !text.is_time(*at) || titular.contains(at));
    let name = without_padding(text, &name);
    let mut without_place = name.clone();
    let mut details = without_padding(text, &text.without_times(&act.details.concat()));
    let location = take_place(text, &mut without_place).or_else(|| take_place(text, &mut details));
    let guests = guests::read(act, text, &without_padding(text, &said));
    // "Meeting at the bank" says more than "Meeting".
    let name = if title::is_vague(text, &without_place) && guests.is_empty() { name } else { without_place };
    let is_bound = |lead| {
        matches!(lead, Lead::By | Lead::Until) || lead == Lead::From && (when.free_slot || when.repeat.is_some())
    };
    Ok(CreateMeeting {
        person: people::field(&guests),
        datetime: text.phrase(&times, is_bound),
        reason: title::exact(text, &said)
            .or_else(|| title::exact_apart(act, text))
            .or_else(|| title::read(act, text, &name, &guests)),
        duration: text.phrase(&lengths, |_| false),
        location,
        repeat: text.phrase(&repeats, |lead| lead == Lead::Until),
        reminder,
    })
}

/// The words about the event. In "if I'm free on Monday at 3, book a call then" the test gives its time.
fn said(act: &Act, text: &Text<'_>) -> Words {
    let mut said = act.said();
    if let Some((test, _)) = &act.condition
        && text.times_in(&said).iter().all(|mention| mention.is_amount())
        && text.has(test, |word| among!(word, free available))
    {
        said.extend(test.iter().filter(|&&at| text.is_time(at)));
    }
    said
}

/// Takes the days that belong to the title out of the times, where another day is given: "Ruby Tuesday on Friday",
/// "on Friday, to plan next week's launch". Returns their tokens.
fn take_titular_days(text: &Text<'_>, times: &mut Vec<&Mention>) -> Words {
    let is_titular = |mention: &Mention| {
        let Range { start, end } = mention.tokens;
        let is_topic = text.is_possessive(mention) && text.is_content(end) && !is_calendar(text.word(end));
        let beside_name = (end..end + 2).any(|at| text.is_name(at))
            || start > 0 && text.is_name(start - 1) && text.two_before(start) != "with";
        is_topic
            || mention.lead == Lead::None
                && text.tokens[start].capital
                && beside_name
                && matches!(mention.piece, Piece::Day(day) if day.is_bare_weekday())
    };
    let Some(first) = times.iter().find(|mention| mention.is_day() && is_titular(mention)) else { return Words::new() };
    let is_own = |mention: &&&Mention| mention.is_day() && mention.core != first.core;
    let is_led = |mention: &&Mention| matches!(mention.lead, Lead::On | Lead::For) || text.is_possessive(first);
    if !times.iter().filter(is_own).any(is_led) {
        return Words::new();
    }
    // "Friday Night Lights" takes its part of the day with it.
    let end = times
        .iter()
        .find(|next| first.adjoins(next) && matches!(next.piece, Piece::Part(_)))
        .unwrap_or(first)
        .tokens
        .end;
    let title = first.tokens.start..end;
    times.retain(|mention| !title.contains(&mention.core));
    title.collect()
}

fn is_about_the_series(mention: &Mention, text: &Text<'_>) -> bool {
    match mention.piece {
        Piece::Repeat(_) | Piece::Count(_) | Piece::Amount(_) => true,
        Piece::Part(_) => among!(text.before(mention.core), every each),
        Piece::Day(day) => {
            matches!(mention.lead, Lead::Until | Lead::Ending) || matches!(day.base, Some(Base::Stretch(_)))
        }
        _ => false,
    }
}

/// Takes "remind me 10 minutes before" or "with a 10 minute reminder" out of the times and the title.
fn take_reminder(text: &Text<'_>, times: &mut Vec<&Mention>, object: &mut Words, act: &Act) -> Option<String> {
    let is_cue = |word: &str| among!(word, remind reminder alert alarm notify notification);
    let cue = |mention: &Mention| {
        (mention.core.saturating_sub(4)..=mention.tokens.end)
            .find(|&at| is_cue(text.word(at)) && act.words.contains(&at))
    };
    let is_ahead = |mention: &Mention| match mention.piece {
        Piece::Amount(_) => {
            among!(text.word(mention.tokens.end), before ahead prior early beforehand in)
                || is_cue(text.word(mention.tokens.end))
        }
        Piece::Shift(_) | Piece::Anchor(Anchor { after: false, gap: Some(_), .. }) => true,
        Piece::Day(day) => day.base == Some(Base::Event(-1)),
        _ => false,
    };
    let index = times.iter().position(|mention| is_ahead(mention) && cue(mention).is_some())?;
    let mention = times.remove(index);
    let first = cue(mention)?.min(mention.core);
    let start = (first.saturating_sub(3)..first)
        .rev()
        .take_while(|&at| among!(text.word(at), a an with and))
        .last()
        .unwrap_or(first);
    object.retain(|at| !(start..=mention.tokens.end).contains(at));
    if mention.is_day() {
        return Some("1 day".into());
    }
    text.quote(
        &(mention.core..mention.tokens.end)
            .take_while(|&at| !among!(text.word(at), before earlier early))
            .collect::<Words>(),
    )
}
