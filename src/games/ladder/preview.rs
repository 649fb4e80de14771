//! What the map's cards and the forms' previews show.

use super::Ladder;
use super::engine::Foe;
use super::format::markup::{Dialect, render};
use super::format::{Gear, LISTS, Question, ansi};
use super::graph::Node;
use super::model::Subject;
use super::rules::weakest;
use crate::kind::{Badge, Card};
use crate::play::{Ink, Screen};
use crate::text::count;

const MOST_CARRIERS_NAMED: usize = 6;

pub(crate) fn card(ladder: &Ladder, node: Node) -> Card {
    let (summary, badges) = match node {
        Node::Level(level) => {
            let start = (level == 0).then_some(Badge::Start);
            (count(ladder.dungeon.level(level).len(), "monster"), start.into_iter().collect())
        }
        Node::Monster(index) => {
            let foe = Foe::new(ladder, index);
            let badges = [Badge::Fight].into_iter().chain(foe.is_boss.then_some(Badge::Win));
            (foe.summary(), badges.collect())
        }
        Node::Item(gear, number) => (power(ladder, gear, number), vec![Badge::Item]),
    };
    Card { summary, badges, ..Card::default() }
}

fn power(ladder: &Ladder, gear: Gear, number: usize) -> String {
    let (rules, noun) = (&ladder.rules, gear.list().noun);
    let force = rules.force(number);
    match gear {
        Gear::Weapon => format!("Damage {} to {force} ({noun} {number})", weakest(force)),
        _ => format!("Protection {}% ({noun} {number})", rules.toughness(number) - 100),
    }
}

pub(crate) fn record(ladder: &Ladder, subject: Subject, record: usize) -> Option<Screen> {
    Some(match subject {
        Subject::Monsters => monster(ladder, record)?,
        Subject::List(list) => item(ladder, LISTS[list].gear?, record)?,
        Subject::Trivia => question(ladder.trivia.questions.get(record)?),
        Subject::Messages => render(&ladder.messages.get(record)?.text, Dialect::Message, None),
        Subject::Screens => ansi::render(ladder.screens.get(record)?.document.text()),
        Subject::Settings(_) => return None,
    })
}

fn titled(title: &str, ink: Ink, lines: &[String]) -> Screen {
    let mut screen = Screen::default();
    screen.write(title, ink, Ink::Black);
    screen.write(&format!("\n{}", lines.join("\n")), Ink::Grey, Ink::Black);
    screen
}

fn monster(ladder: &Ladder, index: usize) -> Option<Screen> {
    let name = &ladder.dungeon.monsters.get(index)?.name.text;
    let foe = Foe::new(ladder, index);
    let protection = ladder.rules.toughness(foe.guard) - 100;
    let rest = format!("Protection {protection}%, worth {} coins", foe.coins);
    Some(titled(name, Ink::LightRed, &[foe.summary(), rest]))
}

fn item(ladder: &Ladder, gear: Gear, number: usize) -> Option<Screen> {
    let name = &ladder.gear(gear).get(number)?.text;
    let mut lines = vec![power(ladder, gear, number)];
    if number > 0 {
        let carriers = ladder.dungeon.carriers(gear, number);
        let names: Vec<_> = carriers.map(|own| own.name.text.as_str()).collect();
        lines.push(format!("Costs {} coins", ladder.rules.cost(0, number)));
        lines.push(match names.len() {
            0 => "No monster carries it".into(),
            1..=MOST_CARRIERS_NAMED => format!("Carried by {}", names.join(", ")),
            many => format!("Carried by {many} monsters"),
        });
    }
    Some(titled(name, Ink::LightCyan, &lines))
}

fn question(question: &Question) -> Screen {
    let mut screen = render(&question.text.text, Dialect::Trivia, None);
    screen.write("\n", Ink::Grey, Ink::Black);
    for (place, answer) in question.answers.iter().enumerate() {
        screen.write(&format!("\n {}. ", place + 1), Ink::DarkGrey, Ink::Black);
        let mut rows = render(&answer.text, Dialect::Trivia, None).rows.into_iter();
        if let (Some(last), Some(first)) = (screen.rows.last_mut(), rows.next()) {
            last.extend(first);
        }
        screen.rows.extend(rows);
        if place == question.slot {
            screen.write("  (right)", Ink::LightGreen, Ink::Black);
        }
    }
    screen
}
