//! What the new times of a move mean: a start, an end, a shift or a length.

use super::divide::says_how_it_goes;
use crate::{
    read::{
        fields::target::is_part_of_title,
        lexicon::Verb,
        syntax::{Act, Doubt},
        text::Text,
    },
    when::{Lead, Mention, Piece},
    words::among,
};

/// The new time and the new length.
pub(super) fn read(act: &Act, text: &Text<'_>, new: &[&Mention]) -> Result<(Option<String>, Option<String>), Doubt> {
    let unclear = || Doubt::about(text, &act.words);
    let (amounts, times): (Vec<&Mention>, Vec<_>) =
        new.iter().partition(|mention| matches!(mention.piece, Piece::Amount(_) | Piece::Growth(_)));
    // "Extend it to start at 3:30" and "an hour longer at the beginning" move the start and keep the end.
    let stretches =
        matches!(act.verb, Some(Verb::Extend | Verb::Shorten)) || amounts.iter().any(|mention| !mention.is_amount());
    let names_start = act.words.iter().any(|&at| {
        among!(text.word(at), start beginning begin front)
            && text.before(at) != "same"
            && !text.is_exact(at)
            && !text.is_name(at)
    });
    let goes_against = times.iter().any(|mention| {
        matches!(mention.piece, Piece::Shift(by) if (by.length().num_minutes() < 0) == (act.verb == Some(Verb::Extend)))
    });
    // "For the rest of the week" is several occurrences.
    let is_several = times.iter().any(|mention| mention.tokens.clone().any(|at| text.word(at) == "rest"));
    if stretches && (names_start || goes_against) || is_several {
        return Err(unclear());
    }
    let gives_end = gives_end(act, text, &times);
    // "End an hour later" keeps the start.
    if let [Mention { piece: Piece::Shift(by), lead, .. }] = new
        && (gives_end || *lead == Lead::Ending)
    {
        let minutes = by.length().num_minutes();
        let way = if minutes < 0 { "shorter" } else { "longer" };
        return Ok((None, Some(format!("{} minutes {way}", minutes.abs()))));
    }
    let mut time = text.phrase(&times, |_| false);
    if gives_end && times.first().is_some_and(|first| first.lead != Lead::Ending) {
        match times[..] {
            [only] if only.is_day() && amounts.is_empty() => return Ok((None, time.map(|day| format!("until {day}")))),
            [only] if only.is_clock() => time = time.map(|time| format!("until {time}")),
            _ if times.iter().filter(|mention| mention.is_clock()).count() == 2 => {}
            _ => return Err(unclear()),
        }
    }
    let mut length = None;
    for mention in amounts {
        let amount = text.phrase(&[mention], |_| false).unwrap_or_default();
        let earlier = match meaning(mention, act, text, time.is_some()) {
            Meaning::Length => length.replace(amount),
            Meaning::Longer => length.replace(format!("{amount} longer")),
            Meaning::Shorter => length.replace(format!("{amount} shorter")),
            Meaning::Shift if gives_end && direction(act, text)? == "later" => {
                length.replace(format!("{amount} longer"))
            }
            Meaning::Shift if gives_end => length.replace(format!("{amount} shorter")),
            Meaning::Shift => time.replace(format!("{amount} {}", direction(act, text)?)),
        };
        if earlier.is_some() {
            return Err(unclear());
        }
    }
    Ok((time, length))
}

/// "End it at 5", "extend it to 5", "have it run until 5".
fn gives_end(act: &Act, text: &Text<'_>, times: &[&Mention]) -> bool {
    let says = |class: fn(&str) -> bool| text.has(&act.words, class);
    let runs = |mention: &Mention| {
        says(|word| among!(word, make have)) || says_how_it_goes(mention, text) && act.verb == Some(Verb::Change)
    };
    matches!(act.verb, Some(Verb::Extend | Verb::Shorten))
        || times.first().is_some_and(|first| first.lead == Lead::Until && runs(first))
        || says(|word| among!(word, end ends finish)) && !says(|word| among!(word, year month both))
}

/// What an amount of time does to an event.
enum Meaning {
    /// It gives the length, or says itself how that changes.
    Length,
    Longer,
    Shorter,
    Shift,
}

fn meaning(amount: &Mention, act: &Act, text: &Text<'_>, has_new_time: bool) -> Meaning {
    let says = |class: fn(&str) -> bool| text.has(&act.words, class);
    let adds = says(|word| word == "add")
        || (amount.core..amount.tokens.end).any(|at| among!(text.word(at), more extra another additional));
    let is_length = matches!(amount.piece, Piece::Growth(_))
        || amount.lead == Lead::To && !adds
        || amount.lead == Lead::For && has_new_time
        || (text.two_before(amount.core), text.before(amount.core)) == ("make", "it")
        || text.word(amount.core) == "last"
        || text.word(amount.tokens.end - 1) == "long";
    let shifts = amount.lead == Lead::By || says(|word| among!(word, back forward up ahead));
    match act.verb {
        _ if is_length => Meaning::Length,
        Some(Verb::Shorten) => Meaning::Shorter,
        Some(Verb::Extend) => Meaning::Longer,
        Some(Verb::Change) if adds => Meaning::Longer,
        Some(Verb::Change) if !shifts => Meaning::Length,
        _ => Meaning::Shift,
    }
}

/// Which way a shift goes. People use "forward" and "ahead" for both.
fn direction(act: &Act, text: &Text<'_>) -> Result<&'static str, Doubt> {
    let says = |class: fn(&str) -> bool| {
        act.words.iter().any(|&at| class(text.word(at)) && !text.is_time(at) && !is_part_of_title(text, at))
    };
    let is_ambiguous = says(|word| among!(word, forward forwards ahead backward backwards));
    if says(|word| among!(word, earlier sooner up prepone bring pull)) {
        Ok("earlier")
    } else if is_ambiguous && !says(|word| among!(word, later go)) {
        Err(Doubt("That could mean earlier or later".into()))
    } else {
        Ok("later")
    }
}
