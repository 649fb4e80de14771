//! What is inside each kind of file.

use std::io::{Cursor, Read};

use roxmltree::{Document, Node, ParsingOptions};
use turnto::manuscript::text_of;
use turnto::text::squeeze;

use turnto::publish::formats::PageSize;

use super::*;
use crate::samples::sample;
use crate::support::module;

pub(super) fn unzipped(workspace: &Workspace, format: Format) -> Vec<(String, Vec<u8>)> {
    let (bytes, _) = rendered(workspace, &request(format));
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let count = archive.len();
    let entry = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (String::from_utf8_lossy(file.name_raw()).into_owned(), bytes)
    };
    (0..count).map(entry).collect()
}

fn parsed(xml: &[u8]) -> Document<'_> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(str::from_utf8(xml).unwrap(), options).unwrap()
}

fn words(document: &Document) -> String {
    let texts = document.descendants().filter(Node::is_text);
    texts.filter_map(|node| node.text()).collect()
}

fn attributes<'a>(document: &'a Document, name: &str) -> Vec<&'a str> {
    let all = document.descendants().flat_map(|node| node.attributes());
    let named = all.filter(|attribute| attribute.name() == name);
    named.map(|attribute| attribute.value()).collect()
}

#[track_caller]
fn assert_has_awkward_prose(found: &str) {
    for line in awkward().files().text("the{gate}.par").lines() {
        assert!(squeeze(found).contains(line), "{line} is not in {found}");
    }
}

#[test]
fn an_epub_is_well_formed_and_its_links_lead_somewhere() {
    let files = unzipped(&awkward(), Format::Epub);
    assert_eq!(files[0], ("mimetype".into(), b"application/epub+zip".into()));
    let mut all_words = String::new();
    for (name, bytes) in &files[1..] {
        if !name.ends_with(".css") {
            let document = parsed(bytes);
            all_words += &words(&document);
            for address in attributes(&document, "href") {
                assert!(files.iter().any(|(own, _)| *own == format!("book/{address}")));
            }
        }
    }
    assert_has_awkward_prose(&all_words);
}

#[test]
fn a_word_document_has_heading_styles_and_internal_links() {
    let files = unzipped(&awkward(), Format::Docx);
    let documents: BTreeMap<_, _> =
        (files.iter()).map(|(name, bytes)| (&**name, parsed(bytes))).collect();
    let body = &documents["word/document.xml"];
    assert_has_awkward_prose(&words(body));
    let (anchors, bookmarks) = (attributes(body, "anchor"), attributes(body, "name"));
    assert_eq!(bookmarks, ["s1", "s2", "s3", "s7", "s9"]);
    assert!(anchors.len() > 5 && anchors.iter().all(|to| bookmarks.contains(to)));
    let styles = attributes(&documents["word/styles.xml"], "styleId");
    let used = body.descendants().filter(|n| n.tag_name().name().ends_with("Style"));
    let used: Vec<_> = used.flat_map(|n| n.attributes()).map(|a| a.value()).collect();
    assert!(used.contains(&"Heading2") && used.iter().all(|style| styles.contains(style)));
}

#[test]
fn a_pdf_reads_back_with_its_fonts_and_links() {
    let (bytes, exported) = rendered(&awkward(), &request(Format::Pdf));
    assert!(exported.notices.is_empty());
    assert_has_awkward_prose(&text_of("book.pdf", &bytes, &mut Default::default()).unwrap());
    let objects = String::from_utf8_lossy(&bytes);
    let objects = objects.replace(' ', "");
    assert_eq!(
        objects.matches("/FontFile").count(),
        objects.matches("/Type/FontDescriptor").count()
    );
    assert_eq!(objects.matches("/Subtype/Link").count(), 7);
    assert!(objects.contains("/MediaBox[00419.5"));
}

#[test]
fn a_pdf_takes_any_text_on_any_page() {
    let prose = format!("{} 龍\u{7}\t{}", "x".repeat(400), "word ".repeat(600));
    let workspace = module(&[("1.par", &prose), ("2.par", "")]);
    let pages = ["80x80", "6x9in", "letter"].map(|size| {
        let export = Export { page: size.parse().unwrap(), ..request(Format::Pdf) };
        let (bytes, exported) = rendered(&workspace, &export);
        assert!(exported.notices[0].contains("lack 1 character (龍)"));
        String::from_utf8_lossy(&bytes).matches("/MediaBox").count()
    });
    assert!(pages[0] > pages[1] && pages[1] >= pages[2]);
    for size in ["B9", "10x10", "NaNx100", "100x", ""] {
        assert!(size.parse::<PageSize>().unwrap_err().contains("A5, A4"));
    }
}

