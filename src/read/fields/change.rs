//! The fields of a move: which times say where the event is, and which where it goes.

use super::{stray, take_place, target, without_padding};
use crate::{
    action::RescheduleMeeting,
    read::{
        lexicon::{Verb, is_courtesy, is_frame, verb_at},
        syntax::{Act, Doubt},
        text::{Text, Words},
    },
    when::{Lead, Mention, Piece},
    words::{among, classes, is_generic_event},
};

classes! {
    /// Words that may stand beside a new time without changing it.
    fn is_harmless {
        time times start starts starting begin begins happen take takes place long last lasts run back up forward over
        out ahead earlier later sooner once occurrence instance series whole entire all future following onward onwards
        keep same length duration original new add scheduled schedule set booked total short off fine works like coming
        probably date than planned go going runs goes
    }
}

/// Where the new time begins among the `times` of the request's own clause.
fn first_new(times: &[&Mention], act: &Act, text: &Text<'_>) -> usize {
    let leads_to = |mention: &Mention| {
        mention.lead == Lead::To
            || text.word(mention.tokens.start) == "to"
            || mention.lead == Lead::Until && text.word(mention.tokens.start) != "-"
            || mention.lead == Lead::Ending
    };
    let opens = |index: usize| {
        let mention = times[index];
        // In "from 2 to 3 to Friday" the first "to" ends a range.
        let ends_range = index > 0
            && times[index - 1].lead == Lead::From
            && times[index - 1].is_clock()
            && mention.is_clock()
            && times[index + 1..].iter().any(|later| later.lead == Lead::To);
        let measures = match mention.piece {
            Piece::Shift(_) | Piece::Growth(_) | Piece::SameTime | Piece::FreeSlot => true,
            // "My 30 minute meeting".
            Piece::Amount(_) => {
                mention.lead != Lead::From
                    && (mention.lead != Lead::None
                        || !text.is_content(mention.tokens.end)
                        || is_harmless(text.word(mention.tokens.end)))
            }
            _ => false,
        };
        leads_to(mention) && !ends_range
            || mention.lead == Lead::From
                && says_how_it_goes(mention, text)
                && text.has(&act.words, |word| among!(word, have make it))
            || measures
            || text.before(mention.tokens.start) == "to"
    };
    let replaced = times.iter().position(|mention| mention.lead == Lead::Instead);
    let start_of_run = |mut index: usize| {
        while index > 0 && times[index - 1].tokens.end == times[index].tokens.start && times[index].lead != Lead::For {
            index -= 1;
        }
        index
    };
    // With no "to", only "for Saturday" and "at 1pm" at the end can be the new time.
    let is_named = act.object.iter().any(|&at| text.is_content(at) && !is_generic_event(text.word(at)));
    let last_run = || {
        let index = start_of_run(replaced.unwrap_or(times.len()).checked_sub(1)?);
        let is_last =
            !act.object.iter().any(|&at| at > times[index].core && text.is_content(at) && !is_courtesy(text.word(at)));
        let said_outright = replaced.is_some()
            || act.corrects
            || act.indirect && act.details.is_empty()
            || text.has(&act.words, |word| among!(word, instead make set));
        let is_new = times[index].lead == Lead::For
            || is_named && times[index..].iter().any(|mention| mention.is_clock()) && times[index].lead != Lead::From;
        (said_outright || is_last && is_new && text.times_in(&act.details.concat()).is_empty()).then_some(index)
    };
    // "Instead of Tuesday, make it Wednesday".
    if replaced == Some(0) {
        return (1..times.len())
            .find(|&index| times[index - 1].tokens.end != times[index].tokens.start)
            .unwrap_or(times.len());
    }
    (0..replaced.unwrap_or(times.len())).find(|&index| opens(index)).or_else(last_run).unwrap_or(times.len())
}

fn says_how_it_goes(mention: &Mention, text: &Text<'_>) -> bool {
    let before = text.before(mention.tokens.start);
    before == "'s"
        || among!(before, is be run runs go goes last lasts)
            && !among!(text.two_before(mention.tokens.start), my the our that)
            && !text.is_time(mention.tokens.start.saturating_sub(2))
}

