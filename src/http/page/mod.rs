//! The page: one document that loads nothing else.

use axum::response::{Html, IntoResponse};
use http::header::{CONTENT_SECURITY_POLICY, REFERRER_POLICY};

const COMPONENT: &str = include_str!("vendor/event-calendar.min.js");
const STYLE: &str =
    concat!(include_str!("vendor/event-calendar.min.css"), include_str!("page.css"), include_str!("calendar.css"));
/// One module, in which each file uses only those before it.
const SCRIPT: &str = concat!(
    include_str!("dom.js"),
    include_str!("time.js"),
    include_str!("kept.js"),
    include_str!("server.js"),
    include_str!("marks.js"),
    include_str!("details.js"),
    include_str!("calendar.js"),
    include_str!("log.js"),
    include_str!("chat.js"),
    include_str!("start.js"),
);

/// Only the page's own script and style run, it talks only to this server, and no text can become markup.
/// The one Trusted Types policy is the component's, for its fixed templates.
pub fn response() -> impl IntoResponse {
    let nonce = uuid::Uuid::new_v4().simple();
    let policy = format!(
        "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; connect-src 'self'; img-src data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; \
         trusted-types svelte-trusted-html"
    );
    let page = format!(include_str!("page.html"), nonce = nonce, style = STYLE, component = COMPONENT, script = SCRIPT);
    ([(CONTENT_SECURITY_POLICY, policy), (REFERRER_POLICY, "same-origin".to_owned())], Html(page))
}
