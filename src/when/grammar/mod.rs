//! The time grammar. It finds each *mention* in a text: a piece of time with the words that lead up to it, such as
//! "tomorrow", "from 3" and "until 5pm". [`When`](super::When) then puts mentions together.

mod amount;
mod basic;
mod clock;
mod date;
mod day;
mod marked_hour;
mod mention;
mod piece;
mod repeat;
mod zone;

use winnow::{
    Parser,
    combinator::{alt, not, opt, preceded},
    stream::Stream,
};

pub(crate) use self::{
    amount::unit_word,
    basic::{cardinal_word, ordinal_word},
    date::month_word,
    day::weekday_word,
    mention::{Anchor, Lead, Mention, Piece, Side},
    piece::one_to_one,
    repeat::frequency_word,
    zone::{place as zone_of_place, zone_abbreviation},
};
use self::{
    basic::{Input, Parsed, given, mark, possessive, word},
    piece::{anchor, piece},
};
use crate::words::{Kind, Token, among, classes, numbers_a_thing};

classes! {
    fn is_departing { departs departing dep leaves }
    pub(crate) fn is_arriving { arrives arriving arrive arr lands landing }
}

/// What is known about the place where a piece is sought.
#[derive(Clone, Copy)]
struct Place {
    lead: Lead,
    /// Whether another piece of time comes just before, or the whole text is a time.
    after_time: bool,
    only_time: bool,
}

impl Place {
    /// A place with no time before it.
    const fn after(lead: Lead) -> Self {
        Self { lead, after_time: false, only_time: false }
    }
}

/// The lead after one more word, if that word can stand before a piece.
fn led_on(lead: Lead, token: &Token, after_time: bool, between: bool) -> Option<Lead> {
    let said = match token.word.as_str() {
        "-" | "~" if after_time => Lead::Until,
        "/" if after_time => Lead::Until,
        "at" | "@" | "around" | "round" | "about" | "approximately" | "approx" | "exactly" | "~" => Lead::At,
        "on" => Lead::On,
        "of" => Lead::Of,
        "for" | "lasting" | "lasts" => Lead::For,
        "by" => Lead::By,
        "from" | "starting" | "beginning" | "since" => Lead::From,
        "to" | "into" => Lead::To,
        "until" | "till" | "til" | "through" | "thru" | "untill" => Lead::Until,
        "end" | "ends" | "ending" | "finish" | "finishes" | "finishing" => return Some(Lead::Ending),
        word if is_arriving(word) && after_time => return Some(Lead::Ending),
        word if is_departing(word) => Lead::At,
        "time" | "is" if lead == Lead::Ending => lead,
        "between" => Lead::Between,
        "before" => Lead::Before,
        "after" => Lead::After,
        "instead" | "rather" => Lead::Instead,
        "and" if between => Lead::And,
        "," | "(" | "." | ":" if after_time => Lead::None,
        word if among!(word, preferably ideally sometime start starts begin begins) => Lead::None,
        word if lead != Lead::None && among!(word, be happen occur than least roughly just only run) => Lead::None,
        _ => return None,
    };
    // The first word decides, as in "to be at 3", but "for after 3" is still a bound.
    let overrides = matches!(said, Lead::Before | Lead::After | Lead::Between | Lead::Instead)
        || matches!((lead, said), (Lead::On | Lead::To, Lead::Until))
        || (lead, said) == (Lead::By, Lead::At) && token.is("at");
    Some(if lead == Lead::None || overrides { said } else { lead })
}

