//! Random files for the property tests: sound ones typed untidily, and damaged ones.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::string::string_regex;

const SCENE: &str = "([1-4]|[1-4]|[1-4]|cave|99)";
const ITEM: &str = "(Rope|Axe|Bell & Book|Élan|Meal)";
const QUANTITY: &str = "(Vigour|Vigour|Psi|Luck|Time|gold|score|Meal|roll)";
const NUMBER: &str = "([0-4]|[0-9]|1000000000)";

fn target() -> String {
    format!("({SCENE}|{SCENE}|{SCENE}|<(stay|back|Door|die|win|#Time)>)")
}

fn clauses() -> String {
    let clause = format!(
        "((not )?(item {ITEM}|marked [AB]|wielding (Axe|!)|visited [1-3])|({QUANTITY}|items|Pack|round|wounds|foes?) (<|>=|=) ({NUMBER}|Psi|base Vigour))"
    );
    format!("{clause}(| (&|\\|) {clause})")
}

pub fn event() -> String {
    let action = format!(
        "((find|FIND|lose) {ITEM}|lose all|(un)?mark [AB]|restore {QUANTITY}|note here|learn Door = {SCENE}|picture a\\.png\
        |(base )?{QUANTITY} ?[-+=] ?({NUMBER}|2d6-3)|{QUANTITY} [-+] [1-3]|roll = 1d(2|3|0-9)|{QUANTITY} ([-+=*/] (roll|Time|round)|[*/] 2)\
         |(Pack|items|foe) (- [12]|= 0)|foe \\+ 1|base Pack = [0-2]|do Eat|nothing|learn Door [-+] [12]( at dark)?|(goto {}|die|win))",
        target()
    );
    format!("(|||once: |(once )?if {}: ){action}(; {action})?", clauses())
}

pub fn link() -> String {
    let (to, event, when) = (target(), event(), clauses());
    let words = "(Go|Run away|Fight|Always|Then wait|Roll)";
    format!(
        "((always|ALWAYS|always|else|once|{when}|answer yes)\n{to}\n{words}(\nthen {event})?\
        |({when} & )?(test|Try) {QUANTITY} ([0-3]|1d4)( costs 1)?\n{to}[ \t]{to}\n{words}(\nmodifier -?[12]( if {when})?)?(\non (success|failure): {event})?\
        |roll\n{to}( {to}){{5}}\n{words}(\non 2-3: {event})?\
         |roll 1d0-9: 0-3 4-11\n{to} {to}\n{words}(\nmodifier -?[23]( if {when})?)?(\non 3-4: {event})?\
         |({when} & )?(buy|sell) {ITEM} for [0-2])"
    )
}

/// A rule that needs no other.
fn lasting_rule() -> String {
    let (event, when, fight) = (event(), clauses(), common_fight_rule());
    format!(
        "((every scene|at will Eat|any time Drink|at start): {event}|gold max [0-3]\
         |while (item {ITEM}|marked A): (Vigour|Psi) [-+] [12]|every fight: {fight}\
         |every test( Luck)?: modifier -?[12]( if {when})?\
         |choose [12] gifts(\noption (One|Two): {event}){{2,3}}\
         |routine Eat: (if {when}: )?(lose Meal|Vigour - 1|nothing|find Rope))"
    )
}

pub fn rule() -> String {
    format!(
        "(counter (Time|Luck) [0-3]( max 5)?|many Meal|sort Pack( max [0-3])?: {ITEM}(; {ITEM})?|{})",
        lasting_rule()
    )
}

pub fn results() -> String {
    "(roll 1d2: -1 [01] 2(\n1:( [0-2k]/[0-2]){3}\n2:( [1-3]/[01k]){3}))?".into()
}

pub fn gear() -> String {
    format!("({ITEM}|!)(| [-+]?{NUMBER}|\n-?[0-3])")
}

pub fn fight_rule() -> String {
    let common = common_fight_rule();
    format!(
        "(skill [0-9]|foe Cub: (skill 3, )?life [1-4]|immune to (marked A|item Rope)|{common}|{common}|{common})"
    )
}

/// One that can hold for every fight.
fn common_fight_rule() -> String {
    format!(
        "(together|flee after [0-2]|flee without a roll|no luck|keeps wounds|fight with Luck|needs Axe|flee takes a round\
        |(modifier -?|deal |take |(deal|take) (extra -?|times )){NUMBER}( if {})?|(choice Shoot|on (round [12]|every round|wound|hit|roll 2-7|enemy life [0-3]|win|flee)): {})",
        clauses(),
        event()
    )
}

pub fn fight() -> String {
    let exit = format!("({SCENE}|{SCENE}|<(back|Door|die|win)>)");
    let exits = format!("{exit}[ \n](0|{exit})[ \n](0|{exit})[ \n][0-3]");
    format!(
        "(Wolf|Old Bear)\n[1-9][ \n](([0-3] [0-3][ \n]){{11}}{exits}|{exits}\nskill [0-9])(\n{}){{0,4}}\n?",
        fight_rule()
    )
}

pub fn player() -> String {
    format!(
        "(([1-9][ \n][0-2][ \n]){{3}}{NUMBER}( Rope)?|Psi 1d6 attack\nVigour (2d6\\+)?[1-8] life( luck)?\nLuck [0-9] luck( flight)?\ngold 3)(\n{ITEM}){{0,2}}\n?"
    )
}

