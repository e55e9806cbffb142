//! A game's board: its squares, its rules and its set-up.

use super::{names_anti, syntax::Property};
use crate::board::{Point, Rules, rules::Goal};
use crate::records::formats::marks;
use crate::records::input::scan::{Fault, text_of};
use crate::{AnyBoard, Player, Variant};

/// Reads `f5`, or Quarry's two letters, `fe`.
pub(super) fn point(value: &[u8]) -> Option<Point> {
    match value.trim_ascii().to_ascii_lowercase()[..] {
        [x @ b'a'..=b'z', y @ b'a'..=b'z'] => Point::new((x - b'a').into(), (y - b'a').into()),
        ref square => Point::from_ascii(square),
    }
}

pub(super) fn is_set_up(property: &Property<'_>) -> bool {
    matches!(&*property.name, "AB" | "AW" | "AE")
}

pub(super) fn rules(root: &[&Property<'_>], unsaid: Rules) -> Result<Rules, Fault> {
    root.iter().try_fold(unsaid, |rules, property| {
        let unsupported = || Fault::variant(property.offset, property.quoted());
        match (&*property.name, property.line().trim()) {
            ("GM", game) if game != "2" => Err(unsupported()),
            ("RU", name) => {
                Ok(rules.with_goal(if names_anti(name) { Goal::Fewest } else { Goal::Most }))
            }
            ("SZ", size) => {
                let (columns, rows) = size.split_once(':').unwrap_or((size, size));
                let size = columns.parse().ok().filter(|_| columns == rows);
                size.and_then(|size| Rules::new(size, rules.goal()).ok()).ok_or_else(unsupported)
            }
            _ => Ok(rules),
        }
    })
}

/// `AB` and `AW` list every disc. Without `PL`, whoever moves first after a set-up was to move.
pub(super) fn start(
    root: &[&Property<'_>],
    rules: Rules,
    first: Option<Player>,
) -> Result<AnyBoard, Fault> {
    let index = |point: Point| point.x() + rules.size() * point.y();
    let has_discs = root.iter().any(|property| matches!(&*property.name, "AB" | "AW"));
    let usual = AnyBoard::new(rules);
    let mut discs: Vec<_> =
        rules.points().map(|at| usual.disc_on(at).filter(|_| !has_discs)).collect();
    let mut turn = None;
    for property in root {
        let malformed =
            |cause| Fault::malformed(property.offset, format!("`{}` {cause}", property.quoted()));
        if property.name == "PL" {
            turn = Some(
                marks::side_named(property.line().trim())
                    .ok_or_else(|| malformed("names no side"))?,
            );
        }
        let side = marks::side_named(&property.name[1..]);
        for value in property.values().filter(|value| is_set_up(property) && !value.is_empty()) {
            let (from, to) =
                text_of(value).split_once(':').unwrap_or((text_of(value), text_of(value)));
            let [Some(from), Some(to)] =
                [from, to].map(|at| point(at.as_bytes()).filter(|&at| rules.contains(at)))
            else {
                return Err(malformed("lists a square that is not on the board"));
            };
            let is_within = |at: &Point| {
                (from.x()..=to.x()).contains(&at.x()) && (from.y()..=to.y()).contains(&at.y())
            };
            rules.points().filter(is_within).for_each(|at| discs[index(at)] = side);
        }
    }
    let is_usual = rules.points().all(|at| usual.disc_on(at) == discs[index(at)]);
    let turn = turn.or(first.filter(|_| !is_usual)).unwrap_or(Player::BLACK);
    AnyBoard::set_up(rules, turn, |at| discs[index(at)])
        .map_err(|cause| Fault::malformed(0, cause.to_string()))
}
