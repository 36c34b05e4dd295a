//! The `VEVENT`s of one UID while they are being edited.

use chrono::{DateTime, Datelike, TimeDelta, Utc};
use uuid::Uuid;

use super::{
    event::{Editor, fields, zone_id},
    gone, refuse,
    repeat::set_rule,
};
use crate::{
    Result,
    action::Scope,
    calendar::{
        NewEvent, Occurrence, Patch, Role, Write,
        ical::{
            budget::Budget,
            component::Component,
            document::{HEAD, TAIL},
            series::{Instance, Series},
            stamp::Form,
            text, vtimezone,
        },
        imip,
        store::Resource,
    },
    when::{Span, Zone},
};

/// A UID's events, as they will be.
pub struct Draft<'a> {
    /// The UID.
    pub uid: String,
    /// The events. None are left if it is cancelled.
    pub events: Vec<Component>,
    /// How to change them.
    pub editor: Editor<'a>,
    /// The name of its calendar, unless that is the main one.
    pub calendar: Option<String>,
    /// Where it is stored, unless it is new.
    resource: Option<&'a Resource>,
    /// The zones that edits may have brought in, each with the first year in which it is needed.
    new_zones: Vec<(Zone, i32)>,
}

impl<'a> Draft<'a> {
    /// A stored event.
    pub fn open(uid: &str, resource: &'a Resource, editor: Editor<'a>) -> Result<Self> {
        let document = &resource.document;
        let mut lines = document.blocks_of(uid).flat_map(text::lines);
        if lines.any(|line| str::from_utf8(&line.unfolded()).is_err()) {
            return Err(refuse(format!(
                "its text is not UTF-8, and would be garbled; save {} as UTF-8",
                document.source
            )));
        }
        Ok(Self { resource: Some(resource), ..Self::new(uid, document.components(uid), editor) })
    }

    /// Events that are not stored yet.
    pub fn new(uid: &str, events: Vec<Component>, editor: Editor<'a>) -> Self {
        Self { uid: uid.to_owned(), events, editor, calendar: None, resource: None, new_zones: Vec::new() }
    }

    /// Gives all its events to the calendar of this name, or with an empty one to the main calendar.
    pub fn hand_over(&mut self, calendar: &str) -> Self {
        let calendar = Some(calendar.to_owned()).filter(|name| !name.is_empty());
        Self { calendar, ..Self::new(&self.uid, std::mem::take(&mut self.events), self.editor) }
    }

    /// Whether it is the event of this UID in `resource`.
    pub fn is(&self, uid: &str, resource: &Resource) -> bool {
        self.uid == uid && self.resource.is_some_and(|own| own.href == resource.href)
    }

    /// A new event.
    pub fn create(new: &NewEvent, editor: Editor<'a>) -> Result<Self> {
        let first = &new.first;
        if first.uid.is_empty() || first.uid.contains(char::is_control) || first.uid.trim() != first.uid {
            return Err(refuse("a new event needs a UID of one plain line"));
        }
        let mut event = Component::new("VEVENT");
        event.add(&format!("UID:{}", first.uid));
        editor.stamp(&mut event, 0);
        let mut draft = Self { calendar: first.calendar.clone(), ..Self::new(&first.uid, vec![event], editor) };
        draft.set_span(0, first.span, &new.zone, first.rule.is_some())?;
        let event = &mut draft.events[0];
        if let (Some(zone), Span::Timed { end, .. }) = (&first.end_zone, first.span) {
            event.set(&editor.time_in(zone, false).at(end).line("DTEND"));
            draft.new_zones.push((zone.clone(), end.min(editor.now).year()));
        }
        first.rule.iter().try_for_each(|rule| set_rule(event, rule))?;
        editor.set_details(event, &Patch::giving(first))?;
        Ok(draft)
    }

    /// The series as it now stands.
    pub fn series(&self) -> Result<Series> {
        Series::read(&self.events.iter().map(fields).collect::<Vec<_>>(), &self.editor.clocks)
    }

