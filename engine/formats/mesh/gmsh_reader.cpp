#include "engine/formats/mesh/gmsh_reader.h"

#include "engine/core/text.h"
#include "engine/formats/mesh/cell_groups.h"
#include "engine/formats/mesh/gmsh_input.h"
#include "engine/formats/mesh/tag_index.h"

#include <algorithm>
#include <cmath>

namespace warpfield {
namespace {

struct ElementType {
    int number;
    int nodes;
    CellShape shape;
};

/// The corners come first among an element's nodes, at every order.
ElementType elementType(int number) {
    using enum CellShape;
    static const std::vector<ElementType> known{
        {4, 4, Tetrahedron},   {11, 10, Tetrahedron},  {29, 20, Tetrahedron}, {30, 35, Tetrahedron},
        {31, 56, Tetrahedron}, {137, 16, Tetrahedron}, {2, 3, Triangle},      {9, 6, Triangle},
        {20, 9, Triangle},     {21, 10, Triangle},     {22, 12, Triangle},    {23, 15, Triangle},
        {24, 15, Triangle},    {25, 21, Triangle},     {5, 8, Hexahedron},    {12, 27, Hexahedron},
        {17, 20, Hexahedron},  {92, 64, Hexahedron},   {93, 125, Hexahedron}, {99, 32, Hexahedron},
        {6, 6, Prism},         {13, 18, Prism},        {18, 15, Prism},       {90, 40, Prism},
        {91, 75, Prism},       {111, 24, Prism},       {7, 5, Pyramid},       {14, 14, Pyramid},
        {19, 13, Pyramid},     {118, 30, Pyramid},     {119, 55, Pyramid},    {125, 21, Pyramid},
        {3, 4, Quadrangle},    {10, 9, Quadrangle},    {16, 8, Quadrangle},   {36, 16, Quadrangle},
        {37, 25, Quadrangle},  {38, 36, Quadrangle},   {39, 12, Quadrangle},  {15, 1, Point},
        {1, 2, Line},          {8, 3, Line},           {26, 4, Line},         {27, 5, Line},
        {28, 6, Line}};
    const auto type = std::ranges::find(known, number, &ElementType::number);
    if (type == known.end())
        refuse(QString("it has elements of the unknown type %1. Mesh it with elements of order 1 or 2")
                   .arg(number));
    return *type;
}

enum class MshLayout { Format2, Format40, Format41 };

class GmshReader {
public:
    GmshReader(std::string_view bytes, const Progress& progress)
        : in_(bytes, progress), progress_(progress) {}

    MeshFile read() {
        std::string_view section = in_.beginSection();
        for (; section == "Comments"; section = in_.beginSection())
            in_.skipSection();
        if (section != "MeshFormat")
            refuse("it is not a Gmsh mesh, which begins with $MeshFormat. In Gmsh, mesh the model in 3D and "
                   "save it as .msh");
        readFormat();
        while (!(section = in_.beginSection()).empty())
            readSection(section);
        file_.surfaces = surfaces_.finish();
        file_.volumes = volumes_.finish();
        file_.mergeCopies(progress_);
        return std::move(file_);
    }

private:
    void readFormat() {
        const double version = in_.textReal();
        binary_ = in_.textInteger() != 0;
        const std::int64_t sizeBytes = in_.textInteger();
        if (version == 4 || version == 4.1)
            layout_ = version == 4 ? MshLayout::Format40 : MshLayout::Format41;
        else if (std::floor(version) != 2)
            refuse(QString("it is in format %1. Save it with -format msh41 or msh22").arg(version));
        in_.endLine();
        in_.setBinary(binary_);
        const bool shortSizes = sizeBytes == 4 && layout_ == MshLayout::Format41;
        if (shortSizes)
            in_.setShortSizes();
        if (binary_ && ((sizeBytes != 8 && !shortSizes) || in_.integer() != 1))
            refuse("its binary numbers are from another kind of computer. Save it as text");
        in_.endSection();
    }

    [[nodiscard]] bool hasBlocks() const { return layout_ != MshLayout::Format2; }

