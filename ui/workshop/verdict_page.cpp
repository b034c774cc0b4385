#include "ui/workshop/verdict_page.h"

#include "engine/core/text.h"
#include "engine/simulations/kernel/formulas.h"
#include "ui/workshop/text_page.h"

#include <QVBoxLayout>

namespace warpfield {
namespace {

QString section(const QString& title, const QString& body) {
    return body.isEmpty() ? body : "<p class=heading>" + title + "</p>" + body;
}

QString reportTable(const QString& rows) {
    return rows.isEmpty() ? rows : "<table cellspacing=0>" + rows + "</table>";
}

QString reportRow(const QStringList& cells) {
    return "<tr><td>" + cells.join("</td><td>") + "</td></tr>";
}

QString tickOrCross(bool good) {
    return good ? "<span class=good>✓</span>" : "<span class=problem>✗</span>";
}

QString linkTo(const QString& kind, qsizetype number, const QString& text) {
    return QString("<a href='%1:%2'><nobr>%3</nobr></a>").arg(kind).arg(number).arg(text);
}

QString compilerMessages(const KernelVerdict& verdict) {
    QString rows;
    for (const Diagnostic& message : verdict.diagnostics)
        rows += reportRow(
            {message.severity == Diagnostic::Severity::Error ? tickOrCross(false) : "<b class=caution>!</b>",
             message.line > 0 ? linkTo("line", message.line, QString("Line %1").arg(message.line)) : "",
             message.text.toHtmlEscaped()});
    return reportTable(rows);
}

/// A command at its end gets a line of its own, from which it is easy to copy.
QString obstacleHtml(const KernelVerdict& verdict) {
    if (verdict.obstacle.isEmpty() ||
        std::ranges::count(verdict.diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity) > 0)
        return {};
    const qsizetype command = verdict.obstacle.indexOf("python3 ");
    return "<p>" + verdict.obstacle.left(command).toHtmlEscaped() + "</p>" +
           (command < 0 ? ""
                        : "<pre>" + verdict.obstacle.mid(command).toHtmlEscaped() +
                              "</pre><p>Copy it into a terminal. When it has ended, type anything into the "
                              "code.</p>");
}

QString outcomeAt(const KernelVerdict& verdict, qsizetype size) {
    const SizeCheck& check = verdict.sizes[size];
    QStringList links;
    if (!check.findings.faults.empty())
        links << linkTo("fault", size, counted(std::ssize(check.findings.faults), "fault"));
    qint64 wrong = 0;
    for (const Mismatch& mismatch : check.mismatches)
        wrong += mismatch.count;
    if (wrong > 0)
        links << linkTo("wrong", size, counted(wrong, "wrong value"));
    if (!links.empty())
        return links.join(", ");
    if (!check.passed())
        return check.failure.toHtmlEscaped();
    if (!check.simulated)
        return "Too large to simulate, so it ran on the GPU alone";
    return verdict.valuesChecked ? "Right values, and no faults" : "No faults";
}

QString checkedSizes(const KernelVerdict& verdict) {
    QString rows;
    for (qsizetype size = 0; const SizeCheck& check : verdict.sizes)
        rows += reportRow({tickOrCross(check.passed()), workshop::sizeText(check.size),
                           "<nobr class=quiet>" + counted(check.grid.count(), "block") + "</nobr>",
                           outcomeAt(verdict, size++)});
    return reportTable(rows);
}

QString limitValues(const KernelVerdict& verdict) {
    const auto figure = [](double value) {
        return value == std::round(value) && std::abs(value) < 1e15 ? countText(qRound64(value))
                                                                    : roundedText(value);
    };
    QString rows;
    for (const LimitCheck& limit : verdict.limits)
        rows += reportRow({tickOrCross(limit.met), limit.text.toHtmlEscaped(),
                           QString("<nobr><b>%1</b> <span class=quiet>against %2</span></nobr>")
                               .arg(figure(limit.value), figure(limit.bound))});
    return reportTable(rows);
}

QString gpuTimes(const KernelVerdict& verdict) {
    const QString remark =
        verdict.gpuRemark.isEmpty() ? "" : "<p class=quiet>" + verdict.gpuRemark.toHtmlEscaped() + "</p>";
    if (!verdict.gpuTimes)
        return section("On a GPU", remark);
    const GpuTimes& times = *verdict.gpuTimes;
    const double longest = std::max({times.kernel, times.solution.value_or(0), times.copy, 1e-12});
    const auto bar = [&](const QString& name, double seconds, const QString& style) {
        constexpr int longestBar = 24;
        const QString blocks(std::max(qRound(longestBar * seconds / longest), 1), QChar(u'█'));
        return reportRow(
            {name, durationText(seconds), QString("<span class=%1>%2</span>").arg(style, blocks)});
    };
    return section("One launch on the " + times.gpu.toHtmlEscaped(),
                   reportTable(bar("Your kernel", times.kernel, "caution") +
                               (times.solution ? bar("The solution", *times.solution, "good") : "") +
                               bar("A copy of as many bytes", times.copy, "quiet")) +
                       remark);
}

/// The first lines, and the rest. A flood of them must not push all else out of sight.
std::pair<QString, QString> printedText(const KernelVerdict& verdict) {
    constexpr int firstLines = 6;
    if (verdict.sizes.empty())
        return {};
    const simt::Findings& findings = verdict.inspectedCheck().findings;
    const QString text = QString::fromStdString(findings.printed);
    const auto listing = [](const QString& part) {
        return part.trimmed().isEmpty() ? QString() : "<pre>" + part.toHtmlEscaped() + "</pre>";
    };
    QString rest = listing(text.section('\n', firstLines));
    if (findings.unprinted > 0)
        rest += "<p class=quiet>Left out: " + counted(findings.unprinted, "further call") + " of printf.</p>";
    return {listing(text.section('\n', 0, firstLines - 1)), rest};
}

} // namespace

VerdictPage::VerdictPage() : text_(new TextPage("report")) {
    (new QVBoxLayout(this))->addWidget(text_);
    connect(text_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        const int number = link.path().toInt();
        if (link.scheme() == "line")
            emit lineRequested(number);
        else if (link.scheme() == "fault")
            emit faultRequested(number);
        else
            emit wrongValuesRequested(number);
    });
}

void VerdictPage::showVerdict(const SharedVerdict& shared) {
    const KernelVerdict& verdict = *shared;
    const auto [printed, printedLater] = printedText(verdict);
    text_->showHtml(
        section("Why it was not run", obstacleHtml(verdict)) +
        section("From the compiler", compilerMessages(verdict)) +
        section(printedLater.isEmpty() ? "Printed" : "Printed first; the rest is at the foot", printed) +
        section("Sizes", checkedSizes(verdict)) + section("Limits", limitValues(verdict)) +
        (verdict.sizes.empty() ? "" : gpuTimes(verdict)) + section("Printed later", printedLater));
}

} // namespace warpfield
