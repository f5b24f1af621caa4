//! Names the fault behind a submission's wrong answers, or says only what is certain.
//!
//! Every fault, and every pair of faults, is a hypothesis. Each is charged for the cases on which it
//! disagrees with the submission and for being vague. A family is named only if all the hypotheses
//! near the cheapest include it.

mod certain;
mod dense_labels;
mod evidence;
mod findings;
mod fit;
mod hypothesis;
mod interview;

pub use findings::diagnose;
