//! Logins to Google, Microsoft and CalDAV accounts, each kept in a file that only the user can read.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use chrono::{DateTime, TimeDelta, Utc};
use oauth2::{
    AuthType, AuthUrl, AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointNotSet, EndpointSet,
    PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, RefreshToken, RequestTokenError, Scope, TokenResponse, TokenUrl,
    basic::{BasicClient, BasicErrorResponse, BasicTokenResponse},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use url::Url;

use super::{
    OpenOptions,
    ical::text::digest,
    store::{FileLock, http},
};
use crate::{Error, ErrorKind, Result, error::usage, files};

/// A token is renewed so long before it ends.
const MARGIN: TimeDelta = TimeDelta::minutes(2);
const USUAL_LIFE: Duration = Duration::from_secs(3600);

/// A provider with an API of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Service {
    /// Google Calendar.
    Google,
    /// Outlook, through Microsoft Graph.
    Microsoft,
}

impl Service {
    /// The service of a location such as `google:` or `microsoft:ID`, and the calendar's id.
    pub fn of(location: &str) -> Option<(Self, &str)> {
        let (name, id) = location.trim().split_once(':')?;
        Some((Self::named(name)?, id))
    }

    /// The service called `google` or `microsoft`.
    pub fn named(name: &str) -> Option<Self> {
        [Self::Google, Self::Microsoft].into_iter().find(|service| service.name().eq_ignore_ascii_case(name))
    }

    /// What its locations begin with.
    pub fn name(self) -> &'static str {
        match self {
            Self::Google => "google",
            Self::Microsoft => "microsoft",
        }
    }

    /// Events, the names of the calendars, and others' busy times: nothing that could share or delete a calendar.
    fn scopes(self) -> &'static [&'static str] {
        match self {
            Self::Google => &[
                "https://www.googleapis.com/auth/calendar.events",
                "https://www.googleapis.com/auth/calendar.calendarlist.readonly",
                "https://www.googleapis.com/auth/calendar.events.freebusy",
            ],
            Self::Microsoft => &["offline_access", "Calendars.ReadWrite"],
        }
    }

    pub(super) fn ended(self, cause: &str) -> Error {
        let message = format!("your {0} login {cause}; run: calagent login {0}", self.name());
        Error::new(ErrorKind::CalendarUnreadable, message)
    }
}

/// An OAuth client that the user has registered.
#[derive(Clone, Serialize, Deserialize)]
pub struct Client {
    /// Its id.
    pub id: String,
    /// Google gives a desktop client one.
    pub secret: Option<String>,
    /// Where the user agrees.
    pub authorize_url: String,
    /// Where tokens come from.
    pub token_url: String,
}

type Configured = BasicClient<EndpointSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointSet>;

impl Client {
    /// A client at the service's own addresses. Only Microsoft has a `tenant`.
    pub fn new(service: Service, id: String, secret: Option<String>, tenant: &str) -> Self {
        let (authorize_url, token_url) = match service {
            Service::Google => {
                ("https://accounts.google.com/o/oauth2/v2/auth".into(), "https://oauth2.googleapis.com/token".into())
            }
            Service::Microsoft => ["authorize", "token"]
                .map(|end| format!("https://login.microsoftonline.com/{tenant}/oauth2/v2.0/{end}"))
                .into(),
        };
        Self { id, secret, authorize_url, token_url }
    }

    fn configured(&self) -> Result<(Configured, reqwest::Client)> {
        let token_url = http::safe_for_secrets(&self.token_url)?;
        let http = http::client_for_secrets(&token_url, &OpenOptions::default())?;
        let client = BasicClient::new(ClientId::new(self.id.clone()))
            .set_auth_uri(AuthUrl::from_url(http::safe_for_secrets(&self.authorize_url)?))
            .set_token_uri(TokenUrl::from_url(token_url))
            .set_auth_type(AuthType::RequestBody);
        let client = self
            .secret
            .iter()
            .fold(client, |client, secret| client.set_client_secret(ClientSecret::new(secret.clone())));
        Ok((client, http))
    }

    /// Begins a login that will come back to `port` on this machine (RFC 8252, RFC 7636).
    pub fn begin(self, service: Service, port: u16) -> Result<Pending> {
        // Microsoft's portal registers only this name, and then allows any port.
        let host = if service == Service::Microsoft { "localhost" } else { "127.0.0.1" };
        let redirect = RedirectUrl::new(format!("http://{host}:{port}")).map_err(|cause| usage(cause.to_string()))?;
        let ((challenge, verifier), (client, _)) = (PkceCodeChallenge::new_random_sha256(), self.configured()?);
        let client = client.set_redirect_uri(redirect.clone());
        let request = client.authorize_url(CsrfToken::new_random).set_pkce_challenge(challenge);
        let request = request.add_scopes(service.scopes().iter().map(|&scope| Scope::new(scope.into())));
        let (url, state) = match service {
            Service::Google => request.add_extra_param("access_type", "offline").add_extra_param("prompt", "consent"),
            Service::Microsoft => request.add_extra_param("prompt", "select_account"),
        }
        .url();
        Ok(Pending { url, state: state.into_secret(), service, client: self, redirect, verifier })
    }
}

/// A login that waits for the user.
pub struct Pending {
    /// What they must open.
    pub url: Url,
    /// What the browser must bring back.
    pub state: String,
    service: Service,
    client: Client,
    redirect: RedirectUrl,
    verifier: PkceCodeVerifier,
}

#[derive(Serialize, Deserialize)]
struct Grant {
    /// New at each login, which may be to another account.
    id: String,
    client: Client,
    access_token: String,
    expires: DateTime<Utc>,
    refresh_token: String,
}

