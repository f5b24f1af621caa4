//! What students are shown, and what they must never be.

use crate::chromium::{Browser, Screen};
use crate::course::{course, file, python_that_scores, zipped};
use crate::place::{Place, each, has};

const PROBLEM: &str = "problem:
  function: int solution(int n)
  reference: reference.py
  inputs:
    n: 1..10^8
groups:
  - { name: open, source: listed, cases: ['3'], points: 10 }
  - { name: secret, source: listed, cases: ['73519283', '10', '11'], points: 40, hidden: true }
  - { name: drawn, source: random, count: 3, points: 50, hidden: true }
";
const RIGHT: &str = "def solution(n):\n    return 7 * n\n";

fn generated() -> Option<Place> {
    let place = has("python3").then(|| Place::declared(PROBLEM, RIGHT))?;
    place.judge("gen").exits(0);
    Some(place)
}

/// It passes the open case, and does this on any number from 10 up.
fn failing(statement: &str) -> String {
    format!("import os, sys\ndef solution(n):\n    if n >= 10:\n        {statement}\n    return 7 * n\n")
}

#[test]
fn no_page_has_a_hidden_input_or_answer_or_anyone_elses_name() {
    let Some(place) = generated() else { return };
    let students = [
        ("Printer", failing("print(n, 7 * n); print(n, file=sys.stderr); return n")),
        ("Thrower", failing("raise ValueError(f'{n} {7 * n}')")),
        ("Namer", failing("raise type(f'E{n}', (Exception,), {})()")),
        // It writes what the harness would if the function were missing.
        ("Forger", failing("os.write(3, f'#{n}\\n'.encode()); os._exit(0)")),
        ("Leaker", "def solution(n):\n    raise KeyError(n)\n".to_owned()),
        ("Picky", "def solution(n):\n    if n % 99991 == 25898: raise KeyError(n)\n    return 7 * n\n".to_owned()),
        ("Right", RIGHT.to_owned()),
    ];
    for (name, source) in &students {
        place.write(&format!("week/{name}/a.py"), source);
    }
    let cases = place.tree("cases");
    let hidden = cases.iter().filter(|(name, _)| name.starts_with("secret/") || name.starts_with("drawn/"));
    let secrets: Vec<&str> = hidden.map(|(_, text)| text.trim()).filter(|text| text.len() > 4).collect();
    assert!(secrets.contains(&"73519283") && secrets.contains(&"514634981"));

    place.judge("run week --feedback now --json r.json").exits(1);
    place.judge("run week --resume r.json --feedback without --no-failing-input").exits(1);
    place.judge("run week --resume r.json --json plain.json").exits(1);
    place.judge("report plain.json --feedback later").exits(1);
    assert!(place.read("r.json").contains("ValueError: 73519283 514634981"));
    for (name, _) in &students {
        let results = place.judge(&format!("run week/{name}/a.py --resume r.json --gradescope -")).out;
        let pages = ["now", "without", "later"].map(|folder| place.read(&format!("{folder}/{name}.html")));
        for page in pages.iter().chain([&results]) {
            assert_eq!(secrets.iter().find(|secret| page.contains(**secret)), None, "{page}");
            assert!(students.iter().all(|(other, _)| other == name || !page.contains(other)), "{page}");
        }
    }

    assert!(place.read("now/Forger.html").contains("the function to call was not found"));
    // 10 and 11 are the smallest that fail, and are hidden.
    let page = place.read("now/Thrower.html");
    assert!(
        page.contains("not in the suite") && page.contains("n = 12<") && page.contains("ValueError: 12 84"),
        "{page}"
    );
    assert!(page.contains("class=\"marked\""), "{page}");
    assert!(place.read("now/Leaker.html").contains("KeyError: 3"));
    let page = place.read("without/Thrower.html");
    assert!(page.contains("fails only hidden cases") && !page.contains("n = "), "{page}");
}

#[test]
fn a_group_that_is_hidden_after_a_run_is_not_given_away_by_its_report() {
    let Some(place) = generated() else { return };
    place.write("week/a.py", failing("os.write(3, f'#{n}\\n'.encode()); os._exit(0)"));
    let run = "run week --json r.json --resume r.json --feedback out";
    place.write("judge.yaml", PROBLEM.replace(", hidden: true", "")).judge(run).warns("no group has `hidden: true`");
    assert!(place.read("out/a.html").contains("73519283"));

    place.write("judge.yaml", PROBLEM).judge("report r.json --feedback out").refuses("`secret` was hidden after");
    place.judge(run).exits(1);
    assert!(!place.read("out/a.html").contains("73519283"));
}

