//! Two server processes that share only a PostgreSQL, a Radicale and their users' files.

use std::fs;

use futures_util::future::join_all;
use serde_json::json;

use super::{program::Program, server::Server, setting};

const LUNCH: &str = "Book lunch with Alex on Friday at 1pm";

fn start(program: &Program) -> Server {
    let mut command = program.server(&["--reader", "direct", "--state", &setting("CALAGENT_TEST_POSTGRES")]);
    Server::start(command.env("SSL_CERT_FILE", setting("CALAGENT_TEST_RADICALE_CA")))
}

/// The token of a user whom no earlier run knows, with a new calendar in Radicale.
async fn newcomer(program: &Program) -> String {
    let name = uuid::Uuid::new_v4().to_string();
    let url = format!("{}/tester/{name}/", setting("CALAGENT_TEST_RADICALE"));
    let authority = reqwest::Certificate::from_pem(&fs::read(setting("CALAGENT_TEST_RADICALE_CA")).unwrap()).unwrap();
    let client = reqwest::Client::builder().no_proxy().tls_certs_merge([authority]).build().unwrap();
    let create = client.request("MKCALENDAR".parse().unwrap(), &url).basic_auth("tester", Some("secret"));
    create.send().await.unwrap().error_for_status().unwrap();
    let token = program.add_user(&[&name]);
    let settings = format!("calendar = '{url}'\ncaldav_user = 'tester'\ncaldav_password = 'secret'\n");
    fs::write(program.path(&format!("users/{name}.toml")), settings).unwrap();
    token
}

#[tokio::test]
#[ignore = "needs PostgreSQL and Radicale"]
async fn fifty_redeliveries_over_both_make_one_event() {
    let program = Program::new();
    let (ann, servers) = (newcomer(&program).await, [start(&program), start(&program)]);
    let replies = join_all((0..50).map(|index| servers[index % 2].user(&ann).deliver("k", LUNCH))).await;
    assert_eq!(replies[0].body["status"], "done", "{:?}", replies[0]);
    assert!(replies.iter().all(|reply| reply.text == replies[0].text));
    drop(servers);
    let later = start(&program);
    assert_eq!(later.user(&ann).deliver("k", LUNCH).await.text, replies[0].text);
    assert_eq!(later.user(&ann).events().await.len(), 1);
    assert!(!program.path("state.db").exists());
}

#[tokio::test]
#[ignore = "needs PostgreSQL and Radicale"]
async fn a_conversation_passes_between_the_servers_and_not_between_users() {
    let program = Program::new();
    let (ann, bob) = (newcomer(&program).await, newcomer(&program).await);
    let [one, two] = [start(&program), start(&program)];
    assert_eq!(one.user(&ann).say("Book lunch with Alex on Friday").await["status"], "needs_input");
    assert_ne!(two.user(&bob).say("1pm").await["status"], "done");
    assert_eq!(two.user(&ann).say("1pm").await["status"], "done");

    let confirm = json!({"plan": one.user(&ann).say(LUNCH).await["plan"], "conversation": "chat"});
    assert_eq!(two.user(&bob).post("/v1/confirm", confirm.clone()).await.body["status"], "needs_input");
    let both = join_all([&one, &two].map(|server| server.user(&ann).post("/v1/confirm", confirm.clone()))).await;
    assert_eq!(both.iter().filter(|reply| reply.body["status"] == "done").count(), 1);

    two.user(&bob).post("/v1/undo", json!({"entry": 1})).await.refuses(404, "not_found");
    assert_eq!((one.user(&ann).events().await.len(), one.user(&bob).events().await.len()), (2, 0));
    assert_eq!(two.user(&ann).say("undo that").await["status"], "done");
    assert_eq!(one.user(&ann).events().await.len(), 1);
}
