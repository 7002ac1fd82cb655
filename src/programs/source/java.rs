//! Java. The names of the file, the class and the package need not match.

use super::workshop::{Call, Tool, Wanted};
use super::{Build, BuildError, Executable, Order, Workshop, with_source_line};
use crate::programs::command::locate;
use crate::programs::listing::SourceFile;
use crate::programs::platform;
use regex_lite::Regex;
use std::fs;
use std::path::{Path, PathBuf};

const JAVAC: Wanted = Wanted {
    variable: "JAVAC",
    commands: &["javac"],
    asking: &["-version"],
    to_install: "a Java Development Kit (the package default-jdk, or OpenJDK)",
};
/// Tools that run for a moment start sooner so.
const BRIEFLY: [&str; 3] = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Duser.language=en"];
/// The file in a cache entry whose lines name the main class and the file that was compiled.
const NAMES: &str = "names";

pub(super) fn build(workshop: &Workshop, order: Order) -> Result<Build, BuildError> {
    let (javac, mut file) = (workshop.find(&JAVAC)?, order.file);
    let key = javac.identity.clone().with(&file.text).with_words(&order.options.flags);
    let classes = workshop.cache.entry(&key, |entry| {
        let call = javac.call.with(BRIEFLY).with(["-encoding", "UTF-8", "-nowarn", "-proc:none"]);
        compile(
            workshop,
            &call.with(["-cp".as_ref(), entry, "-d".as_ref(), entry]).with(&order.options.flags),
            &mut file,
        )?;
        let main = main_class(workshop, &javac, entry, &file)?;
        Ok(fs::write(entry.join(NAMES), format!("{main}\n{}", file.built_as))?)
    })?;
    let names = fs::read_to_string(classes.join(NAMES))?;
    let (main, built_as) = names.split_once('\n').unwrap_or_default();
    let executable = Executable::Java { java: beside(&javac, "java"), classes, main: main.into() };
    let files = vec![SourceFile { built_as: built_as.into(), ..file }];
    Ok(Build { executable, files, notes: Vec::new(), checked: None })
}

/// A program of the same kit. The first `java` on the path may be too old for the compiler's classes.
fn beside(javac: &Tool, name: &str) -> PathBuf {
    let installed = locate(&javac.call.0[0]).and_then(|javac| platform::installed_at(&javac).ok());
    installed.and_then(|javac| platform::executable(&javac.with_file_name(name))).unwrap_or(name.into())
}

/// Compiles a copy that is named after the public class. If the guess at that is wrong, javac says the name.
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
        return Err(BuildError::CannotBuild(with_source_line(error, lines, &[])));
    };
    let symbol = lines.nth(2).and_then(|line| line.trim().strip_prefix("symbol:"));
    let headline =
        format!("{}:{at_line}{}", file.name, symbol.map_or(String::new(), |it| format!(": {}", it.trim())));
    Err(BuildError::Compile(with_source_line(&headline, [error].into_iter(), std::slice::from_ref(file))))
}

/// The class that has `main`. Of several, the one that the file is named after comes first.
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
