//! The one parser of commands.

use core::{fmt, ops::RangeInclusive, str::FromStr};

use glam::Vec2;
use tiltoy_apps::{
    Mode, Setting, UnknownName,
    eyes::FaceRequest,
    shell::{Refusal, Request},
};
use tiltoy_face::custom::{DamagedCode, NameError};
use tiltoy_paint::Colour;

use super::{FacesCommand, MAX_LINE_BYTES};
use crate::storage::ExpressionError;

/// How long `touch` presses and how hard `shake` shakes, unless told. Both are by taste.
const TAP_MS: u16 = 80;
const SHAKE_G: f32 = 3.0;

/// What a line asks of a toy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command<'a> {
    /// List the commands.
    Help,
    /// One line of JSON on how the toy is.
    Status,
    /// One line of JSON with the settings.
    Settings,
    /// List the expressions, or change those that are stored.
    Faces(FacesCommand<'a>),
    /// Start or stop the stream of motion samples.
    Stream(bool),
    /// Start or stop the lines that tell what the user does.
    Events(bool),
    /// Erase all saved data.
    Erase,
    /// Something for the shell to do.
    Request(Request<'a>),
}

/// Why a line was refused. It never quotes the line, which may hold anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Past [`MAX_LINE_BYTES`].
    #[error("line is longer than {MAX_LINE_BYTES} bytes")]
    TooLong,
    /// Not UTF-8.
    #[error("line is not text")]
    NotText,
    /// The first word is no command.
    #[error("unknown command; try help")]
    Unknown,
    /// The words after it are wrong.
    #[error("usage: {0}")]
    Usage(&'static Usage),
    /// A name is wrong.
    #[error(transparent)]
    Name(#[from] UnknownName),
    /// A name cannot be that of a stored expression.
    #[error(transparent)]
    ExpressionName(#[from] NameError),
    /// An expression did not arrive whole.
    #[error(transparent)]
    ExpressionCode(#[from] DamagedCode),
    /// The stored expressions could not be read or changed.
    #[error(transparent)]
    Expressions(#[from] ExpressionError),
    /// The flash refused.
    #[error("the flash could not be erased")]
    NotErased,
    /// The command is fine, but this toy cannot do it now.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The answer does not fit a line.
    #[error("the reply is too long")]
    ReplyTooLong,
}

/// How a command is written.
#[derive(Debug, PartialEq, Eq)]
pub struct Usage {
    /// Its first word.
    pub name: &'static str,
    arguments: &'static str,
    /// What `help` has no room for, and an error adds.
    details: &'static str,
}

impl Usage {
    const fn with_details(self, details: &'static str) -> Self {
        Self { details, ..self }
    }

    /// The same with no details.
    pub(super) const fn brief(&self) -> Self {
        usage(self.name, self.arguments)
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = if self.arguments.is_empty() { "" } else { " " };
        write!(f, "{}{space}{}", self.name, self.arguments)?;
        if self.details.is_empty() { Ok(()) } else { write!(f, " ({})", self.details) }
    }
}

const fn usage(name: &'static str, arguments: &'static str) -> Usage {
    Usage { name, arguments, details: "" }
}

impl<'a> Command<'a> {
    /// Each command with its arguments.
    pub const USAGES: &'static [Usage] = &[
        usage("help", ""),
        usage("status", ""),
        usage("settings", ""),
        usage("mode", Mode::CHOICES),
        usage("tilt", "X Y").with_details("each -1 to 1"),
        usage("touch", "X Y [MS]").with_details("pixels, and to 5000 ms"),
        usage("shake", "[G]").with_details("to 8"),
        usage("face", "NAME [SECONDS]|auto").with_details("0.1 to 3600 s"),
        usage("faces", "[add NAME CODE|delete NAME]"),
        usage("look", "X Y|auto").with_details("each -1 to 1"),
        usage("blink", ""),
        usage("mouth", "0-100"),
        usage("say", "TEXT"),
        usage("tint", "#RRGGBB|off"),
        usage("set", "NAME VALUE").with_details(
            "brightness 10-100|balls 0-150|size large,medium,small|eyes COLOUR|\
             liquid NAME|fill LEVEL|volume LEVEL|awake on,off|status on,off",
        ),
        usage("stream", "on|off"),
        usage("events", "on|off"),
        usage("draw", "HEX|off"),
        usage("calibrate", ""),
        usage("orient", "[yes|no]"),
        usage("check", "on|off"),
        usage("radio", "on|off|forget"),
        usage("accept", ""),
        usage("reject", ""),
        usage("erase", ""),
    ];

    /// Reads one line. Its words may be in any letter case.
    pub fn parse(line: &'a str) -> Result<Self, Error> {
        let mut arguments = Arguments { rest: line, usage: Error::Unknown };
        let typed = arguments.word()?;
        let usage = Self::USAGES.iter().find(|usage| usage.name.eq_ignore_ascii_case(typed));
        let usage = usage.ok_or(Error::Unknown)?;
        arguments.usage = Error::Usage(usage);
        let command = match usage.name {
            "help" => Self::Help,
            "status" => Self::Status,
            "settings" => Self::Settings,
            "erase" => Self::Erase,
            "faces" => Self::Faces(parse_faces(&mut arguments)?),
            "stream" => Self::Stream(arguments.switch()?),
            "events" => Self::Events(arguments.switch()?),
            "draw" if !arguments.is_empty() => {
                let hex = line.trim_ascii()[typed.len()..].trim_ascii();
                let is_off = hex.eq_ignore_ascii_case("off");
                return Ok(Self::Request(Request::Draw((!is_off).then_some(hex))));
            }
            "draw" => return Err(arguments.usage),
            name => Self::Request(parse_request(name, &mut arguments)?),
        };
        if arguments.is_empty() { Ok(command) } else { Err(arguments.usage) }
    }
}

fn parse_request<'a>(name: &str, arguments: &mut Arguments<'a>) -> Result<Request<'a>, Error> {
    Ok(match name {
        "mode" => Request::Mode(arguments.word()?.parse()?),
        "tilt" => Request::Tilt(arguments.pair(-1.0..=1.0)?),
        "touch" => Request::Touch {
            // Only the shell knows where its picture ends.
            at: arguments.pair(0.0..=f32::MAX)?,
            millis: arguments.number_or(TAP_MS, 1..=5000)?,
        },
        "shake" => Request::Shake(arguments.number_or(SHAKE_G, 0.0..=8.0)?),
        "face" | "look" | "blink" | "mouth" | "say" | "tint" => {
            Request::Face(parse_face_request(name, arguments)?)
        }
        "set" => Request::Set(parse_setting(arguments)?),
        "calibrate" => Request::Calibrate,
        "orient" if arguments.is_empty() => Request::Orient,
        "orient" => Request::AnswerOrient(arguments.keyword(&["yes", "no"])? == "yes"),
        "check" => Request::Check(arguments.switch()?),
        "radio" => parse_radio(arguments)?,
        "accept" => Request::Admit(true),
        "reject" => Request::Admit(false),
        _ => return Err(Error::Unknown),
    })
}

fn parse_face_request<'a>(
    name: &str,
    arguments: &mut Arguments<'a>,
) -> Result<FaceRequest<'a>, Error> {
    let release = match name {
        "face" if arguments.starts_with("auto") => Some(FaceRequest::Moods),
        "look" if arguments.starts_with("auto") => Some(FaceRequest::Look(None)),
        "tint" if arguments.starts_with("off") => Some(FaceRequest::Tint(None)),
        _ => None,
    };
    if let Some(release) = release {
        arguments.word()?;
        return Ok(release);
    }
    Ok(match name {
        "face" => {
            let name = arguments.word()?;
            let is_timed = !arguments.is_empty();
            let seconds = is_timed.then(|| arguments.number(0.1..=3600.0)).transpose()?;
            FaceRequest::Expression { name, seconds }
        }
        "look" => FaceRequest::Look(Some(arguments.pair(-1.0..=1.0)?)),
        "mouth" => FaceRequest::Mouth(arguments.number(0..=100)?),
        "say" => FaceRequest::Say(arguments.text()),
        "tint" => FaceRequest::Tint(Some(arguments.colour()?)),
        _ => FaceRequest::Blink,
    })
}

