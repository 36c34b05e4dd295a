//! The accepted baseline, and how a run differs from it.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{CaseResult, Run, Verdict};
use crate::{Result, files, trace::Stage};

/// Version 1 has no verdicts for guesses: it judged what was there before any yes.
const VERSION: u32 = 2;

/// What one turn went through, with nothing in it that differs from run to run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Trail {
    /// The start of the hash of each request to the model.
    pub requests: Vec<String>,
    pub stages: Vec<(Stage, Value)>,
    pub calendar: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Accepted {
    verdict: Verdict,
    /// Whether it was accepted in version 1.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    before_any_yes: bool,
    turns: Vec<Trail>,
}

/// The results that someone has accepted.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Baseline {
    model: Option<String>,
    digest: Option<String>,
    cases: BTreeMap<String, Accepted>,
}

/// Where a case first left its accepted course.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The direct reader read it differently.
    Direct,
    /// The same model was asked differently, and replied differently.
    Prompt,
    /// The reply differs, and so does the model, or else nothing that it was given.
    Model,
    /// The same reply was cleaned differently.
    Sanitizer,
    /// The same JSON was validated differently.
    Validator,
    /// The same action was grounded differently.
    Grounding,
    /// The same words gave another time, event or question.
    Resolving,
    /// The same plan left another calendar.
    Calendar,
    /// No stage differs: the expectation or the wording of the reply has changed.
    Expectation,
}

/// How a case stands to the baseline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Trend {
    /// Its verdict is worse.
    Broke,
    /// Its verdict is better.
    Fixed,
    /// It has the same verdict by another course.
    Changed,
    /// The baseline does not have it.
    New,
}

/// One field that differs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FieldDiff {
    /// The stage, then the path within its output.
    pub field: String,
    /// The accepted value.
    pub was: Option<String>,
    /// This run's value.
    pub now: Option<String>,
}

/// How one case differs from the baseline.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Drift {
    /// For better or worse.
    pub trend: Trend,
    /// The accepted verdict.
    pub was: Option<Verdict>,
    /// Where it began.
    pub cause: Option<Cause>,
    /// The differences in the first turn that has any.
    pub fields: Vec<FieldDiff>,
}

impl Baseline {
    /// Reads a baseline.
    pub fn load(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let text = files::read_text(path)?;
        let damaged = |cause| files::cannot("read", path, format!("{cause}; delete it and accept again"));
        let Versioned { version } = serde_json::from_str(&text).map_err(damaged)?;
        files::check_version(path, version, VERSION)?;
        let mut baseline: Self = serde_json::from_str(&text).map_err(damaged)?;
        baseline.cases.values_mut().for_each(|case| case.before_any_yes |= version == 1);
        Ok(baseline)
    }

    /// Takes the run's results as the accepted ones. Other cases keep theirs, unless they no longer exist.
    pub fn accept(&mut self, run: &Run) {
        (self.model, self.digest) = (run.model.clone(), run.digest.clone());
        self.cases.retain(|name, _| !run.roll.lacks(name));
        for case in &run.cases {
            let turns = case.turns.iter().map(|turn| turn.trail.clone()).collect();
            self.cases.insert(case.name.clone(), Accepted { verdict: case.verdict, before_any_yes: false, turns });
        }
    }

