//! Reading case files.

use calagent::golden::Verdict;

use super::{run_direct, suite};

const HEAD: &str = "now = 2027-06-09T10:00:00\ntimezone = \"UTC\"\n";
const LINE: &str = concat!(
    r#"{"id": "a", "now": "2027-06-09T10:00:00Z", "timezone": "UTC", "calendar": [], "origin": "chat", "#,
    r#""command": "Book lunch tomorrow at 1pm", "#,
    r#""expect": {"action": "create_meeting", "start": ["2027-06-10T13:00:00+00:00"], "why": "plain"}}"#
);

#[tokio::test]
async fn a_file_reads_the_same_however_it_was_saved() {
    let toml = format!(
        "{HEAD}[case.a]\ncommand = 'Book lunch tomorrow at 1pm'\n\
         expect = {{ action = 'create_meeting', start = 2027-06-10 13:00:00Z }}"
    );
    for (name, text) in [("a.jsonl", LINE), ("A.JSONL", LINE), ("a.toml", &toml), ("A.Toml", &toml)] {
        let saved = format!("\u{feff}\n{text}\n  \n").replace('\n', "\r\n");
        let run = run_direct(&suite(name, &saved).unwrap()).await;
        assert_eq!(run.cases.iter().map(|case| case.verdict).collect::<Vec<_>>(), [Verdict::Right], "{name}");
    }
}

#[test]
fn a_bad_case_is_named_by_file_line_and_field() {
    let case = |rest: &str| format!("{HEAD}\n[case.a]\ncommand = 'x'\n{rest}");
    let none = "expect.action = 'none'";
    for (name, text, place) in [
        ("a.jsonl", format!("{LINE}\n\n{{\"id\": "), "a.jsonl:3: not JSON"),
        ("a.jsonl", format!("{LINE}\n{LINE}"), "a.jsonl:2: `id`: the case at"),
        ("a.jsonl", LINE.replace("\"UTC\"", "\"Mars\""), "a.jsonl:1: `timezone`: unknown time zone"),
        ("a.jsonl", LINE.replace("06-10T13", "06-31T13"), "a.jsonl:1: `expect.start`: \"2027-06-31"),
        (
            "a.jsonl",
            LINE.replace("\"why\"", "\"minuts\""),
            "a.jsonl:1: `expect.minuts`: unknown field; did you mean `minutes`",
        ),
        ("a.jsonl", LINE.replace("\"command\"", "\"words\""), "a.jsonl:1: missing field `command`"),
        ("a.jsonl", "\n".to_owned(), "no cases in"),
        ("a.toml", HEAD.to_owned(), "a.toml:1: no cases"),
        ("a.toml", case("expect = {"), "a.toml:6: not TOML"),
        ("a.toml", case(""), "a.toml:4: missing field `expect`"),
        ("a.toml", case("expect.status = 'done'"), "a.toml:6: `expect`: give either `action` or `changes`"),
        ("a.toml", case(&format!("{none}\nexpect.colour = 1")), "a.toml:7: `expect.colour`: unknown field"),
        ("a.toml", case(&format!("{none}\nexpect.minutes = 5")), "a.toml:7: `expect.minutes`: it would not be checked"),
        (
            "a.toml",
            case("expect.action = 'cancel_meeting'\nexpect.event = 0"),
            "a.toml:7: `expect.event`: the calendar has no",
        ),
        ("a.toml", case("expect.changes = [\n{ start = '2027-01-01' }]"), "a.toml:7: `expect.changes.0`: give one of"),
        ("a.toml", case(&format!("{none}\n[[case.a.then]]\ncommand = 2")), "a.toml:8: `then.0.command`: invalid type"),
        ("a.toml", case(&format!("{none}\ncalendar_file = 'gone.ics'")), "a.toml:7: `calendar_file`: cannot read"),
        ("a.toml", case(none).replace("UTC", "Mars"), "a.toml:2: `timezone`"),
    ] {
        let error = suite(name, &text).err().unwrap_or_else(|| panic!("{text} was taken"));
        assert!(error.message.contains(place), "{error}\nshould hold {place}");
    }
}

#[test]
fn tags_and_a_filter_select_cases_and_must_leave_one() {
    let case =
        |id: &str, tag: &str| format!("[case.{id}]\ntags = '{tag}'\ncommand = 'hi {id}'\nexpect.action = 'none'\n");
    let text = format!("{HEAD}tags = ['all']\n{}{}", case("one", "odd"), case("two", "even"));
    let count =
        |tag: &str, filter| suite("a.toml", &text).unwrap().select(&[tag.to_owned()], filter).ok().map(|it| it.count());
    assert_eq!(
        [count("all", ""), count("Odd", ""), count("all", "HI T"), count("odd", "two")],
        [Some(2), Some(1), Some(1), None]
    );
}
