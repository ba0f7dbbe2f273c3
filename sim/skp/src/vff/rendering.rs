//! Rendering and shadow options. Each is a record of its own, whose layout follows from the type of
//! the model's field.

use sketchrig_model::{Data, Field, Meaning, RenderingOptions, ShadowInfo};

use super::Result;
use super::attributes::seconds;
use super::reader::Reader;
use super::records::{Out, Payload, inches, mm};
use super::tag::*;
use super::writer::Writer;

/// An option's tag, its id in a style's XML or 0, and its field.
pub type Row = (Tag, u16, &'static str);

pub const RENDERING_OPTIONS: [Row; 60] = [
    (0x733D, 2001, "render_mode"),
    (0x733E, 2004, "model_transparency"),
    (0x733F, 2005, "material_transparency"),
    (0x7340, 2007, "texture"),
    (0x7341, 1000, "edge_display_mode"),
    (0x7342, 1001, "edge_type"),
    (0x7343, 7008, "display_sketch_axes"),
    (0x7344, 0, "display_text"),
    (0x7345, 0, "display_dims"),
    (0x7346, 7012, "hide_construction_geometry"),
    (0x7347, 7011, "display_color_by_layer"),
    (0x7348, 1002, "edge_color_mode"),
    (0x7349, 0, "display_instance_axes"),
    (0x7380, 7017, "draw_hidden_geometry"),
    (0x7381, 7018, "draw_hidden_objects"),
    (0x734B, 1012, "jitter_edges"),
    (0x734D, 1004, "extend_lines"),
    (0x734E, 1005, "line_extension"),
    (0x734F, 1006, "draw_silhouettes"),
    (0x7350, 1007, "silhouette_width"),
    (0x7351, 1008, "draw_depth_que"),
    (0x7352, 1009, "depth_que_width"),
    (0x7353, 1010, "draw_line_ends"),
    (0x7354, 1011, "line_end_width"),
    (0x7355, 0, "draw_profiles_only"),
    (0x7356, 1015, "draw_back_edges"),
    (0x7357, 4000, "background_color"),
    (0x7358, 1014, "foreground_color"),
    (0x7359, 7000, "highlight_color"),
    (0x735A, 7001, "locked_color"),
    (0x735B, 7002, "construction_color"),
    (0x735C, 2002, "face_front_color"),
    (0x735D, 2003, "face_back_color"),
    (0x735E, 5000, "display_watermarks"),
    (0x735F, 0, "display_fog"),
    (0x7360, 0, "fog_color"),
    (0x7361, 0, "fog_use_bk_color"),
    (0x7362, 0, "fog_start_dist"),
    (0x7363, 0, "fog_end_dist"),
    (0x7365, 4001, "sky_color"),
    (0x7366, 4007, "horizon_color"),
    (0x7367, 4003, "ground_color"),
    (0x7368, 4002, "draw_horizon"),
    (0x7369, 4004, "draw_ground"),
    (0x736A, 4006, "draw_underground"),
    (0x736B, 4005, "ground_transparency"),
    (0x736C, 0, "inactive_fade"),
    (0x736D, 0, "instance_fade"),
    (0x736E, 0, "inactive_hidden"),
    (0x736F, 0, "instance_hidden"),
    (0x7370, 7003, "section_active_color"),
    (0x7371, 7004, "section_inactive_color"),
    (0x7372, 7005, "section_default_cut_color"),
    (0x7373, 7016, "section_default_fill_color"),
    (0x7374, 7014, "section_cut_width"),
    (0x7376, 7015, "section_cut_filled"),
    (0x7377, 2006, "transparency_sort"),
    (0x7383, 8100, "ambient_occlusion"),
    (0x7385, 8102, "ambient_occlusion_distance"),
    (0x7386, 8103, "ambient_occlusion_intensity"),
];

const SHADOW_OPTIONS: [Row; 14] = [
    (0x6592, 0, "daylight_savings"),
    (0x6593, 0, "city"),
    (0x6594, 0, "country"),
    (0x6595, 0, "longitude"),
    (0x6596, 0, "latitude"),
    (0x6597, 0, "tz_offset"),
    (0x6599, 0, "display_shadows"),
    (0x659A, 0, "display_north"),
    (0x659B, 0, "display_on_all_faces"),
    (0x659C, 0, "display_on_ground_plane"),
    (0x659D, 0, "edges_cast_shadows"),
    (0x659E, 0, "light"),
    (0x659F, 0, "dark"),
    (0x65A0, 0, "use_sun_for_all_shading"),
];

/// What every file has, and the model has not.
const OTHER_RENDERING_OPTIONS: [(Tag, &[u8]); 10] = [
    (0x734C, &[1]),                     // Tags' dashes are shown.
    (0x7364, &[1, 0, 0, 0]),            // The kind of fog.
    (0x7378, &0.65f64.to_le_bytes()),   // The opacity of X-ray faces.
    (0x7379, &[1]),                     // Soft edges are on,
    (0x737A, &0.3491f64.to_le_bytes()), // up to this angle,
    (0x737B, &[1]),                     // and smooth ones too.
    (0x737C, &[1]),                     // A matched photo is shown behind,
    (0x737D, &1f64.to_le_bytes()),      // with this opacity,
    (0x737E, &[1]),                     // and in front,
    (0x737F, &0.8f64.to_le_bytes()),    // with this one.
];
/// A fog distance that is left to SketchUp.
const AUTOMATIC: f64 = -1.0;

pub fn field(options: &impl Field, name: &str) -> Data {
    options.field(Meaning::Plain, &[name]).expect("the tables name fields")
}

/// The newest numbers have 32 bits.
fn is_single(name: &str) -> bool {
    name.starts_with("ambient_occlusion")
}

/// Sets an option from a number as it is stored. One that does not fit leaves it as it is.
pub fn set_number(options: &mut impl Field, path: &[&str], number: f64) {
    let data = match options.field(Meaning::Plain, path).expect("the tables name fields") {
        Data::Boolean(_) => Data::Boolean(number != 0.0),
        Data::Integer(_) => Data::Integer(number as i64),
        Data::Color(_) => Data::Color((number as i64 as u32).to_le_bytes()),
        Data::Nil if number == AUTOMATIC => Data::Nil,
        Data::Length(_) | Data::Nil => Data::Length(mm(number)),
        _ => Data::Float(number),
    };
    _ = options.set_field(path, data);
}

pub fn section_display(options: &RenderingOptions) -> i32 {
    i32::from(options.display_section_planes) | i32::from(options.display_section_cuts) << 1
}

/// Sets the options that have no record of their own.
pub fn complete(options: &mut RenderingOptions, section_display: Option<i32>) {
    if let Some(bits) = section_display {
        (options.display_section_planes, options.display_section_cuts) =
            (bits & 1 != 0, bits & 2 != 0);
    }
    options.draw_hidden = options.draw_hidden_geometry || options.draw_hidden_objects;
}

/// Returns the other records.
fn read_options<const N: usize>(
    options: &mut impl Field,
    rows: &[Row; N],
    record: Payload,
) -> Result<Out> {
    let (found, rest) = record.split(rows.map(|row| row.0))?;
    for ((.., name), payload) in rows.iter().zip(found).filter(|it| it.1.is_present()) {
        let single = || payload.bytes().try_into().ok().map(|it| f32::from_le_bytes(it).into());
        match field(options, name) {
            Data::Text(_) => _ = options.set_field(&[name], Data::Text(payload.text())),
            Data::Float(_) | Data::Length(_) | Data::Nil => {
                payload
                    .number()
                    .or_else(single)
                    .into_iter()
                    .for_each(|it| set_number(options, &[name], it));
            }
            _ => set_number(options, &[name], payload.integer().into()),
        }
    }
    Ok(rest)
}

fn write_options(out: &mut Out, options: &impl Field, rows: &[Row]) {
    for &(tag, _, name) in rows {
        let mut number = |number: f64| match is_single(name) {
            true => out.bytes(tag, &(number as f32).to_le_bytes()),
            false => out.numbers(tag, &[number]),
        };
        match field(options, name) {
            Data::Float(float) => number(float),
            Data::Length(length) => number(inches(length)),
            Data::Boolean(flag) => out.flag(tag, flag),
            Data::Integer(integer) => out.integer(tag, integer as i32),
            Data::Color(rgba) => out.bytes(tag, &rgba),
            Data::Text(text) => out.text(tag, &text),
            _ => number(AUTOMATIC),
        }
    }
}

impl Reader<'_> {
    pub fn rendering(&mut self, owner: u64, block: Payload) -> Result<Option<RenderingOptions>> {
        let (record, mut options) = (self.only(block, RENDERING)?, RenderingOptions::default());
        let rest = read_options(&mut options, &RENDERING_OPTIONS, record)?;
        let ([sections], rest) = rest.payload().split([SECTION_DISPLAY])?;
        complete(&mut options, sections.0.map(|_| sections.integer()));
        self.carry(owner, RENDERING, &rest);
        Ok(record.0.map(|_| options))
    }

    pub fn shadows(&mut self, owner: u64, block: Payload) -> Result<Option<ShadowInfo>> {
        let (record, mut shadows) = (self.only(block, SHADOWS)?, ShadowInfo::default());
        let rest = read_options(&mut shadows, &SHADOW_OPTIONS, record)?;
        let ([time, north], rest) = rest.payload().split([SHADOWS_TIME, NORTH])?;
        shadows.shadow_time = seconds(time);
        shadows.north_angle =
            north.numbers().map_or(0.0, |[x, y, _]| x.atan2(y).to_degrees().rem_euclid(360.0));
        self.carry(owner, SHADOWS, &rest);
        Ok(record.0.map(|_| shadows))
    }
}

impl Writer<'_> {
    pub fn rendering(&self, out: &mut Out, owner: u64, options: &RenderingOptions) {
        out.nest(RENDERING, |out| {
            write_options(out, options, &RENDERING_OPTIONS);
            out.integer(SECTION_DISPLAY, section_display(options));
            out.append_or(self.rest_of(owner, RENDERING), &OTHER_RENDERING_OPTIONS);
        });
    }

    pub fn shadows(&self, out: &mut Out, owner: u64, shadows: &ShadowInfo) {
        out.nest(SHADOWS, |out| {
            self.time(out, SHADOWS_TIME, shadows.shadow_time);
            write_options(out, shadows, &SHADOW_OPTIONS);
            let (x, y) = shadows.north_angle.to_radians().sin_cos();
            out.numbers(NORTH, &[x, y, 0.0]);
            out.append(self.rest_of(owner, SHADOWS));
        });
    }
}
