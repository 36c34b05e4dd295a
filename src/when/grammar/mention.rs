//! What the grammar finds.

use std::ops::Range;

use chrono::{DateTime, TimeDelta, Utc};

use crate::{
    action::Which,
    when::{Amount, Clock, Day, Part, Repeat, Window, Zone},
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
    /// With the abbreviation that named it, if one did.
    Zone(Zone, Option<String>),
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
    /// "Keep the end time".
    SameEnd,
    AllDay,
    /// "My first free slot".
    FreeSlot(Option<Amount>),
    Anchor(Anchor),
}

/// A time given by another event: "two hours before the board meeting".
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Anchor {
    pub side: Side,
    pub gap: Option<Amount>,
    /// Words from the other event's title.
    pub title: String,
    /// When the other event is.
    pub times: Vec<Mention>,
    pub which: Option<Which>,
    /// Whether it is surely an event: "my flight" is, and "work" may not be.
    pub is_definite: bool,
}

/// Where a time lies from the event that gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Before,
    During,
    After,
    /// Both before and after.
    Around,
}

impl Anchor {
    /// When an event of this `length` starts, beside the `other` one.
    pub fn start(&self, other: &Window, length: TimeDelta) -> DateTime<Utc> {
        let gap = self.gap.map(Amount::length);
        match self.side {
            Side::Before | Side::Around => other.start - gap.unwrap_or(length),
            Side::During => other.start,
            Side::After => other.end + gap.unwrap_or_default(),
        }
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
    /// Whether its lead is "through", which takes in all of a last month.
    pub through: bool,
    /// Whether it is where a journey ends, which may be in another zone than its start: "lands at 8".
    pub arrives: bool,
}

impl Mention {
    /// A piece that stands in no text.
    pub fn of(lead: Lead, piece: Piece) -> Self {
        Self { lead, piece, tokens: 0..0, core: 0, through: false, arrives: false }
    }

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
