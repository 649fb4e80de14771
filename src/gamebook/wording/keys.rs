//! The lists that a wording file may hold. `docs/import.md` says what each one means.

macro_rules! keys {
    ($($key:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key { $($key),* }

        impl Key {
            pub const NAMES: &[&str] = &[$($name),*];
        }
    };
}

keys! {
    Links "links" ClosingLinks "closing_links" WeakLinks "weak_links" BareLinks "bare_links" Sections "sections" Units "units"
    Hidden "hidden" Returns "returns" Bookmarks "bookmarks" Later "later"

    Offsets "offsets"
    Common "common" Numbers "numbers" Tens "tens" Plurals "plurals" And "and" Or "or" Joiners "joiners"
    Articles "articles" Indefinites "indefinites" Your "your" Several "several"
    Of "of" Prepositions "prepositions" ThingEnds "thing_ends" NonThings "non_things" Adjectives "adjectives"
    Life "life" Attack "attack" Luck "luck" Flight "flight" Statistics "statistics"
    Gold "gold" Money "money" Provisions "provisions" Counters "counters" Equipment "equipment"
    Belongings "belongings" Picks "picks" Skills "skills" Spells "spells" SkillWords "skill_words" Learns "learns"
    SkillCounts "skill_counts" MostWeapons "most_weapons" MostCarried "most_carried" MostGold "most_gold"
    Gains "gains" Losses "losses" FurtherChanges "further_changes" Restores "restores"
    Sums "sums" Gaining "gaining" Losing "losing" Finding "finding" Paying "paying"
    NoChanges "no_changes" Empties "empties"
    Initial "initial" AlsoInitial "also_initial" Hypotheticals "hypotheticals" Negations "negations"
    Prices "prices" Pays "pays" Buys "buys" Sells "sells" Affords "affords" Refusals "refusals"
    Meals "meals" Fed "fed" Barren "barren"
    Finds "finds" Takes "takes" Keeps "keeps" Optional "optional" Drops "drops" DropsAll "drops_all"
    Idioms "idioms" Remedies "remedies" Consuming "consuming" Containers "containers" Weapons "weapons" Arms "arms" Pack "pack" Special "special" Uses "uses"
    Codewords "codewords" Marks "marks" Unmarks "unmarks" Ticks "ticks" Ticked "ticked"
    Records "records" Instructions "instructions" Mishaps "mishaps"
    WhenUsed "when_used" WhileHeld "while_held" Doses "doses" Lasting "lasting" EveryScene "every_scene"
    OutOfFights "out_of_fights" TestBonuses "test_bonuses" TestPenalties "test_penalties"
    Ifs "ifs" IfSo "if_so" Otherwise "otherwise" Rejoins "rejoins" ReadOn "read_on"
    Asides "asides" Wishes "wishes" Facts "facts" Holds "holds" Lacks "lacks" Denials "denials"
    Buts "buts" Consequences "consequences" Instead "instead" AtOnce "at_once" Usable "usable" ToolLists "tool_lists"
    AtMost "at_most" AtLeast "at_least" Below "below" Above "above" Zero "zero"
    Dice "dice" DigitDice "digit_dice" ZeroIsTen "zero_is_ten" Rolls "rolls" Tests "tests"
    Successes "successes" Failures "failures"
    Rows "rows" Through "through" Between "between" Even "even" Odd "odd"
    Additions "additions" Subtractions "subtractions" RollRaises "roll_raises" RollLowers "roll_lowers"
    RollAdds "roll_adds"
    Figures "figures" Damage "damage" Victories "victories" Defeats "defeats" FightTalk "fight_talk"
    Escapes "escapes" NoEscape "no_escape" Rounds "rounds" Together "together" FirstHit "first_hit"
    FirstWound "first_wound" FoeWeakened "foe_weakened" PlayerWeakened "player_weakened"
    RoundTalk "round_talk" FirstRounds "first_rounds" LaterRounds "later_rounds" Swiftly "swiftly"
    Unwounded "unwounded" Wounded "wounded" WoundedTimes "wounded_times"
    EveryRound "every_round" EveryWound "every_wound" EveryHit "every_hit"
    Bonuses "bonuses" Penalties "penalties" ForThisFight "for_this_fight" Unarmed "unarmed"
    Immune "immune" Doubles "doubles" OwnLosses "own_losses" Unhurt "unhurt" Blows "blows" HarderBlows "harder_blows"
    SofterBlows "softer_blows" OwnBlows "own_blows" HarderOwnBlows "harder_own_blows"
    SofterOwnBlows "softer_own_blows" LaterFoes "later_foes" WoundedFoe "wounded_foe"
    PlayerWounds "player_wounds" FoeWounds "foe_wounds"
    Wins "wins" Deaths "deaths" Dooms "dooms"
    Openers "openers" Trailers "trailers"
    SayContinue "say_continue" SayYes "say_yes" SayFight "say_fight" SayEat "say_eat"
    SayEnemy "say_enemy" SayAppendix "say_appendix" SayAnswer "say_answer" SayTake "say_take"
    SayUse "say_use" SayFlee "say_flee" SayMeal "say_meal" SayWeapons "say_weapons" SayPack "say_pack"
    SaySpecial "say_special" SaySkills "say_skills" SayThings "say_things" SayPicks "say_picks"
    SayEffect "say_effect" SaySecret "say_secret"
}

impl Key {
    /// The list holds one label, which is shown as it is written.
    pub(super) fn is_label(name: &str) -> bool {
        name.starts_with("say_")
    }
}
