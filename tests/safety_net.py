"""A pytest plugin that keeps a run from hanging, and from leaving a process behind.

pytest-timeout fails a test that passes the `timeout` in pyproject.toml, and the run goes on. It
cannot interrupt a deadlock in C, and it stops watching once a test has failed. So a little later
faulthandler prints every thread's stack and ends the process.
"""

import ctypes
import faulthandler
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

LONG_SUITES = [Path(__file__).with_name(name) for name in ("hardware", "pi", "soak", "windows")]
LONG_SUITE_FACTOR = 24
HARD_LIMIT_FACTOR = 1.5
PR_SET_CHILD_SUBREAPER = 36
# These two serve `multiprocessing`, and end with the process that started them.
ENDS_WITH_US = ("multiprocessing.resource_tracker", "multiprocessing.forkserver")

STDERR = pytest.StashKey[int]()


def pytest_addoption(parser):
    parser.addini("exit_seconds", "how long a process may outlive the tests", default="30")


def pytest_configure(config):
    config.stash[STDERR] = os.dup(2)  # while pytest is not capturing it
    config.add_cleanup(lambda: os.close(config.stash[STDERR]))
    if sys.platform == "linux" and not is_worker(config):
        # An orphan now becomes our child, where it would have gone to init unseen.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def is_worker(config):
    return hasattr(config, "workerinput")


def pytest_collection_modifyitems(config, items):
    if not config.pluginmanager.hasplugin("timeout"):
        return
    given = config.getoption("timeout")
    usual = float(config.getini("timeout") or 0) if given is None else given
    for item in items:
        is_long = any(map(item.path.is_relative_to, LONG_SUITES))
        factor = LONG_SUITE_FACTOR if is_long else int(os.environ.get("FUZZ_TIMES", "1"))
        item.add_marker(pytest.mark.timeout(usual * factor))  # a test's own mark comes first


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    mark = item.get_closest_marker("timeout")
    if mark and mark.args and mark.args[0] and not item.config.getoption("usepdb"):
        seconds = mark.args[0] * HARD_LIMIT_FACTOR
        faulthandler.dump_traceback_later(seconds, exit=True, file=item.config.stash[STDERR])
    try:
        return (yield)
    finally:
        faulthandler.cancel_dump_traceback_later()


pytest_runtest_setup = pytest_runtest_teardown = pytest_runtest_call


@pytest.hookimpl(trylast=True)  # after xdist has ended its workers
def pytest_sessionfinish(session):
    config = session.config
    if is_worker(config):
        return
    deadline = time.monotonic() + float(config.getini("exit_seconds"))
    while (left := running_descendants()) and time.monotonic() < deadline:
        time.sleep(0.05)
    for process, command in left.items():
        config.get_terminal_writer().line(f"\nThe tests left a process behind: {command}", red=True)
        with suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(list(left), timeout=60)
    if left:
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


def running_descendants():
    """Return each process that this one has started, however indirectly, with its command."""
    found = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            command = " ".join(process.cmdline())
            is_helper = process.ppid() == os.getpid() and any(n in command for n in ENDS_WITH_US)
            if process.status() != psutil.STATUS_ZOMBIE and not is_helper:
                found[process] = command
    return found
