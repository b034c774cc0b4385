#include "engine/formats/mesh/other_formats.h"

#include "engine/core/text.h"

#include <QRegularExpression>

namespace warpfield {
namespace {

struct OtherFormat {
    const char* name;
    const char* suffixes; ///< A regular expression, or null if the name is no guide.
    const char* content;  ///< The same for the first bytes.
    QString remedy;       ///< FILE stands for the file.
};

/// Gathers all blocks in one grid, and passes that through `filter`, which is Python for an object `f`.
QString vtkCommand(const char* reader, const char* setter, const char* filter) {
    const QString program =
        "import sys, vtk; from vtk.numpy_interface.dataset_adapter import WrapDataObject; "
        "r=vtk.%1(); r.%2(sys.argv[1]); r.Update(); m=vtk.vtkMultiBlockDataSet(); "
        "m.SetBlock(0, r.GetOutputDataObject(0)); a=vtk.vtkAppendFilter(); "
        "[a.AddInputData(b.VTKObject) for b in WrapDataObject(m)]; %3; "
        "f.SetInputConnection(a.GetOutputPort()); w=vtk.vtkXMLUnstructuredGridWriter(); "
        "w.SetInputConnection(f.GetOutputPort()); w.SetFileName(sys.argv[2]); w.Write()";
    return QString("python3 -c \"%1\" FILE out.vtu").arg(program.arg(reader, setter, filter));
}

QString byCommand(const QString& command) {
    return "Convert it with `" + command + '`';
}

QString byVtk(const char* reader, const char* setter = "SetFileName") {
    return byCommand(vtkCommand(reader, setter, "f=vtk.vtkExtractUnstructuredGrid(); f.MergingOn()"));
}

const std::vector<OtherFormat>& otherFormats() {
    static const QString meshio = byCommand("meshio convert FILE out.vtu");
    static const QString gmsh = byCommand("gmsh FILE -save -o out.msh");
    static const QString paraView = "Open it in ParaView, apply Merge Blocks, and save the data as .vtu";
    static const QString vtkXml = byVtk("vtkXMLGenericDataObjectReader");
    static const QString surface = "Export the cells of the volume instead";
    static const std::vector<OtherFormat> formats{
        {"a VTK grid in parallel pieces", "pvtu", R"(<VTKFile[^>]*type=["']PUnstructuredGrid)", vtkXml},
        {"a VTK file of several blocks", "vtm|vtmb", R"(<VTKFile[^>]*type=["']vtkMultiBlock)", vtkXml},
        {"a structured VTK grid", "vt[isr]",
         R"(<VTKFile[^>]*type=["'](ImageData|StructuredGrid|RectilinearGrid))", vtkXml},
        {"a structured VTK grid", nullptr, R"((?i)\n\s*DATASET\s+(STRUCTURED|RECTILINEAR))",
         byVtk("vtkDataSetReader")},
        {"a VTK surface, which has no volume", "p?vtp",
         R"(<VTKFile[^>]*type=["']P?PolyData|\n\s*(?i)DATASET\s+POLYDATA)", surface},
        {"a ParaView collection", "pvd", R"(<VTKFile[^>]*type=["']Collection)",
         "Choose one of the files that it lists"},
        {"a VTKHDF file", "vtkhdf", nullptr, paraView},
        {"a Fluent file in HDF5", R"((cas|dat|msh)\.h5)", nullptr,
         "Export it from Fluent as EnSight, and convert that"},
        {"a Fluent mesh or case", "cas", R"(^\s*\(\d+ )", byVtk("vtkFLUENTReader")},
        {"a CGNS file", "cgns", "^.{4}ADF Database", paraView},
        {"an Exodus file", "e|exo|ex2|exii", R"(^CDF[\x01\x02\x05])", meshio},
        {"a MED file from Salome", "r?med", nullptr, "Export it from Salome as UNV, and convert that"},
        {"an XDMF file", "xdmf|xmf", "<Xdmf", meshio},
        {"an Abaqus file", "inp", R"((?i)^\*(heading|node|\*))", meshio},
        {"a Medit mesh", "meshb?", R"(^\s*MeshVersionFormatted)", meshio},
        {"an SU2 mesh", "su2", R"((?m)^NDIME\s*=)", meshio},
        {"a Nastran file", "bdf|nas", R"((?m)^(BEGIN BULK|GRID[ *,]))", gmsh},
        {"an I-DEAS universal file", "unv", nullptr, gmsh},
        {"an EnSight case", "case|encas", R"((?i)FORMAT\s+type:\s*ensight)",
         byVtk("vtkGenericEnSightReader", "SetCaseFileName")},
        {"part of an OpenFOAM case", "foam|openfoam", R"(FoamFile\s*\{)", paraView},
        {"a Tecplot file", "plt|tec|szplt", "^#!TDV", paraView},
        {"an STL surface, which has no volume", "stl", R"(^\s*solid\b.*\s+facet)",
         R"(Fill it with `cp FILE in.stl; echo 'Merge "in.stl"; Surface Loop(1)={1}; Volume(1)={1};' > in.geo; gmsh -3 in.geo -o out.msh`)"},
        {"a geometry, and not yet a mesh", "geo|step|stp", "^ISO-10303",
         "Mesh it with `gmsh -3 FILE -o out.msh`"},
        {"compressed as a whole", "gz|zip|xz", R"(^(\x1f\x8b|PK\x03\x04))", "Unpack it first"},
    };
    return formats;
}

QString quotedForShell(QString path) {
    static const QRegularExpression plain(R"(^[\w./][\w./+-]*$)");
    return path.contains(plain) ? path : '\'' + path.replace('\'', R"('\'')") + '\'';
}

} // namespace

void refuseOtherFormat(const QString& path, std::string_view start) {
    const auto refuseIf = [&](const OtherFormat& format, const QString& text, const QString& pattern) {
        if (text.contains(QRegularExpression(pattern)))
            refuse(QString("it is %1. Warpfield reads .msh from Gmsh, and unstructured .vtu and .vtk. %2")
                       .arg(format.name, QString(format.remedy).replace("FILE", quotedForShell(path))));
    };
    const QString text = QString::fromLatin1(start.data(), std::ssize(start));
    for (const OtherFormat& format : otherFormats())
        if (format.content != nullptr)
            refuseIf(format, text, format.content);
    for (const OtherFormat& format : otherFormats())
        if (format.suffixes != nullptr)
            refuseIf(format, path, QString(R"((?i)\.(%1)$)").arg(format.suffixes));
}

QString polyhedraCommand() {
    return vtkCommand("vtkXMLGenericDataObjectReader", "SetFileName", "f=vtk.vtkDataSetTriangleFilter()")
        .replace("FILE", "in.vtu");
}

} // namespace warpfield
