//! The event in pasted text: read by rule where there is only one time, and a model's reading made whole.

use chrono::{NaiveTime, TimeDelta};

use super::Paste;
use crate::{
    draft::{Create, Draft, Move, Names, Op, Phrase, Selector},
    read::message::{
        Message,
        lexicon::{is_hedge, is_negation},
    },
    when::{Context, Days, Lead, Mention, Piece, When, grammar::zone_of_place, one_day},
    words::{among, classes},
};

/// A date with no year that comes out further ahead than this is last month's, not next year's.
const FURTHEST: TimeDelta = TimeDelta::days(320);
/// A length within so many tokens after an hour is that of the event.
const NEAR: usize = 16;
const LONGEST_TITLE: usize = 10;

classes! {
    pub(super) fn is_calling_off { cancelled canceled cancelling canceling }
    fn opens_an_end { arr arrive arrives arrival arriving lands ends end finish finishes finished adjourn conclude concludes stop }
    fn is_moving { moved rescheduled postponed brought pushed changed updated retimed instead }
    /// Words of a time that is not settled, or is no event's.
    fn is_unsettled { or vote options tbc tbd tentative due deadline suit available still possibly }
}

/// Mentions with at most marks between them: "Friday, 2-3pm (ET)".
fn runs<'t>(text: &'t Message<'_>) -> Vec<Vec<&'t Mention>> {
    let mut runs: Vec<Vec<&Mention>> = Vec::new();
    for time in
        text.times.iter().filter(|time| !matches!(time.piece, Piece::Anchor(_) | Piece::Repeat(_) | Piece::Shift(_)))
    {
        let goes_on = |run: &&mut Vec<&Mention>| {
            let is_near = run.last().is_some_and(|last| {
                (last.tokens.end..time.tokens.start)
                    .all(|at| text.is_mark(at) && text.word(at) != "?" || text.word(at) == "time")
            });
            // "From Monday at 10 to Tuesday at 3" is two times.
            let is_another =
                time.is_day() && run.iter().any(|other| other.is_clock()) && run.iter().any(|other| other.is_day());
            is_near && !is_another && When::of(run.iter().copied().chain([time])).is_some()
        };
        match runs.last_mut().filter(goes_on) {
            Some(run) => run.push(time),
            None => runs.push(vec![time]),
        }
    }
    runs
}

/// A run as a phrase. A place right after its hour is its zone: "4:30 PM Singapore".
fn phrase(run: &[&Mention], text: &Message<'_>) -> Phrase {
    let own = text.phrase(run, |_| false);
    let place = run.last().filter(|last| last.is_clock()).map(|last| last.tokens.end);
    let place = place.filter(|&at| {
        text.is_name(at) && (at + 1 == text.tokens.len() || text.opens_line(at + 1)) && !text.opens_line(at)
    });
    let zone = place.and_then(|at| {
        Some(Phrase::piece(Lead::None, Piece::Zone(zone_of_place(text.word(at))?, None), text.written(at).into()))
    });
    own.and(&zone.unwrap_or_default())
}

/// The only day that the text names, if it names just one.
fn only_day(text: &Message<'_>, context: &Context) -> Option<Phrase> {
    let days =
        runs(text).into_iter().map(|run| phrase(&run, text).filtered(Mention::is_day)).filter(|day| !day.is_empty());
    let mut days = days.filter_map(|day| Some((day.when().ok()?.days(context, None).ok()??, day)));
    let (first, day) = days.next()?;
    days.all(|(other, _)| other == first).then_some(day)
}

/// The step of a text that has one hour, one day and no sign of doubt.
pub(in crate::read) fn read(text: &Message<'_>, context: &Context) -> Option<Draft> {
    let all = text.all();
    let mut timed = runs(text).into_iter().filter(|run| run.iter().any(|time| time.is_clock()));
    let run = timed.next().filter(|_| {
        timed.next().is_none() && !text.has(&all, |word| is_unsettled(word) || is_hedge(word) || is_negation(word))
    })?;
    let mut when = phrase(&run, text);
    if !run.iter().any(|time| time.is_day()) {
        when = only_day(text, context)?.and(&when);
    }
    let title = title(run[0], text);
    let op = if text.has(&all, is_calling_off) {
        Op::Cancel(Selector { title, ..Selector::at(when) })
    } else {
        let lengths: Vec<_> =
            text.times.iter().filter(|time| time.is_amount() && !run.contains(time) && time.lead != Lead::By).collect();
        let is_its_own = matches!(lengths[..], [only] if only.core > run[0].core && only.core < run[0].core + NEAR);
        let length = if is_its_own { text.phrase(&lengths, |_| false) } else { Phrase::default() };
        Op::Create(Create { title, when, length, ..Create::default() })
    };
    Some(op.into())
}

