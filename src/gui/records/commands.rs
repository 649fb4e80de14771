//! The commands of every module that is made of tables.

commands! {
    /// They work on the table in view.
    pub(crate) enum RecordCommand in RECORD_COMMANDS {
        Record {
            10 AddRecord Module "Add a record" [CTRL N];
            11 DuplicateRecord Record "Duplicate the record" [CTRL D];
            12 DeleteRecord Record "Delete the record";
            20 RecordUp Record "Move the record up" [ALT ArrowUp];
            21 RecordDown Record "Move the record down" [ALT ArrowDown];
            30 NextRecord Record "Next record" [CTRL PageDown];
            31 PreviousRecord Record "Previous record" [CTRL PageUp];
        }
        View {
            17 ShowTable Module "Table" [CTRL Num6];
        }
    }
}
