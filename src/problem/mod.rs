//! What the engine asks of a problem, and each kind of problem.

pub mod cards;
