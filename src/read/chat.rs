//! What a chat puts into a message besides the user's words.

use std::{borrow::Cow, sync::LazyLock};

use regex::{Captures, Regex};

/// Slack's and Discord's angle brackets: a sign or a scheme, a target, and perhaps a label. Or else a quotation.
#[expect(clippy::unwrap_used, reason = "the pattern is constant")]
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"<(@!?|#|!|mailto:|tel:|https?://)([^\s<>|]+)(?:\|([^<>\n]*))?>|"[^"\n]*"|“[^”\n]*”"#).unwrap()
});

/// The message with links, addresses and channels as a person would type them. A mention keeps only its id,
/// and what is in quotes stays as it is.
pub(crate) fn unmarked(message: &str) -> Cow<'_, str> {
    if !message.contains('<') {
        return message.into();
    }
    MARKUP.replace_all(message, |found: &Captures<'_>| {
        let Some(sign) = found.get(1) else { return found[0].to_owned() };
        let (sign, target) = (sign.as_str(), &found[2]);
        match (sign, found.get(3).map(|label| label.as_str().trim()).filter(|label| !label.is_empty())) {
            ("@" | "@!", _) => format!("<@{target}>"),
            ("#", label) => format!("#{}", label.unwrap_or(target)),
            ("!", label) => label.unwrap_or_default().to_owned(),
            ("mailto:" | "tel:", _) => target.to_owned(),
            (scheme, Some(label)) if !target.contains(label) && !label.contains(target) => {
                format!("{label} {scheme}{target}")
            }
            (scheme, _) => format!("{scheme}{target}"),
        }
    })
}

/// The id in a mention that opens a message, such as `<@U123>` or `@calbot`, and the words after it.
pub(crate) fn addressed(message: &str) -> (Option<&str>, &str) {
    let (mention, rest) = message.trim_start().split_once(char::is_whitespace).unwrap_or_default();
    let id = mention.trim_start_matches('<').strip_prefix('@').and_then(|id| id.split(['>', ':', ',']).next());
    if id.is_some() && !rest.trim().is_empty() { (id, rest.trim_start()) } else { (None, message) }
}

/// The ids of the mentions that stand where a guest would. Any other may be the bot's own.
pub(crate) fn mentioned_guests(message: &str) -> impl Iterator<Item = &str> {
    message.match_indices("<@").filter_map(|(at, mark)| {
        let before = message[..at].split_whitespace().next_back()?.to_lowercase();
        let (id, _) = message[at + mark.len()..].split_once('>')?;
        (before.ends_with([',', '>']) || ["with", "and", "invite", "add"].contains(&before.as_str())).then_some(id)
    })
}
