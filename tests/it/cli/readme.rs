//! The README's commands do what it shows.

use crate::support::program::Program;

const README: &str = include_str!("../../../README.md");

/// The words of a shell command that uses no more than double quotes.
fn arguments(line: &str) -> Vec<&str> {
    let parts = line.split('"').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

#[test]
fn the_transcript_is_what_the_program_prints() {
    let transcript = README.split("```console\n").nth(1).unwrap().split("```").next().unwrap();
    let program = Program::new();
    let mut printed = String::new();
    for line in transcript.lines().filter_map(|line| line.strip_prefix("$ calagent ")) {
        printed += &format!("$ calagent {line}\n{}", program.run(&arguments(line)).stdout);
    }
    assert_eq!(printed, transcript);
}

#[test]
fn the_first_command_books_three_pacific_with_no_model() {
    let line = README.lines().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
    let flags = ["--json", "--timezone", "America/New_York"];
    let outcome = Program::new().run(&[&flags[..], &arguments(line)].concat()).exits(0).json();
    assert_eq!(outcome["changes"][0]["event"]["start"], "2027-03-18T18:00:00-04:00");
}
