//! The choice of instruction set: made once at run time, then carried as a type.
//!
//! Hot code is generic over [`Cpu`] and compiled twice. [`with_cpu!`](crate::with_cpu) picks the
//! copy that this machine can run. Both give the same results, bit for bit.

/// An instruction set that this machine is known to have.
pub trait Cpu: Copy + Send + Sync {
    /// The proof that AVX2 is there, if it is. Folds to a constant.
    #[cfg(target_arch = "x86_64")]
    fn avx2(self) -> Option<Avx2>;

    /// Runs `work` in a function compiled for this instruction set.
    ///
    /// Only code that is inlined into `work` gains, so mark the closure and all that it calls
    /// `#[inline(always)]`. A recursive function calls this once for each level.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Plain Rust, for any processor.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        None
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// AVX2 with BMI and POPCNT. A value exists only where the processor has them.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        Some(self)
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` was made by `detect`, which checked for each of these features.
        unsafe { enabled(work) }
    }
}

/// The vector instruction set of this machine, unless it has none or `MAKOOL_PORTABLE` is set.
#[cfg(all(feature = "std", target_arch = "x86_64"))]
pub fn detect() -> Option<Avx2> {
    use std::arch::is_x86_feature_detected as has;
    static FOUND: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        let bit_tricks = has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
        has!("avx2") && bit_tricks && std::env::var_os("MAKOOL_PORTABLE").is_none()
    });
    FOUND.then_some(Avx2(()))
}

/// The vector instruction set of this machine: there is no code for one here.
#[cfg(not(all(feature = "std", target_arch = "x86_64")))]
pub fn detect() -> Option<Portable> {
    None
}

/// Evaluates an expression with `cpu` bound to the best [`Cpu`] of this machine.
#[macro_export]
macro_rules! with_cpu {
    (|$cpu:ident| $body:expr) => {
        match $crate::cpu::detect() {
            Some($cpu) => $body,
            None => {
                let $cpu = $crate::cpu::Portable;
                $body
            }
        }
    };
}
