//! WebDAV's request bodies and multi-status answers (RFC 4918; RFC 4791, 7.8).

use std::collections::HashSet;

use reqwest::StatusCode;
use roxmltree::{Document, Node, ParsingOptions};

use crate::{
    Error, ErrorKind, Result,
    calendar::{
        ical::time::Time,
        store::http::{Answer, shown, too_large},
    },
    when::Window,
};

/// Elements and pieces of text in one answer. An event takes 11 to 25.
const MAX_NODES: u32 = 3_000_000;
/// Resources in one answer.
const MAX_ENTRIES: usize = 300_000;
/// Declarations of namespaces in one answer, times their different prefixes.
const MAX_SCOPES: usize = 50_000_000;
/// The most characters of an element's name that a message repeats.
const MAX_NAME: usize = 60;

/// Asks for all that discovery needs to know of a collection or principal.
pub const DESCRIBE: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<d:propfind xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"><d:prop>
<d:resourcetype/><d:displayname/><d:getetag/><d:current-user-principal/><d:supported-report-set/>
<c:calendar-home-set/><c:schedule-outbox-URL/>
<c:calendar-user-address-set/><c:supported-calendar-component-set/>
</d:prop></d:propfind>"#;

/// Narrows a [`query`] to events with guests.
pub const WITH_GUESTS: &str = r#"<c:prop-filter name="ATTENDEE"/>"#;

/// Asks for the events that touch `window`, whole: many servers cannot expand a series, so none is asked to.
pub fn query(window: &Window, filter: &str) -> String {
    let [start, end] = [window.start, window.end].map(|instant| Time::utc(instant).value());
    format!(
        r#"<?xml version="1.0" encoding="utf-8"?>
<c:calendar-query xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav">
<d:prop><d:getetag/><c:calendar-data/></d:prop>
<c:filter><c:comp-filter name="VCALENDAR"><c:comp-filter name="VEVENT">
<c:time-range start="{start}" end="{end}"/>{filter}
</c:comp-filter></c:comp-filter></c:filter>
</c:calendar-query>"#
    )
}

/// Asks for the resources that have changed since `token`, or for all (RFC 6578).
pub fn changes(token: &str) -> String {
    let token = token.replace('&', "&amp;").replace('<', "&lt;");
    format!(
        r#"<?xml version="1.0" encoding="utf-8"?>
<d:sync-collection xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav">
<d:sync-token>{token}</d:sync-token><d:sync-level>1</d:sync-level><d:prop><d:getetag/><c:calendar-data/></d:prop>
</d:sync-collection>"#
    )
}

/// Asks for these resources, whose paths are percent-encoded.
pub fn several<'a>(paths: impl Iterator<Item = &'a String>) -> String {
    let hrefs: String = paths.map(|path| format!("<d:href>{}</d:href>", path.replace('&', "&amp;"))).collect();
    format!(
        r#"<?xml version="1.0" encoding="utf-8"?>
<c:calendar-multiget xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav">
<d:prop><d:getetag/><c:calendar-data/></d:prop>{hrefs}</c:calendar-multiget>"#
    )
}

/// What a server says of one resource.
#[derive(Debug, Clone, Default)]
pub struct Entry {
    /// Where it is.
    pub href: String,
    /// The status with which the server holds it back.
    pub failure: Option<StatusCode>,
    /// Its version.
    pub etag: Option<String>,
    /// Its iCalendar text.
    pub data: Option<String>,
    /// Its display name.
    pub name: Option<String>,
    /// Whether it is a calendar that takes events.
    pub is_calendar: bool,
    /// The account's principal.
    pub principal: Option<String>,
    /// The collections that hold a principal's calendars.
    pub homes: Vec<String>,
    /// Where a principal asks for other people's busy times.
    pub outbox: Option<String>,
    /// A principal's URIs, the preferred one first.
    pub addresses: Vec<String>,
    /// Whether it can tell what has changed in it.
    pub syncs: bool,
}

/// The entries of a multi-status answer.
pub fn entries(answer: &Answer) -> Result<Vec<Entry>> {
    Ok(entries_and_token(answer)?.0)
}

/// The same, with its sync token.
pub fn entries_and_token(answer: &Answer) -> Result<(Vec<Entry>, Option<String>)> {
    if answer.status != StatusCode::MULTI_STATUS {
        return Err(answer.refusal(ErrorKind::CalendarUnreadable));
    }
    let body = String::from_utf8_lossy(&answer.body);
    let document = parse(&body, answer)?;
    if document.root_element().tag_name().name() != "multistatus" {
        return Err(unusable(answer, "it is not WebDAV"));
    }
    let responses = || children(document.root_element(), "response");
    if responses().count() > MAX_ENTRIES {
        return Err(too_large(&answer.url, "300,000 resources"));
    }
    // A list with events missing would make busy time look free.
    let mut statuses = responses().flat_map(|response| children(response, "status")).filter_map(text);
    if let Some(status) = statuses.find(|status| status.contains(" 5")) {
        return Err(unusable(answer, &format!("part of it is missing ({status:?}); ask about fewer days")));
    }
    Ok((responses().map(entry).collect(), children(document.root_element(), "sync-token").find_map(text)))
}

