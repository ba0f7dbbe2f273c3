//! Chamfers, fillets and joints.

use sketchrig_model::Model;
use sketchrig_protocol::Operation;
use sketchrig_recipes::Recipe;

use super::Answer;
use crate::operations::run_trace;

pub fn run(model: &mut Model, recipe: &Recipe) -> Answer {
    let mut execute = |operations: &[Operation]| {
        run_trace(model, operations.iter().map(Ok)).map_err(|error| recipe.explain(error))
    };
    let plan = recipe.plan(&execute(&recipe.survey())?)?;
    plan.result(&execute(&plan.operations)?)
}
