# English replies. Every language has these messages, with these variables.

## Dates, as strftime patterns, and amounts

pattern_day = %A, %B %-d, %Y
pattern_date = %B %-d, %Y
pattern_heading = %A %-d %B %Y
pattern_weekday = %A
pattern_short_weekday = %a
pattern_time = %-I:%M %P
decimal_mark = .
list = { $most } and { $last }
either = { $one } or { $other }
minutes = { $count ->
    [one] { $count } minute
   *[other] { $count } minutes
}
hours = { $count ->
    [one] { $count } hour
   *[other] { $count } hours
}
days = { $count ->
    [one] { $count } day
   *[other] { $count } days
}
months = { $count ->
    [one] { $count } month
   *[other] { $count } months
}
some_hours = { $hours } hours
every_days = { $count ->
    [one] every day
   *[other] every { $count } days
}
every_weeks = { $count ->
    [one] every week
   *[other] every { $count } weeks
}
every_months = { $count ->
    [1] every month
    [12] every year
   *[other] every { $count } months
}
on_days = { $every } on { $days }
on_the_nth = { $every } on the { $nth ->
    [-1] last
    [1] 1st
    [2] 2nd
    [3] 3rd
    [4] 4th
    [5] 5th
   *[other] no. { $nth }
} { $day }
business_day = business day
by_the_rule = by the rule { $rule }
range = { $start } to { $end }
all_day = all day

## Times that are unclear. "When do you mean?" follows each.

when_do_you_mean = { $cause }. When do you mean?
not_a_time = I do not understand { $phrase } as a time
several_times = { $phrase } names more than one time
two_days = those words name two different days
too_far_away = that date is too far away
several_days = that could be any of several days
other_weekday = { $date } is a { $weekday }, not a { $said }
other_week = { $date } is not in that week
no_weekend = { $date } is not at a weekend
no_month = that date has no month
no_such_day = that day does not exist
other_part_of_day = that time is not in that part of the day
ends_before_start = that ends before it starts
which_midnight = midnight could begin that day or end it; say 12am, or "night"
skipped_time = { $time } on { $date } does not exist in { $zone }: the clocks go forward
repeated_time = { $time } on { $date } happens twice in { $zone }: the clocks go back
needs_a_calendar = { $phrase } depends on a calendar
only_a_limit = { $phrase } gives a limit, not a time
not_one_day = { $phrase } does not name one day
has_passed = { $time } has passed

## Events

event = { $title } on { $time }
with_people = with { $people }
at_place = at { $place }
others = others
more = { $count } more
on_calendar = on the { $name } calendar
this_time_only = this time only
and_every_later = and every later one
and_the_series = and the whole series
meeting = Meeting
meeting_with = Meeting with { $people }
busy = Busy
declined = declined
tentative = tentative
confirmed = confirmed
private = private
not_private = not private
free = free
shown_as_busy = shown as busy
shown_as_free = shown as free
guests_accepted = Accepted: { $names }.
guests_tentative = Tentative: { $names }.
guests_declined = Declined: { $names }.
guests_silent = No answer yet: { $names }.
guest_wrote = { $name } wrote { $comment }.

## Changes. $done is 0 in a proposal, and 1 in a report.

