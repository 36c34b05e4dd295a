//! What the HTTP clients share.

use url::{Host, Url};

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
