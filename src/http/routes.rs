//! The routes. Each takes a [`Caller`] if it touches anything of a user's.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Path, State, rejection::PathRejection},
    middleware::from_fn_with_state,
    response::{AppendHeaders, IntoResponse, Response},
    routing::{get, post},
};
use http::{StatusCode, header::CONTENT_TYPE};
use percent_encoding::{CONTROLS, utf8_percent_encode};
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    NewUser, Server,
    extract::{Body, Caller, MAX_BODY_BYTES, Params, only_the_operator},
    guard::guard,
    input::{Agenda, Call, Choose, Command, Confirm, Listing, Undo, Waiting},
    metrics, openapi, page,
    reply::{Refusal, respond},
};
use crate::{
    Error, ErrorKind, Outcome, Request,
    agent::{Escalation, Preview},
    error::usage,
    read,
};

type Shared = State<Arc<Server>>;
type Reply<T> = Result<T, Refusal>;

/// Whose a token is.
#[derive(Serialize, JsonSchema)]
pub struct Me {
    /// The user's id.
    user: String,
    /// Their full name.
    name: Option<String>,
    /// The server's clock in the user's zone, in RFC 3339.
    now: String,
    /// The user's zone.
    timezone: String,
}

/// What erasing the history did.
#[derive(Serialize, JsonSchema)]
pub struct Erasure {
    /// How many entries there were.
    erased: usize,
}

pub fn router(server: Arc<Server>) -> Router {
    let wrong_method = || usage("this route does not take that method; see /openapi.json");
    let router = Router::new();
    #[cfg(feature = "mcp")]
    let router = router.route("/mcp", axum::routing::any(super::mcp::serve));
    router
        .route("/", get(async || page::response()))
        .route("/health", get(async || Json(serde_json::json!({"status": "ok"}))))
        .route("/metrics", get(async |server: Shared| ([(CONTENT_TYPE, metrics::CONTENT_TYPE)], server.metrics.text())))
        .route("/openapi.json", get(async || Json(openapi::document())))
        .route("/v1/commands", post(command))
        .route("/v1/actions", post(action))
        .route("/v1/choose", post(choose))
        .route("/v1/confirm", post(confirm))
        .route("/v1/plans/{conversation}/{plan}", get(preview))
        .route("/v1/users", post(add_user))
        .route("/v1/undo", post(undo))
        .route("/v1/agenda", get(agenda))
        .route("/v1/history", get(history).delete(erase_history))
        .route("/v1/escalations", get(escalations))
        .route("/v1/escalations/{id}/close", post(close_escalation))
        .route("/v1/me", get(me))
        .method_not_allowed_fallback(async move || (StatusCode::METHOD_NOT_ALLOWED, Refusal(wrong_method())))
        .fallback(async || Refusal(Error::new(ErrorKind::NotFound, "there is no such route; see /openapi.json")))
        .layer((from_fn_with_state(server.clone(), guard), DefaultBodyLimit::max(MAX_BODY_BYTES)))
        .with_state(server)
}

async fn command(server: Shared, Caller(request): Caller, Body(body): Body<Command>) -> Reply<Response> {
    Ok(conclude(&server, server.agent.run(&body.adjust(request)?, &body.command).await))
}

async fn action(server: Shared, Caller(request): Caller, Body(body): Body<Call>) -> Reply<Response> {
    let action = serde_json::json!({"action": body.action, "input": body.input});
    let outcome =
        server.agent.call(&body.adjust(request)?, &action, body.command.as_deref(), read::Caller::Program).await;
    // Here it is the request that does not fit the schema, and no model's reply.
    let kind = outcome.kind.map(|kind| if kind == ErrorKind::InvalidReply { ErrorKind::Usage } else { kind });
    Ok(conclude(&server, Outcome { kind, ..outcome }))
}

async fn choose(server: Shared, Caller(request): Caller, Body(body): Body<Choose>) -> Reply<Response> {
    Ok(conclude(&server, server.agent.choose(&in_a_conversation(body.adjust(request)?)?, &body.choice).await))
}

async fn confirm(server: Shared, Caller(request): Caller, Body(body): Body<Confirm>) -> Reply<Response> {
    Ok(conclude(&server, server.agent.confirm(&in_a_conversation(body.adjust(request)?)?, &body.plan).await))
}

