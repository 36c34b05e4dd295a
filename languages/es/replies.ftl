# Spanish replies, written by a language model.

## Dates, as strftime patterns, and amounts

pattern_day = %A, %-d de %B de %Y
pattern_date = %-d de %B de %Y
pattern_heading = %A %-d de %B de %Y
pattern_weekday = %A
pattern_short_weekday = %A
pattern_time = %H:%M
decimal_mark = ,
list = { $most } y { $last }
either = { $one } o { $other }
minutes = { $count ->
    [one] { $count } minuto
   *[other] { $count } minutos
}
hours = { $count ->
    [one] { $count } hora
   *[other] { $count } horas
}
days = { $count ->
    [one] { $count } día
   *[other] { $count } días
}
months = { $count ->
    [one] { $count } mes
   *[other] { $count } meses
}
some_hours = { $hours } horas
every_days = { $count ->
    [one] cada día
   *[other] cada { $count } días
}
every_weeks = { $count ->
    [one] cada semana
   *[other] cada { $count } semanas
}
every_months = { $count ->
    [1] cada mes
    [12] cada año
   *[other] cada { $count } meses
}
on_days = { $every } el { $days }
on_the_nth = { $every } el { $nth ->
    [-1] último
    [1] primer
    [2] segundo
    [3] tercer
    [4] cuarto
    [5] quinto
   *[other] { $nth }.º
} { $day }
business_day = día laborable
by_the_rule = según la regla { $rule }
range = { $start } – { $end }
all_day = todo el día

## Times that are unclear. "When do you mean?" follows each.

when_do_you_mean = { $cause }. ¿A cuándo te refieres?
not_a_time = No entiendo { $phrase } como fecha u hora
several_times = { $phrase } indica más de un momento
two_days = esas palabras indican dos días distintos
too_far_away = esa fecha queda demasiado lejos
several_days = eso puede referirse a varios días
other_weekday = El { $date } es { $weekday }, no { $said }
other_week = El { $date } no cae en esa semana
no_weekend = El { $date } no cae en fin de semana
no_month = a esa fecha le falta el mes
no_such_day = ese día no existe
other_part_of_day = esa hora no cae en esa parte del día
ends_before_start = eso termina antes de empezar
which_midnight = la medianoche puede ser el inicio o el final de ese día; di "0:00" o "por la noche"
skipped_time = La hora { $time } del { $date } no existe en { $zone }: se adelanta el reloj
repeated_time = La hora { $time } del { $date } ocurre dos veces en { $zone }: se atrasa el reloj
needs_a_calendar = { $phrase } depende de un calendario
only_a_limit = { $phrase } indica un límite, no un momento
not_one_day = { $phrase } no indica un día concreto
has_passed = El { $time } ya ha pasado

## Events

event = { $title } el { $time }
with_people = con { $people }
at_place = en { $place }
others = más personas
more = { $count } más
on_calendar = en el calendario { $name }
this_time_only = solo esta vez
and_every_later = y todas las veces siguientes
and_the_series = y toda la serie
meeting = Reunión
meeting_with = Reunión con { $people }
busy = Ocupado
declined = rechazado
tentative = provisional
confirmed = confirmado
private = privado
not_private = no privado
free = libre
shown_as_busy = se muestra como ocupado
shown_as_free = se muestra como libre
guests_accepted = Aceptado por: { $names }.
guests_tentative = Provisional: { $names }.
guests_declined = Rechazado por: { $names }.
guests_silent = Aún sin respuesta: { $names }.
guest_wrote = { $name } escribió { $comment }.

## Changes. $done is 0 in a proposal, and 1 in a report.

