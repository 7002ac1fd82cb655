//! Gets a *schema*, one program that holds many candidate edits of a solver, to compile. Some edits are not valid code,
//! so this traces the compiler's errors to the edits that caused them, drops those, and tries again. If no edit can be
//! blamed, the list is split in two.

use super::edit::{Change, Edit};
use super::harness::Complaint;
use super::schema::Schema;
use super::slots::Slots;
use super::tree::Tree;
use super::variables::words;
use std::collections::BTreeSet;

/// The most builds that are tried. Any edits that have not compiled by then are given up.
const MOST_BUILDS: usize = 12;

/// A compiler reports some kinds of error only one at a time. So from this build on, dropping a faulty edit also drops
/// the costlier edits of the same slot, which may well have the same fault.
const IMPATIENT_FROM: usize = 3;
/// If one build shows more faulty edits than this, the compiler is evidently reporting them all.
const FEW_FAULTS: usize = 5;

/// Builds the `chosen` edits into schemas, usually just one. `build` returns what it has built, or the compiler's
/// errors. The result is empty if even the source without edits does not build as a schema.
pub fn build_schemas<Built, Error>(
    slots: &Slots<'_>,
    edits: &[Edit],
    chosen: Vec<usize>,
    mut build: impl FnMut(&Schema) -> Result<Result<Built, Vec<Complaint>>, Error>,
) -> Result<Vec<(Schema, Built)>, Error> {
    let (mut waiting, mut built) = (vec![chosen], Vec::new());
    for build_number in 1..=MOST_BUILDS {
        let Some(chosen) = waiting.pop() else { break };
        let schema = Schema::new(slots, chosen.iter().map(|&number| (number, &edits[number])));
        let complaints = match build(&schema)? {
            Ok(it) => {
                built.push((schema, it));
                continue;
            }
            Err(complaints) => complaints,
        };
        let (mut chosen, blamed) =
            (Vec::from_iter(schema.choices.keys().copied()), blamed(slots.tree, edits, &schema, &complaints));
        if !blamed.is_empty() {
            let is_like_a_blamed_one = |number: &usize| {
                let slot_of = |number: &usize| schema.choices[number].first().map(|&(slot, _)| slot);
                blamed.range(..number).any(|other| slot_of(other) == slot_of(number))
            };
            let is_impatient = build_number >= IMPATIENT_FROM && blamed.len() <= FEW_FAULTS;
            chosen
                .retain(|number| !(blamed.contains(number) || is_impatient && is_like_a_blamed_one(number)));
            waiting.push(chosen);
        } else if chosen.len() > 1 {
            // No edit can be blamed, so each half is tried on its own, the cheaper half first.
            waiting.push(chosen.split_off(chosen.len() / 2));
            waiting.push(chosen);
        }
    }
    Ok(built)
}

fn blamed(tree: &Tree, edits: &[Edit], schema: &Schema, complaints: &[Complaint]) -> BTreeSet<usize> {
    let (mut blamed, mut unknown, mut doubtful) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let known = BTreeSet::from_iter(words(&tree.text));
    for complaint in complaints {
        let owners =
            complaint.lines.iter().map(|&line| schema.owners_of(line)).find(|owners| !owners.is_empty());
        let names = complaint.names.iter().map(String::as_str);
        match owners {
            // GCC reports an unknown name only once, so other edits that use the name have to be found.
            Some(_) => {
                unknown.extend(names.filter(|name| !known.contains(name) && complaint.is_of_an_unknown_name))
            }
            None => doubtful.extend(names.filter(|name| known.contains(name))),
        }
        blamed.extend(owners.into_iter().flatten());
    }
    // A complaint about the source's own code may be about a variable that an edit moved, or gave another type.
    let names = if blamed.is_empty() { doubtful } else { unknown };
    let mentions = |change: &Change| {
        let splice = change.splice(tree);
        words(&splice.text).chain(words(&tree.text[splice.span])).any(|word| names.contains(word))
    };
    let all = schema.choices.keys().filter(|_| !names.is_empty());
    blamed.extend(all.filter(|&&number| edits[number].changes.iter().any(mentions)));
    blamed
}
