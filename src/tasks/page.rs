//! The readable text of HTML.

use dom_smoothie::{Config, Readability, TextMode};

use super::failure;
use crate::Result;

const MAX_TAGS: usize = 60_000;
/// Scoring a page takes time with the square of its depth.
const MAX_DEPTH: usize = 128;

/// The title and the main text, without scripts, menus and hidden parts.
pub(super) fn readable(html: &str) -> Result<(String, String)> {
    if memchr::memchr_iter(b'<', html.as_bytes()).count() > MAX_TAGS {
        return Err(failure(format!("it has over {MAX_TAGS} tags")));
    }
    let config = Config { text_mode: TextMode::Formatted, ..Config::default() };
    let unreadable = |_| failure("it has no readable text");
    let mut page = Readability::new(html, None, Some(config)).map_err(unreadable)?;
    if page.doc.select("*").nodes().iter().any(|node| node.ancestors_it(None).nth(MAX_DEPTH).is_some()) {
        return Err(failure(format!("it nests more than {MAX_DEPTH} deep")));
    }
    // On a short page, Readability would keep these.
    page.doc.select("nav").remove();
    let article = page.parse().map_err(unreadable)?;
    Ok((article.title, article.text_content.to_string()))
}
