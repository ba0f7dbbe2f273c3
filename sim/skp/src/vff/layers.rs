//! Tags, their folders and their dashes.

use rustc_hash::FxHashMap;
use sketchrig_model::{Folder, Id, Kind, Layer, Material, Registry};

use super::reader::Reader;
use super::records::{Out, Payload};
use super::tag::*;
use super::writer::Writer;
use super::{DEPTH_MAX, Result, deeper};

/// The lengths of dashes, and of gaps, which are negative.
const LINE_STYLES_BUILT_IN: [(&str, &[i8]); 12] = [
    ("Solid Basic", &[16]),
    ("Short dash", &[6, -6]),
    ("Dash", &[12, -6]),
    ("Dot", &[1, -6]),
    ("Dash dot", &[12, -6, 1, -6]),
    ("Dash double-dot", &[12, -6, 1, -6, 1, -6]),
    ("Dash triple-dot", &[12, -6, 1, -6, 1, -6, 1, -6]),
    ("Double-dash dot", &[12, -6, 12, -6, 1, -6]),
    ("Double-dash double-dot", &[12, -6, 12, -6, 1, -6, 1, -6]),
    ("Double-dash triple-dot", &[12, -6, 12, -6, 1, -6, 1, -6, 1, -6]),
    ("Long-dash dash", &[36, -10, 12, -10]),
    ("Long-dash double-dash", &[36, -10, 12, -10, 12, -10]),
];
/// Each tag has a copy of its line style's name.
const LINE_STYLE_NAME_BYTES_MAX: usize = 255;

/// The id and the name of each.
fn line_styles(block: Payload<'_>) -> impl Iterator<Item = (u64, String)> + '_ {
    let list = block.find(&[LINE_STYLES, LINE_STYLE_LIST]).records().flatten();
    let all = list
        .map(|(_, it)| (it.find(&[ENTITY, ENTITY_ID]).id(), it.find(&[LINE_STYLE_NAME]).text()));
    all.filter(|it| it.1.len() <= LINE_STYLE_NAME_BYTES_MAX)
}

impl Reader<'_> {
    pub fn layers(&mut self, block: Payload, line_styles_block: Payload) -> Result<()> {
        let line_styles: FxHashMap<_, _> = line_styles(line_styles_block).collect();
        let record = self.only(block, LAYERS)?;
        let [list, active, tree] = self.pick(record, [LAYER_LIST, ACTIVE_LAYER, FOLDER_TREE])?;
        let mut first = Some(Id::DEFAULT_LAYER);
        self.each(list, LAYER, |reader, record| {
            let ([identity, name, is_hidden, material, page_behavior, line_style], rest) =
                record.split([
                    ENTITY,
                    LAYER_NAME,
                    LAYER_IS_HIDDEN,
                    LAYER_MATERIAL,
                    LAYER_PAGE_BEHAVIOR,
                    LAYER_LINE_STYLE,
                ])?;
            let identity = reader.identity(identity)?;
            reader.carry(identity.owner, LAYER, &rest);
            let material = reader.only(material, MATERIAL)?;
            let layer = Layer {
                name: name.text(),
                color: reader.material(material, Some(identity.owner))?.1.color,
                visible: !is_hidden.flag(),
                folder: None,
                page_behavior: page_behavior.integer(),
                line_style: line_styles.get(&line_style.id()).cloned(),
            };
            reader
                .put_resource(LAYER, first.take(), identity, Kind::Layer(Box::new(layer)))
                .map(drop)
        })?;
        self.assembly.settings.active_layer =
            self.resource(LAYER, active).filter(|id| *id != Id::DEFAULT_LAYER);
        // The outermost folder stands for the model.
        self.folders(tree.find(&[FOLDER, FOLDER_FOLDERS]), None, 0)
    }

    fn folders(&mut self, list: Payload, parent: Option<Id>, depth: usize) -> Result<()> {
        self.each(list, FOLDER, |reader, record| {
            let ([identity, name, is_hidden, folders, layers, starts_hidden], rest) = record
                .split([
                    ENTITY,
                    FOLDER_NAME,
                    FOLDER_IS_HIDDEN,
                    FOLDER_FOLDERS,
                    FOLDER_LAYERS,
                    FOLDER_HIDDEN_ON_NEW_SCENES,
                ])?;
            let identity = reader.identity(identity)?;
            reader.carry(identity.owner, FOLDER, &rest);
            let folder = Folder {
                name: name.text(),
                visible: !is_hidden.flag(),
                folder: parent,
                visible_on_new_pages: !starts_hidden.flag(),
            };
            let id = reader.put_resource(FOLDER, None, identity, Kind::Folder(Box::new(folder)))?;
            for number in layers.ids() {
                if let Some(member) = reader.resource_numbered(LAYER, number)
                    && let Kind::Layer(layer) = &mut reader.entity_mut(member).kind
                {
                    layer.folder = Some(id);
                }
            }
            reader.folders(folders, Some(id), deeper(depth, "tag folders")?)
        })
    }
}

