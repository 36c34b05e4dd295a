//! A server's users. Each but the owner has two files in the `users` folder: settings, and a token's digest.
//!
//! A token starts with its user's name, so a request looks only at that user's files, and a change counts at once.

use std::{
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::SystemTime,
};

use super::{Options, Settings, tokens};
use crate::{
    Error, ErrorKind, Request, Result,
    calendar::{self, Colleague},
    error::usage,
    files::{cannot, read_text},
};

const MAX_NAME: usize = 64;

type Requests = Arc<dyn Fn() -> Result<Request> + Send + Sync>;
/// Tells whether a file has changed.
type Stamp = Option<(SystemTime, u64)>;

/// Maps tokens to their users' requests.
pub struct Users {
    server: Settings,
    owner_digest: String,
    owner: Requests,
    /// Kept, because an open calendar remembers its index or its connections.
    opened: Mutex<HashMap<String, (Stamp, Requests)>>,
}

impl Users {
    pub fn new(server: &Settings, owner_token: &str) -> Result<Self> {
        let (owner_digest, owner) = (tokens::digest(owner_token), Arc::new(server.requests()?));
        Ok(Self { server: server.clone(), owner_digest, owner, opened: Mutex::default() })
    }

    /// The request of the token's user, who can see when the others are busy.
    pub fn authenticate(self: &Arc<Self>, token: &str) -> Result<Option<Request>> {
        let Some(mut request) = self.request_of(token)? else { return Ok(None) };
        let (users, asker) = (self.clone(), request.user.clone());
        request.directory = Some(Arc::new(move || users.colleagues_of(&asker)));
        Ok(Some(request))
    }

    /// Every other user whose settings can be used.
    fn colleagues_of(&self, asker: &str) -> Vec<Colleague> {
        let members = Member::all(&self.server).unwrap_or_default();
        let members = members.iter().filter_map(|member| Some((self.open(member).ok()?, member.settings().ok()?)));
        let colleague = |(requests, settings): (Requests, Settings)| {
            let Request { user, name, calendar, context, .. } = requests().ok().filter(|other| other.user != asker)?;
            let address = settings.options.address.and_then(|list| Some(list.split(',').next()?.trim().to_owned()));
            let mut colleague = Colleague::new(name.unwrap_or(user), calendar);
            colleague.hours = Some((context.preferences.work_starts, context.preferences.work_ends));
            (colleague.person.address, colleague.zone) = (address, Some(context.zone));
            Some(colleague)
        };
        members.chain([(self.owner.clone(), self.server.clone())]).filter_map(colleague).collect()
    }

    fn request_of(&self, token: &str) -> Result<Option<Request>> {
        let digest = tokens::digest(token);
        if tokens::same(&digest, &self.owner_digest) {
            return (self.owner)().map(Some);
        }
        let member = token.split_once('.').and_then(|(name, _)| Member::named(&self.server, name).ok());
        let holds =
            |member: &Member| read_text(&member.token_file()).is_ok_and(|own| tokens::same(own.trim(), &digest));
        let Some(member) = member.filter(holds) else { return Ok(None) };
        // The fault is the server's, and its cause may quote the settings.
        let broken = |error: Error| {
            tracing::warn!(user = member.name, %error, "cannot use a user's settings");
            Error::new(ErrorKind::File, "your settings on this server cannot be used; its log says why")
        };
        self.open(&member).map_err(broken)?().map(Some)
    }

    fn open(&self, member: &Member) -> Result<Requests> {
        let stamp = fs::metadata(member.settings_file()).and_then(|file| Ok((file.modified()?, file.len()))).ok();
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, requests)) = opened.get(&member.name).filter(|(seen, _)| *seen == stamp) {
            return Ok(requests.clone());
        }
        let requests: Requests = Arc::new(member.settings()?.requests()?);
        opened.insert(member.name.clone(), (stamp, requests.clone()));
        Ok(requests)
    }
}

/// A user other than the owner, who need not exist yet.
pub struct Member<'a> {
    server: &'a Settings,
    pub name: String,
}

