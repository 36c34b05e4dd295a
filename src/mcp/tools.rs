//! The list of tools.

use std::sync::LazyLock;

use rmcp::model::{Tool, ToolAnnotations};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    Outcome,
    action::{ActionSpec, specs},
};

/// The field that each action's tool has beside the action's own.
pub const WORDS: &str = "command";

/// Apply a plan that waits for confirmation, exactly as it was shown. Call this only after the user has agreed to it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Confirm {
    /// The `plan` of the result that asked.
    pub plan: String,
}

/// Take back the last change that was made through these tools.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Undo {
    /// Another change to take back, by its number in `calagent history`.
    pub entry: Option<u32>,
}

pub fn only_reads(tool: &str) -> bool {
    matches!(tool, "list_meetings" | "find_time")
}

pub fn all() -> &'static [Tool] {
    static TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(|| {
        let own = [ActionSpec::of::<Confirm>("confirm"), ActionSpec::of::<Undo>("undo")];
        specs().iter().cloned().map(with_words).chain(own).map(tool).collect()
    });
    &TOOLS
}

fn with_words(mut spec: ActionSpec) -> ActionSpec {
    let description = "What the user said, word for word. Nothing is done that these words do not support.";
    spec.schema["properties"][WORDS] = json!({"type": "string", "description": description});
    spec
}

fn tool(ActionSpec { name, description, schema }: ActionSpec) -> Tool {
    let reads = only_reads(&name);
    let adds = matches!(name.as_str(), "create_meeting" | "copy_meeting" | "offer_times" | "escalate_issue");
    let hints = ToolAnnotations::new().read_only(reads).destructive(!reads && !adds).open_world(false);
    let schema = schema.as_object().cloned().unwrap_or_default();
    Tool::new(name, description, schema).with_annotations(hints).with_output_schema::<Outcome>()
}
