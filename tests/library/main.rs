//! The root of the slower test suite for the library. Its modules test the judge and its explanations, the cases
//! that it sends, the fuzz corpus, and the engines on every small board.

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
