//! Senses that only their neighbours settle. These rules are the same for every language.

use super::english;
use crate::words::{Kind, Token, among, classes};

/// How many tokens a time or a verb may stand from the word that it settles.
const REACH: usize = 12;

/// In order. Each is tried at every position before the next.
const RULES: &[fn(&mut Text, usize)] = &[
    dotted_date,
    numbered_month,
    one_oclock,
    hours_or_oclock,
    next_and_last,
    range,
    amount_lead,
    goal,
    verb_first,
    negation_first,
];

classes! {
    fn is_moving { move postpone prepone change moved extend shorten }
    /// What may stand before a request's verb.
    fn is_opening { please hello ok just so then can you i we want need not never dont forget will sorry yes no }
    fn is_of_an_hour { hour_article half_to three_quarters_to quarter noon midnight }
    fn is_in_a_time { the in at of on and half minus oclock am pm this next first_coming today tomorrow week }
}

struct Text {
    tokens: Vec<Token>,
    /// Whether a verb says that an event goes to another time.
    moves: bool,
}

pub(super) fn settled(tokens: Vec<Token>) -> Vec<Token> {
    let mut text = Text { moves: tokens.iter().any(|token| is_moving(&token.word)), tokens };
    for rule in RULES {
        let mut at = 0;
        while at < text.tokens.len() {
            rule(&mut text, at);
            at += 1;
        }
    }
    text.tokens
}

impl Text {
    /// The word so many places from a position; empty past either end.
    fn word(&self, at: usize, away: isize) -> &str {
        at.checked_add_signed(away).and_then(|at| self.tokens.get(at)).map_or("", |token| &token.word)
    }

    fn number(&self, at: usize) -> Option<u32> {
        if let Kind::Digits(number) = self.tokens.get(at)?.kind { Some(number) } else { None }
    }

    fn set(&mut self, at: usize, sense: &str) {
        self.tokens[at] = Token::of_sense(sense, self.tokens[at].bytes.clone(), self.tokens[at].language);
    }

    fn is_glued(&self, at: usize, mark: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.glued && token.is(mark))
    }

    fn is_edge(&self, at: usize) -> bool {
        self.tokens.get(at).is_none_or(|token| token.kind == Kind::Mark)
    }

    fn opens_amount(&self, at: usize) -> bool {
        (self.number(at).is_some() || self.word(at, 0) == "a") && english::units(self.word(at, 1)).is_some()
    }

    fn opens_hour(&self, at: usize) -> bool {
        let is_a_date = self.is_glued(at + 1, "/")
            || [1, 2].iter().any(|&away| english::months(self.word(at, away)).is_some())
                && self.word(at, 1) != "oclock";
        is_of_an_hour(self.word(at, 0)) || self.number(at).is_some() && !is_a_date && !self.opens_amount(at)
    }

    fn opens_day(&self, at: usize) -> bool {
        let at = at + usize::from(self.word(at, 0) == "the");
        let is_a_number =
            matches!(self.tokens.get(at).map(|token| token.kind), Some(Kind::Digits(_) | Kind::Ordinal(_)));
        let word = self.word(at, 0);
        english::weekdays(word).or(english::months(word)).is_some()
            || among!(word, today tomorrow tonight day this next first_coming after_next weekend)
            || is_a_number && (self.word(at, -1) == "the" || !self.opens_hour(at)) && !self.opens_amount(at)
    }

    fn is_in_a_time(&self, at: usize) -> bool {
        let word = self.word(at, 0);
        is_in_a_time(word)
            || is_of_an_hour(word)
            || english::is_time_word(word)
            || english::months(word).is_some()
            || matches!(word, ":" | "." | "/")
            || word.starts_with(char::is_numeric)
    }

    /// Where the clause round a position begins.
    fn clause_start(&self, at: usize) -> usize {
        let ends_one = |&before: &usize| {
            let is_a_stop =
                matches!(self.word(before, 0), "," | ";" | "!" | "?" | ".") && !self.tokens[before + 1].glued;
            is_a_stop || among!(self.word(before, 0), because so but if)
        };
        (0..at).rev().take(4 * REACH).find(ends_one).map_or(0, |before| before + 1)
    }

    /// Has a sense stand before a position, in place of the token at `from`.
    fn bring_forward(&mut self, from: usize, to: usize) {
        let start = self.tokens[to].bytes.start;
        let moved = Token { bytes: start..start, ..self.tokens[from].clone() };
        self.set(from, "just");
        self.tokens.insert(to, moved);
    }
}

