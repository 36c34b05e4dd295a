//! The tools. The comment on each input is what the model is told.

pub(super) mod calendar;
pub(super) mod compute;
pub(super) mod fetch;
pub(super) mod search;
pub(super) mod summarize;

use super::passage::Passage;

/// Passages as a model reads them.
pub(super) fn shown(passages: &[Passage]) -> String {
    let line = |passage: &Passage| format!("[{}] {}", passage.context(), passage.text.replace('\n', " "));
    Vec::from_iter(passages.iter().map(line)).join("\n")
}
