//! Running a loop with the widest vector instructions that the processor has.

/// An instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cpu {
    /// Whatever the build targets.
    Portable,
    /// x86-64 with AVX2.
    Avx2,
    /// x86-64 with AVX-512.
    Avx512,
}

/// A loop to be compiled once per instruction set. `run` and everything hot in it must be
/// `#[inline(always)]`.
pub(crate) trait Job {
    type Output;

    /// `BYTES` is the width of a vector.
    fn run<const BYTES: usize>(self) -> Self::Output;
}

impl Cpu {
    /// Runs `job` with the best instruction set that is present and no better than this one.
    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            let bits = has!("popcnt") && has!("bmi1") && has!("bmi2");
            if self >= Self::Avx512
                && bits
                && has!("avx512f")
                && has!("avx512bw")
                && has!("avx512vl")
            {
                // SAFETY: the function is safe but for its target features, which were just
                // detected.
                return unsafe { avx512(job) };
            }
            if self >= Self::Avx2 && bits && has!("avx2") {
                // SAFETY: as above.
                return unsafe { avx2(job) };
            }
        }
        portable(job)
    }
}

/// Runs `job`, which has to be inlined, with the best instruction set.
#[inline]
pub(crate) fn vectorised<T>(job: impl FnOnce() -> T) -> T {
    struct Closure<F>(F);
    impl<T, F: FnOnce() -> T> Job for Closure<F> {
        type Output = T;

        #[inline(always)]
        fn run<const BYTES: usize>(self) -> T {
            self.0()
        }
    }
    Cpu::Avx512.run(Closure(job))
}

#[inline(never)]
fn portable<J: Job>(job: J) -> J::Output {
    job.run::<16>()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
fn avx2<J: Job>(job: J) -> J::Output {
    job.run::<32>()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,bmi1,bmi2,avx512f,avx512bw,avx512vl")]
fn avx512<J: Job>(job: J) -> J::Output {
    job.run::<64>()
}