/// Splits off what follows "instead of" or, ahead of "to", "from".
fn replaced<'m>(times: &[&'m Mention], text: &Text<'_>) -> (Vec<&'m Mention>, Vec<&'m Mention>) {
    let (mut is_old, mut end) = (false, 0);
    let mut seen_new = false;
    times.iter().copied().partition(|mention| {
        let opens_range = times
            .iter()
            .any(|next| next.core > mention.core && matches!(next.lead, Lead::To | Lead::Until) && next.is_clock());
        is_old = match mention.lead {
            Lead::Instead => true,
            // "So that it runs from 6 to 9".
            Lead::From if says_how_it_goes(mention, text) => false,
            Lead::From => {
                if seen_new {
                    !opens_range
                } else {
                    times.iter().any(|next| next.lead == Lead::To)
                }
            }
            Lead::To => false,
            _ => is_old && mention.tokens.start == end,
        };
        (end, seen_new) = (mention.tokens.end, seen_new || !is_old);
        is_old
    })
}

pub(super) fn read(act: &Act, text: &Text<'_>) -> Result<RescheduleMeeting, Doubt> {
    let own = text.times_in(&act.object);
    let details = act.details.concat();
    let said_apart =
        !text.times_in(&details).is_empty() && (act.indirect || !own.iter().any(|mention| mention.lead == Lead::To));
    let split = if said_apart { own.len() } else { first_new(&own, act, text) };
    let (also_old, new) = replaced(&[&own[split..], &text.times_in(&details)].concat(), text);
    let old = [&own[..split], &also_old].concat();

    let boundary = own.get(split).map_or(usize::MAX, |mention| mention.tokens.start);
    let (mut name, rest): (Words, Words) = act.object.iter().partition(|&&at| at < boundary);
    let mut rest = without_padding(text, &text.without_times(&[rest, details].concat()));
    // "Add 30 minutes to the standup" names the event last.
    let names_nothing =
        !name.iter().any(|&at| text.is_content(at) && !is_harmless(text.word(at)) || among!(text.word(at), it that))
            && old.is_empty();
    let (old, new) = if names_nothing && !said_apart && rest.iter().any(|&at| text.is_content(at)) {
        name.append(&mut rest);
        let after_name = |mention: &&Mention| {
            name.iter().any(|&at| at > boundary && at < mention.core)
                || mention.lead == Lead::To && text.word(mention.tokens.end - 1) == "'s"
        };
        new.into_iter().partition(after_name)
    } else {
        (old, new)
    };
    // In "an hour earlier on Saturday" the day is the event's own.
    let (old, new) = match new[..] {
        [shift @ Mention { piece: Piece::Shift(_), .. }, day]
            if day.is_day() && day.lead == Lead::On && !old.iter().any(|own| own.is_day()) =>
        {
            ([old, vec![day]].concat(), vec![shift])
        }
        _ => (old, new),
    };
    let is_shift = new.iter().all(|mention| matches!(mention.piece, Piece::Amount(_) | Piece::Shift(_)));
    let location = if is_shift { None } else { take_place(text, &mut rest) };
    if let Some(instead) = rest
        .iter()
        .position(|&at| text.word(at) == "instead")
        .filter(|&index| location.is_some() || rest.len() <= index + 3)
    {
        rest.truncate(instead);
    }
    if let Some(with) =
        rest.iter().position(|&at| among!(text.word(at), with in at)).filter(|&index| text.is_content(rest[index] + 1))
    {
        name.extend(rest.drain(with..));
    }
    stray::check(text, &rest.iter().copied().filter(|&at| !is_harmless(text.word(at))).collect::<Words>(), true)?;
    let is_understood = |&at: &usize| {
        !text.is_content(at)
            || is_harmless(text.word(at))
            || is_frame(text.word(at))
            || is_courtesy(text.word(at))
            || is_generic_event(text.word(at))
            || verb_at(text, at).is_some()
    };
    if let Some(index) = rest.iter().position(|at| !is_understood(at)) {
        return Err(Doubt::about(text, &rest[index..]));
    }
    // The verb of "have the review run until 5" is no part of its name.
    let has_verb_inside = act.verb == Some(Verb::Change) && text.has(&act.words, |word| among!(word, make have));
    name.retain(|&at| {
        !(has_verb_inside
            && among!(text.word(at), run go last)
            && text.is_time(at + 1)
            && text.is_content(at.saturating_sub(1))
            && at > act.object[0])
    });
    name.retain(|&at| {
        !(among!(text.word(at), add earlier later sooner date day)
            && (among!(text.before(at), the to) || text.word(at) != "date" && text.word(at) != "day"))
    });
    let (new_datetime, duration) = change(act, text, &new)?;
    Ok(RescheduleMeeting { target: target::read(act, text, &name, &old)?, new_datetime, duration, location })
}

