//! Content lines: folding, parameters and escapes (RFC 5545, 3.1 and 3.3.11).

use std::{borrow::Cow, iter, ops::Range};

use memchr::memchr2;

/// The most octets on one physical line.
const WIDTH: usize = 75;

/// One content line, which may be folded over several physical ones.
pub struct Line<'a> {
    /// Where it lies, with its line end and any blank lines after it.
    pub span: Range<usize>,
    raw: &'a [u8],
    folded: bool,
}

/// The content lines of `bytes`, whichever line ends they have.
pub fn lines(bytes: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let mut at = 0;
    iter::from_fn(move || {
        let (start, mut folded) = (at, false);
        while at < bytes.len() {
            let end = memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |offset| at + offset);
            at = end + bytes[end..].iter().take_while(|&&byte| is_break(byte)).count();
            if at == bytes.len() || !matches!(bytes[at], b' ' | b'\t') {
                return Some(Line { span: start..at, raw: &bytes[start..end], folded });
            }
            folded = true;
        }
        None
    })
}

fn is_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<'a> Line<'a> {
    /// The line without its folds. These are bytes, because a fold may split a character.
    pub fn unfolded(&self) -> Cow<'a, [u8]> {
        if !self.folded {
            return Cow::Borrowed(self.raw);
        }
        let mut pieces = self.raw.split(|&byte| is_break(byte));
        let mut joined = pieces.next().unwrap_or_default().to_vec();
        pieces.for_each(|piece| joined.extend_from_slice(piece.get(1..).unwrap_or_default()));
        Cow::Owned(joined)
    }

    /// The line split into name, parameters and value.
    pub fn property(&self) -> Property<'a> {
        let text = match self.unfolded() {
            Cow::Borrowed(bytes) => str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from),
            Cow::Owned(bytes) => Cow::Owned(String::from_utf8_lossy(&bytes).into_owned()),
        };
        let name_end = text.bytes().position(|byte| matches!(byte, b':' | b';')).unwrap_or(text.len());
        let colon = find_unquoted(&text[name_end..], b':').map_or(text.len(), |offset| name_end + offset);
        Property { span: self.span.clone(), text, name_end, colon }
    }
}

/// A property of a component.
#[derive(Debug, Clone)]
pub struct Property<'a> {
    /// Where its line lies.
    pub span: Range<usize>,
    text: Cow<'a, str>,
    name_end: usize,
    colon: usize,
}

impl Property<'_> {
    /// Whether this is its name, in any letter case.
    pub fn is(&self, name: &str) -> bool {
        self.text.as_bytes()[..self.name_end].eq_ignore_ascii_case(name.as_bytes())
    }

    /// The name and parameters, as written.
    pub fn head(&self) -> &str {
        &self.text[..self.colon]
    }

    /// The value of a property that is not free text.
    pub fn value(&self) -> &str {
        self.raw_value().trim_ascii()
    }

    fn raw_value(&self) -> &str {
        self.text.get(self.colon + 1..).unwrap_or_default()
    }

    /// The value as free text.
    pub fn text(&self) -> String {
        let next = |escaped| match escaped {
            'n' | 'N' => Some('\n'),
            '\\' | ';' | ',' | ':' | '"' => Some(escaped),
            _ => None,
        };
        unescape(self.raw_value(), '\\', next).into_owned()
    }

    /// A parameter's value, without its quotes and carets (RFC 6868).
    pub fn param(&self, name: &str) -> Option<Cow<'_, str>> {
        let value = self.params().find_map(|param| value_if_named(param, name))?;
        let next = |escaped| match escaped {
            'n' => Some('\n'),
            '\'' => Some('"'),
            '^' => Some('^'),
            _ => None,
        };
        Some(unescape(value.trim_ascii().trim_matches('"'), '^', next))
    }

    /// Whether a parameter has this keyword for a value.
    pub fn param_is(&self, name: &str, keyword: &str) -> bool {
        self.param(name).is_some_and(|value| value.eq_ignore_ascii_case(keyword))
    }

    /// Its content line with these parameters set, or removed if they have no value.
    pub fn with_params(&self, changes: &[(&str, Option<&str>)]) -> String {
        let kept = self.params().filter(|param| changes.iter().all(|(name, _)| value_if_named(param, name).is_none()));
        let set = changes.iter().filter_map(|(name, value)| Some(format!(";{name}={}", (*value)?)));
        let params: String = kept.map(|param| format!(";{param}")).chain(set).collect();
        format!("{}{params}:{}", &self.text[..self.name_end], self.raw_value())
    }

    /// Its parameters in one order and without quotes, as no server's rewriting changes them.
    pub fn plain_params(&self) -> String {
        let mut params: Vec<_> = self.params().map(|param| param.replace('"', "")).collect();
        params.sort();
        format!("{};{}", self.text[..self.name_end].to_ascii_uppercase(), params.join(";"))
    }

    fn params(&self) -> impl Iterator<Item = &str> {
        let mut rest = &self.text[self.name_end..self.colon];
        iter::from_fn(move || {
            let params = rest.strip_prefix(';')?;
            let param;
            (param, rest) = params.split_at(find_unquoted(params, b';').unwrap_or(params.len()));
            Some(param)
        })
    }
}

