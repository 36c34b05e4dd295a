//! A published `.ics`. Whoever has its address can read it, so no message, log or file name holds more than its host.

use std::sync::Arc;

use async_trait::async_trait;
use chrono::{DateTime, TimeDelta, Utc};
use reqwest::{StatusCode, header};
use serde::{Deserialize, Serialize};
use url::Url;

use super::{Calendar, Contents, OpenOptions, Write, http, memo::Memo};
use crate::{
    Error, ErrorKind, Result,
    calendar::ical::{document::Document, guests::Owner, text::digest},
    error::usage,
    net::{body_within, is_loopback},
    when::Window,
};

/// For so long a copy is used without asking.
const FRESH: TimeDelta = TimeDelta::minutes(2);

#[derive(Default, Serialize, Deserialize)]
struct Copy {
    text: String,
    checked: Option<DateTime<Utc>>,
    etag: Option<String>,
    modified: Option<String>,
    #[serde(skip)]
    document: Option<Arc<Document>>,
}

pub struct Feed {
    id: String,
    url: Url,
    options: OpenOptions,
    copy: Memo<Copy>,
}

impl Feed {
    pub fn new(location: &str, options: &OpenOptions) -> Result<Self> {
        let unfit = || usage("a feed's address must begin with https:// or webcal://");
        let (scheme, rest) = location.trim().split_once("://").ok_or_else(unfit)?;
        let with = |scheme: &str| Url::parse(&format!("{scheme}://{rest}")).map_err(|_| unfit());
        let url = match scheme.to_ascii_lowercase().as_str() {
            "webcal" if is_loopback(&with("http")?) => with("http"),
            "webcal" | "webcals" | "https" => with("https"),
            "http" => with("http"),
            _ => Err(unfit()),
        }?;
        let id =
            format!("the feed {} at {}", &digest(url.as_str().as_bytes())[..6], url.host_str().unwrap_or_default());
        Ok(Self { id, copy: Memo::new(options, url.as_str(), ""), url, options: options.clone() })
    }

    fn unreadable(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(ErrorKind::CalendarUnreadable, format!("cannot read {}: {cause}", self.id))
    }

    /// The copy as it should be now. An old one would make busy time look free, so a failure is one.
    async fn renewed(&self, old: &Copy) -> Result<Option<Copy>> {
        // A redirect would otherwise tell the next host the address.
        let client = http::client(&self.url, &self.options)?.referer(false).https_only(self.url.scheme() == "https");
        let mut request = client.build().map_err(|cause| self.unreadable(http::explain(cause)))?.get(self.url.clone());
        for (name, value) in [(header::IF_NONE_MATCH, &old.etag), (header::IF_MODIFIED_SINCE, &old.modified)] {
            request = value.iter().fold(request, |request, value| request.header(&name, value));
        }
        let response = request.send().await.map_err(|cause| self.unreadable(http::explain(cause)))?;
        match response.status() {
            StatusCode::OK => {}
            StatusCode::NOT_MODIFIED if old.checked.is_some() => return Ok(None),
            status => return Err(self.unreadable(format!("it answered {status}; check that it is still published"))),
        }
        let [etag, modified] = [header::ETAG, header::LAST_MODIFIED]
            .map(|name| response.headers().get(name).and_then(|value| value.to_str().ok()).map(String::from));
        let body =
            body_within(response, http::MAX_BYTES).await.map_err(|cause| self.unreadable(http::explain(cause)))?;
        let body = body.ok_or_else(|| Error::new(ErrorKind::TooLarge, format!("{} is over 64 MiB", self.id)))?;
        let text = String::from_utf8_lossy(&body).into_owned();
        let mut new = Copy { text, etag, modified, ..Copy::default() };
        self.document(&mut new)?;
        Ok(Some(new))
    }

    fn document(&self, copy: &mut Copy) -> Result<Arc<Document>> {
        if let Some(document) = &copy.document {
            return Ok(document.clone());
        }
        // The parser's message may quote an error page, and that the address.
        let document = Document::parse_or_keep(copy.text.clone().into(), &self.id)?;
        let document = Some(document).filter(|document| document.damage.is_none() && document.end.is_some());
        let document = document.ok_or_else(|| self.unreadable("it is not a whole iCalendar file"))?;
        Ok(copy.document.insert(Arc::new(document)).clone())
    }
}

#[async_trait]
impl Calendar for Feed {
    fn id(&self) -> &str {
        &self.id
    }

    async fn read(&self, _: &Window) -> Result<Contents> {
        let (mut copy, now) = (self.copy.open().await, Utc::now());
        if !copy.checked.is_some_and(|checked| (checked..checked + FRESH).contains(&now)) {
            if let Some(new) = self.renewed(&copy).await? {
                *copy = new;
            }
            copy.checked = Some(now);
            self.copy.save(&copy);
        }
        let owner = Owner { addresses: self.options.addresses(), ..Owner::default() };
        Ok(Contents { owner, ..Contents::whole(self.document(&mut copy)?) })
    }

    async fn write(&self, _: &[Write]) -> Result<Vec<Write>> {
        Err(Error::new(ErrorKind::CalendarUnwritable, format!("{} can only be read; give it as --read-only", self.id)))
    }

    async fn landed(&self, _: &Write) -> Result<bool> {
        Ok(false)
    }
}
