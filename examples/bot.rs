//! A booking bot: each line of stdin is a message from one user. Run it with `cargo run --example bot`.

use calagent::{Agent, Request, Storage, calendar, when::Zone};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let agent = Agent::builder().storage(Storage::Sqlite("bot/state.db".into())).build()?;
    let calendar = calendar::open("bot/ann.ics", &Default::default())?;
    for message in std::io::stdin().lines() {
        let request = Request::new(calendar.clone(), chrono::Utc::now(), Zone::system()?).user("ann");
        println!("{}", agent.run(&request.conversation("terminal"), &message?).await);
    }
    Ok(())
}
