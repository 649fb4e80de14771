//! Styles, pictures, front and back matter, and the pages that a print shop gets.

use hayro_interpret::hayro_syntax::Pdf;
use turnto::kind::Bleed;
use turnto::manuscript::text_of;
use turnto::text::{Document, Edit};

use super::files::unzipped;
use super::*;
use crate::samples::sample;
use crate::support::{Texts, module, play, workspace};

const SETTINGS: (&str, &str) =
    ("turnto.toml", "title = \"Tides\"\nlanguage = \"en\"\nmarkup = \"markdown\"\n");
const STYLED: &str = "# Dawn\nThe *Heron* is **here**, says [Tom]{.smallcaps}. \"Go -- now.\"\n\n> One\n> Two\n\n* * *\n\nTurn to **2**.\n";

fn book(more: Texts) -> Workspace {
    module(
        &[
            &[
                SETTINGS,
                ("1.par", STYLED),
                ("1.lnk", "always\n2\nOn\n"),
                ("2.par", "Home."),
                ("2.evt", "win\n"),
            ],
            more,
        ]
        .concat(),
    )
}

fn part(workspace: &Workspace, format: Format, name: &str) -> String {
    let files = unzipped(workspace, format);
    String::from_utf8(files.into_iter().find(|(own, _)| own.ends_with(name)).expect(name).1)
        .unwrap()
}

fn pages(bytes: &[u8]) -> Vec<String> {
    text_of("book.pdf", bytes, &mut Default::default())
        .unwrap()
        .split('\u{c}')
        // The private characters mark styles and pictures.
        .map(|page| page.replace(|c| c >= '\u{F0000}', ""))
        .collect()
}

fn with_picture(mut workspace: Workspace, name: &str, [width, height]: [u32; 2]) -> Workspace {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(width, height).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    edit(
        &mut workspace,
        vec![Edit::Put { file: name.into(), document: Document::binary(bytes.into_inner()) }],
    );
    workspace
}

#[test]
fn every_format_shows_the_styles_and_none_the_signs() {
    let workspace = book(&[]);
    let inline = "The <em>Heron</em> is <strong>here</strong>, says <span style=\"font-variant:small-caps\">Tom</span>. “Go – now.”";
    for page in [text(&workspace, Format::Html), part(&workspace, Format::Epub, "/s1.xhtml")] {
        assert!(page.contains(&format!("<h3>Dawn</h3>\n<p>{inline}</p>\n<p class=\"verse\">One<br/>Two</p>\n<hr/>\n<p>Turn to <a href")), "{page}");
    }
    assert!(text(&workspace, Format::Twee).contains(inline));
    assert_eq!(
        sections(&text(&workspace, Format::Text))[&1],
        "Dawn\nThe Heron is here, says Tom. “Go – now.”\nOne\nTwo\n* * *\nTurn to 2."
    );
    let word = part(&workspace, Format::Docx, "/document.xml");
    for style in [
        "<w:i/></w:rPr><w:t xml:space=\"preserve\">Heron",
        "<w:smallCaps/>",
        "\"Verse\"",
        "\"Heading3\"",
    ] {
        assert!(word.contains(style), "{style}");
    }
    let (bytes, _) = rendered(&workspace, &request(Format::Pdf));
    assert!(
        String::from_utf8_lossy(&bytes).contains("LibertinusSerif-Italic")
            && pages(&bytes).concat().contains("The Heron is here, says Tom.")
    );
}

