//! `calagent schemas`: the actions, for other programs and their models.

use std::{path::PathBuf, process::ExitCode};

use serde_json::{Value, json};

use super::output;
use crate::{
    Result,
    action::{ActionSpec, specs},
    config::Settings,
    error::usage,
    files,
};

#[derive(clap::Args)]
pub struct Args {
    /// The form to print
    #[arg(long, value_enum, default_value_t = Format::JsonSchema)]
    format: Format,
    /// Write each JSON Schema to NAME.json in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "format")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// An object of schemas, by action
    JsonSchema,
    /// The `tools` of Ollama's chat
    Ollama,
    /// The `tools` of OpenAI's Chat Completions
    Openai,
}

pub fn run(settings: &Settings, args: &Args) -> Result<ExitCode> {
    if let Some(folder) = &args.out {
        if settings.dry_run() {
            return Err(usage("--dry-run cannot go with --out, which writes files"));
        }
        for spec in specs() {
            files::replace(&folder.join(format!("{}.json", spec.name)), &format!("{:#}\n", spec.schema))?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    let all: Value = match args.format {
        Format::JsonSchema => specs().iter().map(|spec| (spec.name.clone(), spec.schema.clone())).collect(),
        // Ollama took OpenAI's form.
        Format::Ollama | Format::Openai => specs().iter().map(tool).collect(),
    };
    output::line(format!("{all:#}"));
    Ok(ExitCode::SUCCESS)
}

fn tool(spec: &ActionSpec) -> Value {
    let mut parameters = spec.schema.clone();
    if let Some(parameters) = parameters.as_object_mut() {
        parameters.retain(|key, _| !matches!(key.as_str(), "$schema" | "title" | "description"));
    }
    let function = json!({"name": spec.name, "description": spec.description, "parameters": parameters});
    json!({"type": "function", "function": function})
}