    /// Changes as much as `scope` says. If that splits the series, the later part is returned.
    pub fn update(&mut self, occurrence: &Occurrence, scope: Scope, patch: &Patch) -> Result<Option<Self>> {
        let series = self.series()?;
        let instance = self.find(&series, occurrence)?.ok_or_else(gone)?;
        if scope == Scope::This || !series.repeats() {
            let index = self.single_out(&series, &instance)?;
            let (zone, rule) = (self.editor.clocks.zone, patch.rule.as_deref().filter(|_| !series.repeats()));
            // A rule in UTC would drift when the clocks change.
            if rule.is_some() && series.master.as_ref().is_some_and(|master| master.start.form == Form::Utc) {
                ["DTSTART", "DTEND"].into_iter().for_each(|name| self.events[index].remove(name));
            }
            if let Some(span) = patch.span.or(rule.map(|_| instance.span)) {
                self.set_span(index, span, zone, rule.is_some())?;
            }
            rule.into_iter().try_for_each(|rule| set_rule(&mut self.events[index], rule))?;
            self.editor.set_details(&mut self.events[index], patch)?;
            return Ok(None);
        }
        let mut rest = None;
        if scope == Scope::Following && self.has_any_before(&series, instance.id)? {
            let later = Self::new(&Uuid::new_v4().to_string(), self.events.clone(), self.editor);
            let later = rest.insert(Self { calendar: self.calendar.clone(), ..later });
            later.begin_at(instance.id)?;
            self.end_before(instance.id)?;
        }
        let changed = rest.as_mut().unwrap_or(self);
        match (&patch.rule, patch.span.unwrap_or(instance.span)) {
            (Some(rule), first) => changed.repeat(instance.id, first, rule)?,
            (None, span) if span != instance.span => changed.shift(&instance, span)?,
            _ => {}
        }
        changed.events.iter_mut().try_for_each(|event| changed.editor.set_details(event, patch))?;
        Ok(rest)
    }

    /// Removes as much as `scope` says.
    pub fn cancel(&mut self, occurrence: &Occurrence, scope: Scope) -> Result<()> {
        let series = self.series()?;
        match (occurrence.recurrence_id.filter(|_| series.repeats()), scope) {
            (None, _) | (_, Scope::Series) => self.events.clear(),
            (Some(id), Scope::Following) if !self.has_any_before(&series, id)? => self.events.clear(),
            (Some(id), Scope::Following) => self.end_before(id)?,
            (Some(id), Scope::This) => {
                self.find(&series, occurrence)?.ok_or_else(gone)?;
                if let Some(master) = &series.master {
                    self.events[master.index].add(&master.start.at(id).line("EXDATE"));
                }
                // An override for this and future occurrences still has the others to describe.
                if series.master.is_none() || !series.overrides.get(&id).is_some_and(|part| part.and_future) {
                    self.keep_overrides(&series, |own| own != id)?;
                }
                if self.is_used_up()? {
                    self.events.clear();
                }
            }
        }
        Ok(())
    }

    /// The occurrence, if it is still when it was.
    fn find(&self, series: &Series, occurrence: &Occurrence) -> Result<Option<Instance>> {
        let start = occurrence.span.window(self.editor.clocks.zone).start;
        let instances = series.instances(&(start..start + TimeDelta::seconds(1)), &mut Budget::default())?;
        Ok(instances.into_iter().find(|instance| match occurrence.recurrence_id {
            Some(id) => id == instance.id,
            None => !series.repeats(),
        }))
    }

    /// As [`Draft::single_out`], for an occurrence.
    pub fn override_for(&mut self, occurrence: &Occurrence) -> Result<usize> {
        let series = self.series()?;
        self.single_out(&series, &self.find(&series, occurrence)?.ok_or_else(gone)?)
    }

