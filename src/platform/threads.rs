use std::thread;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `own` on this thread and each helper on another, and returns what they made, in that
/// order. A helper that gets no thread, as none does in WebAssembly, is left out.
pub fn alongside<T: Send>(
    own: impl FnOnce() -> T,
    helpers: impl Iterator<Item = impl FnOnce() -> T + Send>,
) -> Vec<T> {
    thread::scope(|scope| {
        let start = |helper| thread::Builder::new().spawn_scoped(scope, helper).ok();
        let threads: Vec<_> = helpers.map_while(start).collect();
        let own = own();
        let joined = threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        std::iter::once(own).chain(joined).collect()
    })
}
