//! Each title, name, place, order and extent comes from the message.

use serde_json::Value;

use super::{Case, Held, extras::TEXTS};
use crate::{
    Language,
    action::{Details, Scope, Which},
    draft::{Op, Respond, Selector},
    language::wording,
    read::{
        Doubt,
        message::{
            Message, Verb,
            lexicon::{is_exception, is_extent, is_helper, is_problem},
        },
    },
    when::{Lead, Piece},
    words::{Kind, Token, among, is_calendar, is_generic_event, one_edit_apart},
};

pub(super) fn check(case: &mut Case<'_>) -> Result<(), Doubt> {
    let said = said(case.text);
    let mut values = Values { case, said };
    for draft in values.case.drafts {
        match &draft.op {
            Op::Create(new) => {
                new.title.iter().try_for_each(|title| values.loosely(title, Held::InText))?;
                new.people.iter().chain(&new.place).try_for_each(|value| values.exactly(value, Held::InText))?;
            }
            Op::Move(change) => change.place.iter().try_for_each(|place| values.exactly(place, Held::InText))?,
            Op::Update(change) => {
                let mut texts = change.title.iter().chain(&change.place).chain(&*change.add).chain(&*change.remove);
                texts.try_for_each(|value| values.exactly(value, Held::InText))?;
                change.title.iter().for_each(|title| values.may_rename(title));
                change.place.iter().chain(&*change.add).for_each(|value| values.is_not_its_name(value, &change.event));
            }
            Op::Respond(answer) => {
                answer.comment.iter().try_for_each(|comment| values.loosely(comment, Held::InText))?;
                values.answer(answer)?;
            }
            Op::Offer(offer) => {
                offer.people.iter().chain(&offer.title).try_for_each(|value| values.exactly(value, Held::InText))?;
                values.hold_senses("slots times options few couple zone timezone");
                if offer
                    .slots
                    .is_some_and(|slots| !values.holds_a_number(slots) && !values.has(|word| among!(word, few couple)))
                {
                    return Err(invented("that number of times"));
                }
            }
            Op::Take(_) => values.hold_senses("hold option"),
            Op::FindTime(wanted) => wanted.people.iter().try_for_each(|name| values.exactly(name, Held::InSelector))?,
            Op::Escalate(_) if !values.has(|word| is_problem(word) || is_helper(word) || word == "help") => {
                return Err(Doubt::out_of_scope());
            }
            _ => {}
        }
        let details = draft.op.details().map(Details::fields).unwrap_or_default();
        let texts = TEXTS.iter().filter_map(|&field| details.get(field)?.as_str());
        let calendars = draft.op.calendars().map(String::as_str).filter(|&name| name != "main");
        texts.chain(calendars).try_for_each(|value| values.exactly(value, Held::InText))?;
        for event in draft.op.selectors() {
            values.selector(event)?;
            values.extent(event, draft.op.writes())?;
            // A reminder is some time "before" its own event.
            if !matches!(&draft.op, Op::Update(change) if change.reminds()) {
                values.is_not_spared(event)?;
            }
        }
        let tested = draft.only_if.iter().map(|test| &test.events);
        tested.chain(&draft.cues.except).try_for_each(|events| values.selector(events))?;
        if draft.cues.except.is_some() {
            values.hold_senses("except excluding besides apart other keep leave alone");
        }
    }
    Ok(())
}

/// Holds the text fields of a caller's own action to the message, apart from those that its schema enumerates.
pub(in crate::read) fn check_custom(input: &Value, schema: &Value, text: &Message<'_>) -> Result<(), Doubt> {
    let said = said(text);
    let fields =
        input.as_object().into_iter().flatten().filter(|(field, _)| schema["properties"][field].get("enum").is_none());
    let is_said = |token: &Token| !tells(token) || said.iter().any(|(_, word)| is_alike(word, &token.word));
    let mut values = fields.filter_map(|(_, value)| value.as_str());
    values.find(|value| !words(value, text.language).iter().all(is_said)).map_or(Ok(()), |value| Err(invented(value)))
}

pub(super) fn invented(value: &str) -> Doubt {
    Doubt::of(wording!(not_in_message, value))
}

/// The tokens of a value, those inside quotations included.
fn words(value: &str, language: Language) -> Vec<Token> {
    let inner = |token: Token| match token.kind {
        Kind::Quoted => {
            words(value[token.bytes].trim_matches(['"', '“', '”', '‘', '’', '\'', '„', '«', '»']), language)
        }
        _ => vec![token],
    };
    let tokens = language.tokens(value);
    if tokens.iter().any(|token| token.kind == Kind::Quoted) {
        tokens.into_iter().flat_map(inner).collect()
    } else {
        tokens
    }
}

