//! From steps to a decision, and from the decision to a reply.

use serde_json::json;

use super::{
    Escalation,
    confirm::labels,
    conversation::Memory,
    journal::Journaled,
    mail::Post,
    prepared::{Basis, Effect, Offer, Prepared},
    random_name,
    request::Decided,
    turn::Turn,
};
use crate::{
    ErrorKind, Outcome, Result, Status,
    calendar::Snapshot,
    draft::{Draft, Op},
    handlers::{Decision, Plan},
    language::say,
    trace::Stage,
    when::Window,
};

/// How often a command is planned when other clients keep changing its events.
const PLANNINGS: u32 = 3;

impl Turn<'_> {
    /// Nothing has been shown yet, so a write that meets a newer version may be planned again.
    pub async fn decide(&mut self, steps: &[Draft]) -> Result<Outcome> {
        let mut plannings = 1;
        loop {
            match self.decide_once(steps).await {
                Err(error) if error.kind == ErrorKind::Conflict && plannings < PLANNINGS => plannings += 1,
                outcome => return outcome,
            }
        }
    }

    async fn decide_once(&mut self, steps: &[Draft]) -> Result<Outcome> {
        let context = &self.request.context;
        let Decided { decision, snapshot, window } = self.request.decide(steps, context).await?;
        self.notices.mention(snapshot.notices(), &mut self.session, self.request).await?;
        match decision.inspect_err(|error| self.trace.refused(Stage::Resolved, &error.message))? {
            Decision::Plan(plan) => {
                self.trace.passed(Stage::Resolved, json!(plan.steps).to_string());
                let (prepared, mails) = self.prepare(&plan, &snapshot, &window)?;
                // A large calendar is not held in memory twice while it is written.
                drop(snapshot);
                let basis = Some(Basis { steps: steps.to_vec(), now: context.now, language: context.language });
                let Plan { proposal, mut cautions, doubt, alternatives, .. } = plan;
                cautions.extend(mails);
                self.offer(prepared, Offer { proposal, cautions, doubt, alternatives, basis }).await
            }
            Decision::Answer(answer) => {
                self.trace.passed(Stage::Resolved, &answer.message);
                let outcome = outcome_of(steps.first(), Status::Answered, answer.message);
                let memory = Memory { days: answer.days, question: answer.offers, ..Memory::about(answer.subject) };
                self.say(Outcome { events: answer.events, slots: answer.slots, ..outcome }, Some(memory)).await
            }
            Decision::Ask(question) => {
                self.trace.refused(Stage::Resolved, &question.message);
                let outcome = outcome_of(question.steps.get(question.step), Status::NeedsInput, &question.message);
                let outcome = Outcome { choices: labels(&question), ..outcome };
                // "It" is forgotten: "make it 3pm" must not move the event of an earlier command.
                let memory = Memory { question: Some(question), words: self.words.clone(), ..Memory::default() };
                self.say(outcome, Some(memory)).await
            }
            Decision::Escalate(reason) => {
                self.trace.passed(Stage::Resolved, &reason);
                self.escalate(reason).await
            }
        }
    }

    async fn escalate(&mut self, reason: String) -> Result<Outcome> {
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

    /// The plan's writes, and the sentence on the mail that goes with them.
    fn prepare(&self, plan: &Plan, snapshot: &Snapshot, window: &Window) -> Result<(Prepared, Option<String>)> {
        let writes = snapshot.prepare(&plan.edits, self.request.context.now)?;
        let post = Post::of(&writes, snapshot, self.request)?;
        let outcome = outcome_of(plan.steps.first(), Status::Done, plan.report.clone() + &post.report());
        let mut journaled = Journaled::new(self.request, &self.words, plan, snapshot);
        journaled.was_mailed = !post.mail.is_empty();
        if !self.request.dry_run {
            journaled.note_surroundings(plan, snapshot, window, &self.request.context.zone);
        }
        let caution = post.caution();
        let prepared = Prepared {
            writes,
            mail: post.mail,
            effect: Effect::Add(Box::new(journaled)),
            outcome: Outcome { changes: plan.changes.clone(), ..outcome },
            subject: plan.subject.clone(),
        };
        Ok((prepared, caution))
    }
}

pub(super) fn outcome_of(step: Option<&Draft>, status: Status, message: impl Into<String>) -> Outcome {
    let action = step.map(Draft::action);
    Outcome {
        action: action.as_ref().map(|action| action.name().to_owned()),
        input: action.map(|action| action.input()),
        ..Outcome::new(status, message)
    }
}
