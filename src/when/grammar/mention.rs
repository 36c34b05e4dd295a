//! What the grammar finds.

use std::ops::Range;

use chrono::{DateTime, TimeDelta, Utc};

use crate::{
    when::{Amount, Clock, Day, Part, Repeat, Window, Zone},
    words::Token,
};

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
    /// Whether `next` follows with no word between.
    pub fn adjoins(&self, next: &Self) -> bool {
        self.tokens.end == next.tokens.start
    }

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
