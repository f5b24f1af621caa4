//! A class in one language on quick cases, where compiling and starting are nearly everything.

use crate::bench::{Bench, Usage, is_installed, row};
use crate::students::{CPP, JAVA, JAVASCRIPT, KOTLIN, Language, PYTHON};
use std::fs::File;
use std::process::Stdio;
use std::time::Instant;

const CASES: usize = 60;
/// The other judges share nothing between submissions, so they judge one in so many, and their time is multiplied.
const PEERS_SAMPLE: usize = 5;
const PROBLEM: &str = "  inputs: { n: 1..100, gap: 0..50, heights: { length: n, each: -100..100 } }\n";

struct Contest {
    language: &'static Language,
    students: usize,
    target: f64,
    /// The usual commands. `HERE` stands for the student's folder.
    compile: Option<&'static str>,
    run: String,
    /// DMOJ 4.1 has none for node.
    dmoj_executor: Option<&'static str>,
}

pub fn all(bench: &Bench) {
    // Past any version manager's shim, which would flatter the judge.
    let python = bench.output("python3 -c 'import sys; print(sys.executable)'");
    let node = bench.output("node -p process.execPath");
    let contest = |language, students, target, compile, run: &str, dmoj_executor| Contest {
        language,
        students,
        target,
        compile,
        run: run.to_owned(),
        dmoj_executor,
    };
    let contests = [
        contest(&PYTHON, 30, 3.0, None, &format!("{python} -I -S HERE/main.py"), Some("PY3")),
        contest(&JAVA, 30, 5.0, Some("javac HERE/Main.java"), "java -cp HERE Main", Some("JAVA")),
        contest(&JAVASCRIPT, 30, 4.0, None, &format!("{node} HERE/main.js"), None),
        contest(&CPP, 30, 2.5, Some("c++ -std=c++20 -O2 -o HERE/main HERE/main.cpp"), "HERE/main", Some("CPP20")),
        contest(
            &KOTLIN,
            10,
            5.0,
            Some("kotlinc HERE/Main.kt -include-runtime -d HERE/main.jar"),
            "java -jar HERE/main.jar",
            Some("KOTLIN"),
        ),
    ];

    make_problems(bench);
    let wanted = std::env::var("LANGUAGES").ok();
    for contest in contests {
        let Language { name, needs, .. } = contest.language;
        if is_installed(needs) && wanted.as_ref().is_none_or(|wanted| wanted.split(',').any(|word| word == *name)) {
            contest.hold(bench);
        }
    }
}

