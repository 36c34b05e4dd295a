//! A calendar on a CalDAV server (RFC 4791).

mod discover;
mod http;
mod session;
mod xml;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use async_trait::async_trait;
use chrono::TimeDelta;
use percent_encoding::percent_decode_str;
use tokio::sync::{Mutex, OnceCell};
use url::Url;

use self::session::Session;
use super::{Calendar, Contents, Lock, OpenOptions, Write, write::half_done};
use crate::{
    Error, ErrorKind, Result,
    calendar::{
        ical::{
            document::{Document, digest},
            series::ZONE_MARGIN,
        },
        snapshot::nameable,
    },
    when::Window,
};

/// How far before and after a window guests are looked for.
const GUEST_REACH: TimeDelta = TimeDelta::days(365);
/// How long they are remembered.
const GUEST_LIFE: Duration = Duration::from_secs(600);

/// Events with guests, and when they were fetched.
type Guests = Option<(Instant, Vec<Arc<Document>>)>;

/// A CalDAV calendar, which is looked for at its first use.
pub struct CalDavCalendar {
    id: String,
    url: Url,
    options: OpenOptions,
    session: OnceCell<Session>,
    guests: Mutex<Guests>,
}

impl CalDavCalendar {
    /// The calendar at a server's, an account's or a calendar's URL.
    pub fn new(location: &str, options: &OpenOptions) -> Result<Self> {
        // The location may hold a password, so no message repeats it.
        let unusable = |cause: String| {
            Error::new(ErrorKind::Usage, format!("the calendar's URL {cause}; write it as https://host/path/"))
        };
        let mut url = Url::parse(location.trim()).map_err(|error| unusable(format!("cannot be read ({error})")))?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(unusable("is not a CalDAV server's".into()));
        }
        let decoded =
            |part: &str| (!part.is_empty()).then(|| percent_decode_str(part).decode_utf8_lossy().into_owned());
        let mut options = options.clone();
        options.user = decoded(url.username()).or(options.user);
        options.password = url.password().and_then(decoded).or(options.password);
        _ = (url.set_username(""), url.set_password(None));
        // Each account at one address has a calendar, and so a journal, of its own.
        let account = options.user.as_ref().map(|user| digest(user.as_bytes())[..8].to_owned());
        let marks = [options.calendar_name.clone(), account].into_iter().flatten().map(|mark| format!("#{mark}"));
        let id = http::shown(&url).trim_end_matches('/').to_owned() + &marks.collect::<String>();
        Ok(Self { id, url, options, session: OnceCell::new(), guests: Mutex::default() })
    }

    async fn session(&self) -> Result<&Session> {
        self.session.get_or_try_init(|| Session::start(&self.url, &self.options)).await
    }

    /// Events around `window` that have guests. Without them a name is only a name, so a failure is no error.
    async fn guests(&self, session: &Session, window: &Window) -> Vec<Arc<Document>> {
        let mut guests = self.guests.lock().await;
        if guests.as_ref().is_none_or(|(fetched, _)| fetched.elapsed() > GUEST_LIFE) {
            let around = nameable(&(window.start - GUEST_REACH..window.start + GUEST_REACH));
            let found = session.query(&around, xml::WITH_GUESTS).await;
            let found = found.inspect_err(|error| tracing::debug!(%error, "cannot list past guests"));
            *guests = Some((Instant::now(), found.into_iter().flatten().map(|resource| resource.document).collect()));
        }
        guests.iter().flat_map(|(_, documents)| documents.clone()).collect()
    }

    /// Adds the guests of our own writes to those that were fetched.
    async fn remember_guests(&self, writes: &[Write]) {
        if let Some((_, documents)) = &mut *self.guests.lock().await {
            documents.extend(writes.iter().filter_map(|write| write.sides().ok()).map(|[_, after]| Arc::new(after)));
        }
    }
}

#[async_trait]
impl Calendar for CalDavCalendar {
    fn id(&self) -> &str {
        &self.id
    }

    async fn read(&self, window: &Window) -> Result<Contents> {
        let (session, window) = (self.session().await?, nameable(window));
        // A server places whole days and floating times in a zone of its own choosing.
        let padded = nameable(&(window.start - ZONE_MARGIN..window.end + ZONE_MARGIN));
        let resources = session.query(&padded, "").await?.into();
        Ok(Contents { resources, owner: session.collection.owner.clone(), ..Contents::default() })
    }

    async fn free_busy(&self, addresses: &[&str], window: &Window) -> Result<Vec<Option<Contents>>> {
        self.session().await?.free_busy(addresses, &nameable(window)).await
    }

    /// Accounts that share a calendar have different ids, and reach it at one URL.
    async fn lock(&self) -> Result<Lock> {
        Ok(Lock::Named(http::shown(&self.session().await?.collection.url)))
    }

    async fn read_with_guests(&self, window: &Window) -> Result<Contents> {
        let (session, nameable) = (self.session().await?, nameable(window));
        let (contents, past) = tokio::join!(self.read(window), self.guests(session, &nameable));
        Ok(Contents { past, ..contents? })
    }

    async fn write(&self, writes: &[Write]) -> Result<Vec<Write>> {
        let session = self.session().await?;

        // All are checked first, because taking one back may mail its guests again.
        let mut changes = Vec::new();
        for write in writes {
            changes.push(session.plan(write).await?);
        }
        let mut stored: Vec<Write> = Vec::new();
        for change in changes {
            match session.commit(change).await {
                Ok(write) => stored.push(write),
                Err(cause) if cause.kind == ErrorKind::OutcomeUnknown => return Err(cause),
                Err(cause) => {
                    for write in stored.iter().rev() {
                        let undo = async { session.commit(session.plan(&write.inverse()).await?).await };
                        undo.await.map_err(|undoing| half_done(&cause, &undoing))?;
                    }
                    return Err(cause);
                }
            }
        }
        self.remember_guests(&stored).await;
        Ok(stored)
    }

    async fn landed(&self, write: &Write) -> Result<bool> {
        let session = self.session().await?;
        write.is_held_by(&session.fetch(&session.url_of(write)?).await?.0)
    }
}
