//! The outer edge: flags, the environment, the settings file and the clock, made into an agent and its requests.

mod file;
#[cfg(feature = "http")]
pub mod member;
mod model;
mod options;
#[cfg(feature = "http")]
pub mod tokens;
#[cfg(feature = "http")]
pub mod users;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use chrono::{DateTime, TimeDelta, Utc};
pub use file::Folders;
pub use file::write as write_settings;
pub use model::Server;
pub use options::Options;
use sha2::{Digest, Sha256};
use url::{Origin, Url};

use crate::{
    Agent, Request, Result, Storage,
    agent::{Smtp, Webhook},
    calendar::{
        self, Calendar, Colleague, Contacts, OpenOptions,
        login::{Logins, Service},
    },
    error::usage,
    model::Model,
    read::Prompt,
    tasks::{self, Research},
    when::{Context, Preferences, Zone, working_hours},
};

const MAX_DEADLINE_SECONDS: f64 = 86_400.0;
const MAX_DEFAULT_MINUTES: u32 = 24 * 60;

/// The options in force: flags first, then the environment, then the file. Each is checked when it is used.
#[derive(Clone)]
pub struct Settings {
    pub options: Options,
    pub folders: Folders,
    pub file: PathBuf,
    /// Flags and the environment, kept apart from the file because their credentials may be for different servers.
    given: Options,
    stored: Options,
}

impl Settings {
    pub fn load(given: Options) -> Result<Self> {
        let folders = Folders::find()?;
        let file = given.config.clone().unwrap_or_else(|| folders.config.join("config.toml"));
        let stored = file::read(&file, given.config.is_some())?;
        Ok(Self { options: given.clone().or(stored.clone()), folders, file, given, stored })
    }

    /// A `yes` in the file is meant for what the user types, and must not confirm an assistant's plans.
    #[cfg(feature = "mcp")]
    pub fn without_stored_yes(&self) -> Self {
        Self { options: Options { yes: self.given.yes, ..self.options.clone() }, ..self.clone() }
    }

    /// The same, as if a flag named this calendar.
    pub fn with_calendar(&self, location: &str) -> Self {
        Self { options: Options { calendar: Some(location.into()), ..self.options.clone() }, ..self.clone() }
    }

    pub fn json(&self) -> bool {
        self.options.json == Some(true)
    }

    pub fn dry_run(&self) -> bool {
        self.options.dry_run == Some(true)
    }

    pub fn user(&self) -> &str {
        self.options.user.as_deref().unwrap_or(Request::DEFAULT_USER)
    }

    pub fn now(&self) -> Result<DateTime<Utc>> {
        let Some(now) = &self.options.now else { return Ok(Utc::now()) };
        let unfit = |_| usage(format!("--now {now:?} is not an RFC 3339 time such as 2027-03-10T09:00:00-08:00"));
        DateTime::parse_from_rfc3339(now.trim()).map(|now| now.to_utc()).map_err(unfit)
    }

    pub fn zone(&self) -> Result<Zone> {
        self.options.timezone.as_deref().map_or_else(Zone::system, str::parse)
    }

    pub fn preferences(&self) -> Result<Preferences> {
        let mut preferences = Preferences { day_first: self.options.day_first, ..Preferences::default() };
        if let Some(minutes) = self.options.default_minutes {
            if !(1..=MAX_DEFAULT_MINUTES).contains(&minutes) {
                return Err(usage(format!("--default-minutes must be from 1 to {MAX_DEFAULT_MINUTES}")));
            }
            preferences.length = TimeDelta::minutes(minutes.into());
        }
        if let Some(hours) = &self.options.working_hours {
            let unfit = || usage(format!("--working-hours {hours:?} is not a part of one day such as 09:00-18:00"));
            (preferences.work_starts, preferences.work_ends) = working_hours(hours).ok_or_else(unfit)?;
        }
        Ok(preferences)
    }

    pub fn context(&self) -> Result<Context> {
        Ok(Context {
            now: self.now()?,
            zone: self.zone()?,
            preferences: self.preferences()?,
            language: self.options.language.unwrap_or_default(),
        })
    }

