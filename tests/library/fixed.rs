//! A test helper that builds each puzzle's fixed cases once and shares them among the tests, because they take a
//! while to make.

use gridjudge::Puzzle;
use gridjudge::properties::inside::{Class, Suite};
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Mutex;

pub fn suite<P: Puzzle>() -> &'static Suite<P> {
    static MADE: Mutex<BTreeMap<&str, &(dyn Any + Sync)>> = Mutex::new(BTreeMap::new());
    let make = || Box::leak(Box::new(Suite::<P>::new(Class::Contest))) as _;
    let suite: &dyn Any = *MADE.lock().unwrap().entry(P::NAME).or_insert_with(make);
    suite.downcast_ref().unwrap()
}
