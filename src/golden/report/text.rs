//! The report for a terminal.

use std::fmt;

use super::{Report, Summary, plain};

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for judged in &self.runs {
            let label = if self.runs.len() > 1 { format!("[{}] ", judged.summary.label) } else { String::new() };
            for case in judged.noteworthy(false) {
                writeln!(f, "{}", plain(&format!("{label}{} ({}) {}", case.name, case.place, case.standing())))?;
                case.story().iter().try_for_each(|line| writeln!(f, "    {line}"))?;
                writeln!(f)?;
            }
        }
        let mut rows = vec![Summary::headings()];
        rows.extend(self.runs.iter().map(|judged| judged.summary.row()));
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        for row in &rows {
            write!(f, "{:1$}", plain(&row[0]), width(0))?;
            (1..row.len()).try_for_each(|column| write!(f, "  {:>1$}", row[column], width(column)))?;
            writeln!(f)?;
        }
        for judged in &self.runs {
            let label = plain(&judged.summary.label);
            judged.trends().iter().try_for_each(|trends| writeln!(f, "{label} against the baseline: {trends}"))?;
            judged.shortfalls.iter().try_for_each(|shortfall| writeln!(f, "{label} falls short: {shortfall}"))?;
        }
        Ok(())
    }
}
