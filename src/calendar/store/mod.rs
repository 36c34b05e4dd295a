//! The stores: a file, a folder, a CalDAV server, an account, a feed and memory, behind one interface.

#[cfg(any(feature = "google", feature = "microsoft"))]
mod account;
mod caldav;
pub mod disk;
mod feed;
mod file;
mod folder;
pub mod http;
mod lock;
mod memo;
mod memory;
mod splice;
mod write;

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use async_trait::async_trait;
use chrono::TimeDelta;
pub use disk::blocking;
pub use lock::{FileLock, Lock};
pub use memory::MemoryCalendar;
pub use write::{Write, half_done};

use super::{
    ical::{
        document::Document,
        guests::{self, Mailer, Owner},
    },
    login::Service,
};
use crate::{Error, ErrorKind, Result, when::Window};

/// How far before and after a window a server's events are searched for guests.
const GUEST_REACH: TimeDelta = TimeDelta::days(365);

/// One of an account's calendars.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Listed {
    /// What its owner calls it.
    pub name: String,
    /// What [`open`] takes for it.
    pub location: String,
    /// Whether it is the account's main one.
    pub is_default: bool,
    /// False if it is known that the account may only read it.
    pub is_writable: bool,
}

/// A place where events are kept.
#[async_trait]
pub trait Calendar: Send + Sync {
    /// A stable name without credentials, such as a canonical path or a URL. The journal keys on it.
    fn id(&self) -> &str;

    /// At least the events that touch `window`.
    async fn read(&self, window: &Window) -> Result<Contents>;

    /// As [`Calendar::read`], for a command that names guests. A store that reads only `window` can add other events
    /// here, from which their addresses are learnt.
    async fn read_with_guests(&self, window: &Window) -> Result<Contents> {
        self.read(window).await
    }

    /// For each of these mail addresses, a calendar with that person's busy times in `window`, if the store can ask.
    async fn free_busy(&self, addresses: &[&str], _window: &Window) -> Result<Vec<Option<Contents>>> {
        Ok(vec![None; addresses.len()])
    }

    /// The calendars of the account that this one belongs to.
    async fn of_the_account(&self) -> Result<Vec<Listed>> {
        Ok(vec![Listed { name: self.id().into(), location: self.id().into(), is_default: true, is_writable: true }])
    }

    /// Keeps other users out from before the calendar is read until it is written, so that two cannot take one slot.
    async fn lock(&self) -> Result<Lock> {
        Ok(Lock::Named(self.id().to_owned()))
    }

