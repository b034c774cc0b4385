#include "engine/formats/mesh/vtu_bytes.h"

#include "engine/core/text.h"

#include <lz4.h>
#include <lzma.h>
#include <zlib.h>

namespace warpfield {
namespace {

bool inflateZlib(std::string_view compressed, std::span<char> block) {
    uLongf size = block.size();
    return uncompress(reinterpret_cast<Bytef*>(block.data()), &size,
                      reinterpret_cast<const Bytef*>(compressed.data()), compressed.size()) == Z_OK &&
           size == block.size();
}

bool inflateLz4(std::string_view compressed, std::span<char> block) {
    return std::max(compressed.size(), block.size()) <= LZ4_MAX_INPUT_SIZE &&
           LZ4_decompress_safe(compressed.data(), block.data(), static_cast<int>(compressed.size()),
                               static_cast<int>(block.size())) == std::ssize(block);
}

bool inflateLzma(std::string_view compressed, std::span<char> block) {
    std::uint64_t mostMemory = 128 << 20; // Twice what the highest level needs.
    std::size_t read = 0;
    std::size_t written = 0;
    return lzma_stream_buffer_decode(&mostMemory, 0, nullptr,
                                     reinterpret_cast<const std::uint8_t*>(compressed.data()), &read,
                                     compressed.size(), reinterpret_cast<std::uint8_t*>(block.data()),
                                     &written, block.size()) == LZMA_OK &&
           written == block.size();
}

/// Takes `size` bytes off the front of `packed`.
std::string_view takePacked(std::string_view& packed, double size) {
    if (size > static_cast<double>(packed.size()))
        refuse("an array is cut short. Save or copy the file again");
    const std::string_view taken = packed.substr(0, static_cast<std::size_t>(size));
    packed.remove_prefix(taken.size());
    return taken;
}

} // namespace

QByteArray fromBase64Pieces(std::string_view text) {
    QByteArray bytes;
    while (!text.empty()) {
        const std::string_view piece = text.substr(0, text.find_first_not_of('=', text.find('=')));
        bytes += QByteArray::fromBase64(QByteArray::fromRawData(piece.data(), std::ssize(piece)));
        text.remove_prefix(piece.size());
    }
    return bytes;
}

VtuPacking::VtuPacking(std::string_view byteOrder, std::string_view headerType, std::string_view compressor)
    : order_(byteOrder == "BigEndian" ? std::endian::big : std::endian::little),
      sizeType_{VtkNumberType::Family::Unsigned, headerType == "UInt64" ? 8U : 4U} {
    if (compressor == "vtkZLibDataCompressor")
        inflate_ = inflateZlib;
    else if (compressor == "vtkLZ4DataCompressor")
        inflate_ = inflateLz4;
    else if (compressor == "vtkLZMADataCompressor")
        inflate_ = inflateLzma;
    else if (!compressor.empty())
        refuse(QString("it has the unknown compressor \"%1\". Save it with zlib, LZ4, LZMA or none")
                   .arg(excerptOf(compressor)));
}

std::vector<double> VtuPacking::takeSizes(std::string_view& packed, double count) const {
    return decodeNumbers(takePacked(packed, count * static_cast<double>(sizeType_.bytes)), sizeType_, order_);
}

double VtuPacking::unpackedSize(std::string_view packed) const {
    if (inflate_ == nullptr)
        return static_cast<double>(takePacked(packed, takeSizes(packed, 1)[0]).size());
    // The number of blocks, their size, and the size of the last if it is smaller.
    const std::vector<double> sizes = takeSizes(packed, 3);
    return sizes[0] == 0 || sizes[2] == 0 ? sizes[0] * sizes[1] : (sizes[0] - 1) * sizes[1] + sizes[2];
}

std::string VtuPacking::unpack(std::string_view packed, const Progress& progress) const {
    if (inflate_ == nullptr)
        return std::string(takePacked(packed, takeSizes(packed, 1)[0]));
    std::string bytes(static_cast<std::size_t>(unpackedSize(packed)), '\0');
    const std::vector<double> sizes = takeSizes(packed, 3);
    std::span<char> rest(bytes);
    for (const double compressedSize : takeSizes(packed, sizes[0])) {
        progress.count("Reading the mesh", bytes.size() - rest.size(), bytes.size());
        const std::span block =
            rest.first(static_cast<std::size_t>(std::min(sizes[1], static_cast<double>(rest.size()))));
        if (block.empty() || !inflate_(takePacked(packed, compressedSize), block))
            break;
        rest = rest.subspan(block.size());
    }
    if (!rest.empty())
        refuse("a compressed array is damaged. Save or copy the file again");
    return bytes;
}

} // namespace warpfield
