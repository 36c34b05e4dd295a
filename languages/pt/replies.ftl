# Portuguese replies, for Brazil and Portugal, written by a language model.

## Dates, as strftime patterns, and amounts

pattern_day = %A, %-d de %B de %Y
pattern_date = %-d de %B de %Y
pattern_heading = %A, %-d de %B de %Y
pattern_weekday = %A
pattern_short_weekday = %A
pattern_time = %H:%M
decimal_mark = ,
list = { $most } e { $last }
either = { $one } ou { $other }
minutes = { $count ->
    [one] { $count } minuto
   *[other] { $count } minutos
}
hours = { $count ->
    [one] { $count } hora
   *[other] { $count } horas
}
days = { $count ->
    [one] { $count } dia
   *[other] { $count } dias
}
months = { $count ->
    [one] { $count } mês
   *[other] { $count } meses
}
some_hours = { $hours } h
every_days = { $count ->
    [one] todos os dias
   *[other] a cada { $count } dias
}
every_weeks = { $count ->
    [one] todas as semanas
   *[other] a cada { $count } semanas
}
every_months = { $count ->
    [1] todos os meses
    [12] todos os anos
   *[other] a cada { $count } meses
}
on_days = { $every } ({ $days })
on_the_nth = { $every } na { $nth ->
    [-1] última
    [1] 1.ª
    [2] 2.ª
    [3] 3.ª
    [4] 4.ª
    [5] 5.ª
   *[other] { $nth }.ª
} ocorrência de { $day }
business_day = dia útil
by_the_rule = segundo a regra { $rule }
range = { $start } – { $end }
all_day = o dia todo

## Times that are unclear. "When do you mean?" follows each.

when_do_you_mean = { $cause }. Quando seria?
not_a_time = Não entendo { $phrase } como data ou hora
several_times = { $phrase } indica mais de um horário
two_days = essas palavras indicam dois dias diferentes
too_far_away = essa data está muito distante
several_days = isso pode indicar vários dias
other_weekday = { $date } é { $weekday }, não { $said }
other_week = { $date } não é nessa semana
no_weekend = { $date } não é num fim de semana
no_month = falta o mês nessa data
no_such_day = esse dia não existe
other_part_of_day = essa hora não é nessa parte do dia
ends_before_start = isso termina antes de começar
which_midnight = a meia-noite pode ser o início ou o fim desse dia; diga "0:00" ou "à noite"
skipped_time = O horário { $time } de { $date } não existe no fuso { $zone }: os relógios são adiantados
repeated_time = O horário { $time } de { $date } ocorre duas vezes no fuso { $zone }: os relógios são atrasados
needs_a_calendar = { $phrase } depende de um calendário
only_a_limit = { $phrase } indica um limite, não um horário
not_one_day = { $phrase } não indica um dia específico
has_passed = O horário de { $time } já passou

## Events

event = { $title }, { $time }
with_people = com { $people }
at_place = em { $place }
others = outras pessoas
more = mais { $count }
on_calendar = no calendário { $name }
this_time_only = só desta vez
and_every_later = e todas as vezes seguintes
and_the_series = e toda a série
meeting = Reunião
meeting_with = Reunião com { $people }
busy = Ocupado
declined = recusado
tentative = provisório
confirmed = confirmado
private = privado
not_private = não privado
free = livre
shown_as_busy = mostrado como ocupado
shown_as_free = mostrado como livre
guests_accepted = Presença confirmada: { $names }.
guests_tentative = Talvez: { $names }.
guests_declined = Recusado por: { $names }.
guests_silent = Ainda sem resposta: { $names }.
guest_wrote = { $name } escreveu { $comment }.

## Changes. $done is 0 in a proposal, and 1 in a report.

