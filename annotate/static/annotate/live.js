// The admin panel's pages. They keep current by asking the server for the same page again.

const EVERY = 1000;

async function fresh(url, id) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html").getElementById(id);
}

// A running job. The form stays in place, so that its button keeps the focus.
async function follow(job) {
  try {
    const now = await fresh(location.href, job.id);
    if (!now?.hasAttribute("data-live")) return location.reload();
    const [form, focused] = [job.querySelector("form"), document.activeElement];
    if (!form.matches(":active")) {
      now.querySelector("form").replaceWith(form);
      job.replaceChildren(...now.childNodes);
      if (form.contains(focused)) focused.focus();
    }
  } catch {
    job.querySelector("[data-offline]").hidden = false;
  }
  setTimeout(follow, EVERY, job);
}

for (const job of document.querySelectorAll("[data-live]")) setTimeout(follow, EVERY, job);

for (const form of document.querySelectorAll("[data-previews]")) {
  form.addEventListener("change", async () => {
    const choices = new URLSearchParams(new FormData(form));
    choices.delete("csrfmiddlewaretoken");
    const id = form.getAttribute("data-previews"); // a field named "dataset" hides form.dataset
    const now = await fresh(`?${choices}`, id).catch(() => null); // leaving the page cuts the request short
    document.getElementById(id).textContent = now?.textContent ?? "";
  });
}

// The server hangs up on a file past its limit, which a browser shows only as a lost connection.
for (const input of document.querySelectorAll("[data-limit]")) {
  const advice = `This file is larger than the limit of ${input.dataset.limit / 2 ** 30} GiB. Upload a sample of it.`;
  input.addEventListener("change", () => input.setCustomValidity(input.files[0]?.size > input.dataset.limit ? advice : ""));
}
