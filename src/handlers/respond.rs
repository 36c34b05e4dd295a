//! `answer_invitation`.

use chrono::TimeDelta;

use super::{
    Answer, Missing, Plan, describe,
    find::{self, Found},
    free::Offer,
    phrases,
    reschedule::Moving,
    scene::{Handled, Scene, Stop, ask},
};
use crate::{
    action::{Response, Scope, Which},
    calendar::{Edit, Occurrence, Patch, Role, Sender},
    draft::{Move, Op, Phrase, Respond},
    language::{Wording, say, wording},
    when::Span,
};

pub(super) fn handle(input: &Respond, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let Found { mut events, doubt } = find::to_change(&Op::Respond(input.clone()), scene)?;
    if input.event.which == Some(Which::All) {
        events.retain(|(event, _)| matches!(event.role, Role::Guest(_)));
    }
    let (mut whole, mut unchanged) = (Plan { doubt, ..Plan::default() }, String::new());
    for (event, scope) in events {
        check_is_invited(&event)?;
        let proposal = proposal(input, &event, scene)?;
        let Some(answer) = input.answer.or(proposal.map(|_| Response::Tentative)) else {
            return ask(Missing::Command, wording!(accept_or_decline, title = describe::quoted(&event.title)));
        };
        let proposed = proposal.map(|span| say!(scene.language(), could_it_be, time = scene.audience().span(&span)));
        let comment = Some([input.comment.clone(), proposed].into_iter().flatten().collect::<Vec<_>>().join(" "));
        let comment = comment.filter(|comment| !comment.is_empty());
        if let Some(organizer) = event
            .role
            .organizer()
            .filter(|organizer| proposal.is_some() && !scene.agenda.reaches(organizer, event.calendar.as_deref()))
        {
            let (organizer, title) = (describe::addressed(organizer), describe::quoted(&event.title));
            let text = describe::plain(comment.as_deref().unwrap_or_default());
            return ask(Missing::Command, wording!(proposal_needs_mail, organizer, title, text));
        }
        // An invitation that waits is one to the whole series.
        let is_for_all = event.answer.is_none() && input.event.when.is_empty() && proposal.is_none();
        let is_open = input.event.scope.is_none() && input.event.which.is_none() && event.recurrence_id.is_some();
        let scope = if is_for_all && is_open { Scope::Series } else { scope };
        if event.answer == Some(answer) && comment.is_none() && scope == Scope::This {
            let what = say!(scene.language(), already, event = scene.audience().event(&event));
            describe::append(&mut unchanged, &sentence(answer, true, &what).in_language(scene.language()));
            continue;
        }
        let resolved =
            Op::Respond(Respond { event: find::resolved(&input.event, &event, scene.zone()), ..input.clone() });
        let proposal = proposal.map(|span| span.window(scene.zone()));
        whole.absorb(plan(
            &event,
            scope,
            Patch { answer: Some(answer), comment, proposal, ..Patch::default() },
            resolved,
            scene,
        )?);
    }
    Ok(match (whole.edits.is_empty(), unchanged.is_empty()) {
        (true, true) => return ask(Missing::Command, wording!(no_invitation)),
        (true, false) => Handled::Answer(Answer { message: unchanged, ..Answer::default() }),
        _ => Handled::Changes(Box::new(whole), None),
    })
}

fn check_is_invited(event: &Occurrence) -> Result<(), Stop> {
    let title = describe::quoted(&event.title);
    ask(
        Missing::Command,
        match &event.role {
            Role::Guest(_) => return Ok(()),
            Role::Organizer => {
                wording!(own_event, title)
            }
            Role::Unlisted(_) => wording!(not_listed, title),
            Role::Unknown(_) => wording!(which_guest, title),
        },
    )
}

/// The time that the words propose, if they propose one.
fn proposal(input: &Respond, event: &Occurrence, scene: &Scene<'_>) -> Result<Option<Span>, Stop> {
    if input.proposal.is_empty() {
        return Ok(None);
    }
    let when = find::with_anchor_day(input.proposal.when()?, scene)?;
    let as_a_move = Move { event: input.event.clone(), to: input.proposal.clone(), ..Move::default() };
    let moving = Moving { input: &as_a_move, when: &when, event, scene };
    let length = moving.length()?;
    let at = |proposal: Phrase| Op::Respond(Respond { proposal, ..input.clone() });
    match moving.span(length)?.filter(|span| *span != event.span && matches!(span, Span::Timed { .. })) {
        Some(span) => phrases::still_ahead(&span, scene).map(|()| Some(span)),
        None => Offer { length, except: Some(event), at: &at }.ask_when(wording!(which_time_to_propose), &when, scene),
    }
}

fn sentence(answer: Response, done: bool, what: &str) -> Wording {
    match answer {
        Response::Accepted => wording!(accept, done, what),
        Response::Tentative => wording!(accept_tentatively, done, what),
        Response::Declined => wording!(decline, done, what),
    }
}

/// The plan that gives the answer in `patch` to someone else's meeting.
pub(super) fn plan(
    event: &Occurrence,
    scope: Scope,
    patch: Patch,
    resolved: Op,
    scene: &Scene<'_>,
) -> Result<Plan, Stop> {
    let (scope, answer) = (answerable(event, scope, scene)?, patch.answer.unwrap_or(Response::Tentative));
    let organizer = event.role.organizer().map(describe::addressed).unwrap_or_default();
    let (audience, language) = (scene.audience(), scene.language());
    let whose = if answer == Response::Declined {
        say!(language, stays_for_others, organizer)
    } else {
        say!(language, organizes_it, organizer)
    };
    let comment =
        patch.comment.as_deref().map(|comment| say!(language, comment_is, comment = describe::quoted(comment)));
    let what = audience.event(event)
        + &audience.scope(event, scope)
        + &describe::after(" ", [whose].into_iter().chain(comment));
    let has_only_a_comment = patch.comment.is_some() && patch.proposal.is_none();
    let mut plan =
        scene.plan(Edit::Update(event.clone(), scope, patch), |done| sentence(answer, done, &what), resolved)?;
    let delivery = match scene.agenda.sender(event.calendar.as_deref()) {
        Some(Sender::Server) if has_only_a_comment => Some(say!(language, server_drops_comment)),
        Some(Sender::Server) => Some(say!(language, server_answers)),
        // The agent names each address that it mails.
        _ if event
            .role
            .organizer()
            .is_some_and(|organizer| scene.agenda.reaches(organizer, event.calendar.as_deref())) =>
        {
            None
        }
        _ => Some(say!(language, nobody_answers)),
    };
    plan.report += &describe::after(" ", delivery);
    if answer == Response::Accepted && scope == Scope::This {
        let offer = Offer { length: TimeDelta::zero(), except: Some(event), at: &|_| plan.steps[0].op.clone() };
        return Ok(offer.checked(plan.clone(), &event.span, scene)?.0);
    }
    Ok(plan)
}

/// A guest answers for one occurrence or for all, and cannot split a series.
fn answerable(event: &Occurrence, scope: Scope, scene: &Scene<'_>) -> Result<Scope, Stop> {
    if scope != Scope::Following {
        return Ok(scope);
    }
    let (now, start) = (scene.context.now, event.span.window(scene.zone()).start);
    let earlier = scene.search(&(now..start.max(now)), &|_, _| true)?;
    if earlier.iter().any(|other| other.uid == event.uid && other.recurrence_id < event.recurrence_id) {
        return ask(Missing::Command, wording!(dates_or_series));
    }
    Ok(Scope::Series)
}
