//! The word classes that the readers and the guard share.

use crate::words::classes;

classes! {
    /// Words that open or close a request and ask for nothing.
    pub(in crate::read) fn is_courtesy {
        hi hello hey ok okay alright right lol great good perfect awesome cool nice fine sure yes yeah yep no nope oh um
        uh well so and but then also now next please pls plz kindly thanks thank thx cheers sorry oops actually just
        alexa siri olly cortana google calagent assistant computer excellent wonderful finally lastly anyway yo ta
    }

    /// Words between the opening of a request and its verb: "could you", "I'd like to".
    pub(in crate::read) fn is_frame {
        can could would will you u i we id im ill wed ive me us to like love need needs want wanted wanna gonna have got
        gotta going am let lets go ahead help try be able possible possibly must should shall better mind really quickly
        do was were wondering hoping hope trying looking for it is that are think any way chance ok okay decided also
        just please now kindly first mean
    }

    /// Words round the name of an existing event that are no part of it.
    pub(in crate::read) fn is_surrounding {
        time times timing date accidentally length duration start starts starting begin begins end ends back up down
        forward over out off ahead currently originally original supposed set made created put added add schedule
        scheduled booked planned once occurrence instance future upcoming altogether completely entirely anymore longer
        earlier later sooner going attending happen happening having think believe able what new same take taken takes
        come coming decided more need needs want got get wont make attend go goes run runs last lasts long called named
        titled being held um uh extra still here than probably doing
    }

    /// Words that say how much of a series, or how many events, are meant.
    pub(in crate::read) fn is_extent {
        all every each both everything series whole entire following subsequent onward onwards permanently forever
        recurring remaining rest occurrences instances good
    }

    pub(in crate::read) fn is_question_word { what whats when whens where wheres who whos whom whose which why how }

    pub(in crate::read) fn is_auxiliary {
        do does did is are am was were have has had should any anything isnt arent didnt havent
    }

    /// Words that open a clause as its subject.
    pub(in crate::read) fn is_subject { i im ill ive id we it its he she they that thats there theres nobody something }

    /// Verbs that show that words are a clause rather than a name.
    pub(in crate::read) fn is_finite {
        is are was were has have had will would should can could needs isnt arent wont cant am
    }


    /// Words that make a thing less than certain.
    pub(in crate::read) fn is_hedge {
        might maybe perhaps probably thinking considering wonder whether unsure suppose imagine hypothetically almost
        nearly either kidding joking wish tempted conceivably
    }

    pub(in crate::read) fn is_exception { except excluding besides apart }

    pub(in crate::read) fn is_past {
        was were had went did met saw attended missed finished ended used ate yesterday ago already
    }

    pub(in crate::read) fn is_reported { said says told asked heard reckons apparently }

    /// Words that make the times beside them ones to avoid: "I'm away on Friday".
    pub(in crate::read) fn is_absence {
        busy away out off sick ill no closed closes shut full booked leave leaving unavailable holiday vacation
        travelling traveling conflict
    }

    /// Words by which a speaker mends what was just said.
    pub(in crate::read) fn is_mending { no nah sorry wait actually mean meant oops scratch correction }

    /// Words that make guests of the people before them: "Ann will be there".
    pub(in crate::read) fn is_attending { there attend attending join joining coming required }

    /// Verbs that say how an event goes: "so that it runs from 6".
    pub(in crate::read) fn is_running { is be run runs go goes last lasts }

    pub(in crate::read) fn is_reminder { remind reminder reminders alert alerts alarm notify notification ping }

    pub(in crate::read) fn is_clash { clash clashes clashing conflict conflicts conflicting overlap overlaps overlapping }

    pub(in crate::read) fn is_street { street st road rd avenue ave lane drive boulevard blvd way square place }

    /// Who someone is, rather than their name.
    pub(in crate::read) fn is_role {
        wife husband mom mum dad mother father parents son daughter kids children family friend friends boss manager
        team staff client clients customer customers doctor dentist lawyer accountant everyone everybody colleagues
        coworkers sister brother girlfriend boyfriend partner general status department hr sales marketing vendor
        investors
    }

    pub(in crate::read) fn is_small_talk {
        you very much a lot bye goodbye morning afternoon evening night lol haha all that is be will for your help the
        appreciate it nothing else how are see later have day i
    }

    /// Who takes over when the user gives up on calagent.
    pub(in crate::read) fn is_helper { human representative operator support agent someone somebody person }

    pub(in crate::read) fn is_problem {
        broken problem issue error bug wrong fails failed failing crash crashes crashed complaint complain urgent
        emergency locked charged charge refund invoice billing stuck missing outage unhappy escalate
    }
}

pub(in crate::read) fn is_negation(word: &str) -> bool {
    crate::language::english::negations(word).is_some()
}
