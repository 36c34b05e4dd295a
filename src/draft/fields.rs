//! The check that a program's times can be read.

use super::Phrase;
use crate::{Error, ErrorKind, Language, Result, action::Action};

const TIME: &str =
    r#"ISO 8601, as "2027-03-12T15:00" or "2027-03-12T15:00/2027-03-12T16:30", or words, as "Friday at 3pm""#;

/// Each field that holds a time, with forms that work.
const FORMS: [(&str, &str); 5] = [
    ("datetime", TIME),
    ("new_datetime", TIME),
    ("other_datetime", TIME),
    ("duration", r#""45 minutes" or "PT45M""#),
    ("repeat", r#"an RRULE, as "FREQ=WEEKLY;BYDAY=TU;COUNT=6", or words, as "every Tuesday until June""#),
];

/// Names the first field whose time is not understood.
pub(crate) fn check_times(action: &Action, language: Language) -> Result<()> {
    let input = action.input();
    for (field, forms) in FORMS {
        let phrase = Phrase::parse(input[field].as_str().unwrap_or_default(), language);
        if let Some(cause) = phrase.when().err().filter(|_| field != "repeat" || phrase.rule().is_none()) {
            return Err(Error::new(ErrorKind::InvalidReply, format!("`{field}`: {cause}; write {forms}")));
        }
    }
    Ok(())
}
