//! Experiments on solvers that are functions.
