//! The statement's examples.

use super::board::{Board, Instance};

pub struct Sample {
    pub instance: Instance,
    pub official_answer: u8,
}

pub const SAMPLES: [Sample; 2] = [
    Sample {
        instance: Instance { board: Board { cells: [1, 0, 0, 3, 2, 0, 0, 0, 0, 0, 0, 2, 3, 0, 1, 0] }, cursor: 4 },
        official_answer: 14,
    },
    Sample {
        instance: Instance { board: Board { cells: [3, 0, 0, 2, 0, 0, 1, 0, 0, 1, 0, 0, 2, 0, 0, 3] }, cursor: 1 },
        official_answer: 16,
    },
];
