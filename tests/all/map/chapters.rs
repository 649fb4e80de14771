//! Chapters, and the map of a whole book.

use super::*;

/// Twenty forks in a row, each of which meets again: 1 leads to 2 and 3, and those to 4.
fn forks() -> Window {
    let links = |n: usize| match n % 3 {
        1 => format!("always\n{}\nLeft\nalways\n{}\nRight\n", n + 1, n + 2),
        way => format!("always\n{}\nOn\n", n + 1 + way / 2),
    };
    let files: Vec<_> = (1..=60).map(|n| (format!("{n}.lnk"), links(n))).collect();
    let files: Vec<_> =
        files.iter().map(|(name, text)| (&**name, &**text)).chain([("61.evt", "win\n")]).collect();
    Window::on(&files)
}

#[test]
fn a_long_book_is_fitted_across_the_pane_with_its_numbers_showing() {
    let mut window = forks();
    window.run_on_map("Zoom to fit");
    let all = (1..=61).map(|n| window.card(&n.to_string())).fold(Rect::NOTHING, Rect::union);
    assert!(all.width() > 0.7 * window.map().width() && window.map().contains_rect(all), "{all:?}");
    assert!(window.node("Zoom to fit").rect().top() >= window.map().bottom());
}

#[test]
fn chapters_are_proposed_where_every_route_passes_and_fold_into_one_card() {
    let mut window = forks();
    window.click("Group into chapters…");
    window.fill("Title of the chapter at 10", "The marsh");
    window.click("Make these chapters");
    window.pause();
    let chapters = window.editor().workspace.model().chapters();
    let openings: Vec<_> =
        chapters.all.iter().map(|own| window.editor().outline().name(own.opening)).collect();
    assert_eq!(openings, ["1", "10", "19", "28", "37", "46", "55"]);
    assert_eq!(chapters.all[1].members.len(), 9);
    window.click("Scene 10: ");
    window.pause();
    assert!(window.sees("11"));

    window.click("Fold The marsh");
    window.pause();
    assert!(!window.sees("11") && window.sees("10") && window.shows("Unfold The marsh"));
    window.click("Chapter: The marsh");
    assert!(!window.shows("Scene 11: "));
    window.click("Chapter: The marsh");
    window.click("Scene 11: ");
    window.pause();
    assert!(window.sees("11") && window.shows("Fold The marsh"));

    // Editing goes on while everything is folded.
    window.run_on_map("Fold or unfold all");
    window.press(CTRL, Key::Enter);
    window.pause();
    assert!(window.shows("Fold The marsh") && window.sees("62"));
    window.undo();
    window.undo();
    assert!(window.editor().workspace.model().chapters().all.is_empty());
}
