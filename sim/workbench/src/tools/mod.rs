//! The tools of `tools/call`, as adapters over the workbench's operations.

use serde_json::{Map, Value, json};
use sketchrig_model::Model;
use sketchrig_protocol::tools::Arguments;
use sketchrig_protocol::{RpcError, code};
use sketchrig_recipes::Recipe;

use crate::Workbench;

mod editing;
mod listing;
mod recipes;
mod shapes;
mod viewing;

type Answer = Result<Value, RpcError>;

impl Workbench {
    /// Runs a tool by its wire name. `get_version` and `eval_ruby` depend on who is asking, so they
    /// are the bridge's.
    pub fn call_tool(&mut self, name: &str, arguments: &Map<String, Value>) -> Answer {
        if name == "undo" {
            self.model.undo();
            return Ok(json!({ "ok": true }));
        }
        self.transact(name, |model| run(model, name, Arguments(arguments)))
    }
}

fn run(model: &mut Model, name: &str, arguments: Arguments<'_>) -> Answer {
    match name {
        "create_component" => shapes::create_component(model, arguments),
        "delete_component" => editing::delete_component(model, arguments),
        "transform_component" => editing::transform_component(model, arguments),
        "set_material" => editing::set_material(model, arguments),
        "boolean_operation" => editing::boolean_operation(model, arguments),
        "create_layer" => editing::create_layer(model, arguments),
        "export" | "export_scene" => viewing::export(model, arguments),
        "get_viewport_screenshot" => viewing::screenshot(model, arguments),
        "get_model_info" => Ok(listing::model_info(model)),
        "list_components" => listing::list_components(model, arguments),
        "find_components" => listing::find_components(model, arguments),
        "get_component_info" => listing::component_info(model, arguments),
        "get_selection" => Ok(listing::selection(model)),
        "list_layers" => Ok(listing::layers(model)),
        _ => match Recipe::parse(name, arguments) {
            Some(recipe) => recipes::run(model, &recipe?),
            None => {
                Err(RpcError::new(code::NOT_FOUND, format_args!("there is no tool named {name:?}")))
            }
        },
    }
}
