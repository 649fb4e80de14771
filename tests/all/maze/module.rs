//! A maze's files: the sample, the preset, problems, renames and balance.

use std::path::Path;

use proptest::prelude::*;
use turnto::files::Files;
use turnto::games::maze::KIND;
use turnto::kind::records::{Change, Sort, Value};
use turnto::play::Outcome;
use turnto::play::playtest::{Control, Playtest};
use turnto::text::Edit;
use turnto::workspace::Workspace;

use super::{Game, arena, imp, sample};
use crate::support::{edit, problems, seeded};

fn preset() -> Workspace {
    let mut made = Workspace::from_files(Path::new("new"), &KIND, Files::from_bytes(Vec::new()));
    edit(&mut made, (KIND.presets[0].files)("A \"Deep\" Place"));
    made
}

#[test]
fn the_sample_and_the_preset_are_sound_and_never_strand_a_random_player() {
    assert_eq!(preset().title(), "A \"Deep\" Place");
    for workspace in [sample(), preset()] {
        assert_eq!(workspace.problems(), []);
        let test = Playtest::run(&*workspace.model().random_play(), 20, 1, &Control::default());
        assert_eq!(test.count(Outcome::Dead) + test.count(Outcome::Won), 20);
    }
}

/// The problems of the preset with one passage changed, each with the text of its line.
fn after(file: &str, old: &str, new: &str) -> Vec<String> {
    let mut workspace = preset();
    let text = workspace.files().text(file).to_owned();
    assert!(text.contains(old), "no {old}");
    edit(&mut workspace, vec![Edit::write(file, text.replacen(old, new, 1))]);
    let line = |p: &turnto::problem::Problem| {
        let text = p.line().and_then(|line| workspace.files().text(&p.file).lines().nth(line - 1));
        format!("{}: {}", p.code.name, text.unwrap_or(&p.file))
    };
    workspace.open_problems().map(line).collect()
}

#[test]
fn each_fault_is_one_problem_at_its_line() {
    for (file, old, new, code) in [
        ("monsters.toml", "alignment = \"evil\"", "alignment = \"evel\"", "unknown-name"),
        ("monsters.toml", "hit_points = \"2d3\"", "hit_points = \"2d\"", "bad-value"),
        ("monsters.toml", "hit_points = \"2d3\"", "hit_points = \"1d4-2\"", "bad-value"),
        ("monsters.toml", "pace = 4", "pace = 0", "bad-value"),
        ("monsters.toml", "pace = 4", "pace = = 4", "syntax"),
        ("monsters.toml", "shallowest = 1", "shallowest = 9", "bad-value"),
        ("maze.toml", "gold = 28", "gold = 30", "bad-chances"),
        ("maze.toml", "monsters = 10", "monsters = 0", "empty-depth"),
        ("objects.toml", "attack = 15", "attack = 0", "no-effect"),
        ("objects.toml", "weight = 8", "weight = 9000", "no-effect"),
    ] {
        assert_eq!(after(file, old, new), [format!("{code}: {new}")]);
    }
}

#[test]
fn what_can_never_appear_is_reported_at_its_name() {
    let never = |name| [format!("never-appears: name = \"{name}\"")];
    assert_eq!(after("monsters.toml", "frequency = 20", "frequency = 0"), never("Rat"));
    assert_eq!(after("monsters.toml", "\"maniacal\"", "\"evil\""), never("maniacal"));
    assert_eq!(after("spells.toml", "mana = 14", "mana = 1400"), never("Firestorm"));
    let finds = |old| after("maze.toml", old, "gem = 13");
    assert_eq!(finds("gem = 8\ntreasure = 5"), never("Silver Cup"));
    // The chest holds the only gem.
    assert_eq!(after("maze.toml", "gem = 8\ntreasure = 5", "treasure = 13"), [""; 0]);
}

