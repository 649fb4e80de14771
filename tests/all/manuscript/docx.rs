use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::*;

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        archive.start_file(format!("word/{name}.xml"), SimpleFileOptions::default()).unwrap();
        write!(archive, "<w:root xmlns:w='urn:word'>{xml}</w:root>").unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn paragraph(text: &str) -> String {
    format!("<w:p><w:r><w:t>{text}</w:t></w:r></w:p>")
}

#[test]
fn automatic_heading_numbers_are_counted() {
    let numbering = "<w:abstractNum w:abstractNumId='4'><w:lvl w:ilvl='0'><w:start w:val='1'/>\
        <w:lvlText w:val='Section %1'/></w:lvl></w:abstractNum>\
        <w:num w:numId='2'><w:abstractNumId w:val='4'/></w:num>";
    let styles = "<w:style w:styleId='Base'><w:pPr><w:numPr><w:numId w:val='2'/></w:numPr></w:pPr></w:style>\
        <w:style w:styleId='Head'><w:basedOn w:val='Base'/></w:style>";
    let heading = "<w:p><w:pPr><w:pStyle w:val='Head'/></w:pPr></w:p>";
    let body: String = (1..=5).map(|n| heading.to_owned() + &paragraph(&story(n, 5))).collect();
    let file = zipped(&[("document", &body), ("numbering", numbering), ("styles", styles)]);
    assert_whole(&read_file("book", &file), 5);
}

#[test]
fn tables_boxes_and_breaks_are_read_and_deleted_words_are_not() {
    let row = |cells: [&str; 3]| {
        format!(
            "<w:tr>{}</w:tr>",
            cells.map(|cell| format!("<w:tc>{}</w:tc>", paragraph(cell))).concat()
        )
    };
    let text_box = format!("<w:txbxContent>{}</w:txbxContent>", paragraph("Keep out."));
    let body = [
        &paragraph("1"),
        "<w:p><w:r><w:t>Salt &amp; sm</w:t></w:r><w:del><w:r><w:t>no</w:t></w:r></w:del><w:r><w:t>oke.</w:t>",
        &format!("<w:Choice>{text_box}</w:Choice><w:Fallback>{text_box}</w:Fallback></w:r></w:p>"),
        &format!(
            "<w:tbl>{}{}</w:tbl>",
            row(["RAT", "SKILL 4", "STAMINA 3"]),
            row(["BAT", "SKILL 5", "STAMINA 2"])
        ),
        "<w:p><w:r><w:t>Left? Turn to 2.</w:t><w:br/><w:t>Right? Turn to 3.</w:t></w:r></w:p>",
    ];
    assert_eq!(
        prose(&read_file("book.docx", &zipped(&[("document", &body.concat())])), 1),
        "Salt & smoke.\n\nKeep out.\n\nRAT SKILL 4 STAMINA 3\nBAT SKILL 5 STAMINA 2\n\nLeft? Turn to 2.\nRight? Turn to 3."
    );
}

#[test]
fn bad_documents_are_refused() {
    let refusal = |bytes: &[u8]| text_of("book.docx", bytes, &mut Default::default()).unwrap_err();
    let whole = zipped(&[("document", &paragraph("1"))]);
    let deep = "<w:p>".repeat(50_000) + &"</w:p>".repeat(50_000);
    assert_eq!(refusal(&whole[..whole.len() / 2]), ImportError::Damaged);
    assert_eq!(refusal(&zipped(&[("document", "<w:p>")])), ImportError::Damaged);
    assert_eq!(refusal(&zipped(&[("document", &deep)])), ImportError::Damaged);
    assert!(matches!(refusal(&zipped(&[("other", "")])), ImportError::Unsupported(_)));
}

proptest::proptest! {
    #![proptest_config(crate::support::seeded(100))]

    #[test]
    fn a_damaged_document_is_read_or_refused(damage in crate::hostile::damage(), in_the_lists in proptest::bool::ANY) {
        let spoil = |xml: &str, is_spoilt: bool| {
            let damage = if is_spoilt { &damage[..] } else { &[] };
            String::from_utf8_lossy(&crate::hostile::damaged(xml.as_bytes(), damage)).into_owned()
        };
        let lists = "<w:abstractNum w:abstractNumId='4'><w:lvl w:ilvl='0'><w:start w:val='1'/>\
            <w:lvlText w:val='%1'/></w:lvl></w:abstractNum><w:num w:numId='2'><w:abstractNumId w:val='4'/></w:num>";
        let heading = "<w:p><w:pPr><w:numPr><w:ilvl w:val='0'/><w:numId w:val='2'/></w:numPr></w:pPr></w:p>";
        let body = (heading.to_owned() + &paragraph("Turn to 2.")).repeat(3);
        let file = zipped(&[("document", &spoil(&body, !in_the_lists)), ("numbering", &spoil(lists, in_the_lists))]);
        if let Ok(text) = text_of("book.docx", &file, &mut Default::default()) {
            proptest::prop_assert!(text.len() < 100_000);
        }
    }
}

