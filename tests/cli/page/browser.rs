//! A helper for the tests of the web page. It opens a page in headless Chromium and drives it through the DevTools
//! protocol, with real key presses, clicks, history and clipboard.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The protocol runs on descriptors 3 and 4, and Chromium ends when they close. Its sandbox refuses to run
/// as root, and these are our own files.
const LAUNCH: &str = r#"profile=$(mktemp -d)
    timeout 1800 chromium --headless --remote-debugging-pipe --disable-gpu --no-first-run --disable-sync \
        --disable-background-networking --disable-component-update --disable-smooth-scrolling \
        --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$profile" \
        $([ "$(id -u)" = 0 ] && echo --no-sandbox) 3<&0 4>&1 </dev/null >/dev/null
    rm -rf "$profile""#;

/// What the tests' scripts may call.
const HELPERS: &str = "
    var $ = (selector) => document.querySelector(selector);
    var texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
    var boxes = (selector) => [...document.querySelectorAll(selector)].map((element) => element.getBoundingClientRect());
    var inSight = () => {
        const [walk, range, seen] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range(), []];
        while (walk.nextNode()) {
            range.selectNode(walk.currentNode);
            const { x, y, width, height } = [...range.getClientRects()].at(-1) ?? new DOMRect();
            const shown = height > 0 && document.elementFromPoint(x + width / 2, y + height / 2);
            if (shown === walk.currentNode.parentElement) seen.push(walk.currentNode.data);
        }
        return seen.join('');
    };
    var labels = (selector) => [...document.querySelectorAll(selector)].map((element) => element.ariaLabel);";

pub const SHIFT: u8 = 8;
pub const CONTROL: u8 = 2;

/// Starting Chromium costs more than any test, so they take turns in one.
static BROWSER: LazyLock<Mutex<Browser>> = LazyLock::new(|| Mutex::new(Browser::start()));

struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    calls: u64,
    session: Option<Value>,
}

impl Browser {
    fn start() -> Browser {
        let mut launch = Command::new("bash");
        launch.args(["-c", LAUNCH]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = launch.spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Browser { process, replies, calls: 0, session: None };
        let permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"];
        browser.call("Browser.grantPermissions", json!({ "permissions": permissions }));
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attached =
            browser.call("Target.attachToTarget", json!({ "targetId": tab["targetId"], "flatten": true }));
        browser.session = Some(attached["sessionId"].clone());
        browser.call("Page.enable", json!({}));
        browser.call("Runtime.enable", json!({}));
        browser.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": HELPERS }));
        browser.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        browser
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        self.process.stdin.as_ref().unwrap().write_all(format!("{call}\0").as_bytes()).unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium has ended");
            let mut message: Value = serde_json::from_slice(&bytes).unwrap();
            assert!(message["method"] != "Runtime.exceptionThrown", "the page threw: {message}");
            if message["id"] == self.calls {
                return message["result"].take();
            }
        }
    }
}

