//! Drives a real headless Chromium by the DevTools protocol, over a pipe and with no port.

use crate::place::Place;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

const QUIET_FLAGS: &str = "--disable-gpu --disable-quic --no-first-run --disable-background-networking \
                           --disable-component-update --disable-sync";

/// The keys that have a name, with the codes by which the browser knows what each does.
const KEY_CODES: [(&str, u8); 13] = [
    ("Backspace", 8),
    ("Tab", 9),
    ("Enter", 13),
    ("Escape", 27),
    ("Space", 32),
    ("PageUp", 33),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
];
const SHIFT: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Desktop,
    Phone,
    /// An A4 sheet within its margins, with the styles for print.
    Paper,
}

pub struct Browser {
    chromium: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    last_id: u64,
    has_loaded: bool,
    /// Script errors, dialogs, and requests for anything but a page that was opened.
    pub troubles: Vec<String>,
}

impl Browser {
    /// Starting takes far longer than `visit`, so a test should start one browser for all its pages.
    pub fn open(place: &Place, page: &str, screen: Screen) -> Self {
        // Chromium refuses to start as root with its own sandbox.
        let as_root = if rustix::process::geteuid().is_root() { "--no-sandbox" } else { "" };
        // It reads commands from descriptor 3, and replies on 4.
        let line = format!(
            "exec chromium --headless {as_root} {QUIET_FLAGS} --user-data-dir=profile --remote-debugging-pipe \
             3<&0 4>&1 >/dev/null"
        );
        let mut shell = place.tool("sh", &format!("-c '{line}'"));
        let mut chromium = shell.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let replies = BufReader::new(chromium.stdout.take().unwrap());
        let mut browser =
            Self { chromium, replies, session: Value::Null, last_id: 0, has_loaded: false, troubles: Vec::new() };

        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        browser.session =
            browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))["sessionId"].take();
        for method in ["Page.enable", "Runtime.enable", "Network.enable", "Log.enable"] {
            browser.call(method, json!({}));
        }
        browser.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        browser.use_screen(screen);
        browser.visit(place, page);
        browser
    }

    /// Loads the file afresh.
    pub fn visit(&mut self, place: &Place, page: &str) {
        self.has_loaded = false;
        self.call("Page.navigate", json!({ "url": format!("file://{}", place.path(page).display()) }));
        while !self.has_loaded {
            self.receive();
        }
        self.settle();
    }

    pub fn use_screen(&mut self, screen: Screen) {
        let (width, height, media) = match screen {
            Screen::Desktop => (1366, 768, "screen"),
            Screen::Phone => (375, 667, "screen"),
            Screen::Paper => (718, 1047, "print"),
        };
        let is_phone = screen == Screen::Phone;
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        self.call("Emulation.setEmulatedMedia", json!({ "media": media }));
        self.settle();
    }

    /// Any command of the protocol.
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.send(method, parameters);
        let id = self.last_id;
        loop {
            let mut reply = self.receive();
            if reply["id"] == id {
                assert!(reply["error"].is_null(), "{method}: {reply}");
                return reply["result"].take();
            }
        }
    }

    fn send(&mut self, method: &str, parameters: Value) {
        self.last_id += 1;
        let mut message = json!({ "id": self.last_id, "method": method, "params": parameters });
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        self.chromium.stdin.as_mut().unwrap().write_all(format!("{message}\0").as_bytes()).unwrap();
    }

    fn receive(&mut self) -> Value {
        let mut bytes = Vec::new();
        assert!(self.replies.read_until(0, &mut bytes).unwrap() > 0, "Chromium has gone");
        let message: Value = serde_json::from_slice(&bytes[..bytes.len() - 1]).unwrap();

        let about = &message["params"];
        match message["method"].as_str() {
            Some("Page.loadEventFired") => self.has_loaded = true,
            Some("Network.requestWillBeSent") if is_local_page(about) => {}
            Some("Runtime.exceptionThrown" | "Network.requestWillBeSent" | "Log.entryAdded") => {
                self.troubles.push(message.to_string());
            }
            Some("Page.javascriptDialogOpening") => {
                self.troubles.push(message.to_string());
                self.send("Page.handleJavaScriptDialog", json!({ "accept": false }));
            }
            _ => {}
        }
        message
    }

    /// The value of a script, or of the promise that it gives.
    #[track_caller]
    pub fn eval(&mut self, script: &str) -> Value {
        let mut reply =
            self.call("Runtime.evaluate", json!({ "expression": script, "returnByValue": true, "awaitPromise": true }));
        assert!(reply["exceptionDetails"].is_null(), "{script}: {}", reply["result"]["description"]);
        reply["result"]["value"].take()
    }

    /// Waits until what has changed is drawn.
    fn settle(&mut self) {
        self.eval("new Promise(done => requestAnimationFrame(() => setTimeout(done)))");
    }

    /// Of the elements that are shown, with spaces between.
    pub fn text(&mut self, selector: &str) -> String {
        let shown =
            format!("[...document.querySelectorAll({})].filter(each => each.checkVisibility())", json!(selector));
        self.eval(&format!("{shown}.map(each => each.textContent).join(' ')")).as_str().unwrap().to_owned()
    }

    /// Whether all of the first such element can be seen with no scrolling, and nothing covers its middle.
    #[track_caller]
    pub fn is_on_screen(&mut self, selector: &str) -> bool {
        let script = format!(
            "{{
                const element = document.querySelector({});
                const {{ left, right, top, bottom }} = element.getBoundingClientRect();
                left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1
                    && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
            }}",
            json!(selector)
        );
        self.eval(&script) == true
    }

    /// Keys with spaces between, like `Tab Shift+Tab Enter /`.
    pub fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            match key.strip_prefix("Shift+") {
                Some(key) => self.press_one(key, SHIFT),
                None => self.press_one(key, 0),
            }
        }
        self.settle();
    }

    /// A key for each character.
    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.press_one(&character.to_string(), 0);
        }
        self.settle();
    }

    fn press_one(&mut self, name: &str, modifiers: u8) {
        let code = KEY_CODES.iter().find(|(known, _)| *known == name).map(|(_, code)| *code);
        let (key, text) = match name {
            "Enter" => (name, "\r"),
            "Space" => (" ", " "),
            _ if code.is_some() => (name, ""),
            _ => (name, name),
        };
        for (kind, text) in [("keyDown", text), ("keyUp", "")] {
            let code = code.unwrap_or(0);
            self.call(
                "Input.dispatchKeyEvent",
                json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code, "modifiers": modifiers }),
            );
        }
    }

    /// In the middle of the first such element, after scrolling to it.
    #[track_caller]
    pub fn click(&mut self, selector: &str) {
        let element = format!("document.querySelector({})", json!(selector));
        self.eval(&format!("{element}.scrollIntoView({{ block: 'center', inline: 'nearest' }})"));
        self.settle();
        let middle = self.eval(&format!(
            "(area => [area.x + area.width / 2, area.y + area.height / 2])({element}.getBoundingClientRect())"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": middle[0], "y": middle[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
        self.settle();
    }
}

fn is_local_page(request: &Value) -> bool {
    request["type"] == "Document" && request["request"]["url"].as_str().is_some_and(|url| url.starts_with("file:"))
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It leaves when its pipe closes, and takes its helpers along.
        drop(self.chromium.stdin.take());
        let _ = self.chromium.wait();
    }
}
