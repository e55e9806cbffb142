use super::header::Header;
use super::{GAME_LEN, MOVES_AT, NUMBER_TAGS, THEORETICAL_EMPTIES, THEORETICAL_SCORE};
use crate::board::{AnyMove, Point, Rules, text::notation::Token};
use crate::records::input::scan::{Fault, Found, NeedsMore, Window};
use crate::records::{ReadErrorKind, RecordedResult, WthorNames, parsed::Parsed};
use crate::records::{heading::Heading, input::source::Source, replay::Replay};
use std::io::Read;

/// What Edax fills a game with, where others have zeros.
const EDAX_PADDING: u8 = 92;
const TEN_BY_TEN_LEN: usize = 104;

/// What the file's header and name lists add to each game.
pub(crate) struct Parser {
    header: Header,
    /// How many games the header still promises.
    left: u32,
    pub(crate) names: WthorNames,
}

impl Parser {
    pub(crate) fn new(header: Header) -> Self {
        Self { left: header.games, header, names: WthorNames::new() }
    }

    /// Tells whether a game is due, after reading the header of any file that was joined on.
    pub(crate) fn has_more(&mut self, source: &mut Source<impl Read>) -> bool {
        while self.left == 0 {
            source.fill(Header::LEN);
            let is_likely = Header::is_likely(source.window());
            let (true, Ok(header)) = (is_likely, Header::of_games(source.window())) else {
                return false;
            };
            source.consume(Header::LEN);
            (self.left, self.header) = (header.games, header);
        }
        true
    }

    pub(crate) fn next(&mut self, window: Window<'_>) -> Result<Found, NeedsMore> {
        let Self { header, names, left } = self;
        let len = if header.board_size == 10 { TEN_BY_TEN_LEN } else { GAME_LEN };
        let found = window.bytes.len();
        let rules = Rules::STANDARD.with_goal(window.rules.goal());
        *left -= u32::from(found >= len);
        Ok(match window.bytes.get(..len) {
            Some(bytes) if len == GAME_LEN => Found::Game(len, game(bytes, header, names, rules)),
            Some(_) => Found::Game(len, Err(Fault::variant(0, "a board of size 10".to_owned()))),
            None if window.is_last => {
                Found::Game(found, Err(Fault::new(found, ReadErrorKind::CutOff)))
            }
            None => return Err(NeedsMore),
        })
    }
}

fn game(bytes: &[u8], header: &Header, names: &WthorNames, rules: Rules) -> Result<Parsed, Fault> {
    let mut replay = Replay::from_the_start(rules);
    let last = bytes.iter().rposition(|&code| code != 0 && code != EDAX_PADDING);
    for (offset, &code) in bytes[..=last.unwrap_or(0)].iter().enumerate().skip(MOVES_AT) {
        let [x @ 0..8, y @ 0..8] = [code % 10, code / 10].map(|digit| digit.wrapping_sub(1)) else {
            replay.refuse(offset, &format!("code {code}"), None);
            break;
        };
        let mv = Some(AnyMove::Place(Point::at(x.into(), y.into())));
        replay.play(offset, Token { text: &[b'a' + x, b'1' + y], mv }, None);
    }
    replay.finish(heading(bytes, header, names))
}

fn heading(bytes: &[u8], header: &Header, names: &WthorNames) -> Heading {
    let mut tags = Vec::with_capacity(5);
    let [event, black, white] = std::array::from_fn(|i| {
        let number = u16::from_le_bytes([bytes[2 * i], bytes[2 * i + 1]]);
        let name = names.lists()[i].name_at(number);
        if name.is_none() && number != 0 {
            tags.push((NUMBER_TAGS[i].into(), number.to_string()));
        }
        name.unwrap_or_default().to_owned()
    });
    let score = bytes[6];
    let theoretical = bytes[7];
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
        result: (score <= 64).then(|| RecordedResult::of_black_discs(score, Rules::STANDARD)),
        tags,
        ..Heading::default()
    }
}
