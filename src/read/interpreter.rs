//! The two readers and the guard behind one call.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{
    Doubt, Reader, Reading, Valid, check_command, cues, grammar,
    guard::{Checked, guard, guard_pasted},
    message::{
        Household, Message, Role,
        lexicon::{is_courtesy, is_small_talk},
    },
    model::{Heard, Job, ModelReader},
    note,
    paste::{self, Paste},
    shown,
};
use crate::{
    ErrorKind, Result,
    action::ActionSpec,
    draft::{Draft, Op, Selector},
    language::{Language, Wording, say, wording},
    model::Model,
    outcome::ReadBy,
    trace::{Stage, Trace},
    when::Context,
    words::among,
};

/// Turns commands into checked steps.
pub struct Interpreter {
    model: ModelReader,
}

/// All that bears on a command beside its words.
pub(crate) struct Setting<'a> {
    /// The event that "it" means.
    pub subject: Option<&'a Selector>,
    pub household: Household<'a>,
    pub context: &'a Context,
}

/// Where an action comes from, if not from our own readers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub(crate) enum Caller {
    /// A model that has seen only the message.
    Reader,
    /// A form or a button.
    #[cfg_attr(not(feature = "http"), expect(dead_code, reason = "only that server has forms"))]
    Program,
    /// A model that can look at the calendar and has had a conversation.
    Assistant,
}

/// Steps, with the guard's doubts if it has any; or why there are none.
type Verdict = Result<(Vec<Draft>, Vec<Doubt>), Doubt>;

impl Interpreter {
    /// An interpreter that also knows the `custom` actions, which only the model can read.
    pub fn new(model: Arc<dyn Model>, custom: Vec<ActionSpec>) -> Self {
        Self { model: ModelReader::new(model, custom) }
    }

    /// The same with other instructions and examples.
    #[must_use]
    pub fn prompt(mut self, prompt: super::Prompt) -> Self {
        self.model.prompt = prompt;
        self
    }

    /// Reads a command that stands alone.
    ///
    /// # Errors
    ///
    /// An empty or over-long command, or a model that fails. Under [`Reader::Auto`] a model that is not there is no
    /// error, and nor is one that fails where the grammar has a guess.
    pub async fn read(
        &self,
        command: &str,
        reader: Reader,
        context: &Context,
        trace: &mut Trace,
    ) -> Result<(Reading, ReadBy)> {
        self.read_turn(command, reader, &Setting { subject: None, household: Household::default(), context }, trace)
            .await
    }

    /// Reads a command in a conversation.
    pub(crate) async fn read_turn(
        &self,
        command: &str,
        reader: Reader,
        &Setting { subject, ref household, context }: &Setting<'_>,
        trace: &mut Trace,
    ) -> Result<(Reading, ReadBy)> {
        check_command(command)?;
        if let Some(paste) = Paste::of(command) {
            return self.read_pasted(&paste, reader, context, trace).await;
        }
        let text = Message::command(command, household, context.language);
        let language = context.language;
        let idle = idle_reply(&text).map(|reply| reply.in_language(language));
        if let Some(reply) = idle.clone().filter(|_| reader != Reader::Model) {
            trace.passed(Stage::Direct, &reply);
            return Ok((Reading::SmallTalk(reply), ReadBy::Direct));
        }
        let direct = (reader != Reader::Model).then(|| self.by_grammar(&text, context, trace));
        let job = Job { words: command, text: &text, is_pasted: false, guard: &|drafts| guard(drafts, &text, context) };
        let (heard, read_by) = self.choose(direct, reader, &job, trace).await?;
        let reading = match heard {
            Heard::Nothing | Heard::Refused(_) if idle.is_some() => Reading::SmallTalk(idle.unwrap_or_default()),
            Heard::Steps(mut drafts, doubts) => match cues::add(&mut drafts, &text, subject) {
                Ok(()) => steps(drafts, &doubts, command, language),
                Err(doubt) => Reading::NotUnderstood(doubt.reply(context.language)),
            },
            other => no_steps(other, &Doubt::out_of_scope(), language),
        };
        Ok((reading, read_by))
    }

