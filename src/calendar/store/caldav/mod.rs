//! A calendar on a CalDAV server (RFC 4791).

mod copy;
mod discover;
mod session;
mod xml;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use async_trait::async_trait;
use chrono::{DateTime, TimeDelta, Utc};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, OnceCell};
use url::Url;

use self::{
    copy::{Copy, News},
    discover::Collection,
    session::Session,
};
use super::{
    Calendar, Contents, GUEST_REACH, Listed, Lock, OpenOptions, Resource, Write,
    http::{self, Http},
    memo::Memo,
    write::Stepwise,
};
use crate::{
    Error, ErrorKind, Result,
    calendar::{
        ical::{document::Document, series::ZONE_MARGIN, text::digest},
        snapshot::nameable,
    },
    when::Window,
};

/// How long what discovery found is trusted, since a server's features and an account's addresses can change.
const DISCOVERY_LIFE: TimeDelta = TimeDelta::days(7);
/// How long past guests are remembered.
const GUEST_LIFE: Duration = Duration::from_secs(600);

/// Events with guests, and when they were fetched.
type Guests = Option<(Instant, Vec<Arc<Document>>)>;

/// What an earlier run found out.
#[derive(Default, Serialize, Deserialize)]
struct Known {
    collection: Option<(DateTime<Utc>, Collection)>,
    challenge: Option<String>,
}

/// A CalDAV calendar, which is looked for at its first use.
pub struct CalDavCalendar {
    id: String,
    url: Url,
    options: OpenOptions,
    session: OnceCell<Session>,
    guests: Mutex<Guests>,
    known: Memo<Known>,
    copy: Memo<Copy>,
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
        // Without a user, only the token tells the accounts apart.
        let holder = [&options.token, &options.password_command, &options.password].into_iter().flatten().next();
        let holder = holder.filter(|_| options.user.is_none() || options.token.is_some()).map_or("", String::as_str);
        let (known, copy) = (Memo::new(&options, &format!("{id} found"), holder), Memo::new(&options, &id, holder));
        Ok(Self { id, url, options, session: OnceCell::new(), guests: Mutex::default(), known, copy })
    }

    async fn session(&self) -> Result<&Session> {
        self.session.get_or_try_init(|| self.start()).await
    }

    /// Signs in, and finds the calendar unless that has been done lately.
    async fn start(&self) -> Result<Session> {
        let (http, mut known) = (Http::new(&self.url, &self.options).await?, self.known.open().await);
        known.challenge.iter().for_each(|challenge| _ = http.take_challenge(challenge));
        let collection = match known.collection.clone().filter(|(found, _)| Utc::now() - *found < DISCOVERY_LIFE) {
            Some((_, collection)) => collection,
            None => {
                let collection = discover::discover(&http, &self.url, self.options.calendar_name.as_deref()).await?;
                *known = Known { collection: Some((Utc::now(), collection.clone())), challenge: http.challenge() };
                self.known.save(&known);
                collection
            }
        };
        Ok(Session { owner: collection.owner(self.options.addresses()), http, collection })
    }

    /// The whole calendar, if a copy of it can be kept.
    async fn copied(&self, session: &Session) -> Result<Option<Vec<Resource>>> {
        let mut known = self.known.open().await;
        let Some((_, collection)) =
            known.collection.as_mut().filter(|(_, own)| own.syncs && self.copy.outlasts_the_process())
        else {
            return Ok(None);
        };
        let mut copy = self.copy.open().await;
        // All of a large calendar may be too much to ask for, and some days of it not.
        let is_first = copy.is_new();
        match copy.update(session).await {
            Ok(News::None) => {}
            Ok(News::Some) => self.copy.save(&copy),
            Err(error) if error.kind != ErrorKind::TooLarge && !is_first => return Err(error),
            _ => {
                collection.syncs = false;
                self.known.save(&known);
                return Ok(None);
            }
        }
        copy.resources(session).map(Some)
    }

    /// The events of `window`, and if `with_guests` those from which addresses are learnt.
    async fn contents(&self, window: &Window, with_guests: bool) -> Result<Contents> {
        let (session, window) = (self.session().await?, nameable(window));
        let contents = Contents { owner: session.owner.clone(), ..Contents::default() };
        if let Some(resources) = self.copied(session).await? {
            return Ok(Contents { resources: resources.into(), ..contents });
        }
        // A server places whole days and floating times in a zone of its own choosing.
        let padded = nameable(&(window.start - ZONE_MARGIN..window.end + ZONE_MARGIN));
        let past = async { if with_guests { self.guests(session, &window).await } else { Vec::new() } };
        let (resources, past) = tokio::join!(session.query(&padded, ""), past);
        // The calendar may have moved.
        let resources = resources.inspect_err(|_| self.known.save(&Known::default()))?;
        Ok(Contents { resources: resources.into(), past, ..contents })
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
        self.contents(window, false).await
    }

    async fn of_the_account(&self) -> Result<Vec<Listed>> {
        discover::list(&Http::new(&self.url, &self.options).await?, &self.url).await
    }

    async fn free_busy(&self, addresses: &[&str], window: &Window) -> Result<Vec<Option<Contents>>> {
        self.session().await?.free_busy(addresses, &nameable(window)).await
    }

    /// Accounts that share a calendar have different ids, and reach it at one URL.
    async fn lock(&self) -> Result<Lock> {
        Ok(Lock::Named(http::shown(&self.session().await?.collection.url)))
    }

    async fn read_with_guests(&self, window: &Window) -> Result<Contents> {
        self.contents(window, true).await
    }

    async fn write(&self, writes: &[Write]) -> Result<Vec<Write>> {
        let stored = self.session().await?.all_or_none(writes).await?;
        self.remember_guests(&stored).await;
        Ok(stored)
    }

    async fn landed(&self, write: &Write) -> Result<bool> {
        let session = self.session().await?;
        write.is_held_by(&session.fetch(&session.url_of(write)?).await?.0)
    }
}