impl<'a> Member<'a> {
    /// A name is part of file names, so it cannot hold a path or differ from another only by case.
    pub fn named(server: &'a Settings, name: &str) -> Result<Self> {
        let plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
        if !(1..=MAX_NAME).contains(&name.len()) || !name.bytes().all(plain) {
            return Err(usage(format!("a user's name is 1 to {MAX_NAME} lower-case letters, digits, - and _")));
        }
        if name == server.user() || name == Request::DEFAULT_USER {
            return Err(usage(format!("{name} is the name of the server's owner; choose another")));
        }
        Ok(Self { server, name: name.to_owned() })
    }

    /// Those who have a token, by name.
    pub fn all(server: &'a Settings) -> Result<Vec<Self>> {
        let folder = folder(server);
        let files = match fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
            files => files.map_err(|cause| cannot("read", &folder, cause))?,
        };
        let member = |file: &fs::DirEntry| Self::named(server, file.file_name().to_str()?.strip_suffix(".token")?).ok();
        let mut members: Vec<_> = files.iter().filter_map(member).collect();
        members.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(members)
    }

    /// Their own file, over the server's clock and habits. No calendar, contact or credential is inherited.
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::load(Options { config: Some(self.settings_file()), ..Options::default() })?;
        let server = self.server.options.clone();
        let calendar = self.server.folders.data.join("users").join(format!("{}.ics", self.name));
        let inherited = Options {
            calendar: Some(calendar.to_string_lossy().into_owned()),
            now: server.now,
            timezone: server.timezone,
            language: server.language,
            working_hours: server.working_hours,
            default_minutes: server.default_minutes,
            day_first: server.day_first,
            yes: server.yes,
            explain: server.explain,
            ..Options::default()
        };
        let fixed = Options { user: Some(self.name.clone()), dry_run: server.dry_run, ..Options::default() };
        settings.options = fixed.or(settings.options).or(inherited);
        Ok(settings)
    }

    /// Where their calendar is, without credentials.
    pub fn calendar(&self) -> Result<String> {
        let settings = self.settings()?;
        let location = settings.calendar();
        Ok(calendar::open(&location, &settings.open_options(&location))?.id().to_owned())
    }

    /// Makes their token, and their settings if they have none.
    pub fn add(&self, location: Option<&str>) -> Result<String> {
        let name = &self.name;
        let taken = || usage(format!("{name} has a token; to replace it, first run: calagent users revoke {name}"));
        if self.token_file().exists() {
            return Err(taken());
        }
        let mut text = format!("# The settings of {name}, with the keys of config.toml.\n");
        if let Some(location) = location {
            calendar::open(location, &Default::default())?;
            text += &format!("calendar = {}\n", toml::Value::from(absolute(location)?));
        }
        let file = self.settings_file();
        if !tokens::create_private(&file, &text)? && location.is_some() {
            return Err(usage(format!("{name} has settings already; name the calendar in {}", file.display())));
        }
        self.calendar()?;
        let token = format!("{name}.{}", tokens::random());
        let created = tokens::create_private(&self.token_file(), &format!("{}\n", tokens::digest(&token)))?;
        created.then_some(token).ok_or_else(taken)
    }

    pub fn revoke(&self) -> Result<()> {
        fs::remove_file(self.token_file()).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => {
                Error::new(ErrorKind::NotFound, format!("{} has no token; list the users", self.name))
            }
            _ => cannot("remove", &self.token_file(), cause),
        })
    }

    fn settings_file(&self) -> PathBuf {
        folder(self.server).join(format!("{}.toml", self.name))
    }

    fn token_file(&self) -> PathBuf {
        folder(self.server).join(format!("{}.token", self.name))
    }
}

fn folder(server: &Settings) -> PathBuf {
    server.folders.config.join("users")
}

/// In a settings file, a relative path would start at that file's folder.
fn absolute(location: &str) -> Result<String> {
    if !calendar::is_a_path(location) {
        return Ok(location.to_owned());
    }
    let path = std::path::absolute(location).map_err(|cause| cannot("find", Path::new(location), cause))?;
    Ok(path.to_string_lossy().into_owned())
}
