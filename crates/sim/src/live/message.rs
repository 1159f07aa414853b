//! The page's requests, and the form of the replies.

use serde::Deserialize;
use serde_json::Value;
use tiltoy_chips::Fault;

use super::editor::Draft;
use crate::RemoteAction;

/// The longest line of JSON. A frame's inputs take some hundred bytes.
const MAX_HEAD_BYTES: usize = 16 << 10;
/// The largest recording: over an hour at 200 Hz.
pub const MAX_BODY_BYTES: usize = 64 << 20;
/// The longest message.
pub const MAX_MESSAGE_BYTES: usize = MAX_HEAD_BYTES + 1 + MAX_BODY_BYTES;

/// A reply, or the reason for a refusal.
pub type Outcome = Result<Reply, String>;

pub struct Reply {
    pub head: Value,
    pub body: Vec<u8>,
}

impl Reply {
    /// A reply with no bytes after its JSON.
    pub fn json(head: Value) -> Self {
        Self { head, body: Vec::new() }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Request {
    /// The boards to choose from.
    Boards,
    /// Every key that a board file can have.
    Schema,
    /// The values in the board file in the body.
    Values { name: String },
    /// Checks the board file in the body, and gives its wiring block.
    Wiring,
    /// The parameters of an expression, and their values in each built-in one.
    OpenEditor,
    /// Lets time pass for the editor's face, on the toy's glass, and gives what then shows.
    Preview { values: Vec<i16>, millis: u16 },
    /// The draft in the expression file in the body.
    ReadExpression { name: String },
    /// A draft as a file and as a command.
    ExportExpression(Draft),
    /// Switches a new toy on. The body is the saved partition that the browser holds, if any.
    /// A session with files adds that to the board's file, and starts from the result.
    Start {
        board: String,
        seed: u32,
        /// Starts with no saved data instead.
        #[serde(default)]
        blank: bool,
    },
    /// Does these things, lets time pass, and gives what then shows.
    Advance { inputs: Vec<Input>, millis: u32 },
    /// Follows the recording in the body, and gives the file name that a scenario will need for it.
    Replay { name: String, options: toml::Table },
    /// Adds what the toy has changed to the saved partition in the body, which another tab may
    /// have written. The reply has no body if there is nothing for the browser to store.
    Merge,
    /// The last merge has been stored, so its changes are not to be added again.
    Stored,
    /// All that was done as a scenario. The body is the flash that it needs, unless that was blank.
    Scenario,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Input {
    Turn {
        up: [f32; 3],
        seconds: f64,
    },
    Shake {
        g: f32,
        seconds: f64,
    },
    Spin {
        degrees_a_second: f32,
        seconds: f64,
    },
    /// Presses or moves to a pixel, or lifts.
    Finger(Option<[f32; 2]>),
    /// Presses or releases the button.
    Button(bool),
    /// Presses or releases the power key.
    PowerKey(bool),
    Battery(f32),
    Console(String),
    Remote(RemoteAction),
    Power(bool),
    Fault(Fault),
    Mend(Fault),
    /// A phone's own motion, or its end.
    Sensed(Option<Sensed>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sensed {
    pub accel_g: [f32; 3],
    pub gyro_rad_s: [f32; 3],
}

/// Text as one command. The toy would take a line break for the start of another, and a backspace
/// as an edit of the first word, so each control character becomes a space.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The request in a message, and its body.
pub fn read(message: &[u8]) -> Result<(Request, &[u8]), String> {
    let head_end = message.iter().take(MAX_HEAD_BYTES + 1).position(|&byte| byte == b'\n');
    let head_end = head_end.ok_or_else(|| {
        format!("a message starts with a line of at most {} KiB", MAX_HEAD_BYTES >> 10)
    })?;
    let head = &message[..head_end];
    let body = &message[head_end + 1..];
    if body.len() > MAX_BODY_BYTES {
        return Err(format!("the file is over the page's limit of {} MiB", MAX_BODY_BYTES >> 20));
    }
    let request = serde_json::from_slice(head).map_err(|error| format!("bad message: {error}"))?;
    Ok((request, body))
}

pub fn write(outcome: Outcome) -> Vec<u8> {
    let Reply { head, body } =
        outcome.unwrap_or_else(|error| Reply::json(serde_json::json!({ "error": error })));
    [head.to_string().as_bytes(), b"\n", &body].concat()
}
