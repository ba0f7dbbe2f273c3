//! The options of units and scenes, and the rendering options.

use sketchrig_model::RenderingOptions;

use super::Result;
use super::archive::Reader;
use super::bytes::Bytes;
use super::classes::Class;
use crate::stored::options::{set_option, set_section_display};

impl Reader<'_> {
    pub fn options(&mut self) -> Result<()> {
        self.bytes.take(4)?;
        for _ in 0..self.bytes.count(8)? {
            let provider = self.bytes.string()?;
            let entries = self.entries()?;
            let has = |key| entries.iter().any(|(name, _)| name == key);
            let (has_units, has_precisions) = (has("AreaUnit"), has("AreaPrecision"));
            for (key, value) in entries {
                let is_known = set_option(&mut self.assembly.settings, &provider, &key, &value);
                self.note("options other than those of units and scenes", (!is_known).into());
            }
            // Until areas and volumes had options of their own, they went by those of lengths.
            let units = &mut self.assembly.settings.units_options;
            if provider == "UnitsOptions" && !has_units {
                [units.area_unit, units.volume_unit] = [units.length_unit; 2];
            }
            if provider == "UnitsOptions" && !has_precisions {
                [units.area_precision, units.volume_precision] = [units.length_precision; 2];
            }
        }
        Ok(())
    }

    pub fn rendering_options(&mut self) -> Result<RenderingOptions> {
        let (schema, mut options) = (self.schemas.of(Class::RenderingOptions), Default::default());
        edges_and_faces(&mut self.bytes, schema, &mut options)?;
        surroundings(&mut self.bytes, &mut options)?;
        sections_and_later(&mut self.bytes, schema, &mut options)?;
        Ok(options)
    }
}

fn edges_and_faces(bytes: &mut Bytes, schema: u32, it: &mut RenderingOptions) -> Result<()> {
    it.render_mode = bytes.i32()?;
    (it.model_transparency, it.material_transparency) = (bytes.flag()?, bytes.flag()?);
    it.jitter_edges = bytes.flag()?;
    let _shows_dashes = schema >= 38 && bytes.flag()?;
    it.edge_display_mode = bytes.i32()?;
    (it.background_color, it.foreground_color) = (bytes.array()?, bytes.array()?);
    (it.highlight_color, it.construction_color) = (bytes.array()?, bytes.array()?);
    bytes.take(1)?;
    (it.display_instance_axes, it.display_color_by_layer) = (bytes.flag()?, bytes.flag()?);
    (it.texture, it.edge_color_mode) = (bytes.flag()?, bytes.i32()?);
    (it.extend_lines, it.line_extension) = (bytes.flag()?, bytes.i32()?);
    (it.draw_silhouettes, it.silhouette_width) = (bytes.flag()?, bytes.i32()?);
    (it.draw_depth_que, it.depth_que_width) = (bytes.flag()?, bytes.i32()?);
    (it.draw_line_ends, it.line_end_width) = (bytes.flag()?, bytes.i32()?);
    (it.draw_profiles_only, it.draw_hidden_geometry) = (bytes.flag()?, bytes.flag()?);
    it.draw_hidden_objects = if schema >= 39 { bytes.flag()? } else { it.draw_hidden_geometry };
    it.draw_hidden = it.draw_hidden_geometry || it.draw_hidden_objects;
    let _face_color_mode = bytes.u32()?;
    (it.face_front_color, it.face_back_color) = (bytes.array()?, bytes.array()?);
    Ok(())
}

fn surroundings(bytes: &mut Bytes, it: &mut RenderingOptions) -> Result<()> {
    [it.inactive_fade, it.instance_fade] = bytes.numbers()?;
    (it.inactive_hidden, it.instance_hidden) = (bytes.flag()?, bytes.flag()?);
    (it.display_fog, it.fog_color) = (bytes.flag()?, bytes.array()?);
    it.fog_use_bk_color = bytes.flag()?;
    [it.fog_start_dist, it.fog_end_dist] =
        [bytes.length()?, bytes.length()?].map(|distance| (distance >= 0.0).then_some(distance));
    let _fog_hint = bytes.u32()?;
    (it.edge_type, it.display_sketch_axes) = (bytes.i32()?, bytes.flag()?);
    (it.display_text, it.display_dims) = (bytes.flag()?, bytes.flag()?);
    it.hide_construction_geometry = bytes.flag()?;
    (it.sky_color, it.horizon_color) = (bytes.array()?, bytes.array()?);
    (it.ground_color, it.draw_horizon) = (bytes.array()?, bytes.flag()?);
    (it.draw_ground, it.draw_underground) = (bytes.flag()?, bytes.flag()?);
    it.ground_transparency = bytes.i32()?;
    Ok(())
}

fn sections_and_later(bytes: &mut Bytes, schema: u32, it: &mut RenderingOptions) -> Result<()> {
    (it.section_active_color, it.section_inactive_color) = (bytes.array()?, bytes.array()?);
    (it.section_default_cut_color, it.section_cut_width) = (bytes.array()?, bytes.i32()?);
    set_section_display(it, bytes.i32()?);
    it.section_cut_filled = false;
    if schema >= 37 {
        (it.section_default_fill_color, it.section_cut_filled) = (bytes.array()?, bytes.flag()?);
    }
    it.transparency_sort = bytes.i32()?;
    let _soft_edges = bytes.take(1 + 8 + 1)?;
    let _uses_mipmaps = schema == 33 && bytes.flag()?;
    (it.locked_color, it.display_watermarks) = (bytes.array()?, bytes.flag()?);
    if schema >= 35 {
        let _xray_opacity = bytes.f64()?;
    }
    if schema >= 36 {
        it.draw_back_edges = bytes.flag()?;
        let _matched_photos = bytes.take(2 * (1 + 8))?;
    }
    Ok(())
}