fn parse_faces<'a>(arguments: &mut Arguments<'a>) -> Result<FacesCommand<'a>, Error> {
    if arguments.is_empty() {
        return Ok(FacesCommand::List);
    }
    let verb = arguments.keyword(&["add", "delete"])?;
    let name = arguments.word()?.parse()?;
    Ok(match verb {
        "add" => FacesCommand::Add { name, code: arguments.word()? },
        _ => FacesCommand::Delete(name),
    })
}

fn parse_radio<'a>(arguments: &mut Arguments<'a>) -> Result<Request<'a>, Error> {
    Ok(match arguments.keyword(&["on", "off", "forget"])? {
        "forget" => Request::ForgetRemotes,
        word => Request::Radio(word == "on"),
    })
}

fn parse_setting<'a>(arguments: &mut Arguments<'a>) -> Result<Setting<'a>, Error> {
    const NAMES: &[&str] =
        &["brightness", "balls", "size", "eyes", "liquid", "fill", "volume", "awake", "status"];
    Ok(match arguments.keyword(NAMES)? {
        "brightness" => Setting::Brightness(arguments.number(Setting::BRIGHTNESS)?),
        "balls" => Setting::Balls(arguments.number(Setting::BALLS)?),
        "size" => Setting::Size(arguments.word()?.parse()?),
        "liquid" => Setting::Look(arguments.word()?.parse()?),
        "fill" => Setting::Fill(arguments.word()?.parse()?),
        "volume" => Setting::Volume(arguments.word()?.parse()?),
        "awake" => Setting::Awake(arguments.switch()?),
        "status" => Setting::Status(arguments.switch()?),
        _ => Setting::Eyes(arguments.word()?),
    })
}

