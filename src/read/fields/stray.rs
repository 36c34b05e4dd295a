//! Words that the grammar passed over but that could change what was meant. Any of them makes the command a question.

use crate::{
    read::{
        lexicon::{is_hedge, is_negation, is_street},
        syntax::Doubt,
        text::Text,
    },
    when::{
        Mention, Piece,
        grammar::{
            cardinal_word, month_word, names_holiday, one_to_one, ordinal_word, unit_word, weekday_word,
            zone_abbreviation, zone_of_place,
        },
    },
    words::{Kind, among, is_generic_event},
};

/// Refuses `words` if one of them looks like a part of a time, or turns the request round.
pub(super) fn check(text: &Text<'_>, words: &[usize], has_day: bool) -> Result<(), Doubt> {
    let is_stray = |&at: &usize| {
        !text.is_time(at)
            && !text.is_exact(at)
            && (looks_like_time(text, at, has_day) || qualifies_a_time(text, at, has_day) || reverses(text, at))
    };
    match words.iter().copied().find(is_stray) {
        Some(at) => {
            let from = if text.is_time(at.saturating_sub(1)) { at } else { at.saturating_sub(1) };
            Err(Doubt::about(
                text,
                &words.iter().copied().filter(|near| (from..at + 3).contains(near)).collect::<Vec<_>>(),
            ))
        }
        None => Ok(()),
    }
}

pub(super) fn reverses(text: &Text<'_>, at: usize) -> bool {
    let word = text.word(at);
    let is_title = text.tokens[at].capital && at > 0;
    !is_title
        && (is_negation(word) && !among!(word, stop)
            || is_hedge(word) && !text.time_from(at + 1).is_some_and(Mention::is_amount)
            || word == "if"
            || matches!((word, text.word(at + 1)), ("other", "than"))
            || (text.before(at), word) == ("i", "mean"))
        || (word, text.word(at + 1)) == ("or", "rather")
        || word == "or" && (text.is_time(at + 1) || at > 0 && text.is_time(at - 1))
}

/// Whether a word changes a time that was read: "twice", "business days", "the Friday before", "3pm London".
fn qualifies_a_time(text: &Text<'_>, at: usize, has_day: bool) -> bool {
    let (before, word, next) = (text.before(at), text.word(at), text.word(at + 1));
    let after_time = at > 0 && text.is_time(at - 1);
    let is_small = at == 0 || !text.is_capital(at);
    match word {
        "before" | "after" => {
            let is_a_reminder = text.time_before(at).is_some_and(Mention::is_amount);
            is_small && !is_a_reminder && (matches!(next, "" | "it" | "that" | "and" | "at") || text.is_mark(at + 1))
        }
        "until" | "till" | "twice" | "thrice" => is_small,
        "morning" | "evening" | "night" => before == "the" && among!(next, before after),
        "during" => !has_day || next == "the",
        "of" => after_time && among!(next, the my our) && weekday_word(before).is_some(),
        "birthday" | "anniversary" => !has_day && text.two_before(at) == "on",
        "past" => among!(before, half quarter),
        "weekday" | "workday" => among!(before, first last),
        "day" | "days" | "week" | "month" => {
            among!(before, business working same of) && !has_day || before == "the" && next == "of"
        }
        "spring" | "summer" | "autumn" | "fall" | "winter" | "quarter" => !has_day && among!(before, this next in),
        "q" => !has_day && before == "in" && !text.is_content(at + 2),
        "as" => after_time && text.two_before(at) == "same",
        _ => {
            let after_clock = text.time_before(at).is_some_and(Mention::is_clock);
            after_clock && text.is_name(at) && !text.is_content(at + 1) && zone_of_place(word).is_some()
        }
    }
}