    void readSection(std::string_view section) {
        if (section == "PartitionedEntities")
            refuse("it is cut into partitions. Save it without them");
        if (section == "PhysicalNames")
            readNames();
        else if (section == "Entities" && hasBlocks())
            readEntities();
        else if (section == "Nodes")
            readNodes();
        else if (section == "Elements")
            hasBlocks() ? readElementBlocks() : readElementList();
        else if (section == "NodeData")
            return readData(MeshData::Place::Nodes);
        else if (section == "ElementData")
            return readData(MeshData::Place::Cells);
        else if (section == "ElementNodeData")
            return readData(MeshData::Place::Corners);
        else
            return in_.skipSection();
        in_.endSection();
    }

    void readNames() {
        for (std::size_t left = in_.plausible(in_.textInteger(), 2); left > 0; --left) {
            const auto first = static_cast<int>(in_.textInteger());
            const bool hasDimension = hasBlocks() || in_.atNumber(); // Format 2.0 gives none.
            const std::int64_t group = groupOf(hasDimension ? static_cast<int>(in_.textInteger()) : first);
            const QString name = in_.name();
            if (!hasDimension || first == 2)
                surfaces_.name(group, name, hasDimension);
            if (!hasDimension || first == 3)
                volumes_.name(group, name, false);
        }
    }

    /// A group's sign only tells which way round it is.
    static std::int64_t groupOf(std::int64_t signedGroup) { return std::abs(signedGroup); }

    void readEntities() {
        const std::array counts{in_.size(), in_.size(), in_.size(), in_.size()};
        for (int dimension = 0; dimension < 4; ++dimension)
            for (std::size_t left = in_.plausible(counts[dimension], 5); left > 0; --left) {
                const int tag = in_.integer();
                skipReals(dimension == 0 && layout_ == MshLayout::Format41 ? 3 : 6);
                std::vector<std::int64_t> groups(in_.plausible(in_.size(), 1));
                std::ranges::generate(groups, [&] { return in_.integer(); });
                groupsOfEntity_.try_emplace({dimension, tag}, std::move(groups));
                for (std::size_t bounds = dimension == 0 ? 0 : in_.plausible(in_.size(), 1); bounds > 0;
                     --bounds)
                    in_.integer();
            }
    }

    /// Format 2 gives its counts as text even in a binary file.
    std::size_t listLength(int numbersEach) {
        const std::size_t count = in_.plausible(in_.textInteger(), numbersEach);
        in_.endLine();
        return count;
    }

    /// Format 4 heads a section with its number of blocks, and with one or three that we can do without.
    std::size_t blockCount() {
        const std::int64_t blocks = in_.size();
        for (int left = layout_ == MshLayout::Format41 ? 3 : 1; left > 0; --left)
            in_.size();
        return in_.plausible(blocks, 4);
    }

    /// The dimension, the entity, and the type of the elements or whether the nodes are parametric.
    std::array<int, 3> blockHeader() {
        std::array header{in_.integer(), in_.integer(), in_.integer()};
        if (layout_ == MshLayout::Format40)
            std::swap(header[0], header[1]);
        return header;
    }

    std::int64_t tag() { return layout_ == MshLayout::Format41 || !binary_ ? in_.size() : in_.integer(); }

    void skipReals(int count) {
        for (; count > 0; --count)
            in_.real();
    }

    void readNodes() {
        if (!hasBlocks())
            for (std::size_t left = listLength(4); left > 0; --left) {
                file_.nodeTags.push_back(tag());
                readPosition();
            }
        const bool tagsFirst = layout_ == MshLayout::Format41;
        for (std::size_t blocks = hasBlocks() ? blockCount() : 0; blocks > 0; --blocks) {
            const std::array header = blockHeader();
            const std::size_t count = in_.plausible(in_.size(), 4);
            for (std::size_t node = 0; tagsFirst && node < count; ++node)
                file_.nodeTags.push_back(tag());
            for (std::size_t node = 0; node < count; ++node) {
                if (!tagsFirst)
                    file_.nodeTags.push_back(tag());
                readPosition();
                skipReals(header[2] != 0 ? header[0] : 0);
            }
        }
        nodes_ = TagIndex(file_.nodeTags);
        if (nodes_.hasRepeats())
            in_.damaged("two nodes have the same number");
    }

    void readPosition() {
        in_.reportProgress();
        const rays::Point position{in_.real(), in_.real(), in_.real()};
        if (!std::isfinite(position.x + position.y + position.z))
            in_.damaged("a coordinate is not finite");
        file_.nodes.push_back(position);
    }

