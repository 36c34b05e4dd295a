//! The model clients against a scripted server.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use calagent::{
    ErrorKind,
    model::{ChatRequest, Limits, Message, Model, Ollama, OpenAi, Role, Wait},
};
use futures_util::future::join_all;
use serde_json::json;

use crate::support::ollama::{MODEL, ScriptedOllama, Turn, dead_host};

const TIMEOUT_MS: u64 = 400;

fn request() -> ChatRequest {
    ChatRequest {
        prefix: [Message::new(Role::System, "Be brief.")].into(),
        turns: vec![Message::new(Role::User, "Hello")],
        format: Some(json!({"type": "object", "properties": {"z": {}, "a": {}}})),
        max_tokens: 50,
    }
}

fn limits() -> Limits {
    Limits { timeout: Duration::from_millis(TIMEOUT_MS), backoff: Duration::from_millis(1), ..Limits::default() }
}

/// A client with a short timeout, and the waits that it reports.
fn hasty(server: &ScriptedOllama) -> (Ollama, Arc<Mutex<Vec<Wait>>>) {
    let waits = Arc::new(Mutex::new(Vec::new()));
    let seen = waits.clone();
    (Ollama::new(&server.host, MODEL, limits()).unwrap().on_wait(move |wait| seen.lock().unwrap().push(wait)), waits)
}

#[tokio::test]
async fn a_warm_model_costs_one_chat_with_every_setting_pinned() {
    let server = ScriptedOllama::saying(["{}"]);
    server.script().on_cpu = true;
    let reply = server.client().chat(&request()).await.unwrap();
    assert_eq!((reply.text.as_str(), reply.cut_off, reply.retries), ("{}", false, 0));
    assert_eq!((reply.prompt_tokens, reply.reply_tokens), (70, 9));

    let script = server.script();
    assert_eq!((script.chats.len(), script.loads), (1, 0));
    let sent = &script.chats[0];
    for switch in ["stream", "think", "truncate", "shift"] {
        assert_eq!(sent[switch], false, "{switch}");
    }
    assert_eq!(sent["options"], json!({"num_ctx": 4096, "repeat_penalty": 1.0, "temperature": 0.0, "num_predict": 50}));
    assert_eq!(sent["format"].to_string(), request().format.unwrap().to_string(), "the order of properties counts");
    assert_eq!((&sent["messages"][0]["role"], &sent["messages"][1]["content"]), (&json!("system"), &json!("Hello")));
}

#[tokio::test]
async fn each_fault_has_its_kind_its_advice_and_its_count_of_attempts() {
    use ErrorKind::{ModelFailed, ModelMissing, TooLarge};
    for (turn, kind, advice, attempts) in [
        (Turn::Fail(500, "runner crashed\u{1b}[2J"), ModelFailed, "runner crashed [2J", 3),
        (Turn::Fail(503, "server busy"), ModelFailed, "3 attempts", 3),
        (Turn::Fail(429, "slow down"), ModelFailed, "429", 3),
        (Turn::HangUp, ModelFailed, "dropped the connection", 3),
        (Turn::Fail(500, "failed to load model vocabulary required for format"), ModelFailed, "vocabulary", 1),
        (Turn::Fail(400, "bad option"), ModelFailed, "bad option", 1),
        (Turn::Fail(400, "the input length exceeds the context length"), TooLarge, "shorten", 1),
        (Turn::Fail(404, "model not found"), ModelMissing, "ollama pull scripted", 1),
        (Turn::Raw("<html>".into()), ModelFailed, "OLLAMA_HOST", 1),
        (Turn::Raw("x".repeat(5 << 20)), ModelFailed, "4 MiB", 1),
    ] {
        let server = ScriptedOllama::start([turn]);
        let error = server.client().chat(&request()).await.unwrap_err();
        assert_eq!((error.kind, server.attempts()), (kind, attempts), "{error}");
        assert!(error.message.contains(advice), "{error}");
    }
}

