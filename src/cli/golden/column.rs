//! What is judged side by side.

use std::path::{Path, PathBuf};

use super::Args;
use crate::{config::Settings, golden::OutsideAgent};

pub enum Column {
    Model { name: String, prompt: Option<PathBuf> },
    Agent(String),
}

impl Column {
    pub fn all(settings: &Settings, args: &Args) -> Vec<Self> {
        let model = |entry: &str| {
            let (name, prompt) = entry.split_once('+').map_or((entry, None), |(name, file)| (name, Some(file.into())));
            let name = if name.is_empty() { settings.model_name() } else { name };
            Self::Model { name: name.to_owned(), prompt: prompt.or_else(|| settings.options.prompt.clone()) }
        };
        let models = args.compare.iter().map(|entry| model(entry));
        let columns: Vec<_> = models.chain(args.agent.iter().cloned().map(Self::Agent)).collect();
        if columns.is_empty() { vec![model("")] } else { columns }
    }

    /// The prompt file's name without its ending.
    pub fn prompt_name(&self) -> Option<String> {
        let Self::Model { prompt, .. } = self else { return None };
        prompt.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into_owned())
    }

    /// Each prompt has a recording of its own, so that trying one keeps the others' replies.
    pub fn recording_name(&self) -> String {
        match self {
            Self::Model { name, .. } => self.prompt_name().map_or(name.clone(), |prompt| format!("{name}.{prompt}")),
            Self::Agent(agent) => format!("agent-{}", OutsideAgent::name_of(agent)),
        }
    }
}
