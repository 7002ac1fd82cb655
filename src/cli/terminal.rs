//! Helpers that all commands use to print results, warnings, errors and progress. They decide when to use colour, and
//! keep a closed pipe from being treated as an error.

use super::files::Snippet;
pub use crate::programs::interrupt_flag;
use crate::render::style::{Palette, painted};
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle, WeakProgressBar};
use same_file::Handle;
use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Seek, Write};
use std::time::Duration;

/// The first and the longest pause between lines of progress, when standard error is a file.
const FIRST_PAUSE: Duration = Duration::from_secs(5);
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

const COLOURED: Palette = Palette {
    heading: Style::new().bold(),
    faint: Style::new().dimmed(),
    rule: AnsiColor::Cyan.on_default(),
    good: AnsiColor::Green.on_default().bold(),
    bad: AnsiColor::Red.on_default().bold(),
    piece: AnsiColor::Yellow.on_default().bold(),
};

/// The palette for standard output: coloured on a terminal, unless `NO_COLOR` is set.
pub fn palette() -> Palette {
    // Making the stream also asks a Windows console to accept escape codes. A console that refuses gets no colour.
    let choice = anstream::AutoStream::auto(io::stdout()).current_choice();
    if choice == anstream::ColorChoice::AlwaysAnsi { COLOURED } else { Palette::PLAIN }
}

/// Prints a result. A closed pipe is not an error, so the exit status still gives the verdict.
pub fn say(text: impl Display) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(error).context("cannot write the output"))
        }
        _ => Ok(()),
    }
}

/// Calls `print` to write to standard output. If that is a file, it receives either all of the output or none.
pub fn print_whole(print: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let handle = Handle::stdout().ok();
    let file = handle.as_ref().map(Handle::as_file);
    let file = file.and_then(|file| Some((file, file.metadata().ok().filter(fs::Metadata::is_file)?.len())));
    let Some(((mut file, length), scratch)) = file.and_then(|file| Some((file, tempfile::tempfile().ok()?)))
    else {
        let mut out = BufWriter::new(io::stdout().lock());
        return print(&mut out).and_then(|()| Ok(out.flush()?));
    };
    let mut scratch = BufWriter::new(scratch);
    print(&mut scratch)?;
    if let Err(error) = scratch.rewind().and_then(|()| io::copy(scratch.get_mut(), &mut file)) {
        file.set_len(length).and_then(|()| file.seek(io::SeekFrom::Start(length)))?;
        anyhow::bail!("cannot write the output: {error}");
    }
    Ok(())
}

/// Prints a result as one line of JSON, with its format's version.
pub fn say_json<P: crate::model::Puzzle>(result: &impl serde::Serialize) -> anyhow::Result<()> {
    #[derive(serde::Serialize)]
    struct Versioned<'a, T> {
        version: u32,
        puzzle: &'static str,
        #[serde(flatten)]
        result: &'a T,
    }
    say(serde_json::to_string(&Versioned { version: crate::model::JSON_VERSION, puzzle: P::NAME, result })?
        + "\n")
}

/// Prints a line on standard error. If that fails there is nowhere left to say so.
pub fn tell(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn warn(text: impl Display) {
    tell(format!("{}: {text}", painted(COLOURED.piece, "warning")));
}

pub fn complain(error: &anyhow::Error) {
    match error.downcast_ref::<Snippet>() {
        Some(snippet) => tell(snippet.rendered()),
        None => tell(format!("{}: {error:#}", painted(COLOURED.bad, "error"))),
    }
}

/// Starts a line of progress on standard error. A terminal redraws it, and a file gets a copy now and then.
pub fn progress_line() -> ProgressBar {
    let line = still_progress_line();
    line.enable_steady_tick(Duration::from_millis(120));
    if same_file::Handle::stderr().and_then(|it| it.as_file().metadata()).is_ok_and(|it| it.is_file()) {
        let watched = line.downgrade();
        std::thread::spawn(move || log_progress(&watched));
    }
    line
}

/// Prints the progress ever more rarely, so that a short run gets a few lines and a whole night about a hundred.
fn log_progress(line: &WeakProgressBar) {
    let (mut waited, mut pause) = (Duration::ZERO, FIRST_PAUSE);
    loop {
        std::thread::sleep(pause);
        waited += pause;
        pause = waited.min(LONGEST_PAUSE);
        let Some(line) = line.upgrade().filter(|line| !line.is_finished()) else { return };
        let elapsed = Duration::from_secs(line.elapsed().as_secs());
        tell(format!("after {}, {}", humantime::format_duration(elapsed), line.message()));
    }
}

/// A line of progress that is redrawn only when its message is set, and so needs no thread.
pub fn still_progress_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {wide_msg}")
        .expect("the template is well formed");
    ProgressBar::new_spinner().with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
