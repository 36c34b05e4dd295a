//! A scripted Ollama server on loopback, with OpenAI's API too. It has its own thread, so it serves both async tests and the binary.

use std::{
    net::TcpListener,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use axum::{
    Json, Router,
    body::Body,
    extract::{Request, State},
    http::{StatusCode, Uri},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use calagent::model::{Limits, Ollama};
use serde_json::{Value, json};
use tokio::sync::oneshot;

/// The one model that the server has.
pub const MODEL: &str = "scripted:latest";

/// How the server answers one chat.
#[derive(Clone)]
pub enum Turn {
    /// A finished reply.
    Say(String),
    /// A reply that ran out of tokens.
    CutOff(String),
    /// An error status with Ollama's error body.
    Fail(u16, &'static str),
    /// Status 200 with this body.
    Raw(String),
    /// The connection breaks.
    HangUp,
    /// No answer, ever.
    Stall,
    /// Another turn, late.
    After(Duration, Box<Turn>),
}

impl Turn {
    pub fn say(text: impl ToString) -> Self {
        Self::Say(text.to_string())
    }

    pub fn after(self, millis: u64) -> Self {
        Self::After(Duration::from_millis(millis), Box::new(self))
    }
}

/// What the server will do, and what it has seen.
pub struct Script {
    /// The answers to chats, in order. The last one repeats.
    pub turns: Vec<Turn>,
    /// The answer to a chat with no messages, which loads the model.
    pub load: Turn,
    pub installed: bool,
    pub loaded: bool,
    pub on_cpu: bool,
    pub digest: String,
    /// The bearer key that every request must have.
    pub key: Option<String>,
    /// The bodies of the chats that had messages.
    pub chats: Vec<Value>,
    /// How many chats had none.
    pub loads: usize,
}

type Shared = Arc<Mutex<Script>>;

/// Stops when dropped.
pub struct ScriptedOllama {
    /// The value for `OLLAMA_HOST`.
    pub host: String,
    script: Shared,
    _stop: oneshot::Sender<()>,
}

impl ScriptedOllama {
    /// A server whose model is loaded on a GPU.
    pub fn start(turns: impl IntoIterator<Item = Turn>) -> Self {
        let script = Arc::new(Mutex::new(Script {
            turns: turns.into_iter().collect(),
            load: Turn::say(""),
            installed: true,
            loaded: true,
            on_cpu: false,
            digest: "5c".repeat(32),
            key: None,
            chats: Vec::new(),
            loads: 0,
        }));
        let routes = Router::new()
            .route("/api/version", get(async || Json(json!({"version": "0.24.0"}))))
            .route("/api/tags", get(async |State(script): State<Shared>| list(&script, |script| script.installed)))
            .route("/api/ps", get(async |State(script): State<Shared>| list(&script, |script| script.loaded)))
            .route("/api/pull", post(pull))
            .route("/api/chat", post(chat))
            .route("/v1/models", get(async || Json(json!({"data": [{"id": MODEL}]}))))
            .route("/v1/chat/completions", post(chat))
            .layer(middleware::from_fn_with_state(script.clone(), check_key))
            .with_state(script.clone());
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let host = listener.local_addr().unwrap().to_string();
        let (stop, stopped) = oneshot::channel();
        std::thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
                tokio::spawn(axum::serve(tokio::net::TcpListener::from_std(listener).unwrap(), routes).into_future());
                stopped.await.ok();
            });
        });
        Self { host, script, _stop: stop }
    }

    /// A server that gives these replies in order, and then the last one again.
    pub fn saying(replies: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::start(replies.into_iter().map(Turn::say))
    }

    pub fn script(&self) -> MutexGuard<'_, Script> {
        self.script.lock().unwrap()
    }

    /// How many chats with messages have arrived.
    pub fn attempts(&self) -> usize {
        self.script().chats.len()
    }

    /// A client that hardly waits between attempts.
    pub fn client(&self) -> Ollama {
        Ollama::new(&self.host, MODEL, Limits { backoff: Duration::from_millis(1), ..Limits::default() }).unwrap()
    }
}

/// A value for `OLLAMA_HOST` where nothing listens.
pub fn dead_host() -> String {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string()
}

fn list(script: &Shared, listed: fn(&Script) -> bool) -> Json<Value> {
    let script = script.lock().unwrap();
    let size_vram = if script.on_cpu { 0 } else { 100 };
    let model = json!({"name": MODEL, "digest": script.digest, "size": 100, "size_vram": size_vram});
    Json(json!({"models": Vec::from_iter((script.installed && listed(&script)).then_some(model))}))
}

async fn pull(State(script): State<Shared>, Json(request): Json<Value>) -> String {
    if request["model"] == "endless" {
        return " ".repeat(5 << 20);
    }
    if request["model"] != MODEL {
        return format!("{}\n", json!({"error": "pull model manifest: file does not exist"}));
    }
    script.lock().unwrap().installed = true;
    let step = |completed: u32| json!({"status": "pulling 5c", "total": 100, "completed": completed});
    format!("{}\n{}\n{}\n", step(40), step(100), json!({"status": "success"}))
}

async fn check_key(State(script): State<Shared>, request: Request, next: Next) -> Response {
    let wanted = script.lock().unwrap().key.as_ref().map(|key| format!("Bearer {key}"));
    match request.headers().get("authorization").map(|given| given.to_str().unwrap().to_owned()) {
        given if wanted.is_none() || given == wanted => next.run(request).await,
        given => (StatusCode::UNAUTHORIZED, Json(json!({"error": {"message": format!("wrong key {given:?}")}})))
            .into_response(),
    }
}

async fn chat(State(script): State<Shared>, uri: Uri, Json(request): Json<Value>) -> Response {
    let mut turn = {
        let mut script = script.lock().unwrap();
        let turn = if request["messages"] == json!([]) {
            script.loads += 1;
            script.load.clone()
        } else {
            script.chats.push(request);
            script.turns[script.chats.len().min(script.turns.len()) - 1].clone()
        };
        if script.installed { turn } else { Turn::Fail(404, "model not found") }
    };
    while let Turn::After(delay, next) = turn {
        tokio::time::sleep(delay).await;
        turn = *next;
    }
    let reply = |text: String, reason: &str| {
        script.lock().unwrap().loaded = true;
        let message = json!({"role": "assistant", "content": text});
        if uri.path().starts_with("/v1") {
            let usage = json!({"prompt_tokens": 70, "completion_tokens": 9});
            return Json(json!({"choices": [{"message": message, "finish_reason": reason}], "usage": usage}));
        }
        Json(json!({"message": message, "done": true, "done_reason": reason, "prompt_eval_count": 70, "eval_count": 9}))
    };
    match turn {
        Turn::Say(text) => reply(text, "stop").into_response(),
        Turn::CutOff(text) => reply(text, "length").into_response(),
        Turn::Fail(status, said) => {
            (StatusCode::from_u16(status).unwrap(), Json(json!({"error": said}))).into_response()
        }
        Turn::Raw(body) => body.into_response(),
        Turn::HangUp => {
            Body::from_stream(futures_util::stream::iter([Err::<String, _>(std::io::Error::other("gone"))]))
                .into_response()
        }
        Turn::Stall | Turn::After(..) => std::future::pending().await,
    }
}
