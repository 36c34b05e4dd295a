//! An event of Google's Calendar API, version 3.

use chrono::{DateTime, FixedOffset, NaiveDate};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::NAME;
use crate::{
    Result,
    action::Response,
    calendar::{
        Person,
        ical::{text, text::digest, time::Time, timing::listed},
        store::account::{
            entry::{Entry, Guest, cannot_hold, time_in, zone_name},
            provider::{Fields, object},
            whole::{Item, Start, with_clocks},
        },
    },
    when::{Window, Zone},
};

/// The private property with the UID that calagent gave an event.
pub const UID: &str = "calagentUid";
/// What a new event takes over from the one that it stands in for. Google asks that no conference be used twice.
pub const EXTRAS: [&str; 5] =
    ["colorId", "attachments", "guestsCanInviteOthers", "guestsCanModify", "guestsCanSeeOtherGuests"];
const MOST_REMINDERS: usize = 5;
const EARLIEST_REMINDER: i64 = 4 * 7 * 24 * 60;
const ANSWERS: [(Response, &str); 3] =
    [(Response::Accepted, "accepted"), (Response::Tentative, "tentative"), (Response::Declined, "declined")];

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Event {
    pub id: String,
    pub etag: Option<String>,
    pub recurring_event_id: Option<String>,
    original_start_time: When,
    status: String,
    start: When,
    end: When,
    recurrence: Vec<String>,
    summary: String,
    description: String,
    location: String,
    visibility: String,
    transparency: String,
    event_type: String,
    hangout_link: Option<String>,
    organizer: Value,
    attendees: Vec<Value>,
    reminders: Value,
    extended_properties: Value,
    conference_data: Value,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct When {
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date_time: Option<DateTime<FixedOffset>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_zone: Option<String>,
}

impl When {
    fn instant(&self) -> Option<Start> {
        self.date.map(|day| Time::day(day).instant).or(self.date_time.map(|time| time.to_utc()))
    }

    fn time(&self) -> Option<Time> {
        let zone = self.time_zone.as_ref().and_then(|name| name.parse().ok());
        self.date.map(Time::day).or(self.date_time.map(|time| time_in(time.to_utc(), zone)))
    }

    fn of(time: &Time, repeats: bool) -> Result<Self> {
        if time.is_date() {
            return Ok(Self { date: Some(time.wall.date()), ..Self::default() });
        }
        let name = zone_name(time, repeats, NAME)?;
        let shown = name.parse::<Zone>()?.show(time.instant);
        Ok(Self { date: None, date_time: Some(shown), time_zone: Some(name.into()) })
    }
}

/// What the id of an event with this UID begins with. An id is in base32hex, and can never be used again.
pub fn id_for(uid: &str) -> String {
    digest(uid.as_bytes())
}

impl Event {
    pub fn is_cancelled(&self) -> bool {
        self.status == "cancelled"
    }

    /// False for a single event that lies outside `window`.
    pub fn may_touch(&self, window: &Window) -> bool {
        let is_single = self.recurrence.is_empty() && self.recurring_event_id.is_none();
        !is_single
            || self.start.instant().is_some_and(|start| start <= window.end)
                && self.end.instant().is_some_and(|end| window.start <= end)
    }

    pub fn original_start(&self) -> Option<Start> {
        self.original_start_time.instant()
    }

    /// A copy that is made in Google's app has our property too, but not our id.
    pub fn uid(&self) -> &str {
        let series = self.recurring_event_id.as_ref().unwrap_or(&self.id);
        let own = self.extended_properties["private"][UID].as_str().filter(|uid| series.starts_with(&id_for(uid)));
        own.or(self.rest.get("iCalUID").and_then(Value::as_str)).unwrap_or(series)
    }

    /// The starts that its own `EXDATE`s leave out.
    pub fn exclusions(&self) -> Vec<Start> {
        let Some(start) = self.start.time().filter(|_| !self.recurrence.is_empty()) else { return Vec::new() };
        let lines = self.recurrence.join("\r\n");
        let lists = text::lines(lines.as_bytes()).map(|line| line.property()).filter(|line| line.is("EXDATE"));
        with_clocks(|clocks| {
            let dates = lists.flat_map(|list| listed(&list, clocks, Some(&start)).unwrap_or_default());
            dates.map(|(date, _)| start.align(&date, clocks).instant).collect()
        })
    }

    /// None if it has no time, as after it is cancelled.
    pub fn item(&self, user: &str) -> Option<Item> {
        let text = |value: &Value| value.as_str().map(String::from);
        let person = |one: &Value| Person {
            name: text(&one["displayName"]),
            address: if one["self"] == true { Some(user.into()) } else { text(&one["email"]) },
        };
        let guest = |one: &Value| Guest {
            person: person(one),
            optional: one["optional"] == true,
            answer: ANSWERS.iter().find(|(_, word)| one["responseStatus"] == *word).map(|&(answer, _)| answer),
            comment: text(&one["comment"]),
        };
        let mut ways = self.conference_data["entryPoints"].as_array().into_iter().flatten();
        let conference = self
            .hangout_link
            .clone()
            .or(ways.find(|way| way["entryPointType"] == "video").and_then(|way| text(&way["uri"])));
        let overrides = self.reminders["overrides"].as_array().into_iter().flatten();
        let mut reminders: Vec<_> = overrides
            .filter_map(|reminder| reminder["minutes"].as_i64())
            .filter(|minutes| (0..=EARLIEST_REMINDER).contains(minutes))
            .collect();
        reminders.sort_unstable();
        reminders.dedup();
        let mut entry = Entry {
            rules: self
                .recurrence
                .iter()
                .filter(|line| !line.to_ascii_uppercase().starts_with("EXDATE"))
                .cloned()
                .collect(),
            title: self.summary.clone(),
            place: self.location.clone(),
            private: matches!(&*self.visibility, "private" | "confidential"),
            free: self.transparency == "transparent" || matches!(&*self.event_type, "workingLocation" | "birthday"),
            tentative: self.status == "tentative",
            reminders,
            organizer: self.organizer.is_object().then(|| person(&self.organizer)),
            guests: self.attendees.iter().map(guest).collect(),
            kept: self.rest.clone(),
            ..Entry::at(self.start.time()?, self.end.time()?)
        };
        entry.kept = entry.kept_of(&EXTRAS);
        if self.reminders["useDefault"] == false {
            entry
                .kept
                .insert("reminders".into(), self.reminders["overrides"].as_array().cloned().unwrap_or_default().into());
        }
        let entry = entry.described(&self.description, conference.as_deref());
        Some(Item {
            id: self.id.clone(),
            version: self.etag.clone(),
            entry,
            conference,
            attendees: self.attendees.clone(),
        })
    }
}

/// The guest as Google has them.
fn known<'a>(guest: &Guest, old: Option<&'a Item>) -> Option<&'a Value> {
    let (old, address) = (old?, guest.person.address.as_ref()?);
    old.entry.guests.iter().zip(&old.attendees).find_map(|(own, raw)| own.is_at(address).then_some(raw))
}