impl Grant {
    /// Microsoft's refresh tokens work once, and each answer brings the next.
    fn with(self, tokens: &BasicTokenResponse) -> Self {
        let life = tokens.expires_in().unwrap_or(USUAL_LIFE).min(24 * USUAL_LIFE);
        let refresh_token = tokens.refresh_token().map_or(self.refresh_token, |token| token.secret().clone());
        Self { access_token: tokens.access_token().secret().clone(), expires: Utc::now() + life, refresh_token, ..self }
    }
}

/// The name and password of a CalDAV account.
#[derive(Serialize, Deserialize)]
pub struct Password {
    /// The account's name.
    pub user: String,
    /// Its password.
    pub password: String,
}

/// A folder of logins.
#[derive(Debug, Clone)]
pub struct Logins(pub PathBuf);

impl Logins {
    fn of_service(&self, service: Service) -> PathBuf {
        self.0.join(format!("{}.json", service.name()))
    }

    fn of_server(&self, url: &Url) -> PathBuf {
        self.0.join(format!("{}.json", digest(url.origin().ascii_serialization().as_bytes())))
    }

    fn save(&self, path: &Path, login: &impl Serialize) -> Result<()> {
        files::create_private_folder(&self.0).map_err(|cause| files::cannot("create", &self.0, cause))?;
        files::replace_private(
            path,
            &serde_json::to_string(login).map_err(|cause| files::cannot("write", path, cause))?,
        )
    }

    fn grant(&self, service: Service) -> Result<Grant> {
        load(&self.of_service(service)).ok_or_else(|| service.ended("is missing"))
    }

    /// The client of the last login to a service.
    pub fn client(&self, service: Service) -> Option<Client> {
        Some(self.grant(service).ok()?.client)
    }

    /// What tells this login from an earlier one.
    pub(super) fn id(&self, service: Service) -> Option<String> {
        Some(self.grant(service).ok()?.id)
    }

    /// Trades the `code` that the browser brought for tokens, and keeps them.
    pub async fn finish(
        &self,
        Pending { service, client, redirect, verifier, .. }: Pending,
        code: String,
    ) -> Result<()> {
        let (configured, http) = client.configured()?;
        let configured = configured.set_redirect_uri(redirect);
        let request = configured.exchange_code(AuthorizationCode::new(code)).set_pkce_verifier(verifier);
        let tokens = request
            .request_async(&|request| send(http.clone(), request))
            .await
            .map_err(|error| refused(service, error))?;
        tokens.refresh_token().ok_or_else(|| service.ended("brought no token that lasts"))?;
        let (access_token, refresh_token, expires) = Default::default();
        let grant = Grant { id: uuid::Uuid::new_v4().to_string(), client, access_token, refresh_token, expires };
        self.save(&self.of_service(service), &grant.with(&tokens))
    }

    /// An access token other than the one that was `rejected`. Of runs that overlap, one renews it for all.
    pub async fn access_token(&self, service: Service, rejected: Option<&str>) -> Result<String> {
        let is_good = |grant: &Grant| grant.expires > Utc::now() + MARGIN && Some(&*grant.access_token) != rejected;
        if let Some(grant) = Some(self.grant(service)?).filter(is_good) {
            return Ok(grant.access_token);
        }
        let path = self.of_service(service);
        let _alone = FileLock::new(path.with_extension("lock"), &path).for_writing().await?;
        let mut grant = self.grant(service)?;
        if !is_good(&grant) {
            let ((client, http), token) = (grant.client.configured()?, RefreshToken::new(grant.refresh_token.clone()));
            let tokens =
                client.exchange_refresh_token(&token).request_async(&|request| send(http.clone(), request)).await;
            grant = grant.with(&tokens.map_err(|error| refused(service, error))?);
            self.save(&path, &grant)?;
        }
        Ok(grant.access_token)
    }

    /// The password that is kept for the server of `url`.
    pub fn password(&self, url: &Url) -> Option<Password> {
        load(&self.of_server(url))
    }

    /// Keeps a password for the server of `url`.
    pub fn keep_password(&self, url: &Url, password: &Password) -> Result<()> {
        self.save(&self.of_server(url), password)
    }

    /// Removes the login for a calendar's location. Says whether there was one.
    pub fn forget(&self, location: &str) -> Result<bool> {
        let of_service = Service::of(location).map(|(service, _)| self.of_service(service));
        let Some(path) = of_service.or_else(|| Some(self.of_server(&location.parse().ok()?))) else { return Ok(false) };
        match fs::remove_file(&path) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(files::cannot("remove", &path, cause)),
            result => Ok(result.is_ok()),
        }
    }
}

fn load<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_str(&files::read_text(path).ok()?).ok()
}

fn refused(service: Service, error: RequestTokenError<impl std::error::Error, BasicErrorResponse>) -> Error {
    match error {
        RequestTokenError::ServerResponse(answer) => service.ended(&format!("has expired or was refused ({answer})")),
        error => {
            let message = format!("no token came from {}: {error}; check the network, and try again", service.name());
            Error::new(ErrorKind::CalendarUnreadable, message)
        }
    }
}

/// oauth2's own adapter is for an older reqwest.
async fn send(client: reqwest::Client, request: oauth2::HttpRequest) -> reqwest::Result<oauth2::HttpResponse> {
    let (head, body) = ::http::Response::from(client.execute(request.try_into()?).await?).into_parts();
    Ok(oauth2::HttpResponse::from_parts(
        head,
        reqwest::Response::from(::http::Response::new(body)).bytes().await?.into(),
    ))
}
