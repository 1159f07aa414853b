//! The same scripts in WebAssembly, under Node.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::script::Script;

/// Makes one call for each eight words on standard input, and prints the last answer.
const RUNNER: &str = "
    const { readFileSync } = require('node:fs');
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(process.argv[1])));
    const answers = JSON.parse(readFileSync(0, 'utf8')).map((words) => exports.probe(...words));
    process.stdout.write(String(answers.at(-1) >>> 0));
";

/// Checks that a script ends bit for bit as it does natively.
pub fn check(module: &Path, script: &Script) -> Result<()> {
    let mut node = Command::new("node");
    node.args(["--eval", RUNNER]).arg(module).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut node = node.spawn().context("cannot start `node`, which runs the WebAssembly check")?;
    let calls: Vec<_> = script.requests().map(|request| request.to_words()).collect();
    node.stdin.take().context("node has no input")?.write_all(&serde_json::to_vec(&calls)?)?;
    let output = node.wait_with_output()?;
    ensure!(output.status.success(), "node failed");
    let (digest, native): (u32, _) =
        (serde_json::from_slice(&output.stdout)?, script.native_digest());
    ensure!(
        digest == native,
        "WebAssembly ends in state {digest:08x}, this computer in {native:08x}"
    );
    Ok(())
}
