//! The public library as a WebAssembly module. The host writes a request as JSON into [`inbox`]
//! and calls [`respond`], which tells it of the progress and then of the result or the error.
//! `web/playground/types.d.ts` describes them.

mod game;
mod reading;
mod searches;

use std::cell::RefCell;

use pegstone::Error;
use serde::Deserialize;
use serde_json::{Value, json};

use game::Game;
use reading::File;
use searches::Search;

#[link(wasm_import_module = "pegstone")]
unsafe extern "C" {
    /// Hands the host a JSON document, which it copies at once.
    safe fn tell(text: *const u8, length: usize);
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
enum Request {
    Examples,
    Read { file: File },
    Check { file: File },
    View { file: File, moves: Vec<String> },
    Search { file: File, moves: Vec<String>, search: Search },
}

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    /// The game of the last request, which the next one most likely goes on with.
    static GAME: RefCell<Option<Game>> = RefCell::default();
}

/// Makes room for a request of so many bytes.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        inbox.resize(length, 0);
        inbox.as_mut_ptr()
    })
}

/// Answers the request in the inbox.
#[unsafe(no_mangle)]
pub extern "C" fn respond() {
    std::panic::set_hook(Box::new(|panic| send(&json!({ "error": panic.to_string() }))));
    let outcome = match INBOX.with_borrow(|inbox| serde_json::from_slice(inbox)) {
        Ok(request) => answer(request).map_err(|error| error.diagnostics().remove(0).message),
        Err(error) => Err(error.to_string()),
    };
    send(&match outcome {
        Ok(result) => json!({ "result": result }),
        Err(error) => json!({ "error": error }),
    });
}

fn answer(request: Request) -> Result<Value, Error> {
    match request {
        Request::Examples => Ok(reading::examples()),
        Request::Read { file } => Ok(file.read()),
        Request::Check { file } => Ok(file.check()),
        Request::View { file, moves } => in_game(file, &moves, |game| Ok(game.view())),
        Request::Search { file, moves, search } => {
            in_game(file, &moves, |game| search.run(game.puzzle()))
        }
    }
}

fn in_game(
    file: File,
    moves: &[String],
    ask: impl FnOnce(&Game) -> Result<Value, Error>,
) -> Result<Value, Error> {
    let mut game =
        GAME.take().filter(|game| game.file == file).map_or_else(|| Game::new(file), Ok)?;
    game.replay(moves);
    let result = ask(&game);
    GAME.set(Some(game));
    result
}

fn send(message: &Value) {
    let text = message.to_string();
    tell(text.as_ptr(), text.len());
}
