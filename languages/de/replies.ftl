# German replies, written by a language model.

## Dates, as strftime patterns, and amounts

pattern_day = %A, %-d. %B %Y
pattern_date = %-d. %B %Y
pattern_heading = %A, %-d. %B %Y
pattern_weekday = %A
pattern_short_weekday = %A
pattern_time = %H:%M
decimal_mark = ,
list = { $most } und { $last }
either = { $one } oder { $other }
minutes = { $count ->
    [one] { $count } Minute
   *[other] { $count } Minuten
}
hours = { $count ->
    [one] { $count } Stunde
   *[other] { $count } Stunden
}
days = { $count ->
    [one] { $count } Tag
   *[other] { $count } Tage
}
months = { $count ->
    [one] { $count } Monat
   *[other] { $count } Monate
}
some_hours = { $hours } Stunden
every_days = { $count ->
    [one] jeden Tag
   *[other] alle { $count } Tage
}
every_weeks = { $count ->
    [one] jede Woche
   *[other] alle { $count } Wochen
}
every_months = { $count ->
    [1] jeden Monat
    [12] jedes Jahr
   *[other] alle { $count } Monate
}
on_days = { $every } am { $days }
on_the_nth = { $every } am { $nth ->
    [-1] letzten
    [1] 1.
    [2] 2.
    [3] 3.
    [4] 4.
    [5] 5.
   *[other] { $nth }.
} { $day }
business_day = Arbeitstag
by_the_rule = nach der Regel { $rule }
range = { $start } bis { $end }
all_day = ganztägig

## Times that are unclear. "When do you mean?" follows each.

when_do_you_mean = { $cause }. Wann meinst du?
not_a_time = Ich verstehe { $phrase } nicht als Zeitangabe
several_times = { $phrase } nennt mehr als eine Zeit
two_days = diese Wörter nennen zwei verschiedene Tage
too_far_away = dieses Datum ist zu weit entfernt
several_days = dafür kommen mehrere Tage infrage
other_weekday = der { $date } ist ein { $weekday }, kein { $said }
other_week = der { $date } liegt nicht in der genannten Woche
no_weekend = der { $date } fällt nicht auf ein Wochenende
no_month = bei diesem Datum fehlt der Monat
no_such_day = diesen Tag gibt es nicht
other_part_of_day = diese Uhrzeit passt nicht zu dieser Tageszeit
ends_before_start = das Ende liegt vor dem Beginn
which_midnight = um Mitternacht kann der Tag beginnen oder enden; sag "0 Uhr" oder "Nacht"
skipped_time = { $time } am { $date } gibt es in { $zone } nicht: Die Uhren werden vorgestellt
repeated_time = { $time } am { $date } gibt es in { $zone } zweimal: Die Uhren werden zurückgestellt
needs_a_calendar = { $phrase } hängt von einem Kalender ab
only_a_limit = { $phrase } nennt eine Grenze, keinen Zeitpunkt
not_one_day = { $phrase } nennt keinen einzelnen Tag
has_passed = { $time } liegt in der Vergangenheit

## Events

event = { $title } am { $time }
with_people = mit { $people }
at_place = in { $place }
others = anderen
more = { $count } mehr
on_calendar = im Kalender { $name }
this_time_only = nur dieses Mal
and_every_later = und alle späteren
and_the_series = und die ganze Serie
meeting = Treffen
meeting_with = Treffen mit { $people }
busy = Beschäftigt
declined = abgelehnt
tentative = vorläufig
confirmed = bestätigt
private = privat
not_private = nicht privat
free = frei
shown_as_busy = als beschäftigt angezeigt
shown_as_free = als frei angezeigt
guests_accepted = Zugesagt: { $names }.
guests_tentative = Mit Vorbehalt: { $names }.
guests_declined = Abgelehnt: { $names }.
guests_silent = Noch keine Antwort: { $names }.
guest_wrote = { $name } schrieb { $comment }.

## Changes. $done is 0 in a proposal, and 1 in a report.