book = { $done ->
    [1] Booked
   *[0] Book
} { $what }
book_a_copy = { $done ->
    [1] Booked
   *[0] Book
} a copy of { $what }
move_event = { $done ->
    [1] Moved
   *[0] Move
} { $what }
change = { $done ->
    [1] Changed
   *[0] Change
} { $what }
update = { $done ->
    [1] Updated
   *[0] Update
} { $what }
cancel = { $done ->
    [1] Cancelled
   *[0] Cancel
} { $what }
remove_own_copy = { $done ->
    [1] Removed
   *[0] Remove
} your copy of { $what }
hold = { $done ->
    [1] Held
   *[0] Hold
} { $what }
release = { $done ->
    [1] Released
   *[0] Release
} { $what }
add = { $done ->
    [1] Added
   *[0] Add
} { $what }
accept = { $done ->
    [1] Accepted
   *[0] Accept
} { $what }
accept_tentatively = { $done ->
    [1] Tentatively accepted
   *[0] Tentatively accept
} { $what }
decline = { $done ->
    [1] Declined
   *[0] Decline
} { $what }
undo = { $done ->
    [1] Undone
   *[0] Undo
}: { $what }
set_to_repeat = Set { $title } to repeat { $how }, from { $first }
for_time = { $what } for { $time }
for_people = { $time } for { $people }
from_to = { $title } from { $old } to { $new }
repeating = repeating { $how }
as_asked = as asked
daily = daily
not_after = not after { $day }
now_called = called { $title }
now_on = now { $calendar }
people_added = { $people } added
people_removed = { $people } removed
people_optional = { $people } optional
reminders_removed = its reminders removed
notes_removed = its notes removed
link_removed = its link removed
place_removed = its place removed
the_note = the note { $note }
the_link = the link { $link }
a_reminder = a reminder { $before } before
no_reminder = no reminder { $before } before
was_on = It was on { $time }.
left_out_of_import = Left out { $title }: { $cause }.
more_changes = And { $count } more changes.
more_left_out = And { $count } more left out.
already = already: { $event }.
left_because_of = Left as it is, because of { $event }.
left_for_lack = Left as it is, because there is no such event.

## Why a change waits

go_ahead = Go ahead?
my_guess = My guess{ $why }: { $proposal }
is_that_right = Is that right?
changes_events = { $count ->
    [one] This changes { $count } event.
   *[other] This changes { $count } events.
}
changes_a_series = This changes a series.
clashes_with = It clashes with { $events }.
may_clash = It may clash with something that cannot be read: { $cause }.
server_may_mail = The server may mail the guests about it.
organizer_unknown = { $organizer } organizes it. If that is not you, this changes only your copy; set --address so that I can tell.
already_have = you already have { $event }
arrival_clock = the arrival may be on another clock than yours
no_event_called = no event is called { $title }
am_or_pm = the message does not say am or pm
how_often = the message may not say how often
which_week = that day may be in this week or the next
address_from_event = another event has { $people }
name_as = { $name } as { $person }
not_in_message = “{ $value }” is not in the message
is_left_out = { $words } is left out
also_says = the message also says { $words }

## Requests that are not carried out

nothing_changed = { $cause }. Nothing has changed.
so_nothing_changed = { $cause }, so nothing has changed. { $way_out }.
way_out = Say it like "book lunch with Alex on Friday at 1"
not_understood = I did not understand { $words }
not_understood_at_all = I did not understand that
no_model = No model could be asked: { $cause }.
needs_a_model = only a model reads that language
out_of_scope = I cannot do that: I only book, move, cancel, edit and look up events in your calendar
says_not_to = the message says not to
asks_for_no_change = the message asks for no change
earlier_or_later = that could mean earlier or later
nothing_to_change = Nothing to change. I can book, move, cancel and look up events.
changed_nothing = All right, I have changed nothing.
declined_plan = All right, nothing was changed.
was_made = That change has been made. Say "undo" to take it back.
undo_or_cancel = Say "undo" to take back that change, or "cancel it" to cancel the event.
no_such_plan = There is no such plan waiting for a yes. What would you like to do?
question_closed = That question is no longer open. What would you like to do?
nothing_to_undo = There is nothing to undo.
nothing_else_undone = Nothing else was undone.
dry_run = Dry run, nothing was written: { $what }
can_be_applied = the plan can be applied as shown.
escalated = Recorded for a person to look at, as escalation { $id }.
report_alone = Please report the problem in a message of its own.
read_only = { $title } is on a read-only calendar.
changes_twice = That changes { $title } twice. Please say it as one change.
only_organizer_moves = { $organizer } organizes { $title }, so only they can move it. Propose another time, or decline it.
only_organizer_changes = { $organizer } organizes { $title }, so only they can change it. Propose another time, or decline it.

