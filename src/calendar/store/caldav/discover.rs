//! From a server's address to one calendar and its owner (RFC 6764; RFC 4791, 6.2.1; RFC 6638, 2).

use reqwest::StatusCode;
use serde::{Deserialize, Serialize};
use url::Url;

use super::xml::{self, Entry};
use crate::{
    Error, ErrorKind, Result,
    calendar::{
        Listed,
        ical::guests::{self, Mailer, Owner},
        store::http::{Http, shown},
    },
};

/// A calendar on a server.
#[derive(Clone, Serialize, Deserialize)]
pub struct Collection {
    /// Where it is, with a final slash.
    pub url: Url,
    /// The account's.
    addresses: Vec<String>,
    /// Whether the server mails guests.
    schedules: bool,
    /// Where to ask for other people's busy times.
    pub outbox: Option<Url>,
    /// Whether it can tell what has changed.
    pub syncs: bool,
}

impl Collection {
    /// Whose it is. A server invites only for one of the account's addresses, whichever the user has `given`.
    pub fn owner(&self, given: Vec<String>) -> Owner {
        let mut addresses = self.addresses.clone();
        addresses.sort_by_key(|known| !given.iter().any(|own| own.eq_ignore_ascii_case(known)));
        addresses.extend(given);
        Owner { addresses, mailer: if self.schedules { Mailer::Server } else { Mailer::Unseen }, ..Owner::default() }
    }
}

/// What is at `start`, and the principal of the account.
async fn sign_in(http: &Http, start: &Url) -> Result<(Url, Entry, Entry)> {
    let mut found = describe(http, start, "0").await?.into_iter().next();
    // A mistyped calendar's path must not lead on to some other calendar.
    if start.path() == "/" && found.as_ref().is_none_or(|(_, entry)| !entry.is_calendar && entry.principal.is_none()) {
        found = describe(http, &http.locate(start, "/.well-known/caldav")?, "0").await?.into_iter().next();
    }
    let absent = || format!("there is no CalDAV calendar at {}; check the address", shown(start));
    let (url, entry) = found.ok_or_else(|| Error::new(ErrorKind::CalendarUnreadable, absent()))?;
    let mut account = Entry::default();
    if let Some(principal) = &entry.principal {
        let described = describe(http, &http.locate(&url, principal)?, "0").await?;
        account = described.into_iter().next().map(|(_, account)| account).unwrap_or_default();
    }
    Ok((url, entry, account))
}

async fn calendars_at_home(http: &Http, url: &Url, account: &Entry) -> Result<Vec<(Url, Entry)>> {
    let mut calendars = Vec::new();
    for home in &account.homes {
        calendars.extend(calendars_in(http, &http.locate(url, home)?).await?);
    }
    Ok(calendars)
}

/// The calendars of the account at `start`.
pub async fn list(http: &Http, start: &Url) -> Result<Vec<Listed>> {
    let (url, _, account) = sign_in(http, start).await?;
    let calendars = if account.homes.is_empty() {
        calendars_in(http, &url).await?
    } else {
        calendars_at_home(http, &url, &account).await?
    };
    let listed = |(own, entry): (Url, Entry)| {
        let location = shown(&own);
        Listed { name: entry.name.unwrap_or(location.clone()), location, is_default: own == url, is_writable: true }
    };
    Ok(calendars.into_iter().map(listed).collect())
}

/// Finds the calendar at `start`, or the one that the account there has by this `name`.
pub async fn discover(http: &Http, start: &Url, name: Option<&str>) -> Result<Collection> {
    let (url, entry, account) = sign_in(http, start).await?;
    let (mut url, entry) = match entry.is_calendar {
        true => (url, entry),
        false => match calendars_in(http, &url).await? {
            calendars if calendars.is_empty() => choose(calendars_at_home(http, &url, &account).await?, name, start)?,
            calendars => choose(calendars, name, start)?,
        },
    };
    if !url.path().ends_with('/') {
        url.set_path(&format!("{}/", url.path()));
    }
    let addresses: Vec<_> = account.addresses.iter().filter_map(|uri| guests::address(uri)).map(String::from).collect();
    let schedules = !addresses.is_empty() && schedules(http, &url).await?;
    let outbox = account.outbox.and_then(|outbox| http.locate(&url, &outbox).ok()).filter(|_| schedules);
    Ok(Collection { url, addresses, schedules, outbox, syncs: entry.syncs })
}

/// The resources at `url`, which are none if it is not a WebDAV resource that the account may see.
async fn describe(http: &Http, url: &Url, depth: &str) -> Result<Vec<(Url, Entry)>> {
    let answer = http.ask("PROPFIND", url, Some(depth), xml::DESCRIBE).await?;
    if matches!(answer.status.as_u16(), 200 | 400 | 404 | 405 | 501) || (answer.status == 403 && url.path() == "/") {
        return Ok(Vec::new());
    }
    xml::entries(&answer)?.into_iter().map(|entry| Ok((http.locate(&answer.url, &entry.href)?, entry))).collect()
}

async fn calendars_in(http: &Http, url: &Url) -> Result<Vec<(Url, Entry)>> {
    Ok(describe(http, url, "1").await?.into_iter().filter(|(_, entry)| entry.is_calendar).collect())
}

fn choose(calendars: Vec<(Url, Entry)>, wanted: Option<&str>, start: &Url) -> Result<(Url, Entry)> {
    let is_wanted = |(url, entry): &&(Url, Entry)| {
        let names = [entry.name.as_deref(), url.path().trim_end_matches('/').rsplit('/').next()];
        wanted.is_none_or(|wanted| names.into_iter().flatten().any(|name| name.to_lowercase() == wanted.to_lowercase()))
    };
    let describe =
        |(url, entry): &(Url, Entry)| format!("{:?} at {}", entry.name.as_deref().unwrap_or_default(), shown(url));
    let all = || calendars.iter().map(describe).collect::<Vec<_>>().join(", ");
    let problem = match (calendars.iter().filter(is_wanted).collect::<Vec<_>>().as_slice(), wanted) {
        ([only], _) => return Ok((*only).clone()),
        _ if calendars.is_empty() => "no calendar for this account; create one there, or check the user".to_owned(),
        ([], Some(wanted)) => format!("no calendar called {wanted:?}; name one of {}", all()),
        _ => format!("several calendars; name one of {}", all()),
    };
    Err(Error::new(ErrorKind::Usage, format!("{} has {problem}", shown(start))))
}

async fn schedules(http: &Http, url: &Url) -> Result<bool> {
    let answer = http.ask("OPTIONS", url, None, "").await?;
    // To take a failure for a no would mail guests without the user's consent.
    if answer.status.is_server_error() && answer.status != StatusCode::NOT_IMPLEMENTED {
        return Err(answer.refusal(ErrorKind::CalendarUnreadable));
    }
    Ok(answer.header("dav").is_some_and(|dav| dav.split(',').any(|feature| feature.trim() == "calendar-auto-schedule")))
}
