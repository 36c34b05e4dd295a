//! What a reply says before its own matter.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Request, flight::Interrupted, wall_clock};
use crate::{
    Result,
    calendar::Notice,
    state::{Batch, Record, Session},
};

/// The unreadable items of a calendar that the user has been told of.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Named(BTreeSet<String>);

impl Record for Named {
    const KIND: &'static str = "named";

    fn rank(&self) -> i64 {
        wall_clock()
    }
}

/// What this turn's reply is to mention.
#[derive(Default)]
pub(super) struct Notices {
    pub interrupted: Option<Interrupted>,
    unreadable: Vec<Notice>,
    /// Set if that names any for the first time.
    named: Option<Named>,
}

impl Notices {
    /// Has the reply name the items that could fall on its days, and any other only the first time.
    pub async fn mention(
        &mut self,
        mut notices: Vec<Notice>,
        session: &mut Session<'_>,
        request: &Request,
    ) -> Result<()> {
        if !request.dry_run && notices.iter().any(|notice| !notice.is_relevant) {
            let stored = session.get::<Named>(&request.user, request.calendar.id()).await?;
            let mut named = stored.unwrap_or_default();
            let count = named.0.len();
            notices.retain(|notice| notice.is_relevant || named.0.insert(notice.key.clone()));
            self.named = (named.0.len() > count).then_some(named);
        }
        self.unreadable = notices;
        Ok(())
    }

    /// The whole reply.
    pub fn before(&self, message: &str) -> String {
        let unreadable = self.unreadable.iter().filter(|notice| !message.contains(&notice.cause));
        let notices = self.interrupted.iter().map(ToString::to_string).chain(unreadable.map(ToString::to_string));
        notices.chain((!message.is_empty()).then(|| message.to_owned())).collect::<Vec<_>>().join("\n")
    }

    /// Records that they have been given.
    pub fn given(&self, request: &Request, mut batch: Batch) -> Batch {
        let (user, calendar) = (&request.user, request.calendar.id());
        if self.interrupted.is_some() {
            batch = batch.delete::<Interrupted>(user, calendar);
        }
        self.named.iter().fold(batch, |batch, named| batch.put(user, calendar, named))
    }
}
