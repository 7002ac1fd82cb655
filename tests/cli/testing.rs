//! `test`, and steps for other simulators.
