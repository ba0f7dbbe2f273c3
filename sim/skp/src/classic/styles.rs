//! Styles and their watermarks.

use sketchrig_model::{Id, Kind, RenderingOptions, Style};

use super::Result;
use super::archive::Reader;
use super::classes::Class;
use super::options::set_section_display;

const SKETCHY_EDGES: u32 = 1013;
const WATERMARKS: u32 = 5001;

impl Reader<'_> {
    pub fn style_list(&mut self) -> Result<()> {
        self.model_part("Sketchup::Styles")?;
        self.links.listed_styles = self.list_of(Class::SkpStyle)?;
        if !self.links.listed_styles.is_empty() {
            self.assembly.settings.selected_style = self.optional(Class::SkpStyle)?;
            let _working_copy = self.object()?;
            let _is_changed = self.bytes.flag()?;
        }
        self.skip_attached()?;
        let _watermarks = self.list()?;
        Ok(())
    }

    pub fn style(&mut self, id: Id) -> Result<()> {
        let attached = self.attached()?;
        let bytes = &mut self.bytes;
        let (_guid, _path, schema) = (bytes.take(16)?, bytes.string_bytes()?, bytes.u32()?);
        let mut style = Box::new(Style {
            name: bytes.string()?,
            description: bytes.string()?,
            // A style leaves some options, such as fog, as they are.
            rendering: self.assembly.settings.rendering.clone(),
        });
        for _ in 0..self.bytes.count(4)? {
            match self.bytes.u32()? {
                SKETCHY_EDGES => self.sketchy_edges()?,
                WATERMARKS if schema > 2 => drop(self.list()?),
                WATERMARKS => {}
                key => set_option(&mut style.rendering, key, self.style_value()?),
            }
        }
        self.put(id, attached, Kind::Style(style));
        Ok(())
    }

    /// Zero for the types that no option in the model has.
    fn style_value(&mut self) -> Result<i32> {
        let bytes = &mut self.bytes;
        let (_schema, kind) = (bytes.u32()?, bytes.u32()?);
        let length = match kind {
            1 | 2 => return bytes.u8().map(i32::from),
            3 => return bytes.u16().map(i32::from),
            4 | 5 | 14 => return bytes.i32(),
            0 => 0,
            6 => 4,
            7 => 8,
            9..=11 => 3 * 8,
            12 => 16 * 8,
            _ => return Err(bytes.damaged(&format!("a style has the unknown type {kind}"))),
        };
        bytes.take(length).map(|_| 0)
    }

    fn sketchy_edges(&mut self) -> Result<()> {
        let sizes = if self.bytes.u32()? < 2 { 2 * 4 } else { 2 * 8 };
        self.bytes.take(sizes + 4 + 1 + 4 + 4)?;
        let _stroke_lengths = self.bytes.counted(4)?;
        for _ in 0..self.bytes.count(2)? {
            self.skip_picture("strokes of sketchy edges")?;
        }
        Ok(())
    }

    pub fn watermark(&mut self) -> Result<()> {
        self.skip_attached()?;
        self.bytes.take(1)?;
        let _name = self.bytes.string_bytes()?;
        let _placement = self.bytes.take(4 + 4 + 5 + 2 * 8)?;
        let _path = self.bytes.string_bytes()?;
        self.skip_picture("watermarks")
    }
}

fn set_option(it: &mut RenderingOptions, key: u32, number: i32) {
    let (flag, color) = (number != 0, number.to_le_bytes());
    match key {
        1000 => it.edge_display_mode = number,
        1001 => it.edge_type = number,
        1002 => it.edge_color_mode = number,
        1004 => it.extend_lines = flag,
        1005 => it.line_extension = number,
        1006 => it.draw_silhouettes = flag,
        1007 => it.silhouette_width = number,
        1008 => it.draw_depth_que = flag,
        1009 => it.depth_que_width = number,
        1010 => it.draw_line_ends = flag,
        1011 => it.line_end_width = number,
        1012 => it.jitter_edges = flag,
        1014 => it.foreground_color = color,
        1015 => it.draw_back_edges = flag,
        2001 => it.render_mode = number,
        2002 => it.face_front_color = color,
        2003 => it.face_back_color = color,
        2004 => it.model_transparency = flag,
        2005 => it.material_transparency = flag,
        2006 => it.transparency_sort = number,
        2007 => it.texture = flag,
        4000 => it.background_color = color,
        4001 => it.sky_color = color,
        4002 => it.draw_horizon = flag,
        4003 => it.ground_color = color,
        4004 => it.draw_ground = flag,
        4005 => it.ground_transparency = number,
        4006 => it.draw_underground = flag,
        5000 => it.display_watermarks = flag,
        7000 => it.highlight_color = color,
        7001 => it.locked_color = color,
        7002 => it.construction_color = color,
        7003 => it.section_active_color = color,
        7004 => it.section_inactive_color = color,
        7005 => it.section_default_cut_color = color,
        7008 => it.display_sketch_axes = flag,
        7010 => [it.draw_hidden, it.draw_hidden_geometry, it.draw_hidden_objects] = [flag; 3],
        7011 => it.display_color_by_layer = flag,
        7012 => it.hide_construction_geometry = flag,
        7013 => set_section_display(it, number),
        7014 => it.section_cut_width = number,
        7015 => it.section_cut_filled = flag,
        7016 => it.section_default_fill_color = color,
        7017 => it.draw_hidden_geometry = flag,
        7018 => it.draw_hidden_objects = flag,
        _ => {}
    }
}