    async fn read_pasted(
        &self,
        paste: &Paste,
        reader: Reader,
        context: &Context,
        trace: &mut Trace,
    ) -> Result<(Reading, ReadBy)> {
        if paste.is_declined() {
            return Ok((Reading::SmallTalk(say!(context.language, changed_nothing)), ReadBy::Direct));
        }
        let (text, words) = (Message::pasted(&paste.body), paste.shown());
        let whole = Message::pasted(&words);
        let check = |drafts: &mut [Draft]| {
            drafts.iter_mut().for_each(|draft| paste::complete(draft, paste, &text, context));
            if let Some(cause) = drafts.iter().find_map(|draft| paste::objection(draft, &text, context)) {
                return Checked::Refused(Doubt::new(cause).lasting());
            }
            guard_pasted(drafts, &whole, context)
        };
        let no_event = Doubt::new("I found no settled event in that text");
        let direct = (reader != Reader::Model).then(|| {
            let draft = paste::read(&text, context).ok_or(no_event.clone());
            let mut drafts = vec![draft.inspect_err(|doubt| trace.refused(Stage::Direct, &doubt.cause))?];
            let checked = check(&mut drafts);
            trace.passed(Stage::Direct, with_rules(&drafts, &["only_time_in_pasted_text"]));
            verdict(drafts, checked)
        });
        let job = Job { words: &words, text: &text, is_pasted: true, guard: &check };
        let (heard, read_by) = self.choose(direct, reader, &job, trace).await?;
        let Heard::Steps(mut drafts, doubts) = heard else {
            return Ok((no_steps(heard, &no_event, context.language), read_by));
        };
        drafts.iter_mut().for_each(|draft| paste.date(draft, context));
        Ok((steps(drafts, &doubts, "", context.language), read_by))
    }

    fn by_grammar(&self, text: &Message<'_>, context: &Context, trace: &mut Trace) -> Verdict {
        // "Book a desk" is no meeting where there is an action called `book_desk`.
        let is_named = |spec: &&ActionSpec| {
            spec.name.split('_').all(|part| text.tokens.iter().any(|token| token.word.starts_with(part)))
        };
        let parsed = match self.model.custom.iter().find(is_named) {
            Some(spec) => Err(Doubt::new(format!("that may ask for {}, which only a model reads", spec.name))),
            None if text.is_in_another_language => Err(Doubt::of(wording!(needs_a_model))),
            None => grammar::read(text),
        };
        let grammar::Parsed { drafts, rules, is_sure } =
            parsed.inspect_err(|doubt| trace.refused(Stage::Direct, &doubt.cause))?;
        trace.passed(Stage::Direct, with_rules(&drafts, &rules));
        let checked = match guard(&drafts, text, context) {
            // The grammar's rules are for English sentences.
            Checked::Sure if !is_sure || !text.language.is_english() => Checked::Unsure(vec![Doubt::unverified()]),
            checked => checked,
        };
        if !matches!(checked, Checked::Sure) {
            note(&checked, &drafts, trace);
        }
        verdict(drafts, checked)
    }

    /// Asks the model unless the grammar has settled the matter, and takes the reading with fewer doubts.
    async fn choose(
        &self,
        direct: Option<Verdict>,
        reader: Reader,
        job: &Job<'_>,
        trace: &mut Trace,
    ) -> Result<(Heard, ReadBy)> {
        let by_grammar = |direct: Verdict| {
            (direct.map_or_else(Heard::Refused, |(drafts, doubts)| Heard::Steps(drafts, doubts)), ReadBy::Direct)
        };
        let Some(direct) = direct else { return Ok((self.model.read(job, trace).await?, ReadBy::Model)) };
        if reader == Reader::Direct
            || direct.as_ref().map_or_else(|doubt| doubt.is_lasting, |(_, doubts)| doubts.is_empty())
        {
            return Ok(by_grammar(direct));
        }
        let heard = match self.model.read(job, trace).await {
            Ok(heard) => heard,
            Err(error)
                if direct.is_ok() || matches!(error.kind, ErrorKind::ModelUnreachable | ErrorKind::ModelMissing) =>
            {
                trace.refused(Stage::Reply, &error.message);
                let hint = wording!(no_model, cause = error.message);
                return Ok(by_grammar(direct.map_err(|doubt| doubt.with_hint(hint))));
            }
            Err(error) => return Err(error),
        };
        let is_grammar_better = match (&direct, &heard) {
            (_, Heard::Refused(_)) => true,
            (Ok((_, own)), Heard::Steps(drafts, others)) if !job.is_pasted => {
                let asks = job.text.clauses.iter().any(|clause| clause.role == Role::Question);
                let only_looks = !drafts.iter().any(|draft| draft.op.writes());
                weight(own) < weight(others) || only_looks && (has_a_request(job.text) || !asks)
            }
            (Ok(_), Heard::Nothing) => !job.is_pasted && has_a_request(job.text),
            _ => false,
        };
        Ok(if is_grammar_better { by_grammar(direct) } else { (heard, ReadBy::Model) })
    }

