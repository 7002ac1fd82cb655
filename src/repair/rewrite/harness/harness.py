"""Tries many candidate repairs of a Python solver in one process, with one edit in each run.

protocol.rs describes the requests and the replies. Python compiles a solver in a millisecond, so
an edit is switched on by patching the text, and CPU time stands in for steps.
"""

# This file exists to execute the solver and to survive whatever that raises. The files that it
# opens are the solver's streams and its own, which stay open beyond the function that opens them.
# ruff: noqa: S102, BLE001, SIM115

from __future__ import annotations

import ast
import atexit
import contextlib
import os
import resource
import signal
import sys
import tempfile
import threading
import time
import warnings
from types import CodeType, FrameType
from typing import Any

FINISHED, CRASHED, STOPPED = range(3)
MOST_OUTPUT = 1 << 22
# While a timer is set, the CPU clock may move only in steps of this many seconds.
TICK = 0.004
NAME = "<solver>"
# If a solver catches more of the timer's exceptions than this, the whole process is ended.
MOST_ALARMS = 20

# The number of exceptions that the timer has raised in this run, or None between runs.
alarms: int | None = None
# The lines that this run has reached.
reached: set[int] = set()


class Stopped(BaseException):
    """The run has had its time."""


def on_alarm(_number: int, _frame: FrameType | None) -> None:
    global alarms
    if alarms is not None:
        alarms += 1
        if alarms > MOST_ALARMS:
            os._exit(1)
        raise Stopped


def patched(source: bytes, edit: bytes) -> str:
    pieces: list[bytes] = []
    done = 0
    for splice in edit.split():
        start, end, new = splice.split(b",")
        pieces += [source[done : int(start)], bytes.fromhex(new.decode())]
        done = max(done, int(end))
    return b"".join([*pieces, source[done:]]).decode()


def trace(frame: FrameType, _event: str, _argument: object) -> Any:
    if frame.f_code.co_filename != NAME:
        return None
    reached.add(frame.f_lineno or 0)
    return trace


def execute(code: CodeType, names: dict[str, str], micros: int) -> int:
    global alarms
    alarms = 0
    signal.setitimer(signal.ITIMER_PROF, micros / 1e6, 0.005)
    try:
        try:
            exec(code, names)
        except SystemExit as end:
            if end.code:
                return CRASHED
        for thread in threading.enumerate()[1:]:
            while thread.is_alive():
                thread.join(0.002)
        atexit._run_exitfuncs()
        sys.stdout.flush()
        return STOPPED if alarms else FINISHED
    finally:
        alarms = None


def run(text: str, micros: int, wants_lines: int) -> tuple[int, int]:
    """Gives the run's ending, and its CPU time in microseconds."""
    names = {"__name__": "__main__", "__file__": NAME}
    stdin, stdout = open(0, closefd=False), open(1, "w", closefd=False)
    vars(sys).update(stdin=stdin, __stdin__=stdin, stdout=stdout, __stdout__=stdout)
    started, wall_started = time.process_time(), time.perf_counter()
    # The timer cannot interrupt one long operation, such as a huge power, so a CPU limit backs it up.
    most_seconds = int(started + micros / 1e6) + 2
    hard = resource.getrlimit(resource.RLIMIT_CPU)[1]
    if hard == resource.RLIM_INFINITY or most_seconds < hard:
        resource.setrlimit(resource.RLIMIT_CPU, (most_seconds, hard))
    try:
        code = compile(text, NAME, "exec", dont_inherit=True)
        started, wall_started = time.process_time(), time.perf_counter()
        threading.settrace(trace if wants_lines else None)
        sys.settrace(trace if wants_lines else None)
        ending = execute(code, names, micros)
    except Stopped:
        ending = STOPPED
    except BaseException:
        ending = CRASHED
    signal.setitimer(signal.ITIMER_PROF, 0)
    sys.settrace(None)
    sys.setrecursionlimit(1000)
    cpu, wall = time.process_time() - started, time.perf_counter() - wall_started
    used = int(1e6 * min(wall, cpu + TICK))
    # Nothing of this run may print or close a file during the next.
    atexit._clear()
    names.clear()
    for stream in sys.stdout, stdout:
        try:
            stream.close()
        except (OSError, ValueError, AttributeError):
            pass
    return ending, used


def import_modules(source: bytes) -> None:
    """Loads what the solver imports, which would take longer than a run is given."""
    for node in ast.walk(ast.parse(source.decode())):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            with contextlib.suppress(Exception):
                exec(compile(ast.Module([node], []), NAME, "exec"), {})


def serve() -> None:
    with open(sys.argv.pop(), "rb") as schema:
        source = schema.read(int(schema.readline()))
        edits = [b"", *schema]
    with open(os.environ["GRIDJUDGE_RUNS"]) as file:
        requests = [[int(word) for word in line.split()] for line in file]
    replies, output = open(os.dup(1), "wb"), tempfile.TemporaryFile(buffering=0)
    inputs = {}
    for number in {request[0] for request in requests}:
        path = os.path.join(os.environ["GRIDJUDGE_INPUTS"], str(number))
        inputs[number] = os.open(path, os.O_RDONLY)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_OUTPUT, MOST_OUTPUT))
    signal.signal(signal.SIGPROF, on_alarm)
    warnings.simplefilter("ignore")
    import_modules(source)
    for number, _steps, micros, most_output, wants_lines, *choice in requests:
        os.lseek(inputs[number], 0, os.SEEK_SET)
        os.dup2(inputs[number], 0)
        output.seek(0)
        output.truncate()
        os.dup2(output.fileno(), 1)
        reached.clear()
        text = patched(source, edits[choice[1] if choice else 0])
        ending, used = run(text, micros, wants_lines)
        printed = os.pread(output.fileno(), most_output + 1, 0)
        if len(printed) > most_output:
            ending = STOPPED
        if ending != FINISHED:
            printed = b""
        count = max(reached, default=-1) + 1
        lines = bytes(b"01"[line in reached] for line in range(count))
        replies.write(b"%d 0 %d %d %d\n" % (ending, used, len(printed), count))
        replies.write(printed + lines)
        replies.flush()
        # A running thread cannot be stopped, so the remaining runs get a new process.
        if threading.active_count() > 1:
            break
    os._exit(0)


serve()
