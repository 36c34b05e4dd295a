//! JSON calls to a provider, with its token and its limits on the rate.

use std::time::Duration;

use reqwest::{Method, StatusCode, header};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::OnceCell;
use url::Url;

use crate::{
    Error, ErrorKind, Result,
    calendar::{
        OpenOptions,
        login::{Logins, Service},
        store::http::{Answer, Http, safe_for_secrets},
    },
};

/// The waits before each further try, where the server names none.
const WAITS: [Duration; 4] =
    [Duration::from_millis(500), Duration::from_secs(1), Duration::from_secs(2), Duration::from_secs(4)];
const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// The most pages of one list.
pub const MOST_PAGES: usize = 2_000;
const LONGEST_CAUSE: usize = 200;

pub struct Api {
    service: Service,
    root: Url,
    options: OpenOptions,
    http: OnceCell<Http>,
}

impl Api {
    pub fn new(service: Service, usual_root: &str, options: &OpenOptions) -> Result<Self> {
        let root = safe_for_secrets(options.api_url.as_deref().unwrap_or(usual_root))?;
        Ok(Self { service, root, options: options.clone(), http: OnceCell::new() })
    }

    /// What tells this account's copy of a calendar from another's.
    pub fn holder(&self) -> String {
        let login = self.options.token.clone().or_else(|| self.logins()?.id(self.service));
        format!("{} {}", self.root, login.unwrap_or_default())
    }

    fn logins(&self) -> Option<Logins> {
        self.options.logins.clone().map(Logins)
    }

    async fn token(&self, rejected: Option<&str>) -> Result<String> {
        match (&self.options.token, self.logins()) {
            (Some(_), _) if rejected.is_some() => Err(self.service.ended("was refused; give a new access token, or")),
            (Some(token), _) => Ok(token.clone()),
            (None, Some(logins)) => logins.access_token(self.service, rejected).await,
            (None, None) => Err(self.service.ended("is missing")),
        }
    }

    pub fn url(&self, path: &[&str], query: &[(&str, &str)]) -> Url {
        let mut url = self.root.clone();
        url.path_segments_mut().map(|mut segments| _ = segments.pop_if_empty().extend(path)).ok();
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        url
    }

    /// A request that changes nothing.
    pub async fn ask(&self, url: &Url, body: Option<&Value>) -> Result<Answer> {
        let method = if body.is_some() { Method::POST } else { Method::GET };
        self.call(method, url, None, body, false).await
    }

    /// A request that changes something, if that is still at `version`.
    pub async fn change(
        &self,
        method: Method,
        url: &Url,
        version: Option<&str>,
        body: Option<&Value>,
    ) -> Result<Answer> {
        self.call(method, url, version, body, true).await
    }

    async fn call(
        &self,
        method: Method,
        url: &Url,
        version: Option<&str>,
        body: Option<&Value>,
        writes: bool,
    ) -> Result<Answer> {
        let anonymous = OpenOptions {
            ca_file: self.options.ca_file.clone(),
            timeout: self.options.timeout,
            ..OpenOptions::default()
        };
        let http = self.http.get_or_try_init(|| Http::new(&self.root, &anonymous)).await?;
        // A link to the next page comes from the server.
        let url = http.locate(&self.root, url.as_str())?;
        let body = body.map(|body| body.to_string().into_bytes()).unwrap_or_default();
        let (mut token, mut is_renewed, mut waits) = (self.token(None).await?, false, WAITS.into_iter());
        loop {
            let bearer = format!("Bearer {token}");
            let mut headers = vec![(header::AUTHORIZATION, &*bearer), (header::CONTENT_TYPE, "application/json")];
            headers.extend(version.map(|version| (header::IF_MATCH, version)));
            if self.service == Service::Microsoft {
                headers.push((header::HeaderName::from_static("prefer"), "odata.maxpagesize=500"));
            }
            let answer = http
                .send(method.clone(), &url, &headers, body.clone())
                .await
                .map_err(|lost| if writes && lost.may_have_arrived { unknown(&lost.error) } else { lost.error })?;
            let asked = answer.header("retry-after").and_then(|seconds| seconds.parse().ok()).map(Duration::from_secs);
            let wait = waits.next().map(|usual| asked.unwrap_or(usual)).filter(|&wait| wait <= LONGEST_WAIT);
            match wait {
                _ if answer.status == StatusCode::UNAUTHORIZED && is_renewed => {
                    return Err(self.service.ended("was refused"));
                }
                _ if answer.status == StatusCode::UNAUTHORIZED => {
                    (token, is_renewed) = (self.token(Some(&token)).await?, true)
                }
                _ if writes && answer.status.is_server_error() => {
                    return Err(unknown(&self.refusal(&answer, ErrorKind::CalendarUnwritable)));
                }
                Some(wait) if is_throttled(&answer) || matches!(answer.status.as_u16(), 500 | 502..=504) => {
                    tokio::time::sleep(wait).await
                }
                _ => return Ok(answer),
            }
        }
    }