pub fn text(pattern: &str) -> BoxedStrategy<String> {
    string_regex(pattern).unwrap().boxed()
}

/// A file of entries, with stray blanks between them.
pub fn list(entry: &str) -> BoxedStrategy<String> {
    text(&format!("( ?{entry}[ \t]?\n\n?){{0,3}}"))
}

/// The text, as often as not with stretches cut out and scraps put in.
pub fn damaged(sound: BoxedStrategy<String>) -> BoxedStrategy<String> {
    const SCRAPS: &[&str] = &[
        "",
        "\n",
        " ",
        "0",
        "-",
        "–",
        ":",
        ";",
        "&",
        "<",
        ">",
        "=",
        "!",
        "d6",
        "İ",
        "\u{A0}",
        "\u{200B}",
        "\nfight\n",
        "\nelse\n",
        "\non ",
        "99999999999",
    ];
    let scrap = prop_oneof![4 => select(SCRAPS).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    let slips = prop_oneof![Just(vec![]), vec((any::<Index>(), 0..9_usize, scrap), 1..4)];
    let apply = |(text, slips): (String, Vec<(Index, usize, String)>)| {
        let mut text: Vec<char> = text.chars().collect();
        for (place, length, scrap) in slips {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + length), scrap.chars());
        }
        text.into_iter().filter(|&c| c != '\r').collect()
    };
    (sound, slips).prop_map(apply).boxed()
}

pub fn settings() -> BoxedStrategy<String> {
    text("(# Note\n)?(title ?= ?'A'\n)?(start = ([12]|\"cave\")\n?)?")
}

/// Each file that a module may have, with its possible texts.
pub fn files() -> Vec<(String, BoxedStrategy<String>)> {
    let links = prop_oneof![2 => list(&link()), 1 => Just("fight\n".to_owned())].boxed();
    let parts = [
        ("par", text("(Dark\\.|Turn to [1-5]\\.)")),
        ("evt", list(&event())),
        ("lnk", links),
        ("fgt", text(&fight())),
    ];
    let common = [
        ("player.dat", text(&player())),
        ("items.dat", list(ITEM)),
        ("weapons.dat", list(&gear())),
        ("armor.dat", list(&gear())),
        ("turnto.rules", list(&rule())),
        ("turnto.table", text(&results())),
        ("turnto.toml", settings()),
        ("turnto/review.toml", text("(\\[\\[unwritten]]\nscene = \"(3|77)\"\n)?")),
    ];
    let scenes = ["1", "2", "3", "Cave"].into_iter().flat_map(|scene| {
        parts.clone().map(|(ending, texts)| (format!("{scene}.{ending}"), texts))
    });
    scenes.chain(common.map(|(name, texts)| (name.to_owned(), texts))).collect()
}

/// A module with most of its files, a few of them damaged.
pub fn module() -> impl Strategy<Value = Vec<(String, String)>> {
    let file = |(name, sound): (String, BoxedStrategy<String>)| {
        let text = prop_oneof![4 => sound.clone(), 1 => damaged(sound)];
        proptest::option::weighted(0.9, (Just(name), text))
    };
    files()
        .into_iter()
        .map(file)
        .collect::<Vec<_>>()
        .prop_map(|files| files.into_iter().flatten().collect())
}

/// A sound module with small numbers and a way to win, so that its states can often be listed.
pub fn game() -> impl Strategy<Value = Vec<(String, String)>> {
    let onward = "(always\n[1-4]|try (Luck|Psi) 1\n[1-4] [1-4]|try Luck 2\n4 <die>)\nOn";
    let links = format!("({}\n){{1,2}}({onward})?", link());
    let scene = [
        ("par", "Text".to_owned()),
        ("evt", format!("({}\n){{0,2}}", event())),
        ("lnk", format!("({links}|{links}|fight)")),
        ("fgt", fight()),
    ];
    let player = "([2-6] 0\n[3-9] 0\n(4 0|1 1)\n[0-3]\
        |Psi [2-8] attack\nVigour [2-6] life\nLuck ([1-5]|1d6) luck( flight)?\ngold [0-3])";
    let rules = format!(
        "counter Time [0-2] max 3\n(many Meal\n)?(sort Pack( max [12])?: Meal; Rope(; Axe)?\n)?({}\n){{0,3}}",
        lasting_rule()
    );
    let common = [
        ("player.dat", format!("{player}(\n{ITEM})?")),
        ("items.dat", "Rope\nAxe\nBell & Book\nÉlan\nMeal".into()),
        ("weapons.dat", "(Axe [-+][12]\n)?(! 0)?".into()),
        ("armour.dat", "(Rope 1)?".into()),
        ("turnto.rules", rules),
        ("turnto.table", results()),
        ("4.par", "Won".into()),
        ("4.evt", "win".into()),
    ];
    let scenes = ["1", "2", "3", "Cave"].into_iter().flat_map(|name| {
        let file = |(ending, pattern)| (format!("{name}.{ending}"), pattern);
        scene.clone().map(file)
    });
    let file =
        |(name, pattern): (String, String)| (Just(name), text(&pattern.replace("|1000000000", "")));
    let common = common.map(|(name, pattern)| (name.to_owned(), pattern));
    scenes.chain(common).map(file).collect::<Vec<_>>()
}
