//! Explains a solver's crash from what it wrote on standard error. It picks the most telling error, adds the message,
//! the source line and the callers to the record of the run, and corrects how the run ended. For example, a sanitizer's
//! report is a crash even with exit status 0.

use super::language::Language;
use super::languages::ALL;
use super::listing::{Listing, Place};
use super::trace::{Crash, Kind};
use crate::grading::{Ending, Run};

/// The text for a crash that a sanitizer reported.
pub const FAILED_A_CHECK: &str = "failed a sanitizer's check";
const LOST_A_THREAD: &str = "crashed on one of its threads";
const NO_PLACE: &str =
    "The check could not name the line. With Clang, that needs the program llvm-symbolizer.";

/// Fills in the run's `cause`, `place` and `warnings`, and returns the error that they describe. With no `language`,
/// the solver is a command, and the error formats of all languages are tried.
pub fn explain(run: &mut Run, language: Option<&Language>, listing: &Listing) -> Option<Crash> {
    let text = String::from_utf8_lossy(&run.errors);
    if text.is_empty() {
        return None;
    }
    let readers = language.map_or(ALL.map(|it| it.read_errors).into(), |it| vec![it.read_errors]);
    let (harmless, errors): (Vec<_>, Vec<_>) =
        readers.iter().flat_map(|read| read(&text, listing)).partition(|it| it.kind == Kind::Harmless);
    run.warnings =
        indexmap::IndexSet::<_>::from_iter(harmless.iter().map(Crash::warning)).into_iter().collect();
    let crash = errors.into_iter().min_by_key(|it| (it.kind != Kind::BadAccess, it.places.is_empty()))?;

    // A full heap is an MLE only if we set the heap's size to the memory limit, which we cannot do for a command.
    let is_over_the_limit = crash.kind == Kind::FullHeap && language.is_some();
    match (&run.ending, crash.kind) {
        (Ending::Finished | Ending::Crashed(_), Kind::BadAccess) => {
            run.ending = Ending::Crashed(FAILED_A_CHECK.into());
        }
        (Ending::Crashed(_), _) if is_over_the_limit => run.ending = Ending::OutOfMemory,
        (Ending::Finished, _) if is_over_the_limit => run.thread_ending = Some(Ending::OutOfMemory),
        (Ending::Crashed(_), _) | (_, Kind::BadAccess | Kind::DeadThread | Kind::FullHeap) => {}
        (Ending::Finished, _) if !crash.places.is_empty() => {}
        _ => return None,
    }
    if run.ending == Ending::Finished && crash.kind != Kind::Error {
        run.thread_ending.get_or_insert(Ending::Crashed(LOST_A_THREAD.into()));
    }
    run.cause.splice(..0, cause(&crash, language));
    let has_died = run.ending != Ending::Finished || run.thread_ending.is_some();
    run.place = crash.places.first().filter(|_| has_died).map(Place::name);
    Some(crash)
}

fn cause(crash: &Crash, language: Option<&Language>) -> Vec<String> {
    let mut places = crash.places.iter();
    let mut lines = vec![crash.headline.clone()];
    lines.extend(places.next().and_then(Place::quoted));
    lines.extend(places.filter_map(Place::quoted).map(|caller| format!("called from {caller}")));
    let is_placeless = crash.kind == Kind::BadAccess && crash.places.is_empty();
    let advice = crash.advice.or_else(|| language?.advice_on(&crash.headline));
    lines.extend(advice.or(is_placeless.then_some(NO_PLACE)).map(String::from));
    lines
}
