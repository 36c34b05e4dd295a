// The week view. The server gives times in the user's zone, so they are read as text, never in the browser's zone.

const byId = (id) => document.getElementById(id);

/** An element. A child that is a string becomes text. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const DAY = 24 * 60;
/** A shorter event is drawn this many minutes long, so that its title fits. */
const SHORTEST = 24;
const BADGES = { created: "New", updated: "Changed", cancelled: "Cancelled" };
const PROPOSALS = { created: "Book?", updated: "Change?", cancelled: "Cancel?" };

const dayOf = (moment) => moment.slice(0, 10);
const clockOf = (moment) => moment.slice(11, 16);
const minuteOf = (moment) => Number(moment.slice(11, 13)) * 60 + Number(moment.slice(14, 16));
const addDays = (day, days) => new Date(Date.parse(day) + days * DAY * 60000).toISOString().slice(0, 10);
const mondayOf = (day) => addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
const dates = (options) => new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...options });
const share = (part, whole) => `${(100 * part) / whole}%`;

/** The events with the last outcome's changes marked on them, and those that are gone or only proposed added. */
function marked(events, outcome) {
  const shown = new Map(events.map((event, index) => [index, { event, marks: "", badge: "" }]));
  const mark = ({ kind, event }, marks, badge) => {
    const index = events.findIndex(({ uid, start }) => uid === event.uid && start === event.start);
    shown.set(index < 0 ? event : index, { event, marks: `${kind} ${marks}`, badge });
  };
  outcome?.changes.forEach((change) => mark(change, "", BADGES[change.kind]));
  outcome?.proposed?.forEach((change) => mark(change, "proposed", PROPOSALS[change.kind]));
  return [...shown.values()];
}

/** The minutes of `day` that an event covers, if any. */
function within(day, { start, end }) {
  if (dayOf(start) > day || dayOf(end) < day) return null;
  const [from, to] = [dayOf(start) < day ? 0 : minuteOf(start), dayOf(end) > day ? DAY : minuteOf(end)];
  if (to === 0 && dayOf(start) < day) return null;
  const top = Math.min(from, DAY - SHORTEST);
  return { from: top, to: Math.max(to, top + SHORTEST) };
}

function card({ event, marks, badge }) {
  const time = clockOf(event.start) ? `${clockOf(event.start)}\u2013${clockOf(event.end)}` : "All day";
  const details = [time, event.people.join(", "), event.location].filter(Boolean);
  const parts = [element("b", "", event.title), element("span", "", time), element("em", "", badge)];
  const made = element("div", `event ${marks}`, ...parts);
  made.title = [event.title, ...details].join("\n");
  return made;
}

/** Cards for a day's timed events. Those that overlap share its width. */
function arrange(pieces) {
  let group = { ends: [] };
  for (const piece of pieces.sort((one, other) => one.from - other.from)) {
    if (group.ends.every((end) => end <= piece.from)) group = { ends: [] };
    const free = group.ends.findIndex((end) => end <= piece.from);
    Object.assign(piece, { group, lane: free < 0 ? group.ends.length : free });
    group.ends[piece.lane] = piece.to;
  }
  return pieces.map((piece) => {
    const { from, to, lane, group } = piece;
    const [made, lanes] = [card(piece), group.ends.length];
    made.classList.toggle("brief", to - from < 45);
    Object.assign(made.style, { top: share(from, DAY), height: share(to - from, DAY) });
    Object.assign(made.style, { left: share(lane, lanes), width: share(1, lanes) });
    return made;
  });
}

function drawWeek(monday, now, events, outcome) {
  const shown = marked(events, outcome);
  const hours = Array.from({ length: 24 }, (_, hour) => element("div", "", hour ? `${hour}:00`.padStart(5, "0") : ""));
  const [heads, columns] = [[element("div", "")], [element("div", "hours", ...hours)]];
  for (let offset = 0; offset < 7; offset++) {
    const day = addDays(monday, offset);
    const today = day === dayOf(now) ? "today" : "";
    const pieces = shown.flatMap((item) => {
      const minutes = within(day, item.event);
      return minutes ? [{ ...item, ...minutes }] : [];
    });
    const timed = (piece) => clockOf(piece.event.start) !== "";
    const name = element("h3", "", dates({ weekday: "short", day: "numeric" }).format(new Date(day)));
    heads.push(element("div", `head ${today}`, name, ...pieces.filter((piece) => !timed(piece)).map(card)));
    const column = element("div", `day ${today}`, ...arrange(pieces.filter(timed)));
    column.dataset.day = day;
    if (today) column.appendChild(element("div", "now")).style.top = share(minuteOf(now), DAY);
    columns.push(column);
  }
  const range = dates({ day: "numeric", month: "short", year: "numeric" });
  byId("range").textContent = range.formatRange(new Date(monday), new Date(addDays(monday, 6)));
  byId("heads").replaceChildren(...heads);
  byId("days").replaceChildren(...columns);
}

/** Scrolls to the first change if it is out of sight. */
function revealChange() {
  const change = document.querySelector(".day .event:is(.created, .updated, .cancelled)");
  if (!change) return;
  change.style.scrollMargin = `${byId("heads").offsetHeight + 40}px 60px`;
  change.scrollIntoView({ block: "nearest", inline: "nearest" });
}

