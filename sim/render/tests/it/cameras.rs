use rstest::rstest;
use sketchrig_render::*;
use sketchrig_types::IMAGE_SIDE_MAX;
use sketchrig_types::ViewPreset::{self, *};
use sketchrig_types::{Bounds, Camera, Point};
use sketchrig_visible::VisibleModel;

/// Its diagonal is 700.
const BOUNDS: Bounds = Bounds { min: [-100.0, -150.0, -300.0], max: [100.0, 150.0, 300.0] };

#[rstest]
#[case(Front, [0.0, -1050.0, 0.0])]
#[case(Back, [0.0, 1050.0, 0.0])]
#[case(Left, [-1050.0, 0.0, 0.0])]
#[case(Right, [1050.0, 0.0, 0.0])]
#[case(Top, [0.0, 0.0, 1050.0])]
#[case(Bottom, [0.0, 0.0, -1050.0])]
fn presets_stand_one_and_a_half_diagonals_away(#[case] preset: ViewPreset, #[case] eye: Point) {
    let camera =
        preset_camera(preset, Some(BOUNDS), &Camera { perspective: false, ..Camera::default() });
    assert_eq!((camera.eye, camera.target, camera.height), (eye, [0.0; 3], 420.0));
    assert!(Viewport::new(&camera, 1, 1).is_ok());
}

#[rstest]
fn zooming_fills_the_picture_without_cropping(
    #[values(Front, Top, Iso)] preset: ViewPreset,
    #[values(true, false)] perspective: bool,
    #[values([800, 200], [200, 800])] size: [u32; 2],
) {
    let aimed = preset_camera(preset, None, &Camera { perspective, ..Camera::default() });
    let camera = zoom_extents(&aimed, Some(BOUNDS), f64::from(size[0]) / f64::from(size[1]));
    let viewport = Viewport::new(&camera, size[0], size[1]).unwrap();
    let off_center = |corner: Point| {
        let at = viewport.locate(corner).unwrap();
        [0, 1].map(|axis| (2.0 * at[axis] / f64::from(size[axis]) - 1.0).abs())
    };
    let farthest = BOUNDS.corners().into_iter().flat_map(off_center).fold(0.0, f64::max);
    assert!((0.85..0.9).contains(&farthest), "{farthest}");
}

#[rstest]
#[case(Camera { eye: [0.0; 3], ..Camera::default() }, "distinct")]
#[case(Camera { eye: [f64::NAN; 3], ..Camera::default() }, "finite")]
#[case(Camera { eye: [0.0, 0.0, 9.0], ..Camera::default() }, "across the line of sight")]
#[case(Camera { fov: 180.0, ..Camera::default() }, "fov")]
#[case(Camera { perspective: false, height: 0.0, ..Camera::default() }, "height")]
fn a_useless_camera_is_refused(#[case] camera: Camera, #[case] reason: &str) {
    let error = render(&VisibleModel::default(), &Settings::new(camera, 8, 8)).unwrap_err();
    assert!(error.to_string().contains(reason), "{error}");
}

#[rstest]
#[case(IMAGE_SIDE_MAX, 1, true)]
#[case(1, IMAGE_SIDE_MAX, true)]
#[case(IMAGE_SIDE_MAX + 1, 1, false)]
#[case(1, 0, false)]
fn the_size_is_bounded(#[case] width: u32, #[case] height: u32, #[case] is_allowed: bool) {
    let visible = crate::visible_of(&[(crate::block([0.0; 3], [900.0; 3]), crate::RED)]);
    let drawn = render(&visible, &Settings::new(Camera::default(), width, height));
    assert_eq!(drawn.err(), (!is_allowed).then_some(RenderError::Size(width, height)));
}

#[rstest]
fn extreme_views_still_give_a_picture(
    #[values(0.03, 1e9)] side: f64,
    #[values([0.0; 3], [0.01, 0.0, 0.03], [-1e9, 1e9, 1e9])] eye: Point,
    #[values((true, 1.0), (true, 120.0), (false, 0.03), (false, 1e9))] lens: (bool, f64),
) {
    let glass = (crate::block([-side; 3], [side, side, 0.0]), [0, 0, 255, 99]);
    let visible = crate::visible_of(&[(crate::block([0.0; 3], [side; 3]), crate::RED), glass]);
    let camera = Camera {
        eye,
        target: [0.0, 1.0, 0.0],
        perspective: lens.0,
        fov: lens.1,
        height: lens.1,
        ..Camera::default()
    };
    let settings = Settings { section_z: Some(side / 2.0), ..Settings::new(camera, 33, 17) };
    let drawn = render(&visible, &settings).unwrap();
    assert!(drawn.pixels.len() == 33 * 17 && drawn.pixels.iter().all(|pixel| pixel[3] == 255));
}
