#include "ui/workshop/verdict_strip.h"

#include "engine/core/text.h"
#include "ui/lessons/prose_view.h"
#include "ui/widgets.h"

#include <QBoxLayout>
#include <QEvent>

namespace warpfield {

namespace {

/// The verdict's sentence, with what the compiler or the simulator has to say of it.
QString firstThingToMend(const KernelVerdict& verdict) {
    for (const Diagnostic& error : verdict.diagnostics)
        if (error.severity == Diagnostic::Severity::Error)
            return (error.line > 0 ? QString("Line %1: ").arg(error.line) : QString()) + error.text;
    const auto failed = std::ranges::find(verdict.sizes, false, &SizeCheck::passed);
    if (failed == verdict.sizes.end() || failed->findings.faults.empty())
        return verdict.sentence;
    return verdict.sentence + ' ' + QString::fromStdString(failed->findings.faults.front().text);
}

/// As many whole sentences as fit. The tabs have the rest.
QString shortened(QString words, const QWidget& room) {
    constexpr int narrowest = 400;
    const QFontMetrics metrics = room.fontMetrics();
    const int pixels = std::max(room.width(), narrowest) * 14 / 5;
    words = oneLine(words);
    while (metrics.horizontalAdvance(words) > pixels && words.contains(". "))
        words.truncate(words.lastIndexOf(". ") + 1);
    return metrics.elidedText(words, Qt::ElideRight, pixels);
}

} // namespace

VerdictStrip::VerdictStrip()
    : state_(makeLabel({})), sentence_(new ProseView("verdict sentence")),
      button_(makeButton("verdict offer")) {
    setObjectName("verdict");
    state_->setObjectName("verdict state");
    QSizePolicy steady = button_->sizePolicy(); // The editor above must not jump as verdicts come and go.
    steady.setRetainSizeWhenHidden(true);
    button_->setSizePolicy(steady);
    fitSentence();

    auto* heading = new QHBoxLayout;
    heading->addWidget(state_, 1);
    heading->addWidget(button_);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(10, 4, 8, 3);
    rows->setSpacing(0);
    rows->addLayout(heading);
    rows->addWidget(sentence_);
    connect(button_, &QPushButton::clicked, this, [this] { emit taken(offer_); });
    showChecking();
}

void VerdictStrip::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange)
        fitSentence();
    QFrame::changeEvent(event);
}

void VerdictStrip::fitSentence() {
    sentence_->setFixedHeight(3 * fontMetrics().lineSpacing() + 3);
}

void VerdictStrip::showVerdict(const KernelVerdict& verdict, const QString& remark, bool hasNext) {
    const auto failed = std::ranges::find(verdict.sizes, false, &SizeCheck::passed);
    words_ = (firstThingToMend(verdict) + ' ' + remark).trimmed();
    if (verdict.passed)
        present(verdict.valuesChecked ? "✓ Passed" : "✓ No faults", "good",
                hasNext ? Offer::Next : Offer::Nothing);
    else if (verdict.sizes.empty())
        present("✗ Not run", "problem",
                !verdict.diagnostics.empty() && verdict.diagnostics.front().line > 0 ? Offer::Line
                                                                                     : Offer::Nothing);
    else if (failed == verdict.sizes.end())
        present("✗ A limit is missed", "problem", Offer::Cost);
    else if (!failed->findings.faults.empty())
        present("✗ A fault", "problem", Offer::Fault);
    else if (!failed->mismatches.empty())
        present("✗ Wrong values", "problem", Offer::WrongValues);
    else
        present("✗ Not passed", "problem", Offer::Nothing);
}

void VerdictStrip::showChecking() {
    present("Checking…", "hint", Offer::Nothing);
}

void VerdictStrip::showUnchecked() {
    present("Not checked", "hint", Offer::Check);
}

void VerdictStrip::present(const QString& state, const char* role, Offer offer) {
    constexpr std::array offers{"",
                                "Check now",
                                "Go to the line",
                                "Show the fault",
                                "Show the wrong values",
                                "Show the counters",
                                "Next exercise"};
    offer_ = offer;
    state_->setText(state);
    setRole(state_, role);
    setRole(this, role);
    sentence_->setForegroundRole(role == QByteArrayView("hint") ? QPalette::Shadow : QPalette::Text);
    sentence_->showProse({literalProse(shortened(words_, *sentence_))});
    button_->setText(offers.at(static_cast<std::size_t>(offer)));
    button_->setVisible(offer != Offer::Nothing);
}

} // namespace warpfield
