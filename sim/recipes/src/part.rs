use sketchrig_geometry::validate_solid;
use sketchrig_protocol::{Action, GeometryQuery, Mesh, Operation, Outcome, Query, RpcError};

use crate::arguments::Input;

/// A body that a recipe works on.
pub(crate) struct Part {
    pub input: Input,
    /// Its own faces, in world coordinates. Those that only show its material are unpainted.
    pub mesh: Mesh,
}

impl Input {
    /// It starts with the key, by which an error is traced back to the argument.
    pub fn operation(&self, step: &str, action: Action) -> Operation {
        Operation::new(self.operation_id(step), action)
    }

    pub fn operation_id(&self, step: &str) -> String {
        format!("{}/{step}", self.key)
    }

    /// What the bridge answered to one step.
    pub fn answer<'a, T>(
        &self,
        outcomes: &'a [Outcome],
        step: &str,
        read: impl FnOnce(&'a Outcome) -> Option<T>,
    ) -> Result<T, RpcError> {
        let id = self.operation_id(step);
        let answer = outcomes.iter().find(|outcome| outcome.operation_id == id).and_then(read);
        answer.ok_or_else(|| RpcError::failed(format_args!("the bridge did not answer {id}")))
    }
}

impl Part {
    pub fn survey(input: &Input) -> [Operation; 2] {
        let entity_ids = Some(vec![input.id.into()]);
        [
            input.operation(
                "row",
                Action::Query(Query { entity_ids: entity_ids.clone(), ..Query::default() }),
            ),
            input.operation("faces", Action::Geometry(GeometryQuery { entity_ids })),
        ]
    }

    pub fn read(input: Input, survey: &[Outcome]) -> Result<Self, RpcError> {
        let row = input.answer(survey, "row", |outcome| outcome.entities.as_ref()?.first())?;
        let bodies = input.answer(survey, "faces", |outcome| outcome.bodies.as_ref())?;
        let own = bodies.iter().find(|body| body.entity_id == Some(input.id));
        let mut mesh = own.map(|body| body.mesh.clone()).ok_or_else(|| {
            let problem = "has no faces of its own; name the group or component inside it that has";
            RpcError::invalid(input.key, format_args!("{} {problem}", input.id))
        })?;
        for face in &mut mesh.faces {
            face.material_id.take_if(|material| Some(&*material) == row.material_id.as_ref());
        }
        Ok(Self { input, mesh })
    }

    /// The tools differ in the `code` with which they refuse what is no solid.
    pub fn require_solid(&self, code: i32) -> Result<(), RpcError> {
        validate_solid(&self.mesh).map_err(|flaw| {
            let problem = format_args!("{} is not a solid: {}", self.input.id, flaw.message);
            RpcError { code, ..RpcError::invalid(self.input.key, problem) }
        })
    }
}

pub(crate) fn painted(mut mesh: Mesh, material: Option<&String>) -> Mesh {
    mesh.faces.iter_mut().for_each(|face| face.material_id = material.cloned());
    mesh
}
