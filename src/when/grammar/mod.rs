//! The time grammar. It finds each *mention* in a text: a piece of time with the words that lead up to it, such as
//! "tomorrow", "from 3" and "until 5pm". [`When`](super::When) then puts mentions together.

mod amount;
mod basic;
mod clock;
mod day;
mod repeat;
mod zone;

use std::ops::Range;

use chrono::{DateTime, TimeDelta, Utc};
use winnow::{
    Parser,
    combinator::{alt, fail, not, opt, peek, preceded, repeat as many, terminated},
    stream::Stream,
};

use self::{
    amount::amount,
    basic::{Input, Parsed, digits, glued, joint, lookup, mark, no_noun_follows, number, possessive, token, word},
    clock::{bare_hour, clock},
};
pub(crate) use self::{
    amount::unit_word,
    basic::{cardinal_word, ordinal_word},
    day::{month_word, weekday_word},
    repeat::frequency_word,
    zone::zone_abbreviation,
};
use super::{Amount, Base, Clock, Day, Part, Repeat, Window, Zone};
use crate::words::{Kind, Token, among, is_determiner};

/// What the words before a piece make of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lead {
    None,
    At,
    On,
    Of,
    For,
    By,
    From,
    To,
    /// "until", or the dash of a range.
    Until,
    /// "ending at".
    Ending,
    Between,
    /// The "and" that answers "between".
    And,
    Before,
    After,
    /// "instead of".
    Instead,
}

/// One thing that can be said about a time.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Piece {
    Day(Day),
    Clock(Clock),
    /// A number that stands where a time or a day would: "at 3", "March 3 to 5".
    Bare(Clock, u32),
    Part(Part),
    /// "Tonight", "this morning".
    DayPart(Day, Part),
    /// ISO 8601.
    Stamp(Day, Clock, Option<Zone>),
    Zone(Zone),
    /// A length or a shift, by its lead.
    Amount(Amount),
    /// "An hour later".
    Shift(Amount),
    /// "30 minutes longer".
    Growth(Amount),
    Repeat(Repeat),
    /// "Ten times".
    Count(u32),
    SameTime,
    AllDay,
    /// "My first free slot".
    FreeSlot,
    Anchor(Anchor),
}

/// A time given by another event: "two hours before the board meeting".
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Anchor {
    pub after: bool,
    pub gap: Option<Amount>,
    /// The words for the other event.
    pub event: Vec<Token>,
}

impl Anchor {
    /// When an event of this `length` starts, beside the `other` one.
    pub fn start(&self, other: &Window, length: TimeDelta) -> DateTime<Utc> {
        let gap = self.gap.map(Amount::length);
        if self.after { other.end + gap.unwrap_or_default() } else { other.start - gap.unwrap_or(length) }
    }
}

/// A piece, and where it stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Mention {
    pub lead: Lead,
    pub piece: Piece,
    /// Its tokens, the lead included.
    pub tokens: Range<usize>,
    /// The first token of the piece itself.
    pub core: usize,
}

impl Mention {
    pub fn is_clock(&self) -> bool {
        matches!(self.piece, Piece::Clock(_) | Piece::Bare(..) | Piece::Stamp(..))
    }

    pub fn is_day(&self) -> bool {
        matches!(self.piece, Piece::Day(_) | Piece::DayPart(..) | Piece::Stamp(..))
    }

    pub fn is_amount(&self) -> bool {
        matches!(self.piece, Piece::Amount(_))
    }
}

/// What is known about the place where a piece is sought.
#[derive(Clone, Copy)]
struct Place {
    lead: Lead,
    /// Whether another piece of time comes just before, or the whole text is a time.
    after_time: bool,
    only_time: bool,
}

/// "2027-03-12T15:00:00-08:00". Without "T" or seconds, "-15:30" ends a range.
fn stamp(input: &mut Input<'_>) -> Parsed<Piece> {
    let seconds = opt((joint(":"), digits(2, 2), opt((joint("."), digits(1, 9)))));
    let (day, separator, hour, (), minute, seconds) =
        (day::year_first, opt(word!(t)), digits(2, 2), joint(":"), digits(2, 2), seconds).parse_next(input)?;
    not(word!(am pm)).verify(|()| hour < 24 && minute < 60).parse_next(input)?;
    let may_have_offset = separator.is_some() || seconds.is_some();
    let zone = alt((word!(z).value(Zone::UTC), zone::offset.verify(|_| may_have_offset)));
    let zone = opt(preceded(glued, zone)).parse_next(input)?;
    Ok(Piece::Stamp(day, Clock::exact(hour.into(), minute.into()), zone))
}

fn day_part(input: &mut Input<'_>) -> Parsed<Piece> {
    let this = preceded((word!(this), opt(word!(early late))), lookup(Part::named));
    alt((
        preceded(opt(word!(later late early earlier)), alt((word!(tonight).value(Part::Night), this)))
            .map(|part| Piece::DayPart(day::from_today(0), part)),
        preceded((opt(word!(the)), word!(next following)), lookup(Part::named))
            .map(|part| Piece::DayPart(Day { base: Some(Base::Event(1)), ..Day::default() }, part)),
        (word!(last), word!(night)).value(Piece::DayPart(day::from_today(-1), Part::Night)),
        (word!(later earlier), word!(today)).value(Piece::Day(day::from_today(0))),
        (word!(right), word!(now)).value(Piece::Day(Day { offset: Some(Amount::ZERO), ..Day::default() })),
    ))
    .parse_next(input)
}

