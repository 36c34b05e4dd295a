//! What a command says of an event beside its name, time, place and guests: notes, a link, marks and a calendar.
//!
//! Each rule finds one, and its words are lifted out. What is left is a plain command.

use std::{iter::once, ops::Range};

use super::{
    Message, Verb,
    lexicon::{is_auxiliary, is_courtesy, is_negation, is_question_word},
    notes, verb_at,
};
use crate::{
    action::{Details, Firmness, ShowAs, Visibility},
    when::mentions,
    words::{Kind, among, classes, folded, folded_words, is_calendar, is_determiner, is_generic_event},
};

/// Over this many in one command are left as words, which the guard then finds left over.
const MOST: usize = 32;

classes! {
    pub(in crate::read) fn is_notes { note notes description agenda comment memo message }
    fn is_marking { mark make set keep show flag }

    /// Words before "calendar" that need not be the name of one.
    fn is_any_calendar { personal work google outlook apple ical online digital daily weekly monthly current entire whole }
}

#[derive(Debug, Clone, Default)]
pub(in crate::read) struct Extra {
    /// Where it stood, in bytes.
    pub at: usize,
    pub details: Details,
    pub calendar: Option<String>,
    /// Whether that calendar is led by "to".
    pub is_goal: bool,
}

/// An extra, and its tokens in order.
pub(super) struct Found(pub Extra, pub Vec<Range<usize>>);

impl Found {
    pub fn details(details: Details, tokens: impl IntoIterator<Item = Range<usize>>) -> Option<Self> {
        Some(Self(Extra { details, ..Extra::default() }, tokens.into_iter().collect()))
    }
}

type Rule = fn(&Message<'_>, usize) -> Option<Found>;

/// In order. Notes come first, since they may say anything.
const RULES: &[Rule] = &[notes::after_a_cue, notes::before_a_cue, link, notes::numbers_to_dial, mark, optional];

const RULES_OF_AN_ANSWER: &[Rule] = &[notes::after_a_cue, notes::comment];

impl Message<'_> {
    pub(super) fn lift_extras(&mut self, calendars: &[&str]) {
        let opening = self.tokens.iter().map(|token| &*token.word).find(|word| !is_courtesy(word)).unwrap_or_default();
        let asks = is_question_word(opening) || is_auxiliary(opening) || among!(opening, list find search);
        let answers = self
            .tokens
            .iter()
            .take(8)
            .enumerate()
            .any(|(at, _)| matches!(verb_at(self, at), Some((Verb::Answer | Verb::Propose, _))));
        for rule in if answers { RULES_OF_AN_ANSWER } else { RULES }.iter().filter(|_| !asks) {
            self.lift_each(rule);
        }
        self.lift_each(|text, at| calendar(text, at, calendars));
    }

    fn lift_each(&mut self, rule: impl Fn(&Self, usize) -> Option<Found>) {
        let is_in_a_title = |text: &Self, at: usize| among!(text.before(at), called titled named);
        while self.extras.len() < MOST
            && let Some(Found(extra, tokens)) =
                (0..self.tokens.len()).filter(|&at| !is_in_a_title(self, at)).find_map(|at| rule(self, at))
        {
            self.extras.push(Extra { at: self.tokens[tokens[0].start].bytes.start, ..extra });
            tokens.into_iter().rev().for_each(|tokens| self.lift(tokens));
        }
    }

    /// Where the words begin that only lead up to `at`: those that `leads` passes, and after a request a second verb.
    pub(super) fn lead_up(&self, at: usize, leads: impl Fn(&str) -> bool) -> usize {
        let is_a_joint = |word: &str| {
            matches!(word, "," | ";" | "-" | "(" | "." | ":") || among!(word, and but with plus also please)
        };
        let is_second_verb =
            |at: usize| at > 1 && among!(self.word(at), add put include attach use) && is_a_joint(self.before(at));
        let leading = |&at: &usize| {
            is_determiner(self.word(at)) || is_a_joint(self.word(at)) || leads(self.word(at)) || is_second_verb(at)
        };
        (0..at).rev().take_while(leading).last().unwrap_or(at)
    }

    /// The position after `at`, and after a bracket that closes there.
    fn past(&self, at: usize) -> usize {
        at + 1 + usize::from(matches!(self.word(at + 1), ")" | ">"))
    }

    /// The first verb, if the command opens with one.
    pub(super) fn opening_verb(&self) -> Option<usize> {
        super::boundary::verb_from(self, 0, self.tokens.len())
    }
}

