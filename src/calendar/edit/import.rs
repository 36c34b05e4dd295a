//! Events from an iCalendar text: an export, or a message about a meeting (RFC 5546).

use chrono::{DateTime, TimeDelta, Utc};

use super::{
    draft::Draft,
    event::{Editor, fields},
};
use crate::{
    Error, ErrorKind, Result,
    action::Scope,
    calendar::{
        Contents, Occurrence, Write,
        ical::{
            clocks::Clocks,
            component::Component,
            document::{Document, HEAD, TAIL},
            guests::{self, Owner},
            text,
        },
        search::Search,
        snapshot::nameable,
        store::Resource,
    },
    error::usage,
    outcome::ChangeKind,
    when::Zone,
};

/// How far ahead the occurrence that stands for a series is sought.
const REACH: TimeDelta = TimeDelta::days(5 * 365);

/// What an import would do.
#[derive(Debug, Default)]
pub struct Imported {
    /// One for each UID that changes.
    pub writes: Vec<Write>,
    /// For each write, an occurrence as it was and as it will be.
    pub changes: Vec<(ChangeKind, Option<Occurrence>, Occurrence)>,
    /// Each event that is left out, and why.
    pub skipped: Vec<(Occurrence, &'static str)>,
}

/// Why a message changes nothing.
type Skipped = &'static str;

/// What importing `text` into `contents` would do.
pub fn import(contents: &Contents, zone: &Zone, text: &str, now: DateTime<Utc>) -> Result<Imported> {
    let given = Document::parse(text.into(), "the file")?;
    if given.items.is_empty() {
        return Err(usage("the file holds no events"));
    }
    let method = text::lines(&given.bytes).map(|line| line.property()).find(|line| line.is("METHOD"));
    let method = method.map_or("PUBLISH".into(), |method| method.value().to_ascii_uppercase());
    let editor = Editor { clocks: Clocks { document: &given, zone }, now, owner: &contents.owner };
    let mut imported = Imported::default();
    for item in &given.items {
        let incoming = Draft::new(&item.uid, given.components(&item.uid), editor);
        let named = incoming.shown().map_err(|error| given.blame(item.blocks[0].clone(), &error))?;
        let resource = contents.resources.iter().find(|held| held.document.item(&item.uid).is_some());
        match merge(incoming, &method, resource, &named)? {
            Ok((write, change)) => {
                imported.writes.push(write);
                imported.changes.push(change);
            }
            Err(cause) => imported.skipped.push((named, cause)),
        }
    }
    Ok(imported)
}

/// The occurrence that stands for some events, whose zones are in `document`.
pub fn first_occurrence(
    uid: &str,
    events: Vec<Component>,
    document: &Document,
    owner: &Owner,
    zone: &Zone,
    now: DateTime<Utc>,
) -> Result<Occurrence> {
    Draft::new(uid, events, Editor { clocks: Clocks { document, zone }, now, owner }).shown()
}

type Merged = (Write, (ChangeKind, Option<Occurrence>, Occurrence));

fn merge(
    incoming: Draft<'_>,
    method: &str,
    resource: Option<&Resource>,
    named: &Occurrence,
) -> Result<Result<Merged, Skipped>> {
    // A proposal comes with an answer, and changes nothing else.
    let method = if method == "COUNTER" { "REPLY" } else { method };
    let is_off = |event: &Component| fields(event).says("STATUS", "CANCELLED");
    let cancels = method == "CANCEL" || incoming.events.iter().all(is_off);
    if !matches!(method, "PUBLISH" | "REQUEST" | "CANCEL" | "REPLY") {
        return Err(usage(format!("the file's METHOD is {method:?}, which changes no event; answer it by hand")));
    }
    let Some(resource) = resource else {
        let write = incoming.to_write().filter(|_| !cancels && method != "REPLY");
        let change = (ChangeKind::Created, None, named.clone());
        return Ok(write
            .map(|write| (incoming.verbatim(write, incoming.editor.clocks.document), change))
            .ok_or("it is not on your calendar"));
    };
    let clocks = Clocks { document: &resource.document, ..incoming.editor.clocks };
    let mut draft = Draft::open(&incoming.uid, resource, Editor { clocks, ..incoming.editor })?;
    let (stored, old) = (draft.events.clone(), draft.shown()?);
    let organizer = |events: &[Component]| events.iter().find_map(|event| guests::read(&event.get("ORGANIZER")?));
    // Anyone who knows a UID could otherwise rewrite or cancel the meeting (RFC 5546, 6.1).
    if !organizer(&stored).is_none_or(|own| organizer(&incoming.events).is_some_and(|said| guests::same(&own, &said))) {
        return Ok(Err("it names another organizer than your copy does"));
    }
    let merged = match method {
        "REPLY" => draft.take_answers(&incoming)?,
        _ => draft.take_revision(&incoming, cancels)?,
    };
    let write = draft.to_write().map(|write| draft.verbatim(write, incoming.editor.clocks.document));
    Ok(match (merged, write.filter(|write| !write.changes_nothing())) {
        (Err(cause), _) => Err(cause),
        (_, None) => Err("you have it already"),
        (_, Some(write)) if cancels => Ok((write, (ChangeKind::Cancelled, Some(named.clone()), named.clone()))),
        (_, Some(write)) => {
            let new =
                if method == "REPLY" { draft.shown_from(named.span.window(clocks.zone).start)? } else { named.clone() };
            Ok((write, (ChangeKind::Updated, Some(old), new)))
        }
    })
}

impl Draft<'_> {
    /// The occurrence that stands for it: the next, or else the first.
    fn shown(&self) -> Result<Occurrence> {
        self.shown_from(self.editor.now)
    }

