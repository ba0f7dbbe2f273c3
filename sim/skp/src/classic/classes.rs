//! The classes of object in a file, and which layout of each the file uses.

use super::Result;
use super::bytes::Bytes;

const TABLE_START: &[u8] = b"\xFF\xFF\0\0\x0B\0CVersionMap";
const TABLE_END: &str = "End-Of-Version-Map";

/// Each class is named as in the file, less the `C` in front.
macro_rules! classes {
    ($($class:ident)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Class { $($class,)* }

        impl Class {
            const COUNT: usize = [$(Self::$class,)*].len();

            pub fn named(name: &str) -> Option<Self> {
                match name.strip_prefix('C')? {
                    $(stringify!($class) => Some(Self::$class),)*
                    _ => None,
                }
            }
        }
    };
}

classes! {
    ArcCurve AttributeContainer AttributeNamed BackgroundImage Camera ComponentBehavior
    ComponentDefinition ComponentInstance ConstructionLine ConstructionPoint Curve CustomLineStyle
    Dib DimensionLinear DimensionRadial Edge EdgeUse Entity Face FaceTextureCoords Group Image Layer
    LayerGroup LayerManager Loop Material Polyline3d Relationship RenderingOptions SchemaFile
    SchemaFilterFile SchemaZipFile SectionPlane SkFont SketchUpModel SkpStyle Text Thumbnail Vertex
    ViewPage Watermark
}

/// The number that a class has in the file's table. The one beside its name in the stream can
/// differ, and is then wrong.
pub struct Schemas([u32; Class::COUNT]);

impl Schemas {
    pub fn read(bytes: &mut Bytes) -> Result<Self> {
        if bytes.take(TABLE_START.len())? != TABLE_START {
            return Err(bytes.damaged("its table of classes is missing"));
        }
        let mut schemas = [0; Class::COUNT];
        loop {
            let (name, schema) = (bytes.string()?, bytes.u32()?);
            if name == TABLE_END {
                return Ok(Self(schemas));
            }
            if let Some(class) = Class::named(&name) {
                schemas[class as usize] = schema;
            }
        }
    }

    #[inline]
    pub fn of(&self, class: Class) -> u32 {
        self.0[class as usize]
    }
}
