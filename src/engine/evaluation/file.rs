//! A network's file, whose layout is in the manual.

use super::error::WeightsError;
use super::network::PACKED_LEN;
use super::prediction::ERRORS_LEN;
use super::tables;
use crate::engine::checksum::{CHECKSUM_LEN, checksum};
use std::ops::Range;

const SIGNATURE: &[u8; 12] = b"FLIPSIDE-NET";
const VERSION: u32 = 1;
const HEADER_LEN: usize = 16;
/// Each section is followed by its own checksum, so that setting an error is quick.
pub(super) const NETWORK: Range<usize> = HEADER_LEN..HEADER_LEN + PACKED_LEN;
const ERRORS: Range<usize> = NETWORK.end + CHECKSUM_LEN..NETWORK.end + CHECKSUM_LEN + ERRORS_LEN;
pub(super) const FILE_LEN: usize = ERRORS.end + CHECKSUM_LEN;

pub(super) fn has_tables(file: &[u8]) -> bool {
    file.len() == tables::FILE_LEN && !file.starts_with(SIGNATURE)
}

/// Checks a file of either kind.
pub(super) fn check(file: &[u8]) -> Result<(), WeightsError> {
    if has_tables(file) {
        return tables::check(file);
    }
    let version = file.strip_prefix(SIGNATURE).and_then(<[u8]>::first_chunk).copied();
    let is_whole =
        |section: Range<usize>| file[section.end..].starts_with(&checksum(&file[section]));
    match version.map(u32::from_le_bytes) {
        Some(version) if version != VERSION => Err(WeightsError::Version(version)),
        _ if file.len() != FILE_LEN => {
            Err(WeightsError::Length { expected: FILE_LEN, found: file.len() })
        }
        None => Err(WeightsError::Signature),
        Some(_) if is_whole(NETWORK) && is_whole(ERRORS) => Ok(()),
        Some(_) => Err(WeightsError::Checksum),
    }
}

/// Returns the file of a packed network. Its errors are the largest, so ProbCut prunes little.
pub(super) fn of_network(packed: &[u8]) -> Vec<u8> {
    let errors = [u8::MAX; ERRORS_LEN];
    let version = VERSION.to_le_bytes();
    [SIGNATURE, &version[..], packed, &checksum(packed), &errors, &checksum(&errors)].concat()
}

pub(super) fn errors(file: &[u8]) -> &[u8; ERRORS_LEN] {
    let start = if has_tables(file) { 0 } else { ERRORS.start };
    &file[start..].as_chunks().0[0]
}

pub(super) fn set_error(file: &mut [u8], offset: usize, error: u8) {
    if has_tables(file) {
        file[offset] = error;
        return;
    }
    file[ERRORS][offset] = error;
    let sum = checksum(&file[ERRORS]);
    file[ERRORS.end..].copy_from_slice(&sum);
}
