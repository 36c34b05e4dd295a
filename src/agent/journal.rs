//! The journal: each change that was made, and how to take it back.

use chrono::{DateTime, FixedOffset, TimeDelta};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Agent, Request};
use crate::{
    Error, ErrorKind, Result,
    calendar::{Agenda, Edit, Occurrence, Snapshot, Write},
    handlers::Plan,
    outcome::{About, Change, ChangeKind, Event},
    state::{Record, Session},
    when::{Window, Zone},
};

/// How far around a change, and how many, of the other events are kept with it.
const NEARBY_SPAN: TimeDelta = TimeDelta::days(7);
const NEARBY_EVENTS: usize = 20;

/// One command that changed a calendar.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Entry {
    /// Counts the user's entries from 1.
    pub number: u32,
    /// The command, then each answer to a question about it. Empty for an action that came without words.
    pub words: Vec<String>,
    /// The request's clock.
    #[schemars(with = "String")]
    pub now: DateTime<FixedOffset>,
    /// The request's zone.
    pub timezone: String,
    /// Which calendar was changed.
    pub calendar: String,
    /// The conversation that the command was part of.
    pub conversation: Option<String>,
    /// What the reply said of the changes.
    pub message: String,
    /// What changed.
    pub changes: Vec<Change>,
    /// The events nearest the change as they were before it, by start: enough to run the command again as a test.
    /// Of a private one, only the time is kept.
    pub nearby: Vec<Event>,
    /// Whether it has been taken back.
    pub undone: bool,
}

/// An entry, with what undoing it needs.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Journaled {
    pub entry: Entry,
    /// As the calendar stored them.
    pub writes: Vec<Write>,
    /// The changes that undoing makes.
    pub reversal: Vec<Change>,
    /// Whether the calendar's server mails anyone about them.
    pub mails: bool,
    /// Whether we mailed anyone about them, who must then hear of their undoing too.
    #[serde(default)]
    pub was_mailed: bool,
}

impl Record for Journaled {
    const KIND: &'static str = "journal";

    fn rank(&self) -> i64 {
        self.entry.number.into()
    }
}

impl Journaled {
    pub fn new(request: &Request, words: &[String], plan: &Plan, snapshot: &Snapshot) -> Self {
        let zone = &request.context.zone;
        let reversal = plan.edits.iter().map(|edit| {
            let kind = match edit {
                Edit::Create(_) => ChangeKind::Cancelled,
                Edit::Update(..) => ChangeKind::Updated,
                Edit::Cancel(..) => ChangeKind::Created,
            };
            Change { kind, event: edit.subject().to_event(zone) }
        });
        let mails = plan.edits.iter().any(|edit| edit.mails(snapshot));
        Self::of(request, words, (plan.record.clone(), plan.changes.clone()), reversal.collect(), mails)
    }

    pub fn of(
        request: &Request,
        words: &[String],
        (message, changes): (String, Vec<Change>),
        reversal: Vec<Change>,
        mails: bool,
    ) -> Self {
        let zone = &request.context.zone;
        let entry = Entry {
            number: 0,
            words: words.to_vec(),
            now: zone.show(request.context.now),
            timezone: zone.to_string(),
            calendar: request.calendar.id().to_owned(),
            conversation: request.conversation.clone(),
            message,
            changes,
            nearby: Vec::new(),
            undone: false,
        };
        Self { entry, writes: Vec::new(), reversal, mails, was_mailed: false }
    }

    /// Fills in [`Entry::nearby`], from the part of the calendar that was `read`.
    pub fn note_surroundings(&mut self, plan: &Plan, snapshot: &Snapshot, read: &Window, zone: &Zone) {
        let start = |occurrence: &Occurrence| occurrence.span.window(zone).start;
        let Some(centre) = plan.edits.first().map(|edit| start(edit.subject())) else { return };
        let around = read.start.max(centre - NEARBY_SPAN)..read.end.min(centre + NEARBY_SPAN);
        // They are a convenience: a week too crowded to expand must not stop the write.
        let mut nearby = snapshot.between(&around).unwrap_or_default();
        nearby.sort_by_key(|occurrence| (start(occurrence) - centre).abs());
        nearby.truncate(NEARBY_EVENTS);
        for edit in plan.edits.iter().filter(|edit| !matches!(edit, Edit::Create(_))).take(NEARBY_EVENTS) {
            if !nearby.contains(edit.subject()) {
                nearby.push(edit.subject().clone());
            }
        }
        nearby.sort_by_key(start);
        for event in nearby.iter_mut().filter(|event| plan.edits.iter().all(|edit| edit.subject() != *event)) {
            *event = event.veiled();
        }
        // Notes and links are no part of a test, and may be secrets.
        let outline = |occurrence: &Occurrence| Event { about: About::default(), ..occurrence.to_event(zone) };
        self.entry.nearby = nearby.iter().map(outline).collect();
    }

    /// Makes the entry the user's newest, and gives its number.
    pub async fn number(&mut self, session: &mut Session<'_>, user: &str) -> Result<u32> {
        let newest = session.list::<Self>(Some(user), i64::MAX, 1).await?;
        self.entry.number = 1 + match newest.first() {
            Some(newest) => newest.entry.number,
            None => Erased::last_number(session, user).await?,
        };
        Ok(self.entry.number)
    }

    pub fn undone(mut self) -> Self {
        self.entry.undone = true;
        self
    }

    pub async fn get(session: &mut Session<'_>, user: &str, number: u32) -> Result<Self> {
        let missing = || Error::new(ErrorKind::NotFound, format!("there is no entry {number}; list the history"));
        session.get(user, &number.to_string()).await?.ok_or_else(missing)
    }
}

/// The number of the last entry that was erased. None is used again, since an old Undo button may still hold it.
#[derive(Serialize, Deserialize)]
pub(super) struct Erased(pub u32);

impl Record for Erased {
    const KIND: &'static str = "erased";

    fn rank(&self) -> i64 {
        self.0.into()
    }
}

impl Erased {
    pub async fn last_number(session: &mut Session<'_>, user: &str) -> Result<u32> {
        Ok(session.get::<Self>(user, "").await?.map_or(0, |erased| erased.0))
    }
}

impl Agent {
    /// The user's last `limit` changes, to any calendar, newest first.
    pub async fn history(&self, request: &Request, limit: u32) -> Result<Vec<Entry>> {
        self.interruption(request).await?;
        let entries = self.0.state.session().list::<Journaled>(Some(&request.user), i64::MAX, limit).await?;
        Ok(entries.into_iter().map(|journaled| journaled.entry).collect())
    }

    /// The user's change with this number.
    pub async fn entry(&self, request: &Request, number: u32) -> Result<Entry> {
        self.interruption(request).await?;
        Ok(Journaled::get(&mut self.0.state.session(), &request.user, number).await?.entry)
    }
}
