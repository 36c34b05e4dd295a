//! The direct reader: a grammar, with no model. It declines unless the words settle everything.

use super::{
    Reading, fields,
    intent::{Support, support},
    lexicon::{is_courtesy, is_small_talk},
    syntax::{Act, Acts, Doubt, acts},
    text::Text,
};
use crate::action::Target;

/// More requests than this in one command are a paste, not a plan.
const MOST_STEPS: usize = 15;

/// A command as far as the grammar understands it.
pub(super) enum Parsed {
    Acts(Vec<(Act, Support)>),
    /// It asks for nothing; this is the reply.
    Idle(&'static str),
}

pub(super) fn parse(text: &Text<'_>) -> Result<Parsed, Doubt> {
    let is_pleasantry =
        |at| text.is_mark(at) || text.word(at) == "'s" || is_courtesy(text.word(at)) || is_small_talk(text.word(at));
    let is_chat = (0..text.tokens.len()).all(is_pleasantry)
        && (0..text.tokens.len())
            .any(|at| is_courtesy(text.word(at)) || crate::words::among!(text.word(at), bye goodbye lol haha how));
    match if is_chat { Acts::None } else { acts(text)? } {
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
