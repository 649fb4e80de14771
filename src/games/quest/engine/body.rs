//! The six parts that a blow may land on.

use crate::games::quest::format::{RecordText, Rule, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyPart {
    Torso,
    Head,
    RightArm,
    LeftArm,
    RightLeg,
    LeftLeg,
}

impl BodyPart {
    pub(crate) const ALL: [Self; 6] =
        [Self::Torso, Self::Head, Self::RightArm, Self::LeftArm, Self::RightLeg, Self::LeftLeg];

    /// Also the key of its line in a monster's record.
    pub(crate) fn name(self) -> &'static str {
        ["torso", "head", "right arm", "left arm", "right leg", "left leg"][self as usize]
    }

    pub(crate) fn label(self) -> &'static str {
        ["Torso", "Head", "Right arm", "Left arm", "Right leg", "Left leg"][self as usize]
    }

    pub(crate) fn is_vital(self) -> bool {
        matches!(self, Self::Torso | Self::Head)
    }

    /// The rule for the player's chance of hitting it.
    pub(crate) fn chance(self) -> Rule {
        match self {
            Self::Torso => Rule::TorsoChance,
            Self::Head => Rule::HeadChance,
            _ => Rule::LimbChance,
        }
    }
}

/// Hit points, in the order of [`BodyPart::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Body(pub [i64; 6]);

impl Body {
    pub(crate) fn of_player(rules: &Rules) -> Self {
        let parts = [Rule::Torso, Rule::Head, Rule::Arm, Rule::Arm, Rule::Leg, Rule::Leg];
        Self(parts.map(|rule| rules.get(rule)))
    }

    /// A monster may lack limbs, but it starts alive.
    pub(crate) fn of_monster(entry: &RecordText) -> Self {
        Self(BodyPart::ALL.map(|part| entry.number(part.name()).max(part.is_vital().into())))
    }

    pub(crate) fn get(&self, part: BodyPart) -> i64 {
        self.0[part as usize]
    }

    pub(crate) fn has(&self, part: BodyPart) -> bool {
        self.get(part) > 0
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.has(BodyPart::Torso) && self.has(BodyPart::Head)
    }

    pub(crate) fn can_walk(&self) -> bool {
        self.has(BodyPart::RightLeg) || self.has(BodyPart::LeftLeg)
    }

    pub(crate) fn wound(&mut self, part: BodyPart, damage: i64) {
        self.0[part as usize] = (self.get(part) - damage).max(0);
    }

    /// Heals every part, lost limbs included, as far as `whole`.
    pub(crate) fn heal(&mut self, by: i64, whole: &Self) {
        for (points, most) in self.0.iter_mut().zip(whole.0) {
            *points = (*points + by).clamp(0, most.max(*points));
        }
    }

    /// What is left of a strength, after each arm that `whole` had and this has lost.
    pub(crate) fn weaken(&self, strength: i64, whole: &Self, rules: &Rules) -> i64 {
        let arms = [BodyPart::RightArm, BodyPart::LeftArm].into_iter();
        let lost = arms.filter(|&arm| whole.has(arm) && !self.has(arm)).count() as i64;
        let share = (100 - lost * rules.get(Rule::ArmLoss)).max(0);
        (strength * share / 100).max(strength.clamp(0, 1))
    }
}
