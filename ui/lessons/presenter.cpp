#include "ui/lessons/presenter.h"

#include "ui/control_panel.h"
#include "ui/field_view.h"
#include "ui/lessons/panels.h"
#include "ui/results_panel.h"
#include "ui/status_bar.h"
#include "ui/tool_bar.h"
#include "ui/view_bar.h"

#include <QApplication>
#include <QScreen>

namespace warpfield {
namespace {

/// So many letters of the window's type would fill the screen from top to bottom.
constexpr double lettersToTheScreen = 43;

QString largeTypeSheet(int pixels) {
    return QString(R"(* { font-size: %1px; }
                      QLabel[role="note"], QToolButton[role="note"] { font-size: %2px; }
                      QLabel[role="figure"] { font-size: %3px; }
                      *[aside="true"] { max-height: 0; })")
        .arg(pixels)
        .arg(qRound(0.9 * pixels))
        .arg(qRound(1.5 * pixels));
}

} // namespace

Presenter::Presenter(MainWindow& window) : QObject(&window), window_(window), blank_(new QWidget(&window)) {
    blank_->setObjectName("blank");
    blank_->setStyleSheet("background: black");
    blank_->setCursor(Qt::BlankCursor);
    blank_->hide();
    window.installEventFilter(this);

    const auto addKey = [this](const QList<QKeySequence>& keys, const auto& act) {
        QAction* action = keys_.emplace_back(window_.addAction({}, this, act));
        action->setShortcuts(keys);
        action->setEnabled(false);
    };
    const auto toggle = [](QWidget* widget) { widget->setVisible(widget->isHidden()); };
    addKey({Qt::Key_B, Qt::Key_Period}, [=, this] { // Clickers send either.
        blank_->raise();
        toggle(blank_);
    });
    addKey({Qt::Key_C}, [=, this] { toggle(panelIn<ControlPanel>(window_)); });
    addKey({Qt::Key_R}, [=, this] { toggle(&window_.results()); });
    addKey({Qt::Key_Escape}, [this] { setPresenting(false); });
}

Presenter::~Presenter() {
    if (before_)
        QApplication::setFont(before_->font);
}

bool Presenter::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        blank_->setGeometry(window_.rect());
    return false;
}

void Presenter::setPresenting(bool presenting) {
    if (presenting == this->presenting())
        return;
    presenting ? begin() : finish();
    for (QAction* key : keys_)
        key->setEnabled(presenting);
    emit window_.model().kindChanged(
        window_.model().settings().kind); // Controls measure their type when they are made.
    emit changed(presenting);
    window_.fieldView().setFocus();
}

void Presenter::begin() {
    Before& before = before_.emplace(Before{QApplication::font(), window_.model().settings().theme,
                                            window_.windowState(), window_.geometry()});
    // The keys of a hidden bar would be dead.
    window_.addActions(window_.toolBar().actions());
    for (QWidget* part : QList<QWidget*>{&window_.toolBar(), &window_.status(),
                                         panelIn<ControlPanel>(window_), panelIn<ViewBar>(window_)})
        before.hidden.emplace_back(part)->hide();

    window_.model().edit("theme", "light");
    const QRect screen = window_.screen()->geometry();
    // The panels stand side by side, so a screen that is less wide than 16:9 limits their type.
    const double height = std::min<double>(screen.height(), screen.width() * 9.0 / 16);
    QFont large = before.font;
    large.setPixelSize(std::max(window_.fontInfo().pixelSize(), qRound(height / lettersToTheScreen)));
    QApplication::setFont(large);
    window_.setStyleSheet(largeTypeSheet(large.pixelSize()));
    window_.setMinimumSize(1, 1); // Or a panel that wants more room would push the window off the screen.
    window_.setGeometry(screen);  // Without a window manager nobody else would see to it.
    window_.showFullScreen();
}

void Presenter::finish() {
    const Before before = std::exchange(before_, std::nullopt).value();
    blank_->hide();
    QApplication::setFont(before.font);
    window_.setStyleSheet({});
    if (before.theme == Theme::Dark)
        window_.model().edit("theme", "dark");
    for (QWidget* part : before.hidden)
        part->show();
    window_.results().setVisible(window_.findChild<QWidget*>("lab")->isHidden());
    window_.setMinimumSize(0, 0);
    window_.setWindowState(before.state);
    if (before.state == Qt::WindowNoState) // Once the layouts know of the smaller type.
        QTimer::singleShot(50, &window_, [this, place = before.place] { window_.setGeometry(place); });
}

} // namespace warpfield
