//! The reference solver on random six-pair boards, each solved for all 16 cursors.

use card_judge::Board;
use criterion::{Criterion, Throughput};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use std::hint::black_box;

/// Too many for the processor's caches to learn.
const BOARDS: usize = 200_000;
const SAMPLES: usize = 20;

fn main() {
    let boards = random_boards();

    let mut criterion = Criterion::default().sample_size(SAMPLES).configure_from_args();
    let mut group = criterion.benchmark_group("solver");
    group.throughput(Throughput::Elements(BOARDS as u64));
    group.bench_function("six-pair boards", |bencher| bencher.iter(|| solve_all(&boards)));
    group.finish();
}

fn random_boards() -> Vec<Board> {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut rows = [[1, 1, 2, 2], [3, 3, 4, 4], [5, 5, 6, 6], [0, 0, 0, 0]];

    let mut boards = Vec::with_capacity(BOARDS);
    for _ in 0..BOARDS {
        rows.as_flattened_mut().shuffle(&mut random);
        boards.push(Board::new(rows).expect("six whole pairs"));
    }
    boards
}

fn solve_all(boards: &[Board]) {
    for board in boards {
        black_box(board.fewest_keys());
    }
}
