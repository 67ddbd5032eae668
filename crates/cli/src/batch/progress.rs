//! The progress bar. The usual crate for one makes every run of the command load the system's maths library.

use std::io::{self, IsTerminal};
use std::sync::Mutex;

use crate::report::print_error_stream;

/// With the count after it, the bar fits a narrow terminal, and so never wraps.
const COLUMNS: usize = 20;

/// It draws itself only on a terminal, and wipes itself when it is dropped.
pub struct Progress {
    total: usize,
    /// `None` if it is hidden.
    done: Option<Mutex<usize>>,
}

impl Progress {
    pub fn new(total: usize, is_wanted: bool) -> Self {
        Self { total, done: (is_wanted && io::stderr().is_terminal()).then(Mutex::default) }
    }

    pub fn advance(&self) {
        if let Some(Ok(mut done)) = self.done.as_ref().map(Mutex::lock) {
            *done += 1;
            print_error_stream(&format!("\r{}", self.line(*done)));
        }
    }

    fn line(&self, done: usize) -> String {
        format!("[{:COLUMNS$}] {done}/{} files", "=".repeat(done * COLUMNS / self.total.max(1)), self.total)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.done.is_some() {
            print_error_stream(&format!("\r{}\r", " ".repeat(self.line(self.total).len())));
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_bar_fills() {
        let lines = [0, 2, 8].map(|done| super::Progress::new(8, false).line(done));
        let bars = [
            "[                    ] 0/8 files",
            "[=====               ] 2/8 files",
            "[====================] 8/8 files",
        ];
        assert_eq!(lines, bars);
    }
}
