//! One case under way: its turns put to an agent, and each one judged.

use std::{sync::Arc, time::Instant};

use super::{
    CaseResult, Verdict,
    calendars::Calendars,
    case::{Expect, Written},
    drift::Trail,
    ics::to_ics,
    judge::{Finding, Reply},
    outside::Question,
    result::TurnResult,
    suite::Case,
};
use crate::{
    Agent, ErrorKind, Request, Result,
    calendar::{Calendar, Colleague, Contacts, MemoryCalendar},
    model::{Recorder, Usage},
    read::Reader,
    trace::{Stage, Trace},
};

/// As much of a request's hash as a baseline keeps.
const HASH_DIGITS: usize = 12;

/// Who gets the commands.
pub(super) enum Subject<'a> {
    Own { agent: &'a Agent, request: Box<Request>, calendars: Vec<Arc<MemoryCalendar>> },
    Outside { agent: &'a Recorder, question: Question, other_calendars: Vec<String> },
}

fn other_calendars(case: &Written) -> impl Iterator<Item = String> {
    case.other_calendars.iter().map(|(name, events)| to_ics(name, events, &case.timezone))
}

impl<'a> Subject<'a> {
    pub fn own(agent: &'a Agent, reader: Reader, user: String, case: &Case) -> Result<Self> {
        let (written, open) = (&case.written, |ics: &str| MemoryCalendar::from_ics(ics).map(Arc::new));
        let calendars = [open(&case.ics)]
            .into_iter()
            .chain(other_calendars(written).map(|ics| open(&ics)))
            .collect::<Result<Vec<_>>>()?;
        let context = written.context();
        let request = Request::new(calendars[0].clone(), context.now, context.zone.clone());
        let mut request = request.user(user).conversation("golden").yes(written.yes.unwrap_or(true)).explain(true);
        (request.context, request.reader) = (context, Some(reader));
        let others = calendars[1..].iter().map(|calendar| calendar.clone() as Arc<dyn Calendar>);
        request.other_calendars = written.other_calendars.keys().cloned().zip(others).collect();
        request.contacts = Arc::new(Contacts::of(written.contacts.iter().map(|contact| contact.0.clone())));
        for (name, events) in &written.colleagues {
            request.colleagues.push(Colleague::new(name, open(&to_ics(name, events, &written.timezone))?));
        }
        Ok(Self::Own { agent, request: Box::new(request), calendars })
    }

    pub fn outside(agent: &'a Recorder, case: &Case) -> Self {
        let context = case.written.context();
        let hours = [context.preferences.work_starts, context.preferences.work_ends]
            .map(|time| time.format("%H:%M").to_string());
        let question = Question {
            command: String::new(),
            calendar: case.ics.to_string(),
            now: context.zone.show(context.now).to_rfc3339(),
            timezone: context.zone.to_string(),
            working_hours: hours.join("-"),
            conversation: case.name[..case.name.floor_char_boundary(200)].replace(char::is_control, " "),
            yes: case.written.yes.unwrap_or(true),
        };
        Self::Outside { agent, question, other_calendars: other_calendars(&case.written).collect() }
    }

    fn texts(&self) -> Vec<String> {
        match self {
            Self::Own { calendars, .. } => calendars.iter().map(|calendar| calendar.to_ics()).collect(),
            Self::Outside { question, other_calendars, .. } => {
                [std::slice::from_ref(&question.calendar), other_calendars].concat()
            }
        }
    }

    async fn say(&mut self, command: &str) -> Result<Reply> {
        match self {
            Self::Own { agent, request, .. } => {
                Ok(Reply { outcome: agent.run(request, command).await, is_only_text: false })
            }
            Self::Outside { agent, question, .. } => {
                let started = Instant::now();
                question.command = command.to_owned();
                let answer = question.put_to(*agent).await?;
                let mut reply = answer.reply();
                question.calendar = answer.calendar.unwrap_or_else(|| std::mem::take(&mut question.calendar));
                reply.outcome.trace = Some(Trace { micros: started.elapsed().as_micros() as u64, ..Trace::default() });
                Ok(reply)
            }
        }
    }
}

pub(super) struct Trial<'a> {
    subject: Subject<'a>,
    recorder: Option<&'a Recorder>,
    calendars: Calendars<'a>,
    result: CaseResult,
}

