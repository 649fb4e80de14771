use super::*;

fn plain(last: u32) -> String {
    book(last, |number| format!("{number}\n"))
}

#[test]
fn every_style_of_heading_is_found_without_a_doubt() {
    for style in [
        "N\n",
        "N.\n",
        "- N -\n",
        "— N —\n\n",
        "**N**\n",
        "## N\n\n",
        "§ N\n",
        "§N\n",
        "[N]\n",
        "(N)\n",
        "#N\n",
        "Section N\n",
        "PARAGRAPHE N\n",
        "Abschnitt N:\n",
        "Глава N\n",
        "Art. N\n",
        "00N\n",
        "N: ",
        "N. ",
        "N) ",
        "N ",
        "N\t",
        "N – ",
        "**N.** ",
        "[N] ",
        "N\\. ",
        "### <a name=\"N\"></a>N\n",
        "\u{2}N\n",
    ] {
        let book = read(&book(12, |number| style.replace('N', &number.to_string())));
        assert_whole(&book, 12);
        assert_eq!(doubts(&book), [], "{style}");
    }
}

#[test]
fn styles_may_be_mixed() {
    let styles = ["N\n", "N.\n", "- N -\n", "Section N\n"];
    assert_whole(&read(&book(12, |n| styles[n as usize % 4].replace('N', &n.to_string()))), 12);
}

#[test]
fn a_few_pasted_sections_need_not_start_at_one() {
    let book = read("57\nA door. Turn to 58.\n\n190\nA wall. Turn to 3.\n\n312\nYou fall asleep.");
    assert_eq!((numbers(&book), doubts(&book)), (vec![57, 190, 312], vec![]));
    assert_eq!(numbers(&read("84\nYou drown.")), [84]);
    assert_eq!(numbers(&read("84. You swim. Turn to 9.")), [84]);
    assert_eq!(numbers(&read("84: You drown.\n\n85: You sink.")), [84, 85]);
}

#[test]
fn contents_and_numbered_rules_stay_in_the_front() {
    let front = "The Salt Road\n\nContents\n1. Rules ...... 2\n2. Story ...... 3\n\nTo fight:\n\
                 1. Roll two dice.\n2. Add your SKILL.\n3. Compare the totals.\n\n";
    for style in ["N\n", "N. "] {
        let book = read(&(front.to_owned() + &book(9, |n| style.replace('N', &n.to_string()))));
        assert_whole(&book, 9);
        assert_eq!(doubts(&book), []);
        assert_eq!(book.title.as_deref(), Some("The Salt Road"));
        assert!(
            book.front
                .prose
                .ends_with("1. Roll two dice.\n2. Add your SKILL.\n3. Compare the totals.")
        );
    }
}

#[test]
fn a_numbered_list_of_choices_is_no_heading() {
    let list =
        "Choose a door:\n1. The red, turn to 2.\n2. The blue, turn to 3.\n3. The green, turn to 4.";
    let book = read(&book(9, |n| format!("{n}. ")).replacen(&story(1, 9), list, 1));
    assert_eq!((prose(&book, 1), prose(&book, 2), doubts(&book)), (list, &*story(2, 9), vec![]));
}

#[test]
fn a_links_number_alone_on_its_line_is_no_heading() {
    let book =
        read("1\nYou run. Turn to\n2\n\n2\nYou hide. Turn to\n3\nif you dare.\n\n4\nThe end.");
    assert_eq!(numbers(&book), [1, 2, 4]);
    assert_eq!(prose(&book, 1), "You run. Turn to 2");
    assert_eq!(prose(&book, 2), "You hide. Turn to 3 if you dare.");
}

#[test]
fn a_slip_in_a_heading_is_mended_with_a_doubt() {
    for (number, slip) in [(10, "lO"), (12, "l2"), (11, "1 1"), (5, "S"), (1, "I")] {
        let book =
            read(&book(14, |n| if n == number { format!("{slip}\n") } else { format!("{n}\n") }));
        assert_whole(&book, 14);
        assert_eq!(
            doubts(&book),
            [(number, &*format!("The heading “{slip}” was read as {number}."))]
        );
    }
}

