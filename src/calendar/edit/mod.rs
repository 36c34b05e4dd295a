//! Turns the handlers' edits into the text to store.

mod draft;
mod event;
mod reshape;

use std::collections::HashSet;

use chrono::{DateTime, Utc};

use self::{draft::Draft, event::Editor};
use super::{
    Contents, Edit, Occurrence, Write,
    ical::{clock::Clocks, document::Document},
    store::Resource,
};
use crate::{Error, ErrorKind, Result, action::Scope, when::Zone};

/// The writes that carry out `edits` on `contents`, one for each UID.
pub fn prepare(contents: &Contents, zone: &Zone, edits: &[Edit], now: DateTime<Utc>) -> Result<Vec<Write>> {
    let blank = Document::default();
    let editor = |document| Editor { clocks: Clocks { document, zone }, now, own: contents.address.as_deref() };
    // Only a calendar that is one document shares its zones with a new event.
    let whole = contents.resources.first().filter(|resource| resource.href.is_none());
    let mut drafts: Vec<Draft> = Vec::new();
    // Once a series has been moved or split, its occurrences are no longer those that later edits name.
    let mut reshaped = HashSet::new();
    for edit in edits {
        let (occurrence, scope, patch) = match edit {
            Edit::Create(new) => {
                drafts.push(Draft::create(new, editor(whole.map_or(&blank, |whole| &whole.document)))?);
                continue;
            }
            Edit::Update(occurrence, scope, patch) => (occurrence, *scope, Some(patch)),
            Edit::Cancel(occurrence, scope) => (occurrence, *scope, None),
        };
        let cannot = |error: Error| Error::new(error.kind, format!("cannot change {:?}: {error}", occurrence.title));
        if occurrence.read_only {
            return Err(cannot(refuse("it is on a calendar that only counts as busy time")));
        }
        if reshaped.contains(&occurrence.uid) {
            return Err(cannot(refuse("this would change its series twice; ask for one change at a time")));
        }
        if scope != Scope::This && patch.is_some_and(|patch| scope == Scope::Following || patch.span.is_some()) {
            reshaped.extend(occurrence.recurrence_id.map(|_| &occurrence.uid));
        }
        let place = drafts.iter().position(|draft| draft.uid == occurrence.uid).unwrap_or(drafts.len());
        if place == drafts.len() {
            let resource = holder(contents, occurrence).map_err(cannot)?;
            drafts.push(Draft::open(&occurrence.uid, resource, editor(&resource.document)));
        }
        match patch {
            // The rest of a split series goes first, so that a crash in between loses no occurrence.
            Some(patch) => {
                let rest = drafts[place].update(occurrence, scope, patch).map_err(cannot)?;
                drafts.splice(place..place, rest);
            }
            None => drafts[place].cancel(occurrence, scope).map_err(cannot)?,
        }
    }
    Ok(drafts.iter().filter_map(Draft::to_write).collect())
}

fn holder<'a>(contents: &'a Contents, occurrence: &Occurrence) -> Result<&'a Resource> {
    let mut holders = contents.resources.iter().filter(|resource| resource.document.item(&occurrence.uid).is_some());
    match (holders.next(), holders.next()) {
        (Some(resource), None) => Ok(resource),
        (Some(one), Some(other)) => {
            Err(refuse(format!("it is in both {} and {}; remove one", one.document.source, other.document.source)))
        }
        (None, _) => Err(gone()),
    }
}

fn refuse(reason: impl Into<String>) -> Error {
    Error::new(ErrorKind::CalendarUnwritable, reason)
}

fn gone() -> Error {
    Error::new(ErrorKind::Conflict, "it is no longer where it was; look at the agenda, then ask again")
}
