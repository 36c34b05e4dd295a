//! Briefs and tasks. The changes are read from the user's words before any source is, so no source has a say in them.

use std::sync::Arc;

use super::{
    Agent, Request,
    conversation::Memory,
    intent::{Input, Intent, Understood},
};
use crate::{
    Outcome, Result, Status, handlers,
    outcome::ReadBy,
    read::{self, Reader},
    tasks::{self, Goal, Mode},
    trace::Trace,
};

const DEPENDS: &str = "Nothing has changed: what I read never decides a change. Say what to change.";

impl Agent {
    /// Answers a question, or prepares for a meeting such as "my 3pm", from [`Request::research`]. It changes nothing.
    ///
    /// The message is Markdown with its sources, and [`Outcome::run`] holds the steps.
    pub async fn brief(&self, request: &Request, topic: &str, mode: Mode) -> Outcome {
        self.respond(request, Input::Brief(topic, mode)).await
    }

    /// Works on a goal that may mix research with changes. The changes form one plan, as those of a command do.
    pub async fn task(&self, request: &Request, goal: &str, mode: Mode) -> Outcome {
        self.respond(request, Input::Task(goal, mode)).await
    }

    pub(super) async fn research(
        &self,
        request: &Request,
        words: &str,
        split: fn(&str) -> Goal,
        mode: Mode,
        memory: &Memory,
        trace: &mut Trace,
    ) -> Result<Understood> {
        read::check_command(words)?;
        // Other people's text asks for no research, whatever it says.
        let goal = if read::is_pasted(words) { Goal::default() } else { split(words) };
        if !goal.has_topics() {
            return self.understand_plain(request, words, memory.subject.as_ref(), trace).await;
        }
        self.look_into(request, words, goal, mode, memory, trace).await
    }

    #[cfg(not(feature = "research"))]
    async fn look_into(&self, _: &Request, _: &str, _: Goal, _: Mode, _: &Memory, _: &mut Trace) -> Result<Understood> {
        Err(crate::error::left_out("research"))
    }

    #[cfg(feature = "research")]
    async fn look_into(
        &self,
        request: &Request,
        words: &str,
        goal: Goal,
        mode: Mode,
        memory: &Memory,
        trace: &mut Trace,
    ) -> Result<Understood> {
        let (change, reader) = match goal.rest.as_str() {
            "" => (None, Some(ReadBy::Direct)),
            _ if goal.depends_on_findings() => (Some(Intent::NotUnderstood(DEPENDS.into())), Some(ReadBy::Direct)),
            // "It" might be a topic as well as the last turn's event, so it is asked about.
            rest => {
                let Understood { intent, reader, .. } = self.understand_plain(request, rest, None, trace).await?;
                (Some(intent).filter(|intent| !matches!(intent, Intent::SmallTalk(_))), reader)
            }
        };
        let asked = if let Some(Intent::Steps(steps)) = &change { steps.clone() } else { Vec::new() };
        let context = request.context.clone();
        let (reach, needed) = (tasks::reach(&context), handlers::window(&asked, &context));
        let window = reach.start.min(needed.start)..reach.end.max(needed.end);
        let workspace = tasks::Workspace {
            model: (request.reader.unwrap_or(self.0.reader) != Reader::Direct).then(|| self.0.model.clone()),
            research: request.research.clone(),
            calendar: Arc::new(request.snapshot(&asked, &window).await?),
            subject: asked.last().map_or(memory.subject.as_ref(), |step| step.op.selector()).cloned(),
            context,
            asked,
        };
        let findings = tasks::Job::new(words, goal, mode, workspace).carry_out().await?;
        trace.prompt_tokens += findings.run.prompt_tokens;
        trace.reply_tokens += findings.run.reply_tokens;
        let status = if findings.lacks_meeting { Status::NeedsInput } else { Status::Answered };
        let intent = change.unwrap_or_else(|| Intent::Brief(status, findings.subject.clone()));
        Ok(Understood { intent, words: vec![words.to_owned()], reader, findings: Some(Box::new(findings)) })
    }
}
