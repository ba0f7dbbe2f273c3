//! Writes classic files, field by field, as SketchUp 6, 8, 2017 and 2020 do.

use std::collections::HashMap;

pub const RELEASES: [u32; 4] = [6, 8, 17, 20];

/// A class, and its schema in each of [`RELEASES`].
const SCHEMAS: [(&str, [u32; 4]); 13] = [
    ("CSketchUpModel", [18, 22, 26, 29]),
    ("CEntity", [3, 3, 5, 5]),
    ("CAttributeNamed", [0, 1, 1, 1]),
    ("CBackgroundImage", [1, 10, 10, 10]),
    ("CComponentBehavior", [4, 5, 5, 5]),
    ("CComponentInstance", [4, 4, 5, 6]),
    ("CCustomLineStyle", [0, 0, 0, 3]),
    ("CLayer", [2, 2, 2, 3]),
    ("CLayerGroup", [0, 0, 0, 2]),
    ("CLayerManager", [4, 4, 4, 7]),
    ("CRenderingOptions", [32, 36, 36, 39]),
    ("CSectionPlane", [2, 2, 2, 3]),
    ("CViewPage", [11, 12, 12, 13]),
];

pub const IDENTITY: [f64; 13] = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0];

pub type Part<'a> = &'a dyn Fn(&mut Stream);

/// Objects go by labels: the first pointer to one brings its body, and later ones point back.
pub struct Stream {
    pub bytes: Vec<u8>,
    pub release: u32,
    numbers: HashMap<String, u32>,
    next_number: u32,
    /// For the next entity.
    pub persistent_id: u16,
}

/// Each part writes a count and its items, unless it says otherwise.
pub struct Contents<'a> {
    pub materials: Part<'a>,
    pub tags: Part<'a>,
    /// The folders at the top, from 2020.
    pub folders: Part<'a>,
    pub definitions: Part<'a>,
    pub entities: Part<'a>,
    pub relationships: Part<'a>,
    pub scenes: Part<'a>,
}

impl Default for Contents<'_> {
    fn default() -> Self {
        let none: Part = &|out| _ = out.u32(0);
        Self {
            materials: none,
            tags: &|out| _ = out.u32(1).tag("Layer0", 0),
            folders: none,
            definitions: none,
            entities: none,
            relationships: none,
            scenes: none,
        }
    }
}

impl Contents<'_> {
    pub fn file(&self, release: u32) -> Vec<u8> {
        self.file_with_version(release, &format!("{release}.0.1"))
    }

    pub fn file_with_version(&self, release: u32, version: &str) -> Vec<u8> {
        let numbers = HashMap::new();
        let mut out =
            Stream { bytes: Vec::new(), release, numbers, next_number: 3, persistent_id: 0 };
        out.text("SketchUp Model").text(&format!("{{{version}}}"));
        out.raw(&Vec::from_iter(0..16)).text("C:\\never\\opened.skp").u32(0);
        out.raw(b"\xFF\xFF\0\0\x0B\0CVersionMap");
        let column = RELEASES.iter().position(|it| *it == release).unwrap();
        for (class, schemas) in SCHEMAS {
            out.text(class).u32(schemas[column]);
        }
        out.text("End-Of-Version-Map").u32(0);
        self.before_contents(&mut out);
        self.write(out.drawn());
        self.after_contents(&mut out);
        out.bytes
    }

    fn before_contents(&self, out: &mut Stream) {
        out.zeros(12).zeros_from(17, 8).null().zeros(1).behavior().text("A shed");
        if out.release > 6 {
            out.options().dictionary("ModelProperties", &|out| _ = out.null(), &|out| {
                out.text("Name").raw(&[10]).text("Shed");
            });
            out.null();
        }
        out.camera().rendering_options().zeros(8);
    }

    fn write(&self, out: &mut Stream) {
        (self.materials)(out.entity());
        (self.tags)(out.null().entity());
        out.null();
        if out.release >= 20 {
            (self.folders)(out.entity().text(""));
            out.u32(0).raw(&[1]);
        }
        [self.definitions, self.entities, self.relationships].iter().for_each(|part| part(out));
        out.null();
    }

    fn after_contents(&self, out: &mut Stream) {
        out.entity().u32(86_400).zeros(1).text("Oslo").text("Norway");
        out.f64s(&[10.75, 59.9, 1.0, 1.0, 0.0, 0.0]).raw(&[1, 0, 1, 1]).u32(70).u32(30).zeros(1);
        (self.scenes)(out.entity());
        out.null().drawn().f64s(&[1.0, 0.0, 0.0]).f64s(&IDENTITY[..9]).zeros(64);
        if out.release == 6 {
            out.options();
        }
        out.entity().u32(0).null().zeros(58).entity().null().zeros(22).null().entity().u32(0);
        if out.release >= 20 {
            out.entity().u32(0);
        }
        out.null().entity().u32(1).style("Plain").style("Plain").style("Working copy").zeros(1);
        out.entity().u32(0).zeros_from(8, 5);
        if out.release >= 17 {
            out.u32(1).object("CSchemaZipFile", "", |out| out.text("ifc.skc").text("IFC").u32(0));
        }
        out.zeros_from(20, 4);
    }
}

