//! The setter's programs: the reference, generators and the validator. They are built and confined as
//! submissions are, when first needed.

mod costs;
mod generator;
mod mutated;
mod mutated_build;
mod reference;
mod setter_program;
mod validator;
mod workshop;

pub use generator::{Call, Generator};
pub use mutated::{Mutated, Observed, Trial};
pub use reference::Reference;
pub use setter_program::Memory;
pub use validator::{Reasons, Validator};
pub use workshop::Workshop;
