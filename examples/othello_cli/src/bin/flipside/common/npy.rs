//! NumPy's .npy format, version 1.0, for arrays whose length isn't known at first.

use super::new_file::NewFile;
use std::io::{self, Seek, Write};

/// Room for any row count, and a multiple of 64 as the format asks.
const HEADER_LEN: usize = 128;

pub struct Array {
    pub output: NewFile,
    /// NumPy's name for the type, such as `|u1`.
    element: &'static str,
    row_shape: Vec<usize>,
    bytes: u64,
}

impl Array {
    pub fn new(output: NewFile, element: &'static str, row_shape: Vec<usize>) -> io::Result<Self> {
        output.file().write_all(&[0; HEADER_LEN])?;
        Ok(Self { output, element, row_shape, bytes: 0 })
    }

    pub fn append(&mut self, rows: &[u8]) -> io::Result<()> {
        self.bytes += rows.len() as u64;
        self.output.file().write_all(rows)
    }

    pub fn rows(&self) -> u64 {
        let element_bytes = self.element[2..].parse().unwrap_or(1);
        self.bytes / (element_bytes * self.row_shape.iter().product::<usize>()) as u64
    }

    /// Writes the header, and makes sure that the disk has room for everything.
    pub fn finish(&self) -> io::Result<()> {
        let sizes: String = self.row_shape.iter().map(|size| format!(" {size},")).collect();
        let fields = format!(
            "{{'descr': '{}', 'fortran_order': False, 'shape': ({},{sizes}), }}",
            self.element,
            self.rows()
        );
        let mut header = b"\x93NUMPY\x01\x00".to_vec();
        let text_len = HEADER_LEN - header.len() - 2;
        header.extend((text_len as u16).to_le_bytes());
        header.extend(format!("{fields:0$}\n", text_len - 1).bytes());

        let mut file = self.output.file();
        file.rewind()?;
        file.write_all(&header)?;
        file.sync_all()
    }
}