#[test]
fn a_wrong_number_in_a_gap_is_mended_with_a_doubt() {
    let book = read(&plain(12).replace("\n3\n", "\n8\n"));
    assert_whole(&book, 12);
    assert!(matches!(doubts(&book)[..], [(3, message)] if message.contains("says 8")));
}

#[test]
fn a_section_out_of_order_is_kept_with_a_doubt() {
    let third = format!("3\n{}\n\n", story(3, 12));
    let book = read(&plain(12).replace(&third, "").replace("\n9\n", &format!("\n{third}9\n")));
    assert_whole(&book, 12);
    assert!(matches!(doubts(&book)[..], [(3, message)] if message.contains("out of order")));
}

#[test]
fn a_number_used_twice_loses_no_prose() {
    let book = read(&plain(12).replace("\n9\n", "\n4\nA second cellar. Turn to 2.\n\n9\n"));
    assert!(prose(&book, 8).ends_with("A second cellar. Turn to 2."));
    assert!(matches!(doubts(&book)[..], [(8, message)] if message.contains("already")));
}

#[test]
fn a_lost_heading_is_restored_where_the_evidence_is_strong() {
    let run_in = plain(12).replace("\n\n7\n", " 7 ");
    for text in [plain(12).replace("\n7\n", "\n"), plain(12).replace("\n7\n", "\n7 "), run_in] {
        let book = read(&text);
        assert_whole(&book, 12);
        assert!(matches!(doubts(&book)[..], [(7, _)]), "{:?}", doubts(&book));
    }
}

#[test]
fn a_lost_heading_is_only_suggested_where_it_is_weak() {
    let text = plain(12).replace("Turn to 7.\n\n7\n", "If you have a rope, turn to 7.\n\n");
    let book = read(&text);
    assert!(!numbers(&book).contains(&7));
    assert!(matches!(doubts(&book)[..], [(6, message)] if message.contains("No section 7")));
    assert!(story(7, 12).starts_with(&book.sections[5].doubts[0].quote));
}

#[test]
fn a_skipped_number_is_never_invented() {
    let table = "Roll a die:\n3 You slip.\n4 You fall.\n5 You fly.\n\n5\n";
    let text = plain(12).replace(&format!("4\n{}\n\n5\n", story(4, 12)), table);
    assert!(!numbers(&read(&text)).contains(&4));
    let book = read(&plain(12).replace(&format!("7\n{}\n\n", story(7, 12)), ""));
    assert_eq!((book.sections.len(), doubts(&book)), (11, vec![]));
}

#[test]
fn an_appendix_is_set_apart_and_the_ending_is_not() {
    let book = read(
        &(plain(9) + "THE END\n\u{c}About the author\n\nShe keeps bees.\n\n2019\nPrinted at home."),
    );
    assert_eq!(prose(&book, 9), story(9, 9) + "\n\nTHE END");
    assert!(book.back.prose.starts_with("About the author\n\nShe keeps bees."));
    assert_eq!((book.sections.len(), doubts(&book)), (9, vec![]));
}

#[test]
fn a_second_branch_is_not_taken_for_a_lost_section() {
    let branches = "If you have a key, you go in. Turn to 7.\n\nIf you have none, you starve.";
    let text = plain(12).replace(&format!("Turn to 7.\n\n7\n{}", story(7, 12)), branches);
    assert!(!numbers(&read(&text)).contains(&7));
}

#[test]
fn a_missing_page_is_pointed_out() {
    let kept = (1..=20).filter(|number| !(9..=12).contains(number));
    let text: String =
        kept.map(|n| format!("{n}\nYou walk on. Turn to {}.\n\n", 9 + n % 4)).collect();
    assert!(matches!(doubts(&read(&text))[..], [(8, message)] if message.contains("9 to 12")));
}
