//! Reads source code: `parse` makes a tree, and `Outline` says what the tree declares and does.
//!
//! Nothing here knows a language. Each one's `Syntax` is in its file in `built_in`.

mod colours;
mod declarations;
mod element;
mod likeness;
mod names;
mod outline;
mod parse;
mod reading;
mod rules;
mod statements;
mod tokens;

pub use colours::{Colour, Stretch, coloured_stretches};
pub use declarations::{Function, Scope};
pub use element::Element;
pub use likeness::likeness;
pub use outline::{Outline, PossibleFunction};
pub use parse::parse;
pub use rules::{Declaration, Effect, Need, Parameter, Reading, Script, Start, Syntax};
pub use tokens::{TokenKind, tokens_of};
