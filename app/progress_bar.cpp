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
    const QString bar = QString(qRound(fraction * width), '#').leftJustified(width, '.');
    if (terminal_)
        std::cerr
            << clearLine
            << QString("[%1] %2%  %3").arg(bar).arg(qRound(100 * fraction), 3).arg(detail).toStdString();
}

} // namespace warpfield
