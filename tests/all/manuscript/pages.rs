use super::*;

const LAST: u32 = 60;

/// A book in narrow lines, cut into pages wherever they fall. `frame` gets a page's number and text.
fn paged(frame: impl Fn(usize, &str) -> String) -> String {
    let text = book(LAST, |number| format!("{number}\n")).replace(" about ", " about\n");
    let lines: Vec<_> = text.lines().collect();
    let pages = lines.chunks(30).enumerate();
    pages.map(|(index, page)| frame(index + 1, &page.join("\n"))).collect()
}

#[test]
fn page_numbers_and_running_heads_are_left_out() {
    for frame in [
        "TEXT\n\n\nN\n\u{c}",
        "N\n\nTEXT\n\u{c}",
        "The Salt Road\n\nTEXT\n\n- N -\n\u{c}",
        "The Salt Road      N\nTEXT\n\u{c}",
        "TEXT\n\nPage N of 8\n\u{c}",
        "TEXT\n\n                  N\n\n",
        "TEXT\n\nPage N\n\n",
    ] {
        let book =
            read(&paged(|page, text| frame.replace('N', &page.to_string()).replace("TEXT", text)));
        assert_whole(&book, LAST);
        assert_eq!((doubts(&book), &book.doubts), (vec![], &vec![]), "{frame}");
    }
}

#[test]
fn heads_that_name_a_range_of_sections_are_left_out() {
    for page_end in ["\u{c}", "\n"] {
        let text =
            paged(|page, text| format!("{}-{}\n\n{text}\n{page_end}", page * 7 - 6, page * 7));
        assert_whole(&read(&text), LAST);
    }
}

#[test]
fn a_running_head_without_page_breaks_is_left_out_with_one_doubt() {
    let book = read(&paged(|_, text| format!("THE SALT ROAD\n\n{text}\n\n")));
    assert_whole(&book, LAST);
    assert!(matches!(&book.doubts[..], [doubt] if doubt.quote == "THE SALT ROAD"));
}

#[test]
fn a_link_broken_over_a_page_is_joined_and_the_source_keeps_the_page_number() {
    let book = read("1\nYou wait. Turn to\n\n7\n\u{c}2.\n\n2\nYou go.\n\n8\n\u{c}");
    assert_eq!(prose(&book, 1), "You wait. Turn to 2.");
    assert_eq!(book.sections[0].source, "1\nYou wait. Turn to\n\n7\n2.");
}

#[test]
fn an_unmarked_page_may_break_anywhere_in_a_link() {
    for (cut, frame) in [("Turn to ", "\nN\n"), ("Turn ", "\n\nN\n\n")] {
        let text = book(LAST, |number| format!("[{number}]\n"));
        let mut paged = String::new();
        for (index, piece) in text.split_inclusive(cut).enumerate() {
            paged += piece;
            if index % 8 == 7 {
                paged += &frame.replace('N', &(index / 8 + 1).to_string());
            }
        }
        assert_whole(&read(&paged), LAST);
    }
}

#[test]
fn sections_that_open_with_the_same_words_are_not_running_heads() {
    let opening = |n| format!("{n}. You come to the place where the old road\nforks in two. ");
    let filler = "It is a long way from anywhere.\n".repeat(14);
    let book = read(&book(20, |number| opening(number) + &filler));
    assert_eq!(numbers(&book), (1..=20).collect::<Vec<_>>());
}

#[test]
fn sections_with_a_page_each_are_not_taken_for_page_numbers() {
    assert_whole(&read(&book(9, |number| format!("\u{c}{number}\n"))), 9);
    assert_whole(&read(&book(9, |number| format!("\u{c}{number}\n\n{number}\n"))), 9);
}

#[test]
fn an_ending_that_often_closes_a_page_is_kept() {
    for ending in ["Your adventure ends here.", "THE END"] {
        let page =
            |n: u32| format!("{n}\n{}\n\n{}\n\u{c}", story(n, 6), ["", ending][n as usize % 2]);
        let book = read(&(1..=6).map(page).collect::<String>());
        assert_eq!(prose(&book, 3), format!("{}\n\n{ending}", story(3, 6)));
    }
}

#[test]
fn wrapped_links_in_an_unknown_language_are_not_page_numbers() {
    let walk = "Je loopt verder langs de oude weg naar de zee.\n".repeat(10);
    let section = |n: u32| format!("{n}\n{walk}Daarna ga je\nnaar {}.\n\n", n + 1);
    let book = read(&(1..=6).map(section).collect::<String>());
    assert!(prose(&book, 3).ends_with("Daarna ga je naar 4."));
}