struct Arguments<'a> {
    /// What is left of the line.
    rest: &'a str,
    usage: Error,
}

impl<'a> Arguments<'a> {
    fn is_empty(&self) -> bool {
        self.rest.trim_ascii().is_empty()
    }

    fn word(&mut self) -> Result<&'a str, Error> {
        let rest = self.rest.trim_ascii_start();
        let (word, after) =
            rest.split_once(|it: char| it.is_ascii_whitespace()).unwrap_or((rest, ""));
        self.rest = after;
        if word.is_empty() { Err(self.usage) } else { Ok(word) }
    }

    /// Whether this is the next word, in any letter case.
    fn starts_with(&self, word: &str) -> bool {
        self.rest.split_ascii_whitespace().next().is_some_and(|it| it.eq_ignore_ascii_case(word))
    }

    /// The rest of the line as it was typed, less any space at its end.
    fn text(&mut self) -> &'a str {
        core::mem::take(&mut self.rest).trim_ascii_end()
    }

    /// The # may be left out, since a shell takes it for the start of a comment.
    fn colour(&mut self) -> Result<Colour, Error> {
        let word = self.word()?;
        let digits = word.strip_prefix('#').unwrap_or(word);
        let is_six_digits = digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
        let rgb = u32::from_str_radix(digits, 16).ok().filter(|_| is_six_digits);
        rgb.map(Colour::hex).ok_or(self.usage)
    }

    fn number<T: FromStr + PartialOrd>(&mut self, range: RangeInclusive<T>) -> Result<T, Error> {
        let number = self.word()?.parse().ok();
        number.filter(|number| range.contains(number)).ok_or(self.usage)
    }

    fn pair(&mut self, range: RangeInclusive<f32>) -> Result<Vec2, Error> {
        let x = self.number(range.clone())?;
        let y = self.number(range)?;
        Ok(Vec2::new(x, y))
    }

    fn number_or<T: FromStr + PartialOrd>(
        &mut self,
        default: T,
        range: RangeInclusive<T>,
    ) -> Result<T, Error> {
        if self.is_empty() { Ok(default) } else { self.number(range) }
    }

    /// The next word, spelled as it is in `allowed`.
    fn keyword(&mut self, allowed: &[&'static str]) -> Result<&'static str, Error> {
        let word = self.word()?;
        allowed.iter().copied().find(|known| known.eq_ignore_ascii_case(word)).ok_or(self.usage)
    }

    fn switch(&mut self) -> Result<bool, Error> {
        Ok(self.keyword(&["on", "off"])? == "on")
    }
}