    pub fn prompt(&self) -> Result<Prompt> {
        self.options.prompt.as_deref().map_or_else(|| Ok(Prompt::default()), Prompt::load)
    }

    pub fn storage(&self) -> Result<Storage> {
        let default = || Ok(Storage::Sqlite(self.folders.data.join("state.db")));
        self.options.state.as_deref().map_or_else(default, str::parse)
    }

    /// An agent with this model, and the configured reader, state and webhook. A dry run posts nothing.
    pub fn agent(&self, model: Arc<dyn Model>) -> Result<Agent> {
        self.builder(model)?.build()
    }

    pub fn builder(&self, model: Arc<dyn Model>) -> Result<crate::AgentBuilder> {
        let reader = self.options.reader.unwrap_or_default();
        let mut builder = Agent::builder().model(model).reader(reader).prompt(self.prompt()?).storage(self.storage()?);
        if let Some(url) = &self.options.webhook {
            let secret = self.options.webhook_secret.as_deref().unwrap_or_default();
            let webhook = Arc::new(Webhook::new(url, secret)?);
            if !self.dry_run() {
                builder = builder.escalation_handler(webhook);
            }
        }
        if let Some(url) = self.options.smtp.as_deref().filter(|url| !url.is_empty()) {
            builder = builder.mailer(Arc::new(self.smtp(url)?));
        }
        Ok(builder)
    }

    /// The password in the file belongs to the server that the file names.
    fn smtp(&self, url: &str) -> Result<Smtp> {
        let stored = if self.stored.smtp == self.options.smtp { self.stored.clone() } else { Options::default() };
        let Options { smtp_password, smtp_password_command, .. } = self.given.clone().or(stored);
        Ok(Smtp::new(url)?.password(smtp_password).password_command(smtp_password_command))
    }

    fn colleagues(&self) -> Result<Vec<Colleague>> {
        let named = self.named("--colleague", &self.options.colleague)?;
        let mut colleagues: Vec<_> = named.into_iter().map(|(name, calendar)| Colleague::new(name, calendar)).collect();
        for setting in self.options.colleague_hours.iter().flatten() {
            let unfit = || {
                usage(format!(
                    "--colleague-hours {setting:?} is not a colleague's NAME=HH:MM-HH:MM ZONE, or either of those"
                ))
            };
            let (name, parts) = setting.split_once('=').ok_or_else(unfit)?;
            let is_them = |colleague: &&mut Colleague| colleague.person.label().eq_ignore_ascii_case(name.trim());
            let colleague = colleagues.iter_mut().find(is_them).ok_or_else(unfit)?;
            for part in parts.split_whitespace() {
                match working_hours(part) {
                    Some(hours) => colleague.hours = Some(hours),
                    None => colleague.zone = Some(part.parse().map_err(|_| unfit())?),
                }
            }
        }
        Ok(colleagues)
    }

    /// Where the user's own calendar is.
    pub fn calendar(&self) -> String {
        let default = || self.folders.data.join("calendar.ics").to_string_lossy().into_owned();
        self.options.calendar.clone().unwrap_or_else(default)
    }

    /// How to open the calendar at `location`. Credentials belong to one server and never go to another: the first
    /// that the settings name or, for those in the file, the first that the file names.
    pub fn open_options(&self, location: &str) -> OpenOptions {
        let options = &self.options;
        let if_for = |server: Option<Origin>, source: &Options| match server.is_some() && server == origin(location) {
            true => source.clone(),
            false => Options::default(),
        };
        let stored = if_for(first_server(&self.stored).or_else(|| first_server(options)), &self.stored);
        let account = if_for(first_server(options), &self.given).or(stored);
        // A token is for the one service that the settings name first.
        let service = |location: &str| Some(Service::of(location)?.0);
        let is_first = service(location).is_some() && service(location) == locations(options).find_map(service);
        OpenOptions {
            api_url: options.api_url.clone().filter(|_| is_first),
            logins: Some(self.logins().0),
            cache: Some(self.cache()),
            address: options.address.clone(),
            user: account.caldav_user,
            password: account.caldav_password,
            password_command: account.caldav_password_command,
            token: account.caldav_token.or(options.access_token.clone().filter(|_| is_first)),
            ca_file: account.caldav_ca_file,
            calendar_name: options.caldav_calendar.clone().filter(|_| options.calendar.as_deref() == Some(location)),
            ..OpenOptions::default()
        }
    }

