//! What a run gives.

use serde::Serialize;

use super::{Drift, Verdict, drift::Trail};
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
    pub(super) turns: Vec<TurnResult>,
    pub(super) repairs: u64,
    pub(super) retries: u64,
    pub(super) prompt_tokens: u64,
    pub(super) reply_tokens: u64,
    /// A reply that is played back counts for as long as it once took.
    pub(super) micros: u64,
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct TurnResult {
    pub command: String,
    pub status: Status,
    pub message: String,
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
    /// Whether it has been compared with a baseline.
    pub compared: bool,
    /// In the order of the suite.
    pub cases: Vec<CaseResult>,
}

impl Run {
    pub(super) fn label(&self) -> String {
        match &self.model {
            Some(model) if self.reader == Reader::Model => model.clone(),
            Some(model) => format!("{} + {model}", self.reader),
            None => self.reader.to_string(),
        }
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
