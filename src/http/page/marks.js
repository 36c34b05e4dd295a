// What is drawn: the agenda as it is now, and what a waiting plan would do to it.

const sameTime = (one, other) => one.uid === other.uid && one.start === other.start && one.end === other.end;

/** Whether a change made `event` what it is. It names only the first occurrence of a series. */
function isResultOf({ kind, event: changed }, event) {
  if (kind === "cancelled" || changed.uid !== event.uid || changed.title !== event.title) return false;
  if (kind === "created" && changed.repeat) return clockOf(changed.start) === clockOf(event.start);
  return sameTime(changed, event);
}

/** Ending a series changes the rule of its earlier occurrences, and nothing that is worth a mark. */
function withoutRuleChanges({ going, coming }) {
  const look = (event) => JSON.stringify({ ...event, repeat: undefined });
  const staying = new Set(going.map(look)).intersection(new Set(coming.map(look)));
  return [going, coming].map((events) => events.filter((event) => !staying.has(look(event))));
}

/** Each event to draw, with its `mark` and `badge`. `preview` and `proposed` are those of the waiting plan. */
function marked(agenda, changes, preview, proposed = []) {
  const [going, coming] = withoutRuleChanges(preview);
  const plansTo = (kind, { uid }) => proposed.some((change) => change.kind === kind && change.event.uid === uid);
  const present = agenda.flatMap((event) => {
    if (going.some((other) => sameTime(other, event))) {
      // An edit that keeps the time is drawn once, as it would be.
      if (coming.some((other) => sameTime(other, event))) return [];
      return { event, mark: "going", badge: plansTo("cancelled", event) ? "Cancel?" : "Was here" };
    }
    const change = changes.find((change) => isResultOf(change, event));
    if (change) return { event, mark: "changed", badge: change.kind === "created" ? "New" : "Changed" };
    return { event, mark: event.declined ? "declined" : "", badge: "" };
  });
  const future = (event) => ({ event, mark: "coming", badge: plansTo("created", event) ? "Book?" : "Change?" });
  return [...present, ...coming.map(future)];
}