#[test]
fn front_and_back_matter_are_pages_in_their_order_and_notes_stay_private() {
    let workspace = book(&[
        ("turnto/copyright.md", "© Nobody"),
        ("turnto/dedication.md", "For you"),
        ("turnto/rules.md", "# My rules\nRoll well."),
        ("turnto/introduction.md", "Once, long ago. Turn to 1."),
        ("turnto/appendices.md", "# Maps\nNone.\n## Why\nLost.\n# Names\nFew."),
        ("turnto/publishing.toml", "without_sheet = true\ntitles = true\n"),
        ("turnto/scenes.toml", "[scene.2]\ntitle = \"The harbour\"\nnotes = \"Secret\"\n"),
    ]);
    let whole = text(&workspace, Format::Text);
    let openings: Vec<_> = whole.split("\n\n\n").map(|part| part.lines().next().unwrap()).collect();
    assert_eq!(
        openings,
        [
            "Tides",
            "© Nobody",
            "For you",
            "My rules",
            "Introduction",
            "1",
            "2",
            "3",
            "4",
            "Maps",
            "Names"
        ]
    );
    assert!(sections(&whole)[&2].starts_with("The harbour\nHome."));
    for format in [Format::Text, Format::Html, Format::Twee] {
        assert!(
            text(&workspace, format).contains("Roll well.")
                && !text(&workspace, format).contains("Secret")
        );
    }
    let pages = pages(&rendered(&workspace, &request(Format::Pdf)).0);
    let page_of = |words: &str| 1 + pages.iter().position(|page| page.contains(words)).unwrap();
    assert_eq!(
        ["© Nobody", "For you", "Roll well", "long ago", "Heron", "None.", "Few."].map(page_of),
        [2, 3, 5, 7, 9, 10, 11]
    );
    assert!(pages[8].contains("– 9 –") && !pages[2].contains('3'));
    assert!(
        !text(&book(&[("turnto/publishing.toml", "without_rules = true\n")]), Format::Text)
            .contains("How to Play")
    );
}

#[test]
fn an_imported_introduction_is_a_page_and_no_section() {
    let story = "THE MILL\n\nLong ago there stood a mill beside the river, and nobody went there.\n\n1\n\nA door. Turn to 3.\n\n2\n\nYou have won.\n\n3\n\nA stair. Turn to 2.\n";
    let workspace = imported("book.txt", story);
    for shuffle in [None, Some(3)] {
        let whole =
            String::from_utf8(rendered(&workspace, &Export { shuffle, ..request(Format::Text) }).0)
                .unwrap();
        assert_eq!(sections(&whole).keys().collect::<Vec<_>>(), [&1, &2, &3]);
        assert!(
            whole
                .contains("nobody went there.\n\nWhen you are ready, turn to 1.\n\n\n1\n\nA door."),
            "{whole}"
        );
    }
}

#[test]
fn a_picture_has_its_caption_its_description_and_a_warning_if_it_is_blurred() {
    let publishing = "cover = \"front.png\"\n[picture.\"sea.png\"]\ncaption = \"The *sea*\"\ndescription = \"Grey <waves>\"\nplacement = \"full-page\"\n";
    let workspace = book(&[
        ("turnto/publishing.toml", publishing),
        ("turnto/scenes.toml", "[scene.1]\npicture = \"sea.png\"\n"),
    ]);
    let workspace =
        with_picture(with_picture(workspace, "sea.png", [640, 900]), "front.png", [1750, 2483]);
    assert!(
        part(&workspace, Format::Epub, "/s1.xhtml")
            .contains("alt=\"Grey &lt;waves&gt;\"/><figcaption>The <em>sea</em></figcaption>")
    );
    assert!(
        part(&workspace, Format::Epub, ".opf").contains("properties=\"cover-image\"")
            && part(&workspace, Format::Epub, "/cover.xhtml").contains("<img")
    );
    let (bytes, exported) = rendered(&workspace, &request(Format::Pdf));
    assert!(
        matches!(&exported.notices[..], [only] if only.starts_with("The picture sea.png prints at 14") && only.contains("ask for 300")),
        "{:?}",
        exported.notices
    );
    assert!(String::from_utf8_lossy(&bytes).contains("Grey <waves>"));
    assert!(pages(&bytes).iter().any(|page| page.trim() == "The sea"));

    // The shop gets no cover, and an eighth of an inch more on each trimmed edge.
    for (bleed, wider) in [(Bleed::Outer, 9.0), (Bleed::All, 18.0)] {
        let (bytes, inside) = rendered(
            &workspace,
            &Export { bleed, page: "6x9in".parse().unwrap(), ..request(Format::Pdf) },
        );
        assert!(pages(&bytes)[0].contains("Tides") && inside.pages.is_multiple_of(2));
        let (width, height) = Pdf::new(bytes).unwrap().pages()[0].render_dimensions();
        assert_eq!([width, height].map(f32::round), [432.0 + wider, 666.0]);
    }
}

