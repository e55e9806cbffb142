//! The network in whole numbers, as its file holds it: a signed byte for each number of each row,
//! and then 16 bits for each number of each head.

use super::floats::{HEADS, Network};
use super::symmetry::ROWS;
use crate::engine::evaluation::error::WeightsError;
use std::array;

/// How many whole units make 1, for each kind of number.
pub(super) const ROW_UNITS: i32 = 256;
pub(super) const SQUARE_UNITS: i32 = 4096;
pub(super) const LINEAR_UNITS: i32 = 512;
pub(super) const CONSTANT_UNITS: i32 = 256;

const ROWS_LEN: usize = 64 * ROWS;
const HEAD_LEN: usize = 2 * (8 + 8 + 1);
pub(in crate::engine::evaluation) const PACKED_LEN: usize = ROWS_LEN + HEADS * HEAD_LEN;

pub(super) struct PackedHead {
    pub(super) squares: [i16; 8],
    pub(super) linear: [i16; 8],
    pub(super) constant: i16,
}

pub(super) fn rows(packed: &[u8]) -> &[[[u8; 8]; 8]] {
    packed[..ROWS_LEN].as_chunks().0.as_chunks().0
}

pub(super) fn head(packed: &[u8], index: usize) -> PackedHead {
    let numbers = packed[ROWS_LEN + index * HEAD_LEN..].as_chunks().0;
    let number = |index: usize| i16::from_le_bytes(numbers[index]);
    let linear = array::from_fn(|channel| number(8 + channel));
    PackedHead { squares: array::from_fn(number), linear, constant: number(16) }
}

pub(in crate::engine::evaluation) fn pack(network: &Network) -> Result<Vec<u8>, WeightsError> {
    let mut packed = Vec::with_capacity(PACKED_LEN);
    for (index, row) in network.rows().iter().enumerate() {
        for number in row.as_flattened() {
            if !number.is_finite() {
                return Err(WeightsError::Row(index));
            }
            let clamped = number.clamp(-Network::ROW_LIMIT, Network::ROW_LIMIT);
            packed.push((clamped * ROW_UNITS as f32).round() as i8 as u8);
        }
    }
    for (index, head) in network.heads().iter().enumerate() {
        let parts: [(&[f32], i32); 3] = [
            (&head.squares, SQUARE_UNITS),
            (&head.linear, LINEAR_UNITS),
            (&[head.constant], CONSTANT_UNITS),
        ];
        for (numbers, units) in parts {
            for number in numbers {
                let scaled = number * units as f32;
                if !(f32::from(i16::MIN)..-f32::from(i16::MIN)).contains(&scaled) {
                    return Err(WeightsError::Head(index));
                }
                packed.extend((scaled.round() as i16).to_le_bytes());
            }
        }
    }
    Ok(packed)
}

pub(in crate::engine::evaluation) fn to_floats(packed: &[u8]) -> Network {
    let float = |number: i16, units: i32| f32::from(number) / units as f32;
    let mut network = Network::new();
    for (row, bytes) in network.rows_mut().iter_mut().zip(rows(packed)) {
        *row = bytes.map(|group| group.map(|byte| float((byte as i8).into(), ROW_UNITS)));
    }
    for (index, floats) in network.heads_mut().iter_mut().enumerate() {
        let head = head(packed, index);
        floats.squares = head.squares.map(|number| float(number, SQUARE_UNITS));
        floats.linear = head.linear.map(|number| float(number, LINEAR_UNITS));
        floats.constant = float(head.constant, CONSTANT_UNITS);
    }
    network
}
