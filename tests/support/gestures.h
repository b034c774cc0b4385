// What a person does to the drawing tools and the forms of a plate. Controls go by their object names.
#pragma once

#include "tests/support/window_driver.h"
#include "ui/field_view.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace warpfield::test {

/// `path` is in the plate's coordinates. With one place it is a click.
inline void dragOnPlate(WindowDriver& ui, const std::vector<QPointF>& path, Qt::KeyboardModifiers keys = {}) {
    FieldView& view = ui.window().fieldView();
    QTest::mousePress(&view, Qt::LeftButton, keys, view.toPixel(path.front()).toPoint());
    for (const QPointF place : path) {
        const QPoint pixel = view.toPixel(place).toPoint();
        QMouseEvent move(QEvent::MouseMove, pixel, view.mapToGlobal(pixel), Qt::NoButton, Qt::LeftButton,
                         keys);
        QApplication::sendEvent(&view, &move);
    }
    QTest::mouseRelease(&view, Qt::LeftButton, keys, view.toPixel(path.back()).toPoint());
}

inline void clickOn(WindowDriver& ui, const QString& name) {
    ui.window().findChild<QAbstractButton*>(name)->click();
    QApplication::processEvents();
}

inline void openDrawingTools(WindowDriver& ui) {
    ui.press("Draw");
    QApplication::processEvents(); // The field moves down for them.
}

inline void retype(QLineEdit* box, const QString& text) {
    box->selectAll();
    QTest::keyClick(box, Qt::Key_Delete);
    QTest::keyClicks(box, text);
}

/// Types into a box that must be in sight, and presses Enter.
inline void fillIn(WindowDriver& ui, const QString& name, const QString& text) {
    auto* box = ui.window().findChild<QLineEdit*>(name);
    QVERIFY2(box != nullptr && box->isVisible(), qPrintable(name));
    box->setFocus();
    retype(box, text);
    QTest::keyClick(box, Qt::Key_Return);
}

inline void pickFromMenu(WindowDriver& ui, const QString& name, const QString& option) {
    auto* menu = ui.window().findChild<QComboBox*>(name);
    QVERIFY2(menu != nullptr && menu->isVisible(), qPrintable(name));
    menu->showPopup();
    menu->view()->setCurrentIndex(menu->model()->index(menu->findText(option), 0));
    QTest::keyClick(menu->view(), Qt::Key_Return);
}

/// What is said against the text in that box. Empty if it is sound.
inline QString faultOf(WindowDriver& ui, const QString& name) {
    return ui.window().findChild<QLineEdit*>(name)->accessibleDescription();
}

/// A setting as it would be typed.
inline QString settingOf(WindowDriver& ui, const QString& key) {
    return valueText(ui.window().model().settings(), key);
}

} // namespace warpfield::test
