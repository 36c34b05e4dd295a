//! Outcomes as HTTP responses.

use axum::{
    Json,
    response::{IntoResponse, Response},
};
use http::{HeaderValue, StatusCode, header};

use crate::{Error, ErrorKind, Outcome};

/// An error, sent as its outcome.
pub struct Refusal(pub Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        respond(self.0.into())
    }
}

/// A question and an escalation are successes: only an error has a status other than 200.
pub fn respond(outcome: Outcome) -> Response {
    let status = outcome.kind.map_or(StatusCode::OK, status_of);
    if status.is_server_error() && outcome.kind != Some(ErrorKind::ModelBusy) {
        tracing::warn!(kind = ?outcome.kind, cause = ?outcome.message, "a request failed");
    }
    let advice = match status {
        StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
        StatusCode::TOO_MANY_REQUESTS => Some((header::RETRY_AFTER, "1")),
        StatusCode::SERVICE_UNAVAILABLE => Some((header::RETRY_AFTER, "5")),
        _ => None,
    };
    (status, advice.map(|(name, value)| [(name, HeaderValue::from_static(value))]), Json(outcome)).into_response()
}

fn status_of(kind: ErrorKind) -> StatusCode {
    use ErrorKind::*;
    match kind {
        Usage => StatusCode::BAD_REQUEST,
        Unauthorized => StatusCode::UNAUTHORIZED,
        Forbidden => StatusCode::FORBIDDEN,
        NotFound => StatusCode::NOT_FOUND,
        Conflict => StatusCode::CONFLICT,
        TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        KeyReused => StatusCode::UNPROCESSABLE_ENTITY,
        RateLimited => StatusCode::TOO_MANY_REQUESTS,
        ModelUnreachable | ModelMissing | ModelFailed | InvalidReply | OutcomeUnknown => StatusCode::BAD_GATEWAY,
        ModelBusy | State => StatusCode::SERVICE_UNAVAILABLE,
        ModelTimeout => StatusCode::GATEWAY_TIMEOUT,
        _ => StatusCode::INTERNAL_SERVER_ERROR,
    }
}