/// Each word of the message, with its token. A quotation is one token of many words.
fn said<'t>(text: &'t Message<'_>) -> Vec<(usize, std::borrow::Cow<'t, str>)> {
    let mut said = Vec::with_capacity(text.tokens.len());
    for (at, token) in text.tokens.iter().enumerate().chain(text.lifted.iter().map(|token| (text.tokens.len(), token)))
    {
        match token.kind {
            // A mention is one token, and so is a quotation.
            Kind::Word
                if token.word.contains(|letter: char| !letter.is_alphabetic() && letter != '_') && !token.is("'s") =>
            {
                said.extend(words(&token.word, text.language).into_iter().map(|inner| (at, inner.word.into())))
            }
            Kind::Quoted => said.extend(
                words(&text.source[token.bytes.clone()], text.language)
                    .into_iter()
                    .map(|inner| (at, inner.word.into())),
            ),
            _ => said.push((at, token.word.as_str().into())),
        }
    }
    said
}

fn tells(token: &Token) -> bool {
    token.is_content() && !is_generic_event(&token.word)
}

/// The same word, give or take an ending or a typo: "lessons" and "lesson", "meet" and "meeting".
fn is_alike(one: &str, other: &str) -> bool {
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    let is_inflected = || long.strip_prefix(short).is_some_and(|ending| among!(ending, s es ing ed d));
    short == long
        || short.len() > 2
            && short.as_bytes()[0].is_ascii_alphabetic()
            && (is_inflected() || short.len() > 5 && one_edit_apart(short, long))
}

struct Values<'c, 'a> {
    case: &'c mut Case<'a>,
    said: Vec<(usize, std::borrow::Cow<'a, str>)>,
}

impl Values<'_, '_> {
    fn has(&self, class: impl Fn(&str) -> bool) -> bool {
        self.said.iter().any(|(_, word)| class(word))
    }

    /// Marks the words of a value in the message. Gives how many of its telling words are there, and how many not.
    fn hold(&mut self, value: &str, held: Held) -> (usize, usize) {
        self.hold_words(words(value, self.case.text.language), held)
    }

    /// Marks the words that have some senses, and that only help to ask for a step.
    fn hold_senses(&mut self, senses: &str) {
        self.hold_words(words(senses, Language::ENGLISH), Held::InSelector);
    }

    fn hold_words(&mut self, words: Vec<Token>, held: Held) -> (usize, usize) {
        let (mut found, mut missing) = (0, 0);
        for token in words {
            let mut is_said = false;
            for (at, _) in self.said.iter().filter(|(_, word)| is_alike(word, &token.word)) {
                (self.case.held[*at], is_said) = (self.case.held[*at].max(held), true);
            }
            *if is_said { &mut found } else { &mut missing } += usize::from(tells(&token));
        }
        (found, missing)
    }

    fn exactly(&mut self, value: &str, held: Held) -> Result<(), Doubt> {
        if self.hold(value, held).1 == 0 { Ok(()) } else { Err(invented(value)) }
    }

    /// A title that is partly in other words is a guess.
    fn loosely(&mut self, title: &str, held: Held) -> Result<(), Doubt> {
        match self.hold(title, held) {
            (_, 0) => {}
            (0, _) => return Err(invented(title)),
            _ => self.case.doubts.push(invented(title).lasting()),
        }
        Ok(())
    }

    fn selector(&mut self, event: &Selector) -> Result<(), Doubt> {
        let title = event.title.iter().try_for_each(|title| self.loosely(title, Held::InSelector));
        match title.and_then(|()| event.people.iter().try_for_each(|name| self.exactly(name, Held::InSelector))) {
            // A caller that has the UID has looked the event up.
            Err(doubt) if event.uid.is_some() => self.case.doubts.push(doubt),
            checked => checked?,
        }
        Ok(())
    }

