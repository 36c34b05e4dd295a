//! Raw model replies through the sanitizer and the validator.

use calagent::{
    ErrorKind, Result,
    action::ActionSpec,
    read::{Valid, Validator, sanitize},
};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

const CANCEL: &str = r#"{"action": "cancel_meeting", "input": {"person": "Wren"}}"#;

fn read(reply: &str) -> Result<Value> {
    Ok(match Validator::new(&[]).validate(sanitize(reply)?)? {
        Valid::Action(action) => json!(action),
        Valid::Custom { input, .. } => input,
    })
}

fn assert_refused(reply: &str, cause: &str) {
    let error = read(reply).expect_err(reply);
    assert_eq!(error.kind, ErrorKind::InvalidReply);
    assert!(error.message.contains(cause), "{reply}: {error}");
}

#[test]
fn an_action_reads_the_same_however_it_is_wrapped() {
    let other = CANCEL.replace("Wren", "Oz");
    for reply in [
        format!("\u{feff}```JSON\r\n{CANCEL}\r\n```"),
        format!("It's {{simple}}, see [1] and https://example.com/x: {CANCEL} Don't use {{}}.</s>"),
        format!("The shape is {{\"action\": \"NAME\", \"input\": {{...}}}} or {{action: name}}, so {CANCEL}"),
        format!("<think>{other} or {{\"act</think>{CANCEL}"),
        format!("Perhaps {other}. No.</think>{CANCEL}"),
        format!("// {other}\n/* {other} */{CANCEL} // not {{\"this\""),
        format!("## Answer {CANCEL}"),
        format!("{CANCEL}\nAgain: {{input: {{person: 'Wren'}}, action: 'cancel_meeting'}}"),
        format!("Here: [{CANCEL},]"),
        "{ # it's a {\r'action': ‘cancel_meeting’, /* \" */ “input”:\u{a0}{person: 'Wren', uid: None,},}".into(),
        r#"{"action": "cancel_meeting", "input": {"person": "Wren", "person": "Wren", "datetime": null}}"#.into(),
        r#"{"name": "cancel_meeting", "parameters": {"person": "Wren"}}"#.into(),
        r#"<tool_call>{"name": "cancel_meeting", "arguments": {"person": "Wren"}}</tool_call>"#.into(),
        json!({"done": true, "message": {"tool_calls": [
            {"function": {"index": 0, "name": "cancel_meeting", "arguments": {"person": "Wren"}}}]}})
        .to_string(),
        json!({"choices": [{"message": {"content": null, "tool_calls": [{"id": "c1", "type": "function",
            "function": {"name": "cancel_meeting", "arguments": "{\"person\": \"Wren\"}"}}]}}]})
        .to_string(),
    ] {
        assert_eq!(read(&reply), Ok(serde_json::from_str(CANCEL).unwrap()), "{reply}");
    }
}

