//! Fits a cooling curve, T(t) = room + excess · exp(-t / τ), by Levenberg-Marquardt.
//!
//! ```sh
//! cargo run --release -p makool --no-default-features --example fit_curve
//! ```

use makool::solver::{Problem, SolveError, Solver};

/// Made-up readings of a cup of tea: minutes and degrees.
struct Cooling(&'static [(f64, f64)]);

impl Problem for Cooling {
    fn rows(&self) -> usize {
        self.0.len()
    }

    fn residual(&self, row: usize, parameters: &[f64]) -> f64 {
        let (minutes, degrees) = self.0[row];
        let [room, excess, tau] = [0, 1, 2].map(|place| parameters[place]);
        room + excess * (-minutes / tau).exp() - degrees
    }
}

fn main() -> Result<(), SolveError> {
    let readings = Cooling(&[
        (0.0, 90.1),
        (5.0, 74.4),
        (10.0, 62.6),
        (20.0, 45.9),
        (30.0, 35.5),
        (45.0, 27.5),
        (60.0, 23.4),
    ]);
    let solution = Solver::default().solve(&readings, &[0.0, 50.0, 5.0])?;
    println!("room, excess and tau: {:.2?}", solution.parameters);
    println!(
        "sum of squares {:.3} after {} iterations ({:?})",
        solution.sum_of_squares, solution.iterations, solution.stop
    );
    Ok(())
}
