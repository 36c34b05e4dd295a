//! Whether a source says what a model wrote.
//!
//! The test is strict, because a sentence that fails it costs little: the passage is quoted in its place.

use super::{
    passage::Passage,
    terms::{is_question, terms, words},
};
use crate::words::among;

/// Whether one sentence of the passage says all that `claim` does, in answer to `question`.
pub(super) fn supports(passage: &Passage, claim: &str, question: &str) -> bool {
    let (claimed, asked, context) = (terms(claim), terms(question), terms(&passage.context()));
    let news = news(claim, question);
    // An answer takes its meaning from the question. "Our contact is Dana" may be about another firm of the passage.
    let is_about_it = |held: &[String]| asked.iter().all(|term| held.contains(term) || context.contains(term));
    passage.text.lines().any(|sentence| {
        let held = terms(sentence);
        let places: Vec<_> = claimed.iter().filter_map(|term| held.iter().position(|other| other == term)).collect();
        // "Moved from the 3rd to the 10th" does not say "the 3rd".
        let keeps_numbers =
            held.iter().filter(|term| term.contains(char::is_numeric)).all(|term| claimed.contains(term));
        news.iter().any(|term| held.contains(term))
            && claimed.iter().all(|term| held.contains(term) || context.contains(term))
            && places.is_sorted()
            && keeps_numbers
            && qualifiers(sentence) == qualifiers(claim)
            && (!is_question(question) || is_about_it(&held))
    })
}

/// Whether what `claim` adds to the question stands in the passage, however it was put.
pub(super) fn points_to(passage: &Passage, claim: &str, question: &str) -> bool {
    let (news, held) = (news(claim, question), terms(&passage.text));
    news.iter().filter(|term| held.contains(term)).count() * 2 > news.len()
}

fn news(claim: &str, question: &str) -> Vec<String> {
    let asked = terms(question);
    terms(claim).into_iter().filter(|term| !asked.contains(term)).collect()
}

/// The words that turn a statement round, bound it or weaken it. "Isn't" leaves a "t".
fn qualifiers(sentence: &str) -> Vec<String> {
    let qualifies = |word: &String| {
        among!(word.as_str(),
            no not t never cannot nobody none without if unless may might could would should maybe perhaps probably
            before after until over under but instead was were proposed suggested rejected declined denied former
        )
    };
    words(sentence).map(str::to_lowercase).filter(qualifies).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tasks::{Source, SourceKind, passage::Document};

    #[test]
    fn a_claim_stands_only_if_one_sentence_says_it() {
        let text = "# Heron\nThe venue costs 4,200 euros. The band costs 900 euros.\nDana reports to Omar.\n\
            The launch moved from May 3 to May 10.\nLegal has not signed the lease.";
        let source = Source { kind: SourceKind::Note, address: "a.md".into(), title: "a.md".into() };
        let passage = &Document { source, text: text.into() }.passages().next().unwrap();
        for (question, claim, stands) in [
            ("What does the Heron venue cost?", "The Heron venue costs 4200 euros.", true),
            ("What does the venue cost?", "4,200 euros", true),
            ("What does the venue cost?", "The venue costs 900 euros.", false),
            ("What does the venue cost?", "900 euros", false),
            ("What does the venue cost?", "The venue costs 4,200 dollars.", false),
            ("Who reports to Dana?", "Omar reports to Dana.", false),
            ("Who is Dana's dentist?", "Omar", false),
            ("What does the walrus venue cost?", "The venue costs 4,200 euros.", false),
            ("When is the launch?", "The launch is on May 3.", false),
            ("Who signed the lease?", "Legal signed the lease.", false),
        ] {
            assert_eq!(supports(passage, claim, question), stands, "{claim}");
        }
    }
}
