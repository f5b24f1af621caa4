//! The instructor's page in a real Chromium.

use crate::chromium::{Browser, Screen};
use crate::place::{Place, has, source_of};
use serde_json::{Value, json};

/// It should print the largest number. It goes wrong where all are negative.
const STARTS_AT_ZERO: &str = "\
def largest(numbers):
    best = 0
    for number in numbers:
        best = max(best, number)
    return best

words = input().strip().split()
print(largest([int(word) for word in words]))
";
const CRASHES: &str = "\
numbers = [int(word) for word in input().split()]
numbers.sort()
print(numbers[len(numbers)])
";
const MARKUP: &str = "</script><img src=x onerror=alert(1)><!--<script>\"'`<b>`&amp;";

type Step = fn(&mut Browser);

/// Six invented students, judged into `r.json` and `r.html`.
fn small_class() -> Place {
    let place = Place::new();
    place.case("cases/open/1", "1 5 2\n", "5").case("cases/open/2", "-4 -2\n", "-2").case(
        "cases/secret/1",
        "-7\n",
        "-7",
    );
    let renamed = STARTS_AT_ZERO.replace("best", "top").replace("    ", "\t");
    place
        .write("class/ada/a.py", "print(max(map(int, input().split())))\n")
        .write("class/bo/a.py", STARTS_AT_ZERO)
        .write("class/cy/a.py", format!("# Mine.\n{renamed}"))
        .write("class/di/a.py", format!("{}{CRASHES}{}", "\n".repeat(60), "pass\n".repeat(60)))
        .write("class/ed/a.py", "x = 1\nprint(x +)\n")
        .write("class/flo/essay.pdf", "");
    place.judge("run class --cases cases --by-folder --json r.json --html r.html").exits(1);
    place
}

/// The same results as a course site's download, in `class.html`. `name` is the second student's.
fn as_download(place: &Place, name: &str) -> Value {
    let student = |name: &str, id: &str, folder: &str, files: &[&str]| {
        let attempts = files.iter().map(|path| json!({ "paths": [path], "is_marked_late": false }));
        let grade = json!({ "is_unfinished": false, "remarks": [] });
        json!({ "name": name, "id": id, "folder": folder, "attempts": Value::from_iter(attempts), "not_judged": [], "grade": grade })
    };
    let mut students = [
        student("exampleada", "501", "class/ada", &["class/di/a.py", "class/ada/a.py"]),
        student(name, "502", "class/bo", &["class/bo/a.py"]),
        student("Flo Sample", "503", "class/flo", &[]),
        student("Gus Sample", "504", "class/gus", &["class/gus/a.py"]),
    ];
    students[0]["attempts"][1]["time"] = json!("2026-03-03 12:00:00");
    students[0]["in_roster"] = json!({ "name": "Adá Example", "id": "0012345" });
    students[2]["not_judged"] =
        json!([{ "path": "class/flo/a.rar", "reason": "a `.rar` cannot be opened", "may_be_work": true }]);

    let mut report = place.json("r.json");
    report["suite"]["groups"][1]["hidden"] = json!(true);
    // An earlier attempt.
    report["submissions"][3]["folder"] = json!("class/ada");
    let stray = json!([{ "path": "class/notes.txt", "reason": "it carries no name" }]);
    let rules = json!({ "pick": "best", "due": "2026-03-01 12:00:00", "late_penalty": "10%/day" });
    report["class"] = json!({ "rules": rules, "students": students, "not_judged": stray });
    report
}

fn write_page(place: &Place, report: &Value, page: &str) {
    place.write("edited.json", report.to_string()).judge(&format!("report edited.json --html {page}"));
    assert!(place.path(page).exists());
}

fn row(name: &str) -> String {
    format!("tbody tr:has(.name[title^='{name}'])")
}

fn copied_text(browser: &mut Browser) -> Value {
    browser
        .call("Browser.grantPermissions", json!({ "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"] }));
    browser.click("#copy");
    browser.eval("navigator.clipboard.readText()")
}

