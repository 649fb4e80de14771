//! The tables of commands, behind the menus, the shortcuts, the palette and the list of keys.
//! The shell has one, and each kind of module brings its own.

use egui::os::OperatingSystem;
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
    pub(crate) const ALL: [Self; 9] = [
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

    pub(crate) fn title(self) -> &'static str {
        ["File", "Edit", "Scene", "Record", "Go", "Map", "View", "Play", "Help"][self as usize]
    }
}

pub(crate) const PLAIN: Modifiers = Modifiers::NONE;
pub(crate) const CTRL: Modifiers = Modifiers::COMMAND;
pub(crate) const SHIFT: Modifiers = Modifiers::SHIFT;
pub(crate) const ALT: Modifiers = Modifiers::ALT;
pub(crate) const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);
pub(crate) const ALT_SHIFT: Modifiers = ALT.plus(SHIFT);

/// What must be there for a command to make sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    Module,
    /// A card selected on the map, which may be a missing one.
    Card,
    /// A record in the form.
    Record,
    /// A game that rolls dice on the table, where a tester can force them.
    Dice,
}

#[derive(Debug, PartialEq, Eq)]
pub struct CommandSpec {
    pub menu: Menu,
    /// Its order in the menu, among the commands of all tables. Each ten is a group.
    pub place: u8,
    pub label: &'static str,
    pub needs: Needs,
    pub shortcuts: &'static [KeyboardShortcut],
}

/// A command of any table: the shell's or a kind's.
pub(crate) type AnyCommand = &'static CommandSpec;

impl CommandSpec {
    /// Whether its keys mean something else while the user is typing in a field.
    pub(crate) fn yields_to_typing(&self) -> bool {
        self.shortcuts.iter().any(|keys| match keys.logical_key {
            Key::A | Key::C | Key::V => keys.modifiers == CTRL,
            Key::Delete | Key::Equals | Key::Minus => keys.modifiers == PLAIN,
            _ => false,
        })
    }

    /// A Mac's text fields have a use for Option with nearly every key, so there it goes with Cmd.
    /// The key that a Mac calls Delete is Backspace.
    pub fn shortcuts_on(&self, system: OperatingSystem) -> Vec<KeyboardShortcut> {
        let on_mac = |&keys: &KeyboardShortcut| match keys.logical_key {
            Key::Delete => vec![KeyboardShortcut::new(keys.modifiers, Key::Backspace), keys],
            key if keys.modifiers.alt => vec![KeyboardShortcut::new(keys.modifiers | CTRL, key)],
            _ => vec![keys],
        };
        match system {
            OperatingSystem::Mac => self.shortcuts.iter().flat_map(on_mac).collect(),
            _ => self.shortcuts.to_vec(),
        }
    }

    /// Its first shortcut as this system writes it; empty when it has none.
    pub(crate) fn keys(&self, ctx: &egui::Context) -> String {
        self.shortcuts_on(ctx.os())
            .first()
            .map(|keys| ctx.format_shortcut(keys))
            .unwrap_or_default()
    }
}

/// The shell's commands and those of `tables`, in the order of the menus.
pub fn in_menu_order(tables: impl IntoIterator<Item = &'static [CommandSpec]>) -> Vec<AnyCommand> {
    let mut all: Vec<AnyCommand> = Vec::new();
    for command in tables.into_iter().chain([COMMANDS]).flatten() {
        if !all.contains(&command) {
            all.push(command);
        }
    }
    all.sort_by_key(|command| (command.menu as u8, command.place));
    all
}

/// Declares an enum of commands, and the table that describes them. Each row gives a command's
/// place in its menu, its name, what it [`Needs`], its label and its keys.
macro_rules! commands {
    ($(#[$doc:meta])* $vis:vis enum $name:ident in $table:ident {$($menu:ident {
        $($place:literal $command:ident $needs:ident $label:literal $([$held:ident $key:ident])*;)*
    })*}) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name { $($($command,)*)* }

        $vis const $table: &[$crate::gui::commands::CommandSpec] = {
            use $crate::gui::commands::{CommandSpec, Menu, Needs};
            &[$($(CommandSpec {
                menu: Menu::$menu,
                place: $place,
                label: $label,
                needs: Needs::$needs,
                shortcuts: &[$(egui::KeyboardShortcut::new($crate::gui::commands::$held, egui::Key::$key)),*],
            },)*)*]
        };

        impl $name {
            pub(crate) fn spec(self) -> $crate::gui::commands::AnyCommand {
                &$table[self as usize]
            }

            /// `None` for a command of another table.
            pub(crate) fn of(command: $crate::gui::commands::AnyCommand) -> Option<Self> {
                [$($(Self::$command,)*)*].into_iter().find(|own| own.spec() == command)
            }
        }

        impl From<$name> for $crate::gui::commands::AnyCommand {
            fn from(command: $name) -> Self {
                command.spec()
            }
        }
    };
}

