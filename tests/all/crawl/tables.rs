//! Changing TOML tables through the forms, and the map of what refers to what.

use proptest::prelude::*;
use turnto::kind::records::{Change, Request, Table, Value};
use turnto::workspace::Workspace;

use super::{Run, preset, rules, sample};
use crate::support::{edit, problems, seeded};

fn table<'a>(module: &'a Workspace, name: &str) -> &'a Table {
    module.model().tables().iter().find(|table| table.name == name).unwrap()
}

/// Returns the record to show next.
fn ask(module: &mut Workspace, name: &str, request: impl Into<Request>) -> Result<usize, String> {
    let changed = (module.model()).change(module.files(), table(module, name), &request.into())?;
    edit(module, changed.edits);
    Ok(changed.record)
}

fn set(
    module: &mut Workspace,
    (name, record, key): (&str, usize, &str),
    value: impl Into<Value>,
) -> Result<usize, String> {
    let (field, value) = (table(module, name).field(key).unwrap(), value.into());
    ask(module, name, Change::Set { record, field, value })
}

fn names(all: &[&str]) -> Value {
    all.iter().copied().collect()
}

fn with(file: &str, text: &str) -> Workspace {
    let old = preset(&[]).files().text(file).to_owned();
    preset(&[(file, &old, text)])
}

#[test]
fn setting_a_value_changes_only_that_value() {
    let text = "# Peoples\n\n[[race]] # first\n  Strength=2   # why\nname = 'Elf'\nodd = 1\n\n# Next\n[[race]]\nname = 'Orc'";
    let mut module = with("races.toml", text);
    set(&mut module, ("Races", 0, "strength"), -1).unwrap();
    set(&mut module, ("Races", 0, "mind"), 3).unwrap();
    let expected = text.replace("=2", "=-1").replace("odd = 1\n", "odd = 1\nmind = 3\n");
    assert_eq!(module.files().text("races.toml"), expected);
    let refusal = set(&mut module, ("Races", 0, "mind"), 100);
    assert_eq!(refusal.unwrap_err(), "Mind must be a whole number from -99 to 99.");
    let prose = "Two \"lines\" \\ '''\n# of it\"\"\"";
    set(&mut module, ("Races", 1, "text"), prose).unwrap();
    assert_eq!(rules(&module).races[1].text, prose);
}

#[test]
fn a_list_keeps_each_comment_with_its_item() {
    let text = |stock: &str| format!("[[merchant]]\nname = 'M'\nstock = {stock}\n");
    let old = "[ # all\n  'A', # a\n  # on b\n  'B', # b\n  'C' # c\n]";
    let cases: [(&str, &[&str], &str); 6] = [
        (old, &["A", "C"], "[ # all\n  'A', # a\n  'C', # c\n]"),
        (old, &["A", "B"], "[ # all\n  'A', # a\n  # on b\n  'B', # b\n]"),
        (old, &["A", "X", "C"], "[ # all\n  'A', # a\n  # on b\n  \"X\", # b\n  'C' # c\n]"),
        (
            old,
            &["A", "B", "C", "D"],
            "[ # all\n  'A', # a\n  # on b\n  'B', # b\n  'C', # c\n  \"D\",\n]",
        ),
        ("['A', 'B'] # two", &["X", "A", "B"], "[\"X\", 'A', 'B'] # two"),
        ("['A']", &[], "[]"),
    ];
    for (old, items, new) in cases {
        let mut module = with("merchants.toml", &text(old));
        set(&mut module, ("Merchants", 0, "stock"), names(items)).unwrap();
        assert_eq!(module.files().text("merchants.toml"), text(new));
    }
}

#[test]
fn a_list_under_headers_is_read_and_changed_too() {
    let meeting = |name| format!("\n[[encounter.monsters]]\nmonster = \"{name}\"\nchance = 50\n");
    let text = format!("[[encounter]]\nlevel = 1\n{}{}", meeting("Rat"), meeting("Imp"));
    let mut module = with("encounters.toml", &text);
    assert_eq!(ask(&mut module, "Encounters", Change::Duplicate(0)), Ok(1));
    let meetings = table(&module, "Encounters").records[0].values[1].list().to_vec();
    let more = Value::List([&meetings[..], &meetings[..1]].concat());
    set(&mut module, ("Encounters", 0, "monsters"), more).unwrap();
    let rules = rules(&module);
    assert_eq!((rules.meetings(1).len(), rules.meetings(2).len()), (3, 2));
    assert!(!module.files().text("encounters.toml").contains("with"));
}

#[test]
fn records_move_and_go_with_their_comments() {
    let [a, b, c] = ["A", "B", "C"].map(|n| format!("# On {n}\n[[race]]\nname = \"{n}\" # {n}\n"));
    let file = |blocks: &[&str]| format!("# Peoples\n\n{}", blocks.join("\n"));
    let shift = |record, before| Change::Move { record, before, group: 0 };
    let copy = b.replace("\"B\"", "\"B copy\"");
    let cases: [(Change, &[&str], usize); 6] = [
        (shift(0, 3), &[&b, &c, &a], 2),
        (shift(2, 0), &[&c, &a, &b], 0),
        (shift(1, 2), &[&a, &b, &c], 1),
        (Change::Delete(0), &[&b, &c], 0),
        (Change::Delete(2), &[&a, &b], 1),
        (Change::Duplicate(1), &[&a, &b, &copy, &c], 2),
    ];
    for (change, blocks, shown) in cases {
        let mut module = with("races.toml", &file(&[&a, &b, &c]));
        assert_eq!(ask(&mut module, "Races", change), Ok(shown));
        assert_eq!(module.files().text("races.toml"), file(blocks));
    }
}

