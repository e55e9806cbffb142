use std::io::{self, BufRead};
use std::{fmt, iter::Peekable};

const MAX_LINE_BYTES: usize = 4096;

/// Yields the lines of a reader, in bounded memory. A line ends with LF, CRLF or CR.
///
/// A line that is longer than 4,096 bytes or isn't UTF-8 gives an error of the kind `InvalidData`,
/// and reading can go on with the next.
///
/// ```
/// let mut lines = flipside::console::Lines::new(&b"f5\r\n\xff\rd6"[..]);
/// assert_eq!(lines.next().unwrap()?, "f5");
/// assert!(lines.next().unwrap().is_err());
/// assert_eq!(lines.next().unwrap()?, "d6");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Lines<R: BufRead> {
    bytes: Peekable<io::Bytes<R>>,
    after_carriage_return: bool,
}

pub(super) fn check_length(line: &[u8]) -> io::Result<()> {
    let cause = || format!("That line is too long: the limit is {MAX_LINE_BYTES} bytes.");
    (line.len() <= MAX_LINE_BYTES)
        .then_some(())
        .ok_or_else(|| io::Error::new(io::ErrorKind::InvalidData, cause()))
}

impl<R: BufRead> Lines<R> {
    /// Starts reading `input`.
    pub fn new(input: R) -> Self {
        Self { bytes: input.bytes().peekable(), after_carriage_return: false }
    }

    fn read(&mut self) -> io::Result<String> {
        let mut line = Vec::new();
        while let Some(byte) = self.bytes.next().transpose()?.filter(|&byte| byte != b'\n') {
            if byte == b'\r' {
                self.after_carriage_return = true;
                break;
            }
            line.extend((line.len() <= MAX_LINE_BYTES).then_some(byte));
        }
        check_length(&line)?;
        let not_text =
            |_| io::Error::new(io::ErrorKind::InvalidData, "That line is not valid UTF-8 text.");
        String::from_utf8(line).map_err(not_text)
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::take(&mut self.after_carriage_return) {
            self.bytes.next_if(|byte| matches!(byte, Ok(b'\n')));
        }
        self.bytes.peek()?;
        Some(self.read())
    }
}

impl<R: BufRead> fmt::Debug for Lines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").finish_non_exhaustive()
    }
}