/// "Am 12.3." is a date and "am 12." a day, while "um 12.30" is a time.
fn dotted_date(text: &mut Text, at: usize) {
    let Some(day) = text.number(at).filter(|day| (1..=31).contains(day) && text.is_glued(at + 1, ".")) else { return };
    let (before, is_a_part) =
        (text.word(at, -1), text.tokens[at].glued && at > 0 && text.is_edge(at - 1) && text.word(at, -1) != "-");
    if is_a_part || among!(before, at at_or_to hour_article) {
        return;
    }
    let absorb = |text: &mut Text, at: usize| text.tokens[at - 1].bytes.end = text.tokens.remove(at).bytes.end;
    match text.number(at + 2).filter(|_| text.tokens[at + 2].glued) {
        Some(1..=12) if !among!(text.word(at, 3), oclock hour_mark hours) => {
            let has_a_dot = text.is_glued(at + 3, ".");
            let has_a_year = has_a_dot && text.number(at + 4).is_some() && text.tokens[at + 4].glued;
            if !has_a_year && (has_a_dot || before == "the") {
                text.tokens[at + 1].word = "/".into();
                has_a_dot.then(|| absorb(text, at + 3));
            }
        }
        Some(_) => {}
        None if matches!(text.word(at, 2), "º" | "ª" | "°") => {
            absorb(text, at + 1);
            absorb(text, at + 1);
            text.set(at, &format!("{day}th"));
        }
        None => {
            let next = text.word(at, 2);
            let is_a_day = among!(before, the from) || english::weekdays(before).or(english::months(next)).is_some();
            if is_a_day || at == 0 || among!(next, until at) || next == "-" {
                absorb(text, at + 1);
                text.set(at, &format!("{day}th"));
            }
        }
    }
}

/// "El 17 del 11", "am zwölften fünften".
fn numbered_month(text: &mut Text, at: usize) {
    if let [Token { kind: Kind::Ordinal(day), .. }, Token { kind: Kind::Ordinal(month @ ..=12), .. }, ..] =
        text.tokens[at..]
    {
        let name = u8::try_from(month).ok().and_then(|month| chrono::Month::try_from(month).ok()).filter(|_| day <= 31);
        name.into_iter().for_each(|name| text.set(at + 1, &name.name().to_lowercase()));
    }

    let is_a_day = text.number(at).is_some_and(|day| day > 12 || text.word(at, -1) == "the")
        && text.word(at, -1) != "hour_article";
    if is_a_day
        && [text.word(at, 1), text.word(at, 2)] == ["of", "the"]
        && text.number(at + 3).is_some_and(|month| month <= 12)
    {
        text.tokens.remove(at + 2);
        (text.tokens[at + 1].word, text.tokens[at + 1].kind) = ("/".into(), Kind::Mark);
    }
}

/// The "una" of "una y media" is no article.
fn one_oclock(text: &mut Text, at: usize) {
    let has_minutes = among!(text.word(at, 2), half quarter) || text.number(at + 2).is_some();
    if text.word(at, 0) == "a" && among!(text.word(at, 1), and minus) && has_minutes {
        text.set(at, "1");
    }
}

