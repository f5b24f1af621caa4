//! What is told from a source without building it, and what passes through the harnesses.

mod compiled;
mod digests;
mod echo;
mod extremes;
mod likeness;
mod results;
mod round_trip;
mod running;
mod sample;
mod scripts;
mod variations;
mod warm_programs;
