#include "ui/lab/tabs.h"

#include <QComboBox>

namespace warpfield {

FollowingTab::FollowingTab(MainWindow& window) : window_(window) {
    sinceShown_.start();
    connect(&window, &MainWindow::frameTaken, this, [this](const Frame& frame) {
        constexpr int readableMilliseconds = 100;
        if (isVisible() && (!frame.running || sinceShown_.hasExpired(readableMilliseconds))) {
            sinceShown_.start();
            showFrame(frame);
        }
    });
}

void FollowingTab::showEvent(QShowEvent* /*event*/) {
    if (window_.frame() != nullptr)
        showFrame(*window_.frame());
}

QComboBox* makeLabMenu(const QString& name) {
    auto* menu = new QComboBox;
    menu->setObjectName(name);
    menu->setAccessibleName(name);
    menu->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    menu->setMinimumContentsLength(4);
    return menu;
}

void listSettings(QComboBox& menu, const Settings& settings) {
    for (const Parameter& row : parameters()) {
        const bool typed = row.value.editor != Editor::None && row.value.editor != Editor::File;
        if (row.appliesTo(settings.kind) && row.effect >= Effect::Limit && typed &&
            (!row.matters || row.matters(settings)))
            menu.addItem(row.label, row.key);
    }
}

} // namespace warpfield
