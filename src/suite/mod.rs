//! Suites: planning, generating, storing, loading, measuring and exporting them.

mod choose;
mod export;
mod file_pairs;
mod fresh;
mod freshness;
mod generate;
mod load;
mod load_package;
mod manifest;
mod plan;
mod select;
mod store;
mod stored;
mod strength;
mod variety;

pub use export::{Carried, Export, ExportFormat, ExportedExample, export, write_export};
pub use fresh::{FRESH_GROUP, add_fresh_cases};
pub use freshness::Freshness;
pub use generate::{GeneratedSuite, SILENT_REFERENCE, generate};
pub use load::{Expectation, load, load_built_in};
pub use load_package::{load_cases, load_package};
pub use manifest::{GenFlag, Manifest};
pub use plan::{plan_group, plan_groups, scored_folders};
pub use select::Selection;
pub use store::store;
pub use stored::{Scrutiny, StoredSuite, input_of_case};
pub use strength::{HeldOut, hold_out, strength};
pub use variety::variety;
