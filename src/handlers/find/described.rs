//! The event that someone else's words describe. It is only ever offered as a guess, so the best match will do.

use super::{Purpose, Search, one_of_each};
use crate::{
    calendar::Occurrence,
    draft::{Phrase, Selector},
    handlers::scene::{Scene, Stop},
};

/// The events that most of the words fit, at the time given; failing that, those that start at that very hour.
/// Of a series with no time given, it is the occurrence on the day that it goes `to`, or else the next.
pub(in crate::handlers) fn described(
    event: &Selector,
    to: Option<&Phrase>,
    scene: &Scene<'_>,
) -> Result<Vec<Occurrence>, Stop> {
    let search = Search::new(event, Purpose::Change, scene)?;
    let mut found = if search.query.is_generic() { Vec::new() } else { search.in_part()? };
    let most = found.iter().map(|event| search.query.words_fitting(event)).max();
    found.retain(|event| Some(search.query.words_fitting(event)) == most && search.query.shares_a_name_with(event));
    if found.is_empty() && search.is_dated() && (search.when.clock.is_some() || search.query.is_generic()) {
        found = one_of_each(Search::new(&Selector::at(event.when.clone()), Purpose::Change, scene)?.run()?);
    }
    let new_day =
        to.map(|to| to.filtered(|mention| mention.is_day())).filter(|day| !day.is_empty() && !search.is_dated());
    if let Some(day) = new_day {
        let that_day = Search::new(&Selector::at(day), Purpose::Change, scene)?.run()?;
        let same_day: Vec<_> =
            that_day.into_iter().filter(|other| found.iter().any(|event| event.uid == other.uid)).collect();
        found = if same_day.is_empty() { found } else { same_day };
    }
    Ok(found)
}
