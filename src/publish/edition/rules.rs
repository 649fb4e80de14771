//! The chapter on how to play. It gives only the rules that the book uses.

use super::sentences::say;
use super::standing::{paragraph, part};
use super::{Medium, Teller};
use crate::gamebook::format::{
    Amount, FightRule, Gear, NOTHING, Purpose, Role, Rule, Statistic, Target,
};
use crate::publish::document::{Block, Chapter, Style, Table, Text, Voice};

/// What the loser of an opposed round takes.
const OPPOSED_DAMAGE: i32 = 2;

impl Teller<'_> {
    pub(super) fn rules(&self) -> Chapter {
        let is_played = self.medium == Medium::Played;
        let opening = if is_played {
            say!(self, "page_played")
        } else {
            say!(self, "rules_opening", dice = self.needed_dice())
        };
        let invitation =
            (!is_played).then(|| Block::Paragraph(Voice::Ending, self.invitation(self.start())));

        let parts = [
            vec![Block::Paragraph(Voice::Prose, opening)],
            self.character(),
            self.possessions(),
            self.making(),
            self.luck().unwrap_or_default(),
            self.fights(),
            self.special_rules(),
            invitation.into_iter().collect(),
        ];
        Chapter { heading: say!(self, "rules").plain(), blocks: parts.concat(), fate: None }
    }

    pub(super) fn invitation(&self, scene: &str) -> Text {
        say!(self, "rules_begin", deed = self.way(&Target::Scene(scene.into())))
    }

    fn character(&self) -> Vec<Block> {
        if self.book.player().statistics.is_empty() {
            return Vec::new();
        }
        let statistic = |Statistic { name, start, .. }: &Statistic| {
            let Amount { dice, plus, .. } = *start;
            let (key, n) = match plus {
                _ if dice == 0 => ("rules_fixed", plus),
                ..0 => ("rules_rolled_minus", -plus),
                0 => ("rules_rolled", 0),
                1.. => ("rules_rolled_plus", plus),
            };
            let name = Text::styled(name, Style::Strong);
            let text = say!(self, key, name = name, dice = self.dice(start.throw()), n = n);
            Some(Block::Paragraph(Voice::Choice, text))
        };
        let life = self.book.player().name_of(Purpose::Life);
        let life = life.map(|life| say!(self, "rules_life", yours = self.yours(life)));
        let blocks =
            ([paragraph([(self.medium != Medium::Played).then(|| say!(self, "rules_creation"))])]
                .into_iter())
            .chain(self.book.player().statistics.iter().map(statistic))
            .chain([paragraph([Some(say!(self, "rules_initial")), life])]);
        part(say!(self, "rules_character"), blocks)
    }

    fn possessions(&self) -> Vec<Block> {
        let player = self.book.player();
        let mut things: Vec<_> = player.items.iter().map(|name| self.item(name)).collect();
        things.extend((player.gold > 0).then(|| say!(self, "gold", n = player.gold)));
        let equipment = match &things[..] {
            [] => say!(self, "rules_nothing"),
            _ => say!(self, "rules_equipment", things = self.list("and", &things)),
        };
        let counters = self.book.good_rules().map(|rule| {
            let Rule::Counter { name, start, most } = rule else {
                return None;
            };
            let key = most.map_or("rules_counter", |_| "rules_counter_most");
            let (yours, most) = (self.yours(name), most.unwrap_or(0));
            Some(say!(self, key, yours = yours, n = *start, most = most))
        });
        let when = |is_used: bool, key| is_used.then(|| say!(self, key));
        let notes = [
            when(self.keeps_score(), "rules_score"),
            when(self.uses(Role::MarkSet), "rules_codewords"),
            when(self.uses(Role::Return), "rules_return"),
        ];
        let blocks = [
            paragraph(
                [Some(equipment), when(true, "rules_sheet")]
                    .into_iter()
                    .chain(self.rules_of_things()),
            ),
            paragraph(counters),
            paragraph(notes),
        ];
        part(say!(self, "rules_possessions"), blocks)
    }

    fn luck(&self) -> Option<Vec<Block>> {
        let name = self.book.player().name_of(Purpose::Luck)?;
        let (yours, amount) = (self.yours(name), self.points(name, 1));
        let rule = say!(self, "rules_luck", name = name, yours = yours, amount = amount);
        let heading = say!(self, "rules_luck_heading", name = name);
        Some(part(heading, [paragraph([Some(rule)])]))
    }

    fn fights(&self) -> Vec<Block> {
        let fights = || (self.book.scenes().iter()).filter_map(|scene| scene.good_fight());
        if fights().next().is_none() {
            return Vec::new();
        }
        let (name, skill) = (self.life(), self.skill());
        let has_skills = fights().any(|fight| fight.skill().is_some());
        let results = self.book.results().filter(|_| has_skills);
        let is_opposed = has_skills && results.is_none();
        let opposed = is_opposed.then(|| {
            let (yours, amount) = (self.yours(skill), self.points(name, OPPOSED_DAMAGE));
            say!(self, "rules_opposed", skill = skill, yours = yours, amount = amount)
        });
        let luck = (self.book.player().name_of(Purpose::Luck)).filter(|_| is_opposed);
        let has_tables = fights().any(|fight| fight.skill().is_none());
        let mut rules = fights().flat_map(|fight| fight.good_rules());
        let is_together = rules.any(|rule| *rule == FightRule::Together);
        let paragraphs = [
            has_tables.then(|| say!(self, "rules_table", name = name)),
            opposed,
            results.map(|table| {
                say!(
                    self,
                    "rules_ratio",
                    skill = skill,
                    yours = self.yours(skill),
                    dice = self.dice(table.dice),
                    name = name
                )
            }),
            luck.map(|luck| say!(self, "rules_opposed_luck", name = luck)),
            is_together.then(|| say!(self, "rules_together")),
            Some(say!(self, "rules_fight_end", name = name)),
        ];
        let (weapons, armour) = (&self.book.common.weapons, &self.book.common.armour);
        let weapons = self.gear(
            ["rules_weapons", "column_weapon", "column_bonus"],
            weapons.value.good(),
            weapons.value.bare_modifier(),
        );
        let armour = self.gear(
            ["rules_armour", "column_armour", "column_protection"],
            armour.value.good(),
            armour.value.bare_modifier(),
        );
        let blocks = paragraphs.map(|text| paragraph([text])).into_iter();
        let blocks = blocks.chain([results.map(|table| Block::Table(self.ratio_table(table)))]);
        part(say!(self, "rules_fights"), blocks.chain(weapons).chain(armour))
    }

    /// A rule and its table. `keys` name the rule and the two columns.
    fn gear<'g>(
        &self,
        [rule, thing, effect]: [&str; 3],
        all: impl Iterator<Item = &'g Gear>,
        bare: i32,
    ) -> Vec<Option<Block>> {
        let named = all.filter(|gear| gear.name != NOTHING);
        let mut rows: Vec<_> = named.map(|gear| (gear.name.clone(), gear.modifier)).collect();
        rows.push((say!(self, "bare").plain(), bare));
        if rows.iter().all(|(_, modifier)| *modifier == 0) {
            return Vec::new();
        }
        let row = |(name, modifier): (String, i32)| match modifier {
            0 => vec![name, "–".into()],
            _ => vec![name, format!("{modifier:+}").replace('-', "−")],
        };
        let table = Table {
            head: [thing, effect].map(|key| say!(self, key).plain()).into(),
            rows: rows.into_iter().map(row).collect(),
            sentences: Vec::new(),
        };
        vec![paragraph([Some(say!(self, rule))]), Some(Block::Table(table))]
    }
}
