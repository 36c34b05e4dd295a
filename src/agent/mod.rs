//! The agent, which runs the pipeline from words to a changed calendar.

mod builder;
mod calendars;
mod colleagues;
mod confirm;
mod conversation;
mod custom;
mod delivery;
mod erase;
mod escalation;
mod flight;
mod import;
mod intent;
mod journal;
mod listing;
mod mail;
mod notice;
mod plan;
mod prepared;
mod preview;
mod receipt;
mod request;
mod research;
mod respond;
mod settle;
mod smtp;
mod team;
mod turn;
mod undo;
mod webhook;
mod write;

use std::{sync::Arc, time::Duration};

pub use builder::AgentBuilder;
use custom::CustomActions;
pub use delivery::{Deliveries, EscalationHandler};
pub use escalation::Escalation;
use intent::Input;
pub use journal::Entry;
pub use listing::Listing;
pub use mail::{Mail, Mailer, Sent};
pub use preview::Preview;
pub use request::Request;
#[cfg(feature = "http")]
pub(crate) use request::check_name;
pub use smtp::Smtp;
pub use webhook::Webhook;

use crate::{
    action::Action,
    model::Model,
    outcome::Outcome,
    read::{Interpreter, Reader},
    state::{NamedLocks, State},
};

/// Carries out commands on calendars, for any number of users. Clones share everything.
///
/// Its methods need a Tokio runtime. Those that return an [`Outcome`] report a failure in it, with a
/// [`kind`](Outcome::kind), so that there is always a reply to send. Dropping one's future never cuts a write short.
#[derive(Clone)]
pub struct Agent(Arc<Shared>);

struct Shared {
    model: Arc<dyn Model>,
    interpreter: Interpreter,
    reader: Reader,
    custom: CustomActions,
    state: State,
    conversation_lifetime: Duration,
    /// The idempotency keys at work in this process.
    keys: NamedLocks,
    sweeper: receipt::Sweeper,
    courier: delivery::Courier,
    team: Option<team::Team>,
}

impl Agent {
    /// An agent with the default model on this machine's Ollama, and its state in memory, until told otherwise.
    pub fn builder() -> AgentBuilder {
        AgentBuilder::default()
    }

    /// Carries out a command. In a conversation it may also be an answer, a yes or no, or "undo that".
    pub async fn run(&self, request: &Request, command: &str) -> Outcome {
        self.respond(request, Input::Command(command)).await
    }

    /// Carries out an action. Given the user's `words`, it does nothing that they do not support.
    pub async fn apply(&self, request: &Request, action: &Action, words: Option<&str>) -> Outcome {
        self.apply_reply(request, &serde_json::json!(action).to_string(), words).await
    }

    /// As [`Agent::apply`], for a model's raw reply or tool call, which is cleaned and validated first.
    pub async fn apply_reply(&self, request: &Request, reply: &str, words: Option<&str>) -> Outcome {
        self.respond(request, Input::Reply { reply, words }).await
    }

    /// Carries out an action that a server was sent. Empty `words` are none.
    #[cfg(any(feature = "http", feature = "mcp"))]
    pub(crate) async fn call(
        &self,
        request: &Request,
        action: &serde_json::Value,
        words: Option<&str>,
        caller: crate::read::Caller,
    ) -> Outcome {
        self.respond(request, Input::Call { action, words: words.filter(|words| !words.trim().is_empty()), caller })
            .await
    }

    /// Answers a question with one of its [`Outcome::choice_ids`], or says that it is no longer open.
    pub async fn choose(&self, request: &Request, choice: &str) -> Outcome {
        self.respond(request, Input::Choose(choice)).await
    }

    /// Adds or updates the events of an iCalendar text: an export, an invitation, an organizer's update or a guest's
    /// reply. It shows what would change, and waits for a yes.
    pub async fn import(&self, request: &Request, ics: &str) -> Outcome {
        self.respond(request, Input::Import(ics)).await
    }

    /// Applies the plan that [`Outcome::plan`] named, exactly as it was shown, or refuses.
    pub async fn confirm(&self, request: &Request, plan: &str) -> Outcome {
        self.respond(request, Input::Confirm(plan)).await
    }

    /// Takes back the [`Entry`] with this number, or else the user's last change to the request's calendar.
    ///
    /// In a conversation, "last" looks only at that conversation. It refuses if an event has changed since.
    pub async fn undo(&self, request: &Request, entry: Option<u32>) -> Outcome {
        self.respond(request, Input::Undo(entry)).await
    }
}

/// The machine's clock in milliseconds, for retries and housekeeping. What a command means never depends on it.
fn wall_clock() -> i64 {
    chrono::Utc::now().timestamp_millis()
}

/// A name of 48 random bits, short enough to type.
fn random_name() -> String {
    hex::encode(&uuid::Uuid::new_v4().as_bytes()[..6])
}
