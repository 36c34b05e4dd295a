//! Calendars as they were read, answering the handlers' questions.

use std::{
    collections::HashSet,
    ops::Range,
    slice,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use chrono::{DateTime, Utc};

use super::{
    Agenda, Availability, Colleague, Contacts, Contents, Edit, Imported, Letter, Notice, Occurrence, Person, Sender,
    Write, contacts, edit,
    ical::{clocks::Clocks, guests, series::ZONE_MARGIN},
    imip::Clerk,
    odd::Oddities,
    search::{Search, TextTest, Wanted},
};
use crate::{
    ErrorKind, Result,
    when::{Window, Zone},
};

/// The timestamps of the years 1 and 9999, between which iCalendar's dates lie.
const ALL_TIME: [i64; 2] = [-62_135_596_800, 253_370_764_800];

/// The user's calendar, and those that only count as busy time, as they were read. It does no I/O.
#[derive(Debug, Clone)]
pub struct Snapshot {
    own: Contents,
    /// Further calendars that can be changed, by name.
    others: Vec<(String, Contents)>,
    busy: Vec<Contents>,
    contacts: Arc<Contacts>,
    /// The user's.
    name: Option<String>,
    /// The other users of the same agent, and the user's own id among them.
    team: Option<(String, Arc<[Colleague]>)>,
    /// Whether calagent has a mail server.
    has_mail: bool,
    zone: Zone,
    /// The people of the user's events, those with a name first.
    met: OnceLock<Vec<Person>>,
    odd: Oddities,
    /// Other people's time, and the window that it is known for.
    seen: Vec<(Person, Window, Arc<Availability>)>,
    /// Whose time has been asked for in vain.
    unseen: Arc<Mutex<Vec<(Person, Window)>>>,
}

impl Snapshot {
    /// Floating times are read in `zone`.
    pub fn new(own: Contents, busy: Vec<Contents>, contacts: Arc<Contacts>, zone: Zone) -> Self {
        Self {
            own,
            others: Vec::new(),
            busy,
            contacts,
            name: None,
            team: None,
            has_mail: false,
            zone,
            met: OnceLock::new(),
            odd: Oddities::default(),
            seen: Vec::new(),
            unseen: Arc::default(),
        }
    }

    /// With further calendars that can be changed, by name.
    #[must_use]
    pub fn with_others(self, others: Vec<(String, Contents)>) -> Self {
        Self { others, ..self }
    }

    /// With the name of the user, who is no one's guest.
    #[must_use]
    pub fn of_user(self, name: Option<String>) -> Self {
        Self { name, ..self }
    }

    /// Says whom calagent tells of a change where no server does: anyone, if it `has_mail`, and the `team` of a user.
    #[must_use]
    pub(crate) fn with_post(mut self, has_mail: bool, team: Option<(String, Arc<[Colleague]>)>) -> Self {
        let own = team.as_ref().and_then(|(user, team)| team.iter().find(|member| member.user.as_ref() == Some(user)));
        for owner in self
            .others
            .iter_mut()
            .map(|(_, contents)| contents)
            .chain([&mut self.own])
            .map(|contents| &mut contents.owner)
        {
            owner.has_mail = has_mail && !owner.addresses.is_empty() || team.is_some();
            owner.name = own.and_then(|own| own.person.name.clone());
            owner.addresses.extend(team.iter().map(|(user, _)| guests::team_address(user)));
        }
        Self { has_mail, team, ..self }
    }

    /// The other users of the same agent.
    fn teammates(&self) -> impl Iterator<Item = &Colleague> {
        self.team.iter().flat_map(|(own, team)| team.iter().filter(move |member| member.user.as_ref() != Some(own)))
    }

    /// The teammate who has an address.
    pub(crate) fn teammate_at(&self, address: &str) -> Option<&Colleague> {
        self.teammates().find(|member| member.has_address(address))
    }

    /// Whether mail can go from one address to another.
    pub(crate) fn can_mail_between(&self, from: &str, to: &str) -> bool {
        self.has_mail && !guests::is_of_the_team(from) && !guests::is_of_the_team(to)
    }

    /// The people whose time has been asked for and is not known yet, each with the window.
    pub(crate) fn take_unseen(&self) -> Vec<(Person, Window)> {
        std::mem::take(&mut self.unseen.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Adds what is known of someone's time. The address book may know their zone.
    pub(crate) fn see(&mut self, person: Person, window: Window, known: Availability) {
        let zone = known.zone.or_else(|| self.contacts.zone_of(&person));
        self.seen.push((person, window, Arc::new(Availability { zone, ..known })));
    }

    /// The mail that `writes` call for.
    pub(crate) fn letters(&self, writes: &[Write], now: DateTime<Utc>) -> Result<Vec<Letter>> {
        let mut letters = Vec::new();
        // An event that only changes its calendar is no news.
        for write in writes.iter().filter(|write| writes.iter().filter(|other| other.uid == write.uid).count() == 1) {
            let contents = self.named(write.calendar.as_deref());
            let stored = contents.resources.iter().find(|resource| resource.href == write.href);
            let clerk = Clerk { owner: &contents.owner, zone: &self.zone, now };
            letters.extend(clerk.letters(write, stored.map(|stored| &*stored.document))?);
        }
        Ok(letters)
    }

    /// The calendars that can be changed. The main one has no name.
    fn writable(&self) -> impl Iterator<Item = (Option<&str>, &Contents)> {
        let others = self.others.iter().map(|(name, contents)| (Some(name.as_str()), contents));
        [(None, &self.own)].into_iter().chain(others)
    }

    fn named(&self, calendar: Option<&str>) -> &Contents {
        self.writable().find(|(name, _)| *name == calendar).map_or(&self.own, |(_, contents)| contents)
    }

    /// What importing an iCalendar text into the main calendar would change.
    pub(crate) fn import(&self, text: &str, now: DateTime<Utc>) -> Result<Imported> {
        edit::import(&self.own, &self.zone, text, now)
    }

    /// The writes that carry out `edits`, one for each UID.
    ///
    /// # Errors
    ///
    /// If an event is read-only or gone, or its series cannot be changed as asked without a guess.
    pub fn prepare(&self, edits: &[Edit], now: DateTime<Utc>) -> Result<Vec<Write>> {
        let mut writes = Vec::new();
        for (name, contents) in self.writable() {
            let own = edits.iter().filter(|edit| edit.subject().calendar.as_deref() == name);
            writes.extend(edit::prepare(contents, &self.zone, own, now)?);
        }
        Ok(writes)
    }

    /// The occurrences in `window` of the events of `writes`, before them and after.
    pub(crate) fn sides(&self, writes: &[Write], window: &Window) -> Result<[Vec<Occurrence>; 2]> {
        let mut sides = [(); 2].map(|()| Search::new(nameable(window), &|_, _| true, &self.own.owner));
        for write in writes {
            // A write leaves out the zones that the calendar has already.
            let resources = &self.named(write.calendar.as_deref()).resources;
            let stored = resources.iter().find(|resource| resource.href == write.href);
            for (search, side) in sides.iter_mut().zip(&write.sides()?) {
                let clocks = Clocks { document: stored.map_or(side, |stored| &stored.document), zone: &self.zone };
                search.visit(&write.uid, side.blocks_of(&write.uid), &clocks, false)?;
            }
        }
        Ok(sides.map(|search| search.found))
    }

    /// The times in `window` that `writes` newly take up, in order.
    pub fn gained_by(&self, writes: &[Write], window: &Window) -> Result<Vec<Window>> {
        let [before, after] = self
            .sides(writes, window)?
            .map(|side| side.into_iter().filter(|event| event.busy).map(|event| event.span.window(&self.zone)));
        let before: HashSet<_> = before.collect();
        let mut gained: Vec<_> = after.filter(|time| !before.contains(time)).collect();
        gained.sort_by_key(|time| time.start);
        Ok(gained)
    }

    fn find(&self, window: &Window, wanted: Wanted, test: Option<TextTest>) -> Result<Vec<Occurrence>> {
        let window = nameable(window);
        let (first, last) = ((window.start - ZONE_MARGIN * 2).date_naive(), (window.end + ZONE_MARGIN).date_naive());
        let mut search = Search::new(window.clone(), wanted, &self.own.owner);
        search.test = test;
        let calendars = self.writable().chain(self.busy.iter().map(|contents| (None, contents)));
        for (calendar, (name, contents)) in calendars.enumerate() {
            let (read_only, before) = (calendar > self.others.len(), search.found.len());
            search.owner = if read_only { &self.own.owner } else { &contents.owner };
            for (number, document) in contents.resources.iter().map(|resource| &resource.document).enumerate() {
                let clocks = Clocks { document, zone: &self.zone };
                let go_on = |visited: Result<()>, blocks: &[Range<usize>]| match visited {
                    Err(error) if error.kind == ErrorKind::TooLarge => Err(document.blame(blocks[0].clone(), &error)),
                    Err(error) => {
                        self.odd.note((calendar, number, blocks[0].start), document, blocks, error, &window);
                        Ok(())
                    }
                    Ok(()) => Ok(()),
                };
                if let Some(damage) = &document.damage {
                    go_on(Err(damage.clone()), slice::from_ref(&(0..document.bytes.len())))?;
                }
                for item in document.items.iter().filter(|item| *item.days.start() <= last && *item.days.end() >= first)
                {
                    go_on(search.visit(&item.uid, document.blocks(item), &clocks, read_only), &item.blocks)?;
                }
                for block in &document.free_busy {
                    go_on(search.visit_busy_times(&document.bytes[block.clone()], &clocks), slice::from_ref(block))?;
                }
            }
            search.found[before..].iter_mut().for_each(|event| event.calendar = name.map(String::from));
        }
        search.found.sort_by_cached_key(|occurrence| occurrence.span.window(&self.zone).start);
        Ok(search.found)
    }

    /// The occurrences in `window` of the events whose iCalendar text passes `test`. No other event is read.
    pub(crate) fn written_with(&self, window: &Window, test: &dyn Fn(&[u8]) -> bool) -> Result<Vec<Occurrence>> {
        self.find(window, &|_, _| true, Some(TextTest::Raw(test)))
    }

    /// What the address book and the searches so far have left out.
    pub fn notices(&self) -> Vec<Notice> {
        [self.odd.notices(), self.contacts.notices()].concat()
    }
}

/// The part of `window` that iCalendar can name, which leaves room for arithmetic on both sides.
pub(super) fn nameable(window: &Window) -> Window {
    let [first, last] = ALL_TIME.map(|seconds| DateTime::from_timestamp(seconds, 0).unwrap_or_default());
    window.start.clamp(first, last)..window.end.clamp(first, last)
}

impl Agenda for Snapshot {
    fn between(&self, window: &Window) -> Result<Vec<Occurrence>> {
        self.search(window, &|_, _| true)
    }

    fn search(&self, window: &Window, wanted: Wanted) -> Result<Vec<Occurrence>> {
        self.find(window, wanted, None)
    }

    fn mentioning(&self, window: &Window, wanted: &dyn Fn(&str) -> bool) -> Result<Vec<Occurrence>> {
        self.find(window, &|_, _| true, Some(TextTest::Read(wanted)))
    }

    fn calendars(&self) -> Vec<&str> {
        self.others.iter().map(|(name, _)| name.as_str()).collect()
    }

    fn teammate(&self, id: &str) -> Option<&Person> {
        self.teammates()
            .find(|member| member.user.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(id)))
            .map(|member| &member.person)
    }

    fn contacts(&self, name: &str) -> Vec<Person> {
        if let Some(person) = self.teammate(name) {
            return vec![person.clone()];
        }
        let wanted = contacts::words(name);
        let met = self.met.get_or_init(|| {
            let documents = self.own.documents().chain(self.own.past.iter().map(|document| &**document));
            let mut met = guests::addressed(documents.map(|document| document.bytes.as_slice()));
            met.sort_by_key(|person| person.name.is_none());
            met
        });
        let met = met.iter().filter(|person| contacts::holds(&contacts::name_words(person), &wanted));
        let mut addresses = HashSet::new();
        let team = self.teammates().filter(|member| member.is_called(&wanted)).map(|member| &member.person);
        // Someone who has left the team is not invited again.
        let met = met.filter(|person| !person.address.as_deref().is_some_and(guests::is_of_the_team));
        let people = team.chain(self.contacts.named(&wanted)).chain(met);
        let people = people.filter(|person| !self.own.owner.is(person));
        people.filter(|person| addresses.insert(person.address.as_deref().map(str::to_lowercase))).cloned().collect()
    }

    fn is_owner(&self, name: &str) -> bool {
        let (own, said) = (contacts::words(self.name.as_deref().unwrap_or_default()), contacts::words(name));
        !said.is_empty() && own.starts_with(&said)
            || self.team.as_ref().is_some_and(|(own, _)| own.eq_ignore_ascii_case(name))
            || self.own.owner.is(&Person { name: None, address: Some(name.into()) })
    }

    fn is_in_address_book(&self, person: &Person) -> bool {
        self.contacts.holds(person) || self.teammates().any(|member| member.person == *person)
    }

    fn gained(&self, edit: &Edit, window: &Window) -> Result<Vec<Window>> {
        self.gained_by(&self.prepare(slice::from_ref(edit), window.start)?, window)
    }

    fn unreadable(&self, times: &[Window]) -> Option<String> {
        self.odd.within(times)
    }

    fn sender(&self, calendar: Option<&str>) -> Option<Sender> {
        self.named(calendar).owner.sender()
    }

    fn reaches(&self, person: &Person, calendar: Option<&str>) -> bool {
        let (owner, Some(address)) = (&self.named(calendar).owner, &person.address) else { return false };
        owner.can_mail() && (self.teammate_at(address).is_some() || self.can_mail_between(&owner.addresses[0], address))
    }

    fn availability(&self, person: &Person, window: &Window) -> Arc<Availability> {
        let covers = |known: &Window| known.start <= window.start && window.end <= known.end;
        let found = self.seen.iter().find(|(own, known, _)| own == person && covers(known));
        found.map(|(.., availability)| availability.clone()).unwrap_or_else(|| {
            self.unseen.lock().unwrap_or_else(PoisonError::into_inner).push((person.clone(), window.clone()));
            Arc::default()
        })
    }
}
