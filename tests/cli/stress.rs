use crate::languages::FUNCTIONS;
use crate::place::{Place, each, has, has_toolchain_for, source_of};

/// A right C program, but for what `slip` does to `keys` given the board `cells`.
pub fn with_slip(slip: &str) -> Place {
    let place = Place::new();
    let prelude = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nstatic int cells[18], cards;\n\
        static int note(int *to) { static int at; int got = scanf(\"%d\", to); cards += at < 16 && *to; cells[at++] = *to; return got; }\n";
    let wrapper = format!(
        "int main(void) {{ int unused; while (cards >= 0 && note(&unused) == 1 && !feof(stdin) && ftell(stdin) < 35); rewind(stdin); return solve(); }}\nint slipped(int keys) {{ {slip}; return keys; }}\n"
    );
    let right = source_of("examples/submissions/accepted/program.c").replace("int main(", "int solve(");
    place.write(
        "slip.c",
        format!(
            "{prelude}int slipped(int);\n#define printf(format, keys) printf(format, slipped(keys))\n{right}{wrapper}"
        ),
    );
    place
}

#[test]
fn a_counterexample_is_shrunk_diagnosed_and_ready_to_paste() {
    let cases = [
        ("nearer_card_first.rs", 1, "nearer-card-first", "solution(vec![vec!["),
        ("cheaper_way_round.js", 2, "cheaper-way-round", "solution([["),
        ("ctrl_needs_a_card.java", 1, "ctrl-needs-a-card", "new Solution().solution(new int[][] {{"),
    ];
    for (file, size, fault, call) in cases.into_iter().filter(|(file, ..)| has_toolchain_for(file)) {
        let place = Place::new();
        place
            .example(&format!("wrong_answer/{file}"), file)
            .judge(&format!("stress {file} --pairs 4-5 --time 60s --json found.json"))
            .exits(1)
            .says(call)
            .says("seed 72415");
        let report = place.json("found.json");
        let found = &report["counterexample"];
        assert_eq!(
            (&found["size"], &found["verdict"], &report["schema"]),
            (&size.into(), &"WA".into(), &1.into()),
            "{report}"
        );
        assert_eq!(each(&report["diagnosis"], "fault"), fault, "{report}");
        let result = place
            .write("found.txt", found["input"].as_str().unwrap())
            .judge(&format!("run {file} --input found.txt --json -"))
            .submission();
        assert_eq!(
            (&result["cases"][0]["expected"], &result["cases"][0]["actual"]),
            (&found["expected"], &found["actual"])
        );
    }
}

#[test]
fn smaller_sizes_are_searched_where_removing_a_pair_hides_the_fault() {
    let place =
        with_slip("keys += cards == 6 || cards == 2 && cells[5] && cells[10] && cells[16] == 3 && cells[17] == 1");
    let found = place.judge("stress slip.c --pairs 3 --time 60s --json -").exits(1).json()["counterexample"].take();
    assert_eq!(
        (&found["input"], &found["found_at_size"]),
        (&"0 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 0\n3 1\n".into(), &3.into())
    );
}

#[test]
fn crashes_and_time_outs_count_even_past_the_end_of_the_search() {
    for (slip, verdict) in [("abort()", "RE"), ("sleep(30)", "TLE")] {
        assert_eq!(
            with_slip(slip).judge("stress slip.c --time 100ms --time-limit 200ms --json -").exits(1).json()["counterexample"]
                ["verdict"],
            verdict
        );
    }
    if has("python3") {
        let place = Place::new();
        place.write("loops.py", "import time\ndef solution(board, r, c):\n    while time.process_time() < 30: pass\n");
        place
            .judge("stress loops.py --time 100ms --time-limit 300ms")
            .exits(1)
            .says("TLE Time Limit Exceeded on 1 pair");
    }
}

#[test]
fn an_exhaustive_search_says_exactly_what_it_covered() {
    let place = with_slip("");
    let ran = place.judge("stress slip.c --exhaustive --pairs 1").exits(0).says("No counterexample among 1,920 cases");
    ran.says("Complete: every board and cursor with 1 pair").says("Nothing is known about any other input.");
    place
        .judge("stress slip.c --exhaustive --pairs 2 --time 200ms")
        .exits(0)
        .says("Incomplete")
        .says("of 87,360 cases");
    place.judge("stress slip.c --time 200ms").exits(0).says("does not show that the submission is right");
}

#[test]
fn shards_of_an_exhaustive_search_share_it_out() {
    let place = with_slip("keys += cells[0] && cells[15] && cells[16] == 2 && cells[17] == 2");
    let shards = [1, 2, 3]
        .map(|shard| place.judge(&format!("stress slip.c --exhaustive --pairs 1 --shard {shard}/3 --json -")).json());
    let clean: Vec<_> =
        shards.iter().filter(|report| report["counterexample"].is_null()).map(|report| &report["tried"]).collect();
    assert_eq!(clean, [640, 640]);
}

#[test]
fn a_right_solution_with_global_state_has_no_counterexample_in_any_language() {
    let wrappers: [&str; FUNCTIONS.len()] = [
        "calls = 0\ndef solution(board, r, c):\n    global calls\n    calls += 1\n    return right(board, r, c) + calls - 1\n",
        "int calls;\nint solution(std::vector<std::vector<int>> board, int r, int c) { return right_(board, r, c) + calls++; }\n",
        "class Solution { static int calls; public int solution(int[][] board, int r, int c) { return new Right().right(board, r, c) + calls++; } }\n",
        "globalThis.calls ??= 0;\nfunction solution(board, r, c) { return right(board, r, c) + calls++; }\n",
        "var calls = 0\nclass Solution { fun solution(board: Array<IntArray>, r: Int, c: Int): Int = Right().right(board, r, c) + calls++ }\n",
        "var calls = 0\nfunc solution(_ board: [[Int]], _ r: Int, _ c: Int) -> Int { calls += 1; return right(board, r, c) + calls - 1 }\n",
        "static mut CALLS: i32 = 0;\nfn solution(board: Vec<Vec<i32>>, r: i32, c: i32) -> i32 { unsafe { CALLS += 1; right(board, r, c) + CALLS - 1 } }\n",
    ];
    let place = Place::new();
    for (file, wrapper) in FUNCTIONS.into_iter().zip(wrappers).filter(|(file, _)| has_toolchain_for(file)) {
        let name = if file.ends_with(".cpp") { "right_(" } else { "right(" };
        let right = source_of(&format!("examples/submissions/accepted/{file}"))
            .replace("solution(", name)
            .replace("class Solution", "class Right");
        let report = place
            .write(file, format!("{right}\n{wrapper}"))
            .judge(&format!("stress {file} --exhaustive --pairs 1 --shard 1/4 --json -"))
            .exits(0)
            .json();
        assert_eq!(
            (&report["tried"], &report["warm"], &report["counterexample"]),
            (&480.into(), &true.into(), &().into()),
            "{file}"
        );
    }
}

#[test]
fn a_failure_seen_only_in_a_warm_worker_is_not_reported() {
    if has("python3") {
        let place = Place::new();
        let right = source_of("examples/submissions/accepted/solution.py").replace("solution(", "right(");
        place.write("shy.py", format!("{right}\nimport os\ndef solution(board, r, c):\n    return right(board, r, c) + ('JUDGE_WARM' in os.environ)\n"));
        let report = place.judge("stress shy.py --exhaustive --pairs 1 --shard 1/96 --json -").exits(0).json();
        assert_eq!((&report["tried"], &report["warm"]), (&20.into(), &false.into()));
    }
}

/// What a search of one pair finds when the right answer is printed in this format.
fn counterexample_with_checker(place: &Place, format: &str, checker: &str) -> serde_json::Value {
    let right = source_of("examples/submissions/accepted/program.c");
    assert!(right.contains("printf(\"%d\\n\""));
    place.write("prints.c", right.replace("printf(\"%d\\n\"", &format!("printf(\"{format}\"")));
    place.write("judge.yaml", format!("checker: {checker}"));
    place.judge("stress prints.c --exhaustive --pairs 1 --shard 1/48 --json -").json()["counterexample"].take()
}

#[test]
fn the_configured_checker_decides_what_is_a_counterexample() {
    let place = Place::new();
    assert_eq!(counterexample_with_checker(&place, "%d.0", "tokens")["verdict"], "WA");
    assert!(counterexample_with_checker(&place, "%d.0", "float:1e-6").is_null());
    assert!(counterexample_with_checker(&place, " %d", "tokens").is_null());
    assert_eq!(counterexample_with_checker(&place, " %d", "exact")["verdict"], "WA");

    let same_parity = format!("testlib:{}", place.fixture("checkers/testlib_same_parity.c"));
    assert!(counterexample_with_checker(&place, "1%d", &same_parity).is_null());
    let found = counterexample_with_checker(&place, "%d1", &same_parity);
    assert!(found["message"].as_str().unwrap().contains("the parity differs"), "{found}");
}

#[test]
fn a_checker_that_fails_gives_no_counterexample() {
    let place = with_slip("");
    place.script("gives-up", "exit 3").write("judge.yaml", "checker: testlib:gives-up");
    let ran = place.judge("stress slip.c --time 10s --save").exits(3).warns("the checker failed");
    assert!(!ran.out.contains("WA"), "{}", ran.out);
    assert_eq!(place.read("judge.yaml"), "checker: testlib:gives-up");
}

#[test]
fn save_adds_the_board_and_disturbs_nothing_else() {
    let layouts = [
        source_of("judge.yaml"),
        "# mine\r\ngroups:\r\n- {name: s, source: samples} # first\r\n\r\n# the end\r\nseed: 3\r\n".to_owned(),
        "groups: [ # a ] b\n  {name: s, source: samples}, # c\n]".to_owned(),
        "groups:\n  - name: regression\n    boards: ['2200/0000/0000/0000 @0,0'] # old\n    points: 5\n".to_owned(),
        "# only limits\nlimits: {time: 1s}".to_owned(),
    ];
    let place = Place::new();
    place.script("zero", "echo 0");
    for layout in layouts {
        place.write("judge.yaml", &layout);
        for labels in ["dense", "gapped", "gapped"] {
            place
                .judge(&format!("stress zero --save --labels {labels}"))
                .exits(1)
                .warns("saved in the group `regression`");
        }
        let saved = place.read("judge.yaml");
        let mut rest = saved.chars();
        assert!(layout.chars().all(|old| rest.any(|new| new == old)), "{saved}");
        assert_eq!(saved.matches('@').count(), layout.matches('@').count() + 2, "{saved}");
    }
    place.write("judge.yaml", "groups:\n  - {name: s, source: samples}\n");
    let found = place.judge("stress zero --save --json -").json()["counterexample"]["input"].take();
    place.judge("gen").exits(0);
    assert_eq!(found, place.read("cases/regression/01.in"));
}

#[test]
fn a_checker_that_fails_on_a_smaller_board_does_not_cost_the_counterexample() {
    let place = Place::new();
    // It rejects every output, and gives up on a board with one pair, whose answer is under 10.
    place.script("checker", "read keys < \"$3\"; [ \"$keys\" -ge 10 ] && exit 1; exit 3").script("zero", "echo 0");
    place.write("judge.yaml", "checker: testlib:checker");
    let report = place.judge("stress zero --pairs 6 --json -").exits(3).warns("the checker failed").json();
    assert_eq!(report["counterexample"]["actual"], "0");
}

#[test]
fn a_full_score_that_fails_a_saved_case_is_explained_in_every_report() {
    let place = Place::new();
    place.write("judge.yaml", "groups: [{name: a, boards: ['1100/0000/0000/0000 @0,0'], points: 100}]");
    place.script("class/three", "echo 3").judge("stress class/three --save").exits(1);
    place.judge("gen").exits(0);

    let reason = "fails only in `regression`, which has no points";
    let run = |arguments: &str| place.judge(&format!("run class --no-diagnosis {arguments}")).exits(1);
    run("--csv r.csv --junit r.xml --html r.html").says("score 100/100").says(reason);
    for file in ["r.csv", "r.xml", "r.html"] {
        assert!(place.read(file).contains(reason), "{file}");
    }
    place.script("class/zero", "echo 0");
    assert_eq!(run("").out.matches(reason).count(), 1);
}
