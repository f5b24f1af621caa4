//! Times `judge` beside its floors and beside other judges, turn by turn, and prints the ratios.
//!
//! `cargo bench --bench peers -- spawn gen` runs those parts alone. Rows that need another judge are
//! left out if it is not on the search path.

mod bench;
mod declared;
mod examples;
mod mixed_class;
mod packages;
mod page;
mod quick_cases;
mod students;

use bench::{Bench, Usage, example, in_turns, is_installed, row};
use std::fs::File;
use std::io::Write;
use std::process::Stdio;
use std::time::Instant;

type Part = fn(&Bench);

const PARTS: [(&str, Part); 13] = [
    ("spawn", spawn),
    ("gen", generate),
    ("runtimes", runtimes),
    ("stress", stress),
    ("quick-cases", quick_cases::all),
    ("mixed-class", mixed_class::own_share),
    ("class", class),
    ("page", page::open),
    ("package", packages::check),
    ("functions", declared::functions),
    ("declared-gen", declared::generate),
    ("mining", examples::mine),
    ("diagnosis", examples::diagnose),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in
        PARTS.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        println!("\n{name}");
        part(&Bench::new());
    }
}

/// The standard library starts these with `posix_spawn`.
fn bare_loop(bench: &Bench, command: &str, times: usize, input: &str) -> Usage {
    let start = Instant::now();
    for _ in 0..times {
        let input = File::open(bench.path(input)).expect("the input was written");
        let output =
            bench.command(command).env_clear().stdin(input).stdout(Stdio::piped()).stderr(Stdio::inherit()).output();
        assert!(output.expect("it starts").status.success());
    }
    Usage::of_time(start.elapsed().as_secs_f64())
}

fn sum_cases(bench: &Bench, folder: &str, count: usize) {
    for number in 0..count {
        bench.write(&format!("{folder}/{number}.in"), &format!("{number} 1\n"));
        bench.write(&format!("{folder}/{number}.out"), &format!("{}\n", number + 1));
    }
}

fn spawn(bench: &Bench) {
    bench.write("sum.c", "#include <stdio.h>\nint main() { int a, b; return scanf(\"%d %d\", &a, &b) != 2 || !printf(\"%d\\n\", a + b); }\n");
    bench.run("cc -O2 -o sum sum.c");
    sum_cases(bench, "test", 2000);
    sum_cases(bench, "many", 20_000);
    let judge = |options: &str| bench.run(&format!("judge run ./sum --sandbox strict {options}"));
    let [floor, one, two] = in_turns(
        9,
        [&|| bare_loop(bench, "./sum", 2000, "test/0.in"), &|| judge("--cases test --jobs 1"), &|| {
            judge("--cases test --jobs 2")
        }],
    );
    row("2,000 bare spawns", floor, "");
    row("judge, one job", one, &format!("{:.2}x the floor (target: at most 1.6)", one.seconds / floor.seconds));
    row("judge, two jobs", two, &format!("{:.2}x as fast as one (target: at least 1.7)", one.seconds / two.seconds));
    let many = judge("--cases many --jobs 1");
    row("judge, 20,000 cases", many, &format!("{:.1}x the time of 2,000", many.seconds / one.seconds));
    if is_installed("oj") {
        let [oj, one] = in_turns(3, [&|| bench.run("oj test -c ./sum -d test"), &|| judge("--cases test --jobs 1")]);
        row("oj test", oj, &format!("{:.1}x judge (target: at least 8)", oj.seconds / one.seconds));
    }
}

fn build_generator(bench: &Bench) {
    bench.write("generator.c", include_str!("generator.c"));
    bench.run("cc -O2 -o generator generator.c");
    bench.run(&format!("cc -O2 -o reference {}", example("program.c")));
}

fn generate(bench: &Bench) {
    let judge = |count: usize| {
        bench.remove("cases");
        bench.run(&format!("judge gen --count {count}"))
    };
    let [few] = in_turns(9, [&|| judge(500)]);
    row("judge gen, 500 cases", few, "");
    if is_installed("oj") {
        build_generator(bench);
        let oj = |command: &str| bench.run(&format!("oj {command}"));
        let [few, inputs, answers] = in_turns(
            7,
            [
                &|| judge(500),
                &|| {
                    bench.remove("test");
                    oj("generate-input ./generator 500")
                },
                &|| oj("generate-output -c ./reference"),
            ],
        );
        row("oj generate-input", inputs, &format!("{:.0}x judge (target: at least 30)", inputs.seconds / few.seconds));
        row(
            "oj generate-output",
            answers,
            &format!("{:.0}x judge, with the inputs", (inputs.seconds + answers.seconds) / few.seconds),
        );
    }
    let [some, many] = in_turns(3, [&|| judge(10_000), &|| judge(100_000)]);
    row("judge gen, 10,000 cases", some, "");
    row(
        "judge gen, 100,000 cases",
        many,
        &format!("{:.1}x the time, {:.1}x the memory", many.seconds / some.seconds, many.mebibytes / some.mebibytes),
    );
    bench.remove("cases");
    row("judge gen, the default suite", bench.run("judge gen"), "(target: about 20 s on two cores)");
}

