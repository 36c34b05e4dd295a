//! Who asks, when, and about which calendar.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use futures_util::future::{try_join_all, try_join3};

use crate::{
    Error, ErrorKind, Language, Result,
    calendar::{Calendar, Colleague, Contacts, Snapshot},
    draft::Draft,
    error::usage,
    handlers::{self, Decision, names_guests},
    read::{Household, Reader},
    tasks::Research,
    when::{Context, Window, Zone},
};

/// The longest user name, conversation name or idempotency key, in bytes.
const MAX_NAME: usize = 256;

/// Everything about a request but its words. It is cheap to clone.
#[derive(Clone)]
#[non_exhaustive]
pub struct Request {
    /// The clock, the zone and the user's preferences.
    pub context: Context,
    /// The calendar to read and change.
    pub calendar: Arc<dyn Calendar>,
    /// Further calendars that commands can name and change, each with its name.
    pub other_calendars: Vec<(String, Arc<dyn Calendar>)>,
    /// The user's full name, by which an assistant may speak of them.
    pub name: Option<String>,
    /// Further calendars, whose events count as busy time and are never changed.
    pub read_only: Vec<Arc<dyn Calendar>>,
    /// Other people, of whose calendars only the busy times are used.
    pub colleagues: Vec<Colleague>,

    /// Where names find their addresses, besides past guests.
    pub contacts: Arc<Contacts>,
    /// What briefs and tasks may read, and their limits.
    pub research: Arc<Research>,
    /// Whose history, conversations, keys and escalations these are. No user reaches another's.
    pub user: String,
    /// Names the exchange that this request continues. Without one, a question cannot be answered.
    pub conversation: Option<String>,
    /// Names this request, so that a redelivery within a week gets the same reply and changes nothing.
    pub idempotency_key: Option<String>,
    /// Who reads the command, if not the agent's choice.
    pub reader: Option<Reader>,
    /// The language of every reply. Without one, each message is answered in its own.
    pub language: Option<Language>,
    /// Say what would happen, and store nothing.
    pub dry_run: bool,
    /// Confirm a plan that would wait for confirmation. It never settles what was meant.
    pub yes: bool,
    /// Fill in [`Outcome::trace`](crate::Outcome::trace).
    pub explain: bool,
    /// Whether the agent that carries it out can send mail.
    pub(crate) has_mail: bool,
    /// That agent's users, this one included.
    pub(crate) team: Option<Arc<[Colleague]>>,
}

/// A decision, and what was read for it.
pub(super) struct Decided {
    pub decision: Result<Decision>,
    pub snapshot: Snapshot,
    pub window: Window,
}

impl Request {
    /// The user of a request that names none.
    pub const DEFAULT_USER: &str = "default";

    /// A request by the default user, outside any conversation.
    pub fn new(calendar: Arc<dyn Calendar>, now: DateTime<Utc>, zone: Zone) -> Self {
        Self {
            context: Context::new(now, zone),
            calendar,
            other_calendars: Vec::new(),
            name: None,
            read_only: Vec::new(),
            colleagues: Vec::new(),

            contacts: Arc::default(),
            research: Arc::default(),
            user: Self::DEFAULT_USER.to_owned(),
            conversation: None,
            idempotency_key: None,
            reader: None,
            language: None,
            dry_run: false,
            yes: false,
            explain: false,
            has_mail: false,
            team: None,
        }
    }

    /// Sets [`Request::user`](#structfield.user).
    #[must_use]
    pub fn user(self, user: impl Into<String>) -> Self {
        Self { user: user.into(), ..self }
    }

    /// Sets [`Request::conversation`](#structfield.conversation).
    #[must_use]
    pub fn conversation(self, conversation: impl Into<String>) -> Self {
        Self { conversation: Some(conversation.into()), ..self }
    }

    /// Sets [`Request::idempotency_key`](#structfield.idempotency_key).
    #[must_use]
    pub fn idempotency_key(self, key: impl Into<String>) -> Self {
        Self { idempotency_key: Some(key.into()), ..self }
    }

