// What outlasts a reload, until the tab is closed.

const KEPT_MESSAGES = 200;

// `crypto.randomUUID` is missing on plain HTTP, except on loopback.
const randomName = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** `changes` are those of the last reply. */
const newChat = () => ({ conversation: randomName(), messages: [], changes: [], draft: "" });

const kept = JSON.parse(sessionStorage.getItem("calagent")) ?? newChat();

function keep() {
  try {
    sessionStorage.setItem("calagent", JSON.stringify({ ...kept, messages: kept.messages.slice(-KEPT_MESSAGES) }));
  } catch {
    // The storage is full. The chat goes on, and a reload finds an older one.
  }
}

/** The reply whose plan or question still waits for an answer. */
const openQuestion = () => kept.messages.findLast((message) => message.open);
