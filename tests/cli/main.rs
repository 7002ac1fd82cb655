//! The root of the end-to-end tests, which run the built `gridjudge` program from a shell as a user would. Each module
//! tests one command or feature, and `sandbox` has their shared helpers.

mod auditing;
mod campaigns;
mod commands;
mod covering;
mod deadlines;
mod earlier;
mod evidence;
mod exporting;
mod integrating;
mod own_cases;
mod page;
mod planted;
mod protocols;
mod readme;
#[cfg(feature = "repair")]
mod repairing;
mod replaying;
mod sandbox;
mod scenarios;
mod sources;
mod testing;
mod verdicts;
mod writing;
