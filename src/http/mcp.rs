//! MCP over streamable HTTP. It keeps no session, so any of several servers can take any call.

use std::sync::Arc;

use axum::{
    extract::State,
    response::{IntoResponse, Response},
};
use rmcp::transport::streamable_http_server::{
    StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
};

use super::{
    Server,
    extract::{Caller, MAX_BODY_BYTES},
};
use crate::mcp::Tools;

/// Where a user's plans wait, whichever client made them.
const CONVERSATION: &str = "mcp";

pub async fn serve(server: State<Arc<Server>>, Caller(request): Caller, call: axum::extract::Request) -> Response {
    // A server's `yes` is meant for what people type, and must not confirm an assistant's plans.
    let (agent, request) = (server.agent.clone(), request.yes(false));
    let tools = move || {
        let request = request.clone();
        Ok(Tools::new(agent.clone(), move || Ok(request.clone()), CONVERSATION.into()))
    };
    // The Host and the Origin have passed our own check.
    let config = StreamableHttpServerConfig::default().disable_allowed_hosts().disable_allowed_origins();
    let config =
        config.with_legacy_session_mode(false).with_json_response(true).with_max_request_body_bytes(MAX_BODY_BYTES);
    StreamableHttpService::new(tools, Arc::new(NeverSessionManager::default()), config)
        .handle(call)
        .await
        .into_response()
}
