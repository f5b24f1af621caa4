//! A library of wrong solvers. Each is a right solver with one or two of its choices changed.
//!
//! `catalog/` lists the faults as slips, and `choices.rs` names every kind of slip. Each kind has a file
//! that says what it does. `play.rs` plays a board with them, and `wrong_solver.rs` gives the answer.

mod cache;
mod catalog;
mod ceiling;
mod choices;
mod enumeration;
mod every_card;
mod forward_search;
mod key_order;
mod library;
mod movement;
mod order;
mod play;
mod pruning;
mod queue;
mod reading;
mod recursion;
mod route;
mod shape;
mod stage;
mod state;
mod stoppers;
mod trial;
mod trip;
mod turn;
mod wrong_solver;

pub use catalog::ASSUMES_DENSE_LABELS;
pub use library::{Fault, aim, aims, further_forms, library};
pub use stage::Stage;
pub use trial::{Choice, Leg, Trial};
pub use turn::{Card, Way};
pub use wrong_solver::WrongSolver;