    /// Stores all of `writes` or none, and returns them as stored, fit for [`Write::inverse`].
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Conflict`] if an event is no longer as its write's `before` says, and
    /// [`ErrorKind::OutcomeUnknown`] if some of the writes may have been stored.
    async fn write(&self, writes: &[Write]) -> Result<Vec<Write>>;

    /// Whether the store holds the result of `write`: for recovery after a crash. If its `before` and `after` are the
    /// same, it asks whether the event is exactly so.
    async fn landed(&self, write: &Write) -> Result<bool>;
}

/// What was read from a calendar. Cheap to clone.
#[derive(Debug, Clone, Default)]
pub struct Contents {
    pub(super) resources: Arc<Vec<Resource>>,
    /// Earlier events, of which only the guests count.
    pub(super) past: Vec<Arc<Document>>,
    pub(super) owner: Owner,
    /// Whether there is no calendar at all: no folder, no file or an empty one.
    pub(crate) is_missing: bool,
}

/// One document of a calendar, and where it came from.
#[derive(Debug, Clone)]
pub struct Resource {
    /// Its name in the store, unless it is the whole calendar.
    pub href: Option<String>,
    /// Its version in the store.
    pub version: Option<String>,
    /// Its text.
    pub document: Arc<Document>,
}

impl Contents {
    /// A calendar that is one iCalendar text.
    pub fn from_ics(text: &str) -> Result<Self> {
        Ok(Self::whole(Arc::new(Document::parse(text.into(), "the calendar")?)))
    }

    /// Adds the iCalendar text of one stored event. Writes to it carry this `href` and `version`.
    pub fn add(&mut self, href: &str, version: Option<&str>, text: &str) -> Result<()> {
        let document = Arc::new(Document::parse_or_keep(text.into(), href)?);
        Arc::make_mut(&mut self.resources).push(Resource {
            href: Some(href.to_owned()),
            version: version.map(str::to_owned),
            document,
        });
        Ok(())
    }

    /// Says whose calendar it is, and whether the store mails the guests of events that this user organizes.
    pub fn owned_by(self, address: Option<String>, sends_invitations: bool) -> Self {
        let mailer = if sends_invitations && address.is_some() { Mailer::Server } else { Mailer::Unseen };
        Self { owner: Owner { addresses: address.into_iter().collect(), mailer, ..Owner::default() }, ..self }
    }

    fn whole(document: Arc<Document>) -> Self {
        Self { resources: vec![Resource { href: None, version: None, document }].into(), ..Self::default() }
    }

    pub(super) fn documents(&self) -> impl Iterator<Item = &Document> {
        self.resources.iter().map(|resource| &*resource.document)
    }
}

/// How to open a calendar. All but `address` are for servers.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct OpenOptions {
    /// The user's own mail addresses, with commas between them. The first is written as the organizer of new events.
    pub address: Option<String>,
    /// The account's name.
    pub user: Option<String>,
    /// The account's password.
    pub password: Option<String>,
    /// A shell command whose first line of output is the password, or without a `user` the bearer token.
    pub password_command: Option<String>,
    /// A bearer token, used in place of a name and password, or of a login.
    pub token: Option<String>,
    /// Which of the account's calendars to use, by its name or the last part of its path.
    pub calendar_name: Option<String>,
    /// A PEM file with a further certificate authority to trust, for a server with a certificate of its own making.
    pub ca_file: Option<PathBuf>,
    /// How long to wait for each answer. Unset, it is 30 seconds.
    pub timeout: Option<Duration>,
    /// The root of Google's or Microsoft's API, in place of the usual one.
    pub api_url: Option<String>,
    /// The folder of the user's [logins](super::login).
    pub logins: Option<PathBuf>,
    /// A folder for private copies of what servers hold, which save requests in later runs.
    pub cache: Option<PathBuf>,
}

impl OpenOptions {
    fn addresses(&self) -> Vec<String> {
        self.address.iter().flat_map(|list| list.split(',')).map(|address| address.trim().to_owned()).collect()
    }
}

impl fmt::Debug for OpenOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut public = f.debug_struct("OpenOptions");
        public.field("address", &self.address).field("calendar_name", &self.calendar_name);
        public.field("timeout", &self.timeout).finish_non_exhaustive()
    }
}

/// Whether a calendar's location is a file or folder.
pub fn is_a_path(location: &str) -> bool {
    !location.contains("://") && Service::of(location).is_none()
}

/// As [`open`], for a calendar that will only be read. An address is then a published feed, unless there are
/// credentials for it or it ends in a slash.
pub fn open_to_read(location: &str, options: &OpenOptions) -> Result<Arc<dyn Calendar>> {
    let is_a_feed = |url: &url::Url| {
        let has_login = options.logins.clone().and_then(|folder| super::login::Logins(folder).password(url)).is_some();
        let has_credentials = [&options.user, &options.password, &options.password_command, &options.token]
            .iter()
            .any(|given| given.is_some());
        url.path().ends_with(".ics") && !has_credentials
            || !has_login && !has_credentials && url.username().is_empty() && !url.as_str().ends_with('/')
    };
    match location.contains("://") && location.trim().parse().as_ref().is_ok_and(is_a_feed) {
        true => Ok(Arc::new(feed::Feed::new(location, options)?)),
        false => open(location, options),
    }
}

/// The calendar at `location`: an `.ics` file, a vdir folder, a CalDAV URL, `google:[ID]`, `microsoft:[ID]` or a
/// `webcal://` feed. Nothing is read yet.
///
/// A path that does not exist is a file, or a folder if it ends in a slash. It is created at the first write.
pub fn open(location: &str, options: &OpenOptions) -> Result<Arc<dyn Calendar>> {
    let addresses = options.addresses();
    addresses.iter().try_for_each(|address| guests::mailto(address).map(drop))?;
    if location.trim().is_empty() {
        return Err(Error::new(ErrorKind::Usage, "the calendar's location is empty; name a file, a folder or a URL"));
    }
    #[cfg(any(feature = "google", feature = "microsoft"))]
    if let Some((service, id)) = Service::of(location) {
        return account::open(service, id, options);
    }
    #[cfg(not(any(feature = "google", feature = "microsoft")))]
    if let Some((service, _)) = Service::of(location) {
        return Err(crate::error::left_out(service.name()));
    }
    if location.contains("://") && location.trim().to_ascii_lowercase().starts_with("webcal") {
        return Ok(Arc::new(feed::Feed::new(location, options)?));
    }
    if location.contains("://") {
        return Ok(Arc::new(caldav::CalDavCalendar::new(location, options)?));
    }
    let path = disk::resolve(Path::new(location))?;
    if path.is_dir() || location.ends_with(std::path::is_separator) {
        Ok(Arc::new(folder::FolderCalendar::new(path, Owner { addresses, mailer: Mailer::Unseen, ..Owner::default() })))
    } else {
        Ok(Arc::new(file::FileCalendar::new(path, Owner { addresses, mailer: Mailer::Nobody, ..Owner::default() })))
    }
}
