// The server gives times in the user's zone, so they are read as text, never in the browser's zone.

const dayOf = (moment) => moment.slice(0, 10);
/** Empty for the start or end of an all-day event. */
const clockOf = (moment) => moment.slice(11, 16);
const addMinutes = (moment, minutes) =>
  new Date(Date.parse(`${moment.slice(0, 16)}Z`) + minutes * 60_000).toISOString().slice(0, 16);
const addDays = (day, days) => dayOf(addMinutes(`${day}T00:00`, days * 24 * 60));
const mondayOf = (day) => addDays(day, -((new Date(day).getUTCDay() + 6) % 7));

const dates = (options) => new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...options });
const SHORT_DATE = dates({ day: "numeric", month: "short" });
const LONG_DATE = dates({ weekday: "long", day: "numeric", month: "long", year: "numeric" });

/** When an event is. Its days are named if there are several, or if a `format` for them is given. */
function spanOf({ start, end }, format) {
  const name = (moment) => (format ?? SHORT_DATE).format(new Date(dayOf(moment)));
  const onItsDay = (hours) => (format ? `${name(start)}, ${hours}` : hours);
  if (!clockOf(start)) {
    const last = addDays(end, -1);
    return last > start ? `${name(start)} – ${name(last)}, all day` : onItsDay("all day");
  }
  if (dayOf(start) === dayOf(end)) return onItsDay(`${clockOf(start)}–${clockOf(end)}`);
  return `${name(start)}, ${clockOf(start)} – ${name(end)}, ${clockOf(end)}`;
}
