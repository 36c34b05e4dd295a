//! Requests to one origin, with its credentials. No other origin is ever contacted.

use std::{error::Error as _, fs, iter, time::Duration};

use reqwest::{
    Certificate, Method, RequestBuilder, StatusCode,
    header::{self, HeaderMap, HeaderName},
    redirect,
};
use url::Url;

use crate::{
    Error, ErrorKind, Result,
    calendar::OpenOptions,
    error::usage,
    net::{body_within, is_loopback, run_password_command},
};

const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_REDIRECTS: usize = 5;
/// Less than for a file, because each event of an answer takes several times its size in memory.
const MAX_BYTES: usize = 64 << 20;

enum Credentials {
    None,
    Basic(String, Option<String>),
    Bearer(String),
}

/// A client for one server.
pub struct Http {
    client: reqwest::Client,
    base: Url,
    credentials: Credentials,
}

/// A server's answer.
pub struct Answer {
    /// What was asked for, after redirects.
    pub url: Url,
    /// The status.
    pub status: StatusCode,
    /// The body.
    pub body: Vec<u8>,
    /// The headers.
    pub headers: HeaderMap,
}

/// A request that got no whole answer.
pub struct Lost {
    /// False if it is certain that the server never saw it.
    pub may_have_arrived: bool,
    /// The cause.
    pub error: Error,
}

impl Answer {
    /// The values of a header, joined.
    pub fn header(&self, name: &str) -> Option<String> {
        let values: Vec<_> = self.headers.get_all(name).iter().filter_map(|value| value.to_str().ok()).collect();
        (!values.is_empty()).then(|| values.join(","))
    }

    /// The status as an error. The body is left out, because a server may echo the request in it.
    pub fn refusal(&self, kind: ErrorKind) -> Error {
        let advice = match self.status.as_u16() {
            // Radicale refuses a query that finds over 10,000 events.
            400 => "if the calendar is very large, name a day; otherwise check that this is a CalDAV server",
            401 => "check the CalDAV user and password; many providers want an app password",
            403 => "check that this account may use and change the calendar",
            404 | 405 | 410 => "check the address",
            429 | 500..=504 => "try again later",
            507 => "the account is out of space",
            _ => "check that this is a CalDAV server",
        };
        Error::new(kind, format!("{} answered {}; {advice}", shown(&self.url), self.status))
    }
}

/// A URL as messages show it, without a query that may hold a key.
pub fn shown(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), url.path())
}

/// The error for an answer that is over `limit`.
pub fn too_large(url: &Url, limit: &str) -> Error {
    let advice = "ask about fewer days, or move events to another calendar";
    Error::new(ErrorKind::TooLarge, format!("the answer from {} is over {limit}; {advice}", shown(url)))
}

/// An error with all its causes, of which the last is the one that helps.
fn explain(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = iter::successors(error.source(), |&cause| cause.source());
    causes.last().map_or_else(|| error.to_string(), ToString::to_string)
}

impl Http {
    /// Gets the password and sets up TLS.
    pub async fn new(base: &Url, options: &OpenOptions) -> Result<Self> {
        let is_local = is_loopback(base);
        let is_secure = base.scheme() == "https";
        let secrets = [&options.password, &options.password_command, &options.token];
        if !is_secure && !is_local && secrets.iter().any(|secret| secret.is_some()) {
            return Err(usage(format!("{} would get the password unencrypted; use https://", shown(base))));
        }
        let mut builder = reqwest::Client::builder()
            .redirect(redirect::Policy::none())
            .timeout(options.timeout.unwrap_or(TIMEOUT))
            .tls_built_in_root_certs(is_secure)
            .user_agent(concat!("calagent/", env!("CARGO_PKG_VERSION")));
        if is_local {
            builder = builder.no_proxy();
        }
        if let Some(path) = &options.ca_file {
            let unusable = |cause| usage(format!("cannot use the certificate in {}: {cause}", path.display()));
            let pem = fs::read(path).map_err(|error| unusable(error.to_string()))?;
            builder = builder.add_root_certificate(Certificate::from_pem(&pem).map_err(explain).map_err(unusable)?);
        }
        let client = builder.build().map_err(|error| usage(format!("cannot set up TLS: {}", explain(error))))?;
        Ok(Self { client, base: base.clone(), credentials: credentials(options).await? })
    }

