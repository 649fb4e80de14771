//! The commands that only a gamebook has.

commands! {
    /// One that needs a card works on the selected scene, which may be a missing one.
    pub(crate) enum BookCommand in BOOK_COMMANDS {
        File {
            22 AddCover Module "Choose a cover…";
        }
        Edit {
            20 Copy Card "Copy scenes" [CTRL C];
            21 Paste Module "Paste scenes" [CTRL V];
            22 Duplicate Card "Duplicate scenes" [CTRL D];
            23 Delete Card "Delete…" [PLAIN Delete];
            24 SelectAll Module "Select all scenes" [CTRL A];
            31 FindUses Module "Find all uses…" [SHIFT F12];
            40 RenameItem Module "Rename or merge an item or codeword…";
            41 Renumber Module "Renumber or shuffle…";
            51 Proofread Module "Check the whole book's spelling…" [SHIFT F7];
            60 Italic Module "Italics" [CTRL I];
            61 Bold Module "Bold" [CTRL B];
            62 SmallCapitals Module "Small capitals";
            63 Heading Module "Heading";
            64 Verse Module "Verse";
            65 Break Module "Break between passages";
            66 Convert Module "Use italics and bold in this book";
        }
        Scene {
            10 NewScene Module "New scene…" [CTRL N];
            11 NewLinkedScene Card "New scene linked from this one" [CTRL Enter];
            12 LinkTo Card "Link to a scene…" [CTRL L];
            13 TakeOffer Card "Add what the text calls for" [ALT Enter];
            14 InsertOnLink Card "Insert a scene on a link…";
            20 Rename Card "Rename…" [PLAIN F2];
            21 Split Card "Split…";
            22 Join Card "Join with the next scene…";
            30 Tag Card "Tags…" [CTRL T];
            31 AddPicture Card "Add a picture…";
            32 Unwritten Card "Not written yet";
            33 Reviewed Card "Reviewed";
            34 OpenChapter Card "A chapter opens here";
        }
        Go {
            11 GoTo Module "Go to a scene…" [CTRL G] [CTRL P];
            22 Start Module "First scene" [ALT Home];
            23 NextScene Module "Next scene" [CTRL PageDown];
            24 PreviousScene Module "Previous scene" [CTRL PageUp];
            25 NextUnwritten Module "Next unwritten scene" [PLAIN F7];
            30 Character Module "The character";
            31 Things Module "Items, weapons and armour";
            32 Rules Module "Rules and counters";
            33 Settings Module "The book's settings";
            34 CoverAndPages Module "Cover and pages";
            43 CheckClassic Module "Report all that is not classic";
            50 AcceptNote Module "Accept the import's note" [PLAIN F9];
            51 NextNote Module "Next note" [PLAIN F4];
            52 PreviousNote Module "Previous note" [SHIFT F4];
        }
        Map {
            22 ShadeChance Module "Colour by the chance to win";
            23 ShadePlayed Module "Colour by what has been played";
            40 ProposeChapters Module "Propose chapters…";
            41 FoldChapters Module "Fold or unfold all chapters";
        }
        View {
            11 ShowManuscript Module "Manuscript" [CTRL_SHIFT M];
            14 ShowReview Module "Review queue" [CTRL Num6];
            15 ShowProgress Module "Progress grid" [CTRL Num7];
            17 ShowLedger Module "Ledger of things and codewords" [CTRL Num9];
            18 FocusMode Card "Focus mode" [SHIFT F11];
        }
        Play {
            12 TakeMeHere Card "Take me here by a real route" [CTRL F5];
        }
    }
}
