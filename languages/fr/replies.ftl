# French replies, written by a language model.

## Dates, as strftime patterns, and amounts

pattern_day = %A %-d %B %Y
pattern_date = %-d %B %Y
pattern_heading = %A %-d %B %Y
pattern_weekday = %A
pattern_short_weekday = %A
pattern_time = %H:%M
decimal_mark = ,
list = { $most } et { $last }
either = { $one } ou { $other }
minutes = { $count ->
    [one] { $count } minute
   *[other] { $count } minutes
}
hours = { $count ->
    [one] { $count } heure
   *[other] { $count } heures
}
days = { $count ->
    [one] { $count } jour
   *[other] { $count } jours
}
months = { $count ->
    [one] { $count } mois
   *[other] { $count } mois
}
some_hours = { $hours } h
every_days = { $count ->
    [one] tous les jours
   *[other] tous les { $count } jours
}
every_weeks = { $count ->
    [one] toutes les semaines
   *[other] toutes les { $count } semaines
}
every_months = { $count ->
    [1] tous les mois
    [12] tous les ans
   *[other] tous les { $count } mois
}
on_days = { $every } le { $days }
on_the_nth = { $every } le { $nth ->
    [-1] dernier
    [1] premier
    [2] deuxième
    [3] troisième
    [4] quatrième
    [5] cinquième
   *[other] { $nth }e
} { $day }
business_day = jour ouvré
by_the_rule = selon la règle { $rule }
range = { $start } – { $end }
all_day = toute la journée

## Times that are unclear. "When do you mean?" follows each.

when_do_you_mean = { $cause }. De quel moment parlez-vous ?
not_a_time = Je ne comprends pas { $phrase } comme une date ou une heure
several_times = { $phrase } désigne plusieurs moments
two_days = ces mots désignent deux jours différents
too_far_away = cette date est trop lointaine
several_days = cela peut désigner plusieurs jours
other_weekday = Le { $date } est un { $weekday }, pas un { $said }
other_week = Le { $date } ne tombe pas cette semaine-là
no_weekend = Le { $date } ne tombe pas un week-end
no_month = il manque le mois à cette date
no_such_day = ce jour n'existe pas
other_part_of_day = cette heure n'est pas dans cette partie de la journée
ends_before_start = cela se termine avant de commencer
which_midnight = minuit peut être le début ou la fin de ce jour ; dites « 0:00 » ou « dans la nuit »
skipped_time = { $time } le { $date } n'existe pas dans le fuseau { $zone } : on avance les horloges
repeated_time = { $time } le { $date } existe deux fois dans le fuseau { $zone } : on recule les horloges
needs_a_calendar = { $phrase } dépend d'un calendrier
only_a_limit = { $phrase } indique une limite, pas un moment
not_one_day = { $phrase } ne désigne pas un jour précis
has_passed = Le créneau du { $time } est passé

## Events

event = { $title } le { $time }
with_people = avec { $people }
at_place = (lieu : { $place })
others = d'autres
more = { $count } de plus
on_calendar = dans le calendrier { $name }
this_time_only = cette fois seulement
and_every_later = et toutes les fois suivantes
and_the_series = et toute la série
meeting = Réunion
meeting_with = Réunion avec { $people }
busy = Occupé
declined = refusé
tentative = provisoire
confirmed = confirmé
private = privé
not_private = non privé
free = libre
shown_as_busy = affiché comme occupé
shown_as_free = affiché comme libre
guests_accepted = Accepté par : { $names }.
guests_tentative = Provisoire : { $names }.
guests_declined = Refusé par : { $names }.
guests_silent = Pas encore de réponse : { $names }.
guest_wrote = { $name } a écrit { $comment }.

## Changes. $done is 0 in a proposal, and 1 in a report.

