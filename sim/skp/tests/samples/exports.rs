//! Reads the triangles of the OBJ and COLLADA files that SketchUp exports.

use std::collections::HashMap;
use std::path::Path;

use nalgebra::{Matrix4, Point3};
use quick_xml::events::Event;
use sketchrig_geometry::Vector;

/// In millimetres.
#[derive(Clone, Copy)]
pub struct Triangle {
    pub corners: [Vector; 3],
    pub uvs: Option<[[f64; 2]; 3]>,
}

/// An OBJ does not say whether Y or Z is up, so it has two.
pub fn readings(path: &Path) -> Vec<Vec<Triangle>> {
    let text = std::fs::read_to_string(path).unwrap();
    if path.extension().is_some_and(|it| it == "dae") {
        return vec![collada(&Element::parse(&text))];
    }
    let triangles = obj(&text);
    let upright = |it: &Triangle| Triangle {
        corners: it.corners.map(|it| Vector::new(it.x, -it.z, it.y)),
        ..*it
    };
    vec![triangles.iter().map(upright).collect(), triangles]
}

fn numbers<T: std::str::FromStr<Err: std::fmt::Debug>>(text: &str) -> Vec<T> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn obj(text: &str) -> Vec<Triangle> {
    let (mut points, mut uvs, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    let unit = match text.lines().find_map(|line| line.strip_prefix("# File units = ")) {
        Some("meters") => 1000.0,
        Some("centimeters") => 10.0,
        Some("millimeters") => 1.0,
        Some("inches") => 25.4,
        other => panic!("the unit {other:?} is unknown"),
    };
    for (keyword, rest) in text.lines().filter_map(|line| line.split_once(' ')) {
        match keyword {
            "v" => points.push(Vector::from_vec(numbers(rest)) * unit),
            "vt" => uvs.push(<[f64; 2]>::try_from(numbers(rest)).unwrap()),
            "f" => {
                let corners = Vec::from_iter(rest.split_whitespace());
                let corners: [&str; 3] = corners.try_into().expect("faces are triangulated");
                let column = |column| {
                    corners
                        .map(|it| it.split('/').nth(column).unwrap().parse::<usize>().unwrap() - 1)
                };
                let uvs = Some(column(1).map(|index| uvs[index]));
                triangles.push(Triangle { corners: column(0).map(|index| points[index]), uvs });
            }
            _ => {}
        }
    }
    triangles
}

#[derive(Default)]
struct Element {
    name: String,
    attributes: HashMap<String, String>,
    text: String,
    children: Vec<Element>,
}

impl Element {
    fn parse(xml: &str) -> Self {
        let (mut reader, mut open) = (quick_xml::Reader::from_str(xml), vec![Self::default()]);
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().unwrap() {
                Event::Start(tag) => {
                    let pairs = tag.attributes().map(Result::unwrap);
                    let pairs = pairs.map(|it| (it.key.as_ref().to_owned(), it.value.into_owned()));
                    let name = tag.name().as_ref().to_owned();
                    open.push(Self { name, attributes: pairs.collect(), ..Self::default() });
                }
                Event::Text(text) => open.last_mut().unwrap().text.push_str(&text),
                Event::End(_) => {
                    let closed = open.pop().unwrap();
                    open.last_mut().unwrap().children.push(closed);
                }
                Event::Eof => return open.pop().unwrap(),
                _ => {}
            }
        }
    }

    fn find(&self, wanted: &dyn Fn(&Self) -> bool) -> Option<&Self> {
        self.children.iter().find_map(|it| if wanted(it) { Some(it) } else { it.find(wanted) })
    }

    fn first(&self, name: &str) -> &Self {
        self.find(&|it| it.name == name).unwrap()
    }

    fn linked(&self, url: &str) -> &Self {
        self.find(&|it| it.attributes.get("id").is_some_and(|id| *id == url[1..])).unwrap()
    }

    fn input(&self, semantic: &str) -> Option<&Self> {
        self.find(&|it| it.name == "input" && it.attributes["semantic"] == semantic)
    }
}

fn collada(document: &Element) -> Vec<Triangle> {
    let meters: f64 = document.first("unit").attributes["meter"].parse().unwrap();
    let (scene, mut triangles) = (document.first("visual_scene"), Vec::new());
    add_node(document, scene, Matrix4::new_scaling(meters * 1000.0), &mut triangles);
    triangles
}

fn add_node(document: &Element, node: &Element, mut matrix: Matrix4<f64>, all: &mut Vec<Triangle>) {
    for child in &node.children {
        let linked = || document.linked(&child.attributes["url"]);
        match child.name.as_str() {
            "matrix" => matrix *= Matrix4::from_row_slice(&numbers(&child.text)),
            "node" => add_node(document, child, matrix, all),
            "instance_node" => add_node(document, linked(), matrix, all),
            "instance_geometry" => add_mesh(linked().first("mesh"), &matrix, all),
            _ => {}
        }
    }
}

fn add_mesh(mesh: &Element, matrix: &Matrix4<f64>, all: &mut Vec<Triangle>) {
    let floats = |input: &Element| -> Vec<f64> {
        numbers(&mesh.linked(&input.attributes["source"]).first("float_array").text)
    };
    let points = floats(mesh.input("POSITION").unwrap());
    let point =
        |index: usize| matrix.transform_point(&Point3::from_slice(&points[3 * index..][..3]));
    for list in mesh.children.iter().filter(|it| it.name == "triangles") {
        let uvs = list.input("TEXCOORD").map(floats);
        let stride = 1 + usize::from(uvs.is_some());
        for indices in numbers::<usize>(&list.first("p").text).chunks(3 * stride) {
            let mut order = [0, stride, 2 * stride];
            if matrix.determinant() < 0.0 {
                order.reverse();
            }
            let uv = |uvs: &[f64], at: usize| [0, 1].map(|axis| uvs[2 * indices[at + 1] + axis]);
            all.push(Triangle {
                corners: order.map(|at| point(indices[at]).coords),
                uvs: uvs.as_ref().map(|uvs| order.map(|at| uv(uvs, at))),
            });
        }
    }
}
