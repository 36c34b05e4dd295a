//! Plans that wait for a yes.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{
    Request,
    conversation::{Conversation, Memory},
    plan::labels,
    random_name,
    turn::Turn,
    undo,
    write::Prepared,
};
use crate::{
    Error, ErrorKind, Language, Outcome, Result, Status,
    draft::Draft,
    handlers::{Decision, Question},
    language::say,
    outcome::{Change, ChangeKind},
    when::Context,
};

/// How prepared writes are put to the user.
pub(super) struct Offer {
    pub proposal: String,
    /// With none, the writes are made at once.
    pub cautions: Vec<String>,
    /// With one, the writes are a guess, which only a yes in the conversation applies.
    pub doubt: Option<String>,
    pub alternatives: Option<Question>,
    pub basis: Option<Basis>,
}

/// What a plan was decided from, so that it can be decided again.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Basis {
    pub steps: Vec<Draft>,
    pub now: DateTime<Utc>,
    /// That of its cautions, which are compared as text.
    #[serde(default)]
    pub language: Language,
}

/// A plan as it was shown.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Proposal {
    pub name: String,
    /// The question that was put.
    #[serde(default)]
    shown: Option<String>,
    pub prepared: Prepared,
    cautions: Vec<String>,
    basis: Option<Basis>,
}

impl Proposal {
    /// A write guards only its own event. Deciding again also finds a new clash, or a new event among "all".
    async fn still_holds(&self, request: &Request) -> Result<bool> {
        let were_shown = |cautions: &[String]| cautions.iter().all(|caution| self.cautions.contains(caution));
        let Some(Basis { steps, now, language }) = &self.basis else {
            return Ok(were_shown(&undo::clashes(&self.prepared.writes, request).await?));
        };
        let context = Context { now: *now, language: *language, ..request.context.clone() };
        let Decision::Plan(plan) = request.decide(steps, &context).await?.decision? else { return Ok(false) };
        Ok(were_shown(&plan.cautions)
            && plan.changes.iter().map(alike).eq(self.prepared.outcome.changes.iter().map(alike)))
    }
}

#[cfg(feature = "mcp")]
impl super::Agent {
    /// The question about the plan of this name, if that waits in the request's conversation.
    pub(crate) async fn question_about(&self, request: &Request, plan: &str) -> Result<Option<String>> {
        let memory = Conversation::recall(&mut self.0.state.session(), request, self.0.conversation_lifetime).await?;
        let proposal = memory.proposal.filter(|proposal| proposal.name == plan);
        Ok(proposal.map(|proposal| proposal.shown.unwrap_or(proposal.prepared.outcome.message)))
    }

    /// Drops the plan that waits.
    pub(crate) async fn decline(&self, request: &Request) -> Outcome {
        self.respond(request, super::Input::Decline).await
    }
}

impl Turn<'_> {
    /// Makes the writes, or asks first.
    pub async fn offer(&mut self, prepared: Prepared, offer: Offer) -> Result<Outcome> {
        let Offer { proposal, cautions, doubt, alternatives, basis } = offer;
        if doubt.is_none() && (cautions.is_empty() || self.request.yes) {
            return self.write_unless_dry(prepared, &[vec![proposal], cautions].concat().join("\n")).await;
        }
        let mut message = match doubt.as_deref() {
            None => format!("{proposal}\n{}\n{}", cautions.join("\n"), say!(self.language(), go_ahead)),
            Some(doubt) => {
                let why = if doubt.is_empty() { String::new() } else { format!(" ({doubt})") };
                let sentences = [
                    &[say!(self.language(), my_guess, why, proposal)],
                    &cautions[..],
                    &[say!(self.language(), is_that_right)],
                ];
                sentences.concat().join(" ")
            }
        };
        let shown = Some(message.clone());
        if let Some(alternatives) = &alternatives {
            message = format!("{message} {}", alternatives.message);
        }
        let name = random_name();
        let outcome = Outcome {
            action: prepared.outcome.action.clone(),
            input: prepared.outcome.input.clone(),
            choices: alternatives.as_ref().map(labels).unwrap_or_default(),
            guess: doubt.is_some(),
            proposed: prepared.outcome.changes.clone(),
            plan: (self.request.conversation.is_some() && !self.request.dry_run).then(|| name.clone()),
            ..Outcome::new(Status::NeedsInput, message)
        };
        let proposal = Some(Box::new(Proposal { name, shown, prepared, cautions, basis }));
        let memory = Memory { question: alternatives, proposal, words: self.words.clone(), ..Memory::default() };
        self.say(outcome, Some(memory)).await
    }

    pub async fn confirm(&mut self, name: Option<&str>) -> Result<Outcome> {
        // Recalled again under the lock, so that two confirmations apply the plan once.
        let lifetime = self.agent.0.conversation_lifetime;
        let memory = Conversation::recall(&mut self.session, self.request, lifetime).await?;
        let Some(proposal) = memory.proposal.filter(|proposal| Some(proposal.name.as_str()) == name) else {
            let message = say!(self.language(), no_such_plan);
            return self.say(Outcome::new(Status::NeedsInput, message), None).await;
        };
        if !proposal.still_holds(self.request).await? {
            let message = "the calendar has changed since that plan was shown, so nothing was written; ask again";
            return Err(Error::new(ErrorKind::Conflict, message));
        }
        self.write_unless_dry(proposal.prepared, &say!(self.language(), can_be_applied)).await
    }

    async fn write_unless_dry(&mut self, prepared: Prepared, proposal: &str) -> Result<Outcome> {
        match self.request.dry_run {
            true => {
                self.say(Outcome { message: say!(self.language(), dry_run, what = proposal), ..prepared.outcome }, None)
                    .await
            }
            false => self.write(prepared).await,
        }
    }
}

/// A new event gets another UID each time it is planned.
fn alike(change: &Change) -> Change {
    let mut change = change.clone();
    if change.kind == ChangeKind::Created {
        change.event.uid.clear();
    }
    change
}