/// Judging and starting a browser take most of the time, so these share both.
#[test]
fn an_instructor_reads_a_class() {
    if !has("chromium") || !has("python3") {
        return;
    }
    let place = small_class();
    write_page(&place, &as_download(&place, "Bo Example"), "class.html");
    let mut browser = Browser::open(&place, "r.html", Screen::Desktop);

    let steps: [(Screen, &str, Step); 10] = [
        (Screen::Desktop, "r.html", the_legend_and_the_notes_are_in_sight),
        (Screen::Desktop, "r.html", a_failure_shows_its_cause_and_its_line),
        (Screen::Desktop, "r.html", the_lists_lead_to_students),
        (Screen::Desktop, "r.html", the_keyboard_sorts_opens_and_closes),
        (Screen::Desktop, "r.html", the_keyboard_searches_and_changes_the_view),
        (Screen::Desktop, "class.html", a_download_shows_students_penalties_and_what_was_not_judged),
        (Screen::Phone, "r.html", the_panel_fills_a_phone),
        (Screen::Phone, "class.html", no_view_is_wider_than_a_phone),
        (Screen::Phone, "r.html", the_keyboard_works_on_a_narrow_screen),
        (Screen::Paper, "r.html", paper_holds_the_grid_and_the_lists),
    ];
    for (screen, page, step) in steps {
        browser.use_screen(screen);
        browser.visit(&place, page);
        step(&mut browser);
    }
    whatever_a_report_holds_stays_text(&place, &mut browser);
    a_report_with_no_sources_opens(&place, &mut browser);
    assert_eq!(browser.troubles, [""; 0]);
}

fn the_legend_and_the_notes_are_in_sight(browser: &mut Browser) {
    assert_eq!(browser.text(".legend b"), "CE MISSING UNFINISHED");
    assert!(browser.text("#private").starts_with("Not for students. This page holds answers"));
    assert!(browser.is_on_screen(&format!("{} .note", row("di"))));
    assert!(browser.text(&format!("{} .note", row("di"))).contains("IndexError"));
}

fn a_failure_shows_its_cause_and_its_line(browser: &mut Browser) {
    browser.click(&format!("{} .name", row("di")));
    assert_eq!(browser.text("#cause"), "IndexError: list index out of range");
    assert!(browser.is_on_screen("#cause") && browser.is_on_screen(".excerpt .marked"));
    let line = "print(numbers[len(numbers)])";
    assert_eq!(browser.text(".finding code, .source .marked"), format!("{line} {line}"));
    assert_eq!(browser.text(".source li:nth-child(63)"), line);
    assert_eq!(copied_text(browser), "1 5 2\n");

    browser.click("#to-source");
    assert!(browser.is_on_screen(".source .marked") && !browser.is_on_screen("#cause"));
    browser.click(&format!("{} td.RE:last-child", row("di")));
    assert_eq!(browser.eval("document.querySelector('#detail').scrollTop"), 0);
    assert_eq!(browser.text("#failure-count, #input"), "Failure 3 of 3 -7\n");

    browser.click(&format!("{} td.SKIP", row("ed")));
    assert!(browser.text(".message").contains("SyntaxError") && browser.text("#cause, #input").is_empty());
    assert_eq!(browser.text(".source .marked"), "print(x +)");
    browser.click(&format!("{} .name", row("flo")));
    assert!(browser.text(".message").contains("essay.pdf") && browser.text(".source, #to-source").is_empty());
}

fn the_lists_lead_to_students(browser: &mut Browser) {
    browser.click("#hardest-tab");
    assert_eq!(
        browser.text("#hardest :is(button, .count)"),
        "open/2 3 of 4 failed secret/1 3 of 4 failed open/1 1 of 4 failed"
    );
    assert_eq!(browser.text("#hardest li:first-child .how"), "WA 2 RE 1 2 answered 0");
    browser.click("#hardest button");
    assert_eq!(browser.text("tbody .name"), "bo/a.py cy/a.py di/a.py");
    assert_eq!(browser.text("#filter-text, #expected, #actual"), "3 of 6: failed open/2 -2 0");
    browser.click("#work .people button");
    assert_eq!(browser.text("#detail-name, #work .people"), "cy/a.py bo/a.py");

    browser.click("#faults-tab");
    assert_eq!(
        browser.text("#faults :is(.title, .people button)"),
        "Wrong Answer bo/a.py cy/a.py Runtime Error: IndexError di/a.py Compile Error ed/a.py"
    );
    browser.click("#alike-tab");
    assert_eq!(
        browser.text("#alike :is(.title, .people button)"),
        "The same but for names, comments and layout bo/a.py cy/a.py"
    );
    browser.click("#alike .narrow");
    assert_eq!(browser.text("tbody .name"), "bo/a.py cy/a.py");
    browser.click("#show-all");
    assert_eq!(browser.text("tbody .verdict, #filter"), "AC WA WA RE CE MISSING");
}

