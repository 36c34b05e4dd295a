//! Asking the person, and not the assistant, whether a plan may be applied.

use rmcp::{
    RoleServer,
    model::{
        CallToolRequestParams, ElicitRequest, ElicitRequestParams, ElicitResult, ElicitationAction, ElicitationSchema,
        InputRequest, InputRequiredResult, ProtocolVersion,
    },
    service::RequestContext,
};

pub enum Consent {
    Given,
    Refused,
    /// The question was dismissed, or could not be put.
    Unanswered,
    /// The client is to put this question, and call again with the answer.
    Pending(InputRequiredResult),
}

/// Puts `question` about `plan` through the client. One that cannot ask has only the assistant's word to go by.
pub async fn ask(
    question: String,
    plan: &str,
    call: &CallToolRequestParams,
    context: &RequestContext<RoleServer>,
) -> Consent {
    let ways = context.client_capabilities().and_then(|capabilities| capabilities.elicitation);
    // A client that names no way of asking can show a form.
    if !ways.is_some_and(|ways| ways.form.is_some() || ways.url.is_none()) {
        return Consent::Given;
    }
    let requested_schema = ElicitationSchema::new(Default::default());
    let form = ElicitRequestParams::FormElicitationParams { meta: None, message: question, requested_schema };
    // From this version on, a server may not send requests of its own.
    let answer = if context.protocol_version().is_some_and(|version| version >= ProtocolVersion::V_2026_07_28) {
        let Some(answer) = call.input_responses.as_ref().and_then(|answers| answers.get(plan)) else {
            let request = (plan.to_owned(), InputRequest::Elicitation(ElicitRequest::new(form)));
            return Consent::Pending(InputRequiredResult::from_input_requests([request].into()));
        };
        serde_json::from_value::<ElicitResult>(answer.clone()).ok()
    } else {
        context.ct.run_until_cancelled(context.peer.create_elicitation(form)).await.and_then(Result::ok)
    };
    match answer.map(|answer| answer.action) {
        Some(ElicitationAction::Accept) => Consent::Given,
        Some(ElicitationAction::Decline) => Consent::Refused,
        _ => Consent::Unanswered,
    }
}
