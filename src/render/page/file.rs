//! Writes the HTML file for `--html`. It puts the markup, the style sheets, the data (as JSON) and the scripts into one
//! file, so that the page works offline.

use crate::model::Puzzle;
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::{self, Write};

/// The scripts, each listed after those that it imports.
const MODULES: &[&str] = &[
    include_str!("script/dom.js"),
    include_str!("script/notice.js"),
    include_str!("script/frames.js"),
    include_str!("script/board.js"),
    include_str!("script/map.js"),
    include_str!("script/view.js"),
    include_str!("script/controls.js"),
    include_str!("script/player.js"),
    include_str!("script/keys.js"),
    include_str!("script/address.js"),
    include_str!("script/texts.js"),
    include_str!("script/code.js"),
    include_str!("script/pictures.js"),
    include_str!("script/charts.js"),
    include_str!("script/blocks.js"),
    include_str!("script/main.js"),
];

/// A page that is being written. Its data is a JSON list, which is written item by item.
pub struct File<W> {
    out: W,
}

impl<W: Write> File<W> {
    /// Writes the start of the page, and the list's first item, which has the title and the rules' texts.
    pub fn open<P: Puzzle>(mut out: W, title: &str) -> io::Result<Self> {
        let style = [include_str!("page.css"), include_str!("board.css")].concat();
        write!(out, "{}", include_str!("page.html").replace("/*style*/", &style))?;
        write!(out, r#"<script id="data" type="application/json">["#)?;
        let rules = BTreeMap::from_iter(P::TEXTS.rules());
        serde_json::to_writer(NoTags(&mut out), &serde_json::json!({ "title": title, "rules": rules }))?;
        Ok(File { out })
    }

    pub fn add(&mut self, item: &impl Serialize) -> io::Result<()> {
        writeln!(self.out, ",")?;
        Ok(serde_json::to_writer(NoTags(&mut self.out), item)?)
    }

    pub fn close(mut self) -> io::Result<W> {
        writeln!(self.out, "]</script>\n<script type=\"module\">")?;
        // An inline script cannot import other files, so the modules are joined, without `import` and `export`.
        for line in
            MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "))
        {
            writeln!(self.out, "{}", line.strip_prefix("export ").unwrap_or(line))?;
        }
        writeln!(self.out, "</script>")?;
        Ok(self.out)
    }
}

/// A writer that escapes each `<` in JSON, so that no text can close the script element that holds it.
struct NoTags<W>(W);

impl<W: Write> Write for NoTags<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match bytes.iter().position(|&byte| byte == b'<') {
            Some(0) => self.0.write_all(br"\u003c").map(|()| 1),
            plain => self.0.write(&bytes[..plain.unwrap_or(bytes.len())]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
