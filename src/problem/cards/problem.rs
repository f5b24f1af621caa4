//! The game, as the engine sees it.

use super::board::{Board, Cell, Instance, MOST_PAIRS, Pairs, SIDE, SYMMETRIES, row_and_column};
use super::generate::{Labels, Scope, random_group, random_instance};
use super::mine::{mine, recorded};
use super::parse::parse;
use super::rules::{Game, Key, optimal_keys};
use super::{SAMPLES, diagnose, package, space};
use crate::model::{
    Argument, Diagnosis, Draft, Flaw, Input, Observation, PackageFiles, Picture, Problem, Random, Result, Shape,
    Signature, Source, Space, Step, ValueType,
};
use crate::wording::counted;
use rand::SeedableRng;
use std::collections::HashSet;
use std::ops::RangeInclusive;

pub struct CardPairs;

fn input_of(instance: Instance) -> Input {
    Input { text: instance.five_lines(), line: instance.to_string(), size: instance.pair_count() }
}

fn instance_of(input: &Input) -> Instance {
    parse(&input.line).expect("an `Input` is made only from a valid instance")
}

fn picture_of(game: &Game) -> Picture {
    let place = |cell: Cell| (usize::from(cell) / SIDE, usize::from(cell) % SIDE);
    let symbol = |cell: usize| game.label_at(cell as Cell).map_or('.', |label| char::from(b'0' + label));
    Picture {
        rows: (0..SIDE).map(|row| (row * SIDE..(row + 1) * SIDE).map(symbol).collect()).collect(),
        cursor: place(game.cursor),
        selected: game.face_up.map(place),
    }
}

