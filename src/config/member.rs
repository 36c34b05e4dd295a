//! A server's user other than the owner. Each has two files in the `users` folder: settings, and a token's digest.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{Options, Settings, tokens};
use crate::{
    Error, ErrorKind, Request, Result, calendar,
    error::usage,
    files::{cannot, read_text},
    http::NewUser,
};

const MAX_NAME: usize = 64;
/// In place of the digest, for a user whom only the owner's token acts for.
const NO_TOKEN: &str = "none\n";

/// A user other than the owner, who need not exist yet.
pub struct Member<'a> {
    server: &'a Settings,
    pub name: String,
}

impl<'a> Member<'a> {
    /// A name is part of file names, so it cannot hold a path, and its case does not count.
    pub fn named(server: &'a Settings, name: &str) -> Result<Self> {
        let name = &name.to_ascii_lowercase();
        let plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
        if !(1..=MAX_NAME).contains(&name.len()) || !name.bytes().all(plain) {
            return Err(usage(format!("a user's name is 1 to {MAX_NAME} letters, digits, - and _")));
        }
        if name.eq_ignore_ascii_case(server.user()) || name == Request::DEFAULT_USER {
            return Err(usage(format!("{name} is the name of the server's owner; choose another")));
        }
        Ok(Self { server, name: name.to_owned() })
    }

    /// All of them, by name.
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

    /// Their own file, over the server's clock and preferences. No calendar, contact or credential is inherited.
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
        // A chat id keeps its capitals.
        let user = settings.stored.user.clone().filter(|user| user.eq_ignore_ascii_case(&self.name));
        let fixed = Options { user: user.or(Some(self.name.clone())), dry_run: server.dry_run, ..Options::default() };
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
        if read_text(&self.token_file()).is_ok_and(|digest| digest == NO_TOKEN) {
            self.revoke()?;
        }
        if self.token_file().exists() {
            return Err(taken());
        }
        let mut text = format!("# The settings of {name}, with the keys of config.toml.\n");
        if let Some(location) = location {
            calendar::open(location, &Default::default())?;
            text += &format!("calendar = {}\n", toml::Value::from(absolute(location)?));
        }
        let file = self.settings_file();
        if !crate::files::create_private(&file, &text)? && location.is_some() {
            return Err(usage(format!("{name} has settings already; name the calendar in {}", file.display())));
        }
        self.calendar()?;
        let token = format!("{name}.{}", tokens::random());
        let created = crate::files::create_private(&self.token_file(), &format!("{}\n", tokens::digest(&token)))?;
        created.then_some(token).ok_or_else(taken)
    }

    /// Adds them with no token of their own, or changes the settings that are given.
    pub fn enrol(&self, new: &NewUser) -> Result<()> {
        let NewUser { user, name, timezone, working_hours, language, address } = new;
        let options =
            Options { timezone: timezone.clone(), working_hours: working_hours.clone(), ..Options::default() };
        let trial = Settings { options, ..self.server.clone() };
        trial.preferences()?;
        timezone.as_ref().map(|_| trial.zone()).transpose()?;
        language.as_deref().map(str::parse::<crate::Language>).transpose()?;
        calendar::open("new.ics", &calendar::OpenOptions { address: address.clone(), ..Default::default() })?;
        // Their history is kept under the id as it was first written.
        let is_new = crate::files::create_private(&self.settings_file(), "")?;
        let given = [
            ("user", &is_new.then(|| user.clone())),
            ("name", name),
            ("timezone", timezone),
            ("working_hours", working_hours),
            ("language", language),
            ("address", address),
        ];
        let given = given.map(|(key, value)| (key, value.as_deref())).into_iter().filter(|(_, value)| value.is_some());
        super::write_settings(&self.settings_file(), &Vec::from_iter(given))?;
        crate::files::create_private(&self.token_file(), NO_TOKEN).map(drop)
    }

    pub fn exists(&self) -> bool {
        self.token_file().exists()
    }

    pub fn holds(&self, digest: &str) -> bool {
        read_text(&self.token_file()).is_ok_and(|own| tokens::same(own.trim(), digest))
    }

    pub fn revoke(&self) -> Result<()> {
        fs::remove_file(self.token_file()).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => {
                Error::new(ErrorKind::NotFound, format!("{} has no token; list the users", self.name))
            }
            _ => cannot("remove", &self.token_file(), cause),
        })
    }

    pub(super) fn settings_file(&self) -> PathBuf {
        folder(self.server).join(format!("{}.toml", self.name))
    }

    fn token_file(&self) -> PathBuf {
        folder(self.server).join(format!("{}.token", self.name))
    }
}

pub(super) fn folder(server: &Settings) -> PathBuf {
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