    fn shown_from(&self, from: DateTime<Utc>) -> Result<Occurrence> {
        let mut events = self.events.clone();
        events
            .iter_mut()
            .for_each(|event| event.rewrite("STATUS", |line| (line.value() == "CANCELLED").then(Vec::new)));
        let series = self.series()?;
        let starts = series.master.iter().chain(series.overrides.values()).map(|part| part.start.instant);
        let missing = || Error::new(ErrorKind::CalendarInvalid, "it has no start, or no occurrence");
        let first = starts.min().ok_or_else(missing)? - TimeDelta::days(1);
        for (start, reach) in [(from.max(first), TimeDelta::days(40)), (from.max(first), REACH), (first, REACH)] {
            let mut search = Search::new(nameable(&(start..start + reach)), &|_, _| true, self.editor.owner);
            search.visit(
                &self.uid,
                events.iter().map(|event| event.as_str().as_bytes()),
                &self.editor.clocks,
                false,
            )?;
            if let Some(next) =
                search.found.into_iter().min_by_key(|event| event.span.window(self.editor.clocks.zone).start)
            {
                return Ok(next);
            }
        }
        Err(missing())
    }

    /// The start that one of its events replaces, if it is an override.
    fn id_of(&self, event: &Component) -> Result<Option<DateTime<Utc>>> {
        Ok(self.series()?.id_of(&fields(event), &self.editor.clocks)?.map(|id| id.instant))
    }

    /// Where its event for the start `id` is, or with none its master.
    fn place_of(&self, id: Option<DateTime<Utc>>) -> Result<Option<usize>> {
        let series = self.series()?;
        Ok(id.map_or(series.master.as_ref(), |id| series.overrides.get(&id)).map(|part| part.index))
    }

    /// The occurrence with the start `id`.
    fn occurrence(&self, id: DateTime<Utc>) -> Result<Option<Occurrence>> {
        let moved = self.series()?.overrides.get(&id).map(|part| part.start.instant);
        let found = self.shown_from(moved.unwrap_or(id))?;
        Ok(Some(found).filter(|found| found.recurrence_id == Some(id)))
    }

