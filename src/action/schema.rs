//! JSON Schemas, derived from the action types.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::Value;

/// An action's name and the schema of its input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ActionSpec {
    /// The name that a model replies with.
    pub name: String,
    /// One sentence on what the action does.
    pub description: String,
    /// The JSON Schema of the action's input.
    pub schema: Value,
}

impl ActionSpec {
    /// The spec of an action whose input is `T`. The comment on `T` is its description.
    pub fn of<T: JsonSchema>(name: &str) -> Self {
        let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
        let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
        schema["title"] = name.into();
        schema["additionalProperties"] = false.into();
        if let Some(fields) = schema.get_mut("properties").and_then(Value::as_object_mut) {
            fields.values_mut().for_each(forbid_null);
        }
        let description = schema["description"].as_str().unwrap_or_default().to_owned();
        Self { name: name.to_owned(), description, schema }
    }
}

/// An unset field is left out, so that each field has one plain type.
fn forbid_null(field: &mut Value) {
    if let Some([kind, null]) = field["type"].as_array().map(Vec::as_slice)
        && null == "null"
    {
        field["type"] = kind.clone();
    }
    if let Some(choices) = field.get_mut("enum").and_then(Value::as_array_mut) {
        choices.retain(|choice| !choice.is_null());
    }
}
