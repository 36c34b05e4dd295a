//! The page: one document that loads nothing else.

use axum::response::{Html, IntoResponse};
use http::header::{CONTENT_SECURITY_POLICY, REFERRER_POLICY};

const SCRIPT: &str = concat!(include_str!("week.js"), include_str!("chat.js"));

/// Only the page's own script and style run, it talks only to this server, and no text can become markup.
pub fn response() -> impl IntoResponse {
    let nonce = uuid::Uuid::new_v4().simple();
    let policy = format!(
        "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; connect-src 'self'; img-src data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    );
    let page = format!(include_str!("page.html"), nonce = nonce, style = include_str!("page.css"), script = SCRIPT);
    ([(CONTENT_SECURITY_POLICY, policy), (REFERRER_POLICY, "same-origin".to_owned())], Html(page))
}