/// Each recipient for whom a scheduling request succeeded, with the iCalendar text (RFC 6638, 10.2).
pub fn schedule_responses(answer: &Answer) -> Result<Vec<(String, String)>> {
    if answer.status != StatusCode::OK {
        return Err(answer.refusal(ErrorKind::CalendarUnreadable));
    }
    let body = String::from_utf8_lossy(&answer.body);
    let document = parse(&body, answer)?;
    let read = |response| {
        children(response, "request-status").find_map(text).filter(|status| status.starts_with("2."))?;
        let recipient =
            children(response, "recipient").flat_map(|recipient| children(recipient, "href")).find_map(text);
        recipient.zip(children(response, "calendar-data").find_map(text))
    };
    Ok(children(document.root_element(), "response").filter_map(read).collect())
}

/// The name of the precondition that a refusal gives as its cause (RFC 4918, 16).
pub fn broken_rule(answer: &Answer) -> Option<String> {
    let body = String::from_utf8_lossy(&answer.body);
    let document = parse(&body, answer).ok()?;
    let error = Some(document.root_element()).filter(|root| root.tag_name().name() == "error")?;
    let is_standard =
        |node: &Node| matches!(node.tag_name().namespace(), Some("DAV:" | "urn:ietf:params:xml:ns:caldav"));
    Some(error.children().find(is_standard)?.tag_name().name().chars().take(MAX_NAME).collect())
}

fn parse<'a>(body: &'a str, answer: &Answer) -> Result<Document<'a>> {
    check_cost(body, answer)?;
    let options = ParsingOptions { nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(body.trim_start(), options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => too_large(&answer.url, "3,000,000 XML nodes"),
        error => unusable(answer, &error.to_string()),
    })
}

/// Refuses what would take the parser too much memory before it counts nodes.
fn check_cost(body: &str, answer: &Answer) -> Result<()> {
    // It sets room aside for an attribute at each of these.
    if memchr::memchr_iter(b'=', body.as_bytes()).count() > MAX_NODES as usize {
        return Err(too_large(&answer.url, "3,000,000 attributes and parameters"));
    }
    // Each element that declares a namespace gets a list of all that are in scope.
    let mut prefixes = HashSet::new();
    for (count, at) in (1..).zip(memchr::memmem::find_iter(body.as_bytes(), b"xmlns")) {
        let name = &body.as_bytes()[at..body.len().min(at + MAX_NAME)];
        let prefix = name.iter().position(|&byte| byte == b'=').map(|end| &name[..end]);
        // One too long to see the end of may be any.
        prefixes.insert(prefix.ok_or(at));
        if count * prefixes.len() > MAX_SCOPES {
            return Err(too_large(&answer.url, "the limit on XML namespaces"));
        }
    }
    Ok(())
}

fn unusable(answer: &Answer, cause: &str) -> Error {
    Error::new(ErrorKind::CalendarUnreadable, format!("the answer from {} cannot be used: {cause}", shown(&answer.url)))
}

fn entry(response: Node) -> Entry {
    let found = |propstat: &Node| failure(*propstat).is_none();
    // A resource that merely lacks the properties has 404 for them.
    let mut withheld = children(response, "propstat").filter_map(failure).filter(|&code| code != StatusCode::NOT_FOUND);
    let withheld = withheld.next().filter(|_| !children(response, "propstat").any(|propstat| found(&propstat)));
    let property = |name| {
        let props = children(response, "propstat").filter(found).flat_map(|propstat| children(propstat, "prop"));
        props.into_iter().find_map(|prop| children(prop, name).next())
    };
    let inside = |name, child| property(name).into_iter().flat_map(move |property| children(property, child));
    let hrefs = |name| inside(name, "href").filter_map(text);
    let kinds: Vec<_> =
        inside("supported-calendar-component-set", "comp").filter_map(|kind| kind.attribute("name")).collect();
    let mut addresses: Vec<_> = inside("calendar-user-address-set", "href").collect();
    addresses.sort_by_key(|href| href.attribute("preferred") != Some("1"));
    Entry {
        href: children(response, "href").find_map(text).unwrap_or_default(),
        failure: failure(response).or(withheld),
        etag: property("getetag").and_then(text),
        data: property("calendar-data").and_then(text),
        name: property("displayname").and_then(text),
        is_calendar: inside("resourcetype", "calendar").next().is_some()
            && (kinds.is_empty() || kinds.contains(&"VEVENT")),
        principal: hrefs("current-user-principal").next(),
        homes: hrefs("calendar-home-set").collect(),
        outbox: hrefs("schedule-outbox-URL").next(),
        addresses: addresses.into_iter().filter_map(text).collect(),
        syncs: property("supported-report-set")
            .is_some_and(|set| set.descendants().any(|node| node.tag_name().name() == "sync-collection")),
    }
}

/// The status of a response or of some of its properties, unless it is a success.
fn failure(node: Node) -> Option<StatusCode> {
    let line = children(node, "status").find_map(text)?;
    let code = line.split_whitespace().find_map(|word| word.parse().ok()).unwrap_or(StatusCode::BAD_GATEWAY);
    (!code.is_success()).then_some(code)
}

fn children<'a, 'text>(node: Node<'a, 'text>, name: &'static str) -> impl Iterator<Item = Node<'a, 'text>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

fn text(node: Node) -> Option<String> {
    node.text().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
}
