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
            Some(self.add_material(Material { name, color: [red, green, blue], alpha }))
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
        let folder_of = |tag: &&Layer| tag.folder.map(|id| self.folder(id));
        let mut switches = std::iter::successors(Some(self.layer_of(entity)), folder_of);
        !entity.hidden && switches.all(|tag| tag.visible)
    }

    /// What it holds moves up a level.
    pub(crate) fn erase_folder(&mut self, folder: Id) {
        let above = self.folder(folder).folder;
        for id in [Registry::Layers, Registry::Folders].map(|it| self.registered(it)).concat() {
            let tag = self[id].as_layer().or(self[id].as_folder());
            if tag.is_some_and(|tag| tag.folder == Some(folder)) {
                self.edit(id, |entity| {
                    if let Kind::Layer(tag) | Kind::Folder(tag) = &mut entity.kind {
                        tag.folder = above;
                    }
                });
            }
        }
        self.remove(folder);
    }

    /// Nothing links back from a material or a tag, so this looks at the whole model.
    pub(crate) fn erase_resource(&mut self, resource: Id) {
        let uses = |entity: &Entity| {
            let back = entity.as_face().and_then(|face| face.back_material);
            [entity.layer, entity.material, back].contains(&Some(resource))
        };
        let users: Vec<Id> = self.entities().filter(|(_, it)| uses(it)).map(|(id, _)| id).collect();
        let release = |slot: &mut Option<Id>| slot.take_if(|id| *id == resource);
        for user in users {
            self.edit(user, |entity| {
                release(&mut entity.layer);
                release(&mut entity.material);
                if let Kind::Face(face) = &mut entity.kind {
                    release(&mut face.back_material);
                }
            });
        }
        self.remove(resource);
    }
}
