#include "ui/enclosure/wall_dialog.h"

#include "ui/enclosure/named_values.h"
#include "ui/settings_model.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>

namespace warpfield {

WallDialog::WallDialog(SettingsModel& model, const Draft& draft, bool replacing, QWidget* parent)
    : QDialog(parent), model_(model), replacing_(replacing), name_(new QLineEdit(draft.name)),
      condition_(new QLineEdit(draft.condition)), sheet_(new QCheckBox("It is a sheet within the gas")),
      fault_(makeParagraph({}, "fault")) {
    setWindowTitle(replacing ? "Change a wall" : "Add a wall");
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(qRound(520 * strokeScale(*this)));
    name_->setObjectName("name");
    name_->setEnabled(!replacing);
    condition_->setObjectName("condition");
    condition_->setPlaceholderText("z=1 and x>0.5");
    sheet_->setChecked(draft.sheet);
    fault_->setObjectName("fault");
    fault_->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &WallDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* form = new QFormLayout(this);
    form->addRow("&Name", name_);
    form->addRow("&Where", condition_);
    form->addRow(
        makeParagraph("The wall takes the faces whose centres meet a condition in x, y, z and the normal "
                      "nx, ny, nz. With patch=X,Y,Z it takes the smooth patch at that point. A name "
                      "that a wall already has adds the faces to that wall."));
    form->addRow(sheet_);
    form->addRow(fault_);
    form->addRow(buttons);
    resize(minimumWidth(), heightForWidth(minimumWidth()));
}

WallDialog::Draft WallDialog::draft() const {
    return {name_->text().trimmed(), condition_->text().trimmed(), sheet_->isChecked()};
}

QString WallDialog::checkedCondition() const {
    if (draft().name.isEmpty() || draft().condition.isEmpty())
        refuse("A wall needs a name and a condition.");
    if (draft().condition.contains(';'))
        refuse("A condition has no semicolon. Join its parts with \"and\" or \"or\".");
    Settings trial = model_.settings();
    setValue(trial, "wall", "\"new\"=" + draft().condition);
    return trial.as<RaySettings>().wallConditions.back().second;
}

void WallDialog::accept() {
    Settings settings = model_.settings();
    if (!offers(settings, "wall"))
        return reject();
    auto& own = settings.as<RaySettings>();
    const QString name = replacing_ ? name_->text() : draft().name;
    try {
        const auto last = std::find_if(own.wallConditions.rbegin(), own.wallConditions.rend(),
                                       [&](const auto& entry) { return isListed({entry.first}, name); });
        if (replacing_ && last != own.wallConditions.rend())
            last->second = checkedCondition();
        else
            own.wallConditions.emplace_back(name, checkedCondition());
    } catch (const InputError& error) {
        fault_->setText(error.what());
        fault_->show();
        return resize(width(), heightForWidth(width()));
    }
    if (replacing_ || draft().sheet)
        setListed(own.sheets, name, draft().sheet);
    own.highlight = name;
    own.view = RayView::Walls;
    model_.endStep();
    model_.change("wall", settings);
    model_.endStep();
    emit model_.authored();
    QDialog::accept();
}

} // namespace warpfield
