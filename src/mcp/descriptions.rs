//! The actions as a capable model needs them described. The schemas' own descriptions are kept short for small ones.

/// What a tool is for.
pub fn of_tool(name: &str) -> Option<&'static str> {
    Some(match name {
        "create_meeting" => {
            "Book a new event or series. A clash is not booked, but comes back as a plan with free times."
        }
        "reschedule_meeting" => {
            "Move an existing event, or change its length or how it repeats. All that is left out stays."
        }
        "cancel_meeting" => "Remove an existing event. If someone else organizes it, this declines it.",
        "update_meeting" => {
            "Change the title, place, guests, notes, marks or reminders of an existing event, and not its time."
        }
        "copy_meeting" => "Book an existing event again, at another time or on another calendar.",
        "swap_meetings" => "Give two existing events each other's start. Each keeps its length.",
        "answer_invitation" => "Accept or decline someone else's invitation, or propose another time for it.",
        "offer_times" => "Hold some free times as tentative events, and get a text that offers them to someone.",
        "take_offer" => "Book the held time that someone chose, and release the other holds.",
        "list_meetings" => {
            "List or search the user's events. `events` has each one's `uid`, `start`, `end` and details."
        }
        "find_time" => "Find free time within working hours, alone or with colleagues. `slots` has it, earliest first.",
        "escalate_issue" => "Record a problem for a person to look at, when no other tool can solve it.",
        _ => return None,
    })
}

/// What a tool's field takes.
pub fn of_field(tool: &str, field: &str) -> Option<&'static str> {
    Some(match (tool, field) {
        ("create_meeting" | "offer_times", "reason") => "The title.",
        ("create_meeting", "person") | (_, "add_person" | "optional_person") => {
            "Guests, with commas between them: a name, an address or \"Name <address>\"."
        }
        ("create_meeting", "datetime") => {
            "The start (\"2027-03-12T15:00\", \"Friday at 3pm\"), an interval (\"2027-03-12T15:00/2027-03-12T16:30\"), or \
             whole days (\"2027-03-12 all day\", \"2027-03-12 to 2027-03-14\")."
        }
        ("list_meetings" | "find_time" | "offer_times", "datetime") => {
            "The time to search: a day, days (\"next week\", \"2027-03-12/2027-03-19\", both included), or an interval."
        }
        (_, "datetime") => "The event's present day or start, which picks one occurrence of a series.",
        (_, "new_datetime") => "A start, an interval, a day (which keeps the hour), or a shift (\"30 minutes later\").",
        (_, "duration") => "A length: \"45 minutes\" or \"PT45M\".",
        (_, "repeat") => "An RRULE (\"FREQ=WEEKLY;BYDAY=TU;COUNT=6\") or words (\"every Tuesday until June\").",
        (_, "reminder") => "How long before the start: \"10 minutes\", or \"1 day, 10 minutes\".",
        (_, "uid") => "The event's `uid` from an earlier result. It is the surest way to name one.",
        (_, "which") => "Which of several matches. Without it, several matches for a change are a question.",
        (_, "scope") => "How much of a series; by default this occurrence.",
        _ => return None,
    })
}
