//! What a request holds while it is carried out, and how its reply is stored.

use std::collections::BTreeSet;

use super::{
    Agent, Request,
    conversation::Memory,
    notice::Notices,
    random_name,
    receipt::{Receipt, Reply},
};
use crate::{
    Language, Outcome, Result,
    outcome::ReadBy,
    state::{Batch, Session},
    tasks::Findings,
    trace::Trace,
};

/// A request that is understood and, unless it is a dry run, holds its user's lock.
pub(super) struct Turn<'a> {
    pub agent: &'a Agent,
    pub request: &'a Request,
    pub session: Session<'a>,
    pub trace: &'a mut Trace,
    pub fingerprint: String,
    pub words: Vec<String>,
    pub reader: Option<ReadBy>,
    pub findings: Option<Box<Findings>>,
    pub notices: Notices,
    /// Those whose inboxes it has added to.
    pub teammates: BTreeSet<String>,
}

impl<'a> Turn<'a> {
    pub fn new(agent: &'a Agent, request: &'a Request, session: Session<'a>, trace: &'a mut Trace) -> Self {
        let (fingerprint, words, reader, findings, notices, teammates) = Default::default();
        Self { agent, request, session, trace, fingerprint, words, reader, findings, notices, teammates }
    }

    pub fn language(&self) -> Language {
        self.request.context.language
    }

    /// Ends a turn that leaves the calendar alone. With no `memory`, the conversation stays as it is.
    pub async fn say(&mut self, outcome: Outcome, memory: Option<Memory>) -> Result<Outcome> {
        self.say_and_store(outcome, memory, Batch::default()).await
    }

    pub async fn say_and_store(&mut self, outcome: Outcome, memory: Option<Memory>, batch: Batch) -> Result<Outcome> {
        let receipt = self.receipt(outcome, memory);
        if !self.request.dry_run {
            self.store(&receipt, batch).await?;
        }
        Ok(receipt.reply.outcome)
    }

    pub fn receipt(&self, outcome: Outcome, mut memory: Option<Memory>) -> Receipt {
        let mut outcome = with_findings(Outcome { reader: self.reader, ..outcome }, self.findings.as_deref());
        outcome.message = self.notices.before(&outcome.message);
        let can_be_answered = self.request.conversation.is_some() && !self.request.dry_run;
        if let Some(Memory { question: Some(question), choice_ids, .. }) =
            memory.as_mut().filter(|memory| can_be_answered && memory.choice_ids.is_empty())
        {
            *choice_ids = question.choices.iter().map(|_| random_name()).collect();
            outcome.choice_ids.clone_from(choice_ids);
        }
        Receipt::new(self.request, Reply { fingerprint: self.fingerprint.clone(), outcome }, memory)
    }

    pub async fn store(&mut self, receipt: &Receipt, batch: Batch) -> Result<()> {
        let batch = self.notices.given(self.request, batch);
        self.session.commit(self.agent.0.sweeper.sweep(receipt.save(&self.request.user, batch))).await
    }
}

/// Puts what a run found before the reply about its changes.
fn with_findings(outcome: Outcome, findings: Option<&Findings>) -> Outcome {
    let Some(Findings { markdown, run, .. }) = findings else { return outcome };
    let message = format!("{markdown}\n\n{}", outcome.message).trim().to_owned();
    Outcome { message, run: Some(Box::new(run.clone())), ..outcome }
}