#[tokio::test]
async fn passing_faults_are_retried_and_counted() {
    let server = ScriptedOllama::start([Turn::Fail(500, "oops"), Turn::Stall, Turn::say("fine")]);
    let reply = hasty(&server).0.chat(&request()).await.unwrap();
    assert_eq!((reply.text.as_str(), reply.retries, server.attempts()), ("fine", 2, 3));
}

#[tokio::test]
async fn a_dead_server_is_named_without_its_password() {
    let host = dead_host();
    let error =
        Ollama::new(&format!("me:hunter2@{host}"), MODEL, limits()).unwrap().chat(&request()).await.unwrap_err();
    assert_eq!(error.kind, ErrorKind::ModelUnreachable);
    assert!(error.message.contains(&host) && error.message.contains("ollama serve"), "{error}");
    assert!(!error.message.contains("hunter2") && !error.message.contains("attempts"), "{error}");
}

#[tokio::test]
async fn a_missing_model_is_asked_for_once() {
    let server = ScriptedOllama::saying(["{}"]);
    server.script().installed = false;
    assert_eq!(server.client().chat(&request()).await.unwrap_err().kind, ErrorKind::ModelMissing);
    assert_eq!(server.attempts(), 0);
    assert_eq!(server.script().loads, 1);
}

#[tokio::test]
async fn a_stalled_server_gets_no_longer_deadline() {
    for on_cpu in [false, true] {
        let server = ScriptedOllama::start([Turn::Stall]);
        server.script().on_cpu = on_cpu;
        server.script().load = Turn::Stall;
        let (client, waits) = hasty(&server);
        let error = client.chat(&request()).await.unwrap_err();
        assert_eq!((error.kind, server.attempts()), (ErrorKind::ModelTimeout, 3));
        assert!(error.message.contains("0.4 s") && error.message.contains("--timeout"), "{error}");
        assert_eq!(*waits.lock().unwrap(), []);
    }
}

#[tokio::test]
async fn loading_and_the_first_reading_outlast_the_timeout() {
    let server = ScriptedOllama::start([Turn::say("late").after(2 * TIMEOUT_MS)]);
    server.script().loaded = false;
    server.script().load = Turn::say("").after(2 * TIMEOUT_MS);
    let (client, waits) = hasty(&server);
    assert_eq!(client.chat(&request()).await.unwrap().text, "late");
    assert_eq!(server.attempts(), 1);
    assert_eq!(*waits.lock().unwrap(), [Wait::Loading, Wait::Reading, Wait::Over]);
}

#[tokio::test]
async fn a_live_model_may_read_a_prefix_that_left_its_cache() {
    let server = ScriptedOllama::start([Turn::say("late").after(4 * TIMEOUT_MS)]);
    server.script().on_cpu = true;
    let (client, waits) = hasty(&server);
    assert_eq!(client.chat(&request()).await.unwrap().text, "late");
    assert_eq!(server.attempts(), 1);
    assert_eq!(*waits.lock().unwrap(), [Wait::Reading, Wait::Over]);
}

#[tokio::test]
async fn an_unfinished_reply_is_marked_cut_off() {
    let gave_up = json!({"message": {"role": "assistant", "content": "{}"}, "done": false});
    for turn in [Turn::CutOff("{}".into()), Turn::Raw(gave_up.to_string())] {
        let server = ScriptedOllama::start([turn]);
        assert!(server.client().chat(&request()).await.unwrap().cut_off);
        assert_eq!(server.attempts(), 1);
    }
}

#[tokio::test]
async fn waiting_in_the_queue_is_not_timed_and_a_full_queue_refuses() {
    let server = ScriptedOllama::start([Turn::say("ok").after(TIMEOUT_MS / 8)]);
    let client = Ollama::new(&server.host, MODEL, Limits { queue: 11, ..limits() }).unwrap();
    let request = request();
    let replies = join_all((0..14).map(|_| client.chat(&request))).await;
    let refused: Vec<_> = replies.iter().filter_map(|reply| reply.as_ref().err().map(|error| error.kind)).collect();
    assert_eq!(refused, [ErrorKind::ModelBusy; 2]);
    assert_eq!(server.attempts(), 12);
    assert!(client.chat(&request).await.is_ok(), "places are given back");
}

