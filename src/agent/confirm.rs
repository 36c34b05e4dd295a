//! Plans that wait for a yes.

use super::{
    Request,
    conversation::{Conversation, Memory},
    prepared::{Basis, Offer, Prepared, Proposal},
    random_name,
    turn::Turn,
    undo,
};
use crate::{
    Error, ErrorKind, Outcome, Result, Status,
    handlers::{Decision, Question},
    language::say,
    outcome::{Change, ChangeKind},
    when::Context,
};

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

/// A new event gets another UID each time it is planned. The details do not count: a write guards them, and a plan of
/// format 1 has none.
fn alike(change: &Change) -> Change {
    let mut change = change.clone();
    change.event.about = Default::default();
    if change.kind == ChangeKind::Created {
        change.event.uid.clear();
    }
    change
}

pub(super) fn labels(question: &Question) -> Vec<String> {
    question.choices.iter().map(|choice| choice.label.clone()).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_change_that_was_stored_without_details_is_the_same_change() {
        let change = |more: &[(&str, &str)]| {
            let mut event =
                json!({"uid": "u", "title": "Yoga", "start": "2027-03-11", "end": "2027-03-12", "people": []});
            more.iter().for_each(|&(field, value)| event[field] = value.into());
            alike(&serde_json::from_value(json!({"kind": "cancelled", "event": event})).unwrap())
        };
        assert_eq!(change(&[]), change(&[("repeat", "FREQ=WEEKLY"), ("description", "Mat")]));
        assert_ne!(change(&[]), change(&[("start", "2027-03-10")]));
    }
}
