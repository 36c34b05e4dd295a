//! People, by the names that the user gave.

use std::ops::Deref;

use crate::language::Language;
use serde::{Deserialize, Serialize};

/// On the wire it is one text: "Ann, Bo and Cy".
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Option<String>", into = "Option<String>")]
pub(crate) struct Names(pub Vec<String>);

impl Names {
    /// The names in a list of any language: "James et Alice".
    pub(super) fn parse(field: Option<String>, language: Language) -> Self {
        let list = field.map(|mut list| {
            let joints = language.tokens(&list).into_iter().filter(|token| token.is("and") && !language.is_english());
            joints.rev().for_each(|and| list.replace_range(and.bytes, ","));
            list
        });
        list.into()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Deref for Names {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

impl From<Option<String>> for Names {
    fn from(field: Option<String>) -> Self {
        let parts = field.as_deref().unwrap_or_default().split([',', ';', '&']).flat_map(|part| part.split(" and "));
        // A small model may wrap a list in the brackets of JSON.
        let is_wrapping = |mark: char| mark.is_whitespace() || "{}[]".contains(mark);
        Self(
            parts
                .map(|part| part.trim_matches(is_wrapping))
                .filter(|name| !name.is_empty())
                .map(String::from)
                .collect(),
        )
    }
}

impl From<Names> for Option<String> {
    fn from(names: Names) -> Self {
        (!names.is_empty()).then(|| names.join(", "))
    }
}
