//! Where the toy says things unasked.

use core::fmt::Display;

/// The toy's log.
pub trait Log {
    /// Writes one line, or drops it if the reader has stalled.
    fn log(&mut self, line: impl Display);
}
