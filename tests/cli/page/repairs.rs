//! Tests, in a browser, that a link from the table of solvers leads to the result of `--repair`: the diff of a repair,
//! or the suspect source lines.

use super::browser::Tab;
use crate::sandbox::{Sandbox, needs};

#[test]
#[ignore = "drives Chromium"]
fn a_link_from_the_table_lands_on_the_repair_or_on_the_suspect_lines() {
    needs!("chromium", "gcc");
    let here = Sandbox::new();
    let source = crate::sandbox::solver_source("robot.c");
    here.write("class/ada.c", source.replace("next_column >= 0", "next_column > 0"));
    here.write("own/a.in", "1\n1 2\nTS\n");
    let flags = "--cases own --only-cases --no-sanitize --shrink-seconds 0 --repair --repair-seconds 900";
    here.run(&format!("gridjudge judge robot class {flags} --html page.html")).exits(1);
    let mut tab = Tab::open(&here, "page.html");
    for (width, height) in [(1366, 625), (390, 664)] {
        tab.size(width, height).visit(&here, "page.html").sees(&["line 18"]).click("td:last-child a");
        tab.sees(&["class/ada.c", "WA: ", "With this change at line 18", "int inside"]);
        tab.shows("boxes('.added')[0].bottom < innerHeight", true);
    }
    tab.shows("texts('.code strong, .removed td:first-child')", ["18", ">", ">="]);
    tab.click("[name=last]").click("header a").sees(&["With this change"]).fits_a_phone();

    // Which lines a search comes to suspect depends on its time, so these are put into the page's data.
    let suspect = r#"{"kind":"finding","label":"suspect","claim":"Look at line 7.","more":"Changing `a\u003cb` cured it.",
        "blocks":[{"kind":"lines","lines":[[7,"if (a\u003cb) stop();"]]}]},{"kind":"diff""#;
    here.write("suspect.html", here.read("page.html").replace(r#"{"kind":"diff""#, suspect));
    tab.size(390, 664).visit(&here, "suspect.html#solver-1-failure-1");
    tab.sees(&["Look at line 7. Changing a<b cured it.", "7if (a<b) stop();"]);
}