book = { $done ->
    [1] Reservado
   *[0] Reservar
}: { $what }
book_a_copy = { $done ->
    [1] Reservada
   *[0] Reservar
} una copia de { $what }
move_event = { $done ->
    [1] Movido
   *[0] Mover
}: { $what }
change = { $done ->
    [1] Cambiado
   *[0] Cambiar
}: { $what }
update = { $done ->
    [1] Actualizado
   *[0] Actualizar
}: { $what }
cancel = { $done ->
    [1] Cancelado
   *[0] Cancelar
}: { $what }
remove_own_copy = { $done ->
    [1] Eliminada
   *[0] Eliminar
} tu copia de { $what }
hold = { $done ->
    [1] Bloqueado
   *[0] Bloquear
}: { $what }
release = { $done ->
    [1] Liberado
   *[0] Liberar
}: { $what }
add = { $done ->
    [1] Añadido
   *[0] Añadir
}: { $what }
accept = { $done ->
    [1] Aceptado
   *[0] Aceptar
}: { $what }
accept_tentatively = { $done ->
    [1] Aceptado provisionalmente
   *[0] Aceptar provisionalmente
}: { $what }
decline = { $done ->
    [1] Rechazado
   *[0] Rechazar
}: { $what }
undo = { $done ->
    [1] Deshecho
   *[0] Deshacer
}: { $what }
set_to_repeat = Repetición de { $title }: { $how }, desde el { $first }
for_time = { $what } para el { $time }
for_people = { $time } para { $people }
from_to = { $title } del { $old } al { $new }
repeating = se repite { $how }
as_asked = según lo pedido
daily = a diario
not_after = como máximo hasta el { $day }
now_called = con el título { $title }
now_on = ahora { $calendar }
people_added = se añade a { $people }
people_removed = se quita a { $people }
people_optional = { $people } con asistencia opcional
reminders_removed = se quitan sus recordatorios
notes_removed = se quitan sus notas
link_removed = se quita su enlace
place_removed = se quita su lugar
the_note = la nota { $note }
the_link = el enlace { $link }
a_reminder = un recordatorio { $before } antes
no_reminder = sin recordatorio { $before } antes
was_on = Antes era el { $time }.
left_out_of_import = Se omite { $title }: { $cause }.
more_changes = Y más cambios: { $count }.
more_left_out = Y más omitidos: { $count }.
already = ya constaba para { $event }.
left_because_of = Se queda como está, debido a { $event }.
left_for_lack = Se queda como está, porque no existe ese evento.

## Why a change waits

go_ahead = ¿Sigo adelante?
my_guess = Mi suposición{ $why }: { $proposal }
is_that_right = ¿Es correcto?
changes_events = { $count ->
    [one] Esto cambia { $count } evento.
   *[other] Esto cambia { $count } eventos.
}
changes_a_series = Esto cambia una serie.
clashes_with = Se solapa con { $events }.
may_clash = Puede solaparse con algo que no se puede leer: { $cause }.
server_may_mail = Puede que el servidor avise por correo a los invitados.
organizer_unknown = Lo organiza { $organizer }. Si no eres tú, esto solo cambia tu copia; configura --address para que pueda saberlo.
already_have = ya tienes { $event }
arrival_clock = la llegada puede estar en una zona horaria distinta de la tuya
no_event_called = ningún evento se llama { $title }
am_or_pm = el mensaje no dice si es antes o después del mediodía
how_often = puede que el mensaje no diga con qué frecuencia
which_week = ese día puede ser de esta semana o de la próxima
address_from_event = otro evento incluye a { $people }
name_as = { $name } como { $person }
not_in_message = “{ $value }” no está en el mensaje
is_left_out = se omite { $words }
also_says = el mensaje también dice { $words }

## Requests that are not carried out

