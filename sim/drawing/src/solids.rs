//! The solid tools, on groups and component instances.

use nalgebra::Matrix4;
use sketchrig_geometry::{shells, transformed, volume};
use sketchrig_model::{Finishes, Id, Model};
use sketchrig_solids::boolean;
use sketchrig_types::{BooleanKind, Mesh};

use crate::outward::turn_outward;
use crate::{Canvas, PlainSolid, Tool, add_boolean_result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SolidTool {
    Union,
    Intersect,
    /// A union without its cavities.
    OuterShell,
    /// The argument minus the receiver.
    Subtract,
    /// As `Subtract`, but the receiver stays.
    Trim,
    /// The overlap, the receiver minus the argument, and the argument minus the receiver.
    Split,
}

impl Canvas<'_> {
    /// Replaces the operands by new groups. `None`, with nothing changed, unless they are two solids
    /// on this canvas. A result may take over the definition of an operand, and the entities in it
    /// that do not change, if `is_unseen` says that nobody can tell.
    pub fn apply_solid_tool(
        &mut self,
        tool: SolidTool,
        operands @ [receiver, argument]: [Id; 2],
        is_unseen: impl Fn(Id) -> bool,
    ) -> Option<Vec<Id>> {
        let is_here = |id: &Id| self.model[*id].parent == Some(self.definition);
        if receiver == argument || !operands.iter().all(is_here) {
            return None;
        }
        let parts = tool.parts(operands);
        let reworked = match parts[..] {
            [part] if tool != SolidTool::OuterShell => self.rework(part, is_unseen),
            _ => None,
        };
        let groups = reworked.map(|it| vec![it]).or_else(|| self.make_anew(tool, operands))?;
        for (group, part) in groups.iter().zip(parts) {
            self.model.edit_instance(*group, |group| group.name = part.name.to_owned());
        }
        self.model.erase(argument);
        if tool != SolidTool::Trim {
            self.model.erase(receiver);
        }
        Some(groups)
    }

    fn rework(&mut self, part: Part, is_unseen: impl Fn(Id) -> bool) -> Option<Id> {
        let Part { kind, operands: [target, tool], .. } = part;
        let inside = self.model.definition_of(target);
        if !is_unseen(inside) || !PlainSolid::may_stand_in(self.model, target, kind) {
            return None;
        }
        let finishes = &mut Finishes::default();
        let mesh = &outward_mesh(self.model, tool, finishes)?;
        let solid = self.index.take_solid(self.model, inside)?;
        let tool = Tool { instance: tool, mesh, finishes };
        if let Some(result) = solid.combine(self.model, kind, tool).ok()? {
            self.index.keep_solid(self.model, inside, result);
        }
        Some(self.model.add_instance(self.definition, inside, Matrix4::identity()))
    }

    fn make_anew(&mut self, tool: SolidTool, operands: [Id; 2]) -> Option<Vec<Id>> {
        let mut finishes = Finishes::default();
        let [one, other] = operands.map(|id| outward_mesh(self.model, id, &mut finishes));
        let meshes = [one?, other?];
        let work_out = |part: Part| {
            let [target, other] = part.operands.map(|id| &meshes[usize::from(id == operands[1])]);
            let mesh = boolean(part.kind, target, other).ok()?;
            Some(if tool == SolidTool::OuterShell { filled(mesh) } else { mesh })
        };
        let results = tool.parts(operands).into_iter().map(work_out).collect::<Option<Vec<_>>>()?;
        let add = |mesh| add_boolean_result(self.model, self.definition, mesh, &finishes, operands);
        Some(results.iter().map(add).collect())
    }
}

/// One of the groups that a tool makes.
#[derive(Clone, Copy)]
struct Part {
    name: &'static str,
    kind: BooleanKind,
    /// The target first.
    operands: [Id; 2],
}

impl SolidTool {
    fn parts(self, operands @ [receiver, argument]: [Id; 2]) -> Vec<Part> {
        let union = |name| Part { name, kind: BooleanKind::Union, operands };
        let overlap = Part { name: "Intersection", kind: BooleanKind::Intersection, operands };
        let minus = |operands| Part { name: "Difference", kind: BooleanKind::Difference, operands };
        match self {
            Self::Union => vec![union("Union")],
            Self::OuterShell => vec![union("OuterShell")],
            Self::Intersect => vec![overlap],
            Self::Subtract | Self::Trim => vec![minus([argument, receiver])],
            Self::Split => vec![overlap, minus(operands), minus([argument, receiver])],
        }
    }
}

/// In the instance's parent's coordinates. `None` if it is no solid.
fn outward_mesh(model: &Model, instance: Id, finishes: &mut Finishes) -> Option<Mesh> {
    let definition = Some(model.definition_of(instance)).filter(|it| model.is_solid(*it))?;
    let matrix = &model.instance(instance).transform;
    let mut mesh = model.mesh_with_finishes(definition, matrix, None, finishes);
    turn_outward(&mut mesh);
    Some(mesh)
}

/// In the instance's parent's scale, whichever way its faces point. `None` if it is no solid.
pub fn solid_volume(model: &Model, instance: Id) -> Option<f64> {
    let definition = model.definition_of(instance);
    model.is_solid(definition).then(|| {
        let mut mesh = transformed(&model.mesh(definition), &model.instance(instance).transform);
        turn_outward(&mut mesh);
        volume(&mesh)
    })
}

fn filled(mut mesh: Mesh) -> Mesh {
    let outer = shells(&mesh).into_iter().filter(|shell| shell.volume > 0.0);
    mesh.faces = outer.flat_map(|shell| shell.faces).map(|face| mesh.faces[face].clone()).collect();
    sketchrig_geometry::weld(&mesh)
}