/// An amount, with the word that makes it a shift or a change of length.
fn measured(input: &mut Input<'_>) -> Parsed<Piece> {
    let amount = alt((preceded(word!(last), amount.verify(|amount| amount.minutes > 0)), amount)).parse_next(input)?;
    let original =
        (opt(word!(the its)), word!(original originally planned scheduled), opt(word!(time meeting event one)));
    let after_original = (alt((word!(after).value(amount), word!(before).value(-amount))), original);
    alt((
        word!(later).value(Piece::Shift(amount)),
        word!(earlier sooner early).value(Piece::Shift(-amount)),
        after_original.map(|(amount, _)| Piece::Shift(amount)),
        word!(longer more).value(Piece::Growth(amount)),
        word!(shorter less).value(Piece::Growth(-amount)),
        opt((opt(mark("-")), word!(long))).value(Piece::Amount(amount)),
    ))
    .parse_next(input)
}

/// "right after my dentist appointment", "2 hours before the 4pm call".
fn anchor(input: &mut Input<'_>) -> Parsed<Piece> {
    // "After Hours" is a title.
    not((
        token(|token| token.capital.then_some(())),
        token(|token| (token.capital && token.is_content()).then_some(())),
    ))
    .parse_next(input)?;
    let side = alt((word!(after).value(true), word!(before).value(false)));
    let (gap, _, after) =
        (opt(amount), opt(word!(right just straight directly immediately)), side).parse_next(input)?;
    let is_time =
        |input: &mut Input<'_>| piece(input, Place { lead: Lead::After, after_time: false, only_time: false });
    (
        not((opt(word!(the its)), word!(original originally))),
        not(word!(next)),
        not(preceded(not(word!(the my)), is_time)),
    )
        .parse_next(input)?;
    let dated = |input: &mut Input<'_>| day::day(input, Lead::None, false);
    let name = || token(|token| token.is_content().then_some(()));
    let noun = alt((
        terminated(|input: &mut Input<'_>| clock(input, Lead::None), opt(possessive)).void(),
        preceded((not(dated), not(day_part)), alt((name(), possessive, joint("-:")))),
        (word!(with), name()).void(),
    ));
    let event =
        (not(dated), opt(token(|token| is_determiner(&token.word).then_some(()))), many::<_, _, (), _, _>(1..8, noun));
    event.take().map(|event: &[Token]| Piece::Anchor(Anchor { after, gap, event: event.to_vec() })).parse_next(input)
}

fn idiom(input: &mut Input<'_>) -> Parsed<Piece> {
    let free =
        (word!(first next earliest), word!(free available open), opt(amount), word!(slot time spot opening moment));
    let whole = alt((word!(all), (opt(word!(the a an)), word!(whole entire full)).void()));
    alt((
        (opt(word!(the)), word!(same), word!(time)).value(Piece::SameTime),
        (opt(word!(an)), whole, opt(mark("-")), word!(day)).value(Piece::AllDay),
        (opt(word!(my the our)), free.verify(|(_, _, length, _)| length.is_none())).value(Piece::FreeSlot),
        terminated(number, word!(times occurrences)).map(Piece::Count),
    ))
    .parse_next(input)
}

/// A number is a time only where something says so: a lead, a range, or a time next to it.
fn bare(input: &mut Input<'_>, place: Place) -> Parsed<Piece> {
    let is_one = input.first().is_some_and(|first| first.is("one"));
    let first = input.first().and_then(|first| first.word.parse().ok());
    let (time, value) = match opt(|input: &mut Input<'_>| bare_hour(input, place.lead)).parse_next(input)? {
        Some(time) => (time, first.unwrap_or(0)),
        None if matches!(place.lead, Lead::To | Lead::Until) => {
            (Clock::exact(99, 0), digits(2, 2).verify(|&day| day <= 31).parse_next(input)?)
        }
        None => return fail.parse_next(input),
    };

    let next_piece = |input: &mut Input<'_>| sure_piece(input, Place { lead: Lead::None, after_time: true, ..place });
    let range_end = alt((
        (|input: &mut Input<'_>| clock(input, Lead::To)).void(),
        (|input: &mut Input<'_>| bare_hour(input, Lead::To))
            .void()
            .verify(|()| place.after_time || place.lead != Lead::None),
        (|input: &mut Input<'_>| bare_hour(input, Lead::To), opt(word!(on)), peek(next_piece)).void(),
    ));
    let opens_range = peek((alt((mark("-"), word!(to until till til))), range_end)).void();
    // "The Friday one" has no time of day.
    let led = !matches!(place.lead, Lead::None | Lead::Of) || place.after_time && (!is_one || place.only_time);
    let part_follows = peek(alt((
        (word!(in), word!(the), lookup(Part::named)).void(),
        (word!(at), word!(night)).void(),
        day_part.void(),
    )));
    alt((opens_range, part_follows, alt((no_noun_follows, peek(next_piece).void())).verify(|()| led)))
        .value(Piece::Bare(time, value))
        .parse_next(input)
}

/// "1:1", "1 on 1" and "one-to-one" are meetings.
pub(crate) fn one_to_one(tokens: &[Token]) -> Option<usize> {
    let one = || number.verify(|&value| value == 1);
    let idiom = (
        one(),
        opt(mark("-:")),
        opt(word!(on to)),
        opt(mark("-")),
        one(),
        not(alt((joint(":."), word!(am pm thirty)))),
    );
    idiom.take().parse_next(&mut Input::new(tokens)).ok().map(<[Token]>::len)
}

/// The rules, most specific first.
fn sure_piece(input: &mut Input<'_>, Place { lead, after_time, .. }: Place) -> Parsed<Piece> {
    alt((
        stamp,
        repeat::repetition.map(Piece::Repeat),
        idiom,
        day_part,
        (|input: &mut Input<'_>| clock::part(input, lead, after_time)).map(Piece::Part),
        (|input: &mut Input<'_>| day::day(input, lead, after_time)).map(Piece::Day),
        (|input: &mut Input<'_>| clock(input, lead)).map(Piece::Clock),
        measured,
        (|input: &mut Input<'_>| zone::zone(input, after_time && lead == Lead::None)).map(Piece::Zone),
    ))
    .parse_next(input)
}

fn piece(input: &mut Input<'_>, place: Place) -> Parsed<Piece> {
    alt((|input: &mut Input<'_>| sure_piece(input, place), |input: &mut Input<'_>| bare(input, place)))
        .parse_next(input)
}

/// The lead after one more word, if that word can stand before a piece.
fn led_on(lead: Lead, token: &Token, after_time: bool, between: bool) -> Option<Lead> {
    let said = match token.word.as_str() {
        "at" | "@" | "around" | "round" | "about" | "approximately" | "approx" | "exactly" | "~" => Lead::At,
        "on" => Lead::On,
        "of" => Lead::Of,
        "for" | "lasting" | "lasts" => Lead::For,
        "by" => Lead::By,
        "from" | "starting" | "beginning" | "since" => Lead::From,
        "to" | "into" => Lead::To,
        "until" | "till" | "til" | "through" | "thru" | "untill" => Lead::Until,
        "end" | "ends" | "ending" | "finish" | "finishes" | "finishing" => return Some(Lead::Ending),
        "time" | "is" if lead == Lead::Ending => lead,
        "between" => Lead::Between,
        "before" => Lead::Before,
        "after" => Lead::After,
        "instead" | "rather" => Lead::Instead,
        "and" if between => Lead::And,
        "-" if after_time => Lead::Until,
        "," | "(" | "." | ":" if after_time => Lead::None,
        word if among!(word, preferably ideally sometime start starts begin begins) => Lead::None,
        word if lead != Lead::None && among!(word, be happen occur than least roughly just only run) => Lead::None,
        _ => return None,
    };
    // The first word decides, as in "to be at 3", but "for after 3" is still a bound.
    let overrides = matches!(said, Lead::Before | Lead::After | Lead::Between | Lead::Instead)
        || (lead, said) == (Lead::By, Lead::At) && token.is("at");
    Some(if lead == Lead::None || overrides { said } else { lead })
}

/// The mention that begins at `start`, if one does.
fn mention_at(tokens: &[Token], start: usize, place: Place, between: bool) -> Option<Mention> {
    const LONGEST_LEAD: usize = 5;
    let Place { mut lead, after_time, .. } = place;
    for core in (start..tokens.len()).take(LONGEST_LEAD + 1) {
        let after_stop = core > start && tokens[core - 1].is(".");
        let place = Place { lead, after_time: after_time && !after_stop, ..place };
        if lead != Lead::Until && one_to_one(&tokens[core..]).is_some() {
            return None;
        }
        let mut input = Input::new(&tokens[core..]);
        let other = |input: &mut Input<'_>| piece(input, place);
        let found = alt((preceded(not(day::counted), anchor), other)).parse_next(&mut input);
        if let Ok(piece) = found {
            let _: Parsed<_> =
                (opt(possessive), opt(alt((word!(sharp), (word!(or), word!(so)).void())))).parse_next(&mut input);
            return Some(Mention { lead, piece, tokens: start..tokens.len() - input.eof_offset(), core });
        }
        lead = led_on(lead, &tokens[core], after_time, between)?;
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
        // The 3 of "Q3" and the April of "with April" are parts of names.
        let in_name = !after_time
            && before.is_some_and(|before| {
                tokens[at].glued
                    && tokens[at].kind != Kind::Mark
                    && (before.kind != Kind::Mark || matches!(before.word.as_str(), "#" | "$"))
                    || before.is("with") && tokens[at].kind == Kind::Word
            });
        match (!in_name)
            .then(|| mention_at(tokens, at, Place { lead: Lead::None, after_time, only_time }, between))
            .flatten()
        {
            Some(mention) => {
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
