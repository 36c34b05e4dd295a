//! Real drift, played back from real models' replies. `golden/record` makes the recordings.

use std::{path::PathBuf, sync::Arc, time::Duration};

use calagent::{
    Agent,
    golden::{Baseline, Cause, Drift, Gates, Report, Run, Runner, Suite, Trend},
    model::{Limits, Ollama, Recorder},
    read::Prompt,
};

const CASES: &str = include_str!("drift/cases.toml");
const MODEL: &str = "smollm2:1.7b";

/// Plays back the recording called `name`, after bringing it up to date if `RECORD_FROM` names a server.
async fn run(suite: &Suite, name: &str, model: &str) -> Run {
    let path = PathBuf::from(format!("{}/tests/it/golden/drift/{name}.jsonl", env!("CARGO_MANIFEST_DIR")));
    let host = std::env::var("RECORD_FROM").ok();
    let recorder = Arc::new(match &host {
        None => Recorder::replay(&path).unwrap(),
        Some(host) => {
            let limits = Limits { timeout: Duration::from_secs(60), ..Limits::default() };
            let recorder = Recorder::record(Arc::new(Ollama::new(host, model, limits).unwrap())).await.unwrap();
            recorder.reuse(&path).unwrap();
            recorder
        }
    });
    let prompt =
        if name == "worsened" { Prompt::load(&path.with_extension("txt")).unwrap() } else { Prompt::default() };
    let runner = Runner::new(Agent::builder().model(recorder.clone()).prompt(prompt), Some(recorder.clone())).unwrap();
    let run = runner.run(suite, |_| {}).await.unwrap_or_else(|error| panic!("{error}; run golden/record"));
    if host.is_some() {
        recorder.save(&path, false).unwrap();
    }
    run
}

/// What broke, after checking that the gate notices exactly when something did.
fn broken(baseline: &Baseline, mut run: Run) -> Vec<Drift> {
    baseline.compare(&mut run);
    let drifts = run.cases.iter().filter_map(|case| case.drift.clone());
    let broke: Vec<_> = drifts.filter(|drift| drift.trend == Trend::Broke).collect();
    assert_eq!(Report::new(vec![run], Gates::default()).passed(), broke.is_empty());
    broke
}

#[tokio::test]
async fn a_worse_prompt_another_model_and_a_broken_date_rule_are_each_blamed_on_their_stage() {
    let suite = super::suite("cases.toml", CASES).unwrap();
    let mut baseline = Baseline::default();
    baseline.accept(&run(&suite, "accepted", MODEL).await);
    let worsened = run(&suite, "worsened", MODEL).await;
    let swapped = run(&suite, "swapped", "smollm2:360m").await;
    assert_eq!(broken(&baseline, run(&suite, "accepted", MODEL).await), []);

    for (run, cause) in [(worsened, Cause::Prompt), (swapped, Cause::Model)] {
        let broke = broken(&baseline, run);
        assert!(!broke.is_empty(), "{cause:?} broke nothing");
        assert!(broke.iter().all(|drift| drift.cause == Some(cause) && !drift.fields.is_empty()), "{broke:#?}");
    }

    // The same replies, with the rule for numeric dates turned round.
    let day_first = super::suite("cases.toml", &format!("day_first = true\n{CASES}")).unwrap();
    let [drift] = broken(&baseline, run(&day_first, "accepted", MODEL).await).try_into().unwrap();
    assert_eq!(drift.cause, Some(Cause::Resolving));
    let field = &drift.fields[0];
    assert_eq!(field.field, "resolved.input.datetime");
    assert!(
        field.was.as_ref().unwrap().starts_with("2027-07-08") && field.now.as_ref().unwrap().starts_with("2027-08-07")
    );
}
