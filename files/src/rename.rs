use std::path::Path;
use std::time::Duration;
use std::{fs, io, thread};

/// Windows' `ERROR_ACCESS_DENIED` and `ERROR_SHARING_VIOLATION`. Rust has no kind for the second.
const HELD_CODES: &[i32] = if cfg!(windows) { &HELD_ON_WINDOWS } else { &[] };
const HELD_ON_WINDOWS: [i32; 2] = [5, 32];
const RETRY_PERIOD: Duration = Duration::from_millis(10);
/// Ten seconds, as a scanner may be going through a whole new folder.
const RETRIES_MAX: usize = 1000;

/// Windows refuses while a viewer or a virus scanner has either file open, which soon passes.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry(HELD_CODES, || fs::rename(from, to), || thread::sleep(RETRY_PERIOD))
}

fn retry(
    held_codes: &[i32],
    mut attempt: impl FnMut() -> io::Result<()>,
    mut pause: impl FnMut(),
) -> io::Result<()> {
    for _ in 0..RETRIES_MAX {
        match attempt() {
            Err(error) if error.raw_os_error().is_some_and(|it| held_codes.contains(&it)) => {
                pause()
            }
            outcome => return outcome,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    #[case::access_denied(5, 3, None, 3)]
    #[case::sharing_violation(32, 1000, None, 1000)]
    #[case::held_for_good(32, 1001, Some(32), 1000)]
    #[case::not_found(2, 1, Some(2), 0)]
    fn windows_is_asked_again_while_a_file_is_held(
        #[case] code: i32,
        #[case] refusals: usize,
        #[case] error: Option<i32>,
        #[case] pauses: usize,
    ) {
        let (mut refusals, mut paused) = (0..refusals, 0);
        let attempt =
            || refusals.next().map_or(Ok(()), |_| Err(io::Error::from_raw_os_error(code)));
        let outcome = retry(&HELD_ON_WINDOWS, attempt, || paused += 1);
        assert_eq!((outcome.err().and_then(|it| it.raw_os_error()), paused), (error, pauses));
    }
}