    void readElementBlocks() {
        for (std::size_t blocks = blockCount(); blocks > 0; --blocks) {
            const std::array header = blockHeader();
            const ElementType type = elementType(header[2]);
            const std::vector<std::int64_t>& groups = groupsOfEntity_[{header[0], header[1]}];
            for (std::size_t left = in_.plausible(in_.size(), 1 + type.nodes); left > 0; --left)
                readElement(tag(), type, groups);
        }
    }

    void readElementList() {
        ElementType type{};
        int labels = 0;
        std::size_t leftInRun = 0; // A binary file gives the type once for a run of elements.
        for (std::size_t left = listLength(2); left > 0; --left, --leftInRun) {
            if (binary_ && leftInRun == 0) {
                type = elementType(in_.integer());
                leftInRun = in_.plausible(in_.integer(), 1);
                labels = in_.integer();
            }
            const std::int64_t number = tag();
            if (!binary_) {
                type = elementType(in_.integer());
                labels = in_.integer();
            }
            const std::int64_t group = labels > 0 ? in_.integer() : 0;
            for (int label = 1; label < labels; ++label)
                in_.integer();
            readElement(number, type, std::array{group});
        }
    }

    void readElement(std::int64_t number, const ElementType& type, std::span<const std::int64_t> groups) {
        in_.reportProgress();
        elementNodes_.resize(type.nodes);
        for (int& node : elementNodes_)
            if (const std::int64_t nodeTag = tag(); (node = nodes_[nodeTag]) < 0)
                in_.damaged(QString("element %1 names node %2, which is not there").arg(number).arg(nodeTag));
        for (const std::int64_t group : groups)
            if (group != 0 && type.shape > CellShape::Line)
                (isSolid(type.shape) ? volumes_ : surfaces_).add(groupOf(group), file_.cells.size());
        file_.cells.add(type.shape, elementNodes_);
        file_.cellTags.push_back(number);
    }

    void readData(MeshData::Place place) {
        QStringList names;
        for (std::size_t left = in_.plausible(in_.textInteger(), 1); left > 0; --left)
            names << in_.name().trimmed();
        for (std::size_t left = in_.plausible(in_.textInteger(), 1); left > 0; --left)
            in_.textReal();
        // Time step, components, count.
        std::vector<std::int64_t> header(in_.plausible(in_.textInteger(), 1));
        std::ranges::generate(header, [&] { return in_.textInteger(); });
        in_.endLine();
        const QString name = names.value(0);
        // A later time step overwrites an earlier one.
        MeshData* data =
            !names.empty() && header.size() >= 3 && header[1] == 1 ? file_.arrayFor(name, place) : nullptr;
        if (data == nullptr) {
            file_.skipArray(name);
            return in_.skipSection();
        }

        const bool onNodes = place == MeshData::Place::Nodes;
        const TagIndex cells(onNodes ? std::vector<std::int64_t>() : file_.cellTags);
        for (std::size_t left = in_.plausible(header[2], 2); left > 0; --left) {
            in_.reportProgress();
            const int index = (onNodes ? nodes_ : cells)[binary_ ? in_.integer() : in_.size()];
            if (data->place == MeshData::Place::Corners)
                readCornerValues(index, *data);
            else if (const double value = in_.real(); index >= 0)
                data->values[index] = value;
        }
        in_.endSection();
    }

    /// `cell` is −1 for an element that the file does not have.
    void readCornerValues(int cell, MeshData& data) {
        const std::size_t count = in_.plausible(in_.integer(), 1);
        for (std::size_t node = 0; node < count; ++node)
            if (const double value = in_.real(); cell >= 0 && node < file_.cells.nodes(cell).size())
                data.values[file_.cells.start(cell) + node] = value;
    }

    GmshInput in_;
    const Progress& progress_;
    bool binary_ = false;
    MshLayout layout_ = MshLayout::Format2;
    MeshFile file_{.format = MeshFile::Format::Gmsh};
    TagIndex nodes_;
    std::vector<int> elementNodes_;
    CellGroups surfaces_;
    CellGroups volumes_;
    std::map<std::pair<int, int>, std::vector<std::int64_t>> groupsOfEntity_; ///< By dimension and tag.
};

} // namespace

MeshFile readGmsh(std::string_view bytes, const Progress& progress) {
    return GmshReader(bytes, progress).read();
}

} // namespace warpfield
