//! Turns text as people save it into bytes with plain line feeds.

/// What the bytes of the input stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    Binary,
    /// UTF-8 or Latin-1. The syntax is ASCII, so each field can be decoded by itself.
    Narrow,
    /// UTF-16 or UTF-32, which becomes UTF-8.
    Wide {
        unit: usize,
        big_endian: bool,
    },
}

impl Encoding {
    /// Tells a text's encoding from its byte-order mark, or from the zeros in its ASCII.
    pub(super) fn of_text(head: &[u8]) -> Self {
        let wide = |unit, big_endian| Self::Wide { unit, big_endian };
        match head {
            [0xff, 0xfe, 0, 0, ..] => wide(4, false),
            [0, 0, 0xfe, 0xff, ..] => wide(4, true),
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => wide(2, false),
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => wide(2, true),
            _ => Self::Narrow,
        }
    }
}

#[derive(Debug)]
pub(super) struct Decoder {
    pub(super) encoding: Encoding,
    /// The bytes of a wide character that a read has split.
    pending: Vec<u8>,
    after_carriage_return: bool,
}

impl Decoder {
    pub(super) fn new(encoding: Encoding) -> Self {
        Self { encoding, pending: Vec::new(), after_carriage_return: false }
    }

    pub(super) fn is_inside_a_character(&self) -> bool {
        !self.pending.is_empty()
    }

    pub(super) fn decode(&mut self, input: &[u8], output: &mut Vec<u8>) {
        let start = output.len();
        match self.encoding {
            Encoding::Binary => return output.extend_from_slice(input),
            Encoding::Narrow => output.extend_from_slice(input),
            Encoding::Wide { unit, big_endian } => self.narrow(input, unit, big_endian, output),
        }
        if self.after_carriage_return || output[start..].contains(&b'\r') {
            self.unify_line_ends(output, start);
        }
    }

    fn narrow(&mut self, input: &[u8], unit: usize, big_endian: bool, output: &mut Vec<u8>) {
        self.pending.extend_from_slice(input);
        let mut units = (self.pending.chunks_exact(unit))
            .map(|bytes| {
                let append = |value: u32, byte: &u8| value << 8 | u32::from(*byte);
                if big_endian {
                    bytes.iter().fold(0, append)
                } else {
                    bytes.iter().rfold(0, append)
                }
            })
            .peekable();
        let mut used = 0;
        while let Some(mut code) = units.next() {
            if (0xd800..0xdc00).contains(&code) {
                if units.peek().is_none() {
                    break;
                }
                if let Some(low) = units.next_if(|low| (0xdc00..0xe000).contains(low)) {
                    code = 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00);
                    used += unit;
                }
            }
            used += unit;
            let c = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
            output.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
        }
        self.pending.drain(..used);
    }

    fn unify_line_ends(&mut self, output: &mut Vec<u8>, start: usize) {
        let mut kept = start;
        for read in start..output.len() {
            let byte = output[read];
            output[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(!(byte == b'\n' && self.after_carriage_return));
            self.after_carriage_return = byte == b'\r';
        }
        output.truncate(kept);
    }
}

/// Reads a name or tag as UTF-8 if it is that, and otherwise as Latin-1 the way Windows writes it.
pub(super) fn decode_field(bytes: &[u8]) -> String {
    const WINDOWS_EXTRAS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let latin = |&byte: &u8| match byte {
        0x80..0xa0 => WINDOWS_EXTRAS.chars().nth(usize::from(byte - 0x80)).unwrap_or(byte.into()),
        _ => byte.into(),
    };
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(latin).collect(), str::to_owned)
}
