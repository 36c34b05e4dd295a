//! Reading and conditionally writing the resources of one calendar.

use std::sync::Arc;

use async_trait::async_trait;
use reqwest::{Method, StatusCode, header};
use url::Url;

use super::{discover::Collection, xml};
use crate::{
    Error, ErrorKind, Result,
    calendar::{
        Contents, Write,
        ical::{
            component::Component,
            document::{Document, HEAD, TAIL},
            guests::{self, Owner},
            text,
            time::Time,
        },
        store::{
            Resource,
            http::{Answer, Http, shown},
            splice,
            write::Stepwise,
        },
    },
    when::Window,
};

/// A calendar that has been found.
pub struct Session {
    pub http: Http,
    /// The calendar.
    pub collection: Collection,
    pub owner: Owner,
}

/// A write that has been checked against the server's present version.
pub struct Change {
    url: Url,
    /// The version to replace. Unset, there must be none.
    etag: Option<String>,
    /// The new content. Unset, the resource is deleted.
    bytes: Option<Vec<u8>>,
    write: Write,
}

impl Session {
    /// The resources with an event in `window` that passes `filter`.
    pub async fn query(&self, window: &Window, filter: &str) -> Result<Vec<Resource>> {
        let answer = self.http.ask("REPORT", &self.collection.url, Some("1"), &xml::query(window, filter)).await?;
        let mut resources = Vec::new();
        for entry in xml::entries(&answer)? {
            let url = self.http.locate(&answer.url, &entry.href)?;
            let is_calendar = url.path().trim_end_matches('/') == answer.url.path().trim_end_matches('/');
            // An event may have just been deleted. One that is held back would make busy time look free.
            if let Some(status) = entry.failure.filter(|&status| is_calendar || status != StatusCode::NOT_FOUND) {
                return Err(Answer { url, status, ..answer }.refusal(ErrorKind::CalendarUnreadable));
            }
            let (document, version) = match entry.data {
                // XML turns every line end into a line feed.
                Some(data) => {
                    (Document::parse_or_keep(text::with_line_end(&data, "\r\n").into(), shown(&url))?, entry.etag)
                }
                // iCloud lists the calendar itself among its events.
                None if is_calendar => continue,
                None => self.download(&url).await?,
            };
            resources.push(Resource { href: Some(url.path().to_owned()), version, document: Arc::new(document) });
        }
        Ok(resources)
    }

    /// For each address, the busy times that the server gives (RFC 6638, 5).
    pub async fn free_busy(&self, addresses: &[&str], window: &Window) -> Result<Vec<Option<Contents>>> {
        let (Some(outbox), owner) = (&self.collection.outbox, &self.owner) else {
            return Ok(vec![None; addresses.len()]);
        };
        let mut query = Component::new("VFREEBUSY");
        query.add(&format!("UID:{}", uuid::Uuid::new_v4()));
        for (name, instant) in [("DTSTAMP", window.start), ("DTSTART", window.start), ("DTEND", window.end)] {
            query.add(&Time::utc(instant).line(name));
        }
        let organizer = owner.addresses.iter().take(1).map(|own| ("ORGANIZER", own.as_str()));
        for (name, address) in organizer.chain(addresses.iter().map(|&address| ("ATTENDEE", address))) {
            query.add(&format!("{name}:{}", guests::mailto(address)?));
        }
        let body = [HEAD, "METHOD:REQUEST\r\n", query.as_str(), TAIL].concat();
        let headers = [(header::CONTENT_TYPE, "text/calendar; charset=utf-8")];
        let answer = self.http.send(Method::POST, outbox, &headers, body.into()).await.map_err(|lost| lost.error)?;
        let responses = xml::schedule_responses(&answer)?;
        let of = |address: &&str| {
            let is_theirs = |uri: &str| guests::address(uri).is_some_and(|own| own.eq_ignore_ascii_case(address));
            Contents::from_ics(&responses.iter().find(|(uri, _)| is_theirs(uri))?.1).ok()
        };
        Ok(addresses.iter().map(of).collect())
    }

    /// Where the event of `write` is, or will be.
    pub fn url_of(&self, write: &Write) -> Result<Url> {
        self.http.locate(&self.collection.url, &write.href.clone().unwrap_or_else(|| write.file_name()))
    }

    /// A resource and its ETag. One that does not exist is blank.
    pub async fn fetch(&self, url: &Url) -> Result<(Document, Option<String>)> {
        let (document, etag) = self.download(url).await?;
        Ok((document.whole()?, etag))
    }

