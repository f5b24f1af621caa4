//! Names the fault behind a submission's wrong answers, or says only what is certain.
//!
//! Every fault, and every pair of faults, is a hypothesis. Each is charged for the cases on which it
//! disagrees with the submission and for being vague. A family is named only if all the hypotheses
//! near the cheapest include it. Labels, crashes and time-outs are looked into apart from that.

mod breakdown;
mod certain;
mod dense_labels;
mod evidence;
mod findings;
mod fit;
mod hypothesis;
mod interview;
mod roundabout;

pub use findings::diagnose;
