//! Rules as sentences.

use super::*;
use crate::samples::sample;
use crate::support::{OWN_PLAYER, Texts, module, table_fight};

const THINGS: Texts = &[
    ("player.dat", OWN_PLAYER),
    ("items.dat", "Rope\nOil Lamp\nThe Book\n"),
    ("weapons.dat", "Axe +1\n"),
    ("turnto.rules", "counter Arrows 3\n"),
    ("turnto.toml", "language = \"en\"\n"),
];

/// What section 1 says beyond its prose.
fn told(texts: Texts) -> String {
    let workspace = module(&[THINGS, texts].concat());
    let section = sections(&text(&workspace, Format::Text)).remove(&1).unwrap();
    let rest = section.strip_prefix(workspace.files().text("1.par").trim());
    rest.unwrap().trim().replace('\u{A0}', " ")
}

/// Each case is a file's text, then `=>`, then what it should say.
#[track_caller]
fn expect(file: &str, others: Texts, cases: &str) {
    for case in cases.trim().split("\n\n") {
        let case = case.lines().map(str::trim).collect::<Vec<_>>().join("\n");
        let (rules, wanted) = case.split_once("=>").unwrap();
        let found = told(&[others, &[(file, rules)]].concat());
        assert_eq!(found, wanted.trim(), "for {rules}");
    }
}

#[test]
fn every_event_is_a_sentence() {
    let cases = "
        Stamina - 2; gold + 1; find rope => Lose 2 Stamina points, gain 1 gold piece and add the Rope to your Adventure Sheet.

        lose The Book => Cross The Book off your Adventure Sheet.

        lose all => Cross off all your possessions (but not your gold).

        Stamina - 2d6+1 => Roll two dice and deduct the result plus 1 from your Stamina.

        find Rope
        find Axe
        gold - 2 => Add the Rope and the Axe to your Adventure Sheet and cross off 2 gold pieces.

        base Skill + 1; restore Skill => Add 1 to your Initial Skill and restore your Skill to its Initial level.

        Arrows = 0; score + 5 => Change your Arrows total to 0 and add 5 to your score.

        mark Ember; unmark Ash => Note the codeword Ember and erase the codeword Ash.

        note here; goto 2 => Note the number of this section, then turn to 2.

        learn Way = 3 => Write 3 beside the word Way in your notes.

        once: Luck + 1 => If this is your first time here, gain 1 Luck point.

        once if wielding Axe: Luck + 1 => If your weapon is the Axe, gain 1 Luck point (once only).

        if gold < 1 & Luck >= Skill: goto 2
        Luck - 1 => If you have fewer than 1 gold piece and your Luck is at least your Skill, turn to 2. Otherwise, lose 1 Luck point.

        Luck - 1
        die
        gold + 1 => Lose 1 Luck point.
        Your adventure ends here.

        win => Congratulations: you have won.";
    expect("1.evt", &[], cases);
}

#[test]
fn every_link_is_a_sentence() {
    let cases = "
        always
        2 => Turn to 2.

        always
        2
        Open the door. => To open the door, turn to 2.

        always
        2
        North => North: turn to 2.

        always
        2
        Hurry, and turn to 2 => Hurry, and turn to 2

        item Rope & not marked Wet
        2
        Climb
        else
        3
        Why not? => If you have the Rope and you do not have the codeword Wet, you may climb: turn to 2.
        Why not? (only if you do not have the Rope or you have the codeword Wet): turn to 3.

        once & items < 6
        <stay>
        Take the rope
        then find Rope => If you are carrying fewer than 6 items and you have not done so before, you may take the rope: add the Rope to your Adventure Sheet, then choose again.

        test Skill 2
        2 3
        Jump => To jump, roll two dice. If the total is equal to or greater than your Skill, turn to 2. If the total is less than your Skill, turn to 3.

        try Skill 3 costs 1
        2 <die>
        Jump => To jump, roll three dice. If the total is equal to or less than your Skill, lose 1 Skill point, then turn to 2. If the total is greater than your Skill, lose 1 Skill point, then you die.

        try Luck 2 costs 1
        2 2
        Test your luck
        on failure: Stamina - 2 => Test your Luck. If you are lucky, turn to 2. If you are unlucky, lose 2 Stamina points, then turn to 2.

        roll
        2 3 3 3 2 4
        Continue
        on 6: gold + 2 => Roll one die. If you roll 1 or 5, turn to 2. If you roll 2 to 4, turn to 3. If you roll 6, gain 2 gold pieces, then turn to 4.

        always
        2
        Run
        then if item Rope: goto 3 => To run, do as follows. If you have the Rope, turn to 3. Otherwise, turn to 2.

        always
        <back>
        Close the book => If you have noted a section, you may close the book: return to the section you noted last.

        always
        <Way>
        Knock
        else
        2
        Leave => If you have a number beside the word Way, you may knock: turn to the section whose number you wrote beside Way.
        If you have no number beside the word Way, you may leave: turn to 2.";
    expect("1.lnk", &[], cases);
}