fn the_keyboard_sorts_opens_and_closes(browser: &mut Browser) {
    browser.press("Tab Tab Tab Tab");
    assert_eq!(browser.text(":focus"), "#");
    browser.press("ArrowRight Enter Enter");
    assert!(browser.text("tbody .name").starts_with("flo ed/a.py di/a.py cy/a.py"));

    browser.press("ArrowDown ArrowDown ArrowDown ArrowDown End Enter");
    assert_eq!(browser.text("#detail-name, #failure-count, #expected"), "cy/a.py Failure 2 of 2 -7");
    browser.press("p p");
    assert_eq!(browser.text("#failure-count, #expected"), "Failure 1 of 2 -2");
    browser.press("Escape");
    assert_eq!(browser.text("#detail, :focus"), "W");
    browser.press("ArrowUp Space s");
    assert!(browser.is_on_screen(".source .marked"));
}

fn the_keyboard_searches_and_changes_the_view(browser: &mut Browser) {
    browser.press("Tab ArrowRight ArrowRight Tab Tab Tab Tab Enter");
    assert_eq!(browser.text("[aria-selected=true], #detail-name"), "Faults 3 bo/a.py");
    browser.press("Escape");
    assert_eq!(browser.text("#faults :focus"), "bo/a.py");

    for (words, found) in [("indexerror", "di/a.py"), ("WA cy", "cy/a.py"), ("CE", "ed/a.py"), ("top", "")] {
        browser.press("/");
        browser.type_text(words);
        assert_eq!(browser.text("tbody .name"), found, "{words}");
        browser.press("Tab");
    }
    assert_eq!(browser.text("#filter-text"), "0 of 6: “top”");
    browser.press("Space Shift+Tab Enter Enter");
    assert_eq!(browser.text("tbody .name, #detail-name"), "cy/a.py cy/a.py");
}

fn a_download_shows_students_penalties_and_what_was_not_judged(browser: &mut Browser) {
    assert_eq!(browser.text("tbody .verdict"), "AC WA MISSING UNFINISHED");
    let ada = row("Adá");
    assert_eq!(
        browser.text(&format!("{ada} :is(.id, .kind, .score, .note)")),
        "0012345 a.py 100 80 2 d late; attempt 2 of 2"
    );
    assert_eq!(browser.text(".group.is-hidden"), "◆ secret");
    browser.click(&format!("{ada} td:last-child"));
    assert_eq!(browser.text("#about code, .late"), "ada/a.py 2 d late: 100 before the penalty, 80 after it");
    assert_eq!(browser.text("#detail-verdict, .other-files"), "AC secret/1 ◆ hidden di/a.py: RE, 0 of 100");

    for words in ["ada example", "0012345", "501"] {
        browser.press("/");
        browser.type_text(words);
        assert_eq!(browser.text("tbody .name"), "Adá Example", "{words}");
        browser.press("Enter");
    }
    browser.click("#not-judged-tab");
    let listed = browser.text("#not-judged li");
    assert!(listed.starts_with("Flo Sample class/flo/a.rar: a .rar cannot be opened (it may hold work)"), "{listed}");
    assert!(listed.contains("class/notes.txt: it carries no name"), "{listed}");
    browser.click("#not-judged button");
    assert_eq!(browser.text("#work .files code"), "class/flo/a.rar .rar");
}

fn the_panel_fills_a_phone(browser: &mut Browser) {
    browser.click(&format!("{} .note", row("di")));
    let size = "(panel => [panel.offsetWidth, panel.offsetHeight, panel.scrollWidth > panel.clientWidth])";
    assert_eq!(browser.eval(&format!("{size}(document.querySelector('#detail'))")), json!([375, 667, false]));
    assert!(browser.is_on_screen("#cause"));
    browser.click("#to-source");
    assert!(browser.is_on_screen(".source .marked") && browser.is_on_screen("#close"));
    browser.click("#next-failure");
    assert!(browser.is_on_screen("#cause") && browser.text("#detail-verdict").contains("open/2"));
    browser.click("#close");
    assert!(browser.is_on_screen(&format!("{} .name", row("di"))));
}

fn no_view_is_wider_than_a_phone(browser: &mut Browser) {
    let fits =
        "[...document.querySelectorAll('html, [role=tabpanel], #scroller')].every(each => each.scrollWidth <= 375)";
    for view in ["hardest", "faults", "alike", "not-judged", "results"] {
        browser.click(&format!("#{view}-tab"));
        assert!(!browser.text(&format!("#{view}")).is_empty() && browser.eval(fits) == true, "{view}");
    }
    assert_eq!(browser.text("tbody tr:first-child .note"), "2 d late; attempt 2 of 2");
}