/// "À deux heures" is a time of day, and "pendant deux heures" a length.
fn hours_or_oclock(text: &mut Text, at: usize) {
    if text.word(at, 0) != "hour_mark" {
        return;
    }
    let has_minutes = at > 2 && matches!(text.word(at, -2), ":" | ".") && text.word(at, -1).len() == 2;
    let first = at.saturating_sub(if has_minutes { 3 } else { 1 });
    let Some(hour) = text.number(first).or((text.word(first, 0) == "a").then_some(1)) else {
        return text.set(at, if text.number(at + 1).is_some() { "hour_article" } else { "hours" });
    };
    let (lead, next) = (text.word(first, -1), at + 1 + usize::from(text.number(at + 1).is_some()));
    let is_measured = among!(lead, in lasting every ago_before by during)
        || among!(text.word(next, 0), later earlier longer shorter ago long);
    let is_led = among!(lead, at at_or_to hour_article until between and from after before) || lead == "-";
    let opens_a_range = (among!(text.word(next, 0), at_or_to until) || text.word(next, 0) == "-")
        && text.opens_hour(next + 1)
        && lead == "of";
    let has_a_part = among!(text.word(next, 0), am pm minus)
        || [text.word(next, 0), text.word(next, 1)] == ["and", "quarter"]
        || english::parts(text.word(next, 2)).is_some() && text.word(next, 0) == "in";
    let follows_a_day = english::weekdays(lead).or(english::months(lead)).or(english::parts(lead)).is_some()
        || among!(lead, today tomorrow);
    let is_an_hour = !is_measured
        && hour <= 24
        && (hour > 6 || has_minutes || is_led || opens_a_range || has_a_part || follows_a_day);
    if is_an_hour && text.word(first, 0) == "a" {
        text.set(first, "1");
    }
    text.set(at, if is_an_hour { "oclock" } else { "hours" });
}

/// "Mardi prochain" is the first Tuesday after today, and "la semaine prochaine" next week.
fn next_and_last(text: &mut Text, at: usize) {
    let mut at = at;
    if let Some(order) = text.word(at, 0).strip_suffix("_after").filter(|_| at > 0).map(String::from) {
        let noun = text.word(at, -1).to_owned();
        text.set(at, &noun);
        at -= 1;
        text.set(at, &order);
    }
    if text.word(at, 0) == "next" && english::weekdays(text.word(at, 1)).is_some() {
        text.set(at, "first_coming");
    }
    // "El próximo 6 de abril".
    if text.word(at, 0) == "next" && text.number(at + 1).is_some() && text.opens_day(at + 1) {
        (text.word(at, -1) == "the").then(|| text.set(at - 1, "on"));
        text.set(at, "the");
    }
    // "In the next week" would be the seven days from now.
    if text.word(at, 0) == "next" && among!(text.word(at, 1), week month) && text.word(at, -2) == "in" {
        text.set(at - 2, "on");
    }
}

/// In "de las 3 a las 4" and "du lundi au jeudi", the two leads are "from" and "to".
fn range(text: &mut Text, at: usize) {
    if !among!(text.word(at, 0), at_or_to for_or_to until to) && text.word(at, 0) != "-" {
        return;
    }
    let mut run =
        (0..at).rev().take(REACH).take_while(|&before| text.is_in_a_time(before) || text.word(before, 0) == "at_or_to");
    let opens_alike = |first: usize| {
        text.opens_hour(first) && text.opens_hour(at + 1) || text.opens_day(first) && text.opens_day(at + 1)
    };
    // The "de" of "3 de mayo" and of "5 de mañana" opens nothing.
    let is_a_lead = |before: usize| {
        among!(text.word(before, 0), of from)
            && (before == 0 || text.number(before - 1).is_none() || text.opens_hour(before + 1))
    };
    if let Some(lead) = run.find(|&before| is_a_lead(before) && opens_alike(before + 1)) {
        text.set(lead, "from");
        if text.word(at, 0).ends_with("_or_to") {
            text.set(at, "to");
        }
    } else if text.word(at, 0) == "at_or_to" && at > 0 && text.opens_hour(at + 1) {
        // "15h à 16h" and "5 a las 6" need no first lead, while in "el 5 a las 6" the 5 is a day.
        let end = text.number(at + 1 + usize::from(text.word(at, 1) == "hour_article"));
        let is_bare = text.number(at - 1).zip(end).is_some_and(|(start, end)| start < end) && at == 1;
        if is_bare || among!(text.word(at, -1), am pm oclock) || text.word(at, -2) == ":" {
            text.set(at, "to");
        }
    }
}

