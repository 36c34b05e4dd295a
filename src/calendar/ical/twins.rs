//! Different events that carry one UID, as in feeds that give every event the same placeholder.
//!
//! Two `VEVENT`s are versions of one event if they have the same title and start, or one of the two and different
//! `SEQUENCE`s. Any others are kept apart, since hiding one would make its time look free.

use std::{cmp::Reverse, collections::HashMap, ops::Range};

use super::{fields::Fields, text::digest};

/// Stands between the shared UID and what tells the events apart.
const MARK: char = '~';

/// What a `VEVENT` is known by.
struct Traits {
    title: String,
    start: String,
    sequence: i64,
    repeats: bool,
    overrides: bool,
}

impl Traits {
    fn of(block: &[u8]) -> Self {
        let event = Fields::read(block);
        Self {
            title: event.text("SUMMARY").unwrap_or_default(),
            start: event.get("DTSTART").map(|start| start.value().to_uppercase()).unwrap_or_default(),
            sequence: event.sequence(),
            repeats: event.get("RRULE").or(event.get("RDATE")).is_some(),
            overrides: event.get("RECURRENCE-ID").is_some(),
        }
    }
}

/// The `blocks` of one UID, an event to each group. An override goes with the series of its title, or else the first.
pub fn groups(blocks: &[Range<usize>], bytes: &[u8]) -> Vec<Vec<Range<usize>>> {
    let events: Vec<_> = blocks.iter().map(|block| Traits::of(&bytes[block.clone()])).collect();
    let mut masters: Vec<_> = (0..events.len()).filter(|&index| !events[index].overrides).collect();
    masters.sort_by_key(|&index| Reverse(events[index].sequence));
    let (mut by_both, mut by_title, mut by_start) = (HashMap::new(), HashMap::new(), HashMap::new());
    let (mut group_of, mut count) = (vec![0; events.len()], 0);
    let (mut series, mut first_series) = (HashMap::new(), None);
    for index in masters {
        let Traits { title, start, sequence, repeats, .. } = &events[index];
        let copy = Some(*by_both.entry((title, start)).or_insert(index)).filter(|&other| other != index);
        let alike = [*by_title.entry(title).or_insert(index), *by_start.entry(start).or_insert(index)];
        let newer = alike.into_iter().find(|&other| events[other].sequence > *sequence);
        group_of[index] = copy.or(newer).map_or(count, |other| group_of[other]);
        count = count.max(group_of[index] + 1);
        if *repeats {
            series.entry(title).or_insert(group_of[index]);
            first_series.get_or_insert(group_of[index]);
        }
    }
    let mut groups = vec![Vec::new(); count.max(1)];
    for (index, event) in events.iter().enumerate() {
        let of_override = || series.get(&event.title).copied().or(first_series).unwrap_or(0);
        groups[if event.overrides { of_override() } else { group_of[index] }].push(blocks[index].clone());
    }
    groups
}

/// The name of one group. An edit writes it as the event's own UID.
pub fn name(uid: &str, blocks: &[Range<usize>], bytes: &[u8]) -> String {
    let master = blocks.iter().map(|block| Traits::of(&bytes[block.clone()])).find(|event| !event.overrides);
    let traits = master.map(|Traits { title, start, .. }| format!("{start} {title}")).unwrap_or_default();
    format!("{uid}{MARK}{}", digest(traits.as_bytes()))
}

/// The UID that a group's name was made from.
pub fn shared_uid(name: &str) -> Option<&str> {
    Some(name.rsplit_once(MARK)?.0)
}