impl Problem for CardPairs {
    fn name(&self) -> &'static str {
        "card-pairs"
    }

    fn sizes(&self) -> RangeInclusive<u8> {
        1..=MOST_PAIRS as u8
    }

    fn varieties(&self) -> &'static [&'static str] {
        &Labels::NAMES
    }

    fn describe_size(&self, size: u8) -> String {
        counted(size, "pair")
    }

    fn read(&self, text: &str) -> Result<Input, Flaw> {
        parse(text).map(input_of)
    }

    fn answer(&self, input: &Input) -> String {
        format!("{}\n", instance_of(input).answer())
    }

    fn generate(&self, source: &Source, random: &mut Random, taken: &HashSet<Input>) -> Result<Vec<Draft>> {
        let taken = taken.iter().map(instance_of).collect();
        let scope =
            |shape: &Shape| Scope { pairs: shape.sizes.clone(), labels: Labels::named(&shape.variety), taken: &taken };
        let draft = |input: Input, why: &str| Draft { input, why: why.to_owned(), catches: Vec::new() };
        Ok(match source {
            Source::Samples => SAMPLES.iter().map(|&(sample, _)| draft(input_of(sample), "official sample")).collect(),
            Source::Listed(inputs) => {
                inputs.iter().map(|input| draft(input.clone(), "listed in the configuration")).collect()
            }
            Source::Random { count, shape } => {
                let why = format!("random, with {} labels", shape.variety);
                random_group(*count, &scope(shape), random)?
                    .into_iter()
                    .map(|case| draft(input_of(case), &why))
                    .collect()
            }
            Source::Mined { count, shape, most_largest } => {
                let mined = mine(*count, *most_largest, &scope(shape), |_| true, random)?;
                let drafts = mined.into_iter().map(|case| {
                    let mut catches: Vec<String> = case.catches.iter().map(|fault| fault.family.to_owned()).collect();
                    catches.dedup();
                    Draft { input: input_of(case.instance), why: case.why, catches }
                });
                drafts.collect()
            }
        })
    }

    fn random_input(&self, size: u8, variety: &str, random: &mut Random) -> Option<Input> {
        let labels = Labels::named(variety);
        (labels.ways(size) > 0).then(|| input_of(random_instance(size, labels, random)))
    }

    fn is_of_variety(&self, input: &Input, variety: &str) -> bool {
        Labels::named(variety).allow(&instance_of(input).board)
    }

    fn signature(&self) -> &Signature {
        static SIGNATURE: std::sync::LazyLock<Signature> = std::sync::LazyLock::new(|| {
            Signature::new(
                "solution",
                &[("board", ValueType::Grid), ("r", ValueType::Integer), ("c", ValueType::Integer)],
            )
        });
        &SIGNATURE
    }

    fn arguments(&self, input: &Input) -> Vec<Argument> {
        let Instance { board, cursor } = instance_of(input);
        let rows = board.cells.chunks(SIDE).map(|row| row.iter().map(|&label| label.into()).collect());
        let (row, column) = row_and_column(cursor);
        vec![Argument::Grid(rows.collect()), Argument::Integer(row.into()), Argument::Integer(column.into())]
    }

    fn enumerate(&self, size: u8, variety: &str) -> Option<Space> {
        let labels = Labels::named(variety);
        (labels.ways(size) > 0).then(|| Space {
            count: space::instance_count(size.into()),
            description: format!(
                "every board and cursor with {}, under one {variety} labelling each",
                self.describe_size(size)
            ),
            nth: Box::new(move |number| {
                let labels = labels.draw(size, &mut Random::seed_from_u64(number));
                input_of(space::nth_instance(size.into(), number).relabelled(&labels))
            }),
        })
    }

    fn hard_inputs(&self, shape: &Shape) -> Vec<Input> {
        let labels = Labels::named(&shape.variety);
        let mut random = Random::seed_from_u64(0);
        let mut seen = HashSet::new();
        let mut boards: Vec<Instance> = recorded().boards().map(|(_, board)| board).collect();
        boards.retain(|board| {
            shape.sizes.contains(&board.pair_count()) && labels.ways(board.pair_count()) > 0 && seen.insert(*board)
        });
        boards.sort_by_key(Instance::pair_count);
        let relabelled = |board: Instance| {
            let mut drawn = labels.draw(board.pair_count(), &mut random);
            drawn.sort_unstable();
            input_of(board.relabelled(&drawn))
        };
        boards.into_iter().map(relabelled).collect()
    }

    fn shrink(&self, input: &Input, variety: &str) -> Vec<Input> {
        let instance = instance_of(input);
        let pairs = instance.board.pairs();
        let mut smaller = Vec::new();
        for removed in pairs.iter().filter(|_| pairs.len() > 1) {
            let rest: Pairs = pairs.iter().filter(|&pair| pair != removed).copied().collect();
            // Where the cursor is once that pair is cleared, the fault may still lie ahead.
            for cursor in [instance.cursor].into_iter().chain(removed.cells) {
                let without = Instance { board: Board::from_pairs(&rest), cursor };
                let mut labellings =
                    [without, without.relabelled(&[1, 2, 3, 4, 5]), without.relabelled(&[2, 3, 4, 5, 6])].into_iter();
                smaller.extend(labellings.find(|case| Labels::named(variety).allow(&case.board)));
            }
        }
        // A tie-break may hide the fault on a board and show it on the mirror image.
        (0..SYMMETRIES).flat_map(|symmetry| smaller.iter().map(move |case| input_of(case.turned(symmetry)))).collect()
    }

    fn picture(&self, input: &Input) -> Option<Picture> {
        Some(picture_of(&Game::new(&instance_of(input))))
    }

    fn explain(&self, input: &Input) -> Vec<Step> {
        let instance = instance_of(input);
        let mut game = Game::new(&instance);
        let step = |key: Key| {
            let label = game.label_at(game.cursor);
            game = game.after(key);
            let (action, matched) = match key {
                Key::Move(step) => (step.to_string(), None),
                Key::Enter => ("Enter".to_owned(), label.filter(|_| game.face_up.is_none())),
            };
            Step { action, picture: picture_of(&game), milestone: matched.map(|label| format!("pair {label}")) }
        };
        optimal_keys(&instance).into_iter().map(step).collect()
    }

    fn diagnose(
        &self,
        observations: &[Observation<'_>],
        ask: &mut dyn FnMut(&Input) -> Option<String>,
    ) -> Vec<Diagnosis> {
        diagnose::diagnose(observations, &mut |instance| ask(&input_of(instance))?.trim().parse().ok())
    }

    fn package_files(&self, inputs: &[Input]) -> Option<PackageFiles> {
        Some(package::files(&inputs.iter().map(instance_of).collect::<Vec<_>>()))
    }
}