fn make_problems(bench: &Bench) {
    let function = ("function", "function: int solution(int[] heights, long gap)", PYTHON.function(0));
    let program = ("program", r#"stdin: "n gap\nheights""#, PYTHON.program(0));
    for (folder, style, reference) in [function, program] {
        bench.write(&format!("{folder}/reference.py"), &reference);
        let config = format!(
            "problem:\n  {style}\n  reference: reference.py\n{PROBLEM}limits: {{ time: 2s, memory: 256MiB }}\n\
             groups: [{{ name: all, source: random, count: {CASES} }}]\n"
        );
        bench.write(&format!("{folder}/judge.yaml"), &config);
        bench.run(&format!("judge gen --config {folder}/judge.yaml"));
    }
    bench.run("judge export dmoj --config program/judge.yaml --out dmoj/calm");
}

impl Contest {
    fn hold(&self, bench: &Bench) {
        ["functions", "programs", "plain"].into_iter().for_each(|class| bench.remove(class));
        for student in 0..self.students {
            self.language.hand_in(bench, "functions", student, &self.language.function(student));
            self.language.hand_in(bench, "programs", student, &self.language.program(student));
            self.language.hand_in(bench, "plain", student, &self.language.program(student));
        }
        let judge = |options: &str| {
            bench.remove("cache/card-judge");
            bench.run(&format!("judge run --jobs 1 {options}"))
        };

        // The baseline comes in the middle, so that a slow spell of the machine falls on both.
        let functions = judge("functions --config function/judge.yaml");
        let programs = judge("programs --config program/judge.yaml");
        let baseline = self.timed(self.students, |student| self.run_plainly(bench, student));
        let functions_on_cases = judge("functions --config function/judge.yaml --cases function/cases/all");
        let programs_on_cases = judge("programs --cases program/cases/all --time-limit 2s --memory-limit 256MiB");

        println!("  {}, {} submissions", self.language.name, self.students);
        row("the baseline", baseline, "");
        let show = |name: &str, usage: Usage, target: String| {
            row(name, usage, &format!("{:.2}x as fast as the baseline{target}", baseline.seconds / usage.seconds));
        };
        for (name, usage) in [
            ("judge, functions", functions),
            ("judge, functions, --cases", functions_on_cases),
            ("judge, programs", programs),
            ("judge, programs, --cases", programs_on_cases),
        ] {
            show(name, usage, format!(" (target: at least {})", self.target));
        }

        let sample = self.students / PEERS_SAMPLE;
        if is_installed("oj") {
            show("oj test", self.timed(sample, |student| self.run_oj(bench, student)), String::new());
        }
        if let Some(usage) = self.dmoj_executor.and_then(|executor| self.time_dmoj(bench, executor, sample)) {
            show("DMOJ", usage, String::new());
        }
    }

    /// For the whole class, from so many of its students.
    fn timed(&self, students: usize, judge_one: impl Fn(usize)) -> Usage {
        let start = Instant::now();
        (0..students).for_each(judge_one);
        Usage::of_time(start.elapsed().as_secs_f64() * self.students as f64 / students as f64)
    }

    /// Returns the command that runs it.
    fn compile(&self, bench: &Bench, student: usize) -> String {
        let folder = format!("plain/{student}");
        if let Some(command) = self.compile {
            bench.run(&command.replace("HERE", &folder));
        }
        self.run.replace("HERE", &folder)
    }

    fn run_plainly(&self, bench: &Bench, student: usize) {
        let mut command = bench.command(&self.compile(bench, student));
        command.env_clear().stdout(Stdio::piped()).stderr(Stdio::inherit());
        for case in 1..=CASES {
            let input = File::open(bench.path(&format!("program/cases/all/{case:02}.in"))).expect("the case was made");
            assert!(command.stdin(input).output().expect("it starts").status.success());
        }
    }

    fn run_oj(&self, bench: &Bench, student: usize) {
        bench.run(&format!("oj test -c '{}' -d program/cases/all", self.compile(bench, student)));
    }

    /// Without the time that it takes to start. `DMOJ_CONFIG` names a file with its `runtime` section.
    fn time_dmoj(&self, bench: &Bench, executor: &str, students: usize) -> Option<Usage> {
        let runtimes = std::fs::read_to_string(std::env::var_os("DMOJ_CONFIG")?).expect("DMOJ_CONFIG names a file");
        bench
            .write("dmoj.yml", &format!("{runtimes}\nproblem_storage_globs: ['{}/*']\n", bench.path("dmoj").display()));
        let session = |students: usize| {
            let submit =
                |student| format!("submit -ml 262144 calm {executor} plain/{student}/{}\n", self.language.file);
            bench.write("dmoj-commands", &(0..students).map(submit).collect::<String>());
            let start = Instant::now();
            let log = bench.output(&format!(
                "sh -c 'HOME=. dmoj-cli -c dmoj.yml --no-ansi --skip-self-test -e {executor} <dmoj-commands 2>&1'"
            ));
            (start.elapsed().as_secs_f64(), log.matches(" AC ").count())
        };

        let ((idle, _), (busy, accepted)) = (session(0), session(students));
        if accepted != students * CASES {
            println!("  DMOJ accepted {accepted} of {} cases, so it is left out", students * CASES);
            return None;
        }
        Some(Usage::of_time((busy - idle) * self.students as f64 / students as f64))
    }
}
