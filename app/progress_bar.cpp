#include "app/progress_bar.h"

#include <unistd.h>

#include <iostream>

namespace warpfield {
namespace {

constexpr auto clearLine = "\r\x1b[K";

} // namespace

ProgressBar::ProgressBar() : terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
    if (terminal_)
        std::cerr << clearLine;
}

void ProgressBar::show(double fraction, const QString& detail) const {
    constexpr int width = 30;
    if (!terminal_)
        return;
    std::cerr << clearLine;
    if (!qIsNaN(fraction)) {
        const QString bar = QString(qRound(fraction * width), '#').leftJustified(width, '.');
        std::cerr << QString("[%1] %2%  ").arg(bar).arg(qRound(100 * fraction), 3).toStdString();
    }
    std::cerr << detail.toStdString();
}

Progress ProgressBar::progress() const {
    return [this](const char* stage, double fraction) { show(fraction, stage); };
}

} // namespace warpfield
