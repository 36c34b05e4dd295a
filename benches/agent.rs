//! What one agent sustains for 100 users at once: `cargo bench --bench agent`.
//!
//! The state is an SQLite file, or what `CALAGENT_STATE` names. Each user has a calendar file.

use std::{error::Error, sync::Arc, time::Instant};

use calagent::{Agent, Request, Status, Storage, calendar, calendar::MemoryCalendar, read::Reader, when::Zone};
use futures_util::future::try_join_all;

const USERS: usize = 100;

fn booking(index: usize) -> String {
    format!("Book lunch with Alex on March {} at {}pm", 11 + index / 8 % 20, 1 + index % 8)
}

/// Has every user send `each` bookings, one after another, and prints the rate.
async fn measure(name: &str, agent: &Agent, users: &[Request], each: usize) -> Result<(), Box<dyn Error>> {
    let started = Instant::now();
    try_join_all(users.iter().cloned().map(|request| {
        let agent = agent.clone();
        tokio::spawn(async move {
            for index in 0..each {
                let outcome = agent.run(&request.clone().idempotency_key(index.to_string()), &booking(index)).await;
                assert_eq!(outcome.status, Status::Done, "{outcome}");
            }
        })
    }))
    .await?;
    println!("{name}: {:.0} a second", (users.len() * each) as f64 / started.elapsed().as_secs_f64());
    Ok(())
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let (folder, now) = (tempfile::tempdir()?, "2027-03-10T09:00:00Z".parse()?);
    let file = Storage::Sqlite(folder.path().join("state.db"));
    let storage = std::env::var("CALAGENT_STATE").map_or(Ok(file), |location| location.parse())?;
    let agent = Agent::builder().reader(Reader::Direct).storage(storage).build()?;
    let mut users = Vec::new();
    for _ in 0..USERS {
        let user = uuid::Uuid::new_v4().to_string();
        let calendar =
            calendar::open(&folder.path().join(format!("{user}.ics")).to_string_lossy(), &Default::default())?;
        users.push(Request::new(calendar, now, Zone::UTC).user(user).yes(true));
    }
    measure("durable bookings with a key", &agent, &users, 30).await?;
    let dry: Vec<_> = users.into_iter().map(|request| request.dry_run(true)).collect();
    measure("dry runs on 30 events", &agent, &dry, 200).await?;

    let started = Instant::now();
    for index in 0..1000 {
        let request = Request::new(Arc::new(MemoryCalendar::new()), now, Zone::UTC).conversation("case");
        assert_eq!(Agent::builder().build()?.run(&request, &booking(index)).await.status, Status::Done);
    }
    println!("1,000 bookings in memory, each by a new agent: {:.0?}", started.elapsed());
    Ok(())
}
