import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.waiting import require


class Postgres:
    """A real PostgreSQL of the tests' own, on a Unix socket in a temporary folder."""

    def __enter__(self):
        found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
        self.programs = (
            Path(require(next(filter(None, found), None), "PostgreSQL")).resolve().parent
        )
        self.folder = tempfile.mkdtemp()
        self.user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run(
            "initdb", "--username=qipan", "--auth=trust", "--encoding=UTF8", "--no-locale", "-N"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def run(self, program, *arguments):
        command = [self.programs / program, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(
            command, check=True, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL
        )

    def start(self):
        # After a crash it would sync every file of every test's database, which can take minutes.
        options = f"-k {self.folder} -c listen_addresses='' -c fsync=off"
        self.run("pg_ctl", "start", "--wait", "-l", f"{self.folder}/log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self):
        name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(
            host=self.folder, user="qipan", dbname="postgres", autocommit=True
        ) as db:
            db.execute(f"CREATE DATABASE {name}")
        return f"postgresql://qipan@/{name}?host={self.folder}"
