//! From the parts of an HTTP request to typed values. Each refusal is an outcome, like any other reply.

use std::{sync::Arc, time::Duration};

use axum::{
    body::Bytes,
    extract::{FromRequest, FromRequestParts, Query},
};
use http::{StatusCode, header::AUTHORIZATION, request::Parts};
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::{Server, reply::Refusal};
use crate::{Error, ErrorKind, Request, error::usage};

/// The longest command fits even if each character is a pair of `\u` escapes.
pub const MAX_BODY_BYTES: usize = 64 << 10;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);

/// The request of the token's user, or of the one that an operator names, with the idempotency key that was sent.
pub struct Caller(pub Request);

impl FromRequestParts<Arc<Server>> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, Refusal> {
        let refused = |message| Error::new(ErrorKind::Unauthorized, message);
        let token = bearer(parts).ok_or_else(|| refused("send your token, as `Authorization: Bearer TOKEN`"))?;
        let request = (server.authenticate)(token)?;
        let request = request.ok_or_else(|| refused("that token is not known here; ask for a new one"))?;
        let request = match parts.headers.get("calagent-user").map(|user| String::from_utf8_lossy(user.as_bytes())) {
            Some(user) if !user.eq_ignore_ascii_case(&request.user) => {
                let unknown = || {
                    Error::new(
                        ErrorKind::NotFound,
                        "there is no user with that Calagent-User; add them with POST /v1/users",
                    )
                };
                server.roster_of(&request).ok_or_else(only_the_operator)?.request_of(&user)?.ok_or_else(unknown)?
            }
            _ => request,
        };
        tracing::Span::current().record("user", &request.user);
        let hasty = |_| Error::new(ErrorKind::RateLimited, "too many requests from this user; try again in a second");
        server.limiter.check_key(&request.user).map_err(hasty)?;
        let key = parts.headers.get("idempotency-key").map(|key| String::from_utf8(key.as_bytes().to_vec()));
        let idempotency_key = key.transpose().map_err(|_| usage("the Idempotency-Key must be UTF-8"))?;
        Ok(Self(Request { idempotency_key, ..request }))
    }
}

pub fn only_the_operator() -> Error {
    Error::new(ErrorKind::Forbidden, "only the owner's token can add users and act for them")
}

fn bearer(parts: &Parts) -> Option<&str> {
    let (scheme, token) = str::from_utf8(parts.headers.get(AUTHORIZATION)?.as_bytes()).ok()?.split_once(' ')?;
    Some(token.trim()).filter(|token| scheme.eq_ignore_ascii_case("bearer") && !token.is_empty())
}

/// A JSON object, whatever the Content-Type says. No body is an empty object.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync + Send> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: axum::extract::Request, state: &S) -> Result<Self, Refusal> {
        let bytes = timeout(BODY_TIMEOUT, Bytes::from_request(request, state)).await;
        let bytes = bytes.map_err(|_| usage("the body did not arrive in time; send it again"))?;
        let too_large = || format!("the body is over {} KiB; shorten it", MAX_BODY_BYTES >> 10);
        let bytes = bytes.map_err(|cause| match cause.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Error::new(ErrorKind::TooLarge, too_large()),
            _ => usage(cause.body_text()),
        })?;
        let json = match bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii() {
            [] => b"{}",
            json @ [b'{', ..] => json,
            _ => return Err(usage("the body must be a JSON object; see /openapi.json").into()),
        };
        let axum::Json(body) = axum::Json::from_bytes(json).map_err(|cause| usage(cause.body_text()))?;
        Ok(Self(body))
    }
}

/// The query string.
pub struct Params<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let Query(params) = Query::try_from_uri(&parts.uri).map_err(|cause| usage(cause.body_text()))?;
        Ok(Self(params))
    }
}