book = { $done ->
    [1] Gebucht
   *[0] Buchen
}: { $what }
book_a_copy = { $done ->
    [1] Gebucht
   *[0] Buchen
}: eine Kopie von { $what }
move_event = { $done ->
    [1] Verschoben
   *[0] Verschieben
}: { $what }
change = { $done ->
    [1] Geändert
   *[0] Ändern
}: { $what }
update = { $done ->
    [1] Aktualisiert
   *[0] Aktualisieren
}: { $what }
cancel = { $done ->
    [1] Abgesagt
   *[0] Absagen
}: { $what }
remove_own_copy = { $done ->
    [1] Entfernt
   *[0] Entfernen
}: deine Kopie von { $what }
hold = { $done ->
    [1] Vorgemerkt
   *[0] Vormerken
}: { $what }
release = { $done ->
    [1] Freigegeben
   *[0] Freigeben
}: { $what }
add = { $done ->
    [1] Hinzugefügt
   *[0] Hinzufügen
}: { $what }
accept = { $done ->
    [1] Zugesagt
   *[0] Zusagen
}: { $what }
accept_tentatively = { $done ->
    [1] Mit Vorbehalt zugesagt
   *[0] Mit Vorbehalt zusagen
}: { $what }
decline = { $done ->
    [1] Abgelehnt
   *[0] Ablehnen
}: { $what }
undo = { $done ->
    [1] Rückgängig gemacht
   *[0] Rückgängig machen
}: { $what }
set_to_repeat = Wiederholung für { $title }: { $how }, ab { $first }
for_time = { $what } für { $time }
for_people = { $time } für { $people }
from_to = { $title } von { $old } auf { $new }
repeating = wiederholt sich { $how }
as_asked = wie gewünscht
daily = täglich
not_after = bis spätestens { $day }
now_called = umbenannt in { $title }
now_on = jetzt { $calendar }
people_added = { $people } hinzugefügt
people_removed = { $people } entfernt
people_optional = { $people } optional
reminders_removed = ohne Erinnerungen
notes_removed = ohne Notizen
link_removed = ohne Link
place_removed = ohne Ort
the_note = mit der Notiz { $note }
the_link = mit dem Link { $link }
a_reminder = mit Erinnerung { $before } vorher
no_reminder = ohne Erinnerung { $before } vorher
was_on = Vorher: { $time }.
left_out_of_import = Ausgelassen: { $title } ({ $cause }).
more_changes = Weitere Änderungen: { $count }.
more_left_out = Außerdem ausgelassen: { $count }.
already = schon zuvor – { $event }.
left_because_of = Nicht geändert, wegen { $event }.
left_for_lack = Nicht geändert, weil es keinen solchen Termin gibt.

## Why a change waits

go_ahead = Soll ich das tun?
my_guess = Meine Vermutung{ $why }: { $proposal }
is_that_right = Stimmt das?
changes_events = { $count ->
    [one] Das ändert { $count } Termin.
   *[other] Das ändert { $count } Termine.
}
changes_a_series = Das ändert eine Serie.
clashes_with = Das überschneidet sich mit { $events }.
may_clash = Das überschneidet sich vielleicht mit etwas, das sich nicht lesen lässt: { $cause }.
server_may_mail = Der Server informiert die Gäste vielleicht per E-Mail.
organizer_unknown = { $organizer } organisiert den Termin. Wenn du das nicht bist, ändert sich nur deine Kopie; gib --address an, damit ich es erkennen kann.
already_have = du hast schon { $event }
arrival_clock = die Ankunft liegt vielleicht in einer anderen Zeitzone als deiner
no_event_called = kein Termin heißt { $title }
am_or_pm = die Nachricht sagt nicht, ob morgens oder abends
how_often = die Nachricht sagt vielleicht nicht, wie oft
which_week = der Tag kann in dieser oder der nächsten Woche liegen
address_from_event = ein anderer Termin führt { $people }
name_as = { $name } als { $person }
not_in_message = “{ $value }” steht nicht in der Nachricht
is_left_out = { $words } bleibt unberücksichtigt
also_says = in der Nachricht steht auch { $words }

## Requests that are not carried out

