# Italian replies, written by a language model.

## Dates, as strftime patterns, and amounts

pattern_day = %A %-d %B %Y
pattern_date = %-d %B %Y
pattern_heading = %A %-d %B %Y
pattern_weekday = %A
pattern_short_weekday = %A
pattern_time = %H:%M
decimal_mark = ,
list = { $most } e { $last }
either = { $one } o { $other }
minutes = { $count ->
    [one] { $count } minuto
   *[other] { $count } minuti
}
hours = { $count ->
    [one] { $count } ora
   *[other] { $count } ore
}
days = { $count ->
    [one] { $count } giorno
   *[other] { $count } giorni
}
months = { $count ->
    [one] { $count } mese
   *[other] { $count } mesi
}
some_hours = { $hours } ore
every_days = { $count ->
    [one] ogni giorno
   *[other] ogni { $count } giorni
}
every_weeks = { $count ->
    [one] ogni settimana
   *[other] ogni { $count } settimane
}
every_months = { $count ->
    [1] ogni mese
    [12] ogni anno
   *[other] ogni { $count } mesi
}
on_days = { $every } di { $days }
on_the_nth = { $every }, { $nth ->
    [-1] all'ultima occorrenza
    [1] alla 1ª occorrenza
    [2] alla 2ª occorrenza
    [3] alla 3ª occorrenza
    [4] alla 4ª occorrenza
    [5] alla 5ª occorrenza
   *[other] all'occorrenza n. { $nth }
} di { $day }
business_day = un giorno lavorativo
by_the_rule = secondo la regola { $rule }
range = { $start } – { $end }
all_day = tutto il giorno

## Times that are unclear. "When do you mean?" follows each.

when_do_you_mean = { $cause }. Quando intendi?
not_a_time = Non capisco { $phrase } come data o ora
several_times = { $phrase } indica più di un orario
two_days = queste parole indicano due giorni diversi
too_far_away = quella data è troppo lontana
several_days = i giorni possibili sono più di uno
other_weekday = il giorno { $date } è { $weekday }, non { $said }
other_week = il giorno { $date } non è in quella settimana
no_weekend = il giorno { $date } non cade nel fine settimana
no_month = in quella data manca il mese
no_such_day = quel giorno non esiste
other_part_of_day = quell'ora non è in quella parte della giornata
ends_before_start = la fine viene prima dell'inizio
which_midnight = mezzanotte può essere l'inizio o la fine di quel giorno; di' "alle 0:00" o "notte"
skipped_time = l'orario { $time } del giorno { $date } non esiste nel fuso { $zone }: gli orologi vanno avanti
repeated_time = l'orario { $time } del giorno { $date } ricorre due volte nel fuso { $zone }: gli orologi tornano indietro
needs_a_calendar = { $phrase } dipende da un calendario
only_a_limit = { $phrase } indica un limite, non un orario
not_one_day = { $phrase } non indica un giorno preciso
has_passed = Orario già passato: { $time }

## Events

event = { $title } di { $time }
with_people = con { $people }
at_place = presso { $place }
others = altri
more = { $count } in più
on_calendar = nel calendario { $name }
this_time_only = solo questa volta
and_every_later = e tutti i successivi
and_the_series = e tutta la serie
meeting = Riunione
meeting_with = Riunione con { $people }
busy = Occupato
declined = rifiutato
tentative = provvisorio
confirmed = confermato
private = privato
not_private = non privato
free = libero
shown_as_busy = mostrato come occupato
shown_as_free = mostrato come libero
guests_accepted = Sì: { $names }.
guests_tentative = Forse: { $names }.
guests_declined = No: { $names }.
guests_silent = Ancora nessuna risposta: { $names }.
guest_wrote = { $name } ha scritto { $comment }.

## Changes. $done is 0 in a proposal, and 1 in a report.

