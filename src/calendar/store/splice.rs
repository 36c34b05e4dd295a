//! Applies writes to a document's bytes, leaving all others as they are.

use std::{collections::HashSet, ops::Range};

use memchr::memmem;

use super::Write;
use crate::{
    Error, ErrorKind, Result,
    calendar::ical::{
        document::{Document, HEAD, TAIL, check_size},
        text,
    },
};

/// The bytes of `current` after `writes`, and the writes as stored. Fails if an event is not as a write expects.
pub fn apply(current: &Document, writes: &[Write]) -> Result<(Vec<u8>, Vec<Write>)> {
    let Some(end) = current.end else {
        return apply(&Document::parse([HEAD, TAIL].concat().into(), &current.source)?, writes);
    };
    let uids: HashSet<_> = writes.iter().map(|write| write.uid.as_str()).collect();
    if uids.len() < writes.len() {
        return Err(Error::new(ErrorKind::Usage, "two writes are for the same event; store them one after the other"));
    }
    let line_end = text::line_end(&current.bytes);
    let adapt = |block: &[u8]| match text::line_end(block) {
        own if own == line_end => block.to_vec(),
        _ => text::with_line_end(&text::to_string(block), line_end).into_bytes(),
    };
    let mut cuts: Vec<(Range<usize>, Vec<u8>)> = Vec::new();
    let (mut stored, mut added_zones, mut dropped_zones) = (Vec::new(), HashSet::new(), HashSet::new());
    for write in writes {
        write.check(current)?;
        let [before, after] = write.sides()?;
        let old = current.item(&write.uid).map_or(&[][..], |item| &item.blocks);
        let successor = write.precedes.as_deref().and_then(|uid| current.item(uid));
        let place = old.last().map(|last| last.end).or(successor.map(|item| item.blocks[0].start)).unwrap_or(end);
        let mut write = write.clone();
        for (name, span) in &after.zones {
            if current.zone(name).is_none() && added_zones.insert(name.clone()) {
                let at = old.first().map_or(place, |first| first.start);
                cuts.push((at..at, adapt(&after.bytes[span.clone()])));
            } else if before.zone(name).is_none() && !added_zones.contains(name) {
                // It is not ours to remove when this write is undone.
                let zone = text::to_string(&after.bytes[span.clone()]);
                write.after = write.after.map(|text| text.replacen(&zone, "", 1));
            }
        }
        dropped_zones
            .extend(before.zones.iter().map(|(name, _)| name.clone()).filter(|name| after.zone(name).is_none()));
        let mut new = after.blocks_of(&write.uid);
        cuts.extend(old.iter().map(|span| (span.clone(), new.next().map(<[u8]>::to_vec).unwrap_or_default())));
        cuts.extend(new.map(|block| (place..place, adapt(block))));
        if write.after.is_none() {
            let later = current.items.iter().skip_while(|item| *item.uid != write.uid);
            write.precedes = later.map(|item| &*item.uid).find(|uid| !uids.contains(uid)).map(str::to_owned);
        }
        stored.push(write);
    }
    current.check_room(writes.iter().filter(|write| write.before.is_none()).count(), added_zones.len())?;
    let mut bytes = cut(&current.bytes, cuts);
    for span in dropped_zones.iter().filter_map(|name| Some((name, current.zone(name)?))) {
        drop_if_unused(&mut bytes, span.0, &current.bytes[span.1]);
    }
    check_size(bytes.len() as u64, &current.source)?;
    Ok((bytes, stored))
}

/// As [`apply`], for a store with a document for each event. No bytes are left if the event was all that it held.
pub fn apply_to_resource(current: &Document, write: &Write) -> Result<(Option<Vec<u8>>, Write)> {
    write.check(current)?;
    if current.end.is_none() {
        return Ok((write.after.clone().map(String::into_bytes), write.clone()));
    }
    if write.after.is_none() && current.items.len() == 1 && !current.has_others {
        return Ok((None, Write { before: Some(text::to_string(&current.bytes)), ..write.clone() }));
    }
    let (bytes, mut stored) = apply(current, std::slice::from_ref(write))?;
    Ok((Some(bytes), stored.swap_remove(0)))
}

fn cut(old: &[u8], mut cuts: Vec<(Range<usize>, Vec<u8>)>) -> Vec<u8> {
    cuts.sort_by_key(|(span, _)| (span.start, span.end));
    let mut bytes = Vec::with_capacity(old.len() + cuts.iter().map(|(_, new)| new.len()).sum::<usize>());
    let mut done = 0;
    for (span, new) in cuts {
        bytes.extend_from_slice(&old[done..span.start]);
        bytes.extend(new);
        done = span.end;
    }
    bytes.extend_from_slice(&old[done..]);
    bytes
}

/// Removes a `VTIMEZONE` that an undone write brought, unless something else has come to use it.
fn drop_if_unused(bytes: &mut Vec<u8>, name: &str, zone: &[u8]) {
    let is_used = text::lines(bytes).any(|line| line.property().param("TZID").is_some_and(|id| id == name));
    if let Some(at) = memmem::find(bytes, zone).filter(|_| !is_used) {
        bytes.drain(at..at + zone.len());
    }
}
