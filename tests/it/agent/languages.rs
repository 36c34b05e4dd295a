//! German, Spanish, French, Portuguese and Italian, and languages that have no folder.

use calagent::Language;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde_json::json;

use super::{model::run, *};

/// On Thursday at 12.
fn holding(title: &str) -> World {
    World::holding(&[&format!("UID:1|SUMMARY:{title}|DTSTART:20270311T120000Z|DTEND:20270311T130000Z")])
}

#[tokio::test]
async fn the_model_copies_the_words_and_the_reply_is_in_their_language() {
    for (command, title, when, reply) in [
        ("Trag für Freitag um halb vier Tennis ein", "Tennis", "Freitag um halb vier", "Freitag, 12. März 2027, 15:30"),
        (
            "apunta tenis el viernes a las tres y media",
            "tenis",
            "el viernes a las tres y media",
            "viernes, 12 de marzo",
        ),
        ("Ajoute tennis vendredi à 15h30", "tennis", "vendredi à 15h30", "vendredi 12 mars 2027, 15:30"),
        ("marca ténis na sexta-feira às três e meia", "ténis", "sexta-feira às três e meia", "12 de março de 2027"),
        ("Segna tennis venerdì alle quindici e trenta", "tennis", "venerdì alle quindici e trenta", "venerdì 12 marzo"),
    ] {
        let world = World::new();
        says(run(&world, Reader::Auto, &[json!({"add": title, "when": when})], command).await.0, Status::Done, reply);
        assert_eq!(world.starts().await, ["Fri 15:30"], "{command}");
    }
}

#[tokio::test]
async fn a_move_goes_where_its_words_say() {
    for (command, title, to, start) in [
        ("Verschieb das Mittagessen auf Freitag", "Mittagessen", "Freitag", "Fri 12:00"),
        ("Kannst du das Mittagessen um eine Stunde vorverlegen?", "Mittagessen", "eine Stunde früher", "Thu 11:00"),
        ("mueve el almuerzo a las dos", "almuerzo", "a las dos", "Thu 14:00"),
        ("retrasa el almuerzo media hora", "almuerzo", "media hora más tarde", "Thu 12:30"),
        ("Décale le déjeuner à lundi 13h", "déjeuner", "lundi 13h", "Mon 13:00"),
        ("Avance le déjeuner d'une heure", "déjeuner", "une heure plus tôt", "Thu 11:00"),
        ("passa o almoço para sexta às duas", "almoço", "sexta às duas", "Fri 14:00"),
        ("sposta il pranzo all'una e mezza", "pranzo", "all'una e mezza", "Thu 13:30"),
    ] {
        let world = holding(title);
        let (outcome, _) = run(&world, Reader::Model, &[json!({"move": title, "to": to})], command).await;
        assert_eq!(world.starts().await, [start], "{command}: {outcome}");
    }
}

#[tokio::test]
async fn a_mistaken_reading_writes_nothing() {
    for (command, reply) in [
        ("fissa un caffè domani alle quattordici", json!({"add": "caffè", "when": "tomorrow at 3:30"})),
        ("marca um café na quarta-feira às dez", json!({"add": "café", "when": "Thursday at 10"})),
        ("Plane Tennis am Freitag um 15 Uhr", json!({"add": "Tennis", "when": "um 15 Uhr"})),
        ("Lösch das Mittagessen bitte nicht", json!({"cancel": "Mittagessen"})),
        ("Das Mittagessen nicht absagen", json!({"cancel": "Mittagessen"})),
        ("no borres el Mittagessen de mañana", json!({"cancel": "Mittagessen", "when": "mañana"})),
        ("N'annule pas le Mittagessen", json!({"cancel": "Mittagessen"})),
        ("Wann ist das Mittagessen?", json!({"cancel": "Mittagessen"})),
        ("Verschieb das Mittagessen auf Freitag", json!({"cancel": "Mittagessen", "when": "Freitag"})),
        ("Verleg das Mittagessen eine Stunde vor", json!({"move": "Mittagessen", "to": "eine Stunde später"})),
        ("Verschieb das Mittagessen von Donnerstag auf Freitag", json!({"add": "Mittagessen", "when": "Freitag"})),
        ("el tenis del viernes a las 3 se complica", json!({"add": "tenis se complica", "when": "viernes a las 3"})),
        ("Trag morgen um 7 Uhr Tennis ein", json!({"add": "Tennis", "when": "morgen um 7 Uhr"})),
        ("Ajoute tennis vendredi prochain à 15h", json!({"add": "tennis", "when": "vendredi prochain à 15h"})),
    ] {
        let world = holding("Mittagessen");
        let (outcome, _) = run(&world, Reader::Model, &[reply.clone(), reply.clone(), reply], command).await;
        assert_eq!(world.starts().await, ["Thu 12:00"], "{command}: {outcome}");
    }
}

