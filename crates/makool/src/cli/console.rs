//! Progress and notes on stderr, and lines from stdin.

use std::io::{BufRead, Read, Write};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use makool_data::{Note, Observer};

use super::Adviser;

/// The status of a program that Ctrl-C has ended.
pub const INTERRUPTED: u8 = 130;

const BAR: &str = "{prefix:36} {bar:24.cyan/blue} {human_pos}/{human_len} {elapsed} {msg}";
/// For work of unknown length.
const SPINNER: &str = "{prefix} {spinner} {elapsed} {msg}";
/// The bar of work that took less than this is not worth its line.
const BRIEF: Duration = Duration::from_millis(500);

/// A longer line of input is cut into several, which are then refused as unknown commands.
const MAX_LINE: u64 = 1 << 20;

/// The next line of stdin, whatever its encoding.
pub fn input_line() -> Option<String> {
    let mut line = Vec::new();
    let length = std::io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut line).ok()?;
    (length > 0).then(|| String::from_utf8_lossy(&line).into_owned())
}

/// Shows one bar at a time. Where stderr is no terminal, only the notes appear.
pub struct Console {
    quiet: bool,
    adviser: Adviser,
    bar: Mutex<ProgressBar>,
    interrupted: Arc<AtomicBool>,
}

impl Console {
    pub fn new(quiet: bool, adviser: Adviser) -> Console {
        Console { quiet, adviser, bar: Mutex::new(ProgressBar::hidden()), interrupted: Arc::default() }
    }

    fn bar(&self) -> std::sync::MutexGuard<'_, ProgressBar> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// From now on Ctrl-C asks the job to stop, and only a second one ends the program.
    #[cfg(unix)]
    pub fn catch_interrupt(&self) -> std::io::Result<()> {
        use signal_hook::consts::SIGINT;
        use signal_hook::flag;
        flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), self.interrupted.clone())?;
        flag::register(SIGINT, self.interrupted.clone()).map(drop)
    }

    /// The same on Windows, where Ctrl-C is an event of the console and no signal.
    #[cfg(windows)]
    pub fn catch_interrupt(&self) -> std::io::Result<()> {
        let interrupted = self.interrupted.clone();
        let handler = move || {
            if interrupted.swap(true, std::sync::atomic::Ordering::SeqCst) {
                std::process::exit(INTERRUPTED.into());
            }
        };
        ctrlc::set_handler(handler).map_err(std::io::Error::other)
    }

    /// Leaves the last bar as it stands, if it says anything.
    pub fn finish(&self) {
        let bar = self.bar();
        if bar.elapsed() < BRIEF || bar.length() == Some(0) { bar.finish_and_clear() } else { bar.abandon() }
    }
}

impl Observer for Console {
    fn note(&self, note: Note) {
        if !self.quiet {
            self.bar().suspend(|| _ = writeln!(std::io::stderr(), "note: {}", self.adviser.spell(&note)));
        }
    }

    fn begin(&self, name: &str, total: usize) {
        self.finish();
        if !self.quiet {
            let style = ProgressStyle::with_template(if total == 0 { SPINNER } else { BAR })
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(total as u64).with_style(style).with_prefix(name.to_owned());
            if !bar.is_hidden() {
                bar.enable_steady_tick(Duration::from_millis(250));
            }
            *self.bar() = bar;
        }
    }

    fn advance(&self, units: usize) {
        self.bar().inc(units as u64);
    }

    fn status(&self, text: &str) {
        self.bar().set_message(text.to_owned());
    }

    fn interruption(&self) -> Option<&Arc<AtomicBool>> {
        Some(&self.interrupted)
    }
}
