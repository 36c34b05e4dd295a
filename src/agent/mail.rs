//! Invitations, updates, cancellations and answers by mail, for calendars whose server sends none.

use std::collections::BTreeSet;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::{Request, random_name};
use crate::{
    Language, Result,
    action::Response,
    calendar::{Letter, Method, Snapshot, Write},
    handlers::{Audience, plain},
    language::say,
};

/// One message for one person (RFC 6047).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mail {
    /// Names it, and is the same in each try.
    pub id: String,
    /// Whose change it tells of.
    pub user: String,
    /// The sender's address.
    pub from: String,
    /// The sender's name.
    pub name: Option<String>,
    /// The reader's address.
    pub to: String,
    /// One line.
    pub subject: String,
    /// The message for a person.
    pub text: String,
    /// The `METHOD` of `ics`.
    pub method: String,
    /// The message for a calendar.
    pub ics: String,
    /// The user whose calendar it goes into, in place of a mail server.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) teammate: Option<String>,
}

/// What came of handing over a mail.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sent {
    /// The server took it.
    Accepted,
    /// The server will never take it, for this reason. That becomes an escalation.
    Refused(String),
}

/// Sends mail.
#[async_trait]
pub trait Mailer: Send + Sync {
    /// Called until it gives an answer, with ten seconds for each try. A crash can repeat a success.
    async fn send(&self, mail: &Mail) -> Result<Sent>;
}

/// The mail that some writes call for.
#[derive(Default)]
pub(super) struct Post {
    pub mail: Vec<Mail>,
    /// What goes to which addresses, such as "an invitation to bo@example.org".
    parts: Vec<String>,
    /// The names of the teammates who are told.
    teammates: BTreeSet<String>,
    language: Language,
}

impl Post {
    pub fn of(writes: &[Write], snapshot: &Snapshot, request: &Request) -> Result<Self> {
        let mut post = Self { language: request.context.language, ..Self::default() };
        for letter in snapshot.letters(writes, request.context.now)? {
            let Letter { method, from, to, is_update, event, comment, ics } = letter;
            let (kind, heading) = match (method, is_update, event.answer) {
                (Method::Request, false, _) => ("invitation", "Invitation"),
                (Method::Request, ..) => ("update", "Updated invitation"),
                (Method::Cancel, ..) => ("cancellation", "Cancelled"),
                (Method::Counter, ..) => ("proposal", "New time proposed"),
                (_, _, Some(Response::Accepted)) => ("answer", "Accepted"),
                (_, _, Some(Response::Tentative)) => ("answer", "Tentative"),
                (_, _, Some(Response::Declined)) => ("answer", "Declined"),
                (_, _, None) => ("answer", "Answer withdrawn"),
            };
            // The reader's language is not known.
            let audience = Audience { zone: &request.context.zone, language: Language::ENGLISH };
            let when = format!("{heading}: {}.", audience.event(&event));
            let details = [comment, event.location, event.link, event.notes].into_iter().flatten();
            let text = [when].into_iter().chain(details).collect::<Vec<_>>().join("\n\n");
            let teammate = |to: &str| snapshot.teammate_at(to);
            let (inside, outside): (Vec<_>, Vec<_>) = to
                .into_iter()
                .filter(|to| teammate(to).is_some() || snapshot.can_mail_between(&from, to))
                .partition(|to| teammate(to).is_some());
            post.parts.extend(
                (!outside.is_empty())
                    .then(|| say!(post.language, mail_to, kind, addresses = plain(&outside.join(", ")))),
            );
            // An invitation has its own sentence.
            post.teammates
                .extend(inside.iter().filter(|_| is_update).filter_map(|to| Some(plain(teammate(to)?.person.label()))));
            post.mail.extend(inside.into_iter().chain(outside).map(|to| Mail {
                teammate: teammate(&to).and_then(|member| member.user.clone()),
                id: random_name(),
                user: request.user.clone(),
                from: from.clone(),
                name: request.name.as_deref().map(plain),
                to,
                subject: format!("{heading}: {}", plain(&event.title)),
                text: text.clone(),
                method: method.keyword(),
                ics: ics.clone(),
            }));
        }
        post.parts.dedup();
        Ok(post)
    }

    /// The sentence that asks for consent.
    pub fn caution(&self) -> Option<String> {
        (!self.parts.is_empty()).then(|| say!(self.language, will_mail, parts = self.parts.join("; ")))
    }

    /// What follows the report of the writes.
    pub fn report(&self) -> String {
        let told = (!self.teammates.is_empty())
            .then(|| say!(self.language, team_is_told, names = self.language.list(&self.teammates)));
        let queued =
            (!self.parts.is_empty()).then(|| say!(self.language, queued_for_mail, parts = self.parts.join("; ")));
        told.into_iter().chain(queued).map(|sentence| format!("\n{sentence}")).collect()
    }
}
