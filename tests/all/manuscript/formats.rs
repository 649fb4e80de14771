//! One small book, in each format that marks its own styles and links.

use std::io::{Cursor, Write};

use base64::Engine;
use turnto::workspace::export::{Export, Format};

use super::*;

type Parts = Vec<(&'static str, Vec<u8>)>;

fn png() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::GrayImage::new(3, 2).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn file(parts: &Parts) -> Vec<u8> {
    if let [(_, only)] = &parts[..] {
        return only.clone();
    }
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The part that holds the first section comes first.
fn books() -> Vec<(&'static str, Parts)> {
    let inline = format!(
        "data:image/png;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(png())
    );
    let hex: String = png().iter().map(|byte| format!("{byte:02x}")).collect();
    let html = format!(
        "<!DOCTYPE html><title>Fork</title><style>.k {{ font-style: italic }}</style><script>a = '<p>Turn to 3.'</script><h2>1</h2>\
        <p>The <span class=k>caf&eacute;</span>\n is shut.<img src='{inline}'><p><a href=#b>Climb</a><p><a href='#c'>Swim</a>\
        <h2 id=b>2</h2><p>You have won.<h2><a name=c></a>3</h2><p>You are dead.<p hidden>Turn to 2."
    );
    let rtf = format!(
        r##"{{\rtf1\ansi\ansicpg1252{{\fonttbl{{\f0 Times;}}}}{{\*\generator Mine}}{{\b 1}}\par The {{\i caf\u233\'e9}} is shut.{{\pict\pngblip {hex}}}\par
{{\field{{\*\fldinst HYPERLINK \\l "b"}}{{\fldrslt Climb}}}}\par {{\field{{\*\fldinst HYPERLINK "#c"}}{{\fldrslt Swim}}}}\par
{{\*\bkmkstart b}}{{\b 2}}\par You have won.\par {{\*\bkmkstart c}}{{\b 3}}\par You are dead.{{\v  Turn to 2.}}\par}}"##
    );
    let odt = "<d><automatic-styles><style name='T1'><text-properties font-style='italic'/></style></automatic-styles><body><text>\
        <tracked-changes><p>Turn to 3.</p></tracked-changes><h/><p>The <span style-name='T1'>café</span><s/>is shut.<frame><image href='Pictures/a.png'/></frame></p>\
        <p><a href='#b'>Climb</a></p><p><a href='#c'>Swim</a></p><h><bookmark name='b'/></h><p>You have won.</p>\
        <h><bookmark name='c'/></h><p>You are dead.<annotation><p>Turn to 2.</p></annotation></p></text></body></d>";
    let outline =
        "<d><outline-style><outline-level-style level='1' num-format='1'/></outline-style></d>";
    let contents = "<package><title>Fork</title><item id='1' href='text/one.xhtml'/><item id='2' href='text/the%20rest.xhtml'/>\
        <itemref idref='1'/><itemref idref='2'/></package>";
    let one = "<html><head><title/></head><h2>1</h2><p>The <em>café</em> is shut.</p><img src='../a.png'/>\
        <p><a href='the%20rest.xhtml'>Climb</a></p><p><a href='the%20rest.xhtml#c'>Swim</a></p></html>";
    let entity = |name: &str, html: &str, more: &str| {
        format!(
            "<entity name='{name}' type='chapter'><attribute name='description'><![CDATA[{html}]]></attribute>{more}</entity>"
        )
    };
    let xlgc = [
        "<book><entities>".into(),
        entity("3", "You are dead.", ""),
        entity(
            "1",
            &format!(
                "<p>The <i>café</i> is shut.<img src='{inline}'></p><p>{{link 2:Climb}}</p><p>{{link 3:Swim}}</p>"
            ),
            "",
        ),
        entity("2", "You have won.", "<attribute name='flag_final'>true</attribute>"),
        "</entities></book>".into(),
    ];
    vec![
        ("a.html", vec![("", html.into())]),
        ("a.rtf", vec![("", rtf.into())]),
        ("a.xlgc", vec![("", xlgc.concat().into())]),
        (
            "a.odt",
            vec![
                ("content.xml", odt.into()),
                ("styles.xml", outline.into()),
                ("Pictures/a.png", png()),
            ],
        ),
        (
            "a.epub",
            vec![
                ("b/text/one.xhtml", one.into()),
                (
                    "b/text/the rest.xhtml",
                    "<h2>2</h2><p>You have won.</p><h2 id='c'>3</h2><p>You are dead.</p>".into(),
                ),
                ("META-INF/container.xml", "<c><rootfile full-path='b/a.opf'/></c>".into()),
                ("b/a.opf", contents.into()),
                ("b/a.png", png()),
            ],
        ),
    ]
}

