//! The one table of commands, behind the menus, the shortcuts, the palette and the list of keys.

use egui::{Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    Scene,
    Record,
    Go,
    Map,
    View,
    Play,
    Help,
}

impl Menu {
    pub const ALL: [Self; 9] = [
        Self::File,
        Self::Edit,
        Self::Scene,
        Self::Record,
        Self::Go,
        Self::Map,
        Self::View,
        Self::Play,
        Self::Help,
    ];

    pub fn title(self) -> &'static str {
        ["File", "Edit", "Scene", "Record", "Go", "Map", "View", "Play", "Help"][self as usize]
    }
}

/// What must be there for a command to make sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    Module,
    /// A card selected on the map of any module.
    Card,
    Book,
    /// A gamebook's selected scene, which may be a missing one.
    Scene,
    /// A module that is made of tables.
    Table,
    Record,
    Quest,
}

pub struct CommandSpec {
    pub command: Command,
    pub menu: Menu,
    /// Starts a group in its menu.
    pub separated: bool,
    pub label: &'static str,
    pub needs: Needs,
    pub keys: &'static [KeyboardShortcut],
}

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);
const ALT_SHIFT: Modifiers = ALT.plus(SHIFT);

macro_rules! commands {
    ($($menu:ident { $($($rule:literal)? $command:ident $needs:ident $label:literal $([$modifiers:ident $key:ident])*;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Command { $($($command,)*)* }

        /// In the order of [`Command`]'s variants.
        pub const COMMANDS: &[CommandSpec] = &[$($(CommandSpec {
            command: Command::$command,
            menu: Menu::$menu,
            separated: !concat!($($rule)?).is_empty(),
            label: $label,
            needs: Needs::$needs,
            keys: &[$(KeyboardShortcut::new($modifiers, Key::$key)),*],
        },)*)*];
    };
}

commands! {
    File {
        NewModule Nothing "New book or game…" [CTRL_SHIFT N];
        Open Nothing "Open…" [CTRL O];
        Import Nothing "Import a book or a Twine story…" [CTRL I];
        '-' Save Module "Save" [CTRL S];
        SaveCopy Module "Save a copy elsewhere…" [CTRL_SHIFT S];
        Export Module "Export…" [CTRL E];
        Pack Module "Pack for playtesters…";
        Compare Module "Compare with the files on disk…";
        Autosave Nothing "Save automatically";
        '-' Close Module "Close" [CTRL W];
        Quit Nothing "Quit" [CTRL Q];
    }
    Edit {
        Undo Module "Undo" [CTRL Z];
        Redo Module "Redo" [CTRL_SHIFT Z] [CTRL Y];
        '-' Copy Scene "Copy scenes" [CTRL C];
        Paste Book "Paste scenes" [CTRL V];
        Duplicate Scene "Duplicate scenes" [CTRL D];
        Delete Scene "Delete…" [PLAIN Delete];
        SelectAll Book "Select all scenes" [CTRL A];
        '-' Find Module "Find and replace" [CTRL F] [CTRL H];
        FindUses Book "Find all uses…" [SHIFT F12];
        '-' RenameItem Book "Rename or merge an item or codeword…";
        Renumber Book "Renumber or shuffle…";
        '-' Spelling Nothing "Check spelling";
    }
    Scene {
        NewScene Book "New scene…" [CTRL N];
        NewLinkedScene Scene "New scene linked from this one" [CTRL Enter];
        LinkTo Scene "Link to a scene…" [CTRL L];
        TakeOffer Scene "Add what the text calls for" [ALT Enter];
        InsertOnLink Scene "Insert a scene on a link…";
        '-' Rename Scene "Rename…" [PLAIN F2];
        Split Scene "Split…";
        Join Scene "Join with the next scene…";
        '-' Tag Scene "Tags…" [CTRL T];
        AddPicture Scene "Add a picture…";
        Unwritten Scene "Not written yet";
        Reviewed Scene "Reviewed";
    }
    Record {
        AddRecord Table "Add a record" [CTRL N];
        DuplicateRecord Record "Duplicate the record" [CTRL D];
        DeleteRecord Record "Delete the record";
        '-' RecordUp Record "Move the record up" [ALT ArrowUp];
        RecordDown Record "Move the record down" [ALT ArrowDown];
        '-' NextRecord Record "Next record" [CTRL PageDown];
        PreviousRecord Record "Previous record" [CTRL PageUp];
    }
    Go {
        Palette Module "Search or run a command…" [CTRL K] [CTRL_SHIFT P];
        GoTo Book "Go to a scene…" [CTRL G] [CTRL P];
        FollowLink Card "Follow a link…" [CTRL J] [PLAIN F12];
        '-' Back Module "Back" [ALT ArrowLeft];
        Forward Module "Forward" [ALT ArrowRight];
        Start Book "First scene" [ALT Home];
        NextScene Book "Next scene" [CTRL PageDown];
        PreviousScene Book "Previous scene" [CTRL PageUp];
        NextUnwritten Book "Next unwritten scene" [PLAIN F7];
        '-' Character Book "The character";
        Things Book "Items, weapons and armour";
        Rules Book "Rules and counters";
        Settings Book "The book's settings";
        '-' NextProblem Module "Next problem" [PLAIN F8];
        PreviousProblem Module "Previous problem" [SHIFT F8];
        FixProblem Module "Fix or dismiss the problem…" [CTRL Period];
        CheckClassic Book "Report all that is not classic";
        '-' AcceptNote Book "Accept the import's note" [PLAIN F9];
        NextNote Book "Next note" [PLAIN F4];
        PreviousNote Book "Previous note" [SHIFT F4];
    }
    Map {
        ZoomIn Module "Zoom in" [PLAIN Equals] [PLAIN Plus];
        ZoomOut Module "Zoom out" [PLAIN Minus];
        ZoomToFit Module "Zoom to fit" [CTRL_SHIFT F];
        ZoomToSelection Card "Zoom to the selection" [CTRL_SHIFT E];
        '-' Neighbourhood Module "Focus on the neighbours" [CTRL_SHIFT H];
        Minimap Module "Minimap";
        ShadeChance Book "Colour by the chance to win";
        ShadePlayed Book "Colour by what has been played";
        '-' ArrangeAll Module "Lay out everything again";
        ArrangeSelection Card "Lay out the selection again" [ALT_SHIFT L];
    }
    View {
        ShowScenes Module "Scene list or contents" [CTRL Num1];
        ShowMap Module "Map" [CTRL Num2];
        ShowForm Module "Form" [CTRL Num3];
        ShowProblems Module "Problems" [CTRL Num4];
        ShowReview Book "Review queue" [CTRL Num6];
        ShowProgress Book "Progress grid" [CTRL Num7];
        ShowOdds Module "Odds and random players" [CTRL Num8];
        ShowTable Table "Table" [CTRL Num6];
        ShowGrid Quest "Grid" [CTRL Num9];
        ResetPanes Module "Put the panes back";
        TextView Module "Show the files' text" [CTRL U];
        '-' DarkTheme Nothing "Dark theme";
        LargerText Nothing "Larger text" [CTRL Equals] [CTRL Plus];
        SmallerText Nothing "Smaller text" [CTRL Minus];
        NormalText Nothing "Normal text" [CTRL Num0];
    }
    Play {
        Play Module "Play from the start" [PLAIN F5];
        PlayFromHere Card "Play from here" [SHIFT F5];
        TakeMeHere Scene "Take me here by a real route" [CTRL F5];
        ShowPlay Module "Back to the game" [CTRL Num5];
        Read Module "Reading mode" [PLAIN F11];
        '-' StepBack Module "Step back" [PLAIN F6];
        StepForward Module "Step forward" [SHIFT F6];
        History Module "Show the game's history";
        ForceDice Book "Force the next dice…";
        EditSheet Module "Edit the sheet…";
        '-' SavePlaythrough Module "Save the playthrough…";
        Playthroughs Module "Load or re-run playthroughs…";
        '-' LeaveNote Module "Leave a note…" [CTRL M];
        SendNotes Module "Send the notes back…";
        TakeInNotes Module "Take in playtesters' notes…";
    }
    Help {
        Keys Nothing "Keys and gestures" [PLAIN F1];
    }
}

impl Command {
    pub fn entry(self) -> &'static CommandSpec {
        &COMMANDS[self as usize]
    }

    /// Whether its keys mean something else while the user is typing in a field.
    pub fn yields_to_typing(self) -> bool {
        use Command::{Copy, Delete, Paste, SelectAll, ZoomIn, ZoomOut};
        matches!(self, Copy | Paste | Delete | SelectAll | ZoomIn | ZoomOut)
    }

    /// Its first shortcut as this system writes it; empty when it has none.
    pub fn keys(self, ctx: &egui::Context) -> String {
        self.entry().keys.first().map(|keys| ctx.format_shortcut(keys)).unwrap_or_default()
    }
}
