//! How well the words for an event fit its title, guests and place.

use crate::{
    calendar::{Occurrence, Person},
    words::{among, classes, is_calendar, is_function_word, is_generic_event, is_honorific, one_edit_apart},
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
    fn is_kind { game match practice class lesson session party date trip visit call chat show outing training }

    fn is_other_kind { lunch dinner breakfast brunch coffee drinks interview }

    fn is_aside {
        s w time scheduled booked planned upcoming future existing whole entire series recurring up got go going
    }
}

/// Words that are the same to someone naming an event.
const SYNONYMS: &[&[&str]] = &[
    &["dentist", "dental"],
    &["doctor", "docter", "dr", "doc", "gp", "physician", "medical"],
    &["hair", "haircut", "barber", "hairdresser"],
    &["retro", "retrospective"],
    &["birthday", "bday"],
    &["gym", "workout"],
    &["physio", "physiotherapy"],
    &["vet", "veterinarian"],
    &["mom", "mum", "mother"],
    &["dad", "father"],
    &["dinner", "supper"],
    &["game", "match"],
    &["class", "lesson"],
    &["movie", "film", "cinema"],
    &["call", "phone"],
    &["bbq", "barbecue"],
];

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn tells_apart(word: &str) -> bool {
    !(is_function_word(word) || is_generic_event(word) || is_calendar(word) || is_aside(word))
}

fn stem(word: &str) -> &str {
    let stem = ["ings", "ing", "es", "ed", "s", "e"].iter().find_map(|ending| word.strip_suffix(ending));
    let stem = stem.filter(|stem| stem.len() >= 3).unwrap_or(word);
    match stem.as_bytes() {
        [.., a, b] if a == b && a.is_ascii_alphabetic() => &stem[..stem.len() - 1],
        _ => stem,
    }
}

/// A slip inside a long word. A different ending or one changed letter more often makes another word or name:
/// Daniel and Daniela, hiking and hiring.
fn is_typo(said: &str, known: &str) -> bool {
    let swapped = || said.bytes().map(u32::from).sum::<u32>() == known.bytes().map(u32::from).sum::<u32>();
    said.len().min(known.len()) >= 5
        && !(among!(said, lunch launch) && among!(known, lunch launch))
        && one_edit_apart(said, known)
        && if said.len() == known.len() {
            swapped() || said.len() > 6
        } else {
            said.bytes().last() == known.bytes().last() || said.len() > 7
        }
}

/// The words of one event.
struct Known {
    title: Vec<String>,
    others: Vec<String>,
}

impl Known {
    fn fit(&self, said: &str, is_name: bool) -> Fit {
        let root = stem(said);
        let synonyms =
            SYNONYMS.iter().find(|group| group.iter().any(|word| word.starts_with(root) && stem(word) == root));
        let fit = |known: &String| match known.as_str() {
            known if known == said || !is_name && known.starts_with(root) && stem(known) == root => Fit::Full,
            known if synonyms.is_some_and(|group| group.iter().any(|word| stem(word) == stem(known))) => Fit::Close,
            known if is_typo(said, known) => Fit::Close,
            known
                if said.len().min(known.len()) >= 3
                    && (known.starts_with(said) || said.starts_with(known))
                    && tells_apart(known) =>
            {
                Fit::Partial
            }
            _ => Fit::None,
        };
        // "Standup" for "Stand-up".
        if self
            .title
            .windows(2)
            .any(|pair| said.strip_prefix(&pair[0]).is_some_and(|rest| stem(rest) == stem(&pair[1])))
        {
            return Fit::Full;
        }
        self.title.iter().chain(&self.others).map(fit).max().unwrap_or(Fit::None)
    }
}

/// What someone said to name an event.
#[derive(Debug, Default)]
pub(super) struct Query {
    /// Every word of the title as said.
    said: Vec<String>,
    /// Where the place begins in `said`: "dinner at Luigi's".
    place: usize,
    people: Vec<Vec<String>>,
}

impl Query {
    pub fn new(reason: Option<&str>, people: &[&str]) -> Self {
        let said: Vec<_> = words(reason.unwrap_or_default()).collect();
        let place = (1..said.len()).find(|&at| among!(said[at].as_str(), at in)).unwrap_or(said.len());
        let name = |person: &&str| {
            words(person)
                .filter(|word| tells_apart(word) && !is_honorific(word) || among!(word.as_str(), will an do))
                .collect::<Vec<_>>()
        };
        Self { said, place, people: people.iter().map(name).filter(|name| !name.is_empty()).collect() }
    }

    /// How many words it has.
    pub fn size(&self) -> usize {
        self.said.len() + self.people.iter().map(Vec::len).sum::<usize>()
    }

    /// Whether any event would fit: "my meeting".
    pub fn is_generic(&self) -> bool {
        self.people.is_empty() && !self.said.iter().any(|word| tells_apart(word))
    }