nothing_changed = { $cause }. Es wurde nichts geändert.
so_nothing_changed = { $cause }, daher wurde nichts geändert. { $way_out }.
way_out = Sag zum Beispiel "buche Mittagessen mit Alex am Freitag um 13 Uhr"
not_understood = Ich habe { $words } nicht verstanden
not_understood_at_all = Das habe ich nicht verstanden
no_model = Ich konnte kein Modell fragen: { $cause }.
needs_a_model = nur ein Modell versteht diese Sprache
out_of_scope = Das kann ich nicht: Ich kann nur Termine in deinem Kalender buchen, verschieben, absagen, bearbeiten und nachschlagen
says_not_to = laut der Nachricht soll ich das nicht tun
asks_for_no_change = die Nachricht verlangt keine Änderung
earlier_or_later = das kann früher oder später heißen
nothing_to_change = Es gibt nichts zu ändern. Ich kann Termine buchen, verschieben, absagen und nachschlagen.
changed_nothing = In Ordnung, ich habe nichts geändert.
declined_plan = In Ordnung, es wurde nichts geändert.
was_made = Die Änderung ist schon erfolgt. Sag "rückgängig", um sie zurückzunehmen.
undo_or_cancel = Sag "rückgängig", um die Änderung zurückzunehmen, oder "sag ihn ab", um den Termin abzusagen.
no_such_plan = Kein solcher Plan wartet auf ein Ja. Was möchtest du tun?
question_closed = Diese Frage ist nicht mehr offen. Was möchtest du tun?
nothing_to_undo = Es gibt nichts rückgängig zu machen.
nothing_else_undone = Sonst wurde nichts rückgängig gemacht.
dry_run = Probelauf, nichts wurde gespeichert: { $what }
can_be_applied = der Plan lässt sich wie gezeigt ausführen.
escalated = Zur Prüfung durch einen Menschen festgehalten, als Meldung { $id }.
report_alone = Bitte melde das Problem in einer eigenen Nachricht.
read_only = { $title } steht in einem schreibgeschützten Kalender.
changes_twice = Das ändert { $title } zweimal. Bitte fasse es zu einer Änderung zusammen.
only_organizer_moves = Nur { $organizer } kann { $title } verschieben, denn diese Person organisiert den Termin. Schlag eine andere Zeit vor oder lehne ab.
only_organizer_changes = Nur { $organizer } kann { $title } ändern, denn diese Person organisiert den Termin. Schlag eine andere Zeit vor oder lehne ab.

## Questions about the event

which_one = Welchen meinst du?
which_one_by_day = Welchen meinst du? Bitte nenne den Tag.
which_day = Welchen Tag meinst du?
which_days = Welche Tage meinst du?
which_person = Wen meinst du mit { $name }?
which_calendar = Ich kenne keinen Kalender namens { $name }. Welchen meinst du?
the_calendar = Der Kalender { $name }
every_event = Das würde alle Termine ändern. Welche Tage meinst du?
found_nothing_to_change = Ich habe zu der Zeit nichts zum Ändern gefunden, daher wurde nichts geändert.
too_many_changes = Das würde mehr als { $most } Termine ändern. Bitte nenne weniger Tage.
found_only = Ich habe nur { $count } gefunden, daher wurde nichts geändert.
which_stay = Ich weiß nicht, welche Termine bleiben sollen. Bitte nenne die, die ich ändern soll.
series_on_other_days = Diese Serie fällt auch auf andere Tage. Welche Daten meinst du?
no_such_event = Ich habe keinen solchen Termin gefunden, daher wurde nichts geändert.
no_such_event_ahead = Ich habe in den nächsten zwei Jahren keinen solchen Termin gefunden, daher wurde nichts geändert.
one_of_these = Ich habe keinen solchen Termin gefunden. Wolltest du einen von diesen { $verb ->
    [cancel] absagen
    [move] verschieben
    [copy] kopieren
    [answer] beantworten
    [book] buchen
   *[change] ändern
}?
too_many_words = Bitte nenne den Termin mit höchstens { $most } Wörtern.
which_anchor = Ich weiß nicht, welcher Termin { $title } ist. Welchen Tag und welche Uhrzeit meinst du?
move_or_book = Du hast { $event }. Soll ich den Termin verschieben oder einen weiteren buchen?
move_it = Verschieben
book_another = Einen weiteren buchen
one_at_a_time = Bitte kopiere die Termine einzeln.
repeat_one_at_a_time = Bitte ändere die Wiederholung für jeden Termin einzeln.
move_one_by_one = Dann lägen mehrere Termine zur selben Zeit. Bitte verschiebe sie einzeln.
already_then = { $title } findet schon zu dieser Zeit statt. Welchen Termin soll ich verschieben, und auf wann?
swap_two = Bitte nenne zwei einzelne Termine zum Tauschen.
swap_timed = Nur Termine mit Uhrzeit lassen sich tauschen.
swap_same_start = Die beiden beginnen zur selben Zeit. Welche zwei Termine meinst du?
what_should_change = Was soll sich an { $title } ändern?
guests_already = Sie stehen schon auf der Gästeliste. Was soll sich an { $title } ändern?
where_text_begins = Ich weiß nicht, wo der neue Text beginnt. Bitte setze ihn in Anführungszeichen.
has_no_reminder = { $title } hat keine Erinnerung { $before } vorher.
on_that_calendar = { $title } steht schon in diesem Kalender.
none_to_remove = Bei { $title } gibt es da nichts zu entfernen.
not_a_guest = { $name } ist kein Gast bei { $title }.
several_guests = { $title } hat mehrere Gäste namens { $name }. Bitte gib den vollen Namen oder die Adresse an.
not_a_link = { $link } ist kein Link. Wie lautet die vollständige URL?
name_alone = Nur der Name, ohne Adresse
or_choose = Oder wähle:

