"""A real PostgreSQL server on loopback, for the length of the test run."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest


def find_programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    # Wine sees Debian's programs too, but cannot use them.
    initdb = debian[-1] if debian and sys.platform == "linux" else shutil.which("initdb")
    return Path(initdb).parent if initdb else None


def find_pgbouncer():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def self_signed(folder):
    """A certificate for 127.0.0.1, and its key."""
    if shutil.which("openssl") is None:
        pytest.skip("OpenSSL is not installed, so no certificate could be made")
    files = folder / "server.crt", folder / "server.key"
    request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-out", files[0], "-keyout", files[1]], check=True, capture_output=True)
    return files


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Postgres:
    PASSWORD = "s3cret@pass"

    def __init__(self, programs):
        self.programs, self.port, self.names = programs, free_port(), count()
        self.folder = Path(tempfile.mkdtemp(prefix="strayfire-postgres-"))
        # It refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        (self.folder / "password").write_text(self.PASSWORD)
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run(
            "initdb",
            "-D",
            "data",
            "-U",
            "strayfire",
            "-E",
            "UTF8",
            "--no-locale",
            "-A",
            "scram-sha-256",
            "--pwfile",
            "password",
            "--no-sync",
        )
        self.start()

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-w", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-D", "data", "-w", "-m", "immediate", "stop")

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def new_database(self):
        """Its URL, spelled as hosts spell it."""
        name = f"test{next(self.names)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "strayfire", name)
        return f"postgres://strayfire:{self.PASSWORD.replace('@', '%40')}@127.0.0.1:{self.port}/{name}?sslmode=disable"

    @contextmanager
    def frozen(self):
        """Its processes are stopped, so connections stay open and nothing answers. Linux only."""
        master = int((self.folder / "data" / "postmaster.pid").read_text().split()[0])
        os.kill(master, signal.SIGSTOP)
        children = []
        for status in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError):
                if f"PPid:\t{master}\n" in status.read_text():
                    os.kill(int(status.parent.name), signal.SIGSTOP)
                    children.append(int(status.parent.name))
        try:
            yield
        finally:
            for process in (*children, master):
                with suppress(ProcessLookupError):
                    os.kill(process, signal.SIGCONT)

    @contextmanager
    def pooler(self):
        """A PgBouncer that shares two connections by transaction. Yields its port, and its certificate."""
        port, (certificate, key) = free_port(), self_signed(self.folder)
        key.chmod(0o644)
        (self.folder / "users").write_text(f'"strayfire" "{self.PASSWORD}"\n')
        (self.folder / "pooler.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
            f"client_tls_sslmode = allow\nclient_tls_cert_file = {certificate}\nclient_tls_key_file = {key}\n"
        )
        with subprocess.Popen(
            [find_pgbouncer(), "-q", "pooler.ini"], cwd=self.folder, user=self.user
        ) as process:
            try:
                while not _listens(port):
                    assert process.poll() is None, "PgBouncer did not start"
                    time.sleep(0.02)
                yield port, certificate
            finally:
                process.kill()

    def _run(self, program, *arguments):
        environment = os.environ | {"PGPASSWORD": self.PASSWORD}
        command = [self.programs / program, *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, env=environment, check=True, capture_output=True
        )
