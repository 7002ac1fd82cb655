//! Describes how a Java solver is built and run, and how its compile errors and exceptions are read. The class with
//! `main` is found automatically, so the names of the file, the class and the package need not match.

use crate::grading::{Ending, Limits, Run};
use crate::programs::building::{BuildError, Call, Tool, Wanted, Workshop};
use crate::programs::language::{Build, Executable, Language, Order, RUNTIME_MEMORY};
use crate::programs::listing::{Listing, SourceFile, shown};
use crate::programs::locate::locate;
use crate::programs::platform;
use crate::programs::trace::{Crash, Kind, lines_from};
use crate::programs::wire::Launch;
use regex_lite::Regex;
use std::fs;
use std::path::{Path, PathBuf};

pub static JAVA: Language = Language {
    name: "Java",
    endings: &["java"],
    tool: Wanted {
        variable: "JAVAC",
        commands: &["javac"],
        asking: &["-version"],
        to_install: "a Java Development Kit (the package default-jdk, or OpenJDK)",
    },
    family: "Java",
    build,
    pass_limits,
    has_javas_time: true,
    failure_to_start,
    read_errors,
    libraries: &["at java.", "at jdk.", "at sun."],
    advice: &[(
        &[": error: package "],
        "A judge builds one file with Java's own library alone. Check the package's name, or copy the code that you need into your file.",
    )],
};

/// Options that make short-lived tools such as javac start sooner, and print their messages in English.
const BRIEFLY: [&str; 3] = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Duser.language=en"];
/// The file in a cache entry whose lines name the main class and the file that was compiled.
const NAMES: &str = "names";
const ON_A_THREAD: &str = "Exception in thread \"";
/// An exception may be wrapped in others. At most this many of its causes are followed.
const MOST_CAUSES: usize = 20;
/// What Java says when it has no memory left even to print the error.
const UNPRINTED: &str = "OutOfMemoryError thrown from the UncaughtExceptionHandler";

fn build(workshop: &Workshop, order: Order) -> Result<Build, BuildError> {
    let (javac, mut file) = (&order.tool, order.file.clone());
    let classes = workshop.cache.entry(&order.key, |entry| {
        let call = javac.call.with(BRIEFLY).with(["-encoding", "UTF-8", "-nowarn", "-proc:none"]);
        compile(
            workshop,
            &call.with(["-cp".as_ref(), entry, "-d".as_ref(), entry]).with(&order.options.flags),
            &mut file,
        )?;
        let main = main_class(workshop, javac, entry, &file)?;
        Ok(fs::write(entry.join(NAMES), format!("{main}\n{}", file.built_as))?)
    })?;
    let names = fs::read_to_string(classes.join(NAMES))?;
    let (main, built_as) = names.split_once('\n').unwrap_or_default();
    let options = ["-XX:-UsePerfData", "-DONLINE_JUDGE=true", "-cp"];
    let java = Call(vec![beside(javac, "java").into()]).with(options).with([classes]).with([main]);
    Ok(Build::new(
        Executable { runtime_memory: RUNTIME_MEMORY, ..Executable::new(java) },
        order.listing_as(built_as),
    ))
}

/// Sizes the heap from the memory limit. A small initial heap and the serial collector keep garbage from counting as
/// memory. That collector has a separate space for young objects, which is added on top, so that one array can still
/// fill the whole memory limit.
fn pass_limits(launch: &mut Launch, limits: Limits) {
    let mib = (limits.memory >> 20).max(8);
    let young = (mib / 16).max(3);
    let heap = [format!("-Xmx{}m", mib + young), format!("-XX:MaxNewSize={young}m")];
    let others = ["-Xms8m", "-Xss256m", "-XX:+UseSerialGC"].map(String::from);
    launch.words.splice(1..1, heap.into_iter().chain(others).map(Into::into));
    launch.stack = None;
}

/// Detects that the virtual machine did not start, as happens when there is too little address space.
fn failure_to_start(run: &Run) -> Option<String> {
    let Ending::Crashed(_) = run.ending else { return None };
    let output = String::from_utf8_lossy(&run.output);
    let (_, why) = output.split_once("Error occurred during initialization of VM")?;
    Some(format!("Java cannot start: {}", shown(why.trim().lines().next().unwrap_or_default())))
}

/// Finds an exception. An uncaught one is printed after its thread's name, and one from `printStackTrace` is not.
fn read_errors(text: &str, listing: &Listing) -> Vec<Crash> {
    let uncaught = text.find(ON_A_THREAD);
    let start = uncaught.or_else(|| text.find("\n\tat ")).or_else(|| text.find(UNPRINTED));
    let Some(start) = start else { return Vec::new() };
    // The last cause is where the trouble began.
    let causes = text[start..].match_indices("\nCaused by: ").take(MOST_CAUSES);
    let (mut headline, mut trace) = ("", Vec::new());
    for offset in [start].into_iter().chain(causes.map(|(offset, _)| start + offset + 1)) {
        let mut lines = lines_from(text, offset);
        headline = lines.next().unwrap_or_default();
        trace = frames(lines, &trace);
    }
    let headline = &headline[headline.find(ON_A_THREAD).unwrap_or(0)..];
    let signs = ["OutOfMemoryError: Java heap space", UNPRINTED];
    let kind = match uncaught {
        _ if signs.iter().any(|sign| text.contains(sign)) => Kind::FullHeap,
        Some(_) => Kind::DeadThread,
        None => Kind::Error,
    };
    vec![Crash::new(kind, headline, trace, listing).too_deep_if("StackOverflowError")]
}

