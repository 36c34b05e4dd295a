//! The word classes that only the readers need.

mod verbs;

pub(super) use verbs::{Verb, passive_at, verb_at};

use crate::words::classes;

classes! {
    /// Words that open or close a request and ask for nothing.
    pub(super) fn is_courtesy {
        hi hello hey ok okay alright right lol great good perfect awesome cool nice fine sure yes yeah yep no nope oh um
        uh well so and but then also now next please pls plz kindly thanks thank thx cheers sorry oops actually just
        alexa siri olly cortana google calagent assistant computer excellent wonderful finally lastly anyway
    }

    /// Words between the opening of a request and its verb: "could you", "I'd like to".
    pub(super) fn is_frame {
        can could would will you u i we id im ill wed ive me us to like love need needs want wanted wanna gonna have got
        gotta going am let lets go ahead help try be able possible possibly must should shall better mind really quickly
        do was were wondering hoping hope trying looking for it is that are think any way chance ok okay decided also
        just please now kindly first
    }

    pub(super) fn is_question_word { what whats when whens where wheres who whos whom whose which why how }

    /// Words of a question that say nothing of which events it is about.
    pub(super) fn is_asking {
        what whats when whens where who which how many much long time times did there anyone anybody someone know see
        tell show list doing going happening coming up planned scheduled booked got supposed attend attending next
        upcoming busy left look looks like start starts end ends due set confirm really dont day date need get find else
        other current all met seen havent hasnt not no nothing yet already recently spoken talked caught invited unless
        remaining give read still assuming provided }

    pub(super) fn is_auxiliary {
        do does did is are am was were have has had should any anything isnt arent didnt havent
    }

    /// Words that open a clause as its subject.
    pub(super) fn is_subject { i im ill ive id we it its he she they that thats there theres nobody something }

    /// Verbs that show that words are a clause rather than a name.
    pub(super) fn is_finite { is are was were has have had will would should can could needs isnt arent wont cant am }

    pub(super) fn is_negation {
        not dont never cant cannot wont shouldnt didnt doesnt isnt arent wasnt havent hasnt couldnt wouldnt mustnt
        neither nor without avoid stop
    }

    /// Words that make a thing less than certain, or someone else's idea.
    pub(super) fn is_hedge {
        might maybe perhaps probably thinking considering wonder whether unsure suppose imagine hypothetically almost
        nearly either unless except excluding besides apart kidding joking
    }

    pub(super) fn is_past {
        was were had went did met saw attended missed finished ended used ate yesterday ago already
    }

    /// What one books with a business, or sets on another device.
    pub(super) fn is_service {
        flight flights plane airline airlines fly hotel hotels motel suite car cars rental rent table tables reservation
        reservations ticket tickets seat seats train bus restaurant people adults pto delivery room spot
    }

    pub(super) fn is_device {
        alarm alarms timer timers uber lyft taxi cab playlist list lists thermostat lights volume temperature weather
        forecast tv channel vacuum roomba oven radio song songs podcast payment heating heater dishwasher kettle sprinklers
    }

    /// What belongs to an event, and is no event or guest itself.
    pub(super) fn is_attachment {
        room invite invitation rsvp reminder reminders alarm alert notification location link note notes description
        agenda slides zoom teams video guest guests attendees
    }

    pub(super) fn is_street { street st road rd avenue ave lane drive boulevard blvd way square place }

    /// Who someone is, rather than their name.
    pub(super) fn is_role {
        wife husband mom mum dad mother father parents son daughter kids children family friend friends boss manager
        team staff client clients customer customers doctor dentist lawyer accountant everyone everybody colleagues
        sister brother girlfriend boyfriend partner general status department hr sales marketing vendor investors
    }

    pub(super) fn is_problem {
        broken problem issue error bug wrong fails failed failing crash crashes crashed complaint complain urgent
        emergency locked charged refund invoice billing support human help stuck missing outage working unhappy
    }

    pub(super) fn is_small_talk {
        you very much a lot bye goodbye morning afternoon evening night lol haha all that is be will for your help the
        appreciate it nothing else how are see later have day
    }
}
