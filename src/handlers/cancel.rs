//! `cancel_meeting`.

use super::{
    Plan, describe,
    find::{self, Found},
    scene::{Handled, Scene, Stop},
};
use crate::{
    calendar::Edit,
    draft::{Op, Selector},
};

pub(super) fn handle(asked: &Selector, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let Found { events, doubt } = find::to_change(&Op::Cancel(asked.clone()), scene)?;
    let mut plan = Plan { doubt, ..Plan::default() };
    for (event, scope) in events {
        let what = format!("{}{}", describe::event(&event, scene.zone()), describe::scope(&event, scope));
        let resolved = Op::Cancel(find::resolved(asked, &event, scene.zone()));
        plan.absorb(scene.plan(Edit::Cancel(event, scope), ["Cancel", "Cancelled"], &what, resolved)?);
    }
    Ok(Handled::Changes(Box::new(plan), None))
}
