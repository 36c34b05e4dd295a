//! What an import does, in words.

use super::{Audience, describe};
use crate::{calendar::Imported, language::say, outcome::ChangeKind};

/// Of more changes than this, the rest are only counted.
const SHOWN: usize = 20;

/// The import as a proposal and as a report.
pub(crate) fn describe(imported: &Imported, audience: Audience<'_>) -> [String; 2] {
    let language = audience.language;
    [false, true].map(|done| {
        let changes = imported.changes.iter().map(|(kind, old, new)| {
            let repeats = new.rule.as_deref().map(|rule| say!(language, repeating, how = audience.rule(rule)));
            let moved = old.as_ref().filter(|old| old.span != new.span && old.recurrence_id.is_none());
            let moved = moved.map(|old| say!(language, was_on, time = audience.span(&old.span)));
            let answered = old
                .as_ref()
                .filter(|old| old.span == new.span && (old.answers != new.answers || old.comments != new.comments));
            let answers = answered.map(|_| audience.answers(new)).unwrap_or_default();
            let what = format!(
                "{}{}.{}{answers}",
                audience.event(new),
                describe::after(", ", repeats),
                describe::after(" ", moved)
            );
            match kind {
                ChangeKind::Created => say!(language, add, done, what),
                ChangeKind::Updated => say!(language, update, done, what),
                ChangeKind::Cancelled => say!(language, cancel, done, what),
            }
        });
        let skipped = imported.skipped.iter().map(|(event, cause)| {
            say!(language, left_out_of_import, title = describe::quoted(&event.title), cause = cause.to_string())
        });
        let [more, more_skipped] =
            [imported.changes.len(), imported.skipped.len()].map(|count| (count > SHOWN).then(|| count - SHOWN));
        let lines =
            changes.take(SHOWN).chain(more.map(|count| say!(language, more_changes, count))).chain(skipped.take(SHOWN));
        lines.chain(more_skipped.map(|count| say!(language, more_left_out, count))).collect::<Vec<_>>().join("\n")
    })
}
