//! The slower tests of the library: the judge, its cases, the fuzz corpus and the exhaustive checks.

#[path = "../core/both.rs"]
mod both;
mod catalogue;
mod causes;
mod corpus;
mod crashes;
mod evidence;
mod exhaustive;
mod explaining;
mod fixed;
mod generators;
mod hunting;
mod judging;
mod regressions;
mod reports;
mod searches;

use both::for_both;