## Questions about the time

when_should_it_be = Wann soll { $title } stattfinden?
when_should_it_move = Auf wann soll ich { $event } verschieben?
when_should_the_copy_be = Wann soll die Kopie von { $title } stattfinden?
copy_has_one_time = Eine Kopie hat nur einen Zeitpunkt. Wann soll sie stattfinden?
cannot_tell_when = Ich weiß nicht, wann das ist. Welchen Tag und welche Uhrzeit meinst du?
at_what_time = Um wie viel Uhr?
times_are_free = Diese Zeiten sind frei:
no_free_time = Da ist keine Zeit frei. Wann ginge es sonst?
no_time_suits_all = Da passt keine Zeit für euch alle. Wann ginge es sonst?
length_disagrees = Dauer und Uhrzeiten passen nicht zusammen. Wie lange soll der Termin dauern?
start_and_end_disagree = Beginn, Ende und Dauer passen nicht zusammen. Wann soll der Termin beginnen und enden?
not_a_length = Ich verstehe { $words } nicht als Dauer. Sag zum Beispiel "45 Minuten".
not_a_reminder = Ich verstehe { $words } nicht als Erinnerung. Sag zum Beispiel "10 Minuten".
unlikely_length = Ein Termin muss zwischen einer Minute und einem Jahr dauern. Wie lange soll er dauern?
shift_or_length = Soll der Termin früher beginnen, später beginnen oder so lange dauern?
series_or_event = Bis zu welchem Datum soll die Serie laufen? Oder wie lange soll dieser Termin dauern?
lasts_several_days = { $title } dauert mehrere Tage. Wann soll der Termin beginnen und enden?
how_to_repeat = Wie soll sich { $title } wiederholen?
place_alone = Bitte ändere den Ort mit einem eigenen Befehl.
series_ends_first = Diese Serie endet, bevor sie beginnt.
series_end_unclear = Ich weiß nicht, wann diese Serie endet.
unusable_rule = Diese Regel kann ich nicht verwenden: { $cause }.
rule_has_no_day = Diese Regel trifft in den nächsten fünf Jahren auf keinen Tag zu.

## Answers

nothing_fits = Ich habe{ $reach } nichts Passendes gefunden.
none_is_called = Es gibt{ $reach } keinen Termin namens { $title }.
reach_day = am { $day }
reach_days = von { $first } bis { $last }
reach_two_years = innerhalb von zwei Jahren
these_come_nearest = Am ehesten passen diese:
you_have = Du hast { $event }.
nothing_left = Da steht nichts mehr an.
more_in_a_week = Es gibt noch mehr; nenne einen Tag oder eine Woche, um sie zu sehen.
more_in_a_day = Es gibt noch mehr; nenne einen Tag, um sie zu sehen.
times_are_in = Die Zeiten gelten für { $zone }.
today = heute
nothing = nichts
no_events = Keine Termine.
it_repeats = Der Termin wiederholt sich { $how }.
organizes_it = { $organizer } organisiert den Termin.
you_accepted = Du hast zugesagt.
you_are_tentative = Du hast mit Vorbehalt zugesagt.
you_have_not_answered = Du hast nicht geantwortet.
optional_are = Optional: { $people }.
reminder_is = Erinnerung: { $before } vorher.
notes_are = Notizen: { $notes }
link_is = Link: { $link }
nothing_clashes = Da überschneidet sich nichts.
one_clashes = { $one } überschneidet sich mit { $other }.
total = Du hast { $count ->
    [one] { $count } Termin
   *[other] { $count } Termine
}{ $is_undated ->
    [1] { " " }in den nächsten zwei Jahren
   *[0] { "" }
}, insgesamt { $hours }.
total_with_others = Mit anderen Personen: { $count }, insgesamt { $hours }.

