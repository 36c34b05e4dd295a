//! The direct reader: a grammar, with no model. It declines unless the words settle everything.

use super::{
    Reading, fields,
    intent::{Support, support},
    lexicon::{is_courtesy, is_small_talk},
    syntax::{Act, Acts, Doubt, acts},
    text::Text,
};
use crate::{action::Target, words::among};

/// More requests than this in one command are a paste, not a plan.
const MOST_STEPS: usize = 15;

/// A command as far as the grammar understands it.
pub(super) enum Parsed {
    Acts(Vec<(Act, Support)>),
    /// It asks for nothing; this is the reply.
    Idle(&'static str),
}

/// "Thanks, have a nice day".
pub(super) fn is_chat(text: &Text<'_>) -> bool {
    let words = || (0..text.tokens.len()).filter(|&at| !text.is_mark(at)).map(|at| text.word(at));
    words().all(|word| word == "'s" || is_courtesy(word) || is_small_talk(word))
        && words().any(|word| is_courtesy(word) || among!(word, bye goodbye lol haha how))
}

pub(super) fn parse(text: &Text<'_>) -> Result<Parsed, Doubt> {
    match if is_chat(text) { Acts::None } else { acts(text)? } {
        Acts::None => Ok(Parsed::Idle("Nothing to change. I can book, move, cancel and look up events.")),
        Acts::Negated => Ok(Parsed::Idle("All right, I have changed nothing.")),
        Acts::Some(acts) if acts.len() > MOST_STEPS => {
            Err(Doubt(format!("That asks for more than {MOST_STEPS} things at once")))
        }
        Acts::Some(acts) => Ok(Parsed::Acts(
            acts.into_iter()
                .map(|mut act| {
                    let support = support(&mut act, text);
                    (act, support)
                })
                .collect(),
        )),
    }
}

pub(super) fn read(
    text: &Text<'_>,
    parsed: &Result<Parsed, Doubt>,
    subject: Option<&Target>,
) -> Result<Reading, Doubt> {
    let step = |(act, support): &(Act, Support)| match *support {
        Support::Sure(intent) => fields::step(intent, act, text, subject),
        _ => Err(Doubt::about(text, &act.words)),
    };
    match parsed.as_ref().map_err(Clone::clone)? {
        Parsed::Idle(reply) => Ok(Reading::SmallTalk((*reply).into())),
        Parsed::Acts(acts) => acts.iter().map(step).collect::<Result<_, _>>().map(Reading::Steps),
    }
}
