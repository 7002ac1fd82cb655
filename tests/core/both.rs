//! Declares a test for each puzzle from a generic function.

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