    /// Whether the words call it a meeting or an appointment and its title calls it something else.
    pub fn is_other_kind(&self, title: &str) -> bool {
        let is_formal = |word: &str| among!(word, meeting appointment);
        let title: Vec<_> = words(title).collect();
        self.said.iter().any(|word| is_formal(word))
            && !title.iter().any(|word| is_formal(word))
            && title.iter().any(|word| among!(word.as_str(), party game trip class) && !self.said.contains(word))
    }

    /// Of several events, the only one that a word such as "appointment" can mean.
    pub fn only_one_of_its_kind<'e>(&self, events: &'e [Occurrence]) -> Option<&'e Occurrence> {
        let kind =
            self.said.iter().find(|word| among!(word.as_str(), meeting appointment)).filter(|_| self.is_generic())?;
        let could_be = |event: &&Occurrence| {
            let is_visit = |word: &str| {
                SYNONYMS[..3].iter().any(|group| group.contains(&word))
                    || among!(word, appt checkup massage therapy physio vet consultation)
            };
            let is_gathering = |word: &str| among!(word, sync review call standup retro interview planning huddle demo briefing kickoff catch);
            words(&event.title)
                .any(|word| word == *kind || if kind == "meeting" { is_gathering(&word) } else { is_visit(&word) })
                || kind == "meeting" && !event.people.is_empty()
        };
        let named = |event: &&Occurrence| words(&event.title).any(|word| word == *kind);
        match events.iter().filter(named).collect::<Vec<_>>()[..] {
            [event] if event.title.eq_ignore_ascii_case(kind) || events.iter().filter(could_be).count() == 1 => {
                Some(event)
            }
            _ => None,
        }
    }

    /// `part_of_day` is a word such as "morning" that the event's start already answers for.
    pub fn fit(
        &self,
        title: &str,
        guests: &[Person],
        location: Option<&str>,
        part_of_day: &dyn Fn(&str) -> bool,
    ) -> Fit {
        if self.is_generic() {
            return Fit::Full;
        }
        let names = guests.iter().flat_map(|guest| guest.name.as_deref().into_iter().chain(guest.address.as_deref()));
        let known = Known { title: words(title).collect(), others: names.chain(location).flat_map(words).collect() };
        let mut fits: Vec<Fit> = self.people.iter().map(|name| Self::fit_name(name, &known, guests)).collect();
        let (mut excused, mut at) = (false, 0);
        while let Some(word) = self.said[..self.place].get(at) {
            // "Stand up" for "Standup".
            let joined = self
                .said
                .get(at + 1)
                .map(|next| known.fit(&format!("{word}{next}"), false))
                .filter(|&fit| fit == Fit::Full);
            at += if joined.is_some() { 2 } else { 1 };
            match joined.unwrap_or_else(|| known.fit(word, false)) {
                _ if joined.is_none() && !tells_apart(word) => {}
                Fit::None | Fit::Partial if part_of_day(word) => fits.push(Fit::Full),
                Fit::None if is_kind(word) && !known.title.iter().any(|word| is_kind(word) || is_other_kind(word)) => {
                    excused = true
                }
                fit => fits.push(fit),
            }
        }
        let place: Vec<_> = self.said[self.place..].iter().filter(|word| tells_apart(word)).collect();
        if !place.is_empty() {
            let each = || place.iter().map(|word| known.fit(word, false));
            let misses_a_number =
                place.iter().any(|word| word.starts_with(char::is_numeric) && known.fit(word, false) != Fit::Full);
            let fit = each().max().unwrap_or(Fit::None).min(if misses_a_number { Fit::Partial } else { Fit::Full });
            excused |= each().any(|fit| fit < Fit::Close);
            let has_a_place = location.is_some() || known.title.iter().any(|word| among!(word.as_str(), at in));

            fits.extend((has_a_place || fit >= Fit::Close).then_some(fit));
        }
        let telling = |words: &[String]| {
            words.iter().filter(|word| tells_apart(word)).map(|word| stem(word).to_owned()).collect::<String>()
        };
        match (fits.iter().min(), fits.iter().max()) {
            (Some(Fit::Full), _) if !excused && telling(&self.said) == telling(&known.title) => Fit::Same,
            (Some(Fit::Full), _) if !excused => Fit::Full,
            (Some(Fit::Full | Fit::Close), _) => Fit::Close,
            (_, Some(&best)) if best > Fit::None => Fit::Partial,
            _ => Fit::None,
        }
    }

    fn fit_name(name: &[String], known: &Known, guests: &[Person]) -> Fit {
        let fits: Vec<_> = name.iter().map(|word| known.fit(word, true)).collect();
        // "Janice Kang" fits a guest who is known only as "Janice", or as "Kang".
        let by_one_name = guests.iter().any(|guest| name.contains(&guest.label().to_lowercase()));
        match (fits.iter().min(), fits.iter().max()) {
            (Some(&worst), _) if worst >= Fit::Close => worst,
            _ if by_one_name => Fit::Close,
            (_, best) => best.map_or(Fit::None, |&best| best.min(Fit::Partial)),
        }
    }
}
