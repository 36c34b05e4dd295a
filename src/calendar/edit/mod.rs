//! Turns the handlers' edits into the text to store.

mod details;
mod draft;
mod event;
mod import;
mod repeat;
mod reshape;

use std::collections::HashSet;

use chrono::{DateTime, TimeDelta, Utc};

use self::{draft::Draft, event::Editor};
pub use self::{
    import::{Imported, first_occurrence, import},
    repeat::first_on_rule,
};
use super::{
    Contents, Edit, Occurrence, Write,
    ical::{clocks::Clocks, document::Document},
    search::Search,
    store::Resource,
};
use crate::{Error, ErrorKind, Result, action::Scope, when::Zone};

/// The writes that carry out `edits` on `contents`, one for each UID.
pub fn prepare<'e>(
    contents: &Contents,
    zone: &Zone,
    edits: impl Iterator<Item = &'e Edit>,
    now: DateTime<Utc>,
) -> Result<Vec<Write>> {
    let blank = Document::default();
    let editor = |document| Editor { clocks: Clocks { document, zone }, now, owner: &contents.owner };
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
        let resource = holder(contents, occurrence, zone).map_err(cannot)?;
        let place = drafts.iter().position(|draft| draft.is(&occurrence.uid, resource)).unwrap_or(drafts.len());
        if place == drafts.len() {
            drafts.push(Draft::open(&occurrence.uid, resource, editor(&resource.document)).map_err(cannot)?);
            drafts[place].calendar.clone_from(&occurrence.calendar);
        }
        match patch {
            // What a split or a move to another calendar adds goes first, so that a crash in between loses nothing.
            Some(patch) => {
                let rest = drafts[place].update(occurrence, scope, patch).map_err(cannot)?;
                let moved = patch.calendar.as_deref().map(|calendar| drafts[place].hand_over(calendar));
                drafts.splice(place..place, rest.into_iter().chain(moved));
            }
            None => drafts[place].cancel(occurrence, scope).map_err(cannot)?,
        }
    }
    Ok(drafts.iter().filter_map(Draft::to_write).collect())
}

/// The resource with the event. Where several have its UID, its title and time tell.
fn holder<'a>(contents: &'a Contents, occurrence: &Occurrence, zone: &Zone) -> Result<&'a Resource> {
    let Occurrence { uid, title, span, .. } = occurrence;
    let mut holders: Vec<_> = contents.resources.iter().filter(|held| held.document.item(uid).is_some()).collect();
    if holders.len() > 1 {
        let start = span.window(zone).start;
        holders.retain(|Resource { document, .. }| {
            let mut search = Search::new(start..start + TimeDelta::seconds(1), &|_, _| true, &contents.owner);
            search.visit(uid, document.blocks_of(uid), &Clocks { document, zone }, false).is_ok()
                && search.found.iter().any(|found| found.title == *title && found.span == *span)
        });
    }
    match holders.as_slice() {
        [resource] => Ok(resource),
        [one, other, ..] => {
            Err(refuse(format!("it is in both {} and {}; remove one", one.document.source, other.document.source)))
        }
        [] => Err(gone()),
    }
}

fn refuse(reason: impl Into<String>) -> Error {
    Error::new(ErrorKind::CalendarUnwritable, reason)
}

fn gone() -> Error {
    Error::new(ErrorKind::Conflict, "it is no longer where it was; look at the agenda, then ask again")
}
