//! How long a command takes to read, on the commands in `golden/`.
//!
//! `cargo bench --bench read` times the direct reader. With `CALAGENT_MODEL` set it also times the `model` and `auto`
//! readers beside a plain agent, which tells the model the time and has it write the date.

use std::{
    env,
    error::Error,
    fs,
    hint::black_box,
    sync::Arc,
    time::{Duration, Instant},
};

use calagent::{
    model::{ChatRequest, Limits, Message, Model, Ollama, Role},
    read::{Interpreter, Reader},
    trace::Trace,
    when::{Context, Zone},
};
use serde_json::json;

type Fallible<T> = Result<T, Box<dyn Error>>;

const ROUNDS: u32 = 200;
/// How many commands a model is timed on.
const SAMPLE: usize = 40;

fn commands() -> Fallible<Vec<String>> {
    let mut commands = Vec::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/golden"))? {
        let path = file?.path();
        if path.extension().is_some_and(|extension| extension == "toml") {
            let file: toml::Table = fs::read_to_string(path)?.parse()?;
            let cases = file["case"].as_table().into_iter().flat_map(toml::Table::values);
            commands.extend(cases.filter_map(|case| case["command"].as_str()).map(String::from));
        }
    }
    commands.sort();
    Ok(commands)
}

/// The mean time of `work` on each command, after one call that warms the server's cache.
async fn mean(commands: &[&String], work: impl AsyncFn(&str) -> Fallible<()>) -> Fallible<Duration> {
    work("Saturday at 9 is swimming").await?;
    let started = Instant::now();
    for command in commands {
        work(command).await?;
    }
    Ok(started.elapsed() / u32::try_from(commands.len())?)
}

fn plain_request(command: &str, context: &Context) -> ChatRequest {
    let text = json!({"type": "string"});
    let fields = json!({"who": text, "start": text, "title": text});
    let input = json!({"type": "object", "properties": fields, "required": ["who", "start", "title"]});
    let actions = json!({"enum": ["create_meeting", "reschedule_meeting", "cancel_meeting", "escalate_issue"]});
    let format =
        json!({"type": "object", "properties": {"action": actions, "input": input}, "required": ["action", "input"]});
    let system = format!("Turn a calendar request into JSON that fits {format}. Give start as an ISO 8601 local time.");
    let turns = vec![Message::new(Role::User, format!("{}: {command}", context.wall().format("%A %F %R")))];
    ChatRequest { prefix: [Message::new(Role::System, system)].into(), turns, format: Some(format), max_tokens: 150 }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible<()> {
    let (commands, context) = (commands()?, Context::new("2027-06-09T10:00:00Z".parse()?, Zone::UTC));
    let name = env::var("CALAGENT_MODEL").ok();
    let limits = Limits { timeout: Duration::from_secs(60), ..Limits::default() };
    let host = env::var("OLLAMA_HOST").unwrap_or_default();
    let model = Arc::new(Ollama::new(&host, name.as_deref().unwrap_or("none"), limits)?);
    let interpreter = Interpreter::new(model.clone(), Vec::new());
    let read = async |command: &str, reader| {
        black_box(interpreter.read(command, reader, &context, &mut Trace::default()).await?);
        Ok::<_, Box<dyn Error>>(())
    };

    let mut times = Vec::new();
    for command in &commands {
        let started = Instant::now();
        for _ in 0..ROUNDS {
            read(command, Reader::Direct).await?;
        }
        times.push(started.elapsed() / ROUNDS);
    }
    times.sort();
    let (count, total) = (times.len(), times.iter().sum::<Duration>());
    let (mean_time, p95) = (total / u32::try_from(count)?, times[count * 95 / 100]);
    println!("direct, {count} commands: mean {mean_time:.1?}, p95 {p95:.1?}, worst {:.1?}", times[count - 1]);

    let Some(name) = name else { return Ok(()) };
    let sample: Vec<_> = commands.iter().step_by(count / SAMPLE).take(SAMPLE).collect();
    let plain =
        mean(&sample, async |command| Ok(model.chat(&plain_request(command, &context)).await.map(drop)?)).await?;
    println!("plain agent, {name}: mean {plain:.0?}");
    for reader in [Reader::Model, Reader::Auto] {
        let own = mean(&sample, async |command| read(command, reader).await).await?;
        println!("{reader}, {name}: mean {own:.0?}, {:.1}x as fast", plain.div_duration_f64(own));
    }
    Ok(())
}