    /// The URL that `href` names, as seen from `from`. Fails if it has another origin.
    pub fn locate(&self, from: &Url, href: &str) -> Result<Url> {
        let unreadable = |message| Error::new(ErrorKind::CalendarUnreadable, message);
        let url = from.join(href).map_err(|error| unreadable(format!("{} gave a bad link: {error}", shown(from))))?;
        if url.origin() == self.base.origin() {
            return Ok(url);
        }
        let (from, to) = (shown(from), shown(&url));
        Err(unreadable(format!(
            "{from} points to another server, which gets no credentials; if you trust it, use {to} as the calendar"
        )))
    }

    /// Sends one request, and follows no redirect.
    pub async fn send(
        &self,
        method: Method,
        url: &Url,
        headers: &[(HeaderName, &str)],
        body: Vec<u8>,
    ) -> Result<Answer, Lost> {
        let lost = |error: reqwest::Error| {
            let may_have_arrived = !error.is_connect() && !error.is_builder();
            let cause = if error.is_timeout() { "it timed out".to_owned() } else { explain(error) };
            let advice = if cause.contains("certificate") {
                "if it is your own server, name its certificate authority in SSL_CERT_FILE"
            } else {
                "check the address and the network"
            };
            let message = format!("no answer from {}: {cause}; {advice}", shown(url));
            Lost { may_have_arrived, error: Error::new(ErrorKind::CalendarUnreadable, message) }
        };
        let request = self.authorize(self.client.request(method.clone(), url.clone())).body(body);
        let request = headers.iter().fold(request, |request, (name, value)| request.header(name, *value));
        let response = request.send().await.map_err(lost)?;
        let (status, headers) = (response.status(), response.headers().clone());
        tracing::debug!(%method, path = url.path(), %status, "CalDAV");
        let body = body_within(response, MAX_BYTES).await.map_err(lost)?;
        let body = body.ok_or_else(|| Lost { may_have_arrived: true, error: too_large(url, "64 MiB") })?;
        Ok(Answer { url: url.clone(), status, body, headers })
    }

    /// Sends a request that changes nothing, following redirects within the origin.
    pub async fn ask(&self, method: &str, url: &Url, depth: Option<&str>, xml: &str) -> Result<Answer> {
        let method = Method::from_bytes(method.as_bytes()).map_err(|error| usage(error.to_string()))?;
        let headers = depth.map(|depth| {
            [(HeaderName::from_static("depth"), depth), (header::CONTENT_TYPE, "application/xml; charset=utf-8")]
        });
        let (headers, mut url) = (headers.as_ref().map_or(&[][..], |headers| headers), url.clone());
        for _ in 0..=MAX_REDIRECTS {
            let answer = self.send(method.clone(), &url, headers, xml.into()).await.map_err(|lost| lost.error)?;
            match answer.header("location").filter(|_| answer.status.is_redirection()) {
                Some(location) => url = self.locate(&url, &location)?,
                None => return Ok(answer),
            }
        }
        Err(Error::new(
            ErrorKind::CalendarUnreadable,
            format!("{} redirects in a loop; check the address", shown(&url)),
        ))
    }

    fn authorize(&self, request: RequestBuilder) -> RequestBuilder {
        match &self.credentials {
            Credentials::None => request,
            Credentials::Basic(user, password) => request.basic_auth(user, password.as_ref()),
            Credentials::Bearer(token) => request.bearer_auth(token),
        }
    }
}

async fn credentials(options: &OpenOptions) -> Result<Credentials> {
    if let Some(token) = &options.token {
        return Ok(Credentials::Bearer(token.clone()));
    }
    let secret = match (&options.password, &options.password_command) {
        (None, Some(command)) => Some(run_password_command("CalDAV", command).await?),
        (password, _) => password.clone(),
    };
    Ok(match (&options.user, secret) {
        (Some(user), password) => Credentials::Basic(user.clone(), password),
        (None, Some(token)) => Credentials::Bearer(token),
        (None, None) => Credentials::None,
    })
}
