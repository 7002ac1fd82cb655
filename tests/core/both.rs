//! Defines the macro `for_both!`, which turns a generic test function into two tests, one for each puzzle.

macro_rules! for_both {
    ($($(#[$mark:meta])* $test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            $(#[$mark])*
            fn nut() {
                super::$test::<gridjudge::nut::Forest>();
            }

            #[test]
            $(#[$mark])*
            fn robot() {
                super::$test::<gridjudge::robot::Maze>();
            }
        }
    )*};
}
pub(crate) use for_both;
