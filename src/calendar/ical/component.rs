//! One component's text, edited a line at a time so that every other line stays as it was.

use std::ops::Range;

use super::text::{self, Property};

/// A `VEVENT` or the like, from its `BEGIN` line to its `END` line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Component(String);

impl Component {
    /// A component with no properties yet.
    pub fn new(kind: &str) -> Self {
        Self(format!("BEGIN:{kind}\r\nEND:{kind}\r\n"))
    }

    /// A stored component.
    pub fn from_block(block: &[u8]) -> Self {
        Self(text::to_string(block))
    }

    /// Its text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Its own properties of this name.
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Property<'a>> {
        text::properties(self.0.as_bytes()).filter(move |property| property.is(name))
    }

    /// Its first property of this name.
    pub fn get<'a>(&'a self, name: &'a str) -> Option<Property<'a>> {
        self.all(name).next()
    }

    /// How often it has been revised.
    pub fn sequence(&self) -> i64 {
        self.get("SEQUENCE").and_then(|property| property.value().parse().ok()).unwrap_or(0)
    }

    /// Adds a content line after the other properties, which precede any alarms.
    pub fn add(&mut self, line: &str) {
        let properties = text::lines(self.0.as_bytes()).skip(1).map(|line| line.property());
        let mut borders = properties.filter(|property| property.is("BEGIN") || property.is("END"));
        let at = borders.next().map_or(self.0.len(), |property| property.span.start);
        drop(borders);
        self.replace(at..at, &[line]);
    }

    /// Adds a component inside this one.
    pub fn nest(&mut self, inner: &Self) {
        let at = text::lines(self.0.as_bytes()).last().map_or(0, |line| line.span.start);
        self.0.insert_str(at, &text::with_line_end(&inner.0, text::line_end(self.0.as_bytes())));
    }

    /// Takes out the components of this kind inside it that `goes` passes.
    pub fn unnest(&mut self, kind: &str, goes: impl Fn(&Self) -> bool) -> Vec<Self> {
        let borders = text::lines(self.0.as_bytes()).map(|line| line.property());
        let borders: Vec<_> = borders
            .filter(|line| (line.is("BEGIN") || line.is("END")) && line.value().eq_ignore_ascii_case(kind))
            .map(|line| line.span)
            .collect();
        let inner = borders.as_chunks::<2>().0.iter().map(|pair| pair[0].start..pair[1].end);
        let inner = inner.map(|span| (Self(self.0[span.clone()].to_owned()), span));
        let (gone, spans): (Vec<_>, Vec<_>) = inner.filter(|(inner, _)| goes(inner)).unzip();
        self.replace_each(spans.into_iter().map(|span| (Vec::new(), span)).collect());
        gone
    }

    /// Makes `line` the only property of its name, in the place of the first.
    pub fn set(&mut self, line: &str) {
        let name = line.split([':', ';']).next().unwrap_or(line);
        let mut unplaced = Some(line.to_owned());
        self.rewrite(name, |_| Some(unplaced.take().into_iter().collect()));
        if unplaced.is_some() {
            self.add(line);
        }
    }

    /// Removes every property of this name.
    pub fn remove(&mut self, name: &str) {
        self.rewrite(name, |_| Some(Vec::new()));
    }

    /// Replaces each property of this name by the lines that `change` gives, or leaves it if that gives `None`.
    pub fn rewrite(&mut self, name: &str, mut change: impl FnMut(&Property) -> Option<Vec<String>>) {
        self.replace_each(self.all(name).filter_map(|old| Some((change(&old)?, old.span))).collect());
    }

    /// As [`Component::rewrite`], for every line, those of the components inside it included.
    pub fn rewrite_lines(&mut self, mut change: impl FnMut(&Property) -> Option<Vec<String>>) {
        let lines = text::lines(self.0.as_bytes()).map(|line| line.property());
        self.replace_each(lines.filter_map(|old| Some((change(&old)?, old.span))).collect());
    }

    fn replace_each(&mut self, changes: Vec<(Vec<String>, Range<usize>)>) {
        for (lines, span) in changes.into_iter().rev() {
            self.replace(span, &lines);
        }
    }

    fn replace(&mut self, span: Range<usize>, lines: &[impl AsRef<str>]) {
        let line_end = text::line_end(self.0.as_bytes());
        let folded: String = lines.iter().map(|line| text::fold(line.as_ref(), line_end)).collect();
        self.0.replace_range(span, &folded);
    }
}
