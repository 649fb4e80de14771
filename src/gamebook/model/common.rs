//! The files that belong to no scene: the settings, the character, the things and the rules.

use crate::files::{Files, SETTINGS};
use crate::gamebook::format::{
    ARMOR, ARMOUR, Armour, Findings, Format, ITEMS, Items, PLAYER, Parsed, Player, RESULTS, RULES,
    Results, Rules, Settings, Vocabulary, WEAPONS, Weapons,
};
use crate::gamebook::wording::{self, Recogniser};

#[derive(Clone, Debug)]
pub struct Common {
    pub vocabulary: Vocabulary,
    pub settings: Parsed<Settings>,
    pub player: Parsed<Player>,
    pub items: Parsed<Items>,
    pub weapons: Parsed<Weapons>,
    pub armour: Parsed<Armour>,
    /// Whichever spelling the module uses.
    pub armour_file: &'static str,
    pub rules: Parsed<Rules>,
    pub results: Parsed<Results>,
    pub recogniser: Recogniser,
}

impl Common {
    pub(super) fn read(files: &Files) -> Self {
        let plain = Vocabulary::default();
        let only_armor = files.get(ARMOUR).is_none() && files.get(ARMOR).is_some();
        let armour_file = if only_armor { ARMOR } else { ARMOUR };
        let items = Items::read(files.text(ITEMS), &plain);
        let weapons = Weapons::read(files.text(WEAPONS), &plain);
        let armour = Armour::read(files.text(armour_file), &plain);
        let declared = [&items.mentions, &weapons.mentions, &armour.mentions].into_iter().flatten();
        let vocabulary = Vocabulary::new(declared.map(|mention| mention.name.as_str()))
            .counting(files.text(RULES));
        let settings = Settings::read(files.text(SETTINGS), &vocabulary);
        let player = Player::read(files.text(PLAYER), &vocabulary);
        let rules = Rules::read(files.text(RULES), &vocabulary);
        let counters = rules.value.iter().filter_map(|rule| {
            let rule = rule.good()?;
            rule.counter().or(rule.tally().filter(|name| wording::is_food(name)))
        });
        let sheet = wording::sheet(&player.value, counters);
        Self {
            recogniser: match wording::STUDIES_PROSE {
                true => Recogniser::new(files.text(wording::FILE), &settings.value.language, sheet),
                false => Recogniser::default(),
            },
            results: Results::read(files.text(RESULTS), &vocabulary),
            settings,
            player,
            rules,
            vocabulary,
            items,
            weapons,
            armour,
            armour_file,
        }
    }

    pub(super) fn findings(&self) -> [(&'static str, Findings<'_>); 7] {
        [
            (SETTINGS, self.settings.findings()),
            (PLAYER, self.player.findings()),
            (ITEMS, self.items.findings()),
            (WEAPONS, self.weapons.findings()),
            (self.armour_file, self.armour.findings()),
            (RULES, self.rules.findings()),
            (RESULTS, self.results.findings()),
        ]
    }
}
