//! What the engine needs to choose the few boards that catch the most, and the boards on record.

mod climb;
mod discover;
mod exhaustive;
mod kinds;
mod miner;
mod necessity;
mod property;
mod rare;
mod routes;
mod spares;
mod targets;
mod witnesses;

pub use miner::BoardMiner;
pub use targets::FaultLibrary;
#[cfg(test)]
pub use witnesses::Witnesses;
pub use witnesses::recorded;
