// The turns of the chat, and the buttons that each message offers.
//
// A user's message holds its `turn` until the server has answered it. A reply holds its `choices`, `plan` and `entry`.

const EXAMPLES = ["Book lunch with Alex on Friday at 1", "What do I have this week?", "Find an hour tomorrow"];
const WELCOME = { style: "reply", text: "Tell me what to book, move or cancel. If I am not sure, I ask first." };
const WAITING = { style: "reply waiting", text: "Working on it…" };
/** The failures that the same turn may get past later. */
const PASSING = /^(silent|unauthorized|outcome_unknown|rate_limited|state|model_.*)$/;
/** How long buttons rest after one is pressed, since a reply may put another under the same finger. */
const REST_MS = 800;

const chat = { sending: false, resting: false };

function updateLocks() {
  byId("send").disabled = chat.sending;
  lockButtons(chat.sending || chat.resting);
}

function press(message) {
  chat.resting = true;
  setTimeout(() => {
    chat.resting = false;
    updateLocks();
  }, REST_MS);
  // The button is about to lose the focus. On a touch screen, the field would bring up the keyboard.
  byId(matchMedia("(pointer: coarse)").matches ? "log" : "command").focus();
  send(message);
}

const ownMessage = (text, route, fields) => ({ style: "own", text, turn: { route, fields, key: randomName() } });

function buttonsOf(message) {
  const { problem, choices = [], plan, entry, open } = message;
  const button = (label, style, ...turn) => ({ label, style, act: () => press(ownMessage(label, ...turn)) });
  const answers = choices.map(({ label, id }) => button(label, "choice", "choose", { choice: id }));
  if (plan) {
    answers.push(button("Confirm", "primary", "confirm", { plan }), button("No", "", "commands", { command: "No" }));
  }
  return [
    ...answers.map((answer) => ({ ...answer, disabled: !open })),
    ...(entry ? [button("Undo", "", "undo", { entry })] : []),
    ...(problem ? [{ label: "Try again", act: () => press(message) }] : []),
  ];
}

function update(message, fields) {
  drawMessage(Object.assign(message, fields), buttonsOf(message));
  updateLocks();
  keep();
}

function append(message) {
  eraseMessage(message);
  kept.messages = [...kept.messages.filter((other) => other !== message), message];
  update(message, { problem: null });
}

function replyOf({ status, message: text, action, plan, proposed, entry, choices, slots, choice_ids: ids = [] }) {
  const labels = choices ?? slots?.map((slot) => spanOf(slot, LONG_DATE));
  return {
    style: `reply ${status}`,
    text,
    choices: ids.map((id, index) => ({ id, label: labels[index] })),
    plan,
    proposed,
    open: Boolean(plan) || ids.length > 0,
    entry: action === "undo" ? null : entry,
  };
}

/** Retires the buttons that an outcome has spent. A question outlasts "hmm" or "thanks", which have no action. */
function retireButtons(turn, outcome, reply) {
  const question = openQuestion();
  const wasChosen = question?.choices.some(({ id }) => id === turn.fields.choice);
  // Whether a plan still waits is asked of the server, when the calendar is drawn.
  const isOver = reply.open || wasChosen || outcome.status === "done" || (outcome.action && !question?.plan);
  if (question && isOver) update(question, { open: false });
  if (outcome.action !== "undo" || outcome.status !== "done") return;
  for (const message of kept.messages) if (message.entry === outcome.entry) update(message, { entry: null });
}

async function send(message) {
  const { turn } = message;
  chat.sending = true;
  append(message);
  drawMessage(WAITING);
  revealLastMessage();
  const outcome = await post(turn).catch(({ kind, message }) => ({ status: "error", kind, message }));
  eraseMessage(WAITING);
  chat.sending = false;
  if (PASSING.test(outcome.kind)) {
    update(message, { problem: outcome.message });
    return revealLastMessage();
  }
  const reply = replyOf(outcome);
  update(message, { turn: null, problem: null });
  kept.changes = outcome.changes ?? [];
  retireButtons(turn, outcome, reply);
  append(reply);
  revealLastMessage();
  showOutcome(outcome);
}

function setDraft(text) {
  byId("command").value = kept.draft = text;
  keep();
}

/** Draws the chat as it was kept. */
function openChat() {
  const example = (label) => ({ label, act: () => (setDraft(label), byId("command").focus()) });
  [WELCOME, ...kept.messages].forEach(eraseMessage);
  byId("log").replaceChildren();
  drawMessage(WELCOME, EXAMPLES.map(example));
  for (const message of kept.messages) {
    if (message.turn) message.problem ??= "The page was reloaded before the answer came.";
    drawMessage(message, buttonsOf(message));
  }
  setDraft(kept.draft);
  revealLastMessage();
}

byId("command").addEventListener("input", ({ target }) => {
  kept.draft = target.value;
  keep();
});
byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  const command = byId("command").value.trim();
  if (chat.sending || !command) return;
  setDraft("");
  send(ownMessage(command, "commands", { command }));
});
news.addEventListener("gone", ({ detail: question }) => update(question, { open: false }));
