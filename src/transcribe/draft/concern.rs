//! The doubts that arise in turning prose into rules.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Concern {
    HiddenReference,
    /// Names the item, codeword or quantity.
    NeverGained(String),
    /// Names the item.
    GuessedGift(String),
    /// Gives the condition in words.
    GuessedVisit(String),
    Untracked,
    NoWayOn,
    ForLater,
    GuessedDeath,
    GuessedVictory,
    FoeName,
    OtherFigures,
    MissedFight,
    FightTable,
    NoAttack,
    LeavingAsFlight,
    ChoiceAfterFight,
}

impl Concern {
    /// It doubts what was made of a statement, and says nothing of the rest of its words.
    pub(crate) fn is_only_a_guess(&self) -> bool {
        matches!(
            self,
            Self::GuessedDeath | Self::GuessedVictory | Self::GuessedGift(_) | Self::FoeName
        )
    }

    pub(crate) fn message(&self) -> String {
        match self {
            Self::NeverGained(name) => {
                return format!(
                    "The text asks for “{name}”, which no section was seen to give, so the choice is open to every player"
                );
            }
            Self::GuessedGift(name) => {
                return format!("The book asks for “{name}” and gives it nowhere else, so it is on offer here");
            }
            Self::GuessedVisit(condition) => {
                return format!("The text asks about a past deed. It was taken to mean that the player {condition}");
            }
            Self::HiddenReference => "The reader must work out a section's number here. Which section is the answer?",
            Self::Untracked => "The text asks about something that is not on the player's sheet, so the player is trusted to choose truthfully",
            Self::NoWayOn => "Every choice here has a condition, so the last is open to every player, who could otherwise be stuck",
            Self::ForLater => "This link seems meant for later in the story, but it is offered only here",
            Self::GuessedDeath => "The story stops here without saying how it ends. It was taken as a death",
            Self::GuessedVictory => "No section says that the player wins. This ending was taken as the victory",
            Self::MissedFight => "This seems to be a fight, but no enemy's figures could be read, so its outcomes are plain choices",
            Self::FoeName => "This enemy's name, or how many there are, was not clear",
            Self::OtherFigures => "This enemy has figures that the character's sheet has no match for, so the fight leaves them out",
            Self::FightTable => "This fight's table of results could not be read in full, so parts of it are made up",
            Self::NoAttack => "The character has no statistic to set against this enemy's skill, so the fight uses an even table of results",
            Self::LeavingAsFlight => "This choice comes before the fight. It is offered as fleeing, at no cost and in any round",
            Self::ChoiceAfterFight => "This depends on how the fight goes, so it is a plain choice after the fight",
        }
        .into()
    }
}
