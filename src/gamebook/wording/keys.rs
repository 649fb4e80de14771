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
    Links "links" WeakLinks "weak_links" BareLinks "bare_links" Sections "sections" Units "units"
    Hidden "hidden" Returns "returns" Bookmarks "bookmarks" Later "later"

    Common "common" Numbers "numbers" Plurals "plurals" And "and" Or "or" Joiners "joiners" Articles "articles"
    Of "of" Prepositions "prepositions" ThingEnds "thing_ends" NonThings "non_things" Adjectives "adjectives"

    Life "life" Attack "attack" Luck "luck" Flight "flight" Statistics "statistics"
    Gold "gold" Provisions "provisions" Counters "counters" Equipment "equipment"
    Belongings "belongings"

    Gains "gains" Losses "losses" FurtherChanges "further_changes" Restores "restores"
    Initial "initial" Hypotheticals "hypotheticals"

    Finds "finds" Takes "takes" Keeps "keeps" Drops "drops" DropsAll "drops_all"
    Codewords "codewords" Marks "marks" Unmarks "unmarks" Ticks "ticks" Ticked "ticked"

    Ifs "ifs" IfSo "if_so" Otherwise "otherwise" Rejoins "rejoins" ReadOn "read_on"
    Asides "asides" Wishes "wishes" Facts "facts" Holds "holds" Lacks "lacks"
    AtMost "at_most" AtLeast "at_least" Below "below" Above "above" Zero "zero"

    Dice "dice" Rolls "rolls" Tests "tests" Successes "successes" Failures "failures"
    Rows "rows" Through "through" Between "between" Even "even" Odd "odd"
    Additions "additions" Subtractions "subtractions"

    Figures "figures" Damage "damage" Victories "victories" Defeats "defeats"
    Escapes "escapes" Rounds "rounds" Together "together" FirstHit "first_hit"
    FirstWound "first_wound" FoeWeakened "foe_weakened" RoundTalk "round_talk"
    Bonuses "bonuses" Penalties "penalties" ForThisFight "for_this_fight"
    PlayerWounds "player_wounds" FoeWounds "foe_wounds"

    Wins "wins" Deaths "deaths" Dooms "dooms"

    Openers "openers" Trailers "trailers"
    SayContinue "say_continue" SayYes "say_yes" SayFight "say_fight" SayEat "say_eat"
    SayEnemy "say_enemy" SayAppendix "say_appendix" SayAnswer "say_answer"
}

impl Key {
    /// The list holds one label, which is shown as it is written.
    pub(super) fn is_label(name: &str) -> bool {
        name.starts_with("say_")
    }
}
