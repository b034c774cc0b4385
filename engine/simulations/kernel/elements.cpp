#include "engine/simulations/kernel/elements.h"

#include <array>
#include <charconv>

namespace warpfield::workshop {

bool Elements::isUnwritten(qint64 element) const {
    return simt::withType(type_, [&]<typename T>(T) {
        const T unwritten = unwrittenValue<T>();
        return sizeof(T) >= 4 && std::ranges::equal(bytes_.subspan(element * sizeof(T), sizeof(T)),
                                                    std::as_bytes(std::span(&unwritten, 1)));
    });
}

QString Elements::text(qint64 element) const {
    return simt::withType(type_, [&]<typename T>(T) {
        std::array<char, 32> digits{};
        const char* end = std::to_chars(digits.begin(), digits.end(), as<T>(element)).ptr;
        return QString::fromLatin1(digits.data(), end - digits.data())
            .replace("-nan", "nan")
            .replace("nan", "NaN");
    });
}

Numbers Elements::numbers(qint64 first, qint64 count) const {
    return simt::withType(type_, [&]<typename T>(T) {
        std::vector<T> values(count);
        std::memcpy(values.data(), bytes_.data() + first * sizeof(T), count * sizeof(T));
        return Numbers(std::move(values));
    });
}

} // namespace warpfield::workshop
