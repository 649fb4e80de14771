use super::*;

/// A PDF with one content stream for each page.
fn pdf(pages: &[String], trailer: &str) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 4 + page * 2)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}>>", pages.len()),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>".to_owned(),
    ];
    for page in pages {
        let contents = objects.len() + 2;
        objects.push(format!("<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>/Contents {contents} 0 R>>"));
        objects.push(format!("<</Length {}>>\nstream\n{page}\nendstream", page.len()));
    }
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), String::new());
    for (index, object) in objects.iter().enumerate() {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{} 0 obj\n{object}\nendobj\n", index + 1);
    }
    let (size, start) = (objects.len() + 1, file.len());
    format!("{file}xref\n0 {size}\n0000000000 65535 f \n{table}trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{start}\n%%EOF\n").into_bytes()
}

fn draw(x: usize, y: usize, text: &str) -> String {
    format!("BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n")
}

/// A book with a running head and page numbers. Its lines are drawn across the columns.
fn printed(last: u32, columns: usize) -> Vec<u8> {
    let text = book(last, |number| format!("{number}\n")).replace(" about ", " about\n");
    let lines: Vec<_> = text.lines().collect();
    let page = |(index, lines): (usize, &[&str])| {
        let mut page = draw(40, 770, "The Salt Road") + &draw(40, 30, &(index + 1).to_string());
        for (row, column) in (0..22).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            page += &draw(
                40 + column * 180,
                740 - row * 12,
                lines.get(column * 22 + row).unwrap_or(&""),
            );
        }
        page
    };
    pdf(&lines.chunks(22 * columns).enumerate().map(page).collect::<Vec<_>>(), "")
}

#[test]
fn pages_are_read_column_by_column() {
    for columns in 1..=3 {
        let book = read_file("book", &printed(48, columns));
        assert_whole(&book, 48);
        assert_eq!(doubts(&book), []);
    }
}

#[test]
fn words_are_parted_by_where_they_stand() {
    let page = draw(40, 700, "1")
        + "BT /F 10 Tf 40 688 Td [(The)-280(la)15(n )278(tern)-280(is)( out.)] TJ ET\n"
        + "BT /F 10 Tf 3 Tr 40 664 Td (An unseen layer.) Tj 0 Tr ET\n"
        + "BT /F 40 Tf .7 .7 -.7 .7 200 300 Tm (DRAFT) Tj ET";
    let book = read_file("book.pdf", &pdf(&[page], ""));
    assert_eq!(prose(&book, 1), "The lantern is out.\n\nAn unseen layer.");
}

#[test]
fn locked_or_damaged_files_are_refused() {
    let refusal = |bytes: &[u8]| text_of("book.pdf", bytes, &mut Default::default()).unwrap_err();
    let key = "ab".repeat(32);
    let lock = format!("/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>");
    assert_eq!(
        refusal(&pdf(&[draw(40, 700, "A secret of some length")], &lock)),
        ImportError::Locked
    );
    let whole = printed(48, 1);
    assert_eq!(refusal(&whole[..whole.len() / 2]), ImportError::Damaged);
    assert_eq!(refusal(b"%PDF-1.4\nnothing more\n%%EOF"), ImportError::Damaged);
}

proptest::proptest! {
    #![proptest_config(crate::support::seeded(60))]

    #[test]
    fn a_damaged_file_is_read_or_refused(damage in crate::hostile::damage()) {
        if let Ok(text) = text_of("book.pdf", &crate::hostile::damaged(&printed(12, 2), &damage), &mut without_tesseract()) {
            proptest::prop_assert!(text.len() < 100_000);
        }
    }
}

#[test]
fn what_is_cropped_away_is_not_read() {
    let page = draw(40, 700, "1")
        + &draw(40, 676, "The lantern is out.")
        + &draw(1400, 676, "On the facing page.");
    assert_eq!(prose(&read_file("book.pdf", &pdf(&[page], "")), 1), "The lantern is out.");
}

#[test]
fn a_scan_says_how_to_install_tesseract_if_that_is_missing() {
    let scan = pdf(&["0 0 600 800 re f ".to_owned() + &draw(40, 30, "1")], "");
    let refusal = text_of("book.pdf", &scan, &mut without_tesseract()).unwrap_err();
    assert_eq!(refusal, ImportError::NoTesseract);
    assert!(refusal.to_string().contains("Install"));
}

#[test]
fn an_illustration_goes_to_its_section_and_a_background_does_not() {
    let picture = |place: &str, shade: &str| {
        format!("q {place} cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID {shade}> EI Q\n")
    };
    let page = picture("600 0 0 800 0 0", "EE")
        + &draw(40, 700, "1")
        + &draw(40, 676, "The lantern is out. Turn to 2.")
        + &draw(40, 640, "2")
        + &draw(40, 616, "You are dead.")
        + &picture("200 0 0 100 40 480", "20");
    let book = read_file("book.pdf", &pdf(&[page], ""));
    assert_eq!(book.sections.iter().map(|own| own.pictures.len()).collect::<Vec<_>>(), [0, 1]);
}
