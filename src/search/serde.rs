//! Lines and reports as structures, checked on the way in.

use super::{Line, Report, Value, Withdrawal};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Line", deny_unknown_fields)]
struct StoredLine<Moves> {
    moves: Moves,
    value: Value,
    margin: Option<i32>,
}

impl<M: Copy + Serialize> Serialize for Line<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredLine { moves: self.moves(), value: self.value(), margin: self.margin() }
            .serialize(serializer)
    }
}

impl<'de, M: Copy + Deserialize<'de>> Deserialize<'de> for Line<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredLine::<Vec<M>> { moves, value, margin } = StoredLine::deserialize(deserializer)?;
        let mut moves = moves.into_iter();
        let first = moves.next().ok_or_else(|| Error::custom("a line needs a move"))?;
        Ok(Self::new(first, value).followed_by(moves).with_margin(margin))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Report", deny_unknown_fields)]
struct StoredReport<Lines, Visits> {
    value: Value,
    margin: Option<i32>,
    depth: u32,
    nodes: u64,
    lines: Lines,
    visits: Visits,
    withdrawal: Option<Withdrawal>,
}

impl<M: Copy + Serialize> Serialize for Report<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredReport {
            value: self.value(),
            margin: self.margin(),
            depth: self.depth(),
            nodes: self.nodes(),
            lines: self.lines(),
            visits: self.visits(),
            withdrawal: self.withdrawal().cloned(),
        };
        stored.serialize(serializer)
    }
}

impl<'de, M: Copy + Deserialize<'de>> Deserialize<'de> for Report<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredReport::<Vec<Line<M>>, _>::deserialize(deserializer)?;
        let report = match stored.withdrawal {
            Some(withdrawal) => Self::of_withdrawal(withdrawal).with_other_lines(stored.lines),
            None if stored.lines.is_empty() => {
                Self::without_a_move(stored.value).with_final_margin(stored.margin)
            }
            None => Self::of_lines(stored.lines.into_iter()),
        };
        if (report.value(), report.margin()) != (stored.value, stored.margin) {
            return Err(Error::custom(
                "a report's value and margin must be those of its best line",
            ));
        }
        Ok(report.with_visits(stored.visits).with_depth(stored.depth).with_nodes(stored.nodes))
    }
}
