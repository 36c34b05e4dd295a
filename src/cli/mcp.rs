//! `calagent mcp`.

use std::process::ExitCode;

use super::output;
use crate::{Result, config::Settings};

pub async fn run(settings: &Settings) -> ExitCode {
    // Stdout belongs to the protocol, so an error is never printed as JSON.
    serve(settings).await.map_or_else(|error| output::report(&error.into(), false), |()| ExitCode::SUCCESS)
}

async fn serve(settings: &Settings) -> Result<()> {
    crate::mcp::serve(settings.agent(settings.model()?)?, settings.without_stored_yes().requests()?).await
}
