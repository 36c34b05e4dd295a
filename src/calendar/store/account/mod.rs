//! A calendar at Google or Microsoft. Their events are read as iCalendar text, and a write is sent as what differs.

mod api;
mod change;
mod entry;
#[cfg(feature = "google")]
mod google;
#[cfg(feature = "microsoft")]
mod graph;
mod provider;
mod whole;

use std::sync::Arc;

use async_trait::async_trait;

use self::{
    api::unknown,
    change::Job,
    provider::Provider,
    whole::{Stored, Whole},
};
use super::{
    Calendar, Contents, GUEST_REACH, Listed, OpenOptions, Write,
    write::{Stepwise, half_done},
};
use crate::{
    ErrorKind, Result,
    calendar::{
        ical::{
            document::{Document, HEAD, TAIL},
            series::ZONE_MARGIN,
            time::Time,
        },
        login::Service,
        snapshot::nameable,
    },
    when::Window,
};

/// Graph answers for so many people at once, and Google for more.
const MOST_PEOPLE: usize = 20;

/// The calendar `id` of the account at `service`, or its default one.
pub fn open(service: Service, id: &str, options: &OpenOptions) -> Result<Arc<dyn Calendar>> {
    let (location, aliases) = (format!("{}:{id}", service.name()), options.addresses());
    Ok(match service {
        #[cfg(feature = "google")]
        Service::Google => Arc::new(Account { provider: google::Google::new(id, options)?, location, aliases }),
        #[cfg(feature = "microsoft")]
        Service::Microsoft => Arc::new(Account { provider: graph::Graph::new(id, options)?, location, aliases }),
        #[cfg(not(all(feature = "google", feature = "microsoft")))]
        _ => return Err(crate::error::left_out(service.name())),
    })
}

struct Account<P> {
    provider: P,
    location: String,
    aliases: Vec<String>,
}

/// A write that has been checked against what the provider holds.
struct Change {
    write: Write,
    address: String,
    current: Option<Stored>,
    wanted: Whole,
}

impl<P: Provider> Account<P> {
    async fn contents(&self, window: &Window) -> Result<Contents> {
        let mut contents = Contents::default().owned_by(Some(self.provider.address().await?), true);
        contents.owner.addresses.extend(self.aliases.iter().cloned());
        for stored in self.provider.events(&nameable(&(window.start - ZONE_MARGIN..window.end + ZONE_MARGIN))).await? {
            contents.add(&stored.href, None, &stored.ics())?;
        }
        Ok(contents)
    }

    fn job<'a>(&'a self, write: &'a Write, address: &'a str) -> Result<(Job<'a, P>, [Whole; 2])> {
        let [before, after] = write.sides()?.map(|side| Whole::read(&side, &write.uid, P::NAME));
        let sides = [before?, after?];
        let first = |whole: &Whole| whole.entries().next().map(|entry| entry.start.instant);
        let near = sides.iter().filter_map(first).collect();
        Ok((Job { provider: &self.provider, write, address, near, has_begun: false }, sides))
    }
}

fn document(stored: Option<&Stored>) -> Result<Document> {
    Document::parse(stored.map(Stored::ics).unwrap_or_default().into(), "the event")
}

#[async_trait]
impl<P: Provider> Stepwise for Account<P> {
    type Change = Change;

    async fn plan(&self, write: &Write) -> Result<Change> {
        let address = self.provider.address().await?;
        let (job, [_, wanted]) = self.job(write, &address)?;
        // The provider itself refuses a new event twice.
        let current = if write.before.is_none() && write.href.is_none() { None } else { job.find().await? };
        write.check(&document(current.as_ref())?)?;
        job.check(current.as_ref(), &wanted)?;
        Ok(Change { write: write.clone(), address, current, wanted })
    }

    async fn commit(&self, Change { write, address, current, wanted }: Change) -> Result<Write> {
        let (mut job, [before, _]) = self.job(&write, &address)?;
        let stored = match job.apply(current, &wanted).await {
            Ok(stored) => stored,
            Err(cause) if cause.kind == ErrorKind::Conflict && !job.has_begun => return Err(write.conflict()),
            Err(cause) if cause.kind != ErrorKind::OutcomeUnknown && !job.has_begun => return Err(cause),
            Err(cause) => {
                let now = job.find().await.map_err(|_| unknown(&cause))?;
                let held = now.as_ref().map(Stored::whole).unwrap_or_default();
                match cause.kind {
                    _ if job.agree(&held, &wanted) => now,
                    // The same id or version keeps a second try from being stored twice.
                    ErrorKind::OutcomeUnknown if job.agree(&held, &before) => {
                        job.apply(now, &wanted).await.map_err(|_| cause)?
                    }
                    // To go on or back could overwrite another client's edit.
                    ErrorKind::OutcomeUnknown | ErrorKind::Conflict => return Err(unknown(&cause)),
                    _ => {
                        return Err(job
                            .apply(now, &before)
                            .await
                            .map_or_else(|undoing| half_done(&cause, &undoing), |_| cause.clone()));
                    }
                }
            }
        };
        let href = stored.as_ref().map(|stored| stored.href.clone()).or(write.href.clone());
        Ok(Write { after: stored.as_ref().map(Stored::ics), href, ..write })
    }
}

#[async_trait]
impl<P: Provider> Calendar for Account<P> {
    fn id(&self) -> &str {
        &self.location
    }

    async fn read(&self, window: &Window) -> Result<Contents> {
        self.contents(&nameable(window)).await
    }

    async fn read_with_guests(&self, window: &Window) -> Result<Contents> {
        let window = nameable(window);
        self.contents(&(window.start - GUEST_REACH..window.end.max(window.start + GUEST_REACH))).await
    }

    async fn free_busy(&self, addresses: &[&str], window: &Window) -> Result<Vec<Option<Contents>>> {
        let mut all = Vec::new();
        for some in addresses.chunks(MOST_PEOPLE) {
            all.extend(self.provider.busy(some, &nameable(window)).await?.into_iter().map(|busy| {
                let (times, zone) = busy?;
                let zone: String =
                    zone.iter().filter_map(|zone| Some(format!("X-WR-TIMEZONE:{}\r\n", zone.name()?))).collect();
                let line = |time: &Window| {
                    format!("FREEBUSY:{}/{}\r\n", Time::utc(time.start).value(), Time::utc(time.end).value())
                };
                let times: String = times.iter().map(line).collect();
                Contents::from_ics(&format!("{HEAD}{zone}BEGIN:VFREEBUSY\r\n{times}END:VFREEBUSY\r\n{TAIL}")).ok()
            }));
        }
        Ok(all)
    }

    async fn of_the_account(&self) -> Result<Vec<Listed>> {
        self.provider.calendars().await
    }

    async fn write(&self, writes: &[Write]) -> Result<Vec<Write>> {
        self.all_or_none(writes).await
    }

    async fn landed(&self, write: &Write) -> Result<bool> {
        let address = self.provider.address().await?;
        let (job, [before, after]) = self.job(write, &address)?;
        let current = job.find().await?;
        if write.before.is_none() || write.after.is_none() || write.before == write.after {
            return write.is_held_by(&document(current.as_ref())?);
        }
        let held = current.as_ref().map(Stored::whole).unwrap_or_default();
        Ok(job.agree(&held, &after) || !job.agree(&held, &before) && write.is_held_by(&document(current.as_ref())?)?)
    }
}
