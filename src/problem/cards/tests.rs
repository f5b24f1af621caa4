//! The solvers against each other, and the faults against what is known of published solutions.

use super::board::{Instance, MOST_PAIRS};
use super::faults::{Trial, library};
use super::generate::{Labels, random_instance};
use super::lanes::{Native, Portable};
use super::mine::{Witnesses, recorded};
use super::rules::{Direction, Game, Key, Move, optimal_keys};
use super::table::{Tables, by_the_rules};
use super::{CardPairs, parse, solver};
use crate::model::work::map_in_parallel;
use crate::model::{Problem, Random};
use proptest::prelude::*;
use rand::SeedableRng;
use std::collections::HashMap;

fn any_instance() -> impl Strategy<Value = Instance> {
    (1..=MOST_PAIRS as u8, any::<u64>())
        .prop_map(|(pairs, seed)| random_instance(pairs, Labels::Sparse, &mut Random::seed_from_u64(seed)))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_explained_keys_clear_the_board_and_number_the_answer(instance in any_instance()) {
        let keys = || Move::all().map(|step| (step.to_string(), Key::Move(step))).chain([("Enter".to_owned(), Key::Enter)]);
        let steps = CardPairs.explain(&CardPairs.read(&instance.to_string()).unwrap());
        let pressed = steps.iter().map(|step| keys().find(|(name, _)| *name == step.action).unwrap().1);
        prop_assert!(pressed.fold(Game::new(&instance), Game::after).is_cleared());
        prop_assert_eq!(steps.len(), usize::from(instance.answer()));
    }

    #[test]
    fn the_portable_solver_equals_the_vector_one(instance in any_instance()) {
        let (pairs, mut keys) = (instance.board.pairs(), solver::unsolved());
        solver::solve::<Portable>(&pairs, &pairs.masks(), 1, &mut keys, solver::spread);
        prop_assert_eq!(keys[usize::from(pairs.all())], solver::answers(&pairs));
    }

    #[test]
    fn both_written_forms_read_back(instance in any_instance()) {
        prop_assert_eq!(parse(&instance.five_lines()), Ok(instance));
        prop_assert_eq!(parse(&instance.to_string()), Ok(instance));
    }

    #[test]
    fn any_text_is_read_or_refused_at_a_place_in_it(text in "([0-7０-９]{1,4}[ ,/@\n\\[\\]가]){0,20}") {
        if let Err(flaw) = parse(&text) {
            prop_assert!(flaw.in_file("typed", &text).message.starts_with("typed, line "));
        }
    }

    #[test]
    fn shrinking_gives_valid_boards_a_pair_smaller(instance in any_instance(), variety in prop::sample::select(&Labels::NAMES[..])) {
        for smaller in CardPairs.shrink(&CardPairs.read(&instance.to_string()).unwrap(), variety) {
            prop_assert!(CardPairs.read(&smaller.text).unwrap().size + 1 == instance.pair_count() && CardPairs.is_of_variety(&smaller, variety));
        }
    }
}

#[test]
fn the_portable_table_equals_the_vector_one() {
    let (mut portable, mut native) = (Tables::new([&by_the_rules]), Tables::new([&by_the_rules]));
    for _ in 0..3 {
        assert!(
            portable.advance::<Portable, _>(1, |_, [rows]| rows.to_vec())
                == native.advance::<Native, _>(2, |_, [rows]| rows.to_vec())
        );
    }
}

#[test]
fn a_face_up_card_stops_ctrl_and_a_mismatch_turns_both_down() {
    let start = Game::new(&parse("0120/0000/0000/0120 @0,1").unwrap());
    let go = |direction, ctrl| Key::Move(Move { direction, ctrl });
    let after = |keys: &[Key]| keys.iter().copied().fold(start, Game::after);
    assert_eq!(after(&[Key::Enter, go(Direction::Right, false), go(Direction::Left, true)]).cursor, 1);
    assert_eq!(after(&[Key::Enter, go(Direction::Right, false), Key::Enter, go(Direction::Left, false)]), start);
    assert_eq!(optimal_keys(&parse("0120/0000/0000/0120 @0,1").unwrap()).len(), 7);
}

#[test]
fn the_library_reproduces_the_faults_of_published_solutions() {
    let known = [
        ("nearer-card-first", "0001/0000/0100/0000 @1,2", 6, Some(7)),
        ("cheaper-way-round", "0022/0000/1000/0001 @3,0", 9, Some(10)),
        ("nearer-card-first/luckiest-ties", "0000/3002/1310/0002 @1,3", 13, Some(14)),
        ("cheaper-way-round/luckiest-ties", "0000/3002/1310/0002 @1,3", 13, Some(14)),
        ("starts-under-cursor", "0020/1000/0000/2100 @3,0", 10, Some(11)),
        ("nearest-pair-next", "0020/1000/0000/2100 @3,0", 10, Some(11)),
        ("later-pairs-never-removed", "2030/2030/1001/0000 @0,2", 11, Some(12)),
        ("ctrl-stops-only-at-label-1", "1000/2000/1000/2000 @0,0", 8, Some(7)),
        ("ctrl-slides-over-visited", "2000/1100/0000/0200 @3,2", 10, Some(9)),
        ("ctrl-only-toward-target", "1002/0314/0034/0020 @3,2", 19, Some(20)),
        ("assumes-dense-labels", "0000/0004/0004/0000 @2,3", 3, None),
    ];
    for (name, board, right, given) in known {
        let trial = Trial::new(parse(board).unwrap());
        assert_eq!(trial.right, right, "{board}");
        assert!(
            library().iter().any(|fault| fault.name.starts_with(name) && fault.solver.answer(&trial) == given),
            "{name}"
        );
    }
}

#[test]
fn no_two_faults_behave_alike() {
    let mut random = Random::seed_from_u64(2);
    let drawn = (0..1500).map(|index| random_instance(1 + (index % 5) as u8, Labels::Sparse, &mut random));
    let trials: Vec<Trial> = recorded().boards().map(|(_, board)| board).chain(drawn).map(Trial::new).collect();
    let answers =
        map_in_parallel(library(), |fault| trials.iter().map(|trial| fault.solver.answer(trial)).collect::<Vec<_>>());
    let mut first_with = HashMap::new();
    let twins: Vec<_> = library()
        .iter()
        .zip(answers)
        .filter_map(|(fault, answers)| Some((first_with.insert(answers, &fault.name)?, &fault.name)))
        .collect();
    assert!(twins.is_empty() && library().len() >= 100, "{twins:#?}");
}

#[test]
fn a_false_or_missing_witness_is_a_flaw() {
    assert_eq!(recorded().flaws(), [""; 0]);
    let flaws = Witnesses::read("ctrl-unused\t1100/0000/0000/0000 @0,0\nno-such-fault\n").flaws();
    assert_eq!(flaws[..2], ["unreadable line: no-such-fault", "1100/0000/0000/0000 @0,0 does not show `ctrl-unused`"]);
    assert_eq!(flaws.len(), 2 + library().len() - 1);
}
