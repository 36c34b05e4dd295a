//! Time that suits several people.

use std::sync::Arc;

use chrono::{Datelike, TimeDelta};

use super::{Audience, free, scene::Scene};
use crate::{
    calendar::{Availability, Person},
    language::say,
    when::Window,
};

/// Where no time suits all, so many of the best are offered.
const BEST: usize = 3;

/// Some other people, and what is known of their time in some days.
pub(super) struct Group {
    pub members: Vec<Member>,
}

pub(super) struct Member {
    pub person: Person,
    pub known: Arc<Availability>,
    /// When they are busy or not at work, by start.
    pub away: Vec<Window>,
}

impl Group {
    /// The time of `people` within `frames`.
    pub fn of(people: &[Person], frames: &[Window], scene: &Scene<'_>) -> Self {
        let whole = free::extent(frames).unwrap_or(scene.context.now..scene.context.now + TimeDelta::minutes(1));
        let member = |person: &Person| {
            let known = scene.agenda.availability(person, &whole);
            let mut away = [known.busy.clone().unwrap_or_default(), off_hours(&known, &whole, scene)].concat();
            away.sort_by_key(|time| time.start);
            Member { person: person.clone(), known, away }
        };
        Self { members: people.iter().map(member).collect() }
    }

    /// Those whose busy times are known.
    pub fn seen(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.known.busy.is_some())
    }

    /// "I cannot see Bo's time", if anyone's cannot be.
    pub fn unseen(&self, audience: Audience<'_>) -> Option<String> {
        let unseen = self.members.iter().filter(|member| member.known.busy.is_none());
        let names = audience.people(unseen.map(|member| &member.person));
        (!names.is_empty()).then(|| say!(audience.language, cannot_see, names))
    }

    /// What is left of `gaps` that suits them all.
    pub fn within(&self, gaps: Vec<Window>, length: TimeDelta) -> Vec<Window> {
        self.members.iter().fold(gaps, |gaps, member| free::without(&gaps, &member.away, length))
    }

    /// The times in `gaps` that most of them can make, earliest first, each with those who cannot.
    pub fn best(&self, gaps: &[Window], length: TimeDelta) -> Vec<(Window, Vec<&Person>)> {
        let own: Vec<_> = self.members.iter().map(|member| free::without(gaps, &member.away, length)).collect();
        // The most people are free at a moment when one of them becomes so.
        let mut starts: Vec<_> = own.iter().flatten().map(|gap| gap.start).collect();
        starts.sort();
        starts.dedup();
        let missing = |time: &Window| {
            let fits = |gaps: &[Window]| {
                gaps[..gaps.partition_point(|gap| gap.start <= time.start)]
                    .last()
                    .is_some_and(|gap| gap.end >= time.end)
            };
            self.members
                .iter()
                .zip(&own)
                .filter(|(_, gaps)| !fits(gaps))
                .map(|(member, _)| &member.person)
                .collect::<Vec<_>>()
        };
        let mut times: Vec<_> =
            starts.into_iter().map(|start| start..start + length).map(|time| (time.clone(), missing(&time))).collect();
        // Someone whose time is unknown is not known to make any.
        times.retain(|(_, missing)| missing.len() < self.seen().count());
        times.sort_by_key(|(_, missing)| missing.len());
        times.truncate(BEST);
        times.sort_by_key(|(time, _)| time.start);
        times
    }
}

/// The nights and weekends of someone whose zone or hours are known. What is not known is taken to be like the user's.
fn off_hours(known: &Availability, window: &Window, scene: &Scene<'_>) -> Vec<Window> {
    let is_like_the_user = known.hours.is_none() && known.zone.as_ref().is_none_or(|zone| zone == scene.zone());
    if is_like_the_user {
        return Vec::new();
    }
    let (zone, preferences) = (known.zone.as_ref().unwrap_or(scene.zone()), scene.context.preferences);
    let (opens, closes) = known.hours.unwrap_or((preferences.work_starts, preferences.work_ends));
    let days = zone.wall(window.start).date().iter_days().take_while(|&day| zone.midnight(day) < window.end);
    let at_work: Vec<_> = days
        .filter(|day| day.weekday().number_from_monday() <= 5)
        .map(|day| zone.instant(day.and_time(opens))..zone.instant(day.and_time(closes)))
        .collect();
    free::without(std::slice::from_ref(window), &at_work, TimeDelta::zero())
}
