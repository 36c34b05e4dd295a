//! What a waiting plan would do to some days.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Agent, Request, conversation::Conversation};
use crate::{Error, ErrorKind, Result, outcome::Event, when::Window};

/// The occurrences that a plan changes, those of a series included. One that is edited is in both lists.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Preview {
    /// As they are now.
    pub going: Vec<Event>,
    /// As they would be.
    pub coming: Vec<Event>,
}

impl Agent {
    /// What the plan that [`Outcome::plan`](crate::Outcome::plan) named would change in `window`.
    pub async fn preview(&self, request: &Request, plan: &str, window: &Window) -> Result<Preview> {
        request.check()?;
        let memory = Conversation::recall(&mut self.0.state.session(), request, self.0.conversation_lifetime).await?;
        let missing = || Error::new(ErrorKind::NotFound, "no such plan waits in that conversation");
        let proposal = memory.proposal.filter(|proposal| proposal.name == plan).ok_or_else(missing)?;
        let sides = self.equipped(request).snapshot(&[], window).await?.sides(&proposal.prepared.writes, window)?;
        let [before, after] =
            sides.map(|side| Vec::from_iter(side.iter().map(|event| event.to_event(&request.context.zone))));
        let only_in = |own: &[Event], other: &[Event]| {
            let other: std::collections::HashSet<_> = other.iter().collect();
            own.iter().filter(|event| !other.contains(event)).cloned().collect()
        };
        Ok(Preview { going: only_in(&before, &after), coming: only_in(&after, &before) })
    }
}
