//! Materials and tags.

use crate::{Entity, Id, Kind, Layer, Material, Model, Registry};

/// The bridge protocol's colour names. They are not SketchUp's own.
const COLORS: [(&str, u32); 15] = [
    ("red", 0xFF0000),
    ("green", 0x00FF00),
    ("blue", 0x0000FF),
    ("yellow", 0xFFFF00),
    ("cyan", 0x00FFFF),
    ("turquoise", 0x00FFFF),
    ("magenta", 0xFF00FF),
    ("purple", 0xFF00FF),
    ("white", 0xFFFFFF),
    ("black", 0x000000),
    ("brown", 0x8B4513),
    ("wood", 0xB88648),
    ("orange", 0xFFA500),
    ("gray", 0x808080),
    ("grey", 0x808080),
];

/// RGBA of a colour name, `#rrggbb` or `#rrggbbaa`, in any case.
pub fn parse_color(text: &str) -> Option<[u8; 4]> {
    let opaque = |rgb: u32| rgb << 8 | 0xFF;
    let rgba = match text.strip_prefix('#') {
        Some(digits) if digits.starts_with('+') => return None,
        Some(digits) if digits.len() == 6 => opaque(u32::from_str_radix(digits, 16).ok()?),
        Some(digits) if digits.len() == 8 => u32::from_str_radix(digits, 16).ok()?,
        _ => opaque(COLORS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text))?.1),
    };
    Some(rgba.to_be_bytes())
}

impl Model {
    pub fn add_material(&mut self, material: Material) -> Id {
        self.add(Entity::new(None, Kind::Material(Box::new(material))))
    }

    /// The material of this name, else a new one if the name is a colour.
    pub fn material_for(&mut self, name: &str) -> Option<Id> {
        self.named(Registry::Materials, name).or_else(|| {
            let [red, green, blue, alpha] = parse_color(name)?;
            let (name, alpha) = (name.to_lowercase(), f64::from(alpha) / 255.0);
            Some(self.add_material(Material::new(name, [red, green, blue], alpha)))
        })
    }

    /// The tag of this name, created if it is missing.
    pub fn layer_for(&mut self, name: &str) -> Id {
        self.named(Registry::Layers, name)
            .unwrap_or_else(|| self.add(Entity::new(None, Kind::Layer(Box::new(Layer::new(name))))))
    }

    /// The tag that an entity is on.
    pub fn layer_of(&self, entity: &Entity) -> &Layer {
        self.layer(entity.layer.unwrap_or(Id::DEFAULT_LAYER))
    }

    /// Whether the entity itself is shown; a hidden parent is not considered.
    pub fn is_visible(&self, entity: &Entity) -> bool {
        let tag = self.layer_of(entity);
        let mut folders = std::iter::successors(tag.folder, |id| self.folder(*id).folder);
        !entity.hidden && tag.visible && folders.all(|id| self.folder(id).visible)
    }

    /// What it holds moves up a level.
    pub(crate) fn erase_folder(&mut self, folder: Id) {
        let above = self.folder(folder).folder;
        for inside in self.referrers(folder).to_vec() {
            if self[inside].as_scene().is_none() {
                self.edit(inside, |entity| {
                    entity.remap(|it| if it.id == folder { above } else { Some(it.id) })
                });
            }
        }
        self.remove(folder);
    }
}
