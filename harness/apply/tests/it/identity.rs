use serde_json::json;

use crate::studio::*;

#[tokio::test]
async fn two_projects_of_one_name_stand_side_by_side() {
    let first = Studio::built().await;
    let mut second = Studio::new();
    second.client = first.client.clone();
    second.edit(|design| design["lighting"] = json!({}));

    assert_eq!(counts(&second.apply().await), [OBJECTS - 1, 0, 0]);
    assert_eq!(counts(&first.apply().await), [0, 0, OBJECTS]);
}

#[tokio::test]
async fn a_file_that_a_script_writes_anew_is_the_same_project() {
    let studio = Studio::new();
    let written = studio.file();
    studio.apply().await;
    studio.save(&written);
    studio.move_chair();
    assert_eq!(counts(&studio.apply().await), [1, 1, OBJECTS - 1]);
}
