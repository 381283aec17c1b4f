"""A person's way round the loop, in a browser."""

import random
import re

from playwright.sync_api import expect

PASSWORD = "a long walk round the loop"
PATIENCE = 240_000  # milliseconds, for a worker


def loans_table(folder):
    rng, path = random.Random(0), folder / "loans.csv"
    rows = ["id;income;late payments;region;outcome"]
    for number in range(300):
        income, late = rng.uniform(10, 90), rng.randrange(6)
        outcome = "default" if 12 * late - income + rng.gauss(0, 12) > 0 else "repaid"
        rows.append(f"L{number};{income:.1f};{late};{rng.choice(['north', 'south'])};{outcome}".replace(".", ","))
    path.write_text("\n".join(rows))
    return path


class Newcomer:
    def __init__(self, page, url, look=lambda page, name: None):
        """`look` is called on each page that is worth a look."""
        self.page, self.url, self.inspect, self.errors = page, url, look, []
        page.on("pageerror", self.errors.append)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.set_default_timeout(30_000)

    def look(self, name):
        before = len(self.errors)
        self.inspect(self.page, name)
        del self.errors[before:]  # axe adds a style of its own, which the content security policy refuses

    def press(self, name):
        buttons = self.page.get_by_role("button", name=name, exact=True)
        buttons.or_(self.page.get_by_role("link", name=name, exact=True)).first.click()

    def wait_for_job(self):
        expect(self.page.locator("#job :is(.job-done, .job-failed)")).to_be_visible(timeout=PATIENCE)
        assert not self.page.locator(".job-failed").count(), self.page.inner_text("#job")

    def sign_in(self, link):
        self.page.goto(link)
        self.page.fill("[name=new_password1]", PASSWORD)
        self.page.fill("[name=new_password2]", PASSWORD)
        self.press("Save and sign in")

    def start_project(self, name):
        self.press("New project")
        self.page.get_by_label("Name:").press_sequentially(name)
        self.slug = self.page.get_by_label("Slug").input_value()
        self.look("new-project")
        self.press("Save")

    def upload(self, file):
        self.page.goto(f"{self.url}/admin/")
        self.look("panel")
        self.press("Upload")
        self.page.get_by_label("File").set_input_files(file)
        self.look("upload")
        self.press("Upload")

    def make_cases(self, table, target):
        self.upload(table)
        self.page.get_by_label("Target").first.select_option(target, timeout=PATIENCE)
        self.look("columns")
        self.press("Make cases")
        self.wait_for_job()
        self.look("cases-made")
        self.press("Open the project")

    def import_records(self, file):
        self.upload(file)
        self.wait_for_job()
        self.look("imported")

    def annotate(self, write):
        """Writes a wrong number, sees it found, and submits what `write` makes of the case."""
        self.press("Agree and start")
        text = self.page.get_by_label("Your narration")
        address = self.page.locator("#work").get_attribute("data-api")
        case = self.page.request.get(self.url + address).json()["case"]
        subject = "The accuracy" if case["kind"] == "metrics" else f"The probability of {case['predicted']}"
        text.fill(f"{subject} is 1.23%.")
        expect(self.page.locator("#findings li")).to_have_count(1, timeout=PATIENCE)
        self.look("finding")
        text.fill(written := write(case))
        expect(self.page.locator("#findings li")).to_have_count(0, timeout=PATIENCE)
        with self.page.expect_navigation():
            self.press("Submit")
        return written

    def review(self, decision, add=""):
        self.page.goto(f"{self.url}/projects/{self.slug}/review/")
        self.look("queue")
        self.press("Start reviewing")
        text = self.page.locator("#text").input_value()
        if add:
            self.press("Edit in place")
            self.page.locator("#text").fill(text + add)
        self.look("review")
        with self.page.expect_navigation():
            self.page.locator(f"button[value={decision}]").click()
        return text

    def freeze(self):
        self.page.goto(f"{self.url}/admin/")
        self.press("Freeze a dataset")
        self.look("freeze")
        self.press("Freeze")
        self.wait_for_job()
        self.press("Open the dataset")
        self.look("dataset")

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.path().read_text()

    def train(self, base, **limits):
        """Returns what the page says at the end, and leaves the drafts in the review queue."""
        self.press("Train a narrator")
        expect(self.page.locator("#estimate")).to_contain_text("on two cores")
        self.page.get_by_label("Base model").fill(str(base))
        self.page.get_by_text("More options").click()
        for name, limit in limits.items():
            self.page.fill(f"[name={name}]", str(limit))
        self.page.keyboard.press("Tab")
        expect(self.page.locator("#estimate")).to_have_text(re.compile("About (a|[2-5]) minute"), timeout=PATIENCE)
        self.look("train")
        self.press("Start training")
        expect(self.page.get_by_role("progressbar", name="Progress")).to_be_visible()
        expect(self.page.get_by_role("img", name="The loss at each step")).to_be_visible(timeout=PATIENCE)
        self.look("training")
        self.wait_for_job()
        self.look("trained")
        said = self.page.inner_text("#job")
        self.press("Follow the drafts")
        self.wait_for_job()
        self.look("drafted")
        return said
