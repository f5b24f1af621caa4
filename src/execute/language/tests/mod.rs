//! What is told from a source without building it.

mod compiled;
mod digests;
mod extremes;
mod sample;
mod scripts;
