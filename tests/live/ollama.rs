//! What the model client and golden runs assume of a real Ollama.

use std::{sync::Arc, time::Duration};

use calagent::{
    Agent, ErrorKind,
    golden::{Baseline, Gates, Report, Runner, Suite},
    model::{ChatRequest, Limits, Message, Model, Ollama, Recorder, Role},
    read::{Interpreter, Reader},
    trace::Trace,
    when::{Context, Zone},
};
use serde_json::json;

const MODEL: &str = "smollm2:360m";

fn ollama(model: &str) -> Ollama {
    let host = std::env::var("CALAGENT_TEST_OLLAMA").expect("set CALAGENT_TEST_OLLAMA; .ci/start-ollama prints it");
    Ollama::new(&host, model, Limits { timeout: Duration::from_secs(30), ..Limits::default() }).unwrap()
}

pub fn request(words: &str, max_tokens: u32) -> ChatRequest {
    let format = json!({"type": "object", "properties": {"colour": {"enum": ["teal"]}}, "required": ["colour"]});
    ChatRequest { prefix: [].into(), turns: vec![Message::new(Role::User, words)], format: Some(format), max_tokens }
}

#[tokio::test]
#[ignore = "needs Ollama"]
async fn decoding_is_held_to_the_format_and_nothing_is_cut_silently() {
    let model = ollama(MODEL);
    let reply = model.chat(&request("Name a colour.", 40)).await.unwrap();
    assert_eq!((calagent::read::sanitize(&reply.text).unwrap(), reply.cut_off), (json!({"colour": "teal"}), false));
    assert!(model.chat(&request("Name a colour.", 2)).await.unwrap().cut_off);
    assert_eq!(model.chat(&request(&"word ".repeat(5000), 40)).await.unwrap_err().kind, ErrorKind::TooLarge);
    assert_eq!(ollama("absent").chat(&request("Hello", 40)).await.unwrap_err().kind, ErrorKind::ModelMissing);
}

#[tokio::test]
#[ignore = "needs Ollama"]
async fn golden_cases_write_nothing_wrong_and_replay_as_they_ran() {
    let folder = format!("{}/golden", env!("CARGO_MANIFEST_DIR"));
    let suite = Suite::load(&[folder.into()]).unwrap().select(&[], "dentist").unwrap();
    let run = async |recorder: Arc<Recorder>| {
        Runner::new(Agent::builder().model(recorder.clone()), Some(recorder))
            .unwrap()
            .run(&suite, |_| {})
            .await
            .unwrap()
    };
    let recorder = Arc::new(Recorder::record(Arc::new(ollama(MODEL))).await.unwrap());
    let live = run(recorder.clone()).await;
    assert_eq!(live.digest.as_ref().map(String::len), Some(64));
    // Doing nothing is right in 56% of these cases.
    let report =
        Report::new(vec![live.clone()], Gates { min_right: Some(60.0), max_wrong: Some(0), ..Gates::default() });
    assert!(report.passed(), "{report}");

    let recording = tempfile::NamedTempFile::new().unwrap();
    recorder.save(recording.path(), false).unwrap();
    let mut replayed = run(Arc::new(Recorder::replay(recording.path()).unwrap())).await;
    let mut baseline = Baseline::default();
    baseline.accept(&live);
    baseline.compare(&mut replayed);
    assert!(replayed.cases.iter().all(|case| case.drift.is_none()));
}

#[tokio::test]
#[ignore = "needs Ollama"]
async fn the_largest_format_fits_the_server_s_grammar() {
    let command = "If I am free, move the first, second, third, last, next and all weekly calls from Monday at 3 to \
        Friday in room 4 for an hour except the series with Bo, and remind me a day before, and book a swim every day";
    let interpreter = Interpreter::new(Arc::new(ollama(MODEL)), Vec::new());
    let (context, mut trace) = (Context::new(chrono::Utc::now(), Zone::UTC), Trace::default());
    interpreter.read(command, Reader::Model, &context, &mut trace).await.unwrap();
    assert_eq!((trace.replies > 0, trace.retries), (true, 0));
}
