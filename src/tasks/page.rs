//! The readable text of HTML.

use std::cell::RefCell;

use dom_query::{Document, NodeId};
use dom_smoothie::{Config, Readability, TextMode};
use html5ever::{ParseOpts, tendril::TendrilSink, tree_builder::Tracer};

use super::{clipped, failure};
use crate::{Error, Result, words::among};

const MAX_NODES: usize = 120_000;
/// Parsing a page, and scoring it, take time with the square of its depth.
const MAX_DEPTH: usize = 128;
/// Of a formatting tag, because they are copied each time that it is reopened.
const MAX_ATTRIBUTES: usize = 64;
/// How many bytes are parsed between two looks at the limits.
const PIECE: usize = 256;

/// The title and the main text, without scripts, menus and hidden parts.
pub(super) fn readable(html: &str) -> Result<(String, String)> {
    let config = Config { text_mode: TextMode::Formatted, ..Config::default() };
    let unreadable = |_| failure("it has no readable text");
    let mut page = Readability::with_document(parse(html)?, None, Some(config)).map_err(unreadable)?;
    if page.doc.select("*").nodes().iter().any(|node| node.ancestors_it(None).nth(MAX_DEPTH).is_some()) {
        return Err(too_deep());
    }
    // On a short page, Readability would keep these.
    page.doc.select("nav").remove();
    let article = page.parse().map_err(unreadable)?;
    Ok((article.title, article.text_content.to_string()))
}

/// A formatting tag that is not closed is reopened in every later paragraph (HTML, 13.2.4.3), so a small page can make
/// a vast tree. Only watching the parser tells.
fn parse(mut html: &str) -> Result<Document> {
    let mut options = ParseOpts::default();
    options.tree_builder.scripting_enabled = false;
    let mut parser = html5ever::parse_document(Document::default(), options);
    while !html.is_empty() {
        let piece = clipped(html, PIECE);
        html = &html[piece.len()..];
        parser.process(piece.into());
        let (builder, open) = (&parser.tokenizer.sink, Open::default());
        builder.trace_handles(&open);
        let (tree, open) = (&builder.sink.tree, open.0.into_inner());
        let is_heavy = |id: &NodeId| {
            tree.query_node_or(id, false, |node| {
                node.as_element().is_some_and(|element| {
                    element.attrs.len() > MAX_ATTRIBUTES
                        && among!(&*element.name.local, a b big code em font i nobr s small strike strong tt u)
                })
            })
        };
        // The parser lists an element up to twice, and a few more besides.
        if open.len() > 3 * MAX_DEPTH {
            return Err(too_deep());
        } else if tree.len() > MAX_NODES {
            return Err(failure(format!("it has over {MAX_NODES} elements and pieces of text")));
        } else if open.iter().any(is_heavy) {
            return Err(failure(format!("a formatting tag in it has over {MAX_ATTRIBUTES} attributes")));
        }
    }
    Ok(parser.finish())
}

/// The elements that the parser has open or will reopen.
#[derive(Default)]
struct Open(RefCell<Vec<NodeId>>);

impl Tracer for Open {
    type Handle = NodeId;

    fn trace_handle(&self, id: &NodeId) {
        self.0.borrow_mut().push(*id);
    }
}

fn too_deep() -> Error {
    failure(format!("it nests more than {MAX_DEPTH} deep"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_refused_while_its_tree_is_still_small() {
        let fonts = |count, text| String::from_iter((0..count).map(|n| format!("<p><font color=#{n}>{text}</p>")));
        let attributes = String::from_iter((0..100).map(|n| format!(" a{n}")));
        for (html, cause) in [
            (fonts(5000, "Line"), "nests"),
            ("<div>".repeat(59_000), "nests"),
            (format!("<template>{}", "<div>".repeat(59_000)), "nests"),
            (fonts(100, "") + &"<p>Line".repeat(2000), "over 120000"),
            (format!("<p><b{attributes}>{}", "<p>Line".repeat(2000)), "attributes"),
        ] {
            assert!(parse(&html).is_err_and(|error| error.message.contains(cause)), "{}", clipped(&html, 60));
        }
    }

    #[test]
    fn a_script_counts_once_and_text_is_whole_across_pieces() {
        let text = "Thé & café. ".repeat(100);
        let html = format!("<script>{}</script><p>{}", "a<b;".repeat(130_000), text.replace('&', "&amp;"));
        assert_eq!(readable(&html).unwrap().1.trim(), text.trim());
    }
}
