//! `calagent chat`: a conversation in the terminal.

use std::process::ExitCode;

use super::{
    agent, output,
    prompt::{Prompt, attended},
};
use crate::{Result, config::Settings};

pub async fn run(settings: &Settings) -> Result<ExitCode> {
    let (agent, mut request) = (agent(settings)?, settings.request()?);
    request.conversation.get_or_insert_with(|| uuid::Uuid::new_v4().to_string());
    request.idempotency_key = None;
    agent.deliver_in_background();
    let attended = attended(settings);
    if attended {
        output::line("Say what you want, such as \"Book lunch with Alex on Friday at 1\". Ctrl-D ends the chat.");
    }
    let mut prompt = Prompt::default();
    while let Some(line) = prompt.line(if attended { "> " } else { "" }).await? {
        match line.trim_start_matches('\u{feff}').trim() {
            "" => {}
            end if ["exit", "quit"].contains(&end.to_lowercase().as_str()) => break,
            command => {
                request.context.now = settings.now()?;
                _ = output::report(&agent.run(&request, command).await, settings.json());
            }
        }
    }
    agent.deliver_escalations().await?;
    Ok(ExitCode::SUCCESS)
}
