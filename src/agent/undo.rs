//! Taking a change back.

use std::collections::HashSet;

use chrono::{NaiveDate, TimeDelta};

use super::{
    Request,
    journal::Journaled,
    mail::Post,
    prepared::{Effect, Offer, Prepared},
    turn::Turn,
};
use crate::{
    Error, ErrorKind, Outcome, Result, Status,
    calendar::{Agenda, Method, Write},
    error::usage,
    handlers::{Audience, SERIES_REACH, clash_cautions},
    language::say,
};

/// Entries read at a time in the search for the last change.
const PAGE: u32 = 32;

impl Turn<'_> {
    pub async fn undo(&mut self, number: Option<u32>) -> Result<Outcome> {
        let found = match number {
            Some(number) => Some(Journaled::get(&mut self.session, &self.request.user, number).await?),
            // The user means the change that was interrupted, and not the one before it.
            None if self.notices.interrupted.is_some() => {
                return self
                    .say(Outcome::new(Status::Answered, say!(self.language(), nothing_else_undone)), None)
                    .await;
            }
            None => self.last_change().await?,
        };
        let Some(Journaled { entry, writes, reversal, mails, was_mailed }) = found.filter(|found| !found.entry.undone)
        else {
            return self.say(Outcome::new(Status::NeedsInput, say!(self.language(), nothing_to_undo)), None).await;
        };
        if entry.calendar != self.request.calendar.id() {
            let message = format!("entry {} changed another calendar, {}; undo it there", entry.number, entry.calendar);
            return Err(usage(message));
        }
        let changed = format!("an event of entry {} has changed since", entry.number);
        let changed = Error::new(ErrorKind::Conflict, format!("{changed}, so it was not undone; change it directly"));
        // Otherwise it is the write that finds out.
        if self.request.dry_run {
            for write in &writes {
                if !self.request.landed(&Write { before: write.after.clone(), ..write.clone() }).await? {
                    return Err(changed);
                }
            }
        }
        let mut writes: Vec<_> = writes.iter().rev().map(Write::inverse).collect();
        let post = if was_mailed { self.post_for_undoing(&mut writes).await? } else { Post::default() };
        let caution = post.caution().or((was_mailed && post.mail.is_empty()).then(|| say!(self.language(), not_told)));
        let outcome = Outcome::new(
            Status::Done,
            say!(self.language(), undo, done = true, what = &entry.message) + &post.report(),
        );
        let prepared = Prepared {
            writes,
            mail: post.mail,
            effect: Effect::Undo(entry.number),
            outcome: Outcome {
                action: Some("undo".to_owned()),
                input: Some(serde_json::json!({"entry": entry.number})),
                changes: reversal,
                ..outcome
            },
            subject: None,
        };
        let mut cautions = clashes(&prepared.writes, self.request).await?;
        cautions.extend(mails.then(|| say!(self.language(), server_may_mail)).into_iter().chain(caution));
        let offer = Offer {
            proposal: say!(self.language(), undo, done = false, what = &entry.message),
            cautions,
            doubt: None,
            alternatives: None,
            basis: None,
        };
        let offered = self.offer(prepared, offer).await;
        offered.map_err(|error| if error.kind == ErrorKind::Conflict { changed } else { error })
    }

    /// The mail that takes back earlier mail. What an organizer brings back is a new revision.
    async fn post_for_undoing(&mut self, writes: &mut [Write]) -> Result<Post> {
        let now = self.request.context.now;
        let snapshot = self.request.snapshot(&[], &(now..now)).await?;
        for write in writes.iter_mut() {
            if snapshot.letters(std::slice::from_ref(write), now)?.iter().any(|letter| letter.method == Method::Request)
            {
                *write = write.as_a_new_revision()?;
            }
        }
        Post::of(writes, &snapshot, self.request)
    }

    async fn last_change(&mut self) -> Result<Option<Journaled>> {
        let request = self.request;
        let wanted = |Journaled { entry, .. }: &Journaled| {
            let here = request.conversation.is_none() || entry.conversation == request.conversation;
            here && !entry.undone && entry.calendar == request.calendar.id()
        };
        let mut below = i64::MAX;
        loop {
            let page = self.session.list::<Journaled>(Some(&request.user), below, PAGE).await?;
            let Some(oldest) = page.last() else { return Ok(None) };
            below = oldest.entry.number.into();
            if let Some(found) = page.into_iter().find(wanted) {
                return Ok(Some(found));
            }
        }
    }
}

/// What has since taken the coming times that `writes` take up.
pub(super) async fn clashes(writes: &[Write], request: &Request) -> Result<Vec<String>> {
    let days: Vec<_> = writes.iter().filter_map(|write| write.days().transpose()).collect::<Result<_>>()?;
    let (first, last) = (days.iter().map(|days| *days.start()).min(), days.iter().map(|days| *days.end()).max());
    let Some((first, last)) = first.zip(last) else { return Ok(Vec::new()) };
    let (context, margin) = (&request.context, TimeDelta::days(2));
    let first = first.max(context.today());
    let midnight = |day: NaiveDate| context.zone.midnight(day);
    let window =
        (midnight(first) - margin).max(context.now)..midnight(last.clamp(first, first + SERIES_REACH)) + margin;
    let snapshot = request.snapshot(&[], &window).await?;
    let mut events = snapshot.between(&window)?;
    let own: HashSet<_> = writes.iter().map(|write| &write.uid).collect();
    events.retain(|event| !own.contains(&event.uid));
    let times = snapshot.gained_by(writes, &window)?;
    Ok(clash_cautions(&times, &events, &snapshot, Audience::of(context)).into_iter().flatten().collect())
}
