//! Declares a test for each puzzle from a generic function.

macro_rules! for_both {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn nut() {
                super::$test::<gridjudge::nut::Forest>();
            }

            #[test]
            fn robot() {
                super::$test::<gridjudge::robot::Maze>();
            }
        }
    )*};
}
pub(crate) use for_both;
