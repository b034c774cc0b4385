#include "engine/formats/mesh/vtu_reader.h"

#include "engine/core/text.h"
#include "engine/formats/mesh/vtk_grid.h"
#include "engine/formats/mesh/vtu_bytes.h"
#include "kernels/cpu/host.h"

#include <pugixml.hpp>

#include <cmath>
#include <deque>
#include <set>

namespace warpfield {
namespace {

/// The file's XML, and the appended data, which are no XML and so are cut out of it.
class VtuDocument {
public:
    explicit VtuDocument(std::string_view bytes) {
        const std::size_t mark = bytes.find('_', bytes.find('>', bytes.find("<AppendedData")));
        text_ = bytes.substr(0, mark);
        if (mark != std::string_view::npos) {
            appended_ = bytes.substr(mark + 1);
            text_ += "</AppendedData></VTKFile>";
        }
        const pugi::xml_parse_result result =
            xml_.load_buffer_inplace(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
        if (!result)
            refuse(QString("its XML is damaged or cut short at line %1 (%2). Save or copy the file again")
                       .arg(1 + std::ranges::count(bytes.substr(0, result.offset), '\n'))
                       .arg(QString(result.description()).toLower()));
    }

    [[nodiscard]] pugi::xml_node root() const { return xml_.child("VTKFile"); }
    [[nodiscard]] std::string_view appended() const { return appended_; }

private:
    std::string text_;
    std::string_view appended_;
    pugi::xml_document xml_;
};

std::string_view attributeOf(pugi::xml_node element, const char* name) {
    return element.attribute(name).value();
}

/// It looks at all the arrays before it inflates any, so that it can refuse at once a file that would not
/// fit.
class VtuReader {
public:
    VtuReader(std::string_view bytes, const Progress& progress)
        : document_(bytes), progress_(progress),
          packing_(attributeOf(document_.root(), "byte_order"), attributeOf(document_.root(), "header_type"),
                   attributeOf(document_.root(), "compressor")),
          mostBytes_(std::min(8.0 * (1 << 30), 1000 * static_cast<double>(bytes.size()))) {}

    VtkGrid read() {
        const pugi::xml_node grid = document_.root().child("UnstructuredGrid");
        const pugi::xml_object_range pieces = grid.children("Piece");
        if (pieces.empty())
            refuse("it has no piece of an unstructured grid. In ParaView, apply Merge Blocks and save the "
                   "data as .vtu");
        for (const pugi::xml_node piece : pieces)
            noteOffsets(piece);
        noteOffsets(grid);

        grid_.pieces.resize(std::distance(pieces.begin(), pieces.end()));
        for (auto next = grid_.pieces.begin(); const pugi::xml_node piece : pieces)
            planPiece(piece, *next++);
        planData(grid.child("FieldData"), std::nullopt, grid_.fieldData);

        cpu::requireMainMemory("The mesh", plannedNumbers_ * sizeof(double));
        for (; !planned_.empty(); planned_.pop_front())
            *planned_.front().target = numbersOf(planned_.front());
        return std::move(grid_);
    }

private:
    struct PlannedArray {
        std::vector<double>* target;
        QString name;
        VtkNumberType type;
        std::optional<double> count; ///< If the file says how many numbers it must have.
        bool isText;
        std::string_view content;
        QByteArray decoded{}; ///< What `content` points into, if the file has it in base64.
    };

    /// An appended array in base64 ends where the next one begins.
    void noteOffsets(pugi::xml_node parent) {
        for (const pugi::xml_node section : parent.children())
            for (const pugi::xml_node array : section.children())
                offsets_.insert(array.attribute("offset").as_ullong());
    }

    void planPiece(pugi::xml_node element, VtkPiece& piece) {
        const auto points = static_cast<double>(element.attribute("NumberOfPoints").as_ullong());
        const auto cells = static_cast<double>(element.attribute("NumberOfCells").as_ullong());
        if (points > 0)
            plan(element.child("Points").child("DataArray"), "Points", 3 * points, piece.points);
        const auto planList = [&](const char* name, std::optional<double> count,
                                  std::vector<double>& target) {
            plan(element.child("Cells").find_child_by_attribute("DataArray", "Name", name), name, count,
                 target);
        };
        if (cells > 0) {
            planList("connectivity", std::nullopt, piece.connectivity);
            planList("offsets", cells, piece.ends);
            planList("types", cells, piece.types);
            planData(element.child("CellData"), cells, piece.cellData);
        }
        if (points > 0)
            planData(element.child("PointData"), points, piece.pointData);
    }

