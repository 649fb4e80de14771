//! The commands: their words, abbreviations, keys and help.

use crate::play::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Walk(Direction),
    Up,
    Down,
    Take,
    Fight,
    Magic,
    Chart,
    Inventory,
    Drink,
    Use,
    Open,
    Stats,
    Attributes,
    Hall,
    Wield,
    Shield,
    Wear,
    Name,
    Quit,
    Help,
    Retire,
    Drop,
    Rest,
    Buy,
    Sell,
    Trade,
    More,
}

pub(crate) struct Wording {
    pub verb: Verb,
    /// Its capitals are its abbreviation.
    pub word: &'static str,
    pub key: Option<char>,
    pub help: &'static str,
}

const fn says(verb: Verb, word: &'static str, key: Option<char>, help: &'static str) -> Wording {
    Wording { verb, word, key, help }
}

#[rustfmt::skip]
pub(crate) const WORDINGS: &[Wording] = &[
    says(Verb::Walk(Direction::North), "North", Some('n'), "walk north"),
    says(Verb::Walk(Direction::South), "South", Some('s'), "walk south"),
    says(Verb::Walk(Direction::East), "East", Some('e'), "walk east"),
    says(Verb::Walk(Direction::West), "West", Some('w'), "walk west"),
    says(Verb::Up, "UP", Some('+'), "rise one level, or to the town"),
    says(Verb::Down, "DOWn", Some('-'), "sink one level, given the experience"),
    says(Verb::Take, "Take", Some('t'), "pick up something in the room"),
    says(Verb::Fight, "Fight", Some('f'), "strike a monster in the room"),
    says(Verb::Magic, "Magic", Some('m'), "cast a spell that your mana allows"),
    says(Verb::Drink, "DRInk", Some('d'), "try a potion, for good or ill"),
    says(Verb::Use, "USE", Some('u'), "wake the power of a staff"),
    says(Verb::Open, "OPEn", Some('o'), "open a chest that you carry"),
    says(Verb::Wield, "WIEld", None, "take a weapon in hand"),
    says(Verb::Shield, "SHIeld", None, "take a shield in the other hand"),
    says(Verb::Wear, "WEAr", None, "put on armour"),
    says(Verb::Drop, "DROp", None, "put something down"),
    says(Verb::Rest, "RESt", Some('r'), "wait until restored or disturbed"),
    says(Verb::Inventory, "INVentory", Some('i'), "list your things and their weights"),
    says(Verb::Stats, "STAts", None, "show your gear, armour class and odds"),
    says(Verb::Attributes, "ATTributes", None, "show your three attributes"),
    says(Verb::Chart, "CHArt", None, "show the alignments and the map's signs"),
    says(Verb::Hall, "HALl", None, "show the hall of fame"),
    says(Verb::Name, "NAMe", None, "change your name"),
    says(Verb::Buy, "BUY", None, "in town, buy something"),
    says(Verb::Sell, "SELl", None, "in town, sell something"),
    says(Verb::Trade, "TRAde", None, "in town, turn gold into experience"),
    says(Verb::Help, "HELp", Some('?'), "list the commands, or explain one"),
    says(Verb::Retire, "RETire", None, "end the game and keep your score"),
    says(Verb::Quit, "QUIt", None, "end the game without a score"),
    MORE,
];

const MORE: Wording = says(Verb::More, "MORe", None, "offer the other commands as a menu");

/// Other spellings, the first of them the manual's.
const ALIASES: [(&str, Verb); 2] = [("shild", Verb::Shield), ("status", Verb::Stats)];

impl Wording {
    pub(crate) fn abbreviation(&self) -> &'static str {
        self.word.trim_end_matches(char::is_lowercase)
    }

    pub(crate) fn label(&self) -> String {
        let (first, rest) = self.word.split_at(1);
        first.to_owned() + &rest.to_lowercase()
    }

    fn answers_to(&self, typed: &str) -> bool {
        let is_long_enough = typed.len() >= self.abbreviation().len();
        is_long_enough && self.word.to_lowercase().starts_with(typed)
            || self.key.is_some_and(|key| typed.parse() == Ok(key))
    }
}

impl Verb {
    pub(crate) fn wording(self) -> &'static Wording {
        (WORDINGS.iter().find(|own| own.verb == self)).unwrap_or(&MORE)
    }

    /// Knows a command by its key, its abbreviation, its whole word or anything between.
    pub(crate) fn of(typed: &str) -> Option<Self> {
        let typed = typed.to_lowercase();
        let own = WORDINGS.iter().find(|own| own.answers_to(&typed));
        let alias = || ALIASES.iter().find(|alias| alias.0 == typed);
        (own.map(|own| own.verb)).or_else(|| alias().map(|alias| alias.1))
    }
}