    /// The body of a success.
    pub fn parsed<T: DeserializeOwned>(&self, answer: &Answer) -> Result<T> {
        if !answer.status.is_success() {
            return Err(self.refusal(answer, ErrorKind::CalendarUnreadable));
        }
        serde_json::from_slice(&answer.body).map_err(|cause| self.unusable(&cause.to_string()))
    }

    /// Fails unless a change was made.
    pub fn accepted(&self, answer: Answer) -> Result<Answer> {
        match answer.status.as_u16() {
            200..300 => Ok(answer),
            404 | 409 | 410 | 412 => Err(self.refusal(&answer, ErrorKind::Conflict)),
            _ => Err(self.refusal(&answer, ErrorKind::CalendarUnwritable)),
        }
    }

    /// The event that a change left.
    pub fn stored<T: DeserializeOwned>(&self, answer: Answer) -> Result<T> {
        self.parsed(&self.accepted(answer)?).map_err(|error| unknown(&error))
    }

    pub fn unusable(&self, cause: &str) -> Error {
        Error::new(
            ErrorKind::CalendarUnreadable,
            format!("the answer from {} cannot be used: {cause}", self.service.name()),
        )
    }

    fn refusal(&self, answer: &Answer, kind: ErrorKind) -> Error {
        let cause: String =
            problem(answer)["message"].as_str().unwrap_or_default().chars().take(LONGEST_CAUSE).collect();
        let advice = match answer.status.as_u16() {
            404 => "; `calagent calendars` lists your calendars",
            status if status >= 500 || is_throttled(answer) => "; try again later",
            _ => "",
        };
        Error::new(kind, format!("{} answered {}, {cause:?}{advice}", self.service.name(), answer.status))
    }
}

/// The `error` of a refusal, which both providers give.
pub fn problem(answer: &Answer) -> Value {
    serde_json::from_slice::<Value>(&answer.body).ok().and_then(|body| body.get("error").cloned()).unwrap_or_default()
}

/// Google also says so with a 403.
fn is_throttled(answer: &Answer) -> bool {
    let is_over_quota = || {
        let reason = problem(answer)["errors"][0]["reason"].clone();
        ["rateLimitExceeded", "userRateLimitExceeded", "quotaExceeded"].iter().any(|known| reason == *known)
    };
    answer.status == StatusCode::TOO_MANY_REQUESTS || answer.status == StatusCode::FORBIDDEN && is_over_quota()
}

pub fn unknown(cause: &Error) -> Error {
    match cause.kind {
        ErrorKind::OutcomeUnknown => cause.clone(),
        _ => Error::new(
            ErrorKind::OutcomeUnknown,
            format!("cannot tell whether the change was stored, which the next run will check: {cause}"),
        ),
    }
}