## Questions about the event

which_one = Which one do you mean?
which_one_by_day = Which one do you mean? Please name its day.
which_day = Which day do you mean?
which_days = Which days do you mean?
which_person = Which { $name } do you mean?
which_calendar = I know no calendar called { $name }. Which do you mean?
the_calendar = The { $name } calendar
every_event = That would change every event. Which days do you mean?
found_nothing_to_change = I found nothing to change then, so nothing has changed.
too_many_changes = That would change over { $most } events. Please name fewer days.
found_only = I found only { $count }, so nothing has changed.
which_stay = I cannot tell which events should stay. Please name those to change.
series_on_other_days = That series also falls on other days. Which dates do you mean?
no_such_event = I found no such event, so nothing has changed.
no_such_event_ahead = I found no such event in the next two years, so nothing has changed.
one_of_these = I found no such event. Did you mean to { $verb ->
    [cancel] cancel
    [move] move
    [copy] copy
    [answer] answer
    [book] book
   *[change] change
} one of these?
too_many_words = Please name the event in at most { $most } words.
which_anchor = I cannot tell which event { $title } is. What day and time do you mean?
move_or_book = You have { $event }. Should I move it, or book another?
move_it = Move it
book_another = Book another
one_at_a_time = Please copy one event at a time.
repeat_one_at_a_time = Please change how they repeat one at a time.
move_one_by_one = That would put several events at the same time. Please move them one by one.
already_then = { $title } already takes place then. Which one should move, and to when?
swap_two = Please name two single events to swap.
swap_timed = Only events with a time of day can be swapped.
swap_same_start = Those start at the same time. Which two events do you mean?
what_should_change = What should change about { $title }?
guests_already = They are guests already. What should change about { $title }?
where_text_begins = I cannot tell where the new text begins. Please put it in quotes.
has_no_reminder = { $title } has no reminder { $before } before.
on_that_calendar = { $title } is on that calendar already.
none_to_remove = { $title } has none to remove.
not_a_guest = { $name } is not a guest of { $title }.
several_guests = { $title } has several guests called { $name }. Please give the full name, or the address.
not_a_link = { $link } is not a link. What is its whole URL?
name_alone = The name alone, with no address
or_choose = Or choose:

## Questions about the time

when_should_it_be = When should { $title } be?
when_should_it_move = When should { $event } move to?
when_should_the_copy_be = When should the copy of { $title } be?
copy_has_one_time = A copy has one time. When should it be?
cannot_tell_when = I cannot tell when that is. What day and time do you mean?
at_what_time = At what time?
times_are_free = These times are free:
no_free_time = There is no free time then. When else could it be?
no_time_suits_all = No time then suits you all. When else could it be?
length_disagrees = Its length and its times disagree. How long should it be?
start_and_end_disagree = Its start, end and length disagree. When should it start and end?
not_a_length = I do not understand { $words } as its length. Say it like "45 minutes".
not_a_reminder = I do not understand { $words } as a reminder. Say it like "10 minutes".
unlikely_length = An event must last between a minute and a year. How long should it be?
shift_or_length = Should it start earlier, start later, or last that long?
series_or_event = Until which date should the series run? Or how long should this event be?
lasts_several_days = { $title } lasts several days. When should it start and end?
how_to_repeat = How should { $title } repeat?
place_alone = Please change its place in a command of its own.
series_ends_first = That series ends before it begins.
series_end_unclear = I cannot tell when that series ends.
unusable_rule = I cannot use that rule: { $cause }.
rule_has_no_day = That rule has no day in the next five years.

## Answers

