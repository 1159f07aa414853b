//! The commands that reach the user's own expressions in flash.

use core::fmt;

use tiltoy_apps::FaceRequest;
use tiltoy_core::{Micros, Serial};
use tiltoy_face::{
    Expression,
    custom::{CustomExpression, Name},
};
use tiltoy_shell::{Refusal, Request, Sender, Shell};

use super::{Error, Port};
use crate::storage::{ExpressionError, Expressions, MAX_EXPRESSIONS, Names, Storage};

/// A whole set can be stored at once. Further changes are this far apart, which bounds the wear,
/// and is well within the time that a program waits for a reply.
const CHANGE_EVERY: Micros = Micros::secs(1);

/// What `faces` can ask.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FacesCommand<'a> {
    /// List every expression.
    List,
    /// Store an expression.
    Add {
        /// What to call it.
        name: Name,
        /// Its values, not yet checked.
        code: &'a str,
    },
    /// Delete a stored expression.
    Delete(Name),
}

/// When the stored expressions may next be changed.
#[derive(Default)]
pub struct ChangePace {
    /// When the changes so far would have ended, had each waited its turn.
    busy_until: Micros,
}

impl ChangePace {
    pub fn allows(&self, now: Micros, command: &FacesCommand) -> bool {
        let backlog = self.busy_until - now;
        *command == FacesCommand::List || backlog <= CHANGE_EVERY * (MAX_EXPRESSIONS as u32 - 1)
    }

    pub fn count(&mut self, now: Micros, command: &FacesCommand) {
        if *command != FacesCommand::List {
            self.busy_until = self.busy_until.max(now) + CHANGE_EVERY;
        }
    }
}

/// The reply that lists the built-in expressions, and then these.
struct Listing(Names);

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ok")?;
        Expression::ALL.iter().try_for_each(|expression| write!(f, " {}", expression.name()))?;
        self.0.iter().try_for_each(|name| write!(f, " {name}"))
    }
}

/// Carries a command out, and replies unless that fails.
pub async fn answer(
    port: &mut Port<impl Serial>,
    command: FacesCommand<'_>,
    storage: &mut impl Storage,
) -> Result<(), Error> {
    let expressions = storage.expressions().ok_or(Refusal::NotOnTheMatrix)?;
    // A change may erase a sector, and several in one frame could set off the watchdog.
    port.end_share();
    match command {
        FacesCommand::List => {
            let names = expressions.names().await?;
            port.reply(Listing(names));
        }
        FacesCommand::Add { name, code } => {
            expressions.add(&CustomExpression::from_code(name, code)?).await?;
            port.acknowledge(Ok(()));
        }
        FacesCommand::Delete(name) => {
            expressions.delete(&name).await?;
            port.acknowledge(Ok(()));
        }
    }
    Ok(())
}

/// Shows the expression with this name, whether it is built in or stored.
pub async fn show(
    name: &str,
    seconds: Option<f32>,
    sender: Sender,
    shell: &mut impl Shell,
    storage: &mut impl Storage,
) -> Result<(), Error> {
    let (Ok(stored_name), Some(expressions)) = (name.parse(), storage.expressions()) else {
        return Ok(shell.handle(Request::Face(FaceRequest::Expression { name, seconds }), sender)?);
    };
    let pose = match expressions.find(&stored_name).await {
        Ok(expression) => expression.values.pose(),
        Err(ExpressionError::NotFound) => return Err(Refusal::UnknownExpression.into()),
        Err(error) => return Err(error.into()),
    };
    Ok(shell.handle(Request::Face(FaceRequest::Pose { pose: &pose, seconds }), sender)?)
}