#[test]
fn empty_tables_and_empty_depths_are_reported() {
    assert_eq!(after("objects.toml", "\"gem\"", "\"treasure\""), ["empty-table: gem = 8"]);
    let monsters = imp("evil", "shallowest = 2\ndeepest = 3");
    let found = problems(&arena(&[
        ("monsters.toml", &monsters),
        ("maze.toml", "monsters = 1"),
        ("classes.toml", ""),
    ]));
    for problem in [
        "empty-table classes.toml",
        "empty-table objects.toml",
        "empty-depth monsters.toml:4",
        "empty-depth monsters.toml:5",
    ] {
        assert!(found.iter().any(|own| own == problem), "{problem} in {found:?}");
    }
}

fn set(workspace: &mut Workspace, table: usize, record: usize, field: usize, value: Value) {
    let (model, request) = (workspace.model(), Change::Set { record, field, value }.into());
    let changed = model.change(workspace.files(), &model.tables()[table], &request);
    edit(workspace, changed.unwrap().edits);
}

#[test]
fn renames_follow_every_reference_and_the_map_shows_them() {
    let mut workspace = preset();
    for (table, old) in [
        ("Objects", "Sword"),
        ("Objects", "Ruby"),
        ("Alignments", "vengeful"),
        ("Alignments", "evil"),
    ] {
        let table = workspace.model().tables().iter().position(|own| own.name == table).unwrap();
        let record = workspace.model().tables()[table].find(old).unwrap();
        set(&mut workspace, table, record, 0, format!("Old {old}").into());
    }
    assert_eq!(workspace.problems(), []);
    let (model, outline) = (workspace.model(), workspace.model().outline());
    let label = |from, to| model.link_label(outline.find(from).unwrap(), outline.find(to).unwrap());
    assert_eq!(
        [
            label("Town", "Old Sword"),
            label("Goblin", "Old Sword"),
            label("Oak Chest", "Old Ruby"),
            label("friendly", "Old vengeful")
        ],
        ["sells", "carries", "holds", "when struck"]
    );
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn extreme_values_never_break_a_game(picks in prop::collection::vec(any::<(u16, u16, u16, bool)>(), 30), depth in 1..1000i64) {
        let mut workspace = preset();
        for (table, record, field, is_high) in picks {
            let table = usize::from(table) % workspace.model().tables().len();
            let own = &workspace.model().tables()[table];
            let (record, field) = (usize::from(record) % own.records.len(), usize::from(field) % own.fields.len());
            let value = match own.fields[field].sort {
                Sort::Number(least, most) => Value::from(if is_high { most } else { least }),
                Sort::Dice => if is_high { "100d1000000" } else { "-1000000" }.into(),
                _ => continue,
            };
            set(&mut workspace, table, record, field, value);
        }
        let mut game = Game::of_class(&workspace, "Thief", &depth.to_string(), 1);
        for line in "sta;n;e;t all;wie;f;m 1;s;w;f;t all;dri 1;use 1;ope 1;-;rest".split(';') {
            if game.outcome() == Outcome::Playing {
                game.say(line);
            }
        }
        prop_assert!(game.get("Hit points") >= 0 && game.outcome() != Outcome::Stuck);
    }
}

#[test]
#[ignore = "prints the figures for docs/maze.md"]
fn print_the_sunken_stairs_chart() {
    let chart = sample().model().balance().unwrap().measure(&Control::default());
    for series in &chart.series {
        let shares = series.points.iter().map(|point| point.1.round());
        println!("{}: {:?}", series.name, shares.collect::<Vec<_>>());
    }
    println!("{}\n{:#?}", chart.method, chart.findings);
}

#[test]
fn the_balance_chart_tells_a_deadly_maze_from_a_gentle_one() {
    let chart = |more| {
        let monsters = imp("evil", more);
        let files =
            [("monsters.toml", &*monsters), ("maze.toml", "monsters = 1\ntime.arrivals = 1")];
        arena(&files).model().balance().unwrap().measure(&Control::default())
    };
    let gentle = chart("hit_points = 1\ndamage = 0\nexperience = 2000");
    assert_eq!((&*gentle.series[0].name, gentle.series[0].points[9]), ("Plain", (10, 100.0)));
    let deadly = chart("damage = 50");
    assert_eq!(deadly.series[0].points[1], (2, 0.0));
    assert_eq!(deadly.findings[0], "Plain: 100% of those who reach level 1 die there.");
}
