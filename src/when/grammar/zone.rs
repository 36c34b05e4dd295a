//! Zones: "PST", "Pacific time", "Tokyo time", "Europe/Lisbon", "UTC+2".

use winnow::{
    Parser,
    combinator::{alt, delimited, not, opt, peek, preceded, repeat, terminated},
};

use super::basic::{Input, Parsed, digits, glued, joint, lookup, mark, no_noun_follows, number, token, word};
use super::{Lead, Place};
use crate::{
    when::Zone,
    words::{Kind, Token},
};

/// An abbreviation means its region's clock on the date, whichever season it names.
pub(crate) fn zone_abbreviation(word: &str) -> Option<&'static str> {
    Some(match word {
        "pt" | "pst" | "pdt" => "America/Los_Angeles",
        "mt" | "mst" | "mdt" => "America/Denver",
        "ct" | "cst" | "cdt" => "America/Chicago",
        "et" | "est" | "edt" => "America/New_York",
        "akst" | "akdt" => "America/Anchorage",
        "hst" => "Pacific/Honolulu",
        "utc" | "gmt" | "zulu" => "UTC",
        "bst" => "Europe/London",
        "cet" | "cest" => "Europe/Paris",
        "eet" | "eest" => "Europe/Athens",
        "msk" => "Europe/Moscow",
        "ist" => "Asia/Kolkata",
        "sgt" => "Asia/Singapore",
        "hkt" => "Asia/Hong_Kong",
        "jst" => "Asia/Tokyo",
        "kst" => "Asia/Seoul",
        "aest" | "aedt" | "aet" => "Australia/Sydney",
        "nzst" | "nzdt" => "Pacific/Auckland",
        _ => return None,
    })
}

fn region(word: &str) -> Option<&'static str> {
    Some(match word {
        "pacific" => "America/Los_Angeles",
        "mountain" => "America/Denver",
        "central" => "America/Chicago",
        "eastern" => "America/New_York",
        _ => return None,
    })
}

/// The zone of a place: a city that a zone is named after, or one of the best known others.
pub(crate) fn place(name: &str) -> Option<Zone> {
    let known = match name {
        "california" | "san_francisco" | "sf" | "la" | "seattle" | "portland" | "west_coast" | "san_diego"
        | "san_jose" | "las_vegas" | "vegas" => "America/Los_Angeles",
        "boston" | "nyc" | "ny" | "miami" | "atlanta" | "east_coast" | "washington" | "dc" | "philadelphia"
        | "florida" => "America/New_York",
        "texas" | "austin" | "dallas" | "houston" | "minneapolis" | "nashville" | "new_orleans" => "America/Chicago",
        "hawaii" | "honolulu" => "Pacific/Honolulu",
        "alaska" => "America/Anchorage",
        "arizona" => "America/Phoenix",
        "uk" | "british" | "edinburgh" | "manchester" => "Europe/London",
        "german" | "germany" | "munich" | "frankfurt" | "bern" | "central_european" | "hamburg" => "Europe/Berlin",
        "milan" | "italy" | "venice" => "Europe/Rome",
        "barcelona" | "spain" => "Europe/Madrid",
        "geneva" | "swiss" => "Europe/Zurich",
        "france" | "french" => "Europe/Paris",
        "abu_dhabi" | "uae" => "Asia/Dubai",
        "tel_aviv" | "israel" => "Asia/Jerusalem",
        "india" | "indian" | "delhi" | "mumbai" | "bangalore" => "Asia/Kolkata",
        "china" | "beijing" => "Asia/Shanghai",
        "japan" => "Asia/Tokyo",
        "auckland" | "new_zealand" => "Pacific/Auckland",
        _ => {
            let areas = ["America", "Europe", "Asia", "Africa", "Australia"];
            return areas.iter().find_map(|area| format!("{area}/{name}").parse().ok());
        }
    };
    known.parse().ok()
}

