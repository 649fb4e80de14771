//! A change to much of a module, carried out on a copy so that the window need not wait for it.

use super::Workspace;
use crate::files::EditError;
use crate::text::Transaction;

pub struct Prepared {
    transaction: Transaction,
    /// The module afterwards, and the files that had to become UTF-8.
    outcome: Result<(Workspace, Vec<String>), EditError>,
}

impl Workspace {
    pub(crate) fn prepare(&self, transaction: Transaction) -> Prepared {
        let mut copy = self.snapshot();
        let outcome = copy.apply(transaction.clone()).map(|recoded| (copy, recoded));
        Prepared { transaction, outcome }
    }

    /// Does as [`Self::apply`] would. What is no longer needed is left in `prepared`, to be freed elsewhere.
    pub(crate) fn adopt(&mut self, prepared: &mut Prepared) -> Result<Vec<String>, EditError> {
        let (copy, recoded) = prepared.outcome.as_mut().map_err(|error| error.clone())?;
        if !self.files.catch_up_with(&mut copy.files, prepared.transaction.revision) {
            return self.apply(prepared.transaction.clone());
        }
        std::mem::swap(&mut self.model, &mut copy.model);
        std::mem::swap(&mut self.placements, &mut copy.placements);
        std::mem::swap(&mut self.playtests, &mut copy.playtests);
        self.rules_version = copy.rules_version;
        self.outdate_problems();
        Ok(recoded.clone())
    }
}
