//! A whole time phrase: its mentions put together.

use super::{
    Amount, Anchor, Clock, Day, Days, Lead, Mention, Part, Piece, Repeat, Zone,
    day::{Base, fill},
    mentions,
};
use crate::{
    language::{Language, Spoken, Wording, wording},
    words::{Kind, Token, among},
};

/// Why a phrase gives no time.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum WhenError {
    /// These words are not a time that the grammar knows.
    #[error("{}", self.wording())]
    NotUnderstood(String),
    /// The words are understood, but name no single time.
    #[error("{0}")]
    Unclear(Wording),
}

impl WhenError {
    /// The cause, to be put in a language.
    pub fn wording(&self) -> Wording {
        match self {
            Self::NotUnderstood(phrase) => wording!(not_a_time, phrase = format!("{phrase:?}")),
            Self::Unclear(cause) => cause.clone(),
        }
    }

    pub(crate) fn not_understood(phrase: &str) -> Self {
        Self::NotUnderstood(phrase.trim().chars().take(80).collect())
    }

    pub(crate) fn twice(phrase: &str) -> Self {
        Self::Unclear(wording!(several_times, phrase = format!("{:?}", phrase.trim())))
    }
}

/// Everything that a phrase says.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct When {
    pub day: Day,
    pub last_day: Day,
    pub clock: Option<Clock>,
    pub end: Option<Clock>,
    pub part: Option<Part>,
    pub zone: Option<Zone>,
    /// The zone as an abbreviation, if it was said so.
    pub abbreviation: Option<String>,
    /// The zone of the end, if it has another: "9am ET to 12pm PT".
    pub end_zone: Option<Zone>,
    /// Whether the part of the day was said of the start alone: "2 in the morning until 4pm".
    pub part_of_start: bool,
    pub before: Option<Clock>,
    pub after: Option<Clock>,
    /// How the day is led, if it is a bound: "before Friday", "from tomorrow".
    pub day_bound: Option<Lead>,
    pub length: Option<Amount>,
    pub shift: Option<Amount>,
    pub growth: Option<Amount>,
    pub repeat: Option<Repeat>,
    pub count: Option<u32>,
    /// How long a series runs.
    pub lasts: Option<Amount>,
    pub anchor: Option<Anchor>,
    pub between: bool,
    /// Whether its last days are led by "through".
    pub through: bool,
    /// Whether the start is led by "from".
    pub onward: bool,
    /// Whether its hours are those of each of its days: "Monday to Friday, 9 to 3".
    pub hours_each_day: bool,
    pub same_time: bool,
    pub same_end: bool,
    /// Whether its end is an arrival, whose zone is not the start's.
    pub arrives: bool,
    pub all_day: bool,
    pub free_slot: bool,
}

impl When {
    /// Reads the whole phrase, or declines.
    pub fn parse(phrase: &str, language: Language) -> Result<Self, WhenError> {
        Self::of(&Self::pieces(phrase, language)?.1).ok_or_else(|| WhenError::twice(phrase))
    }

    /// The tokens of a phrase and its mentions, if they leave no word over: in the `usual` language, or else in the
    /// phrase's own.
    pub fn pieces(phrase: &str, usual: Language) -> Result<(Vec<Token>, Vec<Mention>), WhenError> {
        const LONGEST: usize = 400;
        let in_its_own = || match Spoken::of(phrase, Language::ENGLISH) {
            Spoken::Known(own) if own != usual => Self::pieces_in(phrase, own),
            _ => None,
        };
        let found = (1..=LONGEST).contains(&phrase.len()).then(|| Self::pieces_in(phrase, usual).or_else(in_its_own));
        found.flatten().ok_or_else(|| WhenError::not_understood(phrase))
    }

    fn pieces_in(phrase: &str, language: Language) -> Option<(Vec<Token>, Vec<Mention>)> {
        let tokens = language.tokens(phrase);
        let found = mentions(&tokens, true);
        let is_filler = |token: &Token| {
            token.kind == Kind::Mark && ",.!?()|·⋅".contains(&token.word)
                || among!(token.word.as_str(), the my and but maybe perhaps say)
        };
        let read = |(at, token)| found.iter().any(|mention| mention.tokens.contains(&at)) || is_filler(token);
        // A minus sign is no range, and "-30 minutes" no length.
        (!found.is_empty() && !tokens[0].is("-") && tokens.iter().enumerate().all(read)).then_some((tokens, found))
    }

    /// The same times on other days.
    pub fn on(self, days: &Days) -> Self {
        let last = days.end.pred_opt().filter(|&last| last != days.start);
        Self { day: Day::on(days.start), last_day: last.map(Day::on).unwrap_or_default(), ..self }
    }

