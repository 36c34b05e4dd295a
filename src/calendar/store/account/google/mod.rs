//! Google Calendar, through a local copy that each request brings up to date.

mod event;

use std::collections::BTreeMap;

use async_trait::async_trait;
use chrono::TimeDelta;
use reqwest::{Method, StatusCode};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use url::Url;

use self::event::Event;
use super::{
    api::{Api, MOST_PAGES},
    entry::{Entry, Guest, cannot_hold},
    provider::{Busy, Fields, Provider, object},
    whole::{Item, Start, Stored},
};
use crate::{
    Result,
    calendar::{Listed, OpenOptions, Write, login::Service, store::memo::Memo},
    when::Window,
};

const NAME: &str = "Google Calendar";
const ROOT: &str = "https://www.googleapis.com/calendar/v3";
/// How often an event may be brought back under a new id.
const MOST_LIVES: usize = 20;

#[derive(Default, Serialize, Deserialize)]
struct Copy {
    address: Option<String>,
    sync_token: Option<String>,
    /// By id, cancelled ones too.
    events: BTreeMap<String, Event>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Page<T> {
    #[serde(default = "Vec::new")]
    items: Vec<T>,
    next_page_token: Option<String>,
    next_sync_token: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ListEntry {
    id: String,
    summary: Option<String>,
    #[serde(default)]
    primary: bool,
    #[serde(default)]
    access_role: String,
}

#[derive(Deserialize)]
struct FreeBusy {
    calendars: BTreeMap<String, Schedule>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Schedule {
    busy: Vec<Window>,
    errors: Vec<Value>,
}

pub struct Google {
    api: Api,
    calendar: String,
    copy: Memo<Copy>,
}

impl Google {
    pub fn new(id: &str, options: &OpenOptions) -> Result<Self> {
        let (api, calendar) = (Api::new(Service::Google, ROOT, options)?, if id.is_empty() { "primary" } else { id });
        Ok(Self {
            copy: Memo::new(options, &format!("google:{calendar}"), &api.holder()),
            api,
            calendar: calendar.into(),
        })
    }

    fn url(&self, path: &[&str], query: &[(&str, &str)]) -> Url {
        self.api.url(&[&["calendars", &self.calendar, "events"], path].concat(), query)
    }

    /// Every page of a list. None if it, or its sync token, is gone.
    async fn pages<T: DeserializeOwned>(&self, first: Url) -> Result<Option<Page<T>>> {
        let (mut items, mut url) = (Vec::new(), first.clone());
        for _ in 0..MOST_PAGES {
            let answer = self.api.ask(&url, None).await?;
            if answer.status == StatusCode::GONE {
                return Ok(None);
            }
            let mut page: Page<T> = self.api.parsed(&answer)?;
            items.append(&mut page.items);
            let Some(token) = &page.next_page_token else { return Ok(Some(Page { items, ..page })) };
            url = first.clone();
            url.query_pairs_mut().append_pair("pageToken", token);
        }
        Err(self.api.unusable("its pages do not end"))
    }

    async fn sync(&self, copy: &mut Copy) -> Result<()> {
        let all = [("showDeleted", "true"), ("maxResults", "2500")];
        let news = match &copy.sync_token {
            Some(token) => self.pages::<Event>(self.url(&[], &[&all[..], &[("syncToken", token)]].concat())).await?,
            None => None,
        };
        let page = match news {
            // The old token will tell as much the next time.
            Some(page) if page.items.is_empty() => return Ok(()),
            Some(page) => page,
            None => {
                let page =
                    self.pages(self.url(&[], &all)).await?.ok_or_else(|| self.api.unusable("the calendar is gone"))?;
                copy.events.clear();
                page
            }
        };
        copy.events.extend(page.items.into_iter().map(|event| (event.id.clone(), event)));
        copy.sync_token = page.next_sync_token;
        self.copy.save(copy);
        Ok(())
    }

    /// The live events of which `is_wanted` passes a part, as they are now.
    async fn stored(&self, is_wanted: impl Fn(&Event) -> bool + Send) -> Result<Vec<Stored>> {
        let (address, mut copy) = (self.address().await?, self.copy.open().await);
        self.sync(&mut copy).await?;
        let mut series: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for event in copy.events.values() {
            series.entry(event.recurring_event_id.as_ref().unwrap_or(&event.id)).or_default().push(event);
        }
        let wanted = series.into_iter().filter(|(_, events)| events.iter().any(|event| is_wanted(event)));
        Ok(wanted.filter_map(|(id, events)| assembled(id, &events, &address)).collect())
    }

    /// Puts the answer to a change into the copy, which a list may be slow to show.
    async fn keep(&self, event: Event) -> Event {
        let mut copy = self.copy.open().await;
        copy.events.insert(event.id.clone(), event.clone());
        self.copy.save(&copy);
        event
    }

    async fn send(
        &self,
        method: Method,
        path: &[&str],
        version: Option<&str>,
        body: Fields,
        mails: bool,
    ) -> Result<Event> {
        let query = [("sendUpdates", if mails { "all" } else { "none" }), ("supportsAttachments", "true")];
        let answer = self.api.change(method, &self.url(path, &query), version, Some(&body.into())).await?;
        Ok(self.keep(self.api.stored(answer)?).await)
    }

    async fn get(&self, id: &str) -> Result<Option<Event>> {
        let answer = self.api.ask(&self.url(&[id], &[]), None).await?;
        if matches!(answer.status.as_u16(), 404 | 410) { Ok(None) } else { self.api.parsed(&answer).map(Some) }
    }

    /// Brings back a cancelled event, with its conference and its answers, if Google still has it.
    async fn restore(&self, write: &Write, id: &str, entry: &Entry) -> Result<Option<Event>> {
        let Some(old) = self.get(id).await? else { return Ok(None) };
        if !old.is_cancelled() {
            return Err(write.conflict());
        }
        let Some(item) = old.item(&self.address().await?) else { return Ok(None) };
        let mut body =
            super::change::difference(&event::fields(&item.entry, Some(&item))?, event::fields(entry, Some(&item))?);
        body.entry("status").or_insert(if entry.tentative { "tentative" } else { "confirmed" }.into());
        Ok(Some(self.send(Method::PATCH, &[id], old.etag.as_deref(), body, true).await?)
            .filter(|new| !new.is_cancelled()))
    }

    /// Adds an event under the first id for its UID that has not been used.
    async fn insert(&self, write: &Write, entry: &Entry) -> Result<Event> {
        let address = self.address().await?;
        if entry.is_anothers(&address) {
            return Err(cannot_hold(NAME, "a copy of someone else's meeting; ask them to invite you"));
        }
        let mut body = event::fields(entry, None)?;
        body.extend(entry.kept_of(&event::EXTRAS));
        body.insert("extendedProperties".into(), json!({"private": {event::UID: write.uid}}));
        for life in 0..MOST_LIVES {
            let id = format!("{}{life}", event::id_for(&write.uid));
            body.insert("id".into(), id.clone().into());
            match self.send(Method::POST, &[], None, body.clone(), !entry.guests.is_empty()).await {
                Err(error)
                    if error.kind == crate::ErrorKind::Conflict
                        && self.get(&id).await?.is_some_and(|old| old.is_cancelled()) => {}
                result => return result,
            }
        }
        Err(cannot_hold(NAME, "this event once more; book it anew"))
    }
}

/// An event with its exceptions, unless it is cancelled.
fn assembled(id: &str, events: &[&Event], address: &str) -> Option<Stored> {
    let master = events.iter().find(|event| event.id == id);
    let live = master.or(events.iter().find(|event| !event.is_cancelled())).filter(|event| !event.is_cancelled())?;
    let mut stored = Stored { uid: live.uid().to_owned(), href: id.to_owned(), ..Stored::default() };
    if let Some(master) = master {
        (stored.master, stored.cancelled) = (Some(master.item(address)?), master.exclusions().into_iter().collect());
    }
    for (start, event) in
        events.iter().filter(|event| event.id != id).filter_map(|event| Some((event.original_start()?, event)))
    {
        match event.item(address).filter(|_| !event.is_cancelled()) {
            Some(item) => _ = stored.exceptions.insert(start, item),
            None => _ = stored.cancelled.insert(start),
        }
    }
    Some(stored)
}

#[async_trait]
impl Provider for Google {
    const NAME: &str = NAME;
    const RESTORES: bool = true;

    fn fields(entry: &Entry, old: Option<&Item>) -> Result<Fields> {
        event::fields(entry, old)
    }

    /// A calendar's id is the address under which it organizes.
    async fn address(&self) -> Result<String> {
        let mut copy = self.copy.open().await;
        if let Some(address) = copy.address.clone().or(self.calendar.contains('@').then(|| self.calendar.clone())) {
            return Ok(address);
        }
        let url = self.api.url(&["users", "me", "calendarList", &self.calendar], &[]);
        let entry: ListEntry = self.api.parsed(&self.api.ask(&url, None).await?)?;
        Ok(copy.address.insert(entry.id).clone())
    }

    async fn events(&self, window: &Window) -> Result<Vec<Stored>> {
        self.stored(|event| event.may_touch(window)).await
    }

    async fn find(&self, write: &Write, _: &[Start]) -> Result<Option<Stored>> {
        let is_at_its_place = |id: &String| Some(id) == write.href.as_ref();
        let found = self.stored(|event| is_at_its_place(&event.id) || event.uid() == write.uid).await?;
        Ok(found
            .into_iter()
            .filter(|stored| stored.uid == write.uid)
            .max_by_key(|stored| is_at_its_place(&stored.href)))
    }

    async fn occurrence(&self, series: &Stored, start: Start) -> Result<Option<Item>> {
        let Some(master) = &series.master else { return Ok(None) };
        let is_it = |event: &Event| {
            event.recurring_event_id.as_ref() == Some(&series.href) && event.original_start() == Some(start)
        };
        let known = self.copy.open().await.events.values().find(|event| is_it(event)).cloned();
        let event = match known {
            Some(event) => Some(event),
            None => {
                let [from, to] = [-1, 2].map(|days| (start + TimeDelta::days(days)).to_rfc3339());
                let url = self.url(&[&series.href, "instances"], &[("timeMin", &from), ("timeMax", &to)]);
                self.pages::<Event>(url).await?.into_iter().flat_map(|page| page.items).find(is_it)
            }
        };
        let address = self.address().await?;
        // A cancelled one may carry only its ids.
        let bare = |event: &Event| Item {
            id: event.id.clone(),
            version: event.etag.clone(),
            entry: master.entry.occurrence(start),
            ..master.clone()
        };
        Ok(event.map(|event| event.item(&address).unwrap_or_else(|| bare(&event))))
    }

    async fn create(&self, write: &Write, entry: &Entry) -> Result<Stored> {
        let restored = match &write.href {
            Some(id) => self.restore(write, id, entry).await?,
            None => None,
        };
        let stored = match restored {
            Some(_) => self.find(write, &[]).await?,
            None => {
                let event = self.insert(write, entry).await?;
                assembled(&event.id, &[&event], &self.address().await?)
            }
        };
        stored.ok_or_else(|| super::api::unknown(&self.api.unusable("it lacks the new event")))
    }

    async fn patch(&self, item: &Item, changes: Fields, mails: bool) -> Result<Item> {
        let mails = mails && (!item.attendees.is_empty() || changes.contains_key("attendees"));
        let event = self.send(Method::PATCH, &[&item.id], item.version.as_deref(), changes, mails).await?;
        event
            .item(&self.address().await?)
            .ok_or_else(|| super::api::unknown(&self.api.unusable("the event has no time")))
    }

    async fn delete(&self, item: &Item) -> Result<()> {
        let url = self.url(&[&item.id], &[("sendUpdates", if item.attendees.is_empty() { "none" } else { "all" })]);
        self.api.accepted(self.api.change(Method::DELETE, &url, item.version.as_deref(), None).await?)?;
        if let Ok(Some(event)) = self.get(&item.id).await {
            self.keep(event).await;
        }
        Ok(())
    }

    async fn answer(&self, item: &Item, user: &Guest) -> Result<()> {
        let body = object(json!({"attendees": event::answered(item, user)}));
        self.send(Method::PATCH, &[&item.id], item.version.as_deref(), body, true).await.map(drop)
    }

    async fn busy(&self, addresses: &[&str], window: &Window) -> Result<Vec<Option<Busy>>> {
        let items: Vec<_> = addresses.iter().map(|address| json!({"id": address})).collect();
        let body = json!({"timeMin": window.start, "timeMax": window.end, "items": items});
        let mut answer: FreeBusy =
            self.api.parsed(&self.api.ask(&self.api.url(&["freeBusy"], &[]), Some(&body)).await?)?;
        let of = |address: &&str| {
            answer.calendars.remove(*address).filter(|one| one.errors.is_empty()).map(|one| (one.busy, None))
        };
        Ok(addresses.iter().map(of).collect())
    }

    async fn calendars(&self) -> Result<Vec<Listed>> {
        let pages = self.pages::<ListEntry>(self.api.url(&["users", "me", "calendarList"], &[])).await?;
        let listed = |ListEntry { id, summary, primary, access_role }| Listed {
            location: format!("google:{}", if primary { "" } else { &id }),
            name: summary.unwrap_or(id),
            is_default: primary,
            is_writable: matches!(&*access_role, "owner" | "writer"),
        };
        Ok(pages.into_iter().flat_map(|page| page.items).map(listed).collect())
    }
}
