//! Microsoft Graph's calendar: patterns, views and their changes, bodies that become HTML, and deletions for good.

use std::collections::BTreeMap;

use calagent::when::Zone;
use chrono::{DateTime, Datelike, Months, NaiveDate, Utc};
use serde_json::{Value, json};

use super::{Api, Call, Reply, error, list, page, text};

#[derive(Default)]
pub struct Graph {
    /// Single events and series, with their exceptions inside.
    pub events: BTreeMap<String, Value>,
    version: u64,
    /// Each event that has changed, with its version then and the ids that a view had for it before.
    log: Vec<(u64, String, Vec<Value>)>,
    transactions: Vec<Value>,
}

fn instant(time: &Value) -> DateTime<Utc> {
    text(&time["timeZone"]).parse::<Zone>().unwrap().instant(text(&time["dateTime"]).parse().unwrap())
}

fn utc(time: DateTime<Utc>) -> Value {
    json!({"dateTime": time.format("%Y-%m-%dT%H:%M:%S.0000000").to_string(), "timeZone": "UTC"})
}

fn zone_of(series: &Value) -> Zone {
    text(&series["recurrence"]["range"]["recurrenceTimeZone"])
        .replace("Central Standard Time", "America/Chicago")
        .parse()
        .unwrap()
}

/// Whether a pattern that begins on `first` has `day`.
fn falls_on(pattern: &Value, first: NaiveDate, day: NaiveDate) -> bool {
    let name = |day: NaiveDate| day.format("%A").to_string().to_lowercase();
    let is_listed = |day: &NaiveDate| list(&pattern["daysOfWeek"]).contains(&name(*day).into());
    let week = |day: NaiveDate| {
        std::iter::successors(Some(day), NaiveDate::pred_opt)
            .find(|&day| pattern["firstDayOfWeek"] == name(day))
            .unwrap()
    };
    let month: Vec<_> = day.with_day(1).unwrap().iter_days().take_while(|own| own.month() == day.month()).collect();
    let is_in_its_place = || match text(&pattern["index"]) {
        "" => u64::from(day.day()) == pattern["dayOfMonth"].as_u64().unwrap().min(month.len() as u64),
        "last" => month.iter().copied().rfind(is_listed) == Some(day),
        index => {
            month
                .iter()
                .copied()
                .filter(is_listed)
                .nth(["first", "second", "third", "fourth"].iter().position(|own| *own == index).unwrap())
                == Some(day)
        }
    };
    let years = i64::from(day.year() - first.year());
    let (periods, fits) = match text(&pattern["type"]) {
        "daily" => ((day - first).num_days(), true),
        "weekly" => ((week(day) - week(first)).num_weeks(), is_listed(&day)),
        "absoluteMonthly" | "relativeMonthly" => {
            (years * 12 + i64::from(day.month()) - i64::from(first.month()), is_in_its_place())
        }
        _ => (years, pattern["month"] == day.month() && is_in_its_place()),
    };
    fits && periods % pattern["interval"].as_i64().unwrap() == 0
}

/// What a view has for an event: itself, or its live occurrences in its first two years.
pub fn occurrences(series: &Value) -> Vec<Value> {
    let (pattern, range) = (&series["recurrence"]["pattern"], &series["recurrence"]["range"]);
    let Ok(first) = text(&range["startDate"]).parse::<NaiveDate>() else { return vec![series.clone()] };
    let last = text(&range["endDate"]).parse().unwrap_or(first + Months::new(24));
    let days = first.iter_days().take_while(|&day| day <= last).filter(|&day| falls_on(pattern, first, day));
    let (zone, begun) = (zone_of(series), instant(&series["start"]));
    let occurrence = |day: NaiveDate| {
        let (id, start) =
            (format!("OID.{}.{day}", text(&series["id"])), zone.instant(day.and_time(zone.wall(begun).time())));
        let mut one = series.clone();
        one.as_object_mut().unwrap().retain(|name, _| !name.ends_with("Occurrences") && name != "recurrence");
        (one["id"], one["seriesMasterId"], one["type"]) =
            (id.clone().into(), series["id"].clone(), "occurrence".into());
        (one["start"], one["end"], one["originalStart"]) =
            (utc(start), utc(start + (instant(&series["end"]) - begun)), json!(start));
        let mut one =
            list(&series["exceptionOccurrences"]).iter().find(|edited| edited["id"] == id).cloned().unwrap_or(one);
        one["@odata.etag"] = series["@odata.etag"].clone();
        (!list(&series["cancelledOccurrences"]).contains(&id.into())).then_some(one)
    };
    days.take(range["numberOfOccurrences"].as_u64().unwrap_or(40) as usize).filter_map(occurrence).collect()
}

fn guest<'e>(event: &'e Value, user: &str) -> Option<&'e Value> {
    list(&event["attendees"]).iter().find(|guest| guest["emailAddress"]["address"] == user)
}

