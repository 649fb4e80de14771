//! The doubts that arise in turning prose into rules.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Concern {
    HiddenReference,
    /// Names the item, codeword or quantity.
    NeverGained(String),
    Untracked,
    NoWayOn,
    Promise,
    ForLater,
    Dice,
    DiceModifier,
    GuessedDeath,
    GuessedVictory,
    FightRules,
    FoeName,
    MissedFight,
    FightTable,
    NoAttack,
    LeavingAsFlight,
    ChoiceAfterFight,
}

impl Concern {
    /// It is told once for the whole book, however many sections raise it.
    pub(crate) fn is_told_once(&self) -> bool {
        matches!(self, Self::NeverGained(_) | Self::Untracked)
    }

    pub(crate) fn message(&self) -> String {
        match self {
            Self::NeverGained(name) => {
                return format!(
                    "The text asks for “{name}”, which no section was seen to give, so the choice is open to every player"
                );
            }
            Self::HiddenReference => "The reader must work out a section's number here. Which section is the answer?",
            Self::Untracked => "The text asks about something that is not on the player's sheet, so the player is trusted to choose truthfully",
            Self::NoWayOn => "Every choice here has a condition, so the last is open to every player, who could otherwise be stuck",
            Self::Promise => "This gain or loss does not seem to happen at once, so it was not made a rule",
            Self::ForLater => "This link seems meant for later in the story, but it is offered only here",
            Self::Dice => "What these dice decide was not clear, so they are not rolled, and any outcomes are plain choices",
            Self::DiceModifier => "The text changes this roll, but the dice are rolled unchanged",
            Self::GuessedDeath => "The story stops here without saying how it ends. It was taken as a death",
            Self::GuessedVictory => "No section says that the player wins. This ending was taken as the victory",
            Self::FightRules => "This fight has a rule of its own that was left out",
            Self::MissedFight => "This seems to be a fight, but no enemy's figures could be read, so its outcomes are plain choices",
            Self::FoeName => "This enemy's name, or how many there are, was not clear",
            Self::FightTable => "This fight's table of results could not be read in full, so parts of it are made up",
            Self::NoAttack => "The character has no statistic to set against this enemy's skill, so the fight uses an even table of results",
            Self::LeavingAsFlight => "This choice comes before the fight. It is offered as fleeing, at no cost and in any round",
            Self::ChoiceAfterFight => "This depends on how the fight goes, so it is a plain choice after the fight",
        }
        .into()
    }
}