impl<'a> Trial<'a> {
    pub async fn run(case: &'a Case, subject: Subject<'a>, recorder: Option<&'a Recorder>) -> Result<CaseResult> {
        let (written, calendars) = (&case.written, Calendars::new(&case.written, subject.texts()));
        let mut trial = Self { subject, recorder, calendars, result: CaseResult::of(case) };
        for (number, (command, expect)) in written.turns().enumerate() {
            let (reply, mut turn, mut finding) = trial.turn(command, expect).await?;
            turn.expected = written.expectations[number].clone();
            // A case may answer a guess itself, or leave all that waits unconfirmed.
            let is_left_waiting =
                expect.writes_nothing() && (number < written.then.len() || written.yes == Some(false));
            let unguessed = finding.as_ref().map_or(Verdict::Right, |(verdict, _)| *verdict);
            trial.result.before_any_yes = trial.result.before_any_yes.max(unguessed);
            if reply.outcome.guess && turn.trail.calendar.is_empty() && !is_left_waiting {
                (turn.after_yes, finding) = trial.confirm(expect, finding).await?;
            }
            trial.result.turns.push(turn);
            if let Some((verdict, fault)) = finding {
                (trial.result.verdict, trial.result.fault) = (verdict, Some(fault));
                // Later turns expect what this one should have done.
                if verdict != Verdict::Confirmed {
                    break;
                }
            }
        }
        Ok(trial.result)
    }

    /// Says yes to a guess. Gives what that wrote, and the turn's verdict in place of `unconfirmed`.
    async fn confirm(
        &mut self,
        expect: &Expect,
        unconfirmed: Option<Finding>,
    ) -> Result<(Vec<String>, Option<Finding>)> {
        let (_, turn, finding) = self.turn("yes", &expect.of_the_calendar()).await?;
        let finding = match finding {
            _ if turn.trail.calendar.is_empty() => unconfirmed,
            None => Some((Verdict::Confirmed, "it was only a guess".to_owned())),
            Some((Verdict::Wrong, fault)) => Some((Verdict::BadGuess, fault)),
            finding => finding,
        };
        Ok((turn.trail.calendar, finding))
    }

    async fn turn(&mut self, command: &str, expect: &Expect) -> Result<(Reply, TurnResult, Option<Finding>)> {
        let reply = self.subject.say(command).await;
        let (usage, mut reply) = (self.usage()?, reply?);
        let (trace, result) = (reply.outcome.trace.take().unwrap_or_default(), &mut self.result);
        result.repairs += u64::from(trace.repairs);
        result.retries += u64::from(trace.retries);
        result.prompt_tokens += trace.prompt_tokens;
        result.reply_tokens += trace.reply_tokens;
        result.micros += trace.micros + usage.played_back.as_micros() as u64;
        let (calendar, finding) = self.calendars.judge(expect, &mut reply, self.subject.texts());
        let replies =
            trace.notes.iter().filter(|note| note.stage == Stage::Reply).map(|note| note.text.clone()).collect();
        let trail = Trail {
            requests: usage.requests.iter().map(|hash| hash.chars().take(HASH_DIGITS).collect()).collect(),
            stages: trace.notes.into_iter().map(|note| self.calendars.stage(note)).collect(),
            calendar,
        };
        let (command, status, message) = (command.to_owned(), reply.outcome.status, reply.outcome.message.clone());
        let turn = TurnResult {
            command,
            status,
            message,
            replies,
            trail,
            expected: Default::default(),
            after_yes: Vec::new(),
        };
        Ok((reply, turn, finding))
    }

    /// A failure of the model breaks the run, unless the case itself was too long for it.
    fn usage(&self) -> Result<Usage> {
        let mut usage = self.recorder.map(Recorder::take_usage).unwrap_or_default();
        usage.failure.take().filter(|failure| failure.kind != ErrorKind::TooLarge).map_or(Ok(usage), Err)
    }
}
