//! The HTML page, in headless Chromium.

use crate::sandbox::{Sandbox, needs};

/// Opens `page.html` in a frame as wide as a phone, runs `script` there, and gives what it returns.
fn in_browser(here: &Sandbox, script: &str) -> serde_json::Value {
    let helpers = "const press = (key) => document.dispatchEvent(new KeyboardEvent('keydown', { key }));
        const texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
        const overflows = () => document.documentElement.scrollWidth > innerWidth;";
    let driver = format!(
        "<script>(async () => {{ {helpers} {script} }})().catch(String).then((result) => parent.postMessage(result, '*'))</script>"
    );
    here.write("driven.html", here.read("page.html") + &driver);
    let report =
        "onmessage = ({ data }) => { document.body.textContent = encodeURIComponent(JSON.stringify(data)) }";
    here.write(
        "phone.html",
        format!("<script>{report}</script><iframe src=driven.html width=360 height=640></iframe>"),
    );
    // Chromium's sandbox refuses to run as root. These are our own files.
    let flags = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update --disable-sync \
        --user-data-dir=$PWD/profile --virtual-time-budget=5000 $([ $(id -u) = 0 ] && echo --no-sandbox)";
    let body = format!(
        "chromium {flags} --dump-dom file://$PWD/phone.html | sed -n 's/.*<body>\\(.*\\)<.body>.*/\\1/p' | sed 's/%/\\\\x/g'"
    );
    here.run(&format!("printf '%b' \"$({body})\"")).json()
}

#[test]
fn the_page_steps_and_plays_through_a_solution_and_shows_the_rules() {
    needs!("chromium");
    let here = Sandbox::new();
    here.run("gridjudge solve nut nut.in --html page.html && ! grep -E 'https?:|src=|href=' page.html")
        .exits(0);
    let script = "const seen = [];
        byId('scene').selectedIndex = 1; byId('scene').onchange();
        press('ArrowRight'); byId('next').click();
        seen.push(texts('.status')[0], texts('li')[1], document.querySelector('canvas').ariaLabel, scene.plays[0].frames[2].eaten);
        press('ArrowLeft'); seen.push(texts('.status')[0]);
        press(' '); await new Promise((done) => setTimeout(done, 4000));
        return [...seen, texts('.status')[0], texts('#play')[0], overflows()];";
    let seen = in_browser(&here, script);
    let rule = "The pig arrives at 4,4, beside a mouse, and stops to eat.pig-catches-mouse: Statement. When a pig arrives beside a mouse";
    assert!(seen[1].as_str().is_some_and(|text| text.starts_with(rule)), "{seen}");
    let expected = serde_json::json!([
        "Move 2 of 4, 4,6:L",
        seen[1],
        "S at 4,2; P at 4,4",
        [["M", 3, 2]],
        "Move 1 of 4, 4,4:L",
        "Move 4 of 4, 4,2:R: won",
        "Play",
        false
    ]);
    assert_eq!(seen, expected);
}

#[test]
fn the_longest_maze_fits_a_phone_and_gets_a_map() {
    needs!("chromium");
    let here = Sandbox::new();
    let answer =
        here.run("gridjudge solve robot $ROOT/spec/records/robot-moves.in --html page.html").exits(0).out;
    let seen =
        in_browser(&here, "press('End'); return [texts('.status')[0], texts('canvas').length, overflows()];");
    assert_eq!(seen, serde_json::json!([format!("Move {0} of {0}, G: won", answer.trim()), 2, false]));
}

#[test]
fn a_failure_shows_both_plans_and_foreign_text_stays_text() {
    needs!("chromium");
    let (here, attack) = (Sandbox::new(), "</script><!--<img src=x onerror=document.title=1>/*data*/");
    here.write("<b>.sh", format!("echo '{attack}' >&2; gridjudge solve robot --plan | tr L R"));
    here.run("gridjudge judge robot --plan --html page.html -- bash '<b>.sh'").exits(1);
    let seen = in_browser(
        &here,
        "press('End'); return [document.title, texts('img, b'), texts('h2'), texts('.status'), texts('dd'), overflows()];",
    );
    let plays = serde_json::json!([
        ["The solver's plan", "An optimal plan, 2 moves"],
        ["Move 2 of 2, G", "Move 2 of 2, G: won"]
    ]);
    assert_eq!(seen, serde_json::json!(["I, Robot: WA", [], plays[0], plays[1], seen[4], false]));
    let facts: Vec<_> = seen[4].as_array().unwrap().iter().map(|fact| fact.as_str().unwrap()).collect();
    assert!(
        ["2 L G", "2 R G", attack].iter().all(|fact| facts.contains(fact))
            && facts.iter().any(|fact| fact.ends_with("bash $'<b>.sh'")),
        "{facts:?}"
    );
}

#[test]
fn replay_and_a_pass_write_pages_too() {
    let here = Sandbox::new();
    here.run(
        "echo 1 1 2 ST | gridjudge replay robot - L G --html page.html && grep -c border-blocks page.html",
    )
    .exits(0);
    here.run("gridjudge judge robot --count 0 --html page.html -- gridjudge solve robot && grep -c 'no failure found' page.html").exits(0);
    here.run("gridjudge solve robot robot.in --html missing/page.html")
        .exits(2)
        .says("cannot write missing/page.html");
}
