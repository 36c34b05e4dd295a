//! A CalDAV server on loopback that can be told to misbehave.
//!
//! Like many real ones it expands no series, finds nothing by UID, and spells what it stores in its own way.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::{Arc, Mutex, MutexGuard},
};

use axum::{
    Router,
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri},
    response::{IntoResponse, Response},
};

/// What to do with the next write.
#[derive(Clone, Copy)]
pub enum Fault {
    None,
    /// Answer with this status, and store nothing.
    Refuse(u16),
    /// Answer 403, naming this precondition.
    Forbid(&'static str),
    /// Store it, with this `SCHEDULE-STATUS` on each guest.
    Deliver(&'static str),
    /// Store it, but answer with this status.
    StoreAndAnswer(u16),
    /// Store it, and never answer.
    StoreAndStall,
    /// Store it, and answer nothing from then on but 503.
    StoreAndGoDown,
    /// Neither store nor answer.
    Stall,
    /// Let another client rename the event just before.
    Race,
}

#[derive(Default)]
pub struct Script {
    /// Each resource's version and text, by path.
    pub stored: BTreeMap<String, (usize, String)>,
    pub faults: VecDeque<Fault>,
    /// Each request's method and `Authorization`.
    pub requests: Vec<(Method, String)>,
    pub schedules: bool,
    pub hides_etags: bool,
    pub is_down: bool,
    /// XML to put in every answer to a query, and in the list of calendars.
    pub extra: String,
    /// Where `/.well-known/caldav` leads, if not to this server.
    pub elsewhere: Option<String>,
    /// Takes only Digest, as Baikal does.
    pub wants_digest: bool,
    /// Marks its second address as the preferred one, as iCloud may.
    pub prefers_alias: bool,
    /// The names of deleted events, which Nextcloud then refuses. Unset, there is no trash bin.
    pub trash: Option<Vec<String>>,
}

pub struct Server {
    pub url: String,
    script: Arc<Mutex<Script>>,
}

impl Server {
    pub async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = Self { url: format!("http://{}", listener.local_addr().unwrap()), script: Arc::default() };
        tokio::spawn(
            axum::serve(listener, Router::new().fallback(serve).with_state(server.script.clone())).into_future(),
        );
        server
    }

    pub fn script(&self) -> MutexGuard<'_, Script> {
        self.script.lock().unwrap()
    }

    pub fn count(&self, method: Method) -> usize {
        self.script().requests.iter().filter(|(own, _)| *own == method).count()
    }
}

