//! Words that look like a part of a time but were not read as one. In a title they would make half a date.

use super::{Case, Held};
use crate::{
    draft::Op,
    language::{abbreviates_a_day, names_a_day as names_a_foreign_day},
    read::{
        Doubt,
        message::{Message, lexicon::is_street},
    },
    when::{
        Lead, Mention,
        grammar::{month_word, names_holiday, one_to_one, unit_word, weekday_word, zone_abbreviation, zone_of_place},
    },
    words::{Kind, among, classes, folded, is_calendar, is_generic_event, numbers_a_thing},
};

const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

classes! {
    fn is_season { spring summer autumn fall winter term semester quarter }
    fn is_always_a_time { pm oclock tomorrow tonight yesterday every recurring repeating twice thrice }

}

/// A word of the message, and whether the event has a day.
struct Word<'a> {
    text: &'a Message<'a>,
    at: usize,
    has_day: bool,
    repeats: bool,
}

const RULES: &[fn(&Word<'_>) -> bool] = &[
    is_an_hour_or_a_date,
    counts_a_time,
    is_a_zone,
    names_a_day,
    may_be_a_short_day,
    is_a_vague_time,
    qualifies_a_time,
    bounds_a_series,
];

pub(super) fn check(case: &mut Case<'_>) -> Result<(), Doubt> {
    let text = case.text;
    let (mut has_day, mut repeats, mut sets_a_time) = (true, false, false);
    for draft in case.drafts {
        if let Op::Create(new) = &draft.op {
            repeats |= !new.repeat.is_empty();
            has_day &= repeats || new.when.mentions().any(Mention::is_day);
        }
        sets_a_time |= matches!(draft.op, Op::Create(_) | Op::Move(_) | Op::Copy(_));
    }
    let bears_on_it = |at: usize| {
        text.clause_of(at).is_some_and(|clause| {
            clause.verb().is_some() || case.new_times.iter().any(|time| clause.words.contains(time))
        })
    };
    let is_stray = |&at: &usize| {
        let is_open = !text.is_time(at) && !text.is_exact(at) && !text.is_mark(at) && case.held[at] != Held::InSelector;
        is_open
            && RULES.iter().any(|rule| rule(&Word { text, at, has_day, repeats }))
            && (case.held[at] == Held::InText || bears_on_it(at))
    };
    let Some(at) = (0..text.tokens.len()).find(is_stray).filter(|_| sets_a_time) else { return Ok(()) };
    let near: Vec<_> = (at.saturating_sub(1)..text.tokens.len().min(at + 3))
        .filter(|&near| near >= at || !text.is_time(near))
        .collect();
    // A model may have put that day in English.
    if text.is_in_another_language && has_day && case.held[at] == Held::No {
        return Ok(());
    }
    if case.held[at] == Held::InText || !has_day && names_a_foreign_day(&folded(text.word(at))) {
        return Err(Doubt::unread(text, &near));
    }
    case.doubts.push(Doubt::unread(text, &near).lasting());
    Ok(())
}

impl Word<'_> {
    fn around(&self) -> [&str; 3] {
        [self.text.before(self.at), self.text.word(self.at), self.text.word(self.at + 1)]
    }

    fn follows_a_time(&self) -> bool {
        let Self { text, at, .. } = *self;
        text.time_before(at).is_some()
            || matches!(text.before(at), "and" | "-" | ":" | "/" | "to" | ".") && text.time_before(at - 1).is_some()
    }

    /// Its value, unless it is no number or belongs to a name: "Q3", "room 4", "1:1", "12 Elm Street".
    fn number(&self) -> Option<u32> {
        let (Self { text, at, .. }, [before, _, next]) = (self, self.around());
        let value = text.number(*at)?;
        let in_idiom = (at.saturating_sub(4)..=*at)
            .any(|from| one_to_one(&text.tokens[from..]).is_some_and(|length| *at < from + length))
            || [before, next].contains(&"/") && value == 1;
        let is_glued = text.tokens[*at].glued && !text.is_mark(at - 1) && text.time_before(*at).is_none();
        let in_name = is_glued
            || numbers_a_thing(before)
            || before == "#"
            || next == "floor"
            || is_street(next)
            || is_street(text.word(at + 2));
        (!in_idiom && !in_name).then_some(value)
    }
}

/// "7:75", "the 32nd", "at 25".
fn is_an_hour_or_a_date(word: &Word<'_>) -> bool {
    let (&Word { text, at, has_day, .. }, [before, _, next]) = (word, word.around());
    let Some(value) = word.number() else { return false };
    let is_clock = matches!(next, ":" | "/") && text.number(at + 2).is_some() || among!(next, am pm oclock);
    let may_be_day = !has_day
        && (among!(before, the on) || value <= 31 && text.is_time(at + 1) && text.word(at) != "one")
        && before != "for";
    let is_led = among!(before, at from until till by around) && !text.is_content(at + 1)
        || matches!(next, "to" | "-" | "until" | "till") && text.is_time(at + 2) && value <= 24;
    is_clock
        || before == "week"
        || may_be_day
        || is_led
        || word.follows_a_time()
        || month_word(before).is_some()
        || month_word(next).is_some() && next != "may"
}

