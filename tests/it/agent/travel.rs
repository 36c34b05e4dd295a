//! Events in another zone than the user's, which here is UTC.

use super::*;

#[tokio::test]
async fn a_bare_hour_is_on_the_clock_of_the_events_own_zone_and_the_reply_shows_both() {
    for (change, start, there) in [
        ("to 3pm", "Fri 06:00", "(3:00 pm JST)"),
        ("to 9", "Fri 12:00", "(9:00 pm JST)"),
        ("to tomorrow at 6pm", "Thu 09:00", "(6:00 pm JST)"),
        ("to 3pm UTC", "Fri 15:00", "(12:00 am JST)"),
        ("an hour later", "Fri 11:00", "(8:00 pm JST)"),
    ] {
        let world = World::holding(&["UID:t|SUMMARY:Sushi|DTSTART;TZID=Asia/Tokyo:20270312T190000|DURATION:PT1H"]);
        says(world.run(&format!("Move sushi {change}")).await, Status::Done, there);
        assert_eq!(world.starts().await, [start], "{change}");
    }
}
