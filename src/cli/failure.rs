//! Why a command could not run.

use std::io;
use std::process::ExitCode;

use super::output;
use crate::workspace::OpenError;

const COULD_NOT_RUN: u8 = 2;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("The results could not be written: {0}.")]
    Write(io::Error),
    #[error("What you typed could not be read: {0}.")]
    Read(io::Error),
    #[error("{0}")]
    Refused(String),
}

impl Failure {
    pub fn report(self) -> ExitCode {
        output::complain(&self.to_string());
        ExitCode::from(COULD_NOT_RUN)
    }
}
