//! Stand-ins for Google's and Microsoft's APIs, on loopback. A bearer token is its user's name.

pub mod google;
pub mod graph;

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex, MutexGuard},
};

use axum::{
    Json, Router,
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri},
    response::{IntoResponse, Response},
};
use calagent::calendar::{Calendar, OpenOptions, open};
use serde_json::{Value, json};

/// Lists are cut this short, so that every test follows pages.
const PAGE: usize = 5;

#[derive(Debug, Clone)]
pub struct Call {
    pub method: Method,
    pub path: Vec<String>,
    pub query: HashMap<String, String>,
    pub body: Value,
    pub if_match: Option<String>,
    /// The caller's address.
    pub user: String,
    pub url: String,
}

pub type Reply = (u16, Value);

pub trait Api: Default + Send + 'static {
    /// What its locations begin with.
    const SERVICE: &str;
    /// The field of an event's title.
    const TITLE: &str;

    fn answer(&mut self, call: &Call) -> Reply;
}

/// What to do with the next write.
#[derive(Clone, Copy)]
pub enum Fault {
    None,
    /// Answer with this status and reason, and store nothing.
    Refuse(u16, &'static str),
    /// Store it, but answer 503.
    Lose,
    /// Let another client rename the event just before.
    Race,
}

#[derive(Default)]
pub struct Script<A> {
    pub api: A,
    pub faults: VecDeque<Fault>,
    pub calls: Vec<(Call, Reply)>,
}

pub struct StandIn<A> {
    pub url: String,
    script: Arc<Mutex<Script<A>>>,
}

pub fn error(status: u16, reason: &str) -> Reply {
    (status, json!({"error": {"code": reason, "message": reason, "errors": [{"reason": reason}]}}))
}

impl<A: Api> StandIn<A> {
    pub async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = Self { url: format!("http://{}", listener.local_addr().unwrap()), script: Arc::default() };
        tokio::spawn(
            axum::serve(listener, Router::new().fallback(serve::<A>).with_state(server.script.clone())).into_future(),
        );
        server
    }

    pub fn script(&self) -> MutexGuard<'_, Script<A>> {
        self.script.lock().unwrap()
    }

    pub fn options(&self, user: &str) -> OpenOptions {
        OpenOptions { api_url: Some(self.url.clone()), token: Some(user.into()), ..OpenOptions::default() }
    }

    pub fn calendar(&self, user: &str) -> Arc<dyn Calendar> {
        open(&format!("{}:", A::SERVICE), &self.options(user)).unwrap()
    }

    /// The calls since this was last asked.
    pub fn calls(&self) -> Vec<Call> {
        self.script().calls.drain(..).map(|(call, _)| call).collect()
    }

    /// What another client of Ann's does.
    pub fn send(&self, method: Method, path: &str, body: Value) -> Value {
        let (path, user) = (path.split('/').map(String::from).collect(), "ann@example.org".into());
        let call = Call { method, path, query: HashMap::new(), body, if_match: None, user, url: self.url.clone() };
        let (status, body) = self.script().api.answer(&call);
        assert!(status < 300, "{body}");
        body
    }
}

async fn serve<A: Api>(
    State(script): State<Arc<Mutex<Script<A>>>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> Response {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap().to_owned());
    let Some(token) = header("authorization").filter(|token| token != "Bearer stale") else {
        return StatusCode::UNAUTHORIZED.into_response();
    };
    let name = Some(&token["Bearer ".len()..]).filter(|name| name.len() < 9).unwrap_or("ann");
    let call = Call {
        path: uri.path()[1..].split('/').map(String::from).collect(),
        query: url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes()).into_owned().collect(),
        body: serde_json::from_str(&body).unwrap_or_default(),
        if_match: header("if-match"),
        user: format!("{name}@example.org"),
        url: format!("http://{}{}", header("host").unwrap(), uri.path()),
        method,
    };
    let mut script = script.lock().unwrap();
    let fault = if call.method == Method::GET { None } else { script.faults.pop_front() };
    if let Some(Fault::Race) = fault {
        script.api.answer(&Call {
            method: Method::PATCH,
            body: json!({A::TITLE: "Theirs"}),
            if_match: None,
            ..call.clone()
        });
    }
    let reply = match fault {
        Some(Fault::Refuse(status, reason)) => error(status, reason),
        Some(Fault::Lose) => (script.api.answer(&call), error(503, "backendError")).1,
        _ => script.api.answer(&call),
    };
    script.calls.push((call, reply.clone()));
    (StatusCode::from_u16(reply.0).unwrap(), [("retry-after", "0")], Json(reply.1)).into_response()
}

/// The page of `items` that `call` asks for by its parameter `name`, and where the next begins.
fn page(items: Vec<Value>, call: &Call, name: &str) -> (Vec<Value>, Option<usize>) {
    let start = call.query.get(name).map_or(0, |start| start.parse().unwrap());
    let next = Some(start + PAGE).filter(|&next| next < items.len());
    (items.into_iter().skip(start).take(PAGE).collect(), next)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
