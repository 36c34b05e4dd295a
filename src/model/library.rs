//! What an Ollama server is and has: its version, its models, and pulling another.

use serde::{Deserialize, Serialize};

use super::{
    Ollama,
    server::{Fault, printable},
};
use crate::{Error, ErrorKind, Result};

/// A download may be silent for this many timeouts, as it is while the server checks a large file.
const PULL_TIMEOUTS: u32 = 30;

/// A model that the server has.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Installed {
    /// Its name and tag.
    pub name: String,
    /// What identifies its weights and template.
    pub digest: String,
    /// Its size in bytes.
    pub size: u64,
    #[serde(skip_serializing)]
    pub(super) size_vram: u64,
}

impl Installed {
    /// Whether `name` means this model. Letter case does not count, and no tag means `latest`.
    pub fn is_named(&self, name: &str) -> bool {
        let short = |name: &str| name.to_lowercase().trim_end_matches(":latest").to_owned();
        short(&self.name) == short(name)
    }
}

/// How far a download has come.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PullProgress {
    /// What the server is doing.
    pub status: String,
    /// Bytes of the current file received.
    pub completed: u64,
    /// Bytes in the current file, or 0 between files.
    pub total: u64,
}

impl Ollama {
    /// The server's address, without any password.
    pub fn address(&self) -> String {
        self.0.server.address()
    }

    /// The server's version.
    pub async fn version(&self) -> Result<String> {
        #[derive(Deserialize)]
        struct Version {
            version: String,
        }
        Ok(printable(&self.0.within(1, self.0.server.call::<Version>("version", None)).await?.version))
    }

    /// The models that the server has.
    pub async fn models(&self) -> Result<Vec<Installed>> {
        Ok(self.0.within(1, self.listed("tags")).await?)
    }

    /// The list type of ollama-rs has no digest.
    pub(super) async fn listed(&self, endpoint: &str) -> Result<Vec<Installed>, Fault> {
        #[derive(Deserialize)]
        struct List {
            models: Vec<Installed>,
        }
        Ok(self.0.server.call::<List>(endpoint, None).await?.models)
    }

    /// Downloads this model to the server.
    pub async fn pull(&self, mut progress: impl FnMut(PullProgress) + Send) -> Result<()> {
        let failed = |cause: &str| {
            let message = format!("cannot pull {}: {}; check the name and the network", self.0.model, printable(cause));
            Fault::from(Error::new(ErrorKind::ModelFailed, message))
        };
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Step {
            status: String,
            completed: u64,
            total: u64,
            error: Option<String>,
        }
        // ollama-rs would keep a line of any length in memory.
        let (server, request) = (&self.0.server, serde_json::json!({"model": self.0.model}));
        let (mut response, mut rest) =
            (self.0.within(PULL_TIMEOUTS, server.send("pull", Some(&request))).await?, Vec::new());
        while let Some(line) = self.0.within(PULL_TIMEOUTS, server.line_of(&mut response, &mut rest)).await? {
            match server.parse(&line)? {
                Step { error: Some(error), .. } => return Err(failed(&error).into()),
                Step { status, .. } if status == "success" => return Ok(()),
                Step { status, completed, total, .. } => {
                    progress(PullProgress { status: printable(&status), completed, total })
                }
            }
        }
        Err(failed("the download stopped early").into())
    }
}