/// The cost of a case is the difference between a long run and a short one, so that building is left out.
fn runtimes(bench: &Bench) {
    const CASES: usize = 60;
    for (folder, count) in [("one", 1), ("more", CASES + 1)] {
        for number in 0..count {
            bench.write(&format!("{folder}/{number}.in"), "1100/0000/0000/0000 @0,0");
            bench.write(&format!("{folder}/{number}.out"), "3");
        }
    }
    bench.write("Empty.java", "class Empty { public static void main(String[] arguments) {} }");
    bench.write("empty", "");
    bench.run("javac Empty.java");
    // Past any version manager's shim, which would flatter the judge.
    let python = bench.output("python3 -c 'import sys; print(sys.executable)'");
    let node = bench.output("node -p process.execPath");
    let java = "class Solution { public int solution(int[][] board, int r, int c) { return 3; } }\n";
    let languages = [
        ("three.py", "def solution(board, r, c):\n    return 3\n", format!("{python} empty")),
        ("three.js", "function solution(board, r, c) { return 3; }\n", format!("{node} empty")),
        ("Three.java", java, "java Empty".to_owned()),
        // The judge's collector, with which JDK 17 starts more slowly.
        ("SerialGC.java", java, "java -XX:+UseSerialGC Empty".to_owned()),
    ];
    for (file, source, bare) in languages {
        bench.write(file, source);
        let judge = |folder: &str| bench.run(&format!("judge run {file} --fresh --jobs 1 --cases {folder}"));
        let [floor, short, long] =
            in_turns(9, [&|| bare_loop(bench, &bare, CASES, "empty"), &|| judge("one"), &|| judge("more")]);
        let (start, case) = (floor.seconds / CASES as f64, (long.seconds - short.seconds) / CASES as f64);
        println!(
            "  {file:<30} {:>6.1} ms a case, {:.2}x the bare start of {:.1} ms (target: at most 1.2)",
            case * 1e3,
            case / start,
            start * 1e3
        );
    }
}

fn stress(bench: &Bench) {
    build_generator(bench);
    bench.run(&format!("c++ -std=c++20 -O2 -o program {}", example("program.cpp")));
    bench.write("Main.java", include_str!("Main.java"));
    bench.run(&format!("javac -d . Main.java {}", example("Solution.java")));
    let python = bench.output("python3 -c 'import sys; print(sys.executable)'");
    let languages = [
        ("solution.cpp", "./program".to_owned()),
        ("solution.py", format!("{python} {}", example("program.py"))),
        ("Solution.java", "java Main".to_owned()),
    ];
    for (file, command) in languages {
        let report = bench.output(&format!("judge stress {} --pairs 1-3 --time 10s --json -", example(file)));
        let report: serde_json::Value = serde_json::from_str(&report).expect("the report is JSON");
        let rate = 1e3 * report["tried"].as_f64().expect("a count") / report["elapsed_ms"].as_f64().expect("a time");
        let against_oj = is_installed("oj").then(|| {
            // oj stops only once it has found a failure, and these solutions have none.
            bench.remove("count");
            bench.remove("test");
            let hunt = format!(
                "oj generate-input --hack-actual '{command}' --hack-expected ./reference './generator 3 count' 1"
            );
            let oj = bench.run(&format!("sh -c \"timeout 10 {hunt}; test $? = 124\""));
            let tried = std::fs::metadata(bench.path("count")).expect("the generator counts its runs").len();
            let oj_rate = tried as f64 / oj.seconds;
            format!(", {:.0}x oj's {oj_rate:.0} (target: at least 10)", rate / oj_rate)
        });
        println!("  {file:<30} {rate:>6.0} cases a second{}", against_oj.unwrap_or_default());
    }
}

fn class(bench: &Bench) {
    bench.run(&format!("cc -O2 -o program {}", example("program.c")));
    bench.run("judge gen --count 100 --pairs 1-3");
    for (class, student) in [100, 1000].into_iter().flat_map(|class| (0..class).map(move |student| (class, student))) {
        bench.write(&format!("class{class}/{student}/README.md"), "");
        // With a number at its end, no copy is judged for another.
        let copy = bench.path(&format!("class{class}/{student}/program"));
        let appended =
            std::fs::copy(bench.path("program"), &copy).and_then(|_| File::options().append(true).open(&copy));
        appended.and_then(|mut file| write!(file, "{student}")).expect("the copy is made");
    }
    let grade = |students: usize| {
        bench.run(&format!(
            "judge run class{students} --cases cases --json r.json --csv r.csv --junit r.xml --html r.html"
        ))
    };
    let [few, many] = in_turns(3, [&|| grade(100), &|| grade(1000)]);
    row("100 submissions", few, "");
    row(
        "1,000 submissions",
        many,
        &format!(
            "{:.1}x the time, {:.1}x the memory (target: at most 11)",
            many.seconds / few.seconds,
            many.mebibytes / few.mebibytes
        ),
    );
}