commands! {
    /// The commands that every kind of module has.
    pub enum Command in COMMANDS {
        File {
            10 NewModule Nothing "New book or game…" [CTRL_SHIFT N];
            11 Open Nothing "Open…" [CTRL O];
            12 Import Nothing "Import a book or a Twine story…" [CTRL_SHIFT I];
            20 Save Module "Save" [CTRL S];
            21 SaveCopy Module "Save a copy elsewhere…" [CTRL_SHIFT S];
            22 Export Module "Export…" [CTRL E];
            23 Pack Module "Pack for playtesters…";
            24 Compare Module "Compare with the files on disk…";
            25 Autosave Nothing "Save automatically";
            30 Close Module "Close" [CTRL W];
            31 Quit Nothing "Quit" [CTRL Q];
        }
        Edit {
            10 Undo Module "Undo" [CTRL Z];
            11 Redo Module "Redo" [CTRL_SHIFT Z] [CTRL Y];
            30 Find Module "Find and replace" [CTRL F] [CTRL H];
            50 Spelling Nothing "Check spelling";
        }
        Go {
            10 Palette Module "Search or run a command…" [CTRL K] [CTRL_SHIFT P];
            12 FollowLink Card "Follow a link…" [CTRL J] [PLAIN F12];
            20 Back Module "Back" [ALT ArrowLeft];
            21 Forward Module "Forward" [ALT ArrowRight];
            40 NextProblem Module "Next problem" [PLAIN F8];
            41 PreviousProblem Module "Previous problem" [SHIFT F8];
            42 FixProblem Module "Fix or dismiss the problem…" [CTRL Period];
        }
        Map {
            10 ZoomIn Module "Zoom in" [PLAIN Equals] [PLAIN Plus];
            11 ZoomOut Module "Zoom out" [PLAIN Minus];
            12 ZoomToFit Module "Zoom to fit" [CTRL_SHIFT F];
            13 ZoomToSelection Card "Zoom to the selection" [CTRL_SHIFT E];
            20 Neighbourhood Module "Focus on the neighbours" [CTRL_SHIFT H];
            21 Minimap Module "Minimap";
            30 ArrangeAll Module "Lay out everything again";
            31 ArrangeSelection Card "Lay out the selection again" [ALT_SHIFT L];
        }
        View {
            10 ShowScenes Module "Scene list or contents" [CTRL Num1];
            11 ShowMap Module "Map" [CTRL Num2];
            12 ShowForm Module "Form" [CTRL Num3];
            13 ShowProblems Module "Problems" [CTRL Num4];
            16 ShowOdds Module "Odds and random players" [CTRL Num8];
            19 ResetPanes Module "Put the panes back";
            19 TextView Module "Show the files' text" [CTRL U];
            20 DarkTheme Nothing "Dark theme";
            21 LargerText Nothing "Larger text" [CTRL Equals] [CTRL Plus];
            22 SmallerText Nothing "Smaller text" [CTRL Minus];
            23 NormalText Nothing "Normal text" [CTRL Num0];
        }
        Play {
            10 Play Module "Play from the start" [PLAIN F5];
            11 PlayFromHere Card "Play from here" [SHIFT F5];
            13 ShowPlay Module "Back to the game" [CTRL Num5];
            14 Read Module "Reading mode" [PLAIN F11];
            20 StepBack Module "Step back" [PLAIN F6];
            21 StepForward Module "Step forward" [SHIFT F6];
            22 History Module "Show the game's history";
            23 ForceDice Dice "Force the next dice…";
            24 EditSheet Module "Edit the sheet…";
            30 SavePlaythrough Module "Save the playthrough…";
            31 Playthroughs Module "Load or re-run playthroughs…";
            40 LeaveNote Module "Leave a note…" [CTRL M];
            41 SendNotes Module "Send the notes back…";
            42 TakeInNotes Module "Take in playtesters' notes…";
        }
        Help {
            10 Manual Nothing "Manual" [SHIFT F1];
            11 Keys Nothing "Keys and gestures" [PLAIN F1];
        }
    }
}