## Free time

you = dich
you_are_free = Du hast Zeit:
free_apart_from = Du hast { $events }. Ansonsten hast du Zeit:
not_free = Du hast da nicht { $length } Zeit.
not_free_because = Du hast da nicht { $length } Zeit: Du hast { $events }.
times_suit = Diese Zeiten passen für { $people }:
no_times_suit = Für { $people } passt da kein Zeitfenster, das { $length } dauert.
without = ohne { $people }
is_away = { $name } ist von { $times } beschäftigt oder abwesend.
they_are_free = { $names } { $count ->
    [one] hat
   *[other] haben
} Zeit:
yes_they_are = Ja, { $answer }
they_are_not_free = Nein, { $names } { $count ->
    [one] hat
   *[other] haben
} da keine Zeit.
no_time_suits_them = Da passt keine Zeit für alle.
cannot_see = Ich kann die Verfügbarkeit von { $names } nicht sehen
so_left_out = { $cause }, daher bleibt sie unberücksichtigt.
give_a_colleague = { $cause }. Mit --colleague gibst du mir den passenden Kalender.

## Invitations and offers

server_invites = Der Server mailt eine Einladung an { $names }.
we_invite = Eine Einladung geht an { $names }.
nobody_invites = An { $names } geht keine Einladung.
stays_for_others = { $organizer } organisiert den Termin, daher bleibt er für die anderen bestehen.
comment_is = Kommentar: { $comment }
server_answers = Der Server sendet deine Antwort.
server_drops_comment = Der Server sendet deine Antwort, vielleicht ohne den Kommentar.
nobody_answers = Ich sende keine Antwort, also gib bitte selbst Bescheid.
none_waits = Keine Einladung wartet auf deine Antwort.
these_wait = Diese Einladungen warten auf deine Antwort:
no_invitation = Ich habe zu der Zeit keine Einladung gefunden, daher wurde nichts geändert.
accept_or_decline = Möchtest du { $title } annehmen oder ablehnen?
could_it_be = Ginge es stattdessen am { $time }?
which_time_to_propose = Welche Zeit soll ich vorschlagen?
proposal_needs_mail = Ein Vorschlag geht per E-Mail, dafür sind --smtp und --address nötig. Schreib an { $organizer } wegen { $title }: { $text }
own_event = { $title } ist dein eigener Termin, daher gibt es keine Einladung zu beantworten. Du kannst ihn verschieben oder absagen.
not_listed = { $title } führt dich nicht als Gast, daher gibt es nichts zu beantworten. Gib alle deine Adressen mit --address an.
which_guest = Ich weiß nicht, welcher Gast von { $title } du bist. Gib --address an.
dates_or_series = Als Gast kannst du für einzelne Termine oder für die ganze Serie antworten. Was meinst du?
offer_to_whom = Bitte sag, wem ich wie viele Zeiten anbieten soll, höchstens { $most }.
would_any_suit = Würde dir eine dieser Zeiten passen?
only_some_free = Freie Zeiten: nur { $count }.
zone_unknown = Ich kenne die Zeitzone von { $names } nicht, daher gelten die Zeiten in deiner.
to_paste = Zum Einfügen:
which_was_taken = Bitte nenne die eine Zeit, die gewählt wurde.
not_a_hold = { $event } ist keine Vormerkung.
no_such_user = Niemand hier hat die Kennung { $id }, daher wurde nichts geändert. Nenne den Namen oder die Adresse.
team_is_told = Das erreicht den Kalender von { $names }.
will_mail = Per E-Mail wird gesendet: { $parts }.
queued_for_mail = Zum Versand per E-Mail eingereiht: { $parts }.
mail_to = { $kind ->
    [invitation] eine Einladung
    [update] eine Aktualisierung
    [cancellation] eine Absage
    [proposal] dein Vorschlag
   *[answer] deine Antwort
} an { $addresses }
not_told = Wer dazu eine E-Mail bekommen hat, wird nicht benachrichtigt.
not_reached = Aber der Server konnte { $person } nicht erreichen: { $cause }.