/// The subject; or else the words that lead up to the `time` in its sentence, or the first line.
fn title(time: &Mention, text: &Message<'_>) -> Option<String> {
    let line_from =
        |start: usize| (start..text.tokens.len()).take_while(move |&at| at == start || !text.opens_line(at));
    let opens = |&at: &usize| text.opens_line(at) || matches!(text.before(at), "." | "!" | "?");
    let sentence = (0..=time.tokens.start).rfind(opens)?..time.tokens.start;
    let words: Vec<_> = match text.source.starts_with("Subject: ") {
        true => line_from(2).collect(),
        false if sentence.clone().filter(|&at| text.is_content(at)).count() > 1 => sentence.collect(),
        false => line_from(0).collect(),
    };
    let words = text.without_times(&words);
    let words = &words[..words.len().min(LONGEST_TITLE)];
    text.quote(&words[..=words.iter().rposition(|&at| text.is_content(at))?])
}

/// Why a step's time is not one to book: it is past, a deadline, or only one of several on offer.
pub(in crate::read) fn objection(draft: &Draft, text: &Message<'_>, context: &Context) -> Option<&'static str> {
    let (Op::Create(Create { when, .. }) | Op::Move(Move { to: when, .. })) = &draft.op else { return None };
    let is_past = is_past(when, context).then_some("that text tells of something that is past");
    let is_a_deadline = when.mentions().find(|time| time.is_clock()).is_some_and(|start| {
        let mut said = text.times.iter().filter(|time| time.piece == start.piece).peekable();
        said.peek().is_some() && said.all(|time| time.lead == Lead::By)
    });
    is_past
        .or(is_a_deadline.then_some("that text tells of a deadline"))
        .or(is_an_option(when, text).then_some("that text offers several times"))
}

/// "Thursday at 2 or Friday at 10", or a list of such times.
fn is_an_option(when: &Phrase, text: &Message<'_>) -> bool {
    let is_it = |run: &Vec<&Mention>| run.iter().all(|time| when.mentions().any(|own| own.piece == time.piece));
    let is_a_slot =
        |run: &Vec<&Mention>| run.iter().any(|time| time.is_clock()) && run.iter().any(|time| time.is_day());
    runs(text).windows(2).any(|pair| {
        let between = pair[0].last().map_or(0, |last| last.tokens.end)..pair[1][0].core;
        let is_listed =
            between.into_iter().all(|at| text.is_mark(at) && text.word(at) != ">" || among!(text.word(at), or on));
        let differ = pair[0].iter().any(|time| time.is_day() && pair[1].iter().all(|other| other.piece != time.piece));
        is_listed && differ && pair.iter().all(is_a_slot) && pair.iter().any(is_it) && pair[1][0].lead != Lead::To
    })
}

/// Whether a date with no year was some weeks ago.
fn is_past(when: &Phrase, context: &Context) -> bool {
    let days =
        when.when().ok().filter(|when| when.day.year.is_none()).and_then(|when| when.days(context, None).ok()?);
    days.is_some_and(|days| days.start - context.today() > FURTHEST)
}

/// Makes a reading of pasted text ready for the guard. A time becomes the whole of what the text says there, with its
/// end and zone; nobody is invited; and news of a change is a move, which the handlers book if there is no such event.
pub(in crate::read) fn complete(draft: &mut Draft, paste: &Paste, text: &Message<'_>, context: &Context) {
    let is_news = paste.is_an_update() || text.has(&text.all(), is_moving);
    draft.cues.is_pasted = true;
    match &mut draft.op {
        Op::Create(new) if is_news && new.repeat.is_empty() => {
            let Create { title, when, length, place, .. } = std::mem::take(new);
            draft.op = Op::Move(Move {
                event: Selector { title, ..Selector::default() },
                to: when,
                length,
                place,
                ..Move::default()
            });
            complete(draft, paste, text, context);
        }
        Op::Create(new) => {
            new.people = Names::default();
            new.place.take_if(|place| !is_quoted(place, text));
            if !new.when.mentions().any(Mention::is_clock) {
                new.when = new.when.and(&first_hour(&new.when, text, context).unwrap_or_default());
            }
            widen(&mut new.when, &mut new.length, text, context);
            give_a_day(&mut new.when, text, context);
        }
        Op::Move(change) => {
            change.place.take_if(|place| !is_quoted(place, text));
            widen(&mut change.to, &mut change.length, text, context);
            widen(&mut change.event.when, &mut Phrase::default(), text, context);
            if change.event.when.mentions().any(Mention::is_clock) && !change.event.when.mentions().any(is_zone) {
                change.event.when = change.event.when.and(&change.to.filtered(is_zone));
            }
            if !change.to.mentions().any(Mention::is_day) {
                give_a_day(&mut change.event.when, text, context);
            }
        }
        _ => {}
    }
}

fn is_quoted(value: &str, text: &Message<'_>) -> bool {
    text.source.to_lowercase().contains(&value.to_lowercase())
}

fn give_a_day(when: &mut Phrase, text: &Message<'_>, context: &Context) {
    if !when.mentions().any(Mention::is_day) {
        *when = only_day(text, context).unwrap_or_default().and(when);
    }
}

/// The first hour of the text that is no deadline and has no day but the one `day`.
fn first_hour(day: &Phrase, text: &Message<'_>, context: &Context) -> Option<Phrase> {
    let meant = days(day, context).filter(|days| *days == one_day(days.start))?;
    let fits = |run: &Vec<&Mention>| {
        run.iter().find(|time| time.is_clock()).is_some_and(|hour| !is_a_bound(hour))
            && days(&phrase(run, text), context).is_none_or(|own| own == meant)
    };
    runs(text).into_iter().find(fits).map(|run| phrase(&run, text).filtered(|time| !time.is_day()))
}

fn is_a_bound(time: &Mention) -> bool {
    matches!(time.lead, Lead::By | Lead::Before | Lead::After | Lead::Until)
}

fn days(phrase: &Phrase, context: &Context) -> Option<Days> {
    phrase.filtered(Mention::is_day).when().ok()?.days(context, None).ok()?
}

fn is_zone(time: &Mention) -> bool {
    matches!(time.piece, Piece::Zone(..))
}

/// Makes `when` the run of the text that begins at its first hour, with the day and the end that the run lacks.
fn widen(when: &mut Phrase, length: &mut Phrase, text: &Message<'_>, context: &Context) {
    let hour = |time: &Mention| When::of([time])?.clock;
    let Some(clock) = when.mentions().find_map(hour) else { return };
    let day = when.filtered(Mention::is_day);
    let runs = runs(text);
    let is_it = |&index: &usize| {
        let own = runs[index].iter().find_map(|time| hour(time));
        own.is_some_and(|own| own.readings().iter().any(|reading| clock.readings().contains(reading)))
            && days(&phrase(&runs[index], text), context)
                .zip(days(&day, context))
                .is_none_or(|(own, meant)| own == meant)
    };
    let Some(index) = (0..runs.len()).filter(is_it).rev().max_by_key(|&index| runs[index].len()) else { return };
    let run = phrase(&runs[index], text);
    let lacks = |kind: fn(&Mention) -> bool| !run.mentions().any(kind);
    let has_end = run.when().is_ok_and(|run| run.end.is_some() || run.length.is_some());
    let own_end = when.filtered(|time| time.is_clock() && matches!(time.lead, Lead::To | Lead::Until));
    let end = if has_end { Phrase::default() } else { arrival(runs.get(index + 1), text).unwrap_or(own_end) };
    let zone = when.filtered(|time| is_zone(time) && lacks(is_zone));
    let whole = day.filtered(|_| lacks(Mention::is_day)).and(&run).and(&zone).and(&end);
    if whole.when().is_ok() {
        // A journey's stated length is right whatever zones its ends are in.
        let keeps_length = !has_end && !length.is_empty() && text.times.iter().any(Mention::is_amount);
        *when = if keeps_length { day.filtered(|_| lacks(Mention::is_day)).and(&run).and(&zone) } else { whole };
        if !keeps_length && (has_end || !end.is_empty()) {
            *length = Phrase::default();
        }
    }
}

/// A run as an end, if a word on its line calls it one: "Arr. 19:56".
fn arrival(run: Option<&Vec<&Mention>>, text: &Message<'_>) -> Option<Phrase> {
    let run = run.filter(|run| run[0].is_clock())?;
    let line = (0..=run[0].core).rfind(|&at| text.opens_line(at))?;
    let near = line.max(run[0].core.saturating_sub(7))..run[0].core;
    near.into_iter().any(|at| opens_an_end(text.word(at))).then(|| phrase(run, text).until())
}

impl Paste {
    /// Puts a date in the place of the "tomorrow" of a mail from an earlier day.
    pub fn date(&self, draft: &mut Draft, context: &Context) {
        let Some(sent) = self.sent.filter(|&sent| sent < context.today()) else { return };
        let then = Context { now: context.zone.instant(sent.and_time(NaiveTime::MIN)), ..context.clone() };
        let dated = |phrase: &mut Phrase| {
            let days = phrase
                .when()
                .ok()
                .filter(|when| when.last_day.is_empty())
                .and_then(|when| when.days(&then, None).ok()?);
            if let Some(days) = days.filter(|days| *days == one_day(days.start)) {
                *phrase = Phrase::day(days.start).and(&phrase.filtered(|time| !time.is_day()));
            }
        };
        match &mut draft.op {
            Op::Create(new) => dated(&mut new.when),
            Op::Move(change) => [&mut change.to, &mut change.event.when].into_iter().for_each(dated),
            Op::Cancel(event) => dated(&mut event.when),
            _ => {}
        }
    }
}
