//! The jobs that change the calendar: a command, `apply`, `import` and `undo`.

use std::{path::Path, process::ExitCode};

use super::{
    agent, output, paste,
    prompt::{Prompt, attended, attended_beside_stdin},
    stages::read_reply,
};
use crate::{
    Agent, Outcome, Request, Result, Status,
    config::Settings,
    error::usage,
    read::{self, Control},
};

pub async fn run(settings: &Settings, words: &[String]) -> Result<ExitCode> {
    let command = words.join(" ");
    if let Some(pasted) = paste::with_stdin(&command)? {
        let prompts = attended_beside_stdin(settings) && !settings.dry_run();
        return converse_if(prompts, settings, async |agent, request| agent.run(request, &pasted).await).await;
    }
    if words.is_empty() {
        return Err(usage("say what to do, as in: calagent \"Book lunch with Alex on Friday at 1\"; or see --help"));
    }
    // In a conversation made for this run there would be nothing to undo.
    let is_own_conversation = prompts(settings) && settings.options.conversation.is_none();
    if is_own_conversation && matches!(read::control(&command), Some(Control::Undo)) {
        return undo(settings, None).await;
    }
    converse(settings, async |agent, request| agent.run(request, &command).await).await
}

fn prompts(settings: &Settings) -> bool {
    attended(settings) && !settings.dry_run()
}

/// Takes a first turn and, at a terminal, the answers to its questions.
pub async fn converse(settings: &Settings, first: impl AsyncFnOnce(&Agent, &Request) -> Outcome) -> Result<ExitCode> {
    converse_if(prompts(settings), settings, first).await
}

async fn converse_if(
    prompts: bool,
    settings: &Settings,
    first: impl AsyncFnOnce(&Agent, &Request) -> Outcome,
) -> Result<ExitCode> {
    let (agent, mut request) = (agent(settings)?, super::request(settings)?);
    if prompts && request.conversation.is_none() {
        request.conversation = Some(match &request.idempotency_key {
            Some(key) => key.clone(),
            None => uuid::Uuid::new_v4().to_string(),
        });
    }
    let mut outcome = first(agent, &request).await;
    request.idempotency_key = None;
    let mut prompt = Prompt::on_the_terminal();
    while prompts && outcome.status == Status::NeedsInput && outcome.action.is_some() {
        let unanswered = output::report(&outcome, false);
        let Some(reply) = prompt.line("> ").await?.filter(|reply| !reply.trim().is_empty()) else {
            return Ok(unanswered);
        };
        request.context.now = settings.now()?;
        let next = agent.run(&request, &reply).await;
        // A reply that was not understood gets another chance.
        let action = next.action.clone().or(outcome.action);
        outcome = if next.status == Status::NeedsInput { Outcome { action, ..next } } else { next };
    }
    Ok(conclude(settings, agent, &request, &outcome).await)
}

pub async fn apply(settings: &Settings, words: Option<&str>) -> Result<ExitCode> {
    let (agent, request) = (agent(settings)?, super::request(settings)?);
    let outcome = agent.apply_reply(&request, &read_reply()?, words).await;
    Ok(conclude(settings, agent, &request, &outcome).await)
}

pub async fn import(settings: &Settings, file: &Path) -> Result<ExitCode> {
    let ics = crate::files::read_text(file)?;
    converse(settings, async |agent, request| agent.import(request, &ics).await).await
}

pub async fn undo(settings: &Settings, entry: Option<u32>) -> Result<ExitCode> {
    let (agent, mut request) = (agent(settings)?, super::request(settings)?);
    let mut outcome = agent.undo(&request, entry).await;
    if !outcome.proposed.is_empty() && prompts(settings) {
        let unanswered = output::report(&outcome, false);
        if !Prompt::default().agrees("").await? {
            return Ok(unanswered);
        }
        let shown = outcome.input.and_then(|input| input["entry"].as_u64()?.try_into().ok());
        (request.yes, request.idempotency_key) = (true, None);
        outcome = agent.undo(&request, shown).await;
    }
    Ok(conclude(settings, agent, &request, &outcome).await)
}

/// Prints the outcome, and then gives the webhook and the mail server a try at whatever is due, from this run or an earlier one.
async fn conclude(settings: &Settings, agent: &Agent, request: &Request, outcome: &Outcome) -> ExitCode {
    let status = output::report(outcome, settings.json());
    // A dry run keeps no plan, so a yes would confirm an earlier one.
    if !outcome.proposed.is_empty() && !settings.json() && !request.dry_run {
        let how = match (&request.conversation, &settings.options.idempotency_key) {
            (Some(_), None) => "answer yes",
            (Some(_), Some(_)) => "answer yes, with a new --idempotency-key",
            (None, _) if outcome.guess => "run it again with --conversation NAME, and answer yes in that conversation",
            (None, None) => "run it again with --yes",
            (None, Some(_)) => "run it again with --yes and a new --idempotency-key",
        };
        output::note(format!("Nothing was written. To go ahead, {how}."));
    }
    if !request.dry_run
        && let Err(error) = agent.deliver_escalations().await
    {
        tracing::warn!(%error, "cannot deliver escalations");
    }
    status
}
