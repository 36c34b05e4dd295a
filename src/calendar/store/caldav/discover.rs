//! From a server's address to one calendar and its owner (RFC 6764; RFC 4791, 6.2.1; RFC 6638, 2).

use reqwest::StatusCode;
use url::Url;

use super::{
    http::{Http, shown},
    xml::{self, Entry},
};
use crate::{
    Error, ErrorKind, Result,
    calendar::{
        OpenOptions,
        ical::guests::{self, Mailer, Owner},
    },
};

/// A calendar on a server.
pub struct Collection {
    /// Where it is, with a final slash.
    pub url: Url,
    /// Whose it is.
    pub owner: Owner,
    /// Where to ask for other people's busy times.
    pub outbox: Option<Url>,
}

/// Finds the calendar at `start`, or the one that the account there has.
pub async fn discover(http: &Http, start: &Url, options: &OpenOptions) -> Result<Collection> {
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
    let mut url = if entry.is_calendar {
        url
    } else {
        let mut calendars = calendars_in(http, &url).await?;
        for home in if calendars.is_empty() { account.homes.as_slice() } else { &[] } {
            calendars.extend(calendars_in(http, &http.locate(&url, home)?).await?);
        }
        choose(calendars, options.calendar_name.as_deref(), start)?
    };
    if !url.path().ends_with('/') {
        url.set_path(&format!("{}/", url.path()));
    }
    // A server invites only for an organizer who has one of the account's addresses, whatever the user has set.
    let given = options.addresses();
    let mut addresses: Vec<_> =
        account.addresses.iter().filter_map(|uri| guests::address(uri)).map(String::from).collect();
    addresses.sort_by_key(|known| !given.iter().any(|own| own.eq_ignore_ascii_case(known)));
    let mailer = if !addresses.is_empty() && schedules(http, &url).await? { Mailer::Server } else { Mailer::Unseen };
    addresses.extend(given);
    let outbox = account.outbox.and_then(|outbox| http.locate(&url, &outbox).ok()).filter(|_| mailer == Mailer::Server);
    Ok(Collection { url, outbox, owner: Owner { addresses, mailer, has_mail: false } })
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

fn choose(calendars: Vec<(Url, Entry)>, wanted: Option<&str>, start: &Url) -> Result<Url> {
    let is_wanted = |(url, entry): &&(Url, Entry)| {
        let names = [entry.name.as_deref(), url.path().trim_end_matches('/').rsplit('/').next()];
        wanted.is_none_or(|wanted| names.into_iter().flatten().any(|name| name.to_lowercase() == wanted.to_lowercase()))
    };
    let describe =
        |(url, entry): &(Url, Entry)| format!("{:?} at {}", entry.name.as_deref().unwrap_or_default(), shown(url));
    let all = || calendars.iter().map(describe).collect::<Vec<_>>().join(", ");
    let problem = match (calendars.iter().filter(is_wanted).collect::<Vec<_>>().as_slice(), wanted) {
        ([(url, _)], _) => return Ok(url.clone()),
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
