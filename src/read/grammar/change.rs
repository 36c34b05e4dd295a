//! The rules for a move or a change of length.

use super::{
    Read,
    act::Act,
    create::is_of_the_series,
    selector,
    words::{points_back, take_place, without_padding},
};
use crate::{
    draft::{Move, Op, Phrase},
    read::{
        Doubt,
        message::{
            Message, Verb, Way, Words,
            lexicon::{is_courtesy, is_finite, is_past, is_reminder, is_running, is_surrounding},
        },
    },
    when::{Lead, Mention, Piece},
    words::{among, is_calendar, is_determiner, is_generic_event},
};

/// "Move lunch to Friday at 1", "extend the demo to 5pm".
pub(super) fn move_or_resize(act: &Act, text: &Message<'_>) -> Read {
    let verb = act.verb.filter(|verb| matches!(verb, Verb::Move | Verb::Change | Verb::Extend | Verb::Shorten))?;
    // "Update my calendar with lunch at 1" is a booking.
    let is_the_calendar =
        act.object.get(1).is_some_and(|&at| is_calendar(text.word(at)) && text.word(at + 1) == "with");
    (!is_the_calendar).then(|| read(act, text, verb))
}

/// "Add 30 minutes to the standup".
pub(super) fn add_time(act: &Act, text: &Message<'_>) -> Read {
    let is_added = |amount: &Mention| {
        let [link, determiner, noun] = [0, 1, 2].map(|ahead| text.word(amount.tokens.end + ahead));
        let is_object = act.object.iter().take(2).any(|&at| at == amount.core);
        let to_an_event = among!(link, to onto on)
            && !is_calendar(noun)
            && (is_determiner(determiner) || !text.says(&act.words, Mention::is_clock));
        amount.is_amount() && is_object && to_an_event
    };
    (act.verb? == Verb::Add && text.says(&act.object, is_added)).then(|| read(act, text, Verb::Extend))
}

/// "Make lunch 2 hours", "make the sync 3pm", "make the call be from 2 to 4", "put it at 5 instead".
pub(super) fn make_it(act: &Act, text: &Message<'_>) -> Read {
    let first = *act.object.first()?;
    let is_owner = |time: &Mention| time.core == first && text.is_possessive(time);
    let all = text.times_in(&act.words);
    let times: Vec<_> = all.iter().filter(|time| !is_owner(time) && !selector::goes_on(text, time)).collect();
    let is_definite = among!(text.word(first), the my our it that) || all.iter().any(|time| is_owner(time));
    let is_new = among!(text.word(first), a an me time some)
        || text.has(&act.words, |word| is_calendar(word) || is_reminder(word));
    let is_predicate =
        |time: &Mention| time.core > first && time.lead == Lead::None && !text.is_content(time.tokens.end);
    let gives_start = times.iter().any(|time| time.is_clock() && !matches!(time.lead, Lead::Ending | Lead::Until));
    let gives_day = times.iter().any(|time| time.is_day());
    let is_told_of = act.indirect && text.has(&act.object, |word| among!(word, my our));
    let only_length = (is_definite || is_told_of) && !times.is_empty() && !gives_start && !gives_day;
    let reshapes = !gives_start
        && times.last().is_some_and(|last| {
            last.lead == Lead::Ending
                || last.lead == Lead::Until && times.len() == 1
                || last.is_amount() && is_predicate(last)
        });
    let restates = times.first().is_some_and(|new| {
        text.says_how_it_goes(new) && new.core > first + 1 && text.has(&act.words, |word| word == "make")
            || is_definite
                && (points_back(text, &act.object) || new.lead == Lead::To || is_predicate(new) && !gives_day)
    });
    // "I can't do Friday's physio. Make it Monday".
    let is_excuse = act.indirect && text.is_bad_news(&act.object);
    let repeats_it = !gives_start
        && text.has(&act.words, |word| word == "make")
        && times.iter().any(|time| time.core > first && matches!(time.piece, Piece::Repeat(_)));
    let changes = match act.verb? {
        Verb::Make | Verb::Label => {
            repeats_it || replaces_a_time(act, text) || only_length || reshapes || restates || is_excuse
        }
        Verb::Schedule | Verb::Book => replaces_a_time(act, text) || only_length && act.indirect,
        _ => false,
    };
    (changes && !is_new).then(|| read(act, text, Verb::Change))
}

