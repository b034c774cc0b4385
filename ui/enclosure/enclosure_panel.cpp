#include "ui/enclosure/enclosure_panel.h"

#include "engine/simulations/enclosure/display/slice_field.h"
#include "ui/checked_box.h"
#include "ui/enclosure/array_table.h"
#include "ui/enclosure/profile_line.h"
#include "ui/enclosure/slice_pen.h"
#include "ui/enclosure/space_view.h"
#include "ui/enclosure/volume_table.h"
#include "ui/enclosure/wall_page.h"
#include "ui/frame_source.h"
#include "ui/row_control.h"
#include "ui/settings_model.h"
#include "ui/widgets.h"

#include <QBoxLayout>
#include <QStackedWidget>

namespace warpfield {
namespace {

enum PageNumber { WallsPage, VolumesPage, ArraysPage };

/// The ends of the profile, without a label. It is empty while there is none.
class ProfileBox final : public RowControl {
public:
    explicit ProfileBox(const Parameter& row) {
        QLabel* fault = makeLabel({}, "fault");
        box_ = new CheckedBox(
            [this, &row](const QString& text) {
                Settings trial = settings_;
                row.value.parse(trial, text);
            },
            CheckedBox::Sends::OnEnter, fault);
        box_->setAccessibleName("Ends of the profile");
        box_->setPlaceholderText("X,Y,Z X,Y,Z");
        box_->setHelp(row.help + " Empty the box to remove it.");
        box_->setAlignment(Qt::AlignLeft);
        box_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        box_->setMinimumWidth(fontMetrics().horizontalAdvance(box_->placeholderText()));
        auto* rows = new QVBoxLayout(this);
        rows->setContentsMargins({});
        rows->addWidget(box_);
        rows->addWidget(fault);
        connect(box_, &CheckedBox::entered, this, &RowControl::edited);
        connect(box_, &CheckedBox::finished, this, &RowControl::finished);
    }

