//! The fields of a new event.

use std::ops::Range;

use super::{people, run, stray, take_place, trimmed, without_padding};
use crate::{
    action::CreateMeeting,
    read::{
        lexicon::{Verb, is_frame, is_negation},
        syntax::{Act, Doubt, is_bad_news},
        text::{Text, Words},
    },
    when::{Anchor, Base, Lead, Mention, Piece, When},
    words::{Kind, among, capitalized, classes, is_calendar, is_determiner, is_function_word, is_generic_event},
};

classes! {
    /// Words that ask for an entry without saying what it is: "a new event for …".
    fn is_carrier { new event entry item reminder time slot block something down up in out off note placeholder hold there }
}

pub(super) fn read(act: &Act, text: &Text<'_>) -> Result<CreateMeeting, Doubt> {
    let (mut said, mut object, asides) = (act.said(), act.object.clone(), act.asides.concat());
    let is_vague = |words: &[usize]| {
        let mut name = words.iter().take_while(|&&at| text.word(at) != "with");
        name.all(|&at| {
            !text.is_content(at)
                || is_generic_event(text.word(at))
                || is_carrier(text.word(at))
                || is_frame(text.word(at))
        })
    };
    // "I'm seeing Bo on Friday at 3, create an event".
    let names_it = |clause: &&Words| {
        !is_vague(clause) && (!text.times_in(clause).is_empty() || act.verb.is_none()) && !text.has(clause, is_bad_news)
    };
    if let Some(clause) = act.details.iter().chain(&act.asides).find(names_it).filter(|clause| {
        is_vague(&object)
            && !text.has(&object, |word| word == "with")
            && (clause[0] < act.object.first().copied().unwrap_or(usize::MAX) || act.verb.is_none())
    }) {
        object.clone_from(clause);
    }
    // "If I'm free on Monday at 3, book a call then".
    if let Some((test, _)) = act
        .condition
        .as_ref()
        .filter(|(test, _)| text.times_in(&said).is_empty() && text.has(test, |word| among!(word, free available)))
    {
        said.extend(test.iter().filter(|&&at| text.is_time(at)));
    }
    let mut times = text.times_in(&said);
    times.sort_by_key(|mention| mention.core);
    let in_title = take_titular_days(text, &mut times);
    let reminder = take_reminder(text, &mut times, &mut object, act);
    let when = When::of(times.iter().copied()).ok_or_else(|| {
        Doubt(format!("{:?} names more than one time", text.phrase(&times, |_| false).unwrap_or_default()))
    })?;
    let has_day = !when.day.is_empty() || when.repeat.is_some();
    // A day or length in a reason may or may not be the event's.
    let has_length = when.length.is_some() || when.end.is_some();
    let is_unused = |mention: &Mention| {
        mention.is_day() && !has_day && act.condition.is_none()
            || mention.is_amount() && !has_length && mention.lead != Lead::By
    };
    if text.says(&asides, is_unused) {
        return Err(Doubt::about(text, &asides));
    }
    stray::check(text, &said, has_day)?;

    let (lengths, times): (Vec<&Mention>, Vec<_>) = times
        .into_iter()
        .partition(|mention| matches!(mention.piece, Piece::Amount(amount) if when.length == Some(amount)));
    let (repeats, times): (Vec<&Mention>, Vec<_>) =
        times.into_iter().partition(|mention| when.repeat.is_some() && is_about_the_series(mention));
    let mut words = without_status(
        text,
        without_padding(
            text,
            &object.iter().copied().filter(|at| !text.is_time(*at) || in_title.contains(at)).collect::<Words>(),
        ),
    );
    let detail_words = without_padding(text, &text.without_times(&act.details.concat()));
    let whole = words.clone();
    let location = take_place(text, &mut words).or_else(|| take_place(text, &mut detail_words.clone()));
    let guests = guests(act, text, &without_padding(text, &said));
    let exact = exact_title(text, &said);
    let title = exact
        .or_else(|| title(act, text, if is_vague(&words) && guests.is_empty() { &whole } else { &words }, &guests));
    Ok(CreateMeeting {
        person: people::field(&guests),
        datetime: text
            .phrase(&times, |lead| lead == Lead::By || lead == Lead::Until || lead == Lead::From && when.free_slot),
        reason: title,
        duration: text.phrase(&lengths, |_| false),
        location,
        repeat: text.phrase(&repeats, |lead| lead == Lead::Until),
        reminder,
    })
}

