//! The Telegram example, against a stand-in for the Bot API on loopback. Compiled as part of the example.

use std::{
    path::Path,
    sync::{Arc, Mutex},
};

use axum::{Json, Router, extract, http::StatusCode, routing::post};
use calagent::when::Zone;
use serde_json::{Value, json};

use super::Bot;

const LUNCH: &str = "Book lunch with Alex in 3 days at 1pm";

/// Follows <https://core.telegram.org/bots/api>: an update stays until an `offset` passes it, a text has 1 to 4,096
/// characters, and each answer is `{"ok", "result"}` or `{"ok", "error_code", "description"}`.
#[derive(Default)]
struct Telegram {
    updates: Vec<Value>,
    last_update: u64,
    sent: Vec<Value>,
    answered: Vec<Value>,
    /// The status with which the next message is refused.
    refusal: Option<u16>,
}

impl Telegram {
    fn answer(&mut self, method: &str, params: Value) -> Result<Value, u16> {
        match method {
            "getUpdates" => {
                self.updates.retain(|update| update["update_id"].as_u64() >= params["offset"].as_u64());
                Ok(json!(self.updates))
            }
            "sendMessage" if (1..=4096).contains(&params["text"].as_str().ok_or(400_u16)?.encode_utf16().count()) => {
                self.refusal.take().map_or(Ok(()), Err)?;
                let message = json!({"message_id": 1, "date": 1, "chat": {"id": params["chat_id"], "type": "private"}});
                self.sent.push(params);
                Ok(message)
            }
            "answerCallbackQuery" => {
                self.answered.push(params["callback_query_id"].clone());
                Ok(json!(true))
            }
            _ => Err(400),
        }
    }

    fn push(&mut self, kind: &str, content: Value) {
        self.last_update += 1;
        self.updates.push(json!({"update_id": self.last_update, kind: content}));
    }

    fn write(&mut self, from: i64, chat_type: &str, text: &str) {
        let (date, chat) = (chrono::Utc::now().timestamp(), json!({"id": from, "type": chat_type}));
        self.push("message", json!({"message_id": 1, "date": date, "from": user(from), "chat": chat, "text": text}));
    }

    fn press(&mut self, from: i64, data: &Value) {
        self.push("callback_query", json!({"id": "press", "from": user(from), "chat_instance": "1", "data": data}));
    }
}

fn user(id: i64) -> Value {
    json!({"id": id, "is_bot": false, "first_name": "Ann"})
}

/// The stand-in, and its address with the token.
async fn start() -> (Arc<Mutex<Telegram>>, String) {
    let telegram = Arc::<Mutex<Telegram>>::default();
    let shared = telegram.clone();
    let answer = async move |extract::Path(method): extract::Path<String>, Json(params): Json<Value>| match shared
        .lock()
        .unwrap()
        .answer(&method, params)
    {
        Ok(result) => (StatusCode::OK, Json(json!({"ok": true, "result": result}))),
        Err(code) => (code.try_into().unwrap(), Json(json!({"ok": false, "error_code": code, "description": "No"}))),
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let api = format!("http://{}/bot1:secret", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, Router::new().route("/bot1:secret/{method}", post(answer))).into_future());
    (telegram, api)
}

fn bot(api: &str, folder: &Path) -> Bot {
    Bot::new(api.into(), reqwest::Client::builder().no_proxy().build().unwrap(), folder.into(), Zone::UTC).unwrap()
}

fn events(folder: &Path, chat: i64) -> usize {
    std::fs::read_to_string(folder.join(format!("{chat}.ics"))).unwrap_or_default().matches("BEGIN:VEVENT").count()
}

#[tokio::test]
async fn a_clash_is_booked_only_by_its_own_user_s_button() {
    let ((telegram, api), folder, mut offset) = (start().await, tempfile::tempdir().unwrap(), 0);
    let (bot, telegram, folder) = (bot(&api, folder.path()), || telegram.lock().unwrap(), folder.path());
    for text in ["/start", LUNCH, LUNCH] {
        telegram().write(7, "private", text);
    }
    telegram().write(8, "group", LUNCH);
    bot.poll(&mut offset).await.unwrap();
    assert_eq!(telegram().sent.len(), 3);
    let plan = telegram().sent[2]["reply_markup"]["inline_keyboard"][0][0]["callback_data"].clone();
    for (presser, booked) in [(8, 1), (7, 2), (7, 2)] {
        telegram().press(presser, &plan);
        bot.poll(&mut offset).await.unwrap();
        assert_eq!((events(folder, 7), events(folder, 8)), (booked, 0));
    }
    assert_eq!(telegram().answered, ["press"; 3]);
}

#[tokio::test]
async fn an_update_that_comes_again_after_a_restart_is_booked_once_and_answered() {
    let ((telegram, api), folder) = (start().await, tempfile::tempdir().unwrap());
    let (telegram, folder) = (|| telegram.lock().unwrap(), folder.path());
    telegram().write(7, "private", LUNCH);
    telegram().refusal = Some(429);
    bot(&api, folder).poll(&mut 0).await.unwrap_err();
    bot(&api, folder).poll(&mut 0).await.unwrap();
    assert_eq!(events(folder, 7), 1);
    assert!(telegram().sent[0]["text"].as_str().unwrap().starts_with("Booked"));
}

#[tokio::test]
async fn someone_who_blocks_the_bot_holds_up_nobody_and_a_long_reply_is_split() {
    let ((telegram, api), folder) = (start().await, tempfile::tempdir().unwrap());
    let (bot, telegram) = (bot(&api, folder.path()), || telegram.lock().unwrap());
    telegram().write(7, "private", LUNCH);
    telegram().write(8, "private", LUNCH);
    telegram().refusal = Some(403);
    bot.poll(&mut 0).await.unwrap();
    assert_eq!(telegram().sent[0]["chat_id"], 8);

    let long = "\u{1f4c5}".repeat(3000);
    bot.reply(8, &calagent::Outcome::new(calagent::Status::Answered, &long)).await.unwrap();
    assert_eq!(String::from_iter(telegram().sent[1..].iter().map(|sent| sent["text"].as_str().unwrap())), long);
}
