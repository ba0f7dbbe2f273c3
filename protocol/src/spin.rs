//! Staying awake for a moment instead of sleeping on a socket.
//!
//! Waking a sleeping thread costs more than a whole small request, and the other side of a loopback
//! connection usually answers within microseconds.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

const SPIN_TIME: Duration = Duration::from_micros(50);

/// With one core, spinning would only keep the other side from running.
static HAS_SPARE_CORE: LazyLock<bool> =
    LazyLock::new(|| std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1));

/// Waits for `work`; if it `is_expected`, at first by polling tokio's sockets without sleeping.
pub async fn eagerly<T>(is_expected: bool, work: impl Future<Output = T>) -> T {
    let spin = async {
        let started = Instant::now();
        while is_expected && *HAS_SPARE_CORE && started.elapsed() < SPIN_TIME {
            tokio::task::yield_now().await;
        }
        std::future::pending().await
    };
    tokio::select! {
        biased;
        result = work => result,
        never = spin => never,
    }
}
