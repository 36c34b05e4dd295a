//! The flags of `calagent golden`.

use std::path::PathBuf;

use crate::golden::Gates;

#[derive(clap::Args)]
pub struct Args {
    /// Case files (.toml or .jsonl), or folders of them. The model reads every command, unless --reader or your settings name another reader
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Only cases with one of these tags
    #[arg(long, value_delimiter = ',')]
    pub tag: Vec<String>,
    /// Only cases whose name or command holds this text
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,
    /// Save the model's replies beside the cases, asking only for those that are new or stale
    #[arg(long)]
    pub record: bool,
    /// Use the saved replies, with no model
    #[arg(long, conflicts_with = "record")]
    pub replay: bool,
    /// Make these results the baseline
    #[arg(long, conflicts_with = "compare")]
    pub accept: bool,
    /// The baseline [default: baseline.json beside the cases, or baseline-direct.json, -auto or -agent]
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Judge this agent in place of calagent: a program, a command line or an HTTP address; give it once for each
    #[arg(long, value_name = "PROGRAM|URL")]
    pub agent: Vec<String>,
    /// Run these models side by side, and beside each --agent; MODEL+FILE gives one a prompt file
    #[arg(long, value_name = "MODEL,MODEL", value_delimiter = ',')]
    pub compare: Vec<String>,
    /// Run each case this many times, to find flaky ones
    #[arg(long, value_name = "TIMES", default_value_t = 1, conflicts_with_all = ["record", "replay"])]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    pub repeat: u8,
    /// Fall short if a smaller share of cases is right
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    pub min_right: Option<f64>,
    /// Fall short if more cases write wrongly
    #[arg(long, value_name = "CASES")]
    pub max_wrong: Option<usize>,
    /// Let cases do worse than in the baseline
    #[arg(long)]
    pub allow_regressions: bool,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Write a report for a pull request
    #[arg(long, value_name = "FILE")]
    pub markdown: Option<PathBuf>,
    /// Write a page with charts and diffs
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Run nothing, but add this entry of `calagent history` to PATH as a case that should write nothing
    #[arg(long, value_name = "ENTRY")]
    pub from_history: Option<u32>,
    /// With --from-history: a plain command that does what should have happened
    #[arg(long, value_name = "COMMAND", requires = "from_history")]
    pub meant: Option<String>,
}

impl Args {
    pub fn gates(&self) -> Gates {
        // Accepting excuses each case, but the thresholds still hold.
        let min_right = self.min_right.or(self.accept.then_some(0.0));
        Gates { min_right, max_wrong: self.max_wrong, allow_regressions: self.allow_regressions || self.accept }
    }
}

/// A bare 0.9 is more likely a share than a percentage, and would let nearly any run pass.
fn percent(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse() {
        Ok(share) if share > 0.0 && share <= 1.0 && !text.ends_with('%') => {
            Err("give a percentage, such as 90 or 0.9%")
        }
        Ok(percent) if (0.0..=100.0).contains(&percent) => Ok(percent),
        _ => Err("give a percentage from 0 to 100"),
    }
}
