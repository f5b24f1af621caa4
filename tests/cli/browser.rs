//! The HTML report in a real Chromium, driven over its debugging pipe.

use crate::place::{Place, has, source_of};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

struct Browser {
    chromium: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    last_id: u64,
    /// Script errors, and requests for anything but the page.
    troubles: Vec<String>,
}

impl Browser {
    fn open(place: &Place, page: &str) -> Self {
        let as_root = if rustix::process::geteuid().is_root() { "--no-sandbox" } else { "" };
        let quiet = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
        let line = format!(
            "exec chromium --headless {as_root} {quiet} --window-size=1400,900 --user-data-dir=profile --remote-debugging-pipe 3<&0 4>&1 >/dev/null"
        );
        let mut chromium =
            place.tool("sh", &format!("-c '{line}'")).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let replies = BufReader::new(chromium.stdout.take().unwrap());
        let mut browser = Self { chromium, replies, session: Value::Null, last_id: 0, troubles: Vec::new() };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        browser.session =
            browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))["sessionId"].take();
        ["Runtime.enable", "Network.enable", "Log.enable"]
            .into_iter()
            .for_each(|method| _ = browser.call(method, json!({})));
        browser.call("Page.navigate", json!({ "url": format!("file://{}", place.path(page).display()) }));
        while browser.eval("document.readyState == 'complete' && location.protocol == 'file:'") != true {}
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut message = json!({ "id": self.last_id, "method": method, "params": params });
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        write!(self.chromium.stdin.as_mut().unwrap(), "{message}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            assert!(self.replies.read_until(0, &mut bytes).unwrap() > 0, "Chromium has gone");
            let mut reply: Value = serde_json::from_slice(&bytes[..bytes.len() - 1]).unwrap();
            match reply["method"].as_str() {
                None if reply["id"] == self.last_id => return reply["result"].take(),
                Some("Network.requestWillBeSent") if reply["params"]["type"] == "Document" => {}
                Some("Runtime.exceptionThrown" | "Network.requestWillBeSent" | "Log.entryAdded") => {
                    self.troubles.push(reply.to_string())
                }
                _ => {}
            }
        }
    }

    fn eval(&mut self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({ "expression": expression, "returnByValue": true }))["result"]["value"]
            .take()
    }

    /// Of the elements that can be seen.
    fn text(&mut self, selector: &str) -> String {
        let texts = format!(
            "[...document.querySelectorAll({selector:?})].filter(e => e.checkVisibility()).map(e => e.textContent).join(' ')"
        );
        self.eval(&texts).as_str().unwrap().to_owned()
    }

    fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.call(
                "Input.dispatchKeyEvent",
                json!({ "type": "keyDown", "key": key, "windowsVirtualKeyCode": if key == "Tab" { 9 } else { 0 } }),
            );
        }
    }

    fn click(&mut self, selector: &str) {
        let area = self.eval(&format!("(e => (e.scrollIntoView({{block: 'center'}}), e.getBoundingClientRect().toJSON()))(document.querySelector({selector:?}))"));
        let [x, y] = ["x", "y"].map(|axis| area[axis].as_f64().unwrap() + 5.0);
        for kind in ["mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 }),
            );
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It leaves when its pipe closes, and takes its helpers along.
        drop(self.chromium.stdin.take());
        let _ = self.chromium.wait();
    }
}

fn reported() -> Place {
    let place = Place::new();
    place
        .example("accepted/program.c", "class/b.c")
        .script("class/a", "echo thinking >&2; echo 15")
        .write("class/c.c", "int main( {");
    place.write("class/<img src=x onerror=document.title=1>.c", source_of("tests/fixtures/programs/prints_markup.c"));
    place.judge("run class --group sample --group random --html r.html").exits(1);
    place
}

#[test]
fn a_click_on_a_failure_shows_it_and_steps_through_the_keys() {
    if !has("chromium") {
        return;
    }
    let place = reported();
    let mut browser = Browser::open(&place, "r.html");
    browser.click(".name[title=a] ~ .WA");
    assert_eq!(
        browser.text("#detail-verdict, #expected, #actual, #output"),
        "WA sample/01: expected 14, got 15 14 15 thinking"
    );
    assert_eq!(browser.text("#picture .filled"), "1 3 2 2 3 1");
    assert_eq!(browser.text("#diagnosis strong"), "constant-answer");
    assert_eq!(browser.text("#picture .framed, #picture .highlighted"), "2");
    browser.click("#forward");
    assert_eq!(browser.text("#picture .framed.highlighted"), "2");
    (1..14).for_each(|_| browser.click("#forward"));
    assert_eq!((browser.text("#step"), browser.text("#picture .filled")), ("Key 14 of 14".to_owned(), String::new()));
    browser.click(".name[title='c.c']");
    assert!(browser.text("#output").contains("c.c:1:") && browser.text("#picture").is_empty());
    browser.click(".name[title^='<img'] ~ .WA");
    assert!(browser.text("#output").contains("</script><img"));
    assert_eq!(browser.eval("[document.title, document.images.length]"), json!(["class: judge report", 0]));
    assert_eq!(browser.troubles, [""; 0]);
}

#[test]
fn the_keyboard_alone_sorts_opens_and_closes() {
    if !has("chromium") {
        return;
    }
    let place = reported();
    let mut browser = Browser::open(&place, "r.html");
    assert!(browser.text("tbody .name").starts_with("b.c"));
    browser.press("Tab Tab");
    assert_eq!(browser.text(":focus"), "#");
    browser.press("ArrowRight Enter");
    assert!(browser.text("tbody .name").ends_with(".c a b.c c.c"));
    browser.press("Enter");
    assert!(browser.text("tbody .name").starts_with("c.c b.c a"));
    browser.press("ArrowDown ArrowDown ArrowDown ArrowRight ArrowRight ArrowRight ArrowRight ArrowRight Enter ArrowRight ArrowRight ArrowLeft");
    assert_eq!(browser.text("#detail-name, #expected, #step"), "a Key 1 of 16 16");
    browser.press("Escape");
    assert_eq!((browser.text("#detail"), browser.text(":focus")), (String::new(), "W".to_owned()));
    assert_eq!(browser.troubles, [""; 0]);
}
