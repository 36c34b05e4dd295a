//! The smallest rules: words, marks and numbers.

use winnow::{
    Parser,
    combinator::{alt, eof, opt, peek, preceded},
    error::EmptyError,
    stream::TokenSlice,
    token::any,
};

use crate::{
    language::english,
    words::{Kind, Token},
};

pub(super) type Input<'t> = TokenSlice<'t, Token>;
pub(super) type Parsed<T> = Result<T, EmptyError>;

/// A rule for one of the listed words.
macro_rules! word {
    ($($listed:ident)+) => {
        $crate::when::grammar::basic::lookup(|word| $crate::words::among!(word, $($listed)+).then_some(()))
    };
}
pub(super) use word;

/// A rule for one token that `read` accepts.
pub(super) fn token<'t, T>(read: impl Fn(&'t Token) -> Option<T>) -> impl Parser<Input<'t>, T, EmptyError> {
    any.verify_map(read)
}

/// A rule for a word that `table` knows.
pub(super) fn lookup<'t, T>(table: impl Fn(&str) -> Option<T>) -> impl Parser<Input<'t>, T, EmptyError> {
    token(move |token| table(&token.word))
}

/// A rule for one of the punctuation marks in `marks`.
pub(super) fn mark<'t>(marks: &'static str) -> impl Parser<Input<'t>, (), EmptyError> {
    token(move |token| (token.kind == Kind::Mark && marks.contains(&token.word)).then_some(()))
}

/// Succeeds if no space comes next.
pub(super) fn glued(input: &mut Input<'_>) -> Parsed<()> {
    peek(token(|token| token.glued.then_some(()))).parse_next(input)
}

/// One of `marks`, with no space on either side.
pub(super) fn joint<'t>(marks: &'static str) -> impl Parser<Input<'t>, (), EmptyError> {
    (glued, mark(marks), glued).void()
}

/// Succeeds at the end, or before a word that cannot be what a number counts or an adjective describes.
pub(super) fn no_noun_follows(input: &mut Input<'_>) -> Parsed<()> {
    let participle = word!(deleted removed cancelled canceled moved changed rescheduled scheduled booked blocked added);
    let goes_on = alt((participle, word!(not unless except going onward onwards)));
    alt((eof.void(), peek(goes_on), peek(token(|token| (!token.is_content() && !token.is("%")).then_some(())))))
        .parse_next(input)
}

/// A number written with between `fewest` and `most` digits.
pub(super) fn digits<'t>(fewest: usize, most: usize) -> impl Parser<Input<'t>, u32, EmptyError> {
    token(move |token| match token.kind {
        Kind::Digits(value) if (fewest..=most).contains(&token.word.len()) => Some(value),
        _ => None,
    })
}

pub(crate) fn cardinal_word(word: &str) -> Option<u32> {
    english::numbers(word)?.parse().ok()
}

pub(crate) fn ordinal_word(word: &str) -> Option<u32> {
    english::ordinals(word)?.strip_suffix("th")?.parse().ok()
}

/// "seven", "twenty-one".
pub(super) fn spelled(input: &mut Input<'_>) -> Parsed<u32> {
    let first = lookup(cardinal_word).parse_next(input)?;
    if first < 20 {
        return Ok(first);
    }
    let units = opt(preceded(opt(mark("-")), lookup(cardinal_word).verify(|&units| units < 10))).parse_next(input)?;
    Ok(first + units.unwrap_or(0))
}

/// "7", "seven".
pub(super) fn number(input: &mut Input<'_>) -> Parsed<u32> {
    alt((digits(1, 4), spelled)).parse_next(input)
}

/// "21st", "21 st", "twenty-first".
pub(super) fn ordinal(input: &mut Input<'_>) -> Parsed<u32> {
    let tens = lookup(cardinal_word).verify(|&tens| tens >= 20);
    alt((
        token(|token| if let Kind::Ordinal(value) = token.kind { Some(value) } else { None }),
        (digits(1, 2), word!(nd rd th)).map(|(value, ())| value),
        (tens, opt(mark("-")), lookup(ordinal_word)).map(|(tens, _, units)| tens + units),
        lookup(ordinal_word),
    ))
    .parse_next(input)
}

/// The "'s" of "tomorrow's".
pub(super) fn possessive(input: &mut Input<'_>) -> Parsed<()> {
    token(|token| token.is("'s").then_some(())).parse_next(input)
}

/// A rule that depends on where it stands, ready to use.
pub(super) fn given<'t, A: Copy, T>(
    rule: fn(&mut Input<'t>, A) -> Parsed<T>,
    place: A,
) -> impl Parser<Input<'t>, T, EmptyError> + Copy {
    move |input: &mut Input<'t>| rule(input, place)
}
