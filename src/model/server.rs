//! HTTP calls to a model's server, and what each way of failing means.

use std::{sync::OnceLock, time::Duration};

use reqwest::{
    Client, Response, StatusCode,
    header::{AUTHORIZATION, HeaderMap, HeaderValue},
    redirect,
};
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

use crate::{Error, ErrorKind, Result, error::usage, net};

const MAX_BODY_BYTES: usize = 4 << 20;
const MAX_QUOTED_CHARACTERS: usize = 300;

/// A failed call.
pub(super) struct Fault {
    pub error: Error,
    /// Whether the same call may succeed a moment later.
    pub passing: bool,
    /// Whether the server refused something in the request's body.
    pub is_bad_request: bool,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { error, passing: false, is_bad_request: false }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        fault.error
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Api {
    Ollama,
    OpenAi,
}

pub(super) struct Server {
    api: Api,
    /// With a final slash.
    pub url: Url,
    headers: HeaderMap,
    client: OnceLock<Result<Client>>,
}

impl Server {
    pub fn new(api: Api, url: Url) -> Self {
        Self { api, url, headers: HeaderMap::new(), client: OnceLock::new() }
    }

    pub fn set_key(&mut self, key: &str) -> Result<()> {
        if self.url.scheme() != "https" && !net::is_on_a_local_network(&self.url) {
            return Err(usage(format!("{} would get the model's key unencrypted; use https://", self.address())));
        }
        let value = HeaderValue::from_str(&format!("Bearer {}", key.trim()));
        let mut value = value.map_err(|_| usage("CALAGENT_MODEL_KEY has a character that no header can hold"))?;
        value.set_sensitive(true);
        self.headers.insert(AUTHORIZATION, value);
        Ok(())
    }

    /// What it is called in a message.
    fn name(&self) -> String {
        match self.api {
            Api::Ollama => format!("Ollama at {}", self.address()),
            Api::OpenAi => format!("the model server at {}", self.address()),
        }
    }

    /// The address without any password in it.
    pub fn address(&self) -> String {
        format!("{}{}", self.url.origin().ascii_serialization(), self.url.path().trim_end_matches('/'))
    }

    fn client(&self) -> Result<&Client> {
        let build = || {
            net::client(&self.url, self.url.scheme() == "https")
                .default_headers(self.headers.clone())
                .redirect(redirect::Policy::none())
                .build()
                .map_err(|error| self.transport_fault(&error).error)
        };
        self.client.get_or_init(build).as_ref().map_err(Clone::clone)
    }

    /// Posts `body`, or gets if there is none. ollama-rs would lose the status, which decides whether to retry.
    pub async fn call<T: DeserializeOwned>(&self, endpoint: &str, body: Option<&Value>) -> Result<T, Fault> {
        let bytes = self.body_of(self.send(endpoint, body).await?).await?;
        self.parse(&bytes)
    }

    pub fn parse<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Fault> {
        serde_json::from_slice(bytes).map_err(|_| self.not_its_api("an answer of another API").into())
    }

    /// The next line of an answer that comes bit by bit. `rest` holds what has come beyond the last one.
    pub async fn line_of(&self, response: &mut Response, rest: &mut Vec<u8>) -> Result<Option<Vec<u8>>, Fault> {
        let mut searched = 0;
        loop {
            if let Some(end) = memchr::memchr(b'\n', &rest[searched..]) {
                return Ok(Some(rest.drain(..=searched + end).collect()));
            }
            searched = rest.len();
            if searched > MAX_BODY_BYTES {
                return Err(self.not_its_api(&format!("a line of over {} MiB", MAX_BODY_BYTES >> 20)).into());
            }
            match response.chunk().await.map_err(|error| self.transport_fault(&error))? {
                Some(chunk) => rest.extend_from_slice(&chunk),
                None => return Ok(Some(std::mem::take(rest)).filter(|last| !last.is_empty())),
            }
        }
    }

    async fn body_of(&self, response: Response) -> Result<Vec<u8>, Fault> {
        let bytes = net::body_within(response, MAX_BODY_BYTES).await.map_err(|error| self.transport_fault(&error))?;
        Ok(bytes.ok_or_else(|| self.not_its_api(&format!("an answer of over {} MiB", MAX_BODY_BYTES >> 20)))?)
    }