book = { $done ->
    [1] Marcado
   *[0] Marcar
}: { $what }
book_a_copy = { $done ->
    [1] Marcada
   *[0] Marcar
} uma cópia de { $what }
move_event = { $done ->
    [1] Remarcado
   *[0] Remarcar
}: { $what }
change = { $done ->
    [1] Alterado
   *[0] Alterar
}: { $what }
update = { $done ->
    [1] Atualizado
   *[0] Atualizar
}: { $what }
cancel = { $done ->
    [1] Cancelado
   *[0] Cancelar
}: { $what }
remove_own_copy = { $done ->
    [1] Removida
   *[0] Remover
} a sua cópia de { $what }
hold = { $done ->
    [1] Pré-reservado
   *[0] Pré-reservar
}: { $what }
release = { $done ->
    [1] Pré-reserva retirada
   *[0] Retirar a pré-reserva
}: { $what }
add = { $done ->
    [1] Adicionado
   *[0] Adicionar
}: { $what }
accept = { $done ->
    [1] Presença confirmada
   *[0] Confirmar presença
}: { $what }
accept_tentatively = { $done ->
    [1] Respondido com "talvez"
   *[0] Responder "talvez"
}: { $what }
decline = { $done ->
    [1] Recusado
   *[0] Recusar
}: { $what }
undo = { $done ->
    [1] Desfeito
   *[0] Desfazer
}: { $what }
set_to_repeat = Repetição de { $title }: { $how }, a partir de { $first }
for_time = { $what } para { $time }
for_people = { $time } para { $people }
from_to = { $title } de { $old } para { $new }
repeating = com repetição { $how }
as_asked = conforme pedido
daily = todos os dias
not_after = no máximo até { $day }
now_called = com o título { $title }
now_on = agora { $calendar }
people_added = agora também com { $people }
people_removed = agora sem { $people }
people_optional = { $people } com presença opcional
reminders_removed = lembretes removidos
notes_removed = notas removidas
link_removed = link removido
place_removed = local removido
the_note = a nota { $note }
the_link = o link { $link }
a_reminder = um lembrete { $before } antes
no_reminder = sem lembrete { $before } antes
was_on = Antes era { $time }.
left_out_of_import = Ficou de fora { $title }: { $cause }.
more_changes = E mais alterações: { $count }.
more_left_out = E mais { $count } de fora.
already = já era essa a resposta para { $event }.
left_because_of = Fica como está, por causa de { $event }.
left_for_lack = Fica como está, porque esse evento não existe.

## Why a change waits

go_ahead = Posso continuar?
my_guess = O meu palpite{ $why }: { $proposal }
is_that_right = Está certo?
changes_events = { $count ->
    [one] Isto altera { $count } evento.
   *[other] Isto altera { $count } eventos.
}
changes_a_series = Isto altera uma série.
clashes_with = Há conflito com { $events }.
may_clash = Pode haver conflito com algo que não é possível ler: { $cause }.
server_may_mail = O servidor pode avisar os convidados por e-mail.
organizer_unknown = Quem organiza é { $organizer }. Se não for você, isto altera só a sua cópia; defina --address para que eu possa saber.
already_have = já tem { $event }
arrival_clock = a chegada pode ser num fuso horário diferente do seu
no_event_called = nenhum evento se chama { $title }
am_or_pm = a mensagem não diz se é antes ou depois do meio-dia
how_often = a mensagem talvez não diga com que frequência
which_week = esse dia pode ser nesta semana ou na próxima
address_from_event = outro evento inclui { $people }
name_as = { $name } como { $person }
not_in_message = “{ $value }” não está na mensagem
is_left_out = { $words } fica de fora
also_says = a mensagem também diz { $words }

## Requests that are not carried out

nothing_changed = { $cause }. Nada foi alterado.
so_nothing_changed = { $cause }, por isso nada foi alterado. { $way_out }.
way_out = Diga, por exemplo, "marque um almoço com Alex na sexta às 13h"
not_understood = Não entendi { $words }
not_understood_at_all = Não entendi
no_model = Não foi possível consultar nenhum modelo: { $cause }.
needs_a_model = só um modelo entende esse idioma
out_of_scope = Não posso fazer isso: só marco, remarco, cancelo, edito e consulto eventos do seu calendário
says_not_to = a mensagem diz para não fazer isso
asks_for_no_change = a mensagem não pede nenhuma alteração
earlier_or_later = isso pode significar mais cedo ou mais tarde
nothing_to_change = Nada a alterar. Posso marcar, remarcar, cancelar e consultar eventos.
changed_nothing = Está bem, não alterei nada.
declined_plan = Está bem, nada foi alterado.
was_made = Essa alteração já foi feita. Diga "desfazer" para voltar atrás.
undo_or_cancel = Diga "desfazer" para reverter essa alteração, ou "cancele este evento" para cancelá-lo.
no_such_plan = Esse plano não está à espera de confirmação. O que deseja fazer?
question_closed = Essa pergunta já não está em aberto. O que deseja fazer?
nothing_to_undo = Não há nada para desfazer.
nothing_else_undone = Nada mais foi desfeito.
dry_run = Simulação, nada foi gravado: { $what }
can_be_applied = o plano pode ser aplicado tal como foi mostrado.
escalated = Anotado para uma pessoa analisar, como ocorrência { $id }.
report_alone = Comunique o problema numa mensagem separada.
read_only = { $title } está num calendário só de leitura.
changes_twice = Isso altera { $title } duas vezes. Peça tudo numa só alteração.
only_organizer_moves = { $organizer } organiza { $title }, por isso mais ninguém pode remarcar o evento. Proponha outro horário ou recuse o convite.
only_organizer_changes = { $organizer } organiza { $title }, por isso mais ninguém pode alterar o evento. Proponha outro horário ou recuse o convite.

