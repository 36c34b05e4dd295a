//! The queue of problems that wait for a person.

use chrono::{DateTime, FixedOffset, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Agent, Mail, conversation::Memory, delivery::Delivery, plan::outcome_of, random_name, request::check_name,
    turn::Turn,
};
use crate::{
    Error, ErrorKind, Outcome, Result, Status,
    draft::Op,
    language::say,
    state::{Batch, Record},
};

/// A problem that was handed to a person.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Escalation {
    /// Names it, and is the same in each delivery.
    pub id: String,
    /// Who raised it.
    pub user: String,
    /// The conversation in which it was raised.
    pub conversation: Option<String>,
    /// What the user said, if the caller passed that on.
    pub command: Option<String>,
    /// What the problem is.
    pub reason: String,
    /// The request's clock.
    #[schemars(with = "String")]
    pub raised: DateTime<FixedOffset>,
    /// Whether a person has dealt with it.
    pub closed: bool,
}

impl Record for Escalation {
    const KIND: &'static str = "escalation";

    /// The open ones come first.
    fn rank(&self) -> i64 {
        self.raised.timestamp_millis() + if self.closed { i64::MIN / 2 } else { 0 }
    }
}

impl Turn<'_> {
    pub async fn escalate(&mut self, reason: String) -> Result<Outcome> {
        let request = self.request;
        let step = Op::Escalate(reason.clone()).into();
        if request.dry_run {
            let message = say!(self.language(), dry_run, what = format!("escalate \"{reason}\"."));
            return self.say(outcome_of(Some(&step), Status::Escalated, message), None).await;
        }
        let escalation = Escalation {
            id: random_name(),
            user: request.user.clone(),
            conversation: request.conversation.clone(),
            command: self.words.first().cloned(),
            reason,
            raised: request.context.zone.show(request.context.now),
            closed: false,
        };
        let message = say!(self.language(), escalated, id = &escalation.id);
        let outcome =
            Outcome { escalation: Some(escalation.id.clone()), ..outcome_of(Some(&step), Status::Escalated, message) };
        let outcome = self.say_and_store(outcome, Some(Memory::default()), self.agent.raised(escalation)).await?;
        // Unlike a booking, it is recorded nowhere else.
        self.session.flush().await?;
        self.agent.deliver_in_background();
        Ok(outcome)
    }
}

impl Escalation {
    /// A mail that will never arrive needs a person too.
    pub(super) fn of_refused(mail: &Mail, cause: &str) -> Self {
        let reason = format!("The mail {:?} to {} was refused: {cause}", mail.subject, mail.to);
        tracing::warn!(id = mail.id, "a mail was refused; `calagent escalations` says why");
        let (id, user, raised) = (mail.id.clone(), mail.user.clone(), Utc::now().fixed_offset());
        Self { id, user, conversation: None, command: None, reason, raised, closed: false }
    }
}

impl Agent {
    /// What stores an escalation, and queues it if there is a handler.
    pub(super) fn raised(&self, escalation: Escalation) -> Batch {
        let batch = Batch::default().put(&escalation.user, &escalation.id, &escalation);
        if self.0.courier.handler.is_some() { Delivery::queued(batch, escalation) } else { batch }
    }

    /// Up to `limit` of a user's escalations, or with `None` of everyone's: the open ones first, and newest first.
    pub async fn escalations(&self, user: Option<&str>, limit: u32) -> Result<Vec<Escalation>> {
        user.into_iter().try_for_each(|user| check_name("user", user))?;
        self.0.state.session().list(user, i64::MAX, limit).await
    }

    /// Marks one of a user's escalations as dealt with.
    pub async fn close_escalation(&self, user: &str, id: &str) -> Result<Escalation> {
        check_name("user", user)?;
        check_name("escalation's id", id)?;
        let mut session = self.0.state.session();
        let missing = || Error::new(ErrorKind::NotFound, format!("{user} has no escalation {id:?}; list them first"));
        let escalation = Escalation { closed: true, ..session.get(user, id).await?.ok_or_else(missing)? };
        session.commit(Batch::default().put(user, id, &escalation)).await?;
        Ok(escalation)
    }
}
