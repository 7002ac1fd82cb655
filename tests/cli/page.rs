//! Tests the web page that `--html` writes. This file checks that each page needs no other file, and its modules open
//! pages in headless Chromium to check what a reader sees.

mod browser;
mod evidence;
mod marks;
mod places;
mod plans;
mod player;
mod repairs;
mod reports;

use crate::sandbox::Sandbox;

#[test]
fn each_command_writes_a_page_that_needs_no_other_file() {
    let here = Sandbox::new();
    here.run("gridjudge solve nut nut.in --html 1.html").exits(0);
    here.run("echo 1 1 2 ST | gridjudge replay robot - L G --html 2.html").exits(0);
    here.run("gridjudge judge robot --count 0 --html 3.html -- gridjudge solve robot").exits(0);
    for (page, text) in
        [("1.html", "Case 4: answer 15"), ("2.html", "Not won after 2"), ("3.html", "no failure found")]
    {
        let page = here.read(page);
        assert!(page.contains(text), "{text}");
        assert!(
            ["http:", "https:", "src=", "href=", "\nimport "].iter().all(|outside| !page.contains(outside))
        );
    }
}
