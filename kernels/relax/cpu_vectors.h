// Included once for each instruction set, so it has no guard.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warpfield::relax::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Highway's vectors as the compiler's own, whose operators the shared physics header can use.
template <typename Real>
struct Simd {
    using Tag = hn::ScalableTag<Real>;
    using Vector [[gnu::vector_size(sizeof(hn::Vec<Tag>))]] = Real;
    static constexpr int lanes = sizeof(Vector) / sizeof(Real);

    static HWY_INLINE Vector load(const Real* from) {
        return __builtin_bit_cast(Vector, hn::LoadU(Tag{}, from));
    }
    static HWY_INLINE hn::Vec<Tag> wrap(Vector values) { return __builtin_bit_cast(hn::Vec<Tag>, values); }
    static HWY_INLINE void store(Vector values, Real* to) { hn::StoreU(wrap(values), Tag{}, to); }
};

} // namespace warpfield::relax::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
