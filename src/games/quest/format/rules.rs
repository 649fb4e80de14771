//! The numbers that the manual leaves open. A map that changes one says so above `Mode:`,
//! where the original has only help.

use super::fields::AMOUNT;
use super::rows::{Row, Text};
use crate::kind::records::{Field, Sort};

const PREFIX: &str = "Turnto rule:";
const PERCENT: Sort = Sort::Number(0, 100);
const CHANCE: Sort = Sort::Number(1, 100);
const POINTS: Sort = Sort::Number(1, 999_999);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Torso,
    Head,
    Arm,
    Leg,
    Strength,
    LevelCost,
    TorsoChance,
    LimbChance,
    HeadChance,
    MonsterChance,
    ArmLoss,
    Notice,
    HealingPrice,
    MendingPrice,
}

/// In the order of [`Rule`].
pub(crate) const RULES: &[Field] = &[
    Field::new("torso", "Torso", POINTS).section("The player"),
    Field::new("head", "Head", POINTS),
    Field::new("arm", "Each arm", POINTS),
    Field::new("leg", "Each leg", POINTS),
    Field::new("strength", "Strength", POINTS).help("The hardest blow with bare hands."),
    Field::new("level cost", "Experience a level", POINTS).help("Each level adds 1 to strength."),
    Field::new("torso chance", "At the torso", CHANCE).section("Chance in 100 that a blow lands"),
    Field::new("limb chance", "At an arm or a leg", CHANCE),
    Field::new("head chance", "At the head", CHANCE),
    Field::new("monster chance", "From a monster", PERCENT),
    Field::new("arm loss", "Cost of a lost arm", PERCENT)
        .section("Fights")
        .help("The percentage by which each lost arm weakens attacks."),
    Field::new("notice", "Monsters notice at", AMOUNT)
        .help("From this many steps away, a monster gives chase."),
    Field::new("healing price", "Healing", AMOUNT)
        .section("The pedlar's prices")
        .help("For a hit point in every part. With 0 it is not sold."),
    Field::new("mending price", "Mending", AMOUNT)
        .help("For a point of durability. With 0 it is not sold."),
];
const USUAL: [i64; RULES.len()] = [40, 24, 18, 18, 6, 40, 85, 75, 50, 70, 35, 4, 2, 1];

#[derive(Clone, Debug)]
pub struct Rules {
    pub values: [i64; RULES.len()],
    /// The line that sets each, if one does.
    pub lines: [Option<Text>; RULES.len()],
}

impl Default for Rules {
    fn default() -> Self {
        Self { values: USUAL, lines: Default::default() }
    }
}

impl Rules {
    pub(crate) fn get(&self, rule: Rule) -> i64 {
        self.values[rule as usize]
    }

    pub(crate) fn line(key: &str, value: i64) -> String {
        format!("{PREFIX} {key} = {value}")
    }

    /// Takes in a line of the help block. Says what is wrong with one that fails to be a rule.
    pub(super) fn read(&mut self, row: Row) -> Result<(), String> {
        let Some(rule) = row.text().strip_prefix(PREFIX) else {
            return Ok(());
        };
        let (key, value) = rule.split_once('=').unwrap_or((rule, ""));
        let key = key.trim();
        let index = RULES.iter().position(|field| field.key == key);
        let index = index.ok_or_else(|| format!("There is no rule called “{key}”"))?;
        self.lines[index] = Some(row.into());
        if let Sort::Number(least, most) = RULES[index].sort {
            let value = value.trim().parse().ok();
            self.values[index] = (value.filter(|value| (least..=most).contains(value)))
                .ok_or_else(|| format!("The rule “{key}” takes a number from {least} to {most}"))?;
        }
        Ok(())
    }
}
