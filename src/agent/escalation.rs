//! The queue of problems that wait for a person.

use chrono::{DateTime, FixedOffset, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Agent, Mail, request::check_name};
use crate::{
    Error, ErrorKind, Result,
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
