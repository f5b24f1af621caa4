use crate::place::{Place, Ran};
use std::io::Write;
use std::process::Stdio;

const SAMPLE: &str = "1 0 0 3\n2 0 0 0\n0 0 0 2\n3 0 1 0\n1 0\n";

fn solve(bytes: impl AsRef<[u8]>) -> Ran {
    Place::new().write("case.txt", bytes).judge("solve case.txt")
}

#[test]
fn reads_a_case_however_it_is_typed() {
    let forms = [
        SAMPLE.to_owned(),
        SAMPLE.replace('\n', " "),
        SAMPLE.replace(' ', ","),
        SAMPLE.replace(' ', "\t"),
        SAMPLE.replace(' ', "\u{a0}"),
        SAMPLE.replace('\n', "\r\n\r\n"),
        format!("\u{feff}{SAMPLE}"),
        "[[1,0,0,3],[2,0,0,0],[0,0,0,2],[3,0,1,0]], 1, 0".to_owned(),
        "{{1, 0, 0, 3},\n {2, 0, 0, 0},\n {0, 0, 0, 2},\n {3, 0, 1, 0}}, 1, 0".to_owned(),
        "1003/2000/0002/3010 @1,0".to_owned(),
    ];
    for form in forms {
        assert_eq!(solve(&form).exits(0).out, "14\n", "{form:?}");
    }
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(solve(format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(order).collect::<Vec<u8>>()).out, "14\n");
    }
}

#[test]
fn reads_standard_input_or_the_argument_itself() {
    let place = Place::new();
    let mut child = place.command("solve").stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(SAMPLE.as_bytes()).unwrap();
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).out, "14\n");
    assert_eq!(place.judge("solve '1234/0156/6420/5300 @2,3'").out, "33\n");
    assert_eq!(place.judge("solve 'solution([[1,0,0,3],[2,0,0,0],[0,0,0,2],[3,0,1,0]], 1, 0)'").out, "14\n");
}

#[test]
fn an_impossible_board_is_refused_at_its_cause() {
    let cases = [
        ("1 0 0 3\n2 0 0 0\n0 0 0 0\n3 0 1 0\n1 0", "line 2, column 1: label 2 appears once"),
        ("1 0 0 3\n2 0 0 0\n0 0 0 2\n3 0 1 1\n1 0", "line 4, column 7: label 1 appears 3 times"),
        ("7 0 0 3\n2 0 0 0\n0 0 0 2\n3 0 7 0\n1 0", "line 1, column 1: 7 is not a card"),
        ("0000/0000/0000/0000 @0,0", "the board has no cards"),
        ("1 0 0 3\n2 0 0 0\n0 0 0 2\n3 0 1 0\n1 4", "line 5, column 3: the cursor is off the board"),
        ("1 0 0 3\n2 0 0 0\n0 0 0 2\n3 0 1 0\n-1 0", "found `-1`"),
        ("1 0 0 3\n2 0 0 0\n0 0 0 2\n3 0 1 0\n", "too few numbers: found 16"),
        ("1 0 0 3\n2 0 0 0\n0 0 0 2\n3 0 1 0\n1 0\n14", "line 6, column 1: too many numbers"),
        ("1 0 0 3 2\n0 0 0\n0 0 0 2\n3 0 1 0\n1 0", "too many numbers in row 1"),
        ("", "too few numbers: found 0"),
    ];
    for (text, cause) in cases {
        assert_eq!(solve(text).refuses(cause).warns("case.txt").out, "");
    }
    solve("1 0 0 3\n2 \x1b[2J").refuses("2 │ 2 \\x1b[2J");
}

#[test]
fn explains_an_optimal_play() {
    insta::assert_snapshot!(Place::new().judge("solve --explain '0022/0000/1000/0001 @3,0'").exits(0).out);
}

#[test]
fn the_configuration_says_which_problem_is_solved() {
    let place = Place::new();
    place.write("case.txt", SAMPLE).write("cards.yaml", "problem: card-pairs").write("any.yaml", "problem: any");
    assert_eq!(place.judge("solve case.txt --config cards.yaml").exits(0).out, "14\n");
    place.judge("solve case.txt --config any.yaml").refuses("problem: any");
    place.judge("solve case.txt --config absent.yaml").refuses("absent.yaml: cannot read it");
}

#[test]
fn beside_a_configuration_for_any_problem_only_a_board_is_solved() {
    let place = Place::new();
    place.write("judge.yaml", "problem: any").write("board.txt", SAMPLE).write("sum.txt", "1 2");
    assert_eq!(place.judge("solve board.txt").exits(0).out, "14\n");
    place.judge("solve sum.txt").refuses("too few numbers").warns("problem: any");
}