    /// Writes the baseline with a case on each line, so that its diffs can be read.
    pub fn save(&self, path: &Path) -> Result<()> {
        let cases: Vec<_> = self.cases.iter().map(|(name, case)| format!("{}: {}", json!(name), json!(case))).collect();
        let (model, digest, cases) = (json!(self.model), json!(self.digest), cases.join(",\n"));
        let head = format!(r#""version": {VERSION}, "model": {model}, "digest": {digest}"#);
        files::replace(path, &format!("{{{head}, \"cases\": {{\n{cases}\n}}}}\n"))
    }

    /// Fills in the [`CaseResult::drift`] of each case that differs, and [`Run::vanished`].
    pub fn compare(&self, run: &mut Run) {
        let same_model = (&self.model, &self.digest) == (&run.model, &run.digest);
        run.compared = true;
        run.vanished = self.cases.keys().filter(|name| run.roll.lacks(name)).cloned().collect();
        for case in &mut run.cases {
            case.drift = match self.cases.get(&case.name) {
                Some(accepted) => drift(accepted, case, same_model),
                None => Some(Drift { trend: Trend::New, was: None, cause: None, fields: Vec::new() }),
            };
        }
    }
}

fn drift(accepted: &Accepted, case: &CaseResult, same_model: bool) -> Option<Drift> {
    let mut turns = accepted.turns.iter().zip(case.turns.iter().map(|turn| &turn.trail));
    let parting = turns.find_map(|(was, now)| Some((cause(was, now, same_model)?, fields(was, now))));
    let verdict = if accepted.before_any_yes && !case.turns.is_empty() { case.before_any_yes } else { case.verdict };
    let trend = match verdict.cmp(&accepted.verdict) {
        std::cmp::Ordering::Greater => Trend::Broke,
        std::cmp::Ordering::Less => Trend::Fixed,
        std::cmp::Ordering::Equal => parting.as_ref().map(|_| Trend::Changed)?,
    };
    let (cause, fields) = parting.unwrap_or((Cause::Expectation, Vec::new()));
    Some(Drift { trend, was: Some(accepted.verdict), cause: Some(cause), fields })
}

fn cause(was: &Trail, now: &Trail, same_model: bool) -> Option<Cause> {
    let mut replies = 0;
    let mut new_reply = false;
    for (old, new) in was.stages.iter().zip(&now.stages) {
        if (old.0, new.0) == (Stage::Reply, Stage::Reply) {
            // A reply that differs only in what the next stage drops, such as spaces, is not to blame.
            (replies, new_reply) = (replies + 1, old != new);
        } else if old == new {
            new_reply = false;
        } else if new_reply {
            let same_request = was.requests.get(replies - 1) == now.requests.get(replies - 1);
            return Some(if same_model && !same_request { Cause::Prompt } else { Cause::Model });
        } else {
            return Some(match old.0.min(new.0) {
                Stage::Direct => Cause::Direct,
                Stage::Reply => Cause::Prompt,
                Stage::Cleaned => Cause::Sanitizer,
                Stage::Validated => Cause::Validator,
                Stage::Grounded => Cause::Grounding,
                Stage::Resolved => Cause::Resolving,
            });
        }
    }
    (was.calendar != now.calendar).then_some(Cause::Calendar)
}

fn fields(was: &Trail, now: &Trail) -> Vec<FieldDiff> {
    let (was, now) = (flatten(was), flatten(now));
    let mut names: Vec<_> = was.keys().chain(now.keys()).filter(|name| was.get(*name) != now.get(*name)).collect();
    names.sort();
    names.dedup();
    let mut diffs: Vec<FieldDiff> = Vec::new();
    for name in names {
        let diff = FieldDiff { field: name.1.clone(), was: was.get(name).cloned(), now: now.get(name).cloned() };
        // A difference that one stage only hands on to the next is shown once.
        let path = |diff: &FieldDiff| diff.field.rsplit('.').next().map(str::to_owned);
        if !diffs.iter().any(|seen| path(seen) == path(&diff) && (&seen.was, &seen.now) == (&diff.was, &diff.now)) {
            diffs.push(diff);
        }
    }
    diffs
}

/// The leaves of each stage's last output, in running order.
fn flatten(trail: &Trail) -> BTreeMap<(usize, String), String> {
    fn walk(order: usize, path: String, value: &Value, leaves: &mut BTreeMap<(usize, String), String>) {
        match value {
            Value::Null => {}
            Value::Object(fields) => {
                fields.iter().for_each(|(key, value)| walk(order, format!("{path}.{key}"), value, leaves))
            }
            Value::Array(items) if items.len() == 1 => walk(order, path, &items[0], leaves),
            Value::Array(items) => {
                (0..).zip(items).for_each(|(index, item)| walk(order, format!("{path}.{index}"), item, leaves))
            }
            leaf => drop(leaves.insert((order, path), leaf.as_str().map_or_else(|| leaf.to_string(), str::to_owned))),
        }
    }
    let mut leaves = BTreeMap::new();
    let last: BTreeMap<_, _> =
        trail.stages.iter().filter(|(stage, _)| *stage != Stage::Reply).map(|(stage, value)| (*stage, value)).collect();
    for (stage, value) in last {
        walk(stage as usize, super::report::name(stage), value, &mut leaves);
    }
    walk(usize::MAX, "calendar".to_owned(), &json!(trail.calendar), &mut leaves);
    leaves
}
