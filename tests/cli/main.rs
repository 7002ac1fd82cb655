//! The program, as a user runs it.

mod commands;
mod exporting;
mod page;
mod planted;
mod protocols;
mod readme;
mod sandbox;
mod scenarios;
