//! Briefs and tasks, with a scripted model and servers of the tests' own.

mod brief;
mod changes;
#[cfg(feature = "cli")]
mod command;
mod limits;
mod steps;
mod web;

use std::{fs, sync::Arc};

use calagent::{
    Agent, Outcome, Request,
    calendar::{self, OpenOptions},
    tasks::{Mode, Research, Run},
    when::Zone,
};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::ollama::ScriptedOllama;

const BUDGET: &str = "What is the Heron budget?";
const EVENTS: [(&str, &str, &str); 3] = [
    ("Kickoff", "20270301T10", "We chose Lisbon for the summit."),
    ("Heron review", "20270310T15", "Bring the zanzibar figures."),
    ("Retro", "20270311T11", ""),
];

/// Notes and a calendar, on Wednesday 10 March 2027 at 9.
struct Desk {
    home: TempDir,
    ollama: ScriptedOllama,
    research: Research,
}

impl Desk {
    fn new(replies: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::with(ScriptedOllama::saying(replies))
    }

    fn with(ollama: ScriptedOllama) -> Self {
        let home = tempfile::tempdir().unwrap();
        let event = |(title, hour, text): (&str, &str, &str)| {
            format!(
                "BEGIN:VEVENT\r\nUID:{hour}\r\nDTSTAMP:20270101T000000Z\r\nDTSTART:{hour}0000Z\r\nDTEND:{hour}3000Z\r\n\
                 SUMMARY:{title}\r\nDESCRIPTION:{text}\r\nEND:VEVENT\r\n"
            )
        };
        let events = EVENTS.map(event).concat();
        fs::write(home.path().join("own.ics"), format!("BEGIN:VCALENDAR\r\nVERSION:2.0\r\n{events}END:VCALENDAR\r\n"))
            .unwrap();
        let research = Research { notes: Some(home.path().join("notes")), ..Research::default() };
        let desk = Self { home, ollama, research };
        desk.note("heron.md", "# Heron\n\nThe budget is 84,000 euros. Each scanner costs 350 euros.\n");
        desk.note("otter.md", "# Otter\n\nThe budget is 31,500 euros.\n");
        desk
    }

    fn note(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.home.path().join("notes").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn calendar_text(&self) -> String {
        fs::read_to_string(self.home.path().join("own.ics")).unwrap()
    }

    fn agent(&self) -> Agent {
        Agent::builder().model(Arc::new(self.ollama.client())).build().unwrap()
    }

    fn request(&self) -> Request {
        let calendar = calendar::open(self.home.path().join("own.ics").to_str().unwrap(), &OpenOptions::default());
        Request::new(calendar.unwrap(), "2027-03-10T09:00:00Z".parse().unwrap(), Zone::UTC)
            .research(self.research.clone())
    }

    async fn brief(&self, topic: &str, mode: Mode) -> Outcome {
        self.agent().brief(&self.request(), topic, mode).await
    }
}

/// A reply in the loop.
fn call(tool: &str, input: Value) -> String {
    json!({"thought": "Next.", "action": tool, "input": input}).to_string()
}

fn search(query: &str) -> String {
    call("search", json!({"query": query}))
}

fn finish(answer: &str) -> String {
    call("finish", json!({"answer": answer}))
}

#[track_caller]
fn run(outcome: &Outcome) -> &Run {
    outcome.run.as_ref().unwrap_or_else(|| panic!("{outcome:#?}"))
}

#[track_caller]
fn says(outcome: &Outcome, wanted: &[&str], unwanted: &[&str]) {
    let holds = |text: &&str| outcome.message.contains(text);
    assert!(wanted.iter().all(holds) && !unwanted.iter().any(holds), "{}", outcome.message);
}
