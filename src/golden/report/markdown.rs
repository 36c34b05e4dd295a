//! The report for a pull request.

use super::{Report, Summary, plain};

/// GitHub refuses a comment of over 65,536 characters.
const MAX_BYTES: usize = 60_000;

impl Report {
    /// The figures and what needs a look, short enough for a comment on a pull request.
    pub fn markdown(&self) -> String {
        let row = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let mut page = format!("## Golden run {}\n\n", if self.passed() { "passed" } else { "fell short" });
        page += &row(Summary::headings());
        page += &format!("|---|{}\n", "--:|".repeat(Summary::headings().len() - 1));
        for judged in &self.runs {
            let mut cells = judged.summary.row();
            cells[0] = code(&cells[0]);
            page += &row(cells);
        }
        page += "\n";
        for judged in &self.runs {
            let label = code(&judged.summary.label);
            page.extend(judged.trends().map(|trends| format!("- {label} against the baseline: {trends}\n")));
            page.extend(
                judged.shortfalls.iter().map(|shortfall| format!("- {label} **falls short**: {}\n", code(shortfall))),
            );
        }
        let mut left_out = 0;
        for judged in &self.runs {
            for case in judged.noteworthy(false) {
                // Each line of a story begins with a sign, so none can close the fence.
                let (name, label, story) = (code(&case.name), code(&judged.summary.label), case.story().join("\n"));
                let section = format!("\n{name} with {label}, {}\n```diff\n{story}\n```\n", case.standing());
                if page.len() + section.len() > MAX_BYTES { left_out += 1 } else { page += &section }
            }
        }
        if left_out > 0 {
            page += &format!("\n{left_out} more are in the HTML and JSON reports.\n");
        }
        page
    }
}

fn code(text: &str) -> String {
    format!("`{}`", plain(text).replace(['`', '|'], "'"))
}