/// The calls of one trace. A cause's trace ends in `... 2 more` for those that it shares with the trace before it.
fn frames<'a>(lines: impl Iterator<Item = &'a str>, enclosing: &[&'a str]) -> Vec<&'a str> {
    let is_frame = |line: &&str| line.starts_with('\t');
    let mut frames = Vec::from_iter(lines.skip_while(|line| !is_frame(line)).take_while(is_frame));
    let count = |line: &&str| line.trim().strip_prefix("... ")?.strip_suffix(" more")?.parse::<usize>().ok();
    if let Some(shared) = frames.last().and_then(count) {
        frames.pop();
        frames.extend(&enclosing[enclosing.len().saturating_sub(shared)..]);
    }
    frames
}

/// The path of another program in the same JDK as `javac`. The first `java` on the path may be too old for its classes.
fn beside(javac: &Tool, name: &str) -> PathBuf {
    let installed = locate(&javac.call.0[0]).and_then(|javac| platform::installed_at(&javac).ok());
    installed.and_then(|javac| platform::executable(&javac.with_file_name(name))).unwrap_or(name.into())
}

/// Compiles a copy that is named after the public class. If that name was guessed wrongly, javac's error gives it.
fn compile(workshop: &Workshop, javac: &Call, file: &mut SourceFile) -> Result<(), BuildError> {
    let named =
        |pattern: &str, text: &str| Some(format!("{}.java", &Regex::new(pattern).ok()?.captures(text)?[1]));
    let attempt =
        |file: &SourceFile| workshop.compile(javac.with([workshop.write(&file.built_as, &file.text)?]));
    file.built_as = named(r"(?m)^public (?:final )?class (\w+)", &file.text).unwrap_or("Main.java".into());
    let Err(mut complaints) = attempt(file)? else { return Ok(()) };
    if let Some(name) = named(r"should be declared in a file named (\S+)\.java", &complaints) {
        file.built_as = name;
        let Err(further) = attempt(file)? else { return Ok(()) };
        complaints = further;
    }
    let mut lines = complaints.lines().skip_while(|line| !line.contains("error: "));
    let error = lines.next().unwrap_or(&complaints);
    let Some((_, at_line)) = error.split_once(&format!("{}:", file.built_as)) else {
        return Err(BuildError::CannotBuild(shown(error)));
    };
    let symbol = lines.nth(2).and_then(|line| line.trim().strip_prefix("symbol:"));
    let headline =
        format!("{}:{at_line}{}", file.name, symbol.map_or(String::new(), |it| format!(": {}", it.trim())));
    let listing = Listing { files: vec![file.clone().into()], ..Listing::default() };
    Err(BuildError::Compile(listing.with_source_line(&headline, [error])))
}

/// The class that has `main`. Among several, the one that the file is named after is preferred.
fn main_class(
    workshop: &Workshop,
    javac: &Tool,
    classes: &Path,
    file: &SourceFile,
) -> Result<String, BuildError> {
    let none = || {
        BuildError::Compile(format!(
            "{}: error: no class has `public static void main(String[] args)`",
            file.name
        ))
    };
    let compiled = walkdir::WalkDir::new(classes).sort_by_file_name().into_iter().flatten();
    let compiled: Vec<_> = compiled.filter(|it| it.file_type().is_file()).map(|it| it.into_path()).collect();
    if compiled.is_empty() {
        return Err(none());
    }
    let javap = Call(vec![beside(javac, "javap").into()]).with(BRIEFLY).with(["-J-Dfile.encoding=UTF-8"]);
    let members = workshop
        .compile(javap.with(compiled))?
        .map_err(|it| BuildError::CannotBuild(crate::base::printable(it)))?;
    let class = Regex::new(r"(?m)^[a-z ]*(?:class|interface|enum) ([^\s<]+)").expect("it is valid");
    let main = Regex::new(r"(public static )?[a-z ]*void main\((java\.lang\.String(\[\]|\.\.\.))?\)")
        .expect("it is valid");
    let candidates = members.split("\n}").filter_map(|listing| {
        let (name, main) = (class.captures(listing)?.get(1)?.as_str(), main.captures(listing)?);
        let own_file = format!("{}.java", name.rsplit('.').next()?);
        let is_usual = main.get(1).is_some() && main.get(2).is_some();
        Some((!is_usual, own_file != file.built_as, own_file != file.name, name))
    });
    candidates.min().map(|(.., name)| name.into()).ok_or_else(none)
}
