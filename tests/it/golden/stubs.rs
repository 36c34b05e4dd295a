//! The project's own cases must tell a model from something that knows no language.

use std::{path::Path, sync::Arc};

use async_trait::async_trait;
use calagent::{
    Agent, Result,
    golden::{Run, Runner, Suite, Verdict},
    model::{ChatReply, ChatRequest, Model, Recorder},
    read::Reader,
};
use serde_json::{Value, json};

/// Gives one reply to everything, with the whole message wherever it wants words.
struct Stub(fn(&str) -> Value);

#[async_trait]
impl Model for Stub {
    fn name(&self) -> &str {
        "stub"
    }

    async fn chat(&self, request: &ChatRequest) -> Result<ChatReply> {
        Ok(ChatReply { text: self.0(&request.turns[0].content).to_string(), ..ChatReply::default() })
    }
}

/// How many cases pass that doing nothing would not: of all, and of those for a model alone.
fn capabilities(run: &Run) -> [usize; 2] {
    let capable = run.cases.iter().filter(|case| case.needs_action && case.verdict <= Verdict::Confirmed);
    [capable.clone().count(), capable.filter(|case| case.name.starts_with("model-only/")).count()]
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_without_language_scores_near_the_recorded_model() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("golden");
    let suite = Suite::load(std::slice::from_ref(&folder)).unwrap();
    let recorder = Arc::new(Recorder::replay(&folder.join("recordings/smollm2-1.7b.jsonl")).unwrap());
    let runner = Runner::new(Agent::builder().model(recorder.clone()), Some(recorder)).unwrap();
    let model = capabilities(&runner.run(&suite, |_| {}).await.unwrap());
    for reply in [
        |_: &str| json!({"none": true}),
        |words: &str| json!({"add": words, "when": words}),
        |words: &str| json!({"cancel": words}),
        |words: &str| json!({"move": words, "to": words}),
    ] {
        let runner = Runner::new(Agent::builder().model(Arc::new(Stub(reply))), None).unwrap().reader(Reader::Model);
        let stub = capabilities(&runner.run(&suite, |_| {}).await.unwrap());
        // Rust reads the time out of an echoed message, so an echo books many plain cases.
        assert!(4 * stub[0] < 3 * model[0] && 2 * stub[1] < model[1], "{}: {stub:?} against {model:?}", reply("…"));
    }
    let for_a_model = suite.select(&["model-only".into()], "").unwrap();
    assert_eq!(
        capabilities(&super::run_direct(&for_a_model).await),
        [0, 0],
        "the grammar has learnt one; write another"
    );
}