book = { $done ->
    [1] Réservé
   *[0] Réserver
} : { $what }
book_a_copy = { $done ->
    [1] Réservé
   *[0] Réserver
} : une copie de { $what }
move_event = { $done ->
    [1] Déplacé
   *[0] Déplacer
} : { $what }
change = { $done ->
    [1] Modifié
   *[0] Modifier
} : { $what }
update = { $done ->
    [1] Mis à jour
   *[0] Mettre à jour
} : { $what }
cancel = { $done ->
    [1] Annulé
   *[0] Annuler
} : { $what }
remove_own_copy = { $done ->
    [1] Supprimé
   *[0] Supprimer
} : votre copie de { $what }
hold = { $done ->
    [1] Bloqué
   *[0] Bloquer
} : { $what }
release = { $done ->
    [1] Libéré
   *[0] Libérer
} : { $what }
add = { $done ->
    [1] Ajouté
   *[0] Ajouter
} : { $what }
accept = { $done ->
    [1] Accepté
   *[0] Accepter
} : { $what }
accept_tentatively = { $done ->
    [1] Accepté provisoirement
   *[0] Accepter provisoirement
} : { $what }
decline = { $done ->
    [1] Refusé
   *[0] Refuser
} : { $what }
undo = { $done ->
    [1] Défait
   *[0] Défaire
} : { $what }
set_to_repeat = Répétition de { $title } : { $how }, à partir du { $first }
for_time = { $what } pour le { $time }
for_people = { $time } pour { $people }
from_to = { $title } du { $old } au { $new }
repeating = se répète { $how }
as_asked = comme demandé
daily = tous les jours
not_after = au plus tard jusqu'au { $day }
now_called = avec le titre { $title }
now_on = désormais { $calendar }
people_added = avec { $people } en plus
people_removed = désormais sans { $people }
people_optional = présence facultative pour { $people }
reminders_removed = ses rappels supprimés
notes_removed = ses notes supprimées
link_removed = son lien supprimé
place_removed = son lieu supprimé
the_note = la note { $note }
the_link = le lien { $link }
a_reminder = un rappel { $before } avant
no_reminder = pas de rappel { $before } avant
was_on = C'était le { $time }.
left_out_of_import = Import ignoré pour { $title } : { $cause }.
more_changes = Et d'autres modifications : { $count }.
more_left_out = Et d'autres événements ignorés : { $count }.
already = c'était déjà le cas pour { $event }.
left_because_of = Laissé tel quel, à cause de { $event }.
left_for_lack = Laissé tel quel, car cet événement n'existe pas.

## Why a change waits

go_ahead = Je continue ?
my_guess = Ma supposition{ $why } : { $proposal }
is_that_right = Est-ce bien cela ?
changes_events = { $count ->
    [one] Cela modifie { $count } événement.
   *[other] Cela modifie { $count } événements.
}
changes_a_series = Cela modifie une série.
clashes_with = Il y a un conflit avec { $events }.
may_clash = Il y a peut-être un conflit avec un élément illisible : { $cause }.
server_may_mail = Le serveur en informera peut-être les invités par e-mail.
organizer_unknown = { $organizer } l'organise. Si ce n'est pas vous, cela ne modifie que votre copie ; définissez --address pour que je le sache.
already_have = vous avez déjà { $event }
arrival_clock = l'arrivée est peut-être dans un autre fuseau horaire que le vôtre
no_event_called = aucun événement ne s'appelle { $title }
am_or_pm = le message ne dit pas si c'est avant ou après midi
how_often = le message ne précise peut-être pas la fréquence
which_week = ce jour peut tomber cette semaine ou la suivante
address_from_event = un autre événement inclut { $people }
name_as = { $name } désigne { $person }
not_in_message = “{ $value }” n'est pas dans le message
is_left_out = je ne tiens pas compte de { $words }
also_says = le message dit aussi { $words }

## Requests that are not carried out

