// The numbers in VTK's files, as text or as bytes.
#pragma once

#include "kernels/progress.h"

#include <QString>

#include <bit>
#include <optional>
#include <string_view>
#include <vector>

namespace warpfield {

struct VtkNumberType {
    enum class Family { Signed, Unsigned, Real };

    Family family;
    std::size_t bytes;
};

/// Takes the names of both formats, such as "Float32" and "unsigned_char", in any case.
std::optional<VtkNumberType> vtkNumberType(std::string_view name);

/// As many as `bytes` holds whole.
std::vector<double> decodeNumbers(std::string_view bytes, VtkNumberType type, std::endian order);

/// Takes the next word off the front of `text`. Empty at its end.
std::string_view takeWord(std::string_view& text);
/// Takes `count` numbers off the front of `text`. `array` is for the message, if it has fewer.
std::vector<double> takeNumbers(std::string_view& text, std::size_t count, const QString& array,
                                const Progress& progress);

/// The start of a text from a file, fit for a message.
QString excerptOf(std::string_view text);

} // namespace warpfield
