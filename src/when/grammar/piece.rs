//! The rules for one piece of time, in order.

use winnow::{
    Parser,
    combinator::{alt, eof, fail, not, opt, peek, preceded, repeat as many, terminated},
};

use super::{
    Anchor, Lead, Piece, Place, Side,
    amount::amount,
    basic::{
        Input, Parsed, digits, given, glued, joint, lookup, mark, no_noun_follows, number, possessive, token, word,
    },
    clock::{self, bare_hour, clock},
    date, day, mentions, repeat, zone,
};
use crate::{
    action::Which,
    when::{Amount, Base, Clock, Day, Part, Zone},
    words::{Token, is_determiner},
};

/// "2027-03-12T15:00:00-08:00". Without "T" or seconds, "-15:30" ends a range.
fn stamp(input: &mut Input<'_>) -> Parsed<Piece> {
    let seconds = opt((joint(":"), digits(2, 2), opt((joint("."), digits(1, 9)))));
    let (day, separator, hour, (), minute, seconds) =
        (date::year_first, opt(word!(t)), digits(2, 2), joint(":"), digits(2, 2), seconds).parse_next(input)?;
    not(word!(am pm)).verify(|()| hour < 24 && minute < 60).parse_next(input)?;
    let may_have_offset = separator.is_some() || seconds.is_some();
    let zone = alt((word!(z).value(Zone::UTC), zone::offset.verify(|_| may_have_offset)));
    let zone = opt(preceded(glued, zone)).parse_next(input)?;
    Ok(Piece::Stamp(day, Clock::exact(hour.into(), minute.into()), zone))
}

/// "PT1H30M", "P2D".
fn iso_length(input: &mut Input<'_>) -> Parsed<Amount> {
    let part = |letter: &'static str| opt((glued, digits(1, 5), token(move |token| token.is(letter).then_some(()))));
    let count = |part: Option<((), u32, ())>| part.map_or(0, |(_, count, _)| i64::from(count));
    let days = preceded(word!(p), part("d")).map(|days| Amount::days(count(days)));
    let time = (word!(pt), part("h"), part("m"), part("s"))
        .map(|((), hours, minutes, seconds)| Amount::minutes(count(hours) * 60 + count(minutes) + count(seconds) / 60));
    alt((days, time)).verify(|&amount| amount != Amount::ZERO).parse_next(input)
}

fn day_part(input: &mut Input<'_>) -> Parsed<Piece> {
    let this = preceded((word!(this), opt(word!(early late))), lookup(Part::named));
    alt((
        (word!(early late), word!(tomorrow), lookup(Part::named))
            .map(|(.., part)| Piece::DayPart(day::from_today(1), part)),
        preceded(opt(word!(later late early earlier)), alt((word!(tonight).value(Part::Night), this)))
            .map(|part| Piece::DayPart(day::from_today(0), part)),
        preceded((opt(word!(the)), word!(next following)), lookup(Part::named))
            .map(|part| Piece::DayPart(Day { base: Some(Base::Event(1)), ..Day::default() }, part)),
        preceded(word!(that), lookup(Part::named))
            .map(|part| Piece::DayPart(Day { base: Some(Base::Event(0)), ..Day::default() }, part)),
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
        alt((word!(later), terminated(word!(late behind), no_noun_follows))).value(Piece::Shift(amount)),
        word!(earlier sooner early).value(Piece::Shift(-amount)),
        after_original.map(|(amount, _)| Piece::Shift(amount)),
        word!(longer more).value(Piece::Growth(amount)),
        word!(shorter less).value(Piece::Growth(-amount)),
        opt((opt(mark("-")), word!(long))).value(Piece::Amount(amount)),
    ))
    .parse_next(input)
}

