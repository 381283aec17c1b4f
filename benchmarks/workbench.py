"""The workbench beside Label Studio: one PostgreSQL, as many server processes, and the same cases and texts.

    python -m benchmarks.workbench DATA --label-studio VENV

VENV is a virtual environment with label-studio and gunicorn. The texts are the experts' narrations of metric tables,
so the checker does its real work on every submit. The products run one after the other.
"""

import argparse
import math
import secrets
import shutil
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.label_studio import LabelStudioServer
from narrate.check import check
from narrate.reading import read_records
from tests.servers import PostgreSQL, Site, job_when

Records = list[dict[str, Any]]
CLIENTS = 8
WARM_UP = 3  # cycles for each client
PATIENCE = 900  # seconds
PASSWORD = secrets.token_urlsafe()


def numbered_records(data: Path, count: int) -> Records:
    """The corpus's clean narrations, repeated. A case's task is its number, which finds its text again."""
    corpus = read_records(data / "metric-narrations/train_data_original.json")
    clean = [record for record in corpus if not check(record.case, record.text or "").findings]
    repeated = enumerate(islice(cycle(clean), count))
    return [{"case": record.case.as_json() | {"task": str(n)}, "text": record.text} for n, record in repeated]


def browser_session(url: str | httpx.URL) -> httpx.Client:
    """Keeps cookies and sends the CSRF token, as a page's script does."""

    def add_token(request: httpx.Request) -> None:
        request.headers["X-CSRFToken"] = client.cookies.get("csrftoken") or ""

    client = httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False, event_hooks={"request": [add_token]})
    return client


def answer(response: httpx.Response) -> Any:
    return response.raise_for_status().json()


class Saywhy:
    def __init__(self, admin: httpx.Client) -> None:
        self.admin, admin.timeout = admin, PATIENCE
        for project in answer(admin.get("/api/projects/"))["results"]:  # the demo must not share the machine
            for job in answer(admin.get(f"/api/projects/{project['slug']}/jobs/"))["results"]:
                job_when(admin, job)

    def project(self, name: str, records: Records, with_texts: bool = False) -> str:
        answer(self.admin.post("/api/projects/", json={"slug": name, "name": name}))
        body = records if with_texts else [{"case": record["case"]} for record in records]
        answer(self.admin.post(f"/api/projects/{name}/cases/", json=body))
        return name

    def annotator(self, project: str, name: str) -> httpx.Client:
        member = answer(self.admin.post(f"/api/projects/{project}/members/", json={"username": name}))
        client = browser_session(self.admin.base_url)
        form = client.get(member["invitation"], follow_redirects=True).url
        client.post(form, data={"new_password1": PASSWORD, "new_password2": PASSWORD})
        answer(client.post(f"/api/projects/{project}/consent/"))
        return client

    def next(self, client: httpx.Client, project: str) -> tuple[int, int]:
        leased = answer(client.post(f"/api/projects/{project}/next/"))
        return leased["id"], int(leased["case"]["task"])

    def submit(self, client: httpx.Client, work: int, text: str) -> None:
        answer(client.post(f"/api/assignments/{work}/submit/", json={"text": text}))

    def page(self, client: httpx.Client, project: str) -> str:
        return f"/assignments/{self.next(client, project)[0]}/"

    def export(self, project: str) -> None:
        job = answer(self.admin.post(f"/api/projects/{project}/datasets/", json={"settings": {"factor": 1}}))
        assert (ended := job_when(self.admin, job))["status"] == "done", ended


class LabelStudio:
    INTERFACE = '<View><Table name="case" value="$metrics"/><TextArea name="text" toName="case" rows="6"/></View>'

    def __init__(self, url: str) -> None:
        self.url = url
        self.admin = self.annotator("", "admin")  # whoever signs up first owns the site

    @staticmethod
    def _annotation(text: str) -> dict[str, Any]:
        return {"result": [{"type": "textarea", "from_name": "text", "to_name": "case", "value": {"text": [text]}}]}

    def project(self, name: str, records: Records, with_texts: bool = False) -> str:
        project = answer(self.admin.post("/api/projects/", json={"title": name, "label_config": self.INTERFACE}))["id"]
        tasks = []
        for record in records:
            metrics = {metric["name"]: metric["value"] for metric in record["case"]["metrics"]}
            texts = [self._annotation(record["text"])] if with_texts else []
            tasks.append({"data": {"task": record["case"]["task"], "metrics": metrics}, "annotations": texts})
        answer(self.admin.post(f"/api/projects/{project}/import", json=tasks))
        return str(project)

    def annotator(self, project: str, name: str) -> httpx.Client:
        client = browser_session(self.url)
        client.get("/user/signup/")
        client.post("/user/signup/", data={"email": f"{name}@example.test", "password": PASSWORD})
        return client

    def next(self, client: httpx.Client, project: str) -> tuple[int, int]:
        task = answer(client.get(f"/api/projects/{project}/next/"))
        return task["id"], int(task["data"]["task"])

    def submit(self, client: httpx.Client, work: int, text: str) -> None:
        answer(client.post(f"/api/tasks/{work}/annotations/", json=self._annotation(text)))

    def page(self, client: httpx.Client, project: str) -> str:
        return f"/projects/{project}/data?labeling=1"

    def export(self, project: str) -> None:
        self.admin.get(f"/api/projects/{project}/export?exportType=JSON").raise_for_status()


