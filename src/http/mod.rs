//! The HTTP server: a JSON API, its OpenAPI description, MCP, metrics and one page.
//!
//! ```no_run
//! use calagent::{Agent, Request, calendar, http::Server, when::Zone};
//!
//! # fn user_of(_token: &str) -> Option<String> { None }
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let server = Server::new(Agent::builder().build()?, |token| {
//!     let Some(user) = user_of(token) else { return Ok(None) };
//!     let calendar = calendar::open(&format!("{user}.ics"), &Default::default())?;
//!     Ok(Some(Request::new(calendar, chrono::Utc::now(), Zone::UTC).user(user)))
//! });
//! server.serve(tokio::net::TcpListener::bind("127.0.0.1:8765").await?, std::future::pending()).await;
//! # Ok(()) }
//! ```

mod connections;
mod extract;
mod guard;
mod input;
#[cfg(feature = "mcp")]
mod mcp;
mod metrics;
mod openapi;
mod page;
mod reply;
mod roster;
mod routes;

use std::{num::NonZeroU32, sync::Arc};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
pub use roster::{NewUser, Roster};
use tokio::net::TcpListener;

use crate::{Agent, Request, Result};

/// A user may spend this many seconds' worth of requests at once.
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(10).expect("not zero");

type Authenticate = Box<dyn Fn(&str) -> Result<Option<Request>> + Send + Sync>;

/// An agent behind HTTP.
#[must_use]
pub struct Server {
    agent: Agent,
    authenticate: Authenticate,
    roster: Option<Arc<dyn Roster>>,
    hosts: Vec<String>,
    limiter: DefaultKeyedRateLimiter<String>,
    metrics: metrics::Metrics,
}

impl Server {
    /// The requests a second that each user may keep up, unless [`Server::rate`] says otherwise.
    pub const DEFAULT_RATE: NonZeroU32 = NonZeroU32::new(1_000).expect("not zero");

    /// A server that asks `authenticate` for the user, calendar and clock behind each bearer token. `None` refuses
    /// the token. No request can name a calendar, and only an operator's another user.
    pub fn new(agent: Agent, authenticate: impl Fn(&str) -> Result<Option<Request>> + Send + Sync + 'static) -> Self {
        let (authenticate, limiter) = (Box::new(authenticate), limiter(Self::DEFAULT_RATE));
        Self { agent, authenticate, roster: None, hosts: Vec::new(), limiter, metrics: metrics::Metrics::new() }
    }

    /// The users whom an operator can add and act for.
    pub fn roster(self, roster: Arc<dyn Roster>) -> Self {
        Self { roster: Some(roster), ..self }
    }

    /// The roster, if this is its operator.
    fn roster_of(&self, request: &Request) -> Option<&dyn Roster> {
        self.roster.as_deref().filter(|roster| roster.is_operator(&request.user))
    }

    /// The host names that the server answers to, besides `localhost` and IP addresses.
    pub fn hosts(self, hosts: Vec<String>) -> Self {
        Self { hosts, ..self }
    }

    /// The requests a second that each user may keep up. Ten times as many may come at once.
    pub fn rate(self, per_second: NonZeroU32) -> Self {
        Self { limiter: limiter(per_second), ..self }
    }

    /// Serves until `shutdown` is ready, and then finishes the requests that are under way.
    pub async fn serve(self, listener: TcpListener, shutdown: impl Future<Output = ()>) {
        self.agent.deliver_in_background();
        connections::serve(listener, routes::router(Arc::new(self)), shutdown).await;
    }
}

fn limiter(per_second: NonZeroU32) -> DefaultKeyedRateLimiter<String> {
    RateLimiter::keyed(Quota::per_second(per_second).allow_burst(per_second.saturating_mul(BURST_SECONDS)))
}