#[tokio::test]
async fn another_languages_day_is_read_or_asked_about_and_never_today() {
    for command in [
        "Lunch mit Jürgen Freitag 13:00",
        "Book lunch with Jürgen Freitag at 13:00",
        "Almuerzo con Ana Friday a las 13:00",
        "Mittagessen mit Jürgen vendredi um 13 Uhr",
        "Lunch met Jan vrijdag 13:00",
        "Lunch with Anna fredag at 13:00",
        "Inserisci webinar privacy ven 13-14:30",
        "Webinar privacy ven 13:00",
        "Workshop Fr 13:00",
    ] {
        let outcome = World::new().run_with_yes(command).await;
        let mut days = outcome.changes.iter().chain(&outcome.proposed).map(|change| json!(change.event.start));
        assert!(days.all(|start| start == "2027-03-12T13:00:00Z"), "{command}: {outcome}");
    }
    assert!(World::new().run("Lunch mit Jürgen Freitag 13:00").await.guess);
}

#[tokio::test]
async fn a_language_with_no_folder_goes_to_the_model_and_gives_a_guess() {
    let (world, reply) = (World::new(), json!({"add": "lunch met Jan", "when": "Friday at 13:00"}));
    let (outcome, _) =
        run(&world, Reader::Auto, &[reply.clone(), reply], "Plan lunch met Jan op vrijdag om 13:00").await;
    assert!(outcome.guess && outcome.message.contains("Friday, March 12"), "{outcome}");
    assert!(world.starts().await.is_empty());
}

#[tokio::test]
async fn foreign_names_leave_an_english_command_english() {
    for command in [
        "Dinner at La Casa de la Abuela on Friday at 7pm",
        "Book lunch with Domingo on Friday at 1",
        "Cinco de Mayo party Friday 7pm",
        "book essay due Friday 17:00",
    ] {
        says(World::new().run(command).await, Status::Done, "Friday, March 12");
    }
}

#[tokio::test]
async fn a_conversation_takes_its_languages_yes_no_choice_and_undo() {
    for [command, time, yes, no, undo] in [
        ["Plane Tennis am Freitag", "um halb vier", "ja, bitte", "nein danke", "rückgängig"],
        ["Apunta tenis el viernes", "a las tres y media", "Sí", "no", "deshacer"],
        ["Ajoute tennis vendredi", "15h30", "oui", "non merci", "défaire"],
        ["Marca ténis na sexta", "às três e meia", "sim", "não", "desfazer"],
        ["Segna tennis venerdì", "alle tre e mezza", "yes", "no grazie", "disfa"],
    ] {
        let world = World::new();
        let (agent, request) = (world.agent(), world.request().conversation("chat"));
        for (answer, starts) in [(no, &[][..]), (yes, &["Fri 15:30"])] {
            expect(agent.run(&request, command).await, Status::NeedsInput);
            assert!(agent.run(&request, time).await.guess, "{time}");
            let outcome = agent.run(&request, answer).await;
            assert!(!outcome.message.contains("right") && !outcome.message.contains("Booked"), "{outcome}");
            assert_eq!(world.starts().await, starts, "{answer}: {outcome}");
        }
        expect(agent.run(&request, undo).await, Status::Done);
    }
}

#[tokio::test]
async fn the_language_that_is_set_is_that_of_every_reply() {
    let world = holding("Lunch");
    let request = world.request().language("fr-CA".parse().unwrap());
    says(world.agent().run(&request, "What's on tomorrow?").await, Status::Answered, "jeudi 11 mars");
    assert!("nl".parse::<Language>().unwrap_err().message.contains("en, de, es"));
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_run_of_words_gets_a_reply(words in proptest::collection::vec(
        "alle|à|h|um|halb|12|3|\\.|,|-|'|de|la|las|y|nicht|lösch|ab|prochain|º|del|vor|stunde|sposta|mañana|una|mil|«|<@a>", 1..9,
    ), joint in " ?") {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let (world, command) = (holding("Lunch"), words.join(&joint));
        for language in Language::all() {
            let request = world.request().language(language).dry_run(true);
            prop_assert!(!runtime.block_on(world.agent().run(&request, &command)).message.is_empty());
        }
    }
}