    /// As [`Server::call`], up to the head of a successful answer.
    pub async fn send(&self, endpoint: &str, body: Option<&Value>) -> Result<Response, Fault> {
        let url = format!("{}{}{endpoint}", self.url, if self.api == Api::Ollama { "api/" } else { "" });
        let request = match body {
            Some(body) => self.client()?.post(url).json(body),
            None => self.client()?.get(url),
        };
        let response = request.send().await.map_err(|error| self.transport_fault(&error))?;
        let (status, model) = (response.status(), body.and_then(|body| body["model"].as_str()));
        if status.is_success() {
            Ok(response)
        } else {
            Err(self.status_fault(status, &self.body_of(response).await?, model))
        }
    }

    pub fn stalled(&self, limit: Duration) -> Fault {
        let (name, seconds) = (self.name(), limit.as_secs_f32());
        let message = format!("{name} did not answer within {seconds} s; raise --timeout or use a smaller model");
        Fault { passing: true, ..Error::new(ErrorKind::ModelTimeout, message).into() }
    }

    pub fn transport_fault(&self, error: &reqwest::Error) -> Fault {
        let mut cause: &dyn std::error::Error = error;
        while let Some(source) = cause.source() {
            cause = source;
        }
        let name = self.name();
        // Nothing listening is the usual state of a machine without Ollama, and should be reported at once.
        if error.is_connect() || error.is_builder() {
            let advice = match self.api {
                Api::Ollama => "start it with `ollama serve`, or set OLLAMA_HOST",
                Api::OpenAi => "start it, or check --model-url",
            };
            return Error::new(ErrorKind::ModelUnreachable, format!("cannot reach {name} ({cause}); {advice}")).into();
        }
        let message = format!("{name} dropped the connection ({cause}); see its log");
        Fault { passing: true, ..Error::new(ErrorKind::ModelFailed, message).into() }
    }

    fn status_fault(&self, status: StatusCode, body: &[u8], model: Option<&str>) -> Fault {
        let body = serde_json::from_slice::<Value>(body).unwrap_or_default();
        let said = body["error"].as_str().or(body["error"]["message"].as_str()).map(printable);
        let mentions = |words: &[&str]| said.as_ref().is_some_and(|said| words.iter().any(|word| said.contains(word)));
        let (name, is_too_long) = (self.name(), mentions(&["context length", "context size"]));
        let error = match (status, model) {
            // Some servers quote the key in what they say.
            (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN, _) => {
                let advice = if self.headers.is_empty() { "put its key in" } else { "check" };
                Error::new(ErrorKind::ModelFailed, format!("{name} answered {status}; {advice} CALAGENT_MODEL_KEY"))
            }
            (StatusCode::NOT_FOUND, Some(model)) if self.api == Api::Ollama && said.is_some() => {
                let advice = format!("get it with `ollama pull {model}`, or choose another with --model");
                Error::new(ErrorKind::ModelMissing, format!("Ollama does not have the model {model}; {advice}"))
            }
            (StatusCode::NOT_FOUND, Some(model)) if mentions(&["model"]) => Error::new(
                ErrorKind::ModelMissing,
                format!("{name} does not have {model}; choose another with --model"),
            ),
            (StatusCode::NOT_FOUND, _) => self.not_its_api("404 Not Found"),
            _ if is_too_long => {
                Error::new(ErrorKind::TooLarge, "the request is longer than the model's context; shorten it")
            }
            _ => {
                let detail = said.as_ref().map(|said| format!(" ({said})")).unwrap_or_default();
                Error::new(ErrorKind::ModelFailed, format!("{name} answered {status}{detail}; see its log"))
            }
        };
        // A schema that the server cannot turn into a grammar is a 500 too, and so is a model too big for the machine.
        let lasting = is_too_long || mentions(&["grammar", "schema", "vocabulary", "more system memory"]);
        let passing = status.is_server_error() || matches!(status.as_u16(), 408 | 429);
        Fault {
            error,
            passing: passing && !lasting,
            is_bad_request: matches!(status.as_u16(), 400 | 422) && !is_too_long,
        }
    }

    fn not_its_api(&self, what: &str) -> Error {
        let advice = match self.api {
            Api::Ollama => "OLLAMA_HOST names an Ollama server",
            Api::OpenAi => "--model-url names an OpenAI-compatible API, which usually ends in /v1",
        };
        Error::new(ErrorKind::ModelFailed, format!("{} gave {what}; check that {advice}", self.address()))
    }
}

/// A server's text, fit for a terminal.
pub(super) fn printable(text: &str) -> String {
    text.chars().take(MAX_QUOTED_CHARACTERS).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}
