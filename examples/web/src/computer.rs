//! The engine, which runs in a worker. Positions come as `Board::position` gives them.

use flipside::othello::{Book, Discs, Engine};
use flipside::search::{Level, Limits};
use std::time::Duration;
use wasm_bindgen::prelude::*;

const VALUING_TIME: Duration = Duration::from_millis(700);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Returns the square that the computer plays at a level from 1 to 10.
#[wasm_bindgen]
pub fn choose(position: &str, level: &str, seed: u32) -> Result<Option<String>, JsError> {
    let engine = Engine::new().with_book(Book::shipped()).with_seed(seed.into());
    let report =
        engine.with_level(level.parse::<Level>()?).search(&position.parse()?, &Limits::new());
    Ok(report.best_move().map(|mv| mv.to_string()))
}

/// Returns, for each square, the final margin that the side to move can expect, or else NaN.
#[wasm_bindgen]
pub fn values(position: &str) -> Result<Vec<f64>, JsError> {
    // wasm has no clock of its own.
    let limits = Limits::new().with_clock(|| Duration::from_secs_f64(now() / 1000.0));
    let limits = limits.with_time(VALUING_TIME).with_lines(usize::MAX);
    let report = Engine::new().with_book(Book::shipped()).search(&position.parse()?, &limits);
    let mut values = vec![f64::NAN; 64];
    for line in report.lines() {
        if let Some(square) = line.first_move().square() {
            values[square.index()] = Discs::of_line(line).to_f64();
        }
    }
    Ok(values)
}
