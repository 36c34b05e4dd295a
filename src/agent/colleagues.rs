//! Finding out when other people are busy: from their calendars, or else from the user's server.

use futures_util::{StreamExt, stream};

use super::Request;
use crate::{
    calendar::{Availability, Colleague, Person, Snapshot, blocking},
    when::{Window, Zone},
};

/// How many calendars are read at once. Each is held in memory meanwhile.
const AT_ONCE: usize = 8;

impl Request {
    /// Adds the time of everyone whom the handlers have asked about in vain. Says whether there was anyone.
    pub(super) async fn look_up_the_unseen(&self, snapshot: &mut Snapshot) -> bool {
        let mut unseen = snapshot.take_unseen();
        let Some(window) = unseen
            .iter()
            .map(|(_, window)| window.clone())
            .reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))
        else {
            return false;
        };
        unseen.dedup_by(|one, other| one.0 == other.0);
        let users = self.team.as_deref().unwrap_or_default();
        let (mut reads, mut strangers) = (Vec::new(), Vec::new());
        for (person, _) in unseen {
            // A user of the same server has no calendar until the first booking.
            match only(&self.colleagues, &person)
                .map(|own| (own, false))
                .or(only(users, &person).map(|user| (user, true)))
            {
                Some((colleague, may_be_missing)) => {
                    reads.push(of_a_colleague(
                        person,
                        colleague.clone(),
                        may_be_missing,
                        self.context.zone.clone(),
                        window.clone(),
                    ));
                }
                None => strangers.push(person),
            }
        }
        let mut found: Vec<_> = stream::iter(reads).buffered(AT_ONCE).collect().await;
        let addresses: Vec<_> = strangers.iter().filter_map(|person| person.address.as_deref()).collect();
        let answers =
            if addresses.is_empty() { Ok(Vec::new()) } else { self.calendar.free_busy(&addresses, &window).await };
        let answers = answers.inspect_err(|error| tracing::warn!(%error, "cannot ask the server for busy times"));
        let mut answers = answers.unwrap_or_default().into_iter();
        for person in strangers {
            let contents = person.address.as_ref().and_then(|_| answers.next()?);
            let known = contents.map(|contents| Availability::of(&person, contents, None, &self.context.zone, &window));
            found.push((person, known.unwrap_or_default()));
        }
        found.into_iter().for_each(|(person, known)| snapshot.see(person, window.clone(), known));
        true
    }
}

/// The one colleague who may be `person`.
fn only<'c>(colleagues: &'c [Colleague], person: &Person) -> Option<&'c Colleague> {
    let mut fitting = colleagues.iter().filter(|colleague| colleague.may_be(person));
    let is_called_so = |colleague: &&Colleague| colleague.person.label().eq_ignore_ascii_case(person.label());
    fitting.clone().find(is_called_so).or(fitting.next().filter(|_| fitting.next().is_none()))
}

async fn of_a_colleague(
    person: Person,
    colleague: Colleague,
    may_be_missing: bool,
    own: Zone,
    window: Window,
) -> (Person, Availability) {
    let Colleague { calendar, zone, hours, person: listed, .. } = colleague;
    let unseen = Availability { busy: None, zone: zone.clone(), hours };
    // The cause may quote their calendar, so it is not passed on.
    let contents = calendar
        .read(&window)
        .await
        .inspect_err(|error| tracing::warn!(kind = ?error.kind, "cannot read a colleague's calendar"));
    let Some(contents) = contents.ok().filter(|contents| may_be_missing || !contents.is_missing) else {
        return (person, unseen);
    };
    let them = Person { address: listed.address.or(person.address.clone()), ..listed };
    let known =
        blocking(move || Ok(Availability { hours, ..Availability::of(&them, contents, zone, &own, &window) })).await;
    (person, known.unwrap_or(unseen))
}