fn the_keyboard_works_on_a_narrow_screen(browser: &mut Browser) {
    browser.press("Tab Tab Tab Tab ArrowDown ArrowDown ArrowRight ArrowRight");
    assert_eq!(browser.text(":focus"), "WA");
    browser.press("Enter n Tab");
    assert_eq!(browser.text(":focus, #failure-count"), "Close Esc Failure 2 of 2");
    browser.press("Enter");
    assert_eq!(browser.text("#detail, :focus"), "W");
}

fn paper_holds_the_grid_and_the_lists(browser: &mut Browser) {
    assert!(browser.is_on_screen("tbody tr:last-child td:last-child") && browser.is_on_screen("tbody .note"));
    assert_eq!(browser.eval("getComputedStyle(document.querySelector('td.WA')).printColorAdjust"), "exact");
    assert!(browser.text("#hardest, #faults, #alike").contains("Runtime Error: IndexError"));
    assert_eq!(browser.text("nav"), "");
}

fn whatever_a_report_holds_stays_text(place: &Place, browser: &mut Browser) {
    let mut report = as_download(place, MARKUP);
    let student = &mut report["class"]["students"][1];
    student["id"] = json!(MARKUP);
    student["not_judged"] = json!([{ "path": MARKUP, "reason": MARKUP }]);
    let result = &mut report["submissions"][1];
    result["sources"] = json!([{ "name": MARKUP, "text": format!("{MARKUP}\n# {MARKUP}") }]);
    result["diagnosis"] = json!([{ "fault": MARKUP, "message": MARKUP, "line": 2 }]);
    result["message"] = json!(MARKUP);
    for field in ["message", "expected", "actual", "output", "dialogue"] {
        result["cases"][1][field] = json!(MARKUP);
    }
    report["suite"]["cases"][1]["input"] = json!(MARKUP);
    write_page(place, &report, "markup.html");

    browser.use_screen(Screen::Desktop);
    browser.visit(place, "markup.html");
    browser.click("td.WA");
    for part in
        ["#detail-name", ".message", ".finding strong", "#input", "#actual", "#output", ".source li:first-child"]
    {
        assert_eq!(browser.text(part), MARKUP, "{part}");
    }
    assert_eq!(browser.text("#detail-verdict code, .source .marked"), format!("<b> # {MARKUP}"));
    assert_eq!(browser.eval("document.querySelectorAll('img, b:not([class]), main script').length"), 0);
}

fn a_report_with_no_sources_opens(place: &Place, browser: &mut Browser) {
    let stored = serde_json::from_str(&source_of("tests/fixtures/release-0.1/report.json")).unwrap();
    write_page(place, &stored, "stored.html");
    browser.visit(place, "stored.html");
    browser.click("#faults-tab");
    browser.click("#faults .people button");
    assert!(browser.text(".finding").contains("It agrees with this fault on"));
    assert!(browser.text(".gloss").contains("ran its own solution with this fault put in"));
    assert_eq!(browser.text(".source, #to-source, #finder label"), "");
}

#[test]
fn a_picture_steps_through_the_keys_and_a_hundred_cases_fit_a_phone_and_a_sheet() {
    if !has("chromium") {
        return;
    }
    let place = Place::new();
    place.script("class/<img src=x onerror=alert(1)>", "echo thinking >&2; echo 15");
    place.judge("run class --no-diagnosis --html r.html").exits(1);
    let mut browser = Browser::open(&place, "r.html", Screen::Desktop);
    assert!(browser.is_on_screen("tbody .note"));

    browser.click("td.WA");
    assert_eq!(
        browser.text("#detail-verdict, #expected, #actual, #output"),
        "WA sample/01: expected 14, got 15 14 15 thinking"
    );
    assert_eq!(browser.text("#picture .filled"), "1 3 2 2 3 1");
    assert_eq!(browser.text("#picture .framed, #picture .highlighted"), "2");
    assert_eq!(copied_text(&mut browser), source_of("cases/sample/01.in"));
    browser.click("#forward");
    assert_eq!(browser.text("#picture .framed.highlighted"), "2");
    browser.press(&["ArrowRight"; 14].join(" "));
    assert_eq!(browser.text("#step, #picture .filled"), "Key 14 of 14");
    browser.press("ArrowLeft");
    assert_eq!(browser.text("#step"), "Key 13 of 14");

    // The panel is open, and is not printed.
    browser.use_screen(Screen::Paper);
    assert!(browser.is_on_screen("tbody td:last-child") && browser.text("#detail").is_empty());
    browser.use_screen(Screen::Phone);
    assert!(browser.is_on_screen("#close"));
    browser.press("Escape");
    assert_eq!(browser.eval("[document.documentElement.scrollWidth, document.images.length]"), json!([375, 0]));
    assert_eq!(browser.troubles, [""; 0]);
}