fn value_if_named<'a>(param: &'a str, name: &str) -> Option<&'a str> {
    param.split_once('=').filter(|(key, _)| key.trim_ascii().eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

fn find_unquoted(text: &str, wanted: u8) -> Option<usize> {
    let mut quoted = false;
    text.bytes().position(|byte| {
        quoted ^= byte == b'"';
        byte == wanted && !quoted
    })
}

fn unescape(text: &str, mark: char, meaning: impl Fn(char) -> Option<char>) -> Cow<'_, str> {
    if !text.contains(mark) {
        return Cow::Borrowed(text);
    }
    let mut chars = text.chars().peekable();
    let plain = iter::from_fn(|| {
        let char = chars.next()?;
        let meant = chars.peek().filter(|_| char == mark).and_then(|&next| meaning(next));
        Some(meant.inspect(|_| _ = chars.next()).unwrap_or(char))
    });
    Cow::Owned(plain.collect())
}

/// The properties of the one component in `block`, without those of the components inside it.
pub fn properties(block: &[u8]) -> impl Iterator<Item = Property<'_>> {
    let mut depth = 0;
    lines(block).map(|line| line.property()).filter(move |property| {
        let step = i32::from(property.is("BEGIN")) - i32::from(property.is("END"));
        depth += step;
        depth == 1 && step == 0
    })
}

/// Free text as a property's value.
pub fn escape(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace(';', "\\;").replace(',', "\\,").replace('\n', "\\n")
}

/// Free text as a parameter's value.
pub fn quote(text: &str) -> String {
    // Some readers take a backslash here for an escape, which would let it swallow the delimiter after it.
    let value = printable(text).replace('^', "^^").replace('"', "^'").replace('\n', "^n").replace('\\', "/");
    if value.contains([':', ';', ',']) { format!("\"{value}\"") } else { value }
}

/// iCalendar has no way to write other control characters than these two.
fn printable(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}'], "\n");
    text.chars().filter(|&char| !char.is_control() || matches!(char, '\n' | '\t')).collect()
}

/// A content line as it is stored: folded between characters, and ended.
pub fn fold(line: &str, line_end: &str) -> String {
    let (mut folded, mut rest, mut width) = (String::new(), line, WIDTH);
    while rest.len() > width {
        let (piece, after) = rest.split_at(rest.floor_char_boundary(width));
        folded.extend([piece, line_end, " "]);
        (rest, width) = (after, WIDTH - 1);
    }
    folded + rest + line_end
}

/// The line end that `bytes` use.
pub fn line_end(bytes: &[u8]) -> &'static str {
    match memchr2(b'\n', b'\r', bytes).map(|at| &bytes[at..]) {
        Some([b'\n', ..]) => "\n",
        Some([b'\r', next, ..]) if !is_break(*next) => "\r",
        _ => "\r\n",
    }
}

/// `text` with other line ends.
pub fn with_line_end(text: &str, line_end: &str) -> String {
    text.split(['\r', '\n']).filter(|line| !line.is_empty()).flat_map(|line| [line, line_end]).collect()
}

/// `bytes` as a string. Only if a fold splits a character is that line folded anew.
pub fn to_string(bytes: &[u8]) -> String {
    let mend = |line: Line<'_>| match str::from_utf8(&bytes[line.span.clone()]) {
        Ok(text) => text.to_owned(),
        Err(_) => fold(&line.property().text, line_end(bytes)),
    };
    lines(bytes).map(mend).collect()
}

/// A name for `bytes` that is safe in a path or URL.
pub fn digest(bytes: &[u8]) -> String {
    hex::encode(&<sha2::Sha256 as sha2::Digest>::digest(bytes)[..16])
}
