//! Tags, their folders and their dashes.

use sketchrig_model::{Folder, Id, Kind, Layer};

use super::Result;
use super::archive::{Object, Pointer, Reader};
use super::classes::Class;

impl Reader<'_> {
    /// A definition has a list too, with copies of the model's tags.
    pub fn tag_list(&mut self, owner: Id) -> Result<()> {
        let is_model = owner == Id::ROOT;
        if is_model {
            self.model_part("Sketchup::Layers")?
        } else {
            self.skip_attached()?
        }
        let count = self.bytes.count(2)?;
        for index in 0..count {
            match self.pointer()? {
                Pointer::New(Class::Layer) if index == 0 => self.default_tag_body()?,
                Pointer::New(class) => self.body(class)?,
                Pointer::Earlier(object) => object,
            };
        }
        let active = if count > 0 { self.optional(Class::Layer)? } else { None };
        if is_model {
            self.assembly.settings.active_layer = active.filter(|id| *id != Id::DEFAULT_LAYER);
        }
        match self.schemas.of(Class::LayerManager) {
            ..6 => Ok(()),
            6 => self.list().map(drop),
            _ => self.skip_attached().and_then(|()| self.folder_fields(None).map(drop)),
        }
    }

    pub fn tag(&mut self, is_default: bool) -> Result<Id> {
        let (attached, name, hidden) = (self.attached()?, self.bytes.string()?, self.bytes.flag()?);
        self.skip_attached()?;
        let color = self.material_fields()?.0.color;
        let page_behavior = self.bytes.i32()?;
        let line_style = self.tag_line_style()?;
        let known = match is_default && !self.tags_by_name.is_empty() {
            true => Some(Id::DEFAULT_LAYER),
            false => self.tags_by_name.get(&name).copied(),
        };
        if let Some(id) = known {
            return Ok(id);
        }
        let is_first = self.tags_by_name.is_empty();
        let id = if is_first { Id::DEFAULT_LAYER } else { self.assembly.reserve()? };
        self.tags_by_name.insert(name.clone(), id);
        let tag = Layer { name, color, visible: !hidden, folder: None, page_behavior, line_style };
        self.put(id, attached, Kind::Layer(Box::new(tag)));
        Ok(id)
    }

    fn tag_line_style(&mut self) -> Result<Option<String>> {
        if self.schemas.of(Class::Layer) < 3 {
            return Ok(None);
        }
        let Object::LineStyle(index) = self.object()? else { return Ok(None) };
        self.allow_repeat(self.line_styles[index as usize].len())?;
        Ok(Some(self.line_styles[index as usize].clone()))
    }

    pub fn folder(&mut self, id: Id) -> Result<()> {
        let (attached, folder) = (self.attached()?, self.folder_fields(Some(id))?);
        self.put(id, attached, Kind::Folder(Box::new(folder)));
        Ok(())
    }

    /// `None` is the top, which the file stores as a folder.
    fn folder_fields(&mut self, id: Option<Id>) -> Result<Folder> {
        let name = self.bytes.string()?;
        for _ in 0..self.bytes.count(2)? {
            if self.owned(Class::LayerGroup)?
                && let Object::Entity(_, inner) = self.body(Class::LayerGroup)?
                && let Some(Kind::Folder(inner)) = self.kind_mut(inner)
            {
                inner.folder = id;
            }
        }
        for tag in self.list()? {
            if let (Some(Kind::Layer(tag)), Some(_)) = (self.kind_mut(tag), id) {
                tag.folder = id;
            }
        }
        let schema = self.schemas.of(Class::LayerGroup);
        let visible = schema < 2 || self.bytes.flag()?;
        let _is_expanded = schema > 2 && self.bytes.flag()?;
        Ok(Folder { name, visible, ..Folder::default() })
    }

    /// The model knows dashes by name, as SketchUp lets nobody make new ones.
    pub fn line_style(&mut self) -> Result<Object> {
        let schema = self.schemas.of(Class::CustomLineStyle);
        self.skip_attached()?;
        if schema < 3 {
            self.skip_attached()?;
        }
        self.line_styles.push(self.bytes.string()?);
        if schema > 1 {
            self.bytes.string_bytes()?;
        }
        // Its pattern, widths and colour.
        self.bytes.take(match schema {
            ..2 => 2 + 8,
            2 | 3 => 3 * 8,
            _ => 2 * 8 + 4 + 1,
        })?;
        Ok(Object::LineStyle(self.line_styles.len() as u32 - 1))
    }
}