nothing_changed = { $cause }. Rien n'a changé.
so_nothing_changed = { $cause }, donc rien n'a changé. { $way_out }.
way_out = Dites par exemple « réserve un déjeuner avec Alex vendredi à 13h »
not_understood = Je n'ai pas compris { $words }
not_understood_at_all = Je n'ai pas compris
no_model = Aucun modèle n'a pu être consulté : { $cause }.
needs_a_model = seul un modèle comprend cette langue
out_of_scope = Je ne peux pas faire cela : je sais seulement réserver, déplacer, annuler, modifier et consulter les événements de votre calendrier
says_not_to = le message dit de ne pas le faire
asks_for_no_change = le message ne demande aucune modification
earlier_or_later = cela peut vouloir dire plus tôt ou plus tard
nothing_to_change = Rien à modifier. Je peux réserver, déplacer, annuler et consulter des événements.
changed_nothing = D'accord, je n'ai rien modifié.
declined_plan = D'accord, rien n'a été modifié.
was_made = Cette modification a été faite. Dites « défaire » pour revenir en arrière.
undo_or_cancel = Dites « défaire » pour revenir sur cette modification, ou « annule cet événement » pour l'annuler.
no_such_plan = Ce plan n'est pas en attente de confirmation. Que souhaitez-vous faire ?
question_closed = Cette question n'est plus d'actualité. Que souhaitez-vous faire ?
nothing_to_undo = Il n'y a rien à défaire.
nothing_else_undone = Rien d'autre n'a été défait.
dry_run = Simulation, rien n'a été enregistré : { $what }
can_be_applied = le plan peut être appliqué tel quel.
escalated = Enregistré pour qu'une personne l'examine, sous le signalement { $id }.
report_alone = Veuillez signaler le problème dans un message à part.
read_only = { $title } est dans un calendrier en lecture seule.
changes_twice = Cela modifie { $title } deux fois. Veuillez en faire une seule modification.
only_organizer_moves = { $organizer } organise { $title }, donc personne d'autre ne peut déplacer cet événement. Proposez un autre horaire, ou refusez l'invitation.
only_organizer_changes = { $organizer } organise { $title }, donc personne d'autre ne peut modifier cet événement. Proposez un autre horaire, ou refusez l'invitation.

## Questions about the event

which_one = Duquel parlez-vous ?
which_one_by_day = Duquel parlez-vous ? Veuillez indiquer son jour.
which_day = De quel jour parlez-vous ?
which_days = De quels jours parlez-vous ?
which_person = Qui entendez-vous par { $name } ?
which_calendar = Je ne connais aucun calendrier nommé { $name }. Duquel parlez-vous ?
the_calendar = Le calendrier { $name }
every_event = Cela modifierait tous les événements. De quels jours parlez-vous ?
found_nothing_to_change = Je n'ai rien trouvé à modifier à ce moment-là, donc rien n'a changé.
too_many_changes = Cela modifierait plus de { $most } événements. Veuillez indiquer moins de jours.
found_only = Je n'en ai trouvé que { $count }, donc rien n'a changé.
which_stay = Je ne sais pas quels événements doivent rester. Veuillez indiquer ceux à modifier.
series_on_other_days = Cette série a aussi lieu d'autres jours. De quelles dates parlez-vous ?
no_such_event = Je n'ai pas trouvé cet événement, donc rien n'a changé.
no_such_event_ahead = Je n'ai pas trouvé cet événement dans les deux prochaines années, donc rien n'a changé.
one_of_these = Je n'ai pas trouvé cet événement. Vouliez-vous { $verb ->
    [cancel] annuler
    [move] déplacer
    [copy] copier
    [answer] répondre à
    [book] réserver
   *[change] modifier
} l'un de ceux-ci ?
too_many_words = Veuillez désigner l'événement en { $most } mots au plus.
which_anchor = Je ne sais pas quel événement est { $title }. De quel jour et de quelle heure parlez-vous ?
move_or_book = Vous avez { $event }. Dois-je déplacer cet événement, ou en réserver un autre ?
move_it = Le déplacer
book_another = En réserver un autre
one_at_a_time = Veuillez copier un seul événement à la fois.
repeat_one_at_a_time = Veuillez modifier la répétition d'un seul événement à la fois.
move_one_by_one = Cela mettrait plusieurs événements à la même heure. Veuillez les déplacer un par un.
already_then = { $title } a déjà lieu à ce moment-là. Quel événement faut-il déplacer, et à quand ?
swap_two = Veuillez indiquer deux événements précis à échanger.
swap_timed = Seuls les événements qui ont une heure peuvent être échangés.
swap_same_start = Ils commencent en même temps. Quels sont les deux événements à échanger ?
what_should_change = Que faut-il modifier dans { $title } ?
guests_already = Ces personnes sont déjà invitées. Que faut-il modifier dans { $title } ?
where_text_begins = Je ne sais pas où commence le nouveau texte. Veuillez le mettre entre guillemets.
has_no_reminder = { $title } n'a pas de rappel { $before } avant.
on_that_calendar = { $title } est déjà dans ce calendrier.
none_to_remove = { $title } n'a rien de tel à supprimer.
not_a_guest = { $name } ne fait pas partie des invités de { $title }.
several_guests = { $title } a plusieurs invités qui s'appellent { $name }. Veuillez indiquer le nom complet ou l'adresse.
not_a_link = { $link } n'est pas un lien. Quelle est l'URL complète ?
name_alone = Le nom seul, sans adresse
or_choose = Ou choisissez :