#[test]
fn words_styles_reach_the_module() {
    let styles = "<w:style w:styleId='Stress'><w:name w:val='Emphasis'/><w:rPr><w:i/></w:rPr></w:style>\
        <w:style w:styleId='Titre2'><w:name w:val='heading 2'/><w:rPr><w:b/></w:rPr></w:style>";
    let run = |properties: &str, text: &str| {
        format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>")
    };
    let runs = [
        run("", "Aboard the "),
        run("<w:rStyle w:val='Stress'/>", "Grey "),
        run("<w:i/>", "Heron"),
        run("<w:i w:val='0'/>", ", 2*3*4 "),
        run("<w:smallCaps/>", "Men"),
        run("", " wait. Lose "),
        run("<w:b/>", "2"),
        run("", " STAMINA, and turn to "),
        run("<w:b/>", "2"),
        run("", "."),
    ];
    let heading =
        format!("<w:p><w:pPr><w:pStyle w:val='Titre2'/></w:pPr>{}</w:p>", run("", "The ship"));
    let rest: String =
        (2..=5).map(|n| paragraph(&n.to_string()) + &paragraph(&story(n, 5))).collect();
    let body = format!("{}{heading}<w:p>{}</w:p>{rest}", paragraph("1"), runs.concat());
    let manuscript = read_file("book", &zipped(&[("document", &body), ("styles", styles)]));
    let import = |mut module: turnto::workspace::Workspace, adds: bool| {
        let into = module.book().filter(|_| adds).map(|book| (book, module.files()));
        let edits = turnto::transcribe::plan(&manuscript, into, &Default::default()).unwrap().edits;
        crate::support::edit(&mut module, edits);
        module
    };
    let new = import(crate::support::workspace(&[]), false);
    assert_eq!(
        new.files().text("1.par"),
        "# The ship\n\nAboard the *Grey Heron*, 2\\*3\\*4 [Men]{.smallcaps} wait. Lose **2** STAMINA, and turn to **2**.\n"
    );
    assert!(
        new.files().text("turnto.toml").contains("markup = \"markdown\"")
            && new.files().text("1.evt").contains("- 2")
    );
    let plain =
        import(crate::support::workspace(&[("player.dat", crate::support::OWN_PLAYER)]), true);
    assert_eq!(
        plain.files().text("1.par"),
        "The ship\n\nAboard the Grey Heron, 2*3*4 Men wait. Lose 2 STAMINA, and turn to 2.\n"
    );
}

#[test]
fn a_document_is_read_as_it_would_print() {
    let field = |instruction: &str, result: &str| {
        format!(
            "<w:r><w:fldChar w:fldCharType='begin'/><w:instrText>{instruction}</w:instrText></w:r>{result}<w:r><w:fldChar w:fldCharType='end'/></w:r>"
        )
    };
    let numbering = "<w:abstractNum w:abstractNumId='0'><w:styleLink w:val='Mine'/><w:lvl w:ilvl='0'><w:lvlText w:val='%1'/></w:lvl></w:abstractNum>\
        <w:abstractNum w:abstractNumId='1'><w:numStyleLink w:val='Mine'/></w:abstractNum><w:num w:numId='2'><w:abstractNumId w:val='1'/></w:num>";
    for (properties, counter) in
        [("<w:numPr><w:numId w:val='2'/></w:numPr>", String::new()), ("", field(" AUTONUM ", ""))]
    {
        let heading = |name: &str| {
            format!(
                "<w:p><w:pPr>{properties}</w:pPr><w:bookmarkStart w:name='{name}'/>{counter}</w:p>"
            )
        };
        let body = [
            &heading("gate"),
            "<w:p><w:pPr><w:framePr w:dropCap='drop'/></w:pPr><w:r><w:t>Y</w:t></w:r></w:p>",
            "<w:p><w:r><w:t>ou wait.</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t> Turn to 4.</w:t></w:r></w:p>",
            "<w:p><w:hyperlink w:anchor='yard'><w:r><w:t>Knock</w:t></w:r></w:hyperlink></w:p>",
            &format!(
                "<w:p>{}</w:p>",
                field("HYPERLINK \\l \"pond\"", "<w:r><w:t>Go round</w:t></w:r>")
            ),
            &format!(
                "<w:p><w:pPr>{properties}<w:rPr><w:del/></w:rPr></w:pPr><w:del>{counter}</w:del></w:p>"
            ),
            &heading("yard"),
            "<w:p><w:r><w:t>Run </w:t><w:sym w:font='Wingdings' w:char='F0E0'/><w:t> 3</w:t><w:footnoteReference w:id='2'/></w:r></w:p>",
            &heading("pond"),
            &paragraph("You are dead."),
            &heading("home"),
            &paragraph("You have won."),
        ];
        let notes = format!("<w:footnote w:id='2'>{}</w:footnote>", paragraph("Or turn to 4."));
        let book = read_file(
            "book.docx",
            &zipped(&[
                ("document", &body.concat()),
                ("numbering", numbering),
                ("footnotes", &notes),
            ]),
        );
        assert_eq!(prose(&book, 1), "You wait.\n\nKnock → 2\n\nGo round → 3");
        assert_eq!(links(&book), "1>2,3 2>3,4");
    }
}
