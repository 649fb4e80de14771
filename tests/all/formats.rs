//! Reading around bad lines, and writing only what changed.

use turnto::gamebook::format::{
    Entry, Events, Fight, Format, Gear, Link, Links, Player, Rules, Settings, Target, Trial,
    Vocabulary, Weapons,
};

use crate::support::{table_fight, workspace};

/// The text spelt the standard way, with `|` between its lines, and the lines at fault.
fn read<T: Format>(text: &str) -> (String, Vec<usize>) {
    let parsed = T::read(text, &Vocabulary::default());
    let lines = parsed.faults.iter().map(|fault| fault.span.line).collect();
    (parsed.value.to_text().trim_end().replace('\n', "|"), lines)
}

#[track_caller]
fn reads<T: Format>(text: &str, standard: &str) {
    assert_eq!(read::<T>(text), (standard.into(), vec![]));
}

fn edited<T: Format>(text: &str, change: impl FnOnce(&mut T)) -> Option<String> {
    let mut value = T::read(text, &Vocabulary::default()).value;
    change(&mut value);
    value.write(text, &Vocabulary::default())
}

fn link(entry: &mut Entry<Link>) -> &mut Link {
    let Entry::Good(link) = entry else { panic!("{entry:?}") };
    link
}

fn to(scene: &str) -> Target {
    Target::Scene(scene.into())
}

#[test]
fn blanks_and_letter_case_do_not_matter() {
    reads::<Events>(
        " FIND\u{A0}Oil\t Lamp \n\n\tVigour–2\nBASE  Psi=3",
        "find Oil Lamp|Vigour - 2|base Psi = 3",
    );
    reads::<Links>("TEST  Psi\t2\n\n 3\t4 \n\nLeap\n\n\nElse\n5", "test Psi 2|3 4|Leap|else|5");
    reads::<Player>("20 2 3\n\n1\t3 1 10 Sword\nRope", "20 2|3 1|3 1|10|Sword|Rope");
    let fight = table_fight(9, "1 2", "4\n5\n0\n3");
    assert_eq!(
        read::<Fight>(&fight.replace('\n', " ").replacen(' ', "\n", 1)),
        read::<Fight>(&fight)
    );
}

#[test]
fn a_description_may_say_anything() {
    for words in
        ["Fight", "Always", "Else", "Roll", "Item Rope", "Then run", "Answer the door", "12"]
    {
        let text = format!("always\n2\n{words}\nalways\n3\n{words}");
        let links = Links::read(&text, &Vocabulary::default()).value;
        let labels: Vec<_> = links.iter().map(|entry| entry.good().map(Link::label)).collect();
        assert_eq!(labels, [Some(words); 2]);
    }
}

#[test]
fn a_description_may_be_left_out() {
    let links = Links::read("always\n2\ntest Psi 2\n3 4\nelse\n5", &Vocabulary::default()).value;
    let labels: Vec<_> = links.iter().map(|entry| entry.good().map(Link::label)).collect();
    assert_eq!(labels, [Some("Continue"); 3]);
    reads::<Links>("fight\n0\nAttack him\n", "fight");
}

#[test]
fn a_modifier_follows_its_name_or_has_a_line_of_its_own() {
    let weapons =
        Weapons::read("Axe +1\nBow 2\nClub - 1\nSword +1\n3\nStaff\n!\n", &Vocabulary::default());
    let found: Vec<_> = weapons.value.good().map(|gear| (&*gear.name, gear.modifier)).collect();
    assert_eq!(
        found,
        [("Axe", 1), ("Bow", 2), ("Club", -1), ("Sword +1", 3), ("Staff", 0), ("!", -2)]
    );
}

#[test]
fn the_reader_keeps_a_bad_link_and_picks_up_at_the_next() {
    for (bad, line) in [
        ("alwyas\n3\nWalk", 4),
        ("and a second line of description", 4),
        ("always", 4),
        ("always\nWalk on", 5),
        ("3\nWalk", 4),
        ("roll\n1 2 3\nFight", 5),
        ("else item Rope\n3\nWalk", 4),
        ("test Psi\n3 4\nWalk\non failure: die", 4),
        ("roll 0\n3\nWalk", 4),
        ("test Psi 2 & item Rope\n3 4\nWalk", 4),
        ("answer\n3\nWalk", 4),
        ("on success: win", 4),
        ("on 7: win", 4),
    ] {
        let parsed = Links::read(
            &format!("always\n2\nGo\n{bad}\nitem Rope\n4\nClimb\n"),
            &Vocabulary::default(),
        );
        let labels: Vec<_> =
            parsed.value.iter().map(|entry| entry.good().map(Link::label)).collect();
        assert_eq!(labels, [Some("Go"), None, Some("Climb")], "{bad}");
        assert_eq!(parsed.value[1], Entry::Broken(bad.into()));
        assert_eq!(parsed.faults.iter().map(|f| f.span.line).collect::<Vec<_>>(), [line], "{bad}");
    }
}

