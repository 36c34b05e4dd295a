//! The whole of a login, with this test as the browser.

use std::{
    collections::HashMap,
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::Value;
use url::Url;

use super::{Api, Google, Graph, StandIn, setting};

fn calagent(home: &Path, api: &str, words: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_calagent"));
    command.env("CALAGENT_HOME", home).env("CALAGENT_API_URL", api).env("CALAGENT_CLIENT_SECRET", "secret");
    command.args(words).args(["--reader", "direct"]).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Signs in at `url` as the emulator's first user.
async fn agree(url: &Url) {
    let browser = reqwest::Client::builder().no_proxy().build().unwrap();
    let query: HashMap<_, _> = url.query_pairs().collect();
    assert_eq!(query["code_challenge_method"], "S256");
    let stranger = browser.get(format!("{}/?code=x&state=guess", query["redirect_uri"])).send().await.unwrap();
    assert_eq!(stranger.status(), 400);
    let page = dom_query::Document::from(browser.get(url.clone()).send().await.unwrap().text().await.unwrap());
    let form = page.select("form").first();
    let field = |input: dom_query::Selection| Some((input.attr("name")?.to_string(), input.attr("value")?.to_string()));
    let fields: Vec<_> = form.select("input").iter().filter_map(field).collect();
    let back = browser.post(url.join(&form.attr("action").unwrap()).unwrap()).form(&fields).send().await.unwrap();
    assert!(back.text().await.unwrap().contains("close this tab"));
}

fn edit(grant: &Path, field: &str, value: &str) {
    let mut login: Value = serde_json::from_str(&fs::read_to_string(grant).unwrap()).unwrap();
    login[field] = value.into();
    fs::write(grant, login.to_string()).unwrap();
}

async fn log_in_renew_and_log_out<A: Api>(emulator: &str, [authorize, token]: [&str; 2]) {
    let (home, api, emulator) = (tempfile::tempdir().unwrap(), StandIn::<A>::start().await, setting(emulator));
    let run = |words: &[&str]| calagent(home.path(), &api.url, words).spawn().unwrap();
    let says = |child: std::process::Child, words: &str| {
        let output = child.wait_with_output().unwrap();
        assert!(format!("{output:?}").contains(words), "{output:?}");
    };
    let [authorize, token] = [authorize, token].map(|path| format!("{emulator}{path}"));
    let mut login =
        run(&["login", A::SERVICE, "--client-id", "app", "--authorize-url", &authorize, "--token-url", &token]);
    let url = BufReader::new(login.stderr.as_mut().unwrap()).lines().find_map(|line| Url::parse(&line.unwrap()).ok());
    agree(&url.unwrap()).await;
    says(login, "Logged in");
    says(run(&["Book lunch tomorrow at 1"]), "Booked");
    says(run(&["calendars"]), "Team");

    let folder = home.path().join("logins").read_dir().unwrap().next().unwrap().unwrap().path();
    let grant: PathBuf = folder.join(format!("{}.json", A::SERVICE));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&grant).unwrap()) & 0o077, 0);
    // Microsoft's emulator takes each refresh token once.
    for (field, value) in [("expires", "2020-01-01T00:00:00Z"), ("access_token", "stale")] {
        edit(&grant, field, value);
        [(); 4].map(|()| run(&["agenda", "--from", "tomorrow"])).into_iter().for_each(|child| says(child, "Lunch"));
    }
    edit(&grant, "access_token", "stale");
    edit(&grant, "refresh_token", "revoked");
    says(run(&["agenda"]), &format!("run: calagent login {}", A::SERVICE));
    says(run(&["logout"]), "Logged out");
    assert!(!grant.exists());
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs emulate"]
async fn to_google() {
    log_in_renew_and_log_out::<Google>("CALAGENT_TEST_GOOGLE_LOGIN", ["/o/oauth2/v2/auth", "/oauth2/token"]).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs emulate"]
async fn to_microsoft() {
    log_in_renew_and_log_out::<Graph>(
        "CALAGENT_TEST_MICROSOFT_LOGIN",
        ["/oauth2/v2.0/authorize", "/oauth2/v2.0/token"],
    )
    .await;
}
