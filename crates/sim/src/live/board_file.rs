//! What the install form asks about board files.

use serde::Serialize;
use serde_json::json;
use tiltoy_board::{
    Board, Error,
    partitions::{APP, FLASH_BYTES, WIRING},
};

use super::message::{Outcome, Reply};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Plan(Plan),
    Mistake { line: usize, problem: String },
}

/// What an install needs to know of a board that passes its checks.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Plan {
    name: String,
    toy: String,
    chip: String,
    warnings: Vec<String>,
    caution: Option<String>,
    wiring_at: u32,
    app_at: u32,
    app_end: u32,
    flash_bytes: u32,
}

/// The values in a file, to fill the form with.
pub fn values(name: &str, file: &[u8]) -> Outcome {
    let text = String::from_utf8_lossy(file);
    let values = tiltoy_board::values(&text, name).map_err(|error| error.to_string())?;
    Reply::Values(json!(values)).alone()
}

/// A file's wiring block and the addresses that an install needs, or else its first mistake.
pub fn check(file: &[u8]) -> Outcome {
    let board = match Board::parse(&String::from_utf8_lossy(file)) {
        Ok(board) => board,
        Err(Error::Invalid { line, problem, .. }) => {
            return Reply::Wiring(Verdict::Mistake { line, problem }).alone();
        }
        Err(error) => return Err(error.to_string()),
    };
    let Board { wiring, warnings, caution, .. } = board;
    let plan = Plan {
        name: wiring.name.to_string(),
        toy: wiring.toy().to_string(),
        chip: wiring.chip.to_string(),
        warnings,
        caution,
        wiring_at: WIRING.offset,
        app_at: APP.offset,
        app_end: APP.range().end,
        flash_bytes: FLASH_BYTES,
    };
    Ok((Reply::Wiring(Verdict::Plan(plan)), wiring.to_block().into()))
}
