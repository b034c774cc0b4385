#include "engine/formats/vtk.h"

#include "engine/core/text.h"

#include <QXmlStreamWriter>

#include <utility>

namespace warpfield {
namespace {

/// Writes arrays as inline binary: the number of bytes and then the bytes, in base64.
class VtkWriter {
public:
    explicit VtkWriter(QIODevice& file) : xml_(&file) {
        xml_.setAutoFormatting(true);
        xml_.setAutoFormattingIndent(2);
        xml_.writeStartDocument();
    }

    void writeImage(const Dataset& dataset, const Grid& grid) {
        QStringList ranges;
        QStringList spacings;
        for (int axis = 0; axis < 3; ++axis) {
            ranges << QString("0 %1").arg(axis < std::ssize(grid.sides) ? grid.sides[axis] - 1 : 0);
            spacings << exactText(grid.spacing(axis));
        }
        const QString extent = ranges.join(' ');
        openFile("ImageData");
        open("ImageData", {{"WholeExtent", extent}, {"Origin", "0 0 0"}, {"Spacing", spacings.join(' ')}});
        if (!grid.unit.isEmpty())
            writeFieldText("length_unit", grid.unit);
        open("Piece", {{"Extent", extent}});
        writeGridArrays("PointData", dataset.pointArrays, grid);
        if (!dataset.cellArrays.empty())
            writeGridArrays("CellData", dataset.cellArrays, grid.cells());
    }

    void writeMesh(const Dataset& dataset, const UnstructuredMesh& mesh) {
        const qint64 nodes = std::ssize(mesh.positions) / 3;
        const qint64 cells = std::ssize(mesh.cellEnds);
        openFile("UnstructuredGrid");
        open("UnstructuredGrid");
        writeLabels(mesh.labels);
        open("Piece",
             {{"NumberOfPoints", QString::number(nodes)}, {"NumberOfCells", QString::number(cells)}});

        open("Points");
        writeArray("position", mesh.positions, 3);
        xml_.writeEndElement();

        open("Cells");
        writeArray("connectivity", mesh.corners);
        writeArray("offsets", mesh.cellEnds);
        writeArray("types", mesh.cellTypes);
        xml_.writeEndElement();

        writeArrays("PointData", dataset.pointArrays, nodes);
        std::vector<Array> onCells = dataset.cellArrays;
        std::ranges::copy(dataset.surfaceArrays, std::back_inserter(onCells));
        writeArrays("CellData", onCells, cells);
    }

    void finish() { xml_.writeEndDocument(); }

private:
    void open(const QString& element, std::initializer_list<std::pair<QString, QString>> attributes = {}) {
        xml_.writeStartElement(element);
        for (const auto& [key, value] : attributes)
            xml_.writeAttribute(key, value);
    }

    void openFile(const QString& type) {
        open("VTKFile",
             {{"type", type}, {"version", "1.0"}, {"byte_order", "LittleEndian"}, {"header_type", "UInt64"}});
    }

    template <typename Number>
    void openArray(const QString& name, qint64 count, int components = 1) {
        const char* family = std::is_floating_point_v<Number> ? "Float"
                             : std::is_signed_v<Number>       ? "Int"
                                                              : "UInt";
        open("DataArray", {{"type", family + QString::number(8 * sizeof(Number))}, {"Name", name}});
        if (components > 1)
            xml_.writeAttribute("NumberOfComponents", QString::number(components));
        xml_.writeAttribute("format", "binary");
        append(std::vector<quint64>{count * sizeof(Number)});
    }

    /// Base64 takes three bytes at a time, and may be padded only at the very end.
    template <typename Number>
    void append(const std::vector<Number>& numbers) {
        constexpr qsizetype piece = 3 << 20;
        const QByteArrayView bytes(reinterpret_cast<const char*>(numbers.data()),
                                   std::ssize(numbers) * qsizetype{sizeof(Number)});
        for (qsizetype first = 0; first < bytes.size(); first += piece) {
            pending_ += bytes.sliced(first, std::min(piece, bytes.size() - first));
            const qsizetype whole = pending_.size() / 3 * 3;
            xml_.writeCharacters(QString::fromLatin1(pending_.left(whole).toBase64()));
            pending_.remove(0, whole);
        }
    }

    void closeArray(const QString& unit = {}) {
        xml_.writeCharacters(QString::fromLatin1(std::exchange(pending_, {}).toBase64()));
        if (!unit.isEmpty()) {
            xml_.writeCharacters("\n"); // VTK reads base64 up to white space.
            open("InformationKey", {{"name", "UNITS_LABEL"}, {"location", "vtkDataArray"}});
            xml_.writeCharacters(unit);
            xml_.writeEndElement();
        }
        xml_.writeEndElement();
    }

    template <typename Number>
    void writeArray(const QString& name, const std::vector<Number>& numbers, int components = 1) {
        openArray<Number>(name, std::ssize(numbers), components);
        append(numbers);
        closeArray();
    }

    void writeArrays(const QString& element, const std::vector<Array>& arrays, qint64 count) {
        open(element);
        for (const Array& array : arrays)
            std::visit([&](const auto& numbers) { writeArray(array.name, numbers); }, array.read(0, count));
        xml_.writeEndElement();
    }

    void writeGridArrays(const QString& element, const std::vector<Array>& arrays, const Grid& grid) {
        open(element, {{"Scalars", arrays.front().name}});
        for (const Array& array : arrays) {
            forEachBand(grid, array, RowOrder::Upwards,
                        [&]<typename Number>(qint64 first, const std::vector<Number>& numbers) {
                            if (first == 0)
                                openArray<Number>(array.name, grid.points());
                            append(numbers);
                        });
            closeArray(array.unit);
        }
        xml_.writeEndElement();
    }

    /// Each is an array with its name, which holds its tag and its dimension. That is how meshio keeps Gmsh's
    /// names.
    void writeLabels(const std::vector<UnstructuredMesh::Label>& labels) {
        open("FieldData");
        for (const auto& [name, tag, dimension] : labels) {
            open("DataArray",
                 {{"type", "Int64"}, {"Name", oneLine(name)}, {"NumberOfTuples", "2"}, {"format", "ascii"}});
            xml_.writeCharacters(QString("%1 %2").arg(tag).arg(dimension));
            xml_.writeEndElement();
        }
        xml_.writeEndElement();
    }

    /// A text about the whole dataset. VTK spells it as the codes of its bytes, and a zero.
    void writeFieldText(const QString& name, const QString& text) {
        open("FieldData");
        open("Array", {{"type", "String"}, {"Name", name}, {"NumberOfTuples", "1"}, {"format", "ascii"}});
        for (const char byte : text.toUtf8())
            xml_.writeCharacters(QString::number(byte) + ' ');
        xml_.writeCharacters("0");
        xml_.writeEndElement();
        xml_.writeEndElement();
    }

    QXmlStreamWriter xml_;
    QByteArray pending_;
};

} // namespace

void writeVtk(const Dataset& dataset, QIODevice& file, QString remark) {
    VtkWriter writer(file);
    if (const auto* grid = std::get_if<Grid>(&dataset.geometry))
        writer.writeImage(dataset, *grid);
    else
        writer.writeMesh(dataset, std::get<UnstructuredMesh>(dataset.geometry));
    writer.finish();
    if (!remark.isEmpty())
        file.write(("<!-- " + remark.replace("--", "- -") + " -->\n").toUtf8());
}

} // namespace warpfield
