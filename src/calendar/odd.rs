//! Items that cannot be read. They stay as they are, and the rest of the calendar is used.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::ical::{document::Document, reach::Reach, text::digest};
use crate::{Error, when::Window};

/// The most that are named at once.
const MOST_NAMED: usize = 5;

/// Says what was left out because it cannot be read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notice {
    /// The same for as long as the item is.
    pub key: String,
    /// Where it is, and what is wrong.
    pub cause: String,
    /// Whether it could fall on a day that was looked at.
    pub is_relevant: bool,
}

impl std::fmt::Display for Notice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Left out, because it cannot be read: {}.", self.cause)
    }
}

/// Which calendar and document of a snapshot, and where in it.
pub type Place = (usize, usize, usize);

#[derive(Debug)]
struct Odd {
    document: Arc<Document>,
    block: Range<usize>,
    error: Error,
    reach: Reach,
    is_relevant: bool,
}

impl Odd {
    fn cause(&self) -> String {
        match self.document.damage {
            Some(_) => self.error.message.clone(),
            None => self.document.blame(self.block.clone(), &self.error).message,
        }
    }
}

/// The odd items that a snapshot's searches have met. Clones share them.
#[derive(Debug, Clone, Default)]
pub struct Oddities(Arc<Mutex<BTreeMap<Place, Odd>>>);

impl Oddities {
    fn all(&self) -> MutexGuard<'_, BTreeMap<Place, Odd>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that a search of `window` could not read `blocks`, of which there is at least one.
    pub fn note(&self, place: Place, document: &Arc<Document>, blocks: &[Range<usize>], error: Error, window: &Window) {
        let mut all = self.all();
        let odd = all.entry(place).or_insert_with(|| {
            let reach = Reach::of(blocks.iter().map(|block| &document.bytes[block.clone()]));
            Odd { document: document.clone(), block: blocks[0].clone(), error, reach, is_relevant: false }
        });
        odd.is_relevant = odd.is_relevant || odd.reach.could_touch(window);
    }

    /// Names one that could take up any of `times`.
    pub fn within(&self, times: &[Window]) -> Option<String> {
        self.all().values().find(|odd| times.iter().any(|time| odd.reach.could_fill(time))).map(Odd::cause)
    }

    /// The first few, the relevant ones first, and how many more there are.
    pub fn notices(&self) -> Vec<Notice> {
        let all = self.all();
        let mut odd: Vec<_> = all.values().collect();
        odd.sort_by_key(|odd| !odd.is_relevant);
        let (named, rest) = odd.split_at(odd.len().min(MOST_NAMED));
        let notice = |odd: &&Odd| {
            let key = digest(&odd.document.bytes[odd.block.clone()]);
            Notice { key, cause: odd.cause(), is_relevant: odd.is_relevant }
        };
        let more = rest.first().map(|first| {
            let cause = format!("{} more of the kind", rest.len());
            Notice { key: cause.clone(), cause, is_relevant: first.is_relevant }
        });
        named.iter().map(notice).chain(more).collect()
    }
}