/// The new time and the new length.
fn change(act: &Act, text: &Text<'_>, new: &[&Mention]) -> Result<(Option<String>, Option<String>), Doubt> {
    let (amounts, times): (Vec<&Mention>, Vec<_>) =
        new.iter().partition(|mention| matches!(mention.piece, Piece::Amount(_) | Piece::Growth(_)));
    let says = |class: fn(&str) -> bool| text.has(&act.words, class);
    let stretches = matches!(act.verb, Some(Verb::Extend | Verb::Shorten));
    // "End it at 5" and "extend it to 5" give the end.
    let runs_until = times.first().is_some_and(|first| {
        first.lead == Lead::Until
            && (says(|word| among!(word, make have)) || says_how_it_goes(first, text) && act.verb == Some(Verb::Change))
    });
    let gives_end = stretches
        || runs_until
        || says(|word| among!(word, end ends finish)) && !says(|word| among!(word, year month both));
    // "End an hour later" keeps the start.
    if let ([Mention { piece: Piece::Shift(by), lead, .. }], []) = (times.as_slice(), amounts.as_slice())
        && (gives_end || *lead == Lead::Ending)
    {
        let minutes = by.length().num_minutes();
        return Ok((
            None,
            Some(format!("{} minutes {}", minutes.abs(), if minutes < 0 { "shorter" } else { "longer" })),
        ));
    }
    let mut time = text.phrase(&times, |_| false);
    if gives_end && times.first().is_some_and(|first| first.lead != Lead::Ending) {
        match times[..] {
            [only] if only.is_clock() => time = time.map(|time| format!("until {time}")),
            _ if times.iter().filter(|mention| mention.is_clock()).count() == 2 => {}
            _ => return Err(Doubt::about(text, &act.words)),
        }
    }
    let mut length = None;
    for mention in amounts {
        let amount = text.phrase(&[mention], |_| false).unwrap_or_default();
        let adds = says(|word| word == "add")
            || (mention.core..mention.tokens.end).any(|at| among!(text.word(at), more extra another additional));
        let is_length = mention.lead == Lead::To && !adds
            || text.before(mention.core) == "it" && text.two_before(mention.core) == "make"
            || text.word(mention.core) == "last"
            || text.word(mention.tokens.end - 1) == "long"
            || mention.lead == Lead::For && time.is_some();
        let slot = match (act.verb, &mention.piece) {
            (_, Piece::Growth(_)) => (&mut length, amount),
            _ if is_length => (&mut length, amount),
            (Some(Verb::Shorten), _) => (&mut length, format!("{amount} shorter")),
            (Some(Verb::Extend), _) => (&mut length, format!("{amount} longer")),
            (Some(Verb::Change), _) if adds => (&mut length, format!("{amount} longer")),
            (Some(Verb::Change), _)
                if mention.lead != Lead::By && !says(|word| among!(word, back forward up ahead)) =>
            {
                (&mut length, amount)
            }
            _ => (&mut time, format!("{amount} {}", direction(act, text)?)),
        };
        if slot.0.replace(slot.1).is_some() {
            return Err(Doubt::about(text, &act.words));
        }
    }
    Ok((time, length))
}

/// Which way a shift goes. People use "forward" and "ahead" for both.
fn direction(act: &Act, text: &Text<'_>) -> Result<&'static str, Doubt> {
    let says = |class: fn(&str) -> bool| {
        act.words.iter().any(|&at| class(text.word(at)) && !text.is_time(at) && !target::is_part_of_title(text, at))
    };
    if says(|word| among!(word, earlier sooner up prepone bring pull)) {
        Ok("earlier")
    } else if says(|word| among!(word, forward forwards ahead backward backwards))
        && !says(|word| among!(word, later go))
    {
        Err(Doubt("That could mean earlier or later".into()))
    } else {
        Ok("later")
    }
}
