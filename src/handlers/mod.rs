//! The handlers: an action and the calendar's events give a decision, with no I/O.

mod calendars;
mod cancel;
mod clash;
mod copy;
mod create;
mod decision;
mod describe;
mod details;
mod extent;
mod find;
mod find_time;
mod free;
mod group;
mod guests;
mod import;
mod list;
mod mentions;
mod offer;
mod organizer;
mod pasted;
mod phrases;
mod reschedule;
mod resemble;
mod respond;
mod scene;
mod series;
mod swap;
mod update;

pub(crate) use clash::{SERIES_REACH, cautions as clash_cautions};
pub use decision::{Answer, Choice, Decision, Missing, Plan, Question};
pub(crate) use describe::{Audience, addressed as describe_person, plain};
pub(crate) use extent::names_guests;
pub use extent::window;
pub(crate) use import::describe as describe_import;
pub(crate) use scene::exactly;

use scene::{Ask, Handled, Scene, Stop};

use crate::{
    Result,
    calendar::{Agenda, Occurrence},
    draft::{Condition, Cues, Draft, Op, Phrase, Selector},
    language::{say, wording},
    when::Context,
};

/// Decides what to do about a command. Each step sees the calendar as the steps before it leave it, and a question
/// about any step holds back them all.
pub fn decide(steps: &[Draft], agenda: &dyn Agenda, context: &Context) -> Result<Decision> {
    let mut plan = Plan::default();
    let mut answer = Answer::default();
    for (index, step) in steps.iter().enumerate() {
        let mut cues = step.cues.clone();
        cues.follow(plan.changes.last().map(|change| Phrase::day(change.event.start.date())).unwrap_or_default());
        let scene = Scene { agenda, planned: &plan.edits, context, cues: &cues };
        let question = |ask: Ask| ask.into_question(steps, index, context.language);
        match handle(step, &scene) {
            Ok(Handled::Changes(part, alternatives)) => {
                plan.alternatives = plan.alternatives.or(alternatives.map(question));
                describe::append(&mut plan.record, &part.report);
                plan.absorb(*part);
            }
            Ok(Handled::Answer(part)) => {
                describe::append(&mut plan.proposal, &part.message);
                describe::append(&mut plan.report, &part.message);
                answer.events.extend(part.events);
                answer.slots.extend(part.slots);
                // To take one of them is a command of its own.
                answer.offers = part.offers;
                (answer.subject, answer.days) = (part.subject, part.days);
            }
            Ok(Handled::Escalate(reason)) if steps.len() == 1 => return Ok(Decision::Escalate(reason)),
            Ok(Handled::Escalate(_)) => {
                let ask = Ask::new(Missing::Command, wording!(report_alone));
                return Ok(Decision::Ask(question(ask)));
            }
            Err(Stop::Ask(ask)) => return Ok(Decision::Ask(question(ask))),
            Err(Stop::Failed(error)) => return Err(error),
        }
    }
    if plan.edits.is_empty() {
        return Ok(Decision::Answer(Answer { message: plan.report, ..answer }));
    }
    // A doubt about any step is one about the plan.
    let doubts = steps.iter().filter_map(|step| step.cues.doubt.clone());
    plan.doubt = plan.doubt.into_iter().chain(doubts).min_by_key(String::is_empty);
    if plan.edits.len() > 1 {
        plan.cautions.push(say!(context.language, changes_events, count = plan.edits.len()));
        plan.subject = None;
    }
    Ok(Decision::Plan(plan))
}

/// The events that a question about `target` would list, by start. One that would be asked back has none.
pub(crate) fn events_named(target: &Selector, agenda: &dyn Agenda, context: &Context) -> Result<Vec<Occurrence>> {
    let scene = Scene { agenda, planned: &[], context, cues: &Cues::default() };
    match find::matching(target, find::Purpose::Look, &scene) {
        Ok(events) => Ok(events),
        Err(Stop::Ask(_)) => Ok(Vec::new()),
        Err(Stop::Failed(error)) => Err(error),
    }
}

fn handle(step: &Draft, scene: &Scene<'_>) -> Result<Handled, Stop> {
    if let Some(condition) = &step.only_if
        && let Some(message) = unmet(condition, scene)?
    {
        return Ok(Handled::Answer(Answer { message, ..Answer::default() }));
    }
    let described = step.cues.is_pasted.then(|| pasted::on_this_calendar(&step.op, scene)).transpose()?;
    match &calendars::settled(mentions::by_name(described.unwrap_or_else(|| step.op.clone()), scene), scene)? {
        Op::Create(input) => create::handle(input, scene),
        Op::Move(input) => reschedule::handle(input, scene),
        Op::Cancel(event) => cancel::handle(event, scene),
        Op::Update(input) => update::handle(input, scene),
        Op::Copy(input) => copy::handle(input, scene),
        Op::Swap(one, other) => swap::handle([one, other], scene),
        Op::Respond(input) => respond::handle(input, scene),
        Op::Offer(input) => offer::hold(input, scene),
        Op::Take(hold) => offer::take(hold, scene),
        Op::List(events) => list::handle(events, scene),
        Op::FindTime(input) => find_time::handle(input, scene),
        Op::Escalate(reason) => Ok(Handled::Escalate(reason.clone())),
    }
}

/// Why a condition does not hold, if it does not.
fn unmet(condition: &Condition, scene: &Scene<'_>) -> Result<Option<String>, Stop> {
    let purpose = if condition.past { find::Purpose::Recall } else { find::Purpose::Look };
    let found = find::matching(&condition.events, purpose, scene)?;
    Ok(match (found.last(), condition.exists) {
        (Some(event), false) => Some(say!(scene.language(), left_because_of, event = scene.audience().event(event))),
        (None, true) => Some(say!(scene.language(), left_for_lack)),
        _ => None,
    })
}

impl Plan {
    fn absorb(&mut self, part: Self) {
        self.edits.extend(part.edits);
        self.changes.extend(part.changes);
        self.steps.extend(part.steps);
        describe::append(&mut self.proposal, &part.proposal);
        describe::append(&mut self.report, &part.report);
        for caution in part.cautions {
            if !self.cautions.contains(&caution) {
                self.cautions.push(caution);
            }
        }
        self.subject = part.subject;
        self.checked_until = self.checked_until.max(part.checked_until);
        self.doubt = self.doubt.take().or(part.doubt);
    }
}
