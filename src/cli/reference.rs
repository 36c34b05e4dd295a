//! Shell completions and the manual page, from the grammar.

use std::process::ExitCode;

use clap::CommandFactory;

use super::{Cli, output};

pub fn completions(shell: clap_complete::Shell) -> ExitCode {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "calagent", &mut script);
    output::bytes(&script);
    ExitCode::SUCCESS
}

pub fn man() -> ExitCode {
    let mut page = Vec::new();
    let rendered = clap_mangen::Man::new(Cli::command()).render(&mut page);
    output::bytes(&page);
    rendered.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
