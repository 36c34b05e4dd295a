//! What the clauses round an act say of it: the day in mind, who "our" takes in, and the events to leave alone.

use super::{act::Act, people, selector, words::without_padding};
use crate::{
    draft::{Bearing, Cues, Op, Selector},
    read::{
        Doubt,
        cues::is_relative,
        message::{
            Message, Words,
            lexicon::{is_past, is_surrounding},
        },
    },
    when::{Lead, Mention, Piece},
    words::among,
};

pub(super) fn cues(act: &Act, op: &Op, text: &Message<'_>) -> Result<Cues, Doubt> {
    let spared = |words: &Words| {
        let plain = without_padding(text, &text.without_times(words));
        let events =
            selector::describe(text, &plain, &text.times_in(words), |word| is_surrounding(word) || word == "alone");
        let fits = matches!(op, Op::Cancel(_) | Op::Move(_)) && events != Selector::default();
        if fits { Ok(events) } else { Err(Doubt::unread(text, words)) }
    };
    let points_back = text.says(&act.words, is_relative);
    let scene = scene(act, points_back, text);
    let is_meant = |words: &Words| !act.asides.contains(words) || points_back || is_away(words, text);
    let is_ours = text.has(&act.words, |word| word == "our");
    Ok(Cues {
        days: scene.map(|words| text.phrase(&days_in(words, text), |_| false)).unwrap_or_default(),
        bearing: scene.map(|words| if is_meant(words) { Bearing::Meant } else { Bearing::InPassing }),
        person: if is_ours { people::mentioned(text, &act.asides) } else { Default::default() },
        except: act.spares.as_ref().map(spared).transpose()?,
        ..Cues::default()
    })
}

/// The nearest clause that sets the scene: "I'm away on Friday", but not "I must prepare for Friday".
fn scene<'a>(act: &'a Act, points_back: bool, text: &Message<'_>) -> Option<&'a Words> {
    let sets_it = |words: &&Words| {
        let first = days_in(words, text).into_iter().find(|time| time.is_day() && !text.rules_out(time));
        let is_plain = |day: &Mention| matches!(day.lead, Lead::None | Lead::On | Lead::Of | Lead::From);
        first.is_some_and(|day| points_back || is_plain(day) && !text.has(words, is_past))
    };
    let test = act.condition.as_ref().map(|(test, _)| test);
    [&act.setting].into_iter().chain(test).chain(act.asides.iter().rev()).find(sets_it)
}

/// "I'm away on Friday", but not "I'm ill, back on Friday" or "I'm busy with Friday's demo".
fn is_away(words: &[usize], text: &Message<'_>) -> bool {
    text.is_bad_news(words)
        && !text.has(words, |word| among!(word, back return returning returns))
        && !text.says(words, |time| text.is_possessive(time))
}

/// The mentions in a clause that give days, or parts of them.
fn days_in<'t>(words: &[usize], text: &'t Message<'_>) -> Vec<&'t Mention> {
    let times = text.times_in(words);
    let is_days = |&(index, time): &(usize, &&Mention)| match time.piece {
        Piece::Part(_) => true,
        // "April 12 to 16".
        Piece::Bare(..) => matches!(time.lead, Lead::To | Lead::Until) && index > 0 && times[index - 1].is_day(),
        _ => time.is_day() && !is_relative(time),
    };
    times.iter().enumerate().filter(is_days).map(|(_, &time)| time).collect()
}
