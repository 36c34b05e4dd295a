//! Writing to the calendar and the journal so that a crash at any point is put right by the next request.
//!
//! The intent is stored, the calendar is written, and then one commit swaps the intent for the journal entry and
//! the reply. All of it happens under the user's lock, so an intent that is found there has no live writer.

use std::collections::BTreeSet;

use super::{
    conversation::Memory,
    flight::InFlight,
    journal::Journaled,
    prepared::{Effect, Prepared},
    team,
    turn::Turn,
    wall_clock,
};
use crate::{
    Error, ErrorKind, Outcome, Result, calendar::Write, handlers::describe_person, language::say, state::Batch,
};

impl Turn<'_> {
    pub async fn write(
        &mut self,
        Prepared { writes, mut effect, outcome, subject, mail }: Prepared,
    ) -> Result<Outcome> {
        let entry = match &mut effect {
            Effect::Add(journaled) => journaled.number(&mut self.session, &self.request.user).await?,
            Effect::Undo(number) => *number,
        };
        let outcome = Outcome { entry: Some(entry), ..outcome };
        let memory = Memory::of_change(&outcome, subject);
        let receipt = self.receipt(outcome, Some(memory));
        let flight = InFlight { started: wall_clock(), writes, effect, receipt, mail };
        self.session.commit(Batch::default().put(&self.request.user, self.request.calendar.id(), &flight)).await?;
        // A key or a mail must outlast a power cut if its booking does. Without them, only the chance to undo is at stake.
        if flight.receipt.key.is_some() || !flight.mail.is_empty() {
            self.session.flush().await?;
        }
        match self.request.write(&flight.writes).await {
            Ok(stored) => Ok(self.finish(flight, stored).await),
            Err(error) if error.kind == ErrorKind::OutcomeUnknown => Err(error),
            Err(error) => {
                self.session.commit(self.forget()).await.unwrap_or_else(left_unsettled);
                Err(error)
            }
        }
    }

    /// The calendar has changed, so the request has succeeded whatever becomes of the journal.
    pub async fn finish(&mut self, mut flight: InFlight, stored: Vec<Write>) -> Outcome {
        let failures = stored.iter().flat_map(Write::undelivered);
        let failures = failures.map(|(person, cause)| {
            format!(
                "\n{}",
                say!(self.language(), not_reached, person = describe_person(&person), cause = cause.to_string())
            )
        });
        let failures: String = failures.collect::<BTreeSet<_>>().into_iter().collect();
        flight.receipt.reply.outcome.message += &failures;
        if let Effect::Add(journaled) = &mut flight.effect {
            journaled.entry.message += &failures;
        }
        let outcome = flight.receipt.reply.outcome.clone();
        self.record(InFlight { writes: stored, ..flight }).await.unwrap_or_else(left_unsettled);
        outcome
    }

    pub async fn record(&mut self, InFlight { writes, effect, receipt, mail, .. }: InFlight) -> Result<()> {
        let user = &self.request.user;
        let journaled = match effect {
            Effect::Add(journaled) => Journaled { writes, ..*journaled },
            Effect::Undo(number) => Journaled::get(&mut self.session, user, number).await?.undone(),
        };
        let (batch, has_mail) = (
            self.forget().put(user, &journaled.entry.number.to_string(), &journaled),
            mail.iter().any(|mail| mail.teammate.is_none()),
        );
        let teammates: Vec<_> = mail.iter().filter_map(|mail| mail.teammate.clone()).collect();
        self.store(&receipt, mail.into_iter().fold(batch, team::queued)).await?;
        self.teammates.extend(teammates);
        if has_mail {
            self.agent.deliver_in_background();
        }
        Ok(())
    }

    pub fn forget(&self) -> Batch {
        Batch::default().delete::<InFlight>(&self.request.user, self.request.calendar.id())
    }
}

fn left_unsettled(error: Error) {
    tracing::warn!(%error, "the next request will bring the journal up to date");
}
