//! Slips that the speaker mends at once: "on Tuesday, sorry, Wednesday".

use std::ops::Range;

use super::lexicon::is_mending;
use crate::{
    when::{Lead, Mention, mentions},
    words::{Kind, Token, among, is_preposition},
};

/// How many tokens after a slip may mend it.
const REACH: usize = 20;

/// The tokens of a day or an hour that is taken back, with the words that take it back.
pub(super) fn find(tokens: &[Token], times: &[Mention]) -> Option<Range<usize>> {
    let mends = |token: &Token| is_mending(&token.word);
    times.iter().find_map(|slip| {
        let rest = &tokens[slip.tokens.end..tokens.len().min(slip.tokens.end + REACH)];
        let gap = rest
            .iter()
            .take_while(|token| mends(token) || token.kind == Kind::Mark || among!(&*token.word, i make that it))
            .count();
        rest[..gap].iter().find(|token| mends(token))?;
        let meant = mentions(&rest[gap..], true).into_iter().next().filter(|meant| meant.tokens.start == 0)?;
        // In "Friday the 5th, no, Monday" it is unclear how much is wrong.
        let is_goal = slip.lead == Lead::To && slip.is_day();
        let replaces = |kind: fn(&Mention) -> bool| {
            kind(slip) && kind(&meant) && (is_goal || !times.iter().any(|other| other.adjoins(slip) && kind(other)))
        };
        // "Sorry, Thursday I'm away" and "oops, Friday too" go on to say something else.
        let goes_on_alike = |next: &Token| {
            matches!(next.word.as_str(), "." | "," | "!" | "please" | "instead")
                || is_preposition(&next.word)
                || matches!(next.kind, Kind::Digits(_))
        };
        let is_mended = (replaces(Mention::is_day) || replaces(Mention::is_clock))
            && rest.get(gap + meant.tokens.end).is_none_or(goes_on_alike);
        is_mended.then(|| slip.core..slip.tokens.end + gap + meant.core)
    })
}