#[test]
fn names_and_sources_stay_text_in_pages_and_their_names() {
    if !has("python3") {
        return;
    }
    let place = course();
    let source = format!("{}# </pre><script>alert(1)</script>\nprint('<img src=x>')\n", python_that_scores(100));
    let names = ["<img src=x> $(a)", "-rf", "_rf"].map(|name| file(format!("{name}/<b>.py"), &source));
    place.write("week.zip", zipped(&names)).write("out/notes.txt", "mine");
    place.judge("run week.zip --feedback out").exits(1);

    let pages = place.tree("out");
    assert!(
        pages.keys().eq([".judge-sha256", "img-src-x-a.html", "notes.txt", "rf.html", "rf_2.html"]),
        "{:?}",
        pages.keys()
    );
    assert!(pages.values().all(|page| !["<img", "<script", "<b>"].iter().any(|tag| page.contains(tag))));

    place
        .write("week.zip", zipped(&names[..1].iter().cloned().chain([file("z/a.py", "")]).collect::<Vec<_>>()))
        .write("out/rf.html", "edited");
    place.judge("run week.zip --feedback out").warns("kept as");
    assert!(!place.path("out/rf_2.html").exists() && place.read("out/notes.txt") == "mine");
    place.judge("run week.zip --feedback out/notes.txt").refuses("expected a folder");
}

#[test]
fn a_page_fits_a_desktop_and_a_phone_and_its_source_is_reached_by_keyboard() {
    if !has("python3") || !has("chromium") {
        return;
    }
    let place = course();
    let long_line = format!("raise ValueError('<img src=x onerror=alert(1)>{}')", "w".repeat(200));
    place.write(&format!("week/{}/a.py", "W".repeat(60)), format!("{}{long_line}\n", "pass\n".repeat(3)));
    place.judge("run week --feedback out").exits(1);

    let page = format!("out/{}.html", "W".repeat(60));
    let mut browser = Browser::open(&place, &page, Screen::Desktop);
    for screen in [Screen::Desktop, Screen::Phone] {
        browser.use_screen(screen);
        browser.visit(&place, &page);
        assert!(browser.is_on_screen("#score") && browser.text("#score").starts_with("0 of 100 points"));
        assert_eq!(
            browser.eval("document.documentElement.scrollWidth <= visualViewport.width && visualViewport.scale == 1"),
            true
        );
        assert!(!browser.is_on_screen(".marked"));
        browser.press("Tab Enter");
        assert!(browser.is_on_screen(".marked"), "{screen:?}");
        assert_eq!(browser.text(".marked"), long_line);
    }
    assert_eq!(browser.troubles, [""; 0]);
}

#[test]
fn fresh_cases_fail_a_table_of_answers_and_their_seed_is_recorded() {
    let Some(place) = generated() else { return };
    let inputs = place
        .tree("cases")
        .into_iter()
        .filter(|(name, _)| name.ends_with(".in"))
        .map(|(_, text)| text.trim().to_owned());
    let table =
        format!("def solution(n):\n    return 7 * n if n in [{}] else 0\n", inputs.collect::<Vec<_>>().join(", "));
    place.write("week/table.py", table).write("week/right.py", RIGHT);
    let run = |options: &str| place.judge(&format!("run week --no-diagnosis --json - {options}")).json();

    assert_eq!(each(&run("")["submissions"], "score"), "100.0 100.0");
    let report = run("--fresh-cases 7");
    assert_eq!(
        (each(&report["submissions"], "score"), each(&report["submissions"], "verdict")),
        ("100.0 65.0".into(), "AC WA".into())
    );
    let seed = &report["settings"]["fresh_cases"]["seed"];
    assert_eq!(
        run(&format!("--fresh-cases 7 --fresh-seed {seed} --case open/01"))["settings"]["fresh_cases"]["seed"],
        *seed
    );
    assert_eq!(run(&format!("--fresh-cases 7 --fresh-seed {seed}"))["suite"]["digest"], report["suite"]["digest"]);
    assert_ne!(run("--fresh-cases 7")["suite"]["digest"], report["suite"]["digest"]);
    place
        .write("r.json", report.to_string())
        .judge("run week --resume r.json")
        .says("passes every stored case, and fails 7 of 7 fresh ones")
        .warns("2 of 2 submissions unchanged");

    place.judge("run week --fresh-cases 7 --shard 1/2").refuses("the same --fresh-seed");
    course().write("a.py", "").judge("run a.py --fresh-cases 1").refuses("needs a reference");
}
