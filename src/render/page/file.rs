//! The file round the data: markup, style and script.

use crate::model::Puzzle;
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::{self, Write};

/// Each after those that it imports.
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

/// A page whose data is a list, which is written item by item.
pub struct File<W> {
    out: W,
}

impl<W: Write> File<W> {
    /// The first item has the title and the rules' texts.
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
        // One file cannot import from itself, so the modules become one.
        for line in
            MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "))
        {
            writeln!(self.out, "{}", line.strip_prefix("export ").unwrap_or(line))?;
        }
        writeln!(self.out, "</script>")?;
        Ok(self.out)
    }
}

/// With no `<` in the JSON, no text can close the element that holds it.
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