/// "right after my dentist appointment", "2 hours before the 4pm call".
pub(super) fn anchor(input: &mut Input<'_>, place: Place) -> Parsed<Piece> {
    // "After Hours" is a title.
    not((
        token(|token| token.capital.then_some(())),
        token(|token| (token.capital && token.is_content()).then_some(())),
    ))
    .parse_next(input)?;
    let both = alt((
        (opt(word!(on)), word!(either both each), word!(side sides end ends), word!(of)).void(),
        (word!(before), alt((word!(and), mark("&/"))), word!(after)).void(),
        // In a sentence, "around the lake" may be a place.
        alt((word!(surrounding), word!(around).verify(|()| place.only_time))),
    ));
    let i_am = alt((word!(im), (word!(i we she he), opt(alt((word!(am are is), possessive)))).void()));
    let side = alt((
        both.value(Side::Around),
        word!(after).value(Side::After),
        alt((word!(before), (word!(ahead), word!(of)).void())).value(Side::Before),
        word!(during).value(Side::During),
        (word!(while when), i_am, opt(word!(away off)), word!(in at on)).value(Side::During),
    ));
    let one_day = (word!(the), word!(day)).value(Amount::days(1));
    // The amount of "15 minutes either side of lunch" is a length.
    let (gap, _, side) = (opt(alt((amount, one_day))), opt(word!(right just straight directly immediately)), side)
        .verify(|(gap, _, side)| gap.is_none() || *side != Side::Around)
        .parse_next(input)?;
    let is_time = given(piece, Place::after(Lead::After));
    (
        not((opt(word!(the its)), word!(original originally))),
        not(word!(next all)),
        not((
            opt(word!(the that this)),
            alt((word!(day week weekend time), lookup(Part::named).void())),
            no_noun_follows,
        )),
        not(preceded(not(word!(the my)), is_time)),
    )
        .parse_next(input)?;
    let dated = given(day::day, Place::after(Lead::None));
    let name = || token(|token| token.is_content().then_some(()));
    let noun = alt((
        terminated(given(clock, Lead::None), opt(possessive)).void(),
        preceded((not(dated), not(day_part)), alt((name(), possessive, joint("-:"), mark("&")))),
        (word!(with), name()).void(),
    ));
    let event =
        (not(dated), opt(token(|token| is_determiner(&token.word).then_some(()))), many::<_, _, (), _, _>(1..8, noun));
    event.take().map(|event: &[Token]| Piece::Anchor(anchored(side, gap, event))).parse_next(input)
}

/// Sorts the words for the other event into its times, its order and its title.
fn anchored(side: Side, gap: Option<Amount>, event: &[Token]) -> Anchor {
    let times = mentions(event, false);
    let is_word = |&(at, _): &(usize, &Token)| !times.iter().any(|mention| mention.tokens.contains(&at));
    let words = event.iter().enumerate().filter(is_word).map(|(_, token)| token.word.as_str());
    let (orders, title): (Vec<_>, Vec<_>) = words.partition(|word| Which::named(word).is_some());
    let is_definite = event.first().is_some_and(|first| is_determiner(&first.word));
    Anchor { side, gap, title: title.join(" "), which: orders.into_iter().find_map(Which::named), is_definite, times }
}

/// "But keep the end time", "same end", "the end stays the same".
fn same_end(input: &mut Input<'_>) -> Parsed<()> {
    let end = || (word!(end ending finish), opt(word!(time)));
    let unchanged = || alt(((opt(word!(stays)), opt(word!(the)), word!(same unchanged)).void(), word!(stays)));
    let kept = alt((
        (opt(word!(keep keeping)), opt(word!(the)), word!(same), end()).void(),
        (word!(keep keeping leave), opt(word!(the its)), end(), opt(unchanged())).void(),
        (opt(word!(the)), end(), unchanged()).void(),
        (opt(word!(still)), word!(end finish ending), word!(at), word!(the), word!(same), word!(time)).void(),
    ));
    preceded(opt(word!(but and with)), kept).parse_next(input)
}