## Questions about the time

when_should_it_be = Pour quand faut-il prévoir { $title } ?
when_should_it_move = À quand faut-il déplacer { $event } ?
when_should_the_copy_be = Quand la copie de { $title } doit-elle avoir lieu ?
copy_has_one_time = Une copie n'a qu'un seul horaire. Quand doit-elle avoir lieu ?
cannot_tell_when = Je ne sais pas quand c'est. De quel jour et de quelle heure parlez-vous ?
at_what_time = À quelle heure ?
times_are_free = Ces créneaux sont libres :
no_free_time = Aucun créneau n'est libre à ce moment-là. Quel autre moment conviendrait ?
no_time_suits_all = Aucun créneau ne vous convient à tous à ce moment-là. Quel autre moment conviendrait ?
length_disagrees = La durée et les heures ne concordent pas. Combien de temps cela doit-il durer ?
start_and_end_disagree = Le début, la fin et la durée ne concordent pas. Quand cela doit-il commencer et finir ?
not_a_length = Je ne comprends pas { $words } comme une durée. Dites par exemple « 45 minutes ».
not_a_reminder = Je ne comprends pas { $words } comme un rappel. Dites par exemple « 10 minutes ».
unlikely_length = Un événement doit durer entre une minute et un an. Combien de temps doit-il durer ?
shift_or_length = Cela doit-il commencer plus tôt, commencer plus tard, ou avoir cette durée ?
series_or_event = Jusqu'à quelle date la série doit-elle continuer ? Ou combien de temps cet événement doit-il durer ?
lasts_several_days = { $title } dure plusieurs jours. Quand cela doit-il commencer et finir ?
how_to_repeat = À quel rythme faut-il répéter { $title } ?
place_alone = Veuillez modifier le lieu dans une demande à part.
series_ends_first = Cette série se termine avant de commencer.
series_end_unclear = Je ne sais pas quand cette série se termine.
unusable_rule = Je ne peux pas utiliser cette règle : { $cause }.
rule_has_no_day = Cette règle ne donne aucun jour dans les cinq prochaines années.

## Answers

nothing_fits = Je n'ai rien trouvé qui corresponde{ $reach }.
none_is_called = Aucun événement ne s'appelle { $title }{ $reach }.
reach_day = le { $day }
reach_days = du { $first } au { $last }
reach_two_years = sur une période de deux ans
these_come_nearest = Voici ce qui s'en rapproche le plus :
you_have = Vous avez { $event }.
nothing_left = Il ne reste rien à ce moment-là.
more_in_a_week = Il y en a d'autres ; indiquez un jour ou une semaine pour les voir.
more_in_a_day = Il y en a d'autres ; indiquez un jour pour les voir.
times_are_in = Les heures sont dans le fuseau { $zone }.
today = aujourd'hui
nothing = rien
no_events = Aucun événement.
it_repeats = Cela se répète { $how }.
organizes_it = { $organizer } l'organise.
you_accepted = Vous avez accepté.
you_are_tentative = Vous avez accepté provisoirement.
you_have_not_answered = Vous n'avez pas répondu.
optional_are = Présence facultative : { $people }.
reminder_is = Rappel : { $before } avant.
notes_are = Notes : { $notes }
link_is = Lien : { $link }
nothing_clashes = Aucun conflit à ce moment-là.
one_clashes = { $one } est en conflit avec { $other }.
total = Vous avez { $count ->
    [one] { $count } événement
   *[other] { $count } événements
}{ $is_undated ->
    [1] { " " }dans les deux prochaines années
   *[0] { "" }
}, { $hours } au total.
total_with_others = Avec d'autres personnes : { $count }, { $hours }.

