//! JUnit XML, as CI services read it.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::writer::ElementWriter;
use sketchrig_files::FileKind;

pub struct Suite {
    pub name: String,
    pub properties: Vec<(&'static str, String)>,
    pub tests: Vec<Test>,
}

pub struct Test {
    pub name: String,
    pub seconds: f64,
    pub verdict: Verdict,
    /// One line on why it did not pass.
    pub message: String,
    pub details: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
    Errored,
    Skipped,
}

type Xml = Writer<Vec<u8>>;

/// What a JUnit report may replace: one by any program.
pub fn file_kind() -> FileKind {
    FileKind::text("a JUnit report", |text| {
        let root = text.split('<').skip(1).find(|tag| !tag.starts_with(['?', '!']));
        text.trim_start().starts_with('<') && root.is_some_and(|it| it.starts_with("testsuite"))
    })
}

pub fn report(name: &str, suites: &[Suite]) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 4);
    let tests: Vec<_> = suites.iter().flat_map(|suite| &suite.tests).collect();
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))
        .and_then(|()| {
            counted(&mut xml, "testsuites", name, &tests)
                .write_inner_content(|xml| suites.iter().try_for_each(|it| write_suite(xml, it)))
        })
        .expect("writing to memory cannot fail");
    String::from_utf8(xml.into_inner()).expect("only text was written") + "\n"
}

fn write_suite(xml: &mut Xml, suite: &Suite) -> io::Result<()> {
    let tests: Vec<_> = suite.tests.iter().collect();
    counted(xml, "testsuite", &suite.name, &tests).write_inner_content(|xml| {
        if !suite.properties.is_empty() {
            xml.create_element("properties").write_inner_content(|xml| {
                suite.properties.iter().try_for_each(|(name, value)| {
                    let attributes = [("name", *name), ("value", value)];
                    element(xml, "property", &attributes).write_empty().map(drop)
                })
            })?;
        }
        tests.iter().try_for_each(|test| write_test(xml, &suite.name, test))
    })?;
    Ok(())
}

fn write_test(xml: &mut Xml, class: &str, test: &Test) -> io::Result<()> {
    // A test that sets the clock back takes less than no time.
    let time = format!("{:.3}", test.seconds.max(0.0));
    let case =
        element(xml, "testcase", &[("name", &test.name), ("classname", class), ("time", &time)]);
    let tag = match test.verdict {
        Verdict::Passed => return case.write_empty().map(drop),
        Verdict::Failed => "failure",
        Verdict::Errored => "error",
        Verdict::Skipped => "skipped",
    };
    case.write_inner_content(|xml| {
        element(xml, tag, &[("message", &test.message)])
            .write_text_content(BytesText::new(&legal(&test.details)))
            .map(drop)
    })?;
    Ok(())
}

fn counted<'a>(
    xml: &'a mut Xml,
    tag: &'a str,
    name: &str,
    tests: &[&Test],
) -> ElementWriter<'a, Vec<u8>> {
    let count = |verdict| tests.iter().filter(|test| test.verdict == verdict).count().to_string();
    let attributes = [
        ("name", name),
        ("tests", &tests.len().to_string()),
        ("skipped", &count(Verdict::Skipped)),
        ("failures", &count(Verdict::Failed)),
        ("errors", &count(Verdict::Errored)),
    ];
    element(xml, tag, &attributes)
}

fn element<'a>(
    xml: &'a mut Xml,
    tag: &'a str,
    attributes: &[(&str, &str)],
) -> ElementWriter<'a, Vec<u8>> {
    attributes.iter().fold(xml.create_element(tag), |element, (name, value)| {
        element.with_attribute((*name, legal(value).as_str()))
    })
}

/// Without a terminal's colour codes, and without what XML 1.0 cannot hold even when escaped.
fn legal(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next();
    let rest = pieces.map(|piece| {
        let end = piece.trim_start_matches(|letter| ('0'..='?').contains(&letter));
        end.strip_prefix(|letter| ('@'..='~').contains(&letter)).unwrap_or(piece)
    });
    let is_legal = |it: &char| matches!(it, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    first.into_iter().chain(rest).flat_map(str::chars).filter(is_legal).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report_of(verdicts: &[Verdict], text: &str) -> String {
        let test = |verdict: &Verdict| Test {
            name: text.to_owned(),
            seconds: 0.25,
            verdict: *verdict,
            message: text.to_owned(),
            details: text.to_owned(),
        };
        let tests = verdicts.iter().map(test).collect();
        report("all", &[Suite { name: "one".into(), properties: Vec::new(), tests }])
    }

    #[test]
    fn each_verdict_is_counted_in_its_suite_and_in_the_whole() {
        use Verdict::*;
        let xml = report_of(&[Passed, Failed, Failed, Errored, Skipped, Skipped, Skipped], "a");
        assert_eq!(xml.matches(r#"tests="7" skipped="3" failures="2" errors="1""#).count(), 2);
        assert!(xml.contains(r#"<testcase name="a" classname="one" time="0.250"/>"#), "{xml}");
    }

    #[test]
    fn text_stays_text_and_loses_only_what_xml_cannot_hold() {
        let xml = report_of(&[Verdict::Failed], "\x1b[1;31m<é\0&\u{ffff}\"\x1b[0m🏠\x1b");
        let text = "&lt;é&amp;&quot;🏠";
        assert!(xml.contains(&format!(r#"<failure message="{text}">{text}</failure>"#)), "{xml}");
    }
}
