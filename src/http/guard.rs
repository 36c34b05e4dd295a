//! What every request passes: the checks of Host and Origin, the count, the log and the headers for browsers.

use std::{net::IpAddr, sync::Arc, time::Instant};

use axum::{
    extract::{MatchedPath, Request, State},
    middleware::Next,
    response::{IntoResponse, Response},
};
use http::{HeaderMap, HeaderValue, Uri, header, uri::Authority};

use tracing::Instrument;

use super::{Server, reply::Refusal};
use crate::{Error, ErrorKind};

pub async fn guard(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let started = Instant::now();
    let route = request.extensions().get::<MatchedPath>().cloned();
    // The path and the query may hold a user's words, and the route does not.
    let (route, method) = (route.as_ref().map_or("other", MatchedPath::as_str), request.method().clone());
    let span = tracing::info_span!("http", user = tracing::field::Empty);
    let mut response = match check(request.headers(), &server.hosts) {
        Ok(()) => next.run(request).instrument(span.clone()).await,
        Err(cause) => Refusal(Error::new(ErrorKind::Forbidden, cause)).into_response(),
    };
    tracing::info!(parent: &span, %method, route, code = response.status().as_u16(), micros = started.elapsed().as_micros(), "answered");
    server.metrics.count_request(route, response.status(), started.elapsed());
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// A web page can point a name of its own at this server, but not `localhost` or an address.
fn check(headers: &HeaderMap, hosts: &[String]) -> Result<(), &'static str> {
    let listed = |name: &str| hosts.iter().any(|host| host.eq_ignore_ascii_case(name));
    let fixed =
        |name: &str| name.eq_ignore_ascii_case("localhost") || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let Some(host) = host.filter(|host| fixed(host.host()) || listed(host.host())) else {
        return Err("this server does not answer to that Host; start it with --allow-host NAME");
    };
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    match Uri::try_from(origin.as_bytes()).ok().as_ref().and_then(Uri::authority) {
        // A proxy may have replaced the Host.
        Some(origin) if *origin == host || listed(origin.host()) => Ok(()),
        _ => Err("pages of another Origin cannot use this server; if it is this one's, add --allow-host NAME"),
    }
}
