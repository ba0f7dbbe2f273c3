//! Chamfers, fillets and joints, lowered to primitive operations.
//!
//! A recipe needs two traces from any bridge, and does no I/O itself:
//!
//! 1. [`Recipe::parse`] reads a tool call. Run its [`Recipe::survey`], which only reads.
//! 2. [`Recipe::plan`] works out the finished solids from the answers. Run the plan's `operations`
//!    as one trace, over a wire with the survey's `model_revision` as `expected_revision`.
//! 3. [`Plan::result`] makes the tool's result from those answers.
//!
//! Pass an error from either trace through [`Recipe::explain`].

mod arguments;
mod edges;
mod joint;
mod part;
mod plan;
mod wireframe;

use arguments::Input;
use edges::EdgeCut;
pub use edges::SEGMENTS_MAX;
use joint::Joint;
pub use joint::{FINGERS_MAX, TAILS_MAX};
use part::Part;
pub use plan::Plan;
use sketchrig_protocol::tools::Arguments;
use sketchrig_protocol::{Operation, Outcome, RpcError};

/// The wire names of the tools.
pub const TOOLS: [&str; 5] = [
    "chamfer_edges",
    "fillet_edges",
    "create_mortise_tenon",
    "create_dovetail",
    "create_finger_joint",
];

/// One call of one of the [`TOOLS`].
#[derive(Debug, Clone)]
pub struct Recipe {
    inputs: Vec<Input>,
    work: Work,
}

#[derive(Debug, Clone)]
enum Work {
    Edges(EdgeCut),
    Joint(Joint),
}

impl Recipe {
    /// `None` if `tool` is not one of the [`TOOLS`].
    pub fn parse(tool: &str, arguments: Arguments<'_>) -> Option<Result<Self, RpcError>> {
        let read = |keys: &[&'static str], work: fn(Arguments<'_>) -> Result<Work, RpcError>| {
            let inputs = keys.iter().map(|&key| Ok(Input { key, id: arguments.id(key)? }));
            Ok(Self { inputs: inputs.collect::<Result<_, RpcError>>()?, work: work(arguments)? })
        };
        Some(match tool {
            "chamfer_edges" => read(&["entity_id"], |it| EdgeCut::chamfer(it).map(Work::Edges)),
            "fillet_edges" => read(&["entity_id"], |it| EdgeCut::fillet(it).map(Work::Edges)),
            "create_mortise_tenon" => {
                read(&["mortise_id", "tenon_id"], |it| Joint::tenon(it).map(Work::Joint))
            }
            "create_dovetail" => {
                read(&["tail_id", "pin_id"], |it| Joint::dovetail(it).map(Work::Joint))
            }
            "create_finger_joint" => {
                read(&["board1_id", "board2_id"], |it| Joint::fingers(it).map(Work::Joint))
            }
            _ => return None,
        })
    }

    pub fn survey(&self) -> Vec<Operation> {
        self.inputs.iter().flat_map(Part::survey).collect()
    }

    /// `survey` holds the outcomes of [`Self::survey`].
    pub fn plan(&self, survey: &[Outcome]) -> Result<Plan, RpcError> {
        let part = |index: usize| Part::read(self.inputs[index], survey);
        match &self.work {
            Work::Edges(cut) => cut.plan(&part(0)?),
            Work::Joint(joint) => joint.plan([&part(0)?, &part(1)?]),
        }
    }

    /// Restates an operation's error in terms of the tool's own arguments.
    pub fn explain(&self, mut error: RpcError) -> RpcError {
        error.data.shift_remove("operation_index");
        let operation = error.data.shift_remove("operation_id").unwrap_or_default();
        let concerns =
            |input: &&Input| operation.as_str().is_some_and(|id| id.starts_with(input.key));
        let field = error.field().filter(|field| field.starts_with("entity_id"));
        match (self.inputs.iter().find(concerns), field) {
            (Some(input), Some(field)) => {
                let message = error.message.replacen(field, input.key, 1);
                RpcError { message, ..error }.with("field", input.key)
            }
            _ => error,
        }
    }
}
