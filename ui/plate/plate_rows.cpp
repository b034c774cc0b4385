#include "ui/plate/plate_rows.h"

#include "engine/simulations/plate/units.h"
#include "ui/formula_box.h"
#include "ui/plate/edge_form.h"
#include "ui/widgets.h"

#include <QGridLayout>

namespace warpfield {
namespace {

/// A formula with its unit behind it.
class QuantityRow final : public RowControl {
public:
    QuantityRow(const Parameter& row, QString PlateUnits::*unit) : unit_(unit), unitLabel_(makeUnitLabel()) {
        QLabel* fault = makeLabel({}, "fault");
        box_ = new FormulaBox(row, fault);
        box_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins({});
        grid->setHorizontalSpacing(4);
        grid->setVerticalSpacing(2);
        grid->setColumnMinimumWidth(0, fontMetrics().horizontalAdvance("Exact solution"));
        grid->setColumnStretch(1, 1);
        grid->addWidget(makeLabel(row.label), 0, 0);
        grid->addWidget(box_, 0, 1);
        grid->addWidget(unitLabel_, 0, 2);
        grid->addWidget(fault, 1, 0, 1, 3);
        connect(box_, &CheckedBox::entered, this, &RowControl::edited);
        connect(box_, &CheckedBox::finished, this, &RowControl::finished);
    }

    void showSettings(const Settings& settings) override {
        box_->showSettings(settings);
        showUnit(*unitLabel_, unitsOf(settings.as<PlateSettings>()).*unit_);
    }

private:
    QString PlateUnits::*unit_;
    QLabel* unitLabel_;
    FormulaBox* box_ = nullptr;
};

RowControl* makePlateControl(const Settings& settings, const Parameter& row) {
    static const QHash<QString, QString PlateUnits::*> quantities{{"conductivity", &PlateUnits::conductivity},
                                                                  {"capacity", &PlateUnits::capacity},
                                                                  {"source", &PlateUnits::source},
                                                                  {"initial", &PlateUnits::temperature},
                                                                  {"exact", &PlateUnits::temperature}};
    if (!offers(settings, "shapes"))
        return nullptr;
    if (std::ranges::any_of(edgeNames, [&](const char* name) { return row.key == name; }))
        return new EdgeForm(row);
    return quantities.contains(row.key) ? new QuantityRow(row, quantities[row.key]) : nullptr;
}

bool posesConduction(const Settings& settings, const Parameter& row) {
    static const QStringList keys = words(
        "extent geometry unit material conductivity capacity top bottom left right source duration initial");
    return offers(settings, "shapes") && keys.contains(row.key) &&
           !unitsOf(settings.as<PlateSettings>()).length.isEmpty();
}

} // namespace

RowPresentation plateRowPresentation() {
    return {.makeControl = makePlateControl, .isEssential = posesConduction};
}

} // namespace warpfield
