//! A whole week from each course site: 30 invented students, with work in every shape.

use crate::course::{Files, columns, course, file, python_that_scores, rows_of, utf16, zipped, zipped_in_cp949};
use crate::place::{Place, Ran, has};
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

const THE_COMMAND: &str = "run submissions.zip --roster roster.csv --column 'Week 7' --upload upload.csv \
                           --feedback feedback/ --html class.html --only 'double*' --csv grades.csv";
const IN_CP949: &str = "가상학생";
const DECOMPOSED: &str = "모의학생";

struct Student {
    first: String,
    last: String,
    id: usize,
    /// The files of each attempt.
    attempts: Vec<Files>,
    typed: Option<String>,
    score: Option<usize>,
}

impl Student {
    fn name(&self) -> String {
        format!("{} {}", self.first, self.last).trim().to_owned()
    }

    fn cell(&self) -> String {
        self.score.map(|score| score.to_string()).unwrap_or_default()
    }
}

/// As a file's name has it.
fn as_stored(name: &str) -> String {
    if name.contains(DECOMPOSED) { name.nfd().collect() } else { name.to_owned() }
}

fn work(number: usize, score: usize) -> Vec<Files> {
    let python = python_that_scores(score);
    let limit = score / 10;
    let with_helper = vec![
        file("double.py", "from twice import twice\nprint(twice(int(input())))\n"),
        file("twice.py", format!("def twice(n):\n    return 2 * n if n <= {limit} else 0\n")),
    ];
    let notebook = json!({"metadata": {}, "cells": [
        {"cell_type": "markdown", "source": "# My answer"},
        {"cell_type": "code", "source": ["! pip install nothing\n", "%load_ext nothing\n"]},
        {"cell_type": "code", "source": python},
    ]});
    vec![match number {
        1 => vec![file("work.zip", zipped(&[file("w/double.py", python), file("__MACOSX/w/._double.py", "\0")]))],
        2 => vec![file("double.py.txt", python)],
        3 => vec![file("Double.ipynb", notebook.to_string())],
        4 => with_helper,
        5 => vec![file("outer.zip", zipped(&[file("inner.zip", zipped(&with_helper))]))],
        6 => vec![
            file(
                "double.c",
                "#include <stdio.h>\n#include \"t.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", t(n)); }",
            ),
            file("t.h", "int t(int n);"),
            file("t.c", format!("int t(int n) {{ return n <= {limit} ? 2 * n : 0; }}")),
        ],
        7 => vec![file(
            "repo.zip",
            zipped(&[
                file("r/week7/double.py", python),
                file("r/week1/other.py", python_that_scores(100)),
                file("r/.git/HEAD", ""),
            ]),
        )],
        8 => return vec![vec![file("double.py", "print(")], vec![file("double.py", python)]],
        9 => vec![file("double.py", python), file("notes.pdf", "%PDF")],
        10 => vec![file("notes.pdf", "%PDF")],
        11 => vec![file("double.zip", "not an archive")],
        12 | 13 => return Vec::new(),
        14 => vec![file("과제.zip", zipped_in_cp949(&[file("double 과제.py", python)], "과제"))],
        19 => vec![file("double.txt", python)],
        _ => vec![file("double.py", python)],
    }]
}

fn students() -> Vec<Student> {
    let student = |number: usize| {
        let score = (1 + number * 7 % 10) * 10;
        let (first, last) = match number {
            15 => (String::new(), IN_CP949.to_owned()),
            16 => (String::new(), DECOMPOSED.to_owned()),
            17 | 18 => ("Same".to_owned(), "Name".to_owned()),
            _ => (
                "Sample".to_owned(),
                format!("Learner{}", char::from(b'a' + (number % 26) as u8).to_string().repeat(1 + number / 26)),
            ),
        };
        let typed =
            python_that_scores(score).replace('<', "&lt;").replace("    ", "&nbsp; &nbsp; ").replace('\n', "<br>");
        let score = (!(10..=12).contains(&number)).then_some(score);
        Student {
            first,
            last,
            id: 123_400 + number,
            attempts: work(number, score.unwrap_or(0)),
            typed: (number == 13).then_some(typed),
            score,
        }
    };
    (0..30).map(student).collect()
}