    /// Holds a caller's action to the user's words.
    pub(crate) fn check(
        &self,
        action: Valid,
        command: &str,
        caller: Caller,
        setting: &Setting<'_>,
        trace: &mut Trace,
    ) -> Result<Reading> {
        let context = setting.context;
        check_command(command)?;
        let paste = Paste::of(command);
        let words = paste.as_ref().map_or_else(|| command.to_owned(), Paste::shown);
        let text = if paste.is_some() {
            Message::pasted(&words)
        } else {
            Message::command(&words, &setting.household, context.language)
        };
        let mut drafts = match action {
            Valid::Action(action) => vec![Draft::from(Op::parse(action, text.language))],
            Valid::Custom { name, .. } if paste.is_some() => {
                return Ok(Reading::NotUnderstood(
                    Doubt::cannot(format!("run {name} on other people's text")).reply(context.language),
                ));
            }
            Valid::Custom { name, input } => {
                let checked = self.model.guard_custom(&name, &input, &text);
                return Ok(checked.map_or_else(
                    |doubt| Reading::NotUnderstood(doubt.reply(context.language)),
                    |()| Reading::Custom { name, input },
                ));
            }
        };
        let checked = match &paste {
            // A caller may look at the calendar on its way to any request.
            _ if matches!(drafts[0].op, Op::List(_) | Op::FindTime(_)) => Checked::Sure,
            Some(paste) if paste.is_declined() => Checked::Refused(Doubt::of(wording!(says_not_to))),
            Some(_) => guard_pasted(&drafts, &text, context),
            None => match guard(&drafts, &text, context) {
                // It may have learnt a value from the calendar, or from an earlier message.
                Checked::Refused(doubt) if caller == Caller::Assistant && !doubt.is_lasting => {
                    Checked::Unsure(vec![doubt])
                }
                checked => checked,
            },
        };
        let as_given = drafts[0].op.clone();
        note(&checked, &drafts, trace);
        let cued = if paste.is_none() { cues::add(&mut drafts, &text, None) } else { Ok(()) };
        if caller != Caller::Reader {
            drafts[0].op = as_given;
        }
        Ok(match cued.and_then(|()| verdict(drafts, checked)) {
            Ok((drafts, doubts)) => steps(drafts, &doubts, "", context.language),
            Err(doubt) => Reading::NotUnderstood(doubt.reply(context.language)),
        })
    }

    /// A person is asked about a time that cannot be read, and a program is told the field.
    pub(crate) fn validate(&self, reply: Value, caller: Caller, language: Language) -> Result<Valid> {
        let valid = self.model.validator.validate(reply)?;
        if let Valid::Action(action) = &valid
            && caller != Caller::Reader
        {
            crate::draft::check_times(action, language)?;
        }
        Ok(valid)
    }
}

/// The reply to a message that plainly asks for nothing: "thanks", "don't cancel lunch".
fn idle_reply(text: &Message<'_>) -> Option<Wording> {
    if text.clauses.is_empty() || is_chat(text) {
        return Some(wording!(nothing_to_change));
    }
    text.clauses.iter().all(|clause| matches!(clause.role, Role::Negated(_))).then(|| wording!(changed_nothing))
}

/// "Thanks, have a nice day".
pub(super) fn is_chat(text: &Message<'_>) -> bool {
    let words = || (0..text.tokens.len()).filter(|&at| !text.is_mark(at)).map(|at| text.word(at));
    words().all(|word| word == "'s" || is_courtesy(word) || is_small_talk(word))
        && words().any(|word| is_courtesy(word) || among!(word, bye goodbye haha how))
}

/// A doubt counts for more if it has a cause, and more again if that lies in the reading.
fn weight(doubts: &[Doubt]) -> usize {
    doubts.iter().map(|doubt| 1 + usize::from(!doubt.cause.is_empty()) + 2 * usize::from(!doubt.is_lasting)).sum()
}

fn has_a_request(text: &Message<'_>) -> bool {
    text.clauses.iter().any(|clause| clause.verb().is_some())
}

fn verdict(drafts: Vec<Draft>, checked: Checked) -> Verdict {
    match checked {
        Checked::Sure => Ok((drafts, Vec::new())),
        Checked::Unsure(doubts) => Ok((drafts, doubts)),
        Checked::Refused(doubt) => Err(doubt),
    }
}

fn with_rules(drafts: &[Draft], rules: &[&str]) -> String {
    let mut shown = shown(drafts);
    let steps = match &mut shown {
        Value::Array(steps) => steps.iter_mut().collect(),
        step => vec![step],
    };
    steps.into_iter().zip(rules).for_each(|(step, rule)| step["rule"] = json!(rule));
    shown.to_string()
}

/// With doubts, the steps are a guess. An escalation carries the user's own words, where `command` gives them.
fn steps(mut drafts: Vec<Draft>, doubts: &[Doubt], command: &str, language: Language) -> Reading {
    let doubt = doubts.iter().map(|doubt| doubt.in_language(language)).min_by_key(String::is_empty);
    for draft in &mut drafts {
        match &mut draft.op {
            Op::Escalate(reason) if !command.is_empty() => *reason = command.trim().into(),
            op if op.writes() => draft.cues.doubt = doubt.clone(),
            _ => {}
        }
    }
    Reading::Steps(drafts)
}

fn no_steps(heard: Heard, if_nothing: &Doubt, language: Language) -> Reading {
    match heard {
        Heard::Custom { name, input } => Reading::Custom { name, input },
        Heard::Refused(doubt) => Reading::NotUnderstood(doubt.reply(language)),
        Heard::Nothing | Heard::Steps(..) => Reading::NotUnderstood(if_nothing.reply(language)),
    }
}
