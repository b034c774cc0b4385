#include "app/console.h"

#include "kernels/error.h"

#include <QCoreApplication>
#include <QJsonDocument>

#include <csignal>
#include <iostream>

namespace warpfield {

void print(const QString& text) {
    std::cout << text.toStdString() << std::flush;
}

void print(const QJsonObject& object) {
    print(QString(QJsonDocument(object).toJson()));
}

void note(const QString& line) {
    if (!line.isEmpty())
        std::cerr << line.toStdString() << '\n';
}

void note(std::span<const Warning> warnings) {
    for (const Warning& warning : warnings)
        note(QString("warning (%1): %2").arg(warning.code, warning.text));
}

int exitStatusOf(const std::function<void()>& command) {
    QCoreApplication::setApplicationVersion(WARPFIELD_VERSION);
    // A reader that has gone must not cost the files that are still to be written.
    std::signal(SIGPIPE, SIG_IGN);
    const auto fail = [](const QString& reason, int status) {
        note("warpfield: " + reason);
        return status;
    };
    try {
        command();
        return std::cout ? 0 : fail("Cannot write to standard output.", 1);
    } catch (const InputError& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail("Main memory ran out. Choose a smaller size.", 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    }
}

} // namespace warpfield
