// The calendar, drawn by the component in vendor/. It is given clock times with no zone, which it shows as they are.

/** A shorter event is drawn this long, so that its title and time fit. */
const SHORTEST_MINUTES = 30;
const RANGE = dates({ day: "numeric", month: "short", year: "numeric" });
const VIEWS = {
  dayGridWeek: { days: 7, first: mondayOf },
  timeGridDay: { days: 1, first: (day) => day },
  listWeek: { days: 7, first: (day) => day },
};

/** Seven columns need this much room beside the chat. */
const wide = matchMedia("(width >= 1120px)");
const fittingView = () => (wide.matches ? "dayGridWeek" : "listWeek");

/** `day` is null for today, whichever day that becomes. `shown` is what was last drawn. */
const calendar = { day: null, today: null, shown: {}, loads: 0 };

byId("view").value = fittingView();
const component = EventCalendar.create(byId("events"), {
  view: fittingView(),
  views: {
    dayGridWeek: { dayHeaderFormat: { weekday: "short", day: "numeric" } },
    listWeek: { duration: { days: 7 } },
  },
  headerToolbar: { start: "", center: "", end: "" },
  height: "100%",
  locale: "en-GB",
  firstDay: 1,
  eventGap: 3,
  scrollTime: "08:00",
  slotHeight: 42,
  slotEventOverlap: false,
  slotLabelFormat: { hour: "2-digit", minute: "2-digit" },
  // Its own label is markup, which the page's policy refuses.
  allDayContent: () => ({ domNodes: [new Text("all day")] }),
  noEventsContent: "Nothing on these days",
  eventContent({ event: { extendedProps: { event, badge } } }) {
    const parts = [element("b", "", event.title || "(no title)"), element("time", "", spanOf(event))];
    return { domNodes: badge ? [...parts, element("em", "", badge)] : parts };
  },
  eventClick({ event, jsEvent }) {
    // Else the same Enter would press the dialog's Close.
    jsEvent.preventDefault();
    showDetails(event.extendedProps);
  },
});

function forComponent(item) {
  const [start, end] = [item.event.start.slice(0, 16), item.event.end.slice(0, 16)];
  const common = { start, classNames: [item.mark], extendedProps: item };
  if (!clockOf(start)) return { ...common, end, allDay: true };
  const [least] = [addMinutes(start, SHORTEST_MINUTES), `${addDays(dayOf(start), 1)}T00:00`].toSorted();
  return { ...common, end: end > least ? end : least, allDay: false };
}

/** What the waiting plan would do to some days. This is also how the page learns that a plan no longer waits. */
async function previewOf(question, days) {
  try {
    if (question?.plan) return await get(`plans/${kept.conversation}/${question.plan}?${days}`);
  } catch (failure) {
    if (failure.kind !== "not_found") throw failure;
    news.dispatchEvent(new CustomEvent("gone", { detail: question }));
  }
  return { going: [], coming: [] };
}

function drawCalendar(next) {
  // Drawing again would take the keyboard's focus from an event.
  if (JSON.stringify(next) === JSON.stringify(calendar.shown)) return;
  const { view, from, to, today, items } = next;
  if (view !== calendar.shown.view || from !== calendar.shown.from) {
    document.querySelector(".ec-main")?.scrollTo(0, 0);
    component.setOption("view", view).setOption("date", from);
  }
  calendar.shown = next;
  byId("range").textContent = RANGE.formatRange(new Date(from), new Date(addDays(to, -1)));
  component.setOption("highlightedDates", [today]).setOption("events", items.map(forComponent));
}

/** Loads and draws the days around `calendar.day`. */
async function refreshCalendar() {
  const load = ++calendar.loads;
  try {
    const today = (calendar.today = dayOf((await get("me")).now));
    const [view, question] = [byId("view").value, openQuestion()];
    const from = VIEWS[view].first(calendar.day ?? today);
    const to = addDays(from, VIEWS[view].days);
    const days = new URLSearchParams({ from, to });
    const [agenda, preview] = await Promise.all([call(`agenda?${days}`), previewOf(question, days)]);
    if (load !== calendar.loads) return;
    drawCalendar({ view, from, to, today, items: marked(agenda.body, kept.changes, preview, question?.proposed) });
    byId("calendar-error").textContent = agenda.notices.join(" ");
  } catch (failure) {
    if (load === calendar.loads) byId("calendar-error").textContent = `This may be out of date. ${failure.message}`;
  }
}

function goToDay(day) {
  calendar.day = day;
  return refreshCalendar();
}

function turnPage(pages) {
  const day = calendar.day ?? calendar.today;
  if (day) goToDay(addDays(day, pages * VIEWS[byId("view").value].days));
}

/** Brings what an outcome is about into sight. */
async function showOutcome({ changes = [], proposed = [], events = [] }) {
  const event = [...changes, ...proposed][0]?.event ?? events[0];
  if (!event) return refreshCalendar();
  const [day, { from, to }] = [dayOf(event.start), calendar.shown];
  await goToDay(from <= day && day < to ? calendar.day : day);
  requestAnimationFrame(() => {
    const mark = document.querySelector(".ec-event.coming") ?? document.querySelector(".ec-event:is(.changed, .going)");
    mark?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}

byId("previous").addEventListener("click", () => turnPage(-1));
byId("next").addEventListener("click", () => turnPage(1));
byId("today").addEventListener("click", async () => {
  await goToDay(null);
  document.querySelector(".ec-list .ec-main")?.scrollTo(0, 0);
});
byId("view").addEventListener("change", refreshCalendar);
wide.addEventListener("change", () => {
  byId("view").value = fittingView();
  if (kept.token) refreshCalendar();
});