/// "The fitting is at 4, not 3", "let's do lunch on Monday instead".
pub(super) fn correct_time(act: &Act, text: &Message<'_>) -> Read {
    let has = |class: fn(&str) -> bool| text.has(&act.object, class);
    let denies = |aside: &Words| aside.first().is_some_and(|&at| text.word(at) == "not");
    let corrects =
        replaces_a_time(act, text) || act.asides.iter().any(denies) && has(|word| among!(word, the my our it));
    let is_told = act.verb.is_none() && !act.asks && !has(|word| is_past(word) || among!(word, a an));
    (is_told && corrects && !text.times_in(&act.said()).is_empty())
        .then(|| read(&Act { indirect: true, ..act.clone() }, text, Verb::Change))
}

/// "Budget review -> Thursday at 11", "this week's retro to 2pm".
pub(super) fn told_new_time(act: &Act, text: &Message<'_>) -> Read {
    let is_definite = act.object.first().is_some_and(|&at| among!(text.word(at), the my))
        || text.says(&act.object, |time| text.is_possessive(time));
    let is_after_an_arrow = |time: &Mention| {
        let is_an_arrow = !text.written(time.tokens.start).contains(char::is_alphabetic);
        time.lead == Lead::To
            && (is_an_arrow
                || is_definite
                    && text.is_content(time.tokens.start.saturating_sub(1))
                    && !text.has(&act.object, is_finite))
    };
    (act.verb.is_none() && !act.asks && text.says(&act.object, is_after_an_arrow)).then(|| read(act, text, Verb::Move))
}

/// "The kickoff will only take 45 minutes".
pub(super) fn told_length(act: &Act, text: &Message<'_>) -> Read {
    let verb = act
        .object
        .iter()
        .position(|&at| text.word(at) == "will")
        .filter(|&verb| verb > 0 && act.verb.is_none() && !act.asks)?;
    let (subject, predicate) = act.object.split_at(verb);
    let is_length = matches!(text.times_in(predicate)[..], [only] if only.is_amount());
    let act = Act { object: subject.to_vec(), details: vec![predicate.to_vec()], indirect: true, ..act.clone() };
    (is_length && !text.has(subject, |word| among!(word, i a an))).then(|| read(&act, text, Verb::Change))
}

/// "Instead of 2", "an hour later", "the same time".
fn replaces_a_time(act: &Act, text: &Message<'_>) -> bool {
    let is_relative =
        |time: &Mention| time.lead == Lead::Instead || matches!(time.piece, Piece::Shift(_) | Piece::Growth(_));
    let instead_of_an_event = text.has_words(&text.without_times(&act.words), ["instead", "of"]);
    text.says(&act.words, is_relative)
        || text.has(&act.words, |word| word == "instead") && !instead_of_an_event && act.words.first() == Some(&0)
}

