//! Replies, from each language's `replies.ftl`.

use std::{
    fmt,
    sync::{LazyLock, OnceLock},
};

use chrono::{Locale, NaiveDate, NaiveDateTime, NaiveTime};
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

use super::Language;

/// A struct for each message, by which [`wording`] has the compiler check its name and its variables.
#[expect(non_camel_case_types, reason = "they have the messages' names")]
pub(crate) mod messages {
    include!(concat!(env!("OUT_DIR"), "/messages.rs"));
}

/// A message and its variables: `wording!(not_a_guest, name, title = quoted(title))`.
macro_rules! wording {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($message:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let $crate::language::messages::$message { $($name: ()),* } = $crate::language::messages::$message { $($name: ()),* };
        let values = vec![$((stringify!($name), $crate::language::Value::from($crate::language::wording!(@value $name $($value)?)))),*];
        $crate::language::Wording::new(stringify!($message), values)
    }};
}
pub(crate) use wording;

/// The text of a [`wording`] in a language.
macro_rules! say {
    ($language:expr, $($wording:tt)+) => { $crate::language::wording!($($wording)+).in_language($language) };
}
pub(crate) use say;

/// Something to tell the user, in no language yet. It is displayed in English.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Wording {
    message: &'static str,
    values: Vec<(&'static str, Value)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Value {
    Text(String),
    Count(i64),
    Wording(Wording),
    /// The same at the start of a sentence.
    Opening(Wording),
    /// With the message that is its `strftime` pattern.
    Moment(NaiveDateTime, Wording),
}

impl Value {
    pub fn day(day: NaiveDate, pattern: Wording) -> Self {
        Self::Moment(day.and_time(NaiveTime::MIN), pattern)
    }

    pub fn in_language(&self, language: Language) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Wording(wording) => wording.in_language(language),
            Self::Opening(wording) => crate::words::capitalized(&wording.in_language(language)),
            Self::Moment(moment, pattern) => {
                moment.and_utc().format_localized(&pattern.in_language(language), replies(language).locale).to_string()
            }
        }
    }
}

macro_rules! values {
    ($($type:ty => |$value:ident| $variant:expr,)+) => {$(
        impl From<$type> for Value {
            fn from($value: $type) -> Self {
                $variant
            }
        }
    )+};
}

values! {
    String => |text| Self::Text(text),
    &String => |text| Self::Text(text.clone()),
    &str => |text| Self::Text(text.into()),
    i64 => |count| Self::Count(count),
    usize => |count| Self::Count(count.try_into().unwrap_or(i64::MAX)),
    bool => |holds| Self::Count(holds.into()),
    Wording => |wording| Self::Wording(wording),
}

struct Replies {
    bundle: FluentBundle<FluentResource>,
    locale: Locale,
}

/// A language's replies are parsed when it is first spoken.
fn replies(language: Language) -> &'static Replies {
    static ALL: LazyLock<Vec<OnceLock<Replies>>> = LazyLock::new(|| Language::all().map(|_| OnceLock::new()).collect());
    ALL[usize::from(language.0)].get_or_init(|| {
        let definition = language.definition();
        let mut bundle = FluentBundle::new_concurrent(definition.code.parse().into_iter().collect());
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(
            FluentResource::try_new(definition.replies.into()).unwrap_or_else(|(sound, _)| sound),
        );
        Replies { bundle, locale: definition.locale }
    })
}

impl Wording {
    pub(crate) fn new(message: &'static str, values: Vec<(&'static str, Value)>) -> Self {
        Self { message, values }
    }

    /// The text in a language.
    pub fn in_language(&self, language: Language) -> String {
        let value = |value: &Value| match *value {
            Value::Count(count) => FluentValue::from(count),
            ref other => other.in_language(language).into(),
        };
        let values: FluentArgs<'_> = self.values.iter().map(|(name, own)| (*name, value(own))).collect();
        let bundle = &replies(language).bundle;
        let pattern = bundle.get_message(self.message).and_then(|message| message.value());
        pattern.map_or(self.message.into(), |pattern| {
            bundle.format_pattern(pattern, Some(&values), &mut Vec::new()).into()
        })
    }
}

impl fmt::Display for Wording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_language(Language::ENGLISH))
    }
}

impl Language {
    /// "Ann, Bo and Cy".
    pub(crate) fn list<Item: AsRef<str>>(self, items: impl IntoIterator<Item = Item>) -> String {
        let items: Vec<_> = items.into_iter().collect();
        match Vec::from_iter(items.iter().map(AsRef::as_ref)).as_slice() {
            [most @ .., last] if !most.is_empty() => say!(self, list, most = most.join(", "), last = *last),
            few => few.concat(),
        }
    }

    /// A day with its weekday and year.
    pub(crate) fn day(self, day: NaiveDate) -> String {
        Value::day(day, wording!(pattern_day)).in_language(self)
    }

    /// A time of day.
    pub(crate) fn time(self, time: NaiveTime) -> String {
        Value::Moment(NaiveDate::default().and_time(time), wording!(pattern_time)).in_language(self)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each message with its variables.
    fn outline(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let (replies, variable) = (language.definition().replies, regex::Regex::new(r"\$\w+").unwrap());
        let messages = regex::Regex::new(r"(?m)^(\w+) =.*(\n .*)*").unwrap();
        let outline = |message: regex::Captures<'static>| {
            let [whole, name] = [0, 1].map(|group| message.get(group).unwrap().as_str());
            (name, variable.find_iter(whole).map(|found| found.as_str()).collect())
        };
        messages.captures_iter(replies).map(outline).collect()
    }

    #[test]
    fn every_message_exists_in_every_language_with_the_same_variables() {
        let english = outline(Language::ENGLISH);
        assert!(english.len() > 200);
        for language in Language::all() {
            let errors = FluentResource::try_new(language.definition().replies.into()).err().map(|(_, errors)| errors);
            assert_eq!(errors, None, "{language}");
            let own = outline(language);
            let differing = english.keys().chain(own.keys()).filter(|name| own.get(*name) != english.get(*name));
            assert_eq!(Vec::from_iter(differing), Vec::<&&str>::new(), "{language}");
        }
    }
}
