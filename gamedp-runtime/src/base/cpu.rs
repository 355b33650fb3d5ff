//! Running a loop with the widest vector instructions that the processor has.

/// An instruction set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cpu {
    /// Whatever the build targets.
    Portable,
    /// x86-64 with AVX2.
    Avx2,
    /// x86-64 with AVX-512.
    #[default]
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
    /// The best instruction set that is present and no better than this one.
    #[cfg(target_arch = "x86_64")]
    fn present(self) -> Self {
        use std::arch::is_x86_feature_detected as has;
        let bits = has!("popcnt") && has!("bmi1") && has!("bmi2");
        if self >= Self::Avx512 && bits && has!("avx512f") && has!("avx512bw") && has!("avx512vl") {
            Self::Avx512
        } else if self >= Self::Avx2 && bits && has!("avx2") {
            Self::Avx2
        } else {
            Self::Portable
        }
    }

    /// Runs `job` with that.
    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        #[cfg(target_arch = "x86_64")]
        match self.present() {
            // SAFETY: the function is safe but for its target features, which were just detected.
            Self::Avx512 => return unsafe { avx512(job) },
            // SAFETY: as above.
            Self::Avx2 => return unsafe { avx2(job) },
            Self::Portable => {}
        }
        portable(job)
    }

    /// The same for a closure, which has to be inlined.
    #[inline]
    pub(crate) fn vectorised<T>(self, job: impl FnOnce() -> T) -> T {
        struct Closure<F>(F);
        impl<T, F: FnOnce() -> T> Job for Closure<F> {
            type Output = T;

            #[inline(always)]
            fn run<const BYTES: usize>(self) -> T {
                self.0()
            }
        }
        self.run(Closure(job))
    }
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