    /// The mentions as one, if none contradicts another.
    pub fn of<'m>(mentions: impl IntoIterator<Item = &'m Mention>) -> Option<Self> {
        let mut when = Self::default();
        let mut before: Option<&Mention> = None;
        for mention in mentions {
            // "Friday 10pm to 2am Saturday".
            let ends_range = mention.is_day()
                && matches!(mention.lead, Lead::None | Lead::Of)
                && !when.day.is_empty()
                && when.end.is_some()
                && before.is_some_and(|end| {
                    (end.is_clock() || matches!(end.piece, Piece::Zone(..))) && end.adjoins(mention)
                });
            match mention.piece {
                Piece::Day(day) if ends_range && when.day.merged(day).is_none() => {
                    when.last_day = when.last_day.merged(day)?
                }
                ref piece => when.add(mention.lead, piece)?,
            }
            when.through |= mention.through;
            when.arrives |= mention.arrives;
            before = Some(mention);
        }
        // One time of day is where a span of days begins or ends.
        when.hours_each_day &= when.end.is_some();
        Some(when)
    }

    fn add(&mut self, lead: Lead, piece: &Piece) -> Option<()> {
        self.between |= lead == Lead::Between;
        let closes = matches!(lead, Lead::To | Lead::Until | Lead::And);
        match *piece {
            Piece::Day(day) => self.add_day(lead, day),
            Piece::Bare(_, number) if closes && number > 0 && self.clock.is_none() && self.day.number.is_some() => {
                self.add_day(lead, Day { number: Some(number), ..Day::default() })
            }
            Piece::Clock(clock) | Piece::Bare(clock, _) => self.add_clock(lead, clock),
            // "9 in the morning to 5 in the afternoon": the end follows the start anyway.
            Piece::Part(_) if self.part.is_some() && self.end.is_some() => Some(()),
            Piece::Part(part) => {
                self.part_of_start |= self.end.is_none() && (self.clock.is_some() || part == Part::Morning);
                fill(&mut self.part, Some(part))
            }
            Piece::DayPart(day, part) => self.add_day(lead, day).and_then(|()| self.add(lead, &Piece::Part(part))),
            Piece::Stamp(day, clock, ref zone) => {
                self.add_day(lead, day).and_then(|()| self.add_clock(lead, clock))?;
                // The two ends of an interval are not hours on each of its days.
                self.hours_each_day = false;
                zone.iter().try_for_each(|zone| self.add_zone(zone, None))
            }
            Piece::Zone(ref zone, ref abbreviation) => self.add_zone(zone, abbreviation.clone()),
            Piece::Amount(amount) if lead == Lead::By => fill(&mut self.shift, Some(amount)),
            Piece::Amount(amount) if self.repeat.is_some() && amount.minutes == 0 => {
                fill(&mut self.lasts, Some(amount))
            }
            Piece::Amount(amount) => fill(&mut self.length, Some(amount)),
            Piece::Shift(amount) => fill(&mut self.shift, Some(amount)),
            Piece::Growth(amount) => fill(&mut self.growth, Some(amount)),
            Piece::Repeat(repeat) => {
                self.repeat = Some(self.repeat.map_or(Some(repeat), |held| held.merged(repeat))?);
                Some(())
            }
            Piece::Count(count) => fill(&mut self.count, Some(count)),
            Piece::Anchor(ref anchor) => fill(&mut self.anchor, Some(anchor.clone())),
            Piece::FreeSlot(length) => {
                self.free_slot = true;
                length.map_or(Some(()), |length| fill(&mut self.length, Some(length)))
            }
            Piece::SameTime | Piece::SameEnd | Piece::AllDay => {
                self.same_end |= *piece == Piece::SameEnd;
                self.same_time |= *piece == Piece::SameTime;
                self.all_day |= *piece == Piece::AllDay;
                Some(())
            }
        }
    }

    fn add_zone(&mut self, zone: &Zone, abbreviation: Option<String>) -> Option<()> {
        if self.end.is_some() && self.zone.as_ref().map_or(self.arrives, |first| first != zone) {
            return fill(&mut self.end_zone, Some(zone.clone()));
        }
        self.abbreviation = self.abbreviation.take().or(abbreviation);
        fill(&mut self.zone, Some(zone.clone()))
    }

    fn add_day(&mut self, lead: Lead, day: Day) -> Option<()> {
        if let (Some(Base::Stretch(amount)), Some(_)) = (day.base, self.repeat) {
            return fill(&mut self.lasts, Some(amount));
        }
        let closes = match lead {
            Lead::To | Lead::And => !self.day.is_empty(),
            Lead::Until | Lead::Ending => !self.day.is_empty() || self.repeat.is_some(),
            _ => !self.last_day.is_empty() && lead != Lead::From,
        };
        if matches!(lead, Lead::Before | Lead::After | Lead::From | Lead::By | Lead::Until) && !closes {
            self.day_bound = Some(lead);
        }
        self.hours_each_day |= closes && self.end.is_some() && self.clock.is_some() && self.repeat.is_none();
        match self.day.merged(day) {
            Some(merged) if !closes => self.day = merged,
            _ if closes => self.last_day = self.last_day.merged(day)?,
            _ => return None,
        }
        Some(())
    }

    fn add_clock(&mut self, lead: Lead, clock: Clock) -> Option<()> {
        let started = self.clock.is_some();
        self.onward |= !started && lead == Lead::From;
        self.hours_each_day |= !started && !self.last_day.is_empty() && self.repeat.is_none();
        let slot = match lead {
            _ if clock.hour > 24 => return None,
            Lead::Before | Lead::By => &mut self.before,
            Lead::After => &mut self.after,
            Lead::Ending => &mut self.end,
            Lead::Until if started || self.day_bound != Some(Lead::Until) || self.after.is_some() => &mut self.end,
            Lead::To | Lead::And if started => &mut self.end,
            _ if started && !self.last_day.is_empty() && self.repeat.is_none() => &mut self.end,
            _ => &mut self.clock,
        };
        fill(slot, Some(clock))
    }
}
