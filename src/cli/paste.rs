//! Text that is piped in, after words such as "add this" or none.

use std::io::{self, IsTerminal, Read};

use crate::{
    Result,
    error::usage,
    read::{self, LONGEST_PASTE},
};

/// The user's words with the text on stdin after them, if they ask for it and there is some.
///
/// Other words leave stdin alone, since it may be a script's own input, or never close.
pub fn with_stdin(words: &str) -> Result<Option<String>> {
    let own = words.strip_suffix(" -").unwrap_or(words).trim().trim_end_matches(':');
    let opening = if matches!(own, "" | "-") { read::PASTE_OPENING } else { own };
    if io::stdin().is_terminal() || opening.contains('\n') || read::is_pasted(opening) || !read::opens_a_paste(opening)
    {
        return Ok(None);
    }
    // Enough bytes to pass the limit in any script, so that the reader refuses what is cut short here.
    let mut bytes = Vec::new();
    let read = io::stdin().take(4 * LONGEST_PASTE as u64 + 4).read_to_end(&mut bytes);
    read.map_err(|cause| usage(format!("cannot read the text on stdin: {cause}")))?;
    let text = String::from_utf8_lossy(&bytes);
    Ok((!text.trim().is_empty()).then(|| format!("{opening}:\n{}", text.trim_start_matches('\u{feff}'))))
}
