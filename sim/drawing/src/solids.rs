//! The solid tools, on groups and component instances.

use nalgebra::Matrix4;
use sketchrig_geometry::{Shell, agree, flip, shells, transformed, volume};
use sketchrig_model::{Finishes, Id, Model};
use sketchrig_solids::boolean;
use sketchrig_types::{BooleanKind, Bounds, Mesh};

/// Curved surfaces come back from a solid tool as facets; those that meet more gently are smoothed.
const SMOOTH_DEGREES: f64 = 20.0;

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

/// Replaces the operands by new groups. `None`, with nothing changed, unless they are two solids
/// side by side in one definition.
pub fn apply_solid_tool(
    model: &mut Model,
    tool: SolidTool,
    receiver: Id,
    argument: Id,
) -> Option<Vec<Id>> {
    let parent = model[receiver].parent.filter(|it| model[argument].parent == Some(*it))?;
    let mut finishes = Finishes::default();
    let [a, b] = [receiver, argument].map(|id| placed_solid(model, id, &mut finishes));
    let (a, b) = (a?, b.filter(|_| receiver != argument)?);
    let combine = |kind, target: &Mesh, tool: &Mesh| boolean(kind, target, tool).ok();
    let overlap = || Some(("Intersection", combine(BooleanKind::Intersection, &a, &b)?));
    let minus =
        |target, tool| Some(("Difference", combine(BooleanKind::Difference, target, tool)?));
    let results = match tool {
        SolidTool::Union => vec![("Union", combine(BooleanKind::Union, &a, &b)?)],
        SolidTool::OuterShell => vec![("OuterShell", filled(combine(BooleanKind::Union, &a, &b)?))],
        SolidTool::Intersect => vec![overlap()?],
        SolidTool::Subtract | SolidTool::Trim => vec![minus(&b, &a)?],
        SolidTool::Split => vec![overlap()?, minus(&a, &b)?, minus(&b, &a)?],
    };
    let is_smooth = |id: Id| model.edges(model.definition_of(id)).any(|edge| model.edge(edge).soft);
    let is_smooth = is_smooth(receiver) || is_smooth(argument);
    let add = |(name, mesh): (&str, Mesh)| {
        let group = model.add_group(parent);
        model.edit_instance(group, |group| group.name = name.to_owned());
        let inside = model.definition_of(group);
        model.add_mesh_with_finishes(inside, &mesh, &finishes);
        if is_smooth {
            model.soften(inside, SMOOTH_DEGREES);
        }
        group
    };
    let groups = results.into_iter().map(add).collect();
    model.erase(argument);
    if tool != SolidTool::Trim {
        model.erase(receiver);
    }
    Some(groups)
}

/// In the instance's parent's scale, whichever way its faces point. `None` if it is no solid.
pub fn solid_volume(model: &Model, instance: Id) -> Option<f64> {
    let definition = model.definition_of(instance);
    let mesh = || transformed(&model.mesh(definition), &model.instance(instance).transform);
    model.is_solid(definition).then(|| volume(&facing_out(mesh())))
}

fn placed_solid(model: &Model, instance: Id, finishes: &mut Finishes) -> Option<Mesh> {
    let definition = model.definition_of(instance);
    let matrix: &Matrix4<f64> = &model.instance(instance).transform;
    model
        .is_solid(definition)
        .then(|| facing_out(model.mesh_with_finishes(definition, matrix, None, finishes)))
}

/// SketchUp's solids may have reversed faces. A shell is a cavity if it is within another's box
/// and was turned against it.
fn facing_out(mut mesh: Mesh) -> Mesh {
    agree(&mut mesh);
    let shells = shells(&mesh);
    let corners = |shell: &Shell| {
        let indices = shell.faces.iter().flat_map(|face| &mesh.faces[*face].outer);
        Bounds::around(indices.map(|index| mesh.vertices[*index as usize]))
    };
    let boxes: Vec<Option<Bounds>> = shells.iter().map(corners).collect();
    for (shell, own) in shells.iter().zip(&boxes) {
        let is_cavity = shells.iter().zip(&boxes).any(|(other, around)| {
            other.volume * shell.volume < 0.0
                && other.volume.abs() > shell.volume.abs()
                && sketchrig_model::union(*own, *around) == *around
        });
        if is_cavity != (shell.volume < 0.0) {
            shell.faces.iter().for_each(|face| flip(&mut mesh.faces[*face]));
        }
    }
    mesh
}

fn filled(mut mesh: Mesh) -> Mesh {
    let outer = shells(&mesh).into_iter().filter(|shell| shell.volume > 0.0);
    mesh.faces = outer.flat_map(|shell| shell.faces).map(|face| mesh.faces[face].clone()).collect();
    sketchrig_geometry::weld(&mesh)
}