/// "The next 4 Mondays", "2nd and 4th Tuesday", "for 45".
fn counts_a_time(word: &Word<'_>) -> bool {
    let (&Word { text, at, has_day, .. }, [before, _, next]) = (word, word.around());
    let Some(value) = word.number() else { return false };
    let may_be_minutes = before == "for"
        && (15..=240).contains(&value)
        && value.is_multiple_of(5)
        && !text.is_content(at + 1)
        && !among!(text.two_before(at), dinner lunch breakfast brunch party table);
    next.strip_suffix('s').is_some_and(|day| weekday_word(day).is_some())
        || next == "and" && text.time_from(at + 2).is_some_and(|time| !time.is_clock())
        || unit_word(next).is_some() && !has_day
        || may_be_minutes
}

/// "7pm Narnia time", "3pm London", "4pm WAT".
fn is_a_zone(word: &Word<'_>) -> bool {
    let (&Word { text, at, .. }, [_, own, next]) = (word, word.around());
    let is_short = || {
        (2..=5).contains(&own.len())
            && own.ends_with('t')
            && !text.is_shouted()
            && !text.written(at).contains(char::is_lowercase)
    };
    let is_a_place = || text.is_name(at) && !text.is_content(at + 1) && zone_of_place(own).is_some();
    let is_called_one = next == "time" || next == "/" || text.word(at + 2) == "time" && text.is_capital(at);
    text.time_before(at).is_some_and(Mention::is_clock)
        && text.is_content(at)
        && (is_called_one || is_short() || is_a_place())
        || own.len() > 2 && zone_abbreviation(own).is_some()
}

/// A weekday, month or holiday that is no one's name; "on Blursday"; "demain".
fn names_a_day(word: &Word<'_>) -> bool {
    let (&Word { text, at, has_day, .. }, [before, own, next]) = (word, word.around());
    let is_a_name = before == "with"
        || before == "and" && text.is_capital(at) && !word.follows_a_time()
        || next == "'s" && month_word(own).is_some();
    let is_a_month = month_word(own).is_some()
        && own.len() > 3
        && (!has_day && !text.is_content(at + 1) || before == "and" && word.follows_a_time());
    let is_unknown_day = || {
        let is_misspelt = || WEEKDAYS.iter().any(|day| strsim::damerau_levenshtein(day, own) <= 2);
        let ends_there = !text.is_content(at + 1)
            && (text.is_capital(at) || is_misspelt())
            && !among!(own, zoom teams skype site campus call)
            && !is_calendar(own);
        before == "on"
            && text.tokens[at].kind == Kind::Word
            && text.is_content(at)
            && (own.ends_with("day") || next == "day" || ends_there)
    };
    !is_a_name
        && (weekday_word(own).is_some() && own.len() > 3
            || is_a_month
            || !has_day && (names_holiday(&text.tokens[at..]) || is_unknown_day() || names_a_foreign_day(&folded(own))))
}

/// Another language's short weekday, where it would stand before a 24-hour time: "Workshop Mi 10:00".
fn may_be_a_short_day(word: &Word<'_>) -> bool {
    let (&Word { text, at, has_day, .. }, [before, own, _]) = (word, word.around());
    !has_day
        && text.time_from(at + 1).is_some_and(Mention::is_clock)
        && text.number(at + 1).is_some()
        && !text.has(&text.all(), |word| among!(word, am pm))
        && !among!(before, with and call meet see phone ring to)
        && abbreviates_a_day(&folded(own))
}

/// "Next quarter", "a few days", "later".
fn is_a_vague_time(word: &Word<'_>) -> bool {
    let (&Word { text, at, has_day, .. }, [before, own, next]) = (word, word.around());
    let is_a_unit = unit_word(own).is_some()
        && (among!(before, next last this few several every each following other per some)
            || word.follows_a_time() && own.len() > 1 && !among!(next, off));
    is_a_unit
        || is_always_a_time(own)
        || own == "am" && before != "i" && !is_generic_event(next)
        || among!(own, next last)
            && text.time_from(at + 1).is_some_and(|time| !time.is_amount() && time.lead == Lead::None)
        || !has_day
            && (among!(own, later earlier weekend weekday)
                || is_season(own) && among!(before, this next in)
                || own == "day" && among!(before, business working same))
}

/// "Half past", "until lunch", "the Friday of the offsite", "during the break", "about Monday".
fn qualifies_a_time(word: &Word<'_>) -> bool {
    let (&Word { text, at, has_day, .. }, [before, own, next]) = (word, word.around());
    let after_time = text.time_before(at);
    match own {
        _ if text.is_in_a_title(at) => false,
        "before" | "after" => {
            !after_time.is_some_and(Mention::is_amount)
                && (matches!(next, "" | "it" | "that" | "and" | "at") || text.is_mark(at + 1))
        }
        "until" | "till" => true,
        "during" | "while" => !has_day,
        "past" => among!(before, half quarter),
        "of" => after_time.is_some() && among!(next, the my our) && weekday_word(before).is_some(),
        "but" => text.is_time(at + 1),
        // "A meeting at 1 about the July 15 deadline".
        "the" => {
            among!(before, about discuss)
                && text.time_from(at + 1).is_some_and(|day| day.is_day() && text.is_content(day.tokens.end))
                && text.times.iter().filter(|time| time.is_day()).count() == 1
        }
        _ => false,
    }
}

/// Words that say how far a series goes, and that its rule does not hold: "a 6-week course", "this term".
fn bounds_a_series(word: &Word<'_>) -> bool {
    let [before, own, _] = word.around();
    word.repeats
        && ((before == "-" || before.starts_with(char::is_numeric)) && among!(own, week month)
            || among!(before, this next the) && is_season(own)
            || (before, own) == ("as", "of"))
}
