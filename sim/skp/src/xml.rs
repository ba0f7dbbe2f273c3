//! A small tree of XML, so that a file can be changed and keep what we do not understand.

use std::fmt::Write;
use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};

use crate::SkpError;
use crate::error::{Result, damaged, deeper};

/// Its tree takes some twenty times as much memory.
const BYTES_MAX: usize = 16 << 20;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Element {
    /// With its prefix.
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// Whether the text is a CDATA section, around which spaces do not count.
    pub is_verbatim: bool,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// A root whose namespace, the same with and without the prefix, ends in `kind`.
    pub fn document(kind: &str, prefix: &str) -> Self {
        let namespace = format!("http://sketchup.google.com/schemas/sketchup/1.0/{kind}");
        let root = Self::new(&format!("{kind}Document"));
        root.with("xmlns", &namespace).with(&format!("xmlns:{prefix}"), &namespace)
    }

    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        if bytes.len() > BYTES_MAX {
            return Err(SkpError::TooLarge(format!("{name} has over {} MiB", BYTES_MAX >> 20)));
        }
        let wrong = |why: &dyn std::fmt::Display| damaged(format!("{name} is not XML ({why})"));
        let text = String::from_utf8_lossy(bytes);
        let mut reader = quick_xml::Reader::from_str(&text);
        reader.config_mut().expand_empty_elements = true;
        let (mut current, mut above) = (Self::default(), Vec::new());
        loop {
            match reader.read_event().map_err(|why| wrong(&why))? {
                Event::Start(start) => {
                    deeper(above.len(), "XML elements")?;
                    above.push(std::mem::replace(&mut current, Self::opened(&start)));
                }
                Event::End(_) => {
                    let parent = above.pop().ok_or_else(|| wrong(&"it closes too much"))?;
                    let child = std::mem::replace(&mut current, parent);
                    if above.is_empty() {
                        return Ok(child);
                    }
                    current.children.push(child);
                }
                Event::CData(data) => {
                    if !std::mem::replace(&mut current.is_verbatim, true) {
                        current.text.clear();
                    }
                    current.text.push_str(&data);
                }
                Event::Text(text) if !current.is_verbatim && current.children.is_empty() => {
                    current.text.push_str(&text);
                }
                Event::GeneralRef(name) => {
                    current.text.push_str(&unescape(&format!("&{};", &*name)).unwrap_or_default());
                }
                Event::Eof => return Err(wrong(&"it ends too soon")),
                _ => {}
            }
        }
    }

    /// The first element of this name, without what is in it. The XML may be cut off after it.
    pub fn first(name: &str, bytes: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(bytes);
        let mut reader = quick_xml::Reader::from_str(&text);
        loop {
            match reader.read_event().ok()? {
                Event::Start(start) | Event::Empty(start) => {
                    if let Some(found) = Some(Self::opened(&start)).filter(|it| it.is(name)) {
                        return Some(found);
                    }
                }
                Event::Eof => return None,
                _ => {}
            }
        }
    }

    fn opened(start: &BytesStart) -> Self {
        let mut element = Self::new(start.name().0);
        for attribute in start.attributes().with_checks(false).flatten() {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let value = value.unwrap_or_else(|_| attribute.value.clone());
            element.attributes.push((attribute.key.0.to_owned(), value.into_owned()));
        }
        element
    }

    /// Whatever its prefix.
    pub fn is(&self, name: &str) -> bool {
        self.name.rsplit(':').next() == name.rsplit(':').next()
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.is(name))
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.is(name))
    }

    /// It is added if it is missing.
    pub fn child_mut(&mut self, name: &str) -> &mut Self {
        let index = self.children.iter().position(|child| child.is(name)).unwrap_or_else(|| {
            self.children.push(Self::new(name));
            self.children.len() - 1
        });
        &mut self.children[index]
    }

    /// This element, and each inside it.
    pub fn visit(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.children.iter_mut().for_each(|child| child.visit(visit));
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    pub fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        match self.attributes.iter_mut().find(|it| it.0 == name) {
            Some((_, old)) => *old = value.to_string(),
            None => self.attributes.push((name.to_owned(), value.to_string())),
        }
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.set(name, value);
        self
    }

    /// What [`can_hold`] refuses becomes U+FFFD.
    pub fn to_file(&self) -> String {
        let mut out = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\" ?>\n".to_owned();
        self.print(&mut out).expect("a string takes any text");
        out.replace(is_barred, "\u{FFFD}")
    }

    fn print(&self, out: &mut String) -> std::fmt::Result {
        write!(out, "<{}", self.name)?;
        for (name, value) in &self.attributes {
            let value = escape(value).replace('\n', "&#10;").replace('\r', "&#13;");
            write!(out, " {name}=\"{}\"", value.replace('\t', "&#9;"))?;
        }
        out.push('>');
        if self.is_verbatim {
            write!(out, "<![CDATA[{}]]>", self.text.replace("]]>", "]]]]><![CDATA[>"))?;
        } else if self.children.is_empty() {
            out.push_str(&escape(&self.text));
        }
        self.children.iter().try_for_each(|child| child.print(out))?;
        write!(out, "</{}>", self.name)
    }
}

pub fn can_hold(text: &str) -> bool {
    !text.contains(is_barred)
}

fn is_barred(letter: char) -> bool {
    (letter < ' ' && !matches!(letter, '\t' | '\n' | '\r'))
        || matches!(letter, '\u{FFFE}' | '\u{FFFF}')
}
