//! Makes a case simpler and keeps it valid: an `edit` changes its values, `mend` fits the others to them,
//! and whatever is still invalid is dropped. `plan` lists the edits worth trying, the boldest first.

mod edit;
mod mend;
mod plan;
mod weight;

pub use edit::Edit;
pub use mend::mend;
pub use plan::passes;
pub use weight::Weight;