#[test]
fn a_rename_follows_every_reference() {
    let mut module = preset(&[("encounters.toml", "with = \"Rat\"", "with = 'RAT'")]);
    set(&mut module, ("Monsters", 0, "name"), "Cave \"Rat\"").unwrap();
    set(&mut module, ("Spells", 0, "name"), "Zap").unwrap();
    set(&mut module, ("Merchants", 0, "name"), "Host").unwrap();
    assert_eq!(module.problems(), []);
    assert_eq!(module.files().text("encounters.toml").matches("Cave").count(), 2);
    assert!(module.files().text("monsters.toml").contains("[{ spell = \"Zap\", chance = 30 }]"));
    let mut refusal = |name: &str| set(&mut module, ("Monsters", 0, "name"), name).unwrap_err();
    assert_eq!(refusal("imp"), "Another monster is called “imp”.");
    assert_eq!(refusal(" "), "Every monster needs a name.");
    let mut broken = preset(&[("encounters.toml", "level = 2", "level =")]);
    assert!(
        set(&mut broken, ("Monsters", 0, "name"), "X").unwrap_err().starts_with("encounters.toml")
    );
}

#[test]
fn deleting_leaves_its_mentions_as_problems_or_takes_them_too() {
    let deleted = |is_switched| {
        let (mut module, change) = (preset(&[]), Change::Delete(0));
        ask(&mut module, "Spells", Request { change, is_switched }).unwrap();
        problems(&module)
    };
    assert_eq!(
        deleted(false),
        ["unknown-name monsters.toml:35", "unknown-name professions.toml:25"]
    );
    assert_eq!(deleted(true), [""; 0]);
}

#[test]
fn a_new_profession_and_spell_are_made_in_the_forms_alone() {
    let mut module = preset(&[]);
    let spell = ask(&mut module, "Spells", Change::Add { after: None }).unwrap();
    set(&mut module, ("Spells", spell, "effect"), "barrier").unwrap();
    set(&mut module, ("Spells", spell, "outside"), true).unwrap();
    let monk = ask(&mut module, "Professions", Change::Add { after: Some(0) }).unwrap();
    set(&mut module, ("Professions", monk, "name"), "Monk").unwrap();
    set(&mut module, ("Professions", monk, "mana"), 100).unwrap();
    set(&mut module, ("Professions", monk, "spells"), names(&["New spell"])).unwrap();
    assert_eq!(module.problems(), []);
    let mut run = Run::shopping(&rules(&module), "", "Human", "Monk");
    assert_eq!(run.pick("Leave").pick("Cast").pick("New spell").hero().barrier, 7);
}

#[test]
fn the_map_shows_what_refers_to_what() {
    let module =
        preset(&[("races.toml", "Dwarf", "Goblin"), ("merchants.toml", "\"Sword\"", "\"Lute\"")]);
    let (model, outline) = (module.model(), module.model().outline());
    let links = |name| {
        let from = outline.find(name).unwrap();
        let link = |&to: &usize| format!("{}: {}", outline.name(to), model.link_label(from, to));
        outline.graph.successors(from).iter().map(link).collect::<Vec<_>>()
    };
    assert_eq!(links("Level 1"), ["Level 2: ", "Rat: 60%", "Goblin (monster): 40%"]);
    assert_eq!(links("Imp"), ["Spark: 30%"]);
    assert!(outline.is_missing(outline.find("Lute").unwrap()));
    assert_eq!(model.card(outline.find("Rat").unwrap()).summary, "6 health, 1-3 damage");
    assert!(outline.graph.reachable_from(outline.start).iter().all(|&is| is));
}

#[test]
fn records_have_previews() {
    let module = sample(&[]);
    let preview =
        |name, record| module.model().preview(module.files(), table(&module, name), record);
    for table in &module.model().tables()[2..9] {
        assert!((0..table.records.len()).all(|record| preview(table.name, record).is_some()));
        assert_eq!(preview(table.name, table.records.len()), None);
    }
    assert!(preview("Traps", 0).unwrap().text().contains("Warrior: 50% to dodge"));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_changes_do_to_the_file_what_they_do_to_a_list(
        steps in prop::collection::vec((1..10usize, 0..4u8, 0..9usize, 0..9usize), 1..12),
    ) {
        let mut module = preset(&[]);
        for (which, what, a, b) in steps {
            let before = module.model().tables()[which].clone();
            let mut rows: Vec<_> = before.records.iter().map(|r| r.values[1..].to_vec()).collect();
            let (record, gap) = (a % rows.len().max(1), b % (rows.len() + 1));
            let change = match what {
                _ if rows.is_empty() => Change::Add { after: None },
                0 => Change::Add { after: Some(record) },
                1 => Change::Duplicate(record),
                2 => Change::Delete(record),
                _ => Change::Move { record, before: gap, group: 0 },
            };
            let shown = ask(&mut module, before.name, change.clone()).unwrap();
            let after: Vec<_> = table(&module, before.name).records.iter().map(|r| r.values[1..].to_vec()).collect();
            match change {
                Change::Add { .. } => rows.insert(shown, after[shown].clone()),
                Change::Duplicate(_) => rows.insert(shown, rows[record].clone()),
                Change::Delete(_) => drop(rows.remove(record)),
                _ => {
                    let row = rows.remove(record);
                    rows.insert(shown, row);
                }
            }
            prop_assert_eq!(after, rows);
            let is_ours = |code| ["syntax", "bad-value", "duplicate-name", "unknown-key"].contains(&code);
            prop_assert!(!module.problems().iter().any(|p| is_ours(p.code.name)));
        }
    }
}
