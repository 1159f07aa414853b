//! `tiltoy play`: the page and its simulator, served to this computer alone.

mod files;
mod guard;
mod saved;
mod socket;

use std::{
    env,
    io::{ErrorKind, Write, stderr, stdout},
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::mpsc,
    thread,
};

use anyhow::{Context, Result};
use axum::{Router, middleware, routing::get, serve::ListenerExt};
use tiltoy_board::Board;

pub use self::socket::PageMessage;
use self::{saved::DataFolder, socket::Toys};

/// Any port that common servers leave free would do (taste).
const USUAL_PORT: u16 = 8320;

#[derive(clap::Args)]
pub struct Play {
    /// A board's name, or a board file
    #[arg(long, default_value = tiltoy_board::DEFAULT_NAME)]
    board: PathBuf,
    /// The port to listen on; 0 takes a free one [default: 8320, or a free one if that is busy]
    #[arg(long)]
    port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// The folder for records, settings and expressions [default: `tiltoy` in your data folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
}

impl Play {
    pub fn execute(self) -> Result<ExitCode> {
        let board = Board::load(&self.board)?;
        for warning in &board.warnings {
            eprintln!("warning: {warning}");
        }
        let data = self.data.map_or_else(DataFolder::usual, |folder| Ok(DataFolder(folder)))?;
        let name = scenario_name(&self.board)?;
        let listener = listen(self.port)?;
        announce(&listener, self.no_open, &mut stdout())?;
        // A script may have read the address and closed the pipe.
        writeln!(stdout(), "Saved data is in {}", data.0.display()).ok();
        serve(listener, Toys::Own { name, board: Box::new(board), data })?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Serves a page for a toy that the caller runs, and returns that page's messages to it.
pub fn show(no_open: bool) -> Result<mpsc::Receiver<PageMessage>> {
    let listener = listen(None)?;
    // Standard output is the toy's.
    announce(&listener, no_open, &mut stderr())?;
    let (sender, messages) = mpsc::channel();
    thread::spawn(move || {
        if let Err(error) = serve(listener, Toys::Shown(sender)) {
            eprintln!("error: the page has stopped: {error:#}");
        }
    });
    Ok(messages)
}

fn announce(listener: &TcpListener, no_open: bool, out: &mut impl Write) -> Result<()> {
    let address = format!("http://{}/", listener.local_addr()?);
    writeln!(out, "tiltoy is at {address} (Ctrl+C stops it)")?;
    if !no_open && has_display() {
        let opened = open::that_detached(&address);
        if opened.is_err() {
            eprintln!("note: no browser could be started; open that address yourself");
        }
    }
    Ok(())
}

fn serve(listener: TcpListener, toys: Toys) -> Result<()> {
    let routes = Router::new()
        .route("/session", get(socket::open))
        .fallback(get(files::serve))
        .layer(middleware::from_fn(guard::refuse_other_sites))
        .with_state(toys);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        // A frame's few bytes must not wait for more to join them.
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| {
            stream.set_nodelay(true).ok();
        });
        Ok(axum::serve(listener, routes).await?)
    })
}

fn listen(wanted: Option<u16>) -> Result<TcpListener> {
    let port = wanted.unwrap_or(USUAL_PORT);
    let mut listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let is_busy = listener.as_ref().is_err_and(|cause| cause.kind() == ErrorKind::AddrInUse);
    if is_busy && wanted.is_none() {
        listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0));
    }
    listener.with_context(|| format!("cannot listen on port {port}; --port 0 takes a free one"))
}

/// What a saved scenario calls a board, so that it is found from any folder.
fn scenario_name(board: &Path) -> Result<String> {
    match Board::builtin_name(board) {
        Some(name) => Ok(name.into()),
        None => Ok(std::path::absolute(board)?.display().to_string()),
    }
}

/// Without one, the system's opener may start a text browser in this terminal.
fn has_display() -> bool {
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "BROWSER"].iter().any(|name| env::var_os(name).is_some())
}