fn read(act: &Act, text: &Message<'_>, verb: Verb) -> Result<Op, Doubt> {
    let (own, details) = (text.times_in(&act.object), act.details.concat());
    let later = text.times_in(&details);
    // "Move Tuesday's fitting. Make it Friday".
    let said_apart = !later.is_empty() && (act.indirect || !own.iter().any(|time| time.lead == Lead::To));
    let split = if said_apart { own.len() } else { first_new(&own, act, text) };
    let (replaced, mut new) = replaced(&[&own[split..], &later].concat(), text);
    let mut old = [&own[..split], &replaced].concat();
    let boundary = own.get(split).map_or(usize::MAX, |time| time.tokens.start);
    let (mut name, rest): (Words, Words) = act.object.iter().partition(|&&at| at < boundary);
    let mut rest = without_padding(text, &text.without_times(&[rest, details].concat()));
    // "Add 30 minutes to tomorrow's standup" names the event after the new time.
    let names = |&at: &usize| text.is_content(at) && !is_surrounding(text.word(at)) || among!(text.word(at), it that);
    if !said_apart && old.is_empty() && !name.iter().any(names) && rest.iter().any(names) {
        name.append(&mut rest);
        let follows_name = |time: &Mention| name.iter().any(|&at| at > boundary && at < time.core);
        (old, new) =
            new.into_iter().partition(|time| follows_name(time) || time.lead == Lead::To && text.is_possessive(time));
    }
    // "From next week on" says which occurrences.
    old.extend(new.extract_if(.., |time| time.is_day() && time.lead == Lead::From && selector::goes_on(text, time)));
    // In "an hour earlier on Saturday" the day is the event's own, and so is a place.
    let is_shift = |time: &&Mention| matches!(time.piece, Piece::Amount(_) | Piece::Shift(_));
    if matches!(new[..], [by, day] if is_shift(&by) && day.is_day() && day.lead == Lead::On)
        && !old.iter().any(|own| own.is_day())
    {
        old.extend(new.pop());
    }
    let place = if new.iter().all(is_shift) { None } else { take_place(text, &mut rest) };
    // "Move lunch to 2 with Ann" names the lunch with Ann.
    if let Some(index) =
        rest.iter().position(|&at| among!(text.word(at), with in at) && text.is_content(at + 1) && place.is_none())
    {
        name.extend(&rest[index..]);
    }
    // "Make the call be from 2" and "have the run go until 5" name a call and a run.
    let is_inner_verb =
        |at: usize| is_running(text.word(at)) && text.is_time(at + 1) && text.is_content(at - 1) && at > act.object[0];
    name.retain(|&at| !(verb == Verb::Change && is_inner_verb(at)));
    let repeats = new.iter().any(|time| matches!(time.piece, Piece::Repeat(_)));
    let (repeat, new): (Vec<&Mention>, Vec<_>) =
        new.into_iter().partition(|time| repeats && is_of_the_series(time, text));
    let (to, length) = goal(act, text, verb, &new)?;
    let repeat = text.phrase(&repeat, |lead| lead == Lead::Until);
    Ok(Op::Move(Move { event: selector::read(act, text, &name, &old), to, length, repeat, place }))
}

/// Where the new time begins among the `times` of the request's own clause; past their end if none is new.
fn first_new(times: &[&Mention], act: &Act, text: &Message<'_>) -> usize {
    let opens_run =
        |&index: &usize| index == 0 || !times[index - 1].adjoins(times[index]) || times[index].lead == Lead::For;
    let end = times.iter().position(|time| time.lead == Lead::Instead).unwrap_or(times.len());
    // With no "to", only the last run of times can be the new one. In "move my meeting at 1pm" it names the event.
    let unmarked = || {
        let index = (0..end).rfind(opens_run)?;
        let first = times[index];
        let is_outright = end < times.len()
            || act.indirect && act.details.is_empty()
            || text.has(&act.words, |word| among!(word, instead make set start end finish))
            || times.iter().any(|time| time.piece == Piece::SameEnd);
        let is_last =
            !act.object.iter().any(|&at| at > first.core && text.is_content(at) && !is_courtesy(text.word(at)));
        let is_named = act.object.iter().any(|&at| text.is_content(at) && !is_generic_event(text.word(at)));
        let is_new = first.lead == Lead::For
            || first.lead != Lead::From && is_named && times[index..].iter().any(|time| time.is_clock());
        (is_outright || is_last && is_new).then_some(index)
    };
    // "Instead of Tuesday, make it Wednesday".
    let found = if end == 0 {
        (1..times.len()).find(opens_run)
    } else {
        (0..end).find(|&index| is_marked_new(times, index, text)).or_else(unmarked)
    };
    found.unwrap_or(times.len())
}