## Free time

you = vous
you_are_free = Vous êtes libre :
free_apart_from = Vous avez { $events }. À part cela, vous êtes libre :
not_free = Vous n'avez pas de créneau libre de { $length } à ce moment-là.
not_free_because = Vous n'avez pas de créneau libre de { $length } à ce moment-là : vous avez { $events }.
times_suit = Ces créneaux conviennent pour { $people } :
no_times_suit = Aucun créneau de { $length } ne convient pour { $people } à ce moment-là.
without = sans { $people }
is_away = { $name } n'est pas disponible : { $times }.
they_are_free = { $names } { $count ->
    [one] est libre
   *[other] sont libres
} :
yes_they_are = Oui, { $answer }
they_are_not_free = Non, { $names } { $count ->
    [one] n'est pas libre
   *[other] ne sont pas libres
} à ce moment-là.
no_time_suits_them = Aucun créneau ne convient à tous à ce moment-là.
cannot_see = Je ne peux pas voir les disponibilités pour { $names }
so_left_out = { $cause }, donc je n'en tiens pas compte.
give_a_colleague = { $cause }. --colleague me donne accès au calendrier d'une autre personne.

## Invitations and offers

server_invites = Le serveur envoie une invitation par e-mail à { $names }.
we_invite = Une invitation est envoyée à { $names }.
nobody_invites = Aucune invitation n'est envoyée à { $names }.
stays_for_others = { $organizer } l'organise, donc l'événement est maintenu pour les autres.
comment_is = Commentaire : { $comment }
server_answers = Le serveur envoie votre réponse.
server_drops_comment = Le serveur envoie votre réponse, peut-être sans le commentaire.
nobody_answers = Je n'envoie pas de réponse, pensez donc à les prévenir.
none_waits = Aucune invitation n'attend votre réponse.
these_wait = Ces invitations attendent votre réponse :
no_invitation = Je n'ai trouvé aucune invitation à ce moment-là, donc rien n'a changé.
accept_or_decline = Voulez-vous accepter ou refuser { $title } ?
could_it_be = Serait-ce possible plutôt le { $time } ?
which_time_to_propose = Quel horaire dois-je proposer ?
proposal_needs_mail = Une proposition part par e-mail, ce qui nécessite --smtp et --address. Écrivez à { $organizer } au sujet de { $title } : { $text }
own_event = { $title } est votre propre événement, il n'y a donc pas d'invitation à laquelle répondre. Vous pouvez le déplacer ou l'annuler.
not_listed = Vous ne figurez pas parmi les invités de { $title }, il n'y a donc pas de réponse à donner. Indiquez toutes vos adresses dans --address.
which_guest = Je ne sais pas qui vous êtes parmi les invités de { $title }. Définissez --address.
dates_or_series = Vous pouvez répondre à l'invitation pour des dates précises, ou pour toute la série. Que voulez-vous faire ?
offer_to_whom = Veuillez indiquer qui reçoit la proposition, et le nombre de créneaux, { $most } au plus.
would_any_suit = L'un de ces créneaux vous conviendrait-il ?
only_some_free = Créneaux libres : seulement { $count }.
zone_unknown = Je ne connais pas le fuseau horaire pour { $names }, donc ces heures sont dans le vôtre.
to_paste = À coller :
which_was_taken = Veuillez indiquer le seul créneau retenu.
not_a_hold = { $event } n'est pas un créneau bloqué provisoirement.
no_such_user = Personne ici n'a l'identifiant { $id }, donc rien n'a changé. Donnez son nom ou son adresse.
team_is_told = Cela parvient à l'agenda de { $names }.
will_mail = J'enverrai par e-mail { $parts }.
queued_for_mail = En attente d'envoi par e-mail : { $parts }.
mail_to = { $kind ->
    [invitation] une invitation
    [update] une mise à jour
    [cancellation] une annulation
    [proposal] votre proposition
   *[answer] votre réponse
} à { $addresses }
not_told = Les personnes qui ont reçu un e-mail à ce sujet ne seront pas prévenues.
not_reached = Mais le serveur n'a pas pu joindre { $person } : { $cause }.