    /// As [`Session::fetch`], but the resource may be damaged.
    async fn download(&self, url: &Url) -> Result<(Document, Option<String>)> {
        let answer = self.http.ask("GET", url, None, "").await?;
        match answer.status {
            StatusCode::OK => {
                let etag = strong_etag(&answer);
                Ok((Document::parse_or_keep(answer.body, shown(url))?, etag))
            }
            StatusCode::NOT_FOUND | StatusCode::GONE => Ok((Document::default(), None)),
            _ => Err(answer.refusal(ErrorKind::CalendarUnreadable)),
        }
    }

    /// Servers rewrite what they are sent, and undo must know their text. If another client has got in since, ours
    /// is kept instead, so that undo refuses.
    async fn as_stored(&self, url: &Url, write: Write, etag: Option<String>) -> Write {
        // A strong ETag says that it was stored as it was sent (RFC 4791, 5.3.4). A guest's line may tell of failed mail.
        let is_plain = write.before.is_none()
            && etag.is_some()
            && !(self.owner.mailer == guests::Mailer::Server
                && write.after.as_ref().is_some_and(|text| text.contains("RSVP=TRUE")));
        if is_plain {
            return Write { version: etag, ..write };
        }
        let (true, Ok([_, sent])) = (write.after.is_some(), write.sides()) else { return write };
        let Ok((current, version)) = self.fetch(url).await else { return write };
        let is_ours =
            if etag.is_some() && version.is_some() { etag == version } else { write.resembles(&current, &sent) };
        if is_ours { Write { after: Some(text::to_string(&current.bytes)), ..write } } else { write }
    }
}

#[async_trait]
impl Stepwise for Session {
    type Change = Change;

    /// Works out the request for `write`. Content is compared, since an ETag changes even when an edit is undone.
    async fn plan(&self, write: &Write) -> Result<Change> {
        let url = self.url_of(write)?;
        // `If-None-Match` is enough to guard a new name.
        let is_new = write.before.is_none() && write.href.is_none();
        let (mut current, mut etag) = if is_new { Default::default() } else { self.fetch(&url).await? };
        if current.end.is_some() && etag.is_none() {
            // Proxies drop or weaken the header. The ETag is asked for first, so that it is never the newer of the two.
            let answer = self.http.ask("PROPFIND", &url, Some("0"), xml::DESCRIBE).await?;
            let unsafe_server = || format!("{} has no ETag, so a write could overwrite another's edit", shown(&url));
            let listed = xml::entries(&answer)?.into_iter().find_map(|entry| entry.etag);
            etag = Some(listed.ok_or_else(|| Error::new(ErrorKind::CalendarUnwritable, unsafe_server()))?);
            current = self.fetch(&url).await?.0;
        }
        // Some servers respell an event although their ETag denies it.
        let is_untouched = write.after.is_none() && etag.is_some() && etag == write.version;
        let write = &Write {
            before: if is_untouched { Some(text::to_string(&current.bytes)) } else { write.before.clone() },
            ..write.clone()
        };
        let (bytes, write) = splice::apply_to_resource(&current, &outranking(write, &current)?)?;
        Ok(Change { write: Write { href: Some(url.path().to_owned()), ..write }, url, etag, bytes })
    }

