//! The three sorts of record: their fields in a form, and their lines in the file.

use crate::games::quest::pipes::NO_LINE;
use crate::kind::records::{Field, Sort};

pub(super) const AMOUNT: Sort = Sort::Number(0, 999_999);
const EFFECT: Sort = Sort::Number(-999_999, 999_999);
const COLUMN: Field = Field::new("x", "Column (x)", Sort::Number(1, 80)).column();
const ROW: Field = Field::new("y", "Row (y)", Sort::Number(1, 24)).column();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Roster {
    Monsters,
    Objects,
    Rooms,
}

const MONSTER: &[Field] = &[
    Field::new("name", "Name", Sort::Line).help("At most 15 characters."),
    Field::new("letter", "Letter", Sort::Line)
        .help("From A to Z. One of these monsters stands wherever the grid has its letter.")
        .column(),
    Field::new("poll", "Attack poll", AMOUNT)
        .section("Fighting")
        .help("It attacks once in this many turns."),
    Field::new("strength", "Strength", AMOUNT).help("Its hardest blow.").column(),
    Field::new("experience", "Experience gained", AMOUNT),
    Field::new("gold", "Gold gained", AMOUNT),
    Field::new("torso", "Torso", AMOUNT)
        .section("Hit points")
        .help("The torso or the head at 0 kills.")
        .column(),
    Field::new("head", "Head", AMOUNT),
    Field::new("right arm", "Right arm", AMOUNT).help("Each lost arm weakens its attacks."),
    Field::new("left arm", "Left arm", AMOUNT),
    Field::new("right leg", "Right leg", AMOUNT).help("With no legs, it stays where it is."),
    Field::new("left leg", "Left leg", AMOUNT),
    Field::new("entrance", "Entrance quote", Sort::Line)
        .section("Quotes")
        .help("Said when it notices the player. |00 to |15 colour the text."),
    Field::new("quote 1", "Random quote 1", Sort::Line),
    Field::new("quote 2", "Random quote 2", Sort::Line),
    Field::new("quote 3", "Random quote 3", Sort::Line),
    Field::new("exit", "Exit quote", Sort::Line).help("Said when it dies."),
];

const OBJECT: &[Field] = &[
    Field::new("name", "Name", Sort::Line).help("At most 29 characters."),
    Field::new("type", "Type", Sort::Line).help("Free text, which changes nothing in play."),
    COLUMN,
    ROW,
    Field::new("strength", "Strength", EFFECT)
        .section("What it does")
        .help("The best weapon carried adds this to the player's blows."),
    Field::new("defence", "Defence", EFFECT).help("The best armour takes this off each wound."),
    Field::new("health", "Health", EFFECT).help("Using it heals every body part by this much."),
    Field::new("worth", "Worth", AMOUNT).help("Counts towards the score."),
    Field::new("durability", "Durability", AMOUNT)
        .section("How long it lasts")
        .help("Falls by 1 with each blow that it deals or stops."),
    Field::new("max durability", "Max durability", AMOUNT).help("With 0, it never wears."),
    Field::new("charges", "Charges", AMOUNT)
        .help("How often it heals, or strikes with its strength and without fail."),
    Field::new("max charges", "Max charges", AMOUNT),
];

const ROOM: &[Field] = &[
    Field::new("name", "Name", Sort::Line)
        .help("|00 to |15 colour the text, and |16 to |23 its background. A code at the end colours the lines below."),
    COLUMN,
    ROW,
    Field::new("line 1", "Line 1", Sort::Line).section("Description"),
    Field::new("line 2", "Line 2", Sort::Line),
    Field::new("line 3", "Line 3", Sort::Line),
    Field::new("line 4", "Line 4", Sort::Line),
    Field::new("directions", "List the ways out", Sort::Flag),
];

impl Roster {
    pub(crate) const ALL: [Self; 3] = [Self::Monsters, Self::Objects, Self::Rooms];

    /// Its table's name.
    pub(crate) fn name(self) -> &'static str {
        ["Monsters", "Objects", "Rooms"][self as usize]
    }

    pub(crate) fn noun(self) -> &'static str {
        ["monster", "object", "room"][self as usize]
    }

    pub(crate) fn fields(self) -> &'static [Field] {
        [MONSTER, OBJECT, ROOM][self as usize]
    }

    pub(crate) fn longest_name(self) -> Option<usize> {
        [Some(15), Some(29), None][self as usize]
    }

    /// The key of each line after a record's first, and what a new record has there.
    pub(crate) fn lines(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Monsters => &[
                ("name", "Monster"),
                ("quote 1", NO_LINE),
                ("quote 2", NO_LINE),
                ("quote 3", NO_LINE),
                ("entrance", NO_LINE),
                ("exit", NO_LINE),
                ("torso", "12"),
                ("right arm", "5"),
                ("left arm", "5"),
                ("right leg", "5"),
                ("left leg", "5"),
                ("head", "7"),
                ("poll", "2"),
                ("strength", "4"),
                ("experience", "10"),
                ("gold", "5"),
            ],
            Self::Objects => &[
                ("x", "1"),
                ("y", "1"),
                ("name", "Object"),
                ("strength", "0"),
                ("defence", "0"),
                ("health", "0"),
                ("durability", "0"),
                ("max durability", "0"),
                ("charges", "0"),
                ("max charges", "0"),
                ("worth", "10"),
                ("type", "TREASURE"),
            ],
            Self::Rooms => &[
                ("name", "Room"),
                ("line 1", NO_LINE),
                ("line 2", NO_LINE),
                ("line 3", NO_LINE),
                ("line 4", NO_LINE),
            ],
        }
    }

    pub(crate) fn field(self, key: &str) -> Option<&'static Field> {
        self.fields().iter().find(|field| field.key == key)
    }

    pub(crate) fn is_number(self, key: &str) -> bool {
        (self.field(key)).is_some_and(|field| matches!(field.sort, Sort::Number(..)))
    }

    /// Whether the line may say nothing.
    pub(crate) fn is_optional(self, key: &str) -> bool {
        self.lines().contains(&(key, NO_LINE))
    }
}