/// An event as `user` is shown it, if at all. One that is declined leaves the calendar.
fn shown(event: &Value, user: &str) -> Option<Value> {
    let (mut event, is_own) = (event.clone(), event["organizer"]["emailAddress"]["address"] == user);
    let status = if is_own { json!({"response": "organizer"}) } else { guest(&event, user)?["status"].clone() };
    (event["isOrganizer"], event["responseStatus"]) = (is_own.into(), status);
    if !is_own {
        event["transactionId"] = Value::Null;
    }
    for edited in event.get_mut("exceptionOccurrences").and_then(Value::as_array_mut).into_iter().flatten() {
        *edited = shown(edited, user).unwrap_or_else(|| json!({"isCancelled": true, "start": edited["start"], "end": edited["end"], "originalStart": edited["originalStart"]}));
    }
    Some(event).filter(|event| event["responseStatus"]["response"] != "declined")
}

fn without_exceptions(mut event: Value) -> Value {
    event.as_object_mut().unwrap().retain(|name, _| !name.ends_with("Occurrences"));
    event
}

/// Puts the fields of a request into `event`, in Graph's own spelling.
fn update(event: &mut Value, changes: &Value) {
    let old = event.clone();
    changes.as_object().unwrap().iter().for_each(|(name, value)| event[name] = value.clone());
    for (name, original) in [("start", "originalStartTimeZone"), ("end", "originalEndTimeZone")] {
        if let Some(time) = changes.get(name) {
            (event[name], event[original]) = (
                utc(instant(time)),
                text(&time["timeZone"]).replace("America/Chicago", "Central Standard Time").into(),
            );
        }
    }
    if changes["body"]["contentType"] == "text" {
        let html =
            text(&changes["body"]["content"]).replace('&', "&amp;").replace('<', "&lt;").replace('\n', "<br>\r\n");
        event["body"] = json!({"contentType": "html", "content": format!("<html><head><style>p {{}}</style></head><body><div>{html}</div></body></html>")});
        event["onlineMeeting"] = Value::Null;
    }
    let is_moved = event["start"] != old["start"];
    for one in event.get_mut("attendees").and_then(Value::as_array_mut).into_iter().flatten() {
        let known = guest(&old, text(&one["emailAddress"]["address"])).filter(|_| !is_moved);
        one["status"] = known.map_or(json!({"response": "none"}), |known| known["status"].clone());
    }
    if event["seriesMasterId"].is_null() && (is_moved || event["recurrence"] != old["recurrence"]) {
        (event["exceptionOccurrences"], event["cancelledOccurrences"]) = (json!([]), json!([]));
        event["type"] = if event["recurrence"].is_null() { "singleInstance" } else { "seriesMaster" }.into();
    }
}

impl Graph {
    fn find(&self, id: &str) -> Option<Value> {
        let series = || self.events.get(id.split('.').nth(1)?);
        self.events.get(id).cloned().or_else(|| occurrences(series()?).into_iter().find(|one| one["id"] == id))
    }

    /// Stores an event or an occurrence, or removes it.
    fn store(&mut self, event: &Value, is_removed: bool) {
        let id = event["seriesMasterId"].as_str().unwrap_or(text(&event["id"])).to_owned();
        let old = self.events.remove(&id);
        self.version += 1;
        self.log.push((
            self.version,
            id.clone(),
            old.iter().flat_map(occurrences).map(|one| one["id"].clone()).collect(),
        ));
        let mut whole = event.clone();
        if let Some(series) = old.filter(|_| event["id"] != id) {
            whole["type"] = "exception".into();
            let exception = std::mem::replace(&mut whole, series);
            whole["exceptionOccurrences"].as_array_mut().unwrap().retain(|edited| edited["id"] != event["id"]);
            let (name, added) = if is_removed {
                ("cancelledOccurrences", event["id"].clone())
            } else {
                ("exceptionOccurrences", exception)
            };
            whole[name].as_array_mut().unwrap().push(added);
        } else if is_removed {
            return;
        }
        whole["@odata.etag"] = format!("W/\"{}\"", self.version).into();
        let etag = whole["@odata.etag"].clone();
        whole["exceptionOccurrences"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|edited| edited["@odata.etag"] = etag.clone());
        self.events.insert(id, whole);
    }

