// The messages of the chat, as elements.

/** The element of each message. */
const bubbles = new WeakMap();

/** Draws a message, in its place if it has one. A button is `{ label, style, disabled, act }`. */
function drawMessage(message, buttons = []) {
  const actions = buttons.map(({ label, style = "", disabled = false, act }) => {
    const button = Object.assign(element("button", style, label), { disabled });
    // However slow a double click is, its second half is no new decision.
    button.addEventListener("click", ({ detail }) => detail > 1 || act());
    return button;
  });
  if (!bubbles.has(message)) {
    const parts = [element("p", "", message.text), element("p", "problem"), element("fieldset", "actions")];
    bubbles.set(message, byId("log").appendChild(element("div", `message ${message.style}`, ...parts)));
  }
  const bubble = bubbles.get(message);
  bubble.classList.toggle("unanswered", Boolean(message.problem));
  bubble.querySelector(".problem").textContent = message.problem ?? "";
  bubble.querySelector(".actions").replaceChildren(...actions);
}

function eraseMessage(message) {
  bubbles.get(message)?.remove();
  bubbles.delete(message);
}

function lockButtons(locked) {
  for (const actions of byId("log").querySelectorAll(".actions")) actions.disabled = locked;
}

/** Shows the last message from its top, so that a warning is passed on the way to Confirm. */
function revealLastMessage() {
  byId("log").scrollTop = (byId("log").lastElementChild?.offsetTop ?? 0) - 8;
}

new ResizeObserver(revealLastMessage).observe(byId("log"));
