//! A server's users, as it finds them by token or by id.
//!
//! A token starts with its user's name, so a request looks only at that user's files, and a change counts at once.

use std::{
    collections::HashMap,
    fs,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant, SystemTime},
};

use super::{
    Settings,
    member::{self, Member},
    tokens,
};
use crate::{
    Error, ErrorKind, Request, Result,
    calendar::Colleague,
    http::{NewUser, Roster},
};

/// A settings file that is edited in place leaves its folder as it was, so the team is listed again this often.
const TEAM_LIFETIME: Duration = Duration::from_secs(5);

type Requests = Arc<dyn Fn() -> Result<Request> + Send + Sync>;
/// Tells whether a file has changed.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

/// A user's settings in use. An open calendar remembers its index or its connections.
#[derive(Clone)]
struct Opened {
    requests: Requests,
    teammate: Colleague,
}

impl Opened {
    fn of(settings: &Settings) -> Result<Self> {
        let requests: Requests = Arc::new(settings.requests()?);
        let Request { user, name, calendar, context, .. } = requests()?;
        let address =
            settings.options.address.as_ref().and_then(|list| Some(list.split(',').next()?.trim().to_owned()));
        let mut teammate = Colleague::teammate(&user, name.as_ref().unwrap_or(&user), address, calendar);
        teammate.hours = Some((context.preferences.work_starts, context.preferences.work_ends));
        teammate.zone = Some(context.zone);
        Ok(Self { requests, teammate })
    }
}

/// The team, as it was listed.
struct Listed {
    folder: Stamp,
    at: Instant,
    team: Arc<[Colleague]>,
}

pub struct Users {
    server: Settings,
    owner_digest: String,
    owner: Opened,
    opened: Mutex<HashMap<String, (Stamp, Opened)>>,
    listed: Mutex<Option<Listed>>,
}

impl Users {
    pub fn new(server: &Settings, owner_token: &str) -> Result<Self> {
        let (owner_digest, owner) = (tokens::digest(owner_token), Opened::of(server)?);
        Ok(Self { server: server.clone(), owner_digest, owner, opened: Mutex::default(), listed: Mutex::default() })
    }

    /// The request of the token's user.
    pub fn authenticate(&self, token: &str) -> Result<Option<Request>> {
        let digest = tokens::digest(token);
        if tokens::same(&digest, &self.owner_digest) {
            return (self.owner.requests)().map(Some);
        }
        let member = token.split_once('.').and_then(|(name, _)| Member::named(&self.server, name).ok());
        member.filter(|member| member.holds(&digest)).map(|member| self.request_for(&member)).transpose()
    }

    /// Every user whose settings can be used.
    pub fn team(&self) -> Arc<[Colleague]> {
        let (folder, mut listed) =
            (stamp(&member::folder(&self.server)), self.listed.lock().unwrap_or_else(PoisonError::into_inner));
        listed.take_if(|listed| listed.folder != folder || listed.at.elapsed() > TEAM_LIFETIME);
        let list = || {
            let members = Member::all(&self.server).unwrap_or_default();
            let opened = members.iter().filter_map(|member| self.open(member).ok()).chain([self.owner.clone()]);
            Listed { folder, at: Instant::now(), team: opened.map(|opened| opened.teammate).collect() }
        };
        listed.get_or_insert_with(list).team.clone()
    }

    fn request_for(&self, member: &Member) -> Result<Request> {
        // The fault is the server's, and its cause may quote the settings.
        let broken = |error: Error| {
            tracing::warn!(user = member.name, %error, "cannot use a user's settings");
            Error::new(ErrorKind::File, "your settings on this server cannot be used; its log says why")
        };
        (self.open(member).map_err(broken)?.requests)()
    }

    fn open(&self, member: &Member) -> Result<Opened> {
        let stamp = stamp(&member.settings_file());
        let mut all = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, opened)) = all.get(&member.name).filter(|(seen, _)| *seen == stamp) {
            return Ok(opened.clone());
        }
        let opened = Opened::of(&member.settings()?)?;
        all.insert(member.name.clone(), (stamp, opened.clone()));
        Ok(opened)
    }
}

impl Roster for Users {
    fn is_operator(&self, user: &str) -> bool {
        user == self.server.user()
    }

    fn request_of(&self, user: &str) -> Result<Option<Request>> {
        let member = Member::named(&self.server, user).ok().filter(Member::exists);
        member.map(|member| self.request_for(&member)).transpose()
    }

    fn add(&self, new: &NewUser) -> Result<()> {
        let member = Member::named(&self.server, &new.user)?;
        // Under this lock no two change one file, and no list is kept from before the change.
        let mut listed = self.listed.lock().unwrap_or_else(PoisonError::into_inner);
        member.enrol(new)?;
        self.opened.lock().unwrap_or_else(PoisonError::into_inner).remove(&member.name);
        *listed = None;
        Ok(())
    }
}
