//! Which passages fit a query: BM25, with part marks for a term in the headings or elsewhere in the source.

use std::{collections::HashMap, sync::Arc};

use super::{
    passage::Passage,
    terms::{term, terms, words},
};

const MAX_TERMS: usize = 32;
/// Of passages that are bound to score the same, more than these are never asked for.
const MAX_ALIKE: usize = 8;
/// At this many, the worse half is dropped.
const MAX_CANDIDATES: usize = 4096;
const IN_CONTEXT: f64 = 0.9;
const IN_SOURCE: f64 = 0.4;
/// BM25's k1. It is low, because to hold more of the terms says more than to repeat one.
const SATURATION: f64 = 0.3;

/// Takes in passages a source at a time, and keeps those that hold a term.
pub(super) struct Ranker {
    terms: Vec<String>,
    passages: usize,
    /// For each term, how many passages hold it.
    holders: Vec<usize>,
    candidates: Vec<Candidate>,
}

/// A passage, with how strongly it holds each term.
type Candidate = (Passage, Vec<f64>);

impl Ranker {
    pub fn new(query: &str) -> Self {
        let mut terms = terms(query);
        terms.truncate(MAX_TERMS);
        Self { holders: vec![0; terms.len()], terms, passages: 0, candidates: Vec::new() }
    }

    /// How often each term stands in a text.
    fn counts(&self, text: &str) -> Vec<f64> {
        // Stemming is slow, and a stem is the start of its word but for its last two letters.
        let may_match = |word: &&str| {
            let alike = |term: &String| {
                let start = &term.as_bytes()[..term.len().saturating_sub(2).max(term.len().min(2))];
                word.as_bytes().get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start))
            };
            !word.is_ascii() || word.contains(',') || self.terms.iter().any(alike)
        };
        let mut counts = vec![0.0; self.terms.len()];
        for found in words(text).filter(may_match).filter_map(term) {
            if let Some(place) = self.terms.iter().position(|term| *term == found) {
                counts[place] += 1.0;
            }
        }
        counts
    }

    /// Adds passages of one source.
    pub fn add(&mut self, passages: impl IntoIterator<Item = Passage>) {
        let (mut added, mut in_source) = (Vec::new(), vec![false; self.terms.len()]);
        for passage in passages {
            self.passages += 1;
            let strength = |(own, around): (f64, f64)| {
                (own * (SATURATION + 1.0) / (own + SATURATION)).max(around.min(1.0) * IN_CONTEXT)
            };
            let counts = self.counts(&passage.text).into_iter().zip(self.counts(&passage.context()));
            let strengths: Vec<_> = counts.map(strength).collect();
            if strengths.iter().any(|&strength| strength > 0.0) {
                for (place, term) in self.terms.iter().enumerate() {
                    self.holders[place] += usize::from(strengths[place] > 0.0);
                    in_source[place] |= strengths[place] > 0.0 || passage.nearby.contains(term);
                }
                added.push((passage, strengths));
                added = self.thinned(added);
            }
        }
        let nearby = self.terms.iter().zip(&in_source).filter(|(_, held)| **held);
        let nearby: Arc<[_]> = nearby.map(|(term, _)| term.clone()).collect();
        let mut candidates = std::mem::take(&mut self.candidates);
        for (passage, mut strengths) in added {
            for (strength, _) in strengths.iter_mut().zip(&in_source).filter(|(_, held)| **held) {
                *strength = strength.max(IN_SOURCE);
            }
            candidates.push((Passage { nearby: nearby.clone(), ..passage }, strengths));
        }
        self.candidates = self.thinned(candidates);
    }

    /// Bounds the memory. Which terms are rare can only be judged by what has been seen, so a wide choice is kept.
    fn thinned(&self, mut candidates: Vec<Candidate>) -> Vec<Candidate> {
        if candidates.len() < MAX_CANDIDATES {
            return candidates;
        }
        let mut alike = HashMap::<Vec<u64>, usize>::new();
        candidates.retain(|(passage, strengths)| {
            let marks = strengths.iter().chain([&passage.score]).map(|mark| mark.to_bits()).collect();
            *alike.entry(marks).and_modify(|count| *count += 1).or_insert(1) <= MAX_ALIKE
        });
        self.ranked(candidates).take(MAX_CANDIDATES / 2).map(|(_, candidate)| candidate).collect()
    }

    /// With their scores, best first. The score from an earlier search, which saw more, counts as much as this one.
    fn ranked(&self, candidates: Vec<Candidate>) -> impl Iterator<Item = (f64, Candidate)> {
        let rarity = |&holders: &usize| (1.0 + self.passages as f64 / (holders.max(1) as f64)).ln();
        let weights: Vec<_> = self.holders.iter().map(rarity).collect();
        let total: f64 = weights.iter().sum();
        let scored = |(passage, strengths): Candidate| {
            let score = strengths.iter().zip(&weights).map(|(strength, weight)| strength * weight).sum::<f64>() / total;
            (passage.score + score, (passage, strengths))
        };
        let mut scored: Vec<_> = candidates.into_iter().map(scored).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter()
    }

    /// The best passages, best first.
    pub fn best(mut self, most: usize) -> Vec<Passage> {
        let candidates = std::mem::take(&mut self.candidates);
        self.ranked(candidates).take(most).map(|(score, (passage, _))| Passage { score, ..passage }).collect()
    }
}

/// The share of a query's terms that a passage, or else its source, holds.
pub(super) fn coverage(passage: &Passage, query: &str) -> f64 {
    let (wanted, held) = (terms(query), terms(&format!("{} {}", passage.context(), passage.text)));
    let covered = wanted.iter().filter(|term| held.contains(term) || passage.nearby.contains(term)).count();
    covered as f64 / wanted.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tasks::{Source, SourceKind, passage::Document};

    #[test]
    fn the_best_passage_outlasts_more_candidates_than_are_kept() {
        let query = "ant bee cat dog elk fox gnu hen ibis jay koi lynx mole newt";
        let pick = |bits: usize| query.split(' ').enumerate().filter(move |(bit, _)| bits >> bit & 1 == 1);
        let part = |bits| format!("# Part\n{}\n", Vec::from_iter(pick(bits).map(|(_, word)| word)).join(" "));
        let text = format!("{query}\n{}", String::from_iter((1..2 * MAX_CANDIDATES).map(part)));
        let note = Document { source: Source { kind: SourceKind::Note, address: "z".into(), title: "z".into() }, text };
        let mut ranker = Ranker::new(query);
        ranker.add(note.passages());
        assert!(ranker.candidates.len() < MAX_CANDIDATES);
        assert_eq!(ranker.best(1)[0].text, query);
    }
}
