//! Options that a file has by name, and those that a style has by number.

use sketchrig_model::{Attribute, Data, Field, MM_PER_INCH, Meaning, RenderingOptions, Settings};

/// Their names in a file, and those of their keys, are the model's in camel case.
pub const PROVIDERS: [&str; 3] = ["page_options", "units_options", "slideshow_options"];

/// For hidden geometry and objects together, unless a style has them apart as well.
pub const DRAW_HIDDEN_ITEM: u32 = 7010;
pub const SECTION_DISPLAY_ITEM: u32 = 7013;
/// The other items of a style, and their fields.
pub const STYLE_ITEMS: [(u32, &str); 47] = [
    (1000, "edge_display_mode"),
    (1001, "edge_type"),
    (1002, "edge_color_mode"),
    (1004, "extend_lines"),
    (1005, "line_extension"),
    (1006, "draw_silhouettes"),
    (1007, "silhouette_width"),
    (1008, "draw_depth_que"),
    (1009, "depth_que_width"),
    (1010, "draw_line_ends"),
    (1011, "line_end_width"),
    (1012, "jitter_edges"),
    (1014, "foreground_color"),
    (1015, "draw_back_edges"),
    (2001, "render_mode"),
    (2002, "face_front_color"),
    (2003, "face_back_color"),
    (2004, "model_transparency"),
    (2005, "material_transparency"),
    (2006, "transparency_sort"),
    (2007, "texture"),
    (4000, "background_color"),
    (4001, "sky_color"),
    (4002, "draw_horizon"),
    (4003, "ground_color"),
    (4004, "draw_ground"),
    (4005, "ground_transparency"),
    (4006, "draw_underground"),
    (4007, "horizon_color"),
    (5000, "display_watermarks"),
    (7000, "highlight_color"),
    (7001, "locked_color"),
    (7002, "construction_color"),
    (7003, "section_active_color"),
    (7004, "section_inactive_color"),
    (7005, "section_default_cut_color"),
    (7008, "display_sketch_axes"),
    (7011, "display_color_by_layer"),
    (7012, "hide_construction_geometry"),
    (7014, "section_cut_width"),
    (7015, "section_cut_filled"),
    (7016, "section_default_fill_color"),
    (7017, "draw_hidden_geometry"),
    (7018, "draw_hidden_objects"),
    (8100, "ambient_occlusion"),
    (8102, "ambient_occlusion_distance"),
    (8103, "ambient_occlusion_intensity"),
];

/// False if the model has no such option, or the value is no number.
pub fn set_option(settings: &mut Settings, provider: &str, key: &str, value: &Attribute) -> bool {
    let number = match *value {
        Attribute::Boolean(flag) => flag.into(),
        Attribute::Integer(number) => number as f64,
        Attribute::Float(number) => number,
        Attribute::Length(length) => length / MM_PER_INCH,
        _ => return false,
    };
    let [provider, key] = [provider, key].map(snake_case);
    let path = [provider.as_str(), key.as_str()];
    let is_known = PROVIDERS.contains(&path[0])
        && number.is_finite()
        && settings.field(Meaning::Plain, &path).is_ok();
    if is_known {
        set_number(settings, &path, number);
    }
    is_known
}

/// It passes over the items that the model has no field for.
pub fn set_style_items(options: &mut RenderingOptions, items: &[(u32, f64)]) {
    if let Some((_, number)) = items.iter().find(|it| it.0 == DRAW_HIDDEN_ITEM) {
        [options.draw_hidden_geometry, options.draw_hidden_objects] = [*number != 0.0; 2];
    }
    for &(id, number) in items {
        match STYLE_ITEMS.iter().find(|it| it.0 == id) {
            Some((_, name)) => set_number(options, &[name], number),
            None if id == SECTION_DISPLAY_ITEM => set_section_display(options, number as i32),
            None => {}
        }
    }
    options.draw_hidden = options.draw_hidden_geometry || options.draw_hidden_objects;
}

/// A fog distance that is left to SketchUp.
pub const AUTOMATIC: f64 = -1.0;

pub fn field(options: &impl Field, name: &str) -> Data {
    options.field(Meaning::Plain, &[name]).expect("the tables name fields")
}

/// Sets an option from a number as it is stored. One that does not fit leaves it as it is.
pub fn set_number(options: &mut impl Field, path: &[&str], number: f64) {
    let data = match options.field(Meaning::Plain, path).expect("the tables name fields") {
        Data::Boolean(_) => Data::Boolean(number != 0.0),
        Data::Integer(_) => Data::Integer(number as i64),
        Data::Color(_) => Data::Color((number as i64 as u32).to_le_bytes()),
        Data::Nil if number == AUTOMATIC => Data::Nil,
        Data::Length(_) | Data::Nil => Data::Length(number * MM_PER_INCH),
        _ => Data::Float(number),
    };
    _ = options.set_field(path, data);
}

pub fn section_display(options: &RenderingOptions) -> i32 {
    i32::from(options.display_section_planes) | i32::from(options.display_section_cuts) << 1
}

pub fn set_section_display(options: &mut RenderingOptions, bits: i32) {
    (options.display_section_planes, options.display_section_cuts) = (bits & 1 != 0, bits & 2 != 0);
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

pub fn camel_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}
