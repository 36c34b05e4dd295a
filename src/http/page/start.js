// Signing in and out, and keeping the calendar fresh.

const REFRESH_MS = 30_000;

function askForToken(problem = "") {
  byId("app").hidden = true;
  byId("details").close();
  byId("sign-in").hidden = false;
  byId("sign-in-error").textContent = problem;
  byId("token").value = kept.token ?? "";
  byId("token").focus();
}

async function signIn(token) {
  kept.token = token;
  keep();
  let me;
  try {
    me = await get("me");
  } catch (failure) {
    if (failure.kind !== "unauthorized") askForToken(failure.message);
    return;
  }
  if (me.user !== kept.user) {
    Object.assign(kept, newChat(), { user: me.user });
    component.setOption("events", []);
    calendar.shown = {};
  }
  byId("token").value = "";
  byId("sign-in").hidden = true;
  byId("app").hidden = false;
  byId("user").textContent = me.user;
  byId("zone").textContent = me.timezone;
  openChat();
  if (!matchMedia("(pointer: coarse)").matches) byId("command").focus();
  await refreshCalendar();
}

news.addEventListener("refused", () => {
  delete kept.token;
  keep();
  askForToken(`That token is not known to the server.${kept.messages.length ? " Your chat is kept." : ""}`);
});
byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  signIn(byId("token").value.trim());
});
byId("sign-out").addEventListener("click", () => {
  // Emptied too, since a late answer would store it again.
  Object.assign(kept, newChat(), { token: null, user: null });
  sessionStorage.clear();
  location.reload();
});

// Another program may have changed the calendar meanwhile.
const refreshIfSeen = () => document.hidden || byId("app").hidden || refreshCalendar();
addEventListener("focus", refreshIfSeen);
document.addEventListener("visibilitychange", refreshIfSeen);
setInterval(refreshIfSeen, REFRESH_MS);
addEventListener("hashchange", () => location.reload());

// A fragment is never sent to a server, and is taken out of the address at once.
const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? kept.token;
history.replaceState(null, "", location.pathname);
if (token) signIn(token);
else askForToken();