async fn serve(
    State(script): State<Arc<Mutex<Script>>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> Response {
    let answer = script.lock().unwrap().answer(&method, uri.path(), &headers, body);
    match answer {
        Some(answer) => answer,
        None => std::future::pending().await,
    }
}

const CHALLENGE: &str = r#"Digest realm="dav", qop="auth", nonce="n0", opaque="o", algorithm=SHA-256"#;

/// Whether an `Authorization` answers the challenge for the user `me` and the password `secret` (RFC 7616, 3.4.1).
fn is_proven(method: &Method, path: &str, authorization: &str) -> bool {
    let hash = |text: String| hex::encode(<sha2::Sha256 as sha2::Digest>::digest(text));
    let field = |name: &str| {
        authorization.split(", ").find_map(|field| field.strip_prefix(name)).unwrap_or_default().trim_matches('"')
    };
    let [user, request] = ["me:dav:secret".to_owned(), format!("{method}:{path}")].map(hash);
    field("response=") == hash(format!("{user}:n0:{}:{}:auth:{request}", field("nc="), field("cnonce=")))
}

fn status(code: u16) -> Option<Response> {
    Some(StatusCode::from_u16(code).unwrap().into_response())
}

fn multistatus(entries: impl IntoIterator<Item = (String, String)>) -> Option<Response> {
    listing(entries, "")
}

fn listing(entries: impl IntoIterator<Item = (String, String)>, extra: &str) -> Option<Response> {
    let entry = |(href, props)| {
        let found = format!("<propstat><prop>{props}</prop><status>HTTP/1.1 200 OK</status></propstat>");
        format!("<response><href>{href}</href>{found}</response>")
    };
    let entries = entries.into_iter().map(entry).collect::<String>() + extra;
    let body = format!("<multistatus xmlns='DAV:' xmlns:C='urn:ietf:params:xml:ns:caldav'>{entries}</multistatus>");
    Some((StatusCode::MULTI_STATUS, body).into_response())
}

impl Script {
    fn answer(&mut self, method: &Method, path: &str, headers: &HeaderMap, body: String) -> Option<Response> {
        let header = |name| headers.get(name).map(|value| value.to_str().unwrap().to_owned());
        self.requests.push((method.clone(), header("authorization").unwrap_or_default()));
        let principal = "<current-user-principal><href>/dav/me/</href></current-user-principal>";
        let calendar = |name: &str, kind: &str| {
            let kinds = format!(
                "<C:supported-calendar-component-set><C:comp name='{kind}'/></C:supported-calendar-component-set>"
            );
            let props = format!(
                "{principal}<resourcetype><C:calendar/></resourcetype><displayname>{name}</displayname>{kinds}"
            );
            (format!("/home/{}/", name.to_lowercase()), props)
        };
        let etag = |version: usize| format!("<getetag>\"{version}\"</getetag>");
        match (method.as_str(), path) {
            _ if self.is_down => status(503),
            _ if header("authorization").is_none() => status(401),
            _ if self.wants_digest && !is_proven(method, path, &header("authorization").unwrap()) => {
                Some((StatusCode::UNAUTHORIZED, [("www-authenticate", CHALLENGE)]).into_response())
            }
            ("PUT" | "DELETE", _)
                if self.trash.iter().flatten().any(|name| name == path)
                    && header("x-nc-caldav-no-trashbin").is_none() =>
            {
                Some(
                    (
                        StatusCode::FORBIDDEN,
                        "<s:message>A calendar object with that URI is in the trashbin</s:message>",
                    )
                        .into_response(),
                )
            }
            ("PROPFIND", "/.well-known/caldav") => Some(
                (StatusCode::MOVED_PERMANENTLY, [("location", self.elsewhere.as_deref().unwrap_or("/dav/"))])
                    .into_response(),
            ),
            ("PROPFIND", "/dav/") => multistatus([(path.into(), principal.into())]),
            ("PROPFIND", "/dav/me/") => multistatus([(
                path.into(),
                "<C:calendar-home-set><href>/home/</href></C:calendar-home-set><C:calendar-user-address-set>\
                 <href>/dav/me/</href><href>mailto:account@example.org</href>\
                 <href>mailto:alias@example.org</href></C:calendar-user-address-set>"
                    .replace(
                        ">mailto:alias",
                        if self.prefers_alias { " preferred='1'>mailto:alias" } else { ">mailto:alias" },
                    ),
            )]),
            ("PROPFIND", "/home/") => listing(
                [calendar("Work", "VEVENT"), calendar("Family", "VEVENT"), calendar("Chores", "VTODO")],
                &self.extra,
            ),
            ("PROPFIND", "/home/work/") => multistatus([calendar("Work", "VEVENT")]),
            ("PROPFIND", _) if self.stored.contains_key(path) => {
                multistatus([(path.into(), etag(self.stored[path].0))])
            }
            ("OPTIONS", _) => {
                Some([("dav", if self.schedules { "1, calendar-auto-schedule" } else { "1" })].into_response())
            }
            ("REPORT", _) if body.contains("\"UID\"") || body.contains("expand") => status(412),
            ("REPORT", _) => {
                let events = self.stored.iter().map(|(href, (version, text))| {
                    (href.clone(), format!("{}<C:calendar-data><![CDATA[{text}]]></C:calendar-data>", etag(*version)))
                });
                listing(events.chain([(path.into(), etag(0))]), &self.extra)
            }
            ("GET", _) if self.stored.contains_key(path) => {
                let (version, text) = self.stored[path].clone();
                Some(
                    ([(if self.hides_etags { "x-etag" } else { "etag" }, format!("\"{version}\""))], text)
                        .into_response(),
                )
            }
            ("PUT" | "DELETE", _) => self.write(path, header("if-match"), header("if-none-match"), body),
            _ => status(404),
        }
    }

    fn write(
        &mut self,
        path: &str,
        if_match: Option<String>,
        if_none_match: Option<String>,
        mut body: String,
    ) -> Option<Response> {
        let (fault, version) = (self.faults.pop_front().unwrap_or(Fault::None), self.requests.len());
        match fault {
            Fault::Refuse(code) => return status(code),
            Fault::Forbid(rule) => {
                let error = format!("<error xmlns='DAV:'><{rule} xmlns='urn:ietf:params:xml:ns:caldav'/></error>");
                return Some((StatusCode::FORBIDDEN, error).into_response());
            }
            Fault::Deliver(code) => body = body.replace("ATTENDEE;", &format!("ATTENDEE;SCHEDULE-STATUS={code};")),
            Fault::Stall => return None,
            Fault::Race => {
                _ = self
                    .stored
                    .insert(path.into(), (version, self.stored[path].1.replace("SUMMARY:", "SUMMARY:Their ")))
            }
            _ => {}
        }
        let old = self.stored.get(path);
        if old.map_or(if_none_match.is_none(), |(version, _)| if_match != Some(format!("\"{version}\""))) {
            return status(412);
        }
        let sequence = |text: &str| text.lines().find_map(|line| line.strip_prefix("SEQUENCE:")?.parse::<u32>().ok());
        if body.is_empty() {
            self.stored.remove(path);
            self.trash.iter_mut().for_each(|trash| trash.push(path.into()));
        } else if old.is_some_and(|(_, old)| sequence(old) > sequence(&body)) {
            return status(409);
        } else {
            let class = if body.contains("CLASS:PRIVATE") { "" } else { "CLASS:PUBLIC\r\n" };
            let respelled =
                body.replace("CLASS:PUBLIC\r\n", "").replace("BEGIN:VEVENT\r\n", &format!("BEGIN:VEVENT\r\n{class}"));
            self.stored.insert(path.into(), (version, respelled));
        }
        self.is_down = matches!(fault, Fault::StoreAndGoDown);
        match fault {
            Fault::StoreAndStall | Fault::StoreAndGoDown => None,
            Fault::StoreAndAnswer(code) => status(code),
            _ => status(204),
        }
    }
}
