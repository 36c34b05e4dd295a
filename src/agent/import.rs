//! Importing an iCalendar text, or a mail that carries one.

use std::borrow::Cow;

use chrono::TimeDelta;
use mail_parser::MessageParser;

use super::{
    journal::Journaled,
    prepared::{Effect, Offer, Prepared},
    turn::Turn,
    undo,
};
use crate::{
    Error, ErrorKind, Outcome, Result, Status,
    calendar::Occurrence,
    handlers::{Audience, describe_import},
    language::say,
    outcome::{Change, ChangeKind},
};

/// How far either way an event's older version is sought. The whole of a file or folder is read anyway.
const REACH: TimeDelta = TimeDelta::days(2 * 366);
/// The history keeps each import whole.
const MOST_BYTES: usize = 32 << 20;

impl Turn<'_> {
    pub async fn import(&mut self, ics: &str) -> Result<Outcome> {
        if ics.len() > MOST_BYTES {
            return Err(Error::new(
                ErrorKind::TooLarge,
                format!("an import may have {} MiB; split it", MOST_BYTES >> 20),
            ));
        }
        let (request, zone, now) = (self.request, &self.request.context.zone, self.request.context.now);
        let imported = request.snapshot(&[], &(now - REACH..now + REACH)).await?.import(&calendar_part(ics), now)?;
        let [proposal, report] = describe_import(&imported, Audience::of(&request.context));
        let action = Some("import".to_owned());
        if imported.writes.is_empty() {
            return self.say(Outcome { action, ..Outcome::new(Status::Answered, report) }, None).await;
        }
        let change = |kind, event: &Occurrence| Change { kind, event: event.to_event(zone) };
        let changes: Vec<_> = imported.changes.iter().map(|(kind, _, new)| change(*kind, new)).collect();
        let reversal = imported.changes.iter().map(|(kind, old, new)| match (kind, old) {
            (ChangeKind::Updated, Some(old)) => change(ChangeKind::Updated, old),
            (ChangeKind::Cancelled, _) => change(ChangeKind::Created, new),
            _ => change(ChangeKind::Cancelled, new),
        });
        let mails = imported.changes.iter().any(|(.., new)| new.mails);
        let mut cautions = undo::clashes(&imported.writes, request).await?;
        let report = [vec![report], cautions.clone()].concat().join("\n");
        let journaled = Journaled::of(request, &[], (report.clone(), changes.clone()), reversal.collect(), mails);
        cautions.extend(mails.then(|| say!(self.language(), server_may_mail)));
        cautions.push(say!(self.language(), changes_events, count = changes.len()));
        let prepared = Prepared {
            writes: imported.writes,
            effect: Effect::Add(Box::new(journaled)),
            outcome: Outcome { action, changes, ..Outcome::new(Status::Done, report) },
            subject: None,
            mail: Vec::new(),
        };
        self.offer(prepared, Offer { proposal, cautions, doubt: None, alternatives: None, basis: None }).await
    }
}

/// The calendar in a mail. Any other text is taken for a calendar itself.
fn calendar_part(text: &str) -> Cow<'_, str> {
    let is_a_calendar = text
        .trim_start_matches('\u{feff}')
        .trim_start()
        .get(..6)
        .is_some_and(|start| start.eq_ignore_ascii_case("BEGIN:"));
    let mail = (!is_a_calendar).then(|| MessageParser::default().parse(text)).flatten();
    let mut parts = mail.iter().flat_map(|mail| mail.parts());
    let part =
        parts.find(|part| part.is_content_type("text", "calendar") || part.is_content_type("application", "ics"));
    part.map_or(text.into(), |part| String::from_utf8_lossy(&part.decoded()).into_owned().into())
}
