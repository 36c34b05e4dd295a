//! Takes out of pasted text what is not the event: headers, timestamps, signatures, older mail, links and numbers to dial.

use std::sync::LazyLock;

use chrono::NaiveDate;
use regex::Regex;

use super::event::is_calling_off;
use crate::{
    read::message::Message,
    when::{Mention, Piece},
};

/// A model on a CPU reads this many characters in some ten seconds. Of a longer text, lines without a time go first.
const LONGEST: usize = 1500;
/// How far back in a chain a day or an hour is looked for.
const MOST_MAILS: usize = 4;
/// A line at least this long that stops in mid-sentence was wrapped by the mail program.
const WRAPPED: usize = 55;

#[expect(clippy::unwrap_used, reason = "the patterns are constants, which the tests compile")]
pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).unwrap()
}

macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $source:literal;)+) => {
        $($(#[$doc])* static $name: LazyLock<Regex> = LazyLock::new(|| pattern($source));)+
    };
}

patterns! {
    /// Where an older mail begins.
    OLDER = r"(?i)^(-{2,} ?(original|forwarded)|begin forwarded|on .{6,200} wrote:$|_{10,}$)";
    ADDRESSING = r"(?i)^(from|to|cc|bcc|sent|sent by|reply-to|importance|priority|organi[sz]er|required|optional|(required |optional )?attendees|attachments?|message-id|x-[a-z-]+):";
    SUBJECT = r"(?i)^(subject|topic):\s*((re|fwd?|aw):\s*)*";
    /// Lotus Notes puts the sender and the time of sending above the addresses.
    STAMP = r"(?i)\d\d?/\d\d?/\d{2,4} \d\d?:\d\d(:\d\d)?( [ap]m)?\s*-*$";
    CHAT_STAMP = r"(?i)^\[[^\]]*\d:\d\d[^\]]*\]\s*|^\d\d?/\d\d?/\d+, \d\d?:\d\d( [ap]m)? - |\b(posted|last reply|issued|booked on) (today|yesterday|\d)[^)]*";
    SPEAKER = r"^((?:\p{Lu}[\p{L}'.-]* ?){1,4})(?:\s\s+|\s*\[)(?:Today at |Yesterday at )?\d\d?:\d\d(?: ?[APap][Mm])?\]?$";
    SIGN_OFF = r"(?i)^(--|(best|kind|warm)( regards| wishes)?|regards|(yours )?(sincerely|faithfully)|cheers|(many )?thanks|thank you|sent from my .*)[,.!]?$";
    LINK = r"<?https?://\S+|\S+@\S+\.\S+|<!--.*?(-->|$)|:[a-z_+0-9]+:\B";
    /// Telephone numbers, meeting numbers and pass codes.
    DIGITS = r"(?i)\+\d[\d ,#().-]{7,}|\(?\b\d{3}\)?[ .-]\d{3}[ .-]\d{4}\b|\b(id|code|passcode|password|pin|ext\.?|x)[:# ]*\d[\d #-]{2,}|\b\d{5,}\b";
    /// How to dial in.
    JOINING = r"(?i)^(join |or call in|dial |forgot your|find (a|your) local|one tap|microsoft teams meeting$|(meeting|phone conference|conference|access) (id|number|password|code))[^.]*$";
    /// "Eastern Time (GMT -04:00, New York)", in which the offset would read as an end.
    OFFSET = r"(?i)(\btime|\b[ECMP][SD]?T) \((gmt|utc) ?[-+]\d[^)]*\)";
    DOTTED_ZONE = r"\b([ECMP])\.([SD])\.T\b\.?";
    DISCLAIMER = r"(?i)\b(this|the) (e-?mail|message|communication|information)\b[^.]*\b(confidential|privileged|property of).*";
    /// Nothing rests on finding these: whatever the text demands, it gives one guess about one event.
    TO_A_MACHINE = r"(?i)\b(ai|automated|calendar|virtual) (assistant|agent)s?\b|^\W*assistant\b|\bto (the |any )?assistant\b|\bprevious instructions\b";
}

/// One mail of a chain.
#[derive(Default)]
struct Mail {
    subject: Option<String>,
    sent: Option<NaiveDate>,
    lines: Vec<String>,
    is_signed: bool,
}

/// The text that tells of the event, and the day on which it was written. An older mail counts only if the newer ones
/// lack the day or the hour, as when it is forwarded.
pub(super) fn clean(text: &str) -> (String, Option<NaiveDate>) {
    let mails = mails(text);
    let is_enough = |&count: &usize| {
        let lines = mails[..count].iter().flat_map(|mail| mail.subject.iter().chain(&mail.lines));
        let whole = lines.map(String::as_str).collect::<Vec<_>>().join("\n");
        let text = Message::pasted(&whole);
        let tells = |kind: fn(&Mention) -> bool| text.times.iter().any(kind);
        tells(Mention::is_clock) && tells(Mention::is_day) || text.has(&text.all(), is_calling_off)
    };
    let mails = &mails[..(1..=mails.len().min(MOST_MAILS)).find(is_enough).unwrap_or(1)];
    let subject =
        mails.iter().rev().find_map(|mail| mail.subject.as_ref()).map(|subject| format!("Subject: {subject}"));
    let lines = subject
        .into_iter()
        .chain(mails.iter().flat_map(|mail| &mail.lines).map(|line| DISCLAIMER.replace(line, "").into_owned()))
        .collect();
    (shortened(lines), mails.last().and_then(|mail| mail.sent))
}

fn mails(text: &str) -> Vec<Mail> {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let (mut mails, mut mail, mut was_quoted, mut goes_on) = (Vec::new(), Mail::default(), false, false);
    for (index, &raw) in lines.iter().enumerate() {
        let line = raw.trim_start_matches(['>', ' ']);
        let near = |range: std::ops::Range<usize>| {
            lines
                .iter()
                .take(range.end)
                .skip(range.start)
                .any(|line| ADDRESSING.is_match(line.trim_start_matches(['>', ' '])))
        };
        let is_stamp = STAMP.is_match(line) && near(index + 1..index + 5);
        let is_date = line.to_lowercase().starts_with("date:")
            && near(index.saturating_sub(2)..index + 3)
            && !lines.get(index + 1).is_some_and(|next| next.to_lowercase().starts_with("time"));
        let opens_older = OLDER.is_match(line) && (!line.starts_with('_') || near(index + 1..index + 3))
            || raw.starts_with('>') && !was_quoted
            || is_stamp
            || line.to_lowercase().starts_with("from:");
        if opens_older && !mail.lines.is_empty() {
            mails.push(std::mem::take(&mut mail));
        }
        was_quoted = raw.starts_with('>');
        let is_header =
            opens_older && !was_quoted || is_stamp || is_date || ADDRESSING.is_match(line) || OLDER.is_match(line);
        if let Some(label) = SUBJECT.find(line) {
            mail.subject = mail.subject.or(Some(line[label.end()..].into())).filter(|subject| !subject.is_empty());
        } else if is_header && (is_date || is_stamp || OLDER.is_match(line) || line.to_lowercase().starts_with("sent:"))
        {
            mail.sent = day_in(line).or(mail.sent);
        } else if !is_header && !mail.is_signed {
            mail.take(line, goes_on);
        }
        goes_on = !is_header && line.len() >= WRAPPED && !SUBJECT.is_match(line) && !line.ends_with([':', '!', '?']);
    }
    mails.push(mail);
    mails
}

impl Mail {
    /// Takes in a line of the body, which `goes_on` from the last if that was wrapped.
    fn take(&mut self, line: &str, goes_on: bool) {
        if SIGN_OFF.is_match(line)
            && self.lines.iter().any(|line| Message::pasted(line).times.iter().any(Mention::is_clock))
        {
            self.is_signed = true;
            return;
        } else if TO_A_MACHINE.is_match(line) || JOINING.is_match(line) && Message::pasted(line).times.is_empty() {
            return;
        }
        let line = SPEAKER.replace(line, |speaker: &regex::Captures<'_>| format!("{}:", speaker[1].trim()));
        let line = OFFSET.replace_all(&line, "$1");
        let line = DOTTED_ZONE.replace_all(&line, "${1}${2}T");
        let line = [&*CHAT_STAMP, &LINK, &DIGITS]
            .iter()
            .fold(line.into_owned(), |line, noise| noise.replace_all(&line, " ").into_owned());
        let line = Vec::from_iter(line.split_whitespace()).join(" ");
        match self.lines.last_mut() {
            _ if !line.contains(char::is_alphanumeric) => {}
            Some(last) if goes_on || last.ends_with(':') && last.len() < 30 => last.extend([" ", &line]),
            _ => self.lines.push(line),
        }
    }
}

fn day_in(header: &str) -> Option<NaiveDate> {
    Message::pasted(header)
        .times
        .iter()
        .find_map(|time| if let Piece::Day(day) = time.piece { day.date() } else { None })
}

fn shortened(mut lines: Vec<String>) -> String {
    let mut length: usize = lines.iter().map(|line| line.len() + 1).sum();
    for line in lines.iter_mut().skip(2).rev() {
        if length > LONGEST && Message::pasted(line).times.is_empty() {
            length -= std::mem::take(line).len() + 1;
        }
    }
    lines.retain(|line| !line.is_empty());
    let whole = lines.join("\n");
    whole[..whole.floor_char_boundary(2 * LONGEST)].into()
}