    /// Field data have no `count`, and may have any shape.
    void planData(pugi::xml_node section, std::optional<double> count, std::vector<VtkArray>& arrays) {
        arrays.reserve(std::distance(section.begin(), section.end())); // The plans point into it.
        for (const pugi::xml_node array : section.children()) {
            const QString name = array.attribute("Name").value();
            if (array.type() != pugi::node_element)
                continue;
            if (vtkNumberType(attributeOf(array, "type")) &&
                (!count || array.attribute("NumberOfComponents").as_int(1) <= 1))
                plan(array, name, count, arrays.emplace_back(VtkArray{name, {}}).values);
            else if (count)
                grid_.skipped << name;
        }
    }

    void plan(pugi::xml_node element, const QString& name, std::optional<double> count,
              std::vector<double>& target) {
        progress_("Reading the mesh", std::nan(""));
        const std::optional<VtkNumberType> type = vtkNumberType(attributeOf(element, "type"));
        if (!type)
            refuse(QString("it has no array of numbers for its \"%1\". Save it again").arg(name));
        const std::string_view format = attributeOf(element, "format");
        const bool isAppended = format == "appended";
        PlannedArray& array =
            planned_.emplace_back(PlannedArray{&target, name, *type, count, !isAppended && format != "binary",
                                               isAppended ? appendedAt(element) : element.text().get()});
        if (array.isText)
            return;
        if (!isAppended || !appendsRawBytes()) {
            array.decoded = fromBase64Pieces(array.content);
            array.content = {array.decoded.constData(), static_cast<std::size_t>(array.decoded.size())};
        }
        const double bytes = packing_.unpackedSize(array.content);
        plannedNumbers_ += bytes / static_cast<double>(type->bytes);
        plannedBytes_ += std::max(bytes, static_cast<double>(array.decoded.size()));
        if (plannedBytes_ > mostBytes_)
            refuse(QString("its arrays would inflate to %1 or more, and the limit is 8 GiB, or 1,000 times "
                           "the size of "
                           "the file. Save it with fewer arrays, or without compression")
                       .arg(bytesText(plannedBytes_)));
        requireCount(array, bytes / static_cast<double>(type->bytes));
    }

    [[nodiscard]] bool appendsRawBytes() const {
        return attributeOf(document_.root().child("AppendedData"), "encoding") == "raw";
    }

    [[nodiscard]] std::string_view appendedAt(pugi::xml_node element) const {
        const std::string_view all = document_.appended();
        const std::size_t offset = std::min<std::size_t>(element.attribute("offset").as_ullong(), all.size());
        if (appendsRawBytes())
            return all.substr(offset);
        const auto next = offsets_.upper_bound(offset);
        const std::string_view text =
            all.substr(offset, next == offsets_.end() ? all.size() : *next - offset);
        return text.substr(0, text.find('<'));
    }

    static void requireCount(const PlannedArray& array, double found) {
        if (array.count && found != *array.count)
            refuse(
                QString("the array \"%1\" has %2 numbers, but should have %3. Save or copy the file again")
                    .arg(array.name, QString::number(found, 'f', 0), QString::number(*array.count, 'f', 0)));
    }

    [[nodiscard]] std::vector<double> numbersOf(const PlannedArray& array) const {
        progress_("Reading the mesh", std::nan(""));
        if (!array.isText)
            return decodeNumbers(packing_.unpack(array.content, progress_), array.type, packing_.order());
        std::size_t words = 0;
        for (std::string_view rest = array.content; !takeWord(rest).empty();)
            ++words;
        requireCount(array, static_cast<double>(words));
        std::string_view text = array.content;
        return takeNumbers(text, words, array.name, progress_);
    }

    VtuDocument document_;
    const Progress& progress_;
    VtuPacking packing_;
    double mostBytes_;
    std::set<std::size_t> offsets_;
    VtkGrid grid_;
    std::deque<PlannedArray> planned_;
    double plannedBytes_ = 0;
    double plannedNumbers_ = 0;
};

} // namespace

MeshFile readVtu(std::string_view bytes, const Progress& progress) {
    VtkGrid grid = VtuReader(bytes, progress).read();
    return meshOfGrid(std::move(grid), progress);
}

} // namespace warpfield
