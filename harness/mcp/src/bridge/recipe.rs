//! Chamfers, fillets and joints on a bridge that knows only primitives.

use sketchrig_protocol::{Client, ClientError, Trace};
use sketchrig_recipes::Recipe;

use crate::Failure;
use crate::call::blocking;

/// Reads the solids, works out the cut here, and sends it as one trace. Returns the tool's text.
pub async fn lower(client: &Client, wire_name: &str, recipe: Recipe) -> Result<String, Failure> {
    let explained = |error| match error {
        ClientError::Refused(refusal) => Failure::from(recipe.explain(refusal)),
        blocked => blocked.into(),
    };
    let survey = client.execute_trace(Trace::new(recipe.survey())).await.map_err(explained)?;
    let (planner, solids) = (recipe.clone(), survey.results);
    let plan = blocking(move || Ok(planner.plan(&solids)?)).await?;
    let trace = Trace {
        label: Some(wire_name.replace('_', " ")),
        // The cut was worked out from the solids as they were then.
        expected_revision: Some(survey.model_revision),
        expected_model_id: Some(survey.model_id),
        ..Trace::new(plan.operations.iter().collect())
    };
    let cut = client.execute_trace(trace).await.map_err(explained)?;
    Ok(plan.result(&cut.results)?.to_string())
}
