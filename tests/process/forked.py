"""The real process, forked from one that has done its imports. Those take longer than most tests do."""

import asyncio
import multiprocessing
import os
import runpy
import signal
import sys

from tests.process.running import Process

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()  # Windows cannot


class ForkedProcess(Process):
    async def launch(self, folder, environment, program, arguments):
        forking = multiprocessing.get_context("forkserver")
        reading, writing = forking.Pipe(duplex=False)
        with reading, writing:
            child = forking.Process(target=_run, args=(folder, environment, arguments, writing))
            child.start()
            pipe = os.fdopen(os.dup(reading.fileno()), "rb")
        stdout = asyncio.StreamReader()
        await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(stdout), pipe)
        return _Child(child, stdout)


class _Child:
    """As much of asyncio's process as the tests use."""

    def __init__(self, child, stdout):
        self._child, self.stdout = child, stdout
        self.pid, self.kill, self.terminate = child.pid, child.kill, child.terminate

    async def wait(self):
        await asyncio.to_thread(self._child.join)
        return self._child.exitcode


def _run(folder, environment, arguments, output):
    with output:
        sys.stdout, sys.stderr = (
            os.fdopen(os.dup2(output.fileno(), fd), "w", closefd=False) for fd in (1, 2)
        )
    # The process that forks this one may itself have been started as a worker is, with Ctrl+C held back.
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    runpy.run_module("bot", run_name="__main__", alter_sys=True)
