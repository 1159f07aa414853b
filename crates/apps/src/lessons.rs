//! What the player has done in one app since the toy was switched on, and so need not be told.

/// One thing to learn. An app numbers its own from 1 to 7.
#[derive(Clone, Copy)]
pub struct Lesson(pub u8);

impl Lesson {
    /// Tilting or shaking the toy. The shell notices this one.
    pub const MOVE: Self = Self(0);
}

/// The lessons that are done.
#[derive(Clone, Copy, Default)]
pub struct Lessons(u8);

impl Lessons {
    /// Notes that the player has done it.
    pub fn finish(&mut self, lesson: Lesson) {
        self.0 |= 1 << lesson.0;
    }

    /// Whether the player has yet to do it.
    pub fn is_due(self, lesson: Lesson) -> bool {
        self.0 >> lesson.0 & 1 == 0
    }
}
