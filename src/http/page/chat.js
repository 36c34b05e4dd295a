// The chat, and the calls to the server.

const EXAMPLES = ["Book lunch with Alex on Friday at 1", "What do I have this week?", "Find an hour tomorrow"];

// `crypto.randomUUID` is missing on plain HTTP anywhere but on this machine.
const randomName = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const conversation = randomName();
const view = { monday: null, outcome: null, loads: 0 };
let busy = false;

function call(path, options = {}) {
  const headers = { Authorization: `Bearer ${sessionStorage.getItem("token")}`, ...options.headers };
  return fetch(`v1/${path}`, { ...options, headers });
}

/** The body of an answer. Its notices are added to `notices`. */
async function get(path, notices = []) {
  const response = await call(path);
  notices.push(...(response.headers.get("Calagent-Notice")?.split(",") ?? []).map(decodeURIComponent));
  const body = await response.json();
  if (!response.ok) throw new Error(body.message);
  return body;
}

/** Shows the week that starts on `monday`, or the present one. */
async function showWeek(monday) {
  const load = ++view.loads;
  try {
    const { now } = await get("me");
    monday ??= mondayOf(dayOf(now));
    const notices = [];
    const events = await get(`agenda?from=${monday}&to=${addDays(monday, 7)}`, notices);
    if (load !== view.loads) return;
    view.monday = monday;
    drawWeek(monday, now, events, view.outcome);
    byId("week-error").textContent = notices.join(" ");
  } catch (error) {
    byId("week-error").textContent = `The week cannot be shown: ${error.message}`;
  }
}

function say(className, text) {
  const message = element("div", `message ${className}`, element("p", "", text), element("div", "actions"));
  byId("log").append(message);
  scrollLog();
  return message;
}

function scrollLog() {
  byId("log").scrollTop = byId("log").scrollHeight;
}

function addButton(message, className, label, act) {
  const button = element("button", className, label);
  button.addEventListener("click", () => busy || act(button));
  message.lastChild.append(button);
  scrollLog();
}

const command = (words, label = words) => send(label, "commands", { command: words });

/** One turn. A second try has the same key, so that it cannot book twice. */
async function send(label, route, fields, key = randomName()) {
  busy = byId("send").disabled = true;
  // These buttons answer the last turn, and would mean something else after this one.
  for (const button of document.querySelectorAll(".answer")) button.disabled = true;
  say("own", label);
  const waiting = say("reply waiting", "Working on it\u2026");
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  const lost = { status: "error", kind: "outcome_unknown", message: "No answer came from the server.", changes: [] };
  const outcome = await call(route, { method: "POST", headers, body: JSON.stringify({ ...fields, conversation }) })
    .then((response) => response.json())
    .catch(() => lost);
  waiting.remove();
  const message = say(`reply ${outcome.status}`, outcome.message);
  if (outcome.kind === "outcome_unknown" || outcome.kind === "model_busy") {
    addButton(message, "answer", "Try again", () => send(label, route, fields, key));
  }
  await Promise.all([offer(message, outcome), showOutcome(outcome)]);
  busy = byId("send").disabled = false;
  byId("command").focus();
}

/** Adds the buttons that an outcome calls for. */
async function offer(message, { status, action, input, plan, choices = [], message: text }) {
  choices.forEach((label, index) => addButton(message, "answer choice", label, () => command(`${index + 1}`, label)));
  if (plan) {
    addButton(message, "answer primary", "Confirm", () => send("Confirm", "confirm", { plan }));
    addButton(message, "answer", "No", () => command("No"));
  }
  if (status !== "done") return;
  if (action === "undo") return document.querySelector(`.entry-${Number(input.entry)}`)?.remove();
  // By its number, so that the button takes back this change whatever has happened since.
  const history = await get("history").catch(() => []);
  const entry = history.find((entry) => entry.conversation === conversation && text.includes(entry.message))?.number;
  if (entry) addButton(message, `entry-${entry}`, "Undo", () => send("Undo", "undo", { entry }));
}

async function showOutcome(outcome) {
  view.outcome = outcome;
  const event = [...outcome.changes, ...(outcome.proposed ?? [])][0]?.event ?? outcome.events?.[0];
  await showWeek(event ? mondayOf(dayOf(event.start)) : view.monday);
  revealChange();
}

async function signIn(token) {
  sessionStorage.setItem("token", token);
  const me = await get("me").catch((error) => void (byId("sign-in-error").textContent = error.message));
  byId("sign-in").hidden = Boolean(me);
  if (!me) return sessionStorage.removeItem("token");
  byId("app").hidden = false;
  byId("user").textContent = me.user;
  byId("zone").textContent = me.timezone;
  const welcome = say("reply", "Tell me what to book, move or cancel. If I am not sure, I ask first.");
  for (const example of EXAMPLES) {
    addButton(welcome, "", example, () => Object.assign(byId("command"), { value: example }).focus());
  }
  byId("command").focus();
  await showWeek();
  byId("scroller").scrollTop = byId("days").offsetHeight * (7.5 / 24);
}

function onSubmit(form, input, act) {
  byId(form).addEventListener("submit", (event) => {
    event.preventDefault();
    const text = byId(input).value.trim();
    if (busy || !text) return;
    byId(input).value = "";
    act(text);
  });
}

onSubmit("sign-in", "token", signIn);
onSubmit("composer", "command", command);
byId("previous").addEventListener("click", () => showWeek(addDays(view.monday, -7)));
byId("next").addEventListener("click", () => showWeek(addDays(view.monday, 7)));
byId("today").addEventListener("click", () => showWeek());
byId("sign-out").addEventListener("click", () => {
  sessionStorage.clear();
  location.reload();
});
// Another program may have changed the calendar meanwhile.
addEventListener("focus", () => view.monday && !busy && showWeek(view.monday));
addEventListener("hashchange", () => location.reload());
addEventListener("resize", scrollLog);

// A fragment is never sent to a server, and is taken out of the address at once.
const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? sessionStorage.getItem("token");
history.replaceState(null, "", location.pathname);
if (token) signIn(token);
else byId("sign-in").hidden = false;
