//! The address of an Ollama server, in the syntax of `OLLAMA_HOST`.

use std::net::Ipv6Addr;

use url::{Host, Url};

use crate::{Result, error::usage};

const DEFAULT_PORT: u16 = 11434;

/// The base URL, with a final slash. As in Ollama itself, the port is 11434 only if no scheme is given.
pub(super) fn parse(setting: &str) -> Result<Url> {
    let unusable =
        || usage("OLLAMA_HOST is not an address; write it like 127.0.0.1:11434 or https://ollama.example.com");
    let setting = setting.trim().trim_matches(['"', '\'']).trim();
    let (scheme, rest) = setting.split_once("://").map_or((None, setting), |(scheme, rest)| (Some(scheme), rest));
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let mut authority = match authority {
        bare if bare.parse::<Ipv6Addr>().is_ok() => format!("[{bare}]"),
        port if port.is_empty() || port.starts_with(':') => format!("127.0.0.1{port}"),
        authority => authority.to_owned(),
    };
    let has_port = !authority.ends_with(']') && authority.rsplit('@').next().is_some_and(|host| host.contains(':'));
    if scheme.is_none() && !has_port {
        authority = format!("{authority}:{DEFAULT_PORT}");
    }
    let text = format!("{}://{authority}/{path}", scheme.unwrap_or("http"));
    let mut url = Url::parse(&format!("{}/", text.trim_end_matches('/'))).map_err(|_| unusable())?;
    if !matches!(url.scheme(), "http" | "https") {
        return Err(unusable());
    }
    // The server reads the same variable, where these mean "listen everywhere".
    match url.host() {
        Some(Host::Ipv4(address)) if address.is_unspecified() => url.set_host(Some("127.0.0.1")),
        Some(Host::Ipv6(address)) if address.is_unspecified() => url.set_host(Some("[::1]")),
        _ => Ok(()),
    }
    .map_err(|_| unusable())?;
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_reads_as_ollama_reads_it() {
        for (setting, url) in [
            ("", "http://127.0.0.1:11434/"),
            (":8080", "http://127.0.0.1:8080/"),
            ("box", "http://box:11434/"),
            ("box:80", "http://box/"),
            ("http://box", "http://box/"),
            ("HTTPS://Box/llm", "https://box/llm/"),
            (" \"box:1/a/\" ", "http://box:1/a/"),
            ("0.0.0.0", "http://127.0.0.1:11434/"),
            ("::", "http://[::1]:11434/"),
            ("[::]:9", "http://[::1]:9/"),
            ("[fd00::2]", "http://[fd00::2]:11434/"),
            ("me:secret@box", "http://me:secret@box:11434/"),
        ] {
            assert_eq!(parse(setting).unwrap().as_str(), url, "{setting}");
        }
    }

    #[test]
    fn anything_else_is_a_usage_error() {
        for setting in ["box:port", "box:70000", "ftp://box", "two words"] {
            assert_eq!(parse(setting).unwrap_err().kind, crate::ErrorKind::Usage, "{setting}");
        }
    }
}
