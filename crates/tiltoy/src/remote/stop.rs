//! Lets a command tidy up when it is told to end.

use std::{
    io,
    sync::{Arc, atomic::AtomicBool},
};

use signal_hook::{consts, flag};

/// A flag that is set by Ctrl-C, by `kill`, and when the terminal closes.
pub fn stop_on_signals() -> io::Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    flag::register(consts::SIGINT, stop.clone())?;
    flag::register(consts::SIGTERM, stop.clone())?;
    #[cfg(unix)]
    if ends_on_hang_up() {
        flag::register(consts::SIGHUP, stop.clone())?;
    }
    Ok(stop)
}

/// False under `nohup`, which a handler would overrule. Asking the system takes unsafe code, so a
/// shell, which inherits the setting, tries the signal on itself.
#[cfg(unix)]
fn ends_on_hang_up() -> bool {
    let trial = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status();
    trial.is_ok_and(|status| !status.success())
}
