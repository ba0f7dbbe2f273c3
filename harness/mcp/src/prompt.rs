//! What the server tells an agent about working with it.

use rmcp::ErrorData;
use rmcp::model::{
    GetPromptRequestParams, GetPromptResult, Prompt, PromptArgument, PromptMessage, Role,
};

pub const INSTRUCTIONS: &str = "Models in SketchUp, or in a simulator of it; each result's \
`backend` says which. For rooms and furniture use the project tools: init_project, edit_project, \
validate_design_project, execute_project_model. For single objects use the scene tools, such as \
create_component. Z is up and north is +Y. A length is millimetres, or text such as \"2m\".";

/// The name that `sketchup-mcp2` gives its prompt, which users may have in their habits.
const NAME: &str = "sketchup_modeling_strategy";
const DESCRIPTION: &str = "How to go from a brief to a checked model";
const STRATEGY: &str = include_str!("../data/strategy.md");

pub fn list() -> Vec<Prompt> {
    let brief = PromptArgument::new("brief").with_description("What to model").with_required(false);
    vec![Prompt::new(NAME, Some(DESCRIPTION), Some(vec![brief]))]
}

pub fn get(request: &GetPromptRequestParams) -> Result<GetPromptResult, ErrorData> {
    if request.name != NAME {
        return Err(ErrorData::invalid_params(format!("the only prompt is `{NAME}`"), None));
    }
    let brief = request.arguments.as_ref().and_then(|arguments| arguments.get("brief")?.as_str());
    let text = brief
        .map_or_else(|| STRATEGY.to_owned(), |brief| format!("{STRATEGY}\nThe brief: {brief}"));
    Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)])
        .with_description(DESCRIPTION))
}
