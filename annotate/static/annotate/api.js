// Calls to Saywhy's own API, as the user who is signed in.

const PATIENCE = 20_000; // milliseconds

export class Failure extends Error {
  constructor(message, kind) {
    super(message);
    this.kind = kind; // "offline", "signed-out" or "refused"
  }
}

// Read each time, since signing in again in another tab changes it.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

export async function call(method, url, body) {
  let response, answer;
  try {
    response = await fetch(url, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE),
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Failure("Saywhy can’t be reached. Try again in a moment.", "offline");
  }
  if (response.ok) return answer;
  if (response.status === 401) throw new Failure("You are signed out. Sign in again to go on.", "signed-out");
  const reason = answer.detail ?? Object.entries(answer).map(([key, why]) => `${key}: ${[why].flat().join(" ")}`).join(" ");
  throw new Failure(reason[0].toUpperCase() + reason.slice(1), "refused");
}
