#include "engine/formats/mesh/vtk_legacy_reader.h"

#include "engine/core/text.h"
#include "engine/formats/mesh/vtk_grid.h"
#include "engine/formats/mesh/vtk_numbers.h"

#include <QHash>

#include <charconv>

namespace warpfield {
namespace {

/// The file is a series of headings, each a line of words, and after most of them come numbers.
class LegacyVtkReader {
public:
    LegacyVtkReader(std::string_view bytes, const Progress& progress) : rest_(bytes), progress_(progress) {}

    VtkGrid read() {
        takeLine(); // The version, which the headings of the cells give away too.
        takeLine(); // The title.
        nextHeading();
        binary_ = keyword_ == "BINARY";
        if (!binary_ && keyword_ != "ASCII")
            refuseHeading();
        while (nextHeading())
            readSection();
        grid_.pieces.push_back(std::move(piece_));
        return std::move(grid_);
    }

private:
    std::string_view takeLine() {
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
        return line;
    }

    /// False at the end of the file.
    bool nextHeading() {
        for (;; skipToBlankLine()) {
            progress_.count("Reading the mesh", 0, 1);
            firstWord_ = takeWord(rest_);
            keyword_ = excerptOf(firstWord_).toUpper();
            heading_ = takeLine();
            if (keyword_ != "METADATA")
                return !firstWord_.empty();
        }
    }

    void skipToBlankLine() {
        for (std::string_view line = takeLine(); !takeWord(line).empty();)
            line = takeLine();
    }

    [[nodiscard]] bool comesNext(const char* keyword) const {
        std::string_view ahead = rest_.substr(0, 100);
        return excerptOf(takeWord(ahead)).toUpper() == keyword;
    }

    [[noreturn]] void refuseHeading() const {
        if (firstWord_.empty())
            refuse("it is cut short. Save or copy the file again");
        refuse(QString("its line \"%1\" is damaged or out of place. Save it again")
                   .arg(excerptOf({firstWord_.data(), heading_.data() + heading_.size()})));
    }

    /// The heading's next word.
    std::size_t count() {
        const std::string_view word = takeWord(heading_);
        std::uint32_t number = 0;
        if (const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
            error != std::errc() || end != word.end())
            refuseHeading();
        return number;
    }

    static QString nameOf(std::string_view word) {
        return QString::fromUtf8(QByteArray::fromPercentEncoding({word.data(), std::ssize(word)}));
    }

    std::string_view takeBytes(std::size_t items, std::size_t bytesEach, const QString& array) {
        if (items > rest_.size() / bytesEach)
            refuse(QString("the array \"%1\" is cut short. Save or copy the file again").arg(array));
        const std::string_view bytes = rest_.substr(0, items * bytesEach);
        rest_.remove_prefix(bytes.size());
        return bytes;
    }

    std::vector<double> numbers(std::size_t count, std::string_view typeName, const QString& array) {
        const std::optional<VtkNumberType> type = vtkNumberType(typeName);
        if (!type)
            refuse(QString("the array \"%1\" is of the unknown type \"%2\". Save it without that array")
                       .arg(array, excerptOf(typeName)));
        return binary_ ? decodeNumbers(takeBytes(count, type->bytes, array), *type, std::endian::big)
                       : takeNumbers(rest_, count, array, progress_);
    }

    void readSection() {
        if (keyword_ == "POINTS") {
            const std::size_t points = count();
            piece_.points = numbers(3 * points, takeWord(heading_), keyword_);
        } else if (keyword_ == "CELLS") {
            comesNext("OFFSETS") ? readOffsetsAndPoints() : readCountedCells();
        } else if (keyword_ == "CELL_TYPES") {
            piece_.types = numbers(count(), "int", keyword_);
        } else if (keyword_ == "POINT_DATA" || keyword_ == "CELL_DATA") {
            arrays_ = keyword_ == "POINT_DATA" ? &piece_.pointData : &piece_.cellData;
            tuples_ = count();
        } else if (keyword_ == "FIELD") {
            readField();
        } else if (keyword_ != "DATASET") {
            readAttribute();
        }
    }

    /// From version 5 on.
    void readOffsetsAndPoints() {
        const std::size_t offsets = count();
        const std::size_t points = count();
        nextHeading();
        piece_.ends = numbers(offsets, takeWord(heading_), keyword_);
        if (offsets > 0)
            piece_.ends.erase(piece_.ends.begin());
        if (nextHeading(); keyword_ != "CONNECTIVITY")
            refuseHeading();
        piece_.connectivity = numbers(points, takeWord(heading_), keyword_);
    }

