//! Writing to the calendar and the journal so that a crash at any point is put right by the next request.
//!
//! The intent is stored, the calendar is written, and then one commit swaps the intent for the journal entry and
//! the reply. All of it happens under the user's lock, so an intent that is found there has no live writer.

use serde::{Deserialize, Serialize};

use super::{conversation::Memory, journal::Journaled, receipt::Receipt, turn::Turn, wall_clock};
use crate::{
    Error, ErrorKind, Outcome, Result,
    calendar::{Calendar, Write},
    draft::Selector,
    state::{Batch, Record},
};

/// With no key to tell, the same words this soon after a lost answer are taken for a second try, in milliseconds.
const SECOND_TRY: i64 = 3_600_000;

/// Writes that are ready to be made, and all that follows from them.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Prepared {
    pub writes: Vec<Write>,
    pub effect: Effect,
    pub outcome: Outcome,
    pub subject: Option<Selector>,
}

/// What writes do to the journal.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Effect {
    Add(Box<Journaled>),
    Undo(u32),
}

/// Writes that may or may not have been made. A user has at most one for each calendar.
#[derive(Serialize, Deserialize)]
struct InFlight {
    started: i64,
    writes: Vec<Write>,
    effect: Effect,
    receipt: Receipt,
}

impl Record for InFlight {
    const KIND: &'static str = "in_flight";

    fn rank(&self) -> i64 {
        self.started
    }
}

impl Turn<'_> {
    pub async fn write(&mut self, Prepared { writes, effect, outcome, subject }: Prepared) -> Result<Outcome> {
        let memory = Memory::of_change(&outcome, subject);
        let receipt = self.receipt(outcome, Some(memory));
        let flight = InFlight { started: wall_clock(), writes, effect, receipt };
        self.session.commit(Batch::default().put(&self.request.user, self.request.calendar.id(), &flight)).await?;
        // A key must outlast a power cut if its booking does. Without one, only the chance to undo is at stake.
        if flight.receipt.key.is_some() {
            self.session.flush().await?;
        }
        match self.request.calendar.write(&flight.writes).await {
            Ok(stored) => Ok(self.finish(flight, stored).await),
            Err(error) if error.kind == ErrorKind::OutcomeUnknown => Err(error),
            Err(error) => {
                self.session.commit(self.forget()).await.unwrap_or_else(left_unsettled);
                Err(error)
            }
        }
    }

    /// Puts right what a crash or a lost answer left. Gives the outcome if this request is a second try at that.
    pub async fn settle(&mut self) -> Result<Option<Outcome>> {
        let calendar = &self.request.calendar;
        let Some(flight) = self.session.get::<InFlight>(&self.request.user, calendar.id()).await? else {
            return Ok(None);
        };
        let recent = wall_clock() - flight.started < SECOND_TRY;
        let second_try = flight.receipt.reply.fingerprint == self.fingerprint
            && flight.receipt.key == self.request.idempotency_key
            && (recent || flight.receipt.key.is_some());
        let mut landed = landed_of(&**calendar, &flight.writes).await?;
        tracing::info!(landed = landed.len(), of = flight.writes.len(), second_try, "settling an unfinished write");
        if landed.is_empty() && second_try && recent {
            // The first try may yet reach a slow server. The same writes land once; a new plan could land beside them.
            match calendar.write(&flight.writes).await {
                Ok(stored) => return Ok(Some(self.finish(flight, stored).await)),
                Err(error) if error.kind != ErrorKind::Conflict => return Err(error),
                Err(_) => landed = landed_of(&**calendar, &flight.writes).await?,
            }
        }
        if landed.len() == flight.writes.len() {
            let outcome = flight.receipt.reply.outcome.clone();
            self.record(flight).await?;
            return Ok(second_try.then_some(outcome));
        }
        // A plan is applied wholly or not at all. What another client has changed since is theirs to keep.
        for write in landed.into_iter().rev() {
            match calendar.write(&[write.inverse()]).await {
                Err(error) if error.kind != ErrorKind::Conflict => return Err(error),
                _ => {}
            }
        }
        self.session.commit(self.forget()).await?;
        Ok(None)
    }

    /// The calendar has changed, so the request has succeeded whatever becomes of the journal.
    async fn finish(&mut self, flight: InFlight, stored: Vec<Write>) -> Outcome {
        let outcome = flight.receipt.reply.outcome.clone();
        self.record(InFlight { writes: stored, ..flight }).await.unwrap_or_else(left_unsettled);
        outcome
    }

    async fn record(&mut self, InFlight { writes, effect, receipt, .. }: InFlight) -> Result<()> {
        let user = &self.request.user;
        let journaled = match effect {
            Effect::Add(journaled) => journaled.numbered(&mut self.session, user, writes).await?,
            Effect::Undo(number) => Journaled::get(&mut self.session, user, number).await?.undone(),
        };
        self.store(&receipt, self.forget().put(user, &journaled.entry.number.to_string(), &journaled)).await
    }

    fn forget(&self) -> Batch {
        Batch::default().delete::<InFlight>(&self.request.user, self.request.calendar.id())
    }
}

async fn landed_of(calendar: &dyn Calendar, writes: &[Write]) -> Result<Vec<Write>> {
    let mut landed = Vec::new();
    for write in writes {
        if calendar.landed(write).await? {
            landed.push(write.clone());
        }
    }
    Ok(landed)
}

fn left_unsettled(error: Error) {
    tracing::warn!(%error, "the next request will bring the journal up to date");
}
