//! Google's Calendar API: versions, exceptions, sync tokens and events that can be brought back.

use std::collections::BTreeMap;

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use serde_json::{Value, json};

use super::{Api, Call, Reply, error, list, page, text};

#[derive(Default)]
pub struct Google {
    pub events: BTreeMap<String, Value>,
    version: u64,
    /// Older sync tokens are refused.
    pub forgotten: u64,
}

fn instant(time: &Value) -> DateTime<Utc> {
    let midnight = || text(&time["date"]).parse::<NaiveDate>().unwrap().and_time(Default::default()).and_utc();
    text(&time["dateTime"]).parse().unwrap_or_else(|_| midnight())
}

/// A JSON merge patch.
fn merge(old: &mut Value, patch: &Value) {
    for (name, value) in patch.as_object().unwrap() {
        match value {
            Value::Null => _ = old.as_object_mut().unwrap().remove(name),
            Value::Object(_) if old[name].is_object() => merge(&mut old[name], value),
            _ => old[name] = value.clone(),
        }
    }
}

/// The occurrences that the rule of `series` gives, or else the event itself.
fn occurrences(series: &Value) -> Vec<Value> {
    let [rule, ..] = list(&series["recurrence"]) else { return vec![series.clone()] };
    let (first, zone) = (instant(&series["start"]), series["start"]["timeZone"].as_str().unwrap_or("UTC"));
    let wall = zone.parse::<calagent::when::Zone>().unwrap().wall(first).format("%Y%m%dT%H%M%S");
    let set: rrule::RRuleSet = format!("DTSTART;TZID={zone}:{wall}\n{}", text(rule)).parse().unwrap();
    let occurrence = |start: DateTime<rrule::Tz>| {
        let (mut one, start) = (series.clone(), start.to_utc());
        let at = |time: DateTime<Utc>| match series["start"]["date"].is_null() {
            true => json!({"dateTime": time, "timeZone": zone}),
            false => json!({"date": time.date_naive()}),
        };
        let (id, end) = (
            format!("{}_{}", text(&series["id"]), start.format("%Y%m%dT%H%M%SZ")),
            start + (instant(&series["end"]) - first),
        );
        (one["start"], one["end"], one["originalStartTime"]) = (at(start), at(end), at(start));
        merge(&mut one, &json!({"id": id, "recurringEventId": series["id"], "recurrence": null}));
        one
    };
    set.all(60).dates.into_iter().map(occurrence).collect()
}

fn has(event: &Value, user: &str) -> bool {
    event["organizer"]["email"] == user || list(&event["attendees"]).iter().any(|guest| guest["email"] == user)
}

/// An event as `user` is shown it.
fn shown(event: &Value, user: &str) -> Value {
    let mut event = event.clone();
    if event["status"] == "cancelled" && !event["recurringEventId"].is_null() {
        let kept = ["id", "etag", "status", "recurringEventId", "originalStartTime"];
        event.as_object_mut().unwrap().retain(|name, _| kept.contains(&name.as_str()));
        return event;
    }
    event["organizer"]["self"] = (event["organizer"]["email"] == user).into();
    for guest in event.get_mut("attendees").and_then(Value::as_array_mut).into_iter().flatten() {
        guest["self"] = (guest["email"] == user).into();
    }
    if event["organizer"]["email"] != user {
        merge(&mut event, &json!({"extendedProperties": null}));
    }
    event
}

impl Google {
    fn find(&self, id: &str) -> Option<Value> {
        let series = || self.events.get(id.split_once('_')?.0);
        self.events.get(id).cloned().or_else(|| occurrences(series()?).into_iter().find(|one| one["id"] == id))
    }

    fn live(&self, series: &Value) -> impl Iterator<Item = Value> {
        let as_edited = |one: Value| self.events.get(text(&one["id"])).cloned().unwrap_or(one);
        occurrences(series).into_iter().map(as_edited).filter(|one| one["status"] != "cancelled")
    }

    fn store(&mut self, mut event: Value) -> Value {
        self.version += 1;
        event["etag"] = format!("\"{}\"", self.version).into();
        let organizer = event["organizer"]["email"].clone();
        if let Some(guests) =
            event.get_mut("attendees").and_then(Value::as_array_mut).filter(|guests| !guests.is_empty())
        {
            if guests.iter().all(|guest| guest["email"] != organizer) {
                guests.push(json!({"email": organizer, "organizer": true, "responseStatus": "accepted"}));
            }
            for guest in guests.iter_mut().filter_map(Value::as_object_mut) {
                guest.retain(|name, value| name != "self" && !value.is_null());
                guest.entry("responseStatus").or_insert("needsAction".into());
            }
        }
        self.events.insert(text(&event["id"]).into(), event.clone());
        event
    }

