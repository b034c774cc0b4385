#include "engine/formats/mesh/mesh_reader.h"

#include "engine/core/text.h"
#include "engine/formats/input_file.h"
#include "engine/formats/mesh/gmsh_reader.h"
#include "engine/formats/mesh/other_formats.h"
#include "engine/formats/mesh/vtk_legacy_reader.h"
#include "engine/formats/mesh/vtu_reader.h"

#include <QRegularExpression>

namespace warpfield {
namespace {

using MeshReader = MeshFile (*)(std::string_view, const Progress&);

/// Null for any other format.
MeshReader readerFor(std::string_view bytes) {
    static const QRegularExpression gmsh(R"(\$(MeshFormat|Comments))");
    static const QRegularExpression vtu(R"(<VTKFile[^>]*\stype\s*=\s*["']UnstructuredGrid)");
    static const QRegularExpression legacy(R"((?is)^.{0,3}# *vtk DataFile.*\sDATASET\s+UNSTRUCTURED_GRID)");
    const QString start = QString::fromLatin1(bytes.data(), std::ssize(bytes.substr(0, tellingBytes)));
    return start.contains(vtu)      ? readVtu
           : start.contains(legacy) ? readLegacyVtk
           : start.contains(gmsh)   ? readGmsh
                                    : nullptr;
}

} // namespace

bool isMeshFormat(std::string_view bytes) {
    return readerFor(bytes) != nullptr;
}

MeshFile readMesh(std::string_view bytes, const QString& path, const Progress& progress) {
    const MeshReader read = readerFor(bytes);
    if (read == nullptr) {
        refuseOtherFormat(path, bytes.substr(0, tellingBytes));
        refuse(bytes.empty()
                   ? "it is empty. Save it again"
                   : "it is not a Gmsh mesh, which begins with $MeshFormat, nor an unstructured grid of "
                     "VTK. Save it from Gmsh as .msh, or from ParaView as .vtu");
    }
    MeshFile file = read(bytes, progress);
    for (int cell = 0; cell < file.cells.size(); ++cell)
        if (isSolid(file.cells.shape(cell)))
            return file;
    refuse(file.format == MeshFile::Format::Gmsh ? "it has no tetrahedra or other solid cells. Mesh it in 3D "
                                                   "(gmsh -3); if it has physical surfaces, "
                                                   "add a Physical Volume too"
                                                 : "it has no tetrahedra or other solid cells. Export the "
                                                   "volume, and not only a surface or a slice");
}

MeshFile readMeshFile(const QString& path, const Progress& progress) {
    constexpr qint64 mostBytes = qint64{16} << 30; // Room for the most cells, as text.
    QFile file(path);
    openInputFile(file, mostBytes);
    return naming("mesh " + path, [&] {
        const auto* bytes = reinterpret_cast<const char*>(file.map(0, file.size()));
        if (bytes == nullptr && file.size() > 0)
            refuse(file.errorString());
        return readMesh({bytes, static_cast<std::size_t>(file.size())}, path, progress);
    });
}

} // namespace warpfield
