//! Times of day, and how a bare hour gets its am or pm.

use std::ops::Range;

use chrono::TimeDelta;

use crate::{
    language::english,
    words::{Token, among},
};

/// Minutes after midnight. Past 24 hours it is the next morning.
pub(crate) type Minutes = i64;

const HALF_DAY: Minutes = 12 * 60;
pub(crate) const DAY: Minutes = 24 * 60;

/// A time of day as it was said.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Clock {
    /// From 0 to 23 if `exact`, else from 1 to 12.
    pub hour: i64,
    /// Negative for "ten to three".
    pub minute: i64,
    /// Whether the words settle am or pm.
    pub exact: bool,
    /// Whether it is written as on the 24-hour clock, whose 7:30 is the morning's unless other words say otherwise.
    pub leans_early: bool,
}

/// A part of the day.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Morning,
    Afternoon,
    EndOfDay,
    Evening,
    Night,
}

impl Part {
    /// When an event that is in this part of the day starts.
    pub fn minutes(self) -> Range<Minutes> {
        let (from, until) = match self {
            Self::Morning => (0, 12),
            Self::Afternoon => (12, 18),
            Self::EndOfDay => (15, 24),
            Self::Evening | Self::Night => (17, 24),
        };
        from * 60..until * 60
    }

    /// All of this part, for someone who works from `opens` to `closes`.
    pub fn hours(self, opens: Minutes, closes: Minutes) -> Range<Minutes> {
        match self {
            Self::Evening | Self::Night => 18 * 60..22 * 60,
            part => part.minutes().start.max(opens)..part.minutes().end.min(closes),
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        Some(match english::parts(word)? {
            "morning" => Self::Morning,
            "afternoon" => Self::Afternoon,
            "evening" => Self::Evening,
            _ => Self::Night,
        })
    }

    /// The part of the day that a title suggests.
    pub fn suggested_by(title: &[Token]) -> Option<Self> {
        // "A call about dinner" is not at dinner time, and nor is "party planning".
        let head = || title.iter().take_while(|token| !among!(token.word.as_str(), about regarding discuss));
        let any = |test: fn(&str) -> bool| head().any(|token| test(&token.word));
        let is_evening = |word: &str| among!(word, dinner supper drinks night evening);
        let is_an_outing = |word: &str| among!(word, party concert movie movies bar pub);
        if any(|word| among!(word, breakfast morning sunrise))
            || any(|word| word == "school") && any(|word| among!(word, drop dropoff))
            || any(|word| among!(word, early wake)) && any(|word| among!(word, up run swim gym workout walk flight))
        {
            Some(Self::Morning)
        } else if any(|word| among!(word, planning prep brunch)) {
            None
        } else {
            (any(is_evening) || any(is_an_outing) && !any(|word| word == "review")).then_some(Self::Evening)
        }
    }
}

impl Clock {
    pub const fn exact(hour: i64, minute: i64) -> Self {
        Self { hour, minute, exact: true, leans_early: false }
    }

    /// Every time of day that it may mean.
    pub fn readings(self) -> [Minutes; 2] {
        let morning = self.hour % 12 * 60 + self.minute;
        if self.exact { [self.hour * 60 + self.minute; 2] } else { [morning, morning + HALF_DAY] }
    }

    /// The time of day, given the part of the day that was `stated` or that other words `suggest`.
    pub fn settle(self, stated: Option<Part>, suggest: Option<Part>) -> Minutes {
        let [am, pm] = self.readings();
        let small_hours = if self.exact { self.hour < 5 } else { self.hour % 12 < 5 };
        match (stated, suggest) {
            (Some(Part::Night), _) if small_hours => am + DAY,
            (Some(Part::Morning), _) => am,
            (Some(_), _) => pm,
            (None, Some(Part::Morning)) if (5..8).contains(&self.hour) => am,
            (None, Some(Part::Evening)) => pm,
            _ if (8..12).contains(&self.hour) || self.leans_early => am,
            _ => pm,
        }
    }

    /// The first reading that is later than `start`.
    pub fn next_after(self, start: Minutes) -> Minutes {
        let [am, pm] = self.readings().map(|reading| start + (reading - start - 1).rem_euclid(DAY) + 1);
        am.min(pm)
    }

    /// The last reading that is earlier than `end`, within the day.
    pub fn last_before(self, end: Minutes) -> Minutes {
        let [am, pm] = self.readings();
        if am < end && end <= pm { am } else { pm }
    }
}

/// How long after midnight a time of day is.
pub(crate) fn minutes_of(time: chrono::NaiveTime) -> Minutes {
    TimeDelta::num_minutes(&(time - chrono::NaiveTime::MIN))
}
