//! HTTP for the tools: pages, and SearXNG's results.

use std::net::{IpAddr, SocketAddr};

use encoding_rs::{Encoding, UTF_8};
use reqwest::{
    Response, StatusCode,
    header::{CONTENT_TYPE, HeaderName, LOCATION},
    redirect::Policy,
};
use serde::Deserialize;
use url::Url;

use super::{Research, Source, SourceKind, address, clipped, failure, off_thread, page, passage::Document};
use crate::{Result, net};

const MAX_BYTES: usize = 2 << 20;
const MAX_REDIRECTS: usize = 5;
const MAX_RESULTS: usize = 5;
const LONGEST_TITLE: usize = 120;

/// A page that a search returned. It has not been read.
pub(super) struct Lead {
    pub url: Url,
    pub title: String,
}

/// A page's readable text. Each hop is checked before it is connected to.
pub(super) async fn read(start: &Url, research: &Research) -> Result<Document> {
    let mut url = start.clone();
    for _ in 0..=MAX_REDIRECTS {
        let response = get(&url, &address::resolve_checked(&url, research).await?).await?;
        if !response.status().is_redirection() {
            return document(start, response).await;
        }
        let next = url.join(&header(&response, LOCATION)).ok().and_then(|next| address::web_address(next.as_str()));
        url = next.ok_or_else(|| failure("it redirects to something that is not a web address"))?;
    }
    Err(failure(format!("it redirects more than {MAX_REDIRECTS} times")))
}

/// The first results for a query. The user chose the server, so it may be private.
pub(super) async fn search(mut url: Url, query: &str, research: &Research) -> Result<Vec<Lead>> {
    #[derive(Deserialize)]
    struct Results {
        results: Vec<Entry>,
    }
    #[derive(Deserialize)]
    struct Entry {
        url: Option<String>,
        title: Option<String>,
    }
    url.query_pairs_mut().append_pair("q", query).append_pair("format", "json");
    let response = get(&url, &address::resolve(&url, research).await?).await?;
    if response.status() == StatusCode::FORBIDDEN {
        return Err(failure("SearXNG refuses JSON; add json to search.formats in its settings.yml"));
    }
    let Results { results } =
        serde_json::from_slice(&body(response).await?).map_err(|_| failure("the answer is not SearXNG's JSON"))?;
    let lead = |Entry { url, title }| {
        let title = clipped(title.as_deref().unwrap_or_default(), LONGEST_TITLE).to_owned();
        Some(Lead { url: address::web_address(&url?)?, title })
    };
    Ok(results.into_iter().filter_map(lead).take(MAX_RESULTS).collect())
}

/// One request, to these addresses only. A proxy, or a second look-up, could lead somewhere that was not checked.
async fn get(url: &Url, addresses: &[IpAddr]) -> Result<Response> {
    let sockets: Vec<_> = addresses.iter().map(|&address| SocketAddr::new(address, 0)).collect();
    let host = url.host_str().unwrap_or_default();
    let client = crate::net::client(url, url.scheme() == "https")
        .no_proxy()
        .redirect(Policy::none())
        .resolve_to_addrs(host, &sockets);
    let response = async { client.build()?.get(url.clone()).send().await }.await;
    response.map_err(|error| failure(format!("cannot reach {host} ({})", error.without_url())))
}

fn header(response: &Response, name: HeaderName) -> String {
    response.headers().get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).into()).unwrap_or_default()
}

async fn body(response: Response) -> Result<Vec<u8>> {
    if !response.status().is_success() {
        return Err(failure(format!("the server answered {}", response.status())));
    }
    let body = net::body_within(response, MAX_BYTES).await.map_err(|_| failure("the connection broke"))?;
    body.ok_or_else(|| failure(format!("it is over {} MiB", MAX_BYTES >> 20)))
}

async fn document(url: &Url, response: Response) -> Result<Document> {
    let kind = header(&response, CONTENT_TYPE).to_lowercase();
    let is_html = kind.contains("html") || kind.is_empty();
    if response.status().is_success() && !(is_html || kind.starts_with("text/") || kind.contains("json")) {
        return Err(failure(format!("it is {}, and only HTML and text are read", clipped(&kind, 60))));
    }
    let label = kind.split_once("charset=").map(|(_, label)| label.trim_matches(['"', ';']).as_bytes());
    let text = label.and_then(Encoding::for_label).unwrap_or(UTF_8).decode(&body(response).await?).0.into_owned();
    let (title, text) = if is_html { off_thread(move || page::readable(&text)).await? } else { (String::new(), text) };
    let title = clipped(&title, LONGEST_TITLE).to_owned();
    let address = address::without_logins(url.as_str());
    Ok(Document { source: Source { kind: SourceKind::Page, address, title }, text })
}