nothing_changed = { $cause }. No ha cambiado nada.
so_nothing_changed = { $cause }, así que no ha cambiado nada. { $way_out }.
way_out = Di algo como "reserva un almuerzo con Alex el viernes a las 13:00"
not_understood = No he entendido { $words }
not_understood_at_all = No lo he entendido
no_model = No se pudo consultar ningún modelo: { $cause }.
needs_a_model = solo un modelo entiende ese idioma
out_of_scope = No puedo hacer eso: solo reservo, muevo, cancelo, edito y consulto eventos de tu calendario
says_not_to = el mensaje dice que no lo haga
asks_for_no_change = el mensaje no pide ningún cambio
earlier_or_later = eso puede significar antes o después
nothing_to_change = No hay nada que cambiar. Puedo reservar, mover, cancelar y consultar eventos.
changed_nothing = De acuerdo, no he cambiado nada.
declined_plan = De acuerdo, no se ha cambiado nada.
was_made = Ese cambio ya está hecho. Di "deshacer" para revertirlo.
undo_or_cancel = Di "deshacer" para revertir ese cambio, o "cancélalo" para cancelar el evento.
no_such_plan = Ese plan no está pendiente de confirmación. ¿Qué quieres hacer?
question_closed = Esa pregunta ya no está abierta. ¿Qué quieres hacer?
nothing_to_undo = No hay nada que deshacer.
nothing_else_undone = No se ha deshecho nada más.
dry_run = Simulación, no se ha guardado nada: { $what }
can_be_applied = el plan se puede aplicar tal como se muestra.
escalated = Registrado para que lo revise una persona, como incidencia { $id }.
report_alone = Informa del problema en un mensaje aparte.
read_only = { $title } está en un calendario de solo lectura.
changes_twice = Eso cambia { $title } dos veces. Dilo como un solo cambio.
only_organizer_moves = { $organizer } organiza { $title }, así que nadie más puede mover el evento. Propón otra hora o recházalo.
only_organizer_changes = { $organizer } organiza { $title }, así que nadie más puede cambiar el evento. Propón otra hora o recházalo.

## Questions about the event

which_one = ¿A cuál te refieres?
which_one_by_day = ¿A cuál te refieres? Indica su día.
which_day = ¿A qué día te refieres?
which_days = ¿A qué días te refieres?
which_person = ¿A qué { $name } te refieres?
which_calendar = No conozco ningún calendario llamado { $name }. ¿A cuál te refieres?
the_calendar = El calendario { $name }
every_event = Eso cambiaría todos los eventos. ¿A qué días te refieres?
found_nothing_to_change = No he encontrado nada que cambiar en ese periodo, así que no ha cambiado nada.
too_many_changes = Eso cambiaría más de { $most } eventos. Indica menos días.
found_only = Solo he encontrado { $count }, así que no ha cambiado nada.
which_stay = No sé qué eventos deben quedarse. Indica los que hay que cambiar.
series_on_other_days = Esa serie también cae en otros días. ¿A qué fechas te refieres?
no_such_event = No he encontrado ese evento, así que no ha cambiado nada.
no_such_event_ahead = No he encontrado ese evento en los próximos dos años, así que no ha cambiado nada.
one_of_these = No he encontrado ese evento. ¿Querías { $verb ->
    [cancel] cancelar
    [move] mover
    [copy] copiar
    [answer] responder a
    [book] reservar
   *[change] cambiar
} uno de estos?
too_many_words = Indica el evento en { $most } palabras como máximo.
which_anchor = No sé qué evento es { $title }. ¿A qué día y hora te refieres?
move_or_book = Tienes { $event }. ¿Muevo ese evento o reservo otro?
move_it = Moverlo
book_another = Reservar otro
one_at_a_time = Copia los eventos de uno en uno.
repeat_one_at_a_time = Cambia su repetición de uno en uno.
move_one_by_one = Eso pondría varios eventos a la misma hora. Muévelos de uno en uno.
already_then = { $title } ya tiene lugar en ese momento. ¿Cuál hay que mover, y para cuándo?
swap_two = Indica dos eventos concretos para intercambiarlos.
swap_timed = Solo se pueden intercambiar eventos que tengan hora.
swap_same_start = Esos empiezan a la vez. ¿A qué dos eventos te refieres?
what_should_change = ¿Qué hay que cambiar de { $title }?
guests_already = Ya están en la lista de invitados. ¿Qué hay que cambiar de { $title }?
where_text_begins = No sé dónde empieza el texto nuevo. Ponlo entre comillas.
has_no_reminder = { $title } no tiene ningún recordatorio { $before } antes.
on_that_calendar = { $title } ya está en ese calendario.
none_to_remove = { $title } no tiene nada de eso que quitar.
not_a_guest = { $name } no está entre los invitados de { $title }.
several_guests = { $title } tiene varios invitados que se llaman { $name }. Indica el nombre completo o la dirección.
not_a_link = { $link } no es un enlace. ¿Cuál es la URL completa?
name_alone = Solo el nombre, sin dirección
or_choose = O elige:

## Questions about the time

when_should_it_be = ¿Cuándo debe ser { $title }?
when_should_it_move = ¿Para cuándo muevo { $event }?
when_should_the_copy_be = ¿Cuándo debe ser la copia de { $title }?
copy_has_one_time = Una copia tiene una sola fecha y hora. ¿Cuándo debe ser?
cannot_tell_when = No sé cuándo es eso. ¿A qué día y hora te refieres?
at_what_time = ¿A qué hora?
times_are_free = Estos horarios están libres:
no_free_time = No hay tiempo libre en ese periodo. ¿En qué otro momento podría ser?
no_time_suits_all = Ningún horario de ese periodo sirve para todos. ¿En qué otro momento podría ser?
length_disagrees = La duración y las horas no cuadran. ¿Cuánto debe durar?
start_and_end_disagree = El inicio, el fin y la duración no cuadran. ¿Cuándo debe empezar y terminar?
not_a_length = No entiendo { $words } como duración. Di algo como "45 minutos".
not_a_reminder = No entiendo { $words } como recordatorio. Di algo como "10 minutos".
unlikely_length = Un evento debe durar entre un minuto y un año. ¿Cuánto debe durar?
shift_or_length = ¿Debe empezar antes, empezar después o durar ese tiempo?
series_or_event = ¿Hasta qué fecha debe seguir la serie? ¿O cuánto debe durar este evento?
lasts_several_days = { $title } dura varios días. ¿Cuándo debe empezar y terminar?
how_to_repeat = ¿Cómo debe repetirse { $title }?
place_alone = Cambia el lugar en un mensaje aparte.
series_ends_first = Esa serie termina antes de empezar.
series_end_unclear = No sé cuándo termina esa serie.
unusable_rule = No puedo usar esa regla: { $cause }.
rule_has_no_day = Esa regla no da ningún día en los próximos cinco años.

## Answers

nothing_fits = No he encontrado nada que encaje{ $reach }.
none_is_called = No hay ningún evento llamado { $title }{ $reach }.
reach_day = el { $day }
reach_days = del { $first } al { $last }
reach_two_years = en un plazo de dos años
these_come_nearest = Esto es lo que más se acerca:
you_have = Tienes { $event }.
nothing_left = No queda nada en ese periodo.
more_in_a_week = Hay más; indica un día o una semana para verlos.
more_in_a_day = Hay más; indica un día para verlos.
times_are_in = Las horas están en la zona { $zone }.
today = hoy
nothing = nada
no_events = No hay eventos.
it_repeats = Se repite { $how }.
organizes_it = Lo organiza { $organizer }.
you_accepted = Has aceptado.
you_are_tentative = Has aceptado provisionalmente.
you_have_not_answered = No has respondido.
optional_are = Asistencia opcional: { $people }.
reminder_is = Recordatorio: { $before } antes.
notes_are = Notas: { $notes }
link_is = Enlace: { $link }
nothing_clashes = Nada se solapa en ese periodo.
one_clashes = { $one } se solapa con { $other }.
total = Tienes { $count ->
    [one] { $count } evento
   *[other] { $count } eventos
}{ $is_undated ->
    [1] { " " }en los próximos dos años
   *[0] { "" }
}, { $hours } en total.
total_with_others = Con otras personas: { $count }, { $hours }.

