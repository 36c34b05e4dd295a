//! A calendar's bytes, with an index of its events that one scan builds.

use std::{
    collections::HashMap,
    ops::{Range, RangeInclusive},
    sync::Arc,
};

use chrono::{NaiveDate, TimeDelta};

use super::{
    clock::ClockCache,
    component::Component,
    fields::Fields,
    invalid, stamp,
    text::{self, Line, digest},
    twins,
};
use crate::{Error, ErrorKind, Result};

/// The largest calendar that is read, in bytes: some 700,000 plain events.
pub const MAX_BYTES: u64 = 256 << 20;
/// The most UIDs in one document.
const MAX_EVENTS: usize = 1_000_000;
/// The most content lines of one UID. A folded line counts once.
const MAX_LINES: usize = 500_000;
/// The most `VTIMEZONE`s of different names. IANA has about 600.
const MAX_ZONES: usize = 1_000;
/// Real calendars nest components four deep.
const MAX_DEPTH: usize = 16;
/// The first lines of a calendar that we start.
pub const HEAD: &str = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//calagent//calagent//EN\r\n";
/// The last line of a calendar.
pub const TAIL: &str = "END:VCALENDAR\r\n";

/// Refuses a calendar of `size` bytes if that is past the limit.
pub fn check_size(size: u64, source: &str) -> Result<()> {
    if size > MAX_BYTES { Err(too_large(source, &format!("is over {} MiB", MAX_BYTES >> 20))) } else { Ok(()) }
}

fn too_large(source: &str, fault: &str) -> Error {
    Error::new(ErrorKind::TooLarge, format!("{source} {fault}; move old events to another calendar"))
}

/// All the `VEVENT`s of one UID.
#[derive(Debug)]
pub struct Item {
    /// The UID. An event without one, or that shares it with different events, has a name made from its text.
    pub uid: Arc<str>,
    /// Where each lies.
    pub blocks: Vec<Range<usize>>,
    /// The dates, as written, outside which it has no occurrence.
    pub days: RangeInclusive<NaiveDate>,
    lines: usize,
    /// How many of them have no `RECURRENCE-ID`.
    masters: usize,
}

/// One file or server resource whose components are known to be whole.
#[derive(Debug, Default)]
pub struct Document {
    /// What messages call it.
    pub source: String,
    /// Its content.
    pub bytes: Vec<u8>,
    /// Its events, in order of appearance.
    pub items: Vec<Item>,
    /// Its `VTIMEZONE`s: the first of each `TZID`.
    pub zones: Vec<(String, Range<usize>)>,
    /// The value of `X-WR-TIMEZONE`.
    pub home_zone: Option<String>,
    /// Whether it holds to-dos or anything else besides events and zones.
    pub has_others: bool,
    /// Where its `VFREEBUSY`s lie.
    pub free_busy: Vec<Range<usize>>,
    /// Why none of it could be indexed.
    pub damage: Option<Error>,
    /// Where the last `END:VCALENDAR` begins. Only a blank document has none.
    pub end: Option<usize>,
    /// The zones that have been looked up.
    pub clocks: ClockCache,
    /// The places of all items but the first, so that a document of one event needs no table.
    by_uid: HashMap<Arc<str>, usize>,
}

impl Document {
    /// Indexes `bytes`. Fails if they are not a whole calendar.
    pub fn parse(bytes: Vec<u8>, source: impl Into<String>) -> Result<Self> {
        Self::parse_or_keep(bytes, source)?.whole()
    }

    /// Fails if it is damaged.
    pub fn whole(mut self) -> Result<Self> {
        self.damage.take().map_or(Ok(self), Err)
    }

    /// As [`Document::parse`], for one of a calendar's many documents, whose damage must not hide the others.
    pub fn parse_or_keep(bytes: Vec<u8>, source: impl Into<String>) -> Result<Self> {
        let mut document = Self { source: source.into(), ..Self::default() };
        check_size(bytes.len() as u64, &document.source)?;
        match document.scan(&bytes) {
            Ok(()) => Ok(Self { bytes, ..document }),
            Err(error) if error.kind == ErrorKind::TooLarge => Err(error),
            Err(error) => Ok(Self { bytes, source: document.source, damage: Some(error), ..Self::default() }),
        }
    }

    /// Fails if so many more events and zones would take it past a limit.
    pub fn check_room(&self, events: usize, zones: usize) -> Result<()> {
        if self.items.len() + events > MAX_EVENTS {
            Err(too_large(&self.source, &format!("has over {MAX_EVENTS} events")))
        } else if self.zones.len() + zones > MAX_ZONES {
            Err(too_large(&self.source, &format!("has over {MAX_ZONES} time zones")))
        } else {
            Ok(())
        }
    }

    /// The events of a UID.
    pub fn item(&self, uid: &str) -> Option<&Item> {
        let named = |uid: &str| {
            let first = self.items.first().filter(|item| *item.uid == *uid);
            first.or_else(|| self.by_uid.get(uid).map(|&index| &self.items[index]))
        };
        // An event that shared its UID keeps its own name when the others are gone.
        let is_meant = |item: &&Item| twins::name(&item.uid, &item.blocks, &self.bytes) == uid;
        named(uid).or_else(|| named(twins::shared_uid(uid)?).filter(is_meant))
    }

