use proptest::prelude::*;

use super::*;

/// A line of any shape. `@` stands for a word that no other line has.
fn line() -> impl Strategy<Value = String> {
    prop_oneof![
        "[1-9]{1,2}",
        "(- |## |§|Section |l)?[1-9][.:) ]? ?(Yes @ @\\.)?",
        "(It is|and so) @ @( and|,|\\.|\\?|:| @-)",
        "Go @\\. Turn to( [1-9]\\.)?( [1-9] Now @\\.)?",
        "ÉLAN @ SKILL 7   STAMINA 6",
        "\u{c}? {0,9}",
    ]
}

proptest! {
    #![proptest_config(crate::support::seeded(300))]

    #[test]
    fn no_word_is_dropped_or_repeated(lines in prop::collection::vec(line(), 0..60)) {
        let word = |index: usize| format!("wq{}{}x", char::from(b'a' + (index / 26) as u8), char::from(b'a' + (index % 26) as u8));
        let template = lines.join("\n") + "\n\n99\nThe end.";
        let parts = template.split('@').enumerate();
        let text: String = parts.map(|(index, part)| if index == 0 { part.to_owned() } else { word(index) + part }).collect();
        let Ok(book) = sections(&text) else { return Ok(()) };
        let kept: String = book.sections.iter().map(|section| section.prose.as_str()).collect();
        let kept = [book.front.prose.as_str(), &kept, &book.back.prose].concat();
        for index in 1..=template.matches('@').count() {
            prop_assert_eq!(kept.matches(&word(index)).count(), 1, "{}", word(index));
        }
        prop_assert!(numbers(&book).is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn any_text_gives_sections_or_a_refusal(text in "([0-9lO]{1,3}|[ \n\n\u{c}\t.:*#|§é—«\u{AD}-]|\n|Turn to |\\PC){0,80}") {
        match sections(&text) {
            Ok(book) => prop_assert!(!book.sections.is_empty()),
            Err(error) => prop_assert_eq!(error, ImportError::NoSections),
        }
    }
}
