//! The count of broken rules.

use std::{cell::RefCell, fmt, rc::Rc};

use crate::{Nanos, SECOND};

/// How often the processor broke a chip's rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProtocolErrors {
    /// All of them.
    pub count: u64,
    /// What the first few were, each with its time and part.
    pub first: Vec<String>,
}

/// One part's pen in the shared record.
#[derive(Clone, Default)]
pub struct Referee {
    part: &'static str,
    record: Rc<RefCell<ProtocolErrors>>,
    /// Set while a fault has changed the chip behind the processor's back. A rule that it could
    /// not know of still takes effect, but is not held against it.
    pub lenient: bool,
}

impl Referee {
    const TEXTS_KEPT: usize = 8;

    pub fn for_part(&self, part: &'static str) -> Self {
        Self { part, record: self.record.clone(), lenient: false }
    }

    #[cold]
    pub fn object(&self, now: Nanos, what: impl fmt::Display) {
        if self.lenient {
            return;
        }
        let mut record = self.record.borrow_mut();
        record.count += 1;
        if record.first.len() < Self::TEXTS_KEPT {
            let seconds = now as f64 / SECOND as f64;
            record.first.push(format!("{seconds:.6} s: {}: {what}", self.part));
        }
    }

    pub fn record(&self) -> ProtocolErrors {
        self.record.borrow().clone()
    }
}