const AON: &str = r#"<?xml version="1.0"?><!DOCTYPE gamebook SYSTEM "gamebook.dtd" [<!ENTITY % links SYSTEM "links.mod">]>
<gamebook xml:lang="en-UK"><meta><title>The Ford</title>&inclusion.licence;</meta><section id="toc"><data>
<section class="frontmatter" id="rules"><meta><title>Rules</title></meta><data><p>Pick a number from the Random Number Table and add 10. This is your COMBAT SKILL.
Pick a number from the Random Number Table and add 20. This is your ENDURANCE.</p></data></section>
<section class="numbered" id="numbered"><data><section class="numbered" id="sect1"><meta><title>1</title></meta>
<footnotes><footnote><p>Some say turn to 3.</p></footnote></footnotes><data><p>The ferryman<ch.apos/>s dog growls.</p>
<combat><enemy>Dog</enemy><enemy-attribute class="combatskill">9</enemy-attribute><enemy-attribute class="endurance">8</enemy-attribute></combat>
<choice idref="sect2">If you win the fight, <link-text>turn to 2</link-text>.</choice></data></section>
<section class="numbered" id="sect2"><meta><title>2</title></meta><data><p>You have won.</p></data></section>
<section class="numbered" id="sect3"><meta><title>3</title></meta><data><deadend>The boat drifts on.</deadend></data></section></data></section>
<section class="backmatter" id="crtable"><meta><title>Results</title></meta><data><illustration><instance class="text"><table>
<tr><th><ch.minus/>1</th><th>0</th><th>1</th></tr>ROWS</table></instance></illustration></data></section></data></section></gamebook>"#;

#[test]
fn every_format_gives_the_same_text_styles_links_and_picture() {
    for (name, parts) in books() {
        let book = read_file(name, &file(&parts));
        let module = imported(&book);
        assert_eq!(
            module.files().text("1.par"),
            "The *café* is shut.\n\nClimb → 2\n\nSwim → 3\n",
            "{name}"
        );
        assert_eq!(links(&book), "1>2,3", "{name}");
        assert_eq!(prose(&book, 3), "You are dead.", "{name}");
        assert!(module.files().text("1.evt").contains("pictures/1-1.png"), "{name}");
        assert_eq!(module.files().get("pictures/1-1.png").unwrap().bytes(), png(), "{name}");
    }
}

#[test]
fn project_aons_fights_endings_and_table_are_read() {
    let rows: String = (0..10)
        .map(|roll| format!("<tr><th>{roll}</th><td>1/7</td><td>2/2</td><td>k/0</td></tr>"))
        .collect();
    let book = read_file("ford.xml", AON.replace("ROWS", &rows).as_bytes());
    let module = imported(&book);
    assert_eq!((links(&book), module.title()), ("1>2".into(), "The Ford".into()));
    assert!(
        prose(&book, 1)
            .starts_with("The ferryman’s dog growls.\n\nDog: COMBAT SKILL 9 ENDURANCE 8")
    );
    assert!(module.files().text("1.fgt").starts_with("Dog\n8\n2\n"));
    assert_eq!(module.files().text("3.evt"), "die\n");
    assert_eq!(module.book().unwrap().results().unwrap().columns, [-1, 0, 1]);
    assert!(book.back.prose.ends_with("Some say turn to 3."));
}

#[test]
fn a_book_goes_to_libro_game_creator_and_back() {
    let text = "1\n\nA {link 9:sign} hangs ]]> here. To wait, turn to 2. To run, turn to 3.\n\n2\n\nYou have won.\n\n3\n\nYou are dead.";
    let export = Export::new(Format::Xlgc, "a.xlgc".into());
    let again =
        read_file("a.xlgc", &imported(&read(text)).render(&export, &Default::default()).unwrap().0);
    assert_eq!(links(&again), "1>2,3");
    assert_eq!(prose(&again, 1), prose(&read(text), 1));
    let endings: Vec<_> = again.sections.iter().map(|own| format!("{:?}", own.ending)).collect();
    assert_eq!(endings, ["None", "Some(Victory)", "Some(Death)"]);
}

#[test]
fn a_named_section_of_libro_game_creator_is_a_scene() {
    let entity = |name, text| {
        format!(
            "<entity name='{name}' type='section'><attribute name='description'>{text}</attribute></entity>"
        )
    };
    let file = format!(
        "<entities>{}{}</entities>",
        entity("the well", "You are dead."),
        entity("1", "{link the well:Look down}")
    );
    assert_eq!(links(&read_file("a.xlgc", file.as_bytes())), "1>the-well");
}

