//! The two readers behind one call.

use std::sync::{Arc, OnceLock};

use super::{
    LONGEST_COMMAND, Reader, Reading, Valid, Validator,
    direct::{self, Parsed},
    ground::{Refusal, grounded, grounded_custom},
    intent::Support,
    prompt, sanitize,
    syntax::{Act, Doubt},
    text::Text,
};
use crate::{
    Error, ErrorKind, Result,
    action::{ActionSpec, Target},
    model::{ChatRequest, Message, Model, Role},
    outcome::ReadBy,
    trace::{Stage, Trace},
    when::Context,
    words::is_blank,
};

/// How often a refused reply goes back to the model.
const REPAIRS: u32 = 2;
const LONGEST_REPLY: u32 = 160;
const WAY_OUT: &str = "Say it like \"book lunch with Alex on Friday at 1\"";

/// Turns commands into actions.
pub struct Interpreter {
    model: Arc<dyn Model>,
    custom: Vec<ActionSpec>,
    /// Built when the model is first needed.
    briefing: OnceLock<(Arc<[Message]>, Validator)>,
}

/// One command on its way through the model reader.
struct Job<'a> {
    text: &'a Text<'a>,
    subject: Option<&'a Target>,
    context: &'a Context,
}

fn not_understood(Doubt(cause): &Doubt) -> Reading {
    Reading::NotUnderstood(format!("{cause}, so nothing has changed. {WAY_OUT}."))
}

