//! Times broken into single facts, so that "Friday at 3" and "2027-03-12T15:00" can be compared.

use chrono::Timelike;

use crate::{
    read::message::Message,
    when::{Amount, Anchor, Base, Clock, Context, Day, Lead, Mention, Part, Piece, When, Zone, at},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Fact {
    Day(Day),
    Clock(Clock),
    Part(Part),
    Zone(Zone),
    Amount(Amount),
    Shift(Amount),
    Growth(Amount),
    Other(Piece),
}

/// A fact of the message, and the mention that gives it.
pub(super) struct Said<'a> {
    pub fact: Fact,
    pub time: &'a Mention,
}

impl Fact {
    /// Whether both answer the same question, such as "which day?"
    pub fn is_like(&self, other: &Self) -> bool {
        let is_measure = |fact: &Self| matches!(fact, Self::Amount(_) | Self::Shift(_) | Self::Growth(_));
        match (self, other) {
            (Self::Other(one), Self::Other(other)) => std::mem::discriminant(one) == std::mem::discriminant(other),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other) || is_measure(self) && is_measure(other),
        }
    }
}

/// Where a step `reminds`, "10 minutes before tomorrow's demo" is a length and the demo's day.
pub(super) fn said<'a>(text: &'a Message<'a>, reminds: bool, context: &Context) -> Vec<Said<'a>> {
    let facts = |time: &'a Mention| {
        let facts = match &time.piece {
            Piece::Anchor(Anchor { gap: Some(gap), times, .. }) if reminds => {
                times.iter().flat_map(|own| facts(own, text, context)).chain([Fact::Amount(*gap)]).collect()
            }
            Piece::Day(Day { base: Some(Base::Event(-1)), .. }) if reminds => vec![Fact::Amount(Amount::days(1))],
            _ => facts(time, text, context),
        };
        facts.into_iter().map(move |fact| Said { fact, time })
    };
    text.times.iter().flat_map(facts).collect()
}

/// The facts of one mention. An ISO time is put on the clock of the zone that the message names, or else the user's.
pub(super) fn facts(time: &Mention, text: &Message<'_>, context: &Context) -> Vec<Fact> {
    match time.piece.clone() {
        Piece::Day(day) => vec![Fact::Day(day)],
        Piece::Clock(clock) | Piece::Bare(clock, _) => vec![Fact::Clock(clock)],
        Piece::Part(part) => vec![Fact::Part(part)],
        Piece::DayPart(day, part) => vec![Fact::Day(day), Fact::Part(part)],
        Piece::Zone(zone, _) => vec![Fact::Zone(zone)],
        Piece::Amount(amount) => vec![Fact::Amount(amount)],
        Piece::Shift(amount) => vec![Fact::Shift(amount)],
        Piece::Growth(amount) => vec![Fact::Growth(amount)],
        Piece::Stamp(day, clock, zone) => {
            let Some(date) = day.date() else { return vec![Fact::Day(day), Fact::Clock(clock)] };
            let instant = zone.as_ref().unwrap_or(&context.zone).instant(at(date, clock.readings()[0]));
            // Of two zones, the first is that of a start and the last that of an end.
            let mut zones = text.times.iter().filter(|time| matches!(time.piece, Piece::Zone(..)));
            let named = if matches!(time.lead, Lead::To | Lead::Until) { zones.next_back() } else { zones.next() };
            let there = When::of(named).unwrap_or_default();
            let wall = there.context(context).zone.wall(instant);
            let clock = Clock::exact(wall.hour().into(), wall.minute().into());
            [Fact::Day(Day::on(wall.date())), Fact::Clock(clock)]
                .into_iter()
                .chain(there.zone.map(Fact::Zone))
                .collect()
        }
        other => vec![Fact::Other(other)],
    }
}
