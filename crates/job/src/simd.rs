//! The one place that picks a vector back end.
//!
//! A kernel is an `#[inline(always)]` function, generic over [`Simd`](fearless_simd::Simd).
//! [`vectorized!`] compiles it once for each back end and runs the chosen one.

#[cfg(not(target_feature = "simd128"))]
use fearless_simd::Fallback as Portable;
#[cfg(target_feature = "simd128")]
use fearless_simd::WasmSimd128 as Portable;
use queens_board::{Error, Result, bail, not_one_of};

/// The instruction set that the kernels use. Every back end gives the same answers.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Default,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = Error, parse_err_fn = not_one_of::<Backend>)]
#[non_exhaustive]
pub enum Backend {
    /// The widest that this processor has.
    #[default]
    Auto,
    /// Portable code, on any processor.
    Scalar,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// 512-bit vectors on x86-64.
    Avx512,
    /// 128-bit vectors on 64-bit Arm.
    Neon,
    /// A graphics card. It is no setting of a [`Control`](crate::Control): see the module `gpu`.
    Gpu,
}

const WIDEST_FIRST: &[Backend] = &[Backend::Avx512, Backend::Avx2, Backend::Neon, Backend::Scalar];

impl Backend {
    /// The back ends that this build can run on this processor, widest first.
    pub fn available() -> Vec<Self> {
        WIDEST_FIRST.iter().copied().filter(|&backend| Engine::detect(backend).is_some()).collect()
    }
}

// Every browser has 128-bit vectors. There they are the portable code, and its only copy.
#[cfg(target_feature = "simd128")]
const PORTABLE: Portable = Portable::assume_supported();
#[cfg(not(target_feature = "simd128"))]
const PORTABLE: Portable = Portable::new();

/// A back end, with the proof that this processor has it.
#[derive(Debug, Clone, Copy)]
pub enum Engine {
    /// Portable code.
    Scalar(Portable),
    /// 256-bit vectors.
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    /// 512-bit vectors.
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    /// 128-bit vectors on Arm.
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
}

impl Engine {
    pub(crate) fn widest() -> Self {
        WIDEST_FIRST.iter().copied().find_map(Self::detect).unwrap_or(Self::Scalar(PORTABLE))
    }

    /// This back end, unless the build or the processor lacks it.
    pub fn new(backend: Backend) -> Result<Self> {
        if backend == Backend::Gpu {
            bail!("only the count of the square has a gpu back end");
        }
        Self::detect(backend).ok_or_else(|| {
            let names: Vec<String> = Backend::available().iter().map(Backend::to_string).collect();
            let names = names.join(", ");
            Error::input(format!("this build and machine have no {backend} back end, only {names}"))
        })
    }

    /// False if a vector would be only an array.
    pub fn has_vectors(self) -> bool {
        cfg!(target_feature = "simd128") || self.backend() != Backend::Scalar
    }

    fn detect(backend: Backend) -> Option<Self> {
        match backend {
            Backend::Auto => Some(Self::widest()),
            Backend::Scalar => Some(Self::Scalar(PORTABLE)),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => fearless_simd::Level::new().as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => fearless_simd::Level::new().as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => fearless_simd::Level::new().as_neon().map(Self::Neon),
            _ => None,
        }
    }

    pub(crate) fn backend(self) -> Backend {
        match self {
            Self::Scalar(_) => Backend::Scalar,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Backend::Avx2,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Backend::Avx512,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => Backend::Neon,
        }
    }
}

/// `vectorized!(engine, simd => kernel(simd))` runs the kernel with the engine's instructions.
#[macro_export]
macro_rules! vectorized {
    ($engine:expr, $simd:ident => $body:expr) => {
        match $engine {
            $crate::simd::Engine::Scalar($simd) => $crate::simd::vectorized!(@run $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Engine::Avx2($simd) => $crate::simd::vectorized!(@run $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Engine::Avx512($simd) => $crate::simd::vectorized!(@run $simd, $body),
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Engine::Neon($simd) => $crate::simd::vectorized!(@run $simd, $body),
        }
    };
    (@run $simd:ident, $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}
pub use vectorized;

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub fn bits(word: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