#[test]
fn every_rule_of_a_fight_is_a_sentence() {
    let fight = "Wolf\n8\n2 3 4\n2\nskill 7\nfoe Cub: life 4\ntogether\nflee after 2\nno luck\nneeds Axe\n\
        modifier -2 if not item Oil Lamp\ndeal 4\ntake 1\nkeeps wounds\non wound: Luck - 1\non hit: gold + 1\n\
        on roll 2-3: lose Axe\non enemy life 2: goto 4\non round 3: goto 3\non every round: Arrows - 1\n\
        on win: find Rope\non flee: mark Coward\n";
    let wanted = "Wolf   Skill 7   Stamina 8\nCub    Skill 7   Stamina 4\n\
        Fight them all at the same time. Only the Axe can wound in this fight. You cannot test your Luck in this fight. \
        If you do not have the Oil Lamp, deduct 2 from each of your combat rolls in this fight. \
        Each of your blows costs your foe 4 Stamina points instead of the usual damage. \
        Each blow that you suffer costs you 1 Stamina point instead of the usual damage. \
        Keep a note of the wounds that you deal: they will not have healed if you meet again. \
        Each time you are wounded, lose 1 Luck point. Each time you wound a foe, gain 1 gold piece. \
        Each time your two dice show 2 to 3, cross the Axe off your Adventure Sheet. \
        As soon as a foe’s Stamina falls to 2 or less, turn to 4. If the fight is not over after 3 rounds, turn to 3. \
        After each round that does not end the fight, deduct 1 from your Arrows total.\n\
        If you win, add the Rope to your Adventure Sheet, then turn to 2.\n\
        After 2 rounds you may flee: lose 2 Stamina points and note the codeword Coward, then turn to 3.\n\
        If you lose the fight, change your Stamina to 1, then turn to 4.";
    assert_eq!(told(&[("1.lnk", "fight"), ("1.fgt", fight)]), wanted);
}

#[test]
fn a_classic_fight_has_its_table() {
    let fight = table_fight(9, "2 0", "2 3 0 5").replacen("2 0", "0 3", 1);
    let player = ("player.dat", crate::support::CLASSIC_PLAYER);
    assert_eq!(
        told(&[player, ("1.lnk", "fight"), ("1.fgt", &fight)]),
        "Wolf   Vigour 9\nOn a roll of 2, your foe loses 3 Vigour points.\n\
        On a roll of 3 to 12, you lose 2 Vigour points.\nIf you win, turn to 2.\n\
        If you wish to flee, roll two dice and lose 5 Vigour points if the total is greater than your Agility, then turn to 3."
    );
}

#[test]
fn a_fight_comes_before_the_prose_that_ends_it() {
    let book = sections(&text(&sample("the-lantern-draft"), Format::Text));
    let place = |words| book[&126].find(words).unwrap();
    assert!(place("you must fight") < place("Lamp Moth"));
    assert!(place("Combat roll") < place("If you win, turn to 143"));
    assert_eq!(book[&126].matches("turn to 143").count(), 1);
}

#[test]
fn what_the_prose_says_is_not_repeated() {
    let links = ("1.lnk", "item Oil Lamp\n2\nEnter\nelse\n3\nLeave\n");
    let cases = "
        If you have the lamp, turn to 2. Otherwise, turn to 3. =>

        If you have the lamp, turn to 2. => If you do not have the Oil Lamp, you may leave: turn to 3.

        To enter, turn to 2. If not, turn to 3. => You may choose 2 only if you have the Oil Lamp.";
    expect("1.par", &[links], cases);

    let twins = ("1.lnk", "always\n2\nWalk\nalways\n2\nRun\nthen Luck - 1\n");
    expect("1.par", &[twins], "Turn to 2. => To run, lose 1 Luck point, then turn to 2.");

    let events = ("1.evt", "Stamina - 2\nfind Rope\n");
    let cases = "
        You fall. Lose 2 STAMINA. You find a rope and take it. Turn to 2. =>

        A rope hangs here. Lose 2 STAMINA. => Add the Rope to your Adventure Sheet.
        Turn to 2.

        Lose 3 STAMINA. You find a Rope. Turn to 2. => Before you go on, lose 2 Stamina points.";
    expect("1.par", &[events, ("1.lnk", "always\n2\n")], cases);

    expect("1.par", &[("1.evt", "die")], "You fall. Your adventure is over. =>");
    let fight = [("1.lnk", "fight"), ("1.fgt", "Wolf\n8\n2 0 0\n0\nskill 7\n")];
    expect("1.par", &fight, "WOLF Skill 7 Stamina 8. If you win, turn to 2. =>");
    let test = [("1.lnk", "try Luck 2 costs 1\n2 3\nJump\n")];
    let prose = "Test your Luck. If you are lucky, turn to 2. If not, turn to 3. =>";
    expect("1.par", &test, prose);
}

