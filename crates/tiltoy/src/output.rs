//! Output files that appear whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;

/// Until [`Output::finish`], an earlier file at its path stays as it was.
pub struct Output {
    path: PathBuf,
    writer: Writer,
}

enum Writer {
    File(BufWriter<AtomicWriteFile>),
    /// A pipe or a device, such as `/dev/stdout`, which must not be replaced.
    Stream(BufWriter<File>),
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        let writer = if path.exists() && !path.is_file() {
            File::create(path).map(BufWriter::new).map(Writer::Stream)
        } else {
            AtomicWriteFile::open(resolved(path)).map(BufWriter::new).map(Writer::File)
        };
        Ok(Self { writer: writer.with_context(|| cannot_write(path))?, path: path.into() })
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        match self.writer {
            Writer::File(file) => {
                file.into_parts().0.commit().with_context(|| cannot_write(&self.path))
            }
            Writer::Stream(_) => Ok(()),
        }
    }

    fn attempt<T>(
        &mut self,
        operation: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> io::Result<T> {
        let outcome = match &mut self.writer {
            Writer::File(file) => operation(file),
            Writer::Stream(stream) => operation(stream),
        };
        outcome.map_err(|cause| {
            io::Error::new(cause.kind(), format!("{}: {cause}", cannot_write(&self.path)))
        })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|writer| writer.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|writer| writer.flush())
    }
}

/// Refuses to write over an input, or to write two things to one file.
pub fn check_distinct<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let mut taken: Vec<_> = inputs.into_iter().map(|path| resolved(path)).collect();
    for output in outputs.into_iter().filter(|path| path.is_file() || !path.exists()) {
        if taken.contains(&resolved(output)) {
            bail!(
                "{} is already an input or output of this command; give another name",
                output.display()
            );
        }
        taken.push(resolved(output));
    }
    Ok(())
}

/// Where a path really leads, so that a link is written through and not replaced.
fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
