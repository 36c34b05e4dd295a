//! The properties of one `VEVENT`, read as text.

use super::text::{self, Property};

/// The properties of one `VEVENT`.
pub struct Fields<'a>(Vec<Property<'a>>);

impl<'a> Fields<'a> {
    /// Splits the text of a `VEVENT`.
    pub fn read(block: &'a [u8]) -> Self {
        let mut properties = Vec::with_capacity(16);
        properties.extend(text::properties(block));
        Self(properties)
    }

    /// The properties of this name that have a value.
    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Property<'a>> {
        self.0.iter().filter(move |property| property.is(name) && !property.value().is_empty())
    }

    /// The first of them.
    pub fn get(&self, name: &'static str) -> Option<&Property<'a>> {
        self.all(name).next()
    }

    /// Its value as free text, without the spaces that some editors leave at the end of a line.
    pub fn text(&self, name: &'static str) -> Option<String> {
        let mut text = self.get(name)?.text();
        text.truncate(text.trim_end_matches([' ', '\t']).len());
        Some(text)
    }

    /// Whether it has this keyword for a value.
    pub fn says(&self, name: &'static str, keyword: &str) -> bool {
        self.get(name).is_some_and(|property| property.value().eq_ignore_ascii_case(keyword))
    }

    /// Whether others are not meant to see what it is.
    pub fn is_private(&self) -> bool {
        self.get("CLASS").is_some() && !self.says("CLASS", "PUBLIC")
    }

    /// How often it has been revised.
    pub fn sequence(&self) -> i64 {
        self.get("SEQUENCE").and_then(|property| property.value().parse().ok()).unwrap_or(0)
    }
}