/// Whether a number counts something of the time beside it: "the next 4 Mondays", "2nd and 4th Tuesday", "for 45".
fn counts_time(text: &Text<'_>, at: usize, value: u32) -> bool {
    let next = text.word(at + 1);
    next.strip_suffix('s').is_some_and(|day| weekday_word(day).is_some())
        || next == "and" && text.time_from(at + 2).is_some_and(|mention| !mention.is_clock())
        || among!(next, business working)
        || text.before(at) == "for"
            && !among!(text.two_before(at), dinner lunch breakfast brunch party table)
            && value >= 15
            && value.is_multiple_of(5)
            && !text.is_content(at + 1)
}

fn looks_like_time(text: &Text<'_>, at: usize, has_day: bool) -> bool {
    let (token, before, word, next) = (&text.tokens[at], text.before(at), text.word(at), text.word(at + 1));
    let follows = |at: usize| text.time_before(at).map(|mention| &mention.piece);
    let after_time =
        follows(at).is_some() || matches!(before, "and" | "-" | ":" | "/" | "to" | ".") && follows(at - 1).is_some();
    let after_clock = matches!(follows(at), Some(Piece::Clock(_) | Piece::Bare(..)));
    let is_number = |at: usize| {
        text.tokens
            .get(at)
            .is_some_and(|token| matches!(token.kind, Kind::Digits(_)) || cardinal_word(&token.word).is_some())
    };
    let number = match token.kind {
        Kind::Digits(value) | Kind::Ordinal(value) => Some(value),
        _ => cardinal_word(word).or_else(|| ordinal_word(word)),
    };
    if let Some(value) = number {
        let in_idiom = (at.saturating_sub(4)..=at)
            .any(|from| one_to_one(&text.tokens[from..]).is_some_and(|length| at < from + length));
        let in_name = token.glued && !text.is_mark(at - 1) && follows(at).is_none()
            || among!(before, room floor sprint phase level gate suite building part round)
            || before == "#"
            || is_street(next)
            || is_street(text.word(at + 2))
            || next == "floor";
        let is_clock = matches!(next, ":" | "/") && is_number(at + 2) || among!(next, am pm oclock);
        let may_be_day = !has_day && (among!(before, the on) || value <= 31 && text.is_time(at + 1)) && before != "for";
        let led = among!(before, at from until till by around) && !text.is_content(at + 1)
            || matches!(next, "to" | "-" | "until" | "till") && text.is_time(at + 2) && value <= 24;
        return !in_idiom
            && !in_name
            && (is_clock
                || counts_time(text, at, value)
                || after_time
                || may_be_day
                || led
                || month_word(before).is_some()
                || month_word(next).is_some() && next != "may"
                || unit_word(next).is_some() && !has_day);
    }
    let in_capitals = text.written(at).bytes().all(|byte| byte.is_ascii_uppercase());
    let unknown_zone = after_clock
        && (next == "time"
            || text.word(at + 2) == "time" && token.capital
            || in_capitals && (2..=5).contains(&word.len()) && word.ends_with('t')
            || next == "/");
    let is_named = before == "with" || before == "and" && token.capital || next == "'s" && month_word(word).is_some();
    let vague = unit_word(word).is_some()
        && (among!(before, next last this few several every each following other per some)
            || after_time && word.len() > 1);
    unknown_zone
        || vague
        || weekday_word(word).is_some() && word.len() > 3 && !is_named
        || zone_abbreviation(word).is_some() && word.len() > 2
        || month_word(word).is_some() && before == "and" && month_word(text.two_before(at)).is_some() && after_time
        || month_word(word).is_some() && word.len() > 3 && !is_named && !has_day && !text.is_content(at + 1)
        || among!(word, pm oclock tomorrow tonight yesterday every recurring repeating)
        || word == "am" && before != "i" && !is_generic_event(next)
        || among!(word, later earlier weekend weekday) && !has_day
        || among!(word, next last) && (text.is_time(at + 1) || !has_day && !among!(before, the my our) && at > 0)
        || !has_day && before != "with" && names_holiday(&text.tokens[at..])
        || !has_day
            && before == "on"
            && token.kind == Kind::Word
            && text.is_content(at)
            && (word.ends_with("day")
                || next == "day"
                || !text.is_content(at + 1) && !among!(word, zoom teams skype site campus call))
}
