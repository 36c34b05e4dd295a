//! Putting an agent together.

use std::{sync::Arc, time::Duration};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::{Agent, EscalationHandler, Mailer, Request, Shared, custom::CustomActions, delivery::Courier, team::Team};
use crate::{
    Result,
    calendar::Colleague,
    model::{Limits, Model, Ollama},
    read::{Interpreter, Prompt, Reader},
    state::{State, Storage},
};

const CONVERSATION_LIFETIME: Duration = Duration::from_secs(30 * 60);

/// The choices that make an [`Agent`]. Each has a default.
#[derive(Default)]
#[must_use]
pub struct AgentBuilder {
    model: Option<Arc<dyn Model>>,
    reader: Reader,
    prompt: Prompt,
    storage: Storage,
    conversation_lifetime: Option<Duration>,
    escalation_handler: Option<Arc<dyn EscalationHandler>>,
    mailer: Option<Arc<dyn Mailer>>,
    team: Option<Team>,
    custom: CustomActions,
}

impl AgentBuilder {
    /// The Ollama model that reads commands unless another is given.
    pub const DEFAULT_MODEL: &str = "qwen3:4b-instruct";

    /// The model that reads commands.
    pub fn model(self, model: Arc<dyn Model>) -> Self {
        Self { model: Some(model), ..self }
    }

    /// Who reads commands: by default the built-in grammar, and the model where that declines.
    pub fn reader(self, reader: Reader) -> Self {
        Self { reader, ..self }
    }

    /// What the model is told, in place of the built-in instructions and examples.
    pub fn prompt(self, prompt: Prompt) -> Self {
        Self { prompt, ..self }
    }

    /// Where the journal, idempotency keys, conversations and escalations are kept: by default in memory.
    pub fn storage(self, storage: Storage) -> Self {
        Self { storage, ..self }
    }

    /// How long a silent conversation is remembered: by default 30 minutes, and at most a week.
    pub fn conversation_lifetime(self, lifetime: Duration) -> Self {
        Self { conversation_lifetime: Some(lifetime), ..self }
    }

    /// Who is told of escalations, such as a [`Webhook`](super::Webhook). Without one they wait to be listed.
    pub fn escalation_handler(self, handler: Arc<dyn EscalationHandler>) -> Self {
        Self { escalation_handler: Some(handler), ..self }
    }

    /// Who sends invitations and answers where the calendar's server does not, such as [`Smtp`](super::Smtp).
    /// Without one, none are sent.
    pub fn mailer(self, mailer: Arc<dyn Mailer>) -> Self {
        Self { mailer: Some(mailer), ..self }
    }

    /// The users who can see when each other are busy, name each other by id, and invite each other: each is a
    /// [`Colleague::teammate`]. It is called for every request, so it should keep its list.
    pub fn team(self, members: impl Fn() -> Arc<[Colleague]> + Send + Sync + 'static) -> Self {
        Self { team: Some(Box::new(members)), ..self }
    }

    /// Registers an action of your own. The model is shown the schema and comments of `Input`, and the handler
    /// returns the reply for the user. It is not called in a dry run.
    ///
    /// ```
    /// # use calagent::{Agent, Request, calendar::MemoryCalendar, when::Zone};
    /// /// Order coffee to a room.
    /// #[derive(serde::Deserialize, schemars::JsonSchema)]
    /// struct OrderCoffee {
    ///     room: String,
    /// }
    ///
    /// # #[tokio::main] async fn main() -> calagent::Result<()> {
    /// let agent = Agent::builder()
    ///     .action("order_coffee", async |order: OrderCoffee, _request| Ok(format!("Coffee to {}.", order.room)))
    ///     .build()?;
    /// # let request = Request::new(std::sync::Arc::new(MemoryCalendar::default()), chrono::Utc::now(), Zone::UTC);
    /// let reply = r#"{"action": "order_coffee", "input": {"room": "B2"}}"#;
    /// assert_eq!(agent.apply_reply(&request, reply, None).await.message, "Coffee to B2.");
    /// # Ok(()) }
    /// ```
    pub fn action<Input, Reply>(
        mut self,
        name: &str,
        handler: impl Fn(Input, Request) -> Reply + Send + Sync + 'static,
    ) -> Self
    where
        Input: DeserializeOwned + JsonSchema,
        Reply: Future<Output = Result<String>> + Send + 'static,
    {
        self.custom.register(name, handler);
        self
    }

    /// The agent. Building one does no I/O.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Usage`](crate::ErrorKind::Usage) if two actions have one name.
    pub fn build(self) -> Result<Agent> {
        let specs = self.custom.specs()?;
        let model = match self.model {
            Some(model) => model,
            None => Arc::new(Ollama::new("", Self::DEFAULT_MODEL, Limits::default())?),
        };
        Ok(Agent(Arc::new(Shared {
            interpreter: Interpreter::new(model.clone(), specs).prompt(self.prompt),
            model,
            reader: self.reader,
            custom: self.custom,
            state: State::new(self.storage),
            conversation_lifetime: self.conversation_lifetime.unwrap_or(CONVERSATION_LIFETIME),
            keys: Default::default(),
            sweeper: Default::default(),
            team: self.team,
            courier: Courier::new(self.escalation_handler, self.mailer),
        })))
    }
}
