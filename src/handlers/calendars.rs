//! The calendars that a step names.

use super::{
    Missing, describe,
    scene::{Ask, Scene, Stop},
};
use crate::{
    draft::Op,
    language::{say, wording},
    words::{among, folded_words, is_calendar, is_determiner},
};

/// What steps call the calendar that has no name of its own.
pub(super) const MAIN: &str = "main";

/// The step with each calendar under its exact name. An unknown one is a question.
pub(super) fn settled(mut op: Op, scene: &Scene<'_>) -> Result<Op, Stop> {
    type Field = fn(&mut Op) -> Option<&mut Option<String>>;
    let fields: [Field; 2] = [|op| op.selector_mut().map(|events| &mut events.calendar), Op::destination_mut];
    for field in fields {
        let Some(said) = field(&mut op).and_then(|name| name.clone()) else { continue };
        let known: Vec<_> = scene.agenda.calendars().into_iter().chain([MAIN]).collect();
        let with = |name: &str| {
            let mut op = op.clone();
            field(&mut op).into_iter().for_each(|field| *field = Some(name.to_owned()));
            op
        };
        let Some(name) = known.iter().find(|name| gist(name) == gist(&said)) else {
            let message = wording!(which_calendar, name = describe::quoted(&said));
            let choices = known
                .iter()
                .map(|name| (say!(scene.language(), the_calendar, name = describe::plain(name)), with(name)));
            return Err(Stop::Ask(Ask { missing: Missing::Person, message, choices: choices.collect() }));
        };
        op = with(name);
    }
    Ok(op)
}

fn gist(name: &str) -> String {
    let words = folded_words(name).filter(|word| !is_calendar(word) && !is_determiner(word) && word != "s");
    let gist: String = words.collect();
    if among!(gist.as_str(), default primary usual own) || gist.is_empty() { MAIN.into() } else { gist }
}

/// A settled name as an event has it.
pub(super) fn of_event(name: &str) -> Option<String> {
    Some(name.to_owned()).filter(|name| name != MAIN)
}
