// Calls to the server. Each fails with a `Failure`, whose message is fit to show.

const HEARTBEAT_MS = 3000;
const HEARTBEAT_PATIENCE_MS = 6000;
/** A connection can be lost without a word while the server is well. */
const LONGEST_WAIT_MS = 10 * 60_000;

class Failure extends Error {
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/** Tells of a token that is `refused`, and of a plan that is `gone`. */
const news = new EventTarget();

/** Calls `giveUp` if the server falls silent before `signal`. A deadline would not do: a model may take minutes. */
async function watchServer(signal, giveUp) {
  while (true) {
    await new Promise((resolve) => setTimeout(resolve, HEARTBEAT_MS));
    if (signal.aborted) return;
    const options = { cache: "no-store", signal: AbortSignal.timeout(HEARTBEAT_PATIENCE_MS) };
    await fetch("health", options).catch(giveUp);
  }
}

async function exchange(path, options) {
  const waiting = new AbortController();
  const signal = AbortSignal.any([waiting.signal, AbortSignal.timeout(LONGEST_WAIT_MS)]);
  watchServer(signal, () => waiting.abort());
  try {
    // A header cannot hold every character, and no token has the others.
    const token = kept.token?.replaceAll(/[^ -~]/g, "?");
    const headers = { Authorization: `Bearer ${token}`, ...options?.headers };
    const response = await fetch(`v1/${path}`, { ...options, headers, signal, cache: "no-store" });
    return { response, body: await response.json() };
  } catch {
    throw new Failure("silent", signal.aborted ? "The server has stopped answering." : "The server cannot be reached.");
  } finally {
    waiting.abort();
  }
}

async function call(path, options) {
  const { response, body } = await exchange(path, options);
  if (response.status === 401) {
    news.dispatchEvent(new Event("refused"));
    throw new Failure("unauthorized", "The token was refused.");
  }
  if (!response.ok) throw new Failure(body?.kind, body?.message ?? "The server cannot be reached.");
  return { body, notices: response.headers.get("Calagent-Notice")?.split(",").map(decodeURIComponent) ?? [] };
}

const get = async (path) => (await call(path)).body;

/** The outcome of a turn. A second try has the same key, so that it cannot book twice. */
async function post({ route, fields, key }) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  const body = JSON.stringify({ ...fields, conversation: kept.conversation });
  return (await call(route, { method: "POST", headers, body })).body;
}