#[test]
fn a_puzzle_shows_neither_its_answer_nor_its_section() {
    let puzzle = |answer: &str| {
        let link = format!("answer {answer}\n4\nSpeak\n");
        told(&[("1.lnk", &link)])
    };
    // B, E and E are worth 12.
    assert_eq!(
        puzzle("Bée"),
        "To speak, work out the answer. Add up its letters, counting A as 1, B as 2 and so on, and any digit as itself. \
        Subtract 8. Then turn to the section with that number. \
        If that section makes no sense, your answer was wrong: come back, and undo any change."
    );
    assert!(puzzle("4").starts_with("To speak, work out the answer. Then turn to the section"));
    assert!(puzzle("1066").contains("answer. Subtract 1062. Then"));
    assert!(puzzle("да").contains("leaving out the spaces. Add 2. Then"));
    for format in [Format::Html, Format::Twee, Format::Dot, Format::Svg] {
        assert!(!text(&awkward(), format).contains("xyzzy"));
    }
}

#[test]
fn french_has_sentences_of_its_own() {
    let french = [
        ("turnto.toml", "language = \"fr_CA\"\n"),
        ("player.dat", "Habileté 8 attack\nEndurance 10 life\ngold 0\n"),
        ("1.evt", "Endurance - 1; Habileté + 2"),
        ("1.lnk", "item Rope\n2\nGrimper au mur\nalways\n3\nLe couloir\n"),
    ];
    assert_eq!(
        told(&french),
        "Perdez 1 point d’Endurance et gagnez 2 points d’Habileté.\n\
        Si vous possédez l’objet « Rope », vous pouvez grimper au mur : rendez-vous au 2.\n\
        Le couloir : rendez-vous au 3."
    );
    let mut workspace = sample("the-salt-road");
    let settings = turnto::text::Edit::write("turnto.toml", french[0].1);
    edit(&mut workspace, vec![settings]);
    let book = text(&workspace, Format::Text);
    assert!(book.contains("Règles spéciales") && !book.contains(['{', '}']));
}

#[test]
fn a_module_can_have_its_own_sentences() {
    let own = |text| [("1.lnk", "always\n2\nRun {deed}\n"), ("turnto/sentences.toml", text)];
    let found = told(&own("format = 1\nturn = \"go to §{section}\"\n"));
    assert_eq!(found, "To run {deed}, go to §2.");
    let refusal = |text| {
        let result = module(&own(text)).render(&request(Format::Text), &Arc::default());
        result.unwrap_err().to_string()
    };
    assert!(refusal("\ntrun = \"\"").starts_with(
        "Line 2 of turnto/sentences.toml cannot be used: no sentence is called “trun”; the nearest is “turn”"
    ));
    assert!(refusal("turn = \"{scene}\"").contains("has no {scene}, only {section}"));
    let dutch = module(&[("turnto.toml", "language = \"nl\"")]);
    let (_, exported) = rendered(&dutch, &request(Format::Text));
    assert!(exported.notices[0].contains("the rules are in English"));
}

#[test]
fn the_rules_are_those_that_the_book_uses() {
    let (salt, bell) = (sample("the-salt-road"), sample("the-drowned-bell"));
    let (salt, bell) = (text(&salt, Format::Text), text(&bell, Format::Text));
    for rule in [
        "Stamina: roll two dice and add 12.",
        "You set out with the Sword, the Handbook and 6 gold pieces.",
        "your Provisions total, which starts at 2 and stays between zero and 4",
        "Testing your Luck",
        "If your Days total is at least 7, turn to 41 (once only).",
        "If you have the Tonic, you may drink the tonic: cross the Tonic off",
    ] {
        assert!(salt.contains(rule) && !bell.contains(rule), "{rule}");
    }
    assert!(bell.contains("A fight with a table") && !salt.contains("A fight with a table"));
}