    /// Each user has their own, also on a server.
    fn own_folder(&self, kind: &str) -> PathBuf {
        self.folders.data.join(kind).join(hex::encode(&Sha256::digest(self.user())[..8]))
    }

    pub fn logins(&self) -> Logins {
        Logins(self.own_folder("logins"))
    }

    /// Where copies of what servers hold are kept.
    pub fn cache(&self) -> PathBuf {
        self.own_folder("cache")
    }

    /// A calendar that only counts as busy time.
    pub fn read_only(&self, location: &str) -> Result<Arc<dyn Calendar>> {
        self.existing("--read-only", location)
    }

    /// If a mistyped calendar passed for empty, its time would look free.
    fn existing(&self, flag: &str, location: &str) -> Result<Arc<dyn Calendar>> {
        if is_absent(location) {
            return Err(usage(format!("there is no calendar at {location:?}; check {flag}")));
        }
        let open = if flag == "--other-calendar" { calendar::open } else { calendar::open_to_read };
        open(location, &self.open_options(location))
    }

    /// The calendars of a setting whose values are `NAME=LOCATION`.
    fn named(&self, flag: &str, values: &Option<Vec<String>>) -> Result<Vec<(String, Arc<dyn Calendar>)>> {
        let open = |value: &String| {
            // The value is not quoted, since a URL may hold a password.
            let unfit = || usage(format!("{flag} takes NAME=LOCATION, such as family=family.ics"));
            let (name, location) = value.split_once('=').filter(|(name, _)| !name.contains("://")).ok_or_else(unfit)?;
            Ok((name.trim().to_owned(), self.existing(flag, location.trim())?))
        };
        values.iter().flatten().map(open).collect()
    }

    /// What briefs and tasks may read, and their limits.
    fn research(&self) -> Result<Research> {
        let (options, usual) = (&self.options, tasks::Limits::default());
        Ok(Research {
            notes: options.notes.clone(),
            searxng: options.searxng.clone(),
            allowed_hosts: options.allow_fetch.clone().unwrap_or_default(),
            limits: tasks::Limits {
                steps: options.max_steps.unwrap_or(usual.steps),
                cost: options.max_cost.unwrap_or(usual.cost),
                token_price: options.token_price.unwrap_or(usual.token_price),
                deadline: seconds("--deadline", options.deadline, MAX_DEADLINE_SECONDS)?.unwrap_or(usual.deadline),
                ..usual
            },
            ..Research::default()
        })
    }

    /// A request at this moment on the configured calendars.
    pub fn request(&self) -> Result<Request> {
        let options = &self.options;
        let context = self.context()?;
        let location = self.calendar();
        let contacts = options.contacts.as_deref().map(Contacts::load).transpose()?;
        Ok(Request {
            context,
            calendar: calendar::open(&location, &self.open_options(&location))?,
            other_calendars: self.named("--other-calendar", &options.other_calendar)?,
            name: options.name.clone(),
            read_only: options.read_only.iter().flatten().map(|at| self.read_only(at)).collect::<Result<_>>()?,
            contacts: Arc::new(contacts.unwrap_or_default()),
            research: Arc::new(self.research()?),
            user: self.user().to_owned(),
            conversation: options.conversation.clone(),
            idempotency_key: options.idempotency_key.clone(),
            reader: None,
            language: options.language,
            dry_run: self.dry_run(),
            yes: options.yes == Some(true),
            explain: options.explain == Some(true),
            colleagues: self.colleagues()?,
            has_mail: false,
            team: None,
        })
    }

    /// For a process that stays: opens the calendars once, and reads the clock for each request.
    #[cfg(any(feature = "http", feature = "mcp"))]
    pub fn requests(&self) -> Result<impl Fn() -> Result<Request> + Send + Sync + use<>> {
        let (settings, first) = (self.clone(), self.request()?);
        Ok(move || {
            let mut request = first.clone();
            request.context.now = settings.now()?;
            Ok(request)
        })
    }
}