    /// Takes the organizer's newer version, of the series or of single occurrences. The user's own alarms stay.
    fn take_revision(&mut self, incoming: &Draft<'_>, cancels: bool) -> Result<Result<(), Skipped>> {
        let mut events = Vec::new();
        for event in &incoming.events {
            let (id, mut event) = (incoming.id_of(event)?, event.clone());
            if let Some(own) = self.place_of(id)?.or(self.place_of(None)?).map(|index| &self.events[index]) {
                if event.sequence() < own.sequence() {
                    return Ok(Err("you have a newer version"));
                }
                keep_what_is_the_users(own, &mut event, &self.editor);
            }
            events.push((id, event));
        }
        if events.iter().any(|(id, _)| id.is_none()) {
            self.events = events.into_iter().filter(|_| !cancels).map(|(_, event)| event).collect();
            return Ok(Ok(()));
        }
        for (id, event) in events.into_iter().filter_map(|(id, event)| Some((id?, event))) {
            match (cancels, self.place_of(Some(id))?) {
                (true, _) => self.occurrence(id)?.iter().try_for_each(|one| self.cancel(one, Scope::This))?,
                (_, Some(index)) => self.events[index] = event,
                (_, None) => self.events.push(event),
            }
        }
        Ok(Ok(()))
    }

    /// Takes what guests have answered, and nothing else of their message.
    fn take_answers(&mut self, incoming: &Draft<'_>) -> Result<Result<(), Skipped>> {
        for reply in &incoming.events {
            let id = incoming.id_of(reply)?;
            let index = match id.map(|id| self.occurrence(id)).transpose()? {
                None => self.place_of(None)?,
                Some(one) => one.map(|one| self.override_for(&one)).transpose()?,
            };
            let Some(event) = index.map(|index| &mut self.events[index]) else {
                return Ok(Err("it is not on your calendar"));
            };
            if reply.sequence() < event.sequence() {
                return Ok(Err("the answer is to an earlier version"));
            }
            let comment = fields(reply).text("COMMENT");
            let said =
                |line: &text::Property| Some((guests::response(line), line.param(guests::COMMENT).map(String::from)));
            let answers = incoming.editor.owner.others(&fields(reply), said);
            // Some programs list every guest in a proposal, and then it does not say whose it is.
            if answers.len() > 1 {
                return Ok(Err("it answers for several guests"));
            }
            for (guest, (answer, own)) in answers {
                let comment = comment.as_deref().or(own.as_deref());
                let is_theirs =
                    |line: &text::Property| guests::read(line).is_some_and(|own| guests::same(&own, &guest));
                if !event.all("ATTENDEE").any(|line| is_theirs(&line)) {
                    return Ok(Err("the answer is from someone who is not a guest"));
                }
                event.rewrite("ATTENDEE", |line| {
                    is_theirs(line).then(|| vec![guests::answered(line, answer, comment, None)])
                });
            }
        }
        Ok(Ok(()))
    }

    /// `write` with the events as they are, and not as a new revision of ours, and with the zones of `source`.
    fn verbatim(&self, write: Write, source: &Document) -> Write {
        let mut body = String::new();
        for mut event in self.events.iter().cloned() {
            if event.get("UID").is_none_or(|uid| uid.value() != self.uid) {
                event.set(&format!("UID:{}", self.uid));
            }
            if event.get("DTSTAMP").is_none() {
                let sequence = event.sequence();
                self.editor.stamp(&mut event, sequence);
            }
            self.editor.owner.take_over_the_mail(&mut event);
            body += &text::with_line_end(event.as_str(), "\r\n");
        }
        let whole = [HEAD, &source.zones_used_by(&body), &body, TAIL].concat();
        Write { after: write.after.and(Some(whole)), ..write }
    }
}

/// Carries over the user's alarms and, unless the time has changed, their answer.
fn keep_what_is_the_users(own: &Component, new: &mut Component, editor: &Editor<'_>) {
    let alarms = own.clone().unnest("VALARM", |_| true);
    if !alarms.is_empty() {
        new.unnest("VALARM", |_| true);
        alarms.iter().for_each(|alarm| new.nest(alarm));
    }
    let time = |event: &Component| ["DTSTART", "DTEND", "RRULE"].map(|name| event.get(name).map(|line| line.text()));
    if let Some(answer) = editor.owner.answer(&fields(own)).filter(|_| time(own) == time(new)) {
        editor.owner.respond(new, answer, None, None);
    }
}