fn judge_week(mut files: Files, roster: impl AsRef<[u8]>) -> (Place, Ran) {
    files.extend([file("__MACOSX/._x.py", "\0"), file(".DS_Store", "\0")]);
    let place = course();
    place.write("submissions.zip", zipped_in_cp949(&files, IN_CP949)).write("roster.csv", roster);
    let ran = place.judge(THE_COMMAND).exits(1).says("30 students").warns("the upload has 27 scores");
    for unjudged in [
        r"Learnerh.*other.py .*does not match `double\*`",
        "Learnerk.*notes.pdf .*no source",
        "Learnerl.*as a ZIP archive",
    ] {
        assert!(regex::Regex::new(unjudged).unwrap().is_match(&ran.out), "no {unjudged} in:\n{}", ran.out);
    }
    assert!(!ran.err.contains("warning") && !ran.out.contains("judge-unpacked"), "{}{}", ran.err, ran.out);

    assert!(place.read("class.html").matches(r#"<td class="kind" title="double.py">"#).count() > 10);

    let pages = place.tree("feedback");
    assert_eq!(pages.keys().filter(|name| name.ends_with(".html")).count(), 30);
    for student in students() {
        let (_, page) = pages.iter().find(|(name, _)| name.contains(&student.id.to_string())).unwrap();
        let score = student.score.map_or("No score".to_owned(), |score| format!(">{score} of 100 points"));
        assert!(page.contains(&score) && page.contains(&student.last), "{page}");
        assert!(students().iter().all(|other| student.last.contains(&other.last) || !page.contains(&other.last)));
        assert!(place.read("class.html").contains(&student.last));
    }
    (place, ran)
}

#[test]
fn a_week_from_canvas_ends_with_each_score_in_its_row() {
    if !has("python3") || !has("cc") {
        return;
    }
    let mut files = Files::new();
    for student in students() {
        let late = if student.id % 4 == 0 { "_LATE" } else { "" };
        let start =
            format!("{}{late}_{}", as_stored(&format!("{}{}", student.last, student.first).to_lowercase()), student.id);
        for (attempt, sent) in student.attempts.iter().enumerate() {
            for (name, bytes) in sent {
                // The helper that the program imports has been sent before too.
                let name = if attempt > 0 || name == "twice.py" { name.replace('.', "-1.") } else { name.clone() };
                files.push(file(format!("{start}_{}_{name}", 7_890_000 + files.len()), bytes));
            }
        }
        files.extend(
            student
                .typed
                .map(|typed| file(format!("{start}_text.html"), format!("<h1>Week 7</h1><div><p>{typed}</p></div>"))),
        );
    }
    let sheet = |cell: fn(&Student) -> String| {
        let mut text = "Student,ID,SIS Login ID,Section,Week 6 (55),Week 7 (56),Current Score\n,,,,,Manual Posting,\n    Points Possible,,,,10.00,100.00,(read only)\n".to_owned();
        for student in students().iter().rev() {
            let name = format!("{}, {}", student.last, student.first);
            text += &format!("\"{}\",{},00{1},3-1,7.50,{},\n", name.trim_end_matches(", "), student.id, cell(student));
        }
        text
    };

    let (place, ran) = judge_week(files, sheet(|_| String::new()));
    assert_eq!(place.read("upload.csv"), sheet(Student::cell));
    ran.says("from Canvas").says("marked late; attempt 2 of 2");
}

#[test]
fn a_week_from_moodle_ends_with_each_score_in_its_row() {
    if !has("python3") || !has("cc") {
        return;
    }
    let mut files = Files::new();
    for student in students() {
        let start = format!("{}_{}_assignsubmission", as_stored(&student.name()), student.id);
        // As a folder of today, a folder of old, and no folder.
        let joint = ["/", "_/", "_"][student.id % 3];
        for (name, bytes) in student.attempts.last().into_iter().flatten() {
            files.push(file(format!("{start}_file{joint}{name}"), bytes));
        }
        let typed = student.typed.or((student.id % 10 == 9).then(|| "Sorry that it is late.".to_owned()));
        files.extend(
            typed.map(|typed| {
                file(format!("{start}_onlinetext/onlinetext.html"), format!("<body><p>{typed}</p></body>"))
            }),
        );
    }
    let sheet = |cell: fn(&Student) -> String| {
        let mut text =
            "\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Feedback comments\"\r\n".to_owned();
        for student in students().iter().rev() {
            text += &format!(
                "\"Participant {}\",\"{}\",Submitted,{},100.00,\"two\nlines\"\r\n",
                student.id,
                student.name(),
                cell(student)
            );
        }
        text
    };

    let (place, ran) = judge_week(files, sheet(|_| String::new()));
    assert_eq!(place.read("upload.csv"), sheet(Student::cell));
    ran.says("from Moodle").says("the typed text is no program");
}

#[test]
fn a_week_from_blackboard_ends_with_each_score_in_its_row() {
    if !has("python3") || !has("cc") {
        return;
    }
    let mut files = Files::new();
    for student in students() {
        let attempts = if student.typed.is_some() { vec![Vec::new()] } else { student.attempts.clone() };
        for (attempt, sent) in attempts.iter().enumerate() {
            let start = format!("Week_7_s_{}_attempt_2026-03-0{}-10-15-00", student.id, attempt + 1);
            let typed =
                student.typed.as_deref().unwrap_or("There is no student submission text data for this assignment.");
            let mut receipt = format!(
                "Name: {} (s_{})\r\n\r\nSubmission Field: \r\n{typed}\r\n\r\nComments: \r\n\r\nFiles:\r\n",
                as_stored(&student.name()),
                student.id
            );
            for (name, bytes) in sent {
                let stored = format!("{start}_{}", name.replace("twice.", "twice(1)."));
                receipt += &format!("\tOriginal filename: {name}\r\n\tFilename: {stored}\r\n\r\n");
                files.push(file(stored, bytes));
            }
            files.push(file(format!("{start}.txt"), receipt));
        }
    }
    let sheet = |cell: fn(&Student) -> String| {
        let mut text =
            "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Week 7 [Total Pts: 100 Score] |991\"\n".to_owned();
        for student in students().iter().rev() {
            text +=
                &format!("\"{}\"\t\"{}\"\t\"s_{}\"\t\"{}\"\n", student.last, student.first, student.id, cell(student));
        }
        utf16(&text)
    };

    let (place, ran) = judge_week(files, sheet(|_| String::new()));
    assert_eq!(std::fs::read(place.path("upload.csv")).unwrap(), sheet(Student::cell));
    ran.says("from Blackboard");
}

fn scores(place: &Place, arguments: &str) -> Vec<String> {
    columns(&place.judge(&format!("{arguments} --csv -")).out, &["student", "score_before_penalty", "score", "late"])
}

#[test]
fn the_attempt_that_counts_and_its_penalty_follow_the_recorded_times() {
    if !has("python3") {
        return;
    }
    let place = course();
    for (id, time, score) in [
        ("a", "01-10-00-00", 80),
        ("a", "01-12-00-00", 50),
        ("b", "01-09-00-00", 70),
        ("b", "03-12-00-01", 90),
        ("c", "01-12-00-01", 100),
    ] {
        place.write(&format!("week/HW_{id}_attempt_2026-03-{time}_d.py"), python_that_scores(score));
    }

    assert_eq!(scores(&place, "run week --json r.json"), ["a|80|80|", "b|90|90|", "c|100|100|"]);
    let late = "--due '2026-03-01 12:00' --late-penalty 10%/day";
    assert_eq!(scores(&place, &format!("report r.json {late}")), ["a|80|80|", "b|70|70|", "c|100|90|1 min late"]);
    let latest = ["a|50|50|", "b|90|63|2 d 1 min late", "c|100|90|1 min late"];
    assert_eq!(scores(&place, &format!("run week --resume r.json --json r.json --pick latest {late}")), latest);
    assert_eq!(scores(&place, "report r.json"), latest);
    place.judge("report r.json").says("90 → 63");
    assert_eq!(place.judge("report r.json --due 2026-02-28 --gradescope -").json()["score"], 90.0);
    place
        .write("other/HW_x_attempt_2026-03-04-10-00-00_d.py", "")
        .judge("run other --class --due 2026-03-04 --json other.json");
    place.judge("report r.json other.json").refuses("another --pick, --due or --late-penalty");
    place.judge("run week --late-penalty 10%/day").refuses("--late-penalty needs --due");
    place.judge("run week --due 03/01/2026").refuses("which is the day");
}

#[test]
fn a_time_that_the_site_did_not_record_is_never_used() {
    if !has("python3") {
        return;
    }
    let place = course();
    let right = python_that_scores(100);
    place.write("canvas.zip", zipped(&[file("a_101_501_d.py", &right), file("b_LATE_102_502_d.py", &right)]));
    place.write("moodle/A_1_assignsubmission_file/d.py", &right).write("moodle/B_2_assignsubmission_file/d.py", &right);
    let late = "--due 1975-01-01 --late-penalty 10%/day";

    place.judge(&format!("run canvas.zip {late} --json c.json")).warns("needs no time, so nothing is taken off for: b");
    assert_eq!(scores(&place, "report c.json"), ["a|100|100|", "b|100|100|marked late"]);
    assert_eq!(scores(&place, "report c.json --late-penalty 25%"), ["a|100|100|", "b|100|75|marked late"]);
    place.judge(&format!("run moodle {late} --json m.json")).warns("records no time for 2 students");
    assert_eq!(scores(&place, "report m.json"), ["A|100|100|", "B|100|100|"]);

    place.write("sheet.csv", "Identifier,Full name,Last modified (submission)\nParticipant 1,A,-\nParticipant 2,B,\"Thursday, 2 January 1975, 9:00 AM\"\n");
    assert_eq!(scores(&place, "report m.json --roster sheet.csv"), ["A|100|100|", "B|100|90|9 h 1 min late"]);
}

#[test]
fn a_students_bad_archive_or_link_costs_nobody_else() {
    if !has("python3") {
        return;
    }
    let place = course();
    let right = python_that_scores(100);
    let deep = (0..5).fold(zipped(&[file("d.py", &right)]), |inner, _| zipped(&[file("in.zip", inner)]));
    place.write("week/deep.zip", deep).write("week/out.zip", zipped(&[file("../../d.py", &right)]));
    place
        .write("week/rar.rar", "Rar!")
        .write("week/book.ipynb", "{")
        .write("week/good.zip", zipped(&[file("d.py", &right)]));
    place.write("week/README.md", "").write("week/link/notes.txt", "").write("week/huge.py", "#".repeat(2 << 20));
    std::os::unix::fs::symlink(place.path("cases/secret/2.out"), place.path("week/link/d.py")).unwrap();

    let ran = place.judge("run week --class --csv g.csv").says("README.md").warns("week/huge.py: it is too large");
    assert!(!ran.err.contains("judge-unpacked"), "{}", ran.err);
    let rows = columns(&place.read("g.csv"), &["student", "score", "note"]);
    let expected = ["book||", "deep||", "good|100|", "huge||", "link||", "out||", "rar||"];
    let causes =
        ["as a notebook", "nested too deeply", "", "too large", "is a link", "outside the archive", "only ZIP"];
    assert_eq!(rows.len(), expected.len());
    for ((row, start), cause) in rows.iter().zip(expected).zip(causes) {
        assert!(row.starts_with(start) && row.contains(cause), "{row}");
    }
    place.judge("run week/out.zip").refuses("week/out.zip: `../../d.py` is a path outside the archive");
    place.judge("run week/good.zip --only x.py").refuses("its name does not match `x.py`");
}

#[test]
fn an_ordinary_folder_is_no_download_and_shards_of_one_merge() {
    if !has("python3") {
        return;
    }
    let place = course();
    for (number, name) in ["a", "b", "c"].into_iter().enumerate() {
        place.write(&format!("plain/hw_2026_0301_{name}.py"), python_that_scores(100));
        place.write(&format!("week/{name}_10{number}_50{number}_d.py"), python_that_scores(10 * number));
    }
    for name in [
        "dated/a_2026_03_01.py",
        "dated/b_2026_03_01.py",
        "dated/c_2026_03_01.py",
        "parts/s_1_1_a.py",
        "parts/s_1_2_b.py",
        "parts/t_2_1_c.py",
    ] {
        place.write(name, "");
    }
    for arguments in ["plain", "plain --class", "dated", "dated --feedback dated/out", "dated --class", "parts"] {
        assert_eq!(
            rows_of(&place.judge(&format!("run {arguments} --fail-fast --csv -")).out, b',').len(),
            4,
            "{arguments}"
        );
    }

    (1..=2).for_each(|shard| _ = place.judge(&format!("run week --shard {shard}/2 --json {shard}.json")));
    assert_eq!(scores(&place, "report 1.json 2.json"), ["a|0|0|", "b|10|10|", "c|20|20|"]);
}

#[test]
fn a_link_a_long_name_or_a_large_archive_costs_nobody_their_score() {
    if !has("python3") {
        return;
    }
    let right = python_that_scores(100);
    let with_link = |files: &[(String, Vec<u8>)], link: &str| {
        let mut archive = zip::ZipWriter::new_append(std::io::Cursor::new(zipped(files))).unwrap();
        archive.add_symlink(link, "/etc/hostname", zip::write::SimpleFileOptions::default()).unwrap();
        archive.finish().unwrap().into_inner()
    };
    // Its list of files says that each of eight is 255.99 MiB, which is just within the limits.
    let mut greedy = zipped(&Vec::from_iter((0..8).map(|number| file(number.to_string(), ""))));
    for at in Vec::from_iter((0..greedy.len()).filter(|at| greedy[*at..].starts_with(b"PK\x01\x02"))) {
        greedy[at + 24..at + 28].copy_from_slice(&((256u32 << 20) - 1).to_le_bytes());
    }
    let files = [
        file("a/big.zip", greedy),
        file("b/w.zip", with_link(&[file("d.py", &right)], "venv/bin/python")),
        file(format!("c/{}.py", "가".repeat(100)), &right),
    ];
    let place = course();
    place.write("week.zip", with_link(&files, "c/notes.py"));
    assert_eq!(scores(&place, "run week.zip --json r.json"), ["a|||", "b|100|100|", "c|100|100|"]);
    place.judge("report r.json").says("it is a link, and is not followed");
}

#[test]
fn an_attempt_counts_though_only_its_helper_was_sent_again_and_doubts_name_their_students() {
    if !has("python3") {
        return;
    }
    let place = course();
    let files = [
        file("a_101_501_main.py", "from h import twice\nprint(twice(int(input())))"),
        file("a_101_502_h.py", "def twice(n): return 2 * n"),
        file("a_LATE_101_503_h-1.py", "def twice(n): return 0"),
        file("102_504_work.7z", ""),
        file("102_505_scratch.py", "print(0)"),
        file("c_103_text.html", "<p>Here is mine:</p><p>print(2 * int(input()))</p>"),
        file("lost.py", ""),
    ];
    place.write("week.zip", zipped(&files)).write("roster.csv", "ID\n101\n");
    place
        .judge("run week.zip --json r.json")
        .warns("could not be opened, for: 102\n")
        .warns("look at it yourself, for: c\n")
        .warns("such as week.zip/lost.py");
    assert_eq!(scores(&place, "report r.json")[1], "a|100|100|");
    assert_eq!(scores(&place, "report r.json --pick latest")[1], "a|0|0|marked late");
    place
        .judge("run week.zip --fail-fast --group open --roster roster.csv --column W --upload u.csv")
        .warns("only a part of the suite")
        .warns("left cases unrun");
    Place::new().write("a/a.py", "").judge("run a --class --case sample/01").warns("the built-in problem");
}
