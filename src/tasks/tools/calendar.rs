//! The calendar's actions as tools. Questions are answered; a change is only previewed.

use crate::{
    Result,
    action::Action,
    handlers::{self, Decision},
    tasks::{Job, failure, meeting, off_thread},
};

/// Whatever input the model gives for a change, the change is the one that the user's own words ask for.
pub(in crate::tasks) async fn call(job: &mut Job, action: Action) -> Result<String> {
    let is_question = matches!(action, Action::ListMeetings(_) | Action::FindTime(_));
    let is_asked = job.workspace.asked.iter().any(|step| step.action().name() == action.name());
    if !is_question && !is_asked {
        return Err(failure(format!("the user did not ask for {}, so it is not done", action.name())));
    }
    let steps = if is_question { vec![action.into()] } else { job.workspace.asked.clone() };
    let (calendar, context) = (job.workspace.calendar.clone(), job.workspace.context.clone());
    Ok(match off_thread(move || handlers::decide(&steps, &*calendar, &context)).await? {
        Decision::Answer(answer) => {
            let events = meeting::occurrences(&answer, &*job.workspace.calendar, &job.workspace.context)?;
            let texts: Vec<_> = events.iter().map(|event| meeting::document(event, &job.workspace.context)).collect();
            job.learn(texts.iter().flat_map(|text| text.passages().next()));
            answer.message
        }
        Decision::Plan(plan) => format!("To be done when the run ends: {}", plan.proposal),
        Decision::Ask(question) if is_question => return Err(failure(question.message)),
        Decision::Ask(question) => format!("The user will be asked: {}", question.message),
        Decision::Escalate(_) => "It goes to a person when the run ends.".to_owned(),
    })
}