book = { $done ->
    [1] Prenotato
   *[0] Prenotare
}: { $what }
book_a_copy = { $done ->
    [1] Prenotata
   *[0] Prenotare
}: una copia di { $what }
move_event = { $done ->
    [1] Spostato
   *[0] Spostare
}: { $what }
change = { $done ->
    [1] Modificato
   *[0] Modificare
}: { $what }
update = { $done ->
    [1] Aggiornato
   *[0] Aggiornare
}: { $what }
cancel = { $done ->
    [1] Cancellato
   *[0] Cancellare
}: { $what }
remove_own_copy = { $done ->
    [1] Rimossa
   *[0] Rimuovere
}: la tua copia di { $what }
hold = { $done ->
    [1] Riservato
   *[0] Riservare
}: { $what }
release = { $done ->
    [1] Liberato
   *[0] Liberare
}: { $what }
add = { $done ->
    [1] Aggiunto
   *[0] Aggiungere
}: { $what }
accept = { $done ->
    [1] Accettato
   *[0] Accettare
}: { $what }
accept_tentatively = { $done ->
    [1] Accettato con riserva
   *[0] Accettare con riserva
}: { $what }
decline = { $done ->
    [1] Rifiutato
   *[0] Rifiutare
}: { $what }
undo = { $done ->
    [1] Modifica annullata
   *[0] Annullare la modifica
}: { $what }
set_to_repeat = Ripetizione di { $title }: { $how }, a partire da { $first }
for_time = { $what } per { $time }
for_people = { $time } per { $people }
from_to = { $title } da { $old } a { $new }
repeating = si ripete { $how }
as_asked = come richiesto
daily = ogni giorno
not_after = non oltre { $day }
now_called = con il titolo { $title }
now_on = ora { $calendar }
people_added = con l'aggiunta di { $people }
people_removed = senza più { $people }
people_optional = presenza facoltativa per { $people }
reminders_removed = promemoria rimossi
notes_removed = note rimosse
link_removed = link rimosso
place_removed = luogo rimosso
the_note = con la nota { $note }
the_link = con il link { $link }
a_reminder = con un promemoria { $before } prima
no_reminder = senza il promemoria { $before } prima
was_on = Prima era { $time }.
left_out_of_import = Tralasciato { $title }: { $cause }.
more_changes = Altre modifiche: { $count }.
more_left_out = Altri eventi tralasciati: { $count }.
already = già in precedenza – { $event }.
left_because_of = Nessuna modifica, a causa di { $event }.
left_for_lack = Nessuna modifica, perché quell'evento non c'è.

## Why a change waits

go_ahead = Procedo?
my_guess = La mia ipotesi{ $why }: { $proposal }
is_that_right = È giusto?
changes_events = { $count ->
    [one] La modifica riguarda { $count } evento.
   *[other] La modifica riguarda { $count } eventi.
}
changes_a_series = La modifica riguarda una serie.
clashes_with = Si sovrappone a { $events }.
may_clash = Potrebbe sovrapporsi a qualcosa che non riesco a leggere: { $cause }.
server_may_mail = Il server potrebbe avvisare gli invitati per email.
organizer_unknown = Lo organizza { $organizer }. Se non sei tu, cambia solo la tua copia; imposta --address perché io possa capirlo.
already_have = hai già { $event }
arrival_clock = l'arrivo potrebbe essere in un fuso diverso dal tuo
no_event_called = nessun evento si chiama { $title }
am_or_pm = il messaggio non dice se di mattina o di sera
how_often = il messaggio forse non dice ogni quanto
which_week = quel giorno può essere in questa settimana o nella prossima
address_from_event = in un altro evento trovo { $people }
name_as = { $name } come { $person }
not_in_message = “{ $value }” non è nel messaggio
is_left_out = resta fuori { $words }
also_says = il messaggio dice anche { $words }

## Requests that are not carried out