pub fn fields(entry: &Entry, old: Option<&Item>) -> Result<Fields> {
    if entry.reminders.len() > MOST_REMINDERS || entry.reminders.iter().any(|&minutes| minutes > EARLIEST_REMINDER) {
        return Err(cannot_hold(NAME, "over five reminders, or one over four weeks ahead"));
    }
    let attendee = |guest: &Guest| {
        let mut one = known(guest, old).cloned().unwrap_or_else(|| json!({"email": guest.person.address}));
        if let Some(name) = guest.person.name.as_deref().filter(|_| one.get("displayName").is_none()) {
            one["displayName"] = name.into();
        }
        one["optional"] = guest.optional.into();
        one
    };
    // An event that has no reminders of its own has the calendar's. One that is sent by mail stays so.
    let own = entry.kept.get("reminders").and_then(Value::as_array);
    let reminder = |&minutes: &i64| {
        let old = own.into_iter().flatten().filter(|old| old["minutes"] == minutes);
        let methods: Vec<_> = old.map(|old| if old["method"] == "email" { "email" } else { "popup" }).collect();
        let methods = if methods.is_empty() { vec!["popup"] } else { methods };
        methods.into_iter().map(move |method| json!({"method": method, "minutes": minutes}))
    };
    let overrides: Vec<_> = entry.reminders.iter().flat_map(reminder).collect();
    let repeats = !entry.rules.is_empty();
    let mut fields = object(json!({
        "summary": entry.title,
        "description": entry.description(old.and_then(|item| item.conference.as_deref())),
        "location": entry.place,
        "start": When::of(&entry.start, repeats)?,
        "end": When::of(&entry.end, repeats)?,
        "status": if entry.tentative { "tentative" } else { "confirmed" },
        "visibility": if entry.private { "private" } else { "default" },
        "transparency": if entry.free { "transparent" } else { "opaque" },
        "attendees": entry.guests.iter().map(attendee).collect::<Vec<_>>(),
        "reminders": {"useDefault": own.is_none() && overrides.is_empty(), "overrides": overrides},
    }));
    if repeats {
        fields.insert("recurrence".into(), entry.rules.clone().into());
    }
    Ok(fields)
}

/// The guests of `item`, with the answer of `user`.
pub fn answered(item: &Item, user: &Guest) -> Value {
    let word = ANSWERS.iter().find(|(answer, _)| Some(*answer) == user.answer).map_or("needsAction", |&(_, word)| word);
    let own = known(user, Some(item));
    let attendee = |one: &Value| {
        let mut new = one.clone();
        if Some(one) == own {
            (new["responseStatus"], new["comment"]) = (word.into(), user.comment.clone().into());
        }
        new
    };
    item.attendees.iter().map(attendee).collect()
}
