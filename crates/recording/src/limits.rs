//! The sizes past which a recording is refused. Ten hours at 200 Hz fits within all of them.

/// A file, or all the tables of a zip once unpacked.
pub const BYTES: u64 = 1 << 30;
/// A spreadsheet, packed or unpacked. Its cells take far more memory than text.
pub const WORKBOOK_BYTES: u64 = 128 << 20;
/// Files in a zip.
pub const ZIP_MEMBERS: usize = 20_000;
/// Lines in one table.
pub const LINES: usize = 20_000_000;
/// One line.
pub const LINE_BYTES: usize = 16 << 10;
/// Titles, comments and boot messages above a table.
pub const PREAMBLE_LINES: usize = 1_000;
/// Sets of x, y and z columns that are read from one table.
pub const TRACKS: usize = 8;
/// From the first row to the last.
pub const HOURS: f64 = 48.0;
/// An acceleration. Impact loggers reach 400 g.
pub const ACCEL_G: f32 = 1_000.0;
/// An angular rate. The fastest gyros reach 20,000 °/s.
pub const GYRO_RAD_S: f32 = 1_000.0;