    void showSettings(const Settings& settings) override {
        settings_ = settings;
        box_->follow(settings.as<RaySettings>().profile ? valueText(settings, "profile") : QString());
    }

private:
    Settings settings_;
    CheckedBox* box_ = nullptr;
};

} // namespace

EnclosurePanel::EnclosurePanel(SettingsModel& model, const FrameSource& frames, FieldView& flat,
                               SpaceView& space)
    : model_(model), space_(space), pen_(new SlicePen(flat)), bar_(new QHBoxLayout),
      stack_(new QStackedWidget), walls_(new WallPage(model)),
      profile_(makeButton("Profile", "Drag a line on a slice or on a wall, to plot the results along it")),
      highlight_(makeButton({}, "Show all walls again")) {
    setBackgroundRole(QPalette::Window);
    setAutoFillBackground(true);
    bar_->setContentsMargins(10, 6, 10, 6);
    bar_->setSpacing(4);
    auto* volumes = new VolumeTable(model);
    auto* arrays = new ArrayTable(model);
    addPage("Walls", "The table of walls, with their kinds, values and results", &walls_->table(), walls_);
    addPage("Volumes", "The named volumes: solid, or gas with properties of its own", volumes, volumes);
    addPage("Arrays", "The arrays of the mesh file and of the data file", arrays, arrays);
    profile_->setCheckable(true);
    highlight_->setObjectName("end highlight");
    bar_->addSpacing(12);
    bar_->addWidget(profile_);
    bar_->addWidget(highlight_);
    stack_->setContentsMargins(10, 6, 10, 0);
    stack_->hide();
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(0);
    rows->addWidget(stack_);
    rows->addLayout(bar_); // At the bottom, where its buttons keep their places when a table opens.

    connectTools();
    connect(highlight_, &QPushButton::clicked, this, [this] { model_.edit("highlight", {}); });
    connect(&model, &SettingsModel::kindChanged, this, &EnclosurePanel::rebuildEditors);
    connect(&model, &SettingsModel::changed, this, &EnclosurePanel::followSettings);
    connect(&frames, &FrameSource::frameTaken, this, &EnclosurePanel::showFrame);
    rebuildEditors();
    followSettings(model.settings());
}

void EnclosurePanel::addPage(const QString& name, const QString& help, PartTable* table, QWidget* page) {
    QPushButton* tab = makeButton(name, help);
    tab->setCheckable(true);
    bar_->addWidget(tab);
    stack_->addWidget(page);
    pages_.push_back({tab, table});
    connect(tab, &QPushButton::clicked, this, [this, tab](bool open) { showPage(open ? tab : nullptr); });
}

bool EnclosurePanel::isOpen() const {
    return !stack_->isHidden();
}

void EnclosurePanel::openWalls() {
    showPage(pages_[WallsPage].tab);
    walls_->table().setFocus();
}

/// With no tab, it closes the one that is open.
void EnclosurePanel::showPage(const QPushButton* tab) {
    for (int index = 0; const Page& page : pages_) {
        page.tab->setChecked(page.tab == tab);
        if (page.tab == tab)
            stack_->setCurrentIndex(index);
        ++index;
    }
    walls_->patchToggle().setChecked(false);
    stack_->setVisible(tab != nullptr);
    fitPages();
    emit openChanged();
}

/// As high as the rows of the open table, as long as the picture keeps most of the room.
void EnclosurePanel::fitPages() {
    if (!isOpen())
        return;
    const PartTable& table = *pages_[stack_->currentIndex()].table;
    const int line = fontMetrics().height() + 5;
    const int buttons = stack_->currentIndex() == WallsPage ? profile_->sizeHint().height() + 4 : 0;
    const int rows = std::clamp(table.rowCount(), 2, std::max(window()->height() / 5 / line, 2));
    stack_->setMaximumHeight((rows + 1) * line + 8 + buttons);
    stack_->setMinimumHeight(3 * line + buttons);
}

void EnclosurePanel::rebuildEditors() {
    qDeleteAll(std::exchange(editors_, {}));
    const Settings& settings = model_.settings();
    if (settings.own.type() != typeid(RaySettings))
        return;
    const Parameter& line = parameter(settings, "profile");
    editors_ = {model_.makeEditor(line, ParameterEditor::Form::Bar, new ProfileBox(line)),
                model_.makeEditor(parameter(settings, "peaks"), ParameterEditor::Form::Bar)};
    editors_.back()->setContentsMargins(10, 0, 4, 0);
    bar_->insertWidget(bar_->indexOf(highlight_), editors_.front(), 1);
    bar_->insertWidget(bar_->indexOf(highlight_), editors_.back());
}

void EnclosurePanel::followSettings(const Settings& settings) {
    const auto* own = std::any_cast<RaySettings>(&settings.own);
    if (own == nullptr || parentWidget() != nullptr) // Shown without a parent, it would be a window.
        setVisible(own != nullptr);
    if (own == nullptr) {
        profile_->setChecked(false);
        return showPage(nullptr);
    }
    const QString wall = fontMetrics().elidedText(oneLine(own->highlight), Qt::ElideRight, 70);
    highlight_->setText(QString(wall).replace('&', "&&") + "  ×");
    highlight_->setVisible(own->view == RayView::Walls && !own->highlight.isEmpty());
    const bool hasVolumes = geometry_ && !VolumeTable::namesIn(*own, *geometry_).empty();
    const bool hasArrays = geometry_ && !(geometry_->data.empty() && geometry_->skippedData.empty());
    for (const auto& [page, offered] :
         {std::pair(VolumesPage, hasVolumes), std::pair(ArraysPage, hasArrays)}) {
        pages_[page].tab->setVisible(offered);
        if (!offered && pages_[page].tab->isChecked())
            showPage(nullptr);
    }
    if (own->view != RayView::Walls)
        walls_->patchToggle().setChecked(false);
    applyTools();
}

void EnclosurePanel::showFrame(const Frame& frame) {
    constexpr int readableMilliseconds = 250;
    const RayDetail* detail = RayDetail::of(frame);
    const auto before = std::exchange(geometry_, detail != nullptr ? detail->geometry : nullptr);
    if (before == geometry_ && frame.running && !sinceRefresh_.hasExpired(readableMilliseconds))
        return;
    sinceRefresh_.start();
    for (const Page& page : pages_)
        page.table->showDetail(detail);
    if (before != geometry_)
        followSettings(model_.settings());
    fitPages();
}

/// One tool is in hand at a time, and is put down when it has been used.
void EnclosurePanel::connectTools() {
    QPushButton* patch = &walls_->patchToggle();
    connect(profile_, &QPushButton::toggled, this, [this, patch](bool on) {
        patch->setChecked(patch->isChecked() && !on);
        applyTools();
    });
    connect(patch, &QPushButton::toggled, this, [this](bool on) {
        profile_->setChecked(profile_->isChecked() && !on);
        if (Settings settings = model_.settings(); on) { // Nothing may hide the walls.
            auto& own = settings.as<RaySettings>();
            own.view = RayView::Walls;
            own.cut.reset();
            own.highlight.clear();
            model_.replace(settings);
        }
        applyTools();
    });
    connect(pen_, &SlicePen::lineDrawn, this, &EnclosurePanel::takeLine);
    connect(&space_, &SpaceView::lineDrawn, this, &EnclosurePanel::takeLine);
    connect(&space_, &SpaceView::patchChosen, this,
            [this](rays::Point point) { walls_->namePatch(withoutNoise(point, geometry_->mesh)); });
}

void EnclosurePanel::applyTools() {
    using enum SpaceView::Tool;
    const auto* own = std::any_cast<RaySettings>(&model_.settings().own);
    const bool drawing = profile_->isChecked() && own != nullptr && geometry_;
    pen_->setPlane(drawing ? std::optional(planeOf(*own, geometry_->mesh)) : std::nullopt);
    space_.setTool(drawing ? Profile : walls_->patchToggle().isChecked() ? Patch : Turn);
}

void EnclosurePanel::takeLine(rays::Point from, rays::Point to) {
    const rays::Mesh& mesh = geometry_->mesh;
    profile_->setChecked(false);
    model_.edit("profile", pointText(withoutNoise(from, mesh)) + ' ' + pointText(withoutNoise(to, mesh)));
}

} // namespace warpfield
