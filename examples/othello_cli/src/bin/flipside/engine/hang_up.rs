//! Notices that nobody reads the output any more, even in the middle of a search or a read.

use rustix::event::{PollFd, PollFlags, poll};
use std::fs::File;
use std::io::{self, BufReader, Read, Write, stdin, stdout};
use std::os::fd::AsFd;

/// More than a pipe holds. It keeps an endless input from outliving the output.
const LAST_INPUT_BYTES: usize = 1 << 20;

/// These are reported without being asked for.
fn is_closed(output: &PollFd<'_>) -> bool {
    output.revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Ends the program as soon as the output is closed. It is for protocols that store nothing.
pub fn exit_with_the_output() {
    std::thread::spawn(|| {
        let stdout = stdout();
        let mut output = [PollFd::new(&stdout, PollFlags::empty())];
        if poll(&mut output, None).is_ok() && is_closed(&output[0]) {
            std::process::exit(0);
        }
    });
}

/// Standard input, which ends once the output is closed and all that was sent has been read. So a last
/// `learn` is still obeyed.
pub struct Commands {
    input: File,
    last_bytes: usize,
}

impl Commands {
    pub fn buffered() -> io::Result<BufReader<Self>> {
        let input = stdin().as_fd().try_clone_to_owned()?.into();
        Ok(BufReader::new(Self { input, last_bytes: 0 }))
    }
}

impl Read for Commands {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let stdout = stdout();
        let mut ends =
            [PollFd::new(&self.input, PollFlags::IN), PollFd::new(&stdout, PollFlags::empty())];
        poll(&mut ends, None)?;
        let has_input = !ends[0].revents().is_empty();
        let is_last = is_closed(&ends[1]);
        if is_last && (!has_input || self.last_bytes > LAST_INPUT_BYTES) {
            return Ok(0);
        }
        let len = self.input.read(buffer)?;
        self.last_bytes += if is_last { len } else { 0 };
        Ok(len)
    }
}

/// Standard output. Once nobody reads it, writes are dropped, and [`Commands`] ends the program.
pub struct Answers;

fn unless_closed<T>(done: io::Result<T>, otherwise: T) -> io::Result<T> {
    done.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(otherwise) } else { Err(error) },
    )
}

impl Write for Answers {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(stdout().flush(), ())
    }
}