#[test]
fn a_bad_line_is_kept_among_good_ones() {
    #[track_caller]
    fn check<T: Format>(good: &str, bad_lines: &[&str]) {
        for bad in bad_lines {
            let text = format!("{good}\n{bad}\n{}", good.lines().last().unwrap());
            assert_eq!(read::<T>(&text), (text.replace('\n', "|"), vec![good.lines().count() + 1]));
        }
    }
    check::<Events>(
        "win",
        &[
            "find",
            "Vigour",
            "Vigour - 2 points",
            "Vigour - 1.5",
            "gold + 1d1",
            "gold + 1d666",
            "gold + 999d6",
            "gold + 99999999999999999999",
            "if item Rope gold + 1",
            "if: win",
            "win;",
            "goto",
            "goto 1 2",
            "learn Door",
            "learn back = 2",
            "picture",
        ],
    );
    check::<Rules>(
        "counter A 1",
        &[
            "counter B",
            "counter B 5 max 2",
            "counter 3 3",
            "every scene",
            "at will: win",
            "at will Eat:",
        ],
    );
    check::<Fight>(
        "Wolf\n4\n2\n0\n0\n0\nskill 5",
        &[
            "foe Cub",
            "foe Cub: life 0",
            "flee after",
            "deal -1",
            "needs",
            "on round 0: win",
            "on roll 3-2: win",
            "on dawn: win",
            "bite",
        ],
    );
}

#[test]
fn an_edit_changes_only_its_own_words() {
    let text = "ALWAYS\n 2 \nGo\n\nTest  psi 2\n3\t4\nLeap\n\ndance";
    let check =
        |change: fn(&mut Links), after: &str| assert_eq!(edited(text, change).unwrap(), after);
    check(|links| link(&mut links[1]).targets[1] = to("9"), &text.replace('4', "9"));
    check(
        |links| link(&mut links[1]).set_trial(Trial::None),
        "ALWAYS\n 2 \nGo\n\nalways\n3\nLeap\n\ndance",
    );
    check(|links| drop(links.remove(1)), "ALWAYS\n 2 \nGo\n\n\ndance");
    check(
        |links| links.insert(0, Entry::Good(Link::always(to("7")))),
        &format!("always\n7\nContinue\n{text}"),
    );
}

#[test]
fn a_fight_keeps_its_layout() {
    let text = "Wolf\n9\n4 0  4 0  4 0  4 0  4 0  0 3  0 3  0 3  0 3  0 3  0 3\n2 0 0 0";
    let after = edited::<Fight>(text, |fight| fight.table.as_mut().unwrap().rotate_left(2));
    assert_eq!(
        after.unwrap(),
        "Wolf\n9\n4 0  4 0  4 0  0 3  0 3  0 3  0 3  0 3  0 3  4 0  4 0\n2 0 0 0"
    );
}

#[test]
fn an_item_can_be_put_before_one_that_shares_the_line_of_numbers() {
    let after =
        edited::<Player>("20 2 3 1 3 1 10 Sword\n", |player| player.items.insert(0, "Rope".into()));
    assert_eq!(after.unwrap(), "20 2 3 1 3 1 10\nRope\nSword\n");
}

#[test]
fn what_would_be_misread_is_spelt_out_or_refused() {
    let sword = Gear { name: "Sword +1".into(), modifier: 0, own_line: false };
    assert_eq!(
        edited::<Weapons>("", |list| list.0.push(Entry::Good(sword))).unwrap(),
        "Sword +1\n0\n"
    );
    let after = edited::<Links>("always\n2", |links| links.push(Entry::Good(Link::fight())));
    assert_eq!(after.unwrap(), "always\n2\nContinue\nfight");
    assert_eq!(
        edited::<Links>("always\n2\nGo", |links| link(&mut links[0]).targets[0] = to("two words")),
        None
    );
    assert_eq!(edited::<Fight>("Wolf\n9\n4 0\n", |fight| fight.life = 3), None);
}

#[test]
fn the_examples_of_extensions_read_without_fault() {
    let blocks = include_str!("../../docs/extensions.md").split("```text ").skip(1);
    let mut seen = 0;
    for (file, rest) in blocks.filter_map(|block| block.split_once('\n')) {
        let text = rest.split("```").next().unwrap();
        let module = workspace(&[(file.trim(), text)]);
        let book = module.book().unwrap();
        assert!(book.mentions().any(|(source, _)| source.file() == file.trim()), "{text}");
        assert!(book.faults().all(|(source, _)| source.file() != file.trim()), "{text}");
        seen += 1;
    }
    assert!(seen > 10);
}

#[test]
fn settings_keep_comments_and_unknown_keys() {
    let text = "# Mine\ntitle  =  'Old' # short\ncolour = \"red\"";
    let after = edited::<Settings>(text, |settings| settings.title = "New".into());
    assert_eq!(after.unwrap(), text.replace("'Old'", "\"New\""));
}