/// "Zoom link https://…". After "to", it is a new place.
fn link(text: &Message<'_>, at: usize) -> Option<Found> {
    let url = Some(text.written(at)).filter(|url| text.tokens[at].kind == Kind::Address && url.contains("://"))?;
    let is_a_place = text.before(at) == "to" && !text.tokens[..at].iter().any(|token| among!(&*token.word, link url));
    let is_named = (at.saturating_sub(3)..at).any(|at| among!(text.word(at), link url) || text.word(at) == ":");
    let leads = |word: &str| {
        word == "<" || among!(word, link url at via on is to) || is_named && among!(word, zoom teams webex video)
    };
    // Slack writes `<URL|label>`.
    let details = Details { link: url.split('|').next().map(String::from), ..Details::default() };
    Found::details(details, once(text.lead_up(at, leads)..text.past(at))).filter(|_| !is_a_place)
}

/// ", mark it private", "as free", "a tentative lunch". In "a private lesson" and "mark me as busy" it is the title.
fn mark(text: &Message<'_>, at: usize) -> Option<Found> {
    let mut details = Details::default();
    match text.word(at) {
        "private" | "confidential" => details.visibility = Some(Visibility::Private),
        "public" => details.visibility = Some(Visibility::Public),
        "free" | "available" => details.show_as = Some(ShowAs::Free),
        "busy" => details.show_as = Some(ShowAs::Busy),
        "tentative" | "tentatively" => details.status = Some(Firmness::Tentative),
        "confirmed" => details.status = Some(Firmness::Confirmed),
        _ => return None,
    }
    let (before, next) = (text.before(at), text.word(at + 1));
    let sets_it = text.opening_verb().is_some_and(|verb| among!(text.word(verb), set change switch));
    let is_predicate = before == "as"
        || at + 1 == text.tokens.len()
            && (before == "is" || before == "be" && at > 2 || before == "to" && sets_it)
            && details.show_as != Some(ShowAs::Free);
    let is_predicate = is_predicate && !text.tokens.iter().any(|token| among!(&*token.word, title name subject));
    let start = at - usize::from(is_predicate);
    let start = start
        - usize::from(before == "be" && is_predicate)
        - usize::from(before == "be" && is_predicate && text.two_before(at) == "to");
    let is_me_free = among!(text.before(start), me her him) && details.show_as == Some(ShowAs::Free) && start > 2;
    let is_of_it = (among!(text.before(start), it this that) || is_me_free) && is_marking(text.two_before(start));
    let start = match () {
        () if is_of_it && start > 2 && text.opening_verb() != Some(start - 2) => start - 2,
        () if start > 1 && start < at && is_marking(text.before(start)) => start - 1,
        () => start,
    };
    let opens_with_marking = text.opening_verb().is_some_and(|verb| is_marking(text.word(verb)));
    let stands_last = !text.is_content(at + 1) && !among!(next, to for with);
    let is_set_apart = at > 0 && (text.is_mark(at - 1) || text.tokens[at - 1].glued || text.number(at - 1).is_some());
    let is_meant = match details {
        _ if is_negation(before)
            || before == "longer"
            || before == "to" && !is_predicate
            || among!(text.before(start), me myself) && !is_me_free =>
        {
            false
        }
        Details { status: Some(Firmness::Tentative), .. } => {
            !among!(before, the my all any every) && (at > 0 || !among!(next, on for yes))
        }
        _ if is_predicate || is_of_it => true,
        Details { visibility: Some(Visibility::Private), .. } if among!(before, a) => is_generic_event(next),
        Details { visibility: Some(_), .. } => stands_last && (is_set_apart || opens_with_marking),
        _ => false,
    };
    let first =
        if stands_last { text.lead_up(start, |_| false).max(usize::from(is_of_it) * start.min(2)) } else { start };
    let first = if text.word(first) == "that" || text.word(first) == "this" { start } else { first };
    // "Mark Friday at 3 as busy" books an entry of that name.
    let is_its_name = details.show_as == Some(ShowAs::Busy) && !text.names_more_than_a_time(0..first) && !is_of_it;
    Found::details(details, once(first..text.past(at))).filter(|_| is_meant && !is_its_name)
}

