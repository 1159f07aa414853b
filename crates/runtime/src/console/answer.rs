//! Carries out one line of a console, and replies to it.

use tiltoy_apps::{
    eyes::FaceRequest,
    shell::{Refusal, Request, Sender, Shell, Vitals},
};
use tiltoy_board::Toy;
use tiltoy_core::{Micros, Serial};

use super::{
    Command, Error, Line, Port,
    faces::{self, ChangePace},
    replies::{Help, SettingsReply, Status},
};
use crate::storage::Storage;

/// What both consoles share.
pub struct Answerer {
    pub toy: Toy,
    pace: ChangePace,
    /// The run loop does the erasing, since it takes longer than the watchdog allows.
    pub owes_erase_reply: bool,
}

/// A remote may never decide who is let in.
fn permitted(command: Command, sender: Sender) -> Result<Command, Error> {
    let needs_owner = matches!(
        command,
        Command::Erase
            | Command::Request(Request::Radio(_) | Request::Admit(_) | Request::ForgetRemotes)
    );
    if needs_owner && sender == Sender::Radio {
        return Err(Refusal::NotByRemote.into());
    }
    Ok(command)
}

impl Answerer {
    pub fn new(toy: Toy) -> Self {
        Self { toy, pace: ChangePace::default(), owes_erase_reply: false }
    }

    pub async fn answer(
        &mut self,
        port: &mut Port<impl Serial>,
        line: Line,
        sender: Sender,
        now: Micros,
        (shell, storage, vitals): (&mut impl Shell, &mut impl Storage, &Vitals),
    ) {
        let command = match line.command().and_then(|command| permitted(command, sender)) {
            Ok(command) => command,
            Err(error) => return port.acknowledge(Err(error)),
        };
        match command {
            Command::Help => port.reply(Help(self.toy)),
            Command::Faces(command) if !self.pace.allows(now, &command) => port.put_back(line),
            Command::Faces(command) => match faces::answer(port, command, storage).await {
                Ok(()) => self.pace.count(now, &command),
                Err(error) => port.acknowledge(Err(error)),
            },
            Command::Status => port.reply_json(&Status::of(self.toy, shell, vitals)),
            Command::Settings => match SettingsReply::of(shell) {
                Some(settings) => port.reply_json(&settings),
                None => port.acknowledge(Err(Refusal::NotOnTheMatrix.into())),
            },
            Command::Stream(on) => {
                port.set_streaming(on);
                port.acknowledge(Ok(()));
            }
            Command::Events(on) => {
                port.set_events(on);
                port.acknowledge(Ok(()));
            }
            Command::Erase => {
                self.owes_erase_reply = true;
                port.end_share();
            }
            Command::Request(Request::Face(FaceRequest::Expression { name, seconds })) => {
                let outcome = faces::show(name, seconds, sender, shell, storage).await;
                port.acknowledge(outcome);
            }
            Command::Request(request) => {
                let outcome = shell.handle(request, sender);
                port.acknowledge(outcome.map_err(Error::Refused));
            }
        }
    }
}