    /// The text of each of an item's events.
    pub fn blocks<'a>(&'a self, item: &'a Item) -> impl Iterator<Item = &'a [u8]> {
        item.blocks.iter().map(|span| &self.bytes[span.clone()])
    }

    /// The text of each event of a UID.
    pub fn blocks_of<'a>(&'a self, uid: &str) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        self.item(uid).into_iter().flat_map(|item| self.blocks(item))
    }

    /// The events of a UID, to edit.
    pub fn components(&self, uid: &str) -> Vec<Component> {
        self.blocks_of(uid).map(Component::from_block).collect()
    }

    /// Where the `VTIMEZONE` of this name lies.
    pub fn zone(&self, name: &str) -> Option<Range<usize>> {
        self.zones.iter().find(|(id, _)| id == name).map(|(_, span)| span.clone())
    }

    /// The text of the `VTIMEZONE`s that some events name, with CRLF.
    pub fn zones_used_by(&self, events: &str) -> String {
        let named: Vec<_> =
            text::lines(events.as_bytes()).filter_map(|line| line.property().param("TZID").map(String::from)).collect();
        let used = self.zones.iter().filter(|(name, _)| named.contains(name));
        used.map(|(_, span)| text::with_line_end(&text::to_string(&self.bytes[span.clone()]), "\r\n")).collect()
    }

    /// Says which component a failure is about. A private one's title is left out, since messages are kept.
    pub fn blame(&self, block: Range<usize>, error: &Error) -> Error {
        let (line, event) = (line_number(&self.bytes, block.start), Fields::read(&self.bytes[block]));
        let title = event.text("SUMMARY").filter(|_| !event.is_private());
        let title = title.map(|title| format!(" {:?}", shorten(title.as_bytes()))).unwrap_or_default();
        Error::new(error.kind, format!("{}, event{title} at line {line}: {error}", self.source))
    }

    fn damaged(&self, bytes: &[u8], at: usize, cause: &str) -> Error {
        let (source, line) = (&self.source, line_number(bytes, at));
        invalid(format!("{source}, line {line}: {cause}; repair it or restore a backup"))
    }

    fn scan(&mut self, bytes: &[u8]) -> Result<()> {
        let mut open: Vec<(Kind, usize)> = Vec::new();
        let mut seen = Seen::default();
        for line in text::lines(bytes) {
            let content = line.unfolded();
            let content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&content).trim_ascii_start();
            let at = line.span.start;
            let damaged = |cause: String| self.damaged(bytes, at, &cause);
            seen.lines += 1;
            if let Some(kind) = after(content, b"BEGIN:").map(Kind::of) {
                if open.is_empty() != (kind == Kind::Calendar) || (kind == Kind::Event && open.len() > 1) {
                    return Err(damaged(format!("{:?} is out of place, so a part is missing", shorten(content))));
                }
                if open.len() == MAX_DEPTH {
                    return Err(damaged(format!("components are nested more than {MAX_DEPTH} deep")));
                }
                open.push((kind, at));
            } else if let Some(kind) = after(content, b"END:").map(Kind::of) {
                let begun = open.pop().filter(|(begun, _)| *begun == kind);
                let (_, start) =
                    begun.ok_or_else(|| damaged(format!("{:?} has no matching BEGIN", shorten(content))))?;
                match (kind, open.len()) {
                    (Kind::Calendar, _) => self.end = Some(at),
                    (_, 1) => self.add(kind, std::mem::take(&mut seen), bytes, start..line.span.end)?,
                    _ => {}
                }
            } else if open.len() == 2 {
                seen.note(content, &line);
            } else if open.len() == 1 && after(content, b"X-WR-TIMEZONE").is_some() {
                self.home_zone = Some(line.property().value().to_owned());
            }
        }
        let blank = || String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').trim().is_empty();
        match open.last() {
            Some(&(_, at)) => {
                Err(self.damaged(bytes, at, "this BEGIN has no END, so the calendar is cut off or half-written"))
            }
            None if self.end.is_none() && !blank() => {
                Err(self.damaged(bytes, 0, "not iCalendar text in UTF-8: no BEGIN:VCALENDAR"))
            }
            None => {
                self.separate_twins(bytes);
                Ok(())
            }
        }
    }

    fn separate_twins(&mut self, bytes: &[u8]) {
        let count = self.items.len();
        for place in 0..count {
            let Item { uid, blocks, days, masters: 2.., .. } = &self.items[place] else { continue };
            let groups = twins::groups(blocks, bytes);
            if groups.len() > 1 {
                let item = |blocks: Vec<_>| {
                    let uid = twins::name(uid, &blocks, bytes).into();
                    Item { uid, blocks, days: days.clone(), lines: 0, masters: 1 }
                };
                let separate: Vec<_> = groups.into_iter().map(item).collect();
                self.items[place].blocks.clear();
                self.items.extend(separate);
            }
        }
        if self.items.len() > count {
            self.items.retain(|item| !item.blocks.is_empty());
            self.items.sort_by_key(|item| item.blocks[0].start);
            self.by_uid = self.items.iter().enumerate().map(|(place, item)| (item.uid.clone(), place)).collect();
        }
    }

    fn add(&mut self, kind: Kind, seen: Seen, bytes: &[u8], span: Range<usize>) -> Result<()> {
        let block = &bytes[span.clone()];
        match kind {
            Kind::Event => {
                let (days, lines, masters, at) = (seen.days(), seen.lines, usize::from(!seen.overrides), span.start);
                // Without white space, the digest is the same whichever line ends and folds the file was saved with.
                let visible = || block.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>();
                let uid = seen.uid.unwrap_or_else(|| digest(&visible()).into());
                let place = match self.items.first() {
                    Some(first) if first.uid != uid => *self.by_uid.entry(uid.clone()).or_insert(self.items.len()),
                    _ => 0,
                };
                match self.items.get_mut(place) {
                    Some(item) => {
                        item.blocks.push(span);
                        item.lines += lines;
                        item.masters += masters;
                        item.days = *item.days.start().min(days.start())..=*item.days.end().max(days.end());
                    }
                    None if place == 0 => self.items = vec![Item { uid, blocks: vec![span], days, lines, masters }],
                    None => self.items.push(Item { uid, blocks: vec![span], days, lines, masters }),
                }
                if self.items[place].lines > MAX_LINES {
                    return Err(self.damaged(bytes, at, &format!("this event or series has over {MAX_LINES} lines")));
                }
            }
            Kind::Zone => {
                let id = text::properties(block).find(|property| property.is("TZID"));
                let name = id.map(|id| id.text().trim().to_owned()).filter(|name| self.zone(name).is_none());
                self.zones.extend(name.map(|name| (name, span)));
            }
            Kind::FreeBusy => {
                self.free_busy.push(span);
                self.has_others = true;
            }
            Kind::Calendar | Kind::Other => self.has_others = true,
        }
        self.check_room(0, 0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Calendar,
    Event,
    Zone,
    FreeBusy,
    Other,
}

impl Kind {
    fn of(name: &[u8]) -> Self {
        let kinds = [
            ("VEVENT", Self::Event),
            ("VCALENDAR", Self::Calendar),
            ("VTIMEZONE", Self::Zone),
            ("VFREEBUSY", Self::FreeBusy),
        ];
        let found = kinds.into_iter().find(|(known, _)| name.trim_ascii().eq_ignore_ascii_case(known.as_bytes()));
        found.map_or(Self::Other, |(_, kind)| kind)
    }
}

/// What the scan has seen of the event that it is in.
#[derive(Default)]
struct Seen {
    uid: Option<Arc<str>>,
    start: Option<NaiveDate>,
    end: Option<NaiveDate>,
    length: TimeDelta,
    repeats: bool,
    overrides: bool,
    lines: usize,
    /// Its dates do not tell when it takes place.
    any_time: bool,
}

impl Seen {
    fn note(&mut self, content: &[u8], line: &Line) {
        let named = |name: &[u8]| after(content, name).is_some_and(|rest| matches!(rest.first(), Some(b':' | b';')));
        let date = || stamp::date(content.rsplit(|&byte| byte == b':').next()?.trim_ascii());
        match content.first().map(u8::to_ascii_uppercase) {
            Some(b'U') if named(b"UID") => {
                self.uid = Some(line.property().value()).filter(|uid| !uid.is_empty()).map(Arc::from)
            }
            Some(b'D') if named(b"DTSTART") => self.start = date(),
            Some(b'D') if named(b"DTEND") => {
                self.end = date();
                self.any_time |= self.end.is_none();
            }
            Some(b'D') if named(b"DURATION") => match stamp::duration(line.property().value()) {
                Some((days, exact)) => self.length = days + exact,
                None => self.any_time = true,
            },
            Some(b'R') if named(b"RRULE") => self.repeats = true,
            Some(b'R') if named(b"RDATE") => self.any_time = true,
            Some(b'R') if named(b"RECURRENCE-ID") => (self.overrides, self.any_time) = (true, true),
            _ => {}
        }
    }

    fn days(&self) -> RangeInclusive<NaiveDate> {
        let Some(start) = self.start.filter(|_| !self.any_time) else { return NaiveDate::MIN..=NaiveDate::MAX };
        let end = self.end.unwrap_or_else(|| start + self.length);
        start.min(end)..=if self.repeats { NaiveDate::MAX } else { start.max(end) }
    }
}

/// The rest of a line that begins with `prefix`, in any letter case.
pub fn after<'a>(content: &'a [u8], prefix: &[u8]) -> Option<&'a [u8]> {
    content.split_at_checked(prefix.len()).filter(|(head, _)| head.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

fn shorten(content: &[u8]) -> String {
    String::from_utf8_lossy(content).chars().take(40).collect()
}

fn line_number(bytes: &[u8], at: usize) -> usize {
    let mark = if text::line_end(bytes) == "\r" { b'\r' } else { b'\n' };
    memchr::memchr_iter(mark, &bytes[..at]).count() + 1
}
