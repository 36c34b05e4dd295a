//! From an action to a draft, and back.

use super::{Create, Duplicate, FindTime, List, Move, Names, Offer, Op, Phrase, Reminders, Respond, Selector, Update};
use crate::{
    action::{
        self, Action, AnswerInvitation, CancelMeeting, CopyMeeting, CreateMeeting, Details, EscalateIssue,
        ListMeetings, OfferTimes, RescheduleMeeting, SwapMeetings, TakeOffer, Target, UpdateMeeting,
    },
    language::Language,
};

/// The text of a field, unless it is blank.
fn text(field: Option<String>) -> Option<String> {
    field.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn trimmed(details: Details) -> Details {
    let Details { description, link, optional_person, .. } = details;
    Details { description: text(description), link: text(link), optional_person: text(optional_person), ..details }
}

impl From<Target> for Selector {
    fn from(target: Target) -> Self {
        Self::parse(target, Language::ENGLISH)
    }
}

impl Selector {
    fn parse(target: Target, language: Language) -> Self {
        let Target { person, reason, datetime, which, count, scope, calendar, uid } = target;
        let when = Phrase::parse(&datetime.unwrap_or_default(), language);
        let (title, calendar, uid) = (text(reason), text(calendar), text(uid));
        Self { title, people: Names::parse(person, language), when, which, count, scope, calendar, uid }
    }
}

impl From<Selector> for Target {
    fn from(Selector { title, people, when, which, count, scope, calendar, uid }: Selector) -> Self {
        Self { person: people.into(), reason: title, datetime: when.into(), which, count, scope, calendar, uid }
    }
}

impl From<Action> for Op {
    fn from(action: Action) -> Self {
        Self::parse(action, Language::ENGLISH)
    }
}

impl Op {
    /// An action whose fields are in a language.
    pub fn parse(action: Action, language: Language) -> Self {
        let phrase = |field: Option<String>| Phrase::parse(&field.unwrap_or_default(), language);
        let (names, reminders) = (|field| Names::parse(field, language), |field| Reminders::parse(field, language));
        let selector = |target| Selector::parse(target, language);
        match action {
            Action::CreateMeeting(input) => Self::Create(Create {
                title: text(input.reason),
                people: names(input.person),
                when: phrase(input.datetime),
                length: phrase(input.duration),
                place: text(input.location),
                repeat: phrase(input.repeat),
                calendar: text(input.calendar),
                reminders: reminders(input.reminder),
                details: trimmed(input.details),
            }),
            Action::RescheduleMeeting(input) => Self::Move(Move {
                event: selector(input.target),
                to: phrase(input.new_datetime),
                repeat: phrase(input.repeat),
                length: phrase(input.duration),
                place: text(input.location),
            }),
            Action::CancelMeeting(input) => Self::Cancel(selector(input.target)),
            Action::UpdateMeeting(input) => Self::Update(Update {
                event: selector(input.target),
                title: text(input.new_title),
                place: text(input.location),
                add: names(input.add_person),
                remove: names(input.remove_person),
                remove_reminders: reminders(input.remove_reminder),
                cleared: input.clear,
                calendar: text(input.new_calendar),
                reminders: reminders(input.reminder),
                details: trimmed(input.details),
            }),
            Action::CopyMeeting(input) => Self::Copy(Duplicate {
                event: selector(input.target),
                to: phrase(input.new_datetime),
                calendar: text(input.new_calendar),
            }),
            Action::SwapMeetings(SwapMeetings {
                target,
                other_reason: reason,
                other_datetime: datetime,
                other_uid: uid,
            }) => Self::Swap(selector(target), selector(Target { reason, datetime, uid, ..Target::default() })),
            Action::ListMeetings(ListMeetings { target, report, remaining }) => {
                Self::List(List { events: selector(target), report, remaining: remaining == Some(true) })
            }
            Action::FindTime(input) => Self::FindTime(FindTime {
                when: phrase(input.datetime),
                length: phrase(input.duration),
                people: names(input.person),
                without_user: input.without_user == Some(true),
            }),
            Action::AnswerInvitation(input) => Self::Respond(Respond {
                event: selector(input.target),
                answer: input.answer,
                comment: text(input.comment),
                proposal: phrase(input.new_datetime),
            }),
            Action::OfferTimes(input) => Self::Offer(Offer {
                people: names(input.person),
                when: phrase(input.datetime),
                length: phrase(input.duration),
                slots: input.slots,
                title: text(input.reason),
            }),
            Action::TakeOffer(input) => Self::Take(selector(input.target)),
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
                reminder: new.reminders.into(),
                details: new.details,
                calendar: new.calendar,
            }),
            Op::Move(change) => Self::RescheduleMeeting(RescheduleMeeting {
                target: change.event.into(),
                new_datetime: change.to.into(),
                duration: change.length.into(),
                repeat: change.repeat.into(),
                location: change.place,
            }),
            Op::Cancel(event) => Self::CancelMeeting(CancelMeeting { target: event.into() }),
            Op::Update(change) => Self::UpdateMeeting(UpdateMeeting {
                target: change.event.into(),
                new_title: change.title,
                location: change.place,
                add_person: change.add.into(),
                remove_person: change.remove.into(),
                reminder: change.reminders.into(),
                remove_reminder: change.remove_reminders.into(),
                clear: change.cleared,
                details: change.details,
                new_calendar: change.calendar,
            }),
            Op::Copy(Duplicate { event, to, calendar }) => {
                Self::CopyMeeting(CopyMeeting { target: event.into(), new_datetime: to.into(), new_calendar: calendar })
            }
            Op::Swap(one, other) => {
                let Target { person, reason, datetime, uid, .. } = other.into();
                let other_reason =
                    text(Some([reason, person].into_iter().flatten().collect::<Vec<_>>().join(" with ")));
                Self::SwapMeetings(SwapMeetings {
                    target: one.into(),
                    other_reason,
                    other_datetime: datetime,
                    other_uid: uid,
                })
            }
            Op::List(List { events, report, remaining }) => {
                Self::ListMeetings(ListMeetings { target: events.into(), report, remaining: remaining.then_some(true) })
            }
            Op::FindTime(wanted) => Self::FindTime(action::FindTime {
                datetime: wanted.when.into(),
                duration: wanted.length.into(),
                person: wanted.people.into(),
                without_user: wanted.without_user.then_some(true),
            }),
            Op::Respond(Respond { event, answer, comment, proposal }) => Self::AnswerInvitation(AnswerInvitation {
                target: event.into(),
                answer,
                comment,
                new_datetime: proposal.into(),
            }),
            Op::Offer(Offer { people, when, length, slots, title }) => Self::OfferTimes(OfferTimes {
                person: people.into(),
                datetime: when.into(),
                duration: length.into(),
                slots,
                reason: title,
            }),
            Op::Take(hold) => Self::TakeOffer(TakeOffer { target: hold.into() }),
            Op::Escalate(reason) => Self::EscalateIssue(EscalateIssue { reason }),
        }
    }
}
