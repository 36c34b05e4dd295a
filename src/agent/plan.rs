//! From steps to a decision, and from the decision to a reply.

use serde_json::json;

use super::{
    confirm::{Basis, Offer},
    conversation::Memory,
    journal::Journaled,
    mail::Post,
    request::Decided,
    turn::Turn,
    write::{Effect, Prepared},
};
use crate::{
    ErrorKind, Outcome, Result, Status,
    calendar::Snapshot,
    draft::Draft,
    handlers::{Decision, Plan, Question},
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
        self.mention(snapshot.notices()).await?;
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

pub(super) fn labels(question: &Question) -> Vec<String> {
    question.choices.iter().map(|choice| choice.label.clone()).collect()
}

pub(super) fn outcome_of(step: Option<&Draft>, status: Status, message: impl Into<String>) -> Outcome {
    let action = step.map(Draft::action);
    Outcome {
        action: action.as_ref().map(|action| action.name().to_owned()),
        input: action.map(|action| action.input()),
        ..Outcome::new(status, message)
    }
}