/// "Add Bo to the review as optional", "make Bo optional", "with Ann and Bo (optional)".
fn optional(text: &Message<'_>, at: usize) -> Option<Found> {
    (text.word(at) == "optional").then_some(())?;
    let cue = (0..at)
        .rev()
        .take_while(|&at| among!(text.word(at), as an is are) || text.word(at) == "(")
        .last()
        .unwrap_or(at);
    let end = text.past(at + usize::from(among!(text.word(at + 1), guest guests attendee attendees)));
    let is_a_name = |at: usize| text.is_name(at) || text.tokens[at].kind == Kind::Address;
    let invited = text.opening_verb().filter(|&verb| among!(text.word(verb), add invite make mark)).map(|verb| {
        verb + 1
            ..(verb + 1..cue).find(|&at| !text.is_content(at) && !matches!(text.word(at), "and" | ",")).unwrap_or(cue)
    });
    let invited = invited.filter(|names| !names.is_empty() && (names.end == cue || text.word(names.end) == "to"));
    let (names, tokens) = match (invited, text.word(at + 1)) {
        (Some(names), _) => (names.clone(), vec![names, cue..end]),
        (_, ":") => {
            let last = (at + 2..text.tokens.len())
                .take_while(|&at| is_a_name(at) || matches!(text.word(at), "and" | ","))
                .last()?;
            (at + 2..last + 1, Vec::from([text.lead_up(at, |_| false)..last + 1; 1]))
        }
        _ => {
            let is_the_subject = |at: usize| {
                at + 1 == cue && text.word(cue) == "is" && text.is_content(at) && (at == 0 || text.is_mark(at - 1))
            };
            let first = (0..cue)
                .rev()
                .take_while(|&at| is_a_name(at) || is_the_subject(at) || at == 0 && text.word(cue) == "is")
                .last()?;
            let stays = text.before(first) == "with";
            (first..cue, Vec::from([if stays { cue } else { text.lead_up(first, |_| false) }..end; 1]))
        }
    };
    Found::details(Details { optional_person: text.quote(&Vec::from_iter(names)), ..Details::default() }, tokens)
}

/// The "family" of "on the family calendar", or a known name alone at the end: "add soccer at 9 to Family".
fn calendar(text: &Message<'_>, at: usize, known: &[&str]) -> Option<Found> {
    let length_of = |name: &str| {
        let words: Vec<_> = folded_words(name).filter(|word| word != "s").collect();
        let mut said = text.tokens[at..].iter().enumerate().filter(|(_, token)| !token.is("'s") && !token.is("-"));
        words.iter().try_fold(0, |_, own| {
            said.next().filter(|(_, token)| folded(&token.word) == *own).map(|(last, _)| last + 1)
        })
    };
    let named = known.iter().filter_map(|name| length_of(name)).max().filter(|&length| length > 0);
    let end = at + named.unwrap_or(1);
    let end = end + usize::from(named.is_some() && text.word(end) == "'s");
    let lead = if is_determiner(text.before(at)) { text.two_before(at) } else { text.before(at) };
    let is_a_calendar = is_calendar(text.word(end)) && text.word(end) != "agenda" || text.word(end) == "cal";
    let tokens = match named {
        Some(_) if is_a_calendar => at..end + usize::from(text.word(end) == "cal"),
        Some(_) if among!(text.before(at), to on) && at > 2 && (end..text.tokens.len()).all(|at| text.is_mark(at)) => {
            at - 1..end
        }
        None if text.word(end) == "calendar" && is_determiner(text.before(at)) && text.is_content(at) => {
            let moves = text.opening_verb().is_some_and(|verb| text.word(verb) == "move") && lead == "to";
            let is_any = is_any_calendar(text.word(at)) && known.is_empty() && !moves;
            (!is_any && among!(lead, on to in into onto from off) && !is_courtesy(text.word(at))).then_some(at..end)?
        }
        _ => return None,
    };
    let calendar = text.quote(&Vec::from_iter(at..end));
    Some(Found(Extra { calendar, is_goal: among!(lead, to into onto), ..Extra::default() }, vec![tokens]))
}

impl Message<'_> {
    /// Whether some tokens say what an event is, and not only that one is asked for and when.
    pub(super) fn names_more_than_a_time(&self, tokens: Range<usize>) -> bool {
        let times = mentions(&self.tokens[tokens.clone()], false);
        let is_time = |at: usize| times.iter().any(|time| time.tokens.contains(&(at - tokens.start)));
        let is_empty =
            |at: usize| verb_at(self, at).is_some() || is_courtesy(self.word(at)) || is_calendar(self.word(at));
        tokens.clone().any(|at| self.is_content(at) && !is_time(at) && !is_empty(at))
    }
}