## Free time

you = tú
you_are_free = Estás libre:
free_apart_from = Tienes { $events }. Aparte de eso, estás libre:
not_free = No tienes un hueco de { $length } en ese periodo.
not_free_because = No tienes un hueco de { $length } en ese periodo: tienes { $events }.
times_suit = Estos horarios sirven para todos ({ $people }):
no_times_suit = En ese periodo no hay un hueco de { $length } para todos ({ $people }).
without = sin { $people }
is_away = { $name } no está disponible: { $times }.
they_are_free = { $names } { $count ->
    [one] está libre
   *[other] están libres
}:
yes_they_are = Sí, { $answer }
they_are_not_free = No, { $names } no { $count ->
    [one] está libre
   *[other] están libres
} en ese periodo.
no_time_suits_them = Ningún horario de ese periodo sirve para todos.
cannot_see = No puedo ver la disponibilidad de { $names }
so_left_out = { $cause }, así que no la tengo en cuenta.
give_a_colleague = { $cause }. Con --colleague puedes darme su calendario.

## Invitations and offers

server_invites = El servidor envía una invitación por correo a { $names }.
we_invite = Se envía una invitación a { $names }.
nobody_invites = No se envía ninguna invitación a { $names }.
stays_for_others = Lo organiza { $organizer }, así que se mantiene para los demás.
comment_is = Comentario: { $comment }
server_answers = El servidor envía tu respuesta.
server_drops_comment = El servidor envía tu respuesta, y puede que omita el comentario.
nobody_answers = No envío ninguna respuesta, así que avisa tú.
none_waits = Ninguna invitación espera tu respuesta.
these_wait = Estas invitaciones esperan tu respuesta:
no_invitation = No he encontrado ninguna invitación en ese periodo, así que no ha cambiado nada.
accept_or_decline = ¿Aceptas o rechazas { $title }?
could_it_be = ¿Podría ser mejor el { $time }?
which_time_to_propose = ¿Qué hora propongo?
proposal_needs_mail = Una propuesta se envía por correo, y eso requiere --smtp y --address. Escribe a { $organizer } sobre { $title }: { $text }
own_event = { $title } es un evento tuyo, así que no hay invitación que responder. Puedes moverlo o cancelarlo.
not_listed = No figuras entre los invitados de { $title }, así que no hay nada que responder. Indica todas tus direcciones en --address.
which_guest = No sé cuál de los invitados de { $title } eres. Configura --address.
dates_or_series = Con una invitación puedes responder para fechas concretas o para toda la serie. ¿A qué te refieres?
offer_to_whom = Indica quién recibe la propuesta y cuántos horarios incluye, hasta { $most }.
would_any_suit = ¿Te vendría bien alguno de estos horarios?
only_some_free = Horarios libres: solo { $count }.
zone_unknown = No conozco la zona horaria de { $names }, así que las horas están en la tuya.
to_paste = Para pegar:
which_was_taken = Indica solo el horario que se eligió.
not_a_hold = { $event } no es un bloqueo provisional.
no_such_user = Nadie aquí tiene el identificador { $id }, así que no se ha cambiado nada. Indica su nombre o su dirección.
team_is_told = Llega al calendario de { $names }.
will_mail = Enviaré por correo { $parts }.
queued_for_mail = En cola para enviar por correo: { $parts }.
mail_to = { $kind ->
    [invitation] una invitación
    [update] una actualización
    [cancellation] una cancelación
    [proposal] tu propuesta
   *[answer] tu respuesta
} a { $addresses }
not_told = No se avisará a quienes recibieron un correo al respecto.
not_reached = Pero el servidor no pudo contactar con { $person }: { $cause }.
