"""Every feature through each interface that has it, on an input of the usual size and on one ten times as large.

    python -m benchmarks.interfaces

The inputs are drawn from a seed. Commands and Python scripts run in fresh processes, so their times include start-up.
"""

import json
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import httpx
import numpy as np
import pandas as pd
from sklearn.datasets import make_classification

from benchmarks.workbench import PASSWORD, answer, browser_session, timed
from narrate.records import Record
from narrate.rules import narrate_record
from narrate.synthetic import synthetic_case
from tests.servers import Saywhy, Site, job_when, sign_in_link

SIZES = {"usual": (10_000, 500), "large": (100_000, 5_000)}  # rows of a table, and records
QUESTION = "Which is the highest?"
COMMANDS = {
    "evaluate": "evaluate table.csv --target outcome",
    "explain": "explain table.csv --target outcome --rows 100",
    "report": "report table.csv --target outcome",
    "narrate": "narrate records.jsonl --json",
    "check": "check records.jsonl --json",
    "ask": "ask records.jsonl --json",
    "dataset": "dataset records.jsonl --out by-command",
    "score": "score by-command",
}
SCRIPTS = {
    "evaluate": "saywhy.evaluate('table.csv', target='outcome')",
    "explain": "saywhy.explain('table.csv', target='outcome', rows=100)",
    "report": "saywhy.report('table.csv', target='outcome')",
    "narrate": "saywhy.narrate('records.jsonl')",
    "check": "saywhy.check('records.jsonl')",
    "ask": "saywhy.ask('records.jsonl')",
    "dataset": "saywhy.dataset('records.jsonl', 'by-script')",
    "score": "saywhy.score('by-script')",
}

Measured = Iterator[tuple[str, str, float, float]]  # feature, interface, seconds, megabytes


def write_inputs(folder: Path, rows: int, records: int) -> None:
    numbers, labels = make_classification(rows, 18, n_informative=6, random_state=rows)
    frame = pd.DataFrame(numbers.round(3)).add_prefix("measure ")
    frame["region"] = np.random.default_rng(rows).choice(["north", "south", "east", "west"], rows)
    frame.assign(outcome=np.where(labels, "yes", "no")).to_csv(folder / "table.csv", index=False)
    rng = Random(records)
    cases = (synthetic_case(("metrics", "attribution")[n % 2], rng) for n in range(records))
    texts = ({"case": c.as_json(), "text": narrate_record(Record(case=c)).text, "question": QUESTION} for c in cases)
    (folder / "records.jsonl").write_text("\n".join(map(json.dumps, texts)))


def in_a_process(folder: Path, *arguments: str) -> tuple[float, float]:
    """GNU time starts it, since a child of this process would inherit its peak memory."""
    line = ["/usr/bin/time", "--format=%M", "--output=peak", sys.executable, *arguments]
    seconds = timed(partial(subprocess.run, line, cwd=folder, capture_output=True, check=True))
    return seconds, int((folder / "peak").read_text()) / 1024


def outside_the_app(folder: Path) -> Measured:
    for feature, command in COMMANDS.items():
        yield feature, "command", *in_a_process(folder, "-m", "saywhy", *command.split())
        yield feature, "Python", *in_a_process(folder, "-c", f"import saywhy; {SCRIPTS[feature]}")


def in_the_server(server: Saywhy, action: Callable[[], object]) -> tuple[float, float]:
    """The memory is the peak of the server's largest process, during the action."""
    for process in server.family:
        Path(f"/proc/{process.pid}/clear_refs").write_text("5")
    seconds = timed(action)
    statuses = (Path(f"/proc/{process.pid}/status").read_text() for process in server.family)
    return seconds, max(int(status.split("VmHWM:")[1].split()[0]) for status in statuses) / 1024


def inside_the_app(server: Saywhy, admin: httpx.Client, folder: Path) -> Measured:
    slug, measure = folder.name, partial(in_the_server, server)
    api, pages = f"/api/projects/{slug}/", f"/projects/{slug}/"
    answer(admin.post("/api/projects/", json={"slug": slug, "name": slug}))
    project = admin.get("/admin/annotate/upload/add/").text.split('<option value="')[1].split('"')[0]

    def job(path: str, **request: object) -> httpx.Response:
        response = admin.post(path, **request)
        assert (ended := job_when(admin, answer(admin.get(f"{api}jobs/"))["results"][0]))["status"] == "done", ended
        return response

    uploads = []

    def upload(name: str) -> None:
        files = {"file": (name, (folder / name).read_bytes())}
        uploads.append(job("/admin/annotate/upload/add/", data={"project": project}, files=files).headers["Location"])

    build = {"build": "", "target": "outcome", "models": "lightgbm", "methods": "shap", "rows": 100}
    report = {"report": "", "report-target": "outcome", "report-model": "lightgbm"}
    report |= {"report-sensitivity": 0.5, "report-max_features": 2}
    records = list(map(json.loads, (folder / "records.jsonl").read_text().splitlines()))
    yield "import records", "API", *measure(lambda: answer(admin.post(f"{api}cases/", json=records)))
    yield "read a table", "page", *measure(lambda: upload("table.csv"))
    yield "explain", "page", *measure(lambda: job(uploads[0], data=build))
    yield "report", "page", *measure(lambda: job(uploads[0], data=report))
    yield "dataset", "API", *measure(lambda: job(f"{api}datasets/", json={}))
    answer(admin.post(f"{api}consent/"))
    work = f"/assignments/{answer(admin.post(f'{api}next/'))['id']}/"
    text = records[0]["text"]
    for feature, path, body in [("check", "check/", {"text": text}), ("ask", "ask/", {"question": QUESTION})]:
        yield (
            f"{feature} one text",
            "API",
            *measure(lambda p=path, b=body: answer(admin.post(f"/api{work}{p}", json=b))),
        )
    shown = {"annotate": work, **{name: f"{pages}{name}/" for name in ("review", "narrations", "cases", "progress")}}
    for feature, path in shown.items():
        yield feature, "page", *measure(lambda path=path: admin.get(path).raise_for_status())


def main() -> None:
    table = defaultdict(list)
    with redirect_stdout(sys.stderr), TemporaryDirectory() as scratch:
        root, site = Path(scratch), Site(Path(scratch))
        table["`saywhy --help`", "command"].append(in_a_process(root, "-m", "saywhy", "--help"))
        table["`import saywhy`", "Python"].append(in_a_process(root, "-c", "import saywhy"))
        start = time.perf_counter()
        with site.serve("run") as server:
            admin = browser_session(site.url)
            form = admin.get(sign_in_link(server.output), follow_redirects=True).url
            memory = sum(process.memory_full_info().pss for process in server.family) / 2**20
            table["first page of a new site", "page"].append((time.perf_counter() - start, memory))
            admin.post(form, data={"new_password1": PASSWORD, "new_password2": PASSWORD})
            job_when(admin, answer(admin.get("/api/projects/demo/jobs/"))["results"][0])
            for size, counts in SIZES.items():
                (folder := root / size).mkdir()
                write_inputs(folder, *counts)
                for measured in (outside_the_app(folder), inside_the_app(server, admin, folder)):
                    for feature, interface, *figures in measured:
                        table[feature, interface].append(figures)
                        print(size, feature, interface, *figures, flush=True)
    print("| Feature | Interface | Usual input | Ten times as large |\n|---|---|--:|--:|")
    for (feature, interface), figures in table.items():
        cells = " | ".join(f"{seconds:.2f} s, {megabytes:,.0f} MB" for seconds, megabytes in figures)
        print(f"| {feature} | {interface} | {cells} |")


if __name__ == "__main__":
    main()
