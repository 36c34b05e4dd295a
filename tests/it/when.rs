//! The time grammar: many phrasings for each answer, and phrases that must be declined.

use calagent::when::{Context, Preferences, resolve};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

/// Wednesday, March 10, 2027, 9 am.
fn context(zone: &str) -> Context {
    let zone: calagent::when::Zone = zone.parse().unwrap();
    Context::new(zone.instant("2027-03-10T09:00:00".parse().unwrap()), zone)
}

fn reading(phrase: &str, context: &Context) -> String {
    let Ok(found) = resolve(phrase, context) else { return "declined".into() };
    let time = |lead, time: Option<chrono::NaiveTime>| time.map(|time| format!("{lead}{}", time.format("%H:%M")));
    [Some(found.date.to_string()), time(" ", found.time), time("-", found.end_time)].into_iter().flatten().collect()
}

/// Each line is an answer, then the phrases that mean it.
fn check(corpus: &str) {
    let context = context("America/Los_Angeles");
    let mut faults = Vec::new();
    for (answer, phrases) in corpus.lines().filter_map(|line| line.split_once(" = ")) {
        let readings = phrases.split(" | ").map(|phrase| (phrase, reading(phrase, &context)));
        faults.extend(
            readings.filter(|(_, read)| read != answer.trim()).map(|(phrase, read)| format!("{phrase}: {read}")),
        );
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn dates_read_in_every_common_spelling() {
    check(
        "2027-04-16 = April 16 | Apr 16th | apr. 16 | 16 April | the 16th of April | April the sixteenth | 4/16 | 16/4
        2027-04-16 = 4/16/2027 | 4/16/27 | 16.4.2027 | 4-16-2027 | 2027-04-16 | 2027/4/16 | 20270416 | 16-Apr-2027 | Apr16
        2027-04-16 = Friday, April 16, 2027 | Fri 16 Apr | april sixteen twenty twenty-seven | 16 Apr '27 | 2027 April 16
        2027-04-16 = the 16th of next month | next month on the 16th | the third Friday of April | 16Apr2027  | 16-Apr-27
        2027-03-24 = the 24th | on the twenty-fourth | 24th | Wednesday the 24th | the 24th of this month | Wed 24th | Wed 24
        2027-04-09 = the 9th | on the ninth
        2027-03-10 = today | the 10th | March 10 | 3/10  | this day
        2028-03-09 = March 9 | March 9 next year
        2028-02-29 = Feb 29 | 2/29
        2027-04-07 11:00 = Wed 4/7, 11:00 | 7 Apr 2027 - 11am | April 7 at 11h | April 7 at eleven a m
        2027-03-31 = the end of the month | the last day of March | end of March | the last Wednesday of this month
        2028-01-03 = the first Monday of January | first Monday in January",
    );
}

#[test]
fn weekdays_are_the_next_such_and_next_means_next_week() {
    check(
        "2027-03-11 = Thursday | this Thursday | Thurs | on thu | this coming Thursday | Thursday this week | the coming Thursday
        2027-03-18 = next Thursday | Thursday next week | next week on Thursday | Thursday of next week | a week from Thursday
        2027-03-18 = a week on Thursday | Thursday week | two Thursdays from now | a week tomorrow
        2027-03-25 = the Thursday after next | Thursday the week after next
        2027-03-15 = Monday | next Monday
        2027-03-04 = last Thursday | this past Thursday
        2027-03-17 08:00 = Wednesday at 8am
        2027-03-10 15:00 = Wednesday at 3",
    );
}

#[test]
fn offsets_count_from_today_or_from_a_named_day() {
    check(
        "2027-03-12 = in two days | the day after tomorrow | 2 days from now | two days from today | in a couple of days
        2027-03-12 = 2 days later | in 2 days' time | two days hence
        2027-04-01 = three weeks from tomorrow | in 3 weeks and 1 day
        2027-03-24 = in a fortnight | in two weeks
        2027-04-10 = in a month | a month from today
        2027-03-07 = three days ago
        2027-12-23 = two days before Christmas | the day before Christmas Eve
        2027-03-10 10:30 = in 90 minutes | in an hour and a half | 1.5 hours from now | in 1h30 | in 1 hour 30 minutes
        2027-03-10 09:30 = in half an hour | in 30 mins",
    );
}

#[test]
fn times_of_day_read_as_written_or_spoken() {
    check(
        "2027-03-10 15:10 = 3:10pm | 15:10 | 3.10 p.m. | ten past three | 310pm | three ten | 10 minutes after 3 | 3:10
        2027-03-10 14:45 = a quarter to three | 2:45 | two forty-five | fifteen minutes to 3 pm | 1445 hours | quarter till 3
        2027-03-10 15:30 = half past three | half three | three thirty in the afternoon | 3 30 pm | at 330
        2027-03-10 12:00 = noon | midday | 12 | 12pm | twelve o'clock | 12 noon | noonish
        2027-03-10 11:50 = at ten to noon | at ten to twelve | ten minutes to noon
        2027-03-10 21:00 = tonight at 9 | 9 in the evening | 9 at night | 9p | this evening at nine | 9 o'clock tonight
        2027-03-11 00:00 = midnight | tonight at midnight | 12am
        2027-03-11 01:00 = tonight at 1
        2027-03-11 20:25 = next evening at 8:25 | five minutes to eight thirty tomorrow night
        2027-03-11 08:00 = 8 | 8am | 08:00 | eight in the morning | 0800 | 8 a.m. tomorrow
        2027-03-10 19:00 = 7 | at seven | 7ish | around 7",
    );
}

#[test]
fn ranges_share_their_half_of_the_day() {
    check(
        "2027-03-11 16:00-17:30 = tomorrow 4 to 5:30pm | tomorrow from 4pm until 5:30 | between 4 and 5:30 tomorrow
        2027-03-11 16:00-17:30 = 4-5:30 tomorrow | tomorrow at 4 for 90 minutes | 2027-03-11 16:00-17:30
        2027-03-10 11:00-13:00 = 11-1 pm | from 11 to 1 | 11am–1pm | from eleven till one
        2027-03-10 22:00-02:00 = 10pm to 2 | 10 to 2am
        2027-03-12 22:00-02:00 = Friday 10pm to 2am Saturday
        2027-03-10 10:00-15:00 = from ten to three
        2027-04-16 14:00-15:00 = from 2 to 3 of April 16 | 2 to 3pm of April 16 | April 16, say 2-3",
    );
}

#[test]
fn zones_mean_that_regions_clock_on_that_date() {
    check(
        "2027-03-16 10:00 = March 16 at 1pm ET | March 16 1pm EST | March 16 at 1 Eastern | March 16 at 1pm New York time
        2027-03-16 10:00 = March 16 5pm London time | 2027-03-16T17:00:00Z | 2027-03-16T18:00+01:00 | March 16 10am PST
        2027-03-16 10:00 = March 16 18:00 Europe/Berlin | March 16 7pm UTC+2 | March 17 at 2am Tokyo time",
    );
}

#[test]
fn holidays_fall_on_their_next_date() {
    check(
        "2027-03-28 = Easter | Easter Sunday | next easter
        2027-03-26 = Good Friday
        2028-04-16 = Easter 2028
        2027-11-25 = Thanksgiving | Thanksgiving Day
        2027-05-31 = Memorial Day | the spring bank holiday
        2027-12-31 = New Year's Eve | new years eve
        2027-03-17 = St. Patrick's Day
        2027-05-09 = Mother's Day
        2027-12-26 15:00 = Boxing Day at 3",
    );
    assert_eq!(reading("Mother's Day", &context("Europe/London")), "2028-03-26");
}

#[test]
fn one_letter_typos_in_time_words_are_forgiven() {
    check(
        "2027-03-11 = tomorow | tommorrow | tomorrwo | thusday | Thursdy
        2027-09-03 = Septmber 3
        2027-03-11 07:00 = tomorrow mornig at 7",
    );
}

#[test]
fn half_a_phrase_or_an_impossible_one_is_declined() {
    check(
        "declined = April 31 | Feb 30 at 2pm | Feb 29 2027 | 13/13 | 25:00 | 3:75 | 13am | Thursday March 19
        declined = March 14 at 2:30am | November 7 at 1:30am | Friday at midnight | 3pm in the morning
        declined = Monday or Tuesday | tomorrow on Friday | at 3 at 4 | Friday after lunch | 3pm Narnia time
        declined = tomorrow at tea | sometime soon | Frida | sundae | next | the 32nd | not Friday | in 9999 years",
    );
}

#[test]
fn numeric_dates_follow_the_zone_unless_a_setting_says_otherwise() {
    assert_eq!(reading("4/5", &context("UTC")), "2027-04-05");
    assert_eq!(reading("4/5", &context("America/Chicago")), "2027-04-05");
    assert_eq!(reading("4/5", &context("Europe/London")), "2027-05-04");
    assert_eq!(reading("4/5", &context("America/Sao_Paulo")), "2027-05-04");
    let preferences = Preferences { day_first: Some(true), ..Preferences::default() };
    assert_eq!(reading("4/5", &Context { preferences, ..context("UTC") }), "2027-05-04");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_coming_date_and_time_reads_back_from_its_usual_spellings(days in 5..360i64, minutes in 180..1440i64) {
        let context = context("UTC");
        let meant = context.today().and_time(chrono::NaiveTime::MIN) + chrono::TimeDelta::minutes(days * 1440 + minutes);
        for layout in ["%B %-d at %-I:%M %P", "%a %-d %b %Y, %-I.%M%p", "%-I:%M%P on %-m/%-d", "%Y-%m-%dT%H:%M:%S"] {
            let phrase = meant.format(layout).to_string();
            prop_assert_eq!(reading(&phrase, &context), meant.format("%Y-%m-%d %H:%M").to_string(), "{}", phrase);
        }
    }
}

#[test]
fn office_shorthand_business_days_and_intervals_are_read() {
    check(
        "2027-04-03 = the 3rd day of next month | the third day of April
        2027-03-15 = in 3 business days | in three working days
        2027-03-31 = the last business day of the month
        2027-12-20 = the Monday before Christmas
        2027-03-13 = Saturday 3 days from now
        2027-03-11 14:00 = Th at 2pm | Thursday at 1400
        2027-03-12 11:30-12:15 = Friday 1130-1215 | 2027-03-12T11:30/2027-03-12T12:15 | 2027-03-12T11:30/PT45M
        2027-03-12 02:00-16:00 = Friday from 2 in the morning until 4pm
        2027-03-12 06:00-12:00 = Friday 9am ET - 12pm PT
        declined = Sunday 3 days from now | 1830",
    );
}

#[test]
fn each_language_has_its_own_ways_to_say_an_hour() {
    check(
        "
        2027-03-10 15:30 = halb vier | um halb 4 | fünfzehn Uhr dreißig | a las tres y media | à 15h30 | às três e meia
        2027-03-10 15:30 = alle tre e mezza | ore 15.30 | quinze heures trente | 15.30 Uhr | às 15h30 | a las 15:30 horas
        2027-03-10 09:15 = a las nueve y cuarto | Viertel nach neun | viertel zehn | neuf heures et quart | às nove e quinze
        2027-03-10 16:45 = a las cinco menos cuarto | Viertel vor fünf | dreiviertel fünf | cinq heures moins le quart
        2027-03-10 16:45 = quinze para as cinco | alle cinque meno un quarto | un cuarto para las cinco
        2027-03-10 17:15 = alle diciassette e un quarto | dix-sept heures quinze | siebzehn Uhr fünfzehn
        2027-03-10 11:30 = halb zwölf vormittags | halb zwölf
        2027-03-10 12:00 = a las doce de la mañana | a mezzogiorno | ao meio-dia | à midi | zwölf Uhr mittags
        2027-03-10 21:00 = um einundzwanzig Uhr | alle ventuno | às vinte e uma horas | a las nueve de la noche
        2027-03-11 07:30 = morgen 7:30 Uhr | demain 7h30 | mañana a las siete y media de la mañana
        2027-03-11 19:30 = morgen 7:30 Uhr abends | mañana a las siete y media de la tarde
        2027-03-10 14:00-16:00 = von 14 bis 16 Uhr | de las dos a las cuatro | de 14h à 16h | das 14 às 16 | dalle 14 alle 16
        2027-03-10 14:00-16:00 = entre 14h et 16h | à 14h pendant deux heures | um 14 Uhr für zwei Stunden
        ",
    );
}

#[test]
fn each_language_has_its_own_ways_to_say_a_day() {
    check(
        "
        2027-03-12 = übermorgen | pasado mañana | après-demain | depois de amanhã | dopodomani | in zwei Tagen | dans 2 jours
        2027-03-12 = am zwölften | am 12. März | Freitag, 12.3. | el doce de marzo | le douze | no dia doze | il dodici marzo
        2027-03-12 11:00 = sexta-feira às onze | Freitagvormittag um elf | el viernes a las once | venerdì alle undici
        2027-03-16 14:30 = mardi prochain à 14h30 | el martes que viene a las dos y media | nächsten Dienstag 14:30 Uhr
        2027-03-18 = nächste Woche Donnerstag | el jueves de la próxima semana | giovedì della settimana prossima
        2027-03-11 09:00 = morgen früh um neun | mañana por la mañana a las nueve | domattina alle nove
        2027-03-10 10:00 = heute Morgen um zehn | esta mañana a las diez
        2027-04-01 = le 1er avril | el primero de abril | am ersten vierten | 1.º de abril | il primo aprile
        declined = vrijdag 13:00 | am einunddreißigsten Februar | el lunes 12 de marzo | um fünfundzwanzig Uhr
        ",
    );
}

#[test]
fn a_date_in_numbers_has_its_day_first_in_the_other_languages_wherever_the_user_is() {
    let english = context("America/Los_Angeles");
    assert_eq!(reading("4/5", &english), "2027-04-05");
    for language in calagent::Language::all().skip(1) {
        assert_eq!(reading("4/5", &Context { language, ..english.clone() }), "2027-05-04", "{language}");
    }
}
