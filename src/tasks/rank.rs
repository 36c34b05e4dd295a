//! Which passages fit a query: BM25, with part marks for a term in the headings or elsewhere in the source.

use std::{collections::HashMap, sync::Arc};

use super::{
    passage::Passage,
    terms::{term, terms, words},
};

const MAX_TERMS: usize = 32;
/// Of passages that are bound to score the same, more than these are never asked for.
const MAX_ALIKE: usize = 8;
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
    /// Passages, with how strongly each holds each term.
    candidates: Vec<(Passage, Vec<f64>)>,
    /// How many candidates have each set of strengths and earlier score.
    alike: HashMap<Vec<u64>, usize>,
}

impl Ranker {
    pub fn new(query: &str) -> Self {
        let mut terms = terms(query);
        terms.truncate(MAX_TERMS);
        Self { holders: vec![0; terms.len()], terms, passages: 0, candidates: Vec::new(), alike: HashMap::new() }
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
    pub fn add(&mut self, passages: Vec<Passage>) {
        self.passages += passages.len();
        let mut added = Vec::new();
        for passage in passages {
            let strength = |(own, around): (f64, f64)| {
                (own * (SATURATION + 1.0) / (own + SATURATION)).max(around.min(1.0) * IN_CONTEXT)
            };
            let counts = self.counts(&passage.text).into_iter().zip(self.counts(&passage.context()));
            let strengths: Vec<_> = counts.map(strength).collect();
            if strengths.iter().any(|&strength| strength > 0.0) {
                self.holders.iter_mut().zip(&strengths).for_each(|(count, &held)| *count += usize::from(held > 0.0));
                added.push((passage, strengths));
            }
        }
        let is_held = |&(place, term): &(usize, &String)| {
            added.iter().any(|(passage, strengths)| strengths[place] > 0.0 || passage.nearby.contains(term))
        };
        let nearby: Arc<[_]> = self.terms.iter().enumerate().filter(is_held).map(|(_, term)| term.clone()).collect();
        for (passage, mut strengths) in added {
            for (strength, _) in strengths.iter_mut().zip(&self.terms).filter(|(_, term)| nearby.contains(term)) {
                *strength = strength.max(IN_SOURCE);
            }
            let marks = strengths.iter().chain([&passage.score]).map(|mark| mark.to_bits()).collect();
            if *self.alike.entry(marks).and_modify(|count| *count += 1).or_insert(1) <= MAX_ALIKE {
                self.candidates.push((Passage { nearby: nearby.clone(), ..passage }, strengths));
            }
        }
    }

    /// The best passages, best first. The score from an earlier search, which saw more, counts as much as this one.
    pub fn best(self, most: usize) -> Vec<Passage> {
        let rarity = |&holders: &usize| (1.0 + self.passages as f64 / (holders.max(1) as f64)).ln();
        let weights: Vec<_> = self.holders.iter().map(rarity).collect();
        let total: f64 = weights.iter().sum();
        let scored = |(passage, strengths): (Passage, Vec<f64>)| {
            let score = strengths.iter().zip(&weights).map(|(strength, weight)| strength * weight).sum::<f64>() / total;
            Passage { score: passage.score + score, ..passage }
        };
        let mut passages: Vec<_> = self.candidates.into_iter().map(scored).collect();
        passages.sort_by(|a, b| b.score.total_cmp(&a.score));
        passages.truncate(most);
        passages
    }
}

/// The share of a query's terms that a passage, or else its source, holds.
pub(super) fn coverage(passage: &Passage, query: &str) -> f64 {
    let (wanted, held) = (terms(query), terms(&format!("{} {}", passage.context(), passage.text)));
    let covered = wanted.iter().filter(|term| held.contains(term) || passage.nearby.contains(term)).count();
    covered as f64 / wanted.len().max(1) as f64
}