/// "+2", "-08:00", "+0530".
pub(super) fn offset(input: &mut Input<'_>) -> Parsed<Zone> {
    let sign = alt((mark("+").value(60), mark("-").value(-60)));
    let apart = (digits(1, 2), opt(preceded(joint(":"), digits(2, 2))))
        .map(|(hours, minutes)| hours * 60 + minutes.unwrap_or(0));
    let minutes = alt((apart, digits(4, 4).map(|packed| packed / 100 * 60 + packed % 100)));
    (sign, glued, minutes)
        .verify_map(|(sign, (), minutes)| Zone::fixed(sign * minutes.cast_signed()).filter(|_| minutes <= 14 * 60))
        .parse_next(input)
}

fn any_word<'t>(input: &mut Input<'t>) -> Parsed<&'t str> {
    token(|token: &'t Token| (token.kind == Kind::Word).then_some(token.word.as_str())).parse_next(input)
}

/// "Europe/Lisbon", "America/Argentina/Buenos_Aires".
fn iana(input: &mut Input<'_>) -> Parsed<Zone> {
    (any_word, peek(joint("/")), repeat::<_, _, (), _, _>(1..6, (joint("/_-"), any_word)))
        .take()
        .verify_map(|tokens: &[Token]| tokens.iter().map(|token| token.word.as_str()).collect::<String>().parse().ok())
        .parse_next(input)
}

/// The short forms count only after a time or before one, unlike in "CT scan" and "Central Park". A bare place counts
/// only in a phrase that is all time.
pub(super) fn zone(input: &mut Input<'_>, Place { lead, after_time, only_time }: Place) -> Parsed<Zone> {
    let after_time = after_time && lead == Lead::None;
    let time = || (opt(word!(standard daylight summer)), word!(time timezone), opt(word!(zone)));
    let by_name = |name: &'static str| name.parse::<Zone>().ok();
    let no_name_follows = || {
        not((
            opt(mark(".")),
            token(|token| {
                (token.capital
                    && token.is_content()
                    && super::weekday_word(&token.word).is_none()
                    && super::month_word(&token.word).is_none())
                .then_some(())
            }),
        ))
    };
    let two_letters = peek(token(|token| (token.word.len() == 2).then_some(())));
    let short = alt((
        terminated(
            preceded(two_letters, lookup(zone_abbreviation)),
            (not(word!(scan session appointment)), no_name_follows()),
        ),
        lookup(|word| zone_abbreviation(word).filter(|_| word.len() > 2)),
        terminated(lookup(region), no_name_follows()),
    ));
    let city = alt((
        (any_word, any_word, time()).verify_map(|(first, second, _)| place(&format!("{first}_{second}"))),
        (any_word, time()).verify_map(|(name, _)| place(name)),
    ));
    // Outlook labels a zone by its winter offset all year: "(UTC-05:00) Eastern Time", "(UTC+01:00) Berlin, Rome".
    let labelled = preceded(
        (word!(utc gmt), opt(offset), mark(")")),
        alt((lookup(region).verify_map(by_name), any_word.verify_map(place))),
    );
    let further = repeat::<_, _, (), _, _>(0..8, (mark(","), any_word.verify(|name: &str| place(name).is_some())));
    let named = alt((
        terminated(labelled, (opt(time()), further)),
        preceded((word!(utc gmt), glued), offset),
        iana,
        city,
        terminated(lookup(|word| region(word).or(zone_abbreviation(word))), time()).verify_map(by_name),
        short.verify(|_: &str| after_time).verify_map(by_name),
        terminated(
            lookup(|word| zone_abbreviation(word).filter(|_| word.len() > 2)),
            alt((no_noun_follows, peek(number).void())),
        )
        .verify_map(by_name),
        any_word.verify(|_: &str| only_time).verify_map(place),
    ));
    let north_america = (opt(mark("(-")), word!(us), alt((word!(and), mark("&"))), word!(canada), opt(mark(")")));
    delimited(opt(word!(in)), named, opt(north_america)).parse_next(input)
}