impl Writer<'_> {
    /// Returns the id of each, by its name.
    pub fn line_styles(&self, out: &mut Out, carried: Payload) -> FxHashMap<String, u64> {
        let mut block = Out(carried.bytes().to_vec());
        if block.0.is_empty() {
            block.nest_all(&[LINE_STYLES, LINE_STYLE_LIST], |out| {
                for (name, lengths) in LINE_STYLES_BUILT_IN {
                    out.nest(LINE_STYLE, |out| {
                        out.nest(ENTITY, |out| out.id(ENTITY_ID, self.new_number()));
                        out.text(LINE_STYLE_NAME, name);
                        out.text(
                            LINE_STYLE_PATTERN,
                            &Vec::from_iter(lengths.iter().map(|it| format!("{it}.0"))).join(", "),
                        );
                        out.numbers(LINE_STYLE_WIDTH, &[1.0]);
                        out.numbers(LINE_STYLE_SCALE, &[1.0]);
                        out.bytes(LINE_STYLE_COLOR, &[0, 0, 0, u8::MAX]);
                        out.flag(LINE_STYLE_IS_MUTABLE, false);
                    });
                }
            });
        }
        out.bytes(LINE_STYLES_BLOCK, &block.0);
        line_styles(block.payload()).map(|(number, name)| (name, number)).collect()
    }

    pub fn layers(&self, out: &mut Out, line_styles: &FxHashMap<String, u64>) {
        let model = self.model;
        let mut members: FxHashMap<Option<Id>, Vec<Id>> = FxHashMap::default();
        for id in model.registered(Registry::Folders) {
            members.entry(model.folder(id).folder).or_default().push(id);
        }
        out.nest_all(&[LAYERS_BLOCK, LAYERS], |out| {
            out.nest(LAYER_LIST, |out| {
                for id in model.registered(Registry::Layers) {
                    out.nest(LAYER, |out| self.layer(out, id, line_styles));
                    members.entry(model.layer(id).folder).or_default().push(id);
                }
            });
            self.reference(
                out,
                ACTIVE_LAYER,
                model.live(model.settings.active_layer).or(Some(Id::DEFAULT_LAYER)),
            );
            out.nest(FOLDER_TREE, |out| self.folder(out, None, &members, 0));
        });
    }

    fn layer(&self, out: &mut Out, id: Id, line_styles: &FxHashMap<String, u64>) {
        let layer = self.model.layer(id);
        self.identity(out, id);
        out.text(LAYER_NAME, &layer.name);
        out.flag(LAYER_IS_HIDDEN, !layer.visible);
        let material = Material::new(format!("Layer_{}", layer.name), layer.color, 1.0);
        out.nest(LAYER_MATERIAL, |out| self.material(out, id, &material));
        out.integer(LAYER_PAGE_BEHAVIOR, layer.page_behavior);
        match layer.line_style.as_ref().map(|name| line_styles.get(name)) {
            Some(Some(number)) => out.id(LAYER_LINE_STYLE, *number),
            Some(None) => self.drop("dashes of tags that are not SketchUp's own"),
            None => {}
        }
        out.append(self.rest(id, LAYER));
    }

    /// `None` is the folder that stands for the model, which lists no tags.
    fn folder(
        &self,
        out: &mut Out,
        id: Option<Id>,
        members: &FxHashMap<Option<Id>, Vec<Id>>,
        depth: usize,
    ) {
        if depth > DEPTH_MAX {
            return self.drop("tag folders that are nested too deep");
        }
        let folder = id.map(|id| self.model.folder(id).clone()).unwrap_or_default();
        let inside = members.get(&id).into_iter().flatten();
        let (folders, layers): (Vec<Id>, Vec<Id>) =
            inside.partition(|it| self.model[**it].as_folder().is_some());
        out.nest(FOLDER, |out| {
            id.into_iter().for_each(|id| self.identity(out, id));
            out.text(FOLDER_NAME, &folder.name);
            out.nest(FOLDER_FOLDERS, |out| {
                folders.iter().for_each(|it| self.folder(out, Some(*it), members, depth + 1))
            });
            out.ids(
                FOLDER_LAYERS,
                layers.iter().filter(|_| id.is_some()).map(|it| self.number(*it)),
            );
            out.flag(FOLDER_IS_HIDDEN, !folder.visible);
            out.flag(FOLDER_HIDDEN_ON_NEW_SCENES, !folder.visible_on_new_pages);
            id.into_iter().for_each(|id| out.append(self.rest(id, FOLDER)));
        });
    }
}