## Questions about the event

which_one = A qual se refere?
which_one_by_day = A qual se refere? Indique o dia.
which_day = A que dia se refere?
which_days = A que dias se refere?
which_person = A qual { $name } se refere?
which_calendar = Não conheço nenhum calendário chamado { $name }. A qual se refere?
the_calendar = O calendário { $name }
every_event = Isso alteraria todos os eventos. A que dias se refere?
found_nothing_to_change = Não encontrei nada para alterar nesse período, por isso nada foi alterado.
too_many_changes = Isso alteraria mais de { $most } eventos. Indique menos dias.
found_only = Só encontrei { $count }, por isso nada foi alterado.
which_stay = Não sei que eventos devem ficar. Indique os que devo alterar.
series_on_other_days = Essa série também ocorre em outros dias. A que datas se refere?
no_such_event = Não encontrei esse evento, por isso nada foi alterado.
no_such_event_ahead = Não encontrei esse evento nos próximos dois anos, por isso nada foi alterado.
one_of_these = Não encontrei esse evento. Queria { $verb ->
    [cancel] cancelar
    [move] remarcar
    [copy] copiar
    [answer] responder a
    [book] marcar
   *[change] alterar
} um destes?
too_many_words = Indique o evento em { $most } palavras, no máximo.
which_anchor = Não sei que evento é { $title }. A que dia e hora se refere?
move_or_book = Já tem { $event }. Devo remarcar esse evento ou marcar outro?
move_it = Remarcar
book_another = Marcar outro
one_at_a_time = Copie um evento de cada vez.
repeat_one_at_a_time = Altere a repetição de um evento de cada vez.
move_one_by_one = Isso deixaria vários eventos no mesmo horário. Remarque um de cada vez.
already_then = { $title } já ocorre nesse horário. Qual devo remarcar, e para quando?
swap_two = Indique dois eventos específicos para trocar.
swap_timed = Só é possível trocar eventos com hora marcada.
swap_same_start = Esses começam ao mesmo tempo. Quais são os dois eventos a trocar?
what_should_change = O que devo alterar em { $title }?
guests_already = Já estão na lista de convidados. O que devo alterar em { $title }?
where_text_begins = Não sei onde começa o novo texto. Coloque-o entre aspas.
has_no_reminder = { $title } não tem nenhum lembrete { $before } antes.
on_that_calendar = { $title } já está nesse calendário.
none_to_remove = { $title } não tem nada disso para remover.
not_a_guest = { $name } não está entre os convidados de { $title }.
several_guests = { $title } tem vários convidados com o nome { $name }. Indique o nome completo ou o endereço.
not_a_link = { $link } não é um link. Qual é o URL completo?
name_alone = Só o nome, sem endereço
or_choose = Ou escolha:

## Questions about the time

when_should_it_be = Quando deve ser { $title }?
when_should_it_move = Para quando devo remarcar { $event }?
when_should_the_copy_be = Quando deve ser a cópia de { $title }?
copy_has_one_time = Uma cópia tem um só horário. Quando deve ser?
cannot_tell_when = Não sei quando isso é. A que dia e hora se refere?
at_what_time = A que horas?
times_are_free = Estes horários estão livres:
no_free_time = Não há tempo livre nesse período. Em que outro momento poderia ser?
no_time_suits_all = Nenhum horário nesse período serve para todos. Em que outro momento poderia ser?
length_disagrees = A duração e os horários não coincidem. Quanto tempo deve durar?
start_and_end_disagree = O início, o fim e a duração não coincidem. Quando deve começar e terminar?
not_a_length = Não entendo { $words } como duração. Diga, por exemplo, "45 minutos".
not_a_reminder = Não entendo { $words } como lembrete. Diga, por exemplo, "10 minutos".
unlikely_length = Um evento deve durar entre um minuto e um ano. Quanto tempo deve durar?
shift_or_length = Deve começar mais cedo, começar mais tarde ou durar esse tempo?
series_or_event = Até que data deve ir a série? Ou quanto tempo deve durar este evento?
lasts_several_days = { $title } dura vários dias. Quando deve começar e terminar?
how_to_repeat = Como devo repetir { $title }?
place_alone = Altere o local num pedido separado.
series_ends_first = Essa série termina antes de começar.
series_end_unclear = Não sei quando essa série termina.
unusable_rule = Não posso usar essa regra: { $cause }.
rule_has_no_day = Essa regra não inclui nenhum dia nos próximos cinco anos.

## Answers