#[test]
fn strings_keep_what_they_say() {
    for (written, says) in [
        (r#""a // b /* c */ # d ,} </think> ```""#, "a // b /* c */ # d ,} </think> ```"),
        ("\"two\r\n\tlines\"", "two\r\n\tlines"),
        (r#"'it\'s "on", isn't it'"#, r#"it's "on", isn't it"#),
        ("“the “Orion”, again”", "the “Orion”, again"),
        ("‘Wren’s day’", "Wren’s day"),
        (r#""None True \ud83d\ude00 \\""#, "None True 😀 \\"),
    ] {
        assert_eq!(sanitize(&format!("{{text: {written}}}")), Ok(json!({"text": says})), "{written}");
    }
}

#[test]
fn a_reply_that_ends_early_is_never_completed() {
    for end in 1..CANCEL.len() {
        assert_refused(&CANCEL[..end], "cut off");
        assert_refused(&format!("{CANCEL}\nOr rather: {}", &CANCEL[..end]), "cut off");
    }
    assert_refused(&format!("[{CANCEL}, "), "cut off");
    assert_refused(&format!("<think>{CANCEL}"), "cut off");
    assert_refused(&format!(r#"{{"done_reason": "length", "message": {CANCEL}}}"#), "cut off");
}

#[test]
fn a_doubtful_reply_is_refused_with_the_way_to_mend_it() {
    let other = CANCEL.replace("Wren", "Oz");
    for (reply, cause) in [
        ("", "no JSON object"),
        ("Who is {name}?", "no JSON object"),
        ("42", "not a JSON object"),
        (&format!("{CANCEL} {other}"), "two different JSON objects"),
        (&format!("[{CANCEL}, {other}]"), "2 actions"),
        (&format!("{CANCEL} I mean {}", other.replace(',', "")), "not valid JSON"),
        (&format!(r#"{CANCEL}, "datetime": "Friday"}}"#), "closes before its last field"),
        (r#"{"action": "cancel_meeting", "input": {"person": "A", "p\u0065rson": "B"}}"#, "\"person\" two different"),
        (r#"{"action": "cancel_meeting", "input": {}, "datetime": "Friday"}"#, "\"datetime\" is outside \"input\""),
        (r#"{"action": "cancel_meeting"}"#, "no \"input\" object"),
        (r#"{"input": {}}"#, "names no action"),
        (r#"{"action": "order_pizza", "input": {}}"#, "use one of: create_meeting, "),
        (r#"{"action": "cancel_meeting", "input": {"who": "A"}}"#, "no field \"who\"; its fields are: person, "),
        (r#"{"action": "cancel_meeting", "input": {"person": 7}}"#, "\"person\" is not of type \"string\""),
        (r#"{"action": "cancel_meeting", "input": {"scope": "every"}}"#, "must be one of [\"this\","),
        (r#"{"action": "escalate_issue", "input": {"reason": null}}"#, "needs the field \"reason\""),
        (r#"{"action": "escalate_issue", "input": {"reason": ""}}"#, "\"reason\" is empty"),
        (&"{\"a\":".repeat(10_000), "more than 32 deep"),
        (&format!("{}{}", "[".repeat(50_000), "]".repeat(50_000)), "more than 32 deep"),
        (&" ".repeat(300_000), "over 256 KiB"),
    ] {
        assert_refused(reply, cause);
    }
}

#[test]
fn a_registered_action_is_held_to_its_own_schema() {
    let schema = json!({"type": "object", "properties": {"day": {"type": "string", "format": "date"}}});
    let validator = Validator::new(&[ActionSpec { name: "book_desk".into(), description: String::new(), schema }]);
    let book = |day: &str| validator.validate(json!({"action": "book_desk", "input": {"day": day}}));
    assert_eq!(book("2027-02-28"), Ok(Valid::Custom { name: "book_desk".into(), input: json!({"day": "2027-02-28"}) }));
    assert_eq!(book("2027-02-30").unwrap_err().kind, ErrorKind::InvalidReply);
}

/// Text that is thick with whatever the sanitizer looks for.
fn text() -> impl Strategy<Value = String> {
    let marks = &["//", "/*", "*/", "#", ",}", "{", "[", "\"", "'", "“", "”", "\\", "\n", "<think>", "</think>", "```"];
    let piece = prop_oneof![prop::sample::select(marks).prop_map(String::from), any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..8).prop_map(|pieces| pieces.concat())
}

fn value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        text().prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((text(), inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::with_cases(1000) })]

    #[test]
    fn valid_json_passes_through_unchanged(value in value()) {
        for written in [value.to_string(), format!("{value:#}")] {
            prop_assert_eq!(sanitize(&written), Ok(serde_json::from_str(&written).unwrap()));
        }
    }

    #[test]
    fn noise_before_an_action_never_changes_what_it_says(noise in text(), reason in text()) {
        let action = json!({"action": "escalate_issue", "input": {"reason": reason}});
        if let Ok(found) = read(&format!("{noise}\n{action}")) {
            prop_assert_eq!(found, action);
        }
    }
}
