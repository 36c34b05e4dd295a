//! What the network clients share.

use std::{process::Stdio, time::Duration};

use tokio::process::Command;
use url::{Host, Url};

use crate::{Result, error::usage};

/// Long enough to unlock a password manager.
const PASSWORD_PATIENCE: Duration = Duration::from_secs(120);

/// A client for `url`. Reading the system's certificates takes longer than a whole command otherwise does, so it has
/// them only if it `may_use_tls`.
pub fn client(url: &Url, may_use_tls: bool) -> reqwest::ClientBuilder {
    let builder = reqwest::Client::builder().user_agent(concat!("calagent/", env!("CARGO_PKG_VERSION")));
    let builder = if may_use_tls { builder } else { builder.tls_certs_only([]) };
    if is_loopback(url) { builder.no_proxy() } else { builder }
}

/// Whether a URL names this machine, which no proxy may stand in for.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

/// Whether a URL names this machine, a private address, or a host by a name that only a local network resolves.
pub fn is_on_a_local_network(url: &Url) -> bool {
    let is_local_name =
        |name: &str| name.rsplit_once('.').is_none_or(|(_, top)| ["local", "lan", "internal"].contains(&top));
    is_loopback(url)
        || match url.host() {
            Some(Host::Ipv4(address)) => address.is_private(),
            Some(Host::Ipv6(address)) => address.is_unique_local(),
            Some(Host::Domain(name)) => is_local_name(name),
            None => false,
        }
}

/// A response's body, or nothing as soon as it passes `max_bytes`.
pub async fn body_within(mut response: reqwest::Response, max_bytes: usize) -> reqwest::Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        body.extend_from_slice(&chunk);
        if body.len() > max_bytes {
            return Ok(None);
        }
    }
    Ok(Some(body))
}

/// The password for `service` that is `given`, or else the one that `command` prints.
pub async fn password(service: &str, given: Option<&str>, command: Option<&str>) -> Result<Option<String>> {
    match (given, command) {
        (None, Some(command)) => run_password_command(service, command).await.map(Some),
        (given, _) => Ok(given.map(String::from)),
    }
}

/// A command line for the system's shell.
pub fn shell(line: &str) -> Command {
    let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
    let mut command = Command::new(shell);
    command.args([flag, line]);
    command
}

/// The first line that a shell command prints.
async fn run_password_command(service: &str, command: &str) -> Result<String> {
    // The command's text may itself hold the secret, so no message repeats it.
    let failed = |cause: String| usage(format!("the {service} password command {cause}; try it in a shell"));
    let mut shell = shell(command);
    shell.stdin(Stdio::null()).stdout(Stdio::piped()).kill_on_drop(true);
    let run = async { shell.spawn()?.wait_with_output().await };
    let output = tokio::time::timeout(PASSWORD_PATIENCE, run).await.map_err(|_| failed("did not finish".into()))?;
    let output = output.map_err(|error| failed(format!("did not start: {error}")))?;
    if !output.status.success() {
        return Err(failed(format!("failed with {}", output.status)));
    }
    let text = String::from_utf8_lossy(&output.stdout);
    text.lines()
        .next()
        .filter(|line| !line.is_empty())
        .map(str::to_owned)
        .ok_or_else(|| failed("printed nothing".into()))
}
