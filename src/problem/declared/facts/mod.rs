//! Works out the facts of a case: of each input, of two inputs together, and of the answer.

mod answer;
mod graphs;
mod pairs;
mod parts;
mod patterns;
mod statements;
mod subject;

pub use answer::{answer_size, value_of_answer};
pub use statements::facts_of;
