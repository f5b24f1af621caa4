//! What a result keeps of a submission's text, which students may be shown.

use crate::place::{Place, each, has};
use serde_json::json;

#[test]
fn a_result_holds_the_contestants_own_text_and_holds_it_again_when_resumed() {
    if !has("python3") {
        return;
    }
    let place = Place::with_input("");
    place
        .write("class/ada/main.py", "import tools\r\nprint(tools.WORD)\r\n")
        .write("class/ada/tools.py", "WORD = 'done'\n")
        .write("class/bo/main.py", format!("print('done')\n#{}", "가".repeat(30_000)))
        .write("class/cy/main.py", "total = 0\n".repeat(20))
        .script("class/di/program", "echo done");
    place.judge("run class --cases cases --no-diagnosis --json r.json").exits(1);

    let results = place.json("r.json")["submissions"].take();
    assert_eq!(each(&results[0]["sources"], "name"), "main.py tools.py");
    assert_eq!(results[0]["sources"][0]["text"], "import tools\nprint(tools.WORD)\n");
    assert_eq!(results[1]["sources"][0]["is_cut"], true);
    assert_eq!(results[1]["sources"][0]["text"].as_str().unwrap().len(), 65_535);
    assert!(results[2]["likeness"].is_string() && results[3]["sources"].is_null());

    let resumed = place.judge("run class --cases cases --no-diagnosis --resume r.json --json -").warns("4 of 4");
    assert_eq!(resumed.json()["submissions"], results);
}

#[test]
fn a_result_holds_no_file_of_a_packages() {
    if !has("python3") {
        return;
    }
    let place = Place::new();
    place
        .write("package/problem.yaml", "name: Done\n")
        .write("package/data/secret/1.in", "\n")
        .write("package/data/secret/1.ans", "done\n")
        .write("package/include/python3/main.py", "import mine, kit  # the setter's\nprint(mine.WORD)\n")
        .write("package/include/python3/kit.py", "# the setter's\n")
        .write("class/ada/mine.py", "import kit\nWORD = 'done'\n")
        .write("class/ada/kit.py", "# replaced\n");
    let ran = place.judge("run class/ada/mine.py --package package --json -").exits(0);
    assert_eq!(ran.submission()["sources"], json!([{ "name": "mine.py", "text": "import kit\nWORD = 'done'\n" }]));
}
