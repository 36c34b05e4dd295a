//! What an import does, in words.

use super::describe;
use crate::{calendar::Imported, outcome::ChangeKind, when::Zone};

/// Of more changes than this, the rest are only counted.
const SHOWN: usize = 20;

/// The import as a proposal and as a report.
pub(crate) fn describe(imported: &Imported, zone: &Zone) -> [String; 2] {
    [0, 1].map(|tense| {
        let changes = imported.changes.iter().map(|(kind, old, new)| {
            let verbs = match kind {
                ChangeKind::Created => ["Add", "Added"],
                ChangeKind::Updated => ["Update", "Updated"],
                ChangeKind::Cancelled => ["Cancel", "Cancelled"],
            };
            let repeats = new.rule.as_deref().map(|rule| format!(", repeating {}", describe::rule(rule)));
            let moved = old.as_ref().filter(|old| old.span != new.span && old.recurrence_id.is_none());
            let moved = moved.map(|old| format!(" It was on {}.", describe::span(&old.span, zone)));
            let answers = old
                .as_ref()
                .filter(|old| old.span == new.span && (old.answers != new.answers || old.comments != new.comments))
                .map(|_| describe::answers(new));
            let [repeats, moved, answers] = [repeats, moved, answers].map(Option::unwrap_or_default);
            format!("{} {}{repeats}.{moved}{answers}", verbs[tense], describe::event(new, zone))
        });
        let skipped = imported.skipped.iter();
        let skipped = skipped.map(|(event, cause)| format!("Left out {}: {cause}.", describe::quoted(&event.title)));
        let more = |count: usize, what| (count > SHOWN).then(|| format!("And {} more {what}.", count - SHOWN));
        let lines = changes.take(SHOWN).chain(more(imported.changes.len(), "changes"));
        lines.chain(skipped.take(SHOWN)).chain(more(imported.skipped.len(), "left out")).collect::<Vec<_>>().join("\n")
    })
}
