//! Outlook, through Microsoft Graph. A view of some days tells which events and series there are, and each series is
//! then read whole. A local copy of some years is kept up to date by asking what has changed in their view.

mod event;
mod pattern;

use std::collections::{BTreeMap, BTreeSet};

use async_trait::async_trait;
use chrono::{SecondsFormat, TimeDelta};
use futures_util::{StreamExt, TryStreamExt, stream};
use reqwest::Method;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use url::Url;

use self::event::{Event, When};
use super::{
    api::{Api, MOST_PAGES, problem, unknown},
    entry::{Entry, Guest, cannot_hold},
    provider::{Busy, Fields, Provider},
    whole::{Item, Start, Stored},
};
use crate::{
    Result,
    action::Response,
    calendar::{Listed, OpenOptions, Write, ical::text::digest, login::Service, snapshot::nameable, store::memo::Memo},
    when::Window,
};

const NAME: &str = "Outlook";
const ROOT: &str = "https://graph.microsoft.com/v1.0";
/// A copy reaches so far past the days that were asked for, so that it serves for months.
const SPARE: TimeDelta = TimeDelta::days(120);
/// It keeps its earlier days too, unless it would then span more than this.
const LONGEST: TimeDelta = TimeDelta::days(6 * 365);
/// Graph throttles more requests than this to one mailbox at a time.
const AT_ONCE: usize = 4;

