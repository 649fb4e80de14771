//! Making a character: the free points first, and then the class.

use super::state::{Action, Creation, Sharing, Stage, State, Turn};
use crate::games::maze::realm::{ATTRIBUTES, Attributes, Realm};
use crate::play::{Choice, Direction, Ink, Screen, ScreenLayout, Tone};

impl Sharing {
    fn free(self, realm: &Realm) -> i64 {
        realm.rules.free_points - self.added.iter().sum::<i64>()
    }
}

pub(crate) fn actions(realm: &Realm, state: &State) -> Vec<Action> {
    let steps = match state.stage {
        Stage::Classes(_) if realm.classes.is_empty() => Vec::new(),
        Stage::Classes(_) => {
            let classes = (0..realm.classes.len()).map(Creation::Class);
            classes.chain([Creation::ToPoints]).collect()
        }
        _ => vec![
            Creation::ToClasses,
            Creation::AddPoint,
            Creation::RemovePoint,
            Creation::AddTheRest,
            Creation::Highlight(Direction::North),
            Creation::Highlight(Direction::South),
        ],
    };
    steps.into_iter().map(Action::Create).collect()
}

pub(crate) fn describe(realm: &Realm, state: &State, step: Creation) -> Choice {
    let (label, key) = match step {
        Creation::ToClasses => ("Choose a class", Some('c')),
        Creation::AddPoint => ("Add a point", Some('+')),
        Creation::RemovePoint => ("Take one back", Some('-')),
        Creation::AddTheRest => ("Add all the rest", Some('a')),
        Creation::Highlight(Direction::North) => ("Attribute above", None),
        Creation::Highlight(_) => ("Attribute below", None),
        Creation::ToPoints => ("Share the points again", Some('x')),
        Creation::Class(class) => (&*realm.classes[class].name, None),
    };
    let detail = match (step, &state.stage) {
        (Creation::Class(class), _) => {
            let class = &realm.classes[class];
            let [dexterity, strength, intelligence] =
                [0, 1, 2].map(|own| (state.hero.attributes[own] + class.bonuses[own]).max(1));
            let figures = format!("Dex {dexterity}, Str {strength}, Int {intelligence}.");
            format!("{figures} {}", class.description).trim_end().into()
        }
        (Creation::ToClasses, Stage::Points(sharing)) if sharing.free(realm) > 0 => {
            "points left over are lost".into()
        }
        _ => String::new(),
    };
    Choice { label: label.into(), detail, key, ..Choice::default() }
}

/// The page on which the points are shared.
pub(crate) fn page(realm: &Realm, state: &State, sharing: Sharing) -> Screen {
    let over = realm.rules.heals_over;
    let uses: Attributes<_> = [
        format!("More strikes. Over {over}, walking heals."),
        format!("Harder blows. Over {over}, resting heals."),
        "Surer, stronger spells; quicker mana.".into(),
    ];
    let mut page = Screen { layout: ScreenLayout::Picture, ..Screen::default() };
    for (own, name) in ATTRIBUTES.iter().enumerate() {
        let (mark, ink, paper) = if own == sharing.highlighted {
            ('>', Ink::White, Ink::Blue)
        } else {
            (' ', Ink::Grey, Ink::Black)
        };
        let value = state.hero.attributes[own];
        page.write(&format!("{mark} {name:<13}{value:>3} "), ink, paper);
        let added = match sharing.added[own] {
            0 => "\n".into(),
            added => format!(" {added:+}\n"),
        };
        page.write(&added, Ink::LightGreen, Ink::Black);
    }
    let free = format!("  Free points  {:>3}\n", sharing.free(realm));
    page.write(&free, Ink::Yellow, Ink::Black);
    let hint = format!("\n{:<38}", uses[sharing.highlighted]);
    page.write(&hint, Ink::LightCyan, Ink::Black);
    page
}

impl Turn<'_> {
    pub(crate) fn create(&mut self, step: Creation) {
        let (Stage::Points(mut sharing) | Stage::Classes(mut sharing)) = self.state.stage else {
            return;
        };
        let (own, free) = (sharing.highlighted, sharing.free(self.realm));
        let mut points = 0;
        match step {
            Creation::Class(class) => return self.join(class),
            Creation::AddPoint | Creation::AddTheRest if free <= 0 => {
                self.refuse("There are no free points left.");
            }
            Creation::RemovePoint if sharing.added[own] == 0 => {
                self.refuse("An attribute cannot go below what was rolled.");
            }
            Creation::AddPoint => points = 1,
            Creation::AddTheRest => points = free,
            Creation::RemovePoint => points = -1,
            Creation::Highlight(way) => {
                let rows = if way == Direction::North { 2 } else { 1 };
                sharing.highlighted = (own + rows) % ATTRIBUTES.len();
            }
            Creation::ToClasses | Creation::ToPoints => {}
        }
        sharing.added[own] += points;
        self.state.hero.attributes[own] += points;
        self.state.stage = match step {
            Creation::ToClasses => Stage::Classes(sharing),
            _ => Stage::Points(sharing),
        };
    }

    fn join(&mut self, class: usize) {
        let (hero, own) = (&mut self.state.hero, &self.realm.classes[class]);
        hero.class = Some(class);
        hero.mana.grow(own.mana, 0);
        for (attribute, bonus) in own.bonuses.into_iter().enumerate() {
            hero.change_attribute(attribute, bonus);
        }
        if self.state.starts_in_town {
            self.enter_town();
        } else {
            self.enter_level();
        }
        self.log.tell(Tone::Plain, || {
            "Find a weapon, or gold for the town above. Enter N, S, E or W to walk, F to fight \
             and T to take. HELP lists the other commands."
                .into()
        });
    }
}
