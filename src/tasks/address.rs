//! Which addresses may be connected to.

use std::{io, net::IpAddr};

use async_trait::async_trait;
use url::{Host, Url};

use super::{Research, failure};
use crate::Result;

/// Finds a host's addresses. It is asked once for each request, and only what it answers is connected to.
#[async_trait]
pub trait Resolver: Send + Sync {
    /// The addresses of `name`.
    async fn resolve(&self, name: &str) -> io::Result<Vec<IpAddr>>;
}

pub(super) struct SystemResolver;

#[async_trait]
impl Resolver for SystemResolver {
    async fn resolve(&self, name: &str) -> io::Result<Vec<IpAddr>> {
        Ok(tokio::net::lookup_host((name, 0)).await?.map(|socket| socket.ip()).collect())
    }
}

/// An HTTP address, without its fragment.
pub(super) fn web_address(text: &str) -> Option<Url> {
    let mut url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    url.set_fragment(None);
    Some(url)
}

/// The HTTP addresses in a sentence.
pub(super) fn web_addresses(words: &str) -> Vec<Url> {
    let bare = |word: &str| {
        let word = word.trim_start_matches(['<', '(', '"', '\'', '`']);
        let closes = |mark| ".,;:!?>\"'`".contains(mark) || mark == ')' && !word.contains('(');
        web_address(word.trim_end_matches(closes))
    };
    words.split_whitespace().filter(|word| word.contains("://")).filter_map(bare).collect()
}

/// The text without the name and password of any address in it.
pub(super) fn without_logins(text: &str) -> String {
    let bare = |(place, rest): (usize, &str)| {
        let authority = rest.split(|mark: char| mark.is_whitespace() || "/?#".contains(mark)).next().unwrap_or(rest);
        rest[authority.rfind('@').filter(|_| place > 0).map_or(0, |at| at + 1)..].to_owned()
    };
    Vec::from_iter(text.split("://").enumerate().map(bare)).join("://")
}

pub(super) fn host(name: &str) -> Option<Host> {
    name.trim().parse().map(Host::Ipv6).or_else(|_| Host::parse(name.trim())).ok()
}

/// The addresses of the URL's host.
pub(super) async fn resolve(url: &Url, research: &Research) -> Result<Vec<IpAddr>> {
    match url.host() {
        Some(Host::Ipv4(address)) => Ok(vec![address.into()]),
        Some(Host::Ipv6(address)) => Ok(vec![address.into()]),
        Some(Host::Domain(name)) => match research.resolver.resolve(name).await {
            Ok(addresses) if !addresses.is_empty() => Ok(addresses),
            _ => Err(failure(format!("cannot find the host {name}"))),
        },
        None => Err(failure("the address has no host")),
    }
}

/// As [`resolve`], if every address is public or the host is allowed by name.
pub(super) async fn resolve_checked(url: &Url, research: &Research) -> Result<Vec<IpAddr>> {
    let addresses = resolve(url, research).await?;
    let named = url.host().map(|host| host.to_owned());
    if addresses.iter().copied().all(is_public) || research.allowed_hosts.iter().any(|name| host(name) == named) {
        return Ok(addresses);
    }
    let name = url.host_str().unwrap_or_default();
    Err(failure(format!("{name} is a private or loopback address; to read it, pass --allow-fetch {name}")))
}

/// Whether an address is outside IANA's special-purpose blocks. `IpAddr::is_global` is not stable yet.
fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => !matches!(
            address.octets(),
            [0 | 10 | 127 | 224.., ..]
                | [100, 64..=127, ..]
                | [169, 254, ..]
                | [172, 16..=31, ..]
                | [192, 0, 0 | 2, _]
                | [192, 88, 99, _]
                | [192, 168, ..]
                | [198, 18 | 19, ..]
                | [198, 51, 100, _]
                | [203, 0, 113, _]
        ),
        IpAddr::V6(address) => match address.segments() {
            // NAT64 and 6to4 lead to the IPv4 address that they hold.
            [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
                is_public(IpAddr::V4((u32::from(high) << 16 | u32::from(low)).into()))
            }
            [0x2001, ..0x200 | 0xdb8, ..] => false,
            [first, ..] => (0x2000..0x3fff).contains(&first),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_global_addresses_are_public() {
        let special = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.31.0.1 192.168.0.1 198.18.0.1 224.0.0.1 \
            255.255.255.255 :: ::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:7f00:1:: 2001::1 \
            fc00::1 fe80::1 ff02::1";
        for address in special.split_whitespace() {
            assert!(!is_public(address.parse().unwrap()), "{address}");
        }
        for address in ["11.0.0.1", "172.32.0.1", "100.128.0.1", "::ffff:11.0.0.1", "64:ff9b::b00:1", "2a00::1"] {
            assert!(is_public(address.parse().unwrap()), "{address}");
        }
    }

    #[test]
    fn an_address_is_found_without_the_punctuation_around_it() {
        let found = web_addresses("see (https://a.test/x), https://b.test/y_(z)#top. Not file:///etc or a.test");
        assert_eq!(Vec::from_iter(found.iter().map(Url::as_str)), ["https://a.test/x", "https://b.test/y_(z)"]);
    }
}
