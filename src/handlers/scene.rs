//! What a handler sees, and the ways in which it can end.

use chrono::{NaiveDate, TimeDelta};

use super::{Answer, Audience, Choice, Missing, Plan, Question, describe};
use crate::{
    Error, Result,
    action::Scope,
    calendar::{Agenda, Edit, Occurrence, Person, Role},
    draft::{Cues, Draft, Op, Phrase, Selector},
    language::{Language, Value, Wording, say, wording},
    outcome::{Change, ChangeKind},
    when::{Base, Context, Days, When, WhenError, Window, Zone, one_day},
};

/// The calendar as the earlier steps of a command leave it.
pub(super) struct Scene<'a> {
    pub agenda: &'a dyn Agenda,
    pub planned: &'a [Edit],
    pub context: &'a Context,
    pub cues: &'a Cues,
}

#[expect(clippy::large_enum_variant, reason = "there is one for a step")]
pub(super) enum Handled {
    /// With other ways to go, if there is a clash.
    Changes(Box<Plan>, Option<Ask>),
    Answer(Answer),
    Escalate(String),
}

pub(super) enum Stop {
    Ask(Ask),
    Failed(Error),
}

/// A question about one action.
pub(super) struct Ask {
    pub missing: Missing,
    pub message: Wording,
    pub choices: Vec<(String, Op)>,
}

impl Ask {
    pub fn new(missing: Missing, message: Wording) -> Self {
        Self { missing, message, choices: Vec::new() }
    }

    pub fn into_question(self, steps: &[Draft], step: usize, language: Language) -> Question {
        let Draft { only_if, cues, .. } = &steps[step];
        let choice =
            |(label, op)| Choice { label, step: Draft { op, only_if: only_if.clone(), cues: cues.after_a_choice() } };
        let choices = self.choices.into_iter().map(choice).collect();
        Question {
            message: self.message.in_language(language),
            missing: self.missing,
            choices,
            steps: steps.to_vec(),
            step,
        }
    }
}

