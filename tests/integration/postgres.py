"""A PostgreSQL server of the test's own, on a Unix socket. As a program, it runs a command with one."""

import glob
import os
import pathlib
import shutil
import signal
import subprocess
import sys
import tempfile

NOBODY = 65534
PASSWORD = "s3cret-w0rd"


class Postgres:
    def __init__(self) -> None:
        self.bin = pathlib.Path(max(glob.glob("/usr/lib/postgresql/*/bin/initdb"))).parent
        self.folder = pathlib.Path(tempfile.mkdtemp())
        self.user = {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}
        if self.user:
            os.chown(self.folder, NOBODY, NOBODY)
        self.server: subprocess.Popen[str] | None = None
        self.databases = 0
        subprocess.run([self.bin / "initdb", "-D", "data", "-U", "snakefold", "-A", "trust", "-E", "UTF8", "--no-locale",
                        "--no-sync"], cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self.user)
        self.url = f"postgresql://snakefold:{PASSWORD}@/postgres?host={self.folder}"
        self.start()

    def start(self) -> None:
        log = self.folder / "log"
        self.server = subprocess.Popen([self.bin / "postgres", "-D", "data", "-h", "", "-k", self.folder], cwd=self.folder,
                                       stderr=subprocess.PIPE, text=True, **self.user)
        assert any("ready to accept connections" in line for line in self.server.stderr), "PostgreSQL did not start"
        with log.open("a") as rest:
            self.logger = subprocess.Popen(["cat"], stdin=self.server.stderr, stdout=rest)
        self.server.stderr.close()

    def stop(self) -> None:
        """As a crash does: nothing is flushed, and connections just end."""
        if self.server:
            self.server.send_signal(signal.SIGQUIT)
            self.server.wait()
            self.logger.wait()
            self.server = None

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def query(self, sql: str, url: str = "") -> list[list[str]]:
        rows = subprocess.check_output([self.bin / "psql", "-XAtq", url or self.url, "-c", sql], text=True)
        return [row.split("|") for row in rows.splitlines()]

    def new_database(self) -> str:
        self.databases += 1
        self.query(f"CREATE DATABASE test{self.databases}")
        return self.url.replace("/postgres?", f"/test{self.databases}?")


if __name__ == "__main__":
    postgres = Postgres()
    try:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"SNAKEFOLD_TEST_DATABASE": postgres.url}))
    finally:
        postgres.close()