    /// Sends a change. If the answer is lost, the server is asked what it holds before anything is sent again, and
    /// the same precondition keeps a second try from being stored twice.
    async fn commit(&self, change: Change) -> Result<Write> {
        let Change { mut url, etag, bytes, mut write } = change;
        let condition = etag.as_deref().map_or((header::IF_NONE_MATCH, "*"), |etag| (header::IF_MATCH, etag));
        let mut headers = vec![condition, (header::CONTENT_TYPE, "text/calendar; charset=utf-8")];
        let method = if bytes.is_some() { Method::PUT } else { Method::DELETE };
        let (mut is_retry, mut has_dodged) = (false, false);
        loop {
            let outcome = self.http.send(method.clone(), &url, &headers, bytes.clone().unwrap_or_default()).await;
            let (error, is_final) = match outcome {
                Ok(answer) if matches!(answer.status.as_u16(), 200 | 201 | 204) => {
                    return Ok(self.as_stored(&url, write, strong_etag(&answer)).await);
                }
                Ok(answer) if is_held_in_the_trash(&answer) && !has_dodged && (bytes.is_none() || etag.is_none()) => {
                    if bytes.is_none() {
                        headers.push((header::HeaderName::from_static("x-nc-caldav-no-trashbin"), "1"));
                    } else {
                        url = self.http.locate(&url, &format!("{}.ics", uuid::Uuid::new_v4()))?;
                        write.href = Some(url.path().to_owned());
                    }
                    has_dodged = true;
                    continue;
                }
                Ok(answer) if answer.status.is_client_error() && !is_retry => return Err(refusal(&answer, &write)),
                Err(lost) if !lost.may_have_arrived && !is_retry => return Err(lost.error),
                // After these, the server may still be at work.
                Ok(answer) => (refusal(&answer, &write), !matches!(answer.status.as_u16(), 202 | 502 | 504)),
                Err(lost) => (lost.error, false),
            };
            match self.fetch(&url).await.and_then(|(current, _)| write.is_held_by(&current)) {
                Ok(true) => return Ok(self.as_stored(&url, write, None).await),
                Ok(false) if is_final => return Err(error),
                Ok(false) if !is_retry => is_retry = true,
                _ => {
                    let message =
                        format!("cannot tell whether the change was stored, which the next run will check: {error}");
                    return Err(Error::new(ErrorKind::OutcomeUnknown, message));
                }
            }
        }
    }
}

/// Nextcloud keeps what is deleted under its name, and may then refuse to store or delete another of that name.
fn is_held_in_the_trash(answer: &Answer) -> bool {
    let body = String::from_utf8_lossy(&answer.body).to_lowercase();
    answer.status.is_client_error() && (body.contains("trashbin") || body.contains("deleted calendar object"))
}

fn strong_etag(answer: &Answer) -> Option<String> {
    answer.header("etag").filter(|etag| !etag.starts_with("W/"))
}

fn refusal(answer: &Answer, write: &Write) -> Error {
    match answer.status {
        StatusCode::NOT_FOUND if write.before.is_some() => write.conflict(),
        status if let Some(rule) = xml::broken_rule(answer) => {
            let message = format!("{} refused the change ({status}, {rule}): {}", shown(&answer.url), meaning(&rule));
            Error::new(ErrorKind::CalendarUnwritable, message)
        }
        StatusCode::PRECONDITION_FAILED => write.conflict(),
        StatusCode::CONFLICT => {
            let (url, status) = (shown(&answer.url), answer.status);
            let message =
                format!("{url} answered {status} and did not store the change; make it in the calendar's own app");
            Error::new(ErrorKind::CalendarUnwritable, message)
        }
        _ => answer.refusal(ErrorKind::CalendarUnwritable),
    }
}

/// What a failed precondition means to the user (RFC 4791, 5.3.2.1; RFC 6638, 3.2.4).
fn meaning(rule: &str) -> &'static str {
    match rule {
        "allowed-attendee-scheduling-object-change" => "only its organizer may make this change",
        "allowed-organizer-scheduling-object-change" => "an organizer may not set the guests' answers",
        "same-organizer-in-all-components" | "valid-organizer" => "its organizer is not this account",
        "no-uid-conflict" | "unique-scheduling-object-resource" => "another event of the account has its UID",
        "need-privileges" => "this account may not change the calendar",
        "quota-not-exceeded" | "sufficient-disk-space" => "the account is out of space",
        "max-resource-size" | "max-instances" | "max-attendees-per-instance" => "the event is too large for it",
        "min-date-time" | "max-date-time" => "it does not take that date",
        _ => "it does not take the event in this form; make the change in the calendar's own app",
    }
}

/// Undo brings back an older `SEQUENCE`, which Google refuses and guests' calendars ignore. This raises it.
fn outranking(write: &Write, current: &Document) -> Result<Write> {
    let [_, after] = write.sides()?;
    let id = |event: &Component| event.get("RECURRENCE-ID").map(|id| id.value().to_owned());
    let (stored, mut write) = (current.components(&write.uid), write.clone());
    for event in after.components(&write.uid) {
        let highest = stored.iter().filter(|old| id(old) == id(&event)).map(Component::sequence).max();
        if let Some(highest) = highest.filter(|&highest| highest > event.sequence() && !stored.contains(&event)) {
            let mut raised = event.clone();
            raised.set(&format!("SEQUENCE:{}", highest.saturating_add(1)));
            write.after = write.after.map(|text| text.replacen(event.as_str(), raised.as_str(), 1));
        }
    }
    Ok(write)
}
