#include "ui/files/file_menu.h"

#include "engine/run/scenes.h"
#include "ui/plate/gallery.h"
#include "ui/workshop/code_keeper.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace warpfield {
namespace {

const QString scenePatterns = "*.toml *.TOML";
const QString matrixPatterns = "*.csv *.CSV *.tsv *.txt";
const QString vtkPatterns = "*.vtu *.VTU *.vtk *.VTK";
const QString meshPatterns = "*.msh *.MSH *.msh2 *.msh4 " + vtkPatterns;
const QString codePatterns = "*.cu *.CU";

} // namespace

FileMenu::FileMenu(SettingsModel& model, Document& document, CodeKeeper& code, QWidget* window)
    : QMenu(window), model_(model), document_(document), code_(code) {
    addEntry("&Open…", Qt::CTRL | Qt::Key_O, [this] { askForFile({}); });
    QMenu* recent = addMenu("Open &recent");
    recent->setObjectName("recent");
    connect(this, &QMenu::aboutToShow, recent, [this, recent] { listRecentFiles(*recent); });
    addEntry("&Gallery…", Qt::CTRL | Qt::Key_G, [this] { showGallery(); });
    addEntry("Load &fixed cells…", {}, [this] { askForFile("fixed"); });
    addEntry("Open &mesh…", {}, [this] { askForFile("mesh"); });
    addSeparator();
    addEntry("&Save", Qt::CTRL | Qt::Key_S, [this] { save([] {}); });
    addEntry("Save &as…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { saveAs([] {}); });
    QAction* saveCode = addEntry("Save &code as…", {}, [this] { saveCodeAs(); });
    connect(this, &QMenu::aboutToShow, saveCode,
            [this, saveCode] { saveCode->setVisible(offers(model_.settings(), "code")); });
    addSeparator();
    QAction* undo = model.history().createUndoAction(this);
    QAction* redo = model.history().createRedoAction(this);
    undo->setShortcut(Qt::CTRL | Qt::Key_Z);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    addActions({undo, redo});
    addSeparator();
    addEntry("&Quit", Qt::CTRL | Qt::Key_Q, [window] { window->close(); });
    window->addActions(actions()); // The shortcuts work while the tool bar is hidden, too.
    connect(&model, &SettingsModel::fileRequested, this, &FileMenu::askForFile);
}

QAction* FileMenu::addEntry(const QString& text, const QKeySequence& keys, const Then& action) {
    QAction* entry = addAction(text, keys, this, action);
    entry->setObjectName(QString(text).remove('&').remove("…"));
    return entry;
}

void FileMenu::listRecentFiles(QMenu& menu) {
    menu.clear();
    for (const QString& path : Document::recentFiles()) {
        const QFileInfo file(path);
        const QString text =
            file.fileName() + "  –  " + fontMetrics().elidedText(file.path(), Qt::ElideMiddle, 300);
        menu.addAction(QString(text).replace('&', "&&"), this, [this, path] { openFile(path); })
            ->setEnabled(file.exists());
    }
    menu.setEnabled(!menu.isEmpty());
}

void FileMenu::openFile(const QString& path) {
    const QString pattern = "*." + QFileInfo(path).suffix();
    const auto isAmong = [&](const QString& patterns) {
        return patterns.split(' ').contains(pattern, Qt::CaseInsensitive);
    };
    const bool takesData = offers(model_.settings(), "data");
    if (isSceneFile(path))
        model_.openScene(path);
    else if (takesData && isAmong(matrixPatterns))
        model_.edit("data", path);
    else if (takesData && !valueText(model_.settings(), "mesh").isEmpty() && isAmong(vtkPatterns))
        askWhetherMeshOrData(path);
    else if (isAmong(matrixPatterns))
        model_.openFixedCells(path);
    else if (isAmong(meshPatterns))
        model_.openMesh(path);
    else if (isAmong(codePatterns))
        model_.openCode(path);
    else
        emit model_.rejected(QString("Cannot open %1: it is not a scene (.toml), fixed cells (.csv), a mesh "
                                     "(.msh, .vtu, .vtk) or a kernel (.cu).")
                                 .arg(QFileInfo(path).fileName()));
}

/// A flow solver's file may be either, once a mesh is open.
void FileMenu::askWhetherMeshOrData(const QString& path) {
    auto* question =
        new QMessageBox(QMessageBox::Question, "Warpfield",
                        QString("Should %1 give its arrays to the mesh that is open, or take its place?")
                            .arg(QFileInfo(path).fileName()),
                        QMessageBox::Cancel, parentWidget());
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setTextFormat(Qt::PlainText);
    connect(question->addButton("Use its &arrays", QMessageBox::AcceptRole), &QPushButton::clicked, this,
            [this, path] { model_.edit("data", path); });
    connect(question->addButton("Open it as the &mesh", QMessageBox::AcceptRole), &QPushButton::clicked, this,
            [this, path] { model_.openMesh(path); });
    question->open();
}

void FileMenu::showGallery() {
    (new Gallery(model_, parentWidget()))->open();
}

QFileDialog* FileMenu::makeDialog(const QString& title, const QString& filter) {
    const QString last = Document::recentFiles().value(0);
    auto* dialog =
        new QFileDialog(parentWidget(), title, last.isEmpty() ? QString() : QFileInfo(last).path(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

/// With no key, any file that can be opened.
void FileMenu::askForFile(const QString& key) {
    const QString others = ";;All files (*)";
    QFileDialog* dialog = nullptr;
    if (key == "mesh") {
        dialog = makeDialog("Open a mesh", "Meshes of Gmsh and VTK (" + meshPatterns + ')' + others);
        connect(dialog, &QFileDialog::fileSelected, &model_, &SettingsModel::openMesh);
    } else if (key == "data") {
        dialog = makeDialog("Load data",
                            QString("Meshes and tables of points (%1 %2)").arg(meshPatterns, matrixPatterns) +
                                others);
        connect(dialog, &QFileDialog::fileSelected, this,
                [this](const QString& path) { model_.edit("data", path); });
    } else if (key == "fixed") {
        dialog = makeDialog("Load fixed cells", "Matrices (" + matrixPatterns + ')' + others);
        connect(dialog, &QFileDialog::fileSelected, &model_, &SettingsModel::openFixedCells);
    } else {
        dialog = makeDialog("Open", QString("Scenes, matrices, meshes and kernels (%1 %2 %3 %4)")
                                            .arg(scenePatterns, matrixPatterns, meshPatterns, codePatterns) +
                                        others);
        connect(dialog, &QFileDialog::fileSelected, this, &FileMenu::openFile);
    }
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void FileMenu::save(const Then& then) {
    if (code_.hasHome() && !code_.save())
        return;
    const bool allSaved = code_.hasHome() && !document_.hasUnsavedWork();
    if (!allSaved && document_.path().isEmpty())
        saveAs(then);
    else if (allSaved || document_.saveAs(document_.path()))
        then();
}

void FileMenu::saveAs(const Then& then) {
    QFileDialog* dialog = makeDialog("Save the scene", "Scenes (" + scenePatterns + ')');
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("toml");
    const QString& scene = model_.settings().scene;
    dialog->selectFile(!document_.path().isEmpty() ? document_.path()
                       : isSceneFile(scene)        ? scene
                                                   : scene + ".toml");
    connect(dialog, &QFileDialog::fileSelected, this, [this, then](const QString& path) {
        if (document_.saveAs(path))
            then();
    });
    dialog->open();
}

void FileMenu::saveCodeAs() {
    QFileDialog* dialog = makeDialog("Save the code", "CUDA files (" + codePatterns + ')');
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("cu");
    dialog->selectFile(code_.path().isEmpty() ? QFileInfo(model_.settings().scene).completeBaseName() + ".cu"
                                              : code_.path());
    connect(dialog, &QFileDialog::fileSelected, &code_, &CodeKeeper::saveAs);
    dialog->open();
}

bool FileMenu::mayClose() {
    model_.settle();
    if (discarded_ || !document_.hasUnsavedWork())
        return true;
    auto* question =
        new QMessageBox(QMessageBox::Question, "Warpfield", "Save this scene before you quit?",
                        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parentWidget());
    question->setAttribute(Qt::WA_DeleteOnClose);
    const auto quit = [this] {
        QMetaObject::invokeMethod(parentWidget(), &QWidget::close, Qt::QueuedConnection);
    };
    connect(question, &QMessageBox::finished, this, [this, quit](int answer) {
        discarded_ = answer == QMessageBox::Discard;
        if (discarded_)
            quit();
        else if (answer == QMessageBox::Save)
            save(quit);
    });
    question->open();
    return false;
}

} // namespace warpfield
