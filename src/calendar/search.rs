//! From stored components to the occurrences in a window.

use super::{
    Occurrence, Person,
    ical::{
        alarm,
        budget::Budget,
        clocks::Clocks,
        fields::Fields,
        guests::{self, Owner},
        series::{self, Series},
        text::digest,
        timing::listed,
    },
};
use crate::{
    Result,
    action::Response,
    when::{Span, Window},
};

/// Each occurrence of a series copies its event's text, which costs a step of the [`Budget`] for this many bytes.
const BYTES_PER_STEP: usize = 32;

/// What keeping one busy period costs of it.
const PERIOD_COST: usize = 30;

/// Where programs keep an event's link.
const LINKS: [&str; 4] = ["URL", "CONFERENCE", "X-GOOGLE-CONFERENCE", "X-MICROSOFT-SKYPETEAMSMEETINGURL"];

pub type Wanted<'a> = &'a dyn Fn(&str, &[Person]) -> bool;

/// A further test, of all an event's text.
#[derive(Clone, Copy)]
pub enum TextTest<'a> {
    /// Of its title, place, notes, link and guests.
    Read(&'a dyn Fn(&str) -> bool),
    /// Of its unfolded lines, which is far quicker.
    Raw(&'a dyn Fn(&[u8]) -> bool),
}

/// One search, as it goes through the events.
pub struct Search<'a> {
    window: Window,
    wanted: Wanted<'a>,
    pub test: Option<TextTest<'a>>,
    pub owner: &'a Owner,
    budget: Budget,
    pub found: Vec<Occurrence>,
}

impl<'a> Search<'a> {
    pub fn new(window: Window, wanted: Wanted<'a>, owner: &'a Owner) -> Self {
        Self { window, wanted, test: None, owner, budget: Budget::default(), found: Vec::new() }
    }

    /// Goes through the `VEVENT`s of one UID.
    pub fn visit<'b>(
        &mut self,
        uid: &str,
        blocks: impl Iterator<Item = &'b [u8]>,
        clocks: &Clocks,
        read_only: bool,
    ) -> Result<()> {
        let blocks: Vec<_> = blocks.collect();
        if let Some(TextTest::Raw(test)) = self.test
            && !blocks.iter().any(|block| passes_unfolded(block, test))
        {
            return Ok(());
        }
        let events: Vec<_> = blocks.iter().map(|block| Fields::read(block)).collect();
        let label = |event: &Fields| {
            let (title, people) = (event.text("SUMMARY").unwrap_or_default(), self.owner.company(event));
            let is_wanted = (self.wanted)(&title, &people)
                && !matches!(self.test, Some(TextTest::Read(test)) if !test(&all_text(event)));
            (is_wanted && !event.says("STATUS", "CANCELLED")).then_some((title, people))
        };
        let mut labels: Vec<_> = events.iter().map(label).collect();
        if labels.iter().all(Option::is_none) {
            return Ok(());
        }
        let series = Series::read(&events, clocks)?;
        let rule = series.master.as_ref().and_then(|master| events[master.index].get("RRULE"));
        // Where in `found` each event's first occurrence is, of which the later ones are copies.
        let mut firsts = vec![None::<usize>; events.len()];
        for instance in series.instances(&self.window, &mut self.budget)? {
            let index = instance.index;
            if !instance.span.touches(&self.window, clocks.zone) {
                continue;
            }
            let event = match (firsts[index], labels[index].take()) {
                (Some(first), _) => self.found[first].clone(),
                (_, Some((title, people))) => Occurrence {
                    people,
                    read_only,
                    rule: rule.map(|rule| rule.value().to_owned()),
                    reminders: alarm::reminders(blocks[index]),
                    ..self.details(&events[index], Occurrence::new(uid.to_owned(), title, instance.span), clocks)
                },
                _ => continue,
            };
            if series.repeats() {
                self.budget.spend(blocks[index].len() / BYTES_PER_STEP)?;
            }
            firsts[index] = Some(self.found.len());
            let (span, zone, recurrence_id) = (instance.span, instance.zone, series.repeats().then_some(instance.id));
            self.found.push(Occurrence { span, zone, recurrence_id, ..event });
        }
        Ok(())
    }

    fn details(&self, event: &Fields, bare: Occurrence, clocks: &Clocks) -> Occurrence {
        let zone_of = |name| event.get(name)?.param("TZID");
        let lands_elsewhere = matches!(bare.span, Span::Timed { .. }) && zone_of("DTEND") != zone_of("DTSTART");
        let end = lands_elsewhere.then(|| event.time("DTEND", clocks, None).ok()?).flatten();
        let (role, answer) = (self.owner.role(event), self.owner.answer(event));
        let optional = self.owner.others(event, |line| line.param_is("ROLE", guests::OPTIONAL).then_some(()));
        Occurrence {
            end_zone: end.and_then(|end| end.place().cloned()),
            optional: optional.into_iter().map(|(guest, ())| guest).collect(),
            answers: self.owner.others(event, guests::response),
            comments: self.owner.others(event, |line| line.param(guests::COMMENT).map(String::from)),
            location: event.text("LOCATION"),
            notes: event.text("DESCRIPTION"),
            link: LINKS.iter().find_map(|name| event.get(name)).map(|link| link.value().to_owned()),
            busy: answer != Some(Response::Declined) && !event.says("TRANSP", "TRANSPARENT"),
            private: event.is_private(),
            tentative: event.says("STATUS", "TENTATIVE"),
            // An organizer is often listed as having accepted.
            answer: answer.filter(|&answer| role.organizer().is_some() || answer == Response::Declined),
            role,
            mails: self.owner.may_mail(event),
            ..bare
        }
    }

    /// Goes through a `VFREEBUSY`, whose periods are events that cannot be changed.
    pub fn visit_busy_times(&mut self, block: &[u8], clocks: &Clocks) -> Result<()> {
        const TITLE: &str = "Busy";
        let times = Fields::read(block);
        let is_wanted = (self.wanted)(TITLE, &[]);
        for line in times.lists("FREEBUSY")?.filter(|line| is_wanted && !line.param_is("FBTYPE", "FREE")) {
            for (start, length) in listed(line, clocks, None)? {
                let span = series::span(&start, length.unwrap_or_default());
                if span.touches(&self.window, clocks.zone) {
                    self.budget.spend(PERIOD_COST)?;
                    let uid = digest(format!("{span:?}").as_bytes());
                    self.found.push(Occurrence { read_only: true, ..Occurrence::new(uid, TITLE.into(), span) });
                }
            }
        }
        Ok(())
    }
}

fn passes_unfolded(block: &[u8], test: &dyn Fn(&[u8]) -> bool) -> bool {
    let is_folded = || memchr::memchr_iter(b'\n', block).any(|end| matches!(block.get(end + 1), Some(b' ' | b'\t')));
    test(block) || is_folded() && super::ical::text::lines(block).any(|line| test(&line.unfolded()))
}

fn all_text(event: &Fields) -> String {
    let names = ["SUMMARY", "LOCATION", "DESCRIPTION", "URL", "ATTENDEE", "ORGANIZER"];
    names.iter().flat_map(|name| event.all(name)).map(|line| line.text() + "\n").collect()
}
