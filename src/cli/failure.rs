//! Why a command could not run.

use std::io;

use crate::workspace::OpenError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("The results could not be written: {0}.")]
    Write(io::Error),
    #[error("What you typed could not be read: {0}.")]
    Read(io::Error),
    #[error("{0}")]
    Refused(String),
}