fn idiom(input: &mut Input<'_>) -> Parsed<Piece> {
    let whole = alt((word!(all), (opt(word!(the a an)), word!(whole entire full)).void()));
    alt((
        (opt(word!(the)), word!(same), word!(time)).value(Piece::SameTime),
        same_end.value(Piece::SameEnd),
        (alt((word!(all), (word!(the), word!(whole entire)).void())), peek(lookup(Part::named))).value(Piece::AllDay),
        (opt(word!(an)), whole, opt(mark("-")), word!(day)).value(Piece::AllDay),
        free_slot.map(Piece::FreeSlot),
        terminated(number, word!(times occurrences sessions)).map(Piece::Count),
    ))
    .parse_next(input)
}

/// "My next free slot", "the earliest half hour". Of "the first hour of the offsite", nothing is sought.
fn free_slot(input: &mut Input<'_>) -> Parsed<Option<Amount>> {
    let (first, free) = (|| word!(first next earliest), || word!(free available open));
    let slot = || word!(slot time spot opening moment);
    let length = || alt((amount, word!(hour).value(Amount::minutes(60)))).verify(|length| length.minutes > 0);
    let has_company = || peek(alt((word!(with), eof.void())));
    let is_sought = peek(alt((word!(with that when), slot())));
    let i_am = alt((word!(im), (word!(i), word!(am)).void()));
    let unmeasured = alt((
        (opt(word!(my the our)), first(), free(), slot()).void(),
        (word!(the), first(), word!(time), alt(((i_am, free()).void(), has_company()))).void(),
        (word!(the), first(), word!(slot)).void(),
        (word!(my the our), first(), word!(opening gap), no_noun_follows).void(),
    ));
    let measured = alt((
        preceded((opt(word!(my the our)), first(), free()), length()),
        preceded((word!(the), word!(earliest)), length()),
        preceded((word!(the), word!(first)), terminated(length(), is_sought)),
    ));
    let either = alt((unmeasured.value(None), terminated(measured, (opt(slot()), not(word!(of)))).map(Some)));
    preceded(opt(word!(in)), either).parse_next(input)
}

/// A number is a time only where something says so: a lead, a range, or a time next to it.
fn bare(input: &mut Input<'_>, place: Place) -> Parsed<Piece> {
    let is_one = input.first().is_some_and(|first| first.is("one"));
    let first = input.first().and_then(|first| first.word.parse().ok());
    let (time, value) = match opt(given(bare_hour, place.lead)).parse_next(input)? {
        Some(time) => (time, first.unwrap_or(0)),
        None if matches!(place.lead, Lead::To | Lead::Until) => {
            (Clock::exact(99, 0), digits(2, 2).verify(|&day| day <= 31).parse_next(input)?)
        }
        None => return fail.parse_next(input),
    };

    let next_piece = |input: &mut Input<'_>| sure_piece(input, Place { lead: Lead::None, after_time: true, ..place });
    let range_end = alt((
        given(clock, Lead::To).void(),
        given(bare_hour, Lead::To).void().verify(|()| place.after_time || place.lead != Lead::None),
        (given(bare_hour, Lead::To), opt(word!(on)), peek(next_piece)).void(),
    ));
    let opens_range = peek((alt((mark("-~"), word!(to until till til thru through))), range_end)).void();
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
fn sure_piece(input: &mut Input<'_>, place: Place) -> Parsed<Piece> {
    let lead = place.lead;
    alt((
        alt((stamp, iso_length.map(Piece::Amount))),
        repeat::repetition.map(Piece::Repeat),
        idiom,
        day_part,
        given(clock::part, place).map(Piece::Part),
        given(day::day, place).map(Piece::Day),
        given(clock, lead).map(Piece::Clock),
        measured,
        given(zone::zone, place).with_taken().map(|(zone, tokens): (_, &[Token])| {
            Piece::Zone(
                zone,
                tokens.iter().map(|token| &token.word).find(|word| zone::zone_abbreviation(word).is_some()).cloned(),
            )
        }),
    ))
    .parse_next(input)
}

pub(super) fn piece(input: &mut Input<'_>, place: Place) -> Parsed<Piece> {
    alt((given(sure_piece, place), given(bare, place))).parse_next(input)
}