    fn extent(&mut self, event: &Selector, writes: bool) -> Result<(), Doubt> {
        let text = self.case.text;
        let is_plural = |word: &str| word.len() > 3 && word.ends_with('s') && !word.ends_with("ss");
        let is_many = self.has(|word| {
            is_extent(word) || is_calendar(word) || among!(word, clear wipe free future them pause suspend)
        }) || text.has(&text.all(), is_plural);
        let goes_on = is_many
            || self.has(|word| among!(word, now forward later on stop end))
            || text
                .times
                .iter()
                .any(|time| matches!(time.lead, Lead::From | Lead::After) || matches!(time.piece, Piece::Repeat(_)));
        match (event.which, event.scope) {
            _ if !writes => Ok(()),
            _ if event.count.is_some_and(|count| !self.holds_a_number(count)) => Err(invented("that count")),
            (Some(Which::All), _)
                if !is_many && !text.times.iter().any(|time| matches!(time.lead, Lead::Until | Lead::For)) =>
            {
                Err(invented("all"))
            }
            (_, Some(Scope::Following | Scope::Series)) if !goes_on => Err(invented("series")),
            (Some(which), _) if which != Which::All && !self.has(|word| Which::named(word) == Some(which)) => {
                Err(invented(&format!("{which:?}").to_lowercase()))
            }
            (which, scope) => {
                let is_whole = self.has(|word| word == "series") && self.has(|word| among!(word, entire whole));
                let is_the_rest = self.has(|word| among!(word, remaining future upcoming onward onwards forward));
                if is_whole && scope != Some(Scope::Series) || is_the_rest && !is_whole && scope == Some(Scope::Series)
                {
                    self.case.doubts.push(Doubt::new("the message names another part of the series").lasting());
                }
                let all = text.all();
                let is_for_good = text.has_words(&all, ["going", "forward"]) || text.has_words(&all, ["now", "on"]);
                let sets_a_rule = text.says(&all, |time| matches!(time.piece, Piece::Repeat(_)));
                if is_for_good
                    && !sets_a_rule
                    && which != Some(Which::All)
                    && scope.is_none_or(|scope| scope == Scope::This)
                {
                    self.case.doubts.push(Doubt::new("the message is about the following occurrences too"));
                }
                let reaches_far = which == Some(Which::All) || scope.is_some();
                let gives_it =
                    |word: &str| which.is_some() && Which::named(word) == which || reaches_far && is_extent(word);
                for (at, _) in self.said.iter().filter(|(_, word)| gives_it(word)) {
                    self.case.held[*at] = self.case.held[*at].max(Held::InSelector);
                }
                Ok(())
            }
        }
    }

    /// A yes is no no.
    fn answer(&mut self, step: &Respond) -> Result<(), Doubt> {
        let text = self.case.text;
        let requests = text.clauses.iter().filter(|clause| clause.verb() == Some(Verb::Answer));
        let said: Vec<_> = requests.filter_map(|clause| text.response(&clause.words)).collect();
        if step.answer.is_some_and(|answer| !said.is_empty() && !said.contains(&answer)) {
            return Err(Doubt::new("the message gives another answer"));
        }
        self.case.doubts.extend((step.answer.is_some() && said.is_empty()).then(Doubt::unverified));
        let own = "yes no maybe tentative tentatively attending accepted declined regrets apologies down invitation invitations invites pending outstanding unanswered moving";
        self.hold_senses(own);
        Ok(())
    }

    fn holds_a_number(&mut self, wanted: u32) -> bool {
        let text = self.case.text;
        let found = text.all().into_iter().find(|&at| text.number(at) == Some(wanted) && !text.is_time(at));
        found.map(|at| self.case.held[at] = Held::InSelector).is_some()
    }

    /// A request for a guest or a reminder renames nothing.
    fn may_rename(&mut self, title: &str) {
        let mut verbs = self.case.text.clauses.iter().filter_map(|clause| clause.verb()).peekable();
        let is_for_else = verbs.peek().is_some()
            && verbs.all(|verb| matches!(verb, Verb::Invite | Verb::Uninvite | Verb::Remind | Verb::Add));
        if is_for_else && !self.has(|word| among!(word, title name subject called titled named)) {
            self.case.doubts.push(Doubt::new(format!("the message does not make “{title}” a title")).lasting());
        }
    }

    /// Words that are said once cannot both name an event and be its new place or guest.
    fn is_not_its_name(&mut self, value: &str, event: &Selector) {
        let name = words(event.title.as_deref().unwrap_or_default(), self.case.text.language);
        let is_spent = |token: &Token| {
            name.iter().any(|own| own.word == token.word)
                && self.said.iter().filter(|(_, word)| is_alike(word, &token.word)).count() == 1
        };
        if words(value, self.case.text.language).iter().filter(|token| tells(token)).any(is_spent) {
            self.case.doubts.push(Doubt::new(format!("“{value}” names the event")).lasting());
        }
    }

    /// "Everything except the dentist" and "all meetings during my vacation" name the one event that must stay.
    fn is_not_spared(&self, event: &Selector) -> Result<(), Doubt> {
        let text = self.case.text;
        let Some(title) = &event.title else { return Ok(()) };
        let is_spared = |at: usize| {
            let in_anchor = text.times.iter().any(|time| {
                matches!(time.piece, Piece::Anchor(_))
                    && time.tokens.contains(&at)
                    && self.case.held[time.core] == Held::No
            });
            in_anchor
                || (at.saturating_sub(3)..at)
                    .any(|before| is_exception(text.word(before)) || among!(text.word(before), keep))
        };
        let own = words(title, text.language);
        let mut places = self
            .said
            .iter()
            .filter(|(_, word)| own.iter().any(|token| tells(token) && is_alike(word, &token.word)))
            .peekable();
        if places.peek().is_some() && places.all(|&(at, _)| is_spared(at)) {
            return Err(Doubt::new(format!("“{title}” is not the event to change")));
        }
        Ok(())
    }
}