Product = Saywhy | LabelStudio


@dataclass(frozen=True)
class Figures:
    cycles_a_second: float
    wait_95: float
    doubled: int
    page_bytes: int
    export_seconds: float


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def annotate(product: Product, client: httpx.Client, project: str, records: Records, cycles: int) -> list[tuple]:
    """Each cycle's case, and the wait for it."""
    done = []
    for _ in range(cycles):
        start = time.perf_counter()
        work, number = product.next(client, project)
        done.append((number, time.perf_counter() - start))
        product.submit(client, work, records[number]["text"])
    return done


def page_bytes(client: httpx.Client, path: str) -> int:
    """The page with its scripts, styles, fonts and images, before compression and with an empty cache."""
    url = str(client.base_url).rstrip("/")
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[only_loopback])
        page = browser.new_page(service_workers="block")
        page.context.add_cookies([{"name": name, "value": value, "url": url} for name, value in client.cookies.items()])
        loaded: list[Any] = []
        page.on("requestfinished", lambda request: loaded.append(request))
        page.goto(url + path, timeout=180_000)
        page.wait_for_selector("textarea[name=text]", timeout=180_000)
        page.wait_for_timeout(3_000)  # for assets that are still on their way
        assets = {each.url: each.response() for each in loaded if each.resource_type not in ("fetch", "xhr")}
        return sum(len(response.body()) for response in assets.values() if response.ok)


def measure(product: Product, records: Records, cycles: int) -> Figures:
    project = product.project("annotating", records)
    clients = [product.annotator(project, f"annotator{n}") for n in range(CLIENTS)]
    with ThreadPoolExecutor(CLIENTS) as pool:

        def together(count: int) -> list[tuple]:
            each = pool.map(lambda client: annotate(product, client, project, records, count), clients)
            return [one for some in each for one in some]

        together(WARM_UP)
        start = time.perf_counter()
        cases, waits = zip(*together(cycles), strict=True)
        seconds = time.perf_counter() - start
    weight = page_bytes(clients[0], product.page(clients[0], project))
    finished = product.project("exporting", records, with_texts=True)
    return Figures(
        cycles_a_second=len(cases) / seconds,
        wait_95=sorted(waits)[math.ceil(0.95 * len(waits)) - 1],
        doubled=len(cases) - len(set(cases)),
        page_bytes=weight,
        export_seconds=timed(lambda: product.export(finished)),
    )


def median_waits(saywhy: Saywhy, records: Records, sizes: list[int]) -> list[float]:
    """One annotator's wait for the next case in a project of each size, taken in turns."""
    projects = [saywhy.project(f"size-{size}", records[:size]) for size in sizes]
    clients = [saywhy.annotator(project, project) for project in projects]
    rounds = [
        [annotate(saywhy, c, p, records, 1)[0][1] for c, p in zip(clients, projects, strict=True)] for _ in range(60)
    ]
    return [statistics.median(waits) for waits in zip(*rounds, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--label-studio", type=Path, metavar="VENV", help="without it, only Saywhy is measured")
    parser.add_argument("--cases", type=int, default=10_000)
    parser.add_argument("--large", type=int, default=100_000, help="cases in the largest project")
    parser.add_argument("--cycles", type=int, default=25, help="for each client")
    parser.add_argument("--processes", type=int, default=2)
    options = parser.parse_args()
    records = numbered_records(options.data, max(options.cases, options.large))

    results = {}
    # The servers print their logs as they stop, and those go to standard error.
    with redirect_stdout(sys.stderr), TemporaryDirectory() as scratch, PostgreSQL(folder := Path(scratch)) as postgres:
        site = Site(folder, DATABASE_URL=postgres.new_database("saywhy"))
        with site.serve("run", "--web-workers", options.processes):
            saywhy = Saywhy(site.client())
            results["Saywhy"] = measure(saywhy, records[: options.cases], options.cycles)
            small, large = median_waits(saywhy, records, [100, options.large])
        if options.label_studio:
            database = postgres.new_database("label_studio")
            with LabelStudioServer(options.label_studio.resolve(), folder, database, options.processes) as server:
                results["Label Studio"] = measure(LabelStudio(server.url), records[: options.cases], options.cycles)

    print(f"{options.cases:,} cases, {CLIENTS} clients, {options.processes} server processes, PostgreSQL.\n")
    print("| | Cycles a second | Wait for a case, 95th percentile | Cases given twice | Annotation page | Export |")
    print("|---|---|---|---|---|---|")
    for name, it in results.items():
        cells = (
            f"{it.cycles_a_second:.1f} | {it.wait_95 * 1000:,.0f} ms | {it.doubled} | {it.page_bytes / 1000:,.0f} kB"
        )
        print(f"| {name} | {cells} | {it.export_seconds:.2f} s |")
    if theirs := results.get("Label Studio"):
        ours = results["Saywhy"]
        cells = f"{ours.cycles_a_second / theirs.cycles_a_second:.1f} | {theirs.wait_95 / ours.wait_95:.1f} |"
        cells += f" | {theirs.page_bytes / ours.page_bytes:.0f} | {theirs.export_seconds / ours.export_seconds:.1f}"
        print(f"| Times better | {cells} |")
    print(
        f"\nMedian wait for a case: {small * 1000:.1f} ms among 100, and {large * 1000:.1f} ms among {options.large:,}."
    )


if __name__ == "__main__":
    main()
