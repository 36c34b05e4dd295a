//! The events of some days.

use super::{Agent, Request};
use crate::{Result, calendar::Agenda, outcome::Event, when::Window};

/// Events, and what the user should know about them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// By start, those of the read-only calendars included.
    pub events: Vec<Event>,
    /// A sentence on each item that could not be read, and on a change that was interrupted.
    pub notices: Vec<String>,
}

impl Agent {
    /// The events that touch `window`. A change that a crash left half made is first settled.
    pub async fn listing(&self, request: &Request, window: &Window) -> Result<Listing> {
        // The calendar can be shown even while the state is out of reach.
        let unchecked = |error| Some(format!("An interrupted change may not have been settled: {error}."));
        let interruption = self.interruption(request).await.unwrap_or_else(unchecked);
        let snapshot = self.equipped(request).snapshot(&[], window).await?;
        let events = snapshot.between(window)?.iter().map(|event| event.to_event(&request.context.zone)).collect();
        let notices = interruption.into_iter().chain(snapshot.notices().iter().map(ToString::to_string)).collect();
        Ok(Listing { events, notices })
    }

    /// The events of [`Agent::listing`]. That there are notices is logged, without their text.
    pub async fn agenda(&self, request: &Request, window: &Window) -> Result<Vec<Event>> {
        let Listing { events, notices } = self.listing(request, window).await?;
        if !notices.is_empty() {
            tracing::warn!(count = notices.len(), "the agenda has notices; `Agent::listing` gives them");
        }
        Ok(events)
    }
}