/// Stops with a question that offers no choices.
pub(super) fn ask<T>(missing: Missing, message: Wording) -> Result<T, Stop> {
    Err(Stop::Ask(Ask::new(missing, message)))
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<WhenError> for Stop {
    fn from(error: WhenError) -> Self {
        Self::Ask(Ask::new(Missing::Time, wording!(when_do_you_mean, cause = Value::Opening(error.wording()))))
    }
}

/// The target that names just this event.
pub(crate) fn exactly(event: &Occurrence, zone: &Zone) -> Selector {
    let (uid, calendar) = (Some(event.uid.clone()), event.calendar.clone());
    Selector { uid, when: Phrase::start(&event.span, zone), calendar, ..Selector::default() }
}

/// Why a change waits if we cannot tell whose meeting it is.
fn unknown_organizer(event: &Occurrence, language: Language) -> Option<String> {
    let Role::Unknown(organizer) = &event.role else { return None };
    let organizer = describe::addressed(organizer);
    Some(say!(language, organizer_unknown, organizer))
}

pub(super) fn same(a: &Occurrence, b: &Occurrence) -> bool {
    // Different events in a folder may have one UID.
    (&a.uid, &a.calendar) == (&b.uid, &b.calendar)
        && a.recurrence_id == b.recurrence_id
        && (a.recurrence_id.is_some() || a.span == b.span)
}

impl Scene<'_> {
    pub fn zone(&self) -> &Zone {
        &self.context.zone
    }

    pub fn language(&self) -> Language {
        self.context.language
    }

    pub fn audience(&self) -> Audience<'_> {
        Audience::of(self.context)
    }

    pub fn day_of(&self, event: &Occurrence) -> NaiveDate {
        self.zone().wall(event.span.window(self.zone()).start).date()
    }

    pub fn time_in_mind(&self) -> Option<When> {
        self.cues.days.when().ok()
    }

    /// The days that the rest of the command, or the last turn, is about.
    pub fn days_in_mind(&self) -> Option<Days> {
        let days = self.time_in_mind()?.days(self.context, None).ok()?;
        days.filter(|days| days.end > self.context.today())
    }

    /// Puts a date in the place of "that day" or "the day before". With no day in mind, "the next day" is tomorrow.
    pub fn with_that_day(&self, when: When) -> Result<When, Stop> {
        let Some(Base::Event(apart)) = when.day.base else { return Ok(when) };
        match self.days_in_mind() {
            Some(days) if days == one_day(days.start) => {
                let day = when.day.offset.unwrap_or_default().after(days.start + TimeDelta::days(apart));
                let day = day.and_then(|day| when.day.hop.map_or(Some(day), |hop| hop.from(day)));
                Ok(when.on(&one_day(day.unwrap_or(days.start))))
            }
            None if apart == 1 => Ok(when),
            _ => ask(Missing::Time, wording!(which_day)),
        }
    }

    /// The occurrences in `window` whose title and guests pass `wanted`, by start.
    pub fn search(&self, window: &Window, wanted: &dyn Fn(&str, &[Person]) -> bool) -> Result<Vec<Occurrence>> {
        let mut found = self.agenda.search(window, wanted)?;
        for edit in self.planned {
            match edit {
                Edit::Cancel(event, Scope::Series) => found.retain(|other| other.uid != event.uid),
                Edit::Cancel(event, Scope::Following) => {
                    found.retain(|other| other.uid != event.uid || other.recurrence_id < event.recurrence_id);
                }
                Edit::Update(event, ..) | Edit::Cancel(event, _) => found.retain(|other| !same(event, other)),
                Edit::Create(_) => {}
            }
            let event = edit.result();
            if !matches!(edit, Edit::Cancel(..))
                && event.span.touches(window, self.zone())
                && wanted(&event.title, &event.people)
            {
                found.push(event);
            }
        }
        found.sort_by_cached_key(|event| event.span.window(self.zone()).start);
        Ok(found)
    }

    /// The plan for one edit. `sentence` tells of it, given whether it is done.
    pub fn plan(&self, edit: Edit, sentence: impl Fn(bool) -> Wording, resolved: Op) -> Result<Plan, Stop> {
        let event = edit.result();
        let (kind, before) = match &edit {
            Edit::Create(_) => (ChangeKind::Created, None),
            Edit::Update(before, scope, _) => (ChangeKind::Updated, Some((before, *scope))),
            Edit::Cancel(before, scope) => (ChangeKind::Cancelled, Some((before, *scope))),
        };
        let mut cautions = Vec::new();
        if let Some((before, scope)) = before {
            let title = describe::quoted(&before.title);
            if before.read_only {
                return ask(Missing::Command, wording!(read_only, title));
            }
            if self.planned.iter().any(|earlier| same(&earlier.result(), before)) {
                return ask(Missing::Command, wording!(changes_twice, title));
            }
            if scope != Scope::This {
                cautions.push(say!(self.language(), changes_a_series));
            }
            cautions.extend(unknown_organizer(before, self.language()));
        }
        if edit.mails(self.agenda) {
            cautions.push(say!(self.language(), server_may_mail));
        }
        // "It" is as much of a series as was just made or changed.
        let scope = match &edit {
            Edit::Create(new) => new.first.rule.as_ref().map(|_| Scope::Series),
            _ => before.map(|(_, scope)| scope).filter(|&scope| scope == Scope::Series),
        };
        Ok(Plan {
            proposal: sentence(false).in_language(self.language()),
            report: sentence(true).in_language(self.language()),
            subject: (kind != ChangeKind::Cancelled).then(|| Selector { scope, ..exactly(&event, self.zone()) }),
            changes: vec![Change { kind, event: event.to_event(self.zone()) }],
            edits: vec![edit],
            steps: vec![resolved.into()],
            cautions,
            ..Plan::default()
        })
    }
}
