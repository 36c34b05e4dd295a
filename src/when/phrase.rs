//! A whole time phrase: its mentions put together, and the dates and times that they mean.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};

use super::{
    Amount, Anchor, Clock, Context, DAY, Day, Days, Lead, Local, Mention, Minutes, Part, Piece, Repeat, Zone,
    day::{Base, fill},
    grammar::zone_abbreviation,
    mentions, minutes_of, one_day,
};
use crate::words::{Kind, Token, among, tokenize};

/// Why a phrase gives no time.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum WhenError {
    /// These words are not a time that the grammar knows.
    #[error("I do not understand {0:?} as a time")]
    NotUnderstood(String),
    /// The words are understood, but name no single time.
    #[error("{0}")]
    Unclear(String),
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
    /// Whether the start is led by "from".
    pub onward: bool,
    /// Whether its hours are those of each of its days: "Monday to Friday, 9 to 3".
    pub hours_each_day: bool,
    pub same_time: bool,
    pub all_day: bool,
    pub free_slot: bool,
}

/// A start and an end on the wall clock of the phrase's zone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Wall {
    pub start: NaiveDateTime,
    pub end: Option<NaiveDateTime>,
}

pub(crate) fn at(day: NaiveDate, minutes: Minutes) -> NaiveDateTime {
    day.and_time(NaiveTime::MIN) + TimeDelta::minutes(minutes)
}

impl When {
    /// Reads the whole phrase, or declines.
    pub fn parse(phrase: &str) -> Result<Self, WhenError> {
        const LONGEST: usize = 400;
        let not_understood = || WhenError::NotUnderstood(phrase.trim().chars().take(80).collect());
        if phrase.len() > LONGEST {
            return Err(not_understood());
        }
        let tokens = tokenize(phrase);
        let found = mentions(&tokens, true);
        let is_filler = |token: &Token| {
            token.kind == Kind::Mark && ",.!?()".contains(&token.word)
                || among!(token.word.as_str(), the my and but maybe perhaps say)
        };
        let read = |(at, token)| found.iter().any(|mention| mention.tokens.contains(&at)) || is_filler(token);
        // A minus sign is no range, and "-30 minutes" no length.
        if found.is_empty() || tokens[0].is("-") || !tokens.iter().enumerate().all(read) {
            return Err(not_understood());
        }
        let twice = || WhenError::Unclear(format!("{:?} names more than one time", phrase.trim()));
        let abbreviation = tokens.iter().map(|token| &token.word).find(|word| zone_abbreviation(word).is_some());
        Ok(Self { abbreviation: abbreviation.cloned(), ..Self::of(&found).ok_or_else(twice)? })
    }

    /// The same times on other days.
    pub fn on(self, days: &Days) -> Self {
        let last = days.end.pred_opt().filter(|&last| last != days.start);
        Self { day: Day::on(days.start), last_day: last.map(Day::on).unwrap_or_default(), ..self }
    }