nothing_changed = { $cause }. Non è cambiato nulla.
so_nothing_changed = { $cause }, quindi non è cambiato nulla. { $way_out }.
way_out = Di' ad esempio "prenota un pranzo con Alex venerdì alle 13"
not_understood = Non ho capito { $words }
not_understood_at_all = Non ho capito
no_model = Non ho potuto consultare nessun modello: { $cause }.
needs_a_model = solo un modello capisce quella lingua
out_of_scope = Non posso farlo: posso solo prenotare, spostare, cancellare, modificare e cercare eventi nel tuo calendario
says_not_to = il messaggio dice di non farlo
asks_for_no_change = il messaggio non chiede modifiche
earlier_or_later = può voler dire prima o dopo
nothing_to_change = Niente da cambiare. Posso prenotare, spostare, cancellare e cercare eventi.
changed_nothing = Va bene, non ho cambiato nulla.
declined_plan = Va bene, non è cambiato nulla.
was_made = La modifica è già stata fatta. Di' "disfa" per annullarla.
undo_or_cancel = Di' "disfa" per annullare la modifica, o "cancellalo" per cancellare l'evento.
no_such_plan = Non c'è un piano del genere in attesa di un sì. Cosa vuoi fare?
question_closed = Quella domanda non è più aperta. Cosa vuoi fare?
nothing_to_undo = Non ci sono modifiche da annullare.
nothing_else_undone = Non è stato annullato nient'altro.
dry_run = Simulazione, non è stato salvato nulla: { $what }
can_be_applied = il piano si può applicare così com'è.
escalated = Registrato come segnalazione { $id }, perché una persona lo esamini.
report_alone = Segnala il problema in un messaggio a parte.
read_only = { $title } è in un calendario di sola lettura.
changes_twice = Così { $title } cambia due volte. Chiedilo come un'unica modifica.
only_organizer_moves = { $organizer } organizza { $title }, quindi nessun altro può spostare l'evento. Proponi un altro orario, o rifiuta.
only_organizer_changes = { $organizer } organizza { $title }, quindi nessun altro può modificare l'evento. Proponi un altro orario, o rifiuta.

## Questions about the event

which_one = Quale intendi?
which_one_by_day = Quale intendi? Indica il giorno.
which_day = Quale giorno intendi?
which_days = Quali giorni intendi?
which_person = Quale { $name } intendi?
which_calendar = Non conosco nessun calendario chiamato { $name }. Quale intendi?
the_calendar = Il calendario { $name }
every_event = Così cambierebbero tutti gli eventi. Quali giorni intendi?
found_nothing_to_change = Non ho trovato niente da modificare in quel periodo, quindi non è cambiato nulla.
too_many_changes = Così cambierebbero più di { $most } eventi. Indica meno giorni.
found_only = Ne trovo solo { $count }, quindi non è cambiato nulla.
which_stay = Non capisco quali eventi devono restare. Indica quelli da modificare.
series_on_other_days = Quella serie cade anche in altri giorni. Quali date intendi?
no_such_event = Non ho trovato quell'evento, quindi non è cambiato nulla.
no_such_event_ahead = Non ho trovato quell'evento nei prossimi due anni, quindi non è cambiato nulla.
one_of_these = Non ho trovato quell'evento. Volevi { $verb ->
    [cancel] cancellare
    [move] spostare
    [copy] copiare
    [answer] rispondere a
    [book] prenotare
   *[change] modificare
} uno di questi?
too_many_words = Indica l'evento con al massimo { $most } parole.
which_anchor = Non capisco quale evento sia { $title }. Che giorno e che ora intendi?
move_or_book = Hai { $event }. Lo sposto, o ne prenoto un altro?
move_it = Spostalo
book_another = Prenotane un altro
one_at_a_time = Copia un evento alla volta.
repeat_one_at_a_time = Cambia la ripetizione di un evento alla volta.
move_one_by_one = Così più eventi finirebbero alla stessa ora. Spostali uno alla volta.
already_then = { $title } si svolge già in quel momento. Quale devo spostare, e a quando?
swap_two = Indica due eventi singoli da scambiare.
swap_timed = Si possono scambiare solo eventi con un orario.
swap_same_start = Iniziano alla stessa ora. Quali due eventi intendi?
what_should_change = Cosa devo cambiare di { $title }?
guests_already = Sono già tra gli invitati. Cosa devo cambiare di { $title }?
where_text_begins = Non capisco dove inizia il nuovo testo. Mettilo tra virgolette.
has_no_reminder = { $title } non ha un promemoria { $before } prima.
on_that_calendar = { $title } è già in quel calendario.
none_to_remove = { $title } non ne ha da rimuovere.
not_a_guest = { $name } non è tra gli invitati di { $title }.
several_guests = { $title } ha più invitati di nome { $name }. Indica il nome completo, o l'indirizzo.
not_a_link = { $link } non è un link. Qual è l'URL completo?
name_alone = Solo il nome, senza indirizzo
or_choose = Oppure scegli:

## Questions about the time

when_should_it_be = Per quando fisso { $title }?
when_should_it_move = A quando sposto { $event }?
when_should_the_copy_be = Per quando fisso la copia di { $title }?
copy_has_one_time = Una copia ha un solo orario. Per quando la fisso?
cannot_tell_when = Non capisco quando sia. Che giorno e che ora intendi?
at_what_time = A che ora?
times_are_free = Questi orari sono liberi:
no_free_time = Non c'è tempo libero in quel periodo. In quale altro momento si può fare?
no_time_suits_all = In quel periodo nessun orario va bene per tutti voi. In quale altro momento si può fare?
length_disagrees = La durata e gli orari non concordano. Quanto deve durare?
start_and_end_disagree = Inizio, fine e durata non concordano. Quando deve iniziare e finire?
not_a_length = Non capisco { $words } come durata. Di' ad esempio "45 minuti".
not_a_reminder = Non capisco { $words } come promemoria. Di' ad esempio "10 minuti".
unlikely_length = Un evento deve durare da un minuto a un anno. Quanto deve durare?
shift_or_length = Deve iniziare prima, iniziare dopo, o avere quella durata?
series_or_event = Fino a che data deve andare la serie? O quanto deve durare questo evento?
lasts_several_days = { $title } dura più giorni. Quando deve iniziare e finire?
how_to_repeat = Come deve ripetersi { $title }?
place_alone = Cambia il luogo con un comando a parte.
series_ends_first = Quella serie finisce prima di iniziare.
series_end_unclear = Non capisco quando finisce quella serie.
unusable_rule = Non posso usare quella regola: { $cause }.
rule_has_no_day = Quella regola non dà nessun giorno nei prossimi cinque anni.

## Answers

nothing_fits = Non ho trovato nulla che corrisponda{ $reach }.
none_is_called = Non c'è nessun evento chiamato { $title }{ $reach }.
reach_day = per { $day }
reach_days = da { $first } a { $last }
reach_two_years = nell'arco di due anni
these_come_nearest = Questi si avvicinano di più:
you_have = Hai { $event }.
nothing_left = Non resta altro in quel periodo.
more_in_a_week = Ce ne sono altri; indica un giorno o una settimana per vederli.
more_in_a_day = Ce ne sono altri; indica un giorno per vederli.
times_are_in = Gli orari sono nel fuso { $zone }.
today = oggi
nothing = niente
no_events = Nessun evento.
it_repeats = Si ripete { $how }.
organizes_it = Lo organizza { $organizer }.
you_accepted = Hai accettato.
you_are_tentative = Hai accettato con riserva.
you_have_not_answered = Non hai risposto.
optional_are = Presenza facoltativa: { $people }.
reminder_is = Promemoria: { $before } prima.
notes_are = Note: { $notes }
link_is = Link: { $link }
nothing_clashes = Nessuna sovrapposizione in quel periodo.
one_clashes = { $one } si sovrappone a { $other }.
total = Hai { $count ->
    [one] { $count } evento
   *[other] { $count } eventi
}{ $is_undated ->
    [1] { " " }nei prossimi due anni
   *[0] { "" }
}, { $hours } in tutto.
total_with_others = Con altre persone: { $count }, per { $hours }.

