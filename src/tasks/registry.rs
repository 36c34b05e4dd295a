//! The tools by name, each with its schema and timeout, and the one way to call them.

use std::{sync::LazyLock, time::Duration};

use futures_util::{FutureExt, future::BoxFuture};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{
    Job, Limits, Stop, ToolCall, failure,
    tools::{calendar, compute, fetch, search, summarize},
    within,
};
use crate::{
    Result,
    action::ActionSpec,
    read::{Valid, Validator},
};

/// A model may have to be loaded, and then read several chunks on a CPU.
const SUMMARY_TIMEOUT: Duration = Duration::from_secs(240);

pub(super) struct Tool {
    pub spec: ActionSpec,
    timeout: fn(&Limits) -> Duration,
    call: for<'a> fn(&'a mut Job, Value) -> BoxFuture<'a, Result<String>>,
}

/// The tools besides the calendar's actions, which have their schemas in `action`.
pub(super) static TOOLS: LazyLock<[Tool; 4]> = LazyLock::new(|| {
    [
        Tool {
            spec: ActionSpec::of::<search::Search>("search"),
            timeout: |limits| limits.tool_timeout,
            call: |job, input| async { search::call(job, typed(input)?).await }.boxed(),
        },
        Tool {
            spec: ActionSpec::of::<fetch::Fetch>("fetch"),
            timeout: |limits| limits.tool_timeout,
            call: |job, input| async { fetch::call(job, typed(input)?).await }.boxed(),
        },
        Tool {
            spec: ActionSpec::of::<summarize::Summarize>("summarize"),
            timeout: |_| SUMMARY_TIMEOUT,
            call: |job, input| async { summarize::call(job, typed(input)?).await }.boxed(),
        },
        Tool {
            spec: ActionSpec::of::<compute::Compute>("compute"),
            timeout: |limits| limits.tool_timeout,
            call: |job, input| async { compute::call(job, typed(input)?).await }.boxed(),
        },
    ]
});

static VALIDATOR: LazyLock<Validator> =
    LazyLock::new(|| Validator::new(&Vec::from_iter(TOOLS.iter().map(|tool| tool.spec.clone()))));

fn typed<T: DeserializeOwned>(input: Value) -> Result<T> {
    serde_json::from_value(input).map_err(|cause| failure(cause.to_string()))
}

impl Job {
    /// Takes one step. An unknown tool, a bad input and a tool's failure are observations; only a limit is an error.
    pub(super) async fn call(&mut self, tool: &str, input: Value, thought: Option<String>) -> Result<()> {
        self.admit_step()?;
        if self.has_called(tool, &input) {
            return Err(self.trip(Stop::Repeat));
        }
        let observed = self.dispatch(json!({"action": tool, "input": input})).await;
        let step = self.observe(tool, input, thought, observed);
        if self.run.stopped.is_some() {
            return Err(failure(step.observation));
        }
        // What could not be read bears on the answer. An address that the model made up is not repeated to the user.
        let address =
            step.input["address"].as_str().map(|given| self.leads.iter().find(|lead| lead.url.as_str() == given));
        if step.failed && TOOLS.iter().any(|known| known.spec.name == tool) && !matches!(address, Some(None)) {
            let what = address.flatten().map(|lead| format!(" {}", lead.url)).unwrap_or_default();
            self.report.remark(format!("Could not {tool}{what}: {}.", step.observation));
        }
        Ok(())
    }

    /// As [`Job::call`] for a step that was laid down beforehand, where a second mention is no sign of a loop.
    pub(super) async fn call_once(&mut self, tool: &str, input: Value) -> Result<()> {
        if !self.has_called(tool, &input) {
            self.call(tool, input, None).await?;
        }
        Ok(())
    }

    /// Records a step.
    pub(super) fn observe(
        &mut self,
        tool: &str,
        input: Value,
        thought: Option<String>,
        observed: Result<String>,
    ) -> ToolCall {
        let (failed, observation) = (observed.is_err(), observed.unwrap_or_else(|error| error.message));
        tracing::debug!(tool, failed, "step");
        let step = ToolCall { thought, tool: tool.to_owned(), input, observation, failed };
        self.run.steps.push(step.clone());
        step
    }

    pub(super) fn has_called(&self, tool: &str, input: &Value) -> bool {
        self.run.steps.iter().any(|step| step.tool == tool && step.input == *input)
    }

    async fn dispatch(&mut self, call: Value) -> Result<String> {
        let limits = self.workspace.research.limits.clone();
        let (limit, work) = match VALIDATOR.validate(call)? {
            Valid::Action(action) => (limits.tool_timeout, calendar::call(self, action).boxed()),
            Valid::Custom { name, input } => {
                let tool = TOOLS.iter().find(|tool| tool.spec.name == name).ok_or_else(|| failure("no such tool"))?;
                ((tool.timeout)(&limits), (tool.call)(self, input))
            }
        };
        within(limit, work).await
    }
}
