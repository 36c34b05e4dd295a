//! How well the words for an event fit its title, guests and place.

mod word;

use std::borrow::Cow;

use word::{Known, Said, tells_apart};

use crate::{
    calendar::{Occurrence, Person},
    language::Language,
    words::stem,
    words::{among, classes, folded, is_attachment, is_event_noun, is_generic_event, is_honorific},
};

/// From worst to best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    None,
    /// Some words fit: enough to ask, never to act.
    Partial,
    /// Every word fits, allowing for a typo or a word such as "session" that the title lacks.
    Close,
    /// Every word fits.
    Full,
    /// The words are the title.
    Same,
}

classes! {
    /// Kinds of event that a title often leaves out: "soccer practice" for "Soccer".
    fn is_kind { game match practice class lesson session party date trip visit call chat show outing training block }

    fn is_other_kind { lunch dinner breakfast brunch coffee drinks interview }

    fn is_formal { meeting appointment }

    fn is_gathering { sync review call standup retro interview planning huddle demo briefing kickoff catch }

    fn is_visit {
        dentist dental doctor docter dr doc gp physician medical hair haircut barber hairdresser appt checkup massage
        therapy physio vet consultation
    }
}

/// The words of a text, with "one-to-one" and its like spelled as "1:1".
fn words(text: &str, language: Language) -> impl Iterator<Item = Cow<'_, str>> {
    let mut words = language.title_words(text);
    let is_one = |word: &str| matches!(word, "one" | "ones" | "1");
    if let Some(at) =
        words.windows(3).position(|three| is_one(&three[0]) && among!(&*three[1], to on) && is_one(&three[2]))
    {
        words.splice(at..at + 3, ["1".into(), "1".into()]);
    }
    words.into_iter()
}

/// What someone said to name an event.
#[derive(Debug, Default)]
pub(super) struct Query {
    /// Every word of the title as said.
    said: Vec<Said>,
    /// Each of them joined to the next: "stand up" for "Standup".
    joined: Vec<Said>,
    /// Where the place begins in `said`: "dinner at Luigi's".
    place: usize,
    people: Vec<Vec<Said>>,
    language: Language,
}

