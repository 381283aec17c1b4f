"""Runs a command with DATABASE_URL and BROKER_URL set to a throwaway PostgreSQL and Redis."""

import os
import subprocess
import sys
import tempfile

from tests.servers import PostgreSQL, Redis

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, PostgreSQL(folder) as postgresql, Redis(folder) as redis:
        servers = {"DATABASE_URL": postgresql.new_database("app"), "BROKER_URL": redis.url}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | servers))
