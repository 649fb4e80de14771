//! Every command, typed and clicked, and the town.

use turnto::play::{Fame, Outcome};

use super::{Game, arena, has, sample};

/// Each command of the manual: its abbreviation, its word, its button and a word of its help.
const COMMANDS: [(&str, &str, &str, &str); 24] = [
    ("+", "up", "Up", "rise"),
    ("-", "down", "Down", "sink"),
    ("N", "north", "North", "north"),
    ("S", "south", "South", "south"),
    ("E", "east", "East", "east"),
    ("W", "west", "West", "west"),
    ("T", "take", "Take", "pick up"),
    ("F", "fight", "Fight", "strike"),
    ("M", "magic", "Magic", "spell"),
    ("CHA", "chart", "Chart", "alignments"),
    ("INV", "invent", "Inventory", "weights"),
    ("DRI", "drink", "Drink", "potion"),
    ("USE", "use", "Use", "staff"),
    ("OPE", "open", "Open", "chest"),
    ("STA", "stats", "Stats", "armour class"),
    ("ATT", "attrib", "Attributes", "attributes"),
    ("HAL", "hall", "Hall", "fame"),
    ("WIE", "wield", "Wield", "weapon"),
    ("SHI", "shild", "Shield", "shield"),
    ("WEA", "wear", "Wear", "armour"),
    ("NAM", "name", "Name", "name"),
    ("QUI", "quit", "Quit", "without a score"),
    ("HEL", "help", "Help", "commands"),
    ("RET", "retire", "Retire", "keep your score"),
];

#[test]
fn each_command_does_the_same_abbreviated_spelt_out_or_clicked_and_help_explains_it() {
    let arena = arena(&[]);
    for (short, word, button, help) in COMMANDS {
        let [mut a, mut b, mut clicked] = [(); 3].map(|()| Game::new(&arena, ""));
        if !clicked.labels().contains(&button) {
            clicked.pick("More");
        }
        let told = clicked.pick(button);
        assert_eq!([a.say(short), b.say(&format!(" {word}\u{a0}"))], [told.clone(), told]);
        assert_eq!([a.0.frame(), b.0.frame()], [clicked.0.frame(); 2], "{word}");
        has(Game::new(&arena, "").say(&format!("help {short}")), help);
        has(Game::new(&arena, "").say("help"), help);
    }
}

#[test]
fn a_word_that_is_no_command_points_to_help() {
    let mut game = Game::new(&arena(&[]), "");
    for line in ["xyzzy", "in", "fighting", "é", "7"] {
        has(game.say(line), "is no command. HELP");
    }
}

#[test]
fn the_chart_shows_that_yellow_is_maniacal_and_white_friendly() {
    let chart = Game::of_class(&sample(), "Mage", "town", 1).say("cha");
    has(&chart, "maniacal (yellow) attacks");
    has(&chart, "friendly (white) leaves you in peace");
}

#[test]
fn a_name_is_changed_at_once_or_when_asked_for() {
    let mut game = Game::new(&arena(&[]), "");
    game.say("name Old  Meg");
    has(&game.0.frame().sheet.who, "Old Meg the");
    game.say("nam;North");
    has(&game.0.frame().sheet.who, "North the");
}

#[test]
fn retiring_scores_gold_and_experience_and_quitting_scores_nothing() {
    let mut game = Game::new(&arena(&[]), "");
    game.set("Gold", 30);
    game.set("Experience", 12);
    game.say("retire;x");
    assert_eq!(game.outcome(), Outcome::Playing);
    game.say("retire;yes");
    let Some(Fame::Earned(score)) = &game.0.frame().fame else { panic!() };
    assert_eq!((score.points, score.level, &*score.fate), (42, 1, "retired at 50 feet"));
    assert_eq!((game.outcome(), game.0.frame().sheet.score), (Outcome::Won, 42));
    game.0.step_back();
    game.say("quit;1");
    assert_eq!((game.0.frame().fame.clone(), game.labels().len()), (None, 0));
    has(game.0.frame().parting.as_ref().unwrap(), "no score");
}

fn shopper(gold: i32) -> Game {
    let objects =
        "object = [{ name = 'Axe', price = 50 }, { name = 'Ruby', kind = 'gem', price = 70 }]";
    let town = "town = { name = 'Top', stock = ['Axe'] }";
    let mut game = Game::new(&arena(&[("objects.toml", objects), ("town.toml", town)]), "Ruby");
    game.set("Gold", gold);
    game
}

#[test]
fn the_town_is_above_50_feet_and_buys_and_sells() {
    let mut game = shopper(0);
    has(game.say("buy"), "in the town");
    game.say("+");
    assert_eq!((game.place(), game.0.frame().pace), ("Top", None));
    has(game.say("buy axe"), "costs 50 gold, and you have 0");
    game.say("sell;1;buy;1");
    assert_eq!((game.items(), game.get("Gold"), game.menu()), ("Axe".into(), 20, vec!["Axe"]));
    game.say("sell axe;-");
    assert_eq!((game.get("Gold"), game.place()), (40, "50 feet"));
}

#[test]
fn the_town_trades_gold_for_experience() {
    let mut game = shopper(200);
    game.say("+;trade");
    assert_eq!(game.menu(), [50, 60, 100].map(|points| format!("Gain {points} experience")));
    has(game.say("2"), "Level 2!");
    has(game.say("trade 41"), "at most 40");
    game.say("trade 40");
    assert_eq!((game.get("Gold"), game.get("Experience")), (0, 100));
}

#[test]
fn the_town_reclaims_what_is_lost_and_sells_it_once() {
    let mut game = shopper(500);
    has(game.say("drop ruby;+"), "Top reclaims the Ruby");
    game.say("buy");
    assert_eq!(game.menu(), ["Axe", "Ruby"]);
    game.say("2");
    assert_eq!((game.menu(), game.items()), (vec!["Axe"], "Ruby".into()));
    has(game.say("-;take"), "nothing here to take");
}