/// Refuses a command that is over-long or says nothing.
pub(crate) fn check_command(command: &str) -> Result<()> {
    if command.chars().nth(LONGEST_COMMAND).is_some() {
        let message = format!("the command is longer than {LONGEST_COMMAND} characters; shorten it");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    if command.chars().all(is_blank) {
        return Err(Error::new(ErrorKind::Usage, format!("the command is empty. {WAY_OUT}")));
    }
    Ok(())
}

impl Interpreter {
    /// An interpreter that also knows the `custom` actions, which only the model can read.
    pub fn new(model: Arc<dyn Model>, custom: Vec<ActionSpec>) -> Self {
        Self { model, custom, briefing: OnceLock::new() }
    }

    /// Reads a command. `subject` is the event that "it" means.
    ///
    /// # Errors
    ///
    /// An empty or over-long command, or a model that fails. Under [`Reader::Auto`] a model that is not there is no
    /// error.
    pub async fn read(
        &self,
        command: &str,
        reader: Reader,
        subject: Option<&Target>,
        context: &Context,
        trace: &mut Trace,
    ) -> Result<(Reading, ReadBy)> {
        check_command(command)?;
        let text = Text::new(command);
        let parsed = direct::parse(&text);
        let job = Job { text: &text, subject, context };
        if reader == Reader::Model {
            return Ok((self.ask_about_each(&parsed, &job, trace).await?, ReadBy::Model));
        }
        // "Book a desk" is no meeting where there is an action called `book_desk`.
        let is_named = |spec: &&ActionSpec| {
            spec.name.split('_').all(|part| text.tokens.iter().any(|token| token.word.starts_with(part)))
        };
        let reading = match self.custom.iter().find(is_named) {
            Some(spec) => Err(Doubt(format!("That may ask for {}, which only a model reads", spec.name))),
            None => direct::read(&text, &parsed, subject),
        };
        let doubt = match reading {
            Ok(reading) => {
                trace.passed(Stage::Direct, reading.to_string());
                return Ok((reading, ReadBy::Direct));
            }
            Err(doubt) => doubt,
        };
        trace.refused(Stage::Direct, &doubt.0);
        if reader == Reader::Direct {
            return Ok((not_understood(&doubt), ReadBy::Direct));
        }
        match self.ask_about_each(&parsed, &job, trace).await {
            Err(error) if matches!(error.kind, ErrorKind::ModelUnreachable | ErrorKind::ModelMissing) => {
                trace.refused(Stage::Reply, error.message);
                let add_one = format!(
                    "To have a model read such commands, start Ollama (https://ollama.com) and run `ollama pull {}`.",
                    self.model.name()
                );
                Ok((Reading::NotUnderstood(format!("{} {add_one}", not_understood(&doubt))), ReadBy::Direct))
            }
            reading => Ok((reading?, ReadBy::Model)),
        }
    }

    /// Holds the input of a registered action to the user's words, as [`ground`](super::ground) does a built-in one.
    pub(crate) fn ground_custom(&self, name: &str, input: &serde_json::Value, command: &str) -> Result<(), String> {
        let spec =
            self.custom.iter().find(|spec| spec.name == name).ok_or_else(|| format!("{name} is not an action."))?;
        check_command(command).map_err(|error| error.message)?;
        let text = Text::new(command);
        let is_plain = |(act, _): &(Act, Support)| act.condition.is_none();
        if !matches!(direct::parse(&text), Ok(Parsed::Acts(acts)) if acts.iter().all(is_plain)) {
            return Err(format!("The command does not plainly ask for {name}."));
        }
        grounded_custom(input, &spec.schema, &text)
            .map_err(|(Refusal::Repairable(cause) | Refusal::Final(Doubt(cause)))| cause + ".")
    }

    /// Asks the model about each act of the command. One that it cannot read holds back the rest.
    async fn ask_about_each(
        &self,
        parsed: &Result<Parsed, Doubt>,
        job: &Job<'_>,
        trace: &mut Trace,
    ) -> Result<Reading> {
        let acts = match parsed {
            Ok(Parsed::Acts(acts)) => acts,
            // No reply could be grounded, so the model is not asked.
            Ok(Parsed::Idle(reply)) => return Ok(Reading::SmallTalk((*reply).into())),
            Err(doubt) => return Ok(not_understood(doubt)),
        };
        let mut steps = Vec::new();
        for act in acts {
            let words = if acts.len() == 1 {
                job.text.source.trim().to_owned()
            } else {
                job.text.quote(&act.0.words).unwrap_or_default()
            };
            match self.ask(words, act, job, trace).await? {
                Reading::Steps(step) => steps.extend(step),
                Reading::Custom { .. } if acts.len() > 1 => {
                    return Ok(not_understood(&Doubt::about(job.text, &act.0.words)));
                }
                other => return Ok(other),
            }
        }
        Ok(Reading::Steps(steps))
    }

    async fn ask(&self, words: String, act: &(Act, Support), job: &Job<'_>, trace: &mut Trace) -> Result<Reading> {
        let (prefix, validator) = self.briefing.get_or_init(|| {
            let others = [self.custom.as_slice(), &[prompt::no_action()]].concat();
            (prompt::prefix(&others), Validator::new(&others))
        });
        let format = Some(prompt::format(act, job.text, &self.custom));
        // A chat template's own markers must not open a turn.
        let turns = vec![Message::new(Role::User, words.replace("<|", "< |"))];
        let mut request = ChatRequest { prefix: prefix.clone(), turns, format, max_tokens: LONGEST_REPLY };
        let mut repairs = 0;
        loop {
            let reply = self.model.chat(&request).await?;
            reply.note_in(trace);
            let checked = if reply.cut_off {
                Err(Refusal::Repairable("The reply was cut off".into()))
            } else {
                self.check(&reply.text, validator, act, job, trace)
            };
            let cause = match checked {
                Ok(reading) => return Ok(reading),
                Err(Refusal::Final(doubt)) => return Ok(not_understood(&doubt)),
                Err(Refusal::Repairable(cause)) if repairs == REPAIRS => {
                    return Ok(not_understood(&Doubt(format!("The model gave no usable reply ({cause})"))));
                }
                Err(Refusal::Repairable(cause)) => cause,
            };
            (repairs, trace.repairs) = (repairs + 1, trace.repairs + 1);
            request.turns.push(Message::new(Role::Assistant, reply.text));
            request.turns.push(Message::new(
                Role::User,
                format!("{}. Reply again, with JSON only.", cause.replace("<|", "< |")),
            ));
        }
    }

    /// Each stage turns the reply into something more trusted.
    fn check(
        &self,
        reply: &str,
        validator: &Validator,
        (act, support): &(Act, Support),
        job: &Job<'_>,
        trace: &mut Trace,
    ) -> Result<Reading, Refusal> {
        let repairable = |error: Error| Refusal::Repairable(error.message);
        let clean = noted(trace, Stage::Cleaned, sanitize(reply).map_err(repairable), ToString::to_string)?;
        let shown = clean.to_string();
        let valid = noted(trace, Stage::Validated, validator.validate(clean).map_err(repairable), |_| shown)?;
        let reading = match valid {
            Valid::Action(action) => grounded(&action, act, *support, job.text, job.subject, job.context)
                .map(|step| Reading::Steps(vec![step])),
            Valid::Custom { name, input } => match self.custom.iter().find(|spec| spec.name == name) {
                Some(_) if act.condition.is_some() => Err(Refusal::Final(Doubt::about(job.text, &act.words))),
                Some(spec) => grounded_custom(&input, &spec.schema, job.text).map(|()| Reading::Custom { name, input }),
                None => Ok(not_understood(&Doubt::about(job.text, &act.words))),
            },
        };
        noted(trace, Stage::Grounded, reading, ToString::to_string)
    }
}

fn noted<T>(
    trace: &mut Trace,
    stage: Stage,
    result: Result<T, Refusal>,
    show: impl FnOnce(&T) -> String,
) -> Result<T, Refusal> {
    match &result {
        Ok(value) => trace.passed(stage, show(value)),
        Err(Refusal::Repairable(cause) | Refusal::Final(Doubt(cause))) => trace.refused(stage, cause),
    }
    result
}
