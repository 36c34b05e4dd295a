//! What a run gives.

use std::sync::Arc;

use serde::Serialize;

use super::{
    Drift, Verdict,
    drift::Trail,
    suite::{Case, Roll},
};
use crate::{Status, read::Reader};

/// How one case went.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct CaseResult {
    /// The file's name without its ending, then the id.
    pub name: String,
    /// The file and line.
    pub place: String,
    /// The case's tags.
    pub tags: Vec<String>,
    /// The worst of its turns, in the worst of its repeats.
    pub verdict: Verdict,
    /// Why it is not right.
    pub fault: Option<String>,
    /// Whether repeats gave different verdicts.
    pub flaky: bool,
    /// How it differs from the baseline.
    pub drift: Option<Drift>,
    /// Whether doing nothing would not pass it.
    pub needs_action: bool,
    /// The verdict if no guess had been given a yes.
    #[serde(skip)]
    pub(super) before_any_yes: Verdict,
    pub(super) turns: Vec<TurnResult>,
    pub(super) repairs: u64,
    pub(super) retries: u64,
    pub(super) prompt_tokens: u64,
    pub(super) reply_tokens: u64,
    /// A reply that is played back counts for as long as it once took.
    pub(super) micros: u64,
}

impl CaseResult {
    pub(super) fn of(case: &Case) -> Self {
        let (name, place, tags) = (case.name.clone(), case.place.clone(), case.written.tags.clone());
        let needs_action = !case.written.turns().all(|(_, expect)| expect.is_met_by_doing_nothing());
        Self { name, place, tags, needs_action, ..Self::default() }
    }

    /// Right, or a right guess where the case lets the agent ask.
    pub(super) fn is_as_expected(&self) -> bool {
        self.verdict <= Verdict::Confirmed && self.before_any_yes == Verdict::Right
    }
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct TurnResult {
    pub command: String,
    pub expected: serde_json::Value,
    pub status: Status,
    pub message: String,
    /// The model's replies, as it wrote them.
    pub replies: Vec<String>,
    /// What a yes to its guess wrote.
    pub after_yes: Vec<String>,
    #[serde(flatten)]
    pub trail: Trail,
}

/// The results of a suite with one reader and model.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Run {
    /// Who read the commands.
    pub reader: Reader,
    /// The model's name.
    pub model: Option<String>,
    /// What identifies the model's weights.
    pub digest: Option<String>,
    /// The name of the prompt file, if it was not the built-in prompt.
    pub prompt: Option<String>,
    /// The outside agent that was judged, in place of calagent.
    pub agent: Option<String>,
    /// How many cases have no reply in the recording.
    pub stale: usize,
    /// The baseline's cases that no longer exist.
    pub vanished: Vec<String>,
    #[serde(skip)]
    pub(super) roll: Arc<Roll>,
    /// Whether it has been compared with a baseline.
    pub compared: bool,
    /// In the order of the suite.
    pub cases: Vec<CaseResult>,
}

impl Run {
    pub(super) fn label(&self) -> String {
        let label = match (&self.agent, &self.model) {
            (Some(agent), _) => agent.clone(),
            (_, Some(model)) if self.reader == Reader::Model => model.clone(),
            (_, Some(model)) => format!("{} + {model}", self.reader),
            (_, None) => self.reader.to_string(),
        };
        self.prompt.iter().fold(label, |label, prompt| format!("{label}+{prompt}"))
    }

    /// Folds in another run of the same suite. Each case keeps its worst result.
    pub fn add_repeat(&mut self, repeat: Self) {
        for (case, again) in self.cases.iter_mut().zip(repeat.cases) {
            let flaky = case.flaky || case.verdict != again.verdict;
            if again.verdict > case.verdict {
                *case = again;
            }
            case.flaky = flaky;
        }
    }
}
