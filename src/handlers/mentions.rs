//! Teammates whom a step names by their chat ids.

use super::scene::Scene;
use crate::draft::{Create, Names, Op, Update};

/// The step with names in place of ids, wherever they are shown or compared with an event's. A new guest keeps the id,
/// which is exact.
pub(super) fn by_name(mut op: Op, scene: &Scene<'_>) -> Op {
    let name = |id: &str| scene.agenda.teammate(id).map(|person| person.label().to_owned());
    let rename = |names: &mut Names| names.0.iter_mut().for_each(|id| *id = name(id).unwrap_or_else(|| id.clone()));
    let in_title = |title: &str, guests: &Names| {
        let word = |word: &str| {
            let id = word.trim_matches(|mark: char| "<@>,".contains(mark));
            let name = name(id).filter(|_| word.contains('@') || guests.iter().any(|guest| guest == id));
            name.map_or(word.to_owned(), |name| name + if word.ends_with(',') { "," } else { "" })
        };
        title.split(' ').map(word).collect::<Vec<_>>().join(" ")
    };
    match &mut op {
        Op::Create(Create { title: Some(title), people, .. }) => *title = in_title(title, people),
        Op::Update(Update { remove, .. }) => rename(remove),
        _ => {}
    }
    if let Some(event) = op.selector_mut() {
        rename(&mut event.people);
    }
    op
}
