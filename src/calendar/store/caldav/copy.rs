//! A local copy of a whole calendar, brought up to date by asking what has changed (RFC 6578).

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use reqwest::StatusCode;
use serde::{Deserialize, Serialize};

use super::{session::Session, xml};
use crate::{
    Result,
    calendar::{
        ical::{document::Document, text},
        store::{Resource, http::shown},
    },
};

#[derive(Default, Serialize, Deserialize)]
pub struct Copy {
    token: String,
    /// By path.
    events: BTreeMap<String, Event>,
}

#[derive(Serialize, Deserialize)]
struct Event {
    etag: Option<String>,
    text: String,
    #[serde(skip)]
    document: OnceLock<Arc<Document>>,
}

/// What came of asking.
#[derive(PartialEq, Eq)]
pub enum News {
    None,
    Some,
    /// The server would not tell all, so the copy must not be used.
    Withheld,
}

impl Copy {
    pub fn is_new(&self) -> bool {
        self.token.is_empty()
    }

    pub async fn update(&mut self, session: &Session) -> Result<News> {
        let (http, url) = (&session.http, &session.collection.url);
        let mut answer = http.ask("REPORT", url, Some("0"), &xml::changes(&self.token)).await?;
        if answer.status.is_client_error() && !self.token.is_empty() {
            *self = Self::default();
            answer = http.ask("REPORT", url, Some("0"), &xml::changes("")).await?;
        }
        let Ok((mut entries, Some(token))) = xml::entries_and_token(&answer) else { return Ok(News::Withheld) };
        if entries.is_empty() && !self.token.is_empty() {
            return Ok(News::None);
        }
        for entry in &mut entries {
            entry.href = http.locate(url, &entry.href)?.path().to_owned();
        }
        entries.retain(|entry| {
            entry.href.trim_end_matches('/') != url.path().trim_end_matches('/') || entry.failure.is_some()
        });
        // A server need not send the events with the news of them.
        let (bare, mut entries): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|entry| entry.data.is_none() && entry.failure.is_none());
        if !bare.is_empty() {
            let answer =
                http.ask("REPORT", url, Some("1"), &xml::several(bare.iter().map(|entry| &entry.href))).await?;
            let Some(whole) = xml::entries(&answer).ok().filter(|whole| whole.len() >= bare.len()) else {
                return Ok(News::Withheld);
            };
            entries.extend(whole);
        }
        if entries.iter().any(|entry| entry.data.is_none() && entry.failure != Some(StatusCode::NOT_FOUND)) {
            return Ok(News::Withheld);
        }
        for xml::Entry { href, etag, data, .. } in entries {
            let path = http.locate(url, &href)?.path().to_owned();
            match data {
                Some(text) => self.events.insert(path, Event { etag, text, document: OnceLock::new() }),
                None => self.events.remove(&path),
            };
        }
        self.token = token;
        Ok(News::Some)
    }

    pub fn resources(&self, session: &Session) -> Result<Vec<Resource>> {
        let resource = |(path, event): (&String, &Event)| {
            let document = match event.document.get() {
                Some(document) => document,
                None => {
                    let source = shown(&session.http.locate(&session.collection.url, path)?);
                    let document = Document::parse_or_keep(text::with_line_end(&event.text, "\r\n").into(), source)?;
                    event.document.get_or_init(|| Arc::new(document))
                }
            };
            Ok(Resource { href: Some(path.clone()), version: event.etag.clone(), document: document.clone() })
        };
        self.events.iter().map(resource).collect()
    }
}
