//! Checks that `validate` and `verify` still work as in the first release when another judging system calls them
//! through the testlib or the ICPC protocol.

use crate::folder::Folder;

#[test]
fn testlib_validator() {
    Folder::table_for_both(&[
        (0, "gridjudge validate $P --protocol testlib < $P/sample.in"),
        (0, "gridjudge validate $P --protocol=testlib --testset tests --group 1 $P/sample.in"),
        (3, "gridjudge validate $P --protocol testlib < garbled"),
        (3, "gridjudge validate $P --protocol testlib missing"),
    ]);
}

#[test]
fn icpc_validator() {
    Folder::table_for_both(&[
        (42, "gridjudge validate $P --protocol icpc < $P/sample.in"),
        (43, "gridjudge validate $P --protocol icpc < garbled"),
        (2, "gridjudge validate $P --protocol icpc missing"),
    ]);
}

#[test]
fn testlib_checker() {
    Folder::new().table(&[
        (0, "gridjudge verify nut --protocol testlib nut/sample.in nut/sample.ans nut/sample.ans"),
        (0, "gridjudge verify robot --protocol testlib one/maze.in three three > out 2> err"),
        (0, "test -s err && test ! -s out"),
        (0, "gridjudge verify robot --protocol testlib one/maze.in three"),
        (0, "gridjudge verify robot --protocol testlib --testset tests --group 1 one/maze.in three three"),
        (1, "gridjudge verify robot --protocol testlib one/maze.in four three report"),
        (0, "test -s report"),
        (2, "gridjudge verify robot --protocol testlib one/maze.in garbled three"),
        (2, "gridjudge verify robot --protocol testlib one/maze.in /dev/null three"),
        (2, "echo 3 3 | gridjudge verify robot --protocol testlib one/maze.in - three"),
        (0, "echo 3 R G G | gridjudge verify robot --protocol testlib --plan one/maze.in - three"),
        (1, "echo 3 L G G | gridjudge verify robot --protocol testlib --plan one/maze.in - three"),
        (2, "echo 3 R G X | gridjudge verify robot --protocol testlib --plan one/maze.in - three"),
        (3, "gridjudge verify robot --protocol testlib one/maze.in three four"),
        (3, "gridjudge verify robot --protocol testlib one/maze.in three missing"),
        (3, "gridjudge verify robot --protocol testlib cut.in three three"),
        (3, "gridjudge verify robot --protocol testlib one/maze.in"),
    ]);
}

#[test]
fn icpc_output_validator() {
    Folder::new().table(&[
        (42, "gridjudge verify nut --protocol icpc nut/sample.in nut/sample.ans . < nut/sample.ans"),
        (42, "echo 3 R G G | gridjudge verify robot --protocol icpc --plan one/maze.in three ."),
        (43, "mkdir feedback && gridjudge verify robot --protocol icpc one/maze.in three feedback/ < four"),
        (0, "test -s feedback/judgemessage.txt"),
        (43, "gridjudge verify robot --protocol icpc one/maze.in three . < garbled"),
        (2, "gridjudge verify robot --protocol icpc one/maze.in four . < three"),
        (2, "gridjudge verify robot --protocol icpc cut.in three . < three"),
        (2, "gridjudge verify robot --protocol icpc one/maze.in three < three"),
    ]);
}
