//! From an action to a draft, and back.

use super::{Create, FindTime, Move, Op, Phrase, Selector, Update};
use crate::action::{
    self, Action, CancelMeeting, CreateMeeting, EscalateIssue, ListMeetings, RescheduleMeeting, Target, UpdateMeeting,
};

/// The text of a field, unless it is blank.
fn text(field: Option<String>) -> Option<String> {
    field.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// A reminder is always before the start, so the word for that adds nothing.
fn reminder(field: Option<String>) -> Phrase {
    let said = field.as_deref().unwrap_or_default().trim();
    let ahead = ["before", "earlier", "ahead", "prior", "beforehand"];
    let amount = ahead.iter().find_map(|word| said.strip_suffix(word)).map(Phrase::parse);
    amount.filter(|amount| amount.is_understood() && !amount.is_empty()).unwrap_or_else(|| Phrase::parse(said))
}

impl From<Target> for Selector {
    fn from(Target { person, reason, datetime, which, scope, uid }: Target) -> Self {
        Self { title: text(reason), people: person.into(), when: datetime.into(), which, scope, uid: text(uid) }
    }
}

impl From<Selector> for Target {
    fn from(Selector { title, people, when, which, scope, uid }: Selector) -> Self {
        Self { person: people.into(), reason: title, datetime: when.into(), which, scope, uid }
    }
}

impl From<Action> for Op {
    fn from(action: Action) -> Self {
        match action {
            Action::CreateMeeting(input) => Self::Create(Create {
                title: text(input.reason),
                people: input.person.into(),
                when: input.datetime.into(),
                length: input.duration.into(),
                place: text(input.location),
                repeat: input.repeat.into(),
                reminder: reminder(input.reminder),
            }),
            Action::RescheduleMeeting(input) => Self::Move(Move {
                event: input.target.into(),
                to: input.new_datetime.into(),
                length: input.duration.into(),
                place: text(input.location),
            }),
            Action::CancelMeeting(input) => Self::Cancel(input.target.into()),
            Action::UpdateMeeting(input) => Self::Update(Update {
                event: input.target.into(),
                title: text(input.new_title),
                place: text(input.location),
                add: input.add_person.into(),
                remove: input.remove_person.into(),
                reminder: reminder(input.reminder),
            }),
            Action::ListMeetings(input) => Self::List(input.target.into()),
            Action::FindTime(input) => {
                Self::FindTime(FindTime { when: input.datetime.into(), length: input.duration.into() })
            }
            Action::EscalateIssue(input) => Self::Escalate(input.reason),
        }
    }
}

impl From<Op> for Action {
    fn from(op: Op) -> Self {
        match op {
            Op::Create(new) => Self::CreateMeeting(CreateMeeting {
                person: new.people.into(),
                datetime: new.when.into(),
                reason: new.title,
                duration: new.length.into(),
                location: new.place,
                repeat: new.repeat.into(),
                reminder: new.reminder.into(),
            }),
            Op::Move(change) => Self::RescheduleMeeting(RescheduleMeeting {
                target: change.event.into(),
                new_datetime: change.to.into(),
                duration: change.length.into(),
                location: change.place,
            }),
            Op::Cancel(event) => Self::CancelMeeting(CancelMeeting { target: event.into() }),
            Op::Update(change) => Self::UpdateMeeting(UpdateMeeting {
                target: change.event.into(),
                new_title: change.title,
                location: change.place,
                add_person: change.add.into(),
                remove_person: change.remove.into(),
                reminder: change.reminder.into(),
            }),
            Op::List(events) => Self::ListMeetings(ListMeetings { target: events.into() }),
            Op::FindTime(wanted) => {
                Self::FindTime(action::FindTime { datetime: wanted.when.into(), duration: wanted.length.into() })
            }
            Op::Escalate(reason) => Self::EscalateIssue(EscalateIssue { reason }),
        }
    }
}
