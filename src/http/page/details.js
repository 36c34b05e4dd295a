// All that is known of one event, in a dialog.

const MARK_NOTES = { coming: "proposed, and not yet confirmed", going: "leaves this time if you confirm" };

function showDetails({ event, mark }) {
  const guest = (name) => {
    const notes = [event.optional?.includes(name) && "optional", event.answers?.[name]].filter(Boolean);
    return notes.length ? `${name} (${notes.join(", ")})` : name;
  };
  const flags = ["repeat", "tentative", "declined", "private", "free"].filter((flag) => event[flag]);
  const status = [MARK_NOTES[mark], ...flags.map((flag) => (flag === "repeat" ? "part of a series" : flag))];
  const rows = Object.entries({
    When: spanOf(event, LONG_DATE),
    Where: event.location,
    Organizer: event.organizer,
    Guests: event.people.map(guest).join("\n"),
    Calendar: event.calendar,
    Status: status.filter(Boolean).join(", "),
    Reminders: event.reminders?.map((minutes) => `${minutes} min before`).join(", "),
    Link: event.link,
    Notes: event.description,
  }).filter(([, value]) => value);
  byId("details-title").textContent = event.title;
  const row = ([name, value]) => [element("dt", "", name), element("dd", "", value)];
  byId("details-list").replaceChildren(...rows.flatMap(row));
  byId("details").showModal();
  // The focus goes to Close, which would scroll past long notes.
  byId("details").scrollTop = 0;
}

byId("details-close").addEventListener("click", () => byId("details").close());
