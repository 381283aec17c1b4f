"""Real servers on loopback, for the tests to start, kill and start again."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError, httpx.TransportError):
            if found := condition():
                return found
        time.sleep(0.1)
    raise AssertionError(f"gave up waiting for {what}")


def program(name):
    debian = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *debian]))
    assert path, f"{name} is missing: docs/architecture.md says how to install the test servers"
    return path


class Process:
    def __init__(self, line, folder, **options):
        self.line, self.options = [str(word) for word in line], options
        self.log = Path(tempfile.mkstemp(".log", dir=folder)[1])

    def start(self):
        with self.log.open("w") as log:
            self.popen = subprocess.Popen(self.line, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.options)
        wait_for(lambda: self.popen.poll() is not None or self.ready(), self.line[0])
        assert self.popen.poll() is None, self.output
        return self

    def ready(self):
        return True

    @property
    def output(self):
        return self.log.read_text()

    @property
    def family(self):
        return [process := psutil.Process(self.popen.pid), *process.children(recursive=True)]

    def stop(self, number=signal.SIGTERM):
        self.popen.send_signal(number)
        return self.popen.wait(30)

    def kill(self):
        if self.popen.poll() is None:
            for process in self.family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.popen.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()


class Redis(Process):
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        super().__init__([program("redis-server"), "--bind", "127.0.0.1", "--port", self.port, "--save", ""], folder)

    def ready(self):
        return "Ready to accept connections" in self.output


class PostgreSQL(Process):
    def __init__(self, folder):
        user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self.data, self.port = Path(tempfile.mkdtemp(prefix="saywhy-postgres-")), free_port()
        if user:
            shutil.chown(self.data, user)
        initdb = [program("initdb"), "-D", self.data, "-U", "saywhy", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(initdb, user=user, cwd=self.data, check=True, capture_output=True)
        line = [program("postgres"), "-D", self.data, "-h", "127.0.0.1", "-p", self.port, "-k", self.data]
        super().__init__(line, folder, user=user, cwd=self.data)

    def ready(self):
        return "ready to accept connections" in self.output

    def new_database(self, name):
        subprocess.run([program("createdb"), "-h", "127.0.0.1", "-p", str(self.port), "-U", "saywhy", name], check=True)
        return f"postgresql://saywhy@127.0.0.1:{self.port}/{name}"

    def __exit__(self, *error):
        self.stop(signal.SIGINT)
        shutil.rmtree(self.data)


class SeaweedFS(Process):
    def __init__(self, folder):
        import boto3

        ports = {name: free_port() for name in ("master", "volume", "filer", "s3")}
        flags = [f"-{name}.port={port}" for name, port in ports.items()]
        flags += [f"-{name}.port.grpc={free_port()}" for name in ports]
        url, keys = f"http://127.0.0.1:{ports['s3']}", {"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test"}
        self.variables = keys | {"AWS_ENDPOINT_URL": url, "SAYWHY_S3_BUCKET": "saywhy", "AWS_DEFAULT_REGION": "here"}
        self.client = boto3.client(
            "s3", "here", endpoint_url=url, aws_access_key_id="test", aws_secret_access_key="test"
        )
        line = [program("weed"), "server", "-s3", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", f"-dir={folder}", *flags]
        super().__init__(
            [*line, "-master.volumeSizeLimitMB=64", "-master.telemetry=false", "-s3.port.iceberg=0"],
            folder,
            env=os.environ | keys,
            cwd=folder,
        )

    def ready(self):
        httpx.get(self.variables["AWS_ENDPOINT_URL"], trust_env=False)
        return self.client.create_bucket(Bucket="saywhy")


class Saywhy(Process):
    def __exit__(self, *error):
        self.kill()
        print(self.output)  # pytest shows it beside a failure


class Site:
    """One installation of Saywhy: a home, and the servers that its variables name."""

    def __init__(self, folder, saywhy=(sys.executable, "-m", "saywhy"), **variables):
        self.folder, self.saywhy, self.port = folder, list(saywhy), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.variables = os.environ | {"SAYWHY_HOME": str(folder / "home"), "DATABASE_URL": "", "BROKER_URL": ""}
        self.variables |= variables
        self.variables.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        folder.mkdir(exist_ok=True)

    def command(self, *arguments):
        line = [*self.saywhy, *map(str, arguments)]
        return subprocess.run(line, env=self.variables, cwd=self.folder, capture_output=True, text=True, check=False)

    def serve(self, *arguments):
        server = self._process([*arguments, "--port", self.port])
        server.ready = lambda: httpx.get(f"{self.url}/healthz", trust_env=False).status_code == 200
        return server

    def worker(self, *arguments, **variables):
        return self._process(["worker", *arguments], **variables)

    def client(self, user="admin"):
        token = self.command("manage", "token", user).stdout.strip()
        return httpx.Client(base_url=self.url, headers={"Authorization": f"Token {token}"}, timeout=60, trust_env=False)

    def _process(self, arguments, **variables):
        return Saywhy([*self.saywhy, *arguments], self.folder, env=self.variables | variables, cwd=self.folder)


def sign_in_link(output):
    return re.search(r"choose a password: (\S+)", output)[1]


def job_when(client, job, reached=lambda job: job["status"] not in ("queued", "running")):
    def look():
        answer = client.get(f"/api/jobs/{job['id']}/")
        return answer.is_success and reached(answer.json()) and answer.json()

    return wait_for(look, f"the {job['kind']} job", seconds=240)
