//! Requests to one origin, with its credentials. No other origin is ever contacted, but for iCloud's own.

use std::{
    error::Error as _,
    fs, iter,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use reqwest::{
    Certificate, Method, RequestBuilder, StatusCode,
    header::{self, HeaderMap, HeaderName},
    redirect,
};
use url::Url;

use crate::{
    Error, ErrorKind, Result,
    calendar::{OpenOptions, login::Logins},
    error::usage,
    net::{self, body_within, is_loopback},
};

const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_REDIRECTS: usize = 5;
/// Less than for a file, because each event of an answer takes several times its size in memory.
pub const MAX_BYTES: usize = 64 << 20;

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
    /// The server's last challenge, if it wants Digest (RFC 7616), and what has been made of it.
    challenge: Mutex<Option<(String, digest_auth::WwwAuthenticateHeader)>>,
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
pub fn explain(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = iter::successors(error.source(), |&cause| cause.source());
    causes.last().map_or_else(|| error.to_string(), ToString::to_string)
}

/// `url`, if what is sent there is encrypted or stays on this machine.
pub fn safe_for_secrets(url: &str) -> Result<Url> {
    let url = Url::parse(url.trim()).map_err(|cause| usage(format!("an address cannot be read: {cause}")))?;
    match url.scheme() == "https" || url.scheme() == "http" && is_loopback(&url) {
        true => Ok(url),
        false => Err(usage(format!("{} would get the password unencrypted; use https://", shown(&url)))),
    }
}

/// A client for `url`, with the user's timeout and certificate authority.
pub fn client(url: &Url, options: &OpenOptions) -> Result<reqwest::ClientBuilder> {
    let mut builder = crate::net::client(url, url.scheme() == "https" || !is_loopback(url))
        .timeout(options.timeout.unwrap_or(TIMEOUT));
    if let Some(path) = &options.ca_file {
        let unusable = |cause| usage(format!("cannot use the certificate in {}: {cause}", path.display()));
        let pem = fs::read(path).map_err(|error| unusable(error.to_string()))?;
        builder = builder.tls_certs_merge([Certificate::from_pem(&pem).map_err(explain).map_err(unusable)?]);
    }
    Ok(builder)
}

/// Such a client that follows no redirect, which could carry credentials elsewhere.
pub fn client_for_secrets(url: &Url, options: &OpenOptions) -> Result<reqwest::Client> {
    let client = client(url, options)?.redirect(redirect::Policy::none()).build();
    client.map_err(|error| usage(format!("cannot set up TLS: {}", explain(error))))
}

/// iCloud signs in at one host, and keeps each account on another.
fn is_icloud(url: &Url) -> bool {
    let shard = url.host_str().and_then(|host| host.strip_suffix("caldav.icloud.com"));
    let is_numbered = |shard: &str| {
        shard
            .strip_prefix('p')
            .and_then(|rest| rest.strip_suffix('-'))
            .is_some_and(|number| number.parse::<u16>().is_ok())
    };
    url.scheme() == "https" && url.port().is_none() && shard.is_some_and(|shard| shard.is_empty() || is_numbered(shard))
}

impl Http {
    /// Gets the password and sets up TLS.
    pub async fn new(base: &Url, options: &OpenOptions) -> Result<Self> {
        if [&options.password, &options.password_command, &options.token].iter().any(|secret| secret.is_some()) {
            safe_for_secrets(base.as_str())?;
        }
        let client = client_for_secrets(base, options)?;
        Ok(Self {
            client,
            base: base.clone(),
            credentials: credentials(base, options).await?,
            challenge: Mutex::default(),
        })
    }

    /// The Digest challenge that is being answered.
    pub fn challenge(&self) -> Option<String> {
        Some(self.challenge.lock().unwrap_or_else(PoisonError::into_inner).as_ref()?.0.clone())
    }

    /// Answers this challenge from now on. Says whether it can.
    pub fn take_challenge(&self, text: &str) -> bool {
        let parsed = digest_auth::parse(text).ok().filter(|_| matches!(self.credentials, Credentials::Basic(..)));
        let Some(parsed) = parsed else { return false };
        *self.challenge.lock().unwrap_or_else(PoisonError::into_inner) = Some((text.to_owned(), parsed));
        true
    }

    /// The URL that `href` names, as seen from `from`. Fails if it has another origin.
    pub fn locate(&self, from: &Url, href: &str) -> Result<Url> {
        let unreadable = |message| Error::new(ErrorKind::CalendarUnreadable, message);
        let url = from.join(href).map_err(|error| unreadable(format!("{} gave a bad link: {error}", shown(from))))?;
        if url.origin() == self.base.origin() || is_icloud(&url) && is_icloud(&self.base) {
            return Ok(url);
        }
        let (from, to) = (shown(from), shown(&url));
        Err(unreadable(format!(
            "{from} points to another server, which gets no credentials; if you trust it, use {to} as the calendar"
        )))
    }

    /// Sends a request, and follows no redirect. It is sent again if the server wants Digest, or a new nonce.
    pub async fn send(
        &self,
        method: Method,
        url: &Url,
        headers: &[(HeaderName, &str)],
        body: Vec<u8>,
    ) -> Result<Answer, Lost> {
        let answer = self.send_once(method.clone(), url, headers, body.clone()).await?;
        let mut offered =
            answer.headers.get_all(header::WWW_AUTHENTICATE).iter().filter_map(|value| value.to_str().ok());
        if answer.status == StatusCode::UNAUTHORIZED
            && offered.any(|text| text.starts_with("Digest ") && self.take_challenge(text))
        {
            return self.send_once(method, url, headers, body).await;
        }
        Ok(answer)
    }

    async fn send_once(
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
        let request = self.authorize(&method, url, &body).body(body);
        let request = headers.iter().fold(request, |request, (name, value)| request.header(name, *value));
        let response = request.send().await.map_err(lost)?;
        let (status, headers) = (response.status(), response.headers().clone());
        tracing::debug!(%method, path = url.path(), %status, "request");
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

    fn authorize(&self, method: &Method, url: &Url, body: &[u8]) -> RequestBuilder {
        let request = self.client.request(method.clone(), url.clone());
        if let Credentials::Basic(user, Some(password)) = &self.credentials
            && let Some((_, challenge)) = &mut *self.challenge.lock().unwrap_or_else(PoisonError::into_inner)
            && let (path, method) = (&url[url::Position::BeforePath..url::Position::AfterQuery], method.as_str().into())
            && let Ok(proof) =
                challenge.respond(&digest_auth::AuthContext::new_with_method(user, password, path, Some(body), method))
        {
            return request.header(header::AUTHORIZATION, proof.to_header_string());
        }
        match &self.credentials {
            Credentials::None => request,
            Credentials::Basic(user, password) => request.basic_auth(user, password.as_ref()),
            Credentials::Bearer(token) => request.bearer_auth(token),
        }
    }
}

async fn credentials(base: &Url, options: &OpenOptions) -> Result<Credentials> {
    if let Some(token) = &options.token {
        return Ok(Credentials::Bearer(token.clone()));
    }
    let secret = net::password("CalDAV", options.password.as_deref(), options.password_command.as_deref()).await?;
    let login = options.logins.clone().and_then(|folder| Logins(folder).password(base));
    Ok(match (&options.user, secret) {
        (user, None)
            if let Some(login) = login.filter(|login| user.as_ref().is_none_or(|user| *user == login.user)) =>
        {
            Credentials::Basic(login.user, Some(login.password))
        }
        (Some(user), password) => Credentials::Basic(user.clone(), password),
        (None, Some(token)) => Credentials::Bearer(token),
        (None, None) => Credentials::None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn icloud_may_lead_to_its_own_hosts_and_no_others() -> Result<()> {
        let start = safe_for_secrets("https://caldav.icloud.com/")?;
        let http = Http::new(&start, &OpenOptions::default()).await?;
        assert!(http.locate(&start, "https://p42-caldav.icloud.com:443/1/calendars/").is_ok());
        for other in
            ["http://p42-caldav.icloud.com/", "https://xcaldav.icloud.com/", "https://p1-caldav.icloud.com.example/"]
        {
            assert!(http.locate(&start, other).is_err(), "{other}");
        }
        Ok(())
    }
}