    fn patch(&mut self, old: &Value, call: &Call, changes: &Value) -> Reply {
        if call.if_match.as_ref().is_some_and(|etag| old["etag"] != *etag) {
            return error(412, "conditionNotMet");
        }
        if old["organizer"]["email"] != call.user && changes.as_object().unwrap().keys().any(|name| name != "attendees")
        {
            return error(403, "forbiddenForNonOrganizer");
        }
        let mut new = old.clone();
        merge(&mut new, changes);
        if new["start"]["date"].is_null() == new["start"]["dateTime"].is_null() {
            return error(400, "invalid");
        }
        let guests = new["start"].ne(&old["start"]).then(|| new.get_mut("attendees")?.as_array_mut()).flatten();
        for guest in guests.into_iter().flatten().filter(|guest| guest["email"] != call.user) {
            guest["responseStatus"] = "needsAction".into();
        }
        // The exceptions that a series no longer has are cancelled.
        let left = if new["status"] == "cancelled" { Vec::new() } else { occurrences(&new) };
        let is_lost =
            |one: &&Value| one["recurringEventId"] == new["id"] && left.iter().all(|own| own["id"] != one["id"]);
        for mut lost in Vec::from_iter(self.events.values().filter(is_lost).cloned()) {
            lost["status"] = "cancelled".into();
            self.store(lost);
        }
        (200, shown(&self.store(new), &call.user))
    }

    fn listing(&self, items: Vec<Value>, call: &Call) -> Reply {
        let (items, next) = page(items.iter().map(|event| shown(event, &call.user)).collect(), call, "pageToken");
        let (name, token) = next.map_or(("nextSyncToken", self.version), |next| ("nextPageToken", next as u64));
        (200, json!({"items": items, name: token.to_string()}))
    }

    fn busy(&self, user: &str) -> Value {
        let own = self.events.values().filter(|event| has(event, user) && event["recurringEventId"].is_null());
        let times = own
            .flat_map(|event| self.live(event))
            .map(|one| json!({"start": instant(&one["start"]), "end": instant(&one["end"])}));
        match user.ends_with("@example.org") {
            true => json!({"busy": times.collect::<Vec<_>>()}),
            false => json!({"busy": [], "errors": [{"domain": "global", "reason": "notFound"}]}),
        }
    }
}

impl Api for Google {
    const SERVICE: &str = "google";
    const TITLE: &str = "summary";

    fn answer(&mut self, call: &Call) -> Reply {
        let path: Vec<_> = call.path.iter().map(String::as_str).collect();
        let primary = json!({"id": call.user, "summary": "Ann", "primary": true, "accessRole": "owner"});
        let event = path.get(3).and_then(|id| self.find(id)).filter(|event| has(event, &call.user));
        match (call.method.as_str(), &path[..], event) {
            ("GET", ["users", "me", "calendarList", "primary"], _) => (200, primary),
            ("GET", ["users", "me", "calendarList"], _) => {
                let team = json!({"id": "team@group.example.org", "summary": "Team", "accessRole": "writer"});
                (
                    200,
                    json!({"items": [{"id": "holidays", "summary": "Holidays", "accessRole": "reader"}, primary, team]}),
                )
            }
            ("POST", ["freeBusy"], _) => {
                let asked = list(&call.body["items"]).iter().map(|item| text(&item["id"]));
                (200, json!({"calendars": Value::from_iter(asked.map(|user| (user, self.busy(user))))}))
            }
            ("GET", ["calendars", _, "events"], _) => match call
                .query
                .get("syncToken")
                .map(|token| token.parse::<u64>().unwrap())
            {
                Some(since) if since < self.forgotten => error(410, "fullSyncRequired"),
                since => {
                    let is_new = |event: &Value| text(&event["etag"]).trim_matches('"').parse().ok() > since;
                    self.listing(
                        self.events.values().filter(|event| has(event, &call.user) && is_new(event)).cloned().collect(),
                        call,
                    )
                }
            },
            ("POST", ["calendars", _, "events"], _) => {
                let id = text(&call.body["id"]);
                assert!(id.len() > 4 && id.chars().all(|char| char.is_digit(32) && !char.is_uppercase()), "{id}");
                if self.events.contains_key(id) {
                    return error(409, "duplicate");
                }
                let mut new = json!({"iCalUID": format!("{id}@google.com"), "organizer": {"email": call.user}, "status": "confirmed"});
                merge(&mut new, &call.body);
                (200, shown(&self.store(new), &call.user))
            }
            ("GET", [.., "instances"], Some(series)) => {
                let [from, to] = ["timeMin", "timeMax"].map(|name| call.query[name].parse::<DateTime<Utc>>().unwrap());
                let is_within = |one: &Value| (from - TimeDelta::days(1)..to).contains(&instant(&one["start"]));
                self.listing(self.live(&series).filter(is_within).collect(), call)
            }
            ("GET", _, Some(event)) => (200, shown(&event, &call.user)),
            ("PATCH", _, Some(event)) => self.patch(&event, call, &call.body),
            ("DELETE", _, Some(event)) if event["status"] == "cancelled" => error(410, "deleted"),
            ("DELETE", _, Some(event)) => match self.patch(&event, call, &json!({"status": "cancelled"})) {
                (200, _) => (204, Value::Null),
                refusal => refusal,
            },
            _ => error(404, "notFound"),
        }
    }
}
