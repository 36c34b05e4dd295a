//! Putting right what a crash or a lost answer left, and telling the user.

use super::{
    Agent, Request,
    flight::{InFlight, Interrupted},
    prepared::Effect,
    turn::Turn,
    wall_clock,
};
use crate::{ErrorKind, Outcome, Result, calendar::Write, state::Batch, trace::Trace};

/// With no key to tell, the same words this soon after a lost answer are taken for a second try, in milliseconds.
const SECOND_TRY: i64 = 3_600_000;

impl Agent {
    /// Settles a change to the request's calendar that a crash left half made, and says so until a command has.
    ///
    /// A dry run only says that there is one.
    pub async fn interruption(&self, request: &Request) -> Result<Option<String>> {
        request.check()?;
        if !self.0.state.exists() {
            return Ok(None);
        }
        let (user, calendar, mut session) = (&request.user, request.calendar.id(), self.0.state.session());
        if session.get::<InFlight>(user, calendar).await?.is_some() {
            if request.dry_run {
                return Ok(Some("A change is unfinished, and may be half made; a dry run does not settle it.".into()));
            }
            Turn::new(self, request, self.lock_user(user).await?, &mut Trace::default()).settle().await?;
        }
        Ok(session.get::<Interrupted>(user, calendar).await?.map(|interrupted| interrupted.to_string()))
    }
}

impl Turn<'_> {
    /// Puts right what a crash or a lost answer left. Gives the outcome if this request is a second try at that.
    pub async fn settle(&mut self) -> Result<Option<Outcome>> {
        let second_try = self.settle_flight().await?;
        self.notices.interrupted = self.session.get(&self.request.user, self.request.calendar.id()).await?;
        Ok(second_try)
    }

    async fn settle_flight(&mut self) -> Result<Option<Outcome>> {
        let (request, calendar) = (self.request, &self.request.calendar);
        let Some(mut flight) = self.session.get::<InFlight>(&self.request.user, calendar.id()).await? else {
            return Ok(None);
        };
        // A change to another calendar may have taken its number meanwhile.
        if let Effect::Add(journaled) = &mut flight.effect {
            flight.receipt.reply.outcome.entry = Some(journaled.number(&mut self.session, &request.user).await?);
        }
        let recent = wall_clock() - flight.started < SECOND_TRY;
        let second_try = flight.receipt.reply.fingerprint == self.fingerprint
            && flight.receipt.key == self.request.idempotency_key
            && (recent || flight.receipt.key.is_some());
        let mut landed = landed_of(request, &flight.writes).await?;
        tracing::info!(landed = landed.len(), of = flight.writes.len(), second_try, "settling an unfinished write");
        if landed.is_empty() && second_try && recent {
            // The first try may yet reach a slow server. The same writes land once; a new plan could land beside them.
            match request.write(&flight.writes).await {
                Ok(stored) => return Ok(Some(self.finish(flight, stored).await)),
                Err(error) if error.kind != ErrorKind::Conflict => return Err(error),
                Err(_) => landed = landed_of(request, &flight.writes).await?,
            }
        }
        if landed.len() == flight.writes.len() {
            let outcome = flight.receipt.reply.outcome.clone();
            self.record(flight).await?;
            return Ok(second_try.then_some(outcome));
        }
        // A plan is applied wholly or not at all. What another client has changed since is theirs to keep.
        for write in landed.into_iter().rev() {
            match request.write(&[write.inverse()]).await {
                Err(error) if error.kind != ErrorKind::Conflict => return Err(error),
                _ => {}
            }
        }
        // A second try goes on to make the change, so there is nothing to tell.
        let interrupted = (!second_try).then(|| Interrupted::of(&flight.effect));
        let told = |batch: Batch, interrupted| batch.put(&self.request.user, calendar.id(), interrupted);
        self.session.commit(interrupted.iter().fold(self.forget(), told)).await?;
        Ok(None)
    }
}

async fn landed_of(request: &Request, writes: &[Write]) -> Result<Vec<Write>> {
    let mut landed = Vec::new();
    for write in writes {
        if request.landed(write).await? {
            landed.push(write.clone());
        }
    }
    Ok(landed)
}
