//! A request's calendars as one: a plan that spans several is still stored wholly or not at all.

use std::collections::HashSet;

use super::{Request, request::check_name};
use crate::{
    Error, ErrorKind, Result,
    calendar::{Calendar, Write, half_done},
    error::usage,
};

impl Request {
    /// Those that can be changed, in the order in which every request locks them.
    pub(super) fn writable(&self) -> Vec<&dyn Calendar> {
        let mut all: Vec<_> = self.other_calendars.iter().map(|(_, other)| &**other).chain([&*self.calendar]).collect();
        all.sort_by_key(|calendar| calendar.id());
        all
    }

    pub(super) fn check_calendars(&self) -> Result<()> {
        let (mut names, mut ids) = (HashSet::from(["main".to_owned()]), HashSet::from([self.calendar.id()]));
        for (name, calendar) in &self.other_calendars {
            check_name("name of a calendar", name)?;
            if !names.insert(name.to_lowercase()) || !ids.insert(calendar.id()) {
                return Err(usage(format!("the calendar {name:?} has the name or the location of another; change it")));
            }
        }
        Ok(())
    }

    fn calendar_of(&self, write: &Write) -> Result<&dyn Calendar> {
        let Some(name) = &write.calendar else { return Ok(&*self.calendar) };
        let found = self.other_calendars.iter().find(|(own, _)| own == name).map(|(_, calendar)| &**calendar);
        found.ok_or_else(|| usage(format!("that change is on the calendar {name:?}; give it with --other-calendar")))
    }

    /// As [`Calendar::landed`].
    pub(super) async fn landed(&self, write: &Write) -> Result<bool> {
        self.calendar_of(write)?.landed(write).await
    }

    /// As [`Calendar::write`].
    pub(super) async fn write(&self, writes: &[Write]) -> Result<Vec<Write>> {
        let runs = writes.chunk_by(|one, next| one.calendar == next.calendar);
        let runs: Vec<_> = runs.map(|run| Ok((self.calendar_of(&run[0])?, run))).collect::<Result<_>>()?;
        let mut stored = Vec::new();
        for (calendar, run) in runs {
            match calendar.write(run).await {
                // A store of the caller's own may not pass the name on.
                Ok(done) => {
                    stored.extend(done.into_iter().map(|done| Write { calendar: run[0].calendar.clone(), ..done }))
                }
                Err(error) if error.kind == ErrorKind::OutcomeUnknown => return Err(error),
                Err(error) => return Err(self.take_back(&stored, error).await),
            }
        }
        Ok(stored)
    }

    async fn take_back(&self, stored: &[Write], cause: Error) -> Error {
        for write in stored.iter().rev() {
            let undone = async { self.calendar_of(write)?.write(&[write.inverse()]).await };
            if let Err(undoing) = undone.await {
                return half_done(&cause, &undoing);
            }
        }
        cause
    }
}
