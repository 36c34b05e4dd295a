//! HTTP calls to an Ollama server, and what each way of failing means.

use std::{sync::OnceLock, time::Duration};

use reqwest::{Client, StatusCode, redirect};
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

use super::host;
use crate::{Error, ErrorKind, Result, net};

const MAX_BODY_BYTES: usize = 4 << 20;
const MAX_QUOTED_CHARACTERS: usize = 300;

/// A failed call.
pub(super) struct Fault {
    pub error: Error,
    /// Whether the same call may succeed a moment later.
    pub passing: bool,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { error, passing: false }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        fault.error
    }
}

pub(super) struct Server {
    pub url: Url,
    client: OnceLock<Result<Client>>,
}

impl Server {
    pub fn new(setting: &str) -> Result<Self> {
        Ok(Self { url: host::parse(setting)?, client: OnceLock::new() })
    }

    /// The address without any password in it.
    pub fn address(&self) -> String {
        format!("{}{}", self.url.origin().ascii_serialization(), self.url.path().trim_end_matches('/'))
    }

    pub fn client(&self) -> Result<&Client> {
        let build = || {
            // Reading the system's certificates takes longer than a whole command otherwise does.
            let builder = Client::builder().tls_built_in_root_certs(self.url.scheme() == "https");
            let builder = if net::is_loopback(&self.url) { builder.no_proxy() } else { builder };
            builder.redirect(redirect::Policy::none()).build().map_err(|error| self.transport_fault(&error).error)
        };
        self.client.get_or_init(build).as_ref().map_err(Clone::clone)
    }

    /// Posts `body`, or gets if there is none. ollama-rs would lose the status, which decides whether to retry.
    pub async fn call<T: DeserializeOwned>(&self, endpoint: &str, body: Option<&Value>) -> Result<T, Fault> {
        let url = format!("{}api/{endpoint}", self.url);
        let request = match body {
            Some(body) => self.client()?.post(url).json(body),
            None => self.client()?.get(url),
        };
        let response = request.send().await.map_err(|error| self.transport_fault(&error))?;
        let status = response.status();
        let bytes = net::body_within(response, MAX_BODY_BYTES).await.map_err(|error| self.transport_fault(&error))?;
        let bytes = bytes.ok_or_else(|| self.not_ollama(&format!("an answer of over {} MiB", MAX_BODY_BYTES >> 20)))?;
        if !status.is_success() {
            return Err(self.status_fault(status, &bytes, body.and_then(|body| body["model"].as_str())));
        }
        serde_json::from_slice(&bytes).map_err(|_| self.not_ollama("an answer that is not Ollama's").into())
    }

    pub fn stalled(&self, limit: Duration) -> Fault {
        let (address, seconds) = (self.address(), limit.as_secs_f32());
        let message =
            format!("Ollama at {address} did not answer within {seconds} s; raise --timeout or use a smaller model");
        Fault { error: Error::new(ErrorKind::ModelTimeout, message), passing: true }
    }

    pub fn transport_fault(&self, error: &reqwest::Error) -> Fault {
        let mut cause: &dyn std::error::Error = error;
        while let Some(source) = cause.source() {
            cause = source;
        }
        let address = self.address();
        // Nothing listening is the usual state of a machine without Ollama, and should be reported at once.
        if error.is_connect() || error.is_builder() {
            let message =
                format!("cannot reach Ollama at {address} ({cause}); start it with `ollama serve`, or set OLLAMA_HOST");
            return Error::new(ErrorKind::ModelUnreachable, message).into();
        }
        let message = format!("Ollama at {address} dropped the connection ({cause}); see its log");
        Fault { error: Error::new(ErrorKind::ModelFailed, message), passing: true }
    }

    fn status_fault(&self, status: StatusCode, body: &[u8], model: Option<&str>) -> Fault {
        let said = serde_json::from_slice::<Value>(body).ok().and_then(|body| body["error"].as_str().map(printable));
        let mentions = |words: &[&str]| said.as_ref().is_some_and(|said| words.iter().any(|word| said.contains(word)));
        let error = match (status, model) {
            (StatusCode::NOT_FOUND, Some(model)) if said.is_some() => {
                let advice = format!("get it with `ollama pull {model}`, or choose another with --model");
                Error::new(ErrorKind::ModelMissing, format!("Ollama does not have the model {model}; {advice}"))
            }
            (StatusCode::NOT_FOUND, _) => self.not_ollama("404 Not Found"),
            _ if mentions(&["context length"]) => {
                Error::new(ErrorKind::TooLarge, "the request is longer than the model's context; shorten it")
            }
            _ => {
                let detail = said.as_ref().map(|said| format!(" ({said})")).unwrap_or_default();
                let message = format!("Ollama at {} answered {status}{detail}; see its log", self.address());
                Error::new(ErrorKind::ModelFailed, message)
            }
        };
        // A schema that the server cannot turn into a grammar is a 500 too, and so is a model too big for the machine.
        let lasting = mentions(&["grammar", "schema", "vocabulary", "more system memory", "context length"]);
        let passing = status.is_server_error() || matches!(status.as_u16(), 408 | 429);
        Fault { error, passing: passing && !lasting }
    }

    fn not_ollama(&self, what: &str) -> Error {
        let message = format!("{} gave {what}; check that OLLAMA_HOST names an Ollama server", self.address());
        Error::new(ErrorKind::ModelFailed, message)
    }
}

/// A server's text, fit for a terminal.
pub(super) fn printable(text: &str) -> String {
    text.chars().take(MAX_QUOTED_CHARACTERS).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}