/// Whether a calendar's location is a path at which there is nothing.
pub fn is_absent(location: &str) -> bool {
    calendar::is_a_path(location) && Path::new(location).try_exists().is_ok_and(|exists| !exists)
}

fn origin(location: &str) -> Option<Origin> {
    Url::parse(location).ok().map(|url| url.origin()).filter(Origin::is_tuple)
}

/// The user's own calendars, the main one first.
fn locations(options: &Options) -> impl Iterator<Item = &str> {
    let others = options.other_calendar.iter().flatten().filter_map(|named| Some(named.split_once('=')?.1));
    let is_published = |location: &&String| location.split('?').next().is_some_and(|path| path.ends_with(".ics"));
    let read_only = options.read_only.iter().flatten().filter(move |location| !is_published(location));
    options.calendar.iter().chain(read_only).map(String::as_str).chain(others)
}

fn first_server(options: &Options) -> Option<Origin> {
    locations(options).find_map(origin)
}

fn seconds(flag: &str, given: Option<f64>, most: f64) -> Result<Option<Duration>> {
    if given.is_some_and(|seconds| !(seconds > 0.0 && seconds <= most)) {
        return Err(usage(format!("{flag} must be above 0 and at most {most} seconds")));
    }
    Ok(given.map(Duration::from_secs_f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(given: Options, stored: Options) -> Settings {
        let folders = Folders { config: "".into(), data: "".into() };
        Settings { options: given.clone().or(stored.clone()), folders, file: "".into(), given, stored }
    }

    #[test]
    fn the_credentials_in_the_file_stay_with_the_server_that_it_names() {
        let (own, other) = ("https://own.example/ann/", "https://other.example/team/");
        let secret = || Some("secret".to_owned());
        let credentials = Options {
            caldav_user: secret(),
            caldav_password: secret(),
            caldav_password_command: secret(),
            caldav_token: secret(),
            ..Options::default()
        };
        let account = |options| OpenOptions { logins: None, cache: None, ..options };
        let at = |calendar: &str| Options { calendar: Some(calendar.into()), ..Options::default() };
        let stored = Options { read_only: Some(vec![other.into()]), ..at(own) }.or(credentials.clone());
        for calendar in ["scratch.ics", other] {
            let settings = settings(at(calendar), stored.clone());
            assert_eq!(account(settings.open_options(other)), OpenOptions::default(), "{calendar}");
            assert_eq!(settings.open_options(own).password, secret(), "{calendar}");
        }
        let given =
            settings(Options { caldav_password: Some("given".into()), ..at(other) }, stored).open_options(other);
        assert_eq!(account(given), OpenOptions { password: Some("given".into()), ..OpenOptions::default() });
        assert_eq!(settings(at(other), credentials).open_options(other).password, secret());
    }

    #[test]
    fn the_model_key_in_the_file_stays_with_the_server_that_it_names() {
        let at = |url: &str| Options { model_url: Some(url.into()), ..Options::default() };
        let stored = Options { model_key: Some("secret".into()), ..at("https://own.example/v1") };
        assert_eq!(settings(Options::default(), stored.clone()).model_key(), Some("secret"));
        for other in ["https://other.example/v1", ""] {
            assert_eq!(settings(at(other), stored.clone()).model_key(), None, "{other}");
        }
    }

    #[test]
    fn credentials_go_to_one_origin_and_the_choice_of_calendar_to_one_address() {
        let options = Options {
            calendar: Some("https://dav.example/ann/".into()),
            caldav_password: Some("secret".into()),
            caldav_calendar: Some("Work".into()),
            ..Options::default()
        };
        let settings = settings(options, Options::default());
        let given = |location| {
            let options = settings.open_options(location);
            (options.password.is_some(), options.calendar_name.is_some())
        };
        assert_eq!(given("https://dav.example/ann/"), (true, true));
        assert_eq!(given("https://dav.example/team/"), (true, false));
        for other in ["https://other.example/", "http://dav.example/ann/", "https://dav.example:8443/", "team.ics"] {
            assert_eq!(given(other), (false, false), "{other}");
        }
    }
}
