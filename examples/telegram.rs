//! A Telegram bot that keeps a calendar for each person who writes to it, in the folder `telegram`.
//!
//! Get a token from @BotFather, then: `TELEGRAM_BOT_TOKEN=... TZ=Europe/Lisbon cargo run --example telegram`.

use std::{error::Error, path::PathBuf, time::Duration};

use calagent::{Agent, Outcome, Request, Storage, calendar, when::Zone};
use chrono::{DateTime, Utc};
use frankenstein::{
    methods::{AnswerCallbackQueryParams, GetUpdatesParams, SendMessageParams},
    response::{ErrorResponse, MethodResponse},
    types::{AllowedUpdate, ChatType, InlineKeyboardButton, InlineKeyboardMarkup, ReplyMarkup},
    updates::{Update, UpdateContent},
};
use reqwest::StatusCode;
use serde::{Serialize, de::DeserializeOwned};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const POLL_SECONDS: u32 = 30;
/// Telegram takes 4,096 UTF-16 units, and a character is at most two.
const MESSAGE_CHARACTERS: usize = 2048;

struct Bot {
    /// Ends in the token.
    api: String,
    http: reqwest::Client,
    agent: Agent,
    folder: PathBuf,
    zone: Zone,
}

#[tokio::main]
async fn main() -> Result<()> {
    let token = std::env::var("TELEGRAM_BOT_TOKEN").map_err(|_| "set TELEGRAM_BOT_TOKEN")?;
    let api = format!("{}{token}", frankenstein::BASE_API_URL);
    let bot = Bot::new(api, reqwest::Client::new(), "telegram".into(), Zone::system()?)?;
    let mut offset = 0;
    loop {
        if let Err(error) = bot.poll(&mut offset).await {
            eprintln!("{error}");
            tokio::time::sleep(Duration::from_secs(5)).await;
        }
    }
}

impl Bot {
    fn new(api: String, http: reqwest::Client, folder: PathBuf, zone: Zone) -> Result<Self> {
        let agent = Agent::builder().storage(Storage::Sqlite(folder.join("state.db"))).build()?;
        Ok(Self { api, http, agent, folder, zone })
    }

    /// Telegram sends an update again until `offset` has passed it, so a failure or a crash loses no message.
    async fn poll(&self, offset: &mut i64) -> Result<()> {
        let kinds = vec![AllowedUpdate::Message, AllowedUpdate::CallbackQuery];
        let params = GetUpdatesParams::builder().offset(*offset).timeout(POLL_SECONDS).allowed_updates(kinds).build();
        for update in self.call::<Vec<Update>>("getUpdates", &params).await?? {
            self.handle(&update).await?;
            *offset = i64::from(update.update_id) + 1;
        }
        Ok(())
    }

    async fn handle(&self, update: &Update) -> Result<()> {
        let (chat, outcome) = match &update.content {
            // In a group, the replies would show one person's calendar to all.
            UpdateContent::Message(message) if message.chat.type_field == ChatType::Private => {
                let Some(text) = message.text.as_deref() else { return Ok(()) };
                let text = if text.starts_with("/start") { "help" } else { text };
                // "Tomorrow" counts from when it was said, however late it arrives.
                let sent = DateTime::from_timestamp(message.date.try_into()?, 0).ok_or("a message has no date")?;
                (message.chat.id, self.agent.run(&self.request(update, message.chat.id, sent)?, text).await)
            }
            UpdateContent::CallbackQuery(press) => {
                let answer = AnswerCallbackQueryParams::builder().callback_query_id(&press.id).build();
                self.tell("answerCallbackQuery", &answer).await?;
                // A private chat has its user's id.
                let (chat, plan) = (press.from.id.try_into()?, press.data.as_deref().unwrap_or_default());
                (chat, self.agent.confirm(&self.request(update, chat, Utc::now())?, plan).await)
            }
            _ => return Ok(()),
        };
        self.reply(chat, &outcome).await
    }

    /// The update's number is the idempotency key: one that comes again gets the same reply and books nothing.
    fn request(&self, update: &Update, chat: i64, now: DateTime<Utc>) -> Result<Request> {
        let calendar = calendar::open(&self.folder.join(format!("{chat}.ics")).to_string_lossy(), &Default::default())?;
        let request = Request::new(calendar, now, self.zone.clone()).user(chat.to_string());
        Ok(request.conversation("telegram").idempotency_key(update.update_id.to_string()))
    }

    /// Sent with no `parse_mode`, so that an event's title stays text.
    async fn reply(&self, chat: i64, outcome: &Outcome) -> Result<()> {
        let characters: Vec<char> = outcome.to_string().chars().collect();
        let mut parts = characters.chunks(MESSAGE_CHARACTERS).peekable();
        while let Some(part) = parts.next() {
            let button = outcome.plan.as_deref().filter(|_| parts.peek().is_none()).map(confirm_button);
            let message = SendMessageParams::builder().chat_id(chat).text(String::from_iter(part));
            self.tell("sendMessage", &message.maybe_reply_markup(button).build()).await?;
        }
        Ok(())
    }

    /// A refusal, as from someone who has blocked the bot, must not hold up everyone else.
    async fn tell(&self, method: &str, params: &impl Serialize) -> Result<()> {
        if let Err(refusal) = self.call::<serde::de::IgnoredAny>(method, params).await? {
            eprintln!("{method}: {refusal}");
        }
        Ok(())
    }

    /// The outer error is worth another try, and the inner one is Telegram's refusal.
    ///
    /// frankenstein's own clients would bring a second HTTP and TLS stack. A URL is never shown: it holds the token.
    async fn call<T: DeserializeOwned>(&self, method: &str, params: &impl Serialize) -> Result<Result<T>> {
        let request = self.http.post(format!("{}/{method}", self.api)).json(params);
        let response = request.timeout(Duration::from_secs((2 * POLL_SECONDS).into())).send().await;
        let response = response.map_err(reqwest::Error::without_url)?;
        let (status, body) = (response.status(), response.bytes().await.map_err(reqwest::Error::without_url)?);
        if status.is_success() {
            return Ok(Ok(serde_json::from_slice::<MethodResponse<T>>(&body)?.result));
        }
        let ErrorResponse { description, parameters, .. } = serde_json::from_slice(&body)?;
        if let Some(seconds) = parameters.and_then(|parameters| parameters.retry_after) {
            tokio::time::sleep(Duration::from_secs(seconds.into())).await;
        }
        let passing = status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error();
        if passing { Err(description.into()) } else { Ok(Err(description.into())) }
    }
}

/// It names the plan, so that an old button cannot confirm a newer one.
fn confirm_button(plan: &str) -> ReplyMarkup {
    let button = InlineKeyboardButton::builder().text("Confirm").callback_data(plan).build();
    ReplyMarkup::InlineKeyboardMarkup(InlineKeyboardMarkup::builder().inline_keyboard(vec![vec![button]]).build())
}

#[cfg(test)]
#[path = "../tests/telegram/mod.rs"]
mod tests;
