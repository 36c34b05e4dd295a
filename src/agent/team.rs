//! Users of one agent who invite each other. What would be a mail goes straight into the other's calendar.
//!
//! Each user has an inbox that is emptied in order, so that a cancellation never overtakes its invitation.

use std::{borrow::Cow, collections::BTreeSet, sync::Arc};

use chrono::{TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::{Agent, Mail, Request, delivery::Delivery, mail::Post};
use crate::{
    ErrorKind, Result,
    calendar::{Colleague, Lock},
    state::{Batch, Record},
    when::Zone,
};

/// How far either way the teammate's copy is sought, where a server holds it.
const REACH: TimeDelta = TimeDelta::days(2 * 366);
/// The most messages that one pass looks at.
const MOST_WAITING: u32 = 1000;

pub(super) type Team = Box<dyn Fn() -> Arc<[Colleague]> + Send + Sync>;

/// A message in a teammate's inbox.
#[derive(Serialize, Deserialize)]
struct Posted {
    mail: Mail,
    /// In microseconds.
    sent: i64,
}

impl Record for Posted {
    const KIND: &'static str = "inbox";

    /// The oldest comes first.
    fn rank(&self) -> i64 {
        -self.sent
    }
}

/// Adds a message to its teammate's inbox, or else to the mail server's queue.
pub(super) fn queued(batch: Batch, mail: Mail) -> Batch {
    let Some(user) = mail.teammate.clone() else { return Delivery::queued(batch, mail) };
    batch.put(&user, &mail.id.clone(), &Posted { mail, sent: Utc::now().timestamp_micros() })
}

impl Agent {
    /// The request with what this agent adds to it: its mail server and its team.
    pub(super) fn equipped<'r>(&self, request: &'r Request) -> Cow<'r, Request> {
        let (has_mail, team) = (self.0.courier.mailer.is_some(), self.0.team.as_ref().map(|team| team()));
        match team.filter(|team| team.len() > 1) {
            None if !has_mail => Cow::Borrowed(request),
            team => Cow::Owned(Request { has_mail, team, ..request.clone() }),
        }
    }

    /// Whether there is a team, and nobody in it has this id.
    pub(super) fn is_no_teammate(&self, id: &str) -> bool {
        let has_it = |member: &Colleague| member.user.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(id));
        self.0.team.as_ref().is_some_and(|team| !team().iter().any(has_it))
    }

    /// Those whose inboxes a crash or a failure has left something in.
    pub(super) async fn teammates_with_post(&self) -> Result<BTreeSet<String>> {
        let mut session = self.0.state.session();
        let waiting =
            if self.0.team.is_some() { session.list(None, i64::MAX, MOST_WAITING).await? } else { Vec::new() };
        Ok(waiting.into_iter().filter_map(|Posted { mail, .. }| mail.teammate).collect())
    }

    /// Empties the inboxes of some users, and of those whom that tells in turn. What fails is tried again later.
    pub(super) async fn deliver_to_teammates(&self, mut users: BTreeSet<String>) {
        while let Some(user) = users.pop_first() {
            if let Err(error) = self.empty_inbox(&user, &mut users).await {
                tracing::warn!(user, kind = ?error.kind, "cannot update a teammate's calendar; it stays queued");
            }
        }
    }

    async fn empty_inbox(&self, user: &str, told: &mut BTreeSet<String>) -> Result<()> {
        let mut inbox = self.0.state.lock(&format!("inbox {user}")).await?;
        let team = self.0.team.as_ref().map(|team| team()).unwrap_or_default();
        // Someone who has left, or whose settings are broken, gets it when they are back.
        let Some(member) = team.iter().find(|member| member.user.as_deref() == Some(user)) else { return Ok(()) };
        let lock = member.calendar.lock().await?;
        if let Lock::Named(name) = &lock {
            inbox.lock_too(&format!("calendar {name}")).await?;
        }
        let request = Request::new(member.calendar.clone(), Utc::now(), member.zone.clone().unwrap_or(Zone::UTC));
        let request = Request { team: Some(team.clone()), ..request.user(user) };
        while let Some(Posted { mail, .. }) = inbox.list(Some(user), i64::MAX, 1).await?.pop() {
            let further = take_in(&mail, &request).await?;
            told.extend(further.iter().filter_map(|mail| mail.teammate.clone()));
            inbox.commit(further.into_iter().fold(Batch::default(), queued).delete::<Posted>(user, &mail.id)).await?;
        }
        Ok(())
    }
}

/// Applies a message to the request's calendar. An answer gives the messages that pass it on to the other guests.
async fn take_in(mail: &Mail, request: &Request) -> Result<Vec<Mail>> {
    let now = request.context.now;
    let snapshot = request.snapshot(&[], &(now - REACH..now + REACH)).await?;
    let writes = match snapshot.import(&mail.ics, now) {
        Ok(imported) if !imported.writes.is_empty() => imported.writes,
        // No later try would do better, and it must not hold up the rest.
        Err(error) if error.kind != ErrorKind::Usage && error.kind != ErrorKind::CalendarInvalid => return Err(error),
        _ => return Ok(Vec::new()),
    };
    let is_an_answer = ["REPLY", "COUNTER"].contains(&mail.method.as_str());
    let further = if is_an_answer { Post::of(&writes, &snapshot, request)?.mail } else { Vec::new() };
    request.write(&writes).await?;
    Ok(further.into_iter().filter(|further| further.teammate.as_ref() != Some(&mail.user)).collect())
}