/// The mention that begins at `start`, if one does.
fn mention_at(tokens: &[Token], start: usize, place: Place, between: bool, follows_stamp: bool) -> Option<Mention> {
    const LONGEST_LEAD: usize = 5;
    let Place { mut lead, after_time, .. } = place;
    for core in (start..tokens.len()).take(LONGEST_LEAD + 1) {
        let after_stop = core > start && tokens[core - 1].is(".");
        let place = Place { lead, after_time: after_time && !after_stop, ..place };
        if lead != Lead::Until && one_to_one(&tokens[core..]).is_some() {
            return None;
        }
        let mut input = Input::new(&tokens[core..]);
        let other = given(piece, place);
        let found = alt((preceded(not(day::counted), given(anchor, place)), other)).parse_next(&mut input);
        if let Ok(piece) = found {
            let bracket = mark(")").verify(|()| tokens[start..core].iter().any(|token| token.is("(")));
            let stress = alt((word!(sharp inclusive), (word!(or), word!(so)).void()));
            let _: Parsed<_> = (opt(possessive), opt(stress), opt(bracket)).parse_next(&mut input);
            let is_led_by = |class: fn(&str) -> bool| tokens[start..core].iter().any(|token| class(&token.word));
            let (through, arrives) = (is_led_by(|word| among!(word, through thru)), is_led_by(is_arriving));
            let tokens = start..tokens.len() - input.eof_offset();
            return Some(Mention { lead, piece, tokens, core, through, arrives });
        }
        // Only ISO 8601 puts a slash before an end, and "2pm/3pm" is a choice.
        let is_year = |at: Option<usize>| {
            at.and_then(|at| tokens.get(at)).is_some_and(|token| matches!(token.kind, Kind::Digits(1000..=9999)))
        };
        if tokens[core].is("/") && !follows_stamp && !(is_year(core.checked_sub(5)) && is_year(Some(core + 1))) {
            return None;
        }
        let joins_the_arrival =
            tokens[core].is("and") && tokens.get(core + 1).is_some_and(|next| is_arriving(&next.word));
        if !(joins_the_arrival && after_time) {
            lead = led_on(lead, &tokens[core], after_time, between)?;
        }
        // Only the dot of "Tues." or "p.m." is passed over; another ends a sentence.
        let abbreviated = |before: &Token| {
            among!(before.word.as_str(), am pm) || before.word.len() < 6 && weekday_word(&before.word).is_some()
        };
        if tokens[core].is(".") && !tokens[..core].last().is_some_and(abbreviated) {
            return None;
        }
    }
    None
}

/// Every mention of time in a text. If the text is known to be `only_time`, a bare number counts too.
pub(crate) fn mentions(tokens: &[Token], only_time: bool) -> Vec<Mention> {
    let mut found: Vec<Mention> = Vec::new();
    let (mut at, mut between) = (0, false);
    while at < tokens.len() {
        let after_time = only_time || found.last().is_some_and(|last| last.tokens.end == at);
        let before = tokens[..at].last();
        // The 3 of "Q3", the 4A of "room 4A" and the April of "with April" are parts of names.
        let in_name = !after_time
            && before.is_some_and(|before| {
                tokens[at].glued
                    && tokens[at].kind != Kind::Mark
                    && (before.kind != Kind::Mark || matches!(before.word.as_str(), "#" | "$"))
                    || numbers_a_thing(&before.word)
                        && tokens
                            .get(at + 1)
                            .is_some_and(|next| next.glued && next.word.len() == 1 && next.kind == Kind::Word)
                    || before.is("with")
                        && tokens[at].kind == Kind::Word
                        && !tokens[at].word.ends_with("day")
                        && !tokens[at].is("tomorrow")
            });
        let follows_stamp = found.last().is_some_and(|last| matches!(last.piece, Piece::Stamp(..)));
        let place = Place { lead: Lead::None, after_time, only_time };
        match (!in_name).then(|| mention_at(tokens, at, place, between, follows_stamp)).flatten() {
            Some(mut mention) => {
                // With no start before it, the dash of "6 January - 6:30" opens no range.
                if tokens[at].is("-")
                    && mention.is_clock()
                    && !found
                        .iter()
                        .any(|other| other.is_clock() || other.is_day() && matches!(mention.piece, Piece::Bare(..)))
                {
                    mention.lead = Lead::None;
                }
                between = mention.lead == Lead::Between || between && mention.lead != Lead::And;
                at = mention.tokens.end;
                found.push(mention);
            }
            None => at += one_to_one(&tokens[at..]).unwrap_or(1),
        }
    }
    found
}

/// Whether a holiday's name begins here.
pub(crate) fn names_holiday(tokens: &[Token]) -> bool {
    day::holiday_name(&mut Input::new(tokens)).is_ok()
}
