//! The planner: the model lays out all the steps before anything is read, and each is then routed and taken.

use serde_json::json;

use super::{
    Job, address,
    goal::Want,
    job::briefing,
    plan_text::{self, PlannedStep, Route},
    rank::coverage,
    report::RELATED,
    tools::{compute, shown},
    workflow,
};
use crate::{
    Result,
    model::{Message, Role},
    read::{plain_steps, sanitize},
};

const INSTRUCTIONS: &str = "Split the goal into a few steps. Reply with JSON only. The tools: search (notes, meetings, \
    the web), fetch (a web address), summarize, compute (arithmetic), calendar (look at or change events), and model \
    for anything else.";
const EXAMPLE: (&str, &str) = (
    "Find the price of a desk, work out what 4 cost, and cancel lunch",
    concat!(
        r#"{"steps":[{"tool":"search","input":"price of a desk"},{"tool":"compute","input":"4 times the price"},"#,
        r#"{"tool":"calendar","input":"cancel lunch"}]}"#
    ),
);
const ARITHMETIC: &str =
    "Write the task as one arithmetic expression, with numbers from the notes. Reply with JSON only.";
const ARITHMETIC_EXAMPLE: (&str, &str) =
    ("Notes:\nA desk costs 120 euros.\n\nTask: what 4 desks cost", r#"{"expression":"4 * 120"}"#);
const MAX_PLANNED_STEPS: usize = 6;
/// In tokens.
const LONGEST_PLAN: u32 = 240;
const LONGEST_EXPRESSION: u32 = 40;

pub(super) async fn run(job: &mut Job) -> Result<()> {
    job.find_meetings()?;
    if job.topics.is_empty() {
        return Ok(());
    }
    let plan = plan(job).await?;
    job.run.plan = plan.iter().map(|step| format!("{}: {}", step.route.name(), step.input)).collect();
    for step in &plan {
        take(job, step).await?;
    }
    // A plan that leaves a topic out must not end in "nothing found".
    let has_run = |tool| job.run.steps.iter().any(|step| step.tool == tool && !step.failed);
    let (has_sum, has_summary) = (has_run("compute"), has_run("summarize"));
    for topic in job.topics.clone() {
        match topic.want {
            Want::Sum if has_sum => {}
            Want::Sum => work_out(job, &topic.words).await?,
            _ if has_summary && job.best(&topic.words).iter().any(|best| coverage(best, &topic.words) >= RELATED) => {}
            _ => workflow::research(job, &topic).await?,
        }
    }
    Ok(())
}

async fn plan(job: &mut Job) -> Result<Vec<PlannedStep>> {
    let step = json!({
        "type": "object",
        "properties": {"tool": {"enum": Route::ALL.map(Route::name)}, "input": {"type": "string"}},
        "required": ["tool", "input"],
    });
    let steps = json!({"type": "array", "items": step, "minItems": 1, "maxItems": MAX_PLANNED_STEPS});
    let format = json!({"type": "object", "properties": {"steps": steps}, "required": ["steps"]});
    let goal = vec![Message::new(Role::User, job.goal_for_model())];
    let reply = job.ask(briefing(INSTRUCTIONS, &[EXAMPLE]), goal, Some(format), LONGEST_PLAN).await?;
    let plan = plan_text::read(&reply.text);
    if plan.is_empty() {
        job.report.remark("The model gave no usable plan, so the fixed workflow was followed.".to_owned());
    }
    Ok(plan)
}

async fn take(job: &mut Job, PlannedStep { route, input }: &PlannedStep) -> Result<()> {
    let address = address::web_addresses(input).pop().map(|url| json!({"address": url.as_str()}));
    match (route, address) {
        (Route::Search, _) => job.call_once("search", json!({"query": input})).await,
        (Route::Fetch, Some(address)) => job.call_once("fetch", address).await,
        // Which pages the search would return was not known yet.
        (Route::Fetch, None) => workflow::fetch_leads(job, 0).await,
        (Route::Summarize, Some(address)) => job.call_once("summarize", address).await,
        (Route::Summarize | Route::Model, _) => job.call_once("summarize", json!({"question": input})).await,
        (Route::Compute, _) => work_out(job, input).await,
        (Route::Calendar, _) => {
            for step in plain_steps(input).unwrap_or_default() {
                let action = step.action();
                job.call_once(action.name(), action.input()).await?;
            }
            Ok(())
        }
    }
}

/// A plan cannot know the numbers that a search will find, so the model fills them in now.
pub(super) async fn work_out(job: &mut Job, task: &str) -> Result<()> {
    let mut input = json!({"expression": task});
    if job.workspace.model.is_some() && !job.passages.is_empty() && compute::evaluate(task).await.is_err() {
        let notes = shown(&job.best(&job.run.goal));
        let turn = Message::new(Role::User, format!("Notes:\n{notes}\n\nTask: {task}"));
        let expression = json!({"type": "string", "pattern": "^[0-9 .+*/()-]{1,60}$"});
        let format = json!({"type": "object", "properties": {"expression": expression}, "required": ["expression"]});
        let prefix = briefing(ARITHMETIC, &[ARITHMETIC_EXAMPLE]);
        input = sanitize(&job.ask(prefix, vec![turn], Some(format), LONGEST_EXPRESSION).await?.text).unwrap_or(input);
    }
    job.call_once("compute", input).await
}