impl Stream {
    pub fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend(bytes);
        self
    }

    pub fn zeros(&mut self, count: usize) -> &mut Self {
        self.raw(&vec![0; count])
    }

    pub fn zeros_from(&mut self, release: u32, count: usize) -> &mut Self {
        self.zeros(if self.release >= release { count } else { 0 })
    }

    pub fn u32(&mut self, number: u32) -> &mut Self {
        self.raw(&number.to_le_bytes())
    }

    pub fn f64s(&mut self, numbers: &[f64]) -> &mut Self {
        self.raw(&Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes())))
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        let units = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        self.raw(&[0xFF, 0xFE, 0xFF]);
        match units.len() / 2 {
            count @ ..0xFF => self.raw(&[count as u8]),
            count @ ..0xFFFF => self.raw(&[0xFF]).raw(&(count as u16).to_le_bytes()),
            count => self.raw(&[0xFF; 3]).u32(count as u32),
        };
        self.raw(&units)
    }

    pub fn null(&mut self) -> &mut Self {
        self.zeros(2)
    }

    fn number(&mut self, number: u32, is_class: bool) -> &mut Self {
        match u16::try_from(number) {
            Ok(short @ ..0x7FFF) => self.raw(&(short | u16::from(is_class) << 15).to_le_bytes()),
            _ => self.raw(&[0xFF, 0x7F]).u32(number | u32::from(is_class) << 31),
        }
    }

    fn label(&mut self, label: &str) {
        self.numbers.insert(label.to_owned(), self.next_number);
        self.next_number += 1;
    }

    /// An empty label is a null pointer.
    pub fn earlier(&mut self, label: &str) -> &mut Self {
        if label.is_empty() { self.null() } else { self.number(self.numbers[label], false) }
    }

    /// With an empty label it is always new.
    pub fn object(
        &mut self,
        class: &str,
        label: &str,
        body: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        if !label.is_empty() && self.numbers.contains_key(label) {
            return self.earlier(label);
        }
        body(self.start(class, label))
    }

    pub fn start(&mut self, class: &str, label: &str) -> &mut Self {
        match self.numbers.get(class) {
            Some(&number) => _ = self.number(number, true),
            None => self
                .raw(&[0xFF, 0xFF, 99, 0, class.len() as u8, 0])
                .raw(class.as_bytes())
                .label(class),
        }
        self.label(label);
        self
    }

    pub fn entity(&mut self) -> &mut Self {
        self.null().id()
    }

    /// What follows the attributes.
    pub fn id(&mut self) -> &mut Self {
        match (self.release, std::mem::take(&mut self.persistent_id)) {
            (..17, _) => self,
            (_, 0) => self.raw(&[0]),
            (_, id) if id.is_multiple_of(256) => self.raw(&[0b10, (id / 256) as u8]),
            (_, id) => self.raw(&[0b11]).raw(&id.to_le_bytes()),
        }
    }

    pub fn drawn(&mut self) -> &mut Self {
        self.entity().null().raw(&[0, 1, 1, 0, 0, 0]).null()
    }

    /// A container with one dictionary. `nested` writes the dictionary's own container, or null.
    pub fn dictionary(&mut self, name: &str, nested: Part, entries: Part) -> &mut Self {
        nested(self.start("CAttributeContainer", "").entity().start("CAttributeNamed", ""));
        entries(self.id().u32(0).text(name));
        self.text("").zeros_from(8, 4).null()
    }

    fn behavior(&mut self) -> &mut Self {
        self.entity().raw(&[1, 0]).u32(2).raw(&[1]).zeros_from(8, 4)
    }

    fn options(&mut self) -> &mut Self {
        self.u32(0).u32(1).text("UnitsOptions").text("LengthUnit").raw(&[4]).u32(4);
        self.text("LengthSnapLength").raw(&[6]).f64s(&[0.5]).text("Unheard").raw(&[7, 1]).text("")
    }

    pub fn camera(&mut self) -> &mut Self {
        self.start("CCamera", "").f64s(&[0.0, -100.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 9.0]);
        self.raw(&[1]).f64s(&[50.0, 10.0]).zeros(34).text("").zeros(33)
    }

    /// Monochrome, on a background of 1, 2, 3, with locked things in 4, 5, 6.
    fn rendering_options(&mut self) -> &mut Self {
        self.entity().u32(5).zeros(3).zeros_from(20, 1).u32(1).raw(&[1, 2, 3, 255]).zeros(12);
        self.zeros(30).zeros_from(20, 1).zeros(12 + 18 + 6).f64s(&[-1.0, 10.0]).zeros(12 + 19 + 20);
        self.zeros_from(20, 5).zeros(14).raw(&[4, 5, 6, 255, 0]).zeros_from(8, 8 + 19)
    }

    /// Its sky is 7, 8, 9.
    fn style(&mut self, name: &str) -> &mut Self {
        self.object("CSkpStyle", name, |out| {
            out.entity().zeros(16).text("").u32(3).text(name).text("");
            out.u32(1).u32(4001).u32(1).u32(4).raw(&[7, 8, 9, 255])
        })
    }

    /// All that follows the texture.
    pub fn paint(&mut self, color: [u8; 3], transparency: f64) -> &mut Self {
        self.zeros(1).raw(&color).raw(&[255]).text("").zeros(8).f64s(&[transparency]).raw(&[1])
    }

    pub fn tag(&mut self, name: &str, page_behavior: u32) -> &mut Self {
        self.start("CLayer", name).entity().text(name).raw(&[u8::from(name == "Hidden")]);
        self.entity().text("").zeros(1).paint([9, 9, 9], 0.0).u32(page_behavior).zeros_from(20, 2)
    }

    pub fn vertex(&mut self, at: [f64; 3]) -> &mut Self {
        self.object("CVertex", &format!("{at:?}"), |out| out.entity().f64s(&at))
    }

    pub fn edge(&mut self, from: [f64; 3], to: [f64; 3]) -> &mut Self {
        self.object("CEdge", &format!("{from:?}{to:?}"), |out| {
            out.drawn().vertex(from).vertex(to).null()
        })
    }

    /// The plane and the loops of a level face.
    pub fn loops(&mut self, loops: &[&[[f64; 3]]]) -> &mut Self {
        self.f64s(&[0.0, 0.0, 1.0, 0.0]).u32(loops.len() as u32);
        for corners in loops {
            self.start("CLoop", "loop").entity().raw(&[1, 1]);
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let [start, end] = if from < to { [from, to] } else { [to, from] };
                self.start("CEdgeUse", "").entity().edge(*start, *end);
                self.raw(&[u8::from(from > to)]).earlier("loop");
            }
            self.null();
        }
        self
    }

    pub fn face(&mut self, label: &str, corners: &[[f64; 3]]) -> &mut Self {
        self.object("CFace", label, |out| out.drawn().loops(&[corners]).null())
    }

    pub fn definition(&mut self, name: &str, kind: u32, entities: Part) -> &mut Self {
        self.object("CComponentDefinition", name, |out| {
            Contents { entities, ..Contents::default() }.write(out.drawn());
            out.zeros(16).text(name).text("").text("").zeros(5).f64s(&[0.0; 3]);
            out.behavior().u32(kind).null()
        })
    }

    pub fn instance(&mut self, name: &str, definition: Part, transform: [f64; 13]) -> &mut Self {
        self.object("CComponentInstance", name, |out| {
            definition(out.drawn());
            out.f64s(&transform).text(name).zeros_from(17, 16)
        })
    }

    /// It records the camera and the tags.
    pub fn scene(&mut self, name: &str, tags: &[&str], photo: Part) -> &mut Self {
        self.start("CViewPage", "").entity().text(name).text("").u32(1 | 32).camera();
        self.u32(tags.len() as u32);
        tags.iter().for_each(|tag| _ = self.earlier(tag));
        photo(self.raw(&[1]).f64s(&[3.0, -1.0]));
        self.zeros_from(8, 2)
    }
}