## Free time

you = te
you_are_free = Hai tempo libero:
free_apart_from = Hai { $events }. Per il resto, hai tempo libero:
not_free = In quel periodo non hai { $length } a disposizione.
not_free_because = In quel periodo non hai { $length } a disposizione: hai { $events }.
times_suit = Questi orari vanno bene per { $people }:
no_times_suit = In quel periodo nessun intervallo di { $length } va bene per { $people }.
without = senza { $people }
is_away = { $name } ha impegni o è assente in questi orari: { $times }.
they_are_free = { $names } { $count ->
    [one] è disponibile
   *[other] sono disponibili
}:
yes_they_are = Sì, { $answer }
they_are_not_free = No, { $names } non { $count ->
    [one] è disponibile
   *[other] sono disponibili
} in quel periodo.
no_time_suits_them = In quel periodo nessun orario va bene per tutti.
cannot_see = Non vedo la disponibilità di { $names }
so_left_out = { $cause }, quindi non ne tengo conto.
give_a_colleague = { $cause }. Con --colleague puoi darmi il calendario che manca.

## Invitations and offers

server_invites = Il server manda un invito per email a { $names }.
we_invite = Parte un invito per { $names }.
nobody_invites = Non parte nessun invito per { $names }.
stays_for_others = Lo organizza { $organizer }, quindi per gli altri resta.
comment_is = Commento: { $comment }
server_answers = Il server invia la tua risposta.
server_drops_comment = Il server invia la tua risposta, forse senza il commento.
nobody_answers = Io non invio nessuna risposta, quindi avvisa tu.
none_waits = Nessun invito attende la tua risposta.
these_wait = Questi inviti attendono la tua risposta:
no_invitation = Non ho trovato inviti in quel periodo, quindi non è cambiato nulla.
accept_or_decline = Accetti o rifiuti { $title }?
could_it_be = Si potrebbe fare invece { $time }?
which_time_to_propose = Quale orario devo proporre?
proposal_needs_mail = Una proposta si invia per email, e servono --smtp e --address. Scrivi a { $organizer } a proposito di { $title }: { $text }
own_event = { $title } è un tuo evento, quindi non c'è un invito a cui rispondere. Puoi spostarlo o cancellarlo.
not_listed = Non risulti tra gli invitati di { $title }, quindi non c'è nulla a cui rispondere. Indica tutti i tuoi indirizzi in --address.
which_guest = Non capisco chi sei tra gli invitati di { $title }. Imposta --address.
dates_or_series = Se ricevi un invito puoi rispondere per singole date, o per tutta la serie. Cosa intendi?
offer_to_whom = Dimmi a chi va la proposta, e con quanti orari, al massimo { $most }.
would_any_suit = Ti andrebbe bene uno di questi orari?
only_some_free = Orari liberi: solo { $count }.
zone_unknown = Non conosco il fuso di { $names }, quindi gli orari sono nel tuo.
to_paste = Da incollare:
which_was_taken = Indica l'unico orario che è stato scelto.
not_a_hold = { $event } non è un orario riservato.
no_such_user = Nessuno qui ha l'identificativo { $id }, quindi non è cambiato nulla. Indica il nome o l'indirizzo.
team_is_told = Arriva nel calendario di { $names }.
will_mail = Invierò per email { $parts }.
queued_for_mail = In coda per l'invio via email: { $parts }.
mail_to = { $kind ->
    [invitation] un invito
    [update] un aggiornamento
    [cancellation] una disdetta
    [proposal] la tua proposta
   *[answer] la tua risposta
} a { $addresses }
not_told = Chi ha ricevuto un'email al riguardo non sarà avvisato.
not_reached = Ma il server non è riuscito a raggiungere { $person }: { $cause }.