/// A page that was opened from a file. Any error in its script fails the test.
pub struct Tab(MutexGuard<'static, Browser>);

impl Tab {
    /// `name` may end in `#...`.
    pub fn open(here: &Sandbox, name: &str) -> Tab {
        let mut tab = Tab(BROWSER.lock().unwrap_or_else(PoisonError::into_inner));
        // A full history drops entries, which a test of Back would then miss.
        tab.0.call("Page.resetNavigationHistory", json!({}));
        tab.screen(1000, "light").visit(here, name);
        tab
    }

    pub fn visit(&mut self, here: &Sandbox, name: &str) -> &mut Tab {
        self.load("Page.navigate", json!({ "url": "about:blank" }));
        self.load("Page.navigate", json!({ "url": format!("file://{}", here.path(name).display()) }))
    }

    pub fn reload(&mut self) -> &mut Tab {
        self.load("Page.reload", json!({}))
    }

    fn load(&mut self, method: &str, parameters: Value) -> &mut Tab {
        self.get("window.isOld = true");
        self.0.call(method, parameters);
        self.shows("!window.isOld && document.readyState", "complete")
    }

    pub fn size(&mut self, width: u32, height: u32) -> &mut Tab {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.0.call("Emulation.setDeviceMetricsOverride", metrics);
        self
    }

    pub fn screen(&mut self, width: u32, scheme: &str) -> &mut Tab {
        self.size(width, 700);
        let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
        self.0.call("Emulation.setEmulatedMedia", json!({ "features": features }));
        self
    }

    /// The value of a script, or the error that it throws.
    pub fn get(&mut self, script: &str) -> Value {
        let call = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        let reply = self.0.call("Runtime.evaluate", call);
        reply["result"]
            .get("description")
            .filter(|_| reply.get("exceptionDetails").is_some())
            .unwrap_or(&reply["result"]["value"])
            .clone()
    }

    /// Asserts that a script comes to have this value. The wait is long only when the test fails.
    #[track_caller]
    pub fn shows(&mut self, script: &str, expected: impl serde::Serialize) -> &mut Tab {
        let (expected, started) = (json!(expected), Instant::now());
        loop {
            let seen = self.get(script);
            if seen == expected {
                return self;
            }
            assert!(started.elapsed() < Duration::from_secs(30), "`{script}` is {seen}, not {expected}");
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    /// Asserts that the first element that matches has each of the texts in sight, and not folded away.
    #[track_caller]
    pub fn reads(&mut self, selector: &str, texts: &[&str]) -> &mut Tab {
        let seen = self.get(&format!("$({}).innerText", json!(selector)));
        for text in texts {
            assert!(
                seen.as_str().is_some_and(|seen| seen.contains(text)),
                "no `{text}` in {selector}: {seen}"
            );
        }
        self
    }

    /// Asserts that each of the texts is on the screen now, with nothing over it.
    #[track_caller]
    pub fn sees(&mut self, texts: &[&str]) -> &mut Tab {
        self.shows(&format!("{}.filter((text) => !inSight().includes(text))", json!(texts)), json!([]))
    }

    pub fn types(&mut self, text: &str) -> &mut Tab {
        self.0.call("Input.insertText", json!({ "text": text }));
        self
    }

    pub fn press(&mut self, key: &str) -> &mut Tab {
        self.press_with(0, key)
    }

    pub fn press_with(&mut self, modifiers: u8, key: &str) -> &mut Tab {
        let in_order =
            ["PageUp", "PageDown", "End", "Home", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"];
        let (code, text) = match (key, in_order.iter().position(|&known| known == key)) {
            (_, Some(index)) => (33 + index, ""),
            ("Tab", _) => (9, ""),
            ("Enter", _) => (13, "\r"),
            (" ", _) => (32, " "),
            (letter, _) => (letter.to_uppercase().as_bytes()[0].into(), ""),
        };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code, "modifiers": modifiers });
            self.0.call("Input.dispatchKeyEvent", event);
        }
        self
    }

    /// Presses Tab until an element that matches has the focus.
    #[track_caller]
    pub fn tab_to(&mut self, selector: &str) -> &mut Tab {
        let is_there = format!("document.activeElement.matches({})", json!(selector));
        assert!((0..60).any(|_| self.press("Tab").get(&is_there) == true), "Tab never reaches {selector}");
        self
    }

    #[track_caller]
    pub fn click(&mut self, selector: &str) -> &mut Tab {
        let selector = json!(selector);
        let script =
            format!("$({selector}).scrollIntoView({{ block: 'center' }}); boxes({selector})[0].toJSON()");
        let found = self.get(&script);
        let [x, y] = ["x", "y"].map(|edge| found[edge].as_f64().unwrap_or_else(|| panic!("{found}")) + 6.0);
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.0.call("Input.dispatchMouseEvent", event);
        }
        self
    }

    /// Asserts that nothing sticks out of a phone's screen, and that text stands out, in both colour schemes.
    #[track_caller]
    pub fn fits_a_phone(&mut self) -> &mut Tab {
        for (scheme, paper, ink) in [
            ("dark", "rgb(20, 24, 29)", "rgb(238, 242, 246)"),
            ("light", "rgb(255, 255, 255)", "rgb(27, 31, 36)"),
        ] {
            self.screen(340, scheme).reload();
            self.shows("document.documentElement.scrollWidth <= document.documentElement.clientWidth", true);
            self.shows(
                "(({ backgroundColor, color }) => [backgroundColor, color])(getComputedStyle(document.body))",
                [paper, ink],
            );
        }
        self
    }
}
