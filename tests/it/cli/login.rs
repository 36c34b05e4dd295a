//! `login` to a CalDAV server, `calendars` and `logout`. OAuth is tested against an emulator, in `tests/live`.

use std::fs;

use crate::{
    calendar::server::Server,
    support::program::{Program, Run},
};

#[tokio::test(flavor = "multi_thread")]
async fn a_login_picks_a_calendar_and_keeps_its_password_out_of_the_settings() {
    let (program, server) = (Program::new(), Server::start().await);
    fs::write(program.path("config.toml"), "# Mine.\ndefault_minutes = 30\ncaldav_token = 'for another server'\n")
        .unwrap();
    let login = |more: &[&str]| {
        let mut command = program.command(&[&["login", &server.url, "--caldav-user", "me"], more].concat());
        Run::of(command.env("CALAGENT_CALDAV_PASSWORD", "hunter2"), "")
    };
    assert!(login(&[]).exits(2).stderr.contains(r#""Work", "Family""#));
    login(&["--pick", "work"]).exits(0);
    let settings = fs::read_to_string(program.path("config.toml")).unwrap();
    assert!(
        settings.starts_with("# Mine.") && settings.contains("/home/work/") && !settings.contains("hunter2"),
        "{settings}"
    );
    server.script().requests.clear();
    program.run(&["Book lunch tomorrow at 1"]).exits(0);
    assert!(server.script().requests.iter().all(|(_, authorization)| authorization == "Basic bWU6aHVudGVyMg=="));
    assert_eq!(program.run(&["calendars", "--json"]).json()[1]["name"], "Family");
    program.run(&["logout"]).exits(0);
    let kept = walkdir::WalkDir::new(program.home.path())
        .into_iter()
        .flatten()
        .filter_map(|file| fs::read_to_string(file.path()).ok());
    assert!(!kept.collect::<String>().contains("hunter2") && program.path("cache").read_dir().unwrap().count() == 0);
}

#[test]
fn a_newcomer_is_told_how_to_make_a_client_and_how_to_log_in() {
    let program = Program::new();
    for (service, site) in [("google", "console.cloud.google.com"), ("microsoft", "entra.microsoft.com")] {
        let run = program.run(&["login", service]).exits(2);
        assert!(run.stderr.contains(site) && run.stderr.contains("--client-id"), "{run:?}");
        let run = program
            .run(&["agenda", "--calendar", &format!("{service}:"), "--api-url", &format!("http://{}", program.ollama)])
            .exits(1);
        assert!(run.stderr.contains(&format!("run: calagent login {service}")), "{run:?}");
    }
}