fn is_marked_new(times: &[&Mention], index: usize, text: &Message<'_>) -> bool {
    let (time, start) = (times[index], times[index].tokens.start);
    // "Start it at 2, same end".
    if times.get(index + 1).is_some_and(|next| next.piece == Piece::SameEnd) {
        return true;
    }
    let leads_to = matches!(time.lead, Lead::To | Lead::Ending)
        || time.lead == Lead::Until && text.word(start) != "-"
        || [text.before(start), text.word(start)].contains(&"to");
    // In "from 2 to 3 to Friday" the first "to" ends a range.
    let ends_range = time.is_clock()
        && times[..index].last().is_some_and(|before| before.lead == Lead::From && before.is_clock())
        && times[index + 1..].iter().any(|later| later.lead == Lead::To);
    // "My 30 minute meeting".
    let describes =
        time.lead == Lead::None && text.is_content(time.tokens.end) && !is_surrounding(text.word(time.tokens.end));
    let measures = match time.piece {
        Piece::Shift(_) | Piece::Growth(_) | Piece::SameTime | Piece::SameEnd | Piece::FreeSlot(_) => true,
        Piece::Amount(_) => time.lead != Lead::From && !describes,
        _ => false,
    };
    // "Make the party 2 to 6 pm".
    let opens_range = time.lead == Lead::None
        && time.is_clock()
        && matches!(times[index + 1..], [end, ..] if time.adjoins(end) && end.is_clock())
        && (0..start.saturating_sub(1)).any(|at| text.word(at) == "make")
        && text.is_content(start - 1);
    leads_to && !ends_range || measures || opens_range || time.lead == Lead::From && text.says_how_it_goes(time)
}

/// Splits off what follows "instead of" or, ahead of "to", "from". The rest are the new times.
fn replaced<'m>(times: &[&'m Mention], text: &Message<'_>) -> (Vec<&'m Mention>, Vec<&'m Mention>) {
    let (mut old, mut new) = (Vec::<&Mention>::new(), Vec::new());
    for &time in times {
        let ends_its_range =
            |next: &&Mention| next.core > time.core && matches!(next.lead, Lead::To | Lead::Until) && next.is_clock();
        let is_old = match time.lead {
            Lead::Instead => true,
            Lead::To => false,
            Lead::From if text.says_how_it_goes(time) => false,
            Lead::From if new.is_empty() => times.iter().any(|next| next.lead == Lead::To),
            Lead::From => !times.iter().any(ends_its_range),
            _ => old.last().is_some_and(|before| before.adjoins(time)),
        };
        if is_old { old.push(time) } else { new.push(time) }
    }
    // The 4 of "finish at 5 rather than 4" is not when it starts.
    if new.first().is_some_and(|first| first.lead == Lead::Ending) {
        old.retain(|time| !time.is_clock());
    }
    (old, new)
}

/// The new time and the new length.
fn goal(act: &Act, text: &Message<'_>, verb: Verb, new: &[&Mention]) -> Result<(Phrase, Phrase), Doubt> {
    let (amounts, times): (Vec<&Mention>, Vec<_>) =
        new.iter().partition(|time| matches!(time.piece, Piece::Amount(_) | Piece::Growth(_)));
    let (mut to, mut length) = (text.phrase(&times, |_| false), Phrase::default());
    match times[..] {
        [only] if text.gives_end(only, &act.words) => match only.piece {
            // "End an hour later" keeps the start.
            Piece::Shift(by) => (to, length) = (Phrase::default(), Phrase::growth(by)),
            _ if only.is_day() => (to, length) = (Phrase::default(), to.until()),
            _ if only.lead != Lead::Ending => to = to.until(),
            _ => {}
        },
        _ => {}
    }
    if text.moves_only_the_start() && matches!(times[..], [only] if !only.is_day()) {
        length = Phrase::piece(Lead::None, Piece::SameEnd, "same end".into());
    }
    for time in amounts {
        let Piece::Amount(amount) = time.piece else {
            length = length.and(&text.phrase(&[time], |_| false));
            continue;
        };
        match text.way(time, &act.words, Some(verb)) {
            Way::Lasting => length = length.and(&text.phrase(&[time], |_| false)),
            Way::Longer => length = length.and(&Phrase::growth(amount)),
            Way::Shorter => length = length.and(&Phrase::growth(-amount)),
            Way::Later => to = to.and(&Phrase::shift(amount)),
            Way::Earlier => to = to.and(&Phrase::shift(-amount)),
            Way::Unclear => return Err(Doubt::new("That could mean earlier or later").lasting()),
        }
    }
    Ok((to, length))
}
