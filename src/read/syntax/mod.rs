//! The shape of a command: where its clauses begin (`boundary`), the part each plays (`clause`), and which of them
//! belong to one request (`group`, `link`).

mod act;
mod boundary;
mod clause;
mod group;
mod link;

pub(super) use act::{Act, Doubt, is_bad_news, points_back};
pub(super) use clause::{Role, clauses};
pub(super) use group::{Acts, acts};
