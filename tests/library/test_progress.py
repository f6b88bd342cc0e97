"""A person who waits sees progress. A stored output never does."""

import os
import re
import subprocess
import sys

import pytest
from jupyter_client.manager import run_kernel

SET_UP = """
from perceptron_lib import *
from perceptron_lib import _feedback, datasets
_feedback.SECONDS_BEFORE_PROGRESS = _feedback.SECONDS_BETWEEN = {}
X, y = datasets.logic_gate("XOR")
"""
JOBS = {
    "AveragedPerceptron(max_iter=3).fit(X, y)": "Iteration 2: 8 updates so far",
    "PocketPerceptron(max_iter=3).fit(X, y)": "Tried 13 of 13 states",
    "VotedPerceptron(max_iter=3).fit(X, y).predict(X)": "Asked 1 of 13 voters",
    "KernelPerceptron().fit(X, y)": "Iteration 1: 0% done",
}
needs_a_terminal = pytest.mark.skipif(os.name == "nt", reason="Windows has no pty")


def on_a_terminal(code):
    reader, terminal = os.openpty()
    subprocess.run([sys.executable, "-c", code], stdout=terminal, stderr=terminal)
    os.write(terminal, b"END")
    text = ""
    while not text.endswith("END"):
        text += os.read(reader, 2**16).decode()
    os.close(reader), os.close(terminal)
    return text.removesuffix("END")


def left_on_screen(text):
    while "\b" in text:
        text = re.sub("[^\b]\b", "", text)
    return text.splitlines()


@needs_a_terminal
@pytest.mark.parametrize(("job", "line"), JOBS.items())
def test_a_terminal_shows_progress_and_then_clears_it(job, line):
    text = on_a_terminal(SET_UP.format(0) + job)
    assert line in text
    assert left_on_screen(text) == []


@needs_a_terminal
def test_progress_does_not_run_into_other_lines():
    text = on_a_terminal(
        SET_UP.format(0) + "Perceptron(max_iter=3, verbose=1).fit(X, y)"
    )
    warning, *_, printed = left_on_screen(text)
    assert warning.startswith("<string>:6: ConvergenceWarning")
    assert printed == "Stopped at iteration 3, still making updates"


@needs_a_terminal
def test_progress_fits_a_narrow_terminal_and_spares_an_unfinished_line(monkeypatch):
    monkeypatch.setenv("COLUMNS", "12")
    job = f"print('go ', end='', flush=True); {next(iter(JOBS))}; print('done')"
    text = on_a_terminal(SET_UP.format(0) + job)
    assert "\bIteration 2\b" in text
    assert left_on_screen(text) == ["go done"]


@needs_a_terminal
def test_a_short_job_is_silent():
    assert on_a_terminal(SET_UP.format(60) + "\n".join(JOBS)) == ""


def test_a_log_file_gets_no_progress():
    command = [sys.executable, "-c", SET_UP.format(0) + "\n".join(JOBS)]
    assert subprocess.check_output(command, stderr=subprocess.STDOUT) == b""


def test_a_notebook_shows_progress_only_to_a_person():
    def printed(person, magic=""):
        found, code = [], magic + SET_UP.format(0) + f"model = {next(iter(JOBS))}"
        kernel.execute_interactive(code, allow_stdin=person, output_hook=found.append)
        return "".join(message["content"].get("text", "") for message in found)

    with run_kernel() as kernel:
        assert printed(person=False) == ""
        assert printed(person=True, magic="%%capture\n") == ""
        text = printed(person=True)
    assert "Iteration 3: 12 updates so far" in text
    assert left_on_screen(text) == []
