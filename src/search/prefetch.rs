//! Asks the processor to start reading memory that will soon be needed, where it can be asked.

#[cfg(target_arch = "x86_64")]
#[inline]
pub fn prefetch<T>(place: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    fearless_simd::kernel!(
        fn read_ahead(_sse2: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        read_ahead(sse2, std::ptr::from_ref(place).cast());
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<T>(_place: &T) {}
