//! The engine's options: `MultiPV`, `Threads` and `Hash`.

use super::dialect::Words;
use crate::search::{Agent, Resource};
use crate::{Game, protocol::lines::quoted};

const MOST_LINES: usize = 256;
const MOST_THREADS: usize = 1024;
const MIB: usize = 1 << 20;
/// The size of the address space, or a TiB if that is less.
const MOST_MIB: usize = if usize::BITS > 32 { 1 << 20 } else { usize::MAX / MIB };

pub(super) enum Setting {
    Lines(usize),
    Resource(Resource, usize),
}

/// Returns the `option` lines. Their defaults must be the agent's own, since a runner doesn't send a
/// value that is the default.
pub(super) fn list<G: Game>(words: &Words, agent: &impl Agent<G>) -> String {
    let threads = agent.resource(Resource::Threads).unwrap_or(1);
    let mib = agent.resource(Resource::Memory).unwrap_or(0).div_ceil(MIB).clamp(1, MOST_MIB);
    let options = [
        ("MultiPV", 1, MOST_LINES),
        ("Threads", threads, MOST_THREADS),
        (words.hash, mib, MOST_MIB),
    ];
    let line = |(name, default, most)| {
        format!("option name {name} type spin default {default} min 1 max {most}")
    };
    options.map(line).join("\n")
}

/// Reads what follows `setoption`.
pub(super) fn read(text: &str) -> Result<Option<Setting>, String> {
    let words = Vec::from_iter(text.split_whitespace());
    let ["name", name, ref rest @ ..] = words[..] else {
        return Err("it needs name NAME value VALUE".to_owned());
    };
    let number = |most: usize| {
        let number = if let ["value", value] = rest { value.parse().ok() } else { None };
        number
            .filter(|number| (1..=most).contains(number))
            .ok_or_else(|| format!("{} is from 1 to {most}", quoted(name)))
    };
    Ok(Some(match name.to_ascii_lowercase().as_str() {
        "multipv" => Setting::Lines(number(MOST_LINES)?),
        "threads" => Setting::Resource(Resource::Threads, number(MOST_THREADS)?),
        "hash" | "usi_hash" => Setting::Resource(Resource::Memory, number(MOST_MIB)? * MIB),
        // Every USI program sends this, unasked.
        "usi_ponder" => return Ok(None),
        _ => return Err("the options are MultiPV, Threads and Hash".to_owned()),
    }))
}
