//! Where a run may look, and how far it may go.

use std::{path::PathBuf, sync::Arc, time::Duration};

use url::Url;

use super::address::{self, Resolver, SystemResolver};
use crate::{Result, error::usage};

/// What stops a run. A run that reaches a limit returns what it has found so far.
#[derive(Debug, Clone, PartialEq)]
pub struct Limits {
    /// Calls of tools, failed ones included.
    pub steps: usize,
    /// Dollars, at `token_price`.
    pub cost: f64,
    /// Dollars for a million tokens, read or written. A local model costs nothing.
    pub token_price: f64,
    /// For the whole run.
    pub deadline: Duration,
    /// For one search or fetch.
    pub tool_timeout: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            steps: 15,
            cost: 1.0,
            token_price: 0.0,
            deadline: Duration::from_secs(300),
            tool_timeout: Duration::from_secs(20),
        }
    }
}

/// What briefs and tasks may read. By default that is past meetings, and public pages that the user names.
#[derive(Clone)]
pub struct Research {
    /// A folder of notes.
    pub notes: Option<PathBuf>,
    /// The address of a SearXNG server. Without one the web is not searched.
    pub searxng: Option<String>,
    /// Hosts that may be fetched even though their address is private or loopback.
    pub allowed_hosts: Vec<String>,
    /// When a run is stopped.
    pub limits: Limits,
    /// Finds hosts' addresses.
    pub resolver: Arc<dyn Resolver>,
}

impl Default for Research {
    fn default() -> Self {
        let (limits, resolver) = (Limits::default(), Arc::new(SystemResolver));
        Self { notes: None, searxng: None, allowed_hosts: Vec::new(), limits, resolver }
    }
}

impl Research {
    /// A wrong setting must not pass for "nothing found".
    pub(super) fn check(&self) -> Result<()> {
        if let Some(folder) = &self.notes {
            let unreadable = |cause| format!("cannot read the notes in {}: {cause}; check --notes", folder.display());
            folder.read_dir().map_err(|cause| usage(unreadable(cause)))?;
        }
        if let Some(host) = self.allowed_hosts.iter().find(|host| address::host(host).is_none()) {
            return Err(usage(format!("--allow-fetch {host:?} is not a host; give only its name, such as wiki.lan")));
        }
        let Limits { steps, cost, token_price, .. } = self.limits;
        if !(steps > 0 && cost > 0.0 && token_price >= 0.0 && token_price.is_finite()) {
            return Err(usage("--max-steps and --max-cost must be above 0, and --token-price at least 0"));
        }
        self.search_address().map(drop)
    }

    /// The SearXNG server's search endpoint.
    pub(super) fn search_address(&self) -> Result<Option<Url>> {
        let Some(server) = &self.searxng else { return Ok(None) };
        let base = server.trim().trim_end_matches('/');
        let url = address::web_address(&format!("{}/search", base.strip_suffix("/search").unwrap_or(base)));
        url.map(Some).ok_or_else(|| usage("--searxng must be an http:// or https:// address"))
    }
}
