//! A bot that thinks on a worker thread and can be cancelled, as a GUI or a server needs.
//!
//!     cargo run --release --example thinking_bot

use flipside::othello::{Engine, Move};
use flipside::search::{Agent, CancelToken, Limits, Report};
use flipside::{Game, Othello};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{error::Error, ops::ControlFlow};

struct Thinking {
    cancel: CancelToken,
    progress: Receiver<Report<Move>>,
    /// It gives the engine back, since what that has learned speeds up its next search.
    worker: JoinHandle<(Engine, Report<Move>)>,
}

fn think(mut engine: Engine, game: Othello) -> Thinking {
    let cancel = CancelToken::new();
    let limits = Limits::new().with_cancel(cancel.clone());
    let (sender, progress) = mpsc::channel();
    let worker = thread::spawn(move || {
        let report = engine.search_with_progress(&game, &limits, &mut |so_far| {
            let _ = sender.send(so_far.clone());
            ControlFlow::Continue(())
        });
        (engine, report)
    });
    Thinking { cancel, progress, worker }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Othello::from_transcript("f5 d6 c3")?;
    let mut engine = Engine::new();
    for _ in 0..2 {
        let thinking = think(engine, game);

        // This thread stays free. Here it shows the progress, until a user would lose patience.
        let deadline = Instant::now() + Duration::from_millis(300);
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(so_far) = thinking.progress.recv_timeout(left)
        {
            println!("depth {}: {} hundredths of a disc", so_far.depth(), so_far.value());
        }

        // A cancelled search still gives the best move that it has found.
        thinking.cancel.cancel();
        let report;
        (engine, report) = thinking.worker.join().map_err(|_| "the search panicked")?;
        let best = report.best_move().ok_or("the game is over")?;
        println!("The bot plays {best}.");
        game.apply(best)?;
    }
    Ok(())
}
