//! Operations on the view and on files.

use std::path::Path;

use sketchrig_geometry::Vector;
use sketchrig_model::Model;
use sketchrig_protocol::{
    Camera, Capture, CaptureRequest, Export, RpcError, Save, SetCamera, TOLERANCE_MM, ViewPreset,
    WrittenFile, code,
};

use super::validate;

pub fn set_camera(model: &mut Model, request: &SetCamera) -> Result<Camera, RpcError> {
    model.camera = camera(model, request.view_preset, request.camera)?;
    Ok(model.camera)
}

pub fn capture(_model: &Model, _request: &CaptureRequest) -> Result<Capture, RpcError> {
    Err(RpcError::new(code::NOT_FOUND, "this simulator cannot draw pictures"))
}

pub fn export(_model: &Model, _request: &Export) -> Result<WrittenFile, RpcError> {
    Err(RpcError::new(code::NOT_FOUND, "this simulator cannot export"))
}

pub fn save(model: &mut Model, request: &Save) -> Result<WrittenFile, RpcError> {
    validate::name("output_path", Some(&request.output_path))?;
    let path = Path::new(&request.output_path);
    Model::check_save_path(path).map_err(|error| RpcError::invalid("output_path", error))?;
    model.save(path).map_err(RpcError::failed)?;
    model.path.clone_from(&request.output_path);
    Ok(WrittenFile { path: request.output_path.clone(), format: "json".to_owned() })
}

fn camera(
    model: &Model,
    preset: Option<ViewPreset>,
    given: Option<Camera>,
) -> Result<Camera, RpcError> {
    match (preset, given) {
        (Some(_), Some(_)) => {
            Err(RpcError::invalid("camera", "give this or view_preset, not both"))
        }
        (None, Some(camera)) => check_camera(&camera).map(|()| camera),
        (None | Some(ViewPreset::Current), None) => Ok(model.camera),
        (Some(_), None) => {
            Err(RpcError::new(code::NOT_FOUND, "this simulator has no view presets"))
        }
    }
}

fn check_camera(camera: &Camera) -> Result<(), RpcError> {
    let eye = Vector::from(validate::point("camera.eye", camera.eye)?);
    let sight = Vector::from(validate::point("camera.target", camera.target)?) - eye;
    let up = Vector::from(validate::point("camera.up", camera.up)?);
    if sight.norm() <= TOLERANCE_MM {
        let problem = format_args!("is {} mm from the eye, so there is no direction", sight.norm());
        return Err(RpcError::invalid("camera.target", problem));
    }
    if sight.normalize().cross(&up).norm() <= 1e-6 * up.norm() {
        return Err(RpcError::invalid("camera.up", "must not be zero or follow the line of sight"));
    }
    validate::within("camera.fov", camera.fov, 1.0, 120.0)?;
    validate::size("camera.height", camera.height).map(drop)
}