nothing_fits = I found nothing that fits{ $reach }.
none_is_called = No event is called { $title }{ $reach }.
reach_day = on { $day }
reach_days = from { $first } to { $last }
reach_two_years = within two years
these_come_nearest = These come nearest:
you_have = You have { $event }.
nothing_left = Nothing is left then.
more_in_a_week = There are more; name a day or a week to see them.
more_in_a_day = There are more; name a day to see them.
times_are_in = Times are in { $zone }.
today = today
nothing = nothing
no_events = No events.
it_repeats = It repeats { $how }.
organizes_it = { $organizer } organizes it.
you_accepted = You have accepted.
you_are_tentative = You have answered tentatively.
you_have_not_answered = You have not answered.
optional_are = Optional: { $people }.
reminder_is = Reminder: { $before } before.
notes_are = Notes: { $notes }
link_is = Link: { $link }
nothing_clashes = Nothing clashes then.
one_clashes = { $one } clashes with { $other }.
total = You have { $count ->
    [one] { $count } event
   *[other] { $count } events
}{ $is_undated ->
    [1] { " " }in the next two years
   *[0] { "" }
}, { $hours } in all.
total_with_others = With other people: { $count }, { $hours }.

## Free time

you = you
you_are_free = You are free:
free_apart_from = You have { $events }. Apart from that, you are free:
not_free = You do not have { $length } free then.
not_free_because = You do not have { $length } free then: you have { $events }.
times_suit = These times suit { $people }:
no_times_suit = No { $length } then suit { $people }.
without = without { $people }
is_away = { $name } is busy or away from { $times }.
they_are_free = { $names } { $count ->
    [one] is
   *[other] are
} free:
yes_they_are = Yes, { $answer }
they_are_not_free = No, { $names } { $count ->
    [one] is
   *[other] are
} not free then.
no_time_suits_them = No time then suits them all.
cannot_see = I cannot see the time of { $names }
so_left_out = { $cause }, so it is left out.
give_a_colleague = { $cause }. --colleague gives me a calendar of theirs.

## Invitations and offers

server_invites = The server mails an invitation to { $names }.
we_invite = An invitation goes to { $names }.
nobody_invites = No invitation goes to { $names }.
stays_for_others = { $organizer } organizes it, so it stays for the others.
comment_is = Comment: { $comment }
server_answers = The server sends your answer.
server_drops_comment = The server sends your answer, and may leave out the comment.
nobody_answers = I send no answer, so let them know.
none_waits = No invitation waits for your answer.
these_wait = These wait for your answer:
no_invitation = I found no invitation then, so nothing has changed.
accept_or_decline = Do you accept or decline { $title }?
could_it_be = Could it be { $time } instead?
which_time_to_propose = Which time should I propose?
proposal_needs_mail = A proposal goes by mail, which needs --smtp and --address. Write to { $organizer } about { $title }: { $text }
own_event = { $title } is your own event, so there is no invitation to answer. You can move or cancel it.
not_listed = { $title } does not list you as a guest, so there is nothing to answer. Give all your addresses in --address.
which_guest = I cannot tell which guest of { $title } you are. Set --address.
dates_or_series = As a guest you can answer for single dates, or for the whole series. Which do you mean?
offer_to_whom = Please say who gets the offer, and of how many times, up to { $most }.
would_any_suit = Would any of these times suit you?
only_some_free = Only { $count } are free.
zone_unknown = I do not know the zone of { $names }, so these are in yours.
to_paste = To paste:
which_was_taken = Please name the one time that was taken.
not_a_hold = { $event } is not a hold.
no_such_user = Nobody here has the id { $id }, so nothing has changed. Give their name or address.
team_is_told = It reaches the calendar of { $names }.
will_mail = I will mail { $parts }.
queued_for_mail = Queued for mail: { $parts }.
mail_to = { $kind ->
    [invitation] an invitation
    [update] an update
    [cancellation] a cancellation
    [proposal] your proposal
   *[answer] your answer
} to { $addresses }
not_told = Those who were mailed about it will not be told.
not_reached = But the server could not reach { $person }: { $cause }.
