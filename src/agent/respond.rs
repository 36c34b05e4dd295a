//! One request from start to finish.
//!
//! Understanding, which may wait for a model, comes first. Only then is the user's lock taken and, for a change, the
//! calendar's. Under them the calendar is read, decided on and written.

use std::time::Instant;

use serde_json::Value;
use tracing::Instrument;

use super::{
    Agent, Request,
    conversation::{Conversation, Memory},
    intent::{Input, Intent, Understood},
    receipt::Reply,
    turn::Turn,
};
use crate::{
    Error, ErrorKind, Outcome, Result, Status, calendar::Lock, draft::Phrase, language::say, read::is_small_talk,
    state::Session, trace::Trace,
};

/// A reply this short that is not understood is taken for a poor answer, and leaves the question open.
const SHORT_REPLY_WORDS: usize = 3;

impl Agent {
    #[tracing::instrument(name = "request", skip_all, fields(user = request.user, dry_run = request.dry_run))]
    pub(super) async fn respond(&self, request: &Request, input: Input<'_>) -> Outcome {
        let started = Instant::now();
        let mut trace = Trace::default();
        let mut outcome = self.try_respond(request, input, &mut trace).await.unwrap_or_else(Outcome::from);
        trace.micros = started.elapsed().as_micros() as u64;
        let Outcome { status, action, reader, kind, .. } = &outcome;
        tracing::debug!(?status, action, ?reader, ?kind, micros = trace.micros, "finished");
        outcome.trace = request.explain.then_some(trace);
        outcome
    }

    async fn try_respond(&self, request: &Request, input: Input<'_>, trace: &mut Trace) -> Result<Outcome> {
        request.check()?;
        let request = &*self.equipped(request);
        let fingerprint = input.fingerprint(request);
        // Deliveries that arrive together wait for the first, so that the model is asked once.
        let _first = match request.key() {
            Some(key) => Some(self.0.keys.lock(&format!("{}\n{key}", request.user)).await),
            None => None,
        };
        let mut session = self.0.state.session();
        if let Some(outcome) = Reply::replay(&mut session, request, &fingerprint).await? {
            return Ok(outcome);
        }
        let memory = Conversation::recall(&mut session, request, self.0.conversation_lifetime).await?;
        let language = request.language.unwrap_or_else(|| input.language(&memory, request.context.language));
        let in_its_language = (language != request.context.language).then(|| {
            let mut own = request.clone();
            own.context.language = language;
            own
        });
        let request = in_its_language.as_ref().unwrap_or(request);
        let understood = self.understand(request, input, &memory, trace).await?;
        if request.dry_run {
            return self.act(request, understood, memory, fingerprint, trace).await;
        }
        // A task of its own, so that a caller who hangs up cannot release the lock while a write is in flight.
        let (agent, request, mut own_trace) = (self.clone(), request.clone(), std::mem::take(trace));
        let act =
            async move { (agent.act(&request, understood, memory, fingerprint, &mut own_trace).await, own_trace) };
        let broke_off = |cause| Error::new(ErrorKind::OutcomeUnknown, format!("the request broke off: {cause}"));
        let outcome;
        (outcome, *trace) = tokio::spawn(act.in_current_span()).await.map_err(broke_off)?;
        outcome
    }

    async fn act(
        &self,
        request: &Request,
        Understood { intent, words, reader, findings }: Understood,
        memory: Memory,
        fingerprint: String,
        trace: &mut Trace,
    ) -> Result<Outcome> {
        let custom = matches!(intent, Intent::Custom { .. });
        let session = match (request.dry_run, custom) {
            (true, _) => self.0.state.session(),
            // A lock of its own, because a registered handler may call this agent.
            (_, true) => self.0.state.lock(&format!("action {}", request.user)).await?,
            _ => self.lock_user(&request.user).await?,
        };
        let mut turn = Turn { fingerprint, words, reader, findings, ..Turn::new(self, request, session, trace) };
        let outcome = turn.answer(intent, memory).await;
        // Their calendars are locked only once this user's is free again.
        let teammates = std::mem::take(&mut turn.teammates);
        drop(turn);
        self.deliver_to_teammates(teammates).await;
        outcome
    }