    /// Each cell begins with the number of its points.
    void readCountedCells() {
        const std::size_t cells = count();
        const std::vector<double> list = numbers(count(), "int", keyword_);
        piece_.ends.clear();
        piece_.connectivity.clear();
        for (auto next = list.begin(); piece_.ends.size() < cells || next != list.end();) {
            if (piece_.ends.size() == cells || next == list.end() ||
                !(*next >= 0 && *next < static_cast<double>(list.end() - next)))
                refuse("its CELLS do not add up to the counts in their heading. Save it again");
            const auto end = next + 1 + static_cast<std::ptrdiff_t>(*next);
            piece_.connectivity.insert(piece_.connectivity.end(), next + 1, end);
            piece_.ends.push_back(static_cast<double>(piece_.connectivity.size()));
            next = end;
        }
    }

    void readField() {
        takeWord(heading_);
        for (std::size_t left = count(); left > 0; --left) {
            if (!nextHeading())
                refuseHeading();
            if (keyword_ == "NULL_ARRAY")
                continue;
            const std::size_t components = count();
            const std::size_t tuples = count();
            readArray(nameOf(firstWord_), components, tuples, takeWord(heading_));
        }
    }

    void readAttribute() {
        static const QHash<QString, std::size_t> fixedComponents{
            {"VECTORS", 3},    {"NORMALS", 3},      {"TENSORS", 9},   {"TENSORS6", 6},
            {"GLOBAL_IDS", 1}, {"PEDIGREE_IDS", 1}, {"EDGE_FLAGS", 1}};
        const QString name = nameOf(takeWord(heading_));
        const std::string_view colourType = binary_ ? "unsigned_char" : "float";
        if (fixedComponents.contains(keyword_)) {
            readArray(name, fixedComponents[keyword_], tuples_, takeWord(heading_));
        } else if (keyword_ == "SCALARS") {
            const std::string_view type = takeWord(heading_);
            const std::size_t components = excerptOf(heading_).isEmpty() ? 1 : count();
            if (comesNext("LOOKUP_TABLE"))
                nextHeading();
            readArray(name, components, tuples_, type);
        } else if (keyword_ == "TEXTURE_COORDINATES") {
            const std::size_t components = count();
            readArray(name, components, tuples_, takeWord(heading_));
        } else if (keyword_ == "COLOR_SCALARS") {
            numbers(count() * tuples_, colourType, name);
            grid_.skipped << name;
        } else if (keyword_ == "LOOKUP_TABLE") {
            numbers(4 * count(), colourType, name);
        } else {
            refuseHeading();
        }
    }

    void readArray(const QString& name, std::size_t components, std::size_t tuples, std::string_view type) {
        const bool isFieldData = arrays_ == &grid_.fieldData;
        const std::size_t count = components * tuples;
        if (type == "string" || type == "utf8_string") {
            skipStrings(count, name);
        } else if (type == "bit" && binary_) {
            takeBytes((count + 7) / 8, 1, name);
        } else if (std::vector<double> values = numbers(count, type == "bit" ? "int" : type, name);
                   components == 1 || isFieldData) {
            return arrays_->push_back({name, std::move(values)});
        }
        if (!isFieldData)
            grid_.skipped << name;
    }

    /// In a binary file each begins with its length, whose two highest bits say how many bytes that takes.
    void skipStrings(std::size_t count, const QString& array) {
        for (; count > 0; --count) {
            const auto first = static_cast<unsigned char>(takeBytes(1, 1, array).front());
            if (!binary_) {
                if (first != '\n')
                    takeLine();
                continue;
            }
            std::size_t length = first & 0x3FU;
            for (const unsigned char byte : takeBytes((8U >> (first >> 6U)) - 1, 1, array))
                length = length << 8U | byte;
            takeBytes(length, 1, array);
        }
    }

    std::string_view rest_;
    const Progress& progress_;
    bool binary_ = false;
    std::string_view firstWord_;
    QString keyword_;          ///< The first word in upper case.
    std::string_view heading_; ///< What has not been taken of the rest of its line.
    VtkGrid grid_;
    VtkPiece piece_;
    std::vector<VtkArray>* arrays_ = &grid_.fieldData; ///< Where the next array belongs.
    std::size_t tuples_ = 0;
};

} // namespace

MeshFile readLegacyVtk(std::string_view bytes, const Progress& progress) {
    return meshOfGrid(LegacyVtkReader(bytes, progress).read(), progress);
}

} // namespace warpfield
