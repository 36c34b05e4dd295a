//! A model's plan as steps, each routed to a tool: from JSON, or from a list in any form that models write.

use serde_json::Value;

use super::{address, terms::words};
use crate::{
    read::{plain_steps, sanitize},
    words::among,
};

const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen";

/// Who takes a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    Search,
    Fetch,
    Summarize,
    Compute,
    Calendar,
    /// No tool fits.
    Model,
}

impl Route {
    pub const ALL: [Self; 6] = [Self::Search, Self::Fetch, Self::Summarize, Self::Compute, Self::Calendar, Self::Model];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct PlannedStep {
    pub route: Route,
    pub input: String,
}

/// The steps of a reply. There are none if it holds no plan.
pub(super) fn read(reply: &str) -> Vec<PlannedStep> {
    let reply = reply.rsplit("</think>").next().unwrap_or(reply);
    let from_json = sanitize(reply).ok().map(|plan| from_json(&plan)).filter(|steps| !steps.is_empty());
    from_json.unwrap_or_else(|| items(reply).iter().map(|item| routed(item)).collect())
}

fn from_json(plan: &Value) -> Vec<PlannedStep> {
    let list = [plan, &plan["steps"], &plan["plan"]].into_iter().find_map(Value::as_array);
    let step = |step: &Value| {
        let text = |keys: &[&str]| keys.iter().find_map(|key| step[key].as_str());
        let nested = || step["input"].as_object()?.values().find_map(Value::as_str);
        let input = step.as_str().or(text(&["input", "description", "task", "step"])).or_else(nested)?;
        let named = Route::ALL.into_iter().find(|route| text(&["tool", "action"]) == Some(&route.name()));
        Some(named.map_or_else(|| routed(input), |route| PlannedStep { route, input: input.to_owned() }))
    };
    list.into_iter().flatten().filter_map(step).collect()
}

/// The numbered items of a text, or else its bulleted ones. Bullets under a number are details of that step.
fn items(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().map(|line| line.replace("**", "").replace("__", "").trim().to_owned()).collect();
    let bare = |line: &str| line.trim_start_matches(['#', '-', '*', '+', '•', '>', ' ']).to_owned();
    let mut numbered = Vec::<String>::new();
    for line in lines.iter().map(|line| bare(line)) {
        match (after_number(&line), numbered.last_mut()) {
            (Some(item), _) => numbered.push(item.to_owned()),
            // A heading such as "Step 1" has its text below it.
            (None, Some(last)) if last.is_empty() => *last = line,
            _ => {}
        }
    }
    if numbered.is_empty() {
        numbered.extend(lines.iter().filter(|line| line.starts_with(['-', '*', '+', '•'])).map(|line| bare(line)));
    }
    numbered.retain(|item| !item.is_empty());
    numbered
}

/// What follows "1.", "1)", "(1)", "Step 1:" or "Step One:".
fn after_number(line: &str) -> Option<&str> {
    let labelled = line.get(..5).filter(|label| label.eq_ignore_ascii_case("step ")).map(|_| &line[5..]);
    let line = labelled.unwrap_or(line).trim_start_matches(['(', '#']);
    let (number, rest) = line.split_at(line.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(line.len()));
    let is_spelled = labelled.is_some() && NUMBERS.split(' ').any(|name| name.eq_ignore_ascii_case(number));
    let is_marked = rest.strip_prefix(['.', ')', ':']).is_some_and(|item| !item.starts_with(char::is_numeric));
    let is_item = (is_spelled || number.parse::<u8>().is_ok()) && (is_marked || labelled.is_some());
    is_item.then(|| rest.trim_start_matches(['.', ')', ':', '-', '–', '—', ' ']))
}

/// Routes a step by its words.
fn routed(step: &str) -> PlannedStep {
    let verb = words(step).next().unwrap_or_default();
    let object = step.split_once(verb).unwrap_or_default().1.trim_matches([':', ' ', '.']);
    let (route, input) = match verb.to_lowercase().as_str() {
        verb if among!(verb, summarize summarise condense) => (Route::Summarize, object),
        verb if among!(verb, compute calculate multiply divide convert) => (Route::Compute, object),
        verb if among!(verb, fetch read open visit download) => (Route::Fetch, object),
        _ if !address::web_addresses(step).is_empty() => (Route::Fetch, step),
        verb if among!(verb, search research look) => (Route::Search, object),
        _ if plain_steps(step).is_some() => (Route::Calendar, step),
        verb if among!(verb, find check gather identify) => (Route::Search, object),
        _ => (Route::Model, step),
    };
    PlannedStep { route, input: input.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plan_reads_the_same_in_every_form() {
        let expected = [(Route::Search, "Heron"), (Route::Compute, "2 * 3.5")]
            .map(|(route, input)| PlannedStep { route, input: input.into() });
        for reply in [
            r#"{"steps": [{"tool": "search", "input": "Heron"},
                {"tool": "compute", "input": {"expression": "2 * 3.5"}}]}"#,
            "```json\n{\"plan\": [\"Search Heron\", \"Compute 2 * 3.5\"]}\n```",
            r#"["Search Heron", "Calculate 2 * 3.5"]"#,
            "Here is the plan:\r\n1. Search Heron\r\n2. Compute 2 * 3.5\r\n\r\n3.5 is a guess.",
            "1) Search Heron\n   - in the notes\n2) Compute 2 * 3.5",
            "Step 1: Search Heron\nStep 2 - Compute 2 * 3.5",
            "**1.** Search Heron\n**Step 2:** **Compute** 2 * 3.5",
            "- Step 1: Search Heron\n* 2. Compute 2 * 3.5",
            "- Search: Heron\n• Compute 2 * 3.5",
            "# Plan\n## Step 1\n\nSearch Heron\n### 2. Compute 2 * 3.5",
            "<think>1. Hmm</think>Step One: Search Heron.\nSTEP TWO: Compute 2 * 3.5",
        ] {
            assert_eq!(read(reply), expected, "{reply}");
        }
        assert_eq!(read("I cannot help with that."), []);
    }

    #[test]
    fn a_step_that_fits_no_tool_goes_to_the_model() {
        let routes = read("1. See https://a.test\n2. Cancel the retro\n3. Summarize it\n4. Decide which is cheaper");
        let routes = Vec::from_iter(routes.iter().map(|step| step.route));
        assert_eq!(routes, [Route::Fetch, Route::Calendar, Route::Summarize, Route::Model]);
    }
}