fn in_a_conversation(request: Request) -> Reply<Request> {
    Ok(Some(request)
        .filter(|request| request.conversation.is_some())
        .ok_or_else(|| usage("name the `conversation` in which you were asked"))?)
}

async fn preview(
    server: Shared,
    Caller(request): Caller,
    waiting: Result<Path<Waiting>, PathRejection>,
    Params(days): Params<Agenda>,
) -> Reply<Json<Preview>> {
    let Path(Waiting { conversation, plan }) = waiting.map_err(|cause| usage(cause.body_text()))?;
    let (request, window) = days.resolve(request.conversation(conversation))?;
    Ok(Json(server.agent.preview(&request, &plan, &window).await?))
}

async fn add_user(server: Shared, Caller(request): Caller, Body(new): Body<NewUser>) -> Reply<Json<Me>> {
    let roster = server.roster_of(&request).ok_or_else(only_the_operator)?;
    check_is_no_dry_run(&request)?;
    new.name.iter().try_for_each(|name| crate::agent::check_name("name", name))?;
    roster.add(&new)?;
    let added =
        roster.request_of(&new.user)?.ok_or_else(|| Error::new(ErrorKind::NotFound, "that user has been removed"))?;
    Ok(me(Caller(added)).await)
}

async fn undo(server: Shared, Caller(request): Caller, Body(body): Body<Undo>) -> Reply<Response> {
    Ok(conclude(&server, server.agent.undo(&body.adjust(request)?, body.entry).await))
}

fn conclude(server: &Server, outcome: Outcome) -> Response {
    server.metrics.count_outcome(&outcome);
    respond(outcome)
}

async fn agenda(server: Shared, Caller(request): Caller, Params(days): Params<Agenda>) -> Reply<Response> {
    let (request, window) = days.resolve(request)?;
    let listing = server.agent.listing(&request, &window).await?;
    Ok(with_notices(&listing.notices, Json(listing.events)))
}

async fn history(server: Shared, Caller(request): Caller, Params(list): Params<Listing>) -> Reply<Response> {
    let notice = server.agent.interruption(&request).await?;
    Ok(with_notices(notice.as_slice(), Json(server.agent.history(&request, list.limit()?).await?)))
}

async fn erase_history(server: Shared, Caller(request): Caller) -> Reply<Json<Erasure>> {
    check_is_no_dry_run(&request)?;
    Ok(Json(Erasure { erased: server.agent.erase_history(&request).await? }))
}

/// A list has no room for notices, so they go in a header: percent-encoded, with commas between them.
fn with_notices(notices: &[String], list: impl IntoResponse) -> Response {
    const ENCODED: &percent_encoding::AsciiSet = &CONTROLS.add(b'%').add(b',');
    let header = |notice: &String| ("calagent-notice", utf8_percent_encode(notice, ENCODED).to_string());
    (AppendHeaders(notices.iter().map(header)), list).into_response()
}

fn check_is_no_dry_run(request: &Request) -> Reply<()> {
    match request.dry_run {
        true => Err(usage("this server is a dry run, and changes nothing; start it without --dry-run").into()),
        false => Ok(()),
    }
}

async fn escalations(
    server: Shared,
    Caller(request): Caller,
    Params(list): Params<Listing>,
) -> Reply<Json<Vec<Escalation>>> {
    let whose = server.roster_of(&request).is_none().then_some(request.user.as_str());
    Ok(Json(server.agent.escalations(whose, list.limit()?).await?))
}

async fn close_escalation(
    server: Shared,
    Caller(request): Caller,
    id: Result<Path<String>, PathRejection>,
) -> Reply<Json<Escalation>> {
    let Path(id) = id.map_err(|cause| usage(cause.body_text()))?;
    check_is_no_dry_run(&request)?;
    let others = match server.roster_of(&request) {
        Some(_) => server.agent.escalations(None, u32::MAX).await?,
        None => Vec::new(),
    };
    let user =
        others.into_iter().find(|escalation| escalation.id == id).map_or(request.user, |escalation| escalation.user);
    Ok(Json(server.agent.close_escalation(&user, &id).await?))
}

async fn me(Caller(request): Caller) -> Json<Me> {
    let zone = &request.context.zone;
    Json(Me {
        now: zone.show(request.context.now).to_rfc3339(),
        timezone: zone.to_string(),
        user: request.user,
        name: request.name,
    })
}
