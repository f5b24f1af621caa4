//! The faults as data, in one file for each stage: an id, a sentence for the learner, and the slips of
//! each variant.

mod caching;
mod directions;
mod family;
mod further;
mod movement;
mod order;
mod pruning;
mod reading;
mod routes;
mod stages;
mod vanishing;

pub use family::Family;
pub use further::{further_families, rare_families};
pub use reading::ASSUMES_DENSE_LABELS;
pub use stages::families;