#[derive(Default, Serialize, Deserialize)]
struct Copy {
    address: Option<String>,
    /// The days of the view, and where to ask for its changes.
    view: Option<(Window, String)>,
    /// Single events and whole series, by id.
    events: BTreeMap<String, Event>,
    /// The series of each occurrence, of which a removal tells only the id.
    series: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Page<T> {
    value: Vec<T>,
    #[serde(rename = "@odata.nextLink")]
    next: Option<String>,
    #[serde(rename = "@odata.deltaLink")]
    changes: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ListEntry {
    id: String,
    name: String,
    is_default_calendar: bool,
    can_edit: bool,
    owner: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Schedule {
    schedule_id: String,
    schedule_items: Option<Vec<ScheduleItem>>,
    error: Option<Value>,
    #[serde(default)]
    working_hours: Value,
}

#[derive(Deserialize)]
struct ScheduleItem {
    start: When,
    end: When,
    status: String,
}

pub struct Graph {
    api: Api,
    /// Empty for the default one.
    calendar: String,
    copy: Memo<Copy>,
}

fn bounds(window: &Window) -> [(&'static str, String); 2] {
    [("startDateTime", window.start), ("endDateTime", window.end)]
        .map(|(name, time)| (name, time.to_rfc3339_opts(SecondsFormat::Secs, true)))
}

fn days_around(start: Start) -> Window {
    start - TimeDelta::days(1)..start + TimeDelta::days(2)
}

impl Graph {
    pub fn new(id: &str, options: &OpenOptions) -> Result<Self> {
        let api = Api::new(Service::Microsoft, ROOT, options)?;
        Ok(Self { copy: Memo::new(options, &format!("microsoft:{id}"), &api.holder()), api, calendar: id.into() })
    }

    fn in_calendar(&self, path: &[&str]) -> Url {
        match (&*self.calendar, path) {
            ("", []) => self.api.url(&["me", "calendar"], &[]),
            ("", _) => self.api.url(&[&["me"], path].concat(), &[]),
            (id, _) => self.api.url(&[&["me", "calendars", id], path].concat(), &[]),
        }
    }

    fn within(mut url: Url, window: &Window) -> Url {
        url.query_pairs_mut().extend_pairs(bounds(window));
        url
    }

    /// Every page of a list. None if Graph does not know it, or no longer does.
    async fn pages<T: DeserializeOwned>(&self, mut url: Url) -> Result<Option<Page<T>>> {
        let mut value = Vec::new();
        for _ in 0..MOST_PAGES {
            let answer = self.api.ask(&url, None).await?;
            if matches!(answer.status.as_u16(), 400 | 404 | 410 | 501) {
                return Ok(None);
            }
            let mut page: Page<T> = self.api.parsed(&answer)?;
            value.append(&mut page.value);
            let Some(next) = &page.next else { return Ok(Some(Page { value, ..page })) };
            url = self.link(next)?;
        }
        Err(self.api.unusable("its pages do not end"))
    }

    fn link(&self, link: &str) -> Result<Url> {
        link.parse().map_err(|_| self.api.unusable("a link in it is no URL"))
    }

    async fn get(&self, id: &str) -> Result<Option<Event>> {
        let url =
            self.api.url(&["me", "events", id], &[("$select", event::SELECTED), ("$expand", "exceptionOccurrences")]);
        let answer = self.api.ask(&url, None).await?;
        if answer.status == 404 { Ok(None) } else { self.api.parsed(&answer).map(Some) }
    }

    /// Puts the events of a view into `copy`. It is left as it was if that fails.
    async fn absorb(&self, copy: &mut Copy, events: Vec<Event>) -> Result<()> {
        let series_of = |event: &Event| event.series().or(copy.series.get(&event.id)).cloned();
        let ids: BTreeSet<_> = events.iter().filter_map(series_of).collect();
        let reads: Vec<_> = ids.iter().map(|id| self.get(id)).collect();
        let series: Vec<_> = stream::iter(reads).buffered(AT_ONCE).try_collect().await?;
        for event in events {
            copy.events.remove(&event.id);
            match (event.series().cloned(), &event.removed) {
                (_, Some(_)) => _ = copy.series.remove(&event.id),
                (Some(series), _) => _ = copy.series.insert(event.id, series),
                (None, None) => _ = copy.events.insert(event.id.clone(), event),
            }
        }
        ids.iter().for_each(|id| _ = copy.events.remove(id));
        copy.events.extend(series.into_iter().flatten().map(|event| (event.id.clone(), event)));
        Ok(())
    }

    /// Brings the copy up to date, or makes one. Says whether it then covers `window`.
    async fn sync(&self, copy: &mut Copy, window: &Window) -> Result<bool> {
        let covers = |days: &Window| days.start <= window.start && window.end <= days.end;
        if let Some((days, link)) = copy.view.clone().filter(|(days, _)| covers(days))
            && let Some(Page { value, changes: Some(link), .. }) = self.pages(self.link(&link)?).await?
        {
            if !value.is_empty() {
                self.absorb(copy, value).await?;
                copy.view = Some((days, link));
                self.copy.save(copy);
            }
            return Ok(true);
        }
        let wanted = nameable(&(window.start - SPARE..window.end + SPARE));
        let both = copy.view.as_ref().map(|(days, _)| days.start.min(wanted.start)..days.end.max(wanted.end));
        let days = both.filter(|both| both.end - both.start < LONGEST).unwrap_or(wanted);
        let Some(Page { value, changes: Some(link), .. }) =
            self.pages(Self::within(self.in_calendar(&["calendarView", "delta"]), &days)).await?
        else {
            return Ok(false);
        };
        let mut new = Copy { address: copy.address.clone(), view: Some((days, link)), ..Copy::default() };
        self.absorb(&mut new, value).await?;
        *copy = new;
        self.copy.save(copy);
        Ok(true)
    }

    /// The events of `window`, with no copy.
    async fn view(&self, window: &Window) -> Result<Vec<Stored>> {
        let page = self.pages(Self::within(self.in_calendar(&["calendarView"]), window)).await?;
        let mut copy = Copy::default();
        self.absorb(&mut copy, page.ok_or_else(|| self.api.unusable("it refuses to list the calendar"))?.value).await?;
        self.stored(copy.events.values(), &self.address().await?)
    }

    fn stored<'e>(&self, events: impl IntoIterator<Item = &'e Event>, address: &str) -> Result<Vec<Stored>> {
        let stored = events.into_iter().filter_map(|event| event.stored(address).transpose());
        stored.collect::<Result<_, _>>().map_err(|cause| self.api.unusable(cause))
    }
}

#[async_trait]
impl Provider for Graph {
    const NAME: &str = NAME;
    const RESTORES: bool = false;

    fn fields(entry: &Entry, old: Option<&Item>) -> Result<Fields> {
        event::fields(entry, old)
    }

    async fn address(&self) -> Result<String> {
        let mut copy = self.copy.open().await;
        if let Some(address) = &copy.address {
            return Ok(address.clone());
        }
        let entry: ListEntry = self.api.parsed(&self.api.ask(&self.in_calendar(&[]), None).await?)?;
        let address = entry.owner["address"].as_str().ok_or_else(|| self.api.unusable("the calendar has no owner"))?;
        Ok(copy.address.insert(address.into()).clone())
    }

    async fn events(&self, window: &Window) -> Result<Vec<Stored>> {
        let (address, mut copy) = (self.address().await?, self.copy.open().await);
        if self.sync(&mut copy, window).await? {
            return self.stored(copy.events.values().filter(|event| event.may_touch(window)), &address);
        }
        drop(copy);
        self.view(window).await
    }

    async fn find(&self, write: &Write, near: &[Start]) -> Result<Option<Stored>> {
        if let Some(href) = &write.href
            && let Some(event) = self.get(href).await?
        {
            return Ok(self.stored([&event], &self.address().await?)?.pop());
        }
        // An event that was brought back has a new id.
        let (Some(first), Some(last)) = (near.iter().min(), near.iter().max()) else { return Ok(None) };
        let found = self
            .events(&(days_around(*first).start..days_around(*last).end))
            .await?
            .into_iter()
            .find(|stored| stored.uid == write.uid);
        let event = match found {
            Some(stored) => self.get(&stored.href).await?,
            None => None,
        };
        Ok(self.stored(&event, &self.address().await?)?.pop())
    }

    async fn occurrence(&self, series: &Stored, start: Start) -> Result<Option<Item>> {
        let Some(master) = &series.master else { return Ok(None) };
        let url = Self::within(self.api.url(&["me", "events", &series.href, "instances"], &[]), &days_around(start));
        let mut events = self.pages::<Event>(url).await?.into_iter().flat_map(|page| page.value);
        let event = events.find(|event| event.original_start(&master.entry.start) == Some(start));
        let address = self.address().await?;
        Ok(event.and_then(|event| event.item(&address)))
    }

    async fn create(&self, write: &Write, entry: &Entry) -> Result<Stored> {
        let mut body = event::fields(entry, None)?;
        body.extend(entry.kept_of(&event::EXTRAS));
        // The same for each try of one write, and another when the event is brought back.
        let mark = digest(format!("{:?}{:?}", write.href, write.after).as_bytes());
        body.insert("transactionId".into(), format!("{}{}:{}", event::OURS, &mark[..8], write.uid).into());
        let answer = self.api.change(Method::POST, &self.in_calendar(&["events"]), None, Some(&body.into())).await?;
        if !answer.status.is_success() && problem(&answer)["code"] == "ErrorDuplicateTransactionId" {
            return Err(write.conflict());
        }
        let stored =
            self.stored([&self.api.stored(answer)?], &self.address().await?).map_err(|error| unknown(&error))?.pop();
        stored.ok_or_else(|| unknown(&self.api.unusable("it lacks the new event")))
    }

    /// Graph decides by itself whom to mail.
    async fn patch(&self, item: &Item, changes: Fields, _: bool) -> Result<Item> {
        let url = self.api.url(&["me", "events", &item.id], &[]);
        let answer = self.api.change(Method::PATCH, &url, item.version.as_deref(), Some(&changes.into())).await?;
        if !answer.status.is_success() && problem(&answer)["code"] == "ErrorOccurrenceCrossingBoundary" {
            return Err(cannot_hold(NAME, "an occurrence on or past the day of its neighbour in the series"));
        }
        let event: Event = self.api.stored(answer)?;
        event.item(&self.address().await?).ok_or_else(|| unknown(&self.api.unusable("the event has no time")))
    }

    async fn delete(&self, item: &Item) -> Result<()> {
        let url = self.api.url(&["me", "events", &item.id], &[]);
        self.api.accepted(self.api.change(Method::DELETE, &url, item.version.as_deref(), None).await?).map(drop)
    }

    async fn answer(&self, item: &Item, user: &Guest) -> Result<()> {
        let action = match user.answer.ok_or_else(|| cannot_hold(NAME, "an answer that is taken back; give another"))? {
            Response::Accepted => "accept",
            Response::Tentative => "tentativelyAccept",
            Response::Declined => "decline",
        };
        let body = json!({"SendResponse": true, "Comment": user.comment.as_deref().unwrap_or_default()});
        let url = self.api.url(&["me", "events", &item.id, action], &[]);
        self.api.accepted(self.api.change(Method::POST, &url, None, Some(&body)).await?).map(drop)
    }

    async fn busy(&self, addresses: &[&str], window: &Window) -> Result<Vec<Option<Busy>>> {
        let body =
            json!({"Schedules": addresses, "StartTime": When::utc(window.start), "EndTime": When::utc(window.end)});
        let page: Page<Schedule> = self
            .api
            .parsed(&self.api.ask(&self.api.url(&["me", "calendar", "getSchedule"], &[]), Some(&body)).await?)?;
        let of = |address: &&str| {
            let schedule =
                page.value.iter().find(|one| one.schedule_id.eq_ignore_ascii_case(address) && one.error.is_none())?;
            let busy = schedule
                .schedule_items
                .as_ref()?
                .iter()
                .filter(|item| !matches!(&*item.status, "free" | "workingElsewhere"));
            let times = busy.map(|item| Some(item.start.instant()?..item.end.instant()?)).collect::<Option<_>>()?;
            Some((times, schedule.working_hours["timeZone"]["name"].as_str().and_then(event::zone)))
        };
        Ok(addresses.iter().map(of).collect())
    }

    async fn calendars(&self) -> Result<Vec<Listed>> {
        let pages = self.pages::<ListEntry>(self.api.url(&["me", "calendars"], &[])).await?;
        let listed = |ListEntry { id, name, is_default_calendar, can_edit, .. }| Listed {
            location: format!("microsoft:{}", if is_default_calendar { "" } else { &id }),
            name,
            is_default: is_default_calendar,
            is_writable: can_edit,
        };
        Ok(pages.into_iter().flat_map(|page| page.value).map(listed).collect())
    }
}
