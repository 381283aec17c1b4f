"""`saywhy run`, as a process."""

import signal
import socket

import psutil
import pytest

from tests.servers import Site, job_when, sign_in_link, wait_for

LONG_EXPORT = {"settings": {"questions": 4_000}}


def under_way(job):
    return job["status"] == "running"


def all_end(processes):
    def living(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return wait_for(lambda: not any(map(living, processes)), "every process to end", seconds=10)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Site(tmp_path_factory.mktemp("site"))


def test_the_first_start_makes_a_key_an_admin_without_a_password_and_a_demo(site):
    with site.serve("run") as server:
        assert sign_in_link(server.output).startswith(site.url)
        assert (site.folder / "home/secret-key").stat().st_mode & 0o777 == 0o600
        client = site.client()
        demo = job_when(client, client.get("/api/projects/demo/jobs/").json()["results"][-1])
        assert demo["result"]["cases"] == client.get("/api/projects/demo/cases/").json()["count"] > 0

        second = site.command("run", "--port", 0)
        assert (second.returncode, "already running" in second.stderr) == (2, True)
        family = server.family
        assert server.stop(signal.SIGINT) == 0
        assert all_end(family)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_signal_stops_everything_and_a_job_cut_short_runs_at_the_next_start(site, number):
    with site.serve("run") as server:
        client = site.client()
        before = client.get("/api/projects/demo/datasets/").json()["count"]
        job = job_when(client, client.post("/api/projects/demo/datasets/", json=LONG_EXPORT).json(), under_way)
        family = server.family
        server.stop(number)
        assert all_end(family)
    with site.serve("run"):
        assert job_when(client, job)["result"]["version"] == before + 1
        assert client.get("/api/projects/demo/datasets/").json()["count"] == before + 1


def test_a_taken_port_and_a_database_that_is_down_are_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = Site(tmp_path).command("run", "--port", port)
    assert (refused.returncode, "--port" in refused.stderr) == (2, True)
    down = Site(tmp_path, DATABASE_URL=f"postgresql://saywhy@127.0.0.1:{port}/saywhy").command("run")
    assert (down.returncode, "DATABASE_URL" in down.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SAYWHY_URL", "saywhy.example.org"),
        ("DATABASE_URL", "postgresql://saywhy:hush/hush@127.0.0.1/saywhy"),
        ("BROKER_URL", "127.0.0.1:6379"),
        ("SAYWHY_HOME", "/dev/null/home"),
    ],
)
def test_a_setting_that_makes_no_sense_is_named_but_not_shown(tmp_path, name, value):
    refused = Site(tmp_path, **{name: value}).command("manage", "check")
    assert (refused.returncode, name in refused.stderr, "hush" in refused.stderr) == (2, True, False)


@pytest.mark.parametrize("command", [["worker"], ["manage", "token", "admin"]])
def test_a_command_before_the_first_start_says_what_to_do(tmp_path, command):
    refused = Site(tmp_path).command(*command)
    assert (refused.returncode, "saywhy run" in refused.stderr) == (2, True)


def test_djangos_deployment_check_is_clean_behind_https(tmp_path):
    site = Site(tmp_path, SAYWHY_URL="https://saywhy.example.org")
    assert "no issues" in site.command("manage", "check", "--deploy", "--fail-level", "WARNING").stdout


def test_the_migrations_match_the_models(tmp_path):
    assert Site(tmp_path).command("manage", "makemigrations", "--check").returncode == 0


def test_the_web_process_and_the_quick_commands_load_no_numerical_library(tmp_path):
    script = (
        "import sys, saywhy.cli, saywhy.serving.start, django.urls; saywhy.cli.build(); django.urls.reverse('home');"
        "print(sorted({'torch', 'shap', 'sklearn', 'pandas', 'numpy', 'lightgbm'} & set(sys.modules)))"
    )
    assert Site(tmp_path).command("manage", "shell", "-v", 0, "-c", script).stdout.strip() == "[]"