    fn view<'e>(events: impl IntoIterator<Item = &'e Value>, call: &Call) -> Vec<Value> {
        let [from, to] =
            ["startDateTime", "endDateTime"].map(|name| call.query[name].parse::<DateTime<Utc>>().unwrap());
        let all = events
            .into_iter()
            .flat_map(occurrences)
            .filter(|one| instant(&one["start"]) < to && from < instant(&one["end"]));
        all.filter_map(|one| shown(&one, &call.user)).map(without_exceptions).collect()
    }

    fn delta(&self, call: &Call) -> Vec<Value> {
        let Some(since) = call.query.get("$deltatoken").map(|since| since.parse::<u64>().unwrap()) else {
            return Self::view(self.events.values(), call);
        };
        let news: Vec<_> = self.log.iter().filter(|(version, ..)| *version > since).collect();
        let mut items = Self::view(
            self.events.iter().filter(|(id, _)| news.iter().any(|(_, own, _)| own == *id)).map(|(_, event)| event),
            call,
        );
        let gone: Vec<_> =
            news.iter().flat_map(|(.., ids)| ids).filter(|&id| items.iter().all(|item| item["id"] != *id)).collect();
        items.extend(gone.into_iter().map(|id| json!({"id": id, "@removed": {"reason": "deleted"}})));
        items
    }

    fn listing(&self, items: Vec<Value>, call: &Call) -> Reply {
        let ((items, next), mut query) = (page(items, call, "$skip"), call.query.clone());
        query.remove("$skip");
        let (name, parameter, number) = next.map_or(("@odata.deltaLink", "$deltatoken", self.version), |next| {
            ("@odata.nextLink", "$skip", next as u64)
        });
        query.insert(parameter.into(), number.to_string());
        (200, json!({"value": items, name: url::Url::parse_with_params(&call.url, query).unwrap().as_str()}))
    }

    fn patch(&mut self, mut event: Value, call: &Call) -> Reply {
        update(&mut event, &call.body);
        if let Some(series) = self.events.get(text(&event["seriesMasterId"])) {
            let day = |one: &Value| zone_of(series).wall(instant(&one["start"])).date();
            let is_passed = |other: &Value| {
                text(&other["id"]).cmp(text(&event["id"])) != day(other).cmp(&day(&event)) && other["id"] != event["id"]
            };
            if occurrences(series).iter().any(is_passed) {
                return error(400, "ErrorOccurrenceCrossingBoundary");
            }
        }
        self.store(&event, false);
        (200, without_exceptions(shown(&self.find(text(&event["id"])).unwrap(), &call.user).unwrap()))
    }

    fn schedule(&self, user: &str) -> Value {
        let own = self.events.values().flat_map(occurrences).filter_map(|one| shown(&one, user));
        let items: Vec<_> = own.map(|one| json!({"start": one["start"], "end": one["end"], "status": one["showAs"], "subject": one["subject"]})).collect();
        match user.ends_with("@example.org") {
            true => json!({"scheduleId": user, "scheduleItems": items}),
            false => {
                json!({"scheduleId": user, "error": {"message": "not found", "responseCode": "ErrorMailRecipientNotFound"}})
            }
        }
    }
}

impl Api for Graph {
    const SERVICE: &str = "microsoft";
    const TITLE: &str = "subject";

    fn answer(&mut self, call: &Call) -> Reply {
        let path: Vec<_> = call.path[1..].iter().map(String::as_str).collect();
        let main = json!({"id": "main", "name": "Calendar", "isDefaultCalendar": true, "canEdit": true, "owner": {"address": call.user}});
        let event = path.get(1).and_then(|id| self.find(id)).filter(|event| shown(event, &call.user).is_some());
        match (call.method.as_str(), &path[..], event) {
            ("GET", ["calendar"], _) => (200, main),
            ("GET", ["calendars"], _) => {
                (200, json!({"value": [main, {"id": "team", "name": "Team", "canEdit": true}]}))
            }
            ("GET", ["calendarView"], _) => self.listing(Self::view(self.events.values(), call), call),
            ("GET", ["calendarView", "delta"], _) => self.listing(self.delta(call), call),
            ("POST", ["calendar", "getSchedule"], _) => (
                200,
                json!({"value": Vec::from_iter(list(&call.body["Schedules"]).iter().map(|user| self.schedule(text(user))))}),
            ),
            ("POST", ["events"], _) if self.transactions.contains(&call.body["transactionId"]) => {
                error(400, "ErrorDuplicateTransactionId")
            }
            ("POST", ["events"], _) => {
                self.transactions.extend(call.body.get("transactionId").cloned());
                let id = format!("AAMk{}=", self.version);
                let new = json!({"id": id, "iCalUId": format!("0400{id}"), "organizer": {"emailAddress": {"address": call.user}}});
                (201, self.patch(new, call).1)
            }
            (_, _, Some(event)) if call.if_match.as_ref().is_some_and(|etag| event["@odata.etag"] != *etag) => {
                error(412, "ErrorIrresolvableConflict")
            }
            ("GET", [.., "instances"], Some(series)) => self.listing(Self::view([&series], call), call),
            ("GET", _, Some(event)) if call.query.contains_key("$expand") => (200, shown(&event, &call.user).unwrap()),
            ("PATCH", _, Some(event)) => self.patch(event, call),
            ("DELETE", _, Some(event)) => (self.store(&event, true), (204, Value::Null)).1,
            ("POST", [.., action], Some(mut event)) => {
                let guests = event["attendees"].as_array_mut().unwrap().iter_mut();
                let response = format!("{}ed", action.trim_end_matches('e'));
                guests
                    .filter(|one| one["emailAddress"]["address"] == call.user)
                    .for_each(|own| own["status"]["response"] = response.clone().into());
                (self.store(&event, false), (202, Value::Null)).1
            }
            _ => error(404, "ErrorItemNotFound"),
        }
    }
}