    /// The mentions as one, if none contradicts another.
    pub fn of<'m>(mentions: impl IntoIterator<Item = &'m Mention>) -> Option<Self> {
        let mut when = Self::default();
        mentions.into_iter().try_for_each(|mention| when.add(mention.lead, &mention.piece))?;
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
            Piece::Part(part) => fill(&mut self.part, Some(part)),
            Piece::DayPart(day, part) => self.add_day(lead, day).and_then(|()| self.add(lead, &Piece::Part(part))),
            Piece::Stamp(day, clock, ref zone) => {
                fill(&mut self.zone, zone.clone())?;
                self.add_day(lead, day).and_then(|()| self.add_clock(lead, clock))
            }
            Piece::Zone(ref zone) => fill(&mut self.zone, Some(zone.clone())),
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
            Piece::SameTime | Piece::AllDay | Piece::FreeSlot => {
                self.same_time |= *piece == Piece::SameTime;
                self.all_day |= *piece == Piece::AllDay;
                self.free_slot |= *piece == Piece::FreeSlot;
                Some(())
            }
        }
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
            // "Friday 10pm to 2am Saturday".
            _ if closes || self.end.is_some() && lead == Lead::None => self.last_day = self.last_day.merged(day)?,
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

    /// The context as it is in the phrase's own zone.
    pub fn context(&self, context: &Context) -> Context {
        let day_first = Some(context.day_first());
        let preferences = super::Preferences { day_first, ..context.preferences };
        // In Dublin "IST" is Irish, and in Phoenix "MST" has no summer time.
        let is_own = |said: &String| {
            let seasons = [context.now, context.now + TimeDelta::weeks(26)];
            said != "gmt" && seasons.iter().any(|&then| context.zone.abbreviation(then).eq_ignore_ascii_case(said))
        };
        let other =
            self.zone.clone().filter(|zone| zone.name().is_none() || !self.abbreviation.as_ref().is_some_and(is_own));
        Context { zone: other.unwrap_or_else(|| context.zone.clone()), preferences, now: context.now }
    }

    /// The start and the end as times of day. `suggest` is what other words say about a bare hour.
    pub fn times(&self, suggest: Option<Part>) -> Result<Option<(Minutes, Option<Minutes>)>, WhenError> {
        let Some(clock) = self.clock else { return Ok(None) };
        let start = match self.end {
            // "4 to 5:30pm" and "11-1 in the afternoon" share the end's half of the day.
            Some(end)
                if !clock.exact
                    && (self.last_day.is_empty() || self.hours_each_day)
                    && (end.exact || self.part == Some(Part::Afternoon)) =>
            {
                clock.last_before(end.settle(self.part, None))
            }
            // "7 to 9" ends in the evening, and "7 to 3" is a working day.
            Some(end) if !clock.exact && self.part.is_none() && (5..8).contains(&clock.hour) && end.hour <= 5 => {
                clock.readings()[0]
            }
            _ => clock.settle(self.part, suggest),
        };
        let contradicts = match self.part {
            Some(Part::Morning) => start > DAY / 2 && self.end.is_none(),
            Some(Part::Afternoon | Part::Evening) => start < DAY / 2 && self.end.is_none(),
            Some(Part::Night) => (5 * 60..DAY / 2).contains(&start),
            _ => false,
        };
        if contradicts {
            return Err(WhenError::Unclear("that time is not in that part of the day".into()));
        }
        Ok(Some((start, self.end.map(|end| end.next_after(start)))))
    }

    /// The days that the phrase covers, if it names any.
    pub fn days(&self, context: &Context, event: Option<NaiveDate>) -> Result<Option<Days>, WhenError> {
        self.days_from(context, context.today(), event)
    }

    fn days_from(
        &self,
        context: &Context,
        earliest: NaiveDate,
        event: Option<NaiveDate>,
    ) -> Result<Option<Days>, WhenError> {
        if self.day.is_empty() {
            return Ok(None);
        }
        // "The 3rd to the 5th of May".
        let shared = Day { month: self.last_day.month, year: self.last_day.year, ..Day::default() };
        let first =
            self.day.merged(shared).filter(|_| self.day.is_bare_number() && self.repeat.is_none()).unwrap_or(self.day);
        let days = first.resolve(context, earliest, event)?;
        if self.last_day.is_empty() || self.repeat.is_some() {
            return Ok(Some(days));
        }
        let end = self.last_day.resolve(context, days.start, event)?.end;
        if end <= days.start {
            return Err(WhenError::Unclear("that ends before it starts".into()));
        }
        Ok(Some(days.start..end))
    }

    /// The one start that the phrase names, on the clock of `context`; none if it lacks a time or a single day.
    pub fn wall(
        &self,
        context: &Context,
        suggest: Option<Part>,
        event: Option<NaiveDate>,
    ) -> Result<Option<Wall>, WhenError> {
        let (now, today) = (context.wall(), context.today());
        if let Some(offset) = self.day.offset.filter(|offset| offset.minutes != 0 || *offset == Amount::ZERO) {
            let days = self.days(context, event)?.filter(|_| self.clock.is_none());
            let from = days.map(|days| context.zone.instant(at(days.start, minutes_of(now.time()))));
            return Ok(from
                .map(|from| Wall { start: context.zone.wall(from + TimeDelta::minutes(offset.minutes)), end: None }));
        }
        let Some((start, end)) = self.times(suggest)? else { return Ok(None) };
        let is_today = self.day.is_empty() || self.day.base == Some(Base::Today(0));
        if start == DAY && self.part.is_none() && self.end.is_none() && !is_today {
            return Err(WhenError::Unclear("midnight could begin that day or end it; say 12am, or \"night\"".into()));
        }
        let passed =
            at(today, start) < now.with_second(0).unwrap_or(now) - TimeDelta::nanoseconds(now.nanosecond().into());
        let next = if passed { today + TimeDelta::days(1) } else { today };
        let earliest = if self.day.is_bare_weekday() { next } else { today };
        let mut days = self.days_from(context, earliest, event)?.unwrap_or_else(|| one_day(event.unwrap_or(next)));
        if let Some(repeat) = self.repeat {
            let from =
                if self.day.is_empty() || days != one_day(days.start) { days.start.max(next) } else { days.start };
            days = one_day(repeat.first_from(from).unwrap_or(from));
        }
        let last = days.end - TimeDelta::days(1);
        let end = match (self.end, end) {
            _ if last == days.start => end.map(|end| at(last, end)),
            (Some(clock), _) if !self.last_day.is_empty() => Some(at(last, clock.settle(None, None))),
            _ => return Ok(None),
        };
        Ok(Some(Wall { start: at(days.start, start), end }))
    }
}

/// The instant of a time that someone asked for. One that a clock change skips or repeats is a question.
pub(crate) fn instant(wall: NaiveDateTime, zone: &Zone) -> Result<chrono::DateTime<chrono::Utc>, WhenError> {
    let unclear = |what| Err(WhenError::Unclear(format!("{} {what}", wall.format("%-I:%M %P on %B %-d, %Y"))));
    match zone.local(wall) {
        Local::Once(instant) => Ok(instant),
        Local::Skipped(_) => unclear(format!("does not exist in {zone}: the clocks go forward")),
        Local::Twice(..) => unclear(format!("happens twice in {zone}: the clocks go back")),
    }
}
