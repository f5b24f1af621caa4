//! The HTML report in a real Chromium.

use crate::chromium::{Browser, Screen};
use crate::place::{Place, has, source_of};
use serde_json::json;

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
    let mut browser = Browser::open(&place, "r.html", Screen::Desktop);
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
    let mut browser = Browser::open(&place, "r.html", Screen::Desktop);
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