#[test]
fn prose_is_hyphenated_and_no_page_ends_in_a_heading_a_hyphen_or_a_paragraphs_first_line() {
    let prose = |n: usize| {
        format!(
            "Opening {}closing.\n\n",
            "considerable lighthouses interrupted the extraordinary darkness and "
                .repeat(2 + n % 5)
        )
        .repeat(2)
    };
    let files: Vec<_> = (1..=40).map(|n| (format!("{n}.par"), prose(n))).collect();
    let files: Vec<_> =
        files.iter().map(|(name, text)| (&**name, &**text)).chain([SETTINGS]).collect();
    let pages = pages(
        &rendered(&module(&files), &Export { page: "A6".parse().unwrap(), ..request(Format::Pdf) })
            .0,
    );
    let story: Vec<Vec<_>> = pages
        .iter()
        .filter(|page| page.contains("darkness"))
        .map(|page| page.lines().map(str::trim).filter(|line| !line.is_empty()).collect())
        .collect();
    assert!(story.len() > 10 && story.concat().iter().any(|line| line.ends_with('-')));
    for page in story {
        let (first, last) = (page[1], page[page.len() - 2]);
        assert!(
            !first.ends_with("closing.")
                && !last.starts_with("Opening")
                && !last.ends_with('-')
                && last.parse::<u32>().is_err(),
            "{page:#?}"
        );
    }
}

#[test]
fn a_font_is_chosen_by_name() {
    let with = |font: &str| {
        book(&[]).render(&Export { font: font.into(), ..request(Format::Pdf) }, &Arc::default())
    };
    assert!(
        String::from_utf8_lossy(&with("new computer modern").unwrap().0).contains("NewCM10-Italic")
    );
    assert!(
        with("Libertinus Serf")
            .unwrap_err()
            .to_string()
            .ends_with("The nearest name is “Libertinus Serif”.")
    );
}

#[test]
fn the_rules_are_told_in_each_language_that_is_imported() {
    for language in ["fr", "de", "es", "it", "pt"] {
        let mut workspace = sample("the-salt-road");
        edit(
            &mut workspace,
            vec![Edit::write("turnto.toml", format!("language = \"{language}\"\n"))],
        );
        let (bytes, exported) = rendered(&workspace, &request(Format::Text));
        let whole = String::from_utf8(bytes).unwrap();
        assert!(
            exported.notices.is_empty()
                && !whole.contains('{')
                && !whole.contains("Adventure Sheet"),
            "{language}"
        );
        assert_eq!(sections(&whole).len(), workspace.model().outline().existing());
    }
}

#[test]
fn a_story_has_no_dice_no_rules_page_and_no_sheet() {
    let preset = KIND.presets.iter().find(|own| own.name == "story").unwrap();
    let mut workspace = workspace(&[]);
    edit(&mut workspace, (preset.files)("Tale"));
    assert!(workspace.problems().is_empty(), "{:?}", workspace.problems());
    let game = play(&workspace, "", "1");
    assert!(
        game.frame().outcome.name() == "won"
            && game.frame().sheet.statistics.is_empty()
            && game.steps().all(|step| step.dice.is_empty())
    );
    assert!(text(&workspace, Format::Text).starts_with("Tale\n\n\n1\n\nYour story"));
}
