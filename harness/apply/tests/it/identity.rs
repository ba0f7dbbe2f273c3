use serde_json::json;

use crate::fixture::*;

#[tokio::test]
async fn two_projects_of_one_name_stand_side_by_side() {
    let first = Fixture::built().await;
    let mut second = Fixture::new();
    second.client = first.client.clone();
    second.edit(|design| design["lighting"] = json!({}));

    assert_eq!(counts(&second.apply().await), [OBJECTS - 1, 0, 0]);
    assert_eq!(counts(&first.apply().await), [0, 0, OBJECTS]);
}

#[tokio::test]
async fn a_file_that_a_script_writes_anew_is_the_same_project() {
    let fixture = Fixture::new();
    let written = fixture.file();
    fixture.apply().await;
    fixture.save(&written);
    fixture.move_chair();
    assert_eq!(counts(&fixture.apply().await), [1, 1, OBJECTS - 1]);
}
