//! What one input may be: its form, read from `judge.yaml`, and the test of a value against it.

mod alphabet;
mod capacity;
mod choices;
mod graph;
mod kinds;
mod pattern;
mod read;
mod read_graph;
mod read_keys;
mod template;
mod validate;
mod words;

pub use alphabet::Alphabet;
pub use capacity::capacity;
pub use graph::{Edge, Graph, Pieces};
pub use kinds::{Array, DeclaredInput, Form, Kind, Order, Row, Text};
pub use pattern::{Pattern, PatternPart};
pub use read::FormReader;
pub use template::{Template, TemplatePart};
pub use validate::check;
pub use words::{choice_of, place_in_row, scalar_of_word, split, word_of_scalar};
