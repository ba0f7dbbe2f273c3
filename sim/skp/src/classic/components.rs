//! Definitions, what they hold, and their instances.

use sketchrig_model::{
    Behavior, Definition, DefinitionKind, Guid, Id, Instance, Kind, Source, View,
};

use super::Result;
use super::archive::Reader;
use super::classes::Class;
use crate::stored::geometry::{transform_of, unset_view};

impl Reader<'_> {
    /// The lists that the model and each definition have. Returns the active section plane.
    pub fn contents(&mut self, owner: Id) -> Result<Option<Id>> {
        self.material_list(owner)?;
        self.tag_list(owner)?;
        let definitions = self.list_of(Class::ComponentDefinition)?;
        if owner == Id::ROOT {
            self.links.listed_definitions = definitions;
        }
        let members = self.list()?;
        self.links.members.push((owner, members));
        let _relationships = self.list()?;
        self.optional(Class::SectionPlane)
    }

    pub fn definition(&mut self, id: Id) -> Result<()> {
        let drawn = self.drawn()?;
        let active_section_plane = self.contents(id)?;
        self.guid(id)?;
        let mut definition = self.definition_fields()?;
        definition.active_section_plane = active_section_plane;
        self.put_drawn(id, drawn, Kind::Definition(definition));
        Ok(())
    }

    // Out of line, or every level of nesting would have room for these on the stack.
    #[inline(never)]
    fn definition_fields(&mut self) -> Result<Box<Definition>> {
        let bytes = &mut self.bytes;
        let (name, description, path) = (bytes.string()?, bytes.string()?, bytes.string()?);
        let (_saved_at, _is_modified) = (bytes.u32()?, bytes.flag()?);
        // SketchUp too has left it out since 2020.
        let has_insertion_point = bytes.point()? != [0.0; 3];
        self.note("insertion points of components", has_insertion_point.into());
        Ok(Box::new(Definition {
            name,
            description,
            source: (!path.is_empty()).then(|| Box::new(Source { path, ..Source::default() })),
            behavior: self.behavior()?,
            kind: match self.bytes.u32()? {
                1 => DefinitionKind::Group,
                2 => DefinitionKind::Image,
                _ => DefinitionKind::Component,
            },
            thumbnail_view: self.thumbnail_view()?,
            ..Definition::default()
        }))
    }

    fn thumbnail_view(&mut self) -> Result<Option<Box<View>>> {
        if !self.owned(Class::Thumbnail)? {
            return Ok(None);
        }
        self.skip_attached()?;
        let view = self.view()?;
        self.skip_picture("thumbnails of definitions")?;
        Ok(view.filter(|it| *it != unset_view()).map(Box::new))
    }

    pub fn behavior(&mut self) -> Result<Behavior> {
        self.skip_attached()?;
        let has_scale_mask = self.schemas.of(Class::ComponentBehavior) >= 5;
        let bytes = &mut self.bytes;
        let (is2d, cuts_opening, snapto) = (bytes.flag()?, bytes.flag()?, bytes.i32()?);
        let facing = bytes.u8()?;
        Ok(Behavior {
            is2d,
            snapto,
            cuts_opening,
            always_face_camera: facing & 1 != 0,
            shadows_face_sun: facing & 2 != 0,
            no_scale_mask: if has_scale_mask { bytes.i32()? } else { 0 },
        })
    }

    pub fn instance(&mut self, id: Id) -> Result<()> {
        let (drawn, definition) = (self.drawn()?, self.required(Class::ComponentDefinition)?);
        let instance = self.instance_fields(definition, drawn.locked)?;
        if self.schemas.of(Class::ComponentInstance) >= 5 {
            self.guid(id)?;
        }
        self.put_drawn(id, drawn, Kind::Instance(instance));
        Ok(())
    }

    #[inline(never)]
    fn instance_fields(&mut self, definition: Id, locked: bool) -> Result<Box<Instance>> {
        let transform = transform_of(self.bytes.numbers()?);
        let transform = transform
            .ok_or_else(|| self.bytes.damaged("an instance is infinitely far or large"))?;
        let name = self.bytes.string()?;
        Ok(Box::new(Instance { definition, transform, name, locked, glued_to: None }))
    }

    #[inline(never)]
    fn guid(&mut self, id: Id) -> Result<()> {
        self.links.guids.push((id, Guid::from_stored(self.bytes.array()?)));
        Ok(())
    }

    pub fn relationship(&mut self) -> Result<()> {
        self.skip_attached()?;
        let (host, glued) = (self.any_entity()?, self.any_entity()?);
        self.links.glue.extend(host.zip(glued));
        Ok(())
    }
}