    /// Sets [`Request::research`](#structfield.research).
    #[must_use]
    pub fn research(self, research: Research) -> Self {
        Self { research: Arc::new(research), ..self }
    }

    /// Sets [`Request::language`](#structfield.language).
    #[must_use]
    pub fn language(self, language: Language) -> Self {
        Self { language: Some(language), ..self }
    }

    /// Sets [`Request::dry_run`](#structfield.dry_run).
    #[must_use]
    pub fn dry_run(self, dry_run: bool) -> Self {
        Self { dry_run, ..self }
    }

    /// Sets [`Request::yes`](#structfield.yes).
    #[must_use]
    pub fn yes(self, yes: bool) -> Self {
        Self { yes, ..self }
    }

    /// Sets [`Request::explain`](#structfield.explain).
    #[must_use]
    pub fn explain(self, explain: bool) -> Self {
        Self { explain, ..self }
    }

    /// Reads the calendars, and the past guests if `steps` need them.
    pub(super) async fn snapshot(&self, steps: &[Draft], window: &Window) -> Result<Snapshot> {
        let own = match steps.iter().any(names_guests) {
            true => self.calendar.read_with_guests(window),
            false => self.calendar.read(window),
        };
        let busy = try_join_all(self.read_only.iter().map(|calendar| calendar.read(window)));
        let others =
            self.other_calendars.iter().map(async |(name, other)| Ok((name.clone(), other.read(window).await?)));
        let (own, busy, others) = try_join3(own, busy, try_join_all(others)).await?;
        if let Some((calendar, _)) = self.read_only.iter().zip(&busy).find(|(_, contents)| contents.is_missing) {
            let message = format!(
                "the read-only calendar {} is empty or gone, so its time would look free; restore it, or leave it out",
                calendar.id()
            );
            return Err(Error::new(ErrorKind::CalendarUnreadable, message));
        }
        let snapshot = Snapshot::new(own, busy, Arc::clone(&self.contacts), self.context.zone.clone());
        Ok(snapshot
            .with_others(others)
            .of_user(self.name.clone())
            .with_post(self.has_mail, self.team.clone().map(|team| (self.user.clone(), team))))
    }

    /// Reads what `steps` need, and decides on them. That a series is concerned may show only then, and it needs more.
    pub(super) async fn decide(&self, steps: &[Draft], context: &Context) -> Result<Decided> {
        let mut window = handlers::window(steps, context);
        loop {
            let mut snapshot = self.snapshot(steps, &window).await?;
            let mut decision = handlers::decide(steps, &snapshot, context);
            // Whose time is needed shows only in deciding. Each step may need more.
            for _ in steps {
                if !self.look_up_the_unseen(&mut snapshot).await {
                    break;
                }
                decision = handlers::decide(steps, &snapshot, context);
            }
            match decision.as_ref().ok().and_then(Decision::checked_until).filter(|&until| until > window.end) {
                Some(until) => window = window.start.min(context.now)..until,
                None => return Ok(Decided { decision, snapshot, window }),
            }
        }
    }

    /// The names that a command may use.
    pub(super) fn household(&self) -> Household<'_> {
        let calendars = self.other_calendars.iter().map(|(name, _)| name.as_str()).collect();
        Household { owner: self.name.as_deref(), calendars }
    }

    /// A dry run neither spends a key nor replays one.
    pub(super) fn key(&self) -> Option<&str> {
        self.idempotency_key.as_deref().filter(|_| !self.dry_run)
    }

    pub(super) fn check(&self) -> Result<()> {
        check_name("user", &self.user)?;
        self.check_calendars()?;
        self.conversation.iter().try_for_each(|name| check_name("conversation", name))?;
        self.idempotency_key.iter().try_for_each(|name| check_name("idempotency key", name))
    }
}

pub(crate) fn check_name(what: &str, name: &str) -> Result<()> {
    if (1..=MAX_NAME).contains(&name.len()) && !name.contains(char::is_control) {
        return Ok(());
    }
    Err(usage(format!("the {what} must be 1 to {MAX_NAME} bytes, with no control characters")))
}