    /// The place of the `VEVENT` that describes only `instance`, which is added if there is none.
    fn single_out(&mut self, series: &Series, instance: &Instance) -> Result<usize> {
        let master = match (series.overrides.get(&instance.id), &series.master) {
            (Some(part), Some(_)) if part.and_future => {
                return Err(refuse("this occurrence also sets the later ones; change it in the program that made it"));
            }
            (None, Some(master)) if series.repeats() => master,
            _ => return Ok(instance.index),
        };
        let mut event = self.events[instance.index].clone();
        ["RRULE", "RDATE", "EXDATE", "EXRULE"].into_iter().for_each(|name| event.remove(name));
        event.set(&master.start.at(instance.id).line("RECURRENCE-ID"));
        self.editor.set_span(&mut event, instance.span, &master.start)?;
        if self.events[master.index].get("UID").is_none() {
            self.events[master.index].add(&format!("UID:{}", self.uid));
        }
        self.events.push(event);
        Ok(self.events.len() - 1)
    }

    fn set_span(&mut self, index: usize, span: Span, zone: &Zone, repeats: bool) -> Result<()> {
        let year = span.window(zone).start.min(self.editor.now).year();
        self.new_zones.push((zone.clone(), year));
        self.editor.reschedule(&mut self.events[index], span, &self.editor.time_in(zone, repeats))
    }

    /// Removes the overrides of the starts that `keep` does not pass.
    pub fn keep_overrides(&mut self, series: &Series, keep: impl Fn(DateTime<Utc>) -> bool) -> Result<()> {
        for event in std::mem::take(&mut self.events) {
            if series.id_of(&fields(&event), &self.editor.clocks)?.is_none_or(|id| keep(id.instant)) {
                self.events.push(event);
            }
        }
        Ok(())
    }

    /// The write that stores this draft, unless nothing has changed.
    pub fn to_write(&self) -> Option<Write> {
        let document = self.editor.clocks.document;
        let stored = self.resource.map(|resource| resource.document.components(&self.uid)).unwrap_or_default();
        if stored == self.events {
            return None;
        }
        let mut events = self.events.clone();
        for event in &mut events {
            if event.get("UID").is_none_or(|uid| uid.value() != self.uid) {
                event.set(&format!("UID:{}", self.uid));
            }
            if !stored.contains(event) {
                // Only the organizer makes a new revision (RFC 5546, 2.1.4).
                let is_guest = matches!(self.editor.owner.role(&fields(event)), Role::Guest(_) | Role::Unlisted(_));
                // Nor is a reminder one, or the guests' answers to the last would seem out of date.
                let is_own_matter = stored.iter().any(|old| imip::shared(old) == imip::shared(event));
                let is_revised = self.resource.is_some() && !is_guest && !is_own_matter;
                self.editor.stamp(event, event.sequence().saturating_add(is_revised.into()));
            }
        }
        let body: String = events.iter().map(Component::as_str).collect();
        let uses = |name: &str| {
            let times = events.iter().flat_map(|event| text::properties(event.as_str().as_bytes()));
            times.into_iter().any(|time| time.param("TZID").is_some_and(|id| id == name))
        };
        // A new resource needs its own copy of the zones of the series that it was split from.
        let copied = document.zones.iter().filter(|(name, _)| self.resource.is_none() && uses(name));
        let mut zones: String = copied.map(|(_, span)| text::to_string(&document.bytes[span.clone()])).collect();
        for (zone, year) in &self.new_zones {
            let name = zone_id(zone);
            let is_known = document.zone(&name).is_some() || zones.contains(&format!("TZID:{name}\r"));
            if uses(&name) && !is_known && !stored.iter().any(|event| event.as_str().contains(&name)) {
                zones += vtimezone::write(zone, &name, *year).as_str();
            }
        }
        let before: String = stored.iter().map(Component::as_str).collect();
        Some(Write {
            uid: self.uid.clone(),
            href: self.resource.and_then(|resource| resource.href.clone()),
            version: self.resource.and_then(|resource| resource.version.clone()),
            before: self.resource.map(|_| [HEAD, &before, TAIL].concat()),
            after: (!events.is_empty()).then(|| [HEAD, &zones, &body, TAIL].concat()),
            precedes: None,
            calendar: self.calendar.clone(),
        })
    }
}
