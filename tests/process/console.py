"""Ctrl+C on Windows, where it is sent to a console and reaches every process on it.

It needs nothing installed, since tests/windows.py runs it before the tests' libraries are there.
"""

import ctypes
import signal
import subprocess
import sys

# Options that start a process on a hidden console of its own, so that its Ctrl+C spares whoever started it.
OWN_CONSOLE = {"creationflags": subprocess.CREATE_NO_WINDOW} if sys.platform == "win32" else {}


def press_ctrl_c(pid):
    """Press Ctrl+C on the console of this process."""
    # Only a process on that console can, and it must leave its own to get there. So a new one does it.
    subprocess.run([sys.executable, __file__, str(pid)], check=True, **OWN_CONSOLE)


def _join_console_and_press(pid):
    windows = ctypes.windll.kernel32
    windows.FreeConsole()
    if not windows.AttachConsole(pid):
        raise ctypes.WinError()
    windows.SetConsoleCtrlHandler(None, True)  # or this process would be stopped too
    if not windows.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0):
        raise ctypes.WinError()


if __name__ == "__main__":
    _join_console_and_press(int(sys.argv[1]))