#[test]
fn links_are_found_however_a_book_words_or_numbers_them() {
    let cases = [
        (
            "## 1\n\n[Climb](#2)?\n[Swim](#the-end)?\n\n## 2\n\nYou win.\n\n## 3 {#the-end}\n\nYou die.",
            "1>2,3",
        ),
        (
            "1\n\nSpringen → Abschnitt 2\nRufen → Abschnitt 2b\n\n2\n\nDu bist tot.\n\n2b\n\nWeiter bei 3.\n\n3\n\nEnde.",
            "1>2,2b 2b>3",
        ),
        (
            "uno\n\nSe paghi, vai al due. Se salti, vai al tre.\n\ndue\n\nHai vinto.\n\ntre\n\nSei morto.",
            "1>2,3",
        ),
        (
            "1\n\nSe vuoi, vai al 2. Se sali, ti trovi al 3.\n\n2\n\nLeggi dal 1 al 3. Sei morto.\n\n3\n\nHai vinto.",
            "1>2,3",
        ),
        (
            "0\n\nIt rains. Turn to 1.\n\n1\n\nTo sleep, turn to 0. To go, turn to 2.\n\n2\n\nYou have won.",
            "0>1 1>0,2",
        ),
        (
            "1\n\nTo go, turn to 2. To stay, turn to 3.\n\n2\n\nTurn to 4.\n\n» 3e\n\nA heron. Turn to 4.\n\n4\n\nYou have won.",
            "1>2,3 2>4 3>4",
        ),
    ];
    for (text, wanted) in cases {
        assert_eq!(links(&read(text)), wanted, "{text}");
    }
}

#[test]
fn a_number_in_bold_is_a_link_in_a_book_that_spells_them_out() {
    let page = "<html><h2>uno</h2><p>Hai due spade e <b>tre</b> nemici.<h2>due</h2><p>Sei morto.<h2>tre</h2><p>Hai vinto.";
    let book = read_file("a.html", page.as_bytes());
    assert_eq!((prose(&book, 1), &*links(&book)), ("Hai due spade e tre → 3 nemici.", "1>3"));
}

#[test]
fn a_link_that_shows_another_number_is_noted() {
    let page = "<html><h2>1</h2><p>Turn to <a href=#c>2</a>.<h2>2</h2><p>You win.<h2 id=c>3</h2><p>You die.";
    let book = read_file("a.html", page.as_bytes());
    assert_eq!(links(&book), "1>2");
    assert!(doubts(&book)[0].1.starts_with("The file links these words to section 3"));
}

proptest::proptest! {
    #![proptest_config(crate::support::seeded(150))]

    #[test]
    fn a_damaged_book_of_any_format_is_read_or_refused(damage in crate::hostile::damage(), which in 0..6_usize) {
        let (name, mut parts) = books().into_iter().nth(which).unwrap_or(("a.xml", vec![("", AON.into())]));
        parts[0].1 = crate::hostile::damaged(&parts[0].1, &damage);
        if let Ok(book) = text_of(name, &file(&parts), &mut without_tesseract()).and_then(|own| own.sections()) {
            proptest::prop_assert!(!crate::support::problems(&imported(&book)).iter().any(|own| own.starts_with("syntax")));
        }
    }
}

#[test]
fn a_converters_lists_and_lost_anchors_still_make_a_book() {
    let heading = "<ol><li></li></ol>";
    let page = format!(
        "<html>{heading}<p><a href=#s2>Climb</a><p><a href=#s3>Swim</a>{heading}<p>You have won.{heading}<p>You are dead."
    );
    assert_eq!(links(&read_file("a.html", page.as_bytes())), "1>2,3");
}

const DOC: &[u8] = include_bytes!("fork.doc");

#[test]
fn word_97s_format_keeps_its_styles() {
    let book = read_file("fork.doc", DOC);
    assert_eq!(links(&book), "1>2,3");
    assert!(imported(&book).files().text("1.par").starts_with("The *café* is shut."));
}

proptest::proptest! {
    #![proptest_config(crate::support::seeded(60))]

    #[test]
    fn a_damaged_word_97_file_is_read_or_refused(changes in proptest::collection::vec((8..DOC.len(), proptest::num::u8::ANY), 1..40)) {
        let mut file = DOC.to_vec();
        changes.into_iter().for_each(|(at, byte)| file[at] = byte);
        if let Ok(text) = text_of("fork.doc", &file, &mut without_tesseract()) {
            proptest::prop_assert!(text.len() < 100_000);
        }
    }
}
