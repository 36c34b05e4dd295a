//! The fields of a move: the words that name the event, the times that say where it is (`divide`), and where it goes
//! (`goal`).

mod divide;
mod goal;

use super::{stray, take_place, target, without_padding};
use crate::{
    action::RescheduleMeeting,
    read::{
        lexicon::{Verb, is_courtesy, is_frame, verb_at},
        syntax::{Act, Doubt},
        text::{Text, Words},
    },
    when::{Lead, Mention, Piece},
    words::{among, classes, is_generic_event},
};

classes! {
    /// Words that may stand beside a new time without changing it.
    fn is_harmless {
        time times start starts starting begin begins happen take takes place long last lasts run back up forward over
        out ahead earlier later sooner once occurrence instance series whole entire all future following onward onwards
        keep same length duration original new add scheduled schedule set booked total short off fine works like coming
        probably date than planned go going runs goes being held permanently good
    }
}

pub(super) fn read(act: &Act, text: &Text<'_>) -> Result<RescheduleMeeting, Doubt> {
    let mut parts = Move::divided(act, text);
    parts.take_day_after_shift();
    let location = parts.take_new_place();
    parts.take_late_company();
    parts.check_rest()?;
    parts.clean_name();
    let (new_datetime, duration) = goal::read(act, text, &parts.new)?;
    Ok(RescheduleMeeting {
        target: target::read(act, text, &parts.name, &parts.old)?,
        new_datetime,
        duration,
        location,
    })
}

/// The words of a move, sorted by what they tell.
struct Move<'a> {
    act: &'a Act,
    text: &'a Text<'a>,
    /// The words for the event.
    name: Words,
    /// When the event is.
    old: Vec<&'a Mention>,
    /// When it will be.
    new: Vec<&'a Mention>,
    /// The words from the new time on, other than times.
    rest: Words,
}

impl<'a> Move<'a> {
    fn divided(act: &'a Act, text: &'a Text<'a>) -> Self {
        let own = text.times_in(&act.object);
        let details = act.details.concat();
        let later = text.times_in(&details);
        // "Move Tuesday's fitting. Make it Friday".
        let said_apart = !later.is_empty() && (act.indirect || !own.iter().any(|mention| mention.lead == Lead::To));
        let split = if said_apart { own.len() } else { divide::first_new(&own, act, text) };
        let (also_old, new) = divide::replaced(&[&own[split..], &later].concat(), text);
        let boundary = own.get(split).map_or(usize::MAX, |mention| mention.tokens.start);
        let (name, rest): (Words, Words) = act.object.iter().partition(|&&at| at < boundary);
        let rest = without_padding(text, &text.without_times(&[rest, details].concat()));
        let mut parts = Self { act, text, name, old: [&own[..split], &also_old].concat(), new, rest };
        if !said_apart {
            parts.take_late_name(boundary);
        }
        parts
    }

    /// "Add 30 minutes to tomorrow's standup" names the event after the new time, which begins at `boundary`.
    fn take_late_name(&mut self, boundary: usize) {
        let text = self.text;
        let names = |&at: &usize| text.is_content(at) && !is_harmless(text.word(at)) || among!(text.word(at), it that);
        if self.name.iter().any(names) || !self.old.is_empty() || !self.rest.iter().any(|&at| text.is_content(at)) {
            return;
        }
        self.name.append(&mut self.rest);
        let describes_the_event = |mention: &&Mention| {
            self.name.iter().any(|&at| at > boundary && at < mention.core)
                || mention.lead == Lead::To && text.is_possessive(mention)
        };
        (self.old, self.new) = self.new.iter().copied().partition(describes_the_event);
    }

    /// In "an hour earlier on Saturday" the day is the event's own.
    fn take_day_after_shift(&mut self) {
        if let [Mention { piece: Piece::Shift(_), .. }, day] = self.new[..]
            && day.is_day()
            && day.lead == Lead::On
            && !self.old.iter().any(|own| own.is_day())
        {
            self.old.extend(self.new.pop());
        }
    }

    /// "…to Friday in room 4 instead". After a mere shift, a place describes the event.
    fn take_new_place(&mut self) -> Option<String> {
        let is_shift = self.new.iter().all(|mention| matches!(mention.piece, Piece::Amount(_) | Piece::Shift(_)));
        let place = if is_shift { None } else { take_place(self.text, &mut self.rest) };
        if let Some(instead) = self.rest.iter().position(|&at| self.text.word(at) == "instead")
            && (place.is_some() || self.rest.len() <= instead + 3)
        {
            self.rest.truncate(instead);
        }
        place
    }

    /// "Move lunch to 2 with Ann" names the lunch with Ann.
    fn take_late_company(&mut self) {
        let opening = self.rest.iter().position(|&at| among!(self.text.word(at), with in at));
        if let Some(index) = opening.filter(|&index| self.text.is_content(self.rest[index] + 1)) {
            self.name.extend(self.rest.drain(index..));
        }
    }

    /// Refuses words beside the new time that could change it.
    fn check_rest(&self) -> Result<(), Doubt> {
        let text = self.text;
        let telling: Words = self.rest.iter().copied().filter(|&at| !is_harmless(text.word(at))).collect();
        stray::check(text, &telling, true)?;
        let is_understood = |at: usize| {
            let word = text.word(at);
            let is_known = is_harmless(word) || is_frame(word) || is_courtesy(word) || is_generic_event(word);
            !text.is_content(at) || is_known || verb_at(text, at).is_some()
        };
        match self.rest.iter().position(|&at| !is_understood(at)) {
            Some(index) => Err(Doubt::about(text, &self.rest[index..])),
            None => Ok(()),
        }
    }

    /// Leaves the words that ask for the change out of the event's name.
    fn clean_name(&mut self) {
        let Self { act, text, .. } = *self;
        // "Have the review run until 5".
        let causes = act.verb == Some(Verb::Change) && text.has(&act.words, |word| among!(word, make have));
        let is_inner_verb = |at: usize| causes && text.is_time(at + 1) && at > act.object[0] && text.is_content(at - 1);
        self.name.retain(|&at| match text.word(at) {
            "run" | "go" | "last" => !is_inner_verb(at),
            "date" | "day" => !among!(text.before(at), the to change),
            word => !among!(word, add earlier later sooner),
        });
    }
}
