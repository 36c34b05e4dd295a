//! The list of tools.

use std::sync::LazyLock;

use rmcp::model::{Tool, ToolAnnotations};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::descriptions;
use crate::action::{ActionSpec, Effect, effect_of, specs};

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
    /// Another change to take back, by the `entry` of its result.
    pub entry: Option<u32>,
}

pub fn only_reads(tool: &str) -> bool {
    effect_of(tool) == Some(Effect::Reads)
}

pub fn all() -> &'static [Tool] {
    static TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(|| {
        let own = [ActionSpec::of::<Confirm>("confirm"), ActionSpec::of::<Undo>("undo")];
        specs().iter().cloned().map(described).chain(own).map(tool).collect()
    });
    &TOOLS
}

fn described(mut spec: ActionSpec) -> ActionSpec {
    for (field, schema) in spec.schema["properties"].as_object_mut().into_iter().flatten() {
        descriptions::of_field(&spec.name, field).into_iter().for_each(|text| schema["description"] = text.into());
    }
    let description =
        "Optional: the user's request, word for word. A call that it does not bear out waits for their yes.";
    spec.schema["properties"][WORDS] = json!({"type": "string", "description": description});
    ActionSpec { description: descriptions::of_tool(&spec.name).map_or(spec.description, String::from), ..spec }
}

/// There is no output schema, since an outcome's is larger than any tool and would be repeated in each.
fn tool(ActionSpec { name, description, schema }: ActionSpec) -> Tool {
    let reads = only_reads(&name);
    let adds = matches!(effect_of(&name), Some(Effect::Adds | Effect::Escalates));
    // A write may reach guests, and an escalation a webhook. A hold has no guests.
    let reaches_others = !reads && name != "offer_times";
    let hints = ToolAnnotations::new().read_only(reads).destructive(!reads && !adds).open_world(reaches_others);
    let mut schema = schema.as_object().cloned().unwrap_or_default();
    schema.retain(|key, _| !["$schema", "title", "description"].contains(&key.as_str()));
    Tool::new(name.clone(), description, schema).with_annotations(hints.idempotent(reads || name == "confirm"))
}
