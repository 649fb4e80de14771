//! The sections' numbers, and reading a book in plain text back in.

use super::*;
use crate::samples::sample;
use crate::support::module;

/// The draft, whose prose words its links, with the one link that it lacks.
fn draft() -> Workspace {
    let mut workspace = sample("the-lantern-draft");
    let links = turnto::text::Edit::write("23.lnk", "always\n126\nalways\n178\n");
    edit(&mut workspace, vec![links]);
    workspace
}

#[test]
fn named_scenes_take_numbers_that_nothing_names() {
    let workspace = module(&[
        ("1.par", "Turn to crypt-door, or return to camp. Never turn to 6."),
        ("1.lnk", "always\ncrypt-door\nalways\ncamp\nalways\n5\nalways\n007\n"),
        ("camp.par", "Camp"),
        ("crypt-door.par", "Crypt"),
        ("007.par", "Spy"),
    ]);
    let book = sections(&text(&workspace, Format::Text));
    let numbers: Vec<_> = book.keys().copied().collect();
    assert_eq!(numbers, [1, 2, 3, 4, 7, 8, 9]);
    assert_eq!([&book[&7], &book[&8], &book[&9]], ["Spy", "Camp", "Crypt"]);
    assert_eq!(
        book[&1],
        "Turn to 9, or return to camp. Never turn to 6.\nTurn to 8.\nTurn to 5.\nTurn to 7."
    );
}

#[test]
fn lines_wrapped_by_hand_are_joined_and_verse_is_not() {
    let wrapped = "The passage goes on for a long way, and at the very end of it\nthere is a door.";
    let verse = "Four for a boy\nand five for silver";
    let workspace = module(&[("1.par", wrapped), ("2.par", verse)]);
    let book = sections(&text(&workspace, Format::Text));
    assert_eq!([&*book[&1], &*book[&2]], [&*wrapped.replace('\n', " "), verse]);
}

#[test]
fn a_text_imports_with_the_same_links() {
    for workspace in [draft(), sample("the-drowned-bell")] {
        let mut again = links(&imported("book.txt", &text(&workspace, Format::Text)));
        assert_eq!(again.remove("introduction").unwrap()[0], "1");
        again.remove("appendix");
        assert_eq!(again, links(&workspace));
    }
}

#[test]
fn a_classic_fight_comes_back_from_text() {
    let workspace = sample("the-drowned-bell");
    let again = imported("book.txt", &text(&workspace, Format::Text));
    let [fight, copy] =
        [&workspace, &again].map(|w| w.book().unwrap().scene("10").unwrap().good_fight());
    assert!(fight.is_some() && copy == fight, "{copy:?}");
}

#[test]
fn shuffling_moves_the_prose_and_its_links_together() {
    let workspace = draft();
    let shuffled = |seed| {
        let export = Export { shuffle: Some(seed), ..request(Format::Text) };
        String::from_utf8(rendered(&workspace, &export).0).unwrap()
    };
    assert!(shuffled(1) == shuffled(1) && shuffled(1) != shuffled(2));
    let book = sections(&shuffled(1));
    let number = |scene: &str| {
        let opening = workspace.book().unwrap().scene(scene)?.text().get(..30)?;
        let found = book.iter().find(|(_, prose)| prose.starts_with(opening));
        Some(found.unwrap().0.to_string())
    };
    assert_eq!(number("1").unwrap(), "1");
    let again = links(&imported("book.txt", &shuffled(1)));
    for (scene, targets) in links(&workspace) {
        let mut found = again[&number(&scene).unwrap()].clone();
        assert_eq!(found.len(), targets.len());
        found.retain(|to| again.contains_key(to));
        let wanted: Vec<_> = targets.iter().filter_map(|to| number(to)).collect();
        assert_eq!(found, wanted, "{scene}");
    }
}

#[test]
fn a_shuffled_book_prints_no_old_number_unannounced() {
    let prose = "The road forks. Turn to 2 or 3.\n\nAt the inn, turn to 4 if you pay; 5 if you run.\n\n\
        You go to 6 Baker Street with 7 friends. The key is marked 18. Add 3 to the section you are on.";
    let links: String = (2..=6).map(|to| format!("always\n{to}\nWay\n")).collect();
    let mut texts =
        vec![("1.par".to_owned(), prose.to_owned() + " Turn to 6."), ("1.lnk".into(), links)];
    texts.extend(
        (2..=30).map(|scene| (format!("{scene}.par"), format!("Was {}.", "I".repeat(scene)))),
    );
    let book = crate::support::module(&texts.iter().map(|(a, b)| (&**a, &**b)).collect::<Vec<_>>());
    let export =
        turnto::workspace::export::Export { shuffle: Some(1), ..super::request(Format::Text) };
    let printed = super::sections(&String::from_utf8(super::rendered(&book, &export).0).unwrap());
    let new = |old: usize| {
        *printed
            .iter()
            .find(|(_, text)| text.starts_with(&format!("Was {}.", "I".repeat(old))))
            .unwrap()
            .0
    };
    let wanted = format!(
        "The road forks. Turn to {} or {}.\nAt the inn, turn to {} if you pay; {} if you run.\nYou go to 6 Baker",
        new(2),
        new(3),
        new(4),
        new(5)
    );
    assert!(printed[&1].starts_with(&wanted), "{}", printed[&1]);
    let cautions = book.cautions(Format::Text, Some(1));
    let listed = ["6 is printed as it is", "18 is printed as it is", "works out a number"];
    assert!(
        cautions.len() == 3 && cautions.iter().zip(listed).all(|(own, words)| own.contains(words)),
        "{cautions:#?}"
    );
}
