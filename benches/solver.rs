//! The reference solver on random six-pair boards, each solved for all 16 cursors.

use card_judge::Board;
use criterion::{Criterion, Throughput};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use std::hint::black_box;

/// Too many for the processor's caches to learn.
const BOARDS: usize = 200_000;

fn main() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut cells = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 0, 0, 0, 0];
    let shuffled = |_| {
        cells.shuffle(&mut random);
        Board::new(std::array::from_fn(|row| std::array::from_fn(|column| cells[row * 4 + column])))
            .expect("six whole pairs")
    };
    let boards: Vec<Board> = (0..BOARDS).map(shuffled).collect();
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("solver");
    group.throughput(Throughput::Elements(BOARDS as u64));
    group.bench_function("six-pair boards", |bencher| {
        bencher.iter(|| boards.iter().for_each(|board| _ = black_box(board.fewest_keys())))
    });
    group.finish();
}
