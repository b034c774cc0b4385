#include "ui/workshop/counters_page.h"

#include "engine/core/text.h"
#include "engine/simulations/kernel/formulas.h"
#include "ui/workshop/line_notes.h"
#include "ui/workshop/text_page.h"

#include <QVBoxLayout>

namespace warpfield {

CountersPage::CountersPage() : text_(new TextPage("counters")) {
    (new QVBoxLayout(this))->addWidget(text_);
}

void CountersPage::showVerdict(const SharedVerdict& verdict) {
    const SizeCheck& check = verdict->inspectedCheck();
    if (!check.simulated)
        return text_->showHtml(
            "<p class=quiet>This size is too large to simulate, so nothing was counted.</p>");
    const std::optional<simt::Counters>& solution = check.solutionCounters;
    const auto figure = [](const QString& text, const char* style) {
        return QString("<td align=right class=%1>%2</td>").arg(style, text);
    };
    QString html = "<table cellspacing=0><tr><td class=quiet>At size " + workshop::sizeText(check.size) +
                   "</td>" + figure("Yours", "quiet") + (solution ? figure("Solution", "quiet") : "") +
                   "</tr>";
    for (const simt::CounterName& counter : simt::counterNames) {
        const qint64 own = check.findings.counters.*counter.member;
        const qint64 theirs = solution ? (*solution).*counter.member : own;
        if (own == 0 && theirs == 0)
            continue;
        const bool costly = exceedsSolution(check, counter.member);
        html +=
            QString("<tr><td>%1</td>").arg(counter.name) +
            (costly ? figure("<b>" + countText(own) + "</b>", "caution") : figure(countText(own), "plain")) +
            (solution ? figure(countText(theirs), "plain") : "") +
            QString("<td class=quiet><small>%1</small></td></tr>").arg(counter.meaning);
    }
    text_->showHtml(html + "</table>");
}

} // namespace warpfield
