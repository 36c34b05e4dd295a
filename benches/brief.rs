//! Compares the ways of making a brief on the questions in `brief/`, with a real model.
//!
//! `cargo bench --bench brief -- MODEL [workflow] [plan] [loop]` needs Ollama at `OLLAMA_HOST`.
#![allow(clippy::unwrap_used, reason = "a benchmark stops at its first failure")]

use std::{env, sync::Arc, time::Instant};

use calagent::{
    Agent, Request,
    calendar::MemoryCalendar,
    model::{Limits, Ollama},
    tasks::{Mode, Research},
    when::Zone,
};
use serde::Deserialize;

#[derive(Deserialize)]
struct Set {
    questions: Vec<Question>,
}

#[derive(Deserialize)]
struct Question {
    ask: String,
    answer: Option<String>,
    file: Option<String>,
}

#[derive(Debug, Default)]
struct Tally {
    /// The brief holds the answer and cites its file, or says that there is none.
    right: u32,
    /// It opens with a sentence of the model's that passed the check.
    stated: u32,
    /// That sentence is not the answer.
    stated_wrongly: u32,
    stopped_by_breaker: u32,
    steps: usize,
    tokens: u64,
}

#[tokio::main]
async fn main() {
    let mut words = env::args().skip(1).filter(|word| !word.starts_with('-'));
    let name = words.next().unwrap_or_else(|| "smollm2:1.7b".into());
    let mut modes: Vec<Mode> = words.map(|mode| serde_json::from_value(mode.into()).unwrap()).collect();
    if modes.is_empty() {
        modes = vec![Mode::Workflow, Mode::Loop];
    }
    let model = Ollama::new(&env::var("OLLAMA_HOST").unwrap_or_default(), &name, Limits::default()).unwrap();
    let agent = Agent::builder().model(Arc::new(model)).build().unwrap();
    let notes = Some(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/brief/notes").into());
    let request = Request::new(Arc::new(MemoryCalendar::new()), chrono::Utc::now(), Zone::UTC)
        .research(Research { notes, ..Research::default() });
    let Set { questions } = toml::from_str(include_str!("brief/questions.toml")).unwrap();
    for mode in modes {
        let (mut tally, started) = (Tally::default(), Instant::now());
        for Question { ask, answer, file } in &questions {
            let outcome = agent.brief(&request, ask, mode).await;
            let (brief, run) = (&outcome.message, outcome.run.as_ref().ok_or(&outcome.message).unwrap());
            let opening = brief.lines().next().unwrap_or_default();
            let holds = |text: &str, wanted: &Option<String>| wanted.as_ref().is_some_and(|it| text.contains(it));
            let is_stated = opening.ends_with(']');
            let is_wrong = is_stated && !holds(opening, answer);
            let is_right = match answer {
                Some(_) => holds(brief, answer) && holds(brief, file) && !is_wrong,
                None => opening.starts_with("I found nothing"),
            };
            println!("{mode:?} {} {ask} {opening}", if is_right { "right" } else { "MISSED" });
            tally.right += u32::from(is_right);
            tally.stated += u32::from(is_stated);
            tally.stated_wrongly += u32::from(is_wrong);
            tally.stopped_by_breaker += u32::from(run.stopped.is_some());
            tally.steps += run.steps.len();
            tally.tokens += run.prompt_tokens + run.reply_tokens;
        }
        let mean = started.elapsed().as_secs_f64() / questions.len() as f64;
        println!("{name}, {mode:?}, {} questions, {mean:.1} s each: {tally:?}\n", questions.len());
    }
}
