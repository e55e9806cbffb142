use super::{
    GAME_LEN, MOVES_AT, NUMBER_TAGS, THEORETICAL_EMPTIES, THEORETICAL_SCORE, header::Header,
};
use crate::Othello;
use crate::othello::{Move, Square, text::notation::Token};
use crate::records::{
    ReadErrorKind, Record, RecordedResult, WthorNames,
    input::scan::{Fault, Found, NeedsMore, Window},
    record::Heading,
    replay::Replay,
};

const TEN_BY_TEN_LEN: usize = 104;

/// What the file's header and name lists add to each game.
pub(in crate::records) struct Parser {
    pub(in crate::records) header: Header,
    pub(in crate::records) names: WthorNames,
}

impl Parser {
    pub(in crate::records) fn next(&self, window: Window<'_>) -> Result<Found, NeedsMore> {
        let Self { header, names } = self;
        let len = if header.board_size == 10 { TEN_BY_TEN_LEN } else { GAME_LEN };
        let found = window.bytes.len();
        Ok(match window.bytes.get(..len) {
            Some(bytes) if len == GAME_LEN => Found::Game(len, game(bytes, header, names)),
            Some(_) => Found::Game(len, Err(Fault::variant(0, "a board of size 10".to_owned()))),
            None if window.is_last => {
                Found::Game(found, Err(Fault::new(found, ReadErrorKind::CutOff)))
            }
            None => return Err(NeedsMore),
        })
    }
}

fn game(bytes: &[u8], header: &Header, names: &WthorNames) -> Result<Record, Fault> {
    let mut replay = Replay::new(Othello::new());
    let end = bytes.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
    for (offset, &code) in bytes[..end].iter().enumerate().skip(MOVES_AT) {
        let (column, row) = (code % 10, code / 10);
        match Square::from_coords(column.wrapping_sub(1).into(), row.wrapping_sub(1).into()) {
            Some(square) => {
                replay.play(
                    offset,
                    Token { text: &square.to_ascii(), mv: Some(Move::Place(square)) },
                    None,
                );
            }
            None => replay.play(
                offset,
                Token { text: format!("code {code}").as_bytes(), mv: None },
                None,
            ),
        }
    }
    replay.finish(heading(bytes, header, names))
}

fn heading(bytes: &[u8], header: &Header, names: &WthorNames) -> Heading {
    let mut tags = Vec::with_capacity(5);
    let [event, black, white] = std::array::from_fn(|i| {
        let number = u16::from_le_bytes([bytes[2 * i], bytes[2 * i + 1]]);
        let name = names.lists()[i].names.get(usize::from(number)).filter(|name| !name.is_empty());
        // Number 0 is the federation's "unknown".
        if name.is_none() && number != 0 {
            tags.push((NUMBER_TAGS[i].into(), number.to_string()));
        }
        name.filter(|_| number != 0).cloned().unwrap_or_default()
    });
    let (score, theoretical) = (bytes[6], bytes[7]);
    if header.theoretical_empties != 0 || theoretical != score {
        tags.push((THEORETICAL_SCORE.into(), theoretical.to_string()));
    }
    if header.theoretical_empties != 0 {
        tags.push((THEORETICAL_EMPTIES.into(), header.theoretical_empties.to_string()));
    }
    Heading {
        players: [black, white],
        event,
        date: if header.year == 0 { String::new() } else { header.year.to_string() },
        result: (score <= 64).then(|| RecordedResult::of_black_discs(score)),
        tags,
        annotated: false,
    }
}