impl Query {
    pub fn new(reason: Option<&str>, people: &[String], language: Language) -> Self {
        // "1:1s".
        let singular = |word: Cow<'_, str>| {
            word.strip_suffix('s').filter(|number| number.parse::<u32>().is_ok()).unwrap_or(&word).to_owned()
        };
        let said: Vec<_> = words(reason.unwrap_or_default(), language).map(singular).collect();
        let is_name = |word: &str| tells_apart(word) && !is_honorific(word) || among!(word, will an do);
        let name = |person: &str| {
            Vec::from_iter(
                words(without_ending(person), language).filter(|word| is_name(word)).map(|word| Said::name(&word)),
            )
        };
        Self {
            said: said.iter().map(|word| Said::word(word)).collect(),
            joined: said.windows(2).map(|pair| Said::word(&pair.concat())).collect(),
            place: (1..said.len()).find(|&at| among!(&*said[at], at in)).unwrap_or(said.len()),
            people: people.iter().map(|person| name(person)).filter(|name| !name.is_empty()).collect(),
            language,
        }
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.said.iter().map(|said| said.word.as_str())
    }

    /// How many words it has.
    pub fn size(&self) -> usize {
        self.said.len() + self.people.iter().map(Vec::len).sum::<usize>()
    }

    /// Whether any event would fit: "my meeting".
    pub fn is_generic(&self) -> bool {
        self.people.is_empty() && !self.words().any(tells_apart)
    }

    /// Whether the words call it a meeting or an appointment and its title calls it something else.
    pub fn is_other_kind(&self, title: &str) -> bool {
        let is_unsaid = |word: &str| among!(word, party game trip class) && self.words().all(|said| said != word);
        self.words().any(is_formal)
            && !words(title, self.language).any(|word| is_formal(&word))
            && words(title, self.language).any(|word| is_unsaid(&word))
    }

    /// Whether the words and the title both call it a meeting, or both an appointment.
    pub fn has_the_kind_of(&self, title: &str) -> bool {
        self.people.is_empty()
            && self.words().any(|said| is_formal(said) && words(title, self.language).any(|word| word == said))
    }

    /// Whether the words are only the name of one of its several guests: "remove Bo" may be about Bo.
    pub fn names_one_guest_of(&self, event: &Occurrence) -> bool {
        let title = Known { title: words(&event.title, self.language).collect(), others: Vec::new() };
        let is_guest = |said: &Said| {
            event.people.iter().any(|guest| words(guest.label(), self.language).any(|own| own == said.word))
        };
        event.people.len() > 1
            && self.people.is_empty()
            && !self.said.is_empty()
            && self.said.iter().all(|said| is_guest(said) && said.fit(&title) < Fit::Close)
    }

    /// Whether the words make the whole title a subject: "the call about the demo" is not the demo.
    fn is_about(&self, known: &Known<'_>) -> bool {
        let mut telling = known.title.iter().filter(|word| tells_apart(word) || is_generic_event(word));
        let (Some(only), None) = (telling.next(), telling.next()) else { return false };
        is_event_noun(only) && self.words().skip_while(|&word| !among!(word, about regarding)).any(|word| word == only)
    }

    /// Of several events, the only one that a word such as "appointment" can mean.
    pub fn only_one_of_its_kind<'e>(&self, events: &'e [Occurrence]) -> Option<&'e Occurrence> {
        let kind = self.words().find(|word| is_formal(word)).filter(|_| self.is_generic())?;
        let named = |event: &&Occurrence| words(&event.title, self.language).any(|word| word == kind);
        let could_be = |event: &&Occurrence| {
            let is_like = if kind == "meeting" { is_gathering } else { is_visit };
            named(event)
                || words(&event.title, self.language).any(|word| is_like(&word))
                || kind == "meeting" && !event.people.is_empty()
        };
        let [event] = events.iter().filter(named).collect::<Vec<_>>()[..] else { return None };
        (event.title.eq_ignore_ascii_case(kind) || events.iter().filter(could_be).count() == 1).then_some(event)
    }

    fn telling(&self) -> impl Iterator<Item = &Said> {
        self.said.iter().filter(|said| tells_apart(&said.word))
    }

    /// Whether a text has every telling word and name.
    pub fn is_within(&self, text: &str) -> bool {
        let known = Known { title: Vec::new(), others: words(text, self.language).collect() };
        self.telling().chain(self.people.iter().flatten()).all(|said| said.fit(&known) == Fit::Full)
    }

    /// Whether the words hold every telling word of a title.
    pub fn holds(&self, title: &str) -> bool {
        let is_said = |word| {
            let known = Known { title: vec![word], others: Vec::new() };
            self.said.iter().any(|said| said.fit(&known) >= Fit::Close)
        };
        let mut telling =
            words(title, self.language).take_while(|word| word != "with").filter(|word| tells_apart(word)).peekable();
        telling.peek().is_some() && telling.all(is_said)
    }

    /// How many of the words fit an event.
    pub fn words_fitting(&self, event: &Occurrence) -> usize {
        let known = Known::of(&event.title, &event.people, event.location.as_deref(), self.language);
        self.telling().chain(self.people.iter().flatten()).filter(|said| said.fit(&known) >= Fit::Close).count()
    }

    /// Whether more fits than a word such as "review", which many events share.
    pub fn shares_a_name_with(&self, event: &Occurrence) -> bool {
        let known = Known::of(&event.title, &event.people, None, self.language);
        let mut fitting = self.telling().filter(|said| said.fit(&known) >= Fit::Close);
        self.holds(&event.title)
            || self.words_fitting(event) == self.telling().count()
            || fitting.any(|said| !is_gathering(&said.word))
    }

    /// Whether the people fit, and all the words but one, and those are the whole title or at least two.
    pub fn has_a_word_to_spare(&self, event: &Occurrence) -> bool {
        let known = Known::of(&event.title, &event.people, event.location.as_deref(), self.language);
        let (fitting, spare): (Vec<_>, Vec<_>) = self.telling().partition(|said| said.fit(&known) >= Fit::Close);
        // "The room for the review" and "lunch with Bo" are not the review and someone else's lunch.
        let names_another = |word: &str| {
            is_attachment(word)
                || word.starts_with(char::is_numeric)
                || self.words().skip_while(|&word| !among!(word, with about for)).any(|later| later == word)
        };
        matches!(spare[..], [only] if !names_another(&only.word))
            && (fitting.len() > 1 || self.holds(&event.title))
            && !self.is_about(&known)
            && self.people.iter().all(|name| fit_name(name, &known, &event.people) >= Fit::Close)
    }

    /// `is_answered` passes a word such as "morning" that the event's time already answers for.
    pub fn fit(&self, title: &str, guests: &[Person], place: Option<&str>, is_answered: &dyn Fn(&str) -> bool) -> Fit {
        if self.is_generic() {
            return Fit::Full;
        }
        let known = Known::of(title, guests, place, self.language);
        let mut tally = Tally::default();
        tally.fits.extend(self.people.iter().map(|name| fit_name(name, &known, guests)));
        self.fit_title(&known, is_answered, &mut tally);
        self.fit_place(&known, place.is_some(), &mut tally);
        // "My call with Sam" is not a review that Sam attends among others.
        let is_only_by_a_guest =
            || tally.excused && tally.fits.len() == self.people.len() && guests.len() > self.people.len();
        let is_the_title = || gist(self.words()) == gist(known.title.iter().map(|word| &**word));
        match (tally.fits.iter().min(), tally.fits.iter().max()) {
            (Some(Fit::Full | Fit::Close), _) if self.is_about(&known) || is_only_by_a_guest() => Fit::Partial,
            (Some(Fit::Full), _) if !tally.excused && is_the_title() => Fit::Same,
            (Some(Fit::Full), _) if !tally.excused => Fit::Full,
            (Some(Fit::Full | Fit::Close), _) => Fit::Close,
            (_, Some(&best)) if best > Fit::None => Fit::Partial,
            _ => Fit::None,
        }
    }

    fn fit_title(&self, known: &Known<'_>, is_answered: &dyn Fn(&str) -> bool, tally: &mut Tally) {
        let mut words = self.said[..self.place].iter().enumerate();
        while let Some((at, said)) = words.next() {
            if self.joined.get(at).is_some_and(|joined| joined.fit(known) == Fit::Full) {
                words.next();
                tally.fits.push(Fit::Full);
            } else if tells_apart(&said.word) {
                let has_kind = || known.title_has(|word| is_kind(word) || is_other_kind(word));
                match said.fit(known) {
                    Fit::None | Fit::Partial if is_answered(&said.word) => tally.fits.push(Fit::Full),
                    Fit::None if is_kind(&said.word) && !has_kind() => tally.excused = true,
                    fit => tally.fits.push(fit),
                }
            }
        }
    }

    /// One word of a place is enough, but "room 4" is not room 5. An event with no place may be anywhere.
    fn fit_place(&self, known: &Known<'_>, has_place: bool, tally: &mut Tally) {
        let fits = || {
            self.said[self.place..].iter().filter(|said| tells_apart(&said.word)).map(|said| (said, said.fit(known)))
        };
        let Some(best) = fits().map(|(_, fit)| fit).max() else { return };
        let misses_a_number = fits().any(|(said, fit)| said.word.starts_with(char::is_numeric) && fit != Fit::Full);
        let fit = if misses_a_number { best.min(Fit::Partial) } else { best };
        tally.excused |= fits().any(|(_, fit)| fit < Fit::Close);
        if has_place || known.title_has(|word| among!(word, at in)) || fit >= Fit::Close {
            tally.fits.push(fit);
        }
    }
}

/// The "com" of an address names nobody.
fn without_ending(name: &str) -> &str {
    name.rsplit_once('.').filter(|_| name.contains('@')).map_or(name, |(rest, _)| rest)
}

/// How the parts of a query fit one event.
#[derive(Default)]
struct Tally {
    fits: Vec<Fit>,
    /// Whether a word that does not fit was let pass.
    excused: bool,
}

fn fit_name(name: &[Said], known: &Known<'_>, guests: &[Person]) -> Fit {
    let fits = || name.iter().map(|said| said.fit(known));
    // "Janice Kang" fits a guest who is known only as "Janice", or as "Kang".
    let by_one_name = || guests.iter().any(|guest| name.iter().any(|said| said.word == folded(guest.label())));
    match fits().max().unwrap_or(Fit::None) {
        best @ (Fit::None | Fit::Partial) => best,
        _ => match fits().min() {
            Some(worst) if worst >= Fit::Close => worst,
            _ if by_one_name() => Fit::Close,
            _ => Fit::Partial,
        },
    }
}

/// The stems of the words that tell events apart, as one text.
fn gist<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.filter(|word| tells_apart(word)).map(stem).collect()
}