    pub(super) async fn lock_user(&self, user: &str) -> Result<Session<'_>> {
        self.0.state.lock(&format!("user {user}")).await
    }
}

impl Turn<'_> {
    /// Keeps other users out of the calendars until the result is dropped, or the turn ends.
    async fn lock_calendars(&mut self) -> Result<Vec<Lock>> {
        let mut locks = Vec::new();
        for calendar in self.request.writable() {
            let lock = calendar.lock().await?;
            if let Lock::Named(name) = &lock {
                self.session.lock_too(&format!("calendar {name}")).await?;
            }
            locks.push(lock);
        }
        Ok(locks)
    }

    async fn answer(&mut self, intent: Intent, memory: Memory) -> Result<Outcome> {
        if !self.request.dry_run
            && !matches!(intent, Intent::Custom { .. })
            && let Some(outcome) = self.settle().await?
        {
            return Ok(outcome);
        }
        // Another process may have answered this key while we waited.
        if let Some(outcome) = Reply::replay(&mut self.session, self.request, &self.fingerprint).await? {
            return Ok(outcome);
        }
        self.carry_out(intent, memory).await
    }

    async fn carry_out(&mut self, intent: Intent, memory: Memory) -> Result<Outcome> {
        let _alone =
            if intent.may_write() && !self.request.dry_run { Some(self.lock_calendars().await?) } else { None };
        match intent {
            Intent::Steps(mut steps) => {
                steps.iter_mut().for_each(|step| memory.remind(&mut step.cues));
                self.decide(&steps).await
            }
            Intent::Custom { name, input } => self.call(name, input).await,
            Intent::Import(ics) => self.import(&ics).await,
            Intent::Confirm(plan) => self.confirm(plan.as_deref()).await,
            Intent::Undo(entry) => self.undo(entry).await,
            Intent::Choose(id) => self.choose(&id).await,
            Intent::Brief(status, subject) => self.say(Outcome::new(status, ""), Some(Memory::about(subject))).await,
            Intent::SmallTalk(reply) => self.pass_over(Outcome::new(Status::Answered, reply), None).await,
            Intent::Decline => {
                let message = match memory.change {
                    Some(_) => say!(self.language(), was_made),
                    None => say!(self.language(), declined_plan),
                };
                let outcome = Outcome::new(Status::Answered, message);
                self.say(outcome, Some(Memory::about(memory.subject))).await
            }
            Intent::NotUnderstood(message) => {
                // "What about Friday?" has left the earlier day behind.
                let kept =
                    (!memory.days.is_empty()).then(|| Memory { days: Phrase::default(), subject: None, ..memory });
                self.pass_over(Outcome::new(Status::NeedsInput, message), kept).await
            }
        }
    }

    async fn choose(&mut self, id: &str) -> Result<Outcome> {
        // Recalled again under the lock, so that two clicks answer once.
        let memory = Conversation::recall(&mut self.session, self.request, self.agent.0.conversation_lifetime).await?;
        let Some((mut question, index)) = memory.question.zip(memory.choice_ids.iter().position(|own| own == id))
        else {
            return self.say(Outcome::new(Status::NeedsInput, say!(self.language(), question_closed)), None).await;
        };
        let choice = question.choices.swap_remove(index);
        self.words = [memory.words, vec![choice.label]].concat();
        question.steps[question.step] = choice.step;
        self.decide(&question.steps).await
    }

    /// Ends a turn that asks for nothing. A long one may have spoken of another event, so "it" is forgotten.
    async fn pass_over(&mut self, outcome: Outcome, if_short: Option<Memory>) -> Result<Outcome> {
        let words = self.words.concat();
        let is_short = words.split_whitespace().count() <= SHORT_REPLY_WORDS || is_small_talk(&words);
        self.say(outcome, if is_short { if_short } else { Some(Memory::default()) }).await
    }

    async fn call(&mut self, name: String, input: Value) -> Result<Outcome> {
        let message = match self.request.dry_run {
            true => say!(self.language(), dry_run, what = format!("{name} with {input}")),
            false => self.agent.0.custom.call(&name, input.clone(), self.request.clone()).await?,
        };
        let outcome = Outcome { action: Some(name), input: Some(input), ..Outcome::new(Status::Answered, message) };
        self.say(outcome, Some(Memory::default())).await
    }
}
