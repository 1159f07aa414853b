//! The queue of sample bytes inside a sensor.

#[derive(Default)]
pub struct Fifo(Vec<u8>);

impl Fifo {
    pub fn level(&self) -> usize {
        self.0.len()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn push(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// Drops the oldest bytes, `unit` at a time, down to `capacity`. True if any were lost.
    #[inline]
    pub fn trim(&mut self, capacity: usize, unit: usize) -> bool {
        let excess = self.level().saturating_sub(capacity);
        if excess > 0 {
            self.0.drain(..excess.next_multiple_of(unit).min(self.level()));
        }
        excess > 0
    }

    /// Fills `bytes` from the front, and returns the part for which there was nothing.
    pub fn pop<'a>(&mut self, bytes: &'a mut [u8]) -> &'a mut [u8] {
        let (filled, rest) = bytes.split_at_mut(bytes.len().min(self.level()));
        filled.copy_from_slice(self.0.drain(..filled.len()).as_slice());
        rest
    }
}
