// How a .vtu file packs the bytes of an array: after a header of sizes, and perhaps in compressed blocks.
#pragma once

#include "engine/formats/mesh/vtk_numbers.h"

#include <QByteArray>

#include <span>

namespace warpfield {

/// The text may be several pieces of base64, each with its own padding.
QByteArray fromBase64Pieces(std::string_view text);

class VtuPacking {
public:
    /// From the attributes of the VTKFile element. Refuses what it does not know.
    VtuPacking(std::string_view byteOrder, std::string_view headerType, std::string_view compressor);

    [[nodiscard]] std::endian order() const { return order_; }
    /// What the header says, without inflating anything. `packed` may run on beyond the array.
    [[nodiscard]] double unpackedSize(std::string_view packed) const;
    [[nodiscard]] std::string unpack(std::string_view packed, const Progress& progress) const;

private:
    /// Fills all of `block`, or returns false.
    using Inflate = bool (*)(std::string_view compressed, std::span<char> block);

    /// Takes `count` sizes off the front of `packed`.
    std::vector<double> takeSizes(std::string_view& packed, double count) const;

    std::endian order_;
    VtkNumberType sizeType_;
    Inflate inflate_ = nullptr;
};

} // namespace warpfield
