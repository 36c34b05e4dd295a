//! A run at work: what it may use, what it has found, and its limits.

use std::sync::Arc;

use serde_json::Value;
use url::Url;

use super::{
    Fact, Goal, Mode, Research, Run, Stop, address, failure,
    goal::{Topic, Want},
    passage::{Document, Passage},
    rank::Ranker,
    report::Report,
    terms::is_question,
    web::Lead,
};
use crate::{
    Error, Result,
    calendar::Snapshot,
    draft::{Draft, Selector},
    error::usage,
    model::{ChatReply, ChatRequest, Message, Model, Role},
    when::Context,
};

/// How many passages the model reads at once.
const BEST: usize = 3;
/// A passage with less than this share of the best one's score only distracts from an answer.
const RIVAL: f64 = 0.7;
/// The same for a subject, which has room for more.
const BACKGROUND: f64 = 0.4;
/// In bytes, of the title and guests by which the model is told of a meeting.
const LONGEST_MEETING: usize = 200;

/// What a run works with. The calendar is a copy, so no tool can change it.
pub(crate) struct Workspace {
    /// None if the user wants no model asked.
    pub model: Option<Arc<dyn Model>>,
    pub research: Arc<Research>,
    pub calendar: Arc<Snapshot>,
    pub context: Context,
    /// The event that "it" means.
    pub subject: Option<Selector>,
    /// What the user's words ask of the calendar.
    pub asked: Vec<Draft>,
}

pub(crate) struct Job {
    pub(super) workspace: Workspace,
    pub(super) run: Run,
    pub(super) report: Report,
    /// The topics that have no part in the report yet.
    pub(super) topics: Vec<Topic>,
    /// The user's own words that may be sent to a search engine.
    pub(super) public_words: Vec<String>,
    /// The pages that may be fetched: those that the user gave or a search returned.
    pub(super) leads: Vec<Lead>,
    /// The addresses as the user gave them. Nothing else in a run holds their passwords.
    pub(super) given: Vec<Url>,
    pub(super) fetched: Vec<Document>,
    pub(super) passages: Vec<Passage>,
    pub(super) lacks_meeting: bool,
}

impl Job {
    pub fn new(words: &str, mut goal: Goal, mode: Mode, workspace: Workspace) -> Self {
        let addresses =
            |goal: &Goal| Vec::from_iter(goal.topics.iter().flat_map(|topic| address::web_addresses(&topic.words)));
        let given = addresses(&goal);
        goal.topics.iter_mut().for_each(|topic| topic.words = address::without_logins(&topic.words));
        Self {
            workspace,
            run: Run::new(&address::without_logins(words), mode),
            report: Report::default(),
            public_words: Vec::new(),
            leads: addresses(&goal).into_iter().map(|url| Lead { url, title: String::new() }).collect(),
            given,
            topics: goal.topics,
            fetched: Vec::new(),
            passages: Vec::new(),
            lacks_meeting: false,
        }
    }

    /// Ends the run, by way of the error.
    pub(super) fn trip(&mut self, stop: Stop) -> Error {
        self.run.stopped = Some(stop);
        failure("the run has reached a limit")
    }

    /// Fails if there is no room for another step.
    pub(super) fn admit_step(&mut self) -> Result<()> {
        if self.run.steps.len() >= self.workspace.research.limits.steps {
            return Err(self.trip(Stop::Steps));
        }
        self.admit_cost()
    }

    fn admit_cost(&mut self) -> Result<()> {
        if self.run.cost >= self.workspace.research.limits.cost { Err(self.trip(Stop::Cost)) } else { Ok(()) }
    }

    /// Asks the model, and counts the cost.
    pub(super) async fn ask(
        &mut self,
        prefix: Vec<Message>,
        mut turns: Vec<Message>,
        format: Option<Value>,
        max_tokens: u32,
    ) -> Result<ChatReply> {
        self.admit_cost()?;
        let no_model = || usage("the planner and the loop need a model; use --workflow, or leave out --reader direct");
        let model = self.workspace.model.as_ref().ok_or_else(no_model)?;
        // A chat template's own markers must not open a turn.
        turns.iter_mut().for_each(|turn| turn.content = turn.content.replace("<|", "< |"));
        let reply = model.chat(&ChatRequest { prefix: prefix.into(), turns, format, max_tokens }).await?;
        let run = &mut self.run;
        run.prompt_tokens = run.prompt_tokens.saturating_add(reply.prompt_tokens);
        run.reply_tokens = run.reply_tokens.saturating_add(reply.reply_tokens);
        run.cost =
            (run.prompt_tokens as f64 + run.reply_tokens as f64) * self.workspace.research.limits.token_price / 1e6;
        Ok(reply)
    }

    /// Keeps passages as facts.
    pub(super) fn learn(&mut self, passages: impl IntoIterator<Item = Passage>) {
        for passage in passages {
            if self.passages.iter().any(|known| known.is(&passage)) {
                continue;
            }
            let source = super::place_of(&mut self.run.sources, &passage.source);
            self.run.facts.push(Fact { source, text: passage.text.clone() });
            self.passages.push(passage);
        }
    }

    /// The few facts that fit a query best.
    pub(super) fn best(&self, query: &str) -> Vec<Passage> {
        let mut ranker = Ranker::new(query);
        self.passages.iter().for_each(|passage| ranker.add([passage.clone()]));
        contenders(ranker.best(BEST), query)
    }

    /// The words of all the open topics.
    pub(super) fn question(&self) -> String {
        Vec::from_iter(self.topics.iter().map(|topic| topic.words.as_str())).join("; ")
    }

    /// The user's words, and what "my 3pm" turned out to be.
    pub(super) fn goal_for_model(&self) -> String {
        let meetings = self.topics.iter().filter(|topic| topic.want == Want::Meeting);
        let about = meetings.map(|topic| format!(" (the meeting: {})", super::clipped(&topic.words, LONGEST_MEETING)));
        self.run.goal.clone() + &String::from_iter(about)
    }

    /// Writes the first open topic into the report, with what is known by now. False if there is none.
    pub(super) fn close_topic(&mut self) -> bool {
        if self.topics.is_empty() {
            return false;
        }
        let topic = self.topics.remove(0);
        // A sum is in the report as soon as it is made, and so is its failure.
        if topic.want != Want::Sum || self.run.steps.iter().all(|step| step.tool != "compute") {
            self.report.close(&topic, &self.best(&topic.words), &self.workspace.research);
        }
        true
    }
}

/// The passages that are close to the first.
pub(super) fn contenders(mut passages: Vec<Passage>, query: &str) -> Vec<Passage> {
    let share = if is_question(query) { RIVAL } else { BACKGROUND };
    let least = passages.first().map_or(0.0, |best| best.score * share);
    passages.retain(|passage| passage.score >= least);
    passages
}

/// Instructions, and examples of a message and its reply.
pub(super) fn briefing(instructions: &str, examples: &[(&str, &str)]) -> Vec<Message> {
    let turns = examples.iter().flat_map(|(said, reply)| [(Role::User, *said), (Role::Assistant, *reply)]);
    [(Role::System, instructions)].into_iter().chain(turns).map(|(role, text)| Message::new(role, text)).collect()
}
