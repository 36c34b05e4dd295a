//! Forgetting what a user has said and done.

use super::{
    Agent, Request,
    conversation::Conversation,
    flight::Interrupted,
    journal::{Erased, Journaled},
    receipt::Reply,
    turn::Turn,
};
use crate::{Outcome, Result, state::Batch, trace::Trace};

impl Agent {
    /// Erases the user's history, conversations and stored replies, and gives the number of entries. Those changes
    /// can no longer be undone. Escalations stay, and so do idempotency keys. A dry run only counts.
    pub async fn erase_history(&self, request: &Request) -> Result<usize> {
        request.check()?;
        let (user, trace) = (&request.user, &mut Trace::default());
        if request.dry_run {
            return Ok(self.0.state.session().ids::<Journaled>(user).await?.len());
        }
        let mut turn = Turn::new(self, request, self.lock_user(user).await?, trace);
        turn.settle().await?;
        let session = &mut turn.session;
        let entries = session.ids::<Journaled>(user).await?;
        let last = entries.iter().filter_map(|number| number.parse().ok()).max();
        let mut batch = last.into_iter().fold(Batch::default(), |batch, last| batch.put(user, "", &Erased(last)));
        for key in session.ids::<Reply>(user).await? {
            if let Some(reply) = session.get::<Reply>(user, &key).await? {
                let outcome =
                    Outcome::new(reply.outcome.status, "This was answered before; the reply has been erased.");
                batch = batch.put(user, &key, &Reply { outcome, ..reply });
            }
        }
        session.commit(batch.clear::<Journaled>(user).clear::<Conversation>(user).clear::<Interrupted>(user)).await?;
        session.scrub().await?;
        Ok(entries.len())
    }
}
