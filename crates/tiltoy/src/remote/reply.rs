//! Tells a tiltoy's replies from its log, and from whatever another device prints.

use serde_json::Value;
use tiltoy_apps::Toys;
use tiltoy_runtime::console::Command;

/// Whether a line is one that a toy would answer this command with.
pub fn answers(command: &str, line: &str) -> bool {
    match Command::parse(command, Toys::Companion) {
        _ if line.starts_with("error: ") => true,
        Ok(Command::Status) => toy_in_status(line).is_some(),
        Ok(Command::Settings) => json(line)["brightness"].is_number(),
        _ => line == "ok" || line.starts_with("ok "),
    }
}

/// `companion` or `matrix`, if the line is a tiltoy's reply to `status`.
pub fn toy_in_status(line: &str) -> Option<&'static str> {
    let status = json(line);
    let toy = ["companion", "matrix"].into_iter().find(|&toy| status["toy"] == toy);
    toy.filter(|_| status["state"].is_string())
}

fn json(line: &str) -> Value {
    serde_json::from_str(line).unwrap_or_default()
}
