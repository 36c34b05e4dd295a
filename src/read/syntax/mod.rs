//! The shape of a command: where its clauses begin (`boundary`), the part each plays (`clause`), and which of them
//! belong to one request (`group`, `link`) or take it back (`retract`).

mod act;
mod boundary;
mod clause;
mod group;
mod link;
mod retract;

pub(super) use act::{Act, Doubt, is_bad_news, points_back};
pub(super) use clause::{Role, clauses};
pub(super) use group::{Acts, acts};