#[test]
fn pictures_go_in_and_a_broken_one_is_named() {
    let workspace = sample("the-salt-road");
    let files = unzipped(&workspace, Format::Docx);
    assert_eq!(files.iter().filter(|(name, _)| name.ends_with(".png")).count(), 3);
    let page = text(&workspace, Format::Html);
    assert_eq!(page.matches("src=\"data:image/png;base64,").count(), 3);
    let broken = module(&[("1.evt", "picture gate.png"), ("gate.png", "not a picture")]);
    let (_, exported) = rendered(&broken, &request(Format::Epub));
    assert!(exported.notices[0].starts_with("The picture gate.png was left out"));
}

#[test]
fn a_web_page_needs_nothing_else_and_runs_no_prose() {
    let page = text(&awkward(), Format::Html);
    assert_eq!(page.matches("<script").count(), 1);
    assert!(!page.contains("http") && !page.contains("<b>") && !page.contains("<Sons>"));
    assert_has_awkward_prose(&html_escape::decode_html_entities(&page));
    for link in page.split("href=\"#").skip(1) {
        let id = link.split('"').next().unwrap();
        assert!(page.contains(&format!("id=\"{id}\"")), "{id}");
    }
}

#[test]
fn the_map_shows_every_scene_and_link() {
    let workspace = module(&[
        ("1.par", "Say \"a\\b\" & <go>"),
        ("1.lnk", "gold < 3\n2\nalways\n190\n"),
        ("turnto.layout", "format 1\nscene 2 at 1088 536\n"),
    ]);
    let svg = text(&workspace, Format::Svg);
    assert!(svg.contains("translate(1000.0 500.0)"));
    assert_eq!(svg.matches("<polyline").count(), 2);
    let shown = words(&parsed(svg.as_bytes()));
    for words in ["Say \"a\\b\" & <go>", "gold < 3", "190missing"] {
        assert!(shown.contains(words), "{words}");
    }
    let dot = text(&workspace, Format::Dot);
    assert!(dot.contains(r#""1" [label="1\nSay \"a\\b\" &amp; <go>\nstart""#));
    assert!(dot.contains("\"1\" -> \"2\" [label=\"gold < 3\"];\n  \"1\" -> \"190\";"));
}

#[test]
fn every_kind_of_module_has_a_report() {
    for kind in turnto::catalogue::KINDS {
        let mut workspace = Workspace::from_files(Path::new("module"), kind, Files::default());
        edit(&mut workspace, (kind.presets[0].files)("A <title>"));
        // Stopped at once, since some kinds' random players wander for seconds.
        let stopped = Arc::new(true.into());
        let (report, _) = workspace.render(&request(Format::Report), &stopped).unwrap();
        assert!(String::from_utf8(report).unwrap().contains("random player"));
        let is_refused = workspace.refuses(Format::Pdf).is_some();
        assert_eq!(is_refused, kind.name != KIND.name);
    }
}

#[test]
fn the_report_has_problems_words_odds_and_notes() {
    let note = "format = 1\nnote = \"Too <hard>\"\nby = \"Reader\"\nsteps = [{ scene = \"1\" }]\n";
    let workspace = module(&[
        ("1.par", "Three — short words"),
        ("1.lnk", "roll\n2 2 2 190 3 3\nRoll\n"),
        ("2.evt", "win"),
        ("3.evt", "die"),
        (&turnto::kind::saved_games::GameFolder::Notes.file("first"), note),
    ]);
    let report = text(&workspace, Format::Report);
    for part in [
        "<dt>Words</dt><dd>6</dd>",
        "<dt>Best chance</dt><dd>50.0%</dd>",
        "<small>dead-link</small></td><td>1.lnk:2</td>",
        "<td>1</td><td>Reader</td><td>Too &lt;hard&gt;</td><td>open</td>",
        "Of 1000 random players",
    ] {
        assert!(report.contains(part), "{part} is not in {report}");
    }
}
