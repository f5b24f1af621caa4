//! Draws random values that have their forms and meet the conditions.
//!
//! `case` tries until a whole case is valid. A `Drawer` draws one input in a `Style`, and `steer` and `repair` move
//! it toward the conditions, so that few tries are needed even for those that chance would never meet.

mod arrangement;
mod case;
mod drawer;
mod echo;
mod graphs;
mod lists;
mod literals;
mod obstacle;
mod patterns;
mod reach;
mod repair;
mod spread;
mod steer;
mod strings;
mod style;
mod sums;

pub use case::{DrawnCase, draw_case};
pub use echo::in_other_case;
pub use literals::Literals;
pub use reach::{Fill, Reach};
pub use steer::Steering;
pub use style::{Intent, Shape, one_of};
pub use sums::Addends;