#[tokio::test]
async fn a_model_is_pulled_with_progress_and_then_listed_with_its_digest() {
    let server = ScriptedOllama::saying([""]);
    server.script().installed = false;
    let client = server.client();
    assert_eq!(client.version().await.unwrap(), "0.24.0");
    assert_eq!(client.digest().await.unwrap(), None);

    let mut progress = Vec::new();
    client.pull(|step| progress.push((step.completed, step.total))).await.unwrap();
    assert_eq!(progress, [(40, 100), (100, 100)]);
    assert!(client.models().await.unwrap()[0].is_named("Scripted"));
    assert_eq!(client.digest().await.unwrap(), Some("5c".repeat(32)));

    let error = Ollama::new(&server.host, "typo", limits()).unwrap().pull(drop).await.unwrap_err();
    assert!(error.message.contains("cannot pull typo") && error.message.contains("does not exist"), "{error}");
    let error = Ollama::new(&server.host, "endless", limits()).unwrap().pull(drop).await.unwrap_err();
    assert!(error.message.contains("a line of over 4 MiB"), "{error}");
}

fn openai(server: &ScriptedOllama) -> OpenAi {
    OpenAi::new(&format!("http://{}/v1/", server.host), MODEL, limits()).unwrap()
}

#[tokio::test]
async fn an_openai_server_gets_the_schema_and_its_failures_are_retried() {
    let server = ScriptedOllama::start([Turn::Fail(503, "busy"), Turn::CutOff("{".into())]);
    let reply = openai(&server).chat(&request()).await.unwrap();
    assert_eq!((&*reply.text, reply.cut_off, reply.retries, reply.reply_tokens), ("{", true, 1, 9));
    let sent = server.script().chats[0].clone();
    assert_eq!(Some(&sent["response_format"]["json_schema"]["schema"]), request().format.as_ref());
    assert_eq!((&sent["messages"][0]["role"], &sent["max_tokens"]), (&json!("system"), &json!(50)));
}

#[tokio::test]
async fn an_openai_server_that_refuses_optional_fields_is_asked_without_them_from_then_on() {
    let server = ScriptedOllama::start([Turn::Fail(400, "unsupported parameter"), Turn::say("{}")]);
    let model = openai(&server);
    for _ in 0..2 {
        assert_eq!(model.chat(&request()).await.unwrap().text, "{}");
    }
    let has_limit: Vec<_> = server.script().chats.iter().map(|chat| chat.get("max_tokens").is_some()).collect();
    assert_eq!(has_limit, [true, false, false]);
}

#[tokio::test]
async fn a_stalled_openai_server_gets_one_long_wait() {
    let server = ScriptedOllama::start([Turn::say("{}").after(2 * TIMEOUT_MS)]);
    assert_eq!(openai(&server).chat(&request()).await.unwrap().retries, 0);
    let gone = OpenAi::new(&format!("http://{}/v1", dead_host()), MODEL, limits()).unwrap();
    assert_eq!(gone.chat(&request()).await.unwrap_err().kind, ErrorKind::ModelUnreachable);
}

#[tokio::test]
async fn a_key_goes_to_either_kind_of_server_but_not_unencrypted_over_the_internet() {
    let server = ScriptedOllama::saying(["{}"]);
    server.script().key = Some("sesame".into());
    assert!(server.client().chat(&request()).await.unwrap_err().message.contains("CALAGENT_MODEL_KEY"));
    server.client().key("sesame").unwrap().chat(&request()).await.unwrap();
    openai(&server).key("sesame\n").unwrap().chat(&request()).await.unwrap();
    let takes_a_key = |url| OpenAi::new(url, MODEL, limits()).unwrap().key("sesame").is_ok();
    let urls = ["https://llm.example.com/v1", "http://llm:8080/v1", "http://10.0.0.2/v1", "http://llm.example.com/v1"];
    assert_eq!(urls.map(takes_a_key), [true, true, true, false]);
}
