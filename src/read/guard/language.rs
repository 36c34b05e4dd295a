//! A word list knows less of its language than the rules know of English, so a step in that language needs more support.

use chrono::Datelike;

use super::{Case, Held};
use crate::{
    draft::Op,
    language::wording,
    read::Doubt,
    when::{Day, Mention, Part, Pick, Piece},
    words::{Kind, among, is_honorific},
};

pub(super) fn check(case: &mut Case<'_>) -> Result<(), Doubt> {
    let text = case.text;
    if text.language.is_english() && !text.is_in_another_language || !case.writes() {
        return Ok(());
    }
    let doubts = [
        (text.is_in_another_language || may_hide_a_verb(case) || text.has(&text.all(), |word| among!(word, was said)))
            .then(Doubt::unverified),
        text.times.iter().any(|time| may_be_either_week(time, case)).then(|| Doubt::of(wording!(which_week)).lasting()),
        may_be_either_half(case).then(|| Doubt::of(wording!(am_or_pm)).lasting()),
    ];
    case.doubts.extend(doubts.into_iter().flatten());
    Ok(())
}

/// Whether an unlisted word may be a verb that says something else: "la reunión de mañana a las 3 se alarga".
fn may_hide_a_verb(case: &Case<'_>) -> bool {
    let text = case.text;
    let has_a_verb = text.clauses.iter().any(|clause| clause.verb().is_some());
    let is_unlisted = |&at: &usize| text.tokens[at].kind == Kind::Word && text.tokens[at].is_unlisted();
    let unlisted = Vec::from_iter((0..text.tokens.len()).filter(is_unlisted));
    let is_a_name = |at: usize| {
        let is_led = among!(text.before(at), with and of in at on a the my) || is_honorific(text.before(at));
        case.held[at] != Held::No && (at == 0 || is_led || text.is_capital(at))
    };
    match has_a_verb {
        true => unlisted.iter().filter(|&&at| case.held[at] == Held::No).count() > 1,
        false => !unlisted.iter().all(|&at| is_a_name(at)),
    }
}

/// Said on a Monday, "vendredi prochain" is this week's to some people and next week's to others.
fn may_be_either_week(time: &Mention, case: &Case<'_>) -> bool {
    let is_still_ahead =
        |weekday: chrono::Weekday| weekday.number_from_monday() > case.context.today().weekday().number_from_monday();
    let is_dated = case.text.times.iter().any(|time| matches!(time.piece, Piece::Day(Day { number: Some(_), .. })));
    matches!(time.piece, Piece::Day(Day { pick: Some(Pick::Coming), weekday: Some(weekday), .. }) if is_still_ahead(weekday) && !is_dated)
}

/// People who write the 24-hour clock still say "seven" of the evening.
fn may_be_either_half(case: &Case<'_>) -> bool {
    let text = case.text;
    let is_open = |op: &Op| {
        let (when, title) = match op {
            Op::Create(new) => (&new.when, new.title.as_deref()),
            Op::Move(change) => (&change.to, change.event.title.as_deref()),
            _ => return false,
        };
        let is_suggested = Part::suggested_by(&text.language.tokens(title.unwrap_or_default())).is_some();
        let clock = when
            .when()
            .ok()
            .filter(|when| when.part.is_none() && when.end.is_none_or(|end| !end.exact))
            .and_then(|when| when.clock);
        !is_suggested && clock.is_some_and(|clock| !clock.exact && (clock.hour == 7 || clock.leans_early))
    };
    text.language.has_24_hours() && case.drafts.iter().any(|draft| is_open(&draft.op))
}