/// "Um eine Stunde" and "d'une heure" shift an event, "vor drei Tagen" is past, and "em 3 de maio" is a date.
fn amount_lead(text: &mut Text, at: usize) {
    let is_an_amount = text.opens_amount(at + 1);
    let describes_an_event = among!(text.word(at, -1), meeting appointment call)
        && (at..text.tokens.len()).any(|at| text.word(at, 0).ends_with("to"));
    match text.word(at, 0) {
        "at" if is_an_amount && !(among!(text.word(at, 3), before after) && text.opens_hour(at + 4)) => {
            text.set(at, "by")
        }
        "of" if is_an_amount && text.moves && !describes_an_event => text.set(at, "by"),
        "before" if is_an_amount => text.set(at, "ago_before"),
        "in" if text.opens_day(at + 1)
            && english::months(text.word(at, 1)).is_none()
            && !text.tokens[at + 1..].iter().take(4).any(|token| english::units(&token.word).is_some()) =>
        {
            text.set(at, "on")
        }
        _ => {}
    }
}

/// "A" and "para" lead to the new time of a move. Elsewhere they only say when.
fn goal(text: &mut Text, at: usize) {
    let plain = match text.word(at, 0) {
        "at_or_to" if text.opens_hour(at + 1) => "at",
        "at_or_to" if english::months(text.word(at, 1)).is_some() => "in",
        "at_or_to" if text.opens_day(at + 1) => "on",
        "at_or_to" => "to",
        "for_or_to" => "for",
        _ => return,
    };
    let leads_to_a_time = |at: usize| text.opens_day(at + 1) || text.opens_hour(at + 1) || text.opens_amount(at + 1);
    let has_a_goal = (0..at).rev().take(REACH).any(|before| text.word(before, 0) == "to" && leads_to_a_time(before));
    // In "el lunes a las 3 al martes", the hour is the old one.
    let is_a_later_goal = |later: usize| {
        text.word(later, 0) == "for_or_to" && leads_to_a_time(later)
            || text.word(later, 0).ends_with("to") && text.opens_day(later + 1)
    };
    let goal_follows = plain == "at" && (at + 1..text.tokens.len()).take(REACH).any(is_a_later_goal);
    let is_the_goal = text.moves && leads_to_a_time(at) && !has_a_goal && !goal_follows;
    text.set(at, if is_the_goal { "to" } else { plain });
}

/// The verb that closes "kannst du das Treffen löschen" is read where an English one stands.
fn verb_first(text: &mut Text, at: usize) {
    let is_a_verb = |at: usize| english::verbs(text.word(at, 0)).is_some();
    if !is_a_verb(at) || !text.is_edge(at + 1) && !among!(text.word(at, 1), please and thanks because) {
        return;
    }
    let start = text.clause_start(at);
    let start = (start..at)
        .rfind(|&before| text.word(before, 0) == "and" && (start..before).any(is_a_verb))
        .map_or(start, |and| and + 1);
    let first = (start..at).find(|&at| !is_opening(text.word(at, 0)) && !text.is_edge(at));
    let asks = |at: usize| among!(text.word(at, 0), what when where who how is are was have);
    if let Some(first) = first.filter(|&first| !(start..at).any(is_a_verb) && !asks(first)) {
        text.bring_forward(at, first);
    }
}

/// "Lösch das Treffen nicht" forbids what its verb says.
fn negation_first(text: &mut Text, at: usize) {
    if !among!(text.word(at, 0), not never) || !text.is_edge(at + 1) && !among!(text.word(at, 1), just please) {
        return;
    }
    if let Some(verb) = (text.clause_start(at)..at).rfind(|&at| english::verbs(text.word(at, 0)).is_some()) {
        text.bring_forward(at, verb);
    }
}
