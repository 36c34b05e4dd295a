//! From stored components to the occurrences in a window.

use super::{
    Occurrence, Person,
    ical::{
        clock::Clocks,
        document::digest,
        fields::{Fields, listed},
        guests::Owner,
        rule::Budget,
        series::{self, Series},
    },
};
use crate::{Result, when::Window};

/// Each occurrence of a series copies its event's text, which costs a step of the [`Budget`] for this many bytes.
const BYTES_PER_STEP: usize = 32;

/// What keeping one busy period costs of it.
const PERIOD_COST: usize = 30;

pub type Wanted<'a> = &'a dyn Fn(&str, &[Person]) -> bool;

/// One search, as it goes through the events.
pub struct Search<'a> {
    window: Window,
    wanted: Wanted<'a>,
    owner: &'a Owner,
    budget: Budget,
    pub found: Vec<Occurrence>,
}

impl<'a> Search<'a> {
    pub fn new(window: Window, wanted: Wanted<'a>, owner: &'a Owner) -> Self {
        Self { window, wanted, owner, budget: Budget::default(), found: Vec::new() }
    }

    /// Goes through the `VEVENT`s of one UID.
    pub fn visit<'b>(
        &mut self,
        uid: &str,
        blocks: impl Iterator<Item = &'b [u8]>,
        clocks: &Clocks,
        read_only: bool,
    ) -> Result<()> {
        let (events, sizes): (Vec<_>, Vec<_>) = blocks.map(|block| (Fields::read(block), block.len())).unzip();
        let label = |event: &Fields| {
            let (title, people) = (event.text("SUMMARY").unwrap_or_default(), self.owner.company(event));
            (!event.says("STATUS", "CANCELLED") && (self.wanted)(&title, &people)).then_some((title, people))
        };
        let labels: Vec<_> = events.iter().map(label).collect();
        if labels.iter().all(Option::is_none) {
            return Ok(());
        }
        let series = Series::read(&events, clocks)?;
        for instance in series.instances(&self.window, &mut self.budget)? {
            let event = &events[instance.index];
            let Some((title, people)) = &labels[instance.index] else { continue };
            if !instance.span.touches(&self.window, clocks.zone) {
                continue;
            }
            if series.repeats() {
                self.budget.spend(sizes[instance.index] / BYTES_PER_STEP)?;
            }
            let declined = self.owner.has_declined(event);
            self.found.push(Occurrence {
                uid: uid.to_owned(),
                title: title.clone(),
                span: instance.span,
                zone: instance.zone,
                people: people.clone(),
                location: event.text("LOCATION"),
                notes: event.text("DESCRIPTION"),
                recurrence_id: series.repeats().then_some(instance.id),
                busy: !declined && !event.says("TRANSP", "TRANSPARENT"),
                read_only,
                private: event.is_private(),
                role: self.owner.role(event),
                declined,
                mails: self.owner.may_mail(event),
            });
        }
        Ok(())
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
