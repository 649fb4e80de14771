//! Spell checking, with a small dictionary of the test's own.

use tempfile::TempDir;
use turnto::files::Files;
use turnto::gamebook::KIND;
use turnto::workspace::Workspace;
use turnto::workspace::spelling::{Speller, WORDS};

fn speller(language: &str) -> Option<Speller> {
    let folder = TempDir::new().unwrap();
    std::fs::write(
        folder.path().join("xx_YY.aff"),
        "SET ISO8859-1\nTRY eagt\nSFX S Y 1\nSFX S 0 s .\n",
    )
    .unwrap();
    std::fs::write(folder.path().join("xx_YY.dic"), b"4\nthe\ngate/S\ncaf\xE9\nisn't\n").unwrap();
    Speller::load(&[folder.path().into()], language)
}

#[test]
fn only_words_that_nobody_knows_are_marked() {
    let files = Files::from_bytes(vec![("items.dat".into(), b"Zorn Key\n".to_vec())]);
    let mut workspace = Workspace::from_files("book".as_ref(), &KIND, files);
    let (speller, text) =
        (speller("xx").unwrap(), "The 'gates' isn’t the café, Zorn’s SKILL 2d6 gaet; Ulm-gate.");
    let wrong = |workspace: &Workspace| -> Vec<&str> {
        speller
            .misspelt(text, &workspace.own_words())
            .into_iter()
            .map(|range| &text[range])
            .collect()
    };
    assert_eq!(wrong(&workspace), ["gaet", "Ulm"]);
    assert!(speller.suggestions("gaet").contains(&"gate".into()));
    for word in ["Ulm", "gaet"] {
        workspace.apply(workspace.transaction("Learn", vec![workspace.learn_word(word)])).unwrap();
    }
    assert_eq!(workspace.files().text(WORDS), "# format 1\ngaet\nUlm\n");
    assert!(wrong(&workspace).is_empty());
}

#[test]
fn a_language_with_no_dictionary_is_not_checked() {
    assert!(speller("xx-YY").is_some() && speller("zz").is_none());
}

#[test]
fn a_dictionary_from_an_extension_is_found_by_its_country() {
    let folder = TempDir::new().unwrap();
    let extension = folder.path().join("dict-de.oxt");
    let mut zip = zip::ZipWriter::new(std::fs::File::create(&extension).unwrap());
    for (name, word) in [("AT", "Jänner"), ("CH", "Strasse"), ("DE", "Straße")] {
        for (ending, text) in [("aff", "SET UTF-8\n".into()), ("dic", format!("1\n{word}\n"))] {
            zip.start_file(
                format!("de/de_{name}_frami.{ending}"),
                zip::write::SimpleFileOptions::default(),
            )
            .unwrap();
            std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap();
    let names = turnto::workspace::dictionaries::install(&extension, folder.path()).unwrap();
    assert_eq!(names, ["de_AT_frami", "de_CH_frami", "de_DE_frami"]);
    for (language, word) in
        [("de-CH", "Strasse"), ("de_at", "Jänner"), ("de", "Straße"), ("de-LU", "Straße")]
    {
        let speller = Speller::load(&[folder.path().join("dictionaries")], language).unwrap();
        assert!(speller.misspelt(word, &Default::default()).is_empty(), "{language}");
    }
}