/// Takes the days that belong to the title out of the times, where another day is given: "Ruby Tuesday on Friday",
/// "on Friday, to plan next week's launch". Returns their tokens.
fn take_titular_days(text: &Text<'_>, times: &mut Vec<&Mention>) -> Words {
    let is_titular = |mention: &Mention| {
        let Range { start, end } = mention.tokens;
        let is_topic = text.word(end - 1) == "'s" && text.is_content(end) && !is_calendar(text.word(end));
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
    let is_led =
        |mention: &&Mention| matches!(mention.lead, Lead::On | Lead::For) || text.word(first.tokens.end - 1) == "'s";
    if !times.iter().filter(is_own).any(is_led) {
        return Words::new();
    }
    // "Friday Night Lights" takes its part of the day with it.
    let end = times
        .iter()
        .find(|next| next.tokens.start == first.tokens.end && matches!(next.piece, Piece::Part(_)))
        .unwrap_or(first)
        .tokens
        .end;
    let title = first.tokens.start..end;
    times.retain(|mention| !title.contains(&mention.core));
    title.collect()
}

fn is_about_the_series(mention: &Mention) -> bool {
    match mention.piece {
        Piece::Repeat(_) | Piece::Count(_) | Piece::Amount(_) => true,
        Piece::Day(_) => matches!(mention.lead, Lead::Until | Lead::Ending),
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

/// Leaves out "with status set to busy".
fn without_status(text: &Text<'_>, mut words: Words) -> Words {
    let opens = |&at: &usize| {
        matches!((text.word(at), text.word(at + 1)), ("with", "status") | ("as", "busy" | "free" | "tentative"))
    };
    if let Some(start) = words.iter().copied().find(opens) {
        let status = run(&words, start, |_| false);
        words.retain(|at| !status.contains(at));
    }
    words
}

fn guests(act: &Act, text: &Text<'_>, said: &[usize]) -> Vec<String> {
    let outside_title: Words = said.iter().copied().filter(|&at| !text.is_exact(at)).collect();
    let mut guests = people::guests(text, &outside_title);
    let list_from = |at: usize| people::names(text, &people::list_at(text, said, at));
    let first = act.object.first().copied().unwrap_or_default();
    if act.verb == Some(Verb::Invite) {
        guests.extend(list_from(first));
    } else if text.word(first) == "to" && among!(text.before(first), invite invitation out) {
        guests.extend(list_from(first + 1));
    }
    let added = said
        .iter()
        .filter(|&&at| among!(text.word(at), add include) && text.tokens.get(at + 1).is_some_and(|next| next.capital));
    guests.extend(added.flat_map(|&at| list_from(at + 1)));
    if guests.is_empty() {
        guests = people::guests(text, said);
    }
    // "I haven't met with Olga in a while. Book an hour on Friday at 3".
    let is_about_meeting = |words: &&Words| {
        text.has(words, |word| among!(word, met meet catch caught talk talked speak spoken see seen sync))
    };
    let background: Vec<Words> = act
        .asides
        .iter()
        .chain(act.condition.as_ref().map(|(words, _)| words))
        .filter(|words| is_about_meeting(words) || text.has(said, |word| among!(word, him her them)))
        .cloned()
        .collect();
    if guests.is_empty() {
        guests = people::mentioned(text, &background);
    }
    // "Faith and Sanjay will be there".
    let attends = |aside: &&Words| {
        text.has(aside, |word| among!(word, there attending attend joining join))
            && text.has(aside, |word| among!(word, will are is))
            && !text.has(aside, is_negation)
    };
    for aside in act.asides.iter().filter(attends) {
        let opens_name = |&&at: &&usize| {
            text.tokens[at].capital && text.is_content(at) && (at == aside[0] || matches!(text.before(at), "and" | ","))
        };
        guests.extend(
            aside.iter().filter(opens_name).flat_map(|&at| people::names(text, &people::list_at(text, aside, at))),
        );
    }
    let mut seen = std::collections::HashSet::new();
    guests.retain(|guest| seen.insert(guest.clone()));
    guests
}

/// What follows "called", or a quotation that stands for the event.
fn exact_title(text: &Text<'_>, said: &[usize]) -> Option<String> {
    let called =
        text.exact.iter().find(|title| said.contains(&title.start)).map(|title| title.clone().collect::<Words>());
    let is_title = |&at: &usize| {
        text.tokens[at].kind == Kind::Quoted
            && (!among!(text.before(at), at in with about of see watch read discuss) || !said.contains(&(at - 1)))
    };
    text.quote(&called.or_else(|| said.iter().copied().find(is_title).map(|at| vec![at]))?)
}

fn title(act: &Act, text: &Text<'_>, words: &[usize], guests: &[String]) -> Option<String> {
    let mut words = words;
    if act.verb == Some(Verb::Invite)
        || words.first().is_some_and(|&at| among!(text.before(at), invite invitation out) && text.word(at) == "to")
    {
        words = &words[words
            .iter()
            .skip(1)
            .position(|&at| among!(text.word(at), to for about))
            .map_or(words.len(), |index| index + 1)..];
    }
    let is_opening = |at: usize| {
        let word = text.word(at);
        let carries = is_carrier(word)
            && !(text.tokens[at].capital && text.tokens.get(at + 1).is_some_and(|next| next.capital))
            && !(among!(word, new time block note)
                && text.is_content(at + 1)
                && !is_generic_event(text.word(at + 1))
                && text.word(at + 1) != "reminder");
        let frames = is_frame(word)
            && !among!(word, first help love)
            && (at == 0 || !text.tokens[at].capital || word.starts_with('i') && word != "it");
        word != "with"
            && (carries
                || frames
                || is_determiner(word)
                || is_function_word(word) && !text.tokens[at].capital
                || text.is_mark(at) && word != "#" && word.is_ascii()
                || among!(word, let make sure start add) && act.verb.is_none())
    };
    words = &words[words.iter().position(|&at| !is_opening(at)).unwrap_or(words.len())..];
    let only_company = words.first().is_some_and(|&at| text.word(at) == "with");
    // A small word that led up to a time goes with it.
    let dangles = |index: usize| {
        words.get(index + 1).is_some_and(|&next| next != words[index] + 1)
            && (among!(text.word(words[index]), is for on at that starts start be will a an)
                || text.word(words[index]) == ",")
    };
    let trails = |index: usize| {
        index > 0 && words[index - 1] + 1 != words[index] && matches!(text.word(words[index]), "," | ".")
    };
    let is_particle = |index: usize| text.word(words[index]) == "down" && text.has(&act.words, |word| word == "put");
    let kept: Words = (0..words.len())
        .filter(|&index| !dangles(index) && !trails(index) && !is_particle(index))
        .map(|index| words[index])
        .collect();
    let is_request = |&at: &usize| {
        among!(text.word(at), scheduled booked added made created set put)
            || text.word(at) == "up" && text.before(at) == "set"
    };
    let kept: Words = kept.into_iter().filter(|at| act.verb.is_some() && !act.indirect || !is_request(at)).collect();
    let kept = trimmed(text, &kept);
    let title = text.quote(kept)?;
    if let ([only], false) = (kept, guests.is_empty())
        && !only_company
        && (is_generic_event(text.word(*only)) || act.verb == Some(Verb::Invite))
    {
        return Some(format!("{} with {}", capitalized(&title), guests.join(", ")));
    }
    Some(match (only_company, act.verb) {
        (true, _) if guests.is_empty() && text.before(words[0]) != "time" && act.verb.is_some() && words.len() > 3 => {
            capitalized(&title)
        }
        (true, _) => format!("Meeting with {title}"),
        _ => capitalized(&title),
    })
}
