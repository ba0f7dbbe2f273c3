//! One case from start to end: prepare the model, run the steps, and put the model back.

use std::time::Duration;

use serde_json::json;

use super::bridge::Bridge;
use super::folder::Folder;
use super::guard::Guard;
use super::scene::Scene;
use super::session::Session;
use super::{Options, Stop, within};
use crate::values::Matcher;
use crate::{Case, Need};

/// How long a bridge that has just let a case time out gets to show a sign of life.
pub const RECOVERY_TIME_MAX: Duration = Duration::from_secs(3);

pub struct Trial {
    pub outcome: Result<(), Stop>,
    pub aftermath: Aftermath,
}

/// The state in which a case left the bridge.
pub enum Aftermath {
    Sound,
    /// With what is needed to clean up later, if the case had begun.
    Unresponsive(Option<Box<(Scene, Guard)>>),
    /// Something of the user's changed, so nothing more should be run.
    Harmed,
}

pub async fn conduct(case: &Case, bridge: &mut Bridge, options: &Options) -> Trial {
    let found = match within(options.timeout, "to read the model", prepare(case, bridge)).await {
        Ok(found) => found,
        Err(stop @ Stop::Fail(_)) => {
            let outcome = Err(at_step(stop, "before the first step"));
            return Trial { outcome, aftermath: Aftermath::Unresponsive(None) };
        }
        Err(stop) => return Trial { outcome: Err(stop), aftermath: Aftermath::Sound },
    };
    let mut guard = Guard::new(&found, bridge);
    let mut outcome = match Folder::for_case(case) {
        Ok(folder) => Session::new(case, bridge, &mut guard, &folder, options).run().await,
        Err(stop) => Err(stop),
    };
    if let Err(Stop::Fail(failure)) = &mut outcome {
        if let Err(stop) =
            within(options.timeout.min(RECOVERY_TIME_MAX), "a reply", bridge.let_tick()).await
        {
            failure.observed += &format!("; then the bridge failed another client too ({stop})");
            return Trial {
                outcome,
                aftermath: Aftermath::Unresponsive(Some(Box::new((found, guard)))),
            };
        }
        if options.pictures {
            failure.picture = within(options.timeout, "a picture", picture(bridge)).await.ok();
        }
    }
    guard.remove_exports(bridge.control.is_loopback());
    if case.own_bridge().is_some() {
        return Trial { outcome, aftermath: Aftermath::Sound };
    }
    match within(options.timeout, "to clean up", clean_up(bridge, &found, &guard)).await {
        Ok(None) => Trial { outcome, aftermath: Aftermath::Sound },
        Ok(Some(left)) => judge_leftovers(outcome, &found, &left),
        Err(stop) => Trial {
            outcome: outcome.and(Err(at_step(stop, "cleaning up"))),
            aftermath: Aftermath::Unresponsive(Some(Box::new((found, guard)))),
        },
    }
}

/// Returns the model as the case finds it.
pub async fn prepare(case: &Case, bridge: &mut Bridge) -> Result<Scene, Stop> {
    let needs = case.all_needs();
    if needs.contains(&Need::Eval) {
        bridge.require_eval().await?;
    }
    let scene = Scene::read(bridge).await?;
    if needs.contains(&Need::Empty) && !scene.is_empty() {
        return scene.emptied(bridge).await;
    }
    // What a run that was killed could not remove.
    let stale = scene.outermost(Guard::is_tagged);
    if stale.is_empty() || bridge.unsaved.is_some() {
        return Ok(scene);
    }
    Scene::delete(bridge, &stale).await?;
    Scene::read(bridge).await
}

/// Deletes what the case made. On a user's model, returns what is left, for checking.
pub async fn clean_up(
    bridge: &mut Bridge,
    found: &Scene,
    guard: &Guard,
) -> Result<Option<Scene>, Stop> {
    let mut scene = Scene::read(bridge).await?;
    // Emptying also takes the loose faces and edges that Ruby may have drawn.
    if bridge.scratch && found.is_empty() && !scene.is_empty() {
        return match scene.emptied(bridge).await {
            Ok(_) | Err(Stop::Skip(_)) => Ok(None),
            Err(stop) => Err(stop),
        };
    }
    let made = scene.outermost(|entity| guard.may_delete(entity));
    if !made.is_empty() {
        Scene::delete(bridge, &made).await?;
        if !bridge.scratch {
            scene = Scene::read(bridge).await?;
        }
    }
    Ok((!bridge.scratch && scene.contents != found.contents).then_some(scene))
}

fn judge_leftovers(outcome: Result<(), Stop>, found: &Scene, left: &Scene) -> Trial {
    let Some(mismatch) = Matcher::difference(&found.contents, &left.contents) else {
        return Trial { outcome, aftermath: Aftermath::Sound };
    };
    let step = "cleaning up: the model is not as the case found it, unless somebody else edited it";
    let leftover = at_step(Stop::mismatch("model", &mismatch), step);
    Trial {
        outcome: if matches!(outcome, Err(Stop::Fail(_))) { outcome } else { Err(leftover) },
        aftermath: if left.keeps(found) { Aftermath::Sound } else { Aftermath::Harmed },
    }
}

async fn picture(bridge: &mut Bridge) -> Result<String, Stop> {
    let arguments = json!({
        "max_size": 480, "view_preset": "iso", "style": "default",
        "zoom_extents": true, "restore_view": true,
    });
    let shot = bridge.tool("get_viewport_screenshot", arguments).await?;
    let base64 = shot["png_base64"].as_str();
    base64.map(str::to_owned).ok_or_else(|| Stop::fail("png_base64", "nothing"))
}

/// Says where a case stopped.
pub fn at_step(stop: Stop, step: &str) -> Stop {
    match stop {
        Stop::Fail(mut failure) => {
            failure.step = step.to_owned();
            Stop::Fail(failure)
        }
        Stop::Error(problem) => Stop::Error(format!("step {step}: {problem}")),
        skip @ Stop::Skip(_) => skip,
    }
}