nothing_fits = Não encontrei nada que corresponda{ $reach }.
none_is_called = Não há nenhum evento chamado { $title }{ $reach }.
reach_day = para { $day }
reach_days = entre { $first } e { $last }
reach_two_years = num período de dois anos
these_come_nearest = Estes são os que mais se aproximam:
you_have = Você tem { $event }.
nothing_left = Não resta nada nesse período.
more_in_a_week = Há mais; indique um dia ou uma semana para ver o resto.
more_in_a_day = Há mais; indique um dia para ver o resto.
times_are_in = Os horários estão no fuso { $zone }.
today = hoje
nothing = nada
no_events = Nenhum evento.
it_repeats = Repete-se { $how }.
organizes_it = Quem organiza é { $organizer }.
you_accepted = Você aceitou.
you_are_tentative = Você respondeu "talvez".
you_have_not_answered = Você ainda não respondeu.
optional_are = Presença opcional: { $people }.
reminder_is = Lembrete: { $before } antes.
notes_are = Notas: { $notes }
link_is = Link: { $link }
nothing_clashes = Não há conflitos nesse período.
one_clashes = { $one } está em conflito com { $other }.
total = Você tem { $count ->
    [one] { $count } evento
   *[other] { $count } eventos
}{ $is_undated ->
    [1] { " " }nos próximos dois anos
   *[0] { "" }
}, { $hours } no total.
total_with_others = Com outras pessoas: { $count }, { $hours }.

## Free time

you = você
you_are_free = Você está livre:
free_apart_from = Você tem { $events }. Fora isso, está livre:
not_free = Não tem um intervalo livre de { $length } nesse período.
not_free_because = Não tem um intervalo livre de { $length } nesse período: tem { $events }.
times_suit = Estes horários servem para { $people }:
no_times_suit = Nenhum intervalo de { $length } nesse período serve para { $people }.
without = sem { $people }
is_away = { $name } não está disponível: { $times }.
they_are_free = { $names } { $count ->
    [one] está livre
   *[other] estão livres
}:
yes_they_are = Sim, { $answer }
they_are_not_free = Não, { $names } não { $count ->
    [one] está livre
   *[other] estão livres
} nesse período.
no_time_suits_them = Nenhum horário nesse período serve para todos.
cannot_see = Não consigo ver a disponibilidade de { $names }
so_left_out = { $cause }, por isso fica de fora.
give_a_colleague = { $cause }. Use --colleague para me indicar o calendário de outra pessoa.

## Invitations and offers

server_invites = O servidor envia um convite por e-mail para { $names }.
we_invite = Segue um convite para { $names }.
nobody_invites = Nenhum convite é enviado para { $names }.
stays_for_others = Quem organiza é { $organizer }, por isso o evento continua para os outros.
comment_is = Comentário: { $comment }
server_answers = O servidor envia a sua resposta.
server_drops_comment = O servidor envia a sua resposta, talvez sem o comentário.
nobody_answers = Não envio nenhuma resposta, por isso avise quem organiza.
none_waits = Nenhum convite aguarda a sua resposta.
these_wait = Estes convites aguardam a sua resposta:
no_invitation = Não encontrei nenhum convite nesse período, por isso nada foi alterado.
accept_or_decline = Aceita ou recusa { $title }?
could_it_be = Em vez disso, poderia ser { $time }?
which_time_to_propose = Que horário devo propor?
proposal_needs_mail = Uma proposta segue por e-mail, o que requer --smtp e --address. Escreva para { $organizer } sobre { $title }: { $text }
own_event = { $title } é um evento seu, por isso não há convite a que responder. Pode remarcá-lo ou cancelá-lo.
not_listed = Você não está entre os convidados de { $title }, por isso não há nada a responder. Indique todos os seus endereços em --address.
which_guest = Não sei qual dos convidados de { $title } é você. Defina --address.
dates_or_series = Pode responder ao convite para datas específicas ou para toda a série. O que prefere?
offer_to_whom = Indique quem recebe a proposta e quantos horários deve incluir, até { $most }.
would_any_suit = Algum destes horários seria conveniente?
only_some_free = Horários livres: apenas { $count }.
zone_unknown = Não conheço o fuso horário de { $names }, por isso os horários estão no seu.
to_paste = Para colar:
which_was_taken = Indique apenas o horário que foi escolhido.
not_a_hold = { $event } não é uma pré-reserva.
no_such_user = Ninguém aqui tem o identificador { $id }, por isso nada foi alterado. Indique o nome ou o endereço.
team_is_told = Chega ao calendário de { $names }.
will_mail = Vou enviar por e-mail { $parts }.
queued_for_mail = Na fila para envio por e-mail: { $parts }.
mail_to = { $kind ->
    [invitation] um convite
    [update] uma atualização
    [cancellation] um cancelamento
    [proposal] a sua proposta
   *[answer] a sua resposta
} para { $addresses }
not_told = As pessoas que receberam um e-mail sobre isso não serão avisadas.
not_reached = Mas o servidor não conseguiu avisar { $person }: { $cause }.
